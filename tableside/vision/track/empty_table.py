"""The cloth as it looks with nothing on it, as far as that has been seen. What was always there is print."""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.kinds import PIXEL
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Plane
from tableside.vision.track.motion import Motion
from tableside.vision.view import Box, View

_SAME = 30  # Levels, in any colour.
_PRINT = 0.75


class EmptyTable:
    """It starts from the first frame at rest, and is kept at the size of its small picture, and in its light."""

    def __init__(self, motion: Motion, first: Frame) -> None:
        self.first, self._shrink = first.small, first.shrink
        self._motion, self._first_light = motion, motion.light
        self._picture: Array = np.zeros((*first.small.shape[:2], 4), np.uint8)  # Opaque where it is known.

    def start_from(self, bare: Array) -> None:
        """Forget all but these pixels of the first frame."""
        self._picture = cv2.merge([self.first, bare.view(np.uint8) * 255])

    def learn(self, frame: Frame, bare: Array) -> None:
        relit = cv2.transform(frame.small, np.diag(1 / self._light))
        cv2.copyTo(cv2.cvtColor(relit, cv2.COLOR_BGR2BGRA), bare.view(np.uint8), self._picture)

    def take_as_print(self, pixels: Array) -> bool:
        """Where no cloth has been seen among those, the first frame was bare. Says whether there is such a place."""
        unknown = pixels & (self._picture[..., 3] == 0)
        cv2.copyTo(cv2.cvtColor(self.first, cv2.COLOR_BGR2BGRA), unknown.view(np.uint8), self._picture)
        return bool(unknown.any())

    def flat(self, plane: Plane, box: Box) -> Array:
        """For the mapper: in the light that there is now, and black only where it is unknown."""
        flat = View(self._picture, plane, shrink=self._shrink).flat(box, 1 / PIXEL)
        relit = np.maximum(cv2.transform(flat, np.eye(3, 4) * self._light[:, None]), 1)
        return cv2.bitwise_and(relit, relit, mask=(flat[..., 3] > 250).view(np.uint8))

    def was_always_there(self, frame: Frame, pixels: Array) -> bool:
        """Whether these pixels of the frame look as they did at first."""
        at = self._in_small(pixels)
        return bool((np.abs(frame.small[at] / self._light - self.first[at]).max(1) < _SAME).mean() > _PRINT)

    def was_never_bare(self, frame: Frame, pixels: Array) -> bool:
        """The same, where the cloth is unknown. Elsewhere it may be a new card that is much like the cloth."""
        is_unknown = (self._picture[self._in_small(pixels)][:, 3] == 0).mean() > 0.5
        return bool(is_unknown) and self.was_always_there(frame, pixels)

    def _in_small(self, pixels: Array) -> tuple[Array, Array]:
        x, y = np.clip(pixels / self._shrink, 0, np.array(self.first.shape[1::-1]) - 1).astype(int).T
        return y, x

    @property
    def _light(self) -> Array:
        return np.asarray(self._motion.light / self._first_light)
