"""What the service says to systemd: that it is ready, that it is making progress, and that the Pi should go off."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tableside.errors import TablesideError

BOARD = Path("/proc/device-tree/model")

_FEED_EVERY = 1.0  # Seconds.


def is_pi() -> bool:
    return BOARD.exists() and b"Raspberry Pi" in BOARD.read_bytes()


class Watchdog:
    """Does nothing outside systemd. It never blocks or raises, so the table's loop may feed it at every turn."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock, self._due = clock, clock()

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self) -> None:
        if (now := self._clock()) >= self._due:
            self._due = now + _FEED_EVERY
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.sendto(message, socket.MSG_DONTWAIT, self._address)


def shut_down() -> None:
    """The service has no privileges, so it makes a file that tableside-off.path waits for.

    The file is in /run, which is memory: left on disk, it would turn the Pi off again at every start.
    """
    if not (flag := os.environ.get("TABLESIDE_OFF_FILE")):
        raise TablesideError("Only the installed service can turn this machine off.")
    try:
        Path(flag).touch()
    except OSError as error:
        raise TablesideError(f"Could not ask for the shutdown: {error.strerror}. Run: sudo poweroff") from error
