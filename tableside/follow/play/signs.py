"""The things that a watcher notices in a hand. Each has several possible meanings, which `weighing.py` weighs."""

from dataclasses import dataclass

from tableside.follow.table.zones import Seat

Weights = tuple[tuple[Seat, float], ...]


@dataclass(frozen=True, slots=True)
class Left:
    """A seat's cards have left it."""

    at: float
    seat: Seat
    tossed: bool  # Cards came to the middle at about the same time.
    picks_up: float  # How often that is only to hold them.
    with_another: bool = False  # Seat, at the same moment.


@dataclass(frozen=True, slots=True)
class Returned:
    """There are cards at a seat that had none."""

    at: float
    seat: Seat


@dataclass(frozen=True, slots=True)
class Tossed:
    """Face-down cards have come to the middle."""

    at: float
    fresh: bool
    is_dealers: bool | None  # The deck, or a burn by its place or the street that followed. None while one still may.
    sources: Weights  # How freely each player could have thrown them, going by what lay at the seat.
    beside: frozenset[str] = frozenset()  # The whole hands that lay face up, and stayed.


@dataclass(frozen=True, slots=True)
class PutIn:
    at: float
    seat: Seat
    like_a_raise: float  # How many times likelier those chips are for that than for a call.
    stray: float  # How often the like is seen with no bet made.


@dataclass(frozen=True, slots=True)
class PostedLate:
    """A blind's first chips came after the cards. They may have been more than the blind."""

    at: float
    seat: Seat


@dataclass(frozen=True, slots=True)
class StackGone:
    at: float
    seat: Seat


@dataclass(frozen=True, slots=True)
class Splashed:
    """Chips have come straight to the pot."""

    at: float


@dataclass(frozen=True, slots=True)
class Gathered:
    at: float


@dataclass(frozen=True, slots=True)
class Dealt:
    """The next street."""

    at: float
    street: int
    to: frozenset[Seat] = frozenset()  # Those who got its up cards, in stud.


@dataclass(frozen=True, slots=True)
class TurnedUp:
    at: float
    hand: str
    owners: Weights  # By where the cards lie, and by what lay at each seat.
    emptied: Weights  # How nearly each seat emptied just then.
    picks_up: float
    stray: float  # Likewise, for their being nobody's.
    lasted: bool  # It has lain there for a while, or beside another hand.
    withdrawn: bool  # It went again before that.
    is_half: bool = False  # No more than that lies face up.
    vouched: bool = False  # The host says that it is in the pot.
    beside: frozenset[str] = frozenset()  # The whole hands that lay face up as it came.


@dataclass(frozen=True, slots=True)
class Unread:
    """Faces that cannot be read have come to a seat, and stay."""

    at: float
    seat: Seat


@dataclass(frozen=True, slots=True)
class Tapped:
    """A fold by button or by phone."""

    at: float
    seat: Seat


@dataclass(frozen=True, slots=True)
class Pushed:
    at: float
    to: frozenset[Seat]
    sure: bool
    between: frozenset[Seat] = frozenset()  # Those of them who may only sit beside the player who got it.


@dataclass(frozen=True, slots=True)
class Cleared:
    at: float


Sign = (
    Left
    | Returned
    | Tossed
    | PutIn
    | PostedLate
    | StackGone
    | Splashed
    | Gathered
    | Dealt
    | TurnedUp
    | Unread
    | Tapped
    | Pushed
    | Cleared
)
