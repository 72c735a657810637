"""Compares the face of a chip with those that were learnt.

A white chip with blue spots and a blue one with white spots have the same colours, and only their patterns differ.
"""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from tableside.vision.chips.crops import Pyramid, Top
from tableside.vision.detect.poses import Array

_RINGS, _TURNS = 6, 40
FACE_BYTES = _RINGS * _TURNS * 3

# Twice as fine as a face, so that its pattern does not alias. The very edge is left out, since it is part cloth.
_RADII = np.linspace(0.2, 0.93, 2 * _RINGS)[:, None]
_CIRCLE = np.exp(1j * np.pi * np.arange(2 * _TURNS) / _TURNS)
_AREAS = np.float32(_RADII[1::2] / _RADII[1::2].mean())

_DARK = 20  # Levels. It is added to every colour, to steady ratios.
_LAMPS, _NOISE = 0.3, 0.15  # Logs: of the light from place to place at the most, and of one point's usual error.
_HUE = 3  # Times as telling as brightness.


def unrolled(pyramid: Pyramid, top: Top) -> bytes:
    """The face as rings, so that turning the chip only shifts it."""
    points = top.at + _RADII * (top.rim(_CIRCLE) - top.at)
    return cv2.resize(pyramid.sample(points, top.diameter / 32), (_TURNS, _RINGS)).tobytes()


def unlikeness(face: bytes, learnt: Sequence[bytes]) -> Array:
    """From each, at the turn that fits best. A part that another chip hides counts for little, however unlike it is."""
    apart = _logs(face) - np.array([_every_turn(each) for each in learnt])
    light = apart @ np.full(3, 1 / 3, np.float32)
    hue = ((apart - light[..., None]) ** 2) @ np.ones(3, np.float32)
    light -= np.median(light, (2, 3), keepdims=True).clip(-_LAMPS, _LAMPS)
    return np.asarray((np.log1p((_HUE * hue + light**2) / _NOISE**2) * _AREAS).mean((2, 3)).min(1))


def _logs(face: bytes) -> Array:
    return np.log(np.frombuffer(face, np.uint8).reshape(_RINGS, _TURNS, 3).astype(np.float32) + _DARK)


@lru_cache
def _every_turn(face: bytes) -> Array:
    return np.array([np.roll(_logs(face), turn, 1) for turn in range(_TURNS)])
