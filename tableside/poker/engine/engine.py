"""One engine for every game. A hand is a fold over its events, so undo and recovery are both a replay."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Literal

from tableside.poker.engine import betting, dealing, ending, events, stub
from tableside.poker.engine.betting import BetRange
from tableside.poker.engine.events import Event
from tableside.poker.engine.stakes import Setup
from tableside.poker.engine.state import Hand, Seat, Stub, TaskKind
from tableside.poker.errors import Impossible
from tableside.poker.rulings import conduct, misdeals, redeals
from tableside.poker.rulings.ruling import Irregular, Rule

_HANDLERS: dict[type[Event], Callable[[Hand, Any], Hand]] = {
    events.DealCards: dealing.deal,
    events.DealBoard: dealing.deal_board,
    events.OtherBoard: dealing.other_board,
    events.ThrowAway: dealing.throw_away,
    events.Discard: dealing.discard,
    events.KeepCard: dealing.keep_card,
    events.Roll: dealing.roll,
    events.BuyUp: dealing.buy_up,
    events.Straddle: betting.straddle,
    events.BringIn: betting.bring_in,
    events.Fold: betting.fold,
    events.Check: betting.check,
    events.Call: betting.call,
    events.Bet: betting.bet,
    events.Announce: conduct.announce,
    events.Push: conduct.push,
    events.ForwardMotion: conduct.forward_motion,
    events.TakeBack: conduct.take_back,
    events.Splash: conduct.splash,
    events.Show: ending.show,
    events.ShowPart: ending.show_part,
    events.Muck: ending.muck,
    events.AwardPot: ending.award_pot,
    events.Chop: ending.chop,
    events.DeadHand: ending.dead_hand,
    events.Misdeal: misdeals.misdeal,
    events.Exposed: misdeals.exposed,
    events.DeclareAllIn: misdeals.declare_all_in,
    events.BoxedCard: misdeals.boxed_card,
    events.ExtraCards: misdeals.extra_cards,
    events.WrongCardCount: misdeals.wrong_card_count,
    events.DealtOut: misdeals.dealt_out,
    events.FouledDeck: misdeals.fouled_deck,
    events.StrayJoker: misdeals.stray_joker,
    events.BurnError: redeals.burn_error,
    events.Premature: redeals.premature,
    events.TooManyFlopCards: redeals.too_many_flop_cards,
    events.Reordered: redeals.reordered,
}


@dataclass(frozen=True, slots=True)
class Turn:
    """What the hand is waiting for."""

    kind: TaskKind | Literal["bet", "show"]
    player: str | None  # None for the board
    actions: tuple[type[Event], ...]  # the events that are legal for that player
    to_call: int = 0  # the chips that a call, or the bring-in, takes
    bets: BetRange | None = None
    down: int = 0  # cards to deal; for a discard the most allowed
    up: int = 0
    burns: int = 0  # cards to burn first
    shuffle: bool = False  # whether to shuffle the stub first, after a dealing error


def start(setup: Setup) -> Hand:
    """Post the antes and blinds, and wait for the first card."""
    seats = tuple(Seat(name, stack, setup.has_money) for name, stack in setup.stacks.items())
    hand = reduce(betting.post, setup.forced_bets, Hand(setup, seats, Stub(len(setup.game.deck))))
    return _advance(dealing.plan_street(hand, 0))


def apply(hand: Hand, event: Event) -> Hand:
    """The hand after `event`. Raises `Irregular` for what the host may let stand, and `Impossible` for the rest."""
    if hand.result and hand.result.void:
        raise Impossible("The hand is void. Deal a new one, or undo.")
    after = _let_stand(hand, event.event) if isinstance(event, events.LetStand) else _handle(hand, event)
    # An action can be taken back, or matched to its chips, only until something else changes at the table.
    stale = after.last is hand.last and replace(after, rulings=hand.rulings) != hand
    return replace(_advance(after), events=(*hand.events, event), last=None if stale else after.last)


def replay(setup: Setup, history: Iterable[Event]) -> Hand:
    return reduce(apply, history, start(setup))


def turn(hand: Hand) -> Turn | None:
    """Who acts and what they may do, or None once the hand is over."""
    if hand.phase == "over":
        return None
    if hand.phase == "showdown":
        return Turn("show", ending.show_order(hand)[0], (events.Show, events.Muck))
    if hand.phase == "betting":
        return _betting_turn(hand)
    task = hand.tasks[0]
    if task.kind == "place":
        return Turn("place", task.player, ())
    action = {
        "deal": events.DealCards,
        "replace": events.DealCards,
        "board": events.DealBoard,
        "throw-away": events.ThrowAway,
        "discard": events.Discard,
        "offer": events.KeepCard,
        "roll": events.Roll,
        "buy-up": events.BuyUp,
    }[task.kind]
    down = hand.game.draw_limit(len(hand.seats)) if task.kind == "discard" else task.down
    waiting = Turn(task.kind, task.player or None, (action,), down=down, up=task.up)
    if task.kind not in ("deal", "board") or stub.has_begun(hand):
        return waiting
    return replace(waiting, burns=stub.burns_pending(hand), shuffle=hand.street_index in hand.stub.shuffle_before)


def _betting_turn(hand: Hand) -> Turn:
    seat = hand.seat(hand.round.queue[0])
    matching = events.BringIn if hand.round.bring_in else events.Call if hand.round.bet > seat.bet else events.Check
    actions: list[type[Event]] = []
    for action in (events.Fold, matching):
        try:
            _handle(hand, action(seat.name))
        except Irregular:
            continue
        actions.append(action)
    if bets := betting.legal_bets(hand, seat):
        actions.append(events.Bet)
    return Turn("bet", seat.name, tuple(actions), betting.to_call(hand, seat), bets)


def _handle(hand: Hand, event: Event) -> Hand:
    if isinstance(event, events.DealCards | events.DealBoard) and hand.phase == "betting":
        hand.object(Rule.PREMATURE_CARD, f"No card is due yet: {hand.waiting_for()}.")
        hand = _advance(hand.with_round(queue=()))
    if type(event) not in _HANDLERS:
        raise Impossible("That cannot be let stand twice.")
    return _HANDLERS[type(event)](hand, event)


def _let_stand(hand: Hand, event: Event) -> Hand:
    try:
        apply(hand, event)
    except Irregular as objection:
        hand = hand.rule(Rule.LET_STAND, f"The host lets it stand. {objection}")
    return replace(_handle(replace(hand, letting_stand=True), event), letting_stand=False)


def _advance(hand: Hand) -> Hand:
    """Do all that needs nobody's word, until the hand waits for something."""
    while hand.phase != "over":
        if len(hand.live) == 1:
            return ending.finish(hand)
        if hand.tasks:
            break
        if hand.phase == "showdown":
            return hand if ending.show_order(hand) else ending.finish(hand)
        if hand.phase == "dealing" and (hand.street_index or not hand.setup.bomb_pot):
            hand = betting.open_round(hand)
        if queue := betting.still_to_act(hand):
            return hand.with_round(queue=queue)
        hand = betting.close_round(hand)
        if hand.street_index + 1 < len(hand.game.streets):
            hand = dealing.plan_street(hand, hand.street_index + 1)
        else:
            hand = replace(hand, phase="showdown")
    return hand
