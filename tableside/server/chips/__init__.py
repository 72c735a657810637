"""Chips: the set on the Camera page, and photos to count."""
