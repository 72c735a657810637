"""A Pi camera, a USB camera or a recording, behind one interface."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal, Protocol

import cv2

from tableside.devices.camera_settings import CameraSettings
from tableside.devices.capture import Capture, Waiting
from tableside.devices.frames import FRAME_GAP, Frame
from tableside.devices.pi_sensor import PiSensor
from tableside.devices.pictures import Picture
from tableside.devices.recordings import Marks, Recording, open_recording
from tableside.devices.sensors import CameraFault as CameraFault
from tableside.devices.sensors import NoCamera, Sensor
from tableside.devices.usb_sensor import UsbSensor
from tableside.errors import TablesideError

CameraKind = Literal["none", "live", "recording", "demo"]
OnDamage = Callable[[TablesideError], None]

_DEVICES = Path("/dev")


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
    marks: Marks = Marks()  # noqa: RUF009 (it is frozen)
    lens_position: float | None = None


def choose_camera(choice: str, settings: CameraSettings, on_damage: OnDamage = lambda _: None) -> Camera:
    """From `auto`, `pi`, `usb`, `usb:DEVICE`, `none` or a recording's path. No live camera is touched until opened."""
    pi = partial(PiSensor, width=settings.width, mains_hz=settings.mains_hz, exposure=settings.exposure)

    def usb(device: str = "") -> Callable[[], Sensor]:
        return partial(UsbSensor, device or _usb_device(), width=settings.width)

    if choice == "none":
        return Camera("none")
    if choice == "auto":
        return Camera("none", _Search(Opener(lambda: pi), Opener(usb)), lens_position=settings.lens_position)
    if choice == "pi":
        return Camera("live", Opener(lambda: pi), lens_position=settings.lens_position)
    if choice == "usb" or choice.startswith("usb:"):
        return Camera("live", Opener(partial(usb, choice[4:])))
    return recorded_camera(Path(choice), "recording", on_damage)


def recorded_camera(path: Path, kind: CameraKind, on_damage: OnDamage = lambda _: None) -> Camera:
    """A demo plays for ever."""
    recording = open_recording(path)
    return Camera(kind, lambda waiting: _Playback(recording, on_damage, waiting, loop=kind == "demo"), recording.marks)


def _usb_device() -> str:
    """By its stable name, since on a Pi /dev/video0 may be a node that opens but never gives a frame."""
    if names := sorted(_DEVICES.glob("v4l/by-id/*-index0")):
        return str(names[0])
    raise NoCamera("No USB camera was found. Plug one in, or name it, as in usb:0 or usb:/dev/video2.")


class Opener:
    """Starts a capture process, but never beside an old one that is stuck in the kernel, or they would pile up."""

    def __init__(self, find: Callable[[], Callable[[], Sensor]]) -> None:
        self._find = find
        self._last: Capture | None = None

    def __call__(self, waiting: Waiting) -> Capture:
        if self._last and self._last.process.poll() is None:
            raise CameraFault("The camera's driver is stuck. Switch the Pi off and on when you can.")
        sensor = self._find()
        self._last = Capture(waiting)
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
        self._no_pi_among: list[Path] | None = None

    def __call__(self, waiting: Waiting) -> Feed:
        if (devices := sorted(_DEVICES.glob("video*"))) != self._no_pi_among:
            try:
                return self._pi(waiting)
            except NoCamera:
                self._no_pi_among = devices
        return self._usb(waiting)


class _Playback:
    """At its own pace. No frame is dropped on a slow machine, so the result is always that of a replay."""

    def __init__(self, recording: Recording, on_damage: OnDamage, waiting: Waiting, *, loop: bool) -> None:
        self._frames = self._played(recording, on_damage, waiting, loop)

    def frame(self) -> Frame | None:
        return next(self._frames, None)

    def meter(self) -> None:
        pass

    def focus(self, position: float | None) -> float | None:
        return None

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


# What follows goes once `serve` uses the Watcher.
_PI_WIDTH = 2304
_PI_PATIENCE = 3.0


def played(recording: Recording, on_damage: OnDamage, *, loop: bool) -> Iterator[tuple[Picture, float]]:
    return ((frame.picture(), frame.at) for frame in _Playback._played(recording, on_damage, lambda _: None, loop))


def find_usb_camera() -> str | None:
    """By its stable name, since on a Pi /dev/video0 may be a node that opens but never gives a frame."""
    return min(map(str, Path("/dev/v4l/by-id").glob("*-index0")), default=None)


def usb_frames(device: str) -> Iterator[tuple[Picture, float]]:
    camera = cv2.VideoCapture(int(device)) if device.isdecimal() else cv2.VideoCapture(device)
    try:
        if not camera.isOpened():
            raise CameraFault(f"The USB camera {device} did not open. Is it plugged in, and not in use?")
        # Only compressed frames fit through USB at full size. The driver takes the nearest size that it has.
        camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        camera.set(cv2.CAP_PROP_FRAME_WIDTH, 3840)
        camera.set(cv2.CAP_PROP_FRAME_HEIGHT, 2160)
        due = 0.0
        # Every frame is taken, or old ones would queue up. Only some are decoded.
        while camera.grab():
            if (at := time.monotonic()) >= due and (frame := camera.retrieve())[0]:
                due = at + FRAME_GAP
                yield frame[1], at
        raise CameraFault(f"The USB camera {device} stopped giving pictures. Check its cable.")
    finally:
        camera.release()


def has_pi_camera() -> bool:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError):  # It is a ValueError when numpy is newer than the system's simplejpeg.
        return False
    return any("usb" not in camera["Id"] for camera in Picamera2.global_camera_info())


def pi_frames() -> Iterator[tuple[Picture, float]]:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:
        raise CameraFault(f"picamera2 did not load ({error}). docs/install.md says how to add it.") from error
    try:
        camera = Picamera2()
    except (RuntimeError, IndexError) as error:
        raise CameraFault("No Pi camera was found. Check its ribbon cable.") from error
    try:
        # Left to choose, picamera2 may take a mode that sees only the middle of the table.
        widest = max(mode["crop_limits"][2] for mode in camera.sensor_modes)
        modes = [mode for mode in camera.sensor_modes if mode["crop_limits"][2] == widest]
        mode = min(modes, key=lambda mode: (mode["size"][0] < _PI_WIDTH, abs(mode["size"][0] - _PI_WIDTH)))
        main = {"size": mode["size"], "format": "RGB888"}  # Despite its name, this is blue, green, red.
        sensor = {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
        camera.configure(camera.create_still_configuration(main=main, sensor=sensor, buffer_count=2))
        camera.start()
        if "AfMode" in camera.camera_controls:
            camera.autofocus_cycle(wait=3 * _PI_PATIENCE)
        while True:
            at = time.monotonic()
            # With a loose ribbon, a capture that has no time limit blocks for ever.
            yield camera.capture_array("main", wait=_PI_PATIENCE), at
            time.sleep(max(0, at + FRAME_GAP - time.monotonic()))
    except (TimeoutError, RuntimeError) as error:
        raise CameraFault("The Pi camera stopped giving pictures. Check its ribbon cable.") from error
    finally:
        with suppress(RuntimeError):
            camera.cancel_all_and_flush()
            camera.close()
