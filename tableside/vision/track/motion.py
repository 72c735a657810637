"""Decides where the networks need to look: where the picture has changed, and then come to rest.

Pictures are compared in one light, so a cloud, a dimmer or a new exposure is no change at all.
"""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Outline, Plane
from tableside.vision.view import View, box_round, projected

Cells = tuple[slice, slice]  # Rows and columns.

_CELL = 8  # In the thumbnail's pixels.
_DIFFERENT = 22
_NOISE = 10
_VALUES_FOR_A_CELL = 5  # Of its pixels' colours.
_ONES = np.ones(3 * _CELL, np.float32)
_STOPPED, REST = 0.06, 0.14  # Seconds: one of a Pi camera's frames, and two.
_MOST_CREDIT = 0.4
_PATIENCE = 2.0  # Seconds. Under a shaky camera or a flickering lamp, nothing ever rests.
_DARK = 40  # With nothing brighter, the lights are out, and cards cannot be said to have gone.
_SAME_LIGHT = 0.03
_BURNT_OUT = 240
_BLACK = 4  # Added to both sides of a ratio, to steady it on dark cloth.


class Motion:
    """Compares each frame with the last one, and with how each cell looked when it was last read."""

    def __init__(self, first: Frame) -> None:
        self.size = first.width, first.height
        self.shrink, self.cell = first.shrink, first.shrink * _CELL
        self.thumb = _thumbnail(first)
        self._as_read = self.thumb.copy()
        self._calm: Array | None = None  # The last small picture compared in full, if it left nothing waiting.
        self.light = self._light_as_read = np.ones(3)  # For each colour, against the first frame's.
        cells = np.array(self.thumb.shape[:2]) // _CELL
        self._unread = np.ones(cells, bool)
        self._stale_since = np.full(cells, np.inf)
        self._moved_at = np.full(cells, first.at, float)
        self._at = self._before = first.at
        self.ready = self.unsettled = np.zeros(cells, bool)

    @property
    def dark(self) -> bool:
        return bool(self.thumb.max() < _DARK)

    def step(self, frame: Frame) -> None:
        """Set `ready`, the cells that the caller must read now, and `unsettled`, those still waiting to rest."""
        self._before, self._at = self._at, frame.at
        if self._calm is not None and cv2.norm(frame.small, self._calm, cv2.NORM_INF) <= _NOISE:
            self.ready = self.unsettled
            return
        previous, self.thumb, self._calm = self.thumb, _thumbnail(frame), None
        if self.dark:
            self._moved_at[:] = frame.at
            self.ready = np.zeros_like(self.ready)
            self.unsettled = ~self.ready
            return
        self._moved_at[_differing(self.thumb, _relit(previous, self.thumb)[0])] = frame.at
        as_read, gains = _relit(self._as_read, self.thumb)
        self.light = self._light_as_read * gains
        stale = _differing(self.thumb, as_read) | self._unread
        self._stale_since = np.where(stale, np.minimum(self._stale_since, frame.at), np.inf)
        self.ready = stale & (~grown(self.moved_within(_STOPPED), 1) | (frame.at - self._stale_since > _PATIENCE))
        self.unsettled = stale & ~self.ready
        if not self.unsettled.any():
            self._calm = frame.small.copy()
        if self.ready.any():
            self._stale_since[self.ready], self._unread[self.ready] = np.inf, False
            self._as_read, self._light_as_read = as_read, self.light
            cv2.copyTo(self.thumb, spread(self.ready, _CELL), self._as_read)

    def moved_within(self, seconds: float) -> Array:
        return np.asarray(self._at - self._moved_at < seconds)

    @property
    def detail(self) -> Array:
        """The cells that have edges or print."""
        return _cells(cv2.morphologyEx(self.thumb, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))

    def views(self, frame: Frame, plane: Plane, cells: Array, wanted: Array) -> list[View]:
        """Parts of the frame, none overlapping, that hold those cells. Each has one that is wanted."""
        mask = cells.astype(np.uint8)
        while True:
            boxes = cv2.connectedComponentsWithStats(mask)[2][1:]
            if (boxes[:, 2] * boxes[:, 3] == boxes[:, 4]).all():
                break
            for x, y, width, height, _ in boxes:
                mask[y : y + height, x : x + width] = 1
        return [
            View(frame.crop(*pixels_of(box, self.cell)), plane, (x * self.cell, y * self.cell))
            for x, y, width, height, _ in boxes.tolist()
            if wanted[box := np.s_[y : y + height, x : x + width]].any()
        ]

    def still_since(self, cells: Cells) -> float:
        """When a card that is read now came to lie as it does. One that crept in unnoticed gets little credit."""
        earliest = min(self._before, self._at - _MOST_CREDIT)
        return float(self._moved_at[cells].max(initial=earliest))

    def cells_at(self, points: Array, plane: Plane) -> Array:
        """The flat index of the nearest cell to each point."""
        x, y = np.clip(projected(plane.matrix, points) // self.cell, 0, np.array(self.ready.shape[::-1]) - 1).T
        return np.asarray(y * self.ready.shape[1] + x, np.intp)

    def under(self, card: Outline, plane: Plane) -> Cells:
        left, top, right, bottom = box_round([plane.to_picture(corner) for corner in card.corners(0.8)])
        rows, columns = (
            slice(min(max(0, int(start // self.cell)), cells - 1), min(max(0, int(end // self.cell)), cells - 1) + 1)
            for start, end, cells in zip((top, left), (bottom, right), self.ready.shape, strict=True)
        )
        return rows, columns


def _thumbnail(frame: Frame) -> Array:
    height, width = frame.small.shape[:2]
    padded = cv2.copyMakeBorder(frame.small, 0, -height % _CELL, 0, -width % _CELL, cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(padded, (3, 3), 0)


def _relit(old: Array, new: Array) -> tuple[Array, Array]:
    """The old thumbnail in the light that most of the new one has, and each colour's gain."""
    before, after = (thumb[::12, ::12].reshape(-1, 3).astype(np.float32) + _BLACK for thumb in (old, new))
    middle = len(before) // 2
    gains = np.partition(after / before, middle, 0)[middle]
    if np.abs(gains - 1).max() < _SAME_LIGHT:
        return old, np.ones(3)
    levels = (np.arange(256)[:, None, None] + _BLACK) * gains - _BLACK
    relit = cv2.LUT(old, levels.round().clip(0, 255).astype(np.uint8))
    # What is burnt out in either picture follows the light only part of the way.
    burnt = cv2.dilate((np.maximum(old, new) >= _BURNT_OUT).view(np.uint8), np.ones((5, 5), np.uint8))
    cv2.copyTo(cv2.min(cv2.max(new, cv2.min(old, relit)), cv2.max(old, relit)), burnt, relit)
    return relit, gains


def _differing(one: Array, other: Array) -> Array:
    return _cells(cv2.absdiff(one, other))


def _cells(differences: Array) -> Array:
    """Those in which enough values differ enough."""
    rows, columns = (side // _CELL for side in differences.shape[:2])
    differs = cv2.threshold(differences, _DIFFERENT, 1, cv2.THRESH_BINARY)[1]
    counts = differs.reshape(rows, _CELL, -1).sum(1, np.uint8).reshape(rows, columns, -1) @ _ONES
    return np.asarray(counts >= _VALUES_FOR_A_CELL)


def pixels_of(box: Cells, side: int) -> Cells:
    rows, columns = (slice(each.start * side, each.stop * side) for each in box)
    return rows, columns


def spread(cells: Array, side: int) -> Array:
    """As a mask of pixels."""
    return cv2.resize(cells.astype(np.uint8), None, None, side, side, cv2.INTER_NEAREST)


def grown(cells: Array, by: int) -> Array:
    return np.asarray(cv2.dilate(cells.astype(np.uint8), np.ones((2 * by + 1, 2 * by + 1), np.uint8)), bool)
