"""What vision reports. Places and lengths are in the frame's pixels, and turns in radians clockwise."""

import math
from dataclasses import dataclass, field

from tableside.poker.cards import Card

SURE = 0.9
WORTH_A_LOOK = 0.02  # Even beside a sure reading, a runner-up this likely must not decide a pot unasked.
_WIDTH_PER_LENGTH = 0.7


@dataclass(frozen=True, slots=True)
class Outline:
    """Where a card, or an index, lies."""

    x: float
    y: float
    turn: float
    length: float

    @property
    def width(self) -> float:
        return self.length * _WIDTH_PER_LENGTH

    def widths_to(self, other: "Outline") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) * 2 / (self.width + other.width)

    def holds(self, other: "Outline") -> bool:
        """Whether the other's middle lies within it."""
        x, y, cos, sin = other.x - self.x, other.y - self.y, math.cos(self.turn), math.sin(self.turn)
        return abs(x * cos + y * sin) < self.width / 2 and abs(y * cos - x * sin) < self.length / 2

    def corners(self, scale: float = 1) -> list[tuple[float, float]]:
        cos, sin = math.cos(self.turn) * scale / 2, math.sin(self.turn) * scale / 2
        sides = [(right * self.width, down * self.length) for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return [(self.x + across * cos - along * sin, self.y + across * sin + along * cos) for across, along in sides]


@dataclass(frozen=True, slots=True)
class Sighting:
    """One physical card, face up."""

    guesses: tuple[tuple[Card, float], ...]  # If it is a card at all: likeliest first, with chances.
    presence: float  # The chance that it is a card at all.
    outline: Outline
    index: Outline  # Its clearest index, which unlike its middle is never under another card.
    corners: int = 1  # How many of its indexes were read.
    whole: bool = False  # Two of them lie across its diagonal, so little of it can be covered.
    crop: bytes = field(default=b"", repr=False)  # A JPEG of that index, when there is any doubt.
    diagonal: tuple[float, float] | None = None  # From one index to the one across from it, when whole.

    @property
    def card(self) -> Card:
        return self.guesses[0][0]

    @property
    def confidence(self) -> float:
        return self.guesses[0][1] * self.presence

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def candidates(self) -> tuple[Card, ...]:
        """What it may be, likeliest first."""
        return tuple(card for card, chance in self.guesses if not self.sure or chance >= WORTH_A_LOOK)


@dataclass(frozen=True, slots=True)
class Placed:
    """A card on the table. One that is face up may still have no index that could be read."""

    outline: Outline
    face_up: bool
    sighting: Sighting | None = None
    number: int = 0  # Its own for as long as it stays on the table.
    since: float = 0  # The second of the recording at which it came to rest.
    tint: tuple[float, ...] = ()  # The colour of a back when it arrived, as blue, green and red.


@dataclass(frozen=True, slots=True)
class Scene:
    """All the cards in one picture, or all that have settled by one frame of a recording."""

    cards: tuple[Placed, ...]
    width: int
    height: int
    at: float = 0
    changes: tuple[tuple[int, int], ...] = ()  # Points where the picture has just come to rest, looking different.

    @property
    def faces(self) -> list[Placed]:
        return [card for card in self.cards if card.face_up]

    @property
    def backs(self) -> list[Placed]:
        return [card for card in self.cards if not card.face_up]

    @property
    def sightings(self) -> list[Sighting]:
        return [card.sighting for card in self.cards if card.sighting]
