"""How a card's place looked, to tell a card that is still there from one that is covered, or has gone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.detect.marks import Array, Framing
from tableside.vision.outlined.empty_table import EmptyTable
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline, Plane
from tableside.vision.view import View, box_round

SLACK = 6.0  # Millimetres by which an outline may be out.
_SAMPLES = Framing(32, 44, 34)  # A card and a margin round it, every 2.6 mm.
_STEP = CARD_LENGTH / _SAMPLES.length
_GRID = np.stack(np.meshgrid(*((np.arange(n) - (n - 1) / 2) * _STEP for n in _SAMPLES[:2])), -1).reshape(-1, 2)
_ON_CARD = (np.abs(_GRID) < (CARD_WIDTH / 2, CARD_LENGTH / 2)).all(1)
_CARD = int(_ON_CARD.sum())
_DIFFERENT = 32  # Levels, in any colour.
_SHADOW = 0.7


class Appearance:
    """`light` is each colour's gain, so that a change of lamp is no change."""

    def __init__(self, frame: Frame, light: Array, outline: Outline, plane: Plane) -> None:
        self.outline, self.plane = replace(outline, length=CARD_LENGTH), plane
        self.colours = self.sampled(frame) / light

    def sampled(self, frame: Frame) -> Array:
        left, top, right, bottom = box_round([self.plane.to_picture(at) for at in self.outline.corners(1.4)])
        left, top = int(np.clip(left, 0, frame.width - 1)), int(np.clip(top, 0, frame.height - 1))
        picture = frame.crop(slice(top, max(top, int(bottom)) + 1), slice(left, max(left, int(right)) + 1))
        mark = np.array([*self.outline.at, self.outline.turn, CARD_LENGTH])
        return View(picture, self.plane, (left, top)).crop(mark, _SAMPLES).reshape(-1, 3).astype(float)


class Change:
    """What has happened at a card's place since its appearance was taken. `outline` is that place on `plane`."""

    def __init__(self, was: Appearance, frame: Frame, light: Array, plane: Plane, empty: EmptyTable) -> None:
        then, now = was.colours * light, was.sampled(frame)
        shade = np.clip(np.median(((now.sum(1) + 30) / (then.sum(1) + 30))[_ON_CARD]), _SHADOW, 1 / _SHADOW)
        self._changed = np.abs(now - np.minimum(then * shade, 255)).max(1) > _DIFFERENT * min(1, light.mean())
        self._then, self._now, self._plane, self._empty = was.colours, now / light, plane, empty
        self._outline = plane.carried(was.outline, was.plane)
        self._points = _GRID @ _turning(self._outline) + self._outline.at

    @property
    def share(self) -> float:
        """Of the card."""
        return float(self._changed[_ON_CARD].mean())

    def is_as_it_was(self, points: Array) -> Array:
        """For each point, whether it is on the card and has not changed."""
        steps = (points - self._outline.at) @ _turning(self._outline).T / _STEP + np.array(_SAMPLES[:2]) / 2
        x, y = np.clip(steps, 0, np.array(_SAMPLES[:2]) - 1).astype(int).T
        return np.asarray(under(points, [self._outline], SLACK / 2) & ~self._changed[y * _SAMPLES.width + x])

    def is_still_there(self, newer: Sequence[Outline]) -> bool:
        """It is, if what sticks out from the `newer` cards looks as it did, or they lie on it and bare no table."""
        points, changed = self._points, self._changed
        then, now = (colours[_ON_CARD].std(0).max() for colours in (self._then, self._now))
        if now < 0.4 * then and self.is_bare(newer):
            return False  # A back the colour of the cloth leaves little change, but it takes its pattern with it.
        clear = _ON_CARD & ~under(points, newer, SLACK / 3)
        if clear.sum() > _CARD / 10 and changed[clear].mean() < 0.2:
            return True
        if not newer or (changed & ~under(points, newer, 1.5 * SLACK)).sum() >= _CARD / 30:
            return False
        # A back's pattern may have the table's colour, so only table that joins up with the margin counts.
        table = np.pad(self._is_table.reshape(_SAMPLES.height, -1).view(np.uint8), 1, constant_values=1)
        parts = cv2.connectedComponents(table, connectivity=4)[1]
        bared = (parts[1:-1, 1:-1] == parts[0, 0]).ravel() & changed & ~under(points, newer, -SLACK)
        return bool(bared.sum() < _CARD / 100)

    def is_bare(self, newer: Sequence[Outline]) -> bool:
        """Whether most of the place, where no newer card lies, now looks like the table."""
        clear = under(self._points, [self._outline], -SLACK) & ~under(self._points, newer, SLACK)
        return bool(clear.any() and self._is_table[clear].mean() >= 0.65)

    @cached_property
    def _is_table(self) -> Array:
        # Shadows change brightness more than they change hue.
        now, table = self._now, self._empty.colours_round(self._outline, self._plane)[::2]
        brighter = (now.sum(1)[:, None] + 30) / (table.sum(1) + 30)
        hue = np.abs((now + 10)[:, None] / brighter[..., None] - (table + 10)).sum(2) / (table.sum(1) + 30)
        alike = ((np.abs(np.log(brighter)) < 0.35) & (hue < 0.11)).sum(1) >= max(2, len(table) / 5)
        return np.asarray(alike | self._empty.is_unchanged(self._points, self._plane))


def points_on(card: Outline) -> Array:
    return np.asarray(_GRID[_ON_CARD] @ _turning(card) + card.at)


def under(points: Array, cards: Iterable[Outline], margin: float) -> Array:
    covered = np.zeros(len(points), bool)
    for card in cards:
        across, along = np.abs((points - card.at) @ _turning(card).T).T - margin
        covered |= (across < card.width / 2) & (along < card.length / 2)
    return covered


def _turning(card: Outline) -> Array:
    cos, sin = math.cos(card.turn), math.sin(card.turn)
    return np.array([[cos, sin], [-sin, cos]])
