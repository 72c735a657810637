"""Invents sets of chips, of every usual make, and the round things that are not chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from models.render.art.lettering import any_symbol, any_word, print_emblem, print_ring, ring_masks, turned, write
from models.render.art.library import Art
from models.render.paint import Array, Colour, Rng, any_colour, as_bytes, clouds, flat, near, pick, sized, stamp
from models.render.things.chips import BLACK, WHITE, draw_button
from models.render.things.faces import Sprite
from tableside.vision.chips.crops import COLOURS

NO_CHIP = -1
MAKES = ("dice",) * 4 + ("suited",) * 2 + ("striped",) * 2 + ("inlay",) * 4 + ("ceramic", "plain")

_SHADES: dict[str, list[Colour]] = {
    "white": [(238, 238, 238), (225, 225, 225), (200, 226, 232), (235, 225, 215), (205, 208, 210)],
    "red": [(35, 30, 190), (40, 35, 135), (40, 55, 220), (65, 40, 205), (55, 70, 190), (75, 70, 200)],
    "blue": [(170, 70, 25), (105, 45, 22), (215, 160, 75), (205, 115, 15), (175, 75, 65), (150, 95, 20)],
    "green": [(60, 130, 30), (45, 80, 22), (70, 175, 75), (105, 130, 12), (80, 140, 55), (70, 95, 15)],
    "black": [(18, 18, 18), (32, 30, 30), (52, 48, 46), (30, 34, 38)],
    "yellow": [(35, 210, 238), (100, 225, 238), (30, 180, 210)],
    "orange": [(20, 130, 242), (55, 150, 248), (15, 115, 225)],
    "purple": [(140, 45, 110), (190, 110, 155), (95, 30, 85), (150, 50, 140)],
    "pink": [(175, 135, 240), (150, 75, 232), (195, 175, 240)],
    "grey": [(125, 125, 125), (148, 145, 142), (105, 105, 108)],
    "brown": [(40, 68, 112), (62, 98, 140), (35, 50, 85)],
}
_HOW_COMMON = np.array([6, 6, 6, 6, 6, 1.5, 1.1, 1.4, 1, 0.8, 1])
_GOLD, _METALS = (70, 175, 215), [(175, 178, 180), (140, 145, 148), (70, 110, 175), (75, 155, 190), (50, 75, 115)]
_VALUES = ("1", "5", "10", "20", "25", "50", "100", "500", "1000", "$1", "$5", "$25", "$100", "5K")

_SIDE = 128
_MIDDLE = _SIDE / 2
_PLACES = (np.arange(_SIDE) - _MIDDLE + 0.5 + 1j * (np.arange(_SIDE)[:, None] - _MIDDLE + 0.5)) / _MIDDLE
_OUT, _ROUND = np.abs(_PLACES).astype(np.float32), np.angle(_PLACES).astype(np.float32)
_WHOLE = np.full((_SIDE, _SIDE), 255, np.uint8)


@dataclass(frozen=True, eq=False)
class Disc:
    """Its side has the colours of its face's rim. Lengths are in millimetres."""

    face: Sprite
    colour: int
    body: Colour
    radius: float
    thickness: float


def invent_set(rng: Rng, art: Art, names: Sequence[str] = ()) -> list[Disc]:
    """Of those colours, or else of any five."""
    make, seed = pick(rng, MAKES), rng.integers(1 << 32)
    thickness = rng.uniform(1.8, 3.3) if make == "plain" else rng.uniform(3, 3.6)
    discs = []
    for name in names or rng.choice(COLOURS, 5, replace=False, p=_HOW_COMMON / _HOW_COMMON.sum()).tolist():
        mixed = np.average([pick(rng, _SHADES[name]), pick(rng, _SHADES[name])], 0, (3, 1))
        body = near(rng, tuple(mixed), 3 if name in ("white", "black", "grey") else 7)
        discs.append(draw_chip(np.random.default_rng(seed), rng, art, make, name, body, thickness))
    return discs


def draw_chip(mould: Rng, rng: Rng, art: Art, make: str, colour: str, body: Colour, thickness: float) -> Disc:
    """The chips of a set share their shapes, which come from `mould`."""
    face = _worn(rng, _face(mould, rng, art, make, body, colour))
    return Disc(Sprite(face, _WHOLE), COLOURS.index(colour), body, 19.5, thickness)


def _face(mould: Rng, rng: Rng, art: Art, make: str, body: Colour, name: str) -> Array:
    face = flat(_SIDE, _SIDE, body)
    dark = near(rng, pick(rng, _SHADES[pick(rng, ("blue", "blue", "blue", "black", "red", "green"))]), 8)
    light = near(rng, pick(rng, _SHADES["white"]), 3)
    spots = dark if name == "white" or (name == "yellow" and rng.random() < 0.3) else light
    if make in ("inlay", "ceramic", "striped") and rng.random() < 0.3:
        spots = _any_shade(rng)
    if name == "white" and rng.random() < 0.2:
        spots = near(rng, (rng.uniform(140, 215),) * 3, 4)
    if make == "plain":
        return _plain(mould, rng, art, face, spots)
    count = pick(mould, (6, 6, 6, 8) if make in ("dice", "suited") else (3, 4, 4, 6, 6, 8, 8, 12, 16))
    depth = mould.uniform(0.7, 0.86)
    _edge_spots(mould, face, count, depth, spots, _any_shade(rng), split=make in ("striped", "inlay", "ceramic"))
    if make in ("dice", "suited") or mould.random() < 0.4:
        _between_spots(mould, art, face, count, depth, spots, dice=make == "dice")
    inner = depth - mould.uniform(0.04, 0.16)
    if mould.random() < 0.75:
        ring = _band(inner - mould.uniform(0.02, 0.07), inner)
        dashed = _spokes(count * pick(mould, (1, 2, 2, 3))) < mould.uniform(0.4, 0.8)
        face[ring & dashed if mould.random() < 0.65 else ring] = spots
    radius = inner - mould.uniform(0.03, 0.12) if mould.random() < 0.6 else depth - 0.03
    if make in ("inlay", "ceramic") or mould.random() < 0.15:
        _inlay(mould, rng, art, face, radius if make != "ceramic" else depth, body, printed=make == "ceramic")
    elif mould.random() < 0.4:
        _print_middle(mould, rng, art, face, radius, pick(mould, (spots, spots, _GOLD)))
    if mould.random() < 0.6:
        face = _embossed(face, radius > _OUT, mould.uniform(0.1, 0.5))
    return face


def _edge_spots(mould: Rng, face: Array, count: int, depth: float, ink: Colour, other: Colour, *, split: bool) -> None:
    across = _spokes(count) * (_OUT if mould.random() < 0.6 else 1)
    if mould.random() < 0.12:
        across = across * (1 - depth) / np.maximum(_OUT - depth, 1e-3) * 0.7
    width, rim, form = mould.uniform(0.22, 0.52), depth < _OUT, mould.random() if split else 1
    if form < 0.3:
        face[rim & (across < width * 1.2)] = ink
        face[rim & (across < width * mould.uniform(0.25, 0.6))] = other
    elif form < 0.6:
        bars = np.cos(across / width * np.pi * pick(mould, (2, 1.5))) * pick(mould, (1, 1, -1)) > -0.2
        face[rim & (across < width * 1.25) & bars] = ink
    else:
        face[rim & (across < width)] = ink


def _between_spots(mould: Rng, art: Art, face: Array, count: int, depth: float, ink: Colour, *, dice: bool) -> None:
    size, out = min((1 - depth) * mould.uniform(0.7, 1), 1.8 / count) * _MIDDLE, (0.97 + depth) / 2 * _MIDDLE - 1
    framed = mould.random() < 0.6
    for n in range(count):
        if dice:
            mask = cv2.rectangle(np.zeros((24, 24), np.uint8), (0, 0), (23, 23), 255 * framed, 3)
            for x, y in ((7, 7), (17, 17), (17, 7), (7, 17), (12, 12))[: n % 5 + 1]:
                cv2.circle(mask, (x, y), 3, 255, -1)
        else:
            mask = any_symbol(mould, art, 24)
        turn = (n + 0.5) * 2 * np.pi / count
        x, y = _MIDDLE + out * np.cos(turn), _MIDDLE + out * np.sin(turn)
        stamp(face, turned(sized(mask, size, size), turn + np.pi / 2), x, y, ink)


def _inlay(mould: Rng, rng: Rng, art: Art, face: Array, radius: float, body: Colour, *, printed: bool) -> None:
    radius = min(radius, 0.78)
    pale = near(rng, tuple(np.add(body, WHITE) / 2), 5)
    ground = pick(mould, (WHITE, WHITE, WHITE, WHITE, BLACK, body, pale, (180, 185, 185), _GOLD))
    face[radius > _OUT] = ground
    if printed and mould.random() < 0.6:
        rays = _spokes(pick(mould, (4, 8, 12, 24))) < 0.5
        face[_band(radius * mould.uniform(0.3, 0.8), radius) & rays] = pick(mould, (body, pale, _any_shade(rng)))
    if mould.random() < 0.4:
        face[_band(radius - mould.uniform(0.02, 0.14), radius)] = pick(mould, (BLACK, _GOLD, pale))
    ink = pick(mould, (BLACK, BLACK, body)) if sum(ground) > 400 else pick(mould, (WHITE, _GOLD))
    _print_middle(mould, rng, art, face, radius, BLACK if ink == body and sum(body) > 550 else ink)


def _print_middle(mould: Rng, rng: Rng, art: Art, face: Array, radius: float, ink: Colour) -> None:
    radius, form, font = radius * _MIDDLE, mould.random(), pick(mould, art.fonts)
    if form < 0.65:
        value = pick(rng, _VALUES)
        write(face, font, value, _MIDDLE, _MIDDLE, radius * mould.uniform(0.5, 1.1) / max(1, len(value) / 2), ink)
        if mould.random() < 0.5:
            print_ring(face, ring_masks(mould, art, radius * 0.22), _MIDDLE, _MIDDLE, radius * 0.8, ink)
    elif form < 0.9:
        print_emblem(mould, art, face, _MIDDLE, _MIDDLE, 1.8 * radius, ink)


def _plain(mould: Rng, rng: Rng, art: Art, face: Array, spots: Colour) -> Array:
    """One colour all through, with ridges that interlock or symbols sunk round the rim."""
    depth = mould.uniform(0.66, 0.84)
    relief = flat(_SIDE, _SIDE, (0, 0, 0))
    if mould.random() < 0.55:
        relief[_band(depth, 0.99) & (_spokes(pick(mould, (24, 32, 40))) < 0.5)] = 255
    else:
        _between_spots(mould, art, relief, pick(mould, (8, 12)), depth, WHITE, dice=mould.random() < 0.3)
    for _ in range(mould.integers(1, 4)):
        relief[_band(depth - 0.09, depth - 0.04)] = 255
        depth -= mould.uniform(0.1, 0.2)
    _print_middle(mould, rng, art, face if mould.random() < 0.4 else relief, 0.55, pick(mould, (_GOLD, spots, WHITE)))
    return _embossed(face, relief[..., 0] > 127, mould.uniform(0.2, 0.6))


def _worn(rng: Rng, face: Array) -> Array:
    dirt = 1 + clouds(rng, _SIDE, _SIDE, rng.uniform(2, 25)) * pick(rng, (0.01, 0.02, 0.04, 0.08))
    dust = np.maximum(clouds(rng, _SIDE, _SIDE, 30), 0) * pick(rng, (0, 0, 4, 14))
    return cv2.GaussianBlur(as_bytes(face * dirt[..., None] + dust[..., None]), (3, 3), 0.6)


def draw_decoy(rng: Rng, art: Art) -> Disc:
    """A button, a coin, a bottle top, or a lid."""
    form = rng.random()
    if form < 0.45:
        face, radius, thickness = sized(draw_button(rng, art).picture, 134, 134), rng.uniform(19, 32), rng.uniform(3, 8)
        face = face[3:-3, 3:-3].copy()
    elif form < 0.72:
        face, relief = flat(_SIDE, _SIDE, near(rng, pick(rng, _METALS), 8)), flat(_SIDE, _SIDE, (0, 0, 0))
        if rng.random() < 0.25:
            face[_OUT < 0.7] = pick(rng, _METALS)
        print_emblem(rng, art, relief, _MIDDLE, _MIDDLE, 110, WHITE)
        print_ring(relief, ring_masks(rng, art, 13), _MIDDLE, _MIDDLE, 48, WHITE)
        face = _embossed(face, (relief[..., 0] > 127) | (_OUT > 0.92), rng.uniform(0.3, 0.9))
        sheen = 1 + np.cos(2 * _ROUND) * _OUT * rng.uniform(0, 0.25) + clouds(rng, _SIDE, _SIDE, 20) * 0.08
        face, radius, thickness = as_bytes(face * sheen[..., None]), rng.uniform(10, 17), rng.uniform(1.5, 2.5)
    else:
        face, ink = flat(_SIDE, _SIDE, pick(rng, (_any_shade(rng), any_colour(rng), _METALS[0]))), _any_shade(rng)
        if rng.random() < 0.5:
            print_emblem(rng, art, face, _MIDDLE, _MIDDLE, 95, ink)
        elif rng.random() < 0.6:
            font = pick(rng, art.fonts)
            word = any_word(rng, font)
            write(face, font, word, _MIDDLE, _MIDDLE, 100 / max(len(word), 3), ink)
        if rng.random() < 0.6:
            crimp = np.where(rng.uniform(0.84, 0.94) < _OUT, _spokes(pick(rng, (21, 21, 50))) * 0.7 + 0.55, 1)
            face = as_bytes(face * crimp[..., None])
        radius, thickness = rng.uniform(14, 22), rng.uniform(6, 16)
    return Disc(Sprite(_worn(rng, face), _WHOLE), NO_CHIP, BLACK, radius, thickness)


def _any_shade(rng: Rng) -> Colour:
    return near(rng, pick(rng, _SHADES[pick(rng, COLOURS)]), 8)


def _band(inner: float, outer: float) -> Array:
    return np.asarray((inner < _OUT) & (outer > _OUT))


@cache
def _spokes(count: int) -> Array:
    """Nought along each spoke, and one midway between two."""
    return np.asarray(np.abs((_ROUND * count / np.pi + 1) % 2 - 1))


def _embossed(face: Array, raised: Array, strength: float) -> Array:
    height = cv2.GaussianBlur(raised.astype(np.float32), (3, 3), 0)
    slope = (height - np.roll(height, (2, 1), (0, 1)))[..., None] * strength
    return as_bytes(face * (1 + slope - 0.4 * np.abs(slope)) + 50 * np.maximum(slope, 0))
