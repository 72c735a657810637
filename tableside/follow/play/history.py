"""One way that a hand may have gone, and what is true of every way."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Literal, NamedTuple

from tableside.follow.play import signs
from tableside.follow.play.signs import Sign
from tableside.follow.table.zones import Seat
from tableside.poker.games.game import Game

Seats = frozenset[Seat]
NOBODY: Seats = frozenset()
TOSS = 4.0  # Seconds from a hand's leaving its seat to its being seen in the middle, at the most.
_BEAM, NEGLIGIBLE = 48, 1e-6


class Move(NamedTuple):
    at: float
    seat: Seat
    street: int
    kind: Literal["fold", "muck", "chips"]


class History(NamedTuple):
    live: Seats
    folded: Seats = NOBODY
    mucked: Seats = NOBODY
    owing: Seats = NOBODY  # Those who face a bet.
    passed: Seats = NOBODY  # Those who did not answer one. They may be all in.
    cluttered: Seats = NOBODY  # Seats that are out, and at which backs have lain since.
    button: Seat | None = None  # Where there are blinds. In stud the up cards say who starts.
    last: Seat | None = None  # To act.
    bettor: Seat | None = None  # The last to bet or raise on this street.
    street: int = 0
    awaits_burn: bool = False  # It has gone on to a street that shows no card, on the word of the chips alone.
    shown: frozenset[tuple[str, Seat | None]] = frozenset()  # A hand may be of a player who was never seen.
    turned_up: frozenset[tuple[str, Seat]] = frozenset()  # Hands that are somebody's, and no claim to the pot.
    took: Seats = NOBODY  # Chips came to them once every hand was shown, as the first part of a pot does.
    paid: Seats = NOBODY  # Given the pot after a showdown, with no hand of theirs seen.
    taken_back: Seats = NOBODY  # Everyone, in a misdeal.
    has_rabbits: bool = False
    tossed: float = -math.inf  # When a hand was thrown that has yet to land.
    moves: tuple[Move, ...] = ()  # Histories that differ only here are kept as one.

    @property
    def is_won(self) -> bool:
        return len(self.live) < 2 and bool(self.folded or self.mucked)

    @property
    def dealt_in(self) -> Seats:
        return self.live | self.folded | self.mucked | self.taken_back

    @property
    def to_show(self) -> Seats:
        return self.live.difference(seat for _, seat in self.shown)

    def on_street(self, street: int) -> "History":
        return self._replace(street=street, last=self.button, bettor=None)

    def has_put_in(self, seat: Seat) -> bool:
        """On this street, apart from a blind."""
        return any(move[1:] == (seat, self.street, "chips") for move in self.moves)


Ways = Iterator[tuple[float, History]]
Belief = list[tuple[float, History]]  # The likeliest first, with chances that add up to one.


@dataclass(frozen=True)
class Table:
    """What holds for the whole hand."""

    game: Game
    order: tuple[Seat, ...] = ()  # Clockwise, from the button's left if that is known.
    dealt: tuple[float, ...] = ()  # The chance that each was dealt in.
    has_button: bool = False
    buttons: signs.Weights = ()  # The chance that each has it, going by the deal.
    sees_bets: bool = False  # With no chips in view, nobody is known to face a bet, and anyone may fold.
    seen_dealt: Seats = NOBODY
    is_known: bool = False  # Otherwise there may be players who have not been seen at all.
    posted: Seats = NOBODY  # Those who had chips in as the cards came.
    with_stacks: Seats = NOBODY  # In view.
    has_a_fault: bool = False  # A card came face up, or the deal went to other seats than were due.


class Plain(NamedTuple):
    """What the signs so far say outright, in every history."""

    away: Seats  # Seats with no cards on the cloth.
    all_in: Seats = NOBODY
    unread: Seats = NOBODY
    left_up: frozenset[str] = frozenset()  # Hands that lay face up for longer than a peek.
    is_pushed: bool = False

    def after(self, sign: Sign) -> "Plain":
        match sign:
            case signs.Left(seat=seat):
                return self._replace(away=self.away | {seat})
            case signs.Returned(seat=seat):
                return self._replace(away=self.away - {seat})
            case signs.StackGone(seat=seat):
                return self._replace(all_in=self.all_in | {seat})
            case signs.Unread(seat=seat):
                return self._replace(unread=self.unread | {seat})
            case signs.TurnedUp(hand=hand, lasted=True, is_half=False):
                return self._replace(left_up=self.left_up | {hand})
        return self._replace(is_pushed=True) if isinstance(sign, signs.Pushed) else self


def likeliest(ways: Belief) -> Belief:
    totals: dict[object, float] = {}
    best: dict[object, tuple[float, History]] = {}
    for chance, history in ways:
        key = history[:-1]
        totals[key] = totals.get(key, 0) + chance
        if key not in best or chance > best[key][0]:
            best[key] = chance, history
    kept = nlargest(_BEAM, totals.items(), key=itemgetter(1))
    total = sum(chance for _, chance in kept)
    return [(chance / total, best[key][1]) for key, chance in kept if chance > total * NEGLIGIBLE]
