"""Reads the parts of a frame that have come to rest, and refines the table's plane from the cards that it finds."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from statistics import median

import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.geometry import NO_MEASUREMENTS, Geometry, disagreement, fit
from tableside.vision.detect.marks import Array
from tableside.vision.detect.outlines import CARD_PIXELS
from tableside.vision.detect.reader import Reader, measured_by_beliefs, sightings, usual_length
from tableside.vision.outlined.empty_table import EmptyTable
from tableside.vision.plane import CARD_LENGTH, Outline, Plane
from tableside.vision.scene import Sighting
from tableside.vision.track.motion import Motion
from tableside.vision.track.silhouettes import WEIGHT, with_silhouette
from tableside.vision.view import View

_SHORTEST, _LONGEST = 1 / 45, 1 / 8  # Of the frame, for a card that has not been measured.
# The plane is trusted where a card's size is known this well, from this many cards. Elsewhere every size is tried.
_KNOWN, _ENOUGH = 0.1, 2.5
# With no card found for so long, the camera may have been moved, and every size is tried now and then.
_LOST_AFTER, _SURVEY_GAP = 60.0, 10.0
_KEPT, _HALF_LIFE = 60, 300.0  # Measurements, and the seconds in which one loses half its weight to a newer.
_WORTH_CHANGING = 0.025  # Any less, and the plane stays as it is, so that no card seems to move.
_MAY_BE_PRINT = 0.1  # The weight of a size that was there from the start.
_GRID = np.mgrid[-0.4:0.4:5j, -0.4:0.4:4j].reshape(2, -1).T  # Points on a card, as shares of its two sides.


class RegionReader:
    def __init__(self, reader: Reader, motion: Motion) -> None:
        self._reader, self._motion, self._suspected = reader, motion, EmptyTable(motion)
        self.geometry = Geometry(Plane(*motion.size))
        self._measurements, self._times = NO_MEASUREMENTS, np.empty(0)
        self._index_lengths: deque[float] = deque(maxlen=9)
        self._survey_at, self._fitted_at = math.inf, -math.inf

    def read(self, frame: Frame, unread: Sequence[Outline], silhouettes: Callable[[], list[Array]]) -> list[Sighting]:
        """The cards that touch a ready cell, on the plane as it then stands. `unread` faces are searched again."""
        motion, given = self._motion, self.geometry.plane
        pixels = ((np.argwhere(motion.ready)[:, ::-1] + 0.5) * motion.cell).tolist()
        pixels = pixels[:: len(pixels) // 16 + 1]
        known = self.geometry.support >= _ENOUGH and max(map(self.geometry.error_at, pixels)) < _KNOWN
        length = CARD_LENGTH * max(given.pixels_per_mm(given.to_table(pixel)) for pixel in pixels)
        regions = motion.regions(
            length * (1 if known else 1.4) if self.geometry.support else _LONGEST * max(motion.size)
        )
        views = [View(frame.crop(rows, columns), given, (columns.start, rows.start)) for rows, columns in regions]
        if views and (not known or frame.at >= self._survey_at):
            self._survey_at = frame.at + _SURVEY_GAP
            largest = min(1.3, CARD_PIXELS / (1.25 * _SHORTEST * max(motion.size)))
            surveyed = np.vstack([self._reader.survey(view, largest) for view in views])
            self._measure(reduce(with_silhouette, silhouettes(), surveyed), frame.at)
        if not self.geometry.support:
            return []
        plane = self.geometry.plane
        faces = [plane.carried(face, given) for face in unread]
        cards, rows = self._read([view.on(plane) for view in views], faces)
        if len(rows):
            self._survey_at = frame.at + _LOST_AFTER
            self._measure(rows, frame.at)
        return [carried(card, plane, self.geometry.plane) for card in cards]

    def suspect_print(self) -> None:
        """A mat's boxes agree on a size too, and may outnumber the cards. So all now in view yields to what lands."""
        self._suspected.learn(self._motion.ready, (), self.geometry.plane)
        self._measurements[:, 6] *= _MAY_BE_PRINT
        self.geometry = replace(self.geometry, support=self.geometry.support * _MAY_BE_PRINT)

    def _read(self, views: list[View], faces: list[Outline]) -> tuple[list[Sighting], Array]:
        plane, cards, beliefs = self.geometry.plane, [], []

        def wanted(card: Outline) -> bool:
            return bool(self._motion.ready[self._motion.under(card, plane)].any())

        for view in views:
            length = median(self._index_lengths) if len(self._index_lengths) > 1 else None
            here = [face for face in faces if wanted(face) and view.shows(np.array(face.at)).all()]
            found = self._reader.read_flat(view, self.geometry, length, wanted=wanted, faces=here)
            cards += [card for card in sightings(view, found) if wanted(card.outline)]
            beliefs += found
        if length := usual_length(index for each in beliefs if each.sighting.sure for index in each.candidate.indexes):
            self._index_lengths.append(length)
        return cards, measured_by_beliefs(plane, beliefs)

    def _measure(self, rows: Array, at: float) -> None:
        rows = rows[[not self._suspected.is_print(row[:2] + _GRID @ row[2:6].reshape(2, 2)) for row in rows]]
        # A card that is read again takes the place of its earlier measurement, unless that is a fresh silhouette.
        fresh = self._measurements[(self._measurements[:, 6] == WEIGHT) & (at - self._times < _SURVEY_GAP)]
        rows = rows[(rows[:, 6] == WEIGHT) | ~_lie_on(rows, fresh)]
        if not len(rows):
            return
        older = ~_lie_on(self._measurements, rows)
        self._measurements = np.vstack([self._measurements[older], rows])[-_KEPT:]
        self._times = np.append(self._times[older], [at] * len(rows))[-_KEPT:]
        if self.geometry.support > _KEPT / 4 and at - self._fitted_at < _SURVEY_GAP:
            return
        self._fitted_at, weighted = at, self._measurements.copy()
        weighted[:, 6] *= 0.5 ** ((at - self._times) / _HALF_LIFE)
        old, new = self.geometry, fit(weighted, self._motion.size)
        changed = disagreement(old.plane, new.plane, weighted[:: len(weighted) // 12 + 1, :2].tolist())
        self.geometry = new if changed > _WORTH_CHANGING else replace(new, plane=old.plane)
        if changed > _KNOWN:
            self._index_lengths.clear()


def _lie_on(rows: Array, others: Array) -> Array:
    apart = np.linalg.norm(rows[:, None, :2] - others[:, :2], axis=2)
    return np.asarray((apart <= 0.3 * np.hypot(others[:, 2], others[:, 3])).any(1))


def carried(card: Sighting, source: Plane, plane: Plane) -> Sighting:
    if plane == source:
        return card
    outline = replace(plane.carried(card.outline, source), length=card.outline.length)
    return replace(card, outline=outline, index=card.index and plane.carried(card.index, source))
