"""Poses, and the networks' inputs and outputs. Training shares all of this.

A pose is where an index or a card lies: a row of x, y, turn and length. The turn is in radians, clockwise from upright.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STRIDE = 8
WIDTH_PER_LENGTH = 0.7  # Between a poker card's and a bridge card's.


class Framing(NamedTuple):
    """A crop's size, and how long the pose is in it."""

    width: int
    height: int
    length: int


INDEX_CROP, CARD_CROP, BACK_CROP = Framing(32, 48, 33), Framing(64, 80, 70), Framing(80, 96, 58)

# The classifier's kinds: thirteen ranks, then these. The inspector has FACE_DOWN where it has UPSIDE_DOWN.
JOKER, UPSIDE_DOWN, NOTHING = 13, 14, 15
FACE_DOWN = UPSIDE_DOWN

# The comparer sees cards this many pixels long, and counts up to this many backs within a card's length.
COMPARER_CARD, MOST_TOGETHER = 56, 3

# A square root evens out bright and dim parts of the table.
_LEVELS = (np.sqrt(np.arange(256) / 255) * 4 - 2.5).astype(np.float32)


def network_input(picture: Array) -> Array:
    """A grey or colour picture as channels, rows and columns of floats."""
    planes = np.ascontiguousarray(picture.reshape(*picture.shape[:2], -1).transpose(2, 0, 1))
    return cv2.LUT(planes.reshape(len(planes), -1), _LEVELS).reshape(planes.shape)


def comparer_input(before: Array, after: Array) -> Array:
    return cv2.LUT(cv2.merge([before, after, cv2.absdiff(before, after)]), _LEVELS).transpose(2, 0, 1)


def upward(turn: Any) -> Array:
    return np.array([np.sin(turn), -np.cos(turn)]).T


def rightward(turn: Any) -> Array:
    return np.array([np.cos(turn), np.sin(turn)]).T


def wrapped(turn: Any, period: float = 2 * np.pi) -> Any:
    """The same turn, as near to zero as whole periods take it."""
    return (turn + period / 2) % period - period / 2


def nudged(poses: Array, nudges: Array) -> Array:
    """Move each pose by its own right, up, turn and log of growth. Right and up are in the pose's lengths."""
    turn, length = poses[:, 2], poses[:, 3]
    shift = (rightward(turn) * nudges[..., 0:1] + upward(turn) * nudges[..., 1:2]) * length[:, None]
    return np.column_stack([poses[:, :2] + shift, turn + nudges[..., 2], length * np.exp(nudges[..., 3])])


def on_the_table(poses: Array, box: Sequence[float], pixels_per_mm: float) -> Array:
    """Poses that were found on a flat picture of that box."""
    return np.asarray(
        (poses + np.array([0.5, 0.5, 0, 0])) / [pixels_per_mm, pixels_per_mm, 1, pixels_per_mm] + [*box[:2], 0, 0]
    )


def card_chances(kinds: Array, suits: Array) -> Array:
    """Of each card in `deck(jokers=1)`. What they lack of one is the chance that it is none."""
    return np.column_stack([(kinds[:, :JOKER, None] * suits[:, None]).reshape(-1, 52), kinds[:, JOKER]])


def decode(maps: Array, least: float) -> tuple[Array, Array]:
    """The poses in a spotter's maps whose heat passes `least`, and each one's heats.

    The maps are one heat per kind of thing, then offset (2), direction (2), axis (2) and log length.
    """
    rows, columns = np.nonzero(maps[:-7].max(0) > np.log(least / (1 - least)))
    cells = maps[:, rows, columns].astype(np.float64)
    right, down, cos, sin, cos2, sin2, size = cells[-7:]
    # The axis is the surer of the two; the direction only says which end of it is up.
    turn = np.arctan2(sin2, cos2) / 2
    turn += np.pi * (np.cos(turn) * cos + np.sin(turn) * sin < 0)
    x, y = (columns + 0.5 + right) * STRIDE - 0.5, (rows + 0.5 + down) * STRIDE - 0.5
    return np.column_stack([x, y, turn, 32 * np.exp(size)]), 1 / (1 + np.exp(-cells[:-7].T))


def strongest(poses: Array, scores: Array, apart: float, *, most: int = 600) -> Array:
    """The rows left, best first, when each pose hides weaker ones of its size within `apart` of its length."""
    order = np.argsort(-scores, kind="stable")
    places, lengths = poses[order, 0] + 1j * poses[order, 1], poses[order, 3]
    sizes, hidden = np.log(lengths), np.zeros(len(order), bool)
    kept: list[int] = []
    for n in range(len(order)):
        if not hidden[n] and len(kept) < most:
            kept.append(order[n])
            hidden |= (np.abs(places - places[n]) <= apart * lengths[n]) & (np.abs(sizes - sizes[n]) < 0.5)
    return np.array(kept, int)
