"""Names the winner only when no doubt could change it. Otherwise it asks."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from tableside.poker.cards import Card, Cards, known
from tableside.poker.errors import Impossible
from tableside.poker.showdown import Showdown, showdown
from tableside.poker.words import counted, listed
from tableside.referee.hand import Alert, Hand, Money, Slot, Spread

Status = Literal["playing", "asking", "leading", "final", "void"]

_MOST_TRIALS = 300
_MOST_CHOICES = 6


@dataclass(frozen=True, slots=True)
class Question:
    """About a card (`subject` is its slot), whose hand this is (the hand), or how the cards group."""

    kind: Literal["card", "seat", "grouping"]
    text: str
    subject: str = ""
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    result: Showdown | None = None
    why: str = ""  # Why there is no result, or why the result has no amounts.
    questions: tuple[Question, ...] = ()
    alerts: tuple[Alert, ...] = ()
    paid_out: bool = False


def judge(hand: Hand) -> Verdict:
    spread = hand.spread
    if twice := _twice(hand, (slot for slot in spread.slots if slot.sure)):
        why = f"{listed([str(card) for card in twice])} is on the table twice"
        ruling = f"{why}. If both are read right, the deck is fouled: every chip goes back."
        return Verdict("void", why=ruling, alerts=(Alert("duplicate-card", ruling),))
    if not spread.hands or any(not slot.card and not slot.open for slot in spread.board):
        return Verdict("void", why="No hand was shown down.") if hand.ended else Verdict("playing")
    if len(spread.hands) > hand.game.most_players:
        why = f"There are {len(spread.hands)} hands, and {hand.game.title} takes at most {hand.game.most_players}."
        return Verdict("void", why=why, alerts=(Alert("wrong-card-count", why),))
    if verdict := _incomplete(hand):
        return verdict

    money, why = hand.money, ""
    try:
        result = _settle(hand, spread, money, {})
    except Impossible as error:
        # Cards can change after the amounts were typed. The shares still hold.
        money, why = Money(), str(error)
        result = _settle(hand, spread, money, {})
    if questions := _grouping_doubt(hand, result) or _card_doubts(hand, money) or _seat_doubts(hand, result):
        return _asking("unsure-card", questions)
    # Only the host knows when the last hand has been tapped in.
    final = hand.confirmed or hand.ended or not (hand.seen.more_to_show or hand.source == "typed")
    return Verdict("final" if final else "leading", result, why, paid_out=(money.pot, money.paid) != (None, None))


def _asking(kind: str, questions: Sequence[Question]) -> Verdict:
    why = " ".join(question.text for question in questions)
    return Verdict("asking", why=why, questions=tuple(questions), alerts=(Alert(kind, why),))


def _twice(hand: Hand, slots: Iterable[Slot]) -> list[Card]:
    in_deck = Counter(hand.game.deck)
    return [card for card, seen in Counter(known(slot.card for slot in slots)).items() if seen > max(in_deck[card], 1)]


def _incomplete(hand: Hand) -> Verdict | None:
    """Cards that are missing, or that cannot be what they seem, are asked about whatever they might change."""
    short = []
    for shown in hand.spread.hands:
        if empty := [slot for slot in shown.slots if not slot.card and not slot.open]:
            has = counted(len(shown.slots) - len(empty))
            text = f"{shown.name} has {has}, and a hand of {hand.game.title} has {len(shown.slots)}."
            short.append(Question("card", text, empty[0].id))
    if short:
        return _asking("wrong-card-count", short)
    twice = _twice(hand, hand.spread.slots)
    odd = [
        slot for slot in hand.spread.slots if slot.card not in hand.game.deck or (slot.card in twice and not slot.sure)
    ]
    return _asking("unsure-card", [_which_card(hand, slot) for slot in odd]) if odd else None


def _which_card(hand: Hand, slot: Slot) -> Question:
    owner = next((shown.name for shown in hand.spread.hands if slot in shown.slots), None)
    where = f"in {owner}'s hand" if owner else "on the board"
    choices = tuple(str(card) for card in slot.guesses[:3] if card in hand.game.deck)
    if slot.card and slot.card.is_joker and not choices:
        return Question("card", f"There is a joker {where}, and this game has none. Which card is it?", slot.id)
    if not choices:
        return Question("card", f"A card {where} could not be read. Which is it?", slot.id)
    return Question(
        "card", f"Is this card {where} {listed([f'the {card}' for card in choices], 'or')}?", slot.id, choices
    )


def _settle(hand: Hand, spread: Spread, money: Money, swaps: Mapping[str, Card]) -> Showdown:
    def cards(slots: tuple[Slot, ...]) -> Cards:
        return known(swaps.get(slot.id, slot.card) for slot in slots)

    hands = {shown.name: cards(shown.slots) for shown in spread.hands}
    return showdown(hand.game, cards(spread.board), hands, pot=money.pot, paid=money.paid, chip=money.chip)


def _grouping_doubt(hand: Hand, result: Showdown) -> list[Question]:
    def winners(outcome: Showdown) -> object:
        return {frozenset(outcome.hands[name]): share for name, share in outcome.shares.items()}

    def differs(rival: Spread) -> bool:
        try:
            # With side pots even the losers' order counts, so any other grouping matters.
            return bool(hand.money.paid) or winners(_settle(hand, rival, Money(), {})) != winners(result)
        except Impossible:
            return True

    if not any(differs(rival) for rival in hand.spreads[1:]):
        return []
    text = "The cards can be grouped in more than one way, and the winner depends on which."
    return [Question("grouping", text, choices=tuple(_spelled(spread) for spread in hand.spreads[:_MOST_CHOICES]))]


def _spelled(spread: Spread) -> str:
    groups = (spread.board, *(shown.slots for shown in spread.hands))
    return " | ".join(" ".join(str(slot.card or "?") for slot in slots) for slots in groups if slots)


def _card_doubts(hand: Hand, money: Money) -> list[Question]:
    unsure = [slot for slot in hand.spread.slots if not slot.sure or len(slot.guesses) > 1]
    taken = Counter(slot.card for slot in hand.spread.slots if slot not in unsure)
    free = [card for card, copies in Counter(hand.game.deck).items() if copies > taken[card]]
    options = {slot.id: [card for card in free if slot.open or card in slot.guesses] for slot in unsure}

    def outcome(spread: Spread, swaps: Mapping[str, Card]) -> object:
        places = {shown.name: frozenset(slot.id for slot in shown.slots) for shown in spread.hands}
        return [
            {places[name]: part for name, part in pot.shares.items()}
            for pot in _settle(hand, spread, money, swaps).pots
        ]

    def matters(swaps: Mapping[str, Card]) -> bool:
        try:
            return any(outcome(spread, swaps) != likeliest for spread in hand.spreads)
        except Impossible:  # Two of the swaps are the same card.
            return False

    likeliest = outcome(hand.spread, {})
    telling = [slot for slot in unsure if any(matters({slot.id: card}) for card in options[slot.id])]
    if not telling and len(unsure) > 1:
        together = (dict(zip(options, cards, strict=True)) for cards in product(*options.values()))
        if math.prod(map(len, options.values())) > _MOST_TRIALS or any(map(matters, together)):
            telling = unsure
    return [_which_card(hand, slot) for slot in telling]


def _seat_doubts(hand: Hand, result: Showdown) -> list[Question]:
    questions = []
    for shown in hand.spread.hands:
        if shown.name in result.shares or hand.money.paid:
            if shown.or_name:
                text = f"Is this hand {shown.name}'s or {shown.or_name}'s?"
                questions.append(Question("seat", text, shown.id, (shown.name, shown.or_name)))
            elif shown.maybe_folded:
                text = f"This hand may have been folded. Is {shown.name} still in the pot with it?"
                questions.append(Question("seat", text, shown.id, (shown.name,)))
    return questions
