"""Names the winner only when no doubt could change it. Otherwise it asks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tableside.follow.events import EXTRA, TROUBLES, Alert, Slot
from tableside.poker.cards.deck import Card, known
from tableside.poker.errors import Impossible
from tableside.poker.showdown.open_face import Score
from tableside.poker.showdown.winners import Showdown
from tableside.poker.words import counted, listed
from tableside.referee.hand.cards import TableCards
from tableside.referee.hand.events import Money
from tableside.referee.verdict.doubts import Question, doubts, is_it_folded, which_card, which_grouping, wrong_game
from tableside.referee.verdict.settling import settle

Status = Literal["playing", "asking", "leading", "final", "void"]

_IF_FOULED = (
    "If one of them is misread, tap it and name the right card.",
    "Otherwise call it under Something went wrong, put the deck right, and deal again with the button where it is.",
)
_IF_SHORT = ("If a card is hidden, spread the hand or tap the card in.", "A hand that really is short is dead.")


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    result: Showdown | None = None
    why: str = ""  # Why there is no result, or why the result has no amounts.
    questions: tuple[Question, ...] = ()
    alerts: tuple[Alert, ...] = ()
    paid_out: bool = False
    score: Score | None = None  # In Open-Face, in place of a result.
    waits: str = ""  # Why a result only leads, if that is not simply for more hands to be shown.


def judge(cards: TableCards) -> Verdict:
    if twice := _twice(cards, (slot for slot in cards.layout.slots if _is_beyond_doubt(cards, slot))):
        why = f"{listed([str(card) for card in twice])} {'are' if len(twice) > 1 else 'is'} on the table twice"
        ruling = f"{why}. If both are read right, the deck is fouled: every chip goes back."
        return Verdict("void", why=ruling, alerts=(Alert("duplicate-card", ruling, _IF_FOULED),))
    cards = _turned_up(cards)
    layout = cards.layout
    if not _is_showdown(cards):
        why = "It was a misdeal." if cards.misdealt else "No hand was shown down."
        return Verdict("void", why=why) if cards.ended else Verdict("playing")
    if cards.seen.cards_each and not (cards.grouping or cards.fixes or cards.taken_off):
        return _asking(cards, "wrong-card-count", [which_grouping(cards, wrong_game(cards))])
    # The camera keeps a folded hand's cards to itself, so nothing can say whether they matter.
    if withheld := [
        shown for shown in layout.hands if shown.maybe_folded and not all(slot.card for slot in shown.slots)
    ]:
        return _asking(cards, "unsure-card", list(map(is_it_folded, withheld)))
    if len(layout.hands) > cards.game.most_players:
        why = f"There are {len(layout.hands)} hands, and {cards.game.title} takes at most {cards.game.most_players}."
        return Verdict("void", why=why, alerts=(Alert("wrong-card-count", why),))
    if verdict := _incomplete(cards):
        return verdict

    money, why = cards.money, ""
    try:
        outcome = settle(cards, layout, money, {})
    except Impossible as error:
        # Cards can change after the amounts were typed. The shares still hold.
        money, why = Money(), str(error)
        outcome = settle(cards, layout, money, {})
    if questions := doubts(cards, money, outcome):
        return _asking(cards, "unsure-card", questions)
    status: Status = "final" if _nobody_else_shows(cards) else "leading"
    if isinstance(outcome, Score):
        return Verdict(status, score=outcome)
    return Verdict(status, outcome, why, paid_out=(money.pot, money.paid) != (None, None))


def _turned_up(cards: TableCards) -> TableCards:
    hidden = {shown.id for shown in cards.layout.hands} - {shown.id for shown in cards.shown_down}
    return replace(cards, taken_off=cards.taken_off | hidden) if hidden else cards


def _is_showdown(cards: TableCards) -> bool:
    game, hands = cards.game, cards.layout.hands
    # Once a pot with two hands face up has been pushed or cleared away, the whole board was there to be read.
    is_played_out = cards.seen.all_in and len(hands) > 1 and (cards.ended or cards.seen.pot_to)
    if not hands or not (is_played_out or all(slot.is_face_up for slot in cards.layout.board_slots)):
        return False
    is_short = (hand.name for hand in hands if not all(slot.is_face_up for slot in hand.slots))
    if game.family.has_betting and not cards.ended and any(name in cards.seen.face_down for name in is_short):
        return False  # The rest of that hand has yet to be turned up.
    if game.family.has_rows:
        # Rows fill in turn, so a gap is a fault only once the cards are gone.
        set_ = [all(slot.is_face_up for slot in shown.slots) for shown in hands]
        waiting = not all(set_) or len(hands) < len(cards.situation.live)
        return len(hands) > 1 and any(set_) and (cards.ended or not waiting)
    # One stud player's last card is not yet the last street. The camera says when that has gone round.
    is_followed = cards.seen.dealt_in and not (cards.ended or cards.fixes)
    return not game.family.has_up_cards or (cards.seen.street if is_followed else cards.street) == len(game.streets) - 1


def _nobody_else_shows(cards: TableCards) -> bool:
    live, shown = set(cards.situation.live), {shown.name for shown in cards.layout.hands}
    if cards.seen.more_to_deal and not (cards.confirmed or cards.ended):
        return False
    if cards.confirmed or (live and live == shown):
        return True
    if cards.situation.street is not None:
        # The ledger moves on this, and the betting says that someone is still in: a camera may have missed them.
        return False
    # Only the host knows when the last hand has been tapped in.
    return all(shown.at for shown in cards.layout.hands) and (cards.ended or not cards.seen.more_to_show)


def _asking(cards: TableCards, kind: str, questions: Sequence[Question], steps: tuple[str, ...] = ()) -> Verdict:
    why = " ".join(dict.fromkeys(question.text for question in questions))
    if cards.seen.trouble and questions[0].kind == "card":
        kind, why, steps = "unsure-card", TROUBLES[cards.seen.trouble], ()
    return Verdict("asking", why=why, questions=tuple(questions), alerts=(Alert(kind, why, steps),))


def _is_beyond_doubt(cards: TableCards, slot: Slot) -> bool:
    return slot.fixed or (slot.sure and not cards.seen.trouble)


def _twice(cards: TableCards, slots: Iterable[Slot]) -> list[Card]:
    in_deck = Counter(cards.game.deck)
    return [card for card, seen in Counter(known(slot.card for slot in slots)).items() if seen > max(in_deck[card], 1)]


def _incomplete(cards: TableCards) -> Verdict | None:
    """Cards that are missing, or that cannot be what they seem, are asked about whatever they might change."""
    short = []
    for shown in cards.layout.hands:
        if empty := [slot for slot in shown.slots if not slot.is_face_up]:
            has = counted(len(shown.slots) - len(empty))
            text = f"{shown.name} has {has}, and a hand of {cards.game.title} has {len(shown.slots)}."
            short.append(Question("card", text, str(empty[0].id)))
    if short:
        # A card too many may be a scrap of the others, if it or one of them is doubtful.
        long = {shown.id.rstrip(EXTRA) for shown in cards.layout.hands if shown.id.endswith(EXTRA)}
        held = (slot for shown in cards.layout.hands if shown.id.rstrip(EXTRA) in long for slot in shown.slots)
        is_doubtful = any(slot.is_face_up and not slot.sure for slot in held)
        # Where the betting leaves the camera in doubt of a showdown, one card may be a winner's tease.
        is_doubtful |= cards.seen.more_to_show and not long and any(move.kind == "chips" for move in cards.seen.moves)
        is_doubtful |= cards.game.family.has_rows and cards.source == "camera"  # Of so many, one is easily hidden.
        return _asking(cards, "unsure-card" if is_doubtful else "wrong-card-count", short, _IF_SHORT)
    twice = _twice(cards, cards.layout.slots)
    odd = [
        slot
        for slot in cards.layout.slots
        if slot.card not in cards.game.deck or (slot.card in twice and not _is_beyond_doubt(cards, slot))
    ]
    return _asking(cards, "unsure-card", [which_card(cards, slot) for slot in odd]) if odd else None
