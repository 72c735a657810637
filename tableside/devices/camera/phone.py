"""A phone's browser as the camera. Requests hand its frames in, and the camera's thread takes the newest."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from tableside.devices.camera.sensors import Automatic, CameraFault, CameraMoved, Waiting
from tableside.devices.frames import Frame, jpeg_frame
from tableside.devices.pictures import Picture

Trouble = Literal["hidden", "interrupted", "turned"]

MOST_PIXELS = 16_000_000
PATIENCE = 4.0  # Seconds. A large frame can take a while on a crowded Wi-Fi.
_TO_BE_TAKEN = 1.0
_SKETCH, _DIFFERENT, _MOST_OF_IT = (48, 32), 24, 0.5

_SILENT = CameraFault, "The camera phone is not sending. Check that it is awake, on its page, and on the Wi-Fi."
_MOVED = CameraMoved, "The camera phone was picked up, or its view is blocked. It goes on once it is still."
_TROUBLES: dict[Trouble, tuple[type[CameraFault], str]] = {
    "hidden": (CameraFault, "The camera phone is locked, or has left its page. Open the page again."),
    "interrupted": (
        CameraFault,
        "The camera phone's camera has stopped, perhaps for a call. It goes on when it is free.",
    ),
    "turned": (CameraMoved, "The camera phone's picture has turned. Locking the phone's rotation prevents that."),
}


class PhoneLink(Automatic):
    """It is its own feed, and outlasts every outage."""

    def __init__(self) -> None:
        self._news = threading.Condition()
        self._frame: Frame | None = None
        self._is_new = False
        self._sketch: Picture | None = None
        self._heard_at = time.monotonic()
        self._trouble: tuple[type[CameraFault], str] | None = None
        self._untold: tuple[type[CameraFault], str] | None = None  # One that is over already still broke the view.
        self._waiting: Waiting = lambda _: None

    def put(self, receive: Callable[[], bytes]) -> bool:
        """No JPEG says that the camera is live, and sees what it last sent. False if that is not here to go on with.

        It waits until the frame is taken, so that a slow machine is sent no more than it can read.
        """
        at = self._heard_at = time.monotonic()  # Nearer to when it was taken than the end of its upload is.
        frame = jpeg_frame(jpeg, at, MOST_PIXELS) if (jpeg := receive()) else None
        with self._news:
            self._heard_at = time.monotonic()
            if frame and self._has_moved(frame):
                self._break(_MOVED)
            elif frame := frame or self._frame:
                if not self._frame or at > self._frame.at:
                    self._frame, self._is_new, self._trouble = replace(frame, at=at), True, None
                    self._news.notify_all()
                self._news.wait_for(lambda: not self._is_new, _TO_BE_TAKEN)
            return self._frame is not None

    def report(self, trouble: Trouble) -> None:
        with self._news:
            self._break(_TROUBLES[trouble])

    def open(self, waiting: Waiting) -> "PhoneLink":
        self._waiting = waiting
        return self

    def frame(self) -> Frame:
        with self._news:
            while True:
                if not self._trouble and time.monotonic() - self._heard_at > PATIENCE:
                    self._break(_SILENT)
                if trouble := self._untold or self._trouble:
                    self._untold = None
                    raise trouble[0](trouble[1])
                if self._frame and self._is_new:
                    self._is_new = False
                    self._news.notify_all()
                    return self._frame
                self._news.wait(0.1)
                self._waiting(0)

    def close(self) -> None:
        pass

    def _break(self, trouble: tuple[type[CameraFault], str]) -> None:
        self._frame, self._is_new = None, False
        self._trouble, self._untold = trouble, self._untold or trouble
        self._news.notify_all()

    def _has_moved(self, frame: Frame) -> bool:
        """Arms and cards change part of the picture, and a lamp changes all of it alike."""
        if self._frame and (self._frame.width, self._frame.height) != (frame.width, frame.height):
            self._sketch = None  # It has turned, which is told as that.
        before, self._sketch = (
            self._sketch,
            cv2.resize(frame.small[::4, ::4], _SKETCH, interpolation=cv2.INTER_AREA) + 1.0,
        )
        if before is None:
            return False
        relit = before * np.median(self._sketch / before)
        return bool((np.abs(self._sketch - relit).max(axis=2) > _DIFFERENT).mean() > _MOST_OF_IT)
