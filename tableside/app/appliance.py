"""Wires a camera, a panel, the table and the store together."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tableside.app.app import App
from tableside.app.camera.watcher import Watcher
from tableside.app.loop import TableLoop
from tableside.app.table.photo_reader import read_photo
from tableside.devices.camera.cameras import Camera
from tableside.devices.panel.panel import PanelChoice, open_panel
from tableside.devices.service import Watchdog, shut_down
from tableside.errors import TablesideError
from tableside.poker.games.game import Game
from tableside.referee.bets.prices import Prices
from tableside.referee.table.journal import Entry
from tableside.referee.table.presses import lights
from tableside.referee.table.state import Saved
from tableside.referee.table.table import Table
from tableside.settings import Settings, settings_in
from tableside.store.folder import Store
from tableside.vision.chips.colours import ChipSet
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tableside.vision.scene import Scene
from tableside.vision.track.tracker import Tracker


@dataclass(frozen=True)
class Choices:
    camera: Camera
    folder: Path
    panel: PanelChoice = "none"
    game: str | None = None
    is_temporary: bool = False  # The folder goes when tableside stops.


class Appliance:
    """`running` stops each part, the last first."""

    def __init__(self, choices: Choices, running: ExitStack) -> None:
        settings, store = settings_in(choices.folder), Store(choices.folder)
        running.callback(store.close)
        loop = TableLoop(store, partial(_open_table, choices))
        running.callback(loop.close)
        if name := choices.game:
            loop.change(lambda table: _start_with(table, settings.game(name)))
        reader = Reader(Networks())
        chips = choices.camera.info.chips
        self._tracker = Tracker(reader, ChipSet.named(chips) if chips else None)
        self._watcher = Watcher(
            choices.camera,
            self._tracker,
            on_scene=self._observe,
            on_status=loop.set_camera,
            on_end=loop.finish,
            on_outage=lambda: loop.tell(lambda table: table.camera.lose_sight()),
        )
        self.app = App(loop, self._watcher, read_photo, reader.read)
        running.callback(self.app.backups.wait)
        running.callback(self._watcher.stop)
        loop.on_change(self._tell_colours)
        loop.on_change(_Metering(self._watcher))
        loop.set_status("temporary", choices.is_temporary)
        _wire_panel(choices.panel, settings, loop, running)

    def start(self) -> None:
        """Open the camera, and tell systemd that all is ready."""
        watchdog = Watchdog()
        self._watcher.start()
        self.app.loop.each_second(lambda _: watchdog.feed() if self._watcher.is_alive() else None)
        watchdog.ready()

    def _tell_colours(self, table: Table) -> None:
        self._tracker.chip_set = self.app.chip_set.in_play(table) or self._tracker.chip_set

    def _observe(self, scene: Scene) -> None:
        self.app.setting_up.see(scene)
        self.app.loop.observe(scene)


def _open_table(choices: Choices, saved: Saved, journal: Callable[[Entry], None]) -> Table:
    settings, info = settings_in(choices.folder), choices.camera.info
    game = settings.game(choices.game or info.game or "holdem")
    table = Table(
        game,
        saved.marks or info.marks,
        games=settings.all_games(),
        prices=Prices.typed(info.blinds, info.chips),
        saved=saved,
        journal=journal,
    )
    if choices.camera.kind == "recording" and saved.hands and table.play.opened.night is None:
        # A recording starts from its first frame, so it cannot be going on with the hand that was saved.
        table.next_hand()
        _start_with(table, game)
    return table


def _start_with(table: Table, game: Game) -> None:
    """A hand that was saved in the middle, or a night, keeps its own game."""
    if table.play.opened.night is None and (table.play.is_over or not table.play.events):
        table.next_hand()
        table.set_game(game)


def _wire_panel(choice: PanelChoice, settings: Settings, loop: TableLoop, running: ExitStack) -> None:
    def switch_off(_: Table) -> None:
        try:
            if not loop.store.is_saved:
                raise TablesideError("Not switching off: some changes are not saved yet.")
            shut_down()
            loop.notify("Switching off.")
        except TablesideError as error:
            loop.notify(str(error))

    def on_problem(problem: str | None) -> None:
        loop.set_status("panel", {"problem": problem or ""})

    panel = open_panel(choice, settings.panel, loop.press, lambda: loop.tell(switch_off), on_problem)
    running.callback(panel.close)
    loop.on_change(lambda table: panel.show(lights(table)))


class _Metering:
    """When a night starts, and as a result comes in, while there are still white cards on the felt to meter on."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._hand, self._night = watcher, 0, 0

    def __call__(self, table: Table) -> None:
        if table.night.log and table.night.log.number != self._night:
            self._night = table.night.log.number
            self._watcher.meter()
        if table.play.is_over and table.camera.is_following and table.play.number != self._hand:
            self._hand = table.play.number
            self._watcher.after_hand()
