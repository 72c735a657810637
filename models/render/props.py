"""What else lies on a table: chips, arms, and printed things that are not cards."""

import cv2
import numpy as np

from models.render.art import Art
from models.render.faces import PX_PER_MM, Sprite
from models.render.glyphs import SUITS, star
from models.render.paint import (
    Array,
    Colour,
    Rng,
    any_colour,
    any_part,
    as_bytes,
    clouds,
    flat,
    near,
    pick,
    rounded_mask,
    sized,
    stamp,
)

_CHIP_COLOURS = [
    (235, 235, 235),
    (40, 40, 195),
    (160, 75, 30),
    (60, 135, 35),
    (30, 30, 30),
    (130, 50, 110),
    (40, 200, 230),
]
_SKINS = [(170, 195, 235), (125, 160, 215), (90, 125, 180), (55, 80, 125), (40, 55, 85)]


def write(picture: Array, font: dict[str, Array], text: str, x: float, y: float, height: float, ink: Colour) -> None:
    """Print one line, centred on x, y."""
    masks = [sized(font[letter], height * font[letter].shape[1] / font[letter].shape[0], height) for letter in text]
    stamp(picture, np.hstack([np.pad(mask, ((0, 0), (1, int(height / 9)))) for mask in masks]), x, y, ink)


def scribble(rng: Rng, art: Art, picture: Array, height: float, ink: Colour) -> None:
    """Print words, figures, a suit or a star somewhere: each half of an index, but never a whole one."""
    x, y = rng.uniform(0, picture.shape[1]), rng.uniform(0, picture.shape[0])
    if rng.random() < 0.25:
        for n in range(int(rng.integers(1, 5))):
            shape = pick(rng, art.suits)[pick(rng, SUITS)] if rng.random() < 0.85 else star(rng)
            stamp(picture, sized(shape, height, height), x + n * height * 1.3, y, ink)
        return
    font = pick(rng, art.fonts)
    letters = [letter for letter in font if len(letter) == 1]
    for line in range(int(rng.integers(1, 4))):
        text = "".join(pick(rng, letters) for _ in range(pick(rng, (1, 1, 2, 4, 7))))
        write(picture, font, text, x, y + line * height * 1.35, height, ink)


def draw_chip(rng: Rng, art: Art, colour: Colour | None = None) -> Sprite:
    radius = 20 * PX_PER_MM
    centre = (radius, radius)
    colour = colour or near(rng, pick(rng, _CHIP_COLOURS), 10)
    spots = (238, 238, 238) if sum(colour) < 600 else pick(rng, _CHIP_COLOURS[1:])
    picture = flat(2 * radius, 2 * radius, colour)
    count = pick(rng, (4, 6, 6, 8))
    for n in range(count):
        cv2.ellipse(picture, centre, (radius, radius), 360 * n / count, 0, 130 / count, spots, -1, cv2.LINE_AA)
    cv2.circle(picture, centre, int(radius * 0.76), colour, -1, cv2.LINE_AA)
    inlay = rng.random() < 0.5
    cv2.circle(
        picture, centre, int(radius * 0.58), (240, 240, 240) if inlay else spots, -1 if inlay else 3, cv2.LINE_AA
    )
    if inlay:
        value = pick(rng, ("1", "5", "10", "25", "50", "100", "$5", "$2", "D"))
        write(picture, pick(rng, art.fonts), value, radius, radius, rng.uniform(26, 44), pick(rng, _CHIP_COLOURS[1:5]))
    return Sprite(picture, cv2.circle(np.zeros(picture.shape[:2], np.uint8), centre, radius - 1, 255, -1, cv2.LINE_AA))


def draw_arm(rng: Rng) -> Sprite:
    """Drawn at one pixel a millimetre, fingers up."""
    mask = np.zeros((700, 170), np.uint8)
    cv2.line(mask, (85, 190), (85, 700), 255, 68, cv2.LINE_AA)
    cv2.ellipse(mask, (85, 140), (44, 58), 0, 0, 360, 255, -1, cv2.LINE_AA)
    spread = rng.uniform(1, 1.9)
    for across, tip in ((-30, 42), (-10, 20), (10, 14), (30, 28), (39, 105)):
        cv2.line(mask, (85 + across, 130 + tip // 3), (int(85 + across * spread), tip), 255, 18, cv2.LINE_AA)
    picture = flat(700, 170, near(rng, pick(rng, _SKINS), 6))
    picture[int(rng.integers(260, 700)) :] = any_colour(rng, 20, 220)
    light = 0.55 + cv2.blur(mask, (15, 15)) / 560 + clouds(rng, 700, 170, 25) * 0.03
    return Sprite(as_bytes(picture * light[..., None]), mask)


def draw_oddment(rng: Rng, art: Art) -> Sprite:
    """A phone, keypad, note or coaster. None has both a card's shape and its look."""
    width = int(rng.uniform(45, 110) * PX_PER_MM)
    height = int(width * pick(rng, (0.3, 1, 1, 2.1)))
    dark = rng.random() < 0.5
    ground = any_colour(rng, 10, 60) if dark else near(rng, pick(rng, [(235, 235, 235), any_colour(rng)]), 6)
    picture = flat(height, width, ground)
    if rng.random() < 0.3:
        pitch, key, font = int(rng.uniform(45, 80)), pick(rng, [(20, 20, 20), (235, 235, 235)]), pick(rng, art.fonts)
        for x in range(0, width, pitch):
            for y in range(0, height, pitch):
                cv2.rectangle(picture, (x + 5, y + 5), (x + pitch - 5, y + pitch - 5), key, -1)
                write(
                    picture,
                    font,
                    pick(rng, list(font))[0],
                    x + pitch / 2,
                    y + pitch / 2,
                    pitch / 3,
                    (255 - key[0],) * 3,
                )
    elif rng.random() < 0.4:
        text = any_part(rng, pick(rng, art.pages), 300, 900, width - 24, height - 12)
        stamp(picture, text, width / 2, height / 2, (230, 230, 230) if dark else (30, 30, 30))
    else:
        for _ in range(int(rng.integers(0, 7))):
            ink = (230, 230, 230) if dark else pick(rng, _CHIP_COLOURS[1:5])
            scribble(rng, art, picture, rng.uniform(14, 50), ink)
    return Sprite(picture, rounded_mask(height, width, int(min(width, height) * pick(rng, (0.02, 0.12, 0.49)))))
