"""Gathers all that was found of each thing that may be a card: its corners, and its outline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tableside.vision.detect.indexes import Index
from tableside.vision.detect.outlines import Inspection
from tableside.vision.detect.pairing import Corner, corner, is_whole, outline_of
from tableside.vision.detect.poses import Array, wrapped
from tableside.vision.plane import Outline

# Spreads between a card as its corners place it and as it is outlined, and how many of them make two cards.
_MIDDLE, _TURN, _TWO_CARDS = 7.0, 0.15, 3.2


@dataclass(frozen=True, eq=False)
class Candidate:
    corners: Sequence[Corner]  # Clearest first.
    inspection: Inspection

    @property
    def indexes(self) -> list[Index]:
        return [each.index for each in self.corners]

    @cached_property
    def whole(self) -> bool:
        return is_whole(self.corners)

    @cached_property
    def outline(self) -> Outline:
        outlined = self.inspection.outline
        if not self.corners:
            return Outline(outlined.x, outlined.y, outlined.turn)
        placed = outline_of(self.corners)
        return placed if self.whole and self.indexes[0].joker < 0.5 else replace(placed, x=outlined.x, y=outlined.y)


def match(
    cards: Sequence[list[Corner]], outlines: Sequence[Inspection], index_length: float
) -> tuple[list[Candidate], list[list[Corner]]]:
    """A candidate for each outline, with any corners that are its own. Then the cards that have no outline."""
    options = [
        (_misfit(corners, outline), n, corners, outline)
        for n, card in enumerate(cards)
        # One corner alone may have been taken for the wrong side's.
        for corners in ([card] if card[1:] else [card, [corner(card[0].index, not card[0].left, index_length)]])
        for outline in outlines
        if outline.outline.distance(corners[0].card) < corners[0].card.length / 2
        and outline.face + outline.heats[1] > outline.back + outline.heats[0]
    ]
    owned: dict[Inspection, list[Corner]] = {}
    left = dict(enumerate(cards))
    for misfit, n, corners, outline in sorted(options, key=lambda option: option[:2]):
        if misfit < _TWO_CARDS**2 and n in left and outline not in owned:
            owned[outline] = corners
            del left[n]
    # A joker's corner may hold a word, a star or both, at any angle. So any such mark on a joker is its own.
    for n, card in list(left.items()):
        for outline in outlines if card[0].index.joker > 0.5 else ():
            own = owned.get(outline, [])
            is_joker = own[0].index.joker > 0.5 if own else outline.face > 0.5
            if n in left and is_joker and outline.outline.holds(card[0].index.outline.at, 5):
                owned[outline] = sorted(own + left.pop(n), key=lambda each: -each.index.clarity)
    return [Candidate(owned.get(outline, []), outline) for outline in outlines], list(left.values())


def as_rows(cards: Sequence[list[Corner]]) -> Array:
    """For the inspector."""
    return np.array([(*card.at, card.turn, card.length, 0, 0) for card in map(outline_of, cards)])


def _misfit(corners: list[Corner], outline: Inspection) -> float:
    card = outline_of(corners)
    apart, turned = card.distance(outline.outline), wrapped(card.turn - outline.outline.turn, math.pi)
    # Corners that agree with each other have the first claim, and a faint mark the last.
    weakness = (0 if corners[1:] else 2 * corners[0].surprise) + 4 * math.prod(1 - c.index.clarity for c in corners)
    return float((apart / _MIDDLE) ** 2 + (turned / _TURN) ** 2 + weakness)
