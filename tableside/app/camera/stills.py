"""The camera's latest frame, for the host's own checks."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tableside.app.errors import Busy, Unavailable
from tableside.devices.camera.cameras import Camera
from tableside.devices.frames import Frame
from tableside.devices.pictures import Picture
from tableside.poker.cards.deck import deck
from tableside.vision.prior import given_deck
from tableside.vision.scene import Scene

ReadPicture = Callable[[Picture], Scene]

_PATIENCE = 15.0  # Seconds. A phone that is being aimed has the picture read again and again.


class LiveCamera(Protocol):
    @property
    def is_automatic(self) -> bool: ...

    def use(self, camera: Camera | None) -> None: ...

    def frame(self) -> Frame | None: ...

    def subscribe(self, callback: Callable[[Frame], object]) -> Callable[[], None]: ...

    def meter(self) -> None: ...

    def focus(self) -> float | None: ...

    def set_focus(self, position: float) -> None: ...


class Stills:
    def __init__(self, camera: LiveCamera, read_picture: ReadPicture) -> None:
        self._camera, self._read_picture = camera, read_picture
        self._reading = threading.Lock()

    def frame(self) -> Frame:
        if frame := self._camera.frame():
            return frame
        raise Unavailable("The camera is giving no pictures.")

    def read(self) -> tuple[Picture, Scene]:
        """One at a time, since a whole frame takes a Pi some seconds and much of its memory."""
        if not self._reading.acquire(timeout=_PATIENCE):
            raise Busy("The picture is being read already. Try again in a moment.")
        try:
            picture = self.frame().picture()
            scene = self._read_picture(picture)
            return picture, replace(scene, cards=given_deck(scene.cards, deck(jokers=2)))
        finally:
            self._reading.release()
