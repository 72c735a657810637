"""Uploaded photos: read one at a time, in memory, and then forgotten."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2s

from tableside.app.errors import Busy
from tableside.app.loop import Snapshot, TableLoop
from tableside.app.table.actions import check_hand
from tableside.follow.events import Seen
from tableside.isolated import give_memory_back
from tableside.referee.table.table import Table
from tableside.vision.scene import Scene

ReadPhoto = Callable[[bytes, str], Scene]


class Photos:
    def __init__(self, loop: TableLoop, read_photo: ReadPhoto) -> None:
        self._loop, self._read_photo = loop, read_photo
        self._reading = threading.Lock()
        self._on_show: tuple[bytes, int, Seen] | None = None  # The last photo's digest, its hand, and its cards.

    @contextmanager
    def one_at_a_time(self) -> Iterator[None]:
        """A photo is received only once it is its turn, so that never more than one is in memory."""
        if not self._reading.acquire(blocking=False):
            raise Busy("Another photo is being read. Send this one when that is done.")
        try:
            yield
        finally:
            give_memory_back()
            self._reading.release()

    def show(self, receive: Callable[[], bytes], name: str, hand: int) -> Snapshot:
        with self.one_at_a_time():
            return self._show(receive(), name, hand)

    def _show(self, photo: bytes, name: str, hand: int) -> Snapshot:
        # Checked before the read: a photo is a hand of its own, whatever the camera sees meanwhile.
        number, seen = self._loop.ask(lambda table: (table.play.number, table.play.action.seen))
        digest = blake2s(photo).digest()
        check_hand(hand, number)
        if self._on_show == (digest, hand, seen):
            return self._loop.snapshot
        scene = self._read_photo(photo, name)

        def work(table: Table) -> None:
            table.camera.show_photo(scene)
            self._on_show = digest, table.play.number, table.play.action.seen

        return self._loop.change(work)
