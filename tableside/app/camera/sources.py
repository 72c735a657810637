"""Which camera is in use: the one that tableside was started with, a phone that the host paired, or a webcam."""

import hmac
import secrets
import threading
import time
from contextlib import suppress
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel

from tableside.app.camera.setting_up import SettingUp
from tableside.app.camera.stills import LiveCamera
from tableside.app.errors import NotAllowed, NotFound, Unpaired
from tableside.app.loop import Snapshot, TableLoop
from tableside.devices.camera.cameras import Camera, choose_camera, webcams
from tableside.devices.camera.phone import PhoneLink
from tableside.errors import TablesideError
from tableside.settings import settings_in
from tableside.textfiles import read_text, write_text

CODE_MINUTES = 10
LOW_BATTERY = 20  # Per cent.


class _Choice(BaseModel):
    """It is kept apart from the database, and so out of backups."""

    version: Literal[1] = 1
    phone: str | None = None  # A hash of its key.
    webcam: str | None = None


class Sources:
    def __init__(self, loop: TableLoop, camera: LiveCamera, setting_up: SettingUp) -> None:
        self.battery: int | None = None  # The phone's, in per cent, while it is not charging.
        self._loop, self._camera, self._setting_up = loop, camera, setting_up
        self._path, self._choice = loop.store.folder / "camera.json", _Choice()
        self._link = PhoneLink()
        self._phone = Camera("live", self._link.open)
        self._code, self._code_until = "", 0.0
        self._changing = threading.Lock()
        with suppress(TablesideError, ValueError):
            self._choice = _Choice.model_validate_json(read_text(self._path, most_megabytes=1))
        # A camera that was asked for by name comes first, until the phone is heard from.
        if self._choice != _Choice() and camera.is_automatic:
            self._use(self._choice)

    @property
    def is_paired(self) -> bool:
        return self._choice.phone is not None

    @property
    def webcam(self) -> str | None:
        return self._choice.webcam

    @property
    def has_code(self) -> bool:
        return bool(self._code) and time.monotonic() < self._code_until

    def check_changeable(self) -> None:
        if self._loop.ask(lambda _: self._loop.snapshot.state["camera"]["kind"]) in ("recording", "demo"):
            raise TablesideError("A recording is playing. To use a camera, start again with: tableside serve")

    def new_code(self) -> str:
        """It replaces the last. A phone that is paired stays so until the code is used."""
        self.check_changeable()
        with self._changing:
            code = self._code = secrets.token_urlsafe(12)
            self._code_until = time.monotonic() + 60 * CODE_MINUTES
        self._publish()
        return code

    def pair(self, code: str) -> str:
        """Gives the key that the phone sends its frames with."""
        with self._changing:
            if not self.has_code or not hmac.compare_digest(_hashed(code), _hashed(self._code)):
                raise NotAllowed("That code has been used, or is too old. Ask the host to tap Use a phone again.")
            key = secrets.token_urlsafe()
            self._choose(_Choice(phone=_hashed(key)))
        self._loop.change(self._setting_up.begin)
        return key

    def pick(self, webcam: str | None) -> Snapshot:
        """Either way the phone is unpaired. None goes back to the camera that tableside was started with."""
        self.check_changeable()
        if webcam is not None and webcam not in webcams():
            raise NotFound("That webcam is not plugged in.")
        with self._changing:
            self._choose(_Choice(webcam=webcam))
        return self._publish()

    def phone(self, key: str) -> PhoneLink:
        with self._changing:
            if not self._choice.phone or not hmac.compare_digest(_hashed(key), self._choice.phone):
                raise Unpaired
            if self._loop.snapshot.state["camera"]["kind"] not in ("recording", "demo"):
                self._camera.use(self._phone)
            return self._link

    def _choose(self, choice: _Choice) -> None:
        write_text(self._path, choice.model_dump_json())
        self._choice, self._code, self.battery = choice, "", None
        self._link = PhoneLink()
        self._phone = Camera("live", self._link.open)
        self._use(choice)

    def _use(self, choice: _Choice) -> None:
        if choice.webcam:
            self._camera.use(choose_camera(f"usb:{choice.webcam}", settings_in(self._path.parent).camera))
        else:
            self._camera.use(self._phone if choice.phone else None)

    def _publish(self) -> Snapshot:
        return self._loop.change(lambda _: True)


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
