"""From the chips and folds that the camera saw to moves, and what is known of their amounts."""
