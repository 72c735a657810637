"""All that a hand is made of, besides what the camera says. `store/hand_tags.py` says how each is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tableside.follow.events import CameraEvent, Runs, SlotId
from tableside.night.events import Deal
from tableside.poker.cards.deck import Card
from tableside.poker.games.game import Game
from tableside.poker.money import Scale
from tableside.referee.bets.prices import Prices

Source = Literal["camera", "photo", "typed"]
MoveName = Literal[
    "fold",
    "check",
    "call",
    "bring-in",
    "bet",
    "straddle",
    "draw",
    "keep",
    "refuse",
    "buy-up",
    "take-down",
    "declare-all-in",
    "muck",
    "pass",
]


@dataclass(frozen=True)
class Opened:
    """All that is settled before a hand's first card."""

    number: int
    game: Game
    source: Source = "typed"
    deal: Deal | None = None  # With no night, it has only the marked seats and the button.
    night: int | None = None
    prices: Prices = field(default_factory=Prices)
    seated: Mapping[str, int] = field(default_factory=dict)  # On a night, everyone's seat, be they dealt in or not.

    @property
    def button(self) -> int | None:
        return self.deal.button if self.deal else None

    @property
    def number_in_night(self) -> int:
        """As people count it."""
        return (self.deal and self.deal.nth) or self.number

    @property
    def mode(self) -> str:
        return self.deal.mode if self.deal else "cards"


# What people say of the cards.


@dataclass(frozen=True, slots=True)
class Money:
    """In whole units of `scale`. There is a pot, or what each player paid, or neither."""

    pot: int | None = None
    paid: Mapping[str, int] | None = None
    chip: int = 1
    scale: Scale = field(default_factory=Scale)


@dataclass(frozen=True, slots=True)
class Fixed:
    slot: SlotId
    card: Card


@dataclass(frozen=True, slots=True)
class Added:
    name: str


@dataclass(frozen=True, slots=True)
class TakenOff:
    """Those cards do not play. It is no fold: their player may have others."""

    hand: str


@dataclass(frozen=True, slots=True)
class Named:
    hand: str
    name: str


@dataclass(frozen=True, slots=True)
class Grouped:
    grouping: frozenset[frozenset[SlotId]]


@dataclass(frozen=True, slots=True)
class Confirmed:
    """The host says that nobody else will show."""


@dataclass(frozen=True, slots=True)
class Photographed:
    """The `Seen` that follows is a photo's."""


# What has happened, as people say by button or by phone, or as the camera saw.


@dataclass(frozen=True, slots=True)
class Moved:
    """With no money tracked, a tap is a `pass`: a check, a call and a raise all just pass the action on."""

    player: str
    move: MoveName
    amount: int = 0  # The total of a bet or a straddle, or the cards drawn.
    street: int = 0
    stands: bool = False  # It breaks a rule, and the host let it stand.
    by: Literal["tap", "camera", "implied"] = "tap"  # An implied move was not seen, but a later one was.
    sure: bool = True  # If not, the amount is a guess, or a call may have been a raise or a fold.
    is_all_in: bool = False  # Where no stack is tracked. The amount is then the total of a call too.

    @property
    def gives_up(self) -> bool:
        return self.move in ("fold", "muck")


@dataclass(frozen=True, slots=True)
class Recounted:
    """A person's word for chips that the camera saw go in. Its moves are worked out again from that."""

    player: str
    street: int
    nth: int  # Of their turns with chips on that street, without any blind.
    to: int


@dataclass(frozen=True, slots=True)
class PotAgreed:
    """The host says that the camera has what each player paid right."""


@dataclass(frozen=True, slots=True)
class Unseen:
    """A person undid one of the camera's moves, so it is not entered again."""

    player: str
    street: int
    kind: Literal["fold", "chips", "implied"]
    nth: int = 0  # Of the times that they put chips in on that street.


@dataclass(frozen=True, slots=True)
class Mishap:
    """One from the "something went wrong" list."""

    kind: str
    player: str = ""
    street: int = 0
    stands: bool = False  # A misdeal that came too late, and that the host insists on.
    amounts: tuple[int, ...] = ()  # The chips that went in, where the ruling depends on them.


@dataclass(frozen=True, slots=True)
class Awarded:
    """The pot goes by people's word and not by the cards, in proportion to these parts."""

    parts: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Chopped:
    """The blinds take their chips back."""


@dataclass(frozen=True, slots=True)
class Dismissed:
    """The steps of every alert and ruling so far have been done."""


@dataclass(frozen=True, slots=True)
class StreetDealt:
    """In turns mode, where no camera saw it."""

    street: int


@dataclass(frozen=True, slots=True)
class AllIn:
    """With no betting tracked, the host's word that the hands may be turned up early."""


@dataclass(frozen=True, slots=True)
class MovedOn:
    """The host started the next hand before this one had a result."""


Move = Moved | Recounted | PotAgreed | Mishap | StreetDealt | AllIn | Runs | Awarded | Chopped | Dismissed | MovedOn
Correction = Fixed | Added | TakenOff | Named | Grouped | Confirmed | Money
CardEvent = CameraEvent | Correction | Photographed
ByPeople = Correction | Move | Photographed
PlayEvent = CardEvent | Move | Unseen
