"""Finds a second or third board: in rows beside the first, or at the end of its row."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableside.follow.events import Layout
from tableside.follow.grouping.hands import slots
from tableside.follow.grouping.heaps import ON_TOP, near
from tableside.poker.games.game import MOST_BOARDS, Game
from tableside.vision.plane import CARD_LENGTH
from tableside.vision.scene import Sighting

# In card lengths from the board's row: within it, beside it, and from one row to the next at the most.
_IN_THE_ROW, _BESIDE, _NEXT_ROW = 0.45, 0.75, 2.0
_ASKEW = 0.4  # The sine of the angle by which a dealt card may differ from the board's.
_OVERLAPPED = 0.7  # Of the board's pitch. Cards that are closer than that are a hand.
_ALIGNED = 0.3  # Of the pitch, likewise.


class _Place(NamedTuple):
    column: float  # 0 at the board's first card, and 1 at its second.
    row: float
    card: Sighting


@dataclass(frozen=True)
class RunOuts:
    boards: tuple[tuple[Sighting, ...], ...] = ()  # The cards that are each one's own, so far.
    shared: int = 0
    aligned: bool = False  # Each card lies squarely beside the one whose place it takes.

    @property
    def cards(self) -> list[Sighting]:
        return [card for own in self.boards for card in own]

    def is_whole(self, game: Game) -> bool:
        return all(self.shared + len(own) == game.board_size for own in self.boards)


def find_runs(game: Game, board: Sequence[Sighting], loose: Sequence[Sighting], shared: int | None = None) -> RunOuts:
    """Among the `loose` faces. `shared` is how many cards were out when the players went all in, if that is known."""
    rows = _rows(board, loose, game.board_size) if len(board) > 1 else []
    if not rows:
        return RunOuts()
    first, size = rows[0], game.board_size
    starts = sorted({game.board_by(street) for street in range(len(game.streets))} - {size})
    if abs(first[0].row) < _IN_THE_ROW:
        shared = max(start for start in starts if size - start >= min(len(first), size)) if shared is None else shared
    elif len(first) > size - starts[min(1, len(starts) - 1)]:
        shared = 0
    elif shared is None or abs(first[0].column - max(starts)) < 0.5:
        # The players may have agreed on it a street after they went all in.
        shared = min(starts, key=lambda start: abs(start - first[0].column))
    own = size - shared
    boards = [row[start : start + own] for row in rows for start in range(0, len(row), own)][: MOST_BOARDS - 1]
    aligned = all(abs(at.column - n) < _ALIGNED for row in boards for n, at in enumerate(row, shared))
    return RunOuts(tuple(tuple(at.card for at in row) for row in boards), shared, aligned)


def with_runs(
    runs: RunOuts, loose: Sequence[Sighting], group: Callable[[list[Sighting]], Sequence[Layout]]
) -> tuple[Layout, ...]:
    """The layouts of the other cards, each with those boards. A face with no index on one of them is a scrap."""
    scraps = [card for card in loose if not card.guesses and near(card, runs.cards, ON_TOP)]
    taken = {card.number for card in (*runs.cards, *scraps)}
    rest = group([card for card in loose if card.number not in taken])
    return tuple(replace(each, other_boards=tuple(map(slots, runs.boards)), shared=runs.shared) for each in rest)


def _rows(board: Sequence[Sighting], loose: Sequence[Sighting], size: int) -> list[list[_Place]]:
    """In the order that they were begun, each from the board's start to its end."""
    start, end = (complex(*card.outline.at) for card in (board[0], board[-1]))
    step, turn = (end - start) / (len(board) - 1), board[len(board) // 2].outline.turn
    places = []
    for card in loose:
        at = (complex(*card.outline.at) - start) / step
        place = _Place(at.real, at.imag * abs(step) / CARD_LENGTH, card)
        # A flop does not say which way its row will grow.
        beside = abs(place.row) > _BESIDE and len(board) - size - 0.7 < place.column < size - 0.3
        in_line = abs(place.row) < _IN_THE_ROW and len(board) == size and size - 0.5 < place.column < 2 * size
        rivals = (other for other in loose if other is not card and (other.sure or not card.sure))
        apart = all(other.distance(card) > _OVERLAPPED * abs(step) for other in rivals)
        if (beside or in_line) and apart and abs(math.sin(card.outline.turn - turn)) < _ASKEW:
            places.append(place)
    rows: list[list[_Place]] = []
    for place in sorted(places, key=lambda place: abs(place.row)):
        if row := next((row for row in rows if abs(row[0].row - place.row) < _IN_THE_ROW), None):
            row.append(place)
        elif any(abs(place.row - reached) < _NEXT_ROW for reached in (0, *(row[0].row for row in rows))):
            rows.append([place])
    rows = [sorted(row, key=lambda place: place.column) for row in rows]
    rows = [row for row in rows if abs(row[0].row) > _IN_THE_ROW or row[0].column < size + 1.5]
    return sorted(rows, key=lambda row: (min(place.card.since for place in row), abs(row[0].row)))
