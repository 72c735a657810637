"""Wires a camera, the reader, the referee and the dashboard together, and runs them until stopped."""

import signal
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import click

from tableside.cli import typed
from tableside.cli.recorded import marked_table
from tableside.devices.cameras import CameraFault, played
from tableside.devices.pictures import decode_picture
from tableside.devices.recordings import Frame, Marks, open_recording
from tableside.errors import TablesideError
from tableside.server.app import create_app
from tableside.server.listen import listen
from tableside.server.loop import CameraKind, TableLoop
from tableside.vision.networks import Networks
from tableside.vision.reader import Reader
from tableside.vision.sightings import Scene
from tableside.vision.tracker import Tracker

_RETRY = 3.0  # Seconds.

port_option = click.option("--port", default=8000, show_default=True, help="0 takes any free port.")


@dataclass(frozen=True)
class Camera:
    kind: CameraKind
    frames: Callable[[], Iterator[Frame]] | None = None
    marks: Marks = Marks()  # noqa: RUF009 (it is frozen)


def recorded_camera(path: Path, kind: CameraKind) -> Camera:
    recording = open_recording(path)
    return Camera(kind, lambda: played(recording, _warn, loop=kind == "demo"), recording.marks)


def run(camera: Camera, *, host: str, port: int, game_name: str | None = None, settings: Path | None = None) -> None:
    games = typed.house_games(settings)
    loop = TableLoop(marked_table(camera.marks, game_name, settings), games)
    reader, stop = Reader(Networks()), threading.Event()

    def read_photo(file: IO[bytes], name: str) -> Scene:
        return reader.read(decode_picture(file, name))

    listener = listen(create_app(loop, read_photo=read_photo, host=host), host, port)
    loop.set_camera(camera.kind)
    watcher = threading.Thread(target=_watch, args=(camera, Tracker(reader), loop, stop), name="camera", daemon=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
    click.echo(f"tableside is at http://{shown}:{listener.port}/ (Ctrl-C stops it)")
    watcher.start()
    try:
        listener.run()
    finally:
        stop.set()
        loop.close()
        watcher.join(_RETRY)


def _watch(camera: Camera, tracker: Tracker, loop: TableLoop, stop: threading.Event) -> None:
    """A live camera that fails is reported on the page and opened again, while play goes on by hand."""
    while camera.frames and not stop.is_set():
        try:
            for n, (picture, at) in enumerate(camera.frames()):
                if stop.is_set():
                    return
                if n == 0:
                    loop.set_camera(camera.kind)
                loop.observe(tracker.step(picture, at))
        except CameraFault as fault:
            loop.set_camera(camera.kind, str(fault))
            stop.wait(_RETRY)
        except Exception:
            loop.set_camera(camera.kind, "Reading the camera failed. Tap the cards in, or start tableside again.")
            raise
        else:
            loop.finish()
            return


def _warn(error: TablesideError) -> None:
    click.echo(f"Skipped {typed.printable(str(error))}", err=True)
