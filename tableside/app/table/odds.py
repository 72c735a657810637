"""The chances of hands that are all in and face up. They are worked out in small steps, while the table is idle."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import Any

from tableside.poker.cards.deck import known
from tableside.poker.errors import Impossible
from tableside.poker.odds import odds
from tableside.referee.table.table import Table


class LiveOdds:
    """Each board takes its own part of the pot, so each has its own odds, and a hand's figures are their mean."""

    def __init__(self) -> None:
        self._boards: list[odds.Matchup] = []
        self._steps: Iterator[list[odds.Odds]] | None = None
        self._best: list[odds.Odds] = []
        self._shown: list[odds.Odds] = []

    @property
    def busy(self) -> bool:
        return self._steps is not None

    def of(self, table: Table) -> dict[str, Any] | None:
        if (boards := _run_out(table)) != self._boards:
            self._boards, self._shown = boards, []
            self._steps = _in_steps(boards) if boards else None
        if not self._shown:
            return None
        hands = {name: _hand([board.chances[name] for board in self._shown]) for name in self._shown[0].chances}
        return {"exact": all(board.exact for board in self._shown), "hands": hands}

    def work(self) -> bool:
        """One step, and whether there is something new to show: the first estimate, and the last word."""
        steps, self._steps = self._steps, None
        if not steps:
            return False
        if step := next(steps, None):
            self._steps, self._best = steps, step
            if self._shown:
                return False
        self._shown = self._best
        return True


def _in_steps(boards: list[odds.Matchup]) -> Iterator[list[odds.Odds]]:
    steps = [odds.odds_in_steps(board) for board in boards]
    best = list(map(next, steps))
    yield list(best)
    for n, rest in enumerate(steps):
        for best[n] in rest:
            yield list(best)


def _hand(on_boards: list[odds.Chances]) -> dict[str, Any]:
    hand = _mean(on_boards)
    return hand | {"boards": [_mean([each]) for each in on_boards]} if len(on_boards) > 1 else hand


def _mean(chances: list[odds.Chances]) -> dict[str, Any]:
    return {
        "win": round(fmean(each.win for each in chances), 4),
        "tie": round(fmean(each.tie for each in chances), 4),
        "equity": round(fmean(each.equity for each in chances), 4),
        "outs": [str(card) for card in sorted({card for each in chances for card in each.outs or ()}, reverse=True)],
    }


def _run_out(table: Table) -> list[odds.Matchup]:
    """Only with every card so far read for sure, and no draw to come."""
    hand, game = table.play.cards, table.play.cards.game
    layout = hand.layout
    if not hand.situation.all_in or table.play.verdict.status != "playing" or game.family.has_rows:
        return []
    if any(street.draw for street in game.streets[table.play.action.street + 1 :]):
        return []
    slots = {shown.name: [s for s in shown.slots if s.is_face_up] for shown in hand.shown_down}
    dealt = min(game.held_by(hand.street), game.hand_size)
    if table.play.action.betting and slots.keys() != set(hand.situation.live):
        return []
    if any(len(held) < dealt for held in slots.values()) or any(s.is_face_up and not s.sure for s in layout.slots):
        return []
    hands = {name: tuple(slot.card for slot in held) for name, held in slots.items()}
    boards = [known(slot.card for slot in board) for board in layout.boards]
    dealt_cards = sorted({card for board in boards for card in board})
    with suppress(Impossible):
        return [odds.table(game, board, hands, tuple(c for c in dealt_cards if c not in board)) for board in boards]
    return []
