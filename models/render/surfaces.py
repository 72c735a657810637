"""What the cards lie on."""

import cv2
import numpy as np

from models.render.art import Art
from models.render.paint import (
    Array,
    Colour,
    Rng,
    any_colour,
    any_part,
    as_bytes,
    clouds,
    flat,
    log_uniform,
    near,
    pick,
    stamp,
)
from models.render.props import scribble

FELTS = [(60, 115, 35), (45, 70, 25), (130, 70, 30), (45, 35, 130), (25, 25, 25), (95, 95, 95), (110, 130, 40)]
_WOODS = [(60, 105, 160), (35, 60, 105), (130, 175, 210), (25, 35, 60)]


def felt(rng: Rng, height: int, width: int, colour: Colour, grain: float = 0.03) -> Array:
    light = 1 + clouds(rng, height, width, log_uniform(rng, 1, 4)) * grain + clouds(rng, height, width, 90) * 0.025
    return _lit(colour, light)


def wood(rng: Rng, height: int, width: int, colour: Colour) -> Array:
    light = 1 + clouds(rng, height, width, log_uniform(rng, 12, 150), log_uniform(rng, 1, 8)) * rng.uniform(0.04, 0.3)
    return _lit(colour, light + clouds(rng, height, width, 300, 25) * 0.08)


def _lit(colour: Colour, light: Array) -> Array:
    return as_bytes(cv2.merge([light * np.float32(channel) for channel in colour]))


def any_surface(rng: Rng, art: Art, size: int) -> Array:
    picture = _plain_surface(rng, art, size)
    if rng.random() < 0.2:
        # The table's edge, or a mat.
        edge = int(rng.uniform(0.1, 0.9) * size)
        picture[:edge] = _plain_surface(rng, art, size)[:edge]
    if rng.random() < 0.3:
        ink = pick(rng, [(235, 235, 235), (60, 200, 230), (25, 25, 25), (40, 40, 190)])
        for _ in range(int(rng.integers(1, 7))):
            scribble(rng, art, picture, log_uniform(rng, 6, 40), ink)
        x, y = rng.integers(0, size, 2).tolist()
        cv2.rectangle(picture, (x, y), (x + int(rng.integers(30, 90)), y + int(rng.integers(40, 120))), ink, 1)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(picture, turn, (size, size), borderMode=cv2.BORDER_WRAP)


def _plain_surface(rng: Rng, art: Art, size: int) -> Array:
    return _pictured(rng, art, size) if rng.random() < 0.33 else _woven(rng, size)


def _pictured(rng: Rng, art: Art, size: int) -> Array:
    kind = rng.random()
    if kind < 0.45:
        return any_part(rng, pick(rng, art.photos), 150, 1100, size, size)[:, :, rng.permutation(3)].copy()
    if kind < 0.7:
        # What the finder meets on a card that is far larger than it looks for.
        return any_part(rng, pick(rng, pick(rng, [*art.courts, art.aces, art.jesters])), 60, 170, size, size)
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
        return wood(rng, size, size, near(rng, pick(rng, _WOODS), 10))
    if kind < 0.54:
        shade = rng.uniform(185, 252)
        return felt(rng, size, size, near(rng, (shade, shade, shade), 5), 0.008)
    if kind < 0.66:
        shade = rng.uniform(40, 190)
        return felt(rng, size, size, near(rng, (shade, shade, shade), 22), rng.uniform(0.1, 0.45))
    if kind < 0.78:
        stripes = np.sin(np.arange(size, dtype=np.float32) / log_uniform(rng, 0.6, 10))
        weave = stripes[:, None] + stripes * pick(rng, (0, 1)) + clouds(rng, size, size, 2) * 0.4
        return _lit(any_colour(rng, 30, 200), 1 + weave * np.float32(rng.uniform(0.1, 0.4)))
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
