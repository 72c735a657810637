"""What is known of the amounts in a hand, and which of the camera's guesses the money depends on."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tableside.follow.events import Seen
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.events import Moved, PlayEvent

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


def rests_on_the_camera(moves: Sequence[Moved], *, is_limit: bool) -> bool:
    """Whether what somebody paid depends on its count of chips, or on a call that it did not see."""
    put_in = [move for move in moves if move.move in PUTTING_IN]
    if put_in and put_in[-1].move == "bet":  # Nobody called it, so it goes back.
        put_in.pop()
    return any(move.by == "implied" or (move.by == "camera" and not is_limit) for move in put_in)


def leaves_chips_out(moves: Sequence[Moved], seen: Seen, *, posts: int) -> bool:
    """Whether the camera saw chips go in more often than its moves and the posts explain. A tap outweighs it."""
    explained = posts + sum(move.move in PUTTING_IN for move in moves)
    return all(move.by != "tap" for move in moves) and sum(move.kind == "chips" for move in seen.moves) > explained


def pot_counted(events: Sequence[PlayEvent], prices: Prices) -> int:
    """The chips in the middle, once the last bets have been swept in. 0 if they were not counted."""
    bets, before, most, street = None, 0, 0, 0
    for seen in (event for event in events if isinstance(event, Seen)):
        put_in, pot = [move.street for move in seen.moves if move.kind == "chips"], prices.worth(seen.pot)
        if put_in != bets:
            bets, before, most = put_in, pot, 0
        most, street = max(most, pot), seen.street
    return most if not bets or most > before or bets[-1] < street else 0
