"""Joins indexes into physical cards. Each says where its card's middle is, and the corners of one card agree.

A name alone never joins two: the same index on two cards is a fouled deck.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from tableside.vision.detect.indexes import Index
from tableside.vision.detect.poses import Array, rightward, upward, wrapped
from tableside.vision.plane import CARD_LENGTH, Outline

# Spreads between two corners of one card: of the middle in millimetres, and of the turn in radians.
_MIDDLE, _TURN = 7.0, 0.16
_SAME_SIZE = 0.12  # An index that differs from the deck's by more than this share is nearer the camera, or farther.
# Log odds for one card: when two corners fit exactly, and more when three of its four are already found.
_EXACT_FIT, _LAST_CORNER = 2.5, 4.0
_SAME_WAY_UP = -2.0  # Such indexes are oftener neighbours in a fan.


@dataclass(frozen=True, eq=False)
class Corner:
    """An index, taken as one side's."""

    index: Index
    left: bool
    card: Outline

    @property
    def surprise(self) -> float:
        return -math.log(0.02 + (self.index.left if self.left else 1 - self.index.left))

    def is_at_end_of(self, other: "Corner") -> bool:
        return math.cos(self.card.turn - other.card.turn) > 0


def pair_indexes(indexes: Sequence[Index], index_length: float, error: float) -> list[list[Corner]]:
    """Each card's corners, clearest first. `index_length` is the deck's, and `error` how far out the plane may be."""
    corners = [corner(index, left, index_length) for index in indexes for left in (True, False)]
    if not corners:
        return []
    odds = _odds_of_one_card(corners, math.hypot(_MIDDLE, CARD_LENGTH * error))
    either_side = odds.reshape(len(indexes), 2, -1, 2).max((1, 3))
    # By index, the corners of its card.
    cards: list[tuple[int, ...]] = [(2 * n if index.left >= 0.5 else 2 * n + 1,) for n, index in enumerate(indexes)]
    pairs = np.argwhere(np.triu(either_side > -_LAST_CORNER, 1))
    for a, b in pairs[np.argsort(-either_side[tuple(pairs.T)], kind="stable")].tolist():
        if cards[a] != cards[b] and (joined := _joined(odds, cards[a], cards[b])):
            for n in joined:
                cards[n // 2] = joined
    found = dict.fromkeys(cards)
    return [sorted((corners[n] for n in card), key=lambda each: -each.index.clarity) for card in found]


def corner(index: Index, left: bool, index_length: float) -> Corner:
    # A joker's index may be a star or a whole word, so its length says nothing.
    larger = math.log(index.outline.length / index_length) * (1 - index.joker)
    scale = math.exp(larger - min(max(larger, -_SAME_SIZE), _SAME_SIZE))
    length, turn = index.outline.length / scale, index.outline.turn
    across, down = 28 - 0.2 * min(length, 30), 39.5 - length / 2
    x, y = (index.pose[:2] + (rightward(turn) * (across if left else -across) - upward(turn) * down) * scale).tolist()
    return Corner(index, left, Outline(x, y, turn, CARD_LENGTH * scale))


def outline_of(corners: Sequence[Corner]) -> Outline:
    first = corners[0].card.turn
    rows = [(*each.card.at, first + wrapped(each.card.turn - first, math.pi), each.card.length) for each in corners]
    return Outline(*np.mean(rows, 0).tolist())


def is_whole(corners: Sequence[Corner]) -> bool:
    return any(a.left == b.left and not a.is_at_end_of(b) for a, b in combinations(corners, 2))


def _joined(odds: Array, one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    """The corners as one card's, if every two agree. A card beside an index can make it seem the other side's."""
    if len(one + other) > 4:
        return ()
    least = -_LAST_CORNER if max(len(one), len(other)) == 3 else 0
    ways = [(way, [odds[pair] for pair in combinations(way, 2)]) for way in product(*((n, n ^ 1) for n in one + other))]
    return max(((sum(each), way) for way, each in ways if min(each) > least), default=(0, ()))[1]


def _odds_of_one_card(corners: list[Corner], spread: float) -> Array:
    x, y, turn, left, surprise = np.array([(*c.card.at, c.card.turn, c.left, c.surprise) for c in corners]).T
    chances = np.array([c.index.presence * c.index.chances + (1 - c.index.presence) / 53 for c in corners])
    same_name = np.maximum(chances @ chances.T, 1e-3)
    # Two cards have one name only in a fouled deck.
    names = np.log(53 * same_name / (1 - 0.97 * same_name))
    turns = turn - turn[:, None]
    misfit = (np.hypot(x - x[:, None], y - y[:, None]) / spread) ** 2 + (wrapped(turns, np.pi) / _TURN) ** 2
    odds = names + _EXACT_FIT + _SAME_WAY_UP * (np.cos(turns) > 0) - misfit / 2 - surprise - surprise[:, None]
    numbers = np.arange(len(corners)) // 2
    same_place = (np.cos(turns) > 0) & (left == left[:, None])
    return np.where(same_place | (numbers == numbers[:, None]), -np.inf, odds)
