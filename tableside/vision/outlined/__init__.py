"""The tracker that outlines each back, for a follower that does not read the map."""
