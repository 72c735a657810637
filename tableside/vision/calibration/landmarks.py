"""Tells a camera that has moved from a table on which things have moved.

Two sketches are compared tile by tile. A tile has one vote however bold it is, so cards cannot outvote the rim, the
cloth's print and the floor. Only the shape of the texture counts, so the light does not matter.
"""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from tableside.vision.detect.poses import Array

WIDTH = 192  # A card is 5 to 12 pixels wide in a sketch.
HARMLESS = 0.015  # Of the picture's width: half a card's, over a whole table.

_TILE = 12
_FLAT = 0.006  # A tile with fainter edges than this has nothing to say.
_ALIKE, _SAME = 0.7, 0.85
_FEWEST = 6  # Tiles.
_DARK = 20
_TRIES = (*((degrees, 1.0) for degrees in (0, -3, 3, -6, 6, -10, 10)), (0, 0.93), (0, 1.07))
_GAP = 2.0  # Seconds between looks.
PATIENCE = {"moved": 0.9, "lost": 12.0}

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Finding:
    """With "lost", the landmarks are nowhere to be found: the camera has swung far, or something is in its way."""

    verdict: Literal["still", "moved", "lost", "unsure"]
    move: tuple[float, ...] = (1, 0, 0, 0, 1, 0)  # Where what was at x, y now is, in fractions of the picture.

    def moved(self, point: Point) -> Point:
        x, y = (np.reshape(self.move, (2, 3)) @ (*point, 1)).clip(0, 1).tolist()
        return x, y


def sketch(picture: Array) -> Array:
    """Small, with dark detail wiped off and whatever is white made flat, so that no card can be read."""
    height = max(2 * _TILE, round(WIDTH * picture.shape[0] / picture.shape[1]))
    small = cv2.resize(picture, (WIDTH, height), interpolation=cv2.INTER_AREA)
    ceiling = (1.4 * np.percentile(small[::4, ::4], 75, (0, 1)) + 8).clip(0, 255).astype(np.uint8)
    return np.asarray(np.minimum(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)), ceiling))


def is_dark(drawn: Array) -> bool:
    return bool(drawn.max() < _DARK)


class Landmarks:
    def __init__(self, reference: Array) -> None:
        self._reference, self._texture = reference, _texture(reference)
        self._textured = _tiles(self._texture**2) > _FLAT**2
        self._usual = 0.8 * float(self._textured.sum())  # Tiles that stay put. With about as many, no search is needed.

    def find(self, drawn: Array) -> Finding:
        if drawn.shape != self._reference.shape:
            return Finding("lost")
        if is_dark(drawn):
            return Finding("unsure")
        now, textured = _texture(drawn), int(self._textured.sum())
        stayed = self._likeness(now, np.eye(2, 3)) > _ALIKE
        if stayed.sum() > max(_FEWEST, 0.9 * self._usual):
            return Finding("still")
        move, enough = self._best_move(now), max(_FEWEST, 0.1 * textured)
        likeness = self._likeness(now, move)
        followed = likeness > _ALIKE
        # Hands dealt to the same seats are alike, but only the very same things are the same.
        gone = (likeness > _SAME) & ~stayed
        if _reach(move, now.shape) <= HARMLESS:
            self._usual = max(float(stayed.sum()), 0.35 * textured)
            stayed |= followed
        elif gone.sum() >= max(enough, 2 * (stayed & ~followed).sum()) and _extent(gone) > 0.2:
            size = np.array([*now.shape[::-1], 1])
            return Finding("moved", tuple((move * size / size[:2, None]).ravel().tolist()))
        if stayed.sum() >= enough:
            return Finding("still")
        # On plain cloth that fills the picture, the only landmarks were cards and chips, which do go.
        return Finding("lost" if self._textured.mean() > 0.95 or _rim(self._reference) > 1.6 else "unsure")

    def _likeness(self, now: Array, move: Array) -> Array:
        """Of each tile to the place that `move` takes it to, up to 1."""
        then, back = self._texture, _warped(now, move, cv2.WARP_INVERSE_MAP)
        return np.asarray(self._textured * _tiles(then * back) / np.sqrt(_tiles(then**2) * _tiles(back**2) + 1e-15))

    def _best_move(self, now: Array) -> Array:
        then, even = _evened(self._texture), _evened(now)
        height, width = now.shape
        down, right = height // 3, width // 4
        padded = cv2.copyMakeBorder(even, down, down, right, right, cv2.BORDER_CONSTANT)
        moves = []
        for degrees, scale in _TRIES:
            move = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
            x, y = cv2.minMaxLoc(cv2.matchTemplate(padded, _warped(then, move), cv2.TM_CCORR))[3]
            move[:, 2] += (x - right, y - down)
            moves.append(move.astype(np.float32))

        def votes(move: Array) -> float:
            return float((self._likeness(now, move).clip(0) ** 4).sum())

        rough, steps = max(moves, key=votes), (cv2.TERM_CRITERIA_COUNT, 10, 0)
        with suppress(cv2.error):  # Nothing alike to close in on.
            return max(rough, cv2.findTransformECC(then, even, rough.copy(), cv2.MOTION_AFFINE, steps)[1], key=votes)
        return rough


class BumpDetector:
    """Holds each look against the reference, and calls a bump once it has lasted, since people lean over tables."""

    def __init__(self, reference: Array) -> None:
        self.bump: Finding | None = None
        self._for_good = False
        self._reference = self._last = Landmarks(reference)
        # What is wrong at the first look has been wrong since the camera was last on.
        self._suspect_since = self._due = -math.inf

    def look(self, picture: Array, at: float) -> None:
        """It passes over most frames."""
        if at < self._due:
            return
        drawn = sketch(picture)
        marked = found = self._reference.find(drawn)
        # Plain cloth has no landmarks of its own, but a moment ago it had the same cards and chips.
        lately = self._last.find(drawn)
        if lately.verdict == "moved" != marked.verdict or (lately.verdict == "still" and marked.verdict == "unsure"):
            found = lately
        patience = PATIENCE.get(found.verdict)
        self._suspect_since = min(self._suspect_since, at) if patience else math.inf
        if patience and at - self._suspect_since >= patience:
            # A round table that has turned has the rim that it had, so the rim cannot say that it has turned back.
            self._for_good |= not self.bump and marked.verdict == "still"
            self.bump = found
        elif found.verdict == "still" and not self._for_good:
            self.bump = None
        if not (patience or self.bump or is_dark(drawn)):
            self._last = Landmarks(drawn)
        self._due = at + (PATIENCE["moved"] if patience and not self.bump else _GAP)


def _logs(drawn: Array) -> Array:
    return np.asarray(np.log(drawn.astype(np.float32) + 16))


def _texture(drawn: Array) -> Array:
    """Edges in any colour, since cloth and floor may be of one brightness."""
    logs = cv2.GaussianBlur(_logs(drawn), (0, 0), 1)
    slopes = sum(cv2.Sobel(logs, cv2.CV_32F, dx, 1 - dx, ksize=1) ** 2 for dx in (0, 1))
    edges = np.sqrt(cv2.transform(np.asarray(slopes), np.ones((1, 3))))
    return np.asarray(edges - cv2.GaussianBlur(edges, (0, 0), 3))


def _evened(texture: Array) -> Array:
    return np.asarray(texture / np.sqrt(cv2.GaussianBlur(texture**2, (0, 0), 4) + (2 * _FLAT) ** 2))


def _tiles(values: Array) -> Array:
    return cv2.resize(values, (values.shape[1] // _TILE, round(len(values) / _TILE)), interpolation=cv2.INTER_AREA)


def _warped(values: Array, move: Array, flags: int = 0) -> Array:
    return cv2.warpAffine(values, move, values.shape[::-1], flags=flags | cv2.INTER_LINEAR)


def _reach(move: Array, shape: tuple[int, ...]) -> float:
    """How far it takes the farthest seat, in widths of the picture."""
    seats = np.array([(0.1, 0.5, 1), (0.9, 0.5, 1), (0.5, 0.1, 1), (0.5, 0.9, 1)]) * (shape[1], shape[0], 1)
    return float(np.linalg.norm(seats @ move.T - seats[:, :2], axis=1).max() / shape[1])


def _extent(tiles: Array) -> float:
    """The part of the picture that they span. A board that the dealer slides along spans little."""
    return float(cv2.contourArea(cv2.convexHull(np.argwhere(tiles).astype(np.int32))) / tiles.size)


def _rim(drawn: Array) -> float:
    """The length, in widths of the picture, of the edges of things too large to be lying on the table."""
    large = _logs(cv2.medianBlur(drawn, WIDTH // 4 + 1))
    steps = cv2.morphologyEx(large, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return float((steps.max(2) > 0.08).sum() / 2 / WIDTH)
