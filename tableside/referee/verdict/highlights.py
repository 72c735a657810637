"""What a finished hand leaves to talk about. It is stored with the result, so that a recap replays no hand.

All of it comes from the showdown, so it holds no card that was private.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from tableside.poker.errors import Impossible
from tableside.poker.odds import odds
from tableside.poker.showdown.winners import Showdown
from tableside.referee.hand.play import Play

_ROUGH, _FINE = 500, 5_000  # Deals.
_MOST_STEPS = 12


@dataclass(frozen=True)
class BestHand:
    name: str
    hand: str  # In words.
    cards: tuple[str, ...]
    value: tuple[int, ...]  # Its category and ranks, which compare from one game to another.


@dataclass(frozen=True)
class WonPot:
    names: tuple[str, ...]
    amount: str  # With its side pots, and without a bet that nobody called.


@dataclass(frozen=True)
class Beat:
    """The favourite won nothing."""

    name: str
    chance: float  # Of winning, at the all-in, or else with one card to come.
    exact: bool
    dealt: int  # Board cards by then.
    all_in: bool


@dataclass(frozen=True)
class Highlights:
    showdown: tuple[str, ...] = ()  # Those who showed, if more than one did.
    winners: tuple[str, ...] = ()  # Of any pot.
    best: BestHand | None = None
    pot: WonPot | None = None
    beat: Beat | None = None


def highlights_of(play: Play, *, fine: bool = False) -> Highlights:
    """The table waits for this, so unless it is `fine` the odds may be a rough sample."""
    result = play.verdict.result if play.is_over and play.verdict.status == "final" else None
    if not result:
        return Highlights()
    winners = tuple(dict.fromkeys(name for pot in result.pots for name in pot.shares))
    amount = sum(pot.amount for pot in result.pots) if play.verdict.paid_out else 0
    showdown = tuple(result.hands) if len(result.hands) > 1 else ()
    return Highlights(
        showdown,
        winners,
        max(_high_hands(result), key=lambda best: best.value, default=None),
        WonPot(winners, play.cards.money.scale.text(amount)) if amount else None,
        _beat(play, result, [name for name in showdown if name not in winners], fine),
    )


def _high_hands(result: Showdown) -> Iterable[BestHand]:
    for name, halves in (each for board in result.made for each in board.items()):
        for made in halves.values():
            if not made.low:
                yield BestHand(name, made.name, tuple(map(str, made.cards)), (int(made.category), *made.ranks))


def _beat(play: Play, result: Showdown, losers: list[str], fine: bool) -> Beat | None:
    game, (board, *others) = result.game, result.boards
    if not losers or others or not game.board_size or game.has_draw or len(board) < game.board_size:
        return None
    all_in = bool(play.cards.situation.all_in) and play.dealt_at_all_in < len(board)
    dealt = play.dealt_at_all_in if all_in else len(board) - 1
    try:
        # Outs would take longer than the odds, and none are sought for hands that are hidden.
        matchup = replace(odds.table(game, board[:dealt], result.hands), hidden=True)
    except Impossible:
        return None
    deals = _FINE if fine else _ROUGH
    for found in islice(odds.odds_in_steps(matchup, samples=deals), _MOST_STEPS if fine else 1):
        if found.deals >= deals:
            break
    name = max(losers, key=lambda each: found.chances[each].win)
    chance = round(found.chances[name].win, 4)
    return Beat(name, chance, found.exact, dealt, all_in) if chance > 0.5 else None
