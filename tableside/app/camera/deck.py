"""The deck check. While it is open, and until its cards have gone, the table takes no cards for a hand."""

from tableside.app.camera.setting_up import SettingUp
from tableside.app.camera.stills import Stills
from tableside.app.errors import Stale
from tableside.app.loop import Snapshot, TableLoop
from tableside.errors import TablesideError
from tableside.referee.table.table import Table
from tableside.vision.calibration.deck_check import DeckCheck

IDLE_MINUTES = 5  # A host who walks off must not leave the table blind.
MOST_SPREADS = 20


class DeckChecker:
    def __init__(self, loop: TableLoop, stills: Stills, setting_up: SettingUp) -> None:
        self._loop, self._stills, self._setting_up = loop, stills, setting_up
        self._check: DeckCheck | None = None  # Only the loop's thread changes it.
        self._until = 0.0
        loop.each_second(self._close_if_idle)

    @property
    def is_open(self) -> bool:
        return self._check is not None

    def found(self) -> DeckCheck:
        if not (check := self._check):
            raise Stale(f"No deck check is open. One closes by itself after {IDLE_MINUTES} idle minutes.")
        return check

    def open(self) -> Snapshot:
        return self._loop.change(lambda table: self._keep(table, DeckCheck()))

    def close(self) -> Snapshot:
        return self._loop.change(self._close)

    def read_spread(self) -> None:
        self.found()
        _, spread = self._stills.read()
        if not spread.faces:
            raise TablesideError("No face-up card is seen. Spread them under the camera, with each corner showing.")
        self._loop.change(lambda table: self._keep(table, self.found().after(spread)))

    def drop_spread(self) -> None:
        self._loop.change(lambda table: self._keep(table, DeckCheck(self.found().spreads[:-1])))

    def _keep(self, table: Table, check: DeckCheck) -> None:
        if len(check.spreads) > MOST_SPREADS:
            raise TablesideError(f"A check takes up to {MOST_SPREADS} spreads. Start again, with more cards in each.")
        self._check, self._until = check, table.state.now + 60 * IDLE_MINUTES
        self._setting_up.check_deck(table, is_open=True)

    def _close_if_idle(self, table: Table) -> None:
        if table.state.now >= self._until:
            self._close(table)

    def _close(self, table: Table) -> None:
        if self._check:
            self._check = None
            self._setting_up.check_deck(table, is_open=False)
