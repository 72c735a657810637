"""The seat audit: what the likely histories agree on, and whether every player is accounted for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from tableside.follow.play import chances as p
from tableside.follow.play.history import Belief, History, Move
from tableside.follow.table.zones import Seat

Outcome = frozenset[Seat | str]  # Who wins. A hand stands for a player who was never seen.


@dataclass(frozen=True)
class Audit:
    belief: Belief
    winners: Callable[[frozenset[str]], frozenset[str]]

    def chance(self, holds: Callable[[History], object]) -> float:
        return sum(chance for chance, history in self.belief if holds(history))

    @cached_property
    def outcomes(self) -> list[tuple[Outcome, float]]:
        """Of the histories in which everyone has shown, folded or mucked. The likeliest comes first."""
        found: dict[Outcome, float] = {}
        for chance, history in self.belief:
            if outcome := self._outcome(history):
                found[outcome] = found.get(outcome, 0) + chance
        return sorted(found.items(), key=lambda each: -each[1])

    @property
    def leaders(self) -> Outcome:
        return self.outcomes[0][0] if self.outcomes else frozenset()

    @cached_property
    def sureness(self) -> float:
        """That the hand is over, and that the likeliest outcome has its winner."""
        return self.chance(self._agrees) if self.outcomes else 0

    @cached_property
    def best(self) -> History:
        agreeing = (history for _, history in self.belief if self.sureness > 0.5 and self._agrees(history))
        return next(agreeing, self.belief[0][1])

    @cached_property
    def is_won(self) -> bool:
        return self.chance(lambda history: history.is_won) > 0.5

    @cached_property
    def live(self) -> set[Seat]:
        """Those who are not surely out."""
        return self._likely(lambda history: history.live | history.taken_back, 1 - p.TO_REPORT)

    @cached_property
    def dealt_in(self) -> set[Seat]:
        return self._likely(lambda history: history.dealt_in, 0.5)

    @cached_property
    def buttons(self) -> dict[Seat, float]:
        chances: dict[Seat, float] = defaultdict(float)
        for chance, history in self.belief:
            if history.button:
                chances[history.button] += chance
        return chances

    def _likely(self, seats: Callable[[History], frozenset[Seat]], least: float) -> set[Seat]:
        chances: dict[Seat, float] = defaultdict(float)
        for chance, history in self.belief:
            for seat in seats(history):
                chances[seat] += chance
        return {seat for seat, chance in chances.items() if chance > least}

    def moves(self, *, settled: bool) -> list[Move]:
        """Those of the best history, less any fold that is still in doubt."""
        return [move for move in self.best.moves if settled or move.kind == "chips" or move.seat not in self.live]

    def shown_down(self, hand: str) -> float:
        """The chance that the hand is a claim to the pot, or that the winner chose to show it."""
        return self.chance(
            lambda h: (
                any(each == hand for each, _ in h.shown)
                or (h.is_won and any(each == hand and seat in h.live for each, seat in h.turned_up))
            )
        )

    def all_showed(self, hands: set[str]) -> float:
        """The chance that every live player has shown, and two or more with one of those hands."""
        return self.chance(lambda h: not (h.is_won or h.to_show) and sum(hand in hands for hand, _ in h.shown) > 1)

    def claims(self, hand: str) -> float:
        """The chance that the hand takes some of the pot, as things stand."""
        return self.chance(lambda h: hand in self.winners(frozenset(each for each, _ in h.shown)))

    def is_nobodys(self, hand: str) -> bool:
        return self.chance(lambda h: any(each == hand and seat for each, seat in h.shown | h.turned_up)) < 0.5

    def owners(self, hand: str) -> list[tuple[Seat | None, float]]:
        """Likeliest first. Where the hand may be a claim to the pot, only that counts."""
        shown, either = defaultdict[Seat | None, float](float), defaultdict[Seat | None, float](float)
        for chance, history in self.belief:
            for each, seat in history.shown | history.turned_up:
                either[seat] += chance * (each == hand)
                shown[seat] += chance * (each == hand and (each, seat) in history.shown)
        found = shown if sum(shown.values()) > 1 - p.TO_SETTLE else either
        total = sum(found.values())
        return sorted(((seat, chance / total) for seat, chance in found.items() if chance), key=lambda each: -each[1])

    def _outcome(self, history: History) -> Outcome:
        if history.is_won and all(seat for _, seat in history.shown):
            return history.live
        best = () if history.to_show else self.winners(frozenset(hand for hand, _ in history.shown))
        return frozenset(seat or hand for hand, seat in history.shown if hand in best)

    def _agrees(self, history: History) -> bool:
        return self._outcome(history) == self.leaders
