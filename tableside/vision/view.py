"""A picture as it would look from straight above the table."""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tableside.vision.detect.poses import Array, Framing
from tableside.vision.plane import Plane, Point

Box = tuple[float, float, float, float]  # Left, top, right and bottom.

_FARTHEST = 1800  # Millimetres from the middle of the picture. Towards the horizon there would be no end.
_BACKWARD = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def projected(matrix: ArrayLike, points: ArrayLike) -> Array:
    moved = np.reshape(points, (-1, 2)) @ np.transpose(matrix)[:2] + np.transpose(matrix)[2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


def box_round(points: Sequence[Point]) -> Box:
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)


class View:
    """`picture` is the part of the plane's frame that starts at `corner`, and is `shrink` times smaller."""

    def __init__(self, picture: Array, plane: Plane, corner: Point = (0, 0), shrink: int = 1) -> None:
        self.picture, self.plane, self._corner, self._shrink = picture, plane, corner, shrink
        self._halvings = [picture]
        self._matrix = _moving(-corner[0] / shrink, -corner[1] / shrink, 1 / shrink) @ plane.matrix

    def on(self, plane: Plane) -> "View":
        view = View(self.picture, plane, self._corner, self._shrink)
        view._halvings = self._halvings
        return view

    @cached_property
    def grey(self) -> "View":
        return View(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY), self.plane, self._corner, self._shrink)

    @cached_property
    def bounds(self) -> Box:
        """The part of the table that it shows."""
        (left, top), (height, width) = self._corner, np.multiply(self.picture.shape[:2], self._shrink).tolist()
        box = box_round([self.plane.to_table((left + x, top + y)) for x in (0, width) for y in (0, height)])
        if self.plane.tilt != (0, 0):
            left, top, right, bottom = np.clip(box, -_FARTHEST, _FARTHEST).tolist()
            return left, top, right, bottom
        return box

    def shows(self, points: Array) -> Array:
        pixels = projected(self._matrix, points)
        return np.asarray(((pixels >= 0) & (pixels < self.picture.shape[1::-1])).all(1))

    def coarseness(self, point: Point) -> float:
        """Millimetres a pixel there, in the direction that has the fewest."""
        middle, *steps = projected(self._matrix, np.add(point, [(0, 0), (1, 0), (0, 1)]))
        return float(1 / np.linalg.norm(steps - middle, -2))

    def flat(self, box: Box, pixels_per_mm: float) -> Array:
        left, top, right, bottom = box
        size = max(1, round((right - left) * pixels_per_mm)), max(1, round((bottom - top) * pixels_per_mm))
        step = self.plane.pixels_per_mm(((left + right) / 2, (top + bottom) / 2)) / self._shrink / pixels_per_mm
        # Halving by area is quick, and keeps a fine pattern from aliasing.
        level = max(0, min(int(math.log2(step) + 0.2), min(self.picture.shape[:2]).bit_length() - 2))
        while len(self._halvings) <= level:
            larger = self._halvings[-1]
            even = larger[: len(larger) // 2 * 2, : larger.shape[1] // 2 * 2]
            self._halvings.append(cv2.resize(even, None, fx=0.5, fy=0.5))
        matrix = _moving(0, 0, 0.5**level) @ self._matrix @ _moving(left, top, 1 / pixels_per_mm)
        return _warped(self._halvings[level], matrix, size, cv2.BORDER_REPLICATE)

    def crop(self, pose: Array, framing: Framing) -> Array:
        """Upright, round a row of x, y, turn and length."""
        x, y, turn, length = pose.tolist()
        # Sample finely and average, or a large index's strokes would alias.
        fine = min(int(length / framing.length * self.plane.pixels_per_mm((x, y)) / self._shrink + 0.75), 6) or 1
        width, height, step = framing.width * fine, framing.height * fine, length / framing.length / fine
        cos, sin = math.cos(turn) * step, math.sin(turn) * step
        left, top = x - (cos * width - sin * height) / 2, y - (sin * width + cos * height) / 2
        matrix = self._matrix @ np.array([[cos, -sin, left], [sin, cos, top], [0, 0, 1]])
        crop = _warped(self.picture, matrix, (width, height), cv2.BORDER_CONSTANT)
        return crop if fine == 1 else cv2.resize(crop, framing[:2], interpolation=cv2.INTER_AREA)


def _moving(right: float, down: float, scale: float = 1) -> Array:
    return np.array([[scale, 0, right], [0, scale, down], [0, 0, 1]])


_TO_CENTRES, _TO_EDGES = _moving(-0.5, -0.5), _moving(0.5, 0.5)


def _warped(picture: Array, matrix: Array, size: tuple[int, int], border: int) -> Array:
    """The matrix counts from the edges of pixels, and OpenCV from their centres."""
    matrix = _TO_CENTRES @ matrix @ _TO_EDGES
    if matrix[2, :2].any():
        return cv2.warpPerspective(picture, matrix, size, None, _BACKWARD, border)
    return cv2.warpAffine(picture, matrix[:2], size, None, _BACKWARD, border)
