"""Frames to sightings to settled cards, grouped by place. Knows cards, not games."""
