"""Keeps the likeliest few histories of a hand, as the signs come."""

from collections.abc import Callable, Sequence

from tableside.follow.play import chances as p
from tableside.follow.play.history import NOBODY, Belief, History, Plain, Table, likeliest
from tableside.follow.play.signs import Sign
from tableside.follow.play.weighing import Step
from tableside.follow.table.zones import Seat
from tableside.poker.order import from_the_left_of


class Histories:
    def __init__(self, winners: Callable[[frozenset[str]], frozenset[str]]) -> None:
        self._winners = winners
        self._table: Table | None = None
        self._steps: list[tuple[Sign, Belief, Plain]] = []

    def believe(self, table: Table, seen: Sequence[Sign]) -> Belief:
        """Hindsight may change an old sign, so the work is kept only as far as they are the same."""
        same = 0
        while table == self._table and same < min(len(seen), len(self._steps)) and seen[same] == self._steps[same][0]:
            same += 1
        self._table, self._steps = table, self._steps[:same]
        away = frozenset(table.order) - table.seen_dealt
        belief, plain = self._steps[-1][1:] if same else (_first(table), Plain(away))
        for sign in seen[same:]:
            step = Step(table, plain := plain.after(sign), sign.at, self._winners)
            belief = likeliest(
                [(chance * way, new) for chance, old in belief for way, new in step.after(old, sign, chance)]
            )
            self._steps.append((sign, belief, plain))
        return belief


def _first(table: Table) -> Belief:
    belief = [(1.0, History(NOBODY))]
    for seat, dealt in zip(table.order, table.dealt, strict=True):
        dealt_in = [(chance * dealt, History(each.live | {seat})) for chance, each in belief]
        belief = likeliest(dealt_in + [(chance * (1 - dealt), each) for chance, each in belief])

    def posted(history: History, button: Seat | None) -> History:
        players = [seat for seat in from_the_left_of(button, table.order) if seat in history.live]
        if not (table.sees_bets and players[1:]):
            return history._replace(button=button)
        if not button:
            return history._replace(owing=history.live)
        straddled = players[2:] and players[2] in table.posted
        big_blind = players[2] if straddled else players[len(players) > 2]
        return history._replace(owing=history.live - {big_blind}, button=button, last=big_blind)

    if table.game.family.has_blinds:
        buttons: Sequence[tuple[Seat | None, float]] = table.buttons or [(None, 1)]
        belief = [(chance * has_it, posted(each, seat)) for chance, each in belief for seat, has_it in buttons]
    else:  # Nobody faces a bet until it is brought in.
        belief += [(chance * p.UNSEEN_CHIPS, posted(each, None)) for chance, each in belief]
    misdeal = (p.MISDEAL_AFTER_A_FAULT if table.has_a_fault else p.MISDEAL) * bool(table.seen_dealt)
    return likeliest(belief + [(c * misdeal, History(NOBODY, button=h.button, taken_back=h.live)) for c, h in belief])
