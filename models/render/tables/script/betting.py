"""Chooses legal moves that bring a hand to the ending that was planned for it."""

from collections.abc import Collection
from random import Random

from tableside.poker.engine.betting import legal_bets, to_call
from tableside.poker.engine.events import Bet, BringIn, Call, Check, Fold, PlayerEvent
from tableside.poker.engine.state import Hand


def choose(rng: Random, hand: Hand, leaving: Collection[str], *, shove: bool) -> PlayerEvent:
    """Those `leaving` are to fold on this street, and with `shove` the rest are to get all in."""
    now = hand.round
    seat = hand.seat(name := now.queue[0])
    if now.bring_in:
        return BringIn(name)
    owed = to_call(hand, seat)
    staying = [other for other in now.queue[1:] if other not in leaving]
    if name in leaving and owed and (now.raises or not staying or rng.random() < 0.8):
        return Fold(name)
    # Somebody who is to fold has to be given a bet to fold to.
    settled = any(other.name in leaving and other.can_bet and other.bet >= now.bet for other in hand.live)
    forced = name not in leaving and (shove or (settled and not staying))
    keen = now.raises < 2 and rng.random() < (0.1 if owed else 0.3) and (name not in leaving or bool(staying))
    if (forced or keen) and (bets := legal_bets(hand, seat)):
        size = bets.most if shove and forced else now.bet + (hand.pot + owed) * rng.uniform(0.3, 0.9)
        unit = hand.stakes.chip * (5 if 100 < size < bets.most else 1)
        return Bet(name, bets.nearest(int(size // unit) * unit))
    return Call(name) if owed else Check(name)
