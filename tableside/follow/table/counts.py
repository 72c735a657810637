"""How many chips lie in a bet or a pot, and whether that can be relied on."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from tableside.follow.table.changes import SPECK, Cell, cell_at, grown, middle_of
from tableside.follow.table.zones import Seat
from tableside.vision.scene import Chips

Count = tuple[tuple[str, int], ...]  # By colour.

_REACH, _THICKNESS = 27, 3.3  # Millimetres: from a chip's middle to the last cell that it touches, and of a chip.
_MOSTLY = 3  # Flat bets for each stacked one.


def lying_on(cells: frozenset[Cell], chips: Sequence[Chips]) -> list[Chips]:
    return [each for each in chips if not cells.isdisjoint(grown([cell_at(each.at)]))]


def counted(chips: Sequence[Chips], cells: frozenset[Cell]) -> tuple[Count, bool]:
    """The count is sure only if those chips cover all that the map shows there."""
    count: Counter[str] = Counter()
    for each in chips:
        count[each.colour] += each.count
    left_over = len(cells.difference(*map(_under, chips)))
    return tuple(sorted(count.items())), bool(chips) and left_over < SPECK and all(each.sure for each in chips)


@lru_cache(maxsize=256)
def _under(chips: Chips) -> frozenset[Cell]:
    (x, y), reach = chips.at, _REACH + _THICKNESS * (chips.count - 1)
    (left, top), (right, bottom) = cell_at((x - reach, y - reach)), cell_at((x + reach, y + reach))
    around = product(range(left, right + 1), range(top, bottom + 1))
    return frozenset(cell for cell in around if math.dist(middle_of([cell]), chips.at) <= reach)


class Stacking:
    """From above, a neat stack looks like one chip. So a top counts as one only from those who lay their bets flat."""

    def __init__(self) -> None:
        self._flat: Counter[Seat] = Counter()  # Bets that each was seen to lay flat, and to stack.
        self._stacked: Counter[Seat] = Counter()

    def note(self, seat: Seat, bet: Count, *, is_stacked: bool) -> None:
        """The chips must have been put down together. Nobody who stacks them leaves two of a colour side by side."""
        self._stacked[seat] += is_stacked
        self._flat[seat] += not is_stacked and any(count > 1 for _, count in bet)

    def can_be_counted(self, seat: Seat, bet: Sequence[Chips], *, came_together: bool) -> bool:
        """A player who has yet to show either way is taken to do as the table does."""
        if all(each.count > 1 for each in bet) or (came_together and len({each.colour for each in bet}) < len(bet)):
            return True
        if self._flat[seat] or self._stacked[seat]:
            return self._flat[seat] > _MOSTLY * self._stacked[seat]
        return self._flat.total() > _MOSTLY**2 * self._stacked.total()
