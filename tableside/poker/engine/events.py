"""All that can happen in a hand. A card that nobody has seen is None."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from tableside.poker.cards.deck import Card, Cards, MaybeCards


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class PlayerEvent(Event):
    player: str


@dataclass(frozen=True)
class LetStand(Event):
    """The host accepts an action that was refused as irregular."""

    event: Event


# Dealing. Burns go with the deal that follows them.


@dataclass(frozen=True)
class DealCards(PlayerEvent):
    cards: MaybeCards  # some or all that the player is due, those face down first


@dataclass(frozen=True)
class DealBoard(Event):
    cards: MaybeCards


@dataclass(frozen=True)
class OtherBoard(Event):
    """A second or third board, once the first is whole."""

    cards: Cards  # its own, which take the place of the first board's last


@dataclass(frozen=True)
class ThrowAway(PlayerEvent):
    """Pineapple's discard, for which no card is drawn."""

    cards: MaybeCards


@dataclass(frozen=True)
class Discard(PlayerEvent):
    cards: MaybeCards = ()  # none, to stand pat


@dataclass(frozen=True)
class KeepCard(PlayerEvent):
    """The answer to Dramaha's one card offered face up."""

    keep: bool


@dataclass(frozen=True)
class Roll(PlayerEvent):
    """In roll your own, the hole card that the player turns up."""

    card: Card | None


@dataclass(frozen=True)
class BuyUp(PlayerEvent):
    """Whether the player pays to have the last card face up."""

    buy: bool


# Betting


@dataclass(frozen=True)
class Straddle(PlayerEvent):
    to: int = 0  # left out, it is twice the last blind


class BringIn(PlayerEvent):
    pass


class Fold(PlayerEvent):
    pass


class Check(PlayerEvent):
    pass


class Call(PlayerEvent):
    pass


@dataclass(frozen=True)
class Bet(PlayerEvent):
    """Bet, complete or raise."""

    to: int  # the player's total for this round


# What players say and do with chips, which the referee turns into the actions above


@dataclass(frozen=True)
class Announce(PlayerEvent):
    word: Literal["fold", "check", "call", "bet", "raise", "all-in"]
    to: int | None = None


@dataclass(frozen=True)
class Push(PlayerEvent):
    motions: tuple[tuple[int, ...], ...]  # the value of each chip, for each trip to the stack


@dataclass(frozen=True)
class ForwardMotion(PlayerEvent):
    """Chips, or with none the player's cards, moved forward but not let go."""

    chips: tuple[int, ...] = ()
    caused_action: bool = True


class TakeBack(PlayerEvent):
    """The player called without noticing a raise."""


class Splash(PlayerEvent):
    pass


# The end of a hand


@dataclass(frozen=True)
class Show(PlayerEvent):
    cards: Cards = ()  # the hole cards or the whole hand; none, if they are known already


@dataclass(frozen=True)
class ShowPart(PlayerEvent):
    """Some of a hand, where a hand history has no more of it."""

    cards: Cards = ()
    claims: bool = False  # the rest will not be seen, so the known cards play alone


class Muck(PlayerEvent):
    pass


@dataclass(frozen=True)
class AwardPot(Event):
    """All the chips in the middle go by the host's word, in proportion to these parts."""

    parts: Mapping[str, int]


class Chop(Event):
    """Everyone has folded to the blinds, who take their chips back."""


class DeadHand(PlayerEvent):
    """The hand touched the muck, or was left unprotected and fouled."""


# Dealing errors


class Condition(StrEnum):
    """The ten causes of a misdeal."""

    FIRST_CARD_EXPOSED = "first-card-exposed"
    TWO_CARDS_EXPOSED = "two-cards-exposed"
    TWO_BOXED_CARDS = "two-boxed-cards"
    TWO_EXTRA_CARDS = "two-extra-cards"
    WRONG_CARD_COUNT = "wrong-card-count"
    OUT_OF_SEQUENCE = "out-of-sequence"
    BUTTON_OUT_OF_POSITION = "button-out-of-position"
    WRONG_FIRST_SEAT = "wrong-first-seat"
    EMPTY_SEAT_DEALT = "empty-seat-dealt"
    PLAYER_DEALT_OUT = "player-dealt-out"


@dataclass(frozen=True)
class Misdeal(Event):
    condition: Condition | None = None  # the misdeal button names none


@dataclass(frozen=True)
class Exposed(PlayerEvent):
    """The dealer showed a card that should have come face down."""

    card: Card | None = None
    nth: int = 1  # on the first deal, which of this player's cards it was


class DeclareAllIn(PlayerEvent):
    """Open to a stud player whose last card was exposed."""


class BoxedCard(Event):
    """A card was found face up in the deck."""


@dataclass(frozen=True)
class ExtraCards(Event):
    """Dealt after everyone had a full starting hand."""

    count: int = 1


@dataclass(frozen=True)
class WrongCardCount(PlayerEvent):
    holds: int


@dataclass(frozen=True)
class DealtOut(PlayerEvent):
    present_or_posted: bool = True


@dataclass(frozen=True)
class BurnError(Event):
    burned: int  # how many cards went down before the street that was dealt last


@dataclass(frozen=True)
class Premature(Event):
    """The next street was dealt before the betting was complete."""

    cards: Cards = ()


class TooManyFlopCards(Event):
    pass


class Reordered(PlayerEvent):
    """A stud player changed the order of their up cards."""


@dataclass(frozen=True)
class FouledDeck(Event):
    fault: Literal["duplicate-card", "odd-back", "odd-back-in-stub", "missing-card"]


@dataclass(frozen=True)
class StrayJoker(Event):
    """A joker turned up in a game that has none."""

    holder: str | None = None
