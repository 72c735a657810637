"""The cloth as it looks with no card on it. What was always there is print."""

from collections.abc import Iterable

import cv2
import numpy as np

from tableside.vision.detect.marks import Array
from tableside.vision.plane import CARD_LENGTH, Outline, Plane
from tableside.vision.scene import Tint
from tableside.vision.track.motion import Motion
from tableside.vision.view import projected

AT_REST = 5.0  # Seconds that a part of the table must lie bare and still, so that a passing arm is not learnt.
_SAME = 30  # Levels, in any colour.
_PRINT = 0.75  # The share of an outline that must look as the empty table does, for that to count against it.
_AROUND = np.exp(2j * np.pi * np.arange(16) / 16)[:, None] * (0.8 * CARD_LENGTH, 1.3 * CARD_LENGTH)


class EmptyTable:
    """It is kept at the size of the motion's thumbnail, and in the light of the first frame."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._picture = motion.thumb.copy()  # The first frame, where nothing is known.
        self._known = np.zeros(motion.thumb.shape[:2], np.uint8)

    def learn(self, cells: Array, cards: Iterable[Outline], plane: Plane) -> None:
        """Take those cells as they are now, except under the cards."""
        motion = self._motion
        bare = cv2.resize(cells.view(np.uint8), self._known.shape[::-1], interpolation=cv2.INTER_NEAREST)
        bare[self._mask(cards, 1.2, plane) > 0] = 0
        cv2.copyTo(cv2.transform(motion.thumb, np.diag(1 / motion.light)), bare, self._picture)
        np.maximum(self._known, bare, out=self._known)

    def first_tint(self, card: Outline, plane: Plane) -> Tint:
        """Of a card in the first frame, until the cloth beneath it has been learnt."""
        return tuple(cv2.mean(self._picture, self._mask([card], 0.7, plane))[:3])

    def take_as_print(self, cards: Iterable[Outline], plane: Plane) -> None:
        """What the first frame showed in those outlines is part of the empty table after all."""
        self._known |= self._mask(cards, 1.2, plane)

    def is_unchanged(self, points: Array, plane: Plane) -> Array:
        """For each point, whether the frame shows there just what the empty table does."""
        return self._is_unchanged(projected(plane.matrix, points))

    def is_print(self, pixels: Array) -> bool:
        """Whether what covers these pixels of the frame is part of the cloth."""
        return bool(self._is_unchanged(pixels).mean() > _PRINT)

    def colours_round(self, card: Outline, plane: Plane) -> Array:
        """For where it is not known: a card may have lain there since the first frame."""
        x, y = self._pixels(np.column_stack([_AROUND.real.ravel(), _AROUND.imag.ravel()]) + card.at, plane).T
        known = self._known[y, x] > 0
        return (
            self._picture[y, x][known]
            if known.sum() > 5
            else self._picture[::24, ::24][self._known[::24, ::24] > 0][::8]
        ).astype(float)

    def _is_unchanged(self, pixels: Array) -> Array:
        x, y = self._in_thumbnail(pixels).T
        now = self._motion.thumb[y, x] / self._motion.light
        return np.asarray((np.abs(now - self._picture[y, x]).max(1) < _SAME) & (self._known[y, x] > 0))

    def _mask(self, cards: Iterable[Outline], scale: float, plane: Plane) -> Array:
        mask = np.zeros_like(self._known)
        for card in cards:
            cv2.fillConvexPoly(mask, self._pixels(np.array(card.corners(scale)), plane).astype(np.int32), 1)
        return mask

    def _pixels(self, points: Array, plane: Plane) -> Array:
        return self._in_thumbnail(projected(plane.matrix, points))

    def _in_thumbnail(self, pixels: Array) -> Array:
        return np.asarray(np.clip(pixels / self._motion.shrink, 0, np.array(self._known.shape[::-1]) - 1).astype(int))
