"""Invents card backs."""

import cv2
import numpy as np

from models.render.art import Art
from models.render.faces import LENGTH, Sprite
from models.render.paint import Array, Colour, Rng, any_colour, clouds, flat, near, pick, rounded_mask, sized

_INKS = [(40, 35, 175), (50, 45, 200), (140, 65, 30), (100, 45, 25), (35, 35, 35), (60, 110, 35), (45, 30, 110)]


def draw_back(rng: Rng, art: Art, width: int) -> Sprite:
    paper = near(rng, (242, 244, 245), 3)
    ink = near(rng, pick(rng, _INKS), 14) if rng.random() < 0.8 else any_colour(rng, 0, 200)
    border = 0 if rng.random() < 0.15 else int(rng.integers(8, 22))
    height, across = LENGTH - 2 * border, width - 2 * border
    if art.backs and rng.random() < 0.35:
        pattern = sized(pick(rng, art.backs), across, height)[:, :, rng.permutation(3)]
    else:
        pattern = _pattern(rng, height, across, ink, paper)
    picture = flat(LENGTH, width, paper)
    picture[border : LENGTH - border, border : width - border] = pattern
    return Sprite(picture, rounded_mask(LENGTH, width, 13))


def _pattern(rng: Rng, height: int, width: int, ink: Colour, paper: Colour) -> Array:
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x, y = np.abs(x - width / 2), np.abs(y - height / 2)
    pitch, slope = rng.uniform(1.2, 5), rng.uniform(0.5, 1.1)
    form = rng.integers(4)
    if form == 0:
        lines = np.maximum(np.cos((x + slope * y) / pitch), np.cos((x - slope * y) / pitch)) > rng.uniform(0.6, 0.97)
    elif form == 1:
        lines = np.cos(x / pitch) * np.cos(y / pitch) > rng.uniform(0, 0.7)
    elif form == 2:
        scrolls = clouds(rng, height, width, rng.uniform(4, 16))[y.astype(int), x.astype(int)]
        lines = np.abs(scrolls) < rng.uniform(0.1, 0.45)
    else:
        lines = np.cos(np.hypot(x, y) / pitch) > rng.uniform(0.5, 1.6)
    cover = lines.astype(np.float32) * np.float32(rng.uniform(0.35, 1))
    pattern = cv2.blendLinear(flat(height, width, paper), flat(height, width, ink), cover, 1 - cover)
    for down in pick(rng, [(), (0.5,), (0.5,), (0.28, 0.72)]):
        centre, radius = (width // 2, int(height * down)), int(rng.uniform(0.12, 0.3) * width)
        cv2.circle(pattern, centre, radius, pick(rng, (ink, ink, paper)), -1, cv2.LINE_AA)
        for ring in (1, rng.uniform(0.3, 0.8)):
            cv2.circle(pattern, centre, int(radius * ring), paper, int(rng.integers(2, 7)), cv2.LINE_AA)
    if rng.random() < 0.4:
        cv2.rectangle(pattern, (8, 8), (width - 9, height - 9), paper, 2)
    return pattern
