"""The capture process, and what it asks of a camera. It loads little, since its memory counts too."""

import os
import sys
import time
import zlib
from contextlib import AbstractContextManager, closing, suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from tableside.errors import TablesideError

_SMALL_SIDE = 800


class CameraFault(TablesideError):
    pass


class NoCamera(CameraFault):
    """There is none to open, as against one that fails."""


class Stream(NamedTuple):
    pixels: NDArray[Any]  # Blue, green and red; or with two axes, YUV420 in rows that may be padded.
    width: int


class Written(NamedTuple):
    """A frame in shared memory: the full-size stream, and straight after it the small one."""

    at: float
    shapes: tuple[tuple[int, ...], ...]
    widths: tuple[int, ...]
    checksum: int


class Sensor(Protocol):
    def drain(self) -> bool:
        """Throw a frame away, if unwanted ones would queue up. False when there is no need to call again."""

    def take(self) -> AbstractContextManager[tuple[Stream, Stream]]:
        """The next frame, full-size and small."""

    def meter(self) -> None: ...

    def focus(self, position: float | None) -> float | None:
        """Lock the lens there, or with None where it is sharpest. Gives the position, if the lens has one."""

    def close(self) -> None: ...


def shrink_for(*sides: int) -> int:
    """The power of two that takes a frame to its small picture."""
    return 1 << ((max(sides) - 1) // _SMALL_SIDE).bit_length()


def obey() -> None:
    """Open the sensor that the parent names, and answer its orders until it hangs up."""
    line, memory = Connection(int(sys.argv[1])), int(sys.argv[2])
    with suppress(EOFError, ConnectionError):
        sys.path[:] = line.recv()
        try:
            sensor: Sensor = line.recv()()
        except CameraFault as fault:
            line.send(fault)
            return
        with closing(sensor):
            line.send(None)
            while True:
                while not line.poll() and sensor.drain():
                    pass
                order, *arguments = line.recv()
                try:
                    line.send(
                        _write(sensor, memory, *arguments) if order == "take" else getattr(sensor, order)(*arguments)
                    )
                except CameraFault as fault:
                    line.send(fault)


def _write(sensor: Sensor, memory: int, offset: int) -> Written:
    with sensor.take() as streams:
        at = time.monotonic()
        for stream in streams:
            offset += os.pwrite(memory, stream.pixels.data, offset)
        # Noise makes every true frame differ from the last, even in a few rows.
        checksum = zlib.crc32(streams[0].pixels[::64].tobytes())
        return Written(at, tuple(s.pixels.shape for s in streams), tuple(s.width for s in streams), checksum)
