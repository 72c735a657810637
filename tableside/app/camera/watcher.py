"""Runs a camera through the tracker on a thread of its own. A camera that fails is reported and opened again."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from tableside.app.camera.light import LightWatch
from tableside.devices.camera.cameras import Camera, CameraKind, Feed
from tableside.devices.camera.sensors import RESHAPED, CameraFault, CameraMoved, NoCamera
from tableside.devices.frames import FRAME_GAP, Frame
from tableside.errors import TablesideError
from tableside.vision.scene import Scene
from tableside.vision.track.tracker import Tracker

# Seconds from one frame to asking for the next. Frames come faster while something is about to settle.
_STILL_GAP, _BUSY_GAP = FRAME_GAP - 0.02, 0.04
_SLOW = 4.5  # Seconds without an answer before the table is told, though the camera is given longer.
_LONGEST_BLINK = 1.0
_STALL = 60.0  # Reading a whole table for the first time is the longest step, and takes a Pi some seconds.

_Order = tuple[Callable[[Feed], float | None], Future[float | None]]

_log = logging.getLogger(__name__)


class _Interrupted(Exception):
    """To stop, or to take another camera."""


class Watcher:
    """The callbacks run on its thread. Its methods may be called from any other.

    A live scene's time only grows, and leaves out what the camera missed, so that an outage is no quiet spell.
    `on_outage` is called as a live camera's frames stop, and again before they start.
    """

    def __init__(
        self,
        camera: Camera,
        tracker: Tracker,
        *,
        on_scene: Callable[[Scene], object],
        on_status: Callable[[CameraKind, str], object],
        on_end: Callable[[], object],
        on_outage: Callable[[], object] = lambda: None,
        retry: float = 2.0,
    ) -> None:
        self._started_with = self._wanted = self._camera = camera
        self._tracker, self._retry = tracker, retry
        self._on_scene, self._on_status, self._on_end, self._on_outage = on_scene, on_status, on_end, on_outage
        self._kind, self._lens_position = camera.kind, camera.lens_position
        self._light, self._has_cards, self._has_scanned = LightWatch(), False, False
        self._status: tuple[CameraKind, str] | None = None
        self._subscribers: list[Callable[[Frame], object]] = []
        self._orders: SimpleQueue[_Order] = SimpleQueue()
        self._ordering = threading.Lock()
        self._latest: Frame | None = None
        self._last_at: float | None = None
        self._missed = 0.0
        self._progress_at = time.monotonic()
        self._size: tuple[int, int] | None = None
        self._is_stopping, self._interrupt = False, threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    @property
    def is_automatic(self) -> bool:
        """Whether it was started with no camera asked for."""
        return self._started_with.is_automatic

    def start(self) -> None:
        self._switch()
        self._progress_at = time.monotonic()
        self._thread.start()

    def stop(self) -> None:
        self._is_stopping = True
        self._interrupt.set()
        if self._thread.is_alive():
            self._thread.join(_SLOW)

    def is_alive(self) -> bool:
        """For a watchdog. A broken camera is not its concern, so long as we keep trying it."""
        return self._thread.is_alive() and time.monotonic() - self._progress_at < _STALL

    def use(self, camera: Camera | None) -> None:
        """Take that camera instead, or with None the one that it was started with."""
        if (camera := camera or self._started_with) is not self._wanted:
            self._wanted = camera
            self._interrupt.set()

    def frame(self) -> Frame | None:
        """The latest, or None while the camera gives none."""
        return self._latest

    def subscribe(self, callback: Callable[[Frame], object]) -> Callable[[], None]:
        """It is given up to four frames a second, and must be quick. Gives the way to unsubscribe."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def meter(self) -> None:
        """Set the exposure again, soon. No frame is taken meanwhile. It is best done with cards on the felt."""
        self._order(self._meter)

    def after_hand(self) -> None:
        """Meter, and focus if that has never been done."""
        self._order(self._scan_once)
        self.meter()

    def focus(self) -> float | None:
        """Focus once, and give the lens position to store. None if the lens is not ours to move, or found nothing."""
        return self._order(lambda feed: self._focus(feed, None)).result()

    def set_focus(self, position: float) -> None:
        self._lens_position = position
        self._order(lambda feed: feed.focus(position))

    def _order(self, work: Callable[[Feed], float | None]) -> Future[float | None]:
        done: Future[float | None] = Future()
        with self._ordering:
            if self._latest:
                self._orders.put((work, done))
            else:
                done.set_exception(CameraFault("The camera is giving no pictures."))
        return done

    def _run(self) -> None:
        while not self._is_stopping:
            with suppress(_Interrupted):
                while self._camera.open and not self._watch(self._camera.open):
                    self._pause(self._retry)
                while True:
                    self._pause(_STALL / 2)
            self._switch()

    def _switch(self) -> None:
        self._interrupt.clear()
        if (camera := self._wanted) is not self._camera:
            self._camera, self._kind = camera, camera.kind
            self._start_again()
        elif self._status:
            return
        self._report("")

    def _start_again(self) -> None:
        self._size = None
        self._tracker.start_again()

    def _watch(self, opener: Callable[[Callable[[float], None]], Feed]) -> bool:
        """Until it fails or ends. True when there is nothing to open again."""
        feed = None
        try:
            feed = opener(self._waiting)
            if self._lens_position is not None:  # Otherwise it opens at its usual one. Bare felt has nothing to scan.
                feed.focus(self._lens_position)
            self._meter(feed)
            self._follow(feed)
            self._on_end()
            return True
        except _Interrupted:
            raise
        except TablesideError as fault:
            if self._kind == "none" and not isinstance(fault, NoCamera):
                self._kind = "live"
            if isinstance(fault, CameraMoved):
                self._start_again()
            self._report("" if self._kind == "none" else str(fault))
        except Exception:
            _log.exception("Reading the camera failed.")
            self._report("Reading the camera failed. Tap the cards in, or start tableside again.")
        finally:
            if self._latest and self._kind == "live" and not self._is_stopping:
                self._on_outage()
            self._drop_orders()
            if feed:
                feed.close()
        return self._kind in ("recording", "demo")

    def _follow(self, feed: Feed) -> None:
        live, told_at = self._camera.kind in ("none", "live"), -FRAME_GAP
        self._kind = "live" if live else self._kind
        while frame := feed.frame():
            began = time.monotonic()
            if live:
                self._check_view(frame)
            self._latest = frame = self._timed(frame) if live else frame
            self._report("")
            self._on_scene(scene := self._tracker.see(frame))
            self._has_cards = bool(scene.faces)
            if live and self._light.has_drifted(frame):
                self._meter(feed)
            if not live or frame.at - told_at >= _STILL_GAP:
                told_at = frame.at
                self._tell_subscribers(frame)
            self._obey(feed)
            gap = _BUSY_GAP if self._tracker.busy else _STILL_GAP
            self._pause(began + gap - time.monotonic() if live else 0)

    def _check_view(self, frame: Frame) -> None:
        if self._size not in (None, size := (frame.width, frame.height)):
            raise CameraMoved(RESHAPED)
        self._size = size
        if not self._latest:
            self._on_outage()

    def _timed(self, frame: Frame) -> Frame:
        if self._last_at is not None and not self._latest:
            self._missed += max(0, frame.at - self._last_at - _LONGEST_BLINK)
        self._last_at = frame.at
        return replace(frame, at=frame.at - self._missed)

    def _tell_subscribers(self, frame: Frame) -> None:
        for subscriber in tuple(self._subscribers):
            try:
                subscriber(frame)
            except Exception:
                _log.exception("A user of the camera's frames failed.")

    def _meter(self, feed: Feed) -> None:
        feed.meter()
        self._light.reset()

    def _scan_once(self, feed: Feed) -> None:
        """A scan blinds the camera for seconds, so one that finds nothing is not tried after every hand."""
        if self._lens_position is None and self._has_cards and not self._has_scanned:
            self._has_scanned = True
            self._focus(feed, None)

    def _focus(self, feed: Feed, position: float | None) -> float | None:
        found = feed.focus(position)
        if found is not None:
            self._lens_position = found
        elif self._lens_position is not None:
            feed.focus(self._lens_position)
        return found

    def _obey(self, feed: Feed) -> None:
        with suppress(Empty):
            work, done = self._orders.get_nowait()
            try:
                done.set_result(work(feed))
            finally:
                if not done.done():
                    done.set_exception(CameraFault("The camera stopped before it had done that."))

    def _drop_orders(self) -> None:
        with self._ordering:
            self._latest = None
            while not self._orders.empty():
                self._orders.get()[1].set_exception(CameraFault("The camera stopped before it had done that."))

    def _waiting(self, seconds: float) -> None:
        self._pause(0)
        if seconds > _SLOW and self._status == (self._kind, "") and self._kind != "none":
            self._report("The camera is slow to answer.")

    def _pause(self, seconds: float) -> None:
        self._progress_at = time.monotonic()
        if self._is_stopping or self._interrupt.wait(max(0, seconds)):
            raise _Interrupted

    def _report(self, problem: str) -> None:
        if self._status != (status := (self._kind, problem)):
            self._status = status
            self._on_status(*status)
