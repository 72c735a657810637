"""Notices that the camera has moved: all that has detail changes at once, and is then found somewhere else."""

import math

import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.calibration.landmarks import PATIENCE, Landmarks, sketch
from tableside.vision.track.motion import Motion

_GAP = 2.0  # Seconds between looks.
_MOST = 0.7  # Of the cells with detail.


class Mount:
    def __init__(self, motion: Motion, first: Frame) -> None:
        self._motion, self._due, self._suspect_since = motion, first.at, math.inf
        self._first = first.small
        self._trust(first)

    def has_moved(self, frame: Frame) -> bool:
        """Since the last frame that was trusted. It must last, since people lean over tables."""
        motion = self._motion
        if frame.at < self._due or motion.dark:
            return False
        moved = motion.moved_within(frame.at - self._trusted_at)
        if np.count_nonzero(moved & self._detail) > _MOST * np.count_nonzero(self._detail):
            verdict = Landmarks(sketch(self._trusted)).find(sketch(frame.small)).verdict
            # A table that was swept has less detail than it had. One that is seen from a new height has not.
            if verdict in ("lost", "unsure"):
                is_swept = np.count_nonzero(motion.detail) < _MOST * np.count_nonzero(self._detail)
                verdict = "still" if is_swept else "lost"
            if verdict in PATIENCE:
                self._suspect_since, self._due = min(self._suspect_since, frame.at), frame.at + PATIENCE["moved"]
                return frame.at - self._suspect_since >= PATIENCE[verdict]
        if moved.any():
            self._trust(frame)
        return False

    def is_where_it_was(self, frame: Frame) -> bool:
        """At the start. On plain cloth that fills the picture, nothing can vouch for that."""
        return Landmarks(sketch(self._first)).find(sketch(frame.small)).verdict == "still"

    def _trust(self, frame: Frame) -> None:
        self._trusted, self._trusted_at, self._detail = frame.small, frame.at, self._motion.detail
        self._due, self._suspect_since = frame.at + _GAP, math.inf
