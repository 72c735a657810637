"""What came and went to what happened: who folded, who showed, and whether the hand is settled."""
