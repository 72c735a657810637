"""A hand's betting, as people read it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tableside.poker.engine.betting import to_call
from tableside.referee.hand.action import Action
from tableside.referee.hand.betting import with_last_chips
from tableside.referee.hand.events import Moved


class Listed(NamedTuple):
    street: int
    name: str
    action: Literal["fold", "check", "call", "bet", "raise"]
    to: int | None = None  # The player's total on the street, if it is sure.


def listed_moves(action: Action) -> Iterator[Listed]:
    """Blinds, bring-ins, draws and mucks are left out."""
    engine, played = action.engine, action.played
    is_priced = action.is_tracked or bool(action.prices.chips)
    known = {0: is_priced and action.knows_stakes}  # The bet to call.
    for n, move in enumerate(played):
        if not isinstance(move, Moved):
            continue
        if move.move == "fold":
            yield Listed(move.street, move.player, "fold")
        elif engine and move.move in ("check", "call", "bet") and move.player in action.cards.situation.dealt_in:
            hand = with_last_chips(engine.after(played[:n]), move)
            seat = hand.seat(move.player)
            if move.move == "bet":
                known[move.street] = is_priced and move.sure
                verb: Literal["bet", "raise"] = "raise" if hand.round.bet else "bet"
                yield Listed(move.street, move.player, verb, move.amount if known[move.street] else None)
            elif owed := to_call(hand, seat):
                sure = (known.get(move.street) or (is_priced and move.is_all_in)) and move.sure
                yield Listed(move.street, move.player, "call", seat.bet + owed if sure else None)
            else:
                yield Listed(move.street, move.player, "check")
