"""Who was really dealt in, and who really has the button."""

import re
from dataclasses import replace
from itertools import count

from tableside.follow.events import Seen
from tableside.night.events import Deal
from tableside.poker.engine.stakes import Setup, Stakes
from tableside.poker.order import starting_with
from tableside.referee.hand.events import Opened


def players_seen(opened: Opened, seen: Seen) -> tuple[str, ...]:
    """None, if that is more than the game takes."""
    players = seats_dealt(opened, seen)
    return players if len(players) <= opened.game.most_players else ()


def seats_dealt(opened: Opened, seen: Seen) -> tuple[str, ...]:
    """Clockwise from the button's left, or none. Where the camera is not sure of the button, the record's stands."""
    players = seen.dealt_in if seen.dealt_in[1:] else ()
    if opened.night is not None and opened.deal and set(players).isdisjoint(opened.deal.players):
        return ()  # Its seats have no names yet.
    expected = opened.deal.players if opened.deal and not seen.button else ()
    return tuple(starting_with(next((name for name in expected if name in players), None), players))


def mended(opened: Opened, seen: Seen) -> Deal | None:
    """With money tracked, the blinds depend on it, so the host is asked instead."""
    deal, players = opened.deal, players_seen(opened, seen)
    if not players or opened.mode == "full" or (deal and deal.players == players):
        return deal
    seats = {**(deal.seats if deal else {}), **opened.seated}
    for name in (name for name in players if name not in seats):
        numbered = [int(number) - 1 for number in re.findall(r"[1-9]\d*$", name)]
        seats[name] = next(seat for free in (numbered, count()) for seat in free if seat not in seats.values())
    deal = deal or Deal(game=opened.game.name, mode="cards", players=(), seats={}, button=0, stakes=Stakes())
    return replace(
        deal,
        players=players,
        seats={name: seats[name] for name in players},
        button=seats.get(seen.button, seats[players[-1]]),
        posts=Setup(opened.game, deal.stakes, dict.fromkeys(players, 0), has_money=False).forced_bets,
        fantasyland=tuple(name for name in deal.fantasyland if name in players),
    )
