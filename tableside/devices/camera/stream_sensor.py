"""A phone or an IP camera whose stream needs a video codec, such as RTSP. It runs in the capture process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import av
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
from tableside.devices.video import decoded

_TO_OPEN, _TO_READ = 8, 2.5  # Seconds.
_CATCHING_UP = 0.3  # Seconds, at the most.
_WAITED = 0.004
_OPTIONS = {"tls_verify": "0", "rtsp_flags": "prefer_tcp"}  # A camera on the home network makes its own certificate.


class StreamSensor(Automatic):
    timestamp = 0.0

    def __init__(self, address: Address) -> None:
        cv2.setNumThreads(1)
        try:
            self._video = av.open(
                address.url_with_login, options=_OPTIONS, timeout=(_TO_OPEN, _TO_READ), metadata_errors="ignore"
            )
            codec = self._video.streams.video[0].codec_context
        except (av.FFmpegError, IndexError):
            # The cause would give the password.
            why = "The camera's stream did not open. Is its app running, and are the address and password right?"
            raise CameraFault(why) from None
        self._size, self._frames = (codec.width, codec.height), decoded(self._video)
        self._newest: av.VideoFrame | None = None
        if codec.width * codec.height > MOST_STREAM_PIXELS:
            raise CameraFault(f"The camera's stream is over the limit of {MOST_STREAM_PIXELS // 10**6} megapixels.")

    def drain(self) -> bool:
        self._newest = next(self._frames, None)
        return self._newest is not None

    @contextmanager
    def take(self) -> Iterator[tuple[Stream, Stream]]:
        """A frame that had to be waited for is the newest. Any that came at once had queued up."""
        deadline = time.monotonic() + _CATCHING_UP
        while time.monotonic() < deadline:
            idle = time.perf_counter() - time.thread_time()
            if not self.drain() or time.perf_counter() - time.thread_time() - idle > _WAITED:
                break
        if (frame := self._newest) is None:
            raise CameraFault(STREAM_STOPPED)
        if (frame.width, frame.height) != self._size:
            raise CameraMoved(RESHAPED)
        picture = np.ascontiguousarray(frame.to_ndarray(format="bgr24"), np.uint8)
        self.timestamp, small = frame.pts or self.timestamp + 1, shrunk(picture)
        yield Stream(picture, frame.width), Stream(small, small.shape[1])

    def close(self) -> None:
        self._video.close()
