"""One hand as the table keeps it: how it was opened, and its events. All else is worked out from those."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tableside.night.events import Deal
from tableside.poker.errors import Impossible
from tableside.referee.hand.action import Action
from tableside.referee.hand.betting import Engine
from tableside.referee.hand.cards import TableCards
from tableside.referee.hand.events import AllIn, Chopped, Opened, PlayEvent
from tableside.referee.verdict.judge import Verdict


class PotSize(NamedTuple):
    text: str
    sure: bool


@dataclass(frozen=True)
class Play:
    opened: Opened
    events: tuple[PlayEvent, ...] = ()
    _engines: list[Engine] = field(default_factory=list, compare=False, repr=False)

    def after(self, *events: PlayEvent) -> "Play":
        return self.with_events(self.events + events)

    def with_events(self, events: Iterable[PlayEvent]) -> "Play":
        return Play(self.opened, tuple(events), self._engines)

    def worked_out(self) -> "Play":
        """Raises now, and not when the hand is next looked at, if its events cannot all stand."""
        _ = self.verdict, self.action.to_act
        return self

    @cached_property
    def action(self) -> Action:
        return Action(self.opened, self.events, self._engines)

    @property
    def deal(self) -> Deal | None:
        """As the camera has mended it."""
        return self.action.deal

    @property
    def button(self) -> int | None:
        return self.deal.button if self.deal else None

    @property
    def pot(self) -> PotSize | None:
        """With the bets that lie in front of the players."""
        action, money = self.action, self.cards.money
        if money.pot is not None and not (action.hand and action.is_counted):
            return PotSize(money.scale.text(money.pot), sure=True)
        if action.hand and (action.is_tracked or action.prices.chips):
            is_sure = action.is_counted and (
                self.is_over or all(move.sure for move in action.moves if move.move == "bet")
            )
            return PotSize(action.hand.money(action.hand.pot), is_sure)
        return None

    @property
    def number(self) -> int:
        return self.opened.number

    @property
    def mode(self) -> str:
        return self.opened.mode

    @property
    def cards(self) -> TableCards:
        return self.action.cards

    @property
    def verdict(self) -> Verdict:
        return self.action.verdict

    @property
    def is_over(self) -> bool:
        return self.action.is_over

    @property
    def nets(self) -> dict[str, int]:
        """What each player has won or lost, once a fully tracked hand is over."""
        deal = self.opened.deal
        if not deal or self.mode != "full" or not self.is_over or self.action.is_void or self.action.is_skipped:
            return {}
        if self.verdict.score:
            return self.verdict.score.settle(deal.stacks, deal.stakes.point)
        assert self.action.finished
        stacks, bounty = self.action.finished.stacks, self.bounty
        return {name: stack - deal.stacks[name] + bounty.get(name, 0) for name, stack in stacks.items()}

    @property
    def bounty(self) -> dict[str, int]:
        """What each wins or pays for a seven-deuce that took the whole main pot. Nobody pays more than their stack."""
        winner, deal, finished = self.bounty_claimant, self.deal, self.action.finished
        ranks = {slot.card.rank for slot in self.cards.slots_of(winner) if slot.card and slot.sure} if winner else set()
        if not deal or ranks != {7, 2}:
            return {}
        each = deal.seven_deuce
        paid = {name: min(each, finished.stacks[name]) if finished else each for name in deal.players if name != winner}
        return {winner: sum(paid.values())} | {name: -amount for name, amount in paid.items()}

    @property
    def bounty_claimant(self) -> str:
        """Who would win it by showing a seven and a deuce."""
        deal, result = self.deal, self.verdict.result if self.verdict.status == "final" else None
        if not (deal and deal.seven_deuce and result and self.is_over) or len(result.shares) > 1:
            return ""
        return next(iter(result.shares))

    @property
    def may_chop(self) -> bool:
        deal, action, situation = self.deal, self.action, self.cards.situation
        if not deal or self.is_over or action.street or len(situation.live) != 2 or not situation.folded:
            return False
        if action.betting:
            with suppress(Impossible):
                action.check(Chopped())
                return True
            return False
        blinds = {post.player for post in deal.posts if post.kind == "blind"}
        return self.opened.game.rules.chop_blinds and blinds == set(situation.live)

    @property
    def dealt_at_all_in(self) -> int:
        """How many board cards were out when the betting ended."""
        if self.cards.layout.other_boards:
            return self.cards.layout.shared
        if self.action.betting:
            bets = (move.street for move in self.action.moves if move.move != "muck")
            return self.opened.game.board_by(max(bets, default=0))
        then = Play(self.opened, self.events[: self.events.index(AllIn())]) if AllIn() in self.events else self
        return self.opened.game.board_by(then.action.street)
