"""Learns the table's plane from the cards that come, and notices when they no longer have its size."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.geometry import NO_MEASUREMENTS, Geometry, disagreement, fit
from tableside.vision.detect.kinds import BACK, COVER, FACE
from tableside.vision.detect.marks import Array
from tableside.vision.detect.outlines import CARD_PIXELS
from tableside.vision.detect.reader import Reader
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline, Plane
from tableside.vision.track.motion import Cells, Motion
from tableside.vision.track.silhouettes import WEIGHT, with_silhouette
from tableside.vision.track.table_map import TableMap
from tableside.vision.view import View

_SHORTEST, _LONGEST = 1 / 45, 1 / 8  # Of the frame, for a card that has not been measured.
_SOME, _ENOUGH, _PLENTY = 0.3, 2.5, 12  # Cards that agree: for a map, for no more surveys, and to stay put.
_KNOWN = 0.1  # The share by which a card's size may be out. Where it is known less well, every size is tried.
_KEPT, _FRESH = 60, 10.0  # Measurements, and the seconds for which a silhouette's outweighs the networks'.
_WORTH_CHANGING = 0.025, 0.06  # With a few cards, and with plenty. For any less, the millimetres stay as they are.
_MAY_BE_PRINT = 0.1  # The weight of a size that the map takes for no card's.
_OTHER_SIZE, _ODD_PLACES = 0.15, 3  # So many cards in a row, all that much too large or small, mean a new height.


class Surveyor:
    """A measurement is a row, as in `calibration/geometry.py`."""

    def __init__(self, reader: Reader, motion: Motion) -> None:
        self._reader, self._motion = reader, motion
        self.geometry = Geometry(Plane(*motion.size))
        self._rows, self._times, self._odd = NO_MEASUREMENTS, np.empty(0), NO_MEASUREMENTS
        self._fitted_at = -math.inf

    @property
    def has_scale(self) -> bool:
        return self.geometry.support >= _SOME

    @property
    def is_lost(self) -> bool:
        return len(self._odd) >= _ODD_PLACES

    def survey(self, frame: Frame, silhouettes: Callable[[], list[Array]]) -> None:
        """Seek cards of every size on the ready cells, unless their size there is known."""
        motion, geometry, plane = self._motion, self.geometry, self.geometry.plane
        pixels = ((np.argwhere(motion.ready)[:, ::-1] + 0.5) * motion.cell).tolist()
        pixels = pixels[:: len(pixels) // 16 + 1]
        if not pixels or (geometry.support >= _ENOUGH and max(map(geometry.error_at, pixels)) < _KNOWN):
            return
        length = 1.4 * CARD_LENGTH * max(plane.pixels_per_mm(plane.to_table(pixel)) for pixel in pixels)
        if parts := motion.regions(length if self.has_scale else _LONGEST * max(motion.size)):
            self._add(reduce(with_silhouette, silhouettes(), self._sought(frame, parts)), frame.at)

    def learn(self, frame: Frame, table: TableMap, parts: Sequence[Cells], rows: Array) -> None:
        """The map has cards in those parts of the frame, and reading them on its plane gave these measurements."""
        if self.geometry.support >= _ENOUGH and parts:
            self._check_size(table, rows if len(rows) else self._sought(frame, parts))
        # A mat's boxes agree on a size too, and may outnumber the cards.
        new = np.flatnonzero((self._times == frame.at) & (self._rows[:, 6] != WEIGHT))
        doubted = [n for n in new if _shares(table, self._rows[n])[[BACK, FACE, COVER]].sum() < 0.3]
        self._rows[doubted, 6] *= _MAY_BE_PRINT
        if not self._add(rows, frame.at) and doubted:
            self._fit(frame.at)

    def _sought(self, frame: Frame, parts: Sequence[Cells]) -> Array:
        largest = min(1.3, CARD_PIXELS / (1.25 * _SHORTEST * max(self._motion.size)))
        return np.vstack([self._reader.survey(view_of(frame, part, self.geometry.plane), largest) for part in parts])

    def _check_size(self, table: TableMap, rows: Array) -> None:
        """A card that is held up is larger too, but has fingers on it."""
        rows = rows[[row[6] > 0.5 and not _shares(table, row)[COVER] for row in rows]]
        for row in rows[np.argsort(rows[:, 6])]:
            size, last = (_oversize(table.plane, each) for each in (row, self._odd[-1] if len(self._odd) else row))
            if abs(size) < _OTHER_SIZE or size * last < 0:
                self._odd = NO_MEASUREMENTS
            elif not _lie_on(row[None], self._odd, 1.5).any():
                self._odd = np.vstack([self._odd, row])

    def _add(self, rows: Array, at: float) -> bool:
        """A card that is read again takes the place of its earlier measurement, unless that is a fresh silhouette."""
        fresh = self._rows[(self._rows[:, 6] == WEIGHT) & (at - self._times < _FRESH)]
        rows = rows[(rows[:, 6] == WEIGHT) | ~_lie_on(rows, fresh)]
        if len(rows):
            older = ~_lie_on(self._rows, rows)
            self._rows = np.vstack([self._rows[older], rows])[-_KEPT:]
            self._times = np.append(self._times[older], [at] * len(rows))[-_KEPT:]
            self._fit(at)
        return bool(len(rows))

    def _fit(self, at: float) -> None:
        is_settled = self.geometry.support > _PLENTY
        if is_settled and at - self._fitted_at < _FRESH:
            return
        old, new, self._fitted_at = self.geometry, fit(self._rows, self._motion.size), at
        changed = disagreement(old.plane, new.plane, self._rows[:: len(self._rows) // 12 + 1, :2].tolist())
        self.geometry = new if changed > _WORTH_CHANGING[is_settled] else replace(new, plane=old.plane)


def view_of(frame: Frame, part: Cells, plane: Plane) -> View:
    return View(frame.crop(*part), plane, (part[1].start, part[0].start))


def _shares(table: TableMap, row: Array) -> Array:
    x, y, along_x, along_y = row[:4].tolist()
    outline = Outline(
        x - table.plane.width / 2,
        y - table.plane.height / 2,
        math.atan2(along_x, -along_y),
        math.hypot(along_x, along_y),
    )
    return table.shares(table.plane.carried(outline, Plane(table.plane.width, table.plane.height)))


def _oversize(plane: Plane, row: Array) -> float:
    """The log of how much longer a card is than the plane says."""
    area = abs(row[2] * row[5] - row[3] * row[4]) / plane.pixels_per_mm(plane.to_table((row[0], row[1]))) ** 2
    return math.log(area / (CARD_LENGTH * CARD_WIDTH)) / 2


def _lie_on(rows: Array, others: Array, lengths: float = 0.3) -> Array:
    apart = np.linalg.norm(rows[:, None, :2] - others[:, :2], axis=2)
    return np.asarray((apart <= lengths * np.hypot(others[:, 2], others[:, 3])).any(1))
