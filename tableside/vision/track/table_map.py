"""What each cell of the table held when it was last seen at rest, and what is covered now."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.kinds import BACK, CHIPS, CLOTH, COVER, FACE, PIXEL, PIXELS_PER_CELL
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import Array
from tableside.vision.plane import CARD_LENGTH, Outline, Plane, Point
from tableside.vision.scene import CELL, SQUARE
from tableside.vision.thresholds import BELIEVED, WORTH_A_LOOK
from tableside.vision.track.empty_table import EmptyTable
from tableside.vision.track.motion import Cells, Motion, grown
from tableside.vision.view import Box, View

_PER_SQUARE = round(SQUARE / CELL)
_NEARBY = 2  # Cells round a change that are judged with it. The mapper also sees a square beyond those.
_TILE = 32  # Squares. A larger part is mapped in pieces, which bounds the memory.
_NO_PRINT = 0.8  # Lettering can look like chips or a button, but seldom so much.
_LONGEST_STILL = 45.0  # Seconds. What lies quite still for longer is no hand.
_SAME, _SHADED = 0.12, 0.16  # Logs of a change in any colour.
_WHITE, _DARK = 240, 16  # The second is added to every colour, to steady ratios.
_SURELY, _MIDDLES = np.eye(COVER + 1), np.s_[1::PIXELS_PER_CELL, 1::PIXELS_PER_CELL]
_LOYALTY = 0.3  # A cell changes its kind only for one that is this much likelier, so that edges do not flicker.


class TableMap:
    """Its arrays have a row and a column for each cell. A map belongs to one plane."""

    def __init__(self, motion: Motion, frame: Frame, plane: Plane) -> None:
        self._motion, self.plane = motion, plane
        view = View(frame.small, plane, shrink=frame.shrink)
        first, last = np.floor(np.divide(view.bounds[:2], SQUARE)), np.ceil(np.divide(view.bounds[2:], SQUARE))
        self.corner, (columns, rows) = first * SQUARE, (last - first).astype(int) * _PER_SQUARE
        points = self.points(np.ones((rows, columns), bool))
        self._in_view = view.shows(points).reshape(rows, columns)
        self._in_motion = motion.cells_at(points, plane).reshape(rows, columns)
        self.kinds = np.full((rows, columns), CLOTH, np.uint8)
        self.chances = np.zeros((rows, columns), np.float32)
        self.covered = np.zeros((rows, columns), bool)
        self.may_be_face = np.zeros((rows, columns), bool)
        self.glimpsed = np.zeros((rows, columns), bool)  # Faces in the last look, at rest or not.
        self.changed_kinds = set(range(COVER))  # Since the patches were last made.
        self._unseen = self._in_view.copy()

    def start(self, networks: Networks, frame: Frame, empty: EmptyTable, cards: Sequence[Point] | None) -> None:
        """The first frame was the empty table, but for the things that can be told by their looks alone.

        Print can look like cards. So once the reader has found its `cards` in that frame, only those pixels hold any.
        """
        empty.start_from(np.zeros(empty.first.shape[:2], bool))
        self._look(networks, View(empty.first, self.plane, shrink=frame.shrink), empty, self._in_view)
        things = (self.kinds == BACK) | (self.kinds == FACE)
        if cards is not None:
            found = (self.under(Outline(*self.plane.to_table(pixel), 0, 2 * CARD_LENGTH)) for pixel in cards)
            things &= reduce(np.logical_or, found, np.zeros_like(things))
        things |= (self.kinds > FACE) & (self.chances > _NO_PRINT)
        things = cv2.morphologyEx(things.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        empty.start_from(self.in_picture(~grown(things, 2), frame))
        self.kinds[:], self._unseen = CLOTH, self._in_view.copy()

    def take_over(self, old: "TableMap") -> None:
        """What a map on a plane much like this one knew of the same pixels."""
        matrix, shape = np.linalg.inv(old._to_picture) @ self._to_picture, self.kinds.shape
        self.kinds, self.chances = (_warped(each, matrix, shape) for each in (old.kinds, old.chances))
        self.covered, self._unseen = (
            _warped(each.view(np.uint8), matrix, shape) > 0 for each in (old.covered, old._unseen)
        )

    def look(self, networks: Networks, frame: Frame, empty: EmptyTable) -> Array:
        """Map what has come to rest, and give those cells."""
        due = self.ready | self._unseen
        moving = self.cells_of(self._motion.unsettled)
        # An arm may be so like the table that only parts of it are seen to leave.
        near = (grown(due, _NEARBY) | grown(self.covered, 1) & grown(due, 3 * _NEARBY)) & self._in_view & ~moving
        self._unseen, self.glimpsed = self._unseen & moving, np.zeros_like(due)
        self._look(networks, View(frame.small, self.plane, shrink=frame.shrink), empty, near)
        return np.asarray(due & ~moving)

    def _look(self, networks: Networks, view: View, empty: EmptyTable, near: Array) -> None:
        for cells in _parts(near):
            box = self.box_of(cells)
            picture, bare = view.flat(box, 1 / PIXEL), empty.flat(self.plane, box)
            chances = networks.map(picture, bare)
            self._correct(chances, cells, picture, bare)
            self._take(chances, cells, near[cells])

    def _correct(self, chances: Array, cells: Cells, picture: Array, bare: Array) -> None:
        """Where the plain colours say more than the mapper does."""
        colours, unlike = _compared(picture, bare)
        # What looks just as the empty table does is print, however like a card or a chip.
        chances[:, ~grown(~(unlike < _SAME), 3)] = _SURELY[:, [CLOTH]]
        # No back is blank and white, so that is a face in glare.
        glare = grown(~grown(colours.min(2) < _WHITE, 2), 4)
        chances[FACE][glare], chances[BACK][glare] = chances[FACE][glare] + chances[BACK][glare], 0
        # On wood, a hand can pass for a shadow. There, only the bare table shows that a thing has gone.
        vacated = (self.kinds[cells] != CLOTH) & (chances[CLOTH] > BELIEVED) & (unlike > _SHADED)
        vacated &= self._motion.moved_within(_LONGEST_STILL).take(self._in_motion[cells])
        chances[:, vacated & _may_be_skin(*cv2.split(colours))] = _SURELY[:, [COVER]]

    @property
    def is_behind(self) -> bool:
        return bool(self._motion.ready.any() or self._unseen.any())

    def take_as(self, kind: int, card: Outline) -> None:
        """The reader outweighs the map, to which a court can look much like a back, and a pale back like a face."""
        if (mistaken := self.under(card) & (self.kinds == BACK + FACE - kind)).any():
            self.kinds[mistaken] = kind
            self.changed_kinds |= {BACK, FACE}

    def take_as_chip(self, at: Point, diameter: float, mistaken_for: int) -> None:
        disc, middle = np.zeros(self.kinds.shape, np.uint8), ((at - self.corner) / CELL - 0.5) * 16
        cv2.circle(disc, middle.astype(int).tolist(), int(diameter / CELL * 8), 1, -1, shift=4)
        self.kinds[disc.view(bool) & (self.kinds == mistaken_for)] = CHIPS
        self.changed_kinds |= {CHIPS, mistaken_for}

    def look_again(self, cells: Array) -> None:
        self._unseen |= cells & self._in_view

    def _take(self, chances: Array, cells: Cells, near: Array) -> None:
        kinds, best = self.kinds[cells], chances.argmax(0)
        self.glimpsed[cells] |= best == FACE
        self.covered[cells][near] = (best == COVER)[near]
        # At the edge of an arm, a cell is part arm and part shadow.
        seen = near & ~grown(self.covered[cells], 1)
        changed = seen & (chances.max(0) > np.take_along_axis(chances, kinds[None], 0)[0] + _LOYALTY)
        self.changed_kinds.update(kinds[changed].tolist(), best[changed].tolist())
        kinds[changed], self.may_be_face[cells][seen] = best[changed], chances[FACE][seen] > WORTH_A_LOOK
        self.chances[cells][seen] = np.take_along_axis(chances, kinds[None], 0)[0][seen]

    @property
    def ready(self) -> Array:
        return self.cells_of(self._motion.ready)

    @property
    def hidden(self) -> Array:
        """The cells that are covered or moving."""
        return np.asarray(self.covered | self.cells_of(self._motion.unsettled))

    def hidden_squares(self) -> frozenset[tuple[int, int]]:
        squares = _in_squares(self.hidden) >= 255 / 4
        return frozenset(map(tuple, (np.argwhere(squares)[:, ::-1] + self.corner // SQUARE).astype(int).tolist()))

    def cells_of(self, motion_cells: Array) -> Array:
        return np.asarray(motion_cells.take(self._in_motion) & self._in_view)

    def motion_cells_of(self, cells: Array) -> Array:
        touched = np.zeros_like(self._motion.ready)
        touched.put(self._in_motion[cells], True)
        # Under a close camera, one cell of the map spans several of those.
        return grown(touched, int(1.5 * CELL * self.plane.pixels_per_mm((0, 0)) / self._motion.cell))

    def in_picture(self, cells: Array, frame: Frame) -> Array:
        """Those cells as a mask over the frame's small picture."""
        matrix = np.linalg.inv(self._to_picture) @ np.diag([frame.shrink, frame.shrink, 1])
        return _warped(cells.view(np.uint8), matrix, frame.small.shape)

    def views(self, frame: Frame, cells: Array, wanted: Array) -> list[View]:
        """Parts of the full-size frame that hold those cells. Each has one that is wanted."""
        return self._motion.views(frame, self.plane, self.motion_cells_of(cells), self.motion_cells_of(wanted))

    def has(self, cells: Array, point: Point) -> bool:
        column, row = (int((at - start) // CELL) for at, start in zip(point, self.corner.tolist(), strict=True))
        return bool(cells[min(max(row, 0), len(cells) - 1), min(max(column, 0), cells.shape[1] - 1)])

    def points(self, cells: Array) -> Array:
        return np.asarray((np.argwhere(cells)[:, ::-1] + 0.5) * CELL + self.corner)

    def box_of(self, cells: Cells) -> Box:
        (x, y), (rows, columns) = self.corner.tolist(), cells
        return x + columns.start * CELL, y + rows.start * CELL, x + columns.stop * CELL, y + rows.stop * CELL

    def shares(self, card: Outline) -> Array:
        """Of each kind under a card, with what is covered or moving as cover."""
        under = np.flatnonzero(self.under(card, 0.85) & self._in_view)
        hidden = self.covered.take(under) | self._motion.unsettled.take(self._in_motion.take(under))
        kinds = np.where(hidden, COVER, self.kinds.take(under))
        return np.bincount(kinds, minlength=COVER + 1) / max(len(kinds), 1)

    def is_held(self, pixel: Point) -> bool:
        """Whether there are fingers at a card that lies on that pixel."""
        return bool(self.shares(Outline(*self.plane.to_table(pixel), 0, 2 * CARD_LENGTH))[COVER])

    def under(self, card: Outline, scale: float = 1) -> Array:
        cells = np.zeros(self.kinds.shape, np.uint8)
        corners = ((np.array(card.corners(scale)) - self.corner) / CELL - 0.5) * 16
        return cv2.fillConvexPoly(cells, corners.astype(np.int32), 1, shift=4).view(bool)

    @property
    def _to_picture(self) -> Array:
        x, y = self.corner
        return np.asarray(self.plane.matrix @ np.array([[CELL, 0, x], [0, CELL, y], [0, 0, 1]]))


def _compared(picture: Array, bare: Array) -> tuple[Array, Array]:
    """Each cell's colour, and the log of how far it is from the empty table's, which is NaN where that is unknown."""
    now, then = (cv2.blur(each, (3, 3))[_MIDDLES] + np.float32(_DARK) for each in (picture, bare))
    unlike = reduce(np.maximum, cv2.split(np.abs(np.log(now / then))))
    return now, np.where(bare[_MIDDLES][..., 0] > 0, unlike, np.nan)


def _may_be_skin(blue: Array, green: Array, red: Array) -> Array:
    return np.asarray((blue < green) & (green < red) & (red < 2 * green))


def _parts(cells: Array) -> Iterator[Cells]:
    """Boxes of whole squares that hold the cells, with a margin."""
    squares = grown(_in_squares(cells) > 0, 1)
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(squares.view(np.uint8))[2][1:].tolist():
        for rows, columns in product(_spans(y, y + height), _spans(x, x + width)):
            if cells[rows, columns].any():
                yield rows, columns


def _spans(start: int, end: int) -> list[slice]:
    starts = range(start, max(end - 2, start + 1), _TILE - 2)
    return [slice(first * _PER_SQUARE, min(first + _TILE, end) * _PER_SQUARE) for first in starts]


def _in_squares(cells: Array) -> Array:
    return cv2.resize(cells.view(np.uint8) * 255, None, None, 1 / _PER_SQUARE, 1 / _PER_SQUARE, cv2.INTER_AREA)


def _warped(values: Array, backward: Array, shape: tuple[int, ...]) -> Array:
    half = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # OpenCV counts from the middles of pixels.
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(values, np.linalg.inv(half) @ backward @ half, shape[1::-1], flags=flags)
