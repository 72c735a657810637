"""Reads the cards on a home poker table and names the winner."""
