"""The order of play round a table."""

from collections.abc import Sequence
from typing import TypeVar

_Player = TypeVar("_Player")


def starting_with(first: _Player | None, order: Sequence[_Player], skip: int = 0) -> list[_Player]:
    """Or with the one `skip` places to their left. `order` goes clockwise, and stays as it is if they are not in it."""
    start = order.index(first) + skip if first in order else 0
    return [*order[start:], *order[:start]]


def from_the_left_of(player: _Player | None, order: Sequence[_Player]) -> list[_Player]:
    return starting_with(player, order, skip=1)
