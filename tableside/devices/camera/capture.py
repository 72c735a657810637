"""A live camera in a process of its own, since a camera's driver can hang where no exception reaches.

Frames cross in shared memory. A block is used again only when nothing refers to the frame in it.
"""

import multiprocessing
import time
import weakref
from collections.abc import Callable
from functools import partial
from multiprocessing.shared_memory import SharedMemory
from typing import Any

import numpy as np

from tableside.devices.camera.capture_process import obey, streams_in
from tableside.devices.camera.sensors import FRAME_PATIENCE, FROZEN_AFTER, CameraFault, Sensor, Stream, Taken, Waiting
from tableside.devices.frames import Frame, yuv_crop

_PATIENCE = 20.0  # Seconds to open, meter or focus.
_TO_CLOSE = 1.0
_CRASHED = "The camera's driver crashed. Check its cable."


class Capture:
    """A `quiet` one has its errors thrown away, since FFmpeg's may quote a stream's password."""

    def __init__(self, waiting: Waiting, *, quiet: bool = False) -> None:
        self._waiting = waiting
        self._checksum: int | None = None
        self._free: list[SharedMemory] = []
        context = multiprocessing.get_context("spawn")  # A fork would copy locks that other threads hold.
        self._line, theirs = context.Pipe()
        self.process = context.Process(target=obey, args=(theirs, quiet), daemon=True)
        with theirs:
            self.process.start()

    def open(self, sensor: Callable[[], Sensor]) -> None:
        self._ask(_PATIENCE, sensor)

    def frame(self) -> Frame:
        """A repeated frame is never given out, or a card flashed as the camera froze would seem to lie still."""
        began = time.monotonic()
        while True:
            taken, streams = self._take(FRAME_PATIENCE - (time.monotonic() - began))
            last, self._checksum = self._checksum, taken.checksum
            if last not in (None, taken.checksum):
                return _frame(taken.at, *streams)
            del streams
            if time.monotonic() - began > FROZEN_AFTER and last is not None:
                raise CameraFault("The camera's picture is frozen, or quite dark. Check its cable and the light.")

    def meter(self) -> None:
        self._ask(_PATIENCE, ("meter",))

    def focus(self, position: float | None) -> float | None:
        found: float | None = self._ask(_PATIENCE, ("focus", position))
        return found

    def close(self) -> None:
        self._line.close()
        self._free = []
        for _ in ("asked", "killed"):
            self.process.join(_TO_CLOSE)
            self.process.kill()

    def _take(self, patience: float) -> tuple[Taken, list[Stream]]:
        block = self._free.pop() if self._free else None
        taken: Taken = self._ask(patience, ("take", block and block.name))
        if not block or block.name != taken.block:
            block = SharedMemory(taken.block)
            block.unlink()  # Without a name, no other program can open it, and no crash can leave it behind.
        memory = np.ndarray(block.size, np.uint8, block.buf)
        weakref.finalize(memory, self._free.append, block).atexit = False
        return taken, streams_in(memory, taken.sizes)

    def _ask(self, patience: float, order: object) -> Any:
        began = time.monotonic()
        try:
            self._line.send(order)
            while not self._line.poll(0.1):
                if (waited := time.monotonic() - began) > patience:
                    raise CameraFault("The camera stopped answering. Check its cable.")
                self._waiting(waited)
            answer = self._line.recv()
        except (OSError, EOFError) as error:
            raise CameraFault(_CRASHED) from error
        if isinstance(answer, CameraFault):
            raise answer
        return answer


def _frame(at: float, full: Stream, small: Stream) -> Frame:
    """Its pictures are copies, so that one which is kept does not hold on to a whole block."""
    if full.pixels.ndim == 3:
        return Frame(at, full.width, len(full.pixels), small.pixels.copy(), lambda *part: full.pixels[part].copy())
    return Frame(at, full.width, len(full.pixels) * 2 // 3, yuv_crop(*small), partial(yuv_crop, *full))
