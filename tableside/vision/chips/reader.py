"""Reads the chips in a photo, or in a part of the table."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tableside.bundled import MODELS
from tableside.vision.chips import faces, stacks, tops
from tableside.vision.chips.colours import ChipSet, Look
from tableside.vision.chips.crops import HEIGHTS, LARGEST, ROWS_PER_DIAMETER, SMALLEST, USUAL, Pyramid, Top
from tableside.vision.chips.networks import ChipNetworks
from tableside.vision.detect.poses import Array
from tableside.vision.scene import Chips
from tableside.vision.view import Box, View

DIAMETER = 39.0  # Millimetres.
ANY_COLOURS = ChipSet()

_SURE = 0.9  # The chance that it is chips, of that colour, and so many.
_ALONE = 0.97  # A top that is so likely to be one chip has no side worth counting.
_PLAINLY_ALONE = 0.88
_LAID_FLAT = np.log([12.0] + [1] * (HEIGHTS - 1))  # On a table, the odds of each height against those in training.
_LONGEST_SIDE, _LEVELS_APART = 1500, 1.55
_AROUND, _FINEST = 36, 2.0  # Millimetres round a part of the table, and the most pixels a millimetre that are of use.
_LEEWAY = 0.17  # A plane's scale is a little out, and a tall stack's top is nearer the lens.
_LEANS = (0, 0.06, -0.06)  # Radians, of the strips that are counted.


@dataclass(frozen=True)
class Counted:
    """A loose chip, or the chips of one colour in a stack. Places are in pixels."""

    top: Top  # Of the whole stack.
    at: complex
    colour: str
    count: int
    sure: bool
    look: Look  # Of the top chip.
    is_loose: bool


class ChipReader:
    def __init__(self, folder: Path = MODELS, *, threads: int = 2) -> None:
        self._networks = ChipNetworks(folder, threads)

    def in_photo(self, picture: Array, chip_set: ChipSet = ANY_COLOURS) -> list[Counted]:
        """At any scale and slant, from left to right."""
        height, width = picture.shape[:2]
        if min(height, width) < SMALLEST:
            return []
        finest, pyramid = max(max(height, width) / _LONGEST_SIDE, 0.85), Pyramid(picture)
        levels = math.ceil(math.log(min(height, width) / LARGEST / finest, _LEVELS_APART))
        proposed = tops.proposed(
            self._networks, pyramid, [finest * _LEVELS_APART**n for n in range(max(levels, 0) + 1)]
        )
        found = tops.distinct(tops.like_the_surest(tops.confirmed(self._networks, pyramid, proposed, tops.GLANCES)))
        return sorted(self._read(pyramid, found, chip_set), key=lambda counted: counted.top.at.real)

    def on_table(self, view: View, box: Box, chip_set: ChipSet = ANY_COLOURS) -> list[Chips]:
        """Those whose tops are in the box. A stack whose side does not show is given as one chip.

        A tall stack is some player's own, and is not worth the work of counting.
        """
        left, top, right, bottom = box
        scale = min(max(view.plane.pixels_per_mm(((left + right) / 2, (top + bottom) / 2)), USUAL / DIAMETER), _FINEST)
        pyramid = Pyramid(view.flat((left - _AROUND, top - _AROUND, right + _AROUND, bottom + _AROUND), scale))

        def place(pixel: complex) -> tuple[float, float]:
            return left - _AROUND + pixel.real / scale, top - _AROUND + pixel.imag / scale

        def is_within(pixel: complex, margin: float) -> bool:
            x, y = place(pixel)
            return left - margin <= x < right + margin and top - margin <= y < bottom + margin

        proposed = tops.proposed(self._networks, pyramid, [scale * DIAMETER / USUAL])
        proposed = {each: heat for each, heat in proposed.items() if is_within(each.at, DIAMETER / 4)}
        found = [
            each._replace(height=each.height + _LAID_FLAT - np.logaddexp.reduce(each.height + _LAID_FLAT))
            for each in tops.confirmed(self._networks, pyramid, proposed, tops.GLANCES[:2])
        ]
        found = tops.distinct(tops.like(found, DIAMETER * scale, 0, _LEEWAY))
        return [
            Chips(place(counted.top.at), counted.colour, counted.count, counted.sure)
            for counted in self._read(pyramid, found, chip_set, on_a_table=True)
            if is_within(counted.top.at, 0)
        ]

    def _read(
        self, pyramid: Pyramid, found: list[tops.Found], chip_set: ChipSet, *, on_a_table: bool = False
    ) -> Iterator[Counted]:
        """The surest come first. One that lies on the side of a surer stack is a part of it."""
        standing: list[tuple[Top, float]] = []
        for each in found:
            if not any(top.side_holds(each.top.at, rows) for top, rows in standing):
                is_alone, is_tall = each.height[0] > math.log(_ALONE), each.height.argmax() == HEIGHTS - 1
                sides = [] if is_alone or (is_tall and on_a_table) else self._sides(pyramid, each.top)
                face = faces.unrolled(pyramid, each.top) if chip_set.looks or not on_a_table else b""
                counted = list(self._counted(each, face, sides, chip_set))
                if sides and not counted[0].is_loose:
                    standing.append((each.top, min(len(side.chips) for side in sides)))
                yield from counted

    def _counted(
        self, found: tops.Found, face: bytes, sides: list[stacks.Side], chip_set: ChipSet
    ) -> Iterator[Counted]:
        top, plain = found.top, np.exp(found.colour)
        counts = stacks.count_chances(found.height, sides)
        count, look = int(counts.argmax()) + 1, Look(tuple(plain.tolist()), face)
        chance = counts.max() / (1 + math.exp(-found.odds))
        colours, pitch = chip_set.chances(plain, face)[None], 0.0
        if count == 1:
            # From above, the strips may have been cut where no side shows, so they cannot vouch for a lone chip.
            chance *= min(1, math.exp(found.height[0]) / _PLAINLY_ALONE)
        elif sides:
            side = min(sides, key=lambda side: abs(side.total - count))
            colours = np.vstack([colours, chip_set.chances(stacks.colours_down(side, count)[1:])])
            chance *= np.mean([each.foot for each in sides])
            pitch = len(side.chips) / count * top.diameter / ROWS_PER_DIAMETER
        above = 0
        for colour, chips, least in stacks.runs(colours):
            at = complex(top.rim(np.array(top.front))) + top.down * pitch * (above + chips / 2) if above else top.at
            yield Counted(top, at, chip_set.names[colour], chips, bool(chance * least >= _SURE), look, count == 1)
            above += chips

    def _sides(self, pyramid: Pyramid, top: Top) -> list[stacks.Side]:
        strips = [pyramid.strip(top._replace(down=top.down * cmath.rect(1, lean))) for lean in _LEANS]
        said = self._networks.count(np.array([strips[0][:, ::-1], *strips[1:]]))
        return [stacks.measured(said, n) for n in range(len(strips))]
