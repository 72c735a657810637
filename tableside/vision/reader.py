"""Reads every card in one picture."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tableside.vision.indexes import enlarged, find_indexes, read_indexes, shrunk
from tableside.vision.marks import Array, strongest
from tableside.vision.networks import Networks
from tableside.vision.pairing import pair_indexes
from tableside.vision.sightings import Outline, Placed, Scene, Sighting
from tableside.vision.weeding import on_a_card, weeded

# The sizes that the finder and the outliner see best.
_INDEX_PIXELS = 26
_CARD_PIXELS = 62
_CELL = 8
_LEAST_CHANCE = 0.003
_MOST_PIXELS = 13_000_000
_LEAST_OUTLINE = 0.35
_LEAST_BACK = 0.6
_LEAST_UNREAD = 0.75


class Reader:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks

    def read(self, picture: Array, like: Sequence[Sighting] = ()) -> Scene:
        """Cards seen earlier by the same camera, as `like`, give the scale, and spare a search of all the others."""
        whole = [(0, 0, picture.shape[1], picture.shape[0])]
        if like:
            backs, fronts, likely = self._outlines(picture, usual_length(like))
            scales, boxes = [_scale_for(like)], _boxes(picture, likely)
        else:
            pixels = picture.shape[0] * picture.shape[1]
            scales, boxes = _pyramid(picture, min(1, (_MOST_PIXELS / pixels) ** 0.5), 1 / 2), whole
        indexes = read_indexes(self._networks, picture, find_indexes(self._networks, picture, scales, boxes, 0.25))
        faces = weeded(pair_indexes(indexes), like)
        if not like:
            sure = [face for face in faces if face.sure]
            backs, fronts, likely = self._outlines(picture, usual_length(sure))
            boxes = _boxes(picture, [*likely, *(face.outline for face in sure)])
            marks = find_indexes(self._networks, picture, [_scale_for(sure) * 1.15 if sure else 1.6], boxes, 0.2)
            faces = weeded(pair_indexes(read_indexes(self._networks, picture, marks, indexes)), like)
        faces = [_finished(face, picture) for face in faces if on_a_card(face, faces, likely)]
        cards = [
            *(Placed(face.outline, True, face) for face in sorted(faces, key=lambda face: face.outline.x)),
            *(Placed(front, True) for front in fronts if all(front.widths_to(face.outline) > 0.6 for face in faces)),
            *(Placed(back, False) for back in backs),
        ]
        return Scene(tuple(replace(card, number=n) for n, card in enumerate(cards)), picture.shape[1], picture.shape[0])

    def _outlines(self, picture: Array, length: float | None) -> tuple[list[Outline], ...]:
        """Backs, plain faces, and everything that may be a face."""
        scales = _pyramid(picture, min(1, 1200 / max(picture.shape)), 0.6)
        if length:
            scales = [min(scales[0] * 2, 1, _CARD_PIXELS / length)]
        found = []
        for level, factors in shrunk(picture, scales):
            marks, heats = self._networks.outline(level, _LEAST_OUTLINE)
            sized = np.abs(np.log(marks[:, 3] / _CARD_PIXELS)) < 0.35
            found.append(np.column_stack([enlarged(marks, factors), heats])[sized])
        spots = np.concatenate(found)
        rows = _without_echoes(spots[strongest(spots[:, :4], spots[:, 4:].max(1), 0.17)].tolist())
        backs = [Outline(*row[:4]) for row in rows if row[4] > max(row[5], _LEAST_BACK)]
        faces = [(Outline(*row[:4]), row[5]) for row in rows if row[5] > row[4]]
        return backs, [face for face, heat in faces if heat > _LEAST_UNREAD], [face for face, _ in faces]


def _without_echoes(rows: list[list[float]]) -> list[list[float]]:
    """Half of a card has much the shape of a whole one lying crosswise, and is sometimes outlined as one."""
    kept: list[list[float]] = []
    for row in rows:
        near = [other for other in kept if math.dist(row[:2], other[:2]) < 0.33 * other[3]]
        if not any(abs(math.sin(row[2] - other[2])) > 0.6 and row[3] < 0.92 * other[3] for other in near):
            kept.append(row)
    return kept


def _finished(face: Sighting, picture: Array) -> Sighting:
    face = replace(face, guesses=tuple(guess for guess in face.guesses if guess[1] >= _LEAST_CHANCE))
    return face if face.sure and len(face.candidates) == 1 else replace(face, crop=_portrait(picture, face.index))


def _portrait(picture: Array, index: Outline) -> bytes:
    """The index, upright and large enough for a person, with too little around it to give away another card."""
    matrix = cv2.getRotationMatrix2D((index.x, index.y), math.degrees(index.turn), 170 / index.length)
    matrix[:, 2] += (80 - index.x, 120 - index.y)
    return cv2.imencode(".jpg", cv2.warpAffine(picture, matrix, (160, 240), flags=cv2.INTER_CUBIC))[1].tobytes()


def _scale_for(faces: Sequence[Sighting]) -> float:
    return min(1.8, _INDEX_PIXELS / statistics.median(face.index.length for face in faces))


def _boxes(picture: Array, cards: Sequence[Outline]) -> list[list[int]]:
    """Left, top, width and height of the parts of the picture that hold these cards, with some room around them."""
    covered = np.zeros((picture.shape[0] // _CELL + 1, picture.shape[1] // _CELL + 1), np.uint8)
    for card in cards:
        cv2.fillConvexPoly(covered, (np.array(card.corners(1.5)) / _CELL).astype(np.int32), 1)
    contours, _ = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [[side * _CELL for side in cv2.boundingRect(contour)] for contour in contours]
    return [box for box in boxes if box[0] < picture.shape[1] and box[1] < picture.shape[0]]


def usual_length(faces: Sequence[Sighting]) -> float | None:
    return statistics.median(face.outline.length for face in faces) if faces else None


def _pyramid(picture: Array, largest: float, step: float) -> list[float]:
    scales = [largest]
    while scales[-1] * step * min(picture.shape[:2]) >= 64:
        scales.append(scales[-1] * step)
    return scales
