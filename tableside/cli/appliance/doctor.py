"""`tableside doctor`: checks each part, and says how to fix what fails."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import IO, Any

import click

from tableside.cli import typed
from tableside.cli.appliance import wiring_check
from tableside.cli.appliance.report import machine
from tableside.cli.appliance.timing import first_frame, time_reads
from tableside.devices.camera.sensors import NoCamera
from tableside.devices.panel.gpio import Header, mock_pins_wanted
from tableside.devices.panel.panel import stuck_message
from tableside.devices.service import is_pi
from tableside.errors import TablesideError
from tableside.settings import SETTINGS_FILE, Settings, settings_in
from tableside.store.backups import backups
from tableside.store.folder import LOW_DISK, check_folder
from tableside.store.keys import read_keys
from tableside.store.lock import is_locked
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader

# Bits of vcgencmd's get_throttled, now or since the start. Heat caps the frequency, throttles, or meets the soft limit.
_UNDER_VOLTAGE, _TOO_HOT = 0x10001, 0xE000E


class _Absent(TablesideError):
    """A part that is not there, and need not be."""


@click.command()
@typed.data_option
@click.option("--camera", default="auto", metavar="auto|pi|usb:DEVICE|none|PATH|URL", help="The camera to try.")
@click.option("--test-panel", is_flag=True, help="Light each LED in turn, then print each press.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help="A running server's port.")
@click.option(
    "--report",
    type=click.File("w", encoding="utf-8"),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Also write a report to attach to a bug. With no FILE, print only that.",
)
def doctor(data: Path, camera: str, test_panel: bool, port: int, report: IO[str] | None) -> None:
    """Check the model, camera, buttons, lights and storage. The exit status is 1 if there is a fault."""
    visit = _Visit(data, port)
    if test_panel and visit.is_serving:
        raise TablesideError("The running tableside holds the pins. Stop it first: sudo systemctl stop tableside")
    checks: dict[str, Callable[[], str]] = {
        "Settings": visit.read_settings,
        "Model": _model,
        "Storage": visit.storage,
        "PIN": visit.pin,
        **({"Server": visit.server} if visit.is_serving else {}),
        "Camera": lambda: visit.camera(camera),
        "Buttons and lights": lambda: visit.panel(test_panel),
        **({"Power": _power} if shutil.which("vcgencmd") else {}),
    }
    said: list[str] = []

    def say(line: str) -> None:
        said.append(click.unstyle(line).replace(str(Path.home()), "~"))
        if not report or report.name not in ("-", "<stdout>"):
            click.echo(line)

    faults = [name for name, check in checks.items() if not _passes(name, check, say)]
    say(f"\nTo fix: {', '.join(faults)}." if faults else "\nNo faults.")
    if report:
        click.echo("\n".join([*machine(visit.settings), "", *said]), report)
    click.get_current_context().exit(bool(faults))


def _passes(name: str, check: Callable[[], str], say: Callable[[str], None]) -> bool:
    try:
        mark, colour, words = "ok", "green", check()
    except _Absent as absent:
        mark, colour, words = "-", None, str(absent)
    except TablesideError as fault:
        mark, colour, words = "FAULT", "red", str(fault)
    except OSError as error:
        mark, colour, words = "FAULT", "red", f"{error.filename}: {error.strerror}. Run this as the folder's owner."
    lines = "\n       ".join(map(typed.printable, words.split("\n")))
    say(f"{click.style(mark.ljust(6), fg=colour)} {name}: {lines}")
    return mark != "FAULT"


def _model() -> str:
    try:
        timing = time_reads(Reader(Networks()))
    except TablesideError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no narrower root.
        raise TablesideError(f"It did not run ({error}). Install tableside again.") from error
    read = f"It read {timing.cards} of the {timing.expected_cards} cards in a test picture"
    if timing.cards < timing.expected_cards:
        raise TablesideError(f"{read}. Install tableside again.")
    return (
        f"{read}.\nHere a new card takes {timing.one_card:.2f} s to read and that whole picture"
        f" {timing.whole_table:.2f} s.\nA card should reach the page within about {timing.to_dashboard:.1f} s."
    )


def _power() -> str:
    said = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True).stdout
    if not said.startswith("throttled=0x"):
        raise _Absent("Not checked, since vcgencmd gave no answer.")
    flags = int(said.partition("=")[2], 16)
    if flags & _UNDER_VOLTAGE:
        raise TablesideError("The supply has sagged since the Pi started. Use the official one, and a short lead.")
    if flags & _TOO_HOT:
        raise TablesideError("The Pi has slowed down from heat. Fit a heat sink, and keep it away from the lamp.")
    return "No sag and no overheating since the Pi started."


class _Visit:
    """A running server holds the camera and the pins, so it is asked about them, and they are left alone."""

    def __init__(self, data: Path, port: int) -> None:
        self._data, self._port = data, port
        self.settings: Settings | None = None
        self._state: dict[str, Any] = {}
        self.is_serving = is_locked(data)

    def read_settings(self) -> str:
        self.settings, path = settings_in(self._data), self._data / SETTINGS_FILE
        return f"{path} is sound." if path.exists() else f"The defaults, since there is no {path}."

    def storage(self) -> str:
        # The folder is made at the first start, and not by looking.
        folder = next(path for path in (self._data, *self._data.absolute().parents) if os.path.lexists(path))
        try:
            with tempfile.TemporaryFile(dir=folder) as trial:
                os.write(trial.fileno(), b"trial")
                os.fsync(trial.fileno())
        except OSError as error:
            fix = "Check its owner and the free space. A card that has turned read-only needs replacing."
            raise TablesideError(f"Nothing can be saved in {folder}: {error.strerror}. {fix}") from error
        hand, free = check_folder(self._data), shutil.disk_usage(folder).free
        if free < LOW_DISK:
            raise TablesideError(f"Only {free // 2**20} MB is free. Delete some recordings from {self._data}.")
        kept = "No database yet" if hand is None else f"The database is sound, up to hand {hand}"
        latest = "".join(f" The latest backup is {path.name}." for path in backups(self._data)[-1:])
        return f"{kept}, and {free / 2**30:.1f} GB is free for {self._data}.{latest}"

    def pin(self) -> str:
        if not read_keys(self._data):
            raise _Absent("None yet. The first start makes one, as does `tableside pin`.")
        return "It is set."

    def server(self) -> str:
        try:
            with closing(HTTPConnection("127.0.0.1", self._port, timeout=10)) as line:
                line.request("GET", "/api/state")
                state = json.load(line.getresponse())
            self._state = {key: state[key] for key in ("camera", "panel", "storage")}
        except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
            fix = "If it uses another port, pass --port. Otherwise see: journalctl -u tableside"
            raise TablesideError(f"It is running, but does not answer on port {self._port}. {fix}") from error
        if problem := self._state["storage"]["problem"]:
            raise TablesideError(problem)
        return f"It answers on port {self._port}."

    def camera(self, choice: str) -> str:
        try:
            if self.is_serving and choice == "auto":
                if self._ask_server("camera")["kind"] == "none":
                    raise NoCamera
                return "The running server is getting pictures."
            frame = first_frame(choice, self._sound_settings().camera)
        except NoCamera as error:
            if choice not in ("auto", "none"):
                raise
            if is_pi() and choice == "auto":
                fix = "Switch off and check both ends of its ribbon. `--camera pi` says more."
                raise TablesideError(f"None was found. {fix}") from error
            raise _Absent("None. The Camera page can use a phone, and cards can be tapped in.") from error
        return f"It gives pictures of {frame.width} × {frame.height}."

    def panel(self, test: bool) -> str:
        settings = self._sound_settings().panel
        if not (settings.kit or test or mock_pins_wanted()):
            raise _Absent(f"On screen only. Once they are wired, name the kit under [panel] in {SETTINGS_FILE}.")
        if self.is_serving:
            self._ask_server("panel")
            return "The running server reports no fault."
        with closing(Header(settings, lambda button, down: None)) as header:
            if stuck := wiring_check.stuck_buttons(header):
                raise TablesideError(stuck_message(stuck))
            if not test:
                return "The pins are free, and no button is stuck. --test-panel tries each button and light."
            wiring_check.walk_lights(header, settings)
            if unheard := wiring_check.unheard_buttons(header, settings):
                fix = "Each must join its pin to GND. With fewer seats wired, set seats under [panel]."
                raise TablesideError(f"Not heard: {', '.join(unheard)}.\n{fix}")
        return "Every button was heard. If a light stayed dark, turn its LED round."

    def _sound_settings(self) -> Settings:
        if self.settings is None:
            raise _Absent("Not checked until the settings are fixed.")
        return self.settings

    def _ask_server(self, part: str) -> Any:
        if not self._state:
            raise _Absent("Not checked, since the server is using it.")
        if problem := self._state[part]["problem"]:
            raise TablesideError(problem)
        return self._state[part]
