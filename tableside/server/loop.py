"""The one thread that owns the table. Cameras and requests queue work for it, and read its snapshots."""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from tableside.errors import TablesideError
from tableside.poker.games import Game
from tableside.referee.table import Table
from tableside.server.view import Json, crops, describe
from tableside.vision.sightings import Scene

CameraKind = Literal["none", "live", "recording", "demo"]

_log = logging.getLogger(__name__)


class Stopped(TablesideError):
    pass


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The public state at one moment. It is never changed, so any thread may read it."""

    version: int
    state: Json
    text: str  # The state as it is served: one line of JSON, with `run` and `version`.
    crops: Mapping[str, bytes]


class TableLoop:
    """`games` are those that the host may pick. Nothing else may touch `table` once it is handed over."""

    def __init__(self, table: Table, games: Sequence[Game]) -> None:
        self.games = tuple(games)
        self.run = secrets.token_hex(4)  # Tells a page that the server restarted, and the counts with it.
        self.closed = False
        self._table = table
        self._camera = {"kind": "none", "problem": ""}
        self._published = threading.Condition()
        self._thread = ThreadPoolExecutor(1, "table")
        self.snapshot = self._snapshot(1, self._describe())

    def observe(self, scene: Scene) -> None:
        self._tell(lambda table: table.observe(scene))

    def finish(self) -> None:
        """A recording has ended."""
        self._tell(Table.finish)

    def set_camera(self, kind: CameraKind, problem: str = "") -> None:
        self._tell(lambda _: self._camera.update(kind=kind, problem=problem))

    def change(self, work: Callable[[Table], object]) -> Snapshot:
        """Run `work` after all that is queued, and wait for it. What it raises is raised here."""
        return self._queue(work).result()

    def wait(self, version: int, seconds: float) -> Snapshot:
        """The snapshot, as soon as it is not `version`, or the loop closes, or the time is up."""
        with self._published:
            self._published.wait_for(lambda: self.closed or self.snapshot.version != version, seconds)
            return self.snapshot

    def close(self) -> None:
        """Finish what is queued. Later inputs are dropped."""
        with self._published:
            self.closed = True
            self._published.notify_all()
        self._thread.shutdown()

    def _tell(self, work: Callable[[Table], object]) -> None:
        with suppress(Stopped):
            self._queue(work).add_done_callback(_log_failure)

    def _queue(self, work: Callable[[Table], object]) -> Future[Snapshot]:
        with self._published:
            if self.closed:
                raise Stopped("tableside is shutting down.")
            return self._thread.submit(self._apply, work)

    def _apply(self, work: Callable[[Table], object]) -> Snapshot:
        changed: object = True
        try:
            changed = work(self._table)
        finally:
            # Most scenes change nothing and say so. Work that failed may have changed something first.
            if changed is not False:
                self._publish()
        return self.snapshot

    def _publish(self) -> None:
        state = self._describe()
        if state != self.snapshot.state:
            with self._published:
                self.snapshot = self._snapshot(self.snapshot.version + 1, state)
                self._published.notify_all()

    def _describe(self) -> Json:
        games = {game.name: game for game in (*self.games, self._table.hand.game)}
        return describe(self._table) | {"camera": dict(self._camera), "games": list(map(_game, games.values()))}

    def _snapshot(self, version: int, state: Json) -> Snapshot:
        text = json.dumps({"run": self.run, "version": version, **state}, separators=(",", ":"))
        return Snapshot(version, state, text, crops(self._table))


def _game(game: Game) -> Json:
    return {
        "name": game.name,
        "title": game.title,
        "hand_size": game.hand_size,
        "most_players": game.most_players,
        "halves": [half.name for half in game.halves],
        "jokers": sum(card.is_joker for card in game.deck),
    }


def _log_failure(done: Future[Snapshot]) -> None:
    if error := done.exception():
        _log.error("An input from the camera failed, and was skipped.", exc_info=error)
