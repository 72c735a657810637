"""From frames to scenes. What has changed and come to rest is mapped, and read where the map has cards."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from statistics import median

import cv2
import numpy as np

from tableside.devices.frames import Frame, frame_of
from tableside.vision.calibration.geometry import disagreement
from tableside.vision.calibration.mount import Mount
from tableside.vision.calibration.surveyor import Surveyor
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.reader import ChipReader
from tableside.vision.detect.indexes import read_again
from tableside.vision.detect.kinds import BACK, CLOTH, FACE
from tableside.vision.detect.poses import Array
from tableside.vision.detect.reader import Reader, measured_by_beliefs, sightings, usual_length
from tableside.vision.plane import CARD_LENGTH, Outline, Plane, Point
from tableside.vision.scene import CELL, Patch, Scene, Sighting
from tableside.vision.thresholds import BELIEVED, SURE
from tableside.vision.track.chips import ChipCounter
from tableside.vision.track.empty_table import EmptyTable
from tableside.vision.track.faces import Faces
from tableside.vision.track.landings import LandingDetector
from tableside.vision.track.motion import Motion, grown
from tableside.vision.track.patches import patches_on
from tableside.vision.track.table_map import TableMap

# Seconds at rest after which bare cloth is learnt as the empty table, and so is a drink that stands by itself.
_BARE, _FIXTURE = 5.0, 30.0
_PRINTED = 120.0  # Seconds after which a back that has been there from the first frame is a box on the mat.
_ANOTHER_SCALE = 0.25  # A map that was made with cards so much larger or smaller is made again.
_CARD = round(CARD_LENGTH / CELL)


class Tracker:
    def __init__(self, reader: Reader, chip_set: ChipSet | None = None) -> None:
        self._reader, self._numbers = reader, count()
        self._motion: Motion | None = None
        self._table: _Table | None = None
        self._counter: ChipCounter | None = None
        self._view = -1
        self.chip_set = chip_set  # With None, chips are mapped and not counted. It may be replaced at any time.

    @property
    def busy(self) -> bool:
        """Whether something is moving or about to settle, so that frames are worth taking faster."""
        return not self._table or self._table.busy

    def start_again(self) -> None:
        """The camera has been moved, so the next frame is a first frame."""
        self._motion = None

    def step(self, picture: Array, at: float) -> Scene:
        return self.see(frame_of(picture, at))

    def see(self, frame: Frame) -> Scene:
        frame, motion = frame.remembering(), self._motion
        if not motion or motion.size != (frame.width, frame.height) or (self._table and self._table.is_lost):
            self._motion, self._table, self._view = (motion := Motion(frame)), None, self._view + 1
        motion.step(frame)
        if not self._table and motion.ready.any():
            self._table = _Table(self._reader, motion, frame, self._numbers)
        scene = (
            self._table.see(frame, self._counter_for(motion))
            if self._table
            else Scene((), Plane(*motion.size), frame.at)
        )
        return replace(scene, view=self._view)

    def _counter_for(self, motion: Motion) -> ChipCounter | None:
        counter, chip_set = self._counter, self.chip_set
        if not counter or (counter.motion, counter.chip_set) != (motion, chip_set):
            self._counter = None if chip_set is None else ChipCounter(self._chip_reader, motion, chip_set)
        return self._counter

    @cached_property
    def _chip_reader(self) -> ChipReader:
        return ChipReader(self._reader.networks.folder)


class _Table:
    """All that is known from one place of the camera. It starts from the first frame at rest."""

    def __init__(self, reader: Reader, motion: Motion, first: Frame, numbers: Iterator[int]) -> None:
        self._reader, self._motion, self.is_lost = reader, motion, False
        self._empty, self._mount = EmptyTable(motion, first), Mount(motion, first)
        self._surveyor = Surveyor(reader, motion, self._empty)
        self._faces, self._landings = Faces(motion, numbers), LandingDetector(reader.networks, motion, first)
        self.map: TableMap | None = None
        self._plane = self._started_on = self._surveyor.geometry.plane
        self._first_cards: list[Point] = []  # Pixels.
        self._patches: tuple[Patch, ...] = ()
        self._index_lengths: deque[float] = deque(maxlen=9)
        self._too_soon: list[Outline] = []  # Indexes that were read beside an arm, before their cards were due.
        self._first_at = self._learnt_at = first.at

    @property
    def busy(self) -> bool:
        return bool(self._motion.unsettled.any() or self._faces.cards(settled=False))

    def see(self, frame: Frame, counter: ChipCounter | None) -> Scene:
        motion, faces, landings, source = self._motion, self._faces, self._landings, self._plane
        self._surveyor.survey(frame, lambda: landings.silhouettes(frame))
        if (table := self._map_on_the_plane(frame)) and table.is_behind and not motion.dark:
            self._read(frame, table, table.look(self._reader.networks, frame, self._empty))
        if table and counter:
            counter.count(frame, table)
        if table and table.changed_kinds:
            was_there = partial(self._empty.was_never_bare, frame)
            self._patches = tuple(patches_on(table, frame.at, self._patches, source, was_there))
        landings.watch(frame, self._plane, table, faces)
        faces.wait(self._plane, frame.at)
        if table and frame.at - self._learnt_at >= _BARE and not motion.dark:
            self._learn(frame, table)
        if self._surveyor.is_lost and self._mount.is_where_it_was(frame):
            self._surveyor.stay(frame, were_read=any(card.sure for card in faces.cards(settled=False)))
        self.is_lost = self._mount.has_moved(frame) or self._surveyor.is_lost
        return Scene(
            faces.cards(settled=True),
            self._plane,
            frame.at,
            hidden=faces.hidden,
            landings=landings.landings,
            disturbances=landings.disturbances,
            moving=landings.moving(self._plane),
            arriving=faces.arriving(self._plane, frame.at),
            patches=self._patches,
            chips=counter.chips if counter else (),
            covered=table.hidden_squares() if table else frozenset(),
        )

    def _map_on_the_plane(self, frame: Frame) -> TableMap | None:
        """There is none until a card has given the scale. All that is known moves with the plane as it is refined."""
        plane, old = self._surveyor.geometry.plane, self.map
        if not self._surveyor.has_scale or (old and plane == old.plane):
            return old
        self._faces.carry(self._plane, plane)
        self._landings.carry(self._plane, plane)
        self.map, self._plane = TableMap(self._motion, frame, plane), plane
        pixels = [(x * frame.width, y * frame.height) for x in (0.2, 0.8) for y in (0.2, 0.8)]
        is_afresh = not old or disagreement(self._started_on, plane, pixels) >= _ANOTHER_SCALE
        if is_afresh:
            cards = None if frame.at == self._first_at else self._first_cards
            self.map.start(self._reader.networks, frame, self._empty, cards)
            self._started_on = plane
            self._index_lengths.clear()
        if old:
            self.map.take_over(old)  # Only it knows what lies under a resting hand.
        if is_afresh:
            self.map.look_again(np.ones_like(self.map.covered))
        return self.map

    def _read(self, frame: Frame, table: TableMap, rested: Array) -> None:
        cards = ((table.kinds == BACK) | (table.kinds == FACE)) & ~table.covered | table.glimpsed
        due = rested & (cards if self._surveyor.wants_backs(frame.at) else cards & table.may_be_face)
        # A card may lie still between fingers that do not.
        due |= table.glimpsed & (table.kinds != FACE) & grown(rested, 3)
        if is_first := frame.at == self._first_at:  # With no empty table to go by, the map is not trusted.
            due = cards = table.cells_of(self._motion.detail)
        due = due & ~self._faces.compare(frame, table, rested | due)
        due = cv2.morphologyEx(due.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)).view(bool)
        views = table.views(frame, grown(cards & grown(due, _CARD), 3), due) if due.any() else []

        def wanted(card: Outline) -> bool:
            return bool((table.under(card, 0.9) & due).any())

        found, beliefs = list[Sighting](), []
        unread = [card.outline for card in self._faces.believed if not card.sure and wanted(card.outline)]
        too_soon = list(filter(wanted, self._too_soon))
        for view in views:
            length = median(self._index_lengths) if len(self._index_lengths) > 1 else None
            here, again = (
                [each for each in some if view.shows(np.array(each.at)).all()] for some in (unread, too_soon)
            )
            known = read_again(self._reader.networks, view, again)
            read = self._reader.read_flat(view, self._surveyor.geometry, length, wanted=wanted, faces=here, known=known)
            beliefs += read
            found += [card for card in sightings(view, read) if card.face_up and wanted(card.outline)]
        if views:
            early = (each.sighting for each in beliefs if each.sighting.sure and not wanted(each.sighting.outline))
            self._too_soon = [card.index for card in early if card.index]
        if length := usual_length(index for each in beliefs if each.sighting.sure for index in each.candidate.indexes):
            self._index_lengths.append(length)
        for card in (each.sighting for each in beliefs if not each.sighting.face_up and each.sighting.presence >= SURE):
            if all(card.distance(face) > CARD_LENGTH for face in (*found, *self._faces.believed) if face.guesses):
                table.take_as(BACK, card.outline)
        self._faces.update(frame, table, found, is_first=is_first)
        self._surveyor.learn(frame, views, measured_by_beliefs(table.plane, beliefs), table.is_held)
        if is_first:
            believed = (each.sighting for each in beliefs if each.sighting.presence >= BELIEVED)
            self._first_cards = [table.plane.to_picture(card.outline.at) for card in believed]
            table.start(self._reader.networks, frame, self._empty, self._first_cards)
            table.look(self._reader.networks, frame, self._empty)

    def _learn(self, frame: Frame, table: TableMap) -> None:
        """Cover that has long lain still, and hides nothing that is known, is taken as part of the table."""
        motion, things = self._motion, grown(table.kinds != CLOTH, 1)
        parts = cv2.connectedComponents(table.covered.view(np.uint8))[1]
        in_use = table.covered & np.isin(parts, parts[things | table.cells_of(motion.moved_within(_FIXTURE))])
        restless = table.cells_of(motion.moved_within(_BARE) | motion.unsettled)
        self._empty.learn(frame, table.in_picture(~(things | restless | grown(in_use, 1)), frame))
        table.look_again(table.covered & ~restless)
        if frame.at - self._first_at > _PRINTED:
            backs = grown(table.kinds == BACK, 3) & ~grown(table.kinds > BACK, 2)
            table.look_again(backs & self._empty.take_as_print(table.in_picture(backs, frame)))
        self._learnt_at = frame.at
