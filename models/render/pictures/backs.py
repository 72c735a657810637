"""The verifier's training scenes: backs, and the things that pass for them."""

import math
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from models.render.art.library import Art
from models.render.camera import photograph
from models.render.canvas import Canvas
from models.render.paint import Array, Rng, any_colour, log_uniform, move, near, pick, project
from models.render.pictures.scenes import (
    SCENES_PER_DECK,
    SIZE,
    draw_kit,
    lay_chips,
    set_table,
    somewhere,
    spread,
    viewpoint,
)
from models.render.things.backs import draw_lattice
from models.render.things.cloths import mat, print_boxes
from models.render.things.faces import PX_PER_MM, Sprite
from models.render.things.surfaces import any_surface


def back_scenes(rng: Rng, art: Art) -> Iterator[Canvas]:
    """Endless scenes of backs 40 to 170 pixels long, and of the boxes and patterns that pass for them."""
    while True:
        kit = draw_kit(rng, art, faces=2, backs=12)
        for back in kit.backs * 2:
            px_per_mm, form, surface = log_uniform(rng, 40, 170) / 88, rng.random(), None
            if form < 0.35:
                print_boxes(rng, art, surface := mat(rng, art, SIZE, SIZE, px_per_mm), px_per_mm)
            elif form < 0.5:  # Part of a card that is far too large to be one.
                part = Canvas(any_surface(rng, art, SIZE, px_per_mm), viewpoint(rng, rng.uniform(4, 11)))
                part.lay(pick(rng, [*kit.backs, *kit.faces]), *somewhere(rng, part), 1 / PX_PER_MM)
                surface = part.picture
            piles = pick(rng, (0, 0, 1)) if form < 0.5 else 1 + rng.poisson(1 / px_per_mm**2)
            canvas = set_table(rng, art, kit, px_per_mm, partial(_lay_backs, rng, back, piles), surface)
            canvas.picture = photograph(rng, canvas.picture, pick(rng, (0.9, 1.6)))
            yield canvas


def _lay_backs(rng: Rng, back: Sprite, piles: int, canvas: Canvas) -> None:
    for _ in range(piles):
        x, y, turn = somewhere(rng, canvas)
        for place in spread(rng, face_down=True)[: pick(rng, (1, 1, 2, 6))]:
            pose = move(0.6 * x, 0.6 * y, turn) @ move(*place)
            canvas.lay_card(back, pose[0, 2], pose[1, 2], np.arctan2(pose[1, 0], pose[0, 0]))


def boxed_scenes(rng: Rng, art: Art) -> Iterator[Canvas]:
    """Endless rows of backs on mats, often borderless and in printed boxes, where they look most like print."""
    while True:
        kit = draw_kit(rng, art, faces=0, backs=8)
        inks = (any_colour(rng, 0, 170) for _ in range(2 * len(kit.backs)))
        lattices = [draw_lattice(rng, int(rng.uniform(57, 64) * PX_PER_MM), ink, (242, 244, 245)) for ink in inks]
        for back in (*kit.backs, *lattices):
            px_per_mm = log_uniform(rng, 40, 120) / 88
            lay = partial(_lay_row, rng, back, pick(rng, (kit.box, kit.box, None)))
            canvas = set_table(rng, art, kit, px_per_mm, lay, mat(rng, art, SIZE, SIZE, px_per_mm))
            canvas.picture = photograph(rng, canvas.picture, pick(rng, (0.6, 0.9, 1.6)))
            yield canvas


def _lay_row(rng: Rng, back: Sprite, box: Sprite | None, canvas: Canvas) -> None:
    pitch, turn = rng.uniform(72, 105), rng.uniform(0, math.tau)
    for x, y in project(move(0, 0, turn), [(n * pitch, 0) for n in range(-2, 3)]):
        if box:
            canvas.lay(box, x, y, turn, 1 / PX_PER_MM)
        if rng.random() < 0.85:
            canvas.lay_card(back, *rng.normal((x, y, turn), (2, 2, 0.03)))


def spot_scenes(rng: Rng, art: Art) -> Iterator[Canvas]:
    """Endless close-ups of chips and of plain four-sided spots, which have a back's shape and none of its pattern."""
    while True:
        kit = draw_kit(rng, art, faces=0, backs=0)
        for _ in range(2 * SCENES_PER_DECK):
            canvas = Canvas(any_surface(rng, art, SIZE, 2), viewpoint(rng, rng.uniform(3, 8)))
            lay_chips(rng, kit, pick(rng, (0, 3)), canvas)
            for _ in range(rng.integers(1, 5)):
                _paint_spot(rng, canvas.picture)
            canvas.picture = photograph(rng, canvas.picture, 1.6)
            yield canvas


def _paint_spot(rng: Rng, picture: Array) -> None:
    """Mostly pale, and often on a band of colour and folded over its edge, as on a chip's rim."""
    x, y = rng.uniform(30, SIZE - 30, 2)
    pose, band = move(x, y, rng.uniform(0, math.tau), log_uniform(rng, 14, 45)), any_colour(rng, 0, 220)
    ink = pick(rng, (near(rng, (225, 235, 235), 18),) * 3 + (any_colour(rng), near(rng, band, 10)))
    wide = rng.uniform(0.5, 1)
    corners = np.array([(-wide, -1), (wide, -1), (wide, 1), (-wide, 1)]) + rng.normal(0, 0.07, (4, 2))
    folded = np.vstack([corners[1:3], corners[2:0:-1] + rng.uniform((0.3, -0.4), (0.9, 0.4))])
    shade = np.multiply(ink, rng.uniform(0.6, 0.9)).tolist()
    for points, colour, chance in (
        (corners * rng.uniform((1.2, 2), 4), band, 0.6),
        (folded, shade, 0.3),
        (corners, ink, 1),
    ):
        if rng.random() < chance:
            cv2.fillConvexPoly(picture, project(pose, points).astype(np.int32), colour, cv2.LINE_AA)
