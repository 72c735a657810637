"""Reads the cards in one picture: a survey at every scale finds the table's plane, and the table is then read flat."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from tableside.vision.calibration.geometry import OF_AN_INDEX, Geometry, disagreement, fit, measurements
from tableside.vision.detect.backs import verified, with_backs_verified
from tableside.vision.detect.belief import Belief, Context, Weights
from tableside.vision.detect.candidates import Candidate, as_rows, match
from tableside.vision.detect.indexes import INDEX_PIXELS, Index, boxes_round, find_indexes, read_again, read_indexes
from tableside.vision.detect.motion_blur import deblurred
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.outlines import CARD_PIXELS, find_outlines, inspect, measured
from tableside.vision.detect.pairing import pair_indexes
from tableside.vision.detect.poses import Array, Framing, nudged
from tableside.vision.plane import CARD_LENGTH, Outline, Plane
from tableside.vision.scene import Scene, Sighting
from tableside.vision.thresholds import BELIEVED, FAINT, SECOND_COPY, SURE, WORTH_A_LOOK
from tableside.vision.view import View

USUAL_INDEX = 18.0  # Millimetres. At this guess the finder sees any index, from the smallest to a jumbo.
_MOST_PIXELS = 13_000_000
_MOST_ENLARGED = 1.8
_SAME_PLANE = 0.08
_PORTRAIT = Framing(160, 240, 170)  # Large enough for a person, with too little round it to give away another card.


class Reader:
    def __init__(self, networks: Networks) -> None:
        self.networks, self.weights = networks, Weights(networks.folder / "belief.json")

    def read(self, picture: Array) -> Scene:
        """A shaken photo is also read with its blur undone, and the clearer reading is kept."""
        scene = self._scene(picture)
        if scene.faces and all(card.plain for card in scene.faces):
            return scene
        sharper = deblurred(picture)
        return scene if sharper is None else max(scene, self._scene(sharper), key=_clarity)

    def _scene(self, picture: Array) -> Scene:
        geometry, beliefs = self.examine(picture)
        plane = geometry.plane
        view = View(picture, plane)
        cards = sorted(
            sightings(view, verified(self.networks, view, beliefs)),
            key=lambda card: (not card.face_up, card.outline.x),
        )
        return Scene(tuple(replace(card, number=n) for n, card in enumerate(cards)), plane)

    def examine(self, picture: Array) -> tuple[Geometry, list[Belief]]:
        """All that may be a card in a picture of which nothing is known."""
        size = picture.shape[1], picture.shape[0]
        view = View(picture, Plane(*size))
        scales = _pyramid(view, min(1, math.sqrt(_MOST_PIXELS / math.prod(size))), 0.5)
        indexes = read_indexes(self.networks, view, find_indexes(self.networks, view, scales, [view.bounds]))
        hints = _measured_by_indexes(view.plane, indexes)
        has_indexes = hints[:, 6].sum() >= 1.5
        outlines = self.survey(view, min(1.3, 1500 / max(size)), verify=not has_indexes)
        outlines = _like_the_indexes(outlines, hints) if has_indexes else _outermost(outlines)
        geometry = fit(np.vstack([outlines, hints]), size)
        if not geometry.support:
            return geometry, []
        beliefs = self._read_again(view, geometry, indexes)
        # Flattened cards give their shapes more exactly than slanted ones.
        rows = measured_by_beliefs(geometry.plane, beliefs)
        better = fit(np.vstack([rows, hints]), size)
        if len(rows) and disagreement(geometry.plane, better.plane, rows[:, :2].tolist()) > _SAME_PLANE:
            return better, self._read_again(view, better, indexes)
        return geometry, beliefs

    def survey(self, view: View, largest: float, *, verify: bool = False) -> Array:
        """Measurements of whatever looks like a card, at every scale up to `largest` times the picture's own."""
        view = view.on(Plane(view.plane.width, view.plane.height))
        outlines = find_outlines(self.networks, view, _pyramid(view, largest, 0.6))
        outlines = with_backs_verified(self.networks, view, outlines) if verify else outlines
        rows = measured(view.plane, outlines, [(card.back + card.face) * max(card.heats) for card in outlines])
        return np.asarray(rows[rows[:, 6] > 2 * FAINT])

    def read_flat(
        self,
        view: View,
        geometry: Geometry,
        index_length: float | None,
        *,
        wanted: Callable[[Outline], bool] = lambda _: True,
        faces: Iterable[Outline] = (),
        known: Sequence[Index] = (),
        both_ways: bool = False,
    ) -> list[Belief]:
        """Only `wanted` outlines are read. Indexes are also sought on `faces`, whether or not they are outlined."""
        networks = self.networks
        outlines = find_outlines(networks, view, [CARD_PIXELS / CARD_LENGTH], wanted, both_ways=both_ways)
        faces = [*faces, *(card.outline for card in outlines if card.face * card.heats[1] > 0.01)]
        places = [card.at for card in faces] or [(0, 0)]
        pixels_per_mm = median(map(view.plane.pixels_per_mm, places))
        scale = min(INDEX_PIXELS / (index_length or USUAL_INDEX), _MOST_ENLARGED * pixels_per_mm)
        indexes = read_indexes(networks, view, find_indexes(networks, view, [scale], boxes_round(view, faces)), known)
        length = index_length or usual_length(indexes) or USUAL_INDEX
        error = min(median(geometry.error_at(view.plane.to_picture(at)) for at in places), OF_AN_INDEX)
        candidates, unoutlined = match(pair_indexes(indexes, length, error), outlines, length)
        if len(poses := _likely_corners(candidates, length)):
            indexes = read_indexes(networks, view, poses, indexes)
            candidates, unoutlined = match(pair_indexes(indexes, length, error), outlines, length)
        candidates += map(Candidate, unoutlined, inspect(networks, view, as_rows(unoutlined)))
        return list(self.weights.weigh(candidates, Context(geometry.support, length, pixels_per_mm, _doubt(indexes))))

    def _read_again(self, surveyed: View, geometry: Geometry, indexes: Sequence[Index]) -> list[Belief]:
        """The survey's indexes are kept, since a card that is cut off or held up may have no outline on the plane."""
        view = surveyed.on(geometry.plane)
        carried = (geometry.plane.carried(index.outline, surveyed.plane) for index in indexes)
        known = read_again(self.networks, view, carried)
        length = usual_length(known)
        faces = [
            card[0].card for card in pair_indexes([i for i in known if i.clarity > SURE], length or USUAL_INDEX, 0)
        ]
        return self.read_flat(view, geometry, length, faces=faces, known=known, both_ways=True)


def sightings(view: View, beliefs: Iterable[Belief]) -> list[Sighting]:
    """The backs that are believed, and the faces that may be there. One that may be asked about has its crop."""
    cards = [belief.sighting for belief in beliefs]
    cards = [card for card in cards if card.presence >= (FAINT if card.face_up else BELIEVED)]
    return [
        _with_crop(view, card) if card.face_up and 1 - card.confidence > WORTH_A_LOOK * SECOND_COPY else card
        for card in cards
    ]


def usual_length(indexes: Iterable[Index]) -> float | None:
    lengths = [index.outline.length for index in indexes if index.clarity > SURE and index.joker < 0.5]
    return median(lengths) if lengths else None


def measured_by_beliefs(plane: Plane, beliefs: Sequence[Belief]) -> Array:
    """A card that is only outlined is half as good a guide to the size as one that is also read."""
    cards = [(belief.candidate.inspection, belief.sighting) for belief in beliefs]
    cards = [(seen, card) for seen, card in cards if card.presence >= BELIEVED and max(seen.heats) > 0.5]
    chances = [
        (seen.back + seen.face) * (card.presence + card.confidence) / (2 if card.guesses else 1) for seen, card in cards
    ]
    return measured(plane, [seen for seen, _ in cards], chances)


def _clarity(scene: Scene) -> int:
    """Backs do not count. A pattern's repeats can pass for a shake, and undoing that can spoil a back or make one."""
    return sum(card.plain for card in scene.faces)


def _doubt(indexes: Sequence[Index]) -> float:
    """One or two indexes that are in doubt say nothing of the picture."""
    doubts = sorted(1 - float(index.chances.max()) for index in indexes if index.presence > SURE)
    return sum(doubts[:-2]) / max(len(doubts), 1)


def _measured_by_indexes(plane: Plane, indexes: Sequence[Index]) -> Array:
    """Their guesses err alike, so however many there are, they count as a few."""
    indexes = [index for index in indexes if index.clarity > BELIEVED]
    poses = np.reshape([(*index.pose[:3], index.card_length) for index in indexes], (-1, 4))
    chances = np.array([index.clarity**4 * (1 - 0.9 * index.joker) for index in indexes])
    return measurements(plane, poses, np.zeros((len(poses), 2)), chances * 6 / max(chances.sum(), 6), OF_AN_INDEX)


def _like_the_indexes(rows: Array, hints: Array) -> Array:
    """Pips can pass for little backs, and outnumber the cards. So outlines must be near the size that indexes give."""
    nearness = hints[:, 6] / (1 + np.linalg.norm(rows[:, None, :2] - hints[:, :2], axis=2))
    lengths = np.exp(nearness @ np.log(np.hypot(hints[:, 2], hints[:, 3])) / nearness.sum(1))
    return np.asarray(rows[np.abs(np.log(np.hypot(rows[:, 2], rows[:, 3]) / lengths)) < 3 * OF_AN_INDEX])


def _outermost(rows: Array) -> Array:
    """An outline within a much larger one is likely to be a part of that card's pattern."""
    lengths, apart = np.hypot(rows[:, 2], rows[:, 3]), np.linalg.norm(rows[:, None, :2] - rows[:, :2], axis=2)
    is_within = (1.5 * lengths[:, None] < lengths) & (apart < 0.5 * lengths)
    rows = rows.copy()
    rows[:, 6] *= (1 - is_within * rows[:, 6].clip(0, 1)).prod(1)
    return rows


def _likely_corners(candidates: Sequence[Candidate], index_length: float) -> Array:
    """The finder passes over a faint index or a joker's star, so on a face with no clear one, look at the corners."""
    unread = (each for each in candidates if all(index.clarity < SURE for index in each.indexes))
    cards = np.reshape([each.inspection.pose for each in unread if each.inspection.face > BELIEVED], (-1, 4))
    cards = np.vstack([cards, cards + np.array([0, 0, np.pi, 0])])
    corners = ((-(28 - 0.2 * length), 39.5 - length / 2, length) for length in (index_length, 13))
    return np.vstack(
        [
            nudged(cards, np.array([x / CARD_LENGTH, y / CARD_LENGTH, 0, math.log(z / CARD_LENGTH)]))
            for x, y, z in corners
        ]
    )


def _pyramid(view: View, largest: float, step: float) -> list[float]:
    scales = [largest]
    while scales[-1] * step * min(view.picture.shape[:2]) >= 64:
        scales.append(scales[-1] * step)
    return scales


def _with_crop(view: View, card: Sighting) -> Sighting:
    shown = card.index or card.outline
    crop = view.crop(np.array([*shown.at, shown.turn, shown.length]), _PORTRAIT)
    return replace(card, crop=cv2.imencode(".jpg", crop)[1].tobytes())
