"""How a card's place looked, to tell a card that something has landed on from one that has moved."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.marks import Array
from tableside.vision.sightings import Outline

_ACROSS, _ALONG = 24, 34  # Samples, about 2.6 mm apart.
_GRID = np.stack(np.meshgrid(*((np.arange(n) + 0.5) / n - 0.5 for n in (_ACROSS, _ALONG))), -1).reshape(-1, 2)
_DIFFERENT = 32
_SHADOW = 0.7


class Look:
    """`light` is each colour's gain, so that looks from before and after a lamp changes can be compared."""

    def __init__(self, frame: Frame, light: Array, outline: Outline) -> None:
        self._outline = outline
        self._colours = _sampled(frame, outline) / light
        self._points = _points(outline)

    def changes(self, frame: Frame, light: Array) -> Array:
        """For each sample, whether it now looks different by more than a passing shadow would make it."""
        then, now = self._colours * light, _sampled(frame, self._outline)
        shade = np.clip(np.median((now.sum(1) + 30) / (then.sum(1) + 30)), _SHADOW, 1 / _SHADOW)
        return np.asarray(np.abs(now - np.minimum(then * shade, 255)).max(1) > _DIFFERENT * min(1, light.mean()))

    def under(self, cards: Iterable[Outline], margin: float = 0) -> Array:
        """For each sample, whether it lies on one of the cards, or within `margin` card widths of one."""
        return _under(self._points, cards, margin)

    @property
    def tint(self) -> tuple[float, ...]:
        """The usual colour inside the border. Quarters are averaged first, since a pattern has several colours."""
        inner = self._colours.reshape(_ALONG, _ACROSS, 3)[3:-3, 3:-3]
        return tuple(np.median(cv2.resize(inner, (3, 4), interpolation=cv2.INTER_AREA), (0, 1)).round().tolist())


def share_clear_of(card: Outline, others: Iterable[Outline]) -> float:
    return 1 - float(_under(_points(card), others, 0).mean())


def _points(outline: Outline) -> Array:
    cos, sin = math.cos(outline.turn), math.sin(outline.turn)
    return np.asarray(_GRID * (outline.width, outline.length) @ [[cos, sin], [-sin, cos]] + (outline.x, outline.y))


def _under(points: Array, cards: Iterable[Outline], margin: float) -> Array:
    covered = np.zeros(len(points), bool)
    for card in cards:
        cos, sin = math.cos(card.turn), math.sin(card.turn)
        across, along = np.abs((points - (card.x, card.y)) @ [[cos, -sin], [sin, cos]]).T - margin * card.width
        covered |= (across < card.width / 2) & (along < card.length / 2)
    return covered


def _sampled(frame: Frame, outline: Outline) -> Array:
    reach = 0.62 * outline.length
    left, top = (
        int(np.clip(middle - reach, 0, side - 1))
        for middle, side in ((outline.x, frame.width), (outline.y, frame.height))
    )
    size = int(2 * reach) + 2
    crop = frame.crop(slice(top, top + size), slice(left, left + size))
    # Twice as fine, and then averaged, so that a back's fine pattern does not flicker.
    steps = np.array([outline.width / _ACROSS, outline.length / _ALONG]) / 2
    cos, sin = math.cos(outline.turn), math.sin(outline.turn)
    turned = np.array([[cos, -sin], [sin, cos]]) * steps
    origin = (outline.x - left, outline.y - top) - turned @ (_ACROSS - 0.5, _ALONG - 0.5)
    flags, fine = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * _ACROSS, 2 * _ALONG)
    upright = cv2.warpAffine(crop, np.column_stack([turned, origin]), fine, None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(upright, (_ACROSS, _ALONG), interpolation=cv2.INTER_AREA).reshape(-1, 3).astype(float)
