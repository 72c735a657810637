"""The doubts that could change a result, as questions for the table."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Literal

from tableside.follow.events import Layout, Shown, Slot, SlotId
from tableside.poker.cards.deck import Card
from tableside.poker.errors import Impossible
from tableside.poker.words import counted, listed
from tableside.referee.hand.cards import TableCards
from tableside.referee.hand.events import Money
from tableside.referee.verdict.settling import Outcome, settle, takings

_MOST_TRIALS = 300
_MOST_CHOICES = 6


@dataclass(frozen=True, slots=True)
class Question:
    """About a card (`subject` is its slot), whose hand this is (the hand), or how the cards group."""

    kind: Literal["card", "seat", "grouping"]
    text: str
    subject: str = ""
    choices: tuple[str, ...] = ()
    still_in: bool = False  # It asks whether the one player in `choices` has folded, and not whose the hand is.


def doubts(cards: TableCards, money: Money, outcome: Outcome) -> list[Question]:
    """`outcome` is that of the likeliest reading."""
    about_cards = _grouping_doubt(cards, outcome) or _card_doubts(cards, money) or _short_winners(cards, outcome)
    return about_cards or _seat_doubts(cards, outcome)


def which_card(cards: TableCards, slot: Slot) -> Question:
    owner = next((shown.name for shown in cards.layout.hands if slot in shown.slots), None)
    where = f"in {owner}'s hand" if owner else "on the board"
    choices = tuple(str(card) for card in slot.guesses[:3] if card in cards.game.deck)
    if slot.card and slot.card.is_joker and not choices:
        return Question("card", f"There is a joker {where}, and this game has none. Which card is it?", str(slot.id))
    if not choices:
        return Question("card", f"A card {where} could not be read. Which is it?", str(slot.id))
    return Question(
        "card", f"Is this card {where} {listed([f'the {card}' for card in choices], 'or')}?", str(slot.id), choices
    )


def is_it_folded(shown: Shown) -> Question:
    if shown.or_name:
        return Question(
            "seat", f"Is this hand {shown.name}'s or {shown.or_name}'s?", shown.id, (shown.name, shown.or_name)
        )
    text = f"This hand may have been folded. Is {shown.name} still in the pot with it?"
    return Question("seat", text, shown.id, (shown.name,), still_in=True)


def wrong_game(cards: TableCards) -> str:
    each, game = cards.seen.cards_each, cards.game
    return f"Every hand has {counted(each)}, and a hand of {game.title} has {game.hand_size}. Is that the right game?"


def which_grouping(cards: TableCards, text: str) -> Question:
    return Question("grouping", text, choices=tuple(_spelled(layout) for layout in cards.layouts[:_MOST_CHOICES]))


def _grouping_doubt(cards: TableCards, result: Outcome) -> list[Question]:
    def winners(layout: Layout, outcome: Outcome) -> object:
        held = {shown.name: frozenset(slot.card for slot in shown.slots) for shown in layout.hands}
        return {held[name]: share for name, share in takings(outcome)[0].items()}

    def differs(rival: Layout) -> bool:
        try:
            # With side pots even the losers' order counts, so any other grouping matters.
            return bool(cards.money.paid) or winners(rival, settle(cards, rival, Money(), {})) != likeliest
        except Impossible:
            return True

    likeliest = winners(cards.layout, result)
    if not any(differs(rival) for rival in cards.layouts[1:]):
        return []
    return [which_grouping(cards, "The cards can be grouped in more than one way, and the winner depends on which.")]


def _spelled(layout: Layout) -> str:
    boards = " / ".join(map(_spelled_slots, (layout.board, *layout.other_boards)))
    return " | ".join(filter(None, (boards, *(_spelled_slots(shown.slots) for shown in layout.hands))))


def _spelled_slots(slots: tuple[Slot, ...]) -> str:
    return " ".join(str(slot.card or "?") for slot in slots)


def _card_doubts(cards: TableCards, money: Money) -> list[Question]:
    unsure = [slot for slot in cards.layout.slots if not slot.sure or len(slot.guesses) > 1]
    taken = Counter(slot.card for slot in cards.layout.slots if slot not in unsure)
    free = [card for card, copies in Counter(cards.game.deck).items() if copies > taken[card]]
    options = {slot.id: [card for card in free if slot.open or card in slot.guesses] for slot in unsure}

    def outcome(layout: Layout, swaps: Mapping[SlotId, Card]) -> object:
        places = {shown.name: frozenset(slot.id for slot in shown.slots) for shown in layout.hands}
        pots = takings(settle(cards, layout, money, swaps))
        return [{places[name]: part for name, part in pot.items()} for pot in pots]

    def matters(swaps: Mapping[SlotId, Card]) -> bool:
        try:
            return any(outcome(layout, swaps) != likeliest for layout in cards.layouts)
        except Impossible:  # Two of the swaps are the same card.
            return False

    likeliest = outcome(cards.layout, {})
    telling = [slot for slot in unsure if any(matters({slot.id: card}) for card in options[slot.id])]
    if not telling and len(unsure) > 1:
        together = (dict(zip(options, picks, strict=True)) for picks in product(*options.values()))
        if math.prod(map(len, options.values())) > _MOST_TRIALS or any(map(matters, together)):
            telling = unsure
    return [which_card(cards, slot) for slot in telling]


def _short_winners(cards: TableCards, result: Outcome) -> list[Question]:
    """A hand that is a card short is dead, whatever that card would have been."""
    winners = (shown for shown in cards.layout.hands if any(shown.name in pot for pot in takings(result)))
    return [which_card(cards, slot) for shown in winners for slot in shown.slots if slot.may_be_missing]


def _take_the_same(cards: TableCards, result: Outcome, shown: Shown) -> bool:
    """Two players who tie get as much whichever hand is whose."""
    return not cards.money.paid and all(pot.get(shown.name) == pot.get(shown.or_name) for pot in takings(result))


def _seat_doubts(cards: TableCards, result: Outcome) -> list[Question]:
    questions = []
    seen = set(cards.seen.dealt_in or (shown.name for shown in cards.seen.layouts[0].hands))
    is_unnamed = cards.photographed or (seen and seen.isdisjoint(cards.situation.dealt_in))
    knows_the_players = cards.situation.street is not None or (is_unnamed and cards.situation.dealt_in)
    unshown = tuple(name for name in cards.situation.live if all(shown.name != name for shown in cards.layout.hands))
    for shown in cards.layout.hands:
        if shown.name in takings(result)[0] or cards.money.paid:
            if knows_the_players and shown.name not in cards.situation.dealt_in:
                questions.append(Question("seat", f"Whose hand is {_spelled_slots(shown.slots)}?", shown.id, unshown))
            elif shown.maybe_folded or (shown.or_name and not _take_the_same(cards, result, shown)):
                questions.append(is_it_folded(shown))
    return questions
