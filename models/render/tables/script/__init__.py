"""Seeded sittings with no pixels: what lies on the cloth at each moment, and what really happened."""
