"""Finds the top of each loose chip and each stack."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tableside.vision.chips.crops import FACE, FACE_CHIP, Pyramid, Top
from tableside.vision.chips.networks import ChipNetworks
from tableside.vision.detect.poses import Array

_WORTH_A_LOOK = 0.2  # The finder's heat.
_HOPELESS = -1.5  # Log odds, before the crop is centred.
_MOST = 300
_LOW_DOWN, _PLAIN = 1.9, 5.5  # Log odds: against a top in a photo from low down, and of one that is plainly a chip.
_STRAYING = 20.0  # Log odds for each unit that a top's log size or squash is out.
_HEAT_WEIGHT, _USUAL_HEAT = 6.0, 0.55  # Log odds for each unit of heat above that.
_SAME = 0.19  # Diameters between two middles. Chips that are nearer than that are a stack.

Glance = tuple[complex, bool]  # A crop's turn and growth, and whether it is mirrored.
GLANCES: tuple[Glance, ...] = ((1, False), (-1, True), (1.07 + 0.08j, False), (-0.93 + 0.08j, True))


class Found(NamedTuple):
    top: Top
    odds: float  # Log odds that it is a chip.
    colour: Array  # Log chances.
    height: Array


def proposed(networks: ChipNetworks, pyramid: Pyramid, steps: Sequence[float]) -> dict[Top, float]:
    """The finder's tops and their heats, in the picture made smaller by each step."""
    levels = [
        np.multiply(networks.find(pyramid.scaled(step), _WORTH_A_LOOK), [[step], [step], [1.0]]) for step in steps
    ]
    places, diameters, heats = np.concatenate(levels, 1)
    diameters, hidden = diameters.real, np.zeros(len(places), bool)
    kept: dict[Top, float] = {}
    for n in np.argsort(-heats.real):
        if not hidden[n] and len(kept) < _MOST:
            kept[Top(complex(places[n]), float(diameters[n]))] = float(heats[n].real)
            hidden |= (abs(places - places[n]) < 0.17 * diameters[n]) & (abs(np.log(diameters / diameters[n])) < 0.35)
    return kept


def confirmed(
    networks: ChipNetworks, pyramid: Pyramid, heats: dict[Top, float], glances: Sequence[Glance]
) -> list[Found]:
    """Each is centred by a first look, and then judged by the mean of several, and by its heat."""
    priors = [_HEAT_WEIGHT * (heat - _USUAL_HEAT) for heat in heats.values()]
    first = zip(_inspected(networks, pyramid, list(heats), GLANCES[:1]), priors, strict=True)
    centred = {each.top: prior for each, prior in first if each.odds + prior > _HOPELESS}
    return [
        each._replace(odds=each.odds + prior)
        for each, prior in zip(_inspected(networks, pyramid, list(centred), glances), centred.values(), strict=True)
    ]


def like_the_surest(found: list[Found]) -> list[Found]:
    """With no table to go by, the surest tops give the size and slant of a chip."""
    if not found:
        return []
    weights = np.maximum([each.odds for each in found], 0.01) ** 4
    sizes = np.array([each.top.diameter for each in found])
    order = sizes.argsort()
    diameter = sizes[order][np.searchsorted(weights[order].cumsum(), weights.sum() / 2)]
    squash = np.average([each.top.squash for each in found], weights=weights)
    # From above, to match them is strong evidence. From low down it is less, and with none that is plain it is none.
    doubt = _LOW_DOWN * min(abs(squash) / 0.4, 1) + max(_PLAIN - max(each.odds for each in found), 0)
    return [each._replace(odds=each.odds - doubt) for each in like(found, diameter, complex(squash), 0.07)]


def like(found: list[Found], diameter: float, squash: complex, leeway: float) -> list[Found]:
    """All chips have one size, and lie on one plane. The lower the camera, the more they seem to differ."""

    def strays(top: Top) -> float:
        in_size = abs(math.log(top.diameter / diameter)) - leeway - abs(squash)
        return max(in_size, 0) + max(abs(top.squash - squash) - leeway - 0.55 * abs(squash), 0)

    return [each._replace(odds=each.odds - _STRAYING * strays(each.top)) for each in found]


def distinct(found: list[Found]) -> list[Found]:
    """Those that are likely, and are neither a surer one again nor a part of its face."""
    kept: list[Found] = []
    for each in sorted(found, key=lambda each: -each.odds):
        if each.odds > 0 and not any(_is_part(each.top, other.top) for other in kept):
            kept.append(each)
    return kept


def _is_part(top: Top, other: Top) -> bool:
    small, large = sorted((top, other), key=lambda each: each.diameter)
    apart = abs(large.on_face(small.at)) / 2
    return apart < (0.45 if _sizes_apart(top, other) > 0.3 else _SAME) or abs(top.at - other.at) < 0.1 * small.diameter


def _sizes_apart(top: Top, other: Top) -> float:
    return abs(math.log(top.diameter / other.diameter))


def _inspected(networks: ChipNetworks, pyramid: Pyramid, tops: list[Top], glances: Sequence[Glance]) -> list[Found]:
    if not tops:
        return []
    crops = [
        pyramid.square(top.at, turn * top.diameter / FACE_CHIP, FACE, mirrored)
        for top in tops
        for turn, mirrored in glances
    ]
    odds, colour, height, pose = (
        said.reshape(len(tops), len(glances), *said.shape[1:]) for said in networks.inspect(np.array(crops))
    )
    turns, mirrored = map(np.array, zip(*glances, strict=True))
    shift, squash, down = (pose[..., n] + pose[..., n + 1] * np.where(mirrored, -1j, 1j) for n in (0, 3, 5))
    ways = turns / abs(turns)
    shift, growth = (shift * turns).mean(1), (np.exp(pose[..., 2]) * abs(turns)).mean(1)
    squash, down = (squash * ways**2).mean(1), (down * ways).mean(1) + 1e-9
    squash, down = squash / np.maximum(1, abs(squash) / 0.9), down / abs(down)
    colour, height = np.log(np.exp(colour).mean(1)), np.log(np.exp(height).mean(1))
    found = []
    for n, top in enumerate(tops):
        at, diameter = top.at + shift[n] * top.diameter, top.diameter * growth[n]
        moved = Top(complex(at), float(diameter), complex(squash[n]), complex(down[n]))
        found.append(Found(moved, float(odds[n].mean()), colour[n], height[n]))
    return found
