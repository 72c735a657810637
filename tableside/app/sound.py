"""How much the room hears, and which one screen plays it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field, ValidationError

from tableside.app.inputs import Input
from tableside.textfiles import write_text

Level = Literal["voice", "sounds", "alerts", "off"]
Kind = Literal["tv", "clock", "host"]

KINDS: tuple[Kind, ...] = ("tv", "clock", "host")  # The first that is there plays it.
LONGEST_ID = 32
_GONE = 25.0  # Seconds. A screen that can play says so every ten.
_MOST_SCREENS = 64


class Choice(Input):
    level: Level = "voice"
    screen: str | None = Field(default=None, max_length=LONGEST_ID)  # It plays for as long as it is there.


class Speaker(NamedTuple):
    screen: str
    kind: Kind


class Sound:
    """Any thread may call it."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock, self._lock = folder / "sound.json", clock, threading.Lock()
        self._heard: dict[Speaker, float] = {}  # In the order that they came.
        self.choice = Choice()
        with suppress(OSError, ValidationError):
            self.choice = Choice.model_validate_json(self._path.read_bytes())

    def choose(self, choice: Choice) -> None:
        with self._lock:
            write_text(self._path, choice.model_dump_json())
            self.choice = choice

    def speaker(self, ready: Speaker | None = None) -> Speaker | None:
        """The screen that plays, now that `ready` has said that it can."""
        with self._lock:
            now = self._clock()
            self._heard = {each: at for each, at in self._heard.items() if now - at < _GONE}
            if ready and (ready in self._heard or len(self._heard) < _MOST_SCREENS):
                self._heard[ready] = now
            return min(
                self._heard, key=lambda each: (each.screen != self.choice.screen, KINDS.index(each.kind)), default=None
            )
