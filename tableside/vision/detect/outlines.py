"""Finds whole cards on a small copy of a picture, and looks closely at each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.vision.calibration.geometry import OF_AN_OUTLINE, measurements
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import (
    CARD_CROP,
    FACE_DOWN,
    Array,
    Framing,
    card_chances,
    nudged,
    on_the_table,
    strongest,
)
from tableside.vision.plane import Outline, Plane
from tableside.vision.view import View

CARD_PIXELS = 58  # The length that the outliner sees best.
_LEAST_HEAT = 0.2
_OTHER_SIZE = 0.38  # The log of how much longer or shorter a card may be, and still belong to a scale.
_WITH_CLOTH = Framing(28, 32, 20)
_CLOTH = np.pad(np.zeros((24, 18), bool), ((4, 4), (5, 5)), constant_values=True)
_CENTRED = np.array([0.05, 0.05, 0.1, 0.12])


@dataclass(frozen=True, eq=False)
class Inspection:
    """What the networks make of one place where a card may lie."""

    outline: Outline  # As it was proposed. In a pile, the inspector is drawn to the card on top.
    heats: tuple[float, float]  # The outliner's, for a back and for a face. Noughts if it proposed nothing here.
    back: float  # The inspector's chances.
    face: float
    pips: Array  # The chance of each card in `deck(jokers=1)`, if it is a face.
    pose: Array  # The inspector's own outline.
    distortion: Array
    colours: tuple[Array, Array]  # The median inside its outline, and of the cloth round it.


def find_outlines(
    networks: Networks,
    view: View,
    scales: Sequence[float],
    wanted: Callable[[Outline], bool] = lambda _: True,
    *,
    both_ways: bool = False,
) -> list[Inspection]:
    """Strongest first. A photo has no later frame, so it is looked at `both_ways`: upside down too."""
    found = [np.empty((0, 6))]
    for scale in scales:
        poses, heats = networks.outline(flat := view.flat(view.bounds, scale), _LEAST_HEAT)
        if both_ways:
            turned, more = networks.outline(cv2.flip(flat, -1), _LEAST_HEAT)
            turned[:, :2] = flat.shape[1::-1] - turned[:, :2]
            poses, heats = np.vstack([poses, turned]), np.vstack([heats, more])
        sized = np.abs(np.log(poses[:, 3] / CARD_PIXELS)) < _OTHER_SIZE
        found.append(np.column_stack([on_the_table(poses, view.bounds, scale), heats])[sized])
    rows = np.concatenate(found)
    rows = rows[view.shows(rows[:, :2])]
    rows = rows[strongest(rows[:, :4], rows[:, 4:].sum(1), 0.17)]
    return inspect(networks, view, rows[[wanted(Outline(*row[:4])) for row in rows.tolist()]])


def inspect(networks: Networks, view: View, rows: Array) -> list[Inspection]:
    """Each row is a pose and its two heats."""
    if not len(rows):
        return []

    def look(poses: Array) -> list[Array]:
        return networks.inspect(np.stack([view.crop(pose, CARD_CROP) for pose in poses]))

    kinds, suits, nudges, distortions = look(rows[:, :4])
    poses, is_a_card = nudged(rows[:, :4], nudges), kinds[:, -1] < 0.97
    if (again := is_a_card & (np.abs(nudges) > _CENTRED).any(1)).any():
        kinds[again], suits[again], nudges, distortions[again] = look(poses[again])
        poses[again] = nudged(poses[again], nudges)
    chances = card_chances(kinds, suits)
    backs, faces = kinds[:, FACE_DOWN].tolist(), chances.sum(1).tolist()
    return [
        Inspection(
            outline=Outline(*row[:4]),
            heats=(row[4], row[5]),
            back=backs[n],
            face=faces[n],
            pips=chances[n] / faces[n],
            pose=poses[n],
            distortion=distortions[n],
            colours=_colours(view, poses[n]) if is_a_card[n] else (np.zeros(3), np.zeros(3)),
        )
        for n, row in enumerate(rows.tolist())
    ]


def measured(plane: Plane, cards: Sequence[Inspection], chances: Sequence[float]) -> Array:
    poses = np.reshape([card.pose for card in cards], (-1, 4))
    distortions = np.reshape([card.distortion for card in cards], (-1, 2))
    return measurements(plane, poses, distortions, np.array(chances), OF_AN_OUTLINE)


def _colours(view: View, pose: Array) -> tuple[Array, Array]:
    crop = view.crop(pose, _WITH_CLOTH)
    inside, cloth = np.sort(crop[8:-8, 9:-9].reshape(-1, 3), 0), np.sort(crop[_CLOTH], 0)
    return inside[len(inside) // 2].astype(float), cloth[len(cloth) // 2].astype(float)
