"""Small scenes of chips, loose, fanned, heaped and stacked, from any angle, with their labels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

import cv2
import numpy as np

from models.chips.makes import NO_CHIP, Disc, draw_decoy, invent_set
from models.chips.solids import Camera, Laid, any_light, lay
from models.render.art.glyphs import RANKS, SUITS
from models.render.art.library import Art
from models.render.camera import photograph
from models.render.canvas import Canvas
from models.render.paint import Array, Colour, Rng, any_colour, clouds, log_uniform, move, near, pick, sized
from models.render.things.backs import draw_back, draw_fancy_back
from models.render.things.cloths import felt, lit
from models.render.things.faces import PX_PER_MM, Sprite, draw_face, invent_design
from models.render.things.props import draw_arm, draw_object, draw_oddment
from models.render.things.surfaces import any_surface, real_picture, table_top, wood
from tableside.vision.chips.crops import Top

VIEWS = ("above",) * 9 + ("low",) * 4 + ("side",) * 7
LEAST_SEEN, UNSEEN = 0.2, 0.08  # Shares of a top. Between the two it is neither sought nor wrong.

_DIAMETER = 39
_SCENES_PER_SET, _SCENES_PER_KIT = 6, 60
_KEPT_SURFACES, _SURFACE = 60, 352
_FACE_POINTS = np.sqrt((np.arange(40) + 0.5) / 40) * np.exp(2.4j * np.arange(40)) * 0.95
_FRONT_POINTS = np.exp(1j * np.array([-0.6, -0.3, 0, 0.3, 0.6]))

Pile = list[Laid]  # From the bottom up. A loose chip is a pile of one.


@dataclass(frozen=True)
class Label:
    """A loose chip, a stack or a decoy. Its chips are listed from the top down."""

    top: Top
    seen: float  # The share of its top that shows.
    colours: tuple[int, ...]
    body: Colour
    feet: tuple[complex, ...]  # Where the front of each chip ends.
    showing: int  # How many show their sides, before the first that is hidden.

    @property
    def is_chip(self) -> bool:
        return self.colours[0] != NO_CHIP

    def scaled(self, scale: float) -> "Label":
        top = self.top._replace(at=self.top.at * scale, diameter=self.top.diameter * scale)
        return replace(self, top=top, feet=tuple(foot * scale for foot in self.feet))


@dataclass(frozen=True)
class Shot:
    picture: Array
    labels: list[Label]
    diameter: float  # Of a chip in its middle.
    view: str


def is_near(top: Top, at: complex, diameter: float) -> bool:
    """Near enough for the inspector to put it right."""
    return abs(top.at - at) < 0.24 * top.diameter and abs(math.log(diameter / top.diameter)) < 0.42


def shots(rng: Rng, art: Art, *, with_cards: bool = True) -> Iterator[Shot]:
    surfaces: list[Array] = []
    while True:
        props, arm = _props(rng, art) if with_cards else [draw_object(rng, art)], draw_arm(rng, art)
        for _ in range(_SCENES_PER_KIT // _SCENES_PER_SET):
            chips, decoys = invent_set(rng, art), [draw_decoy(rng, art) for _ in range(3)]
            surfaces = [*surfaces[-_KEPT_SURFACES:], *(_surface(rng, art) for _ in range(3))]
            for _ in range(_SCENES_PER_SET):
                yield _shot(rng, chips, decoys, props, arm, surfaces)


def chip_free_shots(rng: Rng, art: Art) -> Iterator[Shot]:
    """Parts of real pictures as they are, and tables with cards and other things at any scale."""
    while True:
        props = _props(rng, art)
        for _ in range(6):
            yield Shot(real_picture(rng, art, 224), [], 40, "above")
            for _ in range(2):
                yield Shot(_rough(rng, art, 224), [], 40, "above")
            px_per_mm = log_uniform(rng, 0.4, 3)
            canvas = Canvas(_surface(rng, art)[:224, :224].copy(), move(112, 112, 0, px_per_mm))
            for _ in range(rng.integers(1, 6)):
                x, y = rng.uniform(-100, 100, 2) / px_per_mm
                canvas.lay(pick(rng, props), x, y, rng.uniform(0, 7), 1 / PX_PER_MM)
            yield Shot(_developed(rng, canvas.picture, 40), [], 40, "above")


def _props(rng: Rng, art: Art) -> list[Sprite]:
    design = invent_design(rng, art)
    props = [draw_face(rng, art, design, pick(rng, RANKS) + pick(rng, SUITS)) for _ in range(4)]
    props += [draw_back(rng, art, design.width) for _ in range(2)]
    if art.photos:
        props += [draw_fancy_back(rng, art, design.width), draw_oddment(rng, art)]
        props += [draw_object(rng, art) for _ in range(6)]
    return props


def _rough(rng: Rng, art: Art, side: int) -> Array:
    """Carpet, stone, or coarse grain, with the contrast that a phone gives it."""
    if art.textures and rng.random() < 0.45:
        picture = real_picture(rng, art, side)
    else:
        size, long = log_uniform(rng, 1.5, 10), pick(rng, (1, 1, 1.6, 3, 12))
        light = sum(clouds(rng, side, side, size * long * n, size * n) * rng.uniform(0.2, 1) for n in (1, 2, 6))
        tone = near(rng, pick(rng, [(130, 130, 130), (110, 135, 160), (80, 140, 185), any_colour(rng, 60, 200)]), 8)
        picture = lit(tone, 1 + np.tanh(light * rng.uniform(0.5, 2)) * rng.uniform(0.4, 0.9))
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.normal(0, 25), 1)
        picture = cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REFLECT_101)
    return _contrasted(rng, picture)


def _surface(rng: Rng, art: Art) -> Array:
    if rng.random() < 0.3:
        return _rough(rng, art, _SURFACE)
    form, px_per_mm = rng.random(), rng.uniform(0.8, 1.6)
    if form < 0.12:
        return wood(rng, _SURFACE, _SURFACE, near(rng, pick(rng, [(70, 125, 175), (110, 160, 200), (60, 80, 105)]), 10))
    if form < 0.3 or not art.photos:
        return table_top(rng, art, _SURFACE, _SURFACE, px_per_mm)
    return real_picture(rng, art, _SURFACE) if form < 0.45 else any_surface(rng, art, _SURFACE, px_per_mm)


def _shot(
    rng: Rng, chips: list[Disc], decoys: list[Disc], props: list[Sprite], arm: Sprite, surfaces: list[Array]
) -> Shot:
    view = pick(rng, VIEWS)
    side, diameter = (320, rng.uniform(56, 92)) if view == "side" else (272, rng.uniform(42, 58))
    camera = _camera(rng, view, side, diameter / _DIAMETER)
    span = side / diameter * _DIAMETER
    canvas = Canvas(_ground(rng, camera, view, side, span, chips, surfaces), camera.table, rng.uniform(0, 0.4))
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 3))):
        x, y = rng.uniform(-0.5, 0.5, 2) * span
        if camera.depth(complex(x, y)) > 200:
            canvas.lay(pick(rng, props), x, y, rng.uniform(0, 7), 1 / PX_PER_MM)
    piles = _piles(rng, camera, view, side, chips, decoys)
    if view == "above" and rng.random() < 0.15:
        # A wide shot loses a chip's side in the blur of its edge.
        piles = [[chip._replace(disc=replace(chip.disc, thickness=0.8)) for chip in pile] for pile in piles]

    tops = lay(rng, canvas, camera, any_light(rng), [chip for pile in piles for chip in pile])
    if view == "above" and rng.random() < 0.1:
        turn = rng.uniform(0, 7)
        canvas.lay(arm, -380 * np.sin(turn), 380 * np.cos(turn), turn, 1)
    ends = np.cumsum([len(pile) for pile in piles]).tolist()
    labels = [_label(canvas.topmost, pile, tops, end) for pile, end in zip(piles, ends, strict=True)]

    kept = round(side * min(1, log_uniform(rng, 0.55 if view == "side" else 0.42, 1.7)))
    picture = _developed(rng, sized(canvas.picture, kept, kept), diameter * kept / side)
    return Shot(picture, [label.scaled(kept / side) for label in labels], diameter * kept / side, view)


def _camera(rng: Rng, view: str, side: int, px_per_mm: float) -> Camera:
    """From above, the picture is level with the table, as a flattened one is, and stacks lean any way."""
    if view == "above":
        slant = np.arctan(pick(rng, [rng.uniform(0, 0.3)] * 4 + [rng.uniform(0.2, 0.7)] * 5 + [rng.uniform(0.6, 1.3)]))
        distance, bearing, tilt = log_uniform(rng, 350, 1400), rng.uniform(0, 7), abs(rng.normal(0, 0.15))
        roll = rng.uniform(0, 7)
    else:
        slant = np.radians(rng.uniform(30, 76) if view == "low" else rng.triangular(30, 66, 83))
        distance = log_uniform(rng, 260, 900) if view == "low" else log_uniform(rng, 150, 600)
        bearing, tilt, roll = rng.normal(0, 0.15), slant + rng.normal(0, 0.08), rng.normal(0, pick(rng, (0.05, 0.3)))
    eye = distance * np.array([np.sin(slant) * np.sin(bearing), np.sin(slant) * np.cos(bearing), np.cos(slant)])
    facing = np.array([[1, 0, 0], [0, np.cos(tilt), -np.sin(tilt)], [0, -np.sin(tilt), -np.cos(tilt)]])
    matrix = np.column_stack([facing, -facing @ eye])
    x, y, depth = matrix[:, 3]
    stretch = np.diag([1, log_uniform(rng, 0.75, 1.35) if view != "above" and rng.random() < 0.25 else 1, 1])
    middle = move(side / 2, side * (0.62 if view == "side" else 0.5), roll, px_per_mm * depth)
    return Camera(middle @ stretch @ move(-x / depth, -y / depth) @ matrix)


def _ground(
    rng: Rng, camera: Camera, view: str, side: int, span: float, chips: list[Disc], surfaces: list[Array]
) -> Array:
    def any_one() -> Array:
        surface = np.rot90(pick(rng, surfaces), int(rng.integers(4)))
        return np.ascontiguousarray(surface[..., rng.permutation(3)] if rng.random() < 0.15 else surface)

    form = rng.random()
    if form < 0.22:
        # Cloth of a chip's own colour, or a white table.
        cloth = pick(rng, chips).body if form < 0.14 else (rng.uniform(185, 240),) * 3
        return felt(rng, side, side, near(rng, cloth, 5), log_uniform(rng, 0.004, 0.05))
    wall = any_one()[:side, :side].copy()
    if view == "above" or form < 0.45:
        return wall
    matrix = camera.table @ move(0, 0, rng.uniform(0, 7), 2 * span / _SURFACE) @ move(-_SURFACE / 2, -_SURFACE / 2)
    return cv2.warpPerspective(any_one(), matrix, (side, side), wall, borderMode=cv2.BORDER_TRANSPARENT)


def _piles(rng: Rng, camera: Camera, view: str, side: int, chips: list[Disc], decoys: list[Disc]) -> list[Pile]:
    piles: list[Pile] = []
    stacked = 0.85 if view == "side" else pick(rng, (0, 0.15, 0.6))
    for _ in range(pick(rng, (0, 4, 8, 10, 12, 14, 16, 18, 20, 24, 24, 30))):
        at = camera.on_table(
            complex(rng.uniform(0.05, 0.95), rng.uniform(0.3 if view == "side" else 0.05, 0.95)) * side
        )
        if piles and rng.random() < 0.35:
            way = rng.normal(pick(rng, (0, np.pi)), 0.5 if view == "side" else 3)
            at = pick(rng, piles)[0].at + rng.uniform(40, 46) * np.exp(1j * way)
        if not 0.65 < camera.depth(at) / camera.depth(0) < 1.7 or abs(at) > 900 or sum(map(len, piles)) > 90:
            continue
        if rng.random() < 0.14:
            group = [[Laid(pick(rng, decoys), at, 0, rng.uniform(0, 7))]]
        else:
            group = [_stack(rng, chips, at, view)] if rng.random() < stacked else _spread(rng, chips, at)
        apart = [pile[0] for pile in piles]
        for pile in group:
            if any(abs(pile[0].at - other.at) < pile[0].disc.radius + other.disc.radius for other in apart):
                break
            # The camera is above every top, and not up against it.
            kept = list(takewhile(lambda chip: abs(camera.top(chip).squash) < 0.88, pile))
            if kept and camera.depth(pile[0].at) > 0.55 * camera.depth(0):
                piles.append(kept)
    return piles


def _stack(rng: Rng, chips: list[Disc], at: complex, view: str) -> Pile:
    count = pick(rng, (rng.integers(2, 5), rng.integers(2, 8), rng.integers(2, 12), rng.integers(5, 22)))
    chip, mixing = pick(rng, chips), pick(rng, (0, 0, 0, 0.4 if count < 8 else 0.15))
    untidy, aligned = log_uniform(rng, 0.15, 0.9 if view == "side" else 1.5), rng.random() < 0.12
    pile, drift, spin = [], complex(*rng.normal(0, 0.1, 2)), rng.uniform(0, 7)
    for level in range(count):
        chip = pick(rng, chips) if rng.random() < mixing else chip
        place = at + level * drift + complex(*rng.normal(0, untidy, 2))
        pile.append(Laid(chip, place, level * chip.thickness, spin + rng.normal(0, 0.04 if aligned else 3)))
    return pile


def _spread(rng: Rng, chips: list[Disc], at: complex) -> list[Pile]:
    """One chip, a few that touch, a fan or a heap."""
    form, chip, mixing = pick(rng, ("one", "one", "touching", "fan", "heap")), pick(rng, chips), pick(rng, (0, 0.4, 1))
    way, pitch = np.exp(1j * rng.uniform(0, 7)), rng.uniform(0.27, 0.9) * _DIAMETER
    laid = [Laid(chip, at, 0, rng.uniform(0, 7))]
    for _ in range(0 if form == "one" else rng.integers(1, 9 if form == "heap" else 6)):
        chip = pick(rng, chips) if rng.random() < mixing else chip
        if form == "fan":
            at = laid[-1].at + pitch * way * np.exp(complex(*rng.normal(0, 0.12, 2)))
        else:
            apart = rng.uniform(1, 1.08) if form == "touching" else rng.uniform(0.35, 1.1)
            at = pick(rng, laid).at + apart * _DIAMETER * np.exp(1j * rng.uniform(0, 7))
        under = [other for other in laid if abs(other.at - at) < _DIAMETER - 0.1]
        if not under:
            laid.append(Laid(chip, at, 0, rng.uniform(0, 7)))
        elif form != "touching" and min(abs(other.at - at) for other in under) > 0.22 * _DIAMETER:
            rest = max(under, key=lambda other: other.height)
            leaning = form == "fan" or len(under) == 1
            height = max(rest.height + 0.1, 0.7 * chip.thickness) if leaning else rest.height + chip.thickness
            slope = leaning * chip.thickness * (rest.at - at) / max(abs(rest.at - at), 20) ** 2
            laid.append(Laid(chip, at, height, rng.uniform(0, 7), slope))
    return [[chip] for chip in laid]


def _label(topmost: Array, pile: Pile, tops: list[Top], end: int) -> Label:
    def share(points: Array, least: int) -> float:
        x, y = np.floor(points.real).astype(int), np.floor(points.imag).astype(int)
        inside = (x >= 0) & (y >= 0) & (x < len(topmost)) & (y < len(topmost))
        seen = topmost[y[inside], x[inside]]
        return float(((least <= seen) & (seen <= end)).sum() / len(points))

    own = tops[end - len(pile) : end][::-1]
    down = own[-1].at + own[-1].down - own[0].at
    top = own[0]._replace(down=down / abs(down))
    shown = [share(each.rim(top.front * _FRONT_POINTS) + each.down * 0.4, end - len(pile) + 1) > 0.5 for each in own]
    return Label(
        top,
        share(top.rim(_FACE_POINTS), end),
        tuple(chip.disc.colour for chip in reversed(pile)),
        pile[-1].disc.body,
        tuple(complex(each.rim(np.array(top.front))) + each.down for each in own),
        [*shown, False].index(False),
    )


def _developed(rng: Rng, picture: Array, diameter: float) -> Array:
    if rng.random() < 0.6:
        picture = photograph(rng, picture, min(1.4, diameter / 32), metered=rng.random() < 0.6)
    else:
        # A good camera, in good light.
        picture = cv2.convertScaleAbs(
            cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.3, 0.9)), alpha=rng.uniform(0.8, 1.2)
        )
    return _contrasted(rng, picture) if rng.random() < 0.3 else picture


def _contrasted(rng: Rng, picture: Array) -> Array:
    """Phones, and people, raise the local contrast."""
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
    planes[..., 0] = cv2.createCLAHE(rng.uniform(1.5, 6), (3, 3)).apply(planes[..., 0].copy())
    return cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
