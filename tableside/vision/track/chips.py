"""Counts each patch of chips once it has changed, and lies in view."""

import cv2
import numpy as np

from tableside.devices.frames import Frame
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.reader import ChipReader
from tableside.vision.detect.kinds import CHIPS
from tableside.vision.scene import Chips
from tableside.vision.track.motion import grown
from tableside.vision.track.table_map import TableMap

_AROUND = 6  # Cells that the reader is shown.
_IN_VIEW = 0.2  # The share of a patch that may be hidden. On wood, a chip's old place can pass for a finger.


class ChipCounter:
    """For one map and one set of colours."""

    def __init__(self, reader: ChipReader, table: TableMap, chip_set: ChipSet) -> None:
        self._reader, self.table, self.chip_set = reader, table, chip_set
        self._due, self._mapped = np.ones_like(table.covered), np.zeros_like(table.covered)
        self.chips: tuple[Chips, ...] = ()

    def count(self, frame: Frame) -> None:
        table, mapped = self.table, self.table.kinds == CHIPS
        self._due |= table.ready | (mapped != self._mapped)
        self._mapped = mapped
        if not self._due.any():
            return
        cells = grown(mapped, 1)
        self._due &= cells
        chips, hidden = [each for each in self.chips if table.has(cells, each.at)], table.hidden
        parts = cv2.connectedComponents(cells.view(np.uint8))[1]
        for own in (parts == n for n in set(parts[self._due].tolist())):
            if hidden[own].mean() > _IN_VIEW:
                continue
            x, y, width, height = cv2.boundingRect(own.view(np.uint8))
            box = table.box_of(np.s_[y : y + height, x : x + width])
            for view in table.views(frame, grown(own, _AROUND), own):
                chips = [each for each in chips if not table.has(own, each.at)]
                chips += [each for each in self._reader.on_table(view, box, self.chip_set) if table.has(own, each.at)]
            self._due &= ~own
        self.chips = tuple(chips)
