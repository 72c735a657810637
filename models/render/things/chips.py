"""Chips, loose and stacked, and the dealer's and the blinds' buttons."""

import cv2
import numpy as np

from models.render.art.lettering import any_symbol, print_emblem, print_ring, ring_masks, turned, write
from models.render.art.library import Art
from models.render.paint import Array, Colour, Rng, any_colour, flat, near, pick, stamp
from models.render.things.faces import PX_PER_MM, Sprite

WHITE, BLACK = (238, 238, 238), (30, 30, 30)
COLOURS = [WHITE, (40, 40, 195), (160, 75, 30), (60, 135, 35), BLACK, (130, 50, 110), (40, 200, 230)]
_VALUES = ("1", "2", "5", "10", "10", "20", "25", "50", "100", "500", "1000", "$1", "$5", "$25", "5K")
_BUTTONS = ("DEALER", "DEALER", "D", "BIG BLIND", "SMALL BLIND", "BB", "SB", "ALL IN", "KILL")
_RADIUS = 20 * PX_PER_MM
_THICKNESS = 3.3 * PX_PER_MM


def draw_chip(rng: Rng, art: Art) -> Sprite:
    centre = (_RADIUS, _RADIUS)
    colour = near(rng, pick(rng, COLOURS), 10)
    spots = WHITE if sum(colour) < 600 and rng.random() < 0.8 else pick(rng, COLOURS[1:])
    picture = flat(2 * _RADIUS, 2 * _RADIUS, colour)
    count, share, second = pick(rng, (3, 4, 6, 6, 8, 12)), rng.uniform(0.2, 0.55), pick(rng, COLOURS)
    striped, symbol = rng.random() < 0.35, any_symbol(rng, art, _RADIUS * 0.2) if rng.random() < 0.4 else None
    for start in np.arange(count) * 360 / count:
        span = share * 360 / count
        cv2.ellipse(picture, centre, centre, start, 0, span, spots, -1, cv2.LINE_AA)
        if striped:
            cv2.ellipse(picture, centre, centre, start, span / 3, 2 * span / 3, second, -1, cv2.LINE_AA)
        if symbol is not None:
            turn = np.radians(start + (span + 360 / count) / 2)
            x, y = _RADIUS * (1 + 0.86 * np.array([np.cos(turn), np.sin(turn)]))
            stamp(picture, turned(symbol, turn + np.pi / 2), x, y, spots)
    cv2.circle(picture, centre, int(_RADIUS * 0.76), colour, -1, cv2.LINE_AA)
    if rng.random() < 0.4:
        for start in range(0, 360, 30):
            cv2.ellipse(picture, centre, (int(_RADIUS * 0.68),) * 2, start, 0, 16, spots, 4, cv2.LINE_AA)
    _print_inlay(rng, art, picture, spots)
    return Sprite(picture, _disc(_RADIUS))


def _print_inlay(rng: Rng, art: Art, picture: Array, spots: Colour) -> None:
    radius, filled = int(_RADIUS * rng.uniform(0.5, 0.7)), rng.random() < 0.65
    ground = pick(rng, (WHITE, WHITE, WHITE, BLACK, any_colour(rng))) if filled else spots
    cv2.circle(picture, (_RADIUS, _RADIUS), radius, ground, -1 if filled else 3, cv2.LINE_AA)
    ink = spots if not filled else pick(rng, COLOURS[1:5]) if sum(ground) > 400 else WHITE
    form = rng.random()
    if form < 0.65:
        value = pick(rng, _VALUES)
        height = radius * rng.uniform(0.7, 1.2) / max(1, len(value) / 2)
        write(picture, pick(rng, art.fonts), value, _RADIUS, _RADIUS, height, ink)
        if rng.random() < 0.5:
            print_ring(picture, ring_masks(rng, art, radius * 0.24), _RADIUS, _RADIUS, radius * 0.8, ink)
    elif form < 0.8:
        print_emblem(rng, art, picture, _RADIUS, _RADIUS, 1.8 * radius, ink)


def draw_stack(rng: Rng, chips: list[Sprite], lean: float) -> Sprite:
    """As it covers the table from a camera whose slant has the tangent `lean`. Its top is the sprite's top."""
    count, step = int(rng.integers(2, 21)), _THICKNESS * lean
    height, width = int(2 * _RADIUS + count * step) + 20, 2 * _RADIUS + 20
    picture, mask = flat(height, width, BLACK), np.zeros((height, width), np.uint8)
    chip, tidy = pick(rng, chips), rng.random() < 0.25
    for level in range(count):
        chip = chip if rng.random() < 0.9 else pick(rng, chips)
        spin = cv2.getRotationMatrix2D((_RADIUS, _RADIUS), 0 if tidy else rng.uniform(0, 360), 1)
        face = cv2.warpAffine(chip.picture, spin, chip.mask.shape)
        x, foot = width / 2 + rng.normal(0, 2), height - _RADIUS - 10 - level * step
        # The side of a chip has the colours of its rim, under a dark seam.
        for rise, light in ((0, 0.35), (0.2, 0.8), (0.6, 0.8), (1, 1)):
            stamp(picture, chip.mask, x, foot - rise * step, cv2.convertScaleAbs(face, alpha=light))
        cv2.circle(mask, (int(x), int(foot - step / 2)), _RADIUS, 255, -1, cv2.LINE_AA)
    return Sprite(picture, mask)


def draw_button(rng: Rng, art: Art, text: str = "") -> Sprite:
    radius = int(rng.uniform(22, 38) * PX_PER_MM)
    ground = near(rng, pick(rng, (WHITE, WHITE, WHITE, *COLOURS)), 6)
    ink = pick(rng, (BLACK, BLACK, COLOURS[1])) if sum(ground) > 400 else WHITE
    picture, font = flat(2 * radius, 2 * radius, ground), pick(rng, art.fonts)
    words = (text or pick(rng, _BUTTONS)).split()
    height = min(1.1, rng.uniform(1.6, 2.1) / max(map(len, words))) * radius / len(words) ** 0.5
    for n, word in enumerate(words):
        write(picture, font, word, radius, radius + (n - (len(words) - 1) / 2) * height * 1.3, height, ink)
    if rng.random() < 0.4:
        cv2.circle(picture, (radius, radius), int(radius * 0.92), ink, 3, cv2.LINE_AA)
    if rng.random() < 0.3:
        print_ring(picture, [any_symbol(rng, art, radius / 4) for _ in range(4)], radius, radius, radius * 0.65, ink)
    return Sprite(picture, _disc(radius))


def _disc(radius: int) -> Array:
    return cv2.circle(np.zeros((2 * radius, 2 * radius), np.uint8), (radius, radius), radius - 1, 255, -1, cv2.LINE_AA)
