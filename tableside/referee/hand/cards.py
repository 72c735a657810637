"""One hand's cards as the room may see them: a fold over what the camera published and what the host did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import pairwise

from tableside.follow.events import BOARD, BOARDS, Alert, Ended, Layout, Seen, Shown, Situation, Slot, SlotId
from tableside.poker.cards.deck import Card
from tableside.poker.games.game import Game
from tableside.referee.hand.events import (
    Added,
    CardEvent,
    Confirmed,
    Fixed,
    Grouped,
    Money,
    Named,
    Photographed,
    Source,
    TakenOff,
)

COMMUNITY = SlotId(0, BOARD)  # Stud's community card.


@dataclass(frozen=True)
class TableCards:
    number: int
    game: Game
    source: Source
    situation: Situation = field(default_factory=Situation)
    seen: Seen = field(default_factory=lambda: Seen((Layout(),)))
    raised: tuple[tuple[Alert, Seen], ...] = ()  # Each alert, with the table as it then was.
    fixes: Mapping[SlotId, Card] = field(default_factory=dict)
    added: tuple[str, ...] = ()
    taken_off: frozenset[str] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict)
    grouping: frozenset[frozenset[SlotId]] | None = None
    money: Money = field(default_factory=Money)
    confirmed: frozenset[str] | None = None  # The hands that were on show when the host said so.
    ended: bool = False
    misdealt: bool = False
    photographed: bool = False

    def after(self, events: Iterable[CardEvent]) -> "TableCards":
        """A `Seen` that the next takes the place of is passed over."""
        pairs = pairwise([*events, None])
        kept = (event for event, then in pairs if event and not (_is_whole(event) and isinstance(then, Seen)))
        return reduce(_apply, kept, self)

    @property
    def alerts(self) -> tuple[Alert, ...]:
        return tuple(alert for alert, _ in self.raised)

    @property
    def dead(self) -> dict[Card, str]:
        """The up cards of stud players who have folded, with whose each was."""
        if not self.game.family.has_up_cards or not self.situation.folded:
            return {}
        hands = replace(self, situation=replace(self.situation, folded=frozenset())).layout.hands
        up = (
            (slot, hand.name)
            for hand in hands
            for slot, down in zip(hand.slots, self.game.face_down, strict=False)
            if not down
        )
        return {slot.card: name for slot, name in up if slot.card and slot.sure and name in self.situation.folded}

    @cached_property
    def layouts(self) -> tuple[Layout, ...]:
        """What was seen, as the host has corrected it, with a slot for every card that the game still needs."""
        chosen = [layout for layout in self.seen.layouts if layout.grouping == self.grouping]
        return tuple(self._corrected(layout) for layout in chosen or self.seen.layouts)

    @property
    def layout(self) -> Layout:
        return self.layouts[0]

    @property
    def street(self) -> int:
        """The last street that was seen dealt, or tapped in."""
        board = sum(slot.is_face_up for slot in self.layout.board)
        held = (n for hand in self.layout.hands for n, slot in enumerate(hand.slots, 1) if slot.is_face_up)
        return max(self.seen.street, self.game.family.street_dealt(board, max(held, default=0)))

    @property
    def has_cards(self) -> bool:
        return bool(self.layout.hands) or any(slot.card for slot in self.layout.board_slots)

    @property
    def shown_down(self) -> list[Shown]:
        """A stud player's up cards are on show all along, and are no claim to the pot."""
        is_shown = self.game.family.is_shown
        return [hand for hand in self.layout.hands if is_shown([slot.is_face_up for slot in hand.slots])]

    def seat_hand(self, name: str) -> Shown:
        """The places of a dealt-in player's cards, to be tapped in."""
        return Shown(f"seat-{name}", name, self._filled(f"seat-{name}", (), self.game.hand_size))

    def slots_of(self, name: str) -> tuple[Slot, ...]:
        """Where a player's cards are, or can be tapped in."""
        if shown := next((shown for shown in self.layout.hands if shown.name == name), None):
            return shown.slots
        slots = self.seat_hand(name).slots if name in self.situation.live else ()
        return slots[:-1] if self.game.family.may_share_last_card and self.layout.board else slots

    def _corrected(self, layout: Layout) -> Layout:
        added = (Shown(f"added-{n}", name, ()) for n, name in enumerate(self.added))
        hands = [hand for hand in (*layout.hands, *added) if hand.id not in self.taken_off]
        # Giving a hand another's seat swaps the two.
        swaps = {self.names[hand.id]: hand.name for hand in hands if hand.id in self.names}
        named: dict[str, Shown] = {}
        for hand in hands:
            name = self.names.get(hand.id) or swaps.get(hand.name, hand.name)
            while name in named:  # The camera has found a hand at a seat whose name the host had already used.
                name += " again"
            or_name = "" if hand.id in self.names or hand.name in swaps else hand.or_name
            slots = self._filled(hand.id, hand.slots, self.game.hand_size)
            if name in self.situation.dealt_in:
                slots = self._overlaid(slots, self.seat_hand(name).slots)
            late = hand.id not in (self.confirmed or (hand.id,)) and hand.at is not None
            maybe_folded = (hand.maybe_folded or late) and hand.id not in self.names
            named[name] = replace(hand, name=name, or_name=or_name, maybe_folded=maybe_folded, slots=slots)
        for typed in map(self.seat_hand, self.situation.dealt_in):
            if typed.id not in self.taken_off and any(slot.card for slot in typed.slots):
                named.setdefault(typed.name, typed)
        order = self.situation.order
        hands = sorted(named.values(), key=lambda hand: order.index(hand.name) if hand.name in order else len(order))
        hands = [hand for hand in hands if hand.name not in self.situation.folded]
        if self.game.family.may_share_last_card and (
            layout.board or self.situation.community or COMMUNITY in self.fixes
        ):
            hands = [replace(hand, slots=hand.slots[: self.game.hand_size - 1]) for hand in hands]
            return Layout(self._filled(BOARD, layout.board, 1), tuple(hands))
        return Layout(self._filled(BOARD, layout.board, self.game.board_size), tuple(hands), *self._others(layout))

    def _others(self, layout: Layout) -> tuple[tuple[tuple[Slot, ...], ...], int]:
        """As many boards as people have said, or else as the camera has seen."""
        seen, said, shared = layout.other_boards, self.situation.runs, layout.shared
        if said and said.times == 1:
            return (), 0
        if said:
            seen, shared = (*seen, *[()] * (said.times - 1 - len(seen))), shared if seen else said.shared
        size = self.game.board_size - shared
        return tuple(self._filled(place, own, size) for place, own in zip(BOARDS[1:], seen, strict=False)), shared

    def _overlaid(self, seen: tuple[Slot, ...], typed: tuple[Slot, ...]) -> tuple[Slot, ...]:
        """A hand that was tapped in, and then seen too. Where the two disagree, the card is in doubt."""
        in_places = self.game.family.order_matters
        unseen = [slot for slot in typed if slot.card and all(slot.card != other.card for other in seen)]
        slots = []
        for slot, in_its_place in zip(seen, typed, strict=False):
            other = next((each for each in unseen if each is in_its_place or not in_places), None)
            if slot.card and any(slot.card == each.card for each in typed):
                slot = replace(slot, guesses=slot.guesses[:1], sure=True, open=False)
            elif other:
                unseen.remove(other)
                doubt = replace(slot, guesses=slot.guesses + other.guesses, sure=False)
                slot = slot if slot.fixed else doubt if slot.sure else other
            slots.append(slot)
        return tuple(slots)

    def _filled(self, place: str, slots: tuple[Slot, ...], size: int) -> tuple[Slot, ...]:
        slots += tuple(Slot(SlotId(n, place)) for n in range(len(slots), size))
        return tuple(
            Slot(slot.id, (self.fixes[slot.id],), sure=True, fixed=True) if slot.id in self.fixes else slot
            for slot in slots
        )


def _is_whole(event: CardEvent) -> bool:
    return isinstance(event, Seen) and not event.interrupted


def _apply(cards: TableCards, event: CardEvent) -> TableCards:
    match event:
        case Seen():
            return replace(cards, seen=replace(event, interrupted=True) if cards.seen.interrupted else event)
        case Photographed():
            seen = replace(cards.seen, interrupted=False)
            return replace(cards, seen=seen, confirmed=None, ended=False, photographed=True)
        case Alert():
            return replace(cards, raised=(*cards.raised, (event, cards.seen)))
        case Ended():
            return replace(cards, ended=True, misdealt=event.misdeal)
        case Fixed():
            taken_off = cards.taken_off - {event.slot.place}
            return replace(cards, fixes={**cards.fixes, event.slot: event.card}, taken_off=taken_off)
        case Added():
            return replace(cards, added=(*cards.added, event.name))
        case TakenOff():
            # Cards that were tapped in are private again, and their places free.
            fixes = {slot: card for slot, card in cards.fixes.items() if slot.place != event.hand}
            return replace(cards, taken_off=cards.taken_off | {event.hand}, fixes=fixes)
        case Named():
            return replace(cards, names={**cards.names, event.hand: event.name}, money=_paid_as(cards, event))
        case Grouped():
            return replace(cards, grouping=event.grouping)
        case Confirmed():
            return replace(cards, confirmed=frozenset(shown.id for shown in cards.layout.hands))
        case Money():
            return replace(cards, money=event)


def _paid_as(cards: TableCards, named: Named) -> Money:
    """What a player paid follows a new name. A name that has its own amount is another player, who keeps it."""
    paid = cards.money.paid
    if not paid or named.name in paid:
        return cards.money
    renamed = {shown.name: named.name for shown in cards.layout.hands if shown.id == named.hand}
    return replace(cards.money, paid={renamed.get(name, name): amount for name, amount in paid.items()})
