"""A count of real chips is a checkpoint: no correction of what came before it changes that stack again."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Count:
    at: int  # the index of its record
    over: int | None  # the chips counted less those tracked, if they were
    corrected: int = 0  # by later corrections of the hands before it
    shown: int = 0  # the part of `corrected` that was in the chips already; the rest is owed

    @property
    def may_show(self) -> int:
        """As much of the corrections as the count was out by, in the same direction."""
        over = self.over or 0
        return max(min(self.corrected, max(over, 0)), min(over, 0))


def first_after(counts: Sequence[Count], moment: int) -> int | None:
    """Its position among them."""
    return next((n for n, count in enumerate(counts) if count.at > moment), None)


def replaced(counts: Sequence[Count], position: int, count: Count) -> tuple[Count, ...]:
    return (*counts[:position], count, *counts[position + 1 :])
