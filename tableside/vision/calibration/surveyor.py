"""Learns the table's plane from the cards that come, and notices when they no longer have its size."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.geometry import NO_MEASUREMENTS, Geometry, disagreement, fit
from tableside.vision.calibration.silhouettes import WEIGHT, with_silhouette
from tableside.vision.detect.outlines import CARD_PIXELS
from tableside.vision.detect.poses import Array
from tableside.vision.detect.reader import Reader
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Plane, Point
from tableside.vision.track.empty_table import EmptyTable
from tableside.vision.track.motion import Motion, grown
from tableside.vision.view import View

_SHORTEST, _LONGEST = 1 / 45, 1 / 8  # Of the frame, for a card that has not been measured.
_SOME, _ENOUGH, _PLENTY = 0.3, 2.5, 12  # Cards that agree: for a map, for no more surveys, and to stay put.
_KNOWN = 0.1  # The share by which a card's size may be out. Where it is known less well, every size is tried.
_KEPT, _FRESH = 60, 10.0  # Measurements, and the seconds for which a silhouette's outweighs the networks'.
_WORTH_CHANGING = 0.025, 0.06  # With a few cards, and with plenty. For any less, the millimetres stay as they are.
_OTHER_SIZE, _ODD_PLACES = 0.15, 3  # So many cards in a row, all that much too large or small, mean a new height.
_CHECK_GAP = 15.0  # Seconds.
_GRID = np.mgrid[-0.4:0.4:5j, -0.4:0.4:4j].reshape(2, -1).T  # Points on a card, as shares of its two sides.


class Surveyor:
    """A measurement is a row, as in `calibration/geometry.py`."""

    def __init__(self, reader: Reader, motion: Motion, empty: EmptyTable) -> None:
        self._reader, self._motion, self._empty = reader, motion, empty
        self.geometry = Geometry(Plane(*motion.size))
        self._rows, self._odd = NO_MEASUREMENTS, NO_MEASUREMENTS
        self._times = np.empty(0)  # When each was taken, or minus infinity for what was there from the start.
        self._fitted_at = self._checked_at = -math.inf

    @property
    def has_scale(self) -> bool:
        return self.geometry.support >= _SOME

    @property
    def is_lost(self) -> bool:
        return len(self._odd) >= _ODD_PLACES

    def wants_backs(self, at: float) -> bool:
        """Whether backs are worth measuring: until the plane is settled, and then now and again to check it."""
        return self.geometry.support <= _PLENTY or at - self._checked_at > _CHECK_GAP or bool(len(self._odd))

    def survey(self, frame: Frame, silhouettes: Callable[[], list[Array]]) -> None:
        """Seek cards of every size on the ready cells, unless their size there is known."""
        motion, geometry, plane = self._motion, self.geometry, self.geometry.plane
        pixels = ((np.argwhere(motion.ready)[:, ::-1] + 0.5) * motion.cell).tolist()
        pixels = pixels[:: len(pixels) // 16 + 1]
        if not pixels or (geometry.support >= _ENOUGH and max(map(geometry.error_at, pixels)) < _KNOWN):
            return
        length = 1.4 * CARD_LENGTH * max(plane.pixels_per_mm(plane.to_table(pixel)) for pixel in pixels)
        reach = int((length if geometry.support > _ENOUGH else _LONGEST * max(motion.size)) / motion.cell) + 1
        # A card has edges and print, so plain cloth needs no survey.
        cells = grown(motion.ready, reach) & grown(motion.detail, (reach + 4) // 5)
        if views := motion.views(frame, plane, cells, motion.ready):
            self._add(frame, reduce(with_silhouette, silhouettes(), self._sought(views)))

    def learn(self, frame: Frame, views: Sequence[View], rows: Array, is_held: Callable[[Point], bool]) -> None:
        """The map has cards in those views, and reading them on the plane gave these measurements."""
        if self.geometry.support >= _ENOUGH and views:
            is_due = frame.at - self._checked_at > _CHECK_GAP or len(self._odd)
            sizes = self._sought(views) if is_due and not len(rows) else rows
            self._checked_at = frame.at if is_due else self._checked_at
            # A card that is held up is larger too.
            self._check(sizes[[row[6] > 0.5 and not is_held(row[:2]) for row in sizes]])
        self._add(frame, rows)

    def stay(self, frame: Frame, *, were_read: bool) -> None:
        """The camera has not moved, so some cards were measured wrongly. A back's pattern can pass for its edge."""
        odd, self._odd = self._odd, NO_MEASUREMENTS
        if were_read:
            self._rows, self._times, self._fitted_at = NO_MEASUREMENTS, np.empty(0), -math.inf
            self._add(frame, odd)

    def _sought(self, views: Sequence[View]) -> Array:
        largest = min(1.3, CARD_PIXELS / (1.25 * _SHORTEST * max(self._motion.size)))
        rows = np.vstack([self._reader.survey(view, largest) for view in views])
        return np.asarray(rows[_lengths(rows) > _SHORTEST * max(self._motion.size)])

    def _check(self, rows: Array) -> None:
        for row in rows[np.argsort(rows[:, 6])]:
            size, last = (self._oversize(each) for each in (row, self._odd[-1] if len(self._odd) else row))
            if abs(size) < _OTHER_SIZE or size * last < 0:
                self._odd = NO_MEASUREMENTS
            elif not _lie_on(row[None], self._odd, 0.6).any():
                self._odd = np.vstack([self._odd, row])

    def _oversize(self, row: Array) -> float:
        """The log of how much longer a card is than the plane says."""
        plane = self.geometry.plane
        return math.log(_lengths(row[None])[0] / CARD_LENGTH / plane.pixels_per_mm(plane.to_table((row[0], row[1]))))

    def _add(self, frame: Frame, rows: Array) -> None:
        """A card that is read again takes the place of its earlier measurement, unless that is a fresh silhouette."""
        fresh = self._rows[(self._rows[:, 6] == WEIGHT) & (frame.at - self._times < _FRESH)]
        rows = rows[(rows[:, 6] == WEIGHT) | ~_lie_on(rows, fresh)]
        if len(rows):
            old = [self._empty.was_always_there(frame, row[:2] + _GRID @ row[2:6].reshape(2, 2)) for row in rows]
            older = ~_lie_on(self._rows, rows)
            times = np.append(self._times[older], np.where(old, -np.inf, frame.at))
            kept = np.argsort(times, kind="stable")[-_KEPT:]
            self._rows, self._times = np.vstack([self._rows[older], rows])[kept], times[kept]
            self._fit(frame.at)

    def _fit(self, at: float) -> None:
        is_settled = self.geometry.support > _PLENTY
        if is_settled and at - self._fitted_at < _FRESH:
            return
        # A mat's boxes agree on a size too. So once a card has come, all that was always there counts as half a card.
        rows, always = self._rows.copy(), self._times == -np.inf
        most = _ENOUGH - _SOME if rows[~always, 6].sum() < 0.6 else 0.5
        rows[always, 6] *= most / max(rows[always, 6].sum(), most)
        old, new, self._fitted_at = self.geometry, fit(rows, self._motion.size), at
        changed = disagreement(old.plane, new.plane, rows[:: len(rows) // 12 + 1, :2].tolist())
        self.geometry = new if changed > _WORTH_CHANGING[is_settled] else replace(new, plane=old.plane)


def _lengths(rows: Array) -> Array:
    """In pixels, going by area."""
    return np.asarray(np.sqrt(np.abs(rows[:, 2] * rows[:, 5] - rows[:, 3] * rows[:, 4]) * CARD_LENGTH / CARD_WIDTH))


def _lie_on(rows: Array, others: Array, lengths: float = 0.3) -> Array:
    apart = np.linalg.norm(rows[:, None, :2] - others[:, :2], axis=2)
    return np.asarray((apart <= lengths * np.hypot(others[:, 2], others[:, 3])).any(1))
