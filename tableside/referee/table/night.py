"""The night that is being played at the table, or else the last one."""

from collections.abc import Callable
from functools import reduce

from tableside.night.events import NightEvent, Started
from tableside.night.ledger import accounts
from tableside.poker.errors import Impossible
from tableside.referee.table import opening
from tableside.referee.table.night_log import REFUSED, NightLog
from tableside.referee.table.state import TableState


class TableNight:
    def __init__(self, state: TableState, next_hand: Callable[[], None]) -> None:
        self._state, self._next_hand = state, next_hand

    @property
    def log(self) -> NightLog | None:
        return self._state.night_log

    @property
    def waiting(self) -> str:
        """Why it cannot deal its next hand."""
        play = self._state.play
        if play.opened.night is not None and not play.is_over:
            return ""
        opened = opening.for_night(0, self.log, self._state.games)
        return opened if isinstance(opened, str) else ""

    @property
    def warning(self) -> str:
        return REFUSED if self.log and self.log.refused and not self.log.night.closed else ""

    def start(self, started: Started) -> None:
        if self.log and not self.log.night.closed:
            raise Impossible("Close the night that is open first.")
        new = NightLog.read(self.log.number + 1 if self.log else 1, [started])
        if self.log:
            self.record(*accounts.left_over(self.log.night), redeal=False)
            new = reduce(NightLog.after, accounts.carried_on(self.log.night), new)
        self._state.keep_night(new)
        if self._state.play.is_over:  # It may be the last night's, and that night's log is no longer at hand.
            self._next_hand()
        self._state.redeal()

    def record(self, *events: NightEvent, redeal: bool = True) -> None:
        """All or none. With `redeal`, a hand that has not begun takes in the change."""
        log = self._started
        for event in events:
            log = log.after(event)
        self._state.keep_night(log)
        if redeal:
            self._state.redeal()

    def strike(self, index: int) -> None:
        """Undo one of its records."""
        self._state.keep_night(self._started.without(index))
        self._state.redeal()

    @property
    def _started(self) -> NightLog:
        if not self.log:
            raise Impossible("No night has been started.")
        return self.log
