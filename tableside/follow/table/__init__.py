"""The map of the table to what came and went: at each seat, in front of it, and in the middle."""
