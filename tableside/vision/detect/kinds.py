"""What the mapper sees, and the kinds of cell that it tells apart. Training shares this."""

import cv2
import numpy as np

from tableside.vision.detect.poses import Array
from tableside.vision.scene import CELL

CLOTH, BACK, FACE, CHIPS, BUTTON, COVER = range(6)
PIXELS_PER_CELL = 3
PIXEL = CELL / PIXELS_PER_CELL  # Millimetres.

# In logs, a change of light is the same everywhere. The lowest levels are mostly noise.
_LOGS = (np.log(np.arange(256) + 20) - 4.7).astype(np.float32)
_OPPONENTS = np.array([[0.4, 0.7, 0.5], [0, -2.2, 2.2], [2.4, -1.2, -1.2]])  # Brightness, redness and blueness.


def mapper_input(picture: Array, empty: Array) -> Array:
    """Eight channels: colours, their change from `empty`, fine detail, and where `empty` is black, or unknown.

    All have about one spread and little in common, which lets a small network learn in few steps.
    """
    now, then = (cv2.transform(cv2.LUT(each, _LOGS), _OPPONENTS) for each in (picture, empty))
    unknown, brightness = cv2.inRange(empty, (0, 0, 0), (0, 0, 0)), cv2.extractChannel(now, 0)
    change = cv2.subtract(now, then, mask=cv2.bitwise_not(unknown))
    detail = cv2.addWeighted(brightness, 7, cv2.GaussianBlur(brightness, (5, 5), 0), -7, 0)
    return np.asarray(cv2.merge([now, 1.5 * change, detail, unknown * np.float32(1 / 255)]))
