"""Finds and reads the corner indexes in a picture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import (
    INDEX_CROP,
    NOTHING,
    UPSIDE_DOWN,
    Array,
    card_chances,
    nudged,
    on_the_table,
    rightward,
    strongest,
)
from tableside.vision.plane import Outline
from tableside.vision.view import Box, View

INDEX_PIXELS = 25  # The length that the finder sees best.
_LEAST_HEAT = 0.22
_LEAST_PRESENCE = 0.25
_BEYOND_DOUBT = 0.99
_CENTRED = np.array([0.12, 0.12, 0.2, 0.2])
_JITTERS = np.array([[0.04, 0.03, 0.07, 0.07], [-0.04, -0.03, -0.07, -0.07]])
_CELL = 4  # Millimetres.


@dataclass(frozen=True, eq=False)
class Index:
    pose: Array
    presence: float
    chances: Array  # Of each card in `deck(jokers=1)`, if it is an index.
    left: float  # The chance that it is the card's left corner.
    card_length: float  # A guess, from this corner alone.

    @cached_property
    def outline(self) -> Outline:
        return Outline(*self.pose.tolist())

    @cached_property
    def clarity(self) -> float:
        return self.presence * float(self.chances.max())

    @property
    def joker(self) -> float:
        return float(self.chances[-1])


def find_indexes(networks: Networks, view: View, scales: Sequence[float], boxes: Iterable[Box]) -> Array:
    """Poses that may be indexes."""
    found = [np.empty((0, 5))]
    for box in boxes:
        for scale in scales:
            poses, heats = networks.find(view.grey.flat(box, scale), _LEAST_HEAT)
            found.append(np.column_stack([on_the_table(poses, box, scale), heats]))
    rows = np.concatenate(found)
    rows = rows[view.shows(rows[:, :2])]
    return np.asarray(rows[strongest(rows[:, :4], rows[:, 4], 0.3), :4])


def boxes_round(view: View, cards: Sequence[Outline]) -> list[Box]:
    """The parts of the view that hold these cards, with room to spare."""
    left, top, right, bottom = view.bounds
    covered = np.zeros((int((bottom - top) / _CELL) + 1, int((right - left) / _CELL) + 1), np.uint8)
    for card in cards:
        cv2.fillConvexPoly(covered, ((np.array(card.corners(1.4)) - (left, top)) / _CELL).astype(np.int32), 1)
    boxes = map(cv2.boundingRect, cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    return [(left + x * _CELL, top + y * _CELL, left + (x + w) * _CELL, top + (y + h) * _CELL) for x, y, w, h in boxes]


def read_indexes(networks: Networks, view: View, poses: Array, known: Sequence[Index] = ()) -> list[Index]:
    """The indexes among these poses, with those already `known`."""
    if clear := [index.pose for index in known if index.clarity > 0.9]:
        places = np.array(clear)
        poses = poses[(np.linalg.norm(poses[:, None, :2] - places[:, :2], axis=2) > 0.3 * places[:, 3]).all(1)]
    return _distinct([*known, *_read(networks, view, poses)]) if len(poses) else list(known)


def read_again(networks: Networks, view: View, places: Iterable[Outline]) -> list[Index]:
    """The indexes that lie where some were seen before."""
    poses = np.reshape([(*each.at, each.turn, each.length) for each in places], (-1, 4))
    return read_indexes(networks, view, poses[poses[:, 3] > 1])


def _read(networks: Networks, view: View, poses: Array) -> list[Index]:
    def look(poses: Array) -> list[Array]:
        return networks.classify(np.stack([view.crop(pose, INDEX_CROP) for pose in poses]))

    # Most poses end at the first look: they are nothing, or were well centred and are beyond doubt.
    kinds, suits, nudges, lies = look(poses)
    poses, chances = nudged(poses, nudges), card_chances(kinds, suits)
    poses[:, 2] += np.pi * (kinds[:, UPSIDE_DOWN] > kinds[:, :UPSIDE_DOWN].sum(1))
    kept = strongest(poses, 1 - kinds[:, NOTHING], 0.12)
    kept = kept[kinds[kept, NOTHING] < 0.97]
    poses, chances, nudges, lies = poses[kept], chances[kept], nudges[kept], lies[kept]

    again = (chances.max(1) < _BEYOND_DOUBT) | (np.abs(nudges) > _CENTRED).any(1)
    if again.any():
        kinds, suits, nudges, lies[again] = look(poses[again])
        poses[again], chances[again] = nudged(poses[again], nudges), card_chances(kinds, suits)
    doubtful = (chances.max(1) < 0.98) & (chances.sum(1) > 0.03)
    if doubtful.any():
        others = [card_chances(*look(nudged(poses[doubtful], by))[:2]) for by in _JITTERS]
        chances[doubtful] = np.mean([chances[doubtful], *others], 0)

    # The two ends' indexes span nine tenths of a card.
    lefts, lengths = 1 / (1 + np.exp(-lies[:, 0])), (2 * lies[:, 2].clip(0.3) + 1) * poses[:, 3] / 0.9
    return [
        Index(poses[n], presence, chances[n] / presence, float(lefts[n]), float(lengths[n]))
        for n, presence in enumerate(chances.sum(1).tolist())
        if presence >= _LEAST_PRESENCE
    ]


def _distinct(indexes: list[Index]) -> list[Index]:
    poses = np.reshape([index.pose for index in indexes], (-1, 4))
    clarity = np.array([index.clarity for index in indexes])
    offsets, lengths = poses[:, :2] - poses[:, None, :2], poses[:, 3:]
    smaller, clearer = lengths / 1.45 > lengths.T, clarity > clarity[:, None]
    overlapping = np.linalg.norm(offsets, axis=2) < 0.55 * lengths
    # Seen from too far off, an index and the pip beside it make what looks like a larger index.
    near = smaller & overlapping
    # Seen from too near, so does part of one: a "10" on its side, or the start of a joker's word.
    within = near & (np.abs((offsets * rightward(poses[:, 2])[:, None]).sum(2)) < 0.2 * lengths)
    # Poses that overlap and have one name were read from the same ink.
    names = np.array([index.chances.argmax() for index in indexes])
    repeated = overlapping & (names == names[:, None])
    false = ((near | repeated) & clearer).any(1) | (within & ~clearer).any(0)
    return [indexes[n] for n in strongest(poses, clarity, 0.36) if not false[n]]
