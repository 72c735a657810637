"""Plays a sitting into a real table, taps what its people would tap, and notes all that the table says."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from models.render.tables.script.sitting import Script
from models.render.tables.script.truth import Move, Truth
from tableside.cli.pictures.recorded import _line
from tableside.errors import TablesideError
from tableside.follow.events import Seen
from tableside.marks import Marks
from tableside.night.events import Joined, Started
from tableside.poker.games.standard import find_game
from tableside.referee.hand.play import Play
from tableside.referee.table.table import Table
from tests.support.sittings import Sitting

_STANDS = (
    3.0  # Seconds. A verdict's alerts and questions come and go while hands are turned up, and count if they stay.
)

Takings = dict[str, str]


@dataclass
class Followed:
    """One hand, as the table had it."""

    play: Play
    history: list[tuple[float, Play]] = field(default_factory=list)
    finals: list[Takings | None] = field(default_factory=list)  # Each result that was final, and None if withdrawn.
    published: dict[str, float] = field(default_factory=dict)  # When each card first was.
    alerts: dict[str, str] = field(default_factory=dict)  # By kind.
    prompts: set[str] = field(default_factory=set)
    taps: int = 0
    _raised: dict[str, float] = field(default_factory=dict)

    @property
    def line(self) -> dict[str, Any]:
        """As `replay --json` gives it."""
        seen = self.play.cards.seen
        table = {"button": seen.button, "dealt_in": list(seen.dealt_in), "folded": list(seen.folded)}
        return _line(self.play.cards, self.play.verdict) | table

    def note(self, play: Play, at: float) -> None:
        verdict = play.verdict
        if play is not self.play or not self.history:
            self.play = play
            self.history.append((at, play))
            won = verdict.score.points if verdict.score else verdict.result.shares if verdict.result else {}
            takings = {name: str(part) for name, part in won.items()} if verdict.status == "final" else None
            if takings != (self.finals[-1] if self.finals else None):
                self.finals.append(takings)
            for seen in (event for event in play.events[-4:] if isinstance(event, Seen)):
                for slot in (slot for layout in seen.layouts for slot in layout.slots if slot.card):
                    self.published.setdefault(str(slot.card), at)
            self.alerts |= {alert.kind: alert.message for alert in play.cards.alerts}
            self._raised = {alert.kind: self._raised.get(alert.kind, at) for alert in verdict.alerts}
        for alert in verdict.alerts:
            if play.cards.ended or at - self._raised[alert.kind] >= _STANDS:
                self.alerts[alert.kind] = alert.message


def watch(sitting: Sitting) -> list[list[Followed]]:
    """For each hand that was dealt, those that the table began meanwhile."""
    script, host = sitting.script, _Host(sitting.script, sitting.marks)
    begun: list[list[Followed]] = [[] for _ in script.hands]
    dealing, current = 0, None
    for scene in sitting.scenes:
        if dealing + 1 < len(script.hands) and scene.at >= script.hands[dealing + 1].start:
            dealing += 1
        table = host.attend(script.hands[dealing], scene.at)
        table.camera.observe(scene)
        play = table.play
        if current and (table, play.number) != current[0] and table is current[0][0]:
            for past in table.state.recent:
                if past.play.number == current[0][1]:
                    current[1].note(past.play, scene.at)
        if (not current or (table, play.number) != current[0]) and play.events:
            current = (table, play.number), Followed(play)
            begun[dealing].append(current[1])
        if current and (table, play.number) == current[0] and play.events:
            current[1].note(play, scene.at)
    return begun


class _Host:
    """Does nothing unless there is a night. Then what went wrong in one hand is put right before the next."""

    def __init__(self, script: Script, marks: Marks) -> None:
        self._script, self._marks, self._rng = script, marks, Random(script.plan.seed)
        self._truth = script.hands[0]
        self._table = self._seated(self._truth)
        self._taps = self._taps_for(self._truth)

    def _seated(self, truth: Truth) -> Table:
        plan, players = self._script.plan, self._script.players
        table = Table(find_game(plan.game), self._marks)
        if plan.night:
            mode = "full" if plan.tracked else "cards"
            table.night.start(Started("2026-01-01", "cash", mode, plan.game, self._script.stakes.limit))
            stacks = truth.stacks if plan.tracked else {}
            table.night.record(
                *(Joined(name, n, stacks.get(name, 4000), let_stand=True) for n, name in enumerate(players))
            )
            table.move_button(players.index(truth.button))
        return table

    def _taps_for(self, truth: Truth) -> deque[Move]:
        """Half of them come late, by up to a second and a half."""
        moves = truth.moves if self._script.plan.tapped else []
        return deque(move._replace(at=move.at + self._rng.choice((0, 0, 0, 0.5, 1, 1.5))) for move in moves)

    def attend(self, truth: Truth, at: float) -> Table:
        if truth is not self._truth:
            self._truth, self._taps = truth, self._taps_for(truth)
            if self._script.plan.tracked and not self._is_square(truth):
                self._table = self._seated(truth)
            elif self._script.plan.night and self._table.play.cards.ended and not self._table.play.is_over:
                self._table.next_hand()
        while self._taps and self._taps[0].at <= at:
            move = self._taps.popleft()
            with suppress(TablesideError):  # As on the panel, a press that means nothing now does nothing.
                action = "bet" if move.action == "raise" else move.action
                self._table.edit.move(move.name, action, move.to * (action == "bet"))
        return self._table

    def _is_square(self, truth: Truth) -> bool:
        """Whether the last hand left every stack as it really is."""
        play = self._table.play
        assert play.opened.deal
        stacks = {name: stack + play.nets.get(name, 0) for name, stack in play.opened.deal.stacks.items()}
        return stacks == truth.stacks and (play.is_over or not play.events)
