"""What has come onto the map of the table, and when. Whatever lies still, like a mat's print, is never news."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from tableside.vision.plane import Plane, Point
from tableside.vision.scene import CELL, MEMORY, Kind, Patch, Scene

Cell = tuple[int, int]

CARD, CHIP = 85, 18  # Cells that one covers.
SPECK = 7  # Fewer cells than this are noise at an edge.
_AROUND = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1)]


def cell_at(point: Point) -> Cell:
    return math.floor(point[0] / CELL), math.floor(point[1] / CELL)


def middle_of(cells: Collection[Cell]) -> Point:
    across, down = map(sum, zip(*cells, strict=True))
    return (across / len(cells) + 0.5) * CELL, (down / len(cells) + 0.5) * CELL


def grown(cells: Iterable[Cell]) -> set[Cell]:
    return {(x + across, y + down) for x, y in cells for across, down in _AROUND}


@dataclass(frozen=True, slots=True)
class Arrival:
    at: float
    place: Point
    cells: frozenset[Cell]  # Those that are new. A card that lands squarely on another has none.
    whole: frozenset[Cell] = frozenset()  # The patch that they are part of.
    moved: bool = False  # That patch lost cells too, as when cards are squared.


class Layer:
    """The cells of one kind. It outlasts a hand, since a deal is known for one only after its first cards."""

    def __init__(self, kind: Kind) -> None:
        self.cells: frozenset[Cell] = frozenset()
        self.gone: frozenset[Cell] = frozenset()  # In this scene.
        self.changed = False
        self.new: list[Arrival] = []  # In this scene, specks too.
        self.arrivals: list[Arrival] = []
        self._kind = kind
        self._patches: list[tuple[Patch, frozenset[Cell]]] = []
        self._plane: Plane | None = None
        self._earlier: Plane | None = None  # The plane of the last scene, if it was another.
        self._moves: dict[Cell, Cell] = {}  # From that plane to this.

    @property
    def parts(self) -> list[frozenset[Cell]]:
        return [cells for _, cells in self._patches]

    def step(self, scene: Scene, first_at: float) -> None:
        patches = [patch for patch in scene.patches if patch.kind == self._kind]
        self._earlier, self._plane = self._plane if self._plane != scene.plane else None, scene.plane
        self._moves = {}
        known = {id(patch): cells for patch, cells in self._patches}
        self.changed, self.new = bool(self._earlier) or known.keys() != set(map(id, patches)), []
        self.gone = frozenset()
        if not self.changed:
            return
        earlier = [cells for _, cells in self._patches]
        self._patches = [(each, known.get(id(each)) or frozenset(map(cell_at, each.points))) for each in patches]
        before, self.cells = self._carried(self.cells), frozenset().union(*(cells for _, cells in self._patches))
        self.gone = before - self.cells
        for patch, cells in self._patches:
            if id(patch) not in known:
                lost = sum(len(old - self.cells) for old in earlier if not (self._earlier or old.isdisjoint(cells)))
                moved = 2 * lost > max(len(cells - before), 2 * SPECK)
                at = first_at if patch.was_there else scene.at
                self.new += [Arrival(at, middle_of(part), part, cells, moved) for part in _parts(cells - before)]
        recent = [self._moved(each) for each in self.arrivals if scene.at - each.at < MEMORY]
        self.arrivals = recent + [each for each in self.new if len(each.cells) >= SPECK]

    def kept(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        """Those of the last scene's cells that are still there."""
        return self._carried(cells) & self.cells

    def _carried(self, cells: frozenset[Cell]) -> frozenset[Cell]:
        if not self._earlier:
            return cells
        for cell in cells - self._moves.keys():
            self._moves[cell] = cell_at(self._carry(middle_of([cell])))
        return frozenset(grown(self._moves[cell] for cell in cells))

    def _moved(self, arrival: Arrival) -> Arrival:
        if not self._earlier:
            return arrival
        return replace(arrival, place=self._carry(arrival.place), cells=self.kept(arrival.cells))

    def _carry(self, point: Point) -> Point:
        assert self._plane and self._earlier
        return self._plane.from_fraction(self._earlier.to_fraction(point))


def _parts(cells: frozenset[Cell]) -> Iterator[frozenset[Cell]]:
    left = set(cells)
    while left:
        part, edge = set[Cell](), {min(left)}
        while edge:
            part |= edge
            left -= edge
            edge = grown(edge) & left
        yield frozenset(part)
