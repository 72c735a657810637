"""What is asked of a camera, and how it can fail."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from tableside.errors import TablesideError

Waiting = Callable[[float], None]  # Told how many seconds an answer has been awaited. It may raise, to give up.
Sizes = tuple[tuple[tuple[int, ...], int], ...]  # Each stream's shape and width.

FRAME_PATIENCE, FROZEN_AFTER = 3.0, 2.0  # Seconds to wait for a frame, and for one that differs from the last.
MOST_STREAM_PIXELS = 25_000_000
STREAM_STOPPED = "The camera's stream has stopped. Check that the phone is awake, and on the Wi-Fi."
RESHAPED = "The camera's picture has turned, or changed size. Locking a phone's rotation prevents that."

_SMALL_SIDE = 800


class CameraFault(TablesideError):
    pass


class NoCamera(CameraFault):
    """There is none to open, as against one that fails."""


class CameraMoved(CameraFault):
    """What was known of its view no longer holds."""


class Stream(NamedTuple):
    pixels: NDArray[Any]  # Blue, green and red; or with two axes, YUV420 in rows that may be padded.
    width: int


class Taken(NamedTuple):
    """A frame in shared memory: the full-size stream, and then the small one."""

    at: float
    block: str
    sizes: Sizes
    checksum: int


class Automatic:
    """A camera that meters and focuses by itself."""

    def meter(self) -> None:
        pass

    def focus(self, position: float | None) -> float | None:
        return None


class Sensor(Protocol):
    timestamp: (
        float  # A codec's, for the last frame. The same picture with the same timestamp means that it has frozen.
    )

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
