"""Compares each place that has come to rest with how it was, and says which backs landed there.

Backs are all alike, so one picture cannot tell a pile of two from a pile of three. Two pictures can.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.kinds import BACK, CHIPS, FACE
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import Array
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline, Plane
from tableside.vision.scene import MEMORY, Disturbance, Landing
from tableside.vision.track.backdrop import Backdrop
from tableside.vision.track.comparison import Comparison
from tableside.vision.track.faces import Faces
from tableside.vision.track.motion import REST, Motion, grown
from tableside.vision.track.shapes import differing
from tableside.vision.track.table_map import TableMap
from tableside.vision.view import projected

_PATIENCE = 6.0  # Seconds to wait for an arm beside the place to keep still.
_AFTER_THE_READ = 0.3  # Seconds at rest. A board card reaches the screen first, since it needs no comparing.
_LARGEST = 950.0**2  # Square millimetres. Any larger change is the table being swept, and is not worth the work.
_MOST_PILES, _CARD_CELLS = 16, 85


class LandingDetector:
    def __init__(self, networks: Networks, motion: Motion, first: Frame) -> None:
        self._networks, self._motion = networks, motion
        self._backdrop = Backdrop(motion, first)
        self._waiting = np.zeros_like(motion.ready)
        self._since = np.full(motion.ready.shape, np.inf)  # From when each cell has looked different without a break.
        self._had_backs, self._was_covered = np.zeros((2, *motion.ready.shape), bool)  # In the backdrop.
        self._piles: list[Outline] = []
        self._first_at = self._looked_at = first.at
        self.landings: tuple[Landing, ...] = ()
        self.disturbances: tuple[Disturbance, ...] = ()

    def moving(self, plane: Plane) -> tuple[Disturbance, ...]:
        return self._disturbances(cells, self._since, plane) if (cells := self._since < np.inf).any() else ()

    def silhouettes(self, frame: Frame) -> list[Array]:
        return self._backdrop.silhouettes(frame, self._motion.ready)

    def carry(self, source: Plane, plane: Plane) -> None:
        """The plane has been refined."""

        def carried(card: Outline) -> Outline:
            return replace(plane.carried(card, source), length=CARD_LENGTH)

        self._piles = list(map(carried, self._piles))
        self.landings = tuple(replace(card, outline=carried(card.outline)) for card in self.landings)
        self.disturbances = tuple(
            replace(each, points=tuple(plane.carried_point(point, source) for point in each.points))
            for each in self.disturbances
        )

    def watch(self, frame: Frame, plane: Plane, table: TableMap | None, faces: Faces) -> None:
        """There is no map until a card has given the table's scale."""
        motion = self._motion
        if frame.at == self._first_at:
            return
        self._waiting |= motion.ready
        self._since = np.where(self._waiting | motion.unsettled, np.minimum(self._since, frame.at), np.inf)
        if not self._waiting.any() or motion.dark:
            return
        places = self._places(frame.at, CARD_LENGTH * plane.pixels_per_mm((0, 0)) if table else 0)
        landed = [card for cells in places for card in self._judge(frame, cells, plane, table, faces)]
        if landed:
            self._look_closely(frame, [card.outline for card in landed], plane)
        self.landings = tuple(card for card in (*self.landings, *landed) if frame.at - card.since < MEMORY)
        self.disturbances = tuple(each for each in self.disturbances if frame.at - each.since < MEMORY)

    def _places(self, at: float, length: float) -> list[Array]:
        """The cells of each place that is due to be compared. A card is that many pixels long."""
        motion, changing, places = self._motion, self._since < np.inf, []
        reach, restless = max(1, round(0.35 * length / motion.cell)), motion.moved_within(_AFTER_THE_READ)
        count, parts = cv2.connectedComponents(grown(changing, reach).view(np.uint8))
        for part in (parts == n for n in range(1, count)):
            changed, at_rest = part & self._waiting, not ((restless | motion.unsettled) & part).any()
            if changed.any() and (at_rest or at - self._since[part].min() > _PATIENCE):
                cells = grown(changed, reach)
                # Where only an edge of a card has changed much, the rest of it lies farther off.
                if changed.sum() < 10 * reach**2:
                    cells |= grown(changed, 2 * reach + 1) & ~grown(changing & ~part, 1)
                places.append(cells)
        return places

    def _judge(self, frame: Frame, cells: Array, plane: Plane, table: TableMap | None, faces: Faces) -> list[Landing]:
        motion, backdrop, since = self._motion, self._backdrop, float(self._since[cells].min())
        changed, landed = cells & self._waiting, list[Landing]()
        backs, covered = (
            (table.motion_cells_of(table.kinds == BACK), table.motion_cells_of(table.covered))
            if table
            else (~cells, cells)
        )
        # Where an arm has come or gone, the comparer could only doubt.
        in_clear = np.count_nonzero(changed & backs & ~grown(covered | self._was_covered, 1)) > 1
        # A heap of chips that is as large as a card may have one beneath it.
        in_clear |= bool(table and np.count_nonzero((table.kinds == CHIPS) & table.cells_of(changed)) > _CARD_CELLS)
        doubts = changed & (backs | self._had_backs | covered)
        if in_clear:
            backdrop.relight(~grown(self._since < np.inf, 1))
        then, now = backdrop.take(frame, cells, plane)
        if table and in_clear and np.prod(np.subtract(now.bounds[2:], now.bounds[:2])) < _LARGEST:
            new = [face.outline for face in faces.believed if face.since >= since]
            landed, points = Comparison(then, now, new, partial(_is_face, table, new)).landings(self._networks)
            landed = [replace(card, cards=0) if _may_be_chips(table, card) else card for card in landed]
            doubts = np.zeros_like(cells)
            doubts.put(motion.cells_at(points, plane), True)
        self.disturbances += self._disturbances(doubts & cells, np.nan_to_num(self._since, posinf=since), plane)
        landed = [card for card in landed if changed[motion.under(card.outline, plane)].any()]
        landed = [self._dated(card, cells, frame.at, plane) for card in landed]
        self._had_backs[cells], self._was_covered[cells] = backs[cells], covered[cells] & bool(table)
        self._waiting[cells], self._since[cells] = False, np.inf
        return landed

    def _dated(self, card: Landing, cells: Array, at: float, plane: Plane) -> Landing:
        times = np.where(cells, self._since, np.inf)[self._motion.under(card.outline, plane)]
        since = float(np.median(times[times < np.inf]))
        tint = tuple((card.tint / self._motion.light).round().tolist()) if card.tint else ()
        # Under a lingering arm, a second card may have come squarely onto the first.
        return replace(card, since=since, tint=tint, exact=card.exact and at - since < 2)

    def _look_closely(self, frame: Frame, backs: list[Outline], plane: Plane) -> None:
        """A plain back can land on its like unnoticed, so while cards are coming the piles are compared too."""
        older = [pile for pile in self._piles if all(pile.distance(back) > CARD_WIDTH for back in backs)]
        for pile in older:
            box = self._motion.under(pile, plane)
            if (self._since[box] == np.inf).all() and not self._motion.moved_within(REST)[box].any():
                changed = differing(self._backdrop.then(box), self._backdrop.now(frame, box)).sum()
                if (
                    changed * (self._backdrop.shrink / plane.pixels_per_mm(pile.at)) ** 2
                    > 0.05 * CARD_LENGTH * CARD_WIDTH
                ):
                    self._waiting[box], self._since[box] = True, max(self._looked_at + REST, frame.at - 20)
        self._piles, self._looked_at = [*older, *backs][-_MOST_PILES:], frame.at

    def _disturbances(self, cells: Array, since: Array, plane: Plane) -> tuple[Disturbance, ...]:
        pixels, times = (np.argwhere(cells)[:, ::-1] + 0.5) * self._motion.cell, since[cells]
        points = projected(np.linalg.inv(plane.matrix), pixels)
        return tuple(
            Disturbance(at, tuple(map(tuple, points[times == at].tolist()))) for at in np.unique(times).tolist()
        )


def _may_be_chips(table: TableMap, card: Landing) -> bool:
    """Bets that are swept onto the burns make a change as large as a card's."""
    shares = table.shares(card.outline)
    return not card.exact and bool(shares[CHIPS] > shares[BACK])


def _is_face(table: TableMap, faces: Sequence[Outline], card: Outline) -> bool:
    shares = table.shares(card)
    return bool(shares[FACE] > shares[BACK]) or any(face.distance(card) < 0.4 * CARD_WIDTH for face in faces)
