"""Pictures of chips whose colours and counts are known, drawn with no fetched art."""

from functools import cache

import numpy as np

from models.chips.makes import draw_chip
from models.chips.solids import Camera, Laid, Light, lay
from models.render.art.plain import plain_art
from models.render.canvas import Canvas
from models.render.paint import move
from models.render.things.cloths import felt

LIGHT = Light(throw=0.5 + 0.3j, shadow=0.3, softness=2, side=0.8, seam=0.5, bevel=0.15, contact=0.3, gloss=5)
BODIES = {
    "white": (232, 234, 234),
    "red": (40, 35, 185),
    "blue": (165, 75, 30),
    "green": (60, 125, 35),
    "black": (30, 30, 30),
    "sky": (220, 170, 90),
    "navy": (115, 48, 22),
}


@cache
def art():
    return plain_art(np.random.default_rng(0))


@cache
def chip(colour, make="dice"):
    plain = "blue" if colour in ("sky", "navy") else colour
    return draw_chip(np.random.default_rng(5), np.random.default_rng(7), art(), make, plain, BODIES[colour], 3.3)


def pile(at, *colours, make="dice"):
    """From the bottom up, at millimetres from the middle of the picture."""
    rng = np.random.default_rng(len(colours))
    places = at + rng.normal(0, 0.3, (len(colours), 2)) @ (1, 1j)
    return [Laid(chip(colour, make), places[n], 3.3 * n, rng.uniform(0, 7)) for n, colour in enumerate(colours)]


def row(*colours, pitch=55, at=0j, make="dice"):
    """Chips that overlap lie each on the last."""
    first = at - pitch * (len(colours) - 1) / 2
    rise = 0.1 * (pitch < 39)
    return [[Laid(chip(colour, make), first + n * pitch, n * rise, n * 1.3)] for n, colour in enumerate(colours)]


def picture(piles, *, degrees=0, px_per_mm=1.4, size=(560, 320), cloth=(70, 105, 45)):
    """From half a metre away, and that far off the vertical."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    looking = np.array([[1, 0, 0, 0], [0, cos, -sin, 0], [0, -sin, -cos, 500]])
    camera, rng = Camera(move(size[0] / 2, size[1] / 2, 0, px_per_mm * 500) @ looking), np.random.default_rng(1)
    canvas = Canvas(felt(rng, size[1], size[0], cloth), camera.table)
    lay(rng, canvas, camera, LIGHT, [each for pile in piles for each in pile])
    return canvas.picture
