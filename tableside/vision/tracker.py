"""From frames to facts: a card counts once it has held still, and stays while an arm covers it."""

import math
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from tableside.devices.frames import Frame, frame_of
from tableside.poker.cards import Card
from tableside.vision.marks import Array
from tableside.vision.motion import Motion
from tableside.vision.reader import Reader
from tableside.vision.scout import Scout
from tableside.vision.sightings import Outline, Placed, Scene

HOLD = 0.7  # Seconds at rest, over at least three frames. Anything briefer is a flash, and is never reported.
_LONGEST_COVER = 30.0
_LONGEST_MOVE = 6.0


@dataclass(eq=False)
class _Track:
    card: Placed
    read_at: float
    surroundings: Array  # Colours of the table around it, to tell a card that has gone from one that is covered.
    settled: bool = False
    missing_since: float | None = None

    @property
    def name(self) -> Card | None:
        return self.card.sighting.card if self.card.sighting and self.card.sighting.sure else None


class Tracker:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._scout = Scout(reader)
        self._motion: Motion | None = None
        self._tracks: list[_Track] = []
        self._lifted: dict[Card, tuple[Placed, float]] = {}
        self._numbers = count()

    @property
    def astir(self) -> bool:
        """Whether something is moving or about to settle, so that frames are worth taking faster."""
        return bool(self._motion and self._motion.unsettled.any()) or not all(track.settled for track in self._tracks)

    def step(self, picture: Array, at: float) -> Scene:
        return self.see(frame_of(picture, at))

    def see(self, frame: Frame) -> Scene:
        """Take the next frame, and give the cards that have settled."""
        if self._motion is None or self._motion.size != (frame.width, frame.height):
            self._motion, self._scout, self._tracks = Motion(frame), Scout(self._reader), []
        motion, at = self._motion, frame.at
        motion.step(frame)
        if motion.ready.any():
            self._update(motion, self._scout.read(motion, frame), at)
        self._tracks = [track for track in self._tracks if at - (track.missing_since or at) < _LONGEST_COVER]
        for track in list(self._tracks):
            if not track.settled and at > track.read_at and at - track.card.since >= HOLD:
                self._settle(motion, track, at)
        settled = tuple(track.card for track in self._tracks if track.settled)
        return Scene(settled, frame.width, frame.height, at, motion.ready_points())

    def _update(self, motion: Motion, found: list[Placed], at: float) -> None:
        outlines = [card.outline for card in found] + [track.card.outline for track in self._tracks]
        unseen, unmatched = list(self._tracks), list(found)
        pairs = [(_mismatch(track.card, card), track, card) for track in self._tracks for card in found]
        for mismatch, track, card in sorted(pairs, key=lambda pair: pair[0]):
            if mismatch < math.inf and track in unseen and card in unmatched:
                unseen.remove(track)
                unmatched.remove(card)
                track.missing_since, track.surroundings = None, _surroundings(motion, card.outline, outlines)
                # A fingertip over a corner must not undo a clean read.
                if not track.name or (card.sighting and card.sighting.sure):
                    track.card = replace(card, number=track.card.number, since=track.card.since)
                if not track.settled and at - track.card.since >= HOLD:
                    self._settle(motion, track, at, seen_again=True)
        for track in unseen:
            if motion.touches(motion.ready, track.card.outline):
                self._miss(motion, track, found, at)
        for card in unmatched:
            placed = replace(card, number=next(self._numbers), since=motion.still_since(card.outline))
            self._tracks.append(_Track(placed, at, _surroundings(motion, card.outline, outlines)))

    def _miss(self, motion: Motion, track: _Track, found: list[Placed], at: float) -> None:
        outline = track.card.outline
        reach = 0.5 if track.name else 1
        replaced = any(card.outline.widths_to(outline) < reach for card in found)
        if track.settled and not replaced and not _bare(motion, track):
            track.missing_since = track.missing_since or at
            return
        self._tracks.remove(track)
        if track.settled and track.name:
            self._lifted[track.name] = track.card, at

    def _settle(self, motion: Motion, track: _Track, at: float, *, seen_again: bool = False) -> None:
        twins = [other for other in self._tracks if other.settled and track.name and other.name == track.name]
        # While a twin's place is astir, this may be that same card, moved, and not a second one.
        watched = twins if seen_again else [track, *twins]
        if any(motion.touches(motion.unsettled, other.card.outline) for other in watched):
            return
        track.settled = True
        earlier, lifted_at = self._lifted.pop(track.name, (None, 0)) if track.name else (None, 0)
        if hidden := next((twin for twin in twins if twin.missing_since), None):
            self._tracks.remove(hidden)
            earlier, lifted_at = hidden.card, at
        if earlier and at - lifted_at < _LONGEST_MOVE:
            track.card = replace(track.card, number=earlier.number, since=earlier.since)


def _mismatch(old: Placed, new: Placed) -> float:
    """How far a fresh read is from being the same card in the same place. Infinite when it is another card."""
    apart = old.outline.widths_to(new.outline)
    if old.face_up != new.face_up:
        return math.inf
    if old.sighting and new.sighting:
        if old.sighting.card == new.sighting.card:
            return apart if apart < 0.6 else math.inf
        if old.sighting.sure and new.sighting.sure:
            return math.inf
    return 1 + apart if apart < 0.35 else math.inf


def _surroundings(motion: Motion, outline: Outline, cards: list[Outline]) -> Array:
    around = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    ring = [
        replace(outline, x=outline.x + reach * math.cos(turn), y=outline.y + reach * math.sin(turn))
        for reach in (0.8 * outline.length, 1.2 * outline.length)
        for turn in around
    ]
    return motion.colours([(spot.x, spot.y) for spot in ring if all(spot.widths_to(card) > 0.85 for card in cards)])


def _bare(motion: Motion, track: _Track) -> bool:
    """Whether most of a card's place now looks like the table that lay around it."""
    place = motion.colours([point for scale in (0.2, 0.4, 0.6, 0.8) for point in track.card.outline.corners(scale)])
    table = track.surroundings
    # Shadows change brightness more than they change hue.
    brightness = np.log((place.sum(1)[:, None] + 30) / (table.sum(1) + 30))
    hue = np.abs((place + 10)[:, None] / np.exp(brightness)[..., None] - (table + 10)).sum(2) / (table.sum(1) + 30)
    alike = (np.abs(brightness) < 0.3) & (hue < 0.09)
    return bool((alike.sum(1) >= max(2, len(table) / 5)).mean() >= 0.65)
