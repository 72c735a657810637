"""A USB camera, through OpenCV. It runs in the capture process."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import cv2

from tableside.devices.camera.sensors import Automatic, CameraFault, Stream
from tableside.devices.frames import shrunk

_PERMISSIONS = {
    "darwin": " The terminal also needs permission to use it, in System Settings > Privacy & Security > Camera.",
    "win32": " Desktop apps also need permission to use it, in Settings > Privacy & security > Camera.",
}
_FRAME_TIME = 0.03  # Seconds.


class UsbSensor(Automatic):
    timestamp = 0.0

    def __init__(self, device: str, *, width: int) -> None:
        cv2.setNumThreads(1)
        self._device = device
        # DirectShow keeps only the newest frame, and its `grab` does not wait for one.
        self._has_queue = sys.platform != "win32"
        self._camera = cv2.VideoCapture(int(device)) if device.isdecimal() else cv2.VideoCapture(device)
        if not self._camera.isOpened():
            permission = _PERMISSIONS.get(sys.platform, "")
            raise CameraFault(f"The USB camera {device} did not open. Is it plugged in, and not in use?{permission}")
        # Only compressed frames fit through USB at full size. The driver takes the nearest size that it has.
        # Linux needs the format before the size, and DirectShow forgets it unless it comes after.
        mjpg = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
        for key, value in (mjpg, (cv2.CAP_PROP_FRAME_WIDTH, width), (cv2.CAP_PROP_FRAME_HEIGHT, width * 9 // 16), mjpg):
            self._camera.set(key, value)

    def drain(self) -> bool:
        return self._has_queue and self._camera.grab()

    @contextmanager
    def take(self) -> Iterator[tuple[Stream, Stream]]:
        if not self._has_queue:
            time.sleep(_FRAME_TIME)  # Or a frame that repeats would be asked for again as fast as a core can.
        # A frame damaged on the cable does not decode, and the next one usually does.
        picture = next((picture for read, picture in (self._camera.read() for _ in range(3)) if read), None)
        if picture is None:
            raise CameraFault(f"The USB camera {self._device} stopped giving pictures. Check its cable.")
        small = shrunk(picture)
        yield Stream(picture, picture.shape[1]), Stream(small, small.shape[1])

    def close(self) -> None:
        self._camera.release()
