"""From frames to facts: a card counts once it has held still, and stays while an arm covers it."""

import math
from dataclasses import dataclass, replace
from itertools import count

from tableside.devices.frames import Frame
from tableside.poker.cards.deck import Card
from tableside.vision.detect.marks import Array
from tableside.vision.detect.reader import Reader
from tableside.vision.outlined.appearance import SLACK, Appearance, Change, points_on, under
from tableside.vision.outlined.assignment import assign, combined, cost_of_landing, cost_of_sighting
from tableside.vision.outlined.empty_table import AT_REST, EmptyTable
from tableside.vision.outlined.landings import LandingDetector
from tableside.vision.outlined.regions import RegionReader, carried
from tableside.vision.plane import CARD_WIDTH, Outline, Plane
from tableside.vision.scene import Landing, Scene, Sighting, Tint, tints_apart
from tableside.vision.thresholds import BELIEVED, FAINT, HOLD, LIKE_THE_EMPTY_TABLE, SEEN_TO_LAND, SURE
from tableside.vision.track.motion import Motion
from tableside.vision.view import projected

_LONGEST_COVER, _LONGEST_MOVE = 30.0, 6.0  # Seconds.
_OVERLAP = 105.0  # Millimetres within which two cards may touch.
_NEW = 0.25  # The least share of a card with no index that must be new to the picture. A chip covers less.
_OTHER_COLOUR = 30  # Levels.
_HAND_IN_PLAY = 3  # Backs and sure faces in the first frame.


@dataclass(eq=False)
class _Track:
    card: Sighting
    read_at: float
    appearance: Appearance
    settled: bool = False
    moved: bool = False  # It has taken over the number of a back that lay beside it.
    missing_since: float | None = None

    @property
    def name(self) -> Card | None:
        return self.card.card if self.card.sure else None


class OutlinedTable:
    """All that is known from frames of one size."""

    def __init__(self, reader: Reader, first: Frame, numbers: "count[int]") -> None:
        self.motion, self._numbers = Motion(first), numbers
        self._regions, self._empty = RegionReader(reader, self.motion), EmptyTable(self.motion)
        self._landings = LandingDetector(reader.networks, self.motion)
        self._tracks: list[_Track] = []
        self._lifted: dict[Card, tuple[Sighting, float]] = {}
        self._learnt_at = -math.inf
        self._first_backs: dict[_Track, Tint] = {}  # A hand in play, or the boxes on a mat.

    @property
    def busy(self) -> bool:
        return bool(self.motion.unsettled.any()) or not all(track.settled for track in self._tracks)

    @property
    def _plane(self) -> Plane:
        return self._regions.geometry.plane

    def see(self, frame: Frame) -> Scene:
        motion, at, landings = self.motion, frame.at, self._landings
        motion.step(frame)
        if motion.ready.any():
            self._read(frame)
        believed = [track.card for track in self._tracks if track.card.presence >= BELIEVED]
        self._add_landed(frame, landings.watch(frame, self._regions.geometry, believed))
        self._tracks = [track for track in self._tracks if at - (track.missing_since or at) < _LONGEST_COVER]
        retracted = self._retract_print()
        for track in list(self._tracks):
            if not track.settled and at > track.read_at and at - track.card.since >= HOLD:
                self._settle(track, at)
        if at - self._learnt_at >= AT_REST and self._learnt_at > -math.inf and not motion.dark:
            self._learn(~motion.moved_within(AT_REST) & ~motion.unsettled, at)
        waiting = (track.card for track in self._tracks if not track.settled)
        return Scene(
            tuple(track.card for track in self._tracks if track.settled),
            self._plane,
            at,
            hidden=frozenset(track.card.number for track in self._tracks if track.missing_since),
            landings=landings.landings,
            disturbances=landings.disturbances,
            moving=landings.moving(self._plane),
            arriving=tuple(card for card in waiting if card.plain and card.whole),
            retracted=retracted,
        )

    def _read(self, frame: Frame) -> None:
        plane, is_first = self._plane, self._learnt_at == -math.inf
        unread = [each.card.outline for each in self._tracks if each.card.face_up and not each.card.sure]
        found = self._regions.read(frame, unread, lambda: self._landings.silhouettes(frame))
        if self._plane != plane:
            self._landings.carry(plane, self._plane)
            for track in self._tracks:
                track.card = carried(track.card, plane, self._plane)
        # A recording may start in the middle of a hand, and otherwise it starts on the empty table.
        if is_first and sum(card.sure or not card.face_up for card in found) < _HAND_IN_PLAY:
            self._learn(self.motion.ready, frame.at)
        self._update(frame, found)
        if is_first:
            self._learn(self.motion.ready, frame.at)
            backs = (track for track in self._tracks if not track.card.face_up)
            self._first_backs = {track: self._empty.first_tint(track.card.outline, self._plane) for track in backs}
            if not any(card.sure for card in found):
                self._regions.suspect_print()

    def _retract_print(self) -> bool:
        """The first frame's backs are print if most are unlike those that land. Chips on a card change its colour."""
        if not self._first_backs or not (back := self._landings.usual_back):
            return False
        first, self._first_backs = self._first_backs, {}
        unlike = [track for track, tint in first.items() if tints_apart(tint, back) > _OTHER_COLOUR]
        if 2 * len(unlike) <= len(first):
            return False
        self._empty.take_as_print((track.card.outline for track in unlike if track in self._tracks), self._plane)
        self._tracks = [track for track in self._tracks if track not in unlike or track.card.landed]
        return True

    def _learn(self, cells: Array, at: float) -> None:
        cards = (track.card.outline for track in self._tracks if track.card.presence >= BELIEVED)
        self._empty.learn(cells, cards, self._plane)
        self._learnt_at = at

    def _update(self, frame: Frame, found: list[Sighting]) -> None:
        changes = {
            track: Change(track.appearance, frame, self.motion.light, self._plane, self._empty)
            for track in self._tracks
            if self._touches(self.motion.ready, track.card.outline)
        }
        shares = {track: change.share for track, change in changes.items()}
        matches = assign(self._tracks, found, lambda old, new: cost_of_sighting(old.card, new, shares.get(old, 0)))
        unmatched = [card for card in found if card not in matches.values()]
        arrivals = [self._track(frame, card) for card in self._new(unmatched, changes)]
        for track, change in changes.items():
            if track not in matches and self._stays(track, change, arrivals, frame.at):
                self._look_again(track, frame)
        self._tracks += arrivals
        for track, card in matches.items():
            if card.face_up or track.card.face_up:
                track.card = combined(track.card, self._against_the_cloth(card))
            self._look_again(track, frame)
            if not track.settled and frame.at - track.card.since >= HOLD:
                self._settle(track, frame.at, seen_again=True)

    def _new(self, unmatched: list[Sighting], changes: dict[_Track, Change]) -> list[Sighting]:
        """Those that are more than another look at cards which have not changed, or at the cloth."""
        cards = [self._against_the_cloth(card) for card in unmatched]
        cards = [card for card in cards if card.presence >= (FAINT if card.face_up else BELIEVED)]
        new = [card for card in cards if card.guesses and not self._is_other_corner(card, changes)]

        def novelty(card: Sighting) -> float:
            points = points_on(card.outline)
            old = under(points, (other.outline for other in new if other.presence >= BELIEVED), SLACK / 2)
            for track in self._tracks:
                if track.card.presence >= BELIEVED and track.card.distance(card) < _OVERLAP:
                    old |= (
                        changes[track].is_as_it_was(points)
                        if track in changes
                        else under(points, [track.card.outline], SLACK / 2)
                    )
            return 1 - float(old.mean())

        outlined = [card for card in cards if not card.guesses]
        while outlined and novelty(best := max(outlined, key=novelty)) >= _NEW:
            outlined.remove(best)
            new.append(best)
        return new

    def _against_the_cloth(self, card: Sighting) -> Sighting:
        return card.given(LIKE_THE_EMPTY_TABLE) if self._is_print(card.outline) else card

    def _is_print(self, outline: Outline) -> bool:
        return self._empty.is_print(projected(self._plane.matrix, points_on(outline)[::3]))

    def _is_other_corner(self, card: Sighting, changes: dict[_Track, Change]) -> bool:
        """A second copy that lands beside the first lies on top, whole. One corner alone is the first's own."""
        twins = [old for old in self._tracks if old.name == card.card and old.card.distance(card) < 1.2 * CARD_WIDTH]
        return not card.whole and any(old not in changes or not changes[old].is_bare([card.outline]) for old in twins)

    def _stays(self, track: _Track, change: Change, arrivals: list[_Track], at: float) -> bool:
        """A card that was not found again may lie under a new one, or under an arm, or have moved or gone."""
        card = track.card
        apart = {new: new.card.distance(card) for new in arrivals if new.card.presence >= BELIEVED}
        newer = [new.card.outline for new in apart if apart[new] < _OVERLAP]
        near = [new for new in apart if apart[new] < CARD_WIDTH * (0.5 if track.name and new.card.face_up else 1)]
        # A card that is turned over, or swapped for another, may lie just where it did.
        swapped = any(apart[new] < CARD_WIDTH / 4 and (card.face_up or new.card.face_up) for new in near)
        if (not swapped or change.share < 0.02) and change.is_still_there(newer):
            return True
        if track.settled and card.presence >= BELIEVED and not near and not change.is_bare(newer):
            track.missing_since = track.missing_since or at
            return False
        self._tracks.remove(track)
        if track.settled and track.name:
            self._lifted[track.name] = card, track.missing_since or at
        backs = [new for new in near if not new.card.face_up and not new.moved]
        if not card.face_up and backs and at - (track.missing_since or at) < _LONGEST_MOVE:
            moved = min(backs, key=apart.__getitem__)
            moved.card = replace(moved.card, number=card.number, since=card.since)
            moved.settled, moved.moved = track.settled, True
        return False

    def _add_landed(self, frame: Frame, landed: list[Landing]) -> None:
        """A card that was seen to land is there, though one picture hides it: in glare, or like the cloth."""
        in_sight = [track for track in self._tracks if not track.missing_since]
        found = assign(
            in_sight,
            landed,
            lambda track, card: cost_of_landing(track.card, card) + (0.25 if track.card.presence < BELIEVED else 0),
        )
        for track, card in found.items():
            side = track.card.face_up if track.card.guesses else card.face_up
            track.card = replace(track.card.given(SEEN_TO_LAND), face_up=side, landed=True)
            if not side:
                track.card = replace(track.card, presence=max(track.card.presence, SURE))
        for card in (card for card in landed if card not in found.values()):
            # The comparer may imagine a card on faces that are in sight, and where cards were taken, on the cloth.
            faces = [track.card.outline for track in in_sight if track.card.face_up]
            if under(points_on(card.outline), faces, SLACK / 2).mean() < 1 - _NEW and not self._is_print(card.outline):
                new = self._track(frame, Sighting(card.outline, card.face_up, presence=SURE, landed=True))
                self._tracks = [*(track for track in self._tracks if not _has_slid(track, card)), new]
                if card.face_up:
                    self.motion.read_again(self.motion.under(card.outline, self._plane))

    def _settle(self, track: _Track, at: float, *, seen_again: bool = False) -> None:
        twins = [other for other in self._tracks if other.settled and track.name and other.name == track.name]
        # While a twin's place is in motion, this may be that same card, moved, and not a second one.
        watched = twins if seen_again else [track, *twins]
        if any(self._touches(self.motion.unsettled, other.card.outline) for other in watched):
            return
        track.settled = True
        earlier, lifted_at = self._lifted.pop(track.name, (None, 0)) if track.name else (None, 0)
        if hidden := next((twin for twin in twins if twin.missing_since), None):
            self._tracks.remove(hidden)
            earlier, lifted_at = hidden.card, hidden.missing_since or at
        if earlier and at - lifted_at < _LONGEST_MOVE:
            track.card = replace(track.card, number=earlier.number, since=earlier.since)

    def _track(self, frame: Frame, card: Sighting) -> _Track:
        since = self.motion.still_since(self.motion.under(card.outline, self._plane))
        appearance = Appearance(frame, self.motion.light, card.outline, self._plane)
        return _Track(replace(card, number=next(self._numbers), since=since), frame.at, appearance)

    def _look_again(self, track: _Track, frame: Frame) -> None:
        track.missing_since = None
        if not self._touches(self.motion.unsettled, track.card.outline):
            track.appearance = Appearance(frame, self.motion.light, track.card.outline, self._plane)

    def _touches(self, cells: Array, card: Outline) -> bool:
        return bool(cells[self.motion.under(card, self._plane)].any())


def _has_slid(track: _Track, landed: Landing) -> bool:
    """A back that went missing beside one which may only have been moved is that one."""
    both_backs = not (track.card.face_up or landed.face_up)
    return both_backs and bool(track.missing_since) and not landed.cards and track.card.distance(landed) < CARD_WIDTH
