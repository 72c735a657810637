"""One hand as the room may see it: a fold over what the camera published and what the host did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal

from tableside.poker.cards import Card
from tableside.poker.games import Game
from tableside.poker.money import Scale

Source = Literal["camera", "photo", "typed"]
Point = tuple[float, float]  # Fractions of the frame's width and height.


@dataclass(frozen=True, slots=True)
class Slot:
    """The place of one card. It has no guesses while nobody knows the card."""

    id: str
    guesses: tuple[Card, ...] = ()  # Likeliest first.
    sure: bool = False
    open: bool = False  # Read so poorly that it might be any card, not just one of the guesses.
    fixed: bool = False  # The host named it.
    crop: bytes = field(default=b"", repr=False, compare=False)

    @property
    def card(self) -> Card | None:
        return self.guesses[0] if self.guesses else None


@dataclass(frozen=True, slots=True)
class Shown:
    """One player's cards."""

    id: str
    name: str
    slots: tuple[Slot, ...]
    at: Point | None = None
    or_name: str = ""  # The other seat, when the cards lie between two.
    maybe_folded: bool = False


@dataclass(frozen=True, slots=True)
class Spread:
    """One way to take the cards on the table. Hands go clockwise."""

    board: tuple[Slot, ...] = ()
    hands: tuple[Shown, ...] = ()

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (*self.board, *(slot for hand in self.hands for slot in hand.slots))

    @property
    def grouping(self) -> frozenset[frozenset[str]]:
        return frozenset(frozenset(slot.id for slot in slots) for slots in (self.board, *(h.slots for h in self.hands)))


@dataclass(frozen=True, slots=True)
class Alert:
    kind: str
    message: str


@dataclass(frozen=True, slots=True)
class Money:
    """In whole units of `scale`. There is a pot, or what each player paid, or neither."""

    pot: int | None = None
    paid: Mapping[str, int] | None = None
    chip: int = 1
    scale: Scale = field(default_factory=Scale)


@dataclass(frozen=True, slots=True)
class Seen:
    spreads: tuple[Spread, ...]  # The likeliest first, then any that come close.
    face_down: tuple[str, ...] = ()  # Marked seats that still have cards.
    more_to_show: bool = False


@dataclass(frozen=True, slots=True)
class Fixed:
    slot: str
    card: Card


@dataclass(frozen=True, slots=True)
class Added:
    name: str


@dataclass(frozen=True, slots=True)
class Folded:
    hand: str


@dataclass(frozen=True, slots=True)
class Named:
    hand: str
    name: str


@dataclass(frozen=True, slots=True)
class Grouped:
    grouping: frozenset[frozenset[str]]


@dataclass(frozen=True, slots=True)
class Confirmed:
    """The host says that nobody else will show."""


@dataclass(frozen=True, slots=True)
class Ended:
    """The table was cleared."""


HostEvent = Fixed | Added | Folded | Named | Grouped | Confirmed | Money
Event = Seen | Alert | Ended | HostEvent


@dataclass(frozen=True)
class Hand:
    number: int
    game: Game
    source: Source
    seen: Seen = field(default_factory=lambda: Seen((Spread(),)))
    alerts: tuple[Alert, ...] = ()
    fixes: Mapping[str, Card] = field(default_factory=dict)
    added: tuple[str, ...] = ()
    folded: frozenset[str] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict)
    grouping: frozenset[frozenset[str]] | None = None
    money: Money = field(default_factory=Money)
    confirmed: frozenset[str] = frozenset()  # The hands that were on show when the host said so.
    ended: bool = False

    def after(self, events: Iterable[Event]) -> "Hand":
        return reduce(_apply, events, self)

    @cached_property
    def spreads(self) -> tuple[Spread, ...]:
        """What was seen, as the host has corrected it, with a slot for every card that the game still needs."""
        chosen = [spread for spread in self.seen.spreads if spread.grouping == self.grouping]
        return tuple(self._corrected(spread) for spread in chosen or self.seen.spreads)

    @property
    def spread(self) -> Spread:
        return self.spreads[0]

    def _corrected(self, spread: Spread) -> Spread:
        added = (Shown(f"added-{n}", name, ()) for n, name in enumerate(self.added))
        hands = [hand for hand in (*spread.hands, *added) if hand.id not in self.folded]
        # Giving a hand another's seat swaps the two.
        swaps = {self.names[hand.id]: hand.name for hand in hands if hand.id in self.names}
        named: dict[str, Shown] = {}
        for hand in hands:
            name = self.names.get(hand.id) or swaps.get(hand.name, hand.name)
            while name in named:  # The camera has found a hand at a seat whose name the host had already used.
                name += " again"
            or_name = "" if hand.id in self.names or hand.name in swaps else hand.or_name
            slots = self._filled(hand.id, hand.slots, self.game.hand_size)
            late = bool(self.confirmed) and hand.id not in self.confirmed and hand.at is not None
            maybe_folded = (hand.maybe_folded or late) and hand.id not in self.names
            named[name] = replace(hand, name=name, or_name=or_name, maybe_folded=maybe_folded, slots=slots)
        return Spread(self._filled("board", spread.board, self.game.board_size), tuple(named.values()))

    def _filled(self, place: str, slots: tuple[Slot, ...], size: int) -> tuple[Slot, ...]:
        slots += tuple(Slot(f"{place}.{n}") for n in range(len(slots), size))
        return tuple(
            Slot(slot.id, (self.fixes[slot.id],), sure=True, fixed=True) if slot.id in self.fixes else slot
            for slot in slots
        )


def _apply(hand: Hand, event: Event) -> Hand:
    match event:
        case Seen():
            return replace(hand, seen=event)
        case Alert():
            return replace(hand, alerts=(*hand.alerts, event))
        case Ended():
            return replace(hand, ended=True)
        case Fixed():
            return replace(hand, fixes={**hand.fixes, event.slot: event.card})
        case Added():
            return replace(hand, added=(*hand.added, event.name))
        case Folded():
            return replace(hand, folded=hand.folded | {event.hand})
        case Named():
            return replace(hand, names={**hand.names, event.hand: event.name}, money=_paid_as(hand, event))
        case Grouped():
            return replace(hand, grouping=event.grouping)
        case Confirmed():
            return replace(hand, confirmed=frozenset(shown.id for shown in hand.spread.hands))
        case Money():
            return replace(hand, money=event)


def _paid_as(hand: Hand, named: Named) -> Money:
    """What a player paid follows a new name. A name that has its own amount is another player, who keeps it."""
    paid = hand.money.paid
    if not paid or named.name in paid:
        return hand.money
    renamed = {shown.name: named.name for shown in hand.spread.hands if shown.id == named.hand}
    return replace(hand.money, paid={renamed.get(name, name): amount for name, amount in paid.items()})
