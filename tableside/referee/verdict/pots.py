"""A whole hand's verdict: by people's word, by the last player in, or by the cards, and then the pots."""

from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from typing import TYPE_CHECKING

from tableside.follow.events import Alert, Ended, Layout
from tableside.poker.cards.deck import known, spell
from tableside.poker.engine import engine
from tableside.poker.engine.ending import BY_THE_HOST, CHOPPED
from tableside.poker.engine.events import AwardPot
from tableside.poker.engine.state import Hand
from tableside.poker.errors import Impossible
from tableside.poker.showdown.pots import Pot
from tableside.poker.showdown.winners import Showdown, awarded, settle
from tableside.poker.words import listed
from tableside.referee.hand import betting
from tableside.referee.hand.events import Awarded, Chopped, Moved
from tableside.referee.verdict.audit import audited
from tableside.referee.verdict.judge import Verdict, judge

if TYPE_CHECKING:
    from tableside.referee.hand.action import Action


def judge_hand(action: "Action") -> tuple[Verdict, Hand | None]:
    """Where the money is tracked, with the engine's hand, its pots pushed."""
    cards, hand, award = action.cards, action.betting, action.last(Awarded)
    if action.voided:
        return Verdict("void", why=action.voided.verdict), hand
    if action.is_skipped:
        return Verdict("void", why="The host skipped this hand, so no chips moved."), None
    if hand and award:
        hand = engine.apply(hand, AwardPot(award.parts))
    if hand and hand.result:
        verdict = Verdict("final", _with_returned(hand), paid_out=True)
    elif cards.situation.over:
        verdict = _unopposed(action)
    else:
        verdict, hand = _by_the_cards(action)
    if not action.is_awarded:
        verdict = _with_pot_pushed(action, audited(action, verdict))
    return replace(verdict, paid_out=False) if hand and (action.guesses or action.needs_pot_agreed) else verdict, hand


def _unopposed(action: "Action") -> Verdict:
    cards, money = action.cards, action.cards.money
    pot = money.pot or sum((money.paid or {}).values())
    if award := action.last(Awarded):
        result = awarded(cards.game, award.parts, pot, money.chip, BY_THE_HOST)
    elif action.last(Chopped):
        result = awarded(cards.game, dict.fromkeys(cards.situation.live, 1), pot, money.chip, CHOPPED)
    else:
        result = settle(cards.game, [()], {}, {}, [Pot(pot, cards.situation.live)], {}, money.chip)
        # A hand that made the others muck is named.
        shown = judge(cards).result if action.seen.mucked else None
        result = shown if shown and shown.shares == result.shares else result
    return Verdict("final", result, paid_out=pot > 0)


def _by_the_cards(action: "Action") -> tuple[Verdict, Hand | None]:
    cards, hand, verdict = action.cards, action.betting, judge(action.cards)
    if action.opened.mode != "full" or verdict.status == "playing" or (verdict.status == "void" and verdict.alerts):
        return verdict, None
    if verdict.status == "void" or (hand and hand.phase in ("dealing", "betting")):
        return Verdict("playing", why="The table was cleared before this hand was settled." * cards.ended), None
    if verdict.score and set(verdict.score.hands) != set(cards.situation.dealt_in):
        return Verdict("playing", why="Every player's rows are needed for the score."), None
    if not hand or not verdict.result:
        return verdict, None
    # Only the engine knows the antes, the dead money and who gave up first.
    shown = tuple(each for each in cards.layout.hands if each.name in verdict.result.hands)
    hand = betting.Engine(hand.setup, Layout(cards.layout.board, shown)).after(action.played)
    try:
        hands = [(each.name, known(slot.card for slot in each.slots)) for each in shown]
        hand = betting.shown_down(hand, hands, (known(slot.card for slot in own) for own in cards.layout.other_boards))
    except Impossible as error:
        return Verdict("asking", why=str(error)), None
    verdict = Verdict(verdict.status, _with_returned(hand), paid_out=True)
    # Bets on an empty table may be those of the next deal, made by players who never finished this one.
    since = dropwhile(lambda event: not isinstance(event, Ended), action.events)
    if cards.confirmed is None and any(isinstance(e, Moved) and e.move != "muck" and e.by == "tap" for e in since):
        verdict = replace(verdict, status="leading", waits="These cards were cleared before the betting ended.")
    return verdict, hand


def _with_returned(hand: Hand) -> Showdown:
    """The engine hands an uncalled bet back as its round closes, but those chips are still on the table."""
    assert hand.result and hand.result.showdown
    return replace(hand.result.showdown, uncalled=dict(Counter(hand.result.showdown.uncalled) + Counter(hand.returned)))


def _with_pot_pushed(action: "Action", verdict: Verdict) -> Verdict:
    """An alert if it went to a shown hand that is due nothing."""
    result, cards, takers = verdict.result, action.cards, action.seen.pot_to
    if not result or not takers or not set(takers) <= set(result.hands):
        return verdict
    due = {*result.uncalled, *(name for pot in result.pots for name in pot.shares)}
    # Where the bets are not known, a loser may be taking a side pot or a returned bet, with the rest still to go.
    may_be_due = not action.is_counted and (cards.situation.all_in or len(result.hands) > 2) and not cards.ended
    if due.intersection(takers) or may_be_due:
        return verdict
    holding = {name: f"{name} with {spell(cards)}" for name, cards in result.hands.items()}
    winners = listed([holding[name] for name in result.shares])
    message = (
        f"The pot went to {listed([holding[name] for name in takers])}, but it belongs to {winners}: {result.reason}."
    )
    steps = (f"Push the pot to {listed(list(result.shares))}.", "If a card is misread, tap it and name the right one.")
    return replace(verdict, alerts=(*verdict.alerts, Alert("pot-misawarded", message, steps)))
