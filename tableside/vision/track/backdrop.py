"""The table as it was when each part of it last lay at rest, at twice the size of a frame's small picture."""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.silhouettes import silhouettes
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Plane
from tableside.vision.track.motion import Cells, Motion, grown, pixels_of, spread
from tableside.vision.view import View

_SAME_LIGHT = 0.05
_DARK = 16
_STRIP = 8  # Rows of cells fetched at once, so that no copy is made of a whole frame.


class Backdrop:
    def __init__(self, motion: Motion, first: Frame) -> None:
        self._motion = motion
        self.shrink = max(1, first.shrink // 2)
        self.cell = motion.cell // self.shrink
        rows, columns = motion.ready.shape
        self._picture = self.now(first, np.s_[0:rows, 0:columns])

    def then(self, box: Cells) -> Array:
        """A view, which may be written to."""
        return self._picture[pixels_of(box, self.cell)]

    def now(self, frame: Frame, box: Cells) -> Array:
        rows, columns = box
        tops = range(rows.start, rows.stop, _STRIP)
        return np.vstack([self._strip(frame, (slice(top, min(top + _STRIP, rows.stop)), columns)) for top in tops])

    def take(self, frame: Frame, cells: Array, plane: Plane) -> tuple[View, View]:
        """Bring those cells up to date, and give their place as it was and as it is."""
        left, top, width, height = cv2.boundingRect(grown(cells, 1).view(np.uint8))
        box, corner = (
            np.s_[top : top + height, left : left + width],
            (left * self._motion.cell, top * self._motion.cell),
        )
        before, after = self.then(box).copy(), self.then(box)
        after[:] = cv2.copyTo(self.now(frame, box), spread(cells[box], self.cell), before.copy())
        return View(before, plane, corner, self.shrink), View(after, plane, corner, self.shrink)

    def silhouettes(self, frame: Frame, cells: Array) -> list[Array]:
        """The corners in the frame of each lone card that has come to those cells, or left them."""
        boxes = cv2.connectedComponentsWithStats(grown(cells, 2).view(np.uint8))[2][1:, :4].tolist()
        return [
            corners * self.shrink + np.array([x, y]) * self._motion.cell
            for x, y, width, height in boxes
            for box in [np.s_[y : y + height, x : x + width]]
            for corners in silhouettes(self.then(box), self.now(frame, box))
        ]

    def relight(self, unchanged: Array) -> None:
        """Bring it into the light that each part of the table has now, going by the cells that are `unchanged`."""
        weights = np.dstack([unchanged] * 3).astype(np.float32)
        share = cv2.GaussianBlur(weights, (0, 0), 2.5) + 1e-3
        then, now = (
            cv2.GaussianBlur(
                cv2.resize(picture, unchanged.shape[::-1], None, 0, 0, cv2.INTER_AREA) * weights, (0, 0), 2.5
            )
            / share
            for picture in (cv2.resize(self._picture, self._motion.thumb.shape[1::-1]), self._motion.thumb)
        )
        # A colour that the cloth hardly has says nothing of the light, and so follows the others.
        brighter = (now.sum(2, keepdims=True) + _DARK) / (then.sum(2, keepdims=True) + _DARK)
        gains = (now + _DARK * brighter) / (then + _DARK)
        if np.abs(gains - 1).max() > _SAME_LIGHT:
            percents = cv2.resize(cv2.convertScaleAbs(gains, alpha=100), self._picture.shape[1::-1])
            cv2.multiply(self._picture, percents, self._picture, 1 / 100)

    def _strip(self, frame: Frame, box: Cells) -> Array:
        rows, columns = pixels_of(box, self._motion.cell)
        picture = frame.crop(rows, columns)
        # The last cells reach past the frame.
        below, beyond = rows.stop - rows.start - picture.shape[0], columns.stop - columns.start - picture.shape[1]
        picture = cv2.copyMakeBorder(picture, 0, below, 0, beyond, cv2.BORDER_REPLICATE)
        for _ in range(self.shrink.bit_length() - 1):
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5)
        return picture
