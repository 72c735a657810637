"""Small drawing tools that the rest of the renderer shares."""

import math
from typing import Any, Protocol, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Colour = tuple[float, float, float]  # Blue, green, red.
Rng = np.random.Generator
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Choices(Protocol[T_co]):
    def __len__(self) -> int: ...
    def __getitem__(self, n: int, /) -> T_co: ...


def pick(rng: Rng, choices: Choices[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def any_colour(rng: Rng, low: float = 0, high: float = 255) -> Colour:
    blue, green, red = rng.uniform(low, high, 3)
    return blue, green, red


def near(rng: Rng, colour: Colour, spread: float) -> Colour:
    blue, green, red = np.clip(np.add(colour, rng.normal(0, spread, 3)), 0, 255)
    return blue, green, red


def flat(height: int, width: int, colour: Colour) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def as_bytes(picture: Array) -> Array:
    return np.asarray(np.clip(picture, 0, 255), np.uint8)


def clouds(rng: Rng, height: int, width: int, across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, with features `across` pixels wide and `down` pixels tall."""
    grid = rng.standard_normal((int(height / (down or across)) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(grid, (width, height), interpolation=cv2.INTER_CUBIC)


def trim(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def sized(picture: Array, width: float, height: float) -> Array:
    size = max(1, round(width)), max(1, round(height))
    # Halving and then interpolating looks like a resize by area, at a fraction of the cost.
    while picture.shape[1] > 1.6 * size[0] and picture.shape[0] > 1.6 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(
        picture, size, interpolation=cv2.INTER_AREA if picture.shape[1] > 1.6 * size[0] else cv2.INTER_LINEAR
    )


def any_part(rng: Rng, picture: Array, least: int, most: int, width: int, height: int) -> Array:
    """A piece from anywhere in the picture, `least` to `most` pixels along its longer side, at this size."""
    zoom = min(log_uniform(rng, least, most) / max(width, height), picture.shape[1] / width, picture.shape[0] / height)
    across, down = max(2, int(width * zoom)), max(2, int(height * zoom))
    left, top = rng.integers(picture.shape[1] - across + 1), rng.integers(picture.shape[0] - down + 1)
    return sized(picture[top : top + down, left : left + across], width, height)


def stamp(picture: Array, mask: Array, x: float, y: float, ink: Colour | Array) -> None:
    """Print through a mask, centred on x, y. The ink is one colour, or a picture of the mask's size."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    area = picture[max(0, top) : max(0, top + mask.shape[0]), max(0, left) : max(0, left + mask.shape[1])]
    if area.size:
        part = np.s_[max(0, -top) : max(0, -top) + area.shape[0], max(0, -left) : max(0, -left) + area.shape[1]]
        cover = mask[part].astype(np.float32) / 255
        printed = (
            np.ascontiguousarray(ink[part]) if isinstance(ink, np.ndarray) else flat(len(area), area.shape[1], ink)
        )
        area[:] = cv2.blendLinear(printed, area, cover, 1 - cover)


def rounded_mask(height: int, width: int, radius: int) -> Array:
    mask = np.zeros((height, width), np.uint8)
    cv2.rectangle(mask, (radius, 0), (width - 1 - radius, height), 255, -1)
    cv2.rectangle(mask, (0, radius), (width, height - 1 - radius), 255, -1)
    for x in (radius, width - 1 - radius):
        for y in (radius, height - 1 - radius):
            cv2.circle(mask, (x, y), radius, 255, -1, cv2.LINE_AA)
    return mask


def move(x: float, y: float, turn: float = 0, scale: float = 1) -> Array:
    """The matrix that scales, turns clockwise by `turn` radians, then shifts by x, y."""
    cos, sin = scale * math.cos(turn), scale * math.sin(turn)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def project(matrix: Array, points: Any) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(1, -1, 2), matrix).reshape(-1, 2)
