"""What a script is made of. Places are in millimetres from the middle of the table, and times in seconds."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["back", "face", "chips", "button", "prop"]
ODD_DECK = "odd"


class Spot(NamedTuple):
    """A place on the table, and the way that cards there face."""

    x: float
    y: float
    turn: float = 0

    def step(self, right: float, forward: float = 0, turn: float = 0) -> "Spot":
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return Spot(self.x + cos * right + sin * forward, self.y + sin * right - cos * forward, self.turn + turn)

    def towards(self, other: "Spot", part: float) -> "Spot":
        return Spot(*(mine + (theirs - mine) * part for mine, theirs in zip(self, other, strict=True)))

    def distance(self, other: "Spot") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def offset(self, other: "Spot") -> tuple[float, float]:
        """How far to the right and how far forward the other lies."""
        x, y, cos, sin = other.x - self.x, other.y - self.y, math.cos(self.turn), math.sin(self.turn)
        return x * cos + y * sin, x * sin - y * cos


@dataclass(eq=False, slots=True)
class Piece:
    """One thing in one place. When it is moved, another piece takes over its number."""

    number: int
    kind: Kind
    name: str  # A face's card, a back's deck, the colour of chips, or what a prop is.
    at: Spot
    level: int  # Higher ones lie on top.
    count: int = 1  # Chips in a stack.
    in_glare: bool = False


class Arm(NamedTuple):
    name: str
    shoulder: Spot
    palm: Spot


@dataclass(frozen=True, slots=True)
class Shot:
    """A stretch of time. In one with a `reach`, the last shot's pieces become these while the arm is out."""

    at: float
    seconds: float
    pieces: tuple[Piece, ...]
    resting: tuple[Arm, ...] = ()
    reach: Arm | None = None
    start: Spot | None = None  # Where the hand goes first, to fetch what it moves.
    thrown: bool = False  # New pieces slide from the hand to their places.
    light: float = 1


@dataclass(frozen=True, slots=True)
class Shape:
    """A table with round ends. A round one has no straight."""

    straight: float  # Half of the length of a side.
    radius: float

    def round_the_edge(self, part: float, inset: float) -> Spot:
        """`part` of the way round, clockwise, facing the middle."""
        straight, radius = self.straight, self.radius - inset
        half = 2 * straight + math.pi * radius
        side, along = divmod(part % 1 * 2 * half, half)
        turn = max(0, along - 2 * straight) / radius
        x, y = max(straight - along, -straight) - radius * math.sin(turn), radius * math.cos(turn)
        return Spot(-x, -y, turn + math.pi) if side else Spot(x, y, turn)
