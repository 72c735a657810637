"""Finds and reads the corner indexes in a picture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.vision.marks import JOKER, NOTHING, UPSIDE_DOWN, Array, cut_crop, nudged, strongest
from tableside.vision.networks import Networks

_LEAST_HEAT = 0.25
_LEAST_PRESENCE = 0.25
_SHORTEST = 10
_BEYOND_DOUBT = 0.99
_JITTERS = np.array([[0.04, 0.03, 0.07, 0.07], [-0.04, -0.03, -0.07, -0.07]])


@dataclass(frozen=True)
class Index:
    mark: Array
    presence: float
    chances: Array  # Of each card in `deck(jokers=1)`, if it is an index.
    left: float  # The chance that it is the card's left corner.
    across: float  # Pixels to the card's middle.
    down: float


def shrunk(picture: Array, scales: Iterable[float]) -> Iterator[tuple[Array, Array]]:
    """The picture at each scale, largest first, with the factors that take its marks back to full size."""
    height, width = picture.shape[:2]
    for scale in sorted(scales, reverse=True):
        size = max(1, round(width * scale)), max(1, round(height * scale))
        # Halving by area is quick, where any other ratio is slow.
        while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
            picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
        yield cv2.resize(picture, size), np.array([width / size[0], height / size[1], 1, 1 / scale])


def enlarged(marks: Array, factors: Array) -> Array:
    centring = np.array([0.5, 0.5, 0, 0])
    return np.asarray((marks + centring) * factors - centring)


def read_indexes(networks: Networks, picture: Array, scales: Iterable[float]) -> list[Index]:
    marks = _candidates(networks, picture, scales)
    # The first look only weeds and centres. Most candidates end here, at the cost of one crop.
    if len(marks):
        kinds, _, nudges, _ = _look(networks, picture, marks)
        marks = nudged(marks, nudges)
        marks[:, 2] += np.pi * (kinds[:, UPSIDE_DOWN] > kinds[:, :UPSIDE_DOWN].sum(1))
        presence = 1 - kinds[:, NOTHING]
        marks, presence = marks[presence > 0.03], presence[presence > 0.03]
        marks = marks[strongest(marks, presence, 0.12)]
    if not len(marks):
        return []

    kinds, suits, nudges, lies = _look(networks, picture, marks)
    marks = nudged(marks, nudges)
    chances = _card_chances(kinds, suits)
    doubtful = (chances.max(1) < _BEYOND_DOUBT) & (chances.sum(1) > 0.03)
    if doubtful.any():
        again = [_card_chances(*_look(networks, picture, nudged(marks[doubtful], by))[:2]) for by in _JITTERS]
        chances[doubtful] = np.mean([chances[doubtful], *again], 0)

    presence, clarity = chances.sum(1), chances.max(1)
    indexes = []
    for n in strongest(marks, clarity, 0.36):
        # Seen from too far off, an index and the pip beside it make what looks like a larger index.
        inside = np.hypot(*(marks[:, :2] - marks[n, :2]).T) < 0.55 * marks[n, 3]
        swallows = (inside & (marks[:, 3] < marks[n, 3] / 1.45) & (clarity > clarity[n])).any()
        if presence[n] >= _LEAST_PRESENCE and marks[n, 3] >= _SHORTEST and not swallows:
            across, down = lies[n, 1:] * marks[n, 3]
            left = 1 / (1 + np.exp(-lies[n, 0]))
            indexes.append(Index(marks[n], presence[n], chances[n] / presence[n], left, across, down))
    return indexes


def _candidates(networks: Networks, picture: Array, scales: Iterable[float]) -> Array:
    found = []
    for level, factors in shrunk(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), scales):
        marks, heats = networks.find(level, _LEAST_HEAT)
        found.append(np.column_stack([enlarged(marks, factors), heats]))
    rows = np.concatenate(found)
    return np.asarray(rows[strongest(rows[:, :4], rows[:, 4], 0.3), :4])


def _look(networks: Networks, picture: Array, marks: Array) -> tuple[Array, Array, Array, Array]:
    kinds, suits, nudges, lies = networks.classify(np.stack([cut_crop(picture, mark) for mark in marks]))
    return _softmax(kinds), _softmax(suits), nudges, lies


def _softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def _card_chances(kinds: Array, suits: Array) -> Array:
    return np.column_stack([(kinds[:, :JOKER, None] * suits[:, None]).reshape(-1, 52), kinds[:, JOKER]])
