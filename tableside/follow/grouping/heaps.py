"""Cards that lie together."""

import math
from collections.abc import Sequence
from statistics import fmean

from tableside.vision.plane import Point
from tableside.vision.scene import Landing, Sighting

# Millimetres between the middles of two cards.
SAME_PLACE, ON_TOP, OVERLAPPING, SIDE_BY_SIDE, ONE_PILE = 20, 50, 62, 78, 105


def middle(cards: Sequence[Sighting]) -> Point:
    return fmean(card.outline.x for card in cards), fmean(card.outline.y for card in cards)


def away(card: Sighting | Landing, point: Point) -> float:
    return math.dist(card.outline.at, point)


def near(card: Sighting | Landing, others: Sequence[Sighting], reach: float) -> list[Sighting]:
    return [other for other in others if other.distance(card) < reach]


def heaps(cards: Sequence[Sighting], reach: float) -> list[list[Sighting]]:
    """The groups in which each card is within reach of another."""
    found: list[list[Sighting]] = []
    for card in cards:
        joined = [heap for heap in found if near(card, heap, reach)]
        found = [heap for heap in found if not any(heap is other for other in joined)]
        found.append([*(other for heap in joined for other in heap), card])
    return found
