"""The cloth as it looks with nothing on it, wherever that has been seen. What was always there is print."""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.kinds import PIXEL
from tableside.vision.detect.marks import Array
from tableside.vision.plane import Plane
from tableside.vision.track.motion import Motion
from tableside.vision.view import Box, View


class EmptyTable:
    """It is kept at the size of a frame's small picture, and in the light of the first frame."""

    def __init__(self, motion: Motion, first: Frame) -> None:
        self._motion, self._shrink = motion, first.shrink
        self._picture = np.zeros((*first.small.shape[:2], 4), np.uint8)  # Opaque where it is known.

    def learn(self, frame: Frame, bare: Array) -> None:
        """`bare` is a mask over the small picture."""
        relit = cv2.transform(frame.small, np.diag(1 / self._motion.light))
        cv2.copyTo(cv2.cvtColor(relit, cv2.COLOR_BGR2BGRA), bare.view(np.uint8), self._picture)

    def flat(self, plane: Plane, box: Box) -> Array:
        """For the mapper: in the light that there is now, and black only where it is unknown."""
        flat = View(self._picture, plane, shrink=self._shrink).flat(box, 1 / PIXEL)
        relit = np.maximum(cv2.transform(flat, np.eye(3, 4) * self._motion.light[:, None]), 1)
        return cv2.bitwise_and(relit, relit, mask=(flat[..., 3] > 250).view(np.uint8))
