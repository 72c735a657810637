"""What vision reports. Places and lengths are in millimetres on the cloth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from typing import Literal

from tableside.poker.cards.deck import Card
from tableside.vision.plane import Outline, Plane, Point
from tableside.vision.thresholds import BELIEVED, LEAST_RANK, PLAIN, POSSIBLE, SURE, WORTH_A_LOOK

MEMORY = 120.0  # Seconds that a scene's landings and disturbances go back. A slow deal takes over a minute.
CELL = 8.0  # The side of a cell of the table's map.
SQUARE = 32.0  # The side of the squares in which cover is reported.
RANK_PER_INDEX = 0.52  # The rest is the suit, and the gap above it.

Kind = Literal["back", "face", "chips", "button"]
Tint = tuple[float, ...]  # Blue, green and red, or nothing.
Trouble = Literal["small", "blurred"]


def tints_apart(tint: Sequence[float], usual: Sequence[float]) -> float:
    """In levels of 255. One part of a table is brighter than another, so a little of that is no difference."""
    dim, bright = sorted((tint, usual), key=sum)
    # A colour that is burnt out grows no brighter.
    most = max(*bright, *dim)
    return min(math.dist([min(part * (1 + n / 25), most) for part in dim], bright) for n in range(8))


@dataclass(frozen=True, slots=True)
class Sighting:
    """One physical card. A face has no guesses if none of its indexes could be read."""

    outline: Outline
    face_up: bool
    guesses: tuple[tuple[Card, float], ...] = ()  # If it is a card at all: likeliest first, with chances.
    presence: float = 1  # The chance that it is a card at all.
    index: Outline | None = None  # Its clearest, which unlike its middle is never under another card.
    whole: bool = False  # Indexes were read across its diagonal, so little of it can be covered.
    crop: bytes = field(default=b"", repr=False)  # A JPEG of that index, when there is any doubt.
    number: int = 0  # Its own for as long as it stays on the table.
    since: float = 0  # The second of the recording at which it came to rest.
    landed: bool = False  # It was seen to come.

    @property
    def card(self) -> Card | None:
        return self.guesses[0][0] if self.guesses else None

    @property
    def confidence(self) -> float:
        return self.guesses[0][1] * self.presence if self.guesses else 0

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def plain(self) -> bool:
        return self.confidence >= PLAIN

    @property
    def candidates(self) -> tuple[Card, ...]:
        """What it may be, likeliest first."""
        return tuple(card for card, chance in self.guesses if chance >= (WORTH_A_LOOK if self.sure else POSSIBLE))

    def distance(self, other: "Sighting | Landing") -> float:
        return self.outline.distance(other.outline)

    def given(self, evidence: float) -> "Sighting":
        """With more log odds that it is a card."""
        weight = self.presence * math.exp(evidence)
        return replace(self, presence=weight / (weight + 1 - self.presence))


@dataclass(frozen=True, slots=True)
class Landing:
    """A back that was seen to come where it was not before. If it was only moved there, that is a disturbance too."""

    outline: Outline
    since: float = 0
    cards: int = 1  # The fewest that came together. It is nought if they may only have been moved.
    exact: bool = True  # No more than that came.
    tint: Tint = ()  # In the light of the first frame.


@dataclass(frozen=True, slots=True)
class Disturbance:
    """Points at which cards may have been moved, or have landed unseen, from that second on."""

    since: float
    points: tuple[Point, ...]

    def is_near(self, point: Point, reach: float) -> bool:
        return any(math.dist(point, other) < reach for other in self.points)


@dataclass(frozen=True)
class Patch:
    """Connected cells of one kind, on the table as it was last seen at rest.

    A cell that is covered or moving keeps what it last held. So an arm never makes a patch vanish, and a sliding card
    never makes one. A patch that has not changed is the same object in the next scene.
    """

    kind: Kind
    points: tuple[Point, ...]  # The middles of its cells.
    chance: float = 1
    since: float = 0  # The second at which it last changed by more than its edges' noise.
    was_there: bool = False  # It looks as it did in the first frame, however late it was mapped.

    @cached_property
    def at(self) -> Point:
        across, down = map(sum, zip(*self.points, strict=True))
        return across / len(self.points), down / len(self.points)

    @cached_property
    def area(self) -> float:
        return len(self.points) * CELL**2


@dataclass(frozen=True, slots=True)
class Chips:
    """A loose chip, or a stack of one colour."""

    at: Point
    colour: str
    count: int
    sure: bool


@dataclass(frozen=True, slots=True)
class Scene:
    """All the cards in one picture, or all that have settled by one frame of a recording."""

    cards: tuple[Sighting, ...]  # Faint faces are among them.
    plane: Plane
    at: float = 0
    hidden: frozenset[int] = frozenset()  # The numbers of cards that something covers, and that may have gone.
    landings: tuple[Landing, ...] = ()
    disturbances: tuple[Disturbance, ...] = ()
    moving: tuple[Disturbance, ...] = ()  # Changes that have yet to rest, and may then be either of those or nothing.
    arriving: tuple[Sighting, ...] = ()  # Whole, plain faces that are at rest, but may still turn out to be flashes.
    patches: tuple[Patch, ...] = ()
    chips: tuple[Chips, ...] = ()
    covered: frozenset[tuple[int, int]] = frozenset()  # Squares under cover or in motion: floor(x / 32), floor(y / 32).
    view: int = 0  # It rises when earlier millimetres no longer hold: after a bump, or at a new height or frame size.

    def cover(self, point: Point, radius: float) -> float:
        """The share of that disc that is covered, going by the squares whose middles it holds, and its own."""
        if not self.covered:
            return 0
        x, y, reach = point[0] / SQUARE, point[1] / SQUARE, radius / SQUARE
        squares = {(math.floor(x), math.floor(y))} | {
            (column, row)
            for column in range(math.floor(x - reach), math.ceil(x + reach))
            for row in range(math.floor(y - reach), math.ceil(y + reach))
            if math.hypot(column + 0.5 - x, row + 0.5 - y) <= reach
        }
        return len(squares & self.covered) / len(squares)

    def in_view(self, point: Point) -> bool:
        across, down, depth = (row[0] * point[0] + row[1] * point[1] + row[2] for row in self.plane.matrix)
        return 0 <= across < self.plane.width * depth and 0 <= down < self.plane.height * depth

    @property
    def faces(self) -> list[Sighting]:
        return [card for card in self.cards if card.face_up and card.presence >= BELIEVED]

    @property
    def faint(self) -> list[Sighting]:
        return [card for card in self.cards if card.presence < BELIEVED]

    @property
    def backs(self) -> list[Sighting]:
        return [card for card in self.cards if not card.face_up]

    @property
    def trouble(self) -> Trouble | None:
        """What is wrong with the picture, when so many faces are doubtful that the fault is not theirs."""
        faces = self.faces
        if sum(not card.sure for card in faces) <= max(2, len(faces) / 3):
            return None
        indexes = [card.index.length * self.plane.pixels_per_mm(card.index.at) for card in faces if card.index]
        return "small" if median(indexes or [0]) * RANK_PER_INDEX < LEAST_RANK else "blurred"
