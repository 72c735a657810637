"""Decides where the networks need to look: where the picture has changed, and then come to rest."""

from collections.abc import Sequence

import cv2
import numpy as np

from tableside.vision.marks import Array
from tableside.vision.sightings import Outline

_THUMB_WIDTH = 800
_CELL = 8  # In the thumbnail's pixels.
_DIFFERENT = 22
_PIXELS_FOR_A_CELL = 3
_PATIENCE = 2.0  # Seconds. Under a shaky camera or a flickering lamp, nothing ever rests.


class Motion:
    """Compares each frame with the last one, and with how each cell looked when it was last read."""

    def __init__(self, first: Array) -> None:
        self.shape = first.shape
        self._shrink = 1
        while first.shape[1] > self._shrink * _THUMB_WIDTH:
            self._shrink *= 2
        self._cell = self._shrink * _CELL
        self.thumb = self._thumbnail(first)
        self._as_read = self.thumb ^ 128  # Unlike the first frame everywhere.
        self._stale_since = np.full(np.array(self.thumb.shape[:2]) // _CELL, np.inf)
        self.ready = self.unsettled = np.zeros(self._stale_since.shape, bool)

    def step(self, picture: Array, at: float) -> None:
        """Set `ready`, the cells that the caller must read now, and `unsettled`, those still waiting to rest."""
        previous, self.thumb = self.thumb, self._thumbnail(picture)
        moving, stale = _differing(self.thumb, previous), _differing(self.thumb, self._as_read)
        self._stale_since = np.where(stale, np.minimum(self._stale_since, at), np.inf)
        self.ready = stale & (~_grown(moving, 1) | (at - self._stale_since > _PATIENCE))
        self.unsettled = stale & ~self.ready
        if self.ready.any():
            self._stale_since[self.ready] = np.inf
            cv2.copyTo(self.thumb, self.ready.astype(np.uint8).repeat(_CELL, 0).repeat(_CELL, 1), self._as_read)

    def regions(self, margin: float) -> list[tuple[slice, slice]]:
        """Parts of the frame, none overlapping, that hold the ready cells with `margin` pixels around them."""
        mask = _grown(self.ready, int(margin / self._cell) + 1).astype(np.uint8)
        while True:
            boxes = cv2.connectedComponentsWithStats(mask)[2][1:]
            if (boxes[:, 2] * boxes[:, 3] == boxes[:, 4]).all():
                break
            for x, y, width, height, _ in boxes:
                mask[y : y + height, x : x + width] = 1
        return [np.s_[y : y + height, x : x + width] for x, y, width, height in (boxes[:, :4] * self._cell).tolist()]

    def ready_points(self) -> tuple[tuple[int, int], ...]:
        return tuple((x, y) for y, x in (np.argwhere(self.ready) * self._cell + self._cell // 2).tolist())

    def touches(self, cells: Array, outline: Outline) -> bool:
        corners = np.clip(np.array(outline.corners(0.8)) // self._cell, 0, None).astype(int)
        (left, top), (right, bottom) = corners.min(0), corners.max(0)
        return bool(cells[top : bottom + 1, left : right + 1].any())

    def colours(self, points: Sequence[tuple[float, float]]) -> Array:
        spots = (np.reshape(points, (-1, 2)) / self._shrink).astype(int)
        x, y = np.clip(spots, 0, np.array(self.thumb.shape[1::-1]) - 1).T
        return np.asarray(self.thumb[y, x], float)

    def _thumbnail(self, picture: Array) -> Array:
        for _ in range(self._shrink.bit_length() - 1):
            picture = cv2.resize(picture, (max(1, picture.shape[1] // 2), max(1, picture.shape[0] // 2)))
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(picture, 0, -height % _CELL, 0, -width % _CELL, cv2.BORDER_REPLICATE)
        return cv2.blur(padded, (2, 2))


def _differing(one: Array, other: Array) -> Array:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    differs = cv2.compare(cv2.max(cv2.max(blue, green), red), np.array([_DIFFERENT], float), cv2.CMP_GT)
    share = cv2.resize(differs, None, fx=1 / _CELL, fy=1 / _CELL, interpolation=cv2.INTER_AREA)
    return np.asarray(share >= 255 * _PIXELS_FOR_A_CELL // _CELL**2)


def _grown(cells: Array, by: int) -> Array:
    return np.asarray(cv2.dilate(cells.astype(np.uint8), np.ones((2 * by + 1, 2 * by + 1), np.uint8)), bool)
