"""Live cameras, and recordings played as if they were live. Each gives frames until it fails or ends."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2

from tableside.devices.recordings import FRAME_GAP, Frame, Recording
from tableside.errors import TablesideError

_PI_WIDTH = 2304
_PI_PATIENCE = 3.0


class CameraFault(TablesideError):
    pass


def played(recording: Recording, on_damage: Callable[[TablesideError], None], *, loop: bool) -> Iterator[Frame]:
    """At its own pace. No frame is dropped on a slow machine, so the result is always that of a replay."""
    lap = at = 0.0
    while True:
        began = time.monotonic()
        for picture, at in recording.frames(on_damage):
            time.sleep(max(0, began + at - time.monotonic()))
            yield picture, lap + at
        if not loop:
            return
        lap += at + FRAME_GAP


def find_usb_camera() -> str | None:
    """By its stable name, since on a Pi /dev/video0 may be a node that opens but never gives a frame."""
    return min(map(str, Path("/dev/v4l/by-id").glob("*-index0")), default=None)


def usb_frames(device: str) -> Iterator[Frame]:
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


def pi_frames() -> Iterator[Frame]:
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
