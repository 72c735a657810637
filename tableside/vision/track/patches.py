"""Joins the map's cells into patches, and keeps each patch for as long as it has not really changed."""

import math
from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np

from tableside.vision.detect.kinds import BACK, BUTTON, CHIPS, FACE
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Plane
from tableside.vision.scene import CELL, Kind, Patch
from tableside.vision.track.table_map import TableMap
from tableside.vision.view import projected

_NAMES: dict[int, Kind] = {BACK: "back", FACE: "face", CHIPS: "chips", BUTTON: "button"}
_FEWEST = {BACK: 12, FACE: 12, CHIPS: 8, BUTTON: 14}  # Cells that are more than a speck. A chip has 19, and a card 85.


def patches_on(
    table: TableMap, at: float, earlier: Sequence[Patch], source: Plane, was_there: Callable[[Array], bool]
) -> Iterator[Patch]:
    """The `earlier` patches were on the plane `source`."""
    for kind, name in _NAMES.items():
        alike = [old for old in earlier if old.kind == name]
        if kind not in table.changed_kinds:
            yield from alike
            continue
        places = [table.plane.carried_point(old.at, source) for old in alike]
        _, parts, boxes, middles = cv2.connectedComponentsWithStats((table.kinds == kind).view(np.uint8))
        for n in np.flatnonzero(boxes[1:, 4] >= _FEWEST[kind]) + 1:
            (x, y, width, height, count), middle = (
                boxes[n].tolist(),
                ((middles[n] + 0.5) * CELL + table.corner).tolist(),
            )
            old = next((old for old, at in zip(alike, places, strict=True) if math.dist(at, middle) < CELL), None)
            # Two looks at one thing differ along its edge.
            if old and source == table.plane and abs(len(old.points) - count) <= 2 + 0.3 * math.sqrt(count):
                yield old
                continue
            own = parts[box := np.s_[y : y + height, x : x + width]] == n
            points, chance = table.points(own) + np.array([x, y]) * CELL, float(table.chances[box][own].mean())
            since = old.since if old and source != table.plane else at
            is_old = kind == BACK and was_there(projected(table.plane.matrix, points))
            yield Patch(name, tuple(map(tuple, points.tolist())), chance, since, is_old)
    table.changed_kinds.clear()
