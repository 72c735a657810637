"""What the follower needs of each family of games: its face-up cards, and the streets that they make."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside.follow.events import Alert, Fault, HandSoFar, Layout, SlotId
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.poker.games.game import Game
from tableside.vision.plane import CARD_WIDTH, Point
from tableside.vision.scene import Scene, Sighting

PAUSE = 3.0  # Seconds after which cards that lie still are meant to lie so.
LASTING = 5.0  # Seconds face up, after which a hand is not just being shown to a neighbour.
TOGETHER = 0.7  # Seconds. A card at the edge of the dealer's hand is seen a frame before the rest.


@dataclass(frozen=True)
class Swap:
    """A board card has given way to another."""

    old: Sighting
    new: Sighting


Finding = Alert | Fault | Swap


@dataclass(eq=False)
class Tabled:
    """Hole cards that have been turned up, for whatever reason."""

    id: str
    cards: list[Sighting]
    since: float
    place: Point
    until: float = math.inf
    is_whole: bool = True
    is_tease: bool = False  # The rest of the hand stays face down.
    seat: Seat | None = None  # In stud, the up cards say whose they are.
    may_be_a_board: bool = False
    turned_down: bool = False
    is_public: bool = False


def time_apart(cards: Sequence[Sighting]) -> float:
    """Seconds from the first of them coming to rest to the last."""
    times = [card.since for card in cards]
    return max(times) - min(times)


def is_on_backs(card: Sighting, scene: Scene) -> bool:
    """Whether the map has face-down cards at that card's middle."""
    backs = (each for each in scene.patches if each.kind == "back")
    return any(math.dist(card.outline.at, cell) < CARD_WIDTH / 4 for each in backs for cell in each.points)


class GameCards(ABC):
    def __init__(self, game: Game, seats: Seats, opened_at: float) -> None:
        self.game, self.seats, self.opened_at = game, seats, opened_at
        self.layouts: tuple[Layout, ...] = (Layout(),)  # With every card that was read, private or not.
        self.tabled: dict[str, Tabled] = {}
        self.owners: dict[str, Seat] = {}  # Of the hands that are in view all along.
        self.street = 0
        self.dealt_at = -math.inf  # When that street came.
        self.last_up: tuple[str, ...] = ()
        self.more_to_deal = False  # The hand may be run again.
        # What the rest of the follower knows.
        self.dealing = False
        self.redeal = False  # A ruling takes the last street back.
        self.exposed: set[int] = set()  # The numbers of hole cards that were dealt face up.
        self.public: set[int] = set()
        self.shown: set[str] = set()  # The ids of hands that have been published.
        self.out: set[Seat] = set()

    @property
    @abstractmethod
    def cards(self) -> list[Sighting]:
        """The cards that it knows as part of the hand, on the table or not."""

    @property
    @abstractmethod
    def is_in_play(self) -> bool:
        """Whether the cards lie as only a hand in play does, though no deal was seen."""

    @property
    def board(self) -> list[Sighting]:
        return []

    @property
    def boards(self) -> dict[Seat, bool]:
        """Whether each stud player's up cards are on the table."""
        return {}

    def dealt_to(self, street: int) -> frozenset[Seat]:
        """The players who were given its up cards."""
        return frozenset()

    def own(self, seat: Seat) -> str:
        """The id of the hand that is in view at that seat. It outlasts a change of name."""
        known = (hand for hand, owner in self.owners.items() if owner is seat)
        self.owners[hand := next(known, f"hand-{seat.name}")] = seat
        return hand

    def early(self, scene: Scene, record: HandSoFar) -> Sequence[Sighting]:
        """Of the faces that have yet to be held for long enough, those that cannot be a flash."""
        return ()

    @abstractmethod
    def follow(self, scene: Scene, record: HandSoFar) -> Sequence[Finding]:
        """Take in the cards. It is called when anything changes, and for a while after."""

    @abstractmethod
    def restore(self, record: HandSoFar, cards: Mapping[SlotId, Sighting]) -> None:
        """Carry on from what was published. `cards` has one for each slot that was face up."""

    def is_cleared(self, faces: Sequence[Sighting]) -> bool:
        """A dealer's sweep may leave a card behind."""
        numbers = {card.number for card in self.cards}
        return sum(card.number in numbers for card in faces) <= (len(numbers) > 3)
