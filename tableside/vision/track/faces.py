"""From reads to facts: a face counts once it has held still, and stays until the map shows its place without it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.poker.cards.deck import Card
from tableside.vision.detect.kinds import BACK, BUTTON, CHIPS, CLOTH, COVER, FACE
from tableside.vision.detect.poses import Array, Framing
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline, Plane
from tableside.vision.scene import CELL, MEMORY, Sighting
from tableside.vision.thresholds import BELIEVED, FAINT, HOLD, NOT_ON_THE_MAP, SEEN_TO_LAND, SURE
from tableside.vision.track.assignment import UNCHANGED, assign, combined, cost_of_sighting
from tableside.vision.track.motion import REST, Motion
from tableside.vision.track.table_map import TableMap
from tableside.vision.view import View

_LONGEST_MOVE = 6.0  # Seconds.
_LOOK = Framing(24, 34, 34)
_DIFFERENT, _SHADOW = 32, 0.7  # Levels in any colour, and the darkest shadow that is no change.
_SOME, _MOST = 0.2, 0.6  # Shares of a card.


@dataclass(eq=False)
class _Track:
    card: Sighting
    read_at: float
    place: tuple[Outline, Plane]  # Where its `look` was taken.
    look: Array
    bare: float  # The share of its outline in which the map then had cloth or backs.
    settled: bool = False
    missing_since: float | None = None

    @property
    def name(self) -> Card | None:
        return self.card.card if self.card.sure else None


class Faces:
    def __init__(self, motion: Motion, numbers: Iterator[int]) -> None:
        self._motion, self._numbers = motion, numbers
        self._tracks: list[_Track] = []
        self._lifted: dict[Card, tuple[Sighting, float]] = {}
        self._changes: dict[_Track, float] = {}

    def cards(self, *, settled: bool) -> tuple[Sighting, ...]:
        return tuple(track.card for track in self._tracks if track.settled == settled)

    def arriving(self, plane: Plane, at: float) -> tuple[Sighting, ...]:
        """They are read as soon as they stop, and a later frame confirms that they are at rest."""
        plain = (card for card in self.cards(settled=False) if card.plain and card.whole and at - card.since >= REST)
        return tuple(card for card in plain if not self._is_moving(card, plane))

    @property
    def believed(self) -> list[Sighting]:
        return [track.card for track in self._tracks if track.card.presence >= BELIEVED]

    @property
    def hidden(self) -> frozenset[int]:
        return frozenset(track.card.number for track in self._tracks if track.missing_since)

    def carry(self, source: Plane, plane: Plane) -> None:
        for track in self._tracks:
            card, outline = track.card, replace(plane.carried(track.card.outline, source), length=CARD_LENGTH)
            track.card = replace(card, outline=outline, index=card.index and plane.carried(card.index, source))

    def compare(self, frame: Frame, table: TableMap, rested: Array) -> Array:
        """Look at the faces on the cells that have come to rest. Gives the cells of those that need no reading."""
        touched = (track for track in self._tracks if (table.under(track.card.outline) & rested).any())
        self._changes = {
            track: _changed(track.look * self._motion.light, _look(frame, *track.place)) for track in touched
        }
        known = np.zeros_like(rested)
        for track, share in self._changes.items():
            # One that was first read under a hand has yet to be found on the map.
            if share < UNCHANGED and track.card.plain and (track.card.landed or track.settled):
                known |= table.under(track.card.outline, 1.2)
        return known

    def update(self, frame: Frame, table: TableMap, found: list[Sighting], *, is_first: bool) -> None:
        """Take what was read after `compare`."""
        mapped = [_on_the_map(card, found, table, is_first) for card in found]
        found = [card for card in mapped if card.presence >= FAINT]
        plain, changes = [card for card in found if card.plain], self._changes
        found = [card for card in found if card.plain or not any(_shares_a_corner(card, other) for other in plain)]
        matches = assign(self._tracks, found, lambda old, new: cost_of_sighting(old.card, new, changes.get(old, 0)))
        arrivals = [card for card in found if card not in matches.values() and self._is_new(card, table)]
        arrivals += self._washed_out(table, found) if table.may_be_face[table.ready].any() and not is_first else ()
        for track, share in changes.items():
            if track not in matches:
                self._not_found(track, share, table, arrivals, frame.at)
        for track, card in matches.items():
            track.card, track.missing_since = combined(track.card, card), None
            if not table.shares(track.card.outline)[COVER]:
                track.place, track.look, track.bare = self._appearance(frame, table, track.card.outline)
            if not track.settled and frame.at - track.card.since >= HOLD:
                self._settle(track, table.plane, frame.at, seen_again=True)
        for card in arrivals:
            since = self._motion.still_since(self._motion.under(card.outline, table.plane))
            numbered = replace(card, number=next(self._numbers), since=since)
            self._tracks.append(_Track(numbered, frame.at, *self._appearance(frame, table, card.outline)))
        for track in (each for each in self._tracks if each.name and each.card.whole):
            if track in matches or track.read_at == frame.at or changes.get(track, 1) < UNCHANGED:
                table.take_as(FACE, track.card.outline)
        self._drop_phantoms(table)

    def wait(self, plane: Plane, at: float) -> None:
        """Call it for every frame."""
        self._tracks = [track for track in self._tracks if at - (track.missing_since or at) < MEMORY]
        for track in list(self._tracks):
            if not track.settled and at > track.read_at and at - track.card.since >= HOLD:
                self._settle(track, plane, at)

    def _appearance(self, frame: Frame, table: TableMap, card: Outline) -> tuple[tuple[Outline, Plane], Array, float]:
        look = _look(frame, card, table.plane) / self._motion.light
        return (card, table.plane), look, float(table.shares(card)[[CLOTH, BACK]].sum())

    def _is_new(self, card: Sighting, table: TableMap) -> bool:
        """A second copy that lands beside the first lies on top, whole. One corner alone is the first's own."""
        twins = (old for old in self._tracks if old.name == card.card and old.card.distance(card) < 1.2 * CARD_WIDTH)
        unmoved = (old.card for old in self._tracks if old.name and self._changes.get(old, 0) < _SOME)
        if not card.whole and any(_shares_a_corner(card, old) for old in unmoved):
            return False
        return card.whole or not card.guesses or all(self._has_left(old, table) for old in twins)

    def _drop_phantoms(self, table: TableMap) -> None:
        """A face with no index must hold some of the map's face that no better card does. The oldest comes first."""
        unnamed = [track for track in self._tracks if not track.card.guesses]
        left = table.kinds == FACE
        for card in (card for card in self.believed if card.guesses and unnamed):
            left &= ~table.under(card.outline, 1.1)
        for track in unnamed:
            if left[table.under(track.card.outline)].sum() < _SOME * CARD_LENGTH * CARD_WIDTH / CELL**2:
                self._tracks.remove(track)
            elif track.card.presence >= BELIEVED:
                left &= ~table.under(track.card.outline, 1.1)

    def _washed_out(self, table: TableMap, found: list[Sighting]) -> Iterator[Sighting]:
        """Faces that the map has, in one card's shape, where glare left the reader nothing."""
        cells = (table.kinds == FACE) & ~table.covered
        for card in (*found, *self.believed):
            cells &= ~table.under(card.outline, 1.1)
        for edge in cv2.findContours(cells.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            middle, (across, down), degrees = cv2.minAreaRect(edge)
            sides = (np.sort([across, down]) + 1) * CELL / (CARD_WIDTH, CARD_LENGTH)
            if np.abs(sides - 1).max() < _SOME and cv2.contourArea(edge) > 0.8 * across * down:
                x, y = (np.add(middle, 0.5) * CELL + table.corner).tolist()
                yield Sighting(
                    Outline(x, y, math.radians(degrees + 90 * (across > down))), True, presence=SURE, landed=True
                )

    def _has_left(self, track: _Track, table: TableMap) -> bool:
        bare = table.shares(track.card.outline)[[CLOTH, BACK]].sum()
        return self._changes.get(track, 0) >= UNCHANGED and bool(bare > min(track.bare + _SOME, _MOST))

    def _not_found(self, track: _Track, changed: float, table: TableMap, arrivals: list[Sighting], at: float) -> None:
        """It may be as it was, or lie under a newer card, a chip or an arm, or have been swapped, moved or taken."""
        card, shares = track.card, table.shares(track.card.outline)
        newer = [new.distance(card) for new in (*arrivals, *self.believed) if new in arrivals or new.since > card.since]
        swapped = any(new.presence >= BELIEVED and new.distance(card) < CARD_WIDTH / 4 for new in arrivals)
        is_under = shares[[CHIPS, BUTTON, COVER]].any() or min(newer, default=math.inf) < CARD_LENGTH
        may_be_there = is_under and track.settled and card.presence >= BELIEVED
        if changed < UNCHANGED:
            track.missing_since = None
        elif swapped or self._has_left(track, table) or (changed > _SOME and not may_be_there):
            self._tracks.remove(track)
            if track.settled and track.name:
                self._lifted[track.name] = card, track.missing_since or at
        elif changed > _SOME and shares[FACE] < 1 - _SOME:
            track.missing_since = track.missing_since or at

    def _is_moving(self, card: Sighting, plane: Plane) -> bool:
        return bool(self._motion.unsettled[self._motion.under(card.outline, plane)].any())

    def _settle(self, track: _Track, plane: Plane, at: float, *, seen_again: bool = False) -> None:
        twins = [other for other in self._tracks if other.settled and track.name and other.name == track.name]
        # While a twin's place is in motion, this may be that same card, moved, and not a second one.
        watched = twins if seen_again else [track, *twins]
        if any(self._is_moving(other.card, plane) for other in watched):
            return
        track.settled = True
        earlier, lifted_at = self._lifted.pop(track.name, (None, 0)) if track.name else (None, 0)
        if hidden := next((twin for twin in twins if twin.missing_since), None):
            self._tracks.remove(hidden)
            earlier, lifted_at = hidden.card, hidden.missing_since or at
        if earlier and at - lifted_at < _LONGEST_MOVE:
            track.card = replace(track.card, number=earlier.number, since=earlier.since)


def _shares_a_corner(new: Sighting, old: Sighting) -> bool:
    """An index that is read again, off its centre, can get another name and so pass for another card's.

    In a fan, a card's far corner is hidden, and the next one's index may lie just there.
    """
    if not (new.index and old.index):
        return False
    opposite = 2 * old.outline.x - old.index.x, 2 * old.outline.y - old.index.y
    return min(math.dist(new.index.at, at) for at in (old.index.at, opposite)[: 1 + old.whole]) < old.index.length / 2


def _on_the_map(card: Sighting, found: list[Sighting], table: TableMap, is_first: bool) -> Sighting:
    shares = table.shares(card.outline)
    if shares[FACE] > _MOST and not is_first and _has_cells_of_its_own(card, found, table):
        return replace(card.given(SEEN_TO_LAND), landed=True)
    return card.given(NOT_ON_THE_MAP) if shares[FACE] + shares[BACK] < _SOME else card


def _has_cells_of_its_own(card: Sighting, found: list[Sighting], table: TableMap) -> bool:
    """A face on the map vouches for one card only, or it would vouch for every pip that passes for an index."""
    own = table.under(card.outline)
    area = own.sum()
    for other in found:
        if (other.whole, other.confidence) > (card.whole, card.confidence) and other.distance(card) < CARD_LENGTH:
            own &= ~table.under(other.outline)
    return bool(own.sum() > _SOME / 2 * area)


def _look(frame: Frame, card: Outline, plane: Plane) -> Array:
    view = View(frame.small, plane, shrink=frame.shrink)
    return view.crop(np.array([*card.at, card.turn, CARD_LENGTH]), _LOOK).reshape(-1, 3).astype(float)


def _changed(then: Array, now: Array) -> float:
    """The share of a card that no longer looks as it did."""
    shade = np.clip(np.median((now.sum(1) + 30) / (then.sum(1) + 30)), _SHADOW, 1 / _SHADOW)
    return float((np.abs(now - np.minimum(then * shade, 255)).max(1) > _DIFFERENT).mean())
