"""A sensor for the real capture process, which a test works from outside through files in a folder."""

import ctypes
import os
import sys
import time
from contextlib import contextmanager
from functools import partial

import numpy as np

from tableside.devices.camera.cameras import Camera, Opener
from tableside.devices.camera.sensors import CameraFault, Stream
from tableside.devices.frames import shrunk

# Or each capture process would first run the `pytest` script again, and load all of pytest.
vars(sys.modules["__main__"]).pop("__file__", None)


class Puppet:
    def __init__(self, folder):
        self.folder = folder
        self.show(np.full((96, 128, 3), 90, np.uint8))
        self.act("well")

    def camera(self, **more):
        return Camera("live", Opener(lambda: partial(PuppetSensor, self.folder)), **more)

    def show(self, picture):
        np.save(self.folder / "next.npy", picture)
        (self.folder / "next.npy").replace(self.folder / "picture.npy")

    def act(self, how):
        (self.folder / "next").write_text(how)
        (self.folder / "next").replace(self.folder / "act")

    def diary(self):
        return (self.folder / "diary").read_text().splitlines()

    def processes(self):
        return [int(line.split()[1]) for line in self.diary() if line.startswith("open")]


class PuppetSensor:
    timestamp = 0.0

    def __init__(self, folder):
        self._folder, self._taken = folder, 0
        self._note("open", os.getpid())
        self._misbehave()

    def drain(self):
        return False

    @contextmanager
    def take(self):
        time.sleep(0.02)
        self._taken += self._misbehave() != "frozen"
        picture = np.load(self._folder / "picture.npy")
        picture[0, 0, 0] = self._taken % 8
        small = shrunk(picture)
        yield Stream(picture, picture.shape[1]), Stream(small, small.shape[1])

    def meter(self):
        self._misbehave()
        self._note("meter")

    def focus(self, position):
        self._misbehave()
        self._note("focus", position)
        return 0.75 if position is None else position

    def close(self):
        self._note("close")

    def _misbehave(self):
        how = (self._folder / "act").read_text()
        if how == "unplugged":
            raise CameraFault("It is unplugged.")
        if how == "crashed":
            os._exit(1)
        if how == "hung":
            self._note("hung")
            ctypes.PyDLL(None).sleep(600)  # As a driver does: in C, and holding the interpreter's lock.
        return how

    def _note(self, *words):
        with (self._folder / "diary").open("a") as diary:
            print(*words, file=diary)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as stat:  # noqa: PTH123
            return stat.read().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
