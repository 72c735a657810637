"""The table is a plane, and every card on it has one size. This maps a picture to millimetres on the cloth."""

import math
from dataclasses import dataclass
from functools import cached_property

Point = tuple[float, float]

CARD_LENGTH, CARD_WIDTH = 88.0, 62.0  # A bridge card is 57 wide, and a poker card 63.
_NEAREST_HORIZON = 0.2


@dataclass(frozen=True, slots=True)
class Outline:
    """Where a card, or an index, lies. The turn is in radians, clockwise from upright."""

    x: float
    y: float
    turn: float
    length: float = CARD_LENGTH

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def width(self) -> float:
        return self.length * CARD_WIDTH / CARD_LENGTH

    def distance(self, other: "Outline") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y, cos, sin = point[0] - self.x, point[1] - self.y, math.cos(self.turn), math.sin(self.turn)
        return abs(x * cos + y * sin) < self.width / 2 + margin and abs(y * cos - x * sin) < self.length / 2 + margin

    def corners(self, scale: float = 1) -> list[Point]:
        cos, sin = math.cos(self.turn) * scale / 2, math.sin(self.turn) * scale / 2
        sides = [(right * self.width, down * self.length) for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return [(self.x + across * cos - along * sin, self.y + across * sin + along * cos) for across, along in sides]


@dataclass(frozen=True)
class Plane:
    """A homography with its origin in the middle of the picture, where it turns nothing.

    With the defaults, a pixel is a millimetre.
    """

    width: int
    height: int
    stretch: tuple[float, float, float] = (1, 0, 1)  # Millimetres a pixel at the origin: across, sheared and down.
    tilt: Point = (0, 0)  # How much nearer the camera the table comes with each pixel across and down.

    def to_table(self, pixel: Point) -> Point:
        x, y, (across, sheared, down) = pixel[0] - self.width / 2, pixel[1] - self.height / 2, self.stretch
        nearness = max(1 + self.tilt[0] * x + self.tilt[1] * y, _NEAREST_HORIZON)
        return (across * x + sheared * y) / nearness, (sheared * x + down * y) / nearness

    def to_picture(self, point: Point) -> Point:
        x, y, depth = (row[0] * point[0] + row[1] * point[1] + row[2] for row in self.matrix)
        return x / depth, y / depth

    def from_fraction(self, fraction: Point) -> Point:
        """The host's marks are fractions of the frame's width and height."""
        return self.to_table((fraction[0] * self.width, fraction[1] * self.height))

    def to_fraction(self, point: Point) -> Point:
        x, y = self.to_picture(point)
        return x / self.width, y / self.height

    def pixels_per_mm(self, point: Point) -> float:
        """The mean of its two directions, by area."""
        (across, sheared, down), (x, y, _) = self.stretch, self.matrix[2]
        return math.pow(max(1 + x * point[0] + y * point[1], 1e-3) ** 3 * (across * down - sheared**2), -0.5)

    def carried_point(self, point: Point, source: "Plane") -> Point:
        """The same pixel, for a point that was given on another plane."""
        return self.to_table(source.to_picture(point))

    def carried(self, outline: Outline, source: "Plane") -> Outline:
        """The same part of the picture, for an outline that was given on another plane."""
        right, up = math.sin(outline.turn) * outline.length / 2, math.cos(outline.turn) * outline.length / 2
        head, (x, y), foot = (
            self.carried_point((outline.x + way * right, outline.y - way * up), source) for way in (1, 0, -1)
        )
        return Outline(x, y, math.atan2(head[0] - foot[0], foot[1] - head[1]), math.dist(head, foot))

    @cached_property
    def matrix(self) -> tuple[tuple[float, float, float], ...]:
        """From the table to the picture."""
        across, sheared, down = self.stretch
        area = across * down - sheared**2
        a, b, c = down / area, -sheared / area, across / area
        x, y = -(self.tilt[0] * a + self.tilt[1] * b), -(self.tilt[0] * b + self.tilt[1] * c)
        left, top = self.width / 2, self.height / 2
        return (a + left * x, b + left * y, left), (b + top * x, c + top * y, top), (x, y, 1)
