"""Joins indexes into physical cards. A name alone never joins two: the same index on two cards is a fouled deck."""

import math
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from tableside.poker.cards import deck
from tableside.vision.indexes import Index
from tableside.vision.marks import Array, rightward, upward, wrapped
from tableside.vision.sightings import Outline, Sighting

_WORST_FIT = 11.0
_SNUG_FIT = 2.5
_ASPECT = 0.8  # Of the rectangle between a card's indexes.
_PLAIN = 0.85
# A slanted view shifts one end of a card by less than this much of its width; a second copy, by more.
_MOST_ASKEW = 0.65
_LEAST_CHANCE = 0.003
_LEAST_PRESENCE = 0.4


def pair_indexes(indexes: list[Index], picture: Array) -> list[Sighting]:
    if not indexes:
        return []
    pairs = combinations(range(len(indexes)), 2)
    chances = np.array([index.presence * index.chances + (1 - index.presence) / 53 for index in indexes])
    discord = -np.log(chances @ chances.T)
    costs = {(a, b): discord[a, b] + _misfit(indexes[a], indexes[b]) for a, b in pairs if discord[a, b] < 6}

    cards = [[n] for n in range(len(indexes))]
    for (a, b), cost in sorted(costs.items(), key=lambda item: item[1]):
        if cost < _WORST_FIT and cards[a] is not cards[b]:
            joined = sorted(cards[a] + cards[b])
            # Every two must agree, or a faint mark that could be anything would tie two cards together.
            agree = all(costs.get(pair, math.inf) < 4 * _WORST_FIT for pair in combinations(joined, 2))
            if agree and _is_one_card([indexes[n] for n in joined]):
                for n in joined:
                    cards[n] = joined
    return _sightings(_outvote([[indexes[n] for n in card] for n, card in enumerate(cards) if card[0] == n]), picture)


def _is_one_card(corners: list[Index]) -> bool:
    """Whether they fit one rectangle. Two overlapping copies of a card can fit pair by pair, but not as a whole."""
    ends = [[index for index in corners if _opposed(index, corners[0]) == far] for far in (False, True)]
    if max(map(len, ends)) > 2:
        return False
    if len(corners) == 2:
        lefts = [index.left for index in corners]
        return bool(ends[1]) or (min(lefts) < _PLAIN and max(lefts) > 1 - _PLAIN)
    turn = _axis(corners)
    near, far = (np.array([index.mark[:2] for index in end]) for end in ends)
    pair, other = sorted((end @ rightward(turn) for end in (near, far)), key=len, reverse=True)
    askew = abs(pair.mean() - other.mean()) if len(other) == 2 else np.abs(pair - other).min()
    return bool(askew < _MOST_ASKEW * np.ptp(pair))


def _axis(corners: list[Index]) -> float:
    turns = np.array([index.mark[2] for index in corners])
    return float(turns[0] + wrapped(turns - turns[0], np.pi).mean())


def _outvote(cards: list[list[Index]]) -> list[list[Index]]:
    """A lone index in the free corner of a whole card is that card's, whatever it seems to say."""
    wholes, kept = [card for card in cards if _is_whole(card)], []
    for card in cards:
        fits = (whole for whole in wholes if all(_misfit(corner, card[0]) < _SNUG_FIT for corner in whole))
        if len(card) == 1 and (owner := next(fits, None)):
            owner += card
        else:
            kept.append(card)
    return kept


def _is_whole(corners: list[Index]) -> bool:
    return any(_opposed(a, b) and _side(a, corners) == _side(b, corners) for a, b in combinations(corners, 2))


def _misfit(one: Index, other: Index) -> float:
    """How unlike two corners of one card these lie, as a negative log likelihood."""
    skew = wrapped(other.mark[2] - one.mark[2], np.pi)
    opposed = _opposed(one, other)
    turn, offset = one.mark[2] + skew / 2, other.mark[:2] - one.mark[:2]
    right, down = offset @ rightward(turn), -offset @ upward(turn)
    width, length = one.across + other.across, one.down + other.down
    if min(width, length) <= 0:
        return math.inf
    cost = (skew / 0.2) ** 2 + (np.log(one.mark[3] / other.mark[3]) / 0.2) ** 2
    # The classifier only guesses the card's size from one corner, so its shape is the better test.
    if opposed:
        # Opposed indexes lie across the diagonal, or share a long edge.
        ways = [(True, True, 1), (False, False, -1), (True, False, 0), (False, True, 0)]
        cost += _log_error(down / length, 0.3)
        spreads = [((right / max(down, 1) - _ASPECT * side) / 0.22) ** 2 for _, _, side in ways]
    else:
        # Indexes the same way up share a short edge.
        ways = [(True, False, 1), (False, True, -1)]
        cost += (down / length / 0.2) ** 2
        spreads = [_log_error(side * right / width, 0.28) for _, _, side in ways]
    return min(
        float(cost + spread) / 2 + _surprise(one, first) + _surprise(other, second)
        for (first, second, _), spread in zip(ways, spreads, strict=True)
    )


def _log_error(ratio: float, spread: float) -> float:
    return (math.log(ratio) / spread) ** 2 if ratio > 0 else math.inf


def _opposed(one: Index, other: Index) -> bool:
    return bool(abs(wrapped(other.mark[2] - one.mark[2])) > np.pi / 2)


def _surprise(index: Index, left: bool) -> float:
    return -math.log(0.02 + (index.left if left else 1 - index.left))


def _sightings(cards: list[list[Index]], picture: Array) -> list[Sighting]:
    sightings = [_sighting(corners, picture) for corners in cards]
    return [sighting for sighting in sightings if sighting.presence >= _LEAST_PRESENCE]


def _sighting(corners: list[Index], picture: Array) -> Sighting:
    # Corners share a typeface and a light, so their errors are alike: several count for less than their number.
    logs = sum(np.log(index.presence * index.chances + (1.001 - index.presence) / 53) for index in corners)
    chances = np.exp(logs / len(corners) ** 0.3) if len(corners) > 1 else corners[0].chances
    chances = chances / chances.sum()
    order = np.argsort(-chances)
    clearest = max(corners, key=lambda index: index.presence * index.chances[order[0]])
    sighting = Sighting(
        guesses=tuple((deck(jokers=1)[n], float(chances[n])) for n in order if chances[n] >= _LEAST_CHANCE),
        presence=1 - math.prod(1 - float(index.presence) for index in corners),
        outline=_outline(corners),
        index=Outline(*clearest.mark.tolist()),
        corners=len(corners),
        whole=_is_whole(corners),
    )
    return (
        sighting
        if sighting.sure and len(sighting.candidates) == 1
        else replace(sighting, crop=_portrait(picture, clearest.mark))
    )


def _outline(corners: list[Index]) -> Outline:
    marks = np.array([index.mark for index in corners])
    turn = _axis(corners)
    sides = np.array([_side(index, corners) * index.across for index in corners])
    downs = np.array([index.down for index in corners])
    x, y = (marks[:, :2] + rightward(marks[:, 2]) * sides[:, None] - upward(marks[:, 2]) * downs[:, None]).mean(0)
    # Indexes at both ends measure the card. One end only suggests it.
    span = np.ptp(marks[:, :2] @ upward(turn))
    span = span if span > downs.mean() else 2 * downs.mean()
    return Outline(float(x), float(y), float(wrapped(turn)), float(max(span, 0) + marks[:, 3].mean()) / 0.9)


def _side(index: Index, corners: list[Index]) -> int:
    """1 for a left corner and -1 for a right: by where the others lie if they can tell, or else by its look."""
    offsets = [(other.mark[:2] - index.mark[:2]) @ rightward(index.mark[2]) for other in corners]
    farthest = max(offsets, key=abs)
    return 1 if (farthest > 0 if abs(farthest) > index.across else index.left > 0.5) else -1


def _portrait(picture: Array, mark: Array) -> bytes:
    """The index, upright and large enough for a person, with too little around it to give away another card."""
    x, y, turn, length = mark.tolist()
    matrix = cv2.getRotationMatrix2D((x, y), np.degrees(turn), 170 / length)
    matrix[:, 2] += (80 - x, 120 - y)
    return cv2.imencode(".jpg", cv2.warpAffine(picture, matrix, (160, 240), flags=cv2.INTER_CUBIC))[1].tobytes()
