"""Rendered chips, and the three networks that learn from them."""
