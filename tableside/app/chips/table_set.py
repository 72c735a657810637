"""How each of the night's colours looks under this camera."""

import threading
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from tableside.app.camera.stills import Stills
from tableside.app.errors import Busy
from tableside.app.loop import TableLoop
from tableside.devices.pictures import Picture
from tableside.errors import TablesideError
from tableside.referee.table.table import Table
from tableside.textfiles import read_text, write_text
from tableside.vision.chips.colours import ChipSet, Look
from tableside.vision.chips.crops import COLOURS, Pyramid
from tableside.vision.chips.faces import FACE_BYTES
from tableside.vision.chips.learning import one_of_each
from tableside.vision.chips.reader import ChipReader

NO_NIGHT = "Start a night first: it has the chips' colours and values."
_SHOWN = 72  # Pixels across the picture of a learnt chip.

_Chances = Annotated[
    tuple[Annotated[float, Field(ge=0, le=1)], ...], Field(min_length=len(COLOURS), max_length=len(COLOURS))
]
_Face = Annotated[bytes, Field(min_length=FACE_BYTES, max_length=FACE_BYTES)]


class _Stored(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    version: Literal[1] = 1
    looks: dict[str, tuple[_Chances, _Face]] = {}


class TableSet:
    def __init__(self, loop: TableLoop, stills: Stills) -> None:
        self._loop, self._stills, self._file = loop, stills, loop.store.folder / "chips.json"
        self._looks: dict[str, Look] = {}
        self._learning = threading.Lock()
        with suppress(TablesideError, ValueError):  # With none stored, the colours go by their names.
            stored = _Stored.model_validate_json(read_text(self._file, most_megabytes=1))
            self._looks = {name: Look(*look) for name, look in stored.looks.items()}

    def in_play(self, table: Table) -> ChipSet | None:
        """Tonight's colours, or else the last night's. They count as learnt only if every one is."""
        if not table.night.log:
            return None
        names, looks = tuple(table.night.log.night.chips), self._looks
        return ChipSet(names, tuple(looks[name] for name in names) if looks.keys() >= set(names) else ())

    def now(self) -> ChipSet | None:
        return self._loop.ask(self.in_play)

    def learn(self) -> dict[str, Picture]:
        """From one chip of each colour. Gives each one's picture, for the host to check."""
        if not (chip_set := self.now()):
            raise TablesideError(NO_NIGHT)
        if not self._learning.acquire(blocking=False):
            raise Busy("The chips are being read already. Try again in a moment.")
        try:
            pyramid = Pyramid(self._stills.frame().picture())
            chips = dict(
                zip(chip_set.names, one_of_each(ChipReader().in_photo(pyramid.picture), chip_set.names), strict=True)
            )
            self._keep({name: chip.look for name, chip in chips.items()})
            return {name: pyramid.square(chip.at, chip.top.diameter / _SHOWN, _SHOWN) for name, chip in chips.items()}
        finally:
            self._learning.release()

    def forget(self) -> None:
        self._keep({})

    def _keep(self, looks: dict[str, Look]) -> None:
        write_text(self._file, _Stored.model_validate({"looks": looks}).model_dump_json())
        # As a change, so that the camera is told.
        self._loop.change(lambda _: setattr(self, "_looks", looks))
