"""Fits the table's plane to the shapes that cards have in the picture.

A measurement is a row: a card's middle, its two sides as vectors, the chance that it is a card, and how far out it
may be. The first six columns are in pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from tableside.vision.detect.poses import WIDTH_PER_LENGTH, Array, rightward, upward
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Plane, Point
from tableside.vision.view import projected

OF_AN_OUTLINE, OF_AN_INDEX = 0.05, 0.2  # How far out a size taken from each may be, as a share of it.
NO_MEASUREMENTS = np.empty((0, 8))

_OUTLIER = 3.0  # Spreads at which a measurement counts half.
_STEEPEST = 0.6, 0.6, 3, 3
_STARTS, _ROUNDS, _STEP = 5, 8, 1e-4


@dataclass(frozen=True, eq=False)
class Geometry:
    plane: Plane
    support: float = 0  # How many cards agree with it.
    covariance: Array = field(default_factory=lambda: np.eye(5))

    def error_at(self, pixel: Point) -> float:
        """How far out a card's size may be there, as a share of it."""
        plane = self.plane
        slope = np.array([1, 0, 0, *(-1.5 * _centred(np.array(pixel), plane))])
        return float(np.sqrt(slope @ self.covariance @ slope))


def measurements(plane: Plane, poses: Array, distortions: Array, chances: Array, spread: float) -> Array:
    """Of cards that were outlined on that plane, and were wider and more sheared than it says by `distortions`."""
    middles, turn, length = poses[:, :2], poses[:, 2], poses[:, 3:]
    across = (rightward(turn) * np.exp(distortions[:, :1]) + upward(turn) * distortions[:, 1:]) * WIDTH_PER_LENGTH
    sides = [
        projected(plane.matrix, middles + side * length / 2) - projected(plane.matrix, middles - side * length / 2)
        for side in (upward(turn), across)
    ]
    return np.column_stack([projected(plane.matrix, middles), *sides, chances, np.full(len(poses), spread)])


def fit(rows: Array, size: tuple[int, int]) -> Geometry:
    """The plane that most of the cards agree on. A print on a mat is then the wrong size, and counts for nothing."""
    frame = Plane(*size)
    if not len(rows):
        return Geometry(frame)
    cards = np.column_stack([_centred(rows[:, :2], frame), rows[:, 2:6] / max(size), rows[:, 6:]])
    sizes = np.log(CARD_LENGTH * CARD_WIDTH / np.abs(cards[:, 2] * cards[:, 5] - cards[:, 3] * cards[:, 4])) / 2
    starts: list[float] = []
    for scale in sizes[np.argsort(-cards[:, 6], kind="stable")].tolist():
        if len(starts) < _STARTS and all(abs(scale - other) > 0.2 for other in starts):
            starts.append(scale)
    _, support, parameters, information = max((_refined(cards, scale) for scale in starts), key=lambda fit: fit[0])
    scale, (squash, shear, *tilt) = np.exp(parameters[0]).item() / max(size), parameters[1:].tolist()
    stretch = scale * (1 + squash), scale * shear, scale * (1 - squash)
    plane = Plane(*size, stretch, (tilt[0] / max(size), tilt[1] / max(size)))
    return Geometry(plane, support, np.linalg.inv(information))


def disagreement(one: Plane, other: Plane, pixels: Sequence[Point]) -> float:
    """The most that a card at any of these pixels changes in length between the two planes, as a share of it."""

    def lengths(plane: Plane) -> Array:
        steps = (0, 0), (1, 0), (0, 1), (1, 1)
        points = np.array([[plane.to_table((x + right, y + down)) for right, down in steps] for x, y in pixels])
        return np.asarray(np.linalg.norm(points[:, 1:] - points[:, :1], axis=2))

    return float(np.abs(np.log(lengths(one) / lengths(other))).max()) if pixels else 0


def _centred(pixels: Array, plane: Plane) -> Array:
    return np.asarray((pixels - (plane.width / 2, plane.height / 2)) / max(plane.width, plane.height))


def _refined(cards: Array, scale: float) -> tuple[float, float, Array, Array]:
    """Reweighted least squares, lenient at first. Gives its score, support, parameters and their information."""
    parameters, chances = np.array([scale, 0, 0, 0, 0]), cards[:, 6]
    for leniency in np.linspace(3, 1, _ROUNDS):
        errors, *stepped = _errors(cards, np.vstack([parameters, parameters + _STEP * np.eye(5)]))
        agreement = 1 / (1 + (errors**2).sum(1) / (_OUTLIER * leniency) ** 2)
        slopes = (np.array(stepped) - errors).reshape(5, -1) / _STEP
        weighted = slopes * np.repeat(chances * agreement**2, 3)
        information = weighted @ slopes.T + (prior := _prior(parameters))
        parameters = parameters - np.linalg.solve(information, weighted @ errors.ravel() + prior @ parameters)
        parameters[1:] = parameters[1:].clip(-np.array(_STEEPEST), _STEEPEST)
    support = float(chances @ agreement)
    return support - parameters @ prior @ parameters / _OUTLIER**2, support, parameters, information


def _prior(parameters: Array) -> Array:
    """The parameters are the log of the scale, two for the squash of a slant, and two for its perspective.

    A camera 60 degrees off the vertical has a squash of a third, and with a phone's lens a perspective of 2.
    """
    perspective = 0.35 + 4 * np.hypot(*parameters[1:3])
    return np.diag(np.array([100, 0.25, 0.25, perspective, perspective]) ** -2.0)


def _errors(cards: Array, trials: Array) -> Array:
    """For each trial and card, the errors of its length, its width and its right angle, in spreads."""
    middles, spreads = cards[:, :2], cards[:, 7]
    scale, squash, shear, tilt = np.exp(trials[:, :1]), trials[:, 1:2], trials[:, 2:3], trials[:, 3:]
    nearness = np.maximum(1 + tilt @ middles.T, 0.05)

    def on_the_table(sides: Array) -> Array:
        x, y = sides.T[:, None] - middles.T[:, None] * (tilt @ sides.T / nearness)
        return np.asarray(((1 + squash) * x + shear * y + 1j * (shear * x + (1 - squash) * y)) * scale / nearness)

    along, across = on_the_table(cards[:, 2:4]), on_the_table(cards[:, 4:6])
    # An index says nothing of its card's shape.
    shape = (spreads < OF_AN_INDEX) / (1.3 * spreads)
    length, width = np.log(np.abs(along) / CARD_LENGTH), np.log(np.abs(across) / CARD_WIDTH)
    return np.stack([length / spreads, width * shape, np.cos(np.angle(along / across)) * shape], -1)
