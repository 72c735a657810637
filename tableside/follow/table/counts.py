"""How many chips lie in a bet or a pot, and whether that can be relied on."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from tableside.follow.table.changes import SPECK, Cell, cell_at, grown, middle_of
from tableside.follow.table.zones import Seat
from tableside.vision.scene import Chips

Count = tuple[tuple[str, int], ...]  # By colour.

_REACH, _THICKNESS = 27, 3.3  # Millimetres: from a chip's middle to the last cell that it touches, and of a chip.

# How much likelier each look of a bet is from a player who lays them flat, as a log.
_TWO_OF_A_COLOUR, _ONE_OF_EACH, _STACKED = 1.8, -0.5, -4.0
_A_HABIT = 6.0  # The most that they add up to, since people change.
_AS_THE_TABLE = 0.6  # How far the others' habits speak for a player.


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
        self._odds: dict[Seat | None, float] = defaultdict(float)  # The log odds of that, by each one's own bets.

    def note(self, seat: Seat, bet: Count, *, is_stacked: bool, is_posted: bool) -> None:
        """The chips must have been put down together. Those who stack may still toss in a blind, so it is nobody's."""
        has_two = any(count > 1 for _, count in bet)
        odds = _STACKED if is_stacked else _TWO_OF_A_COLOUR if has_two else _ONE_OF_EACH * (len(bet) > 1)
        whose, most = (None, _TWO_OF_A_COLOUR) if is_posted else (seat, _A_HABIT)
        self._odds[whose] = min(max(self._odds[whose] + odds, -most), most)

    def can_be_counted(self, seat: Seat, bet: Sequence[Chips], *, came_together: bool) -> bool:
        if all(each.count > 1 for each in bet) or (came_together and len({each.colour for each in bet}) < len(bet)):
            return True
        others = sum(odds for whose, odds in self._odds.items() if whose is not seat)
        return self._odds[seat] + min(max(others, -_A_HABIT), _A_HABIT) * _AS_THE_TABLE > 0
