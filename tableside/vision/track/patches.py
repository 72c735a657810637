"""Joins the map's cells into patches, and keeps each patch for as long as it has not really changed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from tableside.vision.detect.kinds import BACK, BUTTON, CHIPS, FACE
from tableside.vision.plane import Plane
from tableside.vision.scene import CELL, Kind, Patch
from tableside.vision.track.table_map import TableMap

_NAMES: dict[int, Kind] = {BACK: "back", FACE: "face", CHIPS: "chips", BUTTON: "button"}
_FEWEST = {BACK: 12, FACE: 12, CHIPS: 8, BUTTON: 14}  # Cells that are more than a speck. A chip has 19, and a card 85.


def patches_on(table: TableMap, at: float, earlier: Sequence[Patch], source: Plane) -> tuple[Patch, ...]:
    """The `earlier` patches were on the plane `source`."""

    def kept(new: Patch) -> Patch:
        alike = (old for old in earlier if old.kind == new.kind)
        if source == table.plane:
            return next((old for old in alike if _is_same(old, new)), new)
        there = (old for old in alike if math.dist(table.plane.carried_point(old.at, source), new.at) < 2 * CELL)
        return replace(new, since=next(there, new).since)

    return tuple(kept(patch) for kind in _NAMES for patch in _connected(table, kind, at))


def _connected(table: TableMap, kind: int, at: float) -> Iterator[Patch]:
    _, parts, boxes, _ = cv2.connectedComponentsWithStats((table.kinds == kind).view(np.uint8))
    for n, (x, y, width, height, count) in enumerate(boxes[1:].tolist(), 1):
        if count >= _FEWEST[kind]:
            own = parts[box := np.s_[y : y + height, x : x + width]] == n
            points = tuple(map(tuple, (table.points(own) + np.array([x, y]) * CELL).tolist()))
            yield Patch(_NAMES[kind], points, float(table.chances[box][own].mean()), at)


def _is_same(old: Patch, new: Patch) -> bool:
    """Two looks at one thing differ along its edge."""
    noise = 2 + 0.3 * math.sqrt(len(old.points))
    return abs(len(old.points) - len(new.points)) <= noise and len(set(old.points) ^ set(new.points)) <= 2 * noise
