"""Tells raises from calls in one round of betting.

A count can be wrong and a move can go unseen, so no one sign decides. Every way that the turns could have gone is
weighed, by how well it fits both the counts and who had to act again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from tableside.follow.play import chances as p
from tableside.poker.order import from_the_left_of

WORTH = ""  # Where the colours have values, chips are counted as so many units of this one.
_BEAM, _NEGLIGIBLE = 12, 1e-6

# How many times likelier a count is for a call, and for a raise, than for any bet at all. The first of each pair is for
# two sure counts. A wrong count is mostly too low, since chips hide one another.
_ODDS = {
    "the same": ((14, 8), (0.03, 0.25)),
    "a chip out": ((2, 2), (0.5, 0.5)),
    "other colours": ((1, 1), (1, 1)),
    "less": ((0.2, 0.6), (0.1, 0.4)),
    "under half a raise": ((0.2, 0.6), (0.1, 0.3)),
    "more": ((0.005, 0.2), (1, 1)),
    "other chips": ((0.25, 0.4), (1, 1)),
    "in two lots": ((0.6, 0.8), (1, 1)),
}


@dataclass(eq=False)
class Wager:
    """One player's turn. Counts of colours compare as sets do, so that more of each is a raise at any values."""

    player: str
    chips: Counter[str] = field(default_factory=Counter)  # All that they then had in front.
    sure: bool = False  # Of that count.
    raises: bool = False
    folds: bool = False
    colours: Counter[str] = field(default_factory=Counter)  # The same chips, whatever their values.
    is_added: bool = False  # To some that were there.
    is_all_in: bool = False
    is_seen: bool = True
    is_in_doubt: bool = False  # Whether it is a call or a raise.
    is_said: bool = False  # A person gave the count.
    is_blind: bool = False  # The stakes give the amount, and the colours show how its calls may look.

    @property
    def amount(self) -> int:
        return self.chips[WORTH]

    @property
    def is_counted(self) -> bool:
        """By the camera, and so perhaps a chip short."""
        return bool(self.colours) and not (self.is_said or self.is_blind)


class Turn(NamedTuple):
    player: str
    raises: bool
    wager: Wager | None  # If it was seen.


class Round(NamedTuple):
    """One way that it may have gone so far."""

    seated: tuple[str, ...]  # Clockwise, those who can still bet.
    queue: tuple[str, ...]
    may_check: frozenset[str]
    bet: tuple[Wager, ...] = ()  # The counts of the bet to call.
    last_bet: tuple[Wager, ...] = ()
    turns: tuple[Turn, ...] = ()
    chance: float = 1

    def times(self, chance: float) -> "Round":
        return self._replace(chance=self.chance * chance)

    def after(self, turn: Turn) -> "Round":
        player, wager = turn.player, turn.wager
        others, counted = tuple(from_the_left_of(player, self.seated)[:-1]), (wager,) if wager and wager.chips else ()
        seated = others if wager and (wager.folds or wager.is_all_in) else self.seated
        now = self._replace(seated=seated, turns=(*self.turns, turn))
        if turn.raises:
            return now._replace(queue=others, may_check=frozenset(), bet=counted, last_bet=self.bet or self.last_bet)
        queue = tuple(name for name in self.queue if name != player)
        # Where the bet is known, and not just counted, only a count that may be short of it shows how its calls look.
        known = [each for each in self.bet if each.sure and each.amount and not each.is_counted]
        is_witness = seated is self.seated and all(
            not mine.sure and mine.chips < each.chips for mine in counted for each in known
        )
        return now._replace(queue=queue, bet=self.bet + counted * is_witness)


def told_apart(start: Round, wagers: Sequence[Wager], *, closed: bool) -> list[Wager]:
    """In turn, with any that must have gone unseen, and without any that were no move. Play went on if `closed`."""
    rounds = [start]
    for n, wager in enumerate(wagers):
        rounds = _likeliest([new for old in rounds for new in _with(old, wager, wagers[n + 1 :])])
    if closed:
        rounds = _likeliest([_passing(each, each.queue, (), implied=False) for each in rounds])
    told = []
    for turn in rounds[0].turns:
        wager = turn.wager or Wager(turn.player, is_seen=False)
        other = turn._replace(raises=not turn.raises)
        so, otherwise = (sum(each.chance for each in rounds if one in each.turns) for one in (turn, other))
        wager.raises, wager.is_in_doubt = turn.raises, so < p.TO_TELL_A_RAISE * (so + otherwise) and not wager.is_said
        told.append(wager)
    _doubt_large_calls(start, told)
    return told


def _likeliest(rounds: list[Round]) -> list[Round]:
    best = max(each.chance for each in rounds)
    return nlargest(_BEAM, (each for each in rounds if each.chance > best * _NEGLIGIBLE), key=lambda each: each.chance)


def _with(now: Round, wager: Wager, later: Sequence[Wager]) -> Iterator[Round]:
    player = wager.player
    if player not in now.seated:
        yield now if wager.folds else now.times(p.STRAY_CHIPS)
        return
    if player in now.queue:
        before = now.queue[: now.queue.index(player)]
        yield from _acting(_passing(now, before, later), wager)
        if before:
            yield from (each.times(p.OUT_OF_TURN) for each in _acting(now, wager) if not each.turns[-1].raises)
    else:
        before = now.queue
        if wager.folds:
            yield now.after(Turn(player, False, wager)).times(p.FREE_FOLD * p.UNSEEN_TOSS)
    if not wager.folds:
        own = tuple(turn.wager for turn in now.turns if turn.wager and turn.player == player)[-1:]
        stray = p.STRAY_CHIPS * (p.MISCOUNT if wager.sure else 1) * _odds(wager, own, ())[0]
        yield now.times(_NEGLIGIBLE if wager.is_said else stray)
    for n, raiser in enumerate(before):
        raised = _passing(now, before[:n], later).after(Turn(raiser, True, None))
        raised = raised.times(p.UNSEEN_CHIPS * (p.BET if raiser in now.may_check else p.RAISE / p.CALL))
        yield from _acting(_passing(raised, raised.queue[: raised.queue.index(player)], later), wager)


def _acting(now: Round, wager: Wager) -> Iterator[Round]:
    player, is_free = wager.player, wager.player in now.may_check
    if wager.folds:
        yield now.after(Turn(player, False, wager)).times(p.FREE_FOLD if is_free else p.FOLD)
        return
    as_a_call, as_a_raise = _odds(wager, now.bet, now.last_bet) if now.bet else (_odds(wager, now.last_bet, ())[1], 1)
    if not is_free:
        yield now.after(Turn(player, False, wager)).times(p.CALL * as_a_call)
    yield now.after(Turn(player, True, wager)).times((p.BET if is_free else p.RAISE) * as_a_raise)


def _passing(now: Round, players: Sequence[str], later: Sequence[Wager], *, implied: bool = True) -> Round:
    """Each checked, or called unseen, or has folded and is slow to let go of the cards."""
    unseen = p.UNSEEN_CHIPS
    for player in players:
        theirs = next((wager for wager in later if wager.player == player), None)
        if player in now.may_check:
            now = now._replace(queue=now.queue[1:]).times(p.CHECK if implied else 1)
        elif theirs and theirs.folds:
            now = now.after(Turn(player, False, theirs)).times(p.UNSEEN_TOSS)
        else:
            now = (now.after(Turn(player, False, None)) if implied else now).times(unseen)
            unseen = p.STILL_UNSEEN
    return now


@lru_cache(maxsize=256)
def _odds(wager: Wager, bet: tuple[Wager, ...], last_bet: tuple[Wager, ...]) -> tuple[float, float]:
    """That it calls that bet, by the count that it is most like, and that it raises it, by the one least unlike."""
    calls, raises = [], []
    for other in (other for other in bet if other.chips and wager.chips):
        how, is_unsure = _compared(wager, other, last_bet), not (wager.sure and other.sure)
        call, more = (odds[is_unsure] for odds in _ODDS[how])
        is_owed_change = how == "more" and wager.colours.total() == 1
        call = max(call, p.TAKES_CHANGE * is_owed_change, p.CHIP_SHORT * (how == "more" and other.is_counted))
        calls.append(1 if wager.is_all_in and wager.chips < other.chips else call)
        raises.append(1 if wager.is_all_in and wager.chips > other.chips else more)
    return max(calls, default=1), min(raises, default=1)


def _compared(wager: Wager, other: Wager, last_bet: Sequence[Wager]) -> str:
    if wager.chips == other.chips:
        return "the same"
    step = other.amount - max((each.amount for each in last_bet if each.sure), default=0)
    apart = (wager.colours - other.colours) + (other.colours - wager.colours)
    if other.colours and not (wager.sure and other.sure):
        # A blind is so few chips that one more, or one of another colour, is a raise.
        if apart.total() < (1 if other.is_blind else 2):
            return "a chip out"
        if wager.colours.total() == other.colours.total() > 1 and not other.is_blind:
            return "other colours"
    if (
        wager.is_added or other.is_added
    ) and not wager.amount:  # The same amount, made up in two lots, takes other chips.
        return "in two lots"
    if wager.chips > other.chips:
        return "under half a raise" if 2 * (wager.amount - other.amount) < step else "more"
    return "less" if wager.chips < other.chips else "other chips"


def _doubt_large_calls(start: Round, wagers: Sequence[Wager]) -> None:
    """More chips that nobody answered are a call that is owed change, or else something was missed."""
    bet, last_bet = start.bet, start.last_bet
    for wager in (wager for wager in wagers if not wager.folds):
        if wager.raises:
            bet, last_bet = (wager,), bet
        elif wager.sure and not wager.is_said:
            wager.is_in_doubt |= any(each.sure and _compared(wager, each, last_bet) == "more" for each in bet)
        wager.sure &= not wager.is_in_doubt or wager.raises
