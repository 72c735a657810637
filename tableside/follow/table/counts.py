"""How many chips lie in a bet or a pot, and whether that can be relied on."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from tableside.follow.table.changes import SPECK, Cell, cell_at, grown, middle_of
from tableside.follow.table.zones import Seat
from tableside.vision.scene import Chips

Count = tuple[tuple[str, int], ...]  # By colour.

_REACH, _THICKNESS = 27, 3.3  # Millimetres: from a chip's middle to the last cell that it touches, and of a chip.


def lying_on(cells: frozenset[Cell], chips: Sequence[Chips]) -> list[Chips]:
    return [each for each in chips if not cells.isdisjoint(grown([cell_at(each.at)]))]


def counted(chips: Sequence[Chips], cells: Collection[Cell]) -> tuple[Count, bool]:
    """The count is sure only if those chips cover all that the map shows there."""
    count: Counter[str] = Counter()
    for each in chips:
        count[each.colour] += each.count
    left_over = sum(
        all(math.dist(place, each.at) > _REACH + _THICKNESS * (each.count - 1) for each in chips)
        for place in (middle_of([cell]) for cell in cells)
    )
    return tuple(sorted(count.items())), bool(chips) and left_over < SPECK and all(each.sure for each in chips)


class Stacking:
    """From above, a neat stack looks like one chip. So a top counts as one only from those who lay their bets flat."""

    def __init__(self) -> None:
        self._lays_flat: dict[Seat, bool] = {}  # By the last bet of theirs that showed it.

    def note(self, seat: Seat, bet: Sequence[Chips]) -> None:
        """The chips must have been put down together. Nobody who stacks them leaves two of a colour side by side."""
        if any(each.count > 1 for each in bet):
            self._lays_flat[seat] = False
        elif len({each.colour for each in bet}) < len(bet):
            self._lays_flat[seat] = True

    def can_be_counted(self, seat: Seat, bet: Sequence[Chips]) -> bool:
        """A player who has yet to show either way is taken to do as the table does."""
        table = Counter(self._lays_flat.values())
        return all(each.count > 1 for each in bet) or self._lays_flat.get(seat, table[True] > 2 * table[False])
