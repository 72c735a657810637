"""Compares each place that has come to rest with how it was, and says which cards landed there.

Backs are all alike, so one picture cannot tell a pile of two from a pile of three. Two pictures can.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.geometry import Geometry
from tableside.vision.detect.marks import Array
from tableside.vision.detect.networks import Networks
from tableside.vision.outlined.comparison import Comparison
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline, Plane
from tableside.vision.scene import MEMORY, Disturbance, Landing, Sighting, Tint
from tableside.vision.track.backdrop import Backdrop
from tableside.vision.track.motion import REST, Motion, grown
from tableside.vision.track.shapes import differing
from tableside.vision.view import View, projected

_PATIENCE = 6.0  # Seconds to wait for an arm beside the place to keep still.
_AFTER_THE_READ = 0.3  # Seconds at rest. A board card reaches the screen first, since it needs no comparing.
_LARGEST = 950.0**2  # Square millimetres. Any larger change is the table being swept, and is not worth the work.
_MOST_PILES = 16


class LandingDetector:
    def __init__(self, networks: Networks, motion: Motion) -> None:
        self._networks, self._motion = networks, motion
        self._backdrop: Backdrop | None = None
        self._waiting = np.zeros_like(motion.ready)
        self._since = np.full(motion.ready.shape, np.inf)  # From when each cell has looked different without a break.
        self._backs: deque[Tint] = deque(maxlen=9)
        self._piles: list[Outline] = []
        self._looked_at = 0.0
        self.landings: tuple[Landing, ...] = ()
        self.disturbances: tuple[Disturbance, ...] = ()

    @property
    def usual_back(self) -> Tint:
        """Nothing until three have landed, since one may be odd."""
        return tuple(np.median(self._backs, 0).tolist()) if len(self._backs) > 2 else ()

    def moving(self, plane: Plane) -> tuple[Disturbance, ...]:
        return self._disturbances(cells, self._since, plane) if (cells := self._since < np.inf).any() else ()

    def silhouettes(self, frame: Frame) -> list[Array]:
        return self._backdrop.silhouettes(frame, self._motion.ready) if self._backdrop else []

    def carry(self, source: Plane, plane: Plane) -> None:
        """The plane has been refined."""

        def carried(card: Outline) -> Outline:
            return replace(plane.carried(card, source), length=CARD_LENGTH)

        self._piles = list(map(carried, self._piles))
        self.landings = tuple(replace(card, outline=carried(card.outline)) for card in self.landings)
        self.disturbances = tuple(
            replace(each, points=tuple(plane.to_table(source.to_picture(point)) for point in each.points))
            for each in self.disturbances
        )

    def watch(self, frame: Frame, geometry: Geometry, found: Sequence[Sighting]) -> list[Landing]:
        """The cards that are newly seen to have landed. The reader has `found` these."""
        motion, plane = self._motion, geometry.plane
        if not self._backdrop:  # It starts from the first picture that is at rest.
            self._backdrop, self._looked_at = Backdrop(motion, frame) if motion.ready.any() else None, frame.at
            return []
        self._waiting |= motion.ready
        self._since = np.where(self._waiting | motion.unsettled, np.minimum(self._since, frame.at), np.inf)
        if not self._waiting.any() or motion.dark:
            return []
        if places := self._places(frame.at, CARD_LENGTH * plane.pixels_per_mm((0, 0)) if geometry.support else 0):
            self._backdrop.relight(~grown(self._since < np.inf, 1))
        landed = [card for cells in places for card in self._judge(self._backdrop, frame, cells, geometry, found)]
        if landed:
            self._look_closely(self._backdrop, frame, [card.outline for card in landed if not card.face_up], plane)
        self.landings = tuple(card for card in (*self.landings, *landed) if frame.at - card.since < MEMORY)
        self.disturbances = tuple(each for each in self.disturbances if frame.at - each.since < MEMORY)
        return landed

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

    def _judge(
        self, backdrop: Backdrop, frame: Frame, cells: Array, geometry: Geometry, found: Sequence[Sighting]
    ) -> list[Landing]:
        motion, plane, since = self._motion, geometry.plane, float(self._since[cells].min())
        left, top, width, height = cv2.boundingRect(grown(cells, 1).view(np.uint8))
        box, corner = np.s_[top : top + height, left : left + width], (left * motion.cell, top * motion.cell)
        before, after = backdrop.then(box), backdrop.then(box).copy()
        cv2.copyTo(
            backdrop.now(frame, box), cells[box].view(np.uint8).repeat(backdrop.cell, 0).repeat(backdrop.cell, 1), after
        )
        then, now = (View(picture, plane, corner, backdrop.shrink) for picture in (before, after))
        landed, doubts = list[Landing](), cells
        if geometry.support and np.prod(np.subtract(now.bounds[2:], now.bounds[:2])) < _LARGEST:
            back = tuple(np.median(self._backs, 0) * motion.light) if self._backs else ()
            comparison = Comparison(then, now, back, [card for card in found if card.since >= since])
            landed, points = comparison.landings(self._networks)
            columns, rows = (
                np.clip(projected(plane.matrix, points) // motion.cell, 0, np.array(cells.shape[::-1]) - 1)
                .astype(int)
                .T
            )
            doubts = np.zeros_like(cells)
            doubts[rows, columns] = True
        self.disturbances += self._disturbances(
            doubts & cells, np.where(self._since < np.inf, self._since, since), plane
        )
        landed = [card for card in landed if (cells & self._waiting)[motion.under(card.outline, plane)].any()]
        landed = [self._dated(card, cells, frame.at, plane) for card in landed]
        self._backs.extend(card.tint for card in landed if card.tint and card.cards and len(landed) == 1)
        before[:], self._waiting[cells], self._since[cells] = after, False, np.inf
        return landed

    def _dated(self, card: Landing, cells: Array, at: float, plane: Plane) -> Landing:
        times = np.where(cells, self._since, np.inf)[self._motion.under(card.outline, plane)]
        since = float(np.median(times[times < np.inf]))
        tint = tuple((card.tint / self._motion.light).round().tolist()) if card.tint else ()
        # Under a lingering arm, a second card may have come squarely onto the first.
        return replace(card, since=since, tint=tint, exact=card.exact and at - since < 2)

    def _look_closely(self, backdrop: Backdrop, frame: Frame, backs: list[Outline], plane: Plane) -> None:
        """A plain back can land on its like unnoticed, so while cards are coming the piles are compared too."""
        older = [pile for pile in self._piles if all(pile.distance(back) > CARD_WIDTH for back in backs)]
        for pile in older:
            box = self._motion.under(pile, plane)
            if (self._since[box] == np.inf).all() and not self._motion.moved_within(REST)[box].any():
                changed = differing(backdrop.then(box), backdrop.now(frame, box)).sum()
                if changed * (backdrop.shrink / plane.pixels_per_mm(pile.at)) ** 2 > 0.05 * CARD_LENGTH * CARD_WIDTH:
                    self._waiting[box], self._since[box] = True, max(self._looked_at + REST, frame.at - 20)
        self._piles, self._looked_at = [*older, *backs][-_MOST_PILES:], frame.at

    def _disturbances(self, cells: Array, since: Array, plane: Plane) -> tuple[Disturbance, ...]:
        pixels, times = (np.argwhere(cells)[:, ::-1] + 0.5) * self._motion.cell, since[cells]
        points = projected(np.linalg.inv(plane.matrix), pixels)
        return tuple(
            Disturbance(at, tuple(map(tuple, points[times == at].tolist()))) for at in np.unique(times).tolist()
        )
