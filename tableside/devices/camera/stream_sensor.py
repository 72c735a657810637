"""A phone or an IP camera whose stream needs a video codec, such as RTSP. It runs in the capture process."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from tableside.devices.camera.addresses import Address
from tableside.devices.camera.sensors import (
    MOST_STREAM_PIXELS,
    RESHAPED,
    STREAM_STOPPED,
    Automatic,
    CameraFault,
    CameraMoved,
    Stream,
)
from tableside.devices.frames import shrunk
from tableside.devices.pictures import Picture

_OPEN_MS, _READ_MS, _SECOND_LOOK_MS = 8000, 2500, 2000
_CATCHING_UP = 0.3  # Seconds, at the most.
_WAITED = 0.004
_KEY_FRAME = ord("I")


class StreamSensor(Automatic):
    timestamp = 0.0

    def __init__(self, address: Address) -> None:
        cv2.setNumThreads(1)
        # A camera on the home network makes its own certificate. The other option is OpenCV's, which this replaces.
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "tls_verify;0|rtsp_flags;prefer_tcp"
        self._url = address.url_with_login
        self._camera = _opened(self._url, _OPEN_MS)
        self._is_flowing, self._had_key_frame = self._camera.isOpened(), False
        self._last: Picture | None = None
        if not self._is_flowing:
            raise CameraFault(
                "The camera's stream did not open. Is its app running, and are the address and password right?"
            )
        if np.prod(_size(self._camera)) > MOST_STREAM_PIXELS:
            raise CameraFault(f"The camera's stream is over the limit of {MOST_STREAM_PIXELS // 10**6} megapixels.")

    def drain(self) -> bool:
        self._is_flowing = self._is_flowing and self._camera.grab()
        self._had_key_frame |= self._camera.get(cv2.CAP_PROP_FRAME_TYPE) == _KEY_FRAME
        return self._is_flowing

    @contextmanager
    def take(self) -> Iterator[tuple[Stream, Stream]]:
        """A frame that had to be waited for is the newest. Any that came at once had queued up."""
        deadline = time.monotonic() + _CATCHING_UP
        while time.monotonic() < deadline:
            idle = time.perf_counter() - time.thread_time()
            if not self.drain() or time.perf_counter() - time.thread_time() - idle > _WAITED:
                break
        if not self._is_flowing or not (read := self._camera.retrieve())[0]:
            raise CameraFault(STREAM_STOPPED)
        self.timestamp, small = self._camera.get(cv2.CAP_PROP_POS_MSEC), shrunk(read[1])
        self._check_shape(small)
        yield Stream(read[1], read[1].shape[1]), Stream(small, small.shape[1])

    def close(self) -> None:
        self._camera.release()

    def _check_shape(self, small: Picture) -> None:
        """OpenCV squashes every frame to the first one's size, and says nothing. Only a new connection tells the size.

        A new shape comes with a key frame, and moves most of the picture's edges. OpenCV 4.11 may instead give the last
        picture again.
        """
        last, self._last = self._last, small
        had_key_frame, self._had_key_frame = self._had_key_frame, False
        if last is not None and had_key_frame and (np.array_equal(last, small) or _most_edges_went(last, small)):
            again = _opened(self._url, _SECOND_LOOK_MS)
            size = _size(again)
            again.release()
            if size != _size(self._camera):
                raise CameraMoved(RESHAPED)


def _opened(url: str, milliseconds: int) -> cv2.VideoCapture:
    # Each further thread of the decoder would hold a frame back.
    options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, milliseconds, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_MS]
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, [*options, cv2.CAP_PROP_N_THREADS, 1])


def _size(camera: cv2.VideoCapture) -> tuple[float, float]:
    return camera.get(cv2.CAP_PROP_FRAME_WIDTH), camera.get(cv2.CAP_PROP_FRAME_HEIGHT)


def _most_edges_went(before: Picture, after: Picture) -> bool:
    old, new = (cv2.Canny(picture, 100, 200) for picture in (before, after))
    stayed = cv2.bitwise_and(old, cv2.dilate(new, np.ones((3, 3), np.uint8)))
    return 2 * cv2.countNonZero(stayed) < cv2.countNonZero(old)
