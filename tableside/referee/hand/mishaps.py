"""Puts what went wrong to the engine, even when it is not tracking the hand."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tableside.follow.events import Layout
from tableside.poker.engine import engine, events, state
from tableside.poker.engine.events import Event
from tableside.poker.engine.stakes import Setup
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.rulings.ruling import Rule, Ruling
from tableside.referee.hand.betting import deal_on
from tableside.referee.hand.events import Mishap
from tableside.referee.hand.mishap_kinds import CONDUCT, DEALING, MishapKind, as_event, kind_of

VOIDING = (Rule.MISDEAL, Rule.FOULED_DECK)
OF_THE_BOARD = ("missed-burn", "double-burn", "too-many-flop-cards", "board-changed")


def mishaps(game: Game) -> list[MishapKind]:
    return [entry for entry in (*DEALING, *CONDUCT) if entry.applies(game)]


def is_beside_the_play(mishap: Mishap) -> bool:
    """Such as asking to see a hand. It has a ruling, but changes nothing that the engine knows."""
    return any(entry.kind == mishap.kind and not entry.event for entry in CONDUCT)


def ruling_apart(game: Game, players: Sequence[str], mishap: Mishap, acted: int, *, is_known: bool) -> Ruling:
    """For one that the hand's own engine is not told of. Unless it `is_known` who has `acted`, both cases are given."""
    if in_general := kind_of(game, mishap).in_general:
        return replace(in_general(mishap.player), until=mishap.street)
    players = players or tuple(filter(None, [mishap.player]))
    rule = partial(ruling_on, game, players, mishap.street, as_event(game, mishap))
    ruling = rule(acted=acted)
    if is_known or ruling.rule in VOIDING or (late := rule(acted=1)) == ruling:
        return ruling
    return replace(ruling, steps=(*ruling.steps, f"But if someone has acted: {' '.join(late.steps)}"))


def _checked_to(game: Game, players: Sequence[str], street: int, *, acted: int = 0) -> state.Hand:
    """A hand in which everyone has checked their way to `street`, and `acted` players have acted on it."""
    names = [*players, *(f"Seat {n + 1}" for n in range(len(players), 2))][: game.most_players]
    hand = deal_on(engine.start(Setup.without_money(game, names)), Layout())
    while (turn := engine.turn(hand)) and turn.player and turn.kind not in ("show", "place"):
        if hand.street_index >= street and turn.kind == "bet":
            if not acted or len(hand.round.queue) == 1:
                break
            acted -= 1
        hand = deal_on(engine.apply(hand, _quietest(turn, turn.player)), Layout())
    return hand


def _quietest(turn: engine.Turn, player: str) -> Event:
    if turn.kind == "discard":
        return events.Discard(player, (None,))  # With nobody drawing there would be no burn to rule on.
    if turn.kind == "offer":
        return events.KeepCard(player, True)
    if turn.kind == "buy-up":
        return events.BuyUp(player, False)
    return events.Check(player)


def ruling_on(game: Game, players: Sequence[str], street: int, event: Event, *, acted: int = 0) -> Ruling:
    """`players` go clockwise from the button's left. For a premature card, `street` is the one still being bet."""
    before = _checked_to(game, players, street, acted=acted)
    new = engine.apply(before, event).rulings[len(before.rulings) :]
    if not new:
        raise Impossible("There is nothing to rule on.")
    return new[0]
