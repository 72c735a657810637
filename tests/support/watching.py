"""Plays a sitting into a real table, taps what its people would tap, and notes all that the table says."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any

from models.render.tables.script.chips import VALUES
from models.render.tables.script.sitting import Script
from models.render.tables.script.truth import Move, Truth
from tableside.cli.pictures.recorded import hand_json
from tableside.errors import TablesideError
from tableside.follow.events import Seen
from tableside.marks import Marks
from tableside.night.events import Joined, Started
from tableside.night.terms import Mode
from tableside.poker.games.standard import find_game
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.play import Play
from tableside.referee.table.prompts import Asked, asked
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
        return hand_json(self.play)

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
        if not play.events:  # With money tracked, a deal that was taken back leaves its number to the next.
            current = None
        elif not current or (table, play.number) != current[0]:
            current = (table, play.number), Followed(play)
            begun[dealing].append(current[1])
        if current:
            if play is not current[1].play or not current[1].history:
                host.look_at_prompts(current[1], scene.at)
            current[1].note(play, scene.at)
            host.answer(current[1], scene.at)
    return begun


class _Host:
    """Does nothing unless there is a night. Then what went wrong in one hand is put right before the next."""

    def __init__(self, script: Script, marks: Marks) -> None:
        self._script, self._marks, self._rng = script, marks, Random(script.plan.seed)
        self._truth = script.hands[0]
        self._asked: dict[str, tuple[Asked, float]] = {}  # And since when.
        self._table = self._seated(self._truth)
        self._taps = self._taps_for(self._truth)

    def _seated(self, truth: Truth) -> Table:
        plan, players = self._script.plan, self._script.players
        stakes = self._script.stakes
        blinds = (stakes.small_blind, stakes.big_blind) if stakes.big_blind else None
        table = Table(find_game(plan.game), self._marks, prices=Prices(VALUES, blinds) if plan.priced else None)
        if plan.night:
            mode: Mode = "full" if plan.tracked else "cards"
            table.night.start(Started("2026-01-01", "cash", mode, plan.game, stakes.limit))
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

    def look_at_prompts(self, hand: Followed, at: float) -> None:
        before, self._asked = self._asked, {}
        for each in asked(self._table) if self._script.plan.night else ():
            self._asked[each.prompt.id] = each, before.get(each.prompt.id, (each, at))[1]
            hand.prompts.add(each.prompt.kind)

    def answer(self, hand: Followed, at: float) -> None:
        """Where the camera enters the bets, what it has asked for a while is answered truly, a tap at a time."""
        if not self._script.plan.tracked or self._script.plan.tapped:
            return
        for key, (each, since) in self._asked.items():
            if at - since >= _STANDS and each.prompt.kind in ("amount", "premature-card", "pot"):
                del self._asked[key]
                hand.taps += 1
                with suppress(TablesideError):
                    self._reply(each)
                return

    def _reply(self, each: Asked) -> None:
        if each.prompt.kind == "pot":
            # A host who can see that it is wrong leaves it, and the stacks are put right before the next hand.
            hand = self._table.play.action.hand
            paid = {seat.name: seat.paid for seat in hand.seats} if hand else {}
            return self._table.answer(each.prompt.id, 0) if self._is_what_was_paid(paid) else None
        if not (bet := each.bet):
            return self._table.answer(each.prompt.id, 0)
        theirs = [move for move in self._truth.moves if (move.name, move.street) == (bet.player, bet.street)]
        played = takewhile(lambda move: move is not bet, self._table.play.action.moves)
        nth = sum((move.player, move.street) == (bet.player, bet.street) and move.move != "check" for move in played)
        true = next(iter([move for move in theirs if move.action != "check"][nth:]), None)
        if true and true.to:
            return self._table.answer(each.prompt.id, to=true.to)
        return self._table.answer(each.prompt.id, len(each.prompt.choices) - 1) if true else None

    def _is_what_was_paid(self, paid: dict[str, int]) -> bool:
        """Going by the losers, who each paid what they lost. Any chips that were called show there."""
        nets, result = self._truth.nets, self._table.play.verdict.result
        takers = result.payouts if result else {}
        return all(paid[name] == -nets.get(name, 0) for name in paid if name not in takers)

    def _is_square(self, truth: Truth) -> bool:
        """Whether the last hand left every stack as it really is."""
        play = self._table.play
        assert play.opened.deal
        stacks = {name: stack + play.nets.get(name, 0) for name, stack in play.opened.deal.stacks.items()}
        return stacks == truth.stacks and (play.is_over or not play.events)
