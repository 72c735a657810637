"""Finds chips, names their colours and counts their stacks."""
