"""A Pi camera, a USB camera, a stream or a recording, behind one interface."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, Protocol

from tableside.devices.camera.addresses import Address, parse_address
from tableside.devices.camera.capture import Capture
from tableside.devices.camera.mjpeg import JpegStream, NotJpeg
from tableside.devices.camera.pi_sensor import PiSensor
from tableside.devices.camera.sensors import Automatic, CameraFault, NoCamera, Sensor, Waiting
from tableside.devices.camera.settings import STREAM_FORMS, CameraSettings, is_stream
from tableside.devices.camera.stream_sensor import StreamSensor
from tableside.devices.camera.usb_sensor import UsbSensor
from tableside.devices.frames import FRAME_GAP, Frame
from tableside.devices.recording.recordings import Recording, RecordingInfo, open_recording
from tableside.errors import TablesideError

CameraKind = Literal["none", "live", "recording", "demo"]
OnDamage = Callable[[TablesideError], None]

_DEVICES = Path("/dev")
_MOST_WEBCAMS = 3


class Feed(Protocol):
    """A camera that is open. Any call but `close` may raise CameraFault."""

    def frame(self) -> Frame | None:
        """The next one, or None when a recording has ended."""

    def meter(self) -> None: ...

    def focus(self, position: float | None) -> float | None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Camera:
    kind: CameraKind  # With `auto` it is "none" until a camera is found.
    open: Callable[[Waiting], Feed] | None = None
    info: RecordingInfo = RecordingInfo()  # noqa: RUF009 (it is frozen)
    lens_position: float | None = None
    is_automatic: bool = False  # Nobody asked for this one.


def choose_camera(choice: str, settings: CameraSettings, on_damage: OnDamage = lambda _: None) -> Camera:
    """From `auto`, `pi`, `usb`, `usb:DEVICE`, `none`, a URL or a recording. No camera is touched until opened."""
    choice = settings.url if choice == "auto" and settings.url else choice
    pi = partial(PiSensor, width=settings.width, mains_hz=settings.mains_hz, exposure=settings.exposure)

    def usb(device: str = "") -> Callable[[], Sensor]:
        return partial(UsbSensor, device or _usb_device(), width=settings.width)

    if choice == "none":
        return Camera("none")
    if choice == "auto":
        # On a laptop the first webcam is the one that faces its owner, and only Linux tells which there are.
        search = _Search(Opener(lambda: pi), Opener(usb)) if sys.platform == "linux" else None
        return Camera("none", search, lens_position=settings.lens_position, is_automatic=True)
    if choice == "pi":
        return Camera("live", Opener(lambda: pi), lens_position=settings.lens_position)
    if choice == "usb" or choice.startswith("usb:"):
        return Camera("live", Opener(partial(usb, choice[4:])))
    if is_stream(choice):
        address = parse_address(choice)
        return Camera(
            "live", partial(_open_stream, address, Opener(lambda: partial(StreamSensor, address), quiet=True))
        )
    if ("://" in choice or "@" in choice) and not os.path.lexists(choice):  # It may hold a password, so is not quoted.
        raise TablesideError(f"The camera is neither a recording nor a stream. {STREAM_FORMS}")
    return recorded_camera(Path(choice), "recording", on_damage)


def recorded_camera(path: Path, kind: CameraKind, on_damage: OnDamage = lambda _: None) -> Camera:
    """A demo plays for ever."""
    recording = open_recording(path)
    return Camera(kind, lambda waiting: _Playback(recording, on_damage, waiting, loop=kind == "demo"), recording.info)


def webcams() -> dict[str, str]:
    """Their names, by what `usb:` takes. Off Linux they have only numbers, and there may be none behind one."""
    if sys.platform != "linux":
        return {str(number): f"Webcam {number + 1}" for number in range(_MOST_WEBCAMS)}
    # By their stable names, since on a Pi /dev/video0 may be a node that opens but never gives a frame.
    paths = sorted(_DEVICES.glob("v4l/by-id/*-index0"))
    return {str(path): path.name.removeprefix("usb-").removesuffix("-video-index0").replace("_", " ") for path in paths}


def _usb_device() -> str:
    for device in webcams():
        return device
    raise NoCamera("No USB camera was found. Plug one in, or name it, as in usb:0 or usb:/dev/video2.")


def _open_stream(address: Address, with_codec: "Opener", waiting: Waiting) -> Feed:
    if address.scheme.startswith("http"):
        with suppress(NotJpeg):
            return JpegStream(address, waiting)
    return with_codec(waiting)


class Opener:
    """Starts a capture process, but never beside an old one that is stuck in the kernel, or they would pile up."""

    def __init__(self, find: Callable[[], Callable[[], Sensor]], *, quiet: bool = False) -> None:
        self._find, self._quiet = find, quiet
        self._last: Capture | None = None

    def __call__(self, waiting: Waiting) -> Capture:
        if self._last and self._last.process.is_alive():
            raise CameraFault("The camera's driver is stuck. Switch this machine off and on when you can.")
        sensor = self._find()
        self._last = Capture(waiting, quiet=self._quiet)
        try:
            self._last.open(sensor)
        except BaseException:
            self._last.close()
            raise
        return self._last


class _Search:
    """A Pi camera, or else a USB one. Loading picamera2 is slow, so it is asked again only when devices change."""

    def __init__(self, pi: Opener, usb: Opener) -> None:
        self._pi, self._usb = pi, usb
        self._no_pi = ""
        self._no_pi_among: list[Path] | None = None
        self._had_pi = False

    def __call__(self, waiting: Waiting) -> Feed:
        if (devices := sorted(_DEVICES.glob("video*"))) != self._no_pi_among:
            try:
                feed, self._had_pi = self._pi(waiting), True
                return feed
            except NoCamera as absence:
                if self._had_pi:  # Another camera would not fit the table's marks.
                    raise
                self._no_pi, self._no_pi_among = str(absence), devices
        try:
            return self._usb(waiting)
        except NoCamera as absence:
            raise NoCamera(f"{self._no_pi} {absence}") from absence


class _Playback(Automatic):
    """At its own pace. No frame is dropped on a slow machine, so the result is always that of a replay."""

    def __init__(self, recording: Recording, on_damage: OnDamage, waiting: Waiting, *, loop: bool) -> None:
        self._frames = self._played(recording, on_damage, waiting, loop)

    def frame(self) -> Frame | None:
        return next(self._frames, None)

    def close(self) -> None:
        self._frames = iter(())

    @staticmethod
    def _played(recording: Recording, on_damage: OnDamage, waiting: Waiting, loop: bool) -> Iterator[Frame]:
        lap = at = 0.0
        while True:
            began = time.monotonic()
            for frame in recording.frames(on_damage):
                at = frame.at
                while (early := began + at - time.monotonic()) > 0:
                    waiting(0)
                    time.sleep(min(early, FRAME_GAP))
                yield replace(frame, at=lap + at)
            if not loop:
                return
            lap += at + FRAME_GAP
