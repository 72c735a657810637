"""From frames to facts: a card counts once it has held still, and stays while an arm covers it."""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import count
from statistics import median

import numpy as np

from tableside.devices.frames import Frame, frame_of
from tableside.poker.cards import Card
from tableside.vision.looks import Look, share_clear_of
from tableside.vision.marks import Array
from tableside.vision.motion import Motion
from tableside.vision.reader import Reader
from tableside.vision.scout import Scout
from tableside.vision.sightings import Outline, Placed, Scene

HOLD = 0.7  # Seconds at rest, over at least three frames. Anything briefer is a flash, and is never reported.
_LONGEST_COVER = 30.0
_LONGEST_MOVE = 6.0
_SLACK = 0.035  # Card widths by which an outline may be out.
_SLIVER = 0.03  # The least share of a card that must stick out from under another, to tell that it is still there.
_FRESH = 0.2  # The least share of a new card that must be new to the picture.


@dataclass(eq=False)
class _Track:
    card: Placed
    read_at: float
    surroundings: Array  # Colours of the table around it, to tell a card that has gone from one that is covered.
    look: Look
    settled: bool = False
    moved: bool = False  # It has taken over the number of a back that lay beside it.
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
        self._lengths: deque[float] = deque(maxlen=15)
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
            self._lengths.clear()
        motion, at = self._motion, frame.at
        motion.step(frame)
        if motion.ready.any():
            self._update(motion, frame, self._card_sized(self._scout.read(motion, frame)))
        self._tracks = [track for track in self._tracks if at - (track.missing_since or at) < _LONGEST_COVER]
        for track in list(self._tracks):
            if not track.settled and at > track.read_at and at - track.card.since >= HOLD:
                self._settle(motion, track, at)
        settled = tuple(track.card for track in self._tracks if track.settled)
        return Scene(settled, frame.width, frame.height, at, motion.ready_points())

    def _card_sized(self, found: list[Placed]) -> list[Placed]:
        """Until faces give the scale, the reader tries every size, and a chip or a sleeve can pass for a card."""
        usual = median(self._lengths) if len(self._lengths) >= 4 else None
        self._lengths.extend(card.outline.length for card in found)
        return [
            card
            for card in found
            if not usual or (card.sighting and card.sighting.whole) or abs(math.log(card.outline.length / usual)) < 0.5
        ]

    def _update(self, motion: Motion, frame: Frame, found: list[Placed]) -> None:
        outlines = [card.outline for card in found] + [track.card.outline for track in self._tracks]
        matches = _matched(self._tracks, found)
        changes = {
            track: track.look.changes(frame, motion.light)
            for track in self._tracks
            if motion.touches(motion.ready, track.card.outline)
        }
        arrivals = []
        for card in self._arrivals([card for card in found if card not in matches.values()], changes):
            look = Look(frame, motion.light, card.outline)
            since, tint = motion.still_since(card.outline), () if card.face_up else look.tint
            placed = replace(card, number=next(self._numbers), since=since, tint=tint)
            arrivals.append(_Track(placed, frame.at, _surroundings(motion, card.outline, outlines), look))
        for track, changed in changes.items():
            if track not in matches:
                self._miss(motion, frame, track, changed, arrivals)
        self._tracks += arrivals
        for track, card in matches.items():
            # A fingertip over a corner must not undo a clean read.
            if card.face_up and (not track.name or (card.sighting and card.sighting.sure)):
                track.card = replace(card, number=track.card.number, since=track.card.since)
            track.missing_since, track.surroundings = None, _surroundings(motion, card.outline, outlines)
            if not motion.touches(motion.unsettled, card.outline):
                track.look = Look(frame, motion.light, track.card.outline)
            if not track.settled and frame.at - track.card.since >= HOLD:
                self._settle(motion, track, frame.at, seen_again=True)

    def _arrivals(self, unmatched: list[Placed], changes: dict[_Track, Array]) -> list[Placed]:
        """An outline in a pile is a new card only if it takes in fresh ground, or pixels that have changed."""
        arrivals = [card for card in unmatched if card.sighting]
        outlined = [card for card in unmatched if not card.sighting]

        def novelty(card: Placed) -> float:
            taken = [other.outline for other in arrivals]
            fresh = share_clear_of(card.outline, [*taken, *(track.card.outline for track in self._tracks)])
            changed = (
                (changed & track.look.under([card.outline]) & ~track.look.under(taken, _SLACK)).mean()
                for track, changed in changes.items()
                if track.card.outline.widths_to(card.outline) < 1.7
            )
            return fresh + 2 * float(max(changed, default=0))

        while outlined:
            most, n = max((novelty(card), -n) for n, card in enumerate(outlined))
            if most < _FRESH:
                break
            arrivals.append(outlined.pop(-n))
        return arrivals

    def _miss(self, motion: Motion, frame: Frame, track: _Track, changed: Array, arrivals: list[_Track]) -> None:
        """A card that was not found again may lie under a new one, or under an arm, or have moved or gone."""
        card = track.card
        clear = ~track.look.under((other.card.outline for other in arrivals), _SLACK)
        if clear.mean() >= _SLIVER and changed[clear].mean() < 0.25:
            track.missing_since = None
            if not motion.touches(motion.unsettled, card.outline):
                track.look = Look(frame, motion.light, card.outline)
            return
        near = [
            other
            for other in arrivals
            if other.card.outline.widths_to(card.outline) < (0.5 if track.name and other.card.face_up else 1)
        ]
        if track.settled and not near and not _bare(motion, track):
            track.missing_since = track.missing_since or frame.at
            return
        self._tracks.remove(track)
        if track.settled and track.name:
            self._lifted[track.name] = card, frame.at
        backs = [other for other in near if not other.card.face_up and not other.moved]
        if not card.face_up and backs:
            moved = min(backs, key=lambda other: other.card.outline.widths_to(card.outline))
            moved.card = replace(moved.card, number=card.number, since=card.since)
            moved.settled, moved.moved = track.settled, True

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


def _matched(tracks: list[_Track], found: list[Placed]) -> dict[_Track, Placed]:
    matches: dict[_Track, Placed] = {}
    pairs = [(_mismatch(track.card, card), track, card) for track in tracks for card in found]
    for mismatch, track, card in sorted(pairs, key=lambda pair: pair[0]):
        if mismatch < math.inf and track not in matches and card not in matches.values():
            matches[track] = card
    return matches


def _mismatch(old: Placed, new: Placed) -> float:
    """How far a fresh read is from being the same card in the same place. Infinite when it is another card."""
    apart = old.outline.widths_to(new.outline)
    if old.face_up != new.face_up:
        return math.inf
    if not old.face_up:
        # Backs are all alike, so only one in the very same place is the same card.
        off = apart + 0.7 * abs(math.sin(old.outline.turn - new.outline.turn))
        return off if off < 3 * _SLACK else math.inf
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
