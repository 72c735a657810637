"""Runs a tournament's clock on the loop's monotonic time, so that setting the system's clock does nothing to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tableside.night.events import ClockSet
from tableside.night.state import Night
from tableside.night.tournament import clock
from tableside.referee.table.night_log import NightLog
from tableside.referee.table.table import Table

_LOG_EVERY_MS = 10_000  # the most that a pulled plug adds to a level


class TournamentClock:
    """All of it runs on the loop's thread."""

    def __init__(self) -> None:
        self._at = 0.0  # when the night's own clock was right

    def read(self, table: Table) -> ClockSet | None:
        if not (night := _timed(table)):
            return None
        return clock.advanced(night.clock, night.tournament.levels, round((table.state.now - self._at) * 1000))

    def set(self, table: Table, now: ClockSet) -> None:
        night = _timed(table)
        if not night or now != night.clock:
            table.night.record(now, redeal=not night or now.level != night.clock.level)
        self._at = table.state.now

    @contextmanager
    def kept_right(self, table: Table, undoing: int | None = None) -> Iterator[None]:
        """Round any change to the night. The change sees the true time, and the clock follows a new schedule.

        `undoing` is the index of any record that the change strikes out.
        """
        if now := self.read(table):
            self.set(table, now)
        self._at, before = table.state.now, _timed(table)
        yield
        after = _timed(table)
        if before and after and (old := before.tournament.levels) != (new := after.tournament.levels):
            log = table.night.log
            then = NightLog.read(0, log.records[:undoing], stored=True).night if log and undoing else None
            if then and then.tournament.levels == new:
                self.set(table, clock.resumed(then.clock, new, before.clock, old))
            else:
                self.set(table, clock.carried(before.clock, old, new))

    def pause_on_load(self, table: Table) -> None:
        """Nobody knows how long the power was off, nor whether the table played on."""
        if night := _timed(table):
            self.set(table, replace(night.clock, running=False))

    def tick(self, table: Table) -> None:
        night, now = _timed(table), self.read(table)
        if not (night and now):
            return
        if not now.running:
            self.set(table, replace(now, running=bool(night.hands) and not night.clock_has_run and not night.decided))
        elif night.decided:
            self.set(table, replace(now, running=False))
        elif now.level != night.clock.level or night.clock.left_ms - now.left_ms >= _LOG_EVERY_MS or not now.left_ms:
            self.set(table, now)


def _timed(table: Table) -> Night | None:
    night = table.night.log.night if table.night.log else None
    return night if night and night.kind == "tournament" and not night.closed else None
