"""Felt, patterned fabric for tablecloths and clothes, and printed poker mats."""

import cv2
import numpy as np

from models.render.art.lettering import any_symbol, any_word, line_of, print_emblem, print_ring, ring_masks, turned
from models.render.art.library import Art
from models.render.paint import (
    Array,
    Colour,
    Rng,
    any_colour,
    as_bytes,
    clouds,
    flat,
    log_uniform,
    near,
    pick,
    rounded_mask,
    stamp,
)
from models.render.things.chips import BLACK, WHITE
from models.render.things.faces import PX_PER_MM, Sprite

FELTS = [(60, 115, 35), (45, 70, 25), (130, 70, 30), (45, 35, 130), (25, 25, 25), (95, 95, 95), (110, 130, 40)]
_MAT_INKS = [WHITE, WHITE, WHITE, (60, 200, 230), (90, 170, 205), BLACK, (40, 40, 190)]


def felt(rng: Rng, height: int, width: int, colour: Colour, grain: float = 0.03) -> Array:
    light = 1 + clouds(rng, height, width, log_uniform(rng, 1, 4)) * grain + clouds(rng, height, width, 90) * 0.025
    return lit(colour, light)


def lit(colour: Colour, light: Array) -> Array:
    return as_bytes(cv2.merge([light * np.float32(channel) for channel in colour]))


def fabric(rng: Rng, art: Art, height: int, width: int, px_per_mm: float) -> Array:
    """Checks, plaid, stripes, dots or a repeated print."""
    side = max(6, int(log_uniform(rng, 12, 170) * px_per_mm))
    ground = near(rng, pick(rng, (WHITE, WHITE, BLACK, any_colour(rng), any_colour(rng, 0, 140))), 8)
    tile, form = flat(side, side, ground), rng.random()
    if form < 0.5:
        crossed = rng.random() < 0.7
        for _ in range(pick(rng, (1, 1, 2, 4))):
            band, ink, start = np.zeros((side, side), np.uint8), any_colour(rng, 0, 220), rng.integers(side // 2)
            band[start : start + 1 + int(side * pick(rng, (0.5, rng.uniform(0.02, 0.4))))] = 140 if crossed else 255
            for mask in (band, band.T)[: 1 + crossed]:
                stamp(tile, mask, side / 2, side / 2, ink)
    elif form < 0.6:
        cv2.circle(tile, (side // 2,) * 2, int(side * rng.uniform(0.1, 0.4)), any_colour(rng), -1, cv2.LINE_AA)
    else:
        for _ in range(rng.integers(1, 5)):
            x, y = rng.uniform(0.25, 0.75, 2) * side
            print_emblem(rng, art, tile, x, y, max(16, side * rng.uniform(0.4, 0.9)), any_colour(rng))
            tile = np.roll(tile, rng.integers(side, size=2).tolist(), (0, 1))
    return np.tile(tile, (height // side + 1, width // side + 1, 1))[:height, :width].copy()


def mat(rng: Rng, art: Art, height: int, width: int, px_per_mm: float) -> Array:
    """A poker mat, with a pattern of suits, betting lines, boxes for cards, lettering and logos."""
    cloth = near(rng, pick(rng, FELTS), 12)
    picture = felt(rng, height, width, cloth, log_uniform(rng, 0.01, 0.06))
    if rng.random() < 0.45:
        _print_suits(rng, art, picture, px_per_mm, near(rng, cloth, pick(rng, (10, 20, 40))))
    ink = near(rng, pick(rng, _MAT_INKS), 10)
    for _ in range(rng.integers(3)):
        axes = (int(width * rng.uniform(0.25, 0.48)), int(height * rng.uniform(0.2, 0.48)))
        line = max(1, int(rng.uniform(1.5, 7) * px_per_mm))
        cv2.ellipse(picture, (width // 2, height // 2), axes, 0, 0, 360, ink, line, cv2.LINE_AA)
    square_metres = height * width / (1000 * px_per_mm) ** 2
    for _ in range(1 + rng.poisson(square_metres * rng.uniform(8, 28))):
        x, y, turn = rng.uniform(0, width), rng.uniform(0, height), pick(rng, (0, np.pi, rng.uniform(0, 2 * np.pi)))
        ink = ink if rng.random() < 0.75 else near(rng, pick(rng, _MAT_INKS), 10)
        form, font, size = rng.random(), pick(rng, art.fonts), log_uniform(rng, 9, 60) * px_per_mm
        if form < 0.35:
            stamp(picture, turned(_boxes(rng, art, px_per_mm), turn), x, y, ink)
        elif form < 0.6:
            stamp(picture, turned(line_of(font, any_word(rng, font), size), turn), x, y, ink)
        elif form < 0.75:
            print_ring(picture, ring_masks(rng, art, size), x, y, size * rng.uniform(3, 14), ink)
        else:
            print_emblem(rng, art, picture, x, y, log_uniform(rng, 50, 260) * px_per_mm, ink)
    return picture


def print_boxes(rng: Rng, art: Art, picture: Array, px_per_mm: float) -> None:
    """Near its middle, and mostly tinted, which is when they look most like backs."""
    boxes = turned(_boxes(rng, art, px_per_mm, (0, 0.1, 0.2, 0.2, 0.3, 0.4)), rng.uniform(0, 2 * np.pi))
    x, y = rng.uniform(0.3, 0.7, 2) * picture.shape[1::-1]
    stamp(picture, boxes, x, y, near(rng, pick(rng, _MAT_INKS), 10))


def draw_box(rng: Rng) -> Sprite:
    """The printed line round a place for one card, for a card to be laid on."""
    length, line = int(rng.uniform(88, 104) * PX_PER_MM), int(rng.uniform(1, 4) * PX_PER_MM)
    width = int(length * rng.uniform(0.68, 0.76))
    inside = np.pad(rounded_mask(length - 2 * line, width - 2 * line, 20 - line), line)
    return Sprite(
        flat(length, width, near(rng, pick(rng, _MAT_INKS), 10)), cv2.subtract(rounded_mask(length, width, 20), inside)
    )


def _print_suits(rng: Rng, art: Art, picture: Array, px_per_mm: float, ink: Colour) -> None:
    pitch = max(5, int(log_uniform(rng, 10, 60) * px_per_mm))
    tile, size = np.zeros((2 * pitch, 2 * pitch, 3), np.uint8), pitch * rng.uniform(0.45, 0.85)
    for x, y in ((0.5, 0.5), (1.5, 0.5), (0.5, 1.5), (1.5, 1.5)):
        stamp(tile, any_symbol(rng, art, size), x * pitch, y * pitch, (255, 255, 255))
    height, width = picture.shape[:2]
    pattern = np.tile(tile[..., 0], (height // len(tile) + 1, width // len(tile) + 1))[:height, :width]
    stamp(picture, pattern, width / 2, height / 2, ink)


def _boxes(rng: Rng, art: Art, px_per_mm: float, tints: tuple[float, ...] = (0, 0, 0.2)) -> Array:
    """A row of places for cards, each about a card's size or larger, and perhaps tinted or labelled."""
    length = int(rng.uniform(88, 135) * px_per_mm)
    width, radius = int(length * rng.uniform(0.66, 0.8)), int(length * rng.uniform(0.01, 0.12))
    line = max(1, int(rng.uniform(1, 5) * px_per_mm))
    inside = np.pad(rounded_mask(length - 2 * line, width - 2 * line, max(1, radius - line)), line)
    box = cv2.subtract(rounded_mask(length, width, radius), cv2.convertScaleAbs(inside, alpha=1 - pick(rng, tints)))
    font, label, boxes = pick(rng, art.fonts), rng.random(), []
    for _ in range(pick(rng, (1, 2, 2, 3, 5, 5))):
        printed = cv2.merge([box] * 3)
        if label < 0.3:
            stamp(printed, any_symbol(rng, art, width / 2), width / 2, length / 2, WHITE)
        elif label < 0.5:
            stamp(printed, line_of(font, any_word(rng, font), width / 6), width / 2, length / 2, WHITE)
        boxes.append(np.pad(printed[..., 0], ((0, 0), (0, int(label * 15 * px_per_mm)))))
    return np.hstack(boxes)
