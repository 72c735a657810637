"""What is known of the amounts in a hand, and which of the camera's guesses the money depends on."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tableside.follow.events import Seen
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.events import Moved, PlayEvent, Recounted

PUTTING_IN = ("call", "bet", "bring-in")


def guesses(moves: Sequence[Moved]) -> Iterator[Moved]:
    """Those that change what somebody paid. An uncalled bet goes back, and a later total replaces an earlier."""
    for _, street in groupby((move for move in moves if move.move in PUTTING_IN), lambda move: move.street):
        levels: list[list[Moved]] = [[]]  # Each bet, with its calls.
        for move in street:
            levels += [[]] if move.move == "bet" else []
            levels[-1].append(move)
        last = {move.player: move for level in levels for move in level}
        for level in levels:
            totals, is_top = [move for move in level if move is last[move.player]], level is levels[-1]
            for move in (move for move in level if not move.sure):
                if len(totals) > is_top if move.move == "bet" else move is last[move.player]:
                    yield move


def is_borne_out(events: Sequence[PlayEvent], seen: Seen, *, is_limit: bool) -> bool:
    """Whether no call went unseen, and each count was sure, was answered for, or matches one that was."""
    entered = [event for event in events if isinstance(event, Moved) and event.by != "tap" and event.move in PUTTING_IN]
    if any(move.by == "implied" for move in entered):
        return False
    said = {(event.player, event.street) for event in events if isinstance(event, Recounted)}
    chips = [move for move in seen.moves if move.kind == "chips"]
    known = {(move.street, move.chips) for move in chips if move.sure or (move.player, move.street) in said}
    last = {(move.player, move.street): move for move in chips}
    if entered and entered[-1].move == "bet":  # Nobody called it, so it goes back.
        entered.pop()
    counts = (last.get((move.player, move.street)) for move in entered)
    return all(count and (is_limit or (count.street, count.chips) in known) for count in counts)


def pot_counted(events: Sequence[PlayEvent], prices: Prices) -> int:
    """The chips in the middle, once the last bets have been swept in. 0 if they were not counted."""
    bets, before, most, street = None, 0, 0, 0
    for seen in (event for event in events if isinstance(event, Seen)):
        put_in, pot = [move.street for move in seen.moves if move.kind == "chips"], prices.worth(seen.pot)
        if put_in != bets:
            bets, before, most = put_in, pot, 0
        most, street = max(most, pot), seen.street
    return most if not bets or most > before or bets[-1] < street else 0
