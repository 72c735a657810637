"""A fixed camera over a whole table. It draws again only what changed, since a frame has up to 12 million pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.render.canvas import Canvas
from models.render.paint import Array, Rng, as_bytes, clouds, move, project
from models.render.things.faces import PX_PER_MM, Sprite

Box = tuple[slice, slice]
_FULL_LIGHT = 200
_GRAIN = 512  # Pixels along a tile of sensor noise.


@dataclass(frozen=True, eq=False)
class Thing:
    """A card or a chip. Places are in millimetres from the middle of the frame."""

    sprite: Sprite
    x: float
    y: float
    turn: float
    level: int  # Higher ones lie on top.


@dataclass(frozen=True, eq=False)
class Arm:
    sprite: Sprite
    x: float  # Of the palm.
    y: float
    turn: float


class Film:
    def __init__(self, rng: Rng, surface: Array, view: Array) -> None:
        self._rng, self._surface, self.view = rng, surface, view
        self._things: set[Thing] = set()
        self._arms: Sequence[Arm] = ()
        self._under_arms: list[Box] = []
        self._blur = rng.uniform(0.5, 0.75)
        self._grain = (rng.standard_normal((2 * _GRAIN, 2 * _GRAIN, 3), np.float32) * rng.uniform(1.5, 4)).astype("i1")
        self._unlit = surface.copy()
        self.relight(1)

    def relight(self, brightness: float) -> None:
        """Another lamp, with its own colour and its own bright and dim parts of the table."""
        rng, (height, width) = self._rng, self._surface.shape[:2]
        cast = np.exp(np.array([-1.5, -0.7, 0.2]) * rng.normal(0.03, 0.07))
        light = (1 + clouds(rng, 18, 32, 12) * 0.07)[..., None] * cast * brightness * _FULL_LIGHT
        self._light = cv2.resize(as_bytes(light), (width, height))
        self._table = cv2.multiply(self._unlit, self._light, scale=1 / _FULL_LIGHT)
        self._frame, self._arms = self._table.copy(), ()

    def frame(self, things: Sequence[Thing], arms: Sequence[Arm]) -> Array:
        """The same array each time, so copy a frame to keep it."""
        changed, self._things = self._things ^ set(things), set(things)
        # Sorted, since a set's order changes from run to run, and the noise would with it.
        boxes = sorted(self._box(self._corners(thing), 10) for thing in changed)
        if boxes or arms != self._arms:
            ordered = sorted(things, key=lambda thing: thing.level)
            for box in (boxes := _merged(boxes)):
                self._draw(box, ordered)
            for box in boxes + self._under_arms:
                self._frame[box] = self._table[box]
            self._arms, self._under_arms = arms, [self._draw_arm(arm) for arm in arms]
        return self._frame

    def _corners(self, thing: Thing) -> Array:
        half = np.array(thing.sprite.mask.shape[::-1]) / PX_PER_MM / 2
        return project(self.view @ move(thing.x, thing.y, thing.turn), half * [(-1, -1), (1, -1), (1, 1), (-1, 1)])

    def _box(self, points: Array, margin: float) -> Box:
        ends = np.clip([points.min(0) - margin, points.max(0) + margin], 0, self._surface.shape[1::-1]).astype(int)
        return np.s_[ends[0, 1] : ends[1, 1], ends[0, 0] : ends[1, 0]]

    def _draw(self, box: Box, things: list[Thing]) -> None:
        if not self._surface[box].size:
            return
        canvas = Canvas(self._surface[box].copy(), move(-box[1].start, -box[0].start) @ self.view, 0.4, (1.2, 1.6))
        places = project(self.view, [(0, 0), (60, 0), *((thing.x, thing.y) for thing in things)])
        reach = 2 * np.hypot(*(places[1] - places[0]))  # A near card at a slant, or a tall stack.
        for thing, (x, y) in zip(things, places[2:].tolist(), strict=True):
            if box[1].start - reach < x < box[1].stop + reach and box[0].start - reach < y < box[0].stop + reach:
                canvas.lay(thing.sprite, thing.x, thing.y, thing.turn, 1 / PX_PER_MM)
        self._unlit[box] = picture = cv2.GaussianBlur(canvas.picture, (5, 5), self._blur)
        lit = cv2.multiply(picture, self._light[box], scale=1 / _FULL_LIGHT)
        down, across = (np.arange(size) % _GRAIN + self._rng.integers(_GRAIN) for size in lit.shape[:2])
        self._table[box] = cv2.add(lit, self._grain.take(down, 0).take(across, 1), dtype=cv2.CV_8U)

    def _draw_arm(self, arm: Arm) -> Box:
        height, width = arm.sprite.mask.shape
        # True at the hand and the elbow. A warp with no perspective is quicker.
        known = np.array([(0, 110), (width, 110), (width / 2, 560)], np.float32)
        seen = project(self.view @ move(arm.x, arm.y, arm.turn, 1.1) @ move(-width / 2, -110), known)
        matrix = np.vstack([cv2.getAffineTransform(known, seen.astype(np.float32)), (0, 0, 1)])
        box = self._box(project(matrix, [(-30, -30), (width + 30, -30), (width + 30, height), (-30, height)]), 0)
        area = self._frame[box]
        if min(area.shape[:2]) >= 8:
            size, local = area.shape[1::-1], move(-box[1].start, -box[0].start) @ matrix
            thrown = cv2.warpAffine(arm.sprite.mask, (move(2, 3, 0, 1 / 8) @ local)[:2], (size[0] // 8, size[1] // 8))
            shade = cv2.cvtColor(255 - cv2.blur(thrown, (7, 7)) // 4, cv2.COLOR_GRAY2BGR)
            cv2.multiply(area, cv2.resize(shade, size, interpolation=cv2.INTER_NEAREST), area, 1 / 255)
            picture, mask = (
                cv2.warpAffine(part, local[:2], size, flags=cv2.INTER_NEAREST)
                for part in (arm.sprite.picture, arm.sprite.mask)
            )
            cv2.copyTo(picture, mask // 128, area)
        return box


def _merged(boxes: list[Box]) -> list[Box]:
    """The same ground, with boxes that overlap made one."""
    kept: list[Box] = []
    while boxes:
        box = boxes.pop()
        met = [
            other
            for other in kept
            if all(a.start < b.stop and b.start < a.stop for a, b in zip(box, other, strict=True))
        ]
        if not met:
            kept.append(box)
            continue
        kept = [other for other in kept if other not in met]
        rows, columns = (
            slice(min(part.start for part in parts), max(part.stop for part in parts))
            for parts in zip(box, *met, strict=True)
        )
        boxes.append((rows, columns))
    return kept
