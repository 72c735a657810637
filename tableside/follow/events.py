"""What the camera tells the room, and what it is told of the hand. `store/codec.py` says how each event is stored."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from tableside.poker.cards.deck import Card
from tableside.poker.engine import events
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.vision.plane import Point
from tableside.vision.scene import Trouble

TROUBLES: Mapping[Trouble, str] = {
    "small": "The cards are too small in the picture to read well. Bring the camera nearer.",
    "blurred": "The picture is too blurred to read well. Hold the camera still, and give the table more light.",
}


BOARD = "board"
BOARDS = (BOARD, "board2", "board3")
EXTRA = "+"  # It ends the id of cards that a hand has too many.


class SlotId(NamedTuple):
    """A card that the camera follows has a number of its own. Any other goes by its place on the board or in a hand."""

    number: int
    place: str = ""  # One of `BOARDS`, or a hand's id.

    def __str__(self) -> str:
        """As the API has it."""
        return f"{self.place}.{self.number}" if self.place else f"card-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "SlotId":
        if not (found := re.fullmatch(r"(?:(.+)\.|card-)([0-9]{1,12})", text)):
            raise Impossible("That card is no longer on the table.")
        return cls(int(found[2]), found[1] or "")


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of one card. It has no guesses while nobody knows the card."""

    id: SlotId
    guesses: tuple[Card, ...] = ()  # Likeliest first.
    sure: bool = False
    open: bool = False  # Read so poorly that it might be any card, not just one of the guesses.
    fixed: bool = False  # The host named it.
    crop: bytes = field(default=b"", repr=False, compare=False)
    may_be_missing: bool = False  # Little or nothing was seen of it. A hand that really is short cannot win.

    @property
    def card(self) -> Card | None:
        return self.guesses[0] if self.guesses else None

    @property
    def is_face_up(self) -> bool:
        return bool(self.guesses or self.open)


@dataclass(frozen=True, slots=True)
class Shown:
    """One player's cards. Stud's go in the order dealt, and Open-Face's as front, middle and back.

    In those games a card that is face down, or still to come, is a slot with no guesses that is not `open`.
    """

    id: str
    name: str
    slots: tuple[Slot, ...]
    at: Point | None = None  # Fractions of the frame's width and height.
    or_name: str = ""  # The other seat, when the cards lie between two.
    maybe_folded: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    """One way to take the cards on the table. Hands go clockwise."""

    board: tuple[Slot, ...] = ()
    hands: tuple[Shown, ...] = ()
    other_boards: tuple[tuple[Slot, ...], ...] = ()  # The cards that are each one's own.
    shared: int = 0  # How many of the first board's cards they start with.

    @property
    def boards(self) -> tuple[tuple[Slot, ...], ...]:
        """Each whole."""
        return (self.board, *(self.board[: self.shared] + own for own in self.other_boards))

    @property
    def board_slots(self) -> tuple[Slot, ...]:
        """Of all the boards, each once."""
        return (*self.board, *(slot for own in self.other_boards for slot in own))

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (*self.board_slots, *(slot for hand in self.hands for slot in hand.slots))

    @property
    def grouping(self) -> frozenset[frozenset[SlotId]]:
        groups = (self.board, *self.other_boards, *(hand.slots for hand in self.hands))
        together = frozenset(frozenset(slot.id for slot in slots) for slots in groups)
        # The same cards may be a hand in one layout and a board in another.
        return together | {frozenset(slot.id for slot in self.board_slots)}


@dataclass(frozen=True, slots=True)
class Runs:
    """How many boards people say there are, and how many cards those have in common. A double board has none."""

    times: int
    shared: int = 0


@dataclass(frozen=True, slots=True)
class Alert:
    kind: str
    message: str
    steps: tuple[str, ...] = ()  # What to do now, in order.
    until: int | None = None  # The last street on which any of that is still to do.


@dataclass(frozen=True, slots=True)
class SeenMove:
    """A fold, or chips put in. Whether those are a blind, a call or a raise is for the rules to say."""

    player: str
    street: int
    kind: Literal["fold", "chips"]
    chips: tuple[tuple[str, int], ...] = ()  # By colour, all that the player then had in front on that street.
    sure: bool = False  # Of that count.
    is_posted: bool = False  # Before the cards came.
    is_all_in: bool | None = None  # Whether the player's stack went with them. None if it is out of view.


@dataclass(frozen=True, slots=True)
class Seen:
    """The whole hand so far. Each takes the place of the last, since later evidence revises earlier."""

    layouts: tuple[Layout, ...]  # The likeliest first, then any that come close.
    face_down: tuple[str, ...] = ()  # Players who have yet to show, fold or muck.
    more_to_show: bool = False  # The result may yet change, so the best hand, or the last player in, only leads.
    street: int = 0  # The last of the game's streets that was seen dealt.
    last_up: tuple[str, ...] = ()  # Stud players who took the last card face up.
    cards_each: int = 0  # How many cards every hand has, if that is not the game's number.
    trouble: Trouble | None = None
    more_to_deal: bool = False  # The hands are all in, and the dealer may be about to run it again.
    dealt_in: tuple[str, ...] = ()  # Clockwise from the button's left. Empty until the deal is seen to end.
    places: tuple[Point, ...] = ()  # Where each of them sits, as fractions of the frame.
    button: str = ""  # Empty when it is not sure.
    moves: tuple[SeenMove, ...] = ()  # In order, blinds included.
    mucked: tuple[str, ...] = ()  # Thrown away at the showdown.
    all_in: bool = False  # Every live hand lies face up before the last street.
    pot: tuple[tuple[str, int], ...] = ()  # The chips in the middle by colour, if they could all be counted.
    pot_to: tuple[str, ...] = ()  # Those whom the pot was surely pushed to.
    interrupted: bool = False  # The camera missed part of the hand, so only a person can settle it.

    @property
    def folded(self) -> tuple[str, ...]:
        return tuple(move.player for move in self.moves if move.kind == "fold")


@dataclass(frozen=True, slots=True)
class Situation:
    """What the seating, the buttons and the betting say of a hand. It is worked out, and never stored."""

    order: tuple[str, ...] = ()  # Every named seat, clockwise from the button's left.
    dealt_in: tuple[str, ...] = ()  # Those of them who are due a hand. Empty when nobody has said who plays.
    folded: frozenset[str] = frozenset()
    street: int | None = None  # In full tracking, the last street whose cards may be dealt.
    all_in: bool = False  # There is no more betting, so hands may be turned up before the last street.
    over: bool = False  # It was won with no showdown, or called off. Any card from now on is a rabbit.
    community: bool = False  # The deck ran short in stud.
    last_up: frozenset[str] = frozenset()
    fantasyland: tuple[str, ...] = ()
    runs: Runs | None = None
    betting_open: bool = False  # In full tracking, somebody has yet to act on this street.
    seats: tuple[str, ...] = ()  # On a night, everyone at the table by seat number, whether dealt in or not.
    chips: tuple[tuple[str, int], ...] = ()  # What each colour is worth, if that is known.

    @property
    def live(self) -> tuple[str, ...]:
        return tuple(name for name in self.dealt_in if name not in self.folded)


@dataclass(frozen=True, slots=True)
class Ended:
    """The table was cleared."""

    misdeal: bool = False  # After a dealing error, and before any play, so the button stays.


CameraEvent = Seen | Alert | Ended


@dataclass(frozen=True, slots=True)
class Fault:
    """A dealing error, before the rules have been put to it."""

    kind: str
    seen: str  # What the camera saw. It never names a card.
    event: events.Event
    street: int = 0


class HandSoFar(Protocol):
    """The hand so far, with all that people have said of it."""

    @property
    def game(self) -> Game: ...
    @property
    def situation(self) -> Situation: ...
    @property
    def seen(self) -> Seen: ...
    @property
    def layout(self) -> Layout: ...
    @property
    def alerts(self) -> tuple[Alert, ...]: ...
    @property
    def fixes(self) -> Mapping[SlotId, Card]: ...
    @property
    def names(self) -> Mapping[str, str]: ...
