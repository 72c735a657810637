"""Setting the camera up: the picture check, the lens and the marks."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from tableside.app.camera.advice import Advice, advise, advise_on_view
from tableside.app.camera.aiming import Aim, aim
from tableside.app.camera.bumps import BumpWatch
from tableside.app.camera.marking import MarksRequest, version_of
from tableside.app.camera.setting_up import SettingUp
from tableside.app.camera.stills import LiveCamera, Stills
from tableside.app.errors import Stale
from tableside.app.loop import Snapshot, TableLoop
from tableside.errors import TablesideError
from tableside.marks import Marks
from tableside.textfiles import read_text, write_text
from tableside.vision.calibration.quality import measure
from tableside.vision.plane import Point
from tableside.vision.scene import Scene


class _Lens(BaseModel):
    version: Literal[1]
    position: float = Field(ge=0, allow_inf_nan=False)


class Calibration:
    def __init__(self, loop: TableLoop, camera: LiveCamera, stills: Stills, setting_up: SettingUp) -> None:
        self._loop, self._camera, self._stills, self._setting_up = loop, camera, stills, setting_up
        self._marking = threading.Lock()
        self._lens_file, self._bumps = loop.store.folder / "lens.json", BumpWatch(loop)
        camera.subscribe(self._bumps.see)
        with suppress(TablesideError, ValueError):  # With none stored, it focuses as it opens.
            lens = _Lens.model_validate_json(read_text(self._lens_file, most_megabytes=1))
            camera.set_focus(lens.position)

    @property
    def is_bumped(self) -> bool:
        return bool(self._bumps.bump)

    def check_picture(self) -> tuple[Sequence[Advice], list[Point]]:
        """With the places of the cards that read poorly."""
        self._stills.frame()
        self._loop.change(self._setting_up.begin)
        return self._check()[:2]

    def aim(self) -> Aim:
        """It names cards, so it is only for setting up."""
        self._check_aiming()
        advice, _, scene = self._check()
        self._check_aiming()
        cards = sorted((face for face in scene.faces if face.sure), key=lambda face: face.outline.x)
        return aim(advice, [str(face.card) for face in cards], sees_faces=bool(scene.faces))

    def focus(self) -> float | None:
        self._stills.frame()
        position = self._camera.focus()
        if position is not None:
            write_text(self._lens_file, _Lens(version=1, position=position).model_dump_json())
        return position

    def meter(self) -> None:
        self._stills.frame()
        self._camera.meter()

    def marks(self) -> tuple[Marks, bool, str]:
        """Where they now lie in the picture, whether a bump has shifted them there, and their version."""
        marks, bump = self._loop.ask(lambda table: table.state.marks), self._bumps.bump
        if not bump:
            return marks, False, version_of(marks)
        seats = tuple(replace(seat, at=bump.moved(seat.at)) for seat in marks.seats)
        burn = bump.moved(marks.burn_spot) if marks.burn_spot else marks.burn
        return Marks(seats, marks.board and bump.moved(marks.board), burn), bump.verdict == "moved", version_of(marks)

    def mark(self, asked: MarksRequest) -> Snapshot:
        with self._marking:
            if asked.version not in (None, self._loop.ask(lambda table: version_of(table.state.marks))):
                raise Stale("Another phone has saved marks meanwhile, so yours were not saved. Look its marks over.")
            return self._bumps.mark(asked.marks(), self._stills.frame())

    def _check(self) -> tuple[Sequence[Advice], list[Point], Scene]:
        picture, scene = self._stills.read()
        quality, width, height = measure(picture, scene), scene.plane.width, scene.plane.height
        spots = sorted((card.x / width, card.y / height) for card in {*quality.doubtful, *quality.pale})
        return [*advise(quality, (width, height)), *advise_on_view(scene)], spots, scene

    def _check_aiming(self) -> None:
        if not self._setting_up.is_aiming:
            raise Stale("The camera is following play. To aim it again, tap Check on the host's Camera page.")
