"""Reads every card in one picture."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tableside.vision.indexes import enlarged, read_indexes, shrunk
from tableside.vision.marks import Array, strongest
from tableside.vision.networks import Networks
from tableside.vision.pairing import pair_indexes
from tableside.vision.sightings import Outline, Placed, Scene, Sighting
from tableside.vision.weeding import weeded

# The sizes that the finder and the outliner see best.
_INDEX_PIXELS = 26
_CARD_PIXELS = 62
_MOST_PIXELS = 13_000_000
_LEAST_BACK = 0.5
_LEAST_UNREAD = 0.75


class Reader:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    def read(self, picture: Array, like: Sequence[Sighting] = ()) -> Scene:
        """Cards seen earlier by the same camera, as `like`, give the scale, and spare a search of all the others."""
        pixels = picture.shape[0] * picture.shape[1]
        scales = _pyramid(picture, min(1, (_MOST_PIXELS / pixels) ** 0.5), 1 / 2)
        if like:
            scales = [min(1.3, _INDEX_PIXELS / statistics.median(face.index.length for face in like))]
        faces = weeded(pair_indexes(read_indexes(self._networks, picture, scales), picture), like)
        backs, fronts = self._outlines(picture, usual_length(like or [face for face in faces if face.sure]))
        cards = [
            *(Placed(face.outline, True, face) for face in sorted(faces, key=lambda face: face.outline.x)),
            *(Placed(front, True) for front in fronts if all(front.widths_to(face.outline) > 0.6 for face in faces)),
            *(Placed(back, False) for back in backs),
        ]
        return Scene(tuple(replace(card, number=n) for n, card in enumerate(cards)), picture.shape[1], picture.shape[0])

    def _outlines(self, picture: Array, length: float | None) -> tuple[list[Outline], list[Outline]]:
        scales = _pyramid(picture, min(1, 1200 / max(picture.shape)), 0.6)
        if length:
            scales = [min(scales[0] * 2, 1, _CARD_PIXELS / length)]
        found = []
        for level, factors in shrunk(picture, scales):
            marks, heats = self._networks.outline(level, _LEAST_BACK)
            sized = np.abs(np.log(marks[:, 3] / _CARD_PIXELS)) < 0.35
            found.append(np.column_stack([enlarged(marks, factors), heats])[sized])
        rows = np.concatenate(found)
        rows = rows[strongest(rows[:, :4], rows[:, 4:].max(1), 0.17)].tolist()
        backs = [Outline(*row[:4]) for row in rows if row[4] > row[5]]
        return backs, [Outline(*row[:4]) for row in rows if row[5] > max(row[4], _LEAST_UNREAD)]


def usual_length(faces: Sequence[Sighting]) -> float | None:
    return statistics.median(face.outline.length for face in faces) if faces else None


def _pyramid(picture: Array, largest: float, step: float) -> list[float]:
    scales = [largest]
    while scales[-1] * step * min(picture.shape[:2]) >= 64:
        scales.append(scales[-1] * step)
    return scales
