"""Follows a double board, and a hand that is run twice or three times."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from tableside.follow.events import Runs
from tableside.follow.games.base import PAUSE, TOGETHER, time_apart
from tableside.follow.games.board import FLOP
from tableside.follow.grouping.heaps import SIDE_BY_SIDE, near
from tableside.follow.grouping.runs import RunOuts, find_runs
from tableside.poker.games.game import MOST_BOARDS, Game
from tableside.vision.scene import Sighting


@dataclass
class OtherBoards:
    """Two cards beside the river look just like a hand. Only when they came, or the host's word, tells them apart."""

    runs: RunOuts = field(default_factory=RunOuts)
    sure: bool = False  # Otherwise the host is asked, if it matters.
    all_in: tuple[int, float] | None = None  # How many board cards were out when the hands were turned up, and when.

    def note_all_in(self, board: Sequence[Sighting], hands: Sequence[Sighting]) -> None:
        """Before the river. `hands` has the cards of those that lie face up, if two or more do."""
        if not hands:
            self.all_in = None if not self.runs.boards else self.all_in
        elif not self.all_in and not (self.sure and self.runs.boards):  # A double board is not run again.
            self.all_in = len(board), max(card.since for card in hands)

    def follow(self, game: Game, board: Sequence[Sighting], loose: Sequence[Sighting], said: Runs | None) -> None:
        """`loose` has the faces that are in no hand and at no seat."""
        if said and said.times == 1:
            self.runs, self.sure = RunOuts(), False
            return
        # A board stays as it lay, though the dealer sweeps it up or pushes a hand against it. It may lack a card.
        is_whole, has_river = self.runs.is_whole(game), len(board) == game.board_size
        kept = [card for card in self.runs.cards if self.sure and (is_whole or (has_river and card.sure))]
        now = {card.number: card for card in loose}
        shared, tabled_at = self.all_in or (None, -math.inf)
        new = [card for card in loose if card.since > tabled_at and card.number not in {old.number for old in kept}]
        cards = [*(now.get(card.number, card) for card in kept), *new]
        runs = find_runs(game, board, cards, said.shared if said else shared)
        if held := [card for card in runs.cards if card not in kept and _has_company(card, new, runs)]:
            cards = [card for card in cards if card not in held]
            runs = find_runs(game, board, cards, said.shared if said else shared)
        if len(runs.cards) < len(kept):
            boards = tuple(tuple(now.get(card.number, card) for card in own) for own in self.runs.boards)
            self.runs = RunOuts(boards, self.runs.shared, self.runs.aligned)
            return
        # After an all-in the hands are up already, so a pair squarely beside the flop is the start of another.
        begun = self.all_in and runs.aligned and not runs.is_whole(game)
        like_a_hand = not begun and any(_came_as_a_hand(game, own) for own in runs.boards)
        like_a_hand |= bool(runs.shared) and not all(_follows(own, board[runs.shared :]) for own in runs.boards)
        has_a_flop = bool(runs.boards) and not runs.shared and len(runs.boards[0]) >= FLOP
        self.sure = bool(runs.boards) and bool(said or ((has_a_flop or self.all_in) and not like_a_hand))
        if self.sure and not said and not self.all_in:
            runs = RunOuts(tuple(own for own in runs.boards if len(own) >= FLOP), runs.shared, runs.aligned)
        worth_asking = runs.is_whole(game) and (runs.aligned or self.all_in)
        self.runs = runs if self.sure or worth_asking else RunOuts()

    def may_follow(self, said: Runs | None) -> bool:
        """Whether one more may yet be dealt."""
        return self.all_in is not None and len(self.runs.boards) + 1 < (said.times if said else MOST_BOARDS)


def _has_company(card: Sighting, faces: Sequence[Sighting], runs: RunOuts) -> bool:
    """One that came beside it, and fits on no board, makes it a hand."""
    beside = near(card, [other for other in faces if other.sure and other not in runs.cards], SIDE_BY_SIDE)
    return any(time_apart([card, other]) <= TOGETHER for other in beside)


def _follows(run: Sequence[Sighting], first: Sequence[Sighting]) -> bool:
    """No card of a further run is dealt before the first run's."""
    return len(run) <= len(first) and all(new.since > old.since - PAUSE for new, old in zip(run, first, strict=False))


def _came_as_a_hand(game: Game, cards: Sequence[Sighting]) -> bool:
    return len(cards) == game.hand_size != FLOP and time_apart(cards) <= TOGETHER
