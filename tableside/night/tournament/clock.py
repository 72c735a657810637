"""A tournament's clock. It is told how much time has passed, and never reads any."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from tableside.night.events import ClockSet
from tableside.night.terms import Level

MINUTE_MS = 60_000


def at_level(levels: Sequence[Level], row: int, *, running: bool = False) -> ClockSet:
    return ClockSet(row, levels[row].minutes * MINUTE_MS, running)


def advanced(clock: ClockSet, levels: Sequence[Level], passed_ms: int) -> ClockSet:
    """The last level runs down to nothing, and its blinds stay."""
    if not clock.running:
        return clock
    row, left = clock.level, clock.left_ms - passed_ms
    while left <= 0 and row + 1 < len(levels):
        row += 1
        left += levels[row].minutes * MINUTE_MS
    return ClockSet(row, max(left, 0), True)


def carried(clock: ClockSet, old: Sequence[Level], new: Sequence[Level]) -> ClockSet:
    """Into a changed schedule. It stays with its blinds, wherever they now are, and keeps the time played at them."""
    row, played = 0, old[clock.level].minutes * MINUTE_MS - clock.left_ms
    if clock.level or played > 0:
        before, after = ([replace(level, minutes=0) for level in levels] for levels in (old, new))
        changes = SequenceMatcher(None, before, after).get_opcodes()
        kind, start, _, first, end = next(change for change in changes if change[1] <= clock.level < change[2])
        row, played = (first, 0) if kind == "delete" else (min(first + clock.level - start, end - 1), played)
    row = min(row, len(new) - 1)
    return ClockSet(row, max(0, new[row].minutes * MINUTE_MS - played), clock.running)


def resumed(was: ClockSet, old: Sequence[Level], now: ClockSet, new: Sequence[Level]) -> ClockSet:
    """Back in the schedule that it had before a change: from where it `was` then, on by the time played since."""
    since = elapsed_ms(now, new) - elapsed_ms(carried(was, old, new), new)
    return replace(advanced(replace(was, running=True), old, max(0, since)), running=now.running)


def elapsed_ms(clock: ClockSet, levels: Sequence[Level]) -> int:
    return sum(level.minutes for level in levels[: clock.level + 1]) * MINUTE_MS - clock.left_ms


def blinds(clock: ClockSet, levels: Sequence[Level]) -> Level:
    """A hand dealt during a break is played at the level before it."""
    return next(level for level in reversed(levels[: clock.level + 1]) if not level.is_break)


def level_number(levels: Sequence[Level], row: int) -> int:
    """As players count them, from 1 and without the breaks."""
    return sum(not level.is_break for level in levels[: row + 1])
