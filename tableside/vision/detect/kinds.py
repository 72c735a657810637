"""What the mapper sees, and the kinds of cell that it tells apart. Training shares this."""

import cv2
import numpy as np

from tableside.vision.detect.poses import LEVELS, Array
from tableside.vision.scene import CELL

CLOTH, BACK, FACE, CHIPS, BUTTON, COVER = range(6)
PIXELS_PER_CELL = 3
PIXEL = CELL / PIXELS_PER_CELL  # Millimetres.


def mapper_input(picture: Array, empty: Array) -> Array:
    """Rows, columns and seven channels: both pictures, and how far they differ. `empty` is black where unknown."""
    difference = cv2.cvtColor(cv2.absdiff(picture, empty), cv2.COLOR_BGR2GRAY)
    difference[cv2.inRange(empty, (0, 0, 0), (0, 0, 0)) > 0] = 0
    return np.asarray(cv2.LUT(cv2.merge([picture, empty, difference]), LEVELS))
