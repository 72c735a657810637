"""The map of the table, as cells of back, face, chips and button, and the squares that are covered."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

import cv2
import numpy as np

from models.render.paint import Array
from models.render.tables.script.shots import Arm, Piece, Spot
from models.render.tables.simulator.noise import Noise
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Point
from tableside.vision.scene import CELL, SQUARE, Kind, Patch

Square = tuple[int, int]
_KINDS: tuple[Kind, ...] = ("back", "face", "chips", "button")
_ACROSS, _DOWN = 76, 48  # Squares, with the middle of the table in the middle.
_PER_SQUARE = round(SQUARE / CELL)
_WIDTH, _HEIGHT = _ACROSS * _PER_SQUARE, _DOWN * _PER_SQUARE
_POINTS = [
    ((x - _WIDTH / 2 + 0.5) * CELL, (y - _HEIGHT / 2 + 0.5) * CELL) for y in range(_HEIGHT) for x in range(_WIDTH)
]
_SQUARES = [(x - _ACROSS // 2, y - _DOWN // 2) for y in range(_DOWN) for x in range(_ACROSS)]
_TURNS = 24  # In half a circle.
RADII = {"chips": 19.5, "button": 28.0, "prop": 50.0}


@cache
def _shape(kind: str, turn: int, percent: int, right: int, down: int) -> Array:
    """The cells of a thing as steps from its own, when its middle is in that half of the cell each way."""
    rows, columns = np.mgrid[-8:9, -8:9]
    x, y = ((steps + 0.25 - half / 2) * CELL * 100 / percent for steps, half in ((columns, right), (rows, down)))
    cos, sin = math.cos(turn * math.pi / _TURNS), math.sin(turn * math.pi / _TURNS)
    inside = (abs(x * cos + y * sin) < CARD_WIDTH / 2) & (abs(y * cos - x * sin) < CARD_LENGTH / 2)
    return np.asarray((rows * _WIDTH + columns)[np.hypot(x, y) < RADII[kind] if kind in RADII else inside])


def _square(at: Spot) -> tuple[int, int]:
    return math.floor(at.x / SQUARE) + _ACROSS // 2, math.floor(at.y / SQUARE) + _DOWN // 2


class Cover:
    """Squares under arms and props, or in motion."""

    def __init__(self, arms: Iterable[Arm] = (), pieces: Iterable[Piece] = ()) -> None:
        self.grid = np.zeros((_DOWN, _ACROSS), np.uint8)
        for arm in arms:
            length = arm.shoulder.distance(arm.palm)
            cv2.line(self.grid, _square(arm.shoulder), _square(arm.shoulder.towards(arm.palm, 1 + 45 / length)), 1, 2)
            cv2.circle(self.grid, _square(arm.palm), 2, 1, -1)
        for piece in pieces:
            cv2.circle(self.grid, _square(piece.at), 1 if piece.kind in ("chips", "button") else 2, 1, -1)

    def __or__(self, other: "Cover") -> "Cover":
        both = Cover()
        both.grid = self.grid | other.grid
        return both

    def holds(self, at: Spot) -> bool:
        x, y = _square(at)
        return bool(self.grid[y, x])

    @property
    def squares(self) -> frozenset[Square]:
        return frozenset(map(_SQUARES.__getitem__, np.flatnonzero(self.grid.view(bool)).tolist()))


class Map:
    """A stack hides the cloth behind it, `lean` millimetres for each one of its height."""

    def __init__(self, rng: Random, noise: Noise, lean: float) -> None:
        self._rng, self._noise, self._lean = rng, noise, lean
        self._cells: dict[Piece, tuple[Array, Array]] = {}
        self._true, self._seen = np.zeros((2, _HEIGHT, _WIDTH), np.uint8)
        self._specks: list[tuple[int, int]] = []
        self._patches: dict[Kind, dict[bytes, Patch]] = {kind: {} for kind in _KINDS}
        self.patches: tuple[Patch, ...] = ()

    def lay(self, pieces: Sequence[Piece]) -> None:
        """These lie on the table now, lowest first, whether or not they can be seen."""
        self._cells = {piece: self._cells.get(piece) or self._drawn(piece) for piece in pieces if piece.kind != "prop"}
        self._true[:] = 0
        for cell, kind in self._specks:
            self._true.reshape(-1)[[cell, cell + 1, cell + _WIDTH, cell + _WIDTH + 1][: 2 + cell % 3]] = kind
        if self._cells:
            cells, kinds = zip(*self._cells.values(), strict=True)
            self._true.reshape(-1)[np.concatenate(cells)] = np.concatenate(kinds)

    def speck(self, near: Spot) -> None:
        """A few cells that are nothing. They stay until the next such."""
        rng = self._rng
        self._specks = [(self._cell(rng.gauss(near.x, 40), rng.gauss(near.y, 40)), rng.choice((1, 1, 2, 3, 3, 4)))]

    def _cell(self, x: float, y: float) -> int:
        return (math.floor(y / CELL) + _HEIGHT // 2) * _WIDTH + math.floor(x / CELL) + _WIDTH // 2

    def _drawn(self, piece: Piece) -> tuple[Array, Array]:
        (x, y, turn), rng = piece.at, self._rng
        percent = 100 + 4 * max(-4, min(4, round(rng.gauss(0, self._noise.area) * 25)))
        turns = 0 if piece.kind in RADII else round(turn / math.pi * _TURNS) % _TURNS
        cells = _shape(piece.kind, turns, percent, int(x / CELL % 1 * 2), int(y / CELL % 1 * 2)) + self._cell(x, y)
        if rise := round((piece.count - 1) * 3.3 * self._lean / CELL):
            cells = np.concatenate([cells - _WIDTH * step for step in range(rise + 1)])
        cells = cells[:0] if rng.random() < self._noise.dropped else cells
        return cells, np.full(len(cells), 1 + _KINDS.index(piece.kind), np.uint8)  # type: ignore[arg-type]

    def look(self, cover: Cover, at: float) -> None:
        """Cells that are not covered take what lies there now."""
        differing = np.flatnonzero(self._true != self._seen)
        rows, columns = np.divmod(differing, _WIDTH)
        changed = differing[cover.grid[rows // _PER_SQUARE, columns // _PER_SQUARE] == 0]
        if not len(changed):
            return
        seen, new = self._seen.reshape(-1), self._true.reshape(-1)[changed]
        numbers = {*seen[changed].tolist(), *new.tolist()}
        seen[changed] = new
        for number, kind in enumerate(_KINDS, 1):
            if number in numbers:
                self._patches[kind] = self._connected(kind, self._seen == number, at)
        self.patches = tuple(patch for patches in self._patches.values() for patch in patches.values())

    def _connected(self, kind: Kind, mask: Array, at: float) -> dict[bytes, Patch]:
        count, labels = cv2.connectedComponents(mask.view(np.uint8), ltype=cv2.CV_16U)
        cells, old, patches = np.flatnonzero(mask), self._patches[kind], {}
        owners = labels.reshape(-1)[cells]
        for own in (cells[owners == label] for label in range(1, count)):
            key = own.tobytes()
            patches[key] = old.get(key) or Patch(kind, _points(own), 0.98 if len(own) > 6 else 0.7, at)
        return patches


def _points(cells: Array) -> tuple[Point, ...]:
    return tuple(map(_POINTS.__getitem__, cells.tolist()))
