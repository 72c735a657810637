"""Counts a stack from the strips of its side."""

from typing import NamedTuple

import numpy as np

from tableside.vision.chips.crops import ABOVE, BELOW, HEIGHTS, SIDE
from tableside.vision.chips.networks import Sides
from tableside.vision.detect.poses import Array

MOST = 40
_COUNTS = np.arange(1, MOST + 1)
_FAINT = 0.3  # A phase that is shorter says nothing, and the pace is counted instead.
_CHANGE = 7.0  # Log odds against a change of colour from one chip to the next.


class Side(NamedTuple):
    """One strip, from the edge of the top to the foot."""

    chips: Array  # How many lie above each row.
    colours: Array
    total: float
    error: float  # Of the total.
    foot: float  # The chance that the table is under its last row, and nothing hides the rest.


def measured(sides: Sides, n: int) -> Side:
    part, phase, pace = sides.part[n], sides.phase[n], sides.pace[n]
    start = min(int(np.argmax(part[:, ABOVE] < 0.5)), len(part) - 8)
    ended = np.convolve(1 - part[start + 1 :, SIDE] - part[start + 1 :, ABOVE], np.ones(3) / 3, "same") > 0.5
    end = start + 1 + int(np.argmax(np.append(ended[:-4], True)))
    phase, pace = phase[start:end], pace[start:end]
    clear, turns = np.abs(phase), np.angle(phase) / (2 * np.pi)
    steps = pace[1:] + _wrapped(np.diff(turns) - pace[1:]) * (np.minimum(clear[1:], clear[:-1]) > _FAINT)
    chips = np.cumsum([_wrapped(turns[0]) if clear[0] > _FAINT else pace[0] / 2, *steps])
    # A chip that is not clear is only as sure as the pace, and an end that is not sharp may be rows away.
    unclear = (pace * np.clip((0.75 - clear) / 0.5, 0, 1)).sum()
    blurred = (part[: end + 12, SIDE] * (1 - part[: end + 12, SIDE])).sum() * pace.mean()
    error = np.sqrt(0.12**2 + (0.3 * blurred) ** 2 + 0.03 * unclear + (0.08 * unclear) ** 2)
    after = part[end + 1 : end + 5].mean(0)
    foot = after[BELOW] / (after[BELOW:].sum() + 1e-6) if ended[:-4].any() else 0
    return Side(chips, sides.colour[n, start:end], float(chips[-1] + pace[-1] / 2), float(error), float(foot))


def count_chances(height: Array, sides: list[Side]) -> Array:
    """Of one chip, two, and so on. The strips are of one side, so they are averaged and not multiplied."""
    from_top = np.exp(height)[np.minimum(_COUNTS, HEIGHTS) - 1] / np.where(_COUNTS < HEIGHTS, 1, 6)
    if not sides:
        return np.asarray(from_top / from_top.sum())
    fits = [(1 + ((_COUNTS - side.total) / side.error) ** 2 / 6) ** -3.5 for side in sides]
    chances = np.mean([fit / fit.sum() for fit in fits], 0) * np.sqrt(from_top)
    return np.asarray(chances / chances.sum())


def colours_down(side: Side, count: int) -> Array:
    """The chances of the plain colours, for each chip from the top."""
    middles = (np.arange(count)[:, None] + 0.5) * side.total / count
    weights = np.exp(-np.minimum(((side.chips - middles) / 0.35) ** 2, 50))
    return np.asarray(weights @ np.exp(side.colours) / weights.sum(1, keepdims=True))


def runs(chances: Array) -> list[tuple[int, int, float]]:
    """The likeliest colours down a stack: each one's number, how many chips it has, and their least chance."""
    scores = np.log(chances + 1e-4)
    best, paths = scores[0], [[colour] for colour in range(chances.shape[1])]
    for score in scores[1:]:
        leader = int(best.argmax())
        stays = best >= best[leader] - _CHANGE
        paths = [[*(path if stays[colour] else paths[leader]), colour] for colour, path in enumerate(paths)]
        best = np.maximum(best, best[leader] - _CHANGE) + score
    path = np.array(paths[int(best.argmax())])
    parts = np.split(np.arange(len(path)), np.flatnonzero(np.diff(path)) + 1)
    return [(int(path[part[0]]), len(part), float(chances[part, path[part]].min())) for part in parts]


def _wrapped(turns: Array) -> Array:
    return np.asarray((turns + 0.5) % 1 - 0.5)
