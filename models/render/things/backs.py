"""Invents card backs."""

import cv2
import numpy as np

from models.render.art.lettering import print_emblem, write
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
    near,
    pick,
    rounded_mask,
    sized,
    stamp,
)
from models.render.things.faces import LENGTH, PX_PER_MM, Sprite

_INKS = [(40, 35, 175), (50, 45, 200), (140, 65, 30), (100, 45, 25), (35, 35, 35), (60, 110, 35), (45, 30, 110)]


def draw_back(rng: Rng, art: Art, width: int) -> Sprite:
    paper = near(rng, (242, 244, 245), 3)
    ink = near(rng, pick(rng, _INKS), 14) if rng.random() < 0.8 else any_colour(rng, 0, 200)
    if rng.random() < 0.2:
        return draw_lattice(rng, width, ink, paper)
    border = 0 if rng.random() < 0.25 else int(rng.integers(8, 22))
    height, across = LENGTH - 2 * border, width - 2 * border
    if art.backs and rng.random() < 0.35:
        pattern = sized(pick(rng, art.backs), across, height)[:, :, rng.permutation(3)]
    else:
        pattern = _pattern(rng, height, across, ink, paper)
    picture = flat(LENGTH, width, paper)
    picture[border : LENGTH - border, border : width - border] = pattern
    return Sprite(picture, rounded_mask(LENGTH, width, 13))


def draw_fancy_back(rng: Rng, art: Art, width: int) -> Sprite:
    """Beyond the classic patterns: pale ones, engravings, souvenir photos and brands."""
    paper, ink = near(rng, (242, 244, 245), 3), pick(rng, [near(rng, pick(rng, _INKS), 14), any_colour(rng, 0, 230)])
    border = pick(rng, (0, int(rng.integers(6, 26)), int(rng.integers(6, 26))))
    height, across = LENGTH - 2 * border, width - 2 * border
    ground, line = (paper, ink) if rng.random() < 0.4 else (ink, pick(rng, (paper, paper, (70, 180, 220))))
    form = rng.random()
    if form < 0.3:
        pattern = _pattern(rng, height, across, ground, line)
    elif form < 0.65:
        pattern = flat(height, across, ground)
        stamp(pattern, _engraving(rng, art, height, across), across / 2, height / 2, line)
    elif form < 0.72:
        # With no border, a photo would be no more like a card than any other part of a picture.
        border, height, across = max(border, 10), min(height, LENGTH - 20), min(across, width - 20)
        pattern = any_part(rng, pick(rng, art.photos), 300, 1100, across, height).copy()
    elif form < 0.85:
        pattern = _pattern(rng, height, across, ground, near(rng, ground, 25))
        for down in pick(rng, ((0.5,), (0.27, 0.27))):
            print_emblem(rng, art, pattern, across / 2, height * down, across * 1.6 * down, line)
            pattern = cv2.flip(pattern, -1)
    else:
        pattern = _pattern(rng, height, across, ground, near(rng, ground, 25))
    if form > 0.85 or rng.random() < 0.2:
        font = pick(rng, art.fonts)
        brand, size = "".join(pick(rng, list(font)) for _ in range(rng.integers(1, 8))), rng.uniform(16, 44)
        down = pick(rng, (0.5, rng.uniform(0.15, 0.35)))
        for _ in range(1 + (down < 0.5)):
            write(pattern, font, brand, across / 2, height * down, size, line)
            pattern = cv2.flip(pattern, -1)
    picture = flat(LENGTH, width, paper if rng.random() < 0.85 else pick(rng, (ink, (25, 25, 25))))
    picture[border : LENGTH - border, border : width - border] = pattern
    return Sprite(picture, rounded_mask(LENGTH, width, 13))


def draw_lattice(rng: Rng, width: int, ink: Colour, paper: Colour) -> Sprite:
    """A casino's back: small diamonds from edge to edge, which from afar melt into one flat colour."""
    y, x = np.mgrid[:LENGTH, :width].astype(np.float32) * np.float32(2 * np.pi / rng.uniform(1.5, 6) / PX_PER_MM)
    cover = np.clip((np.cos(x) + np.cos(y * rng.uniform(0.55, 1)) + rng.normal(0, 0.4)) * 2 + 0.5, 0, 1).astype(
        np.float32
    )
    picture = cv2.blendLinear(flat(LENGTH, width, ink), flat(LENGTH, width, paper), cover, 1 - cover)
    return Sprite(picture, rounded_mask(LENGTH, width, int(rng.integers(8, 15))))


def _engraving(rng: Rng, art: Art, height: int, width: int) -> Array:
    """A court's line work, mirrored four ways or more, looks much like an engraver's scrolls."""
    repeats = pick(rng, (1, 1, 2, 3))
    part = any_part(rng, pick(rng, pick(rng, art.courts)), 90, 170, width // (2 * repeats), height // (2 * repeats))
    lines = cv2.normalize(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), part[..., 0].copy(), 0, 255, cv2.NORM_MINMAX)
    lines = np.hstack([lines, lines[:, ::-1]])
    return np.asarray(np.tile(np.vstack([lines, lines[::-1]]), (repeats, repeats)) ^ np.uint8(pick(rng, (0, 255))))


def _pattern(rng: Rng, height: int, width: int, ink: Colour, paper: Colour) -> Array:
    y, x = np.mgrid[:height, :width].astype(np.float32)
    x, y = np.abs(x - width / 2), np.abs(y - height / 2)
    pitch, slope = log_uniform(rng, 0.7, 5), rng.uniform(0.5, 1.1)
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
