"""Reads the parts of a frame that have come to rest, as cheaply as what it knows of the table allows."""

from collections import deque
from dataclasses import replace

from tableside.devices.frames import Frame
from tableside.vision.motion import Motion
from tableside.vision.reader import Reader, usual_length
from tableside.vision.sightings import Outline, Placed, Sighting


class Scout:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._recent: deque[Sighting] = deque(maxlen=15)

    def read(self, motion: Motion, frame: Frame) -> list[Placed]:
        """The cards that touch a ready cell."""
        like = list(self._recent) if len(self._recent) >= 3 else []
        found = [
            _shifted(card, columns.start, rows.start)
            for rows, columns in motion.regions(usual_length(like) or max(motion.size) / 8)
            for card in self._reader.read(frame.crop(rows, columns), like).cards
        ]
        found = [card for card in found if motion.touches(motion.ready, card.outline)]
        self._recent.extend(card.sighting for card in found if card.sighting and card.sighting.sure)
        return found


def _shifted(card: Placed, right: int, down: int) -> Placed:
    def shift(outline: Outline) -> Outline:
        return replace(outline, x=outline.x + right, y=outline.y + down)

    sighting = card.sighting and replace(card.sighting, outline=shift(card.outline), index=shift(card.sighting.index))
    return replace(card, outline=shift(card.outline), sighting=sighting)
