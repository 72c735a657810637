"""What the chips' networks see. Training shares all of this.

Places and directions are complex numbers, in pixels from the picture's top left corner.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from tableside.vision.detect.poses import Array

COLOURS = ("white", "red", "blue", "green", "black", "yellow", "orange", "purple", "pink", "grey", "brown")

SMALLEST, USUAL, LARGEST = 18, 27, 40  # Pixels across the chips that the finder marks.
STRIDE = 4

FACE, FACE_CHIP = 48, 32  # The side of a face's crop, and the chip's width in it.
HEIGHTS = 6  # From its face, a stack is one of five heights, or taller.

STRIP_WIDTH, STRIP_ROWS = 24, 224
ROWS_PER_DIAMETER, ROWS_ABOVE = 80, 12
ABOVE, SIDE, BELOW, HIDDEN = range(4)  # What a strip's row shows: the top, the side, the table, or a nearer thing.
USUAL_PACE = 0.2  # Chips a row.
_ARC = np.exp(1j * np.linspace(-1, 1, 2 * STRIP_WIDTH))  # A radian each way. Beyond that a side is seen edge on.


class Top(NamedTuple):
    """The ellipse of a loose chip's face, or of a stack's top."""

    at: complex
    diameter: float
    squash: complex = 0  # The share that its short axis has lost, at twice the angle of its long one.
    down: complex = 1j  # The way that the stack runs, from its top to its foot.

    def rim(self, turns: Array) -> Array:
        """Points on its edge, for numbers on the unit circle."""
        round_part = 1 - abs(self.squash) / 2
        return np.asarray(self.at + self.diameter / 2 * (round_part * turns + self.squash / 2 * np.conj(turns)))

    def on_face(self, point: complex) -> complex:
        """Where a point is, if the face were the unit circle."""
        round_part, away = 1 - abs(self.squash) / 2, (point - self.at) / (self.diameter / 2)
        return (round_part * away - self.squash / 2 * away.conjugate()) / max(1 - abs(self.squash), 0.05)

    def side_holds(self, point: complex, rows: float) -> bool:
        """Whether a point is well within the stack, if its side is so many rows of a strip long."""
        place = self.on_face(point) / self.front
        length = abs(self.on_face(self.at + self.down * rows * self.diameter / ROWS_PER_DIAMETER))
        return abs(place.imag) < 0.7 and 0 < place.real < length + 0.5

    @property
    def front(self) -> complex:
        """The number on the unit circle that is in the middle of the side that shows."""
        way = self.on_face(self.at + self.down)
        return way / abs(way)


class Pyramid:
    """A picture and its halvings, so that a crop of a large chip does not alias."""

    def __init__(self, picture: Array) -> None:
        self.picture, self._halvings = picture, [picture]

    def square(self, at: complex, step: complex, side: int, mirrored: bool = False) -> Array:
        """A crop round `at`, in which a pixel to the right is `step` in the picture."""
        picture, shrink = self._level(abs(step))
        right = step / shrink
        down = right * (-1j if mirrored else 1j)
        corner = at / shrink - (right + down) * (side - 1) / 2 - (0.5 + 0.5j)
        matrix = np.array([[right.real, down.real, corner.real], [right.imag, down.imag, corner.imag]])
        return cv2.warpAffine(picture, matrix, (side, side), None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def strip(self, top: Top, rows: int = STRIP_ROWS, first: float = -ROWS_ABOVE) -> Array:
        """A stack's side, unrolled so that each chip is a level band. Row nought is the edge of its top."""
        step = top.diameter / ROWS_PER_DIAMETER
        points = top.rim(top.front * _ARC) + (np.arange(rows)[:, None] + first + 0.5) * step * top.down
        return cv2.resize(self.sample(points, step), (STRIP_WIDTH, rows))

    def sample(self, points: Array, step: float) -> Array:
        """The colours at a grid of points, which are about `step` apart."""
        picture, shrink = self._level(step)
        places = (points / shrink - (0.5 + 0.5j)).astype(np.complex64).view(np.float32).reshape(*points.shape, 2)
        return cv2.remap(picture, places, None, cv2.INTER_LINEAR)

    def scaled(self, step: float) -> Array:
        """The whole picture, `step` times smaller."""
        picture, shrink = self._level(step)
        return cv2.resize(picture, None, fx=shrink / step, fy=shrink / step)

    def _level(self, step: float) -> tuple[Array, int]:
        level = max(0, min(int(math.log2(step) + 0.35), min(self.picture.shape[:2]).bit_length() - 3))
        while len(self._halvings) <= level:
            larger = self._halvings[-1]
            even = larger[: len(larger) // 2 * 2, : larger.shape[1] // 2 * 2]
            self._halvings.append(cv2.resize(even, None, fx=0.5, fy=0.5))
        return self._halvings[level], 2**level
