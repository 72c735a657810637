"""The map of the table, as cells of back, face, chips and button, and the squares that are covered."""

import math
from collections.abc import Iterable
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
Cover = frozenset[Square]
_KINDS: tuple[Kind, ...] = ("back", "face", "chips", "button")
_ACROSS, _DOWN = 76, 48  # Squares, with the middle of the table in the middle.
_PER_SQUARE = round(SQUARE / CELL)
_WIDTH, _HEIGHT = _ACROSS * _PER_SQUARE, _DOWN * _PER_SQUARE
_POINTS = [
    ((x - _WIDTH / 2 + 0.5) * CELL, (y - _HEIGHT / 2 + 0.5) * CELL) for y in range(_HEIGHT) for x in range(_WIDTH)
]
_SQUARES = [(x - _ACROSS // 2, y - _DOWN // 2) for y in range(_DOWN) for x in range(_ACROSS)]
_SQUARE_OF_CELL = np.arange(len(_SQUARES)).reshape(_DOWN, _ACROSS).repeat(_PER_SQUARE, 0).repeat(_PER_SQUARE, 1).ravel()
_FEWEST = {"back": 12, "face": 12, "chips": 8, "button": 14}  # Cells in a patch, as in the tracker.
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


def square_of(at: Spot) -> Square:
    return int(at.x // SQUARE), int(at.y // SQUARE)


def cover_of(arms: Iterable[Arm] = (), pieces: Iterable[Piece] = ()) -> Cover:
    """The squares under those arms, and those that the pieces touch."""
    grid = np.zeros((_DOWN, _ACROSS), np.uint8)

    def pixel(at: Spot) -> tuple[int, int]:
        return int(at.x // SQUARE) + _ACROSS // 2, int(at.y // SQUARE) + _DOWN // 2

    for _, shoulder, palm in arms:
        cv2.line(grid, pixel(shoulder), pixel(shoulder.towards(palm, 1 + 45 / shoulder.distance(palm))), 1, 2)
        cv2.circle(grid, pixel(palm), 2, 1, -1)
    for piece in pieces:
        cv2.circle(grid, pixel(piece.at), 1 if piece.kind in ("chips", "button") else 2, 1, -1)
    return frozenset(map(_SQUARES.__getitem__, grid.view(bool).reshape(-1).nonzero()[0].tolist()))


class Map:
    """A stack hides the cloth behind it, `lean` millimetres for each one of its height."""

    def __init__(self, rng: Random, noise: Noise, lean: float) -> None:
        self._rng, self._noise, self._lean = rng, noise, lean
        self._cells: dict[Piece, Array] = {}  # Lowest first.
        self._kinds: dict[Piece, int] = {}
        self._true, self._seen = np.zeros((2, _HEIGHT * _WIDTH), np.uint8)
        self._differing = np.zeros(0, int)  # The cells in which those two differed after the last change.
        self._unseen: dict[Square, int] = {}  # Their squares, until each is seen.
        self._speck = np.zeros(0, int), 0
        self._patches: dict[Kind, dict[bytes, Patch]] = {kind: {} for kind in _KINDS}
        self.patches: tuple[Patch, ...] = ()

    def change(self, come: Iterable[Piece], gone: Iterable[Piece]) -> None:
        """On the table itself, whether or not it can be seen. What comes lies on top."""
        for piece in (piece for piece in gone if piece.kind != "prop"):
            del self._cells[piece], self._kinds[piece]
        for piece in come:
            if piece.kind != "prop":
                self._cells[piece], self._kinds[piece] = self._drawn(piece), 1 + _KINDS.index(piece.kind)
        self._true[:] = 0
        self._true[self._speck[0]] = self._speck[1]
        if cells := list(self._cells.values()):
            kinds = np.array(list(self._kinds.values()), np.uint8).repeat(list(map(len, cells)))
            self._true[np.concatenate(cells)] = kinds
        self._differing = (self._true != self._seen).nonzero()[0]
        self._unseen = {_SQUARES[n]: n for n in set(_SQUARE_OF_CELL[self._differing].tolist())}

    def speck(self, near: Spot) -> None:
        """Cells that are nothing, up to a chip's worth. They stay until the next such."""
        rng = self._rng
        cell = self._cell(rng.gauss(near.x, 40), rng.gauss(near.y, 40))
        self._speck = cell + _shape("chips", 0, rng.choice((72, 84, 100)), 0, 0), rng.choice((1, 1, 2, 3, 3, 4))

    def _cell(self, x: float, y: float) -> int:
        return (int(y // CELL) + _HEIGHT // 2) * _WIDTH + int(x // CELL) + _WIDTH // 2

    def _drawn(self, piece: Piece) -> Array:
        (x, y, turn), rng = piece.at, self._rng
        percent = 100 + 4 * max(-4, min(4, round(rng.gauss(0, self._noise.area) * 25)))
        turns = 0 if piece.kind in RADII else round(turn / math.pi * _TURNS) % _TURNS
        cells = _shape(piece.kind, turns, percent, int(x / CELL % 1 * 2), int(y / CELL % 1 * 2)) + self._cell(x, y)
        if rise := round((piece.count - 1) * 3.3 * self._lean / CELL):
            cells = np.concatenate([cells - _WIDTH * step for step in range(rise + 1)])
        dropped = self._noise.dropped_chip if piece.kind in RADII else self._noise.dropped_card
        return cells[:0] if rng.random() < dropped else cells[(cells >= 0) & (cells < len(self._true))]

    def look(self, cover: Cover, at: float) -> None:
        """Cells that are not covered take what lies there now."""
        if not (in_the_open := self._unseen.keys() - cover):
            return
        is_open = np.zeros(len(_SQUARES), bool)
        is_open[[self._unseen.pop(square) for square in in_the_open]] = True
        changed = self._differing[is_open[_SQUARE_OF_CELL[self._differing]]]
        numbers = {*self._seen[changed].tolist(), *self._true[changed].tolist()}
        self._seen[changed] = self._true[changed]
        for number, kind in enumerate(_KINDS, 1):
            if number in numbers:
                self._patches[kind] = self._connected(kind, self._seen == number, at)
        self.patches = tuple(patch for patches in self._patches.values() for patch in patches.values())

    def _connected(self, kind: Kind, mask: Array, at: float) -> dict[bytes, Patch]:
        count, labels = cv2.connectedComponents(mask.view(np.uint8).reshape(_HEIGHT, _WIDTH), ltype=cv2.CV_16U)
        cells, old, patches = mask.nonzero()[0], self._patches[kind], {}
        owners = labels.reshape(-1)[cells]
        for own in (cells[owners == label] for label in range(1, count)):
            if len(own) >= _FEWEST[kind]:
                key = own.tobytes()
                patches[key] = old.get(key) or _kept(Patch(kind, _points(own), 0.95, at), old.values())
        return patches


def _kept(new: Patch, earlier: Iterable[Patch]) -> Patch:
    """As in the tracker, a patch that differs only along its edge is the one that was there."""
    noise = 2 + 0.3 * math.sqrt(len(new.points))
    alike = (old for old in earlier if abs(len(old.points) - len(new.points)) <= noise)
    return next((old for old in alike if len(set(old.points) ^ set(new.points)) <= 2 * noise), new)


def _points(cells: Array) -> tuple[Point, ...]:
    return tuple(map(_POINTS.__getitem__, cells.tolist()))
