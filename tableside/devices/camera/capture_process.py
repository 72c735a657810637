"""The far side of `capture.py`. It loads little, since its memory counts too."""

import ctypes
import math
import os
import signal
import sys
import time
import zlib
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.shared_memory import SharedMemory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tableside.devices.camera.sensors import CameraFault, Sensor, Sizes, Stream, Taken

_PR_SET_PDEATHSIG = 1


def obey(line: Connection, quiet: bool) -> None:
    """Open the sensor that the parent names, and answer its orders until it hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then closes the camera properly.
    if sys.platform == "linux":
        # However the parent dies, the kernel kills this process, however it is stuck.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(ConnectionError, EOFError):
        try:
            _serve(line.recv()(), line)
        except CameraFault as fault:
            line.send(fault)


def streams_in(memory: NDArray[Any], sizes: Sizes) -> list[Stream]:
    parts = np.split(memory, np.cumsum([math.prod(shape) for shape, _ in sizes]))
    return [Stream(part.reshape(shape), width) for part, (shape, width) in zip(parts, sizes, strict=False)]


def _serve(sensor: Sensor, line: Connection) -> None:
    blocks: dict[str, SharedMemory] = {}
    with closing(sensor):
        line.send(None)
        while True:
            while not line.poll() and sensor.drain():
                pass
            order, *arguments = line.recv()
            try:
                line.send(_take(sensor, blocks, *arguments) if order == "take" else getattr(sensor, order)(*arguments))
            except CameraFault as fault:
                line.send(fault)


def _take(sensor: Sensor, blocks: dict[str, SharedMemory], free: str | None) -> Taken:
    with sensor.take() as streams:
        at, size = time.monotonic(), sum(stream.pixels.size for stream in streams)
        block = blocks.pop(free, None) if free else None
        if not block or block.size < size:
            block = SharedMemory(create=True, size=size)
        blocks[block.name] = block
        sizes = tuple((stream.pixels.shape, stream.width) for stream in streams)
        for copy, stream in zip(streams_in(np.ndarray(size, np.uint8, block.buf), sizes), streams, strict=True):
            copy.pixels[:] = stream.pixels
        # Noise makes every true frame differ from the last, even in a few rows. A codec's differ in their time.
        return Taken(at, block.name, sizes, hash((zlib.crc32(streams[0].pixels[::64].tobytes()), sensor.timestamp)))
