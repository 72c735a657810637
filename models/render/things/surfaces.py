"""What the cards lie on."""

import cv2
import numpy as np

from models.render.art.lettering import scribble
from models.render.art.library import Art
from models.render.paint import (
    Array,
    Colour,
    Rng,
    any_colour,
    any_part,
    clouds,
    flat,
    log_uniform,
    move,
    near,
    pick,
    stamp,
)
from models.render.things.cloths import FELTS, fabric, felt, lit, mat

WOODS = [(60, 105, 160), (35, 60, 105), (130, 175, 210), (25, 35, 60)]


def wood(rng: Rng, height: int, width: int, colour: Colour) -> Array:
    light = 1 + clouds(rng, height, width, log_uniform(rng, 12, 150), log_uniform(rng, 1, 8)) * rng.uniform(0.04, 0.3)
    return lit(colour, light + clouds(rng, height, width, 300, 25) * 0.08)


def table_top(rng: Rng, art: Art, height: int, width: int, px_per_mm: float) -> Array:
    """What a game is played on: most often a printed mat, or else plain felt, a tablecloth or bare wood."""
    kind = rng.random()
    if kind < 0.55:
        return mat(rng, art, height, width, px_per_mm)
    if kind < 0.75:
        return felt(rng, height, width, near(rng, pick(rng, FELTS), 10), 0.015)
    if kind < 0.9:
        return fabric(rng, art, height, width, px_per_mm)
    return wood(rng, height, width, near(rng, pick(rng, WOODS), 10))


def table_in_view(rng: Rng, art: Art, view: Array, size: tuple[int, int], straight: float, radius: float) -> Array:
    """An oval table in true perspective, on a floor. `view` takes millimetres from its middle to pixels."""
    scale = min(1.6, np.sqrt(np.linalg.det(view[:2, :2] - np.outer(view[:2, 2], view[2, :2]))))
    width, height = round(2 * (straight + radius) * scale), round(2 * radius * scale)
    top, edge = table_top(rng, art, height, width, scale), np.zeros((height, width), np.uint8)
    cv2.line(edge, (height // 2, height // 2), (width - height // 2, height // 2), 255, height - 2)
    matrix = view @ move(0, 0, 0, 1 / scale) @ move(-width / 2, -height / 2)
    floor = real_picture(rng, art, 512) if art.photos and rng.random() < 0.6 else _woven(rng, 512)
    table, inside = (cv2.warpPerspective(picture, matrix, size) for picture in (top, edge))
    return cv2.copyTo(table, inside // 255, cv2.convertScaleAbs(cv2.resize(floor, size), alpha=0.7))


def any_surface(rng: Rng, art: Art, size: int, px_per_mm: float) -> Array:
    """A square of anything that a card may be seen against, any way round."""
    picture = _one_surface(rng, art, size, px_per_mm)
    if rng.random() < 0.2:
        # The table's edge, or a mat's.
        edge = int(rng.uniform(0.1, 0.9) * size)
        picture[:edge] = _one_surface(rng, art, size, px_per_mm)[:edge]
    if rng.random() < 0.12:
        ink = pick(rng, [(235, 235, 235), (60, 200, 230), (25, 25, 25), (40, 40, 190)])
        for _ in range(int(rng.integers(1, 7))):
            scribble(rng, art, picture, log_uniform(rng, 6, 40), ink)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), pick(rng, (rng.normal(0, 3), rng.uniform(0, 360))), 1)
    return cv2.warpAffine(picture, turn, (size, size), borderMode=cv2.BORDER_REFLECT_101)


def real_picture(rng: Rng, art: Art, size: int) -> Array:
    picture = pick(rng, pick(rng, (art.photos, art.photos, art.textures)))
    picture = any_part(rng, picture, round(size * 0.6), 1400, size, size)
    return picture[:, :, rng.permutation(3)].copy() if rng.random() < 0.3 else picture.copy()


def _one_surface(rng: Rng, art: Art, size: int, px_per_mm: float) -> Array:
    kind = rng.random()
    if kind < 0.25:
        return mat(rng, art, size, size, px_per_mm)
    if kind < 0.35:
        return fabric(rng, art, size, size, px_per_mm)
    if kind < 0.58:
        return real_picture(rng, art, size)
    if kind < 0.63:
        # What the finder meets on a card that is far larger than it looks for.
        return any_part(rng, pick(rng, pick(rng, [*art.courts, art.aces, art.jesters])), 60, 170, size, size).copy()
    return _page(rng, art, size) if kind < 0.69 else _woven(rng, size)


def _page(rng: Rng, art: Art, size: int) -> Array:
    paper, ink = near(rng, (225, 228, 230), 10), pick(rng, [(30, 30, 30)] * 3 + [any_colour(rng, 0, 200)])
    paper, ink = (paper, ink) if rng.random() < 0.8 else (ink, paper)
    page = flat(size, size, paper)
    stamp(page, any_part(rng, pick(rng, art.pages), 160, 900, size, size), size / 2, size / 2, ink)
    return page


def _woven(rng: Rng, size: int) -> Array:
    kind = rng.random()
    if kind < 0.3:
        return felt(rng, size, size, near(rng, pick(rng, FELTS), 12), log_uniform(rng, 0.01, 0.15))
    if kind < 0.44:
        return wood(rng, size, size, near(rng, pick(rng, WOODS), 10))
    if kind < 0.54:
        shade = rng.uniform(185, 252)
        return felt(rng, size, size, near(rng, (shade, shade, shade), 5), 0.008)
    if kind < 0.66:
        shade = rng.uniform(40, 190)
        return felt(rng, size, size, near(rng, (shade, shade, shade), 22), rng.uniform(0.1, 0.45))
    if kind < 0.78:
        stripes = np.sin(np.arange(size, dtype=np.float32) / log_uniform(rng, 0.6, 10))
        weave = stripes[:, None] + stripes * pick(rng, (0, 1)) + clouds(rng, size, size, 2) * 0.4
        return lit(any_colour(rng, 30, 200), 1 + weave * np.float32(rng.uniform(0.1, 0.4)))
    picture = flat(size, size, any_colour(rng))
    if kind < 0.89:
        for _ in range(3):
            blotches = clouds(rng, size, size, log_uniform(rng, 4, 50)) > rng.uniform(0, 1.2)
            picture[blotches] = pick(rng, [any_colour(rng), (20, 20, 20), (230, 230, 230)])
    else:
        for _ in range(int(rng.integers(8, 50))):
            corners = rng.uniform(0, size, 2) + rng.normal(0, log_uniform(rng, 4, 70), (int(rng.integers(3, 6)), 2))
            cv2.fillPoly(picture, [corners.astype(np.int32)], any_colour(rng), cv2.LINE_AA)
    return cv2.GaussianBlur(picture, (0, 0), log_uniform(rng, 0.5, 2.5))
