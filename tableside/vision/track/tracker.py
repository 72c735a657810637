"""From frames to scenes. What has changed and come to rest is mapped, and read where the map has cards."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from statistics import median

import cv2
import numpy as np

from tableside.devices.frames import Frame, frame_of
from tableside.vision.detect.kinds import BACK, CLOTH, FACE
from tableside.vision.detect.marks import Array
from tableside.vision.detect.reader import Reader, measured_by_beliefs, sightings, usual_length
from tableside.vision.outlined.tracker import OutlinedTable
from tableside.vision.plane import CARD_LENGTH, Outline
from tableside.vision.scene import CELL, Patch, Scene, Sighting
from tableside.vision.track.empty_table import EmptyTable
from tableside.vision.track.faces import Faces
from tableside.vision.track.landings import LandingDetector
from tableside.vision.track.motion import Motion, grown
from tableside.vision.track.mount import Mount
from tableside.vision.track.patches import patches_on
from tableside.vision.track.surveyor import Surveyor, view_of
from tableside.vision.track.table_map import TableMap

# Seconds at rest after which bare cloth is learnt as the empty table, and so is a drink that stands by itself.
_BARE, _FIXTURE = 5.0, 30.0
_CARD = round(CARD_LENGTH / CELL)


class Tracker:
    def __init__(self, reader: Reader, *, backs: bool = True) -> None:
        """With `backs`, each back is outlined as a card, and there is no map."""
        self._reader, self._numbers, self._backs = reader, count(), backs
        self._table: _Table | OutlinedTable | None = None
        self._view = -1

    @property
    def busy(self) -> bool:
        """Whether something is moving or about to settle, so that frames are worth taking faster."""
        return bool(self._table and self._table.busy)

    def start_again(self) -> None:
        """The camera has been moved, so the next frame is a first frame."""
        self._table = None

    def step(self, picture: Array, at: float) -> Scene:
        return self.see(frame_of(picture, at))

    def see(self, frame: Frame) -> Scene:
        table = self._table
        if not table or table.motion.size != (frame.width, frame.height) or getattr(table, "is_lost", False):
            table = self._table = (OutlinedTable if self._backs else _Table)(self._reader, frame, self._numbers)
            self._view += 1
        return replace(table.see(frame.remembering()), view=self._view)


class _Table:
    """All that is known from one place of the camera."""

    def __init__(self, reader: Reader, first: Frame, numbers: Iterator[int]) -> None:
        self._reader, self.motion, self.is_lost = reader, (motion := Motion(first)), False
        self._surveyor, self._mount, self._empty = (
            Surveyor(reader, motion),
            Mount(motion, first),
            EmptyTable(motion, first),
        )
        self._faces, self._landings = Faces(motion, numbers), LandingDetector(reader.networks, motion)
        self._map: TableMap | None = None
        self._plane = self._surveyor.geometry.plane
        self._patches: tuple[Patch, ...] = ()
        self._index_lengths: deque[float] = deque(maxlen=9)
        self._learnt_at: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self.motion.unsettled.any() or self._faces.cards(settled=False))

    def see(self, frame: Frame) -> Scene:
        motion, faces, landings, source = self.motion, self._faces, self._landings, self._plane
        motion.step(frame)
        self._surveyor.survey(frame, lambda: landings.silhouettes(frame))
        if (table := self._map_on_the_plane(frame)) and table.is_behind and not motion.dark:
            self._read(frame, table, table.look(self._reader.networks, frame, self._empty))
            self._patches = patches_on(table, frame.at, self._patches, source)
        landings.watch(frame, self._plane, table, faces.believed)
        faces.wait(self._plane, frame.at)
        self._learn(frame, table)
        self.is_lost = self._mount.has_moved(frame) or self._surveyor.is_lost
        return Scene(
            faces.cards(settled=True),
            self._plane,
            frame.at,
            hidden=faces.hidden,
            landings=landings.landings,
            disturbances=landings.disturbances,
            moving=landings.moving(self._plane),
            arriving=tuple(card for card in faces.cards(settled=False) if card.plain and card.whole),
            patches=self._patches if table else (),
            covered=table.hidden_squares() if table else frozenset(),
        )

    def _map_on_the_plane(self, frame: Frame) -> TableMap | None:
        """There is none until a card has given the scale. All that is known moves with the plane as it is refined."""
        plane, old = self._surveyor.geometry.plane, self._map
        if not self._surveyor.has_scale:
            return None
        if not old or plane != old.plane:
            self._faces.carry(self._plane, plane)
            self._landings.carry(self._plane, plane)
            self._index_lengths.clear()
            self._map, self._plane = TableMap(self.motion, frame, plane), plane
            if old:
                self._map.take_over(old)
        return self._map

    def _read(self, frame: Frame, table: TableMap, rested: Array) -> None:
        """Backs are read too, since they give the plane, and a face may have been mapped as one."""
        cards = ((table.kinds == BACK) | (table.kinds == FACE)) & ~table.covered
        due = cards & rested & ~self._faces.compare(frame, table, rested)
        due = cv2.morphologyEx(due.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)).view(bool)
        around = table.motion_cells_of(grown(cards & grown(due, _CARD), 3))
        parts = self.motion.parts(around, table.motion_cells_of(due)) if due.any() else []

        def wanted(card: Outline) -> bool:
            return bool((table.under(card, 0.9) & due).any())

        found, beliefs = list[Sighting](), []
        unread = [card.outline for card in self._faces.believed if not card.sure and wanted(card.outline)]
        for view in (view_of(frame, part, table.plane) for part in parts):
            length = median(self._index_lengths) if len(self._index_lengths) > 1 else None
            here = [face for face in unread if view.shows(np.array(face.at)).all()]
            beliefs += (
                read := self._reader.read_flat(view, self._surveyor.geometry, length, wanted=wanted, faces=here)
            )
            found += [card for card in sightings(view, read) if card.face_up and wanted(card.outline)]
        if length := usual_length(index for each in beliefs if each.sighting.sure for index in each.candidate.indexes):
            self._index_lengths.append(length)
        self._faces.update(frame, table, found, is_first=self._learnt_at is None)
        self._surveyor.learn(frame, table, parts, measured_by_beliefs(table.plane, beliefs))

    def _learn(self, frame: Frame, table: TableMap | None) -> None:
        """The first picture at rest is learnt at once, since cards may be on their way."""
        motion, is_first = self.motion, self._learnt_at is None
        if motion.dark or not (motion.ready.any() if self._learnt_at is None else frame.at - self._learnt_at >= _BARE):
            return
        still = motion.ready if is_first else ~motion.moved_within(_BARE) & ~motion.unsettled
        bare = cv2.resize(still.view(np.uint8), frame.small.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        if table:
            busy = grown(table.kinds != CLOTH, 1) | table.cells_of(motion.moved_within(_FIXTURE))
            parts = cv2.connectedComponents(table.covered.view(np.uint8))[1]
            table.look_again(fixtures := table.covered & ~np.isin(parts, parts[busy]))
            bare &= table.in_picture(table.bare | grown(fixtures, 2) & (table.kinds == CLOTH), frame)
        self._empty.learn(frame, bare)
        self._learnt_at = frame.at
