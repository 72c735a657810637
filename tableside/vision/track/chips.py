"""Counts each patch of chips that may be a bet or the pot, once it has changed and lies in view."""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.reader import DIAMETER, ChipReader
from tableside.vision.detect.kinds import BUTTON, CHIPS, CLOTH
from tableside.vision.detect.poses import Array
from tableside.vision.scene import Chips
from tableside.vision.track.motion import Motion, grown
from tableside.vision.track.table_map import TableMap

_BESIDE, _AROUND = 3, 8  # Cells: to the middle of a chip that the map has missed, and that the reader is shown.
_SPECK, _HEAP = 8, 50  # Cells. A chip has 19.
_IN_PLAY = 180.0  # Seconds. A heap that has lain for longer, or was there at first, is a player's own.
_IN_VIEW = 0.2  # The share of a patch that may be hidden. On wood, a chip's old place can pass for a finger.


class ChipCounter:
    """For one place of the camera and one set of colours.

    The reader outweighs the map, to which a plain chip with its value on it looks like a button.
    """

    def __init__(self, reader: ChipReader, motion: Motion, chip_set: ChipSet) -> None:
        self._reader, self.motion, self.chip_set = reader, motion, chip_set
        self._table: TableMap | None = None
        self._came = np.full(motion.ready.shape, np.inf)  # When chips did, to each part of the picture.
        self.chips: tuple[Chips, ...] = ()

    def count(self, frame: Frame, table: TableMap) -> None:
        mapped = (table.kinds == CHIPS) | (table.kinds == BUTTON)
        if table is not self._table:
            if not self._table:
                self._came[table.motion_cells_of(_heaps(mapped))] = -np.inf
            self._table, self._due, self._mapped, self.chips = table, np.ones_like(mapped), mapped, ()
        self._due |= table.ready | (mapped != self._mapped)
        self._mapped = mapped
        if not self._due.any():
            return
        self._came = np.where(table.motion_cells_of(mapped), np.minimum(self._came, frame.at), np.inf)
        stacks = grown(_heaps(mapped & table.cells_of(self._came < frame.at - _IN_PLAY)), 1)
        cells = grown(_heaps(mapped & ~stacks, _SPECK), 1)
        self._due &= cells
        chips, hidden = [each for each in self.chips if table.has(cells, each.at)], table.hidden
        parts = cv2.connectedComponents(cells.view(np.uint8))[1]
        for own in (parts == n for n in set(parts[self._due].tolist())):
            if hidden[own].mean() <= _IN_VIEW:
                beside = grown(own, _BESIDE) & ~(cells | stacks | hidden)
                chips = [each for each in chips if not table.has(own, each.at)] + self._read(frame, table, own, beside)
                self._due &= ~own
        self.chips = tuple(chips)
        for each in (each for each in chips if table.has(table.kinds == BUTTON, each.at)):
            table.take_as_chip(each.at, DIAMETER, BUTTON)

    def _read(self, frame: Frame, table: TableMap, own: Array, beside: Array) -> list[Chips]:
        x, y, width, height = cv2.boundingRect((own | beside).view(np.uint8))
        box, found = table.box_of(np.s_[y : y + height, x : x + width]), []
        for view in table.views(frame, grown(own, _AROUND), own):
            found += self._reader.on_table(view, box, self.chip_set)
        chips = [each for each in found if table.has(own & self._mapped, each.at)]
        for each in (each for each in found if each.sure and each not in chips and table.has(own | beside, each.at)):
            table.take_as_chip(each.at, DIAMETER, CLOTH)
            chips.append(each)
        return chips


def _heaps(cells: Array, least: int = _HEAP) -> Array:
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(cells.view(np.uint8))
    return np.asarray(cells & (boxes[:, cv2.CC_STAT_AREA] >= least).take(parts.astype(np.intp)))
