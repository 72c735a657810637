"""Flattened parts of a table, each with the empty table beside it and the kind of every pixel, for the mapper."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from models.chips.makes import Disc, invent_set
from models.render.art.glyphs import RANKS, SUITS
from models.render.art.lettering import any_symbol, any_word, line_of
from models.render.art.library import Art
from models.render.camera import smeared
from models.render.paint import (
    Array,
    Rng,
    any_part,
    as_bytes,
    clouds,
    log_uniform,
    move,
    near,
    pick,
    rounded_mask,
    sized,
    stamp,
)
from models.render.pictures.scenes import spread
from models.render.things.arms import draw_hand
from models.render.things.backs import draw_back, draw_fancy_back
from models.render.things.chips import WHITE, draw_button, draw_chip, draw_stack
from models.render.things.cloths import FELTS, draw_box, felt
from models.render.things.faces import PX_PER_MM, Sprite, draw_face, invent_design
from models.render.things.props import draw_object, draw_oddment, draw_shirt
from models.render.things.surfaces import WOODS, any_surface, table_top, wood
from tableside.vision.detect.kinds import BACK, BUTTON, CHIPS, CLOTH, COVER, FACE, PIXEL

SIZE = 120
EITHER = COVER + 1  # Cloth or cover: a thing that may always have been there.
_SIDE = SIZE * PIXEL
_SURFACE, _SURFACE_SCALE = 480, 0.75
_SCENES_PER_KIT = 30
_KITS_KEPT = 12
_FINE = 1 / PX_PER_MM


@dataclass(frozen=True)
class _Kit:
    faces: list[Sprite]
    backs: list[Sprite]
    chips: list[Sprite]
    stacks: list[Sprite]
    button: Sprite
    hands: list[Sprite]
    things: list[Sprite]
    shirt: Sprite
    box: Sprite
    surfaces: list[Array]


@dataclass(frozen=True)
class _Layer:
    """`pose` takes millimetres from the sprite's middle to the table."""

    sprite: Sprite
    pose: Array
    kind: int
    mm_per_px: float = _FINE
    height: float = 1  # Millimetres, for its shadow.
    opacity: float = 1


def map_scenes(rng: Rng, art: Art) -> Iterator[Array]:
    """Endless scenes. Their channels are the picture, the empty table (black where it is unknown) and the kinds."""
    kits: deque[_Kit] = deque(maxlen=_KITS_KEPT)
    while True:
        kits.append(_draw_kit(rng, art))
        for _ in range(_SCENES_PER_KIT):
            mixed: dict[str, Any] = {name: getattr(pick(rng, kits), name) for name in vars(kits[0])}
            kit = replace(_Kit(**mixed), stacks=(same := pick(rng, kits)).stacks, chips=same.chips)
            yield _scene(rng, kit)


def _draw_kit(rng: Rng, art: Art) -> _Kit:
    design, lean = invent_design(rng, art), log_uniform(rng, 0.08, 1.6)
    # White ones are the commonest, and the most like a button, a face or the cloth.
    colours = ["white", *rng.permutation(["red", "red", "blue", "green", "black", "grey", "yellow"])[:2].tolist()]
    chips = [_chip_of(disc) if rng.random() < 0.8 else draw_chip(rng, art) for disc in invent_set(rng, art, colours)]
    faces = [draw_face(rng, art, design, pick(rng, RANKS + "JQK") + pick(rng, SUITS)) for _ in range(5)]
    faded = pick(rng, (0, 0, rng.uniform(0, 0.6)))
    return _Kit(
        faces=[
            replace(face, picture=cv2.convertScaleAbs(face.picture, None, 1 - faded, 240 * faded)) for face in faces
        ],
        backs=[draw(rng, art, design.width) for draw in (*[draw_back] * 4, draw_fancy_back)],
        chips=chips,
        stacks=[draw_stack(rng, [chip], lean) for chip in chips[:2]],
        button=draw_button(rng, art),
        hands=[draw_hand(rng, art)],
        things=[draw_object(rng, art), draw_oddment(rng, art), _photo_patch(rng, art), _drink(rng)],
        shirt=draw_shirt(rng, art) if rng.random() < 0.3 else _photo_patch(rng, art),
        box=draw_box(rng),
        surfaces=[_table_top(rng, art), any_surface(rng, art, _SURFACE, _SURFACE_SCALE)],
    )


def _table_top(rng: Rng, art: Art) -> Array:
    """With more wood, which is like skin, and more small print, which is like chips."""
    if rng.random() < 0.12:
        top = wood(rng, _SURFACE, _SURFACE, near(rng, pick(rng, WOODS), 12))
    else:
        top = table_top(rng, art, _SURFACE, _SURFACE, _SURFACE_SCALE)
    ink, font = near(rng, pick(rng, (WHITE, WHITE, (60, 200, 230))), 12), pick(rng, art.fonts)
    for _ in range(pick(rng, (0, 0, 2, 4))):
        (x, y), size = rng.integers(_SURFACE, size=2).tolist(), rng.uniform(10, 28)
        stamp(top, line_of(font, any_word(rng, font), size), x, y, ink)
        stamp(top, any_symbol(rng, art, rng.uniform(18, 45)), y, x, ink)
        cv2.rectangle(top, (x + 30, y + 30), rng.integers(_SURFACE, size=2).tolist(), ink, int(rng.integers(1, 5)))
    return top


def _chip_of(disc: Disc) -> Sprite:
    width = 39 * PX_PER_MM
    return Sprite(sized(disc.face.picture, width, width), rounded_mask(width, width, width // 2 - 1))


def _photo_patch(rng: Rng, art: Art) -> Sprite:
    side = int(rng.uniform(70, 220) * PX_PER_MM)
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    blob = (np.hypot(x, y * rng.uniform(1, 2)) + clouds(rng, 64, 64, 24) * 0.14 < 0.75).astype(np.uint8) * 255
    photo = any_part(rng, pick(rng, art.photos), 80, 900, side // 4, side // 4)[..., :3]
    return Sprite(sized(photo, side, side), sized(blob, side, side))


def _drink(rng: Rng) -> Sprite:
    """A glass, a can or a mug: rings, drawn out by the slant."""
    radius, lean = int(rng.uniform(30, 48) * PX_PER_MM), int(rng.uniform(0, 110) * PX_PER_MM)
    body = near(rng, pick(rng, [(30, 140, 210), (20, 30, 50), (225, 225, 225), (150, 150, 150), pick(rng, FELTS)]), 25)
    picture, mask = felt(rng, 2 * radius + lean, 2 * radius, body), np.zeros((2 * radius + lean, 2 * radius), np.uint8)
    cv2.line(mask, (radius, radius), (radius, radius + lean), 255, 2 * radius - 2)
    for share in (1, rng.uniform(0.75, 0.95)):
        colour = near(rng, pick(rng, [(215, 215, 215), body, (25, 45, 80)]), 15)
        cv2.circle(picture, (radius, radius), int(radius * share), colour, -1)
    return Sprite(picture, mask)


def _scene(rng: Rng, kit: _Kit) -> Array:
    back, cloth = pick(rng, kit.backs), _cloth(rng, kit)
    if rng.random() < 0.12:
        cloth = felt(rng, SIZE, SIZE, near(rng, np.median(back.picture[40:-40:9, 40:-40:9], (0, 1)).tolist(), 12), 0.01)
    # A photo's plane may have been fitted to something that is no card, such as a close-up of a stack.
    is_close_up = rng.random() < 0.06
    zoom = rng.uniform(1.4, 2.6) if is_close_up else np.exp(rng.normal(0, pick(rng, (0.05, 0.05, 0.05, 0.05, 0.2))))
    squash = np.exp(rng.normal(0, 0.25 if is_close_up else 0.04))
    view = move(SIZE / 2, SIZE / 2, rng.uniform(0, 7), zoom / PIXEL) @ np.diag([squash, 1 / squash, 1])
    printed, lasting, gone, new = _layers(rng, kit, back, is_close_up)
    painter = _Painter(view, rng.uniform(0.1, 0.5), rng.normal(0, 0.5, 2))
    kinds = np.zeros((SIZE, SIZE), np.uint8)
    before = painter.paint(cloth, kinds, [*printed, *lasting])
    old_kinds = kinds.copy()
    picture, empty = painter.paint(before, kinds, new), painter.paint(before, old_kinds, gone)
    unknown = np.ones(kinds.shape, bool) if is_close_up else _unknown(rng, old_kinds, kinds)
    kinds[(kinds == EITHER) & ~unknown] = np.where(old_kinds == EITHER, CLOTH, COVER)[(kinds == EITHER) & ~unknown]
    picture, empty = _filmed(rng, picture, empty)
    return np.dstack([picture, np.maximum(empty, 1) * ~unknown[..., None], kinds])


def _cloth(rng: Rng, kit: _Kit) -> Array:
    def part(surface: Array) -> Array:
        x, y = rng.uniform(0.25, 0.75, 2) * _SURFACE
        matrix = move(x, y, rng.uniform(0, 7), rng.uniform(0.8, 1.2)) @ move(-SIZE, -SIZE)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return sized(cv2.warpAffine(surface, matrix[:2], (2 * SIZE,) * 2, None, flags, cv2.BORDER_REFLECT), SIZE, SIZE)

    cloth = part(kit.surfaces[rng.random() < 0.2])
    if rng.random() < 0.25:
        # The table's edge: a rail, and then the floor.
        turn, (y, x) = rng.uniform(0, 7), np.mgrid[:SIZE, :SIZE] - SIZE / 2
        beyond = x * np.cos(turn) + y * np.sin(turn) - rng.uniform(5, 50)
        cloth[beyond > 0] = near(rng, pick(rng, [(25, 25, 25), (40, 65, 110), (170, 170, 170)]), 12)
        floor = beyond > pick(rng, (0, rng.uniform(2, 35)))
        cloth[floor] = part(kit.surfaces[1])[floor] * rng.uniform(0.4, 1)
    return cloth


def _layers(rng: Rng, kit: _Kit, back: Sprite, is_close_up: bool) -> tuple[list[_Layer], ...]:
    """What is printed, what lies in both pictures, what only on the empty table, and what only now."""
    printed, lasting, gone, new = ([] for _ in range(4))  # type: list[_Layer], list[_Layer], list[_Layer], list[_Layer]
    reach = 0.45 * _SIDE / (2 if is_close_up else 1)

    def somewhere() -> Array:
        return move(rng.uniform(-reach, reach), rng.uniform(-reach, reach), rng.uniform(0, 7))

    for _ in range(rng.poisson(0.35)):
        thing = _Layer(pick(rng, kit.things), somewhere(), EITHER, height=12, opacity=pick(rng, (1, 1, 1, 0.7)))
        pick(rng, (lasting, gone, new, new)).append(thing)
    if rng.random() < 0.15:
        row, pitch = somewhere(), rng.uniform(72, 95)
        for place in (row @ move(n * pitch, 0) for n in range(-1, 2)):
            printed.append(_Layer(kit.box, place, CLOTH, height=0))
            if not is_close_up and rng.random() < 0.4:
                card = pick(rng, (back, pick(rng, kit.faces)))
                new.append(_Layer(card, place @ move(*rng.normal(0, (3, 3, 0.04))), FACE if card.card else BACK))
    for _ in range(0 if is_close_up else rng.poisson(1.9)):
        place, face_down, layers = (
            somewhere(),
            rng.random() < 0.62,
            pick(rng, (lasting, lasting, gone, gone, *[new] * 20)),
        )
        for x, y, turn in spread(rng, face_down):
            card = back if face_down != (rng.random() < 0.05) else pick(rng, kit.faces)
            layers.append(_Layer(card, place @ move(x, y, turn), FACE if card.card else BACK))
        if face_down and rng.random() < 0.25:
            layers += _chips(rng, kit, place @ move(*rng.normal(8, 10, 2)), pick(rng, (0, 0, 0.4)))
    for _ in range(rng.poisson(1.7) + is_close_up):
        form = rng.uniform(0.3, 0.5) if is_close_up and rng.random() < 0.8 else rng.random()
        pick(rng, (lasting, lasting, lasting, gone, new, new, new, new)).extend(_chips(rng, kit, somewhere(), form))
    if rng.random() < 0.55:
        pick(rng, (lasting, lasting, gone, new, new, new)).append(_Layer(kit.button, somewhere(), BUTTON, height=4))
    for _ in range(rng.poisson(0.6)):
        on = pick(rng, new).pose if new and rng.random() < 0.5 else somewhere()
        size, height = rng.uniform(0.85, 1.5), log_uniform(rng, 4, 60)
        pose = move(on[0, 2], on[1, 2], rng.uniform(0, 7), size) @ move(rng.normal(0, 25), rng.uniform(90, 270))
        hand = _Layer(kit.hands[0], pose @ np.diag([pick(rng, (1, -1)), 1, 1]), COVER, 1, height)
        pick(rng, (gone, *[new] * 9)).append(hand)
    if rng.random() < 0.06:
        scale = rng.uniform(300, 600) / len(kit.shirt.mask)
        new.append(_Layer(kit.shirt, move(0, 0, rng.uniform(0, 7)) @ move(0, rng.uniform(0, 330)), EITHER, scale, 50))
    return printed, lasting, gone, new


def _chips(rng: Rng, kit: _Kit, place: Array, form: float) -> list[_Layer]:
    """By `form`: a lone chip, stacks side by side, a fanned bet, a splashed pot, or chips laid out in rows."""
    if form < 0.3:
        return [_Layer(pick(rng, kit.chips), place, CHIPS, height=3)]
    if form < 0.55:
        turn, pitch = move(0, 0, rng.uniform(0, 7)), rng.uniform(40, 50)
        feet = [turn[:2, :2] @ ((n % 2 + n // 2 / 2) * pitch, n // 2 * pitch) for n in range(rng.integers(1, 6))]
        feet.sort(key=lambda spot: spot[1])
        return [_Layer(pick(rng, kit.stacks), place @ move(*spot), CHIPS, height=10) for spot in feet]
    if form < 0.72:
        spots = np.arange(rng.integers(2, 8))[:, None] * np.array([rng.uniform(8, 44), 0])
    elif form < 0.9:
        spots = rng.normal(0, rng.uniform(12, 45), (int(log_uniform(rng, 2, 30)), 2))
    else:
        spots = np.argwhere(rng.random((3, 3)) < 0.6) * rng.uniform(40, 52)
    chips = kit.chips[: rng.integers(1, 4)]
    nudged = (spot + rng.normal(0, 1.5, 2) for spot in spots)
    poses = (place @ move(x, y, rng.uniform(0, 7)) for x, y in nudged)
    return [_Layer(pick(rng, chips), pose, CHIPS, height=3) for pose in poses]


@dataclass(frozen=True)
class _Painter:
    view: Array
    shadow: float
    throw: Array  # Millimetres of shadow for each of height.

    def paint(self, picture: Array, kinds: Array, layers: list[_Layer]) -> Array:
        """A copy of the picture with the layers on it. Their kinds are written to `kinds`."""
        picture = picture.copy()
        for layer in layers:
            self._paste(picture, kinds, layer)
        return picture

    def _paste(self, picture: Array, kinds: Array, layer: _Layer) -> None:
        sprite, (height, width) = layer.sprite, layer.sprite.mask.shape
        colours, mask = sprite.at_least(min(1, layer.mm_per_px * np.hypot(*self.view[0, :2])))
        grow = np.diag([width / mask.shape[1], height / mask.shape[0], 1])
        matrix = self.view @ layer.pose @ move(0, 0, 0, layer.mm_per_px) @ move(-width / 2, -height / 2)
        throw, soft = self.throw * layer.height / PIXEL, 2 * int(layer.height / 5) + 3
        middle, reach = (matrix @ (width / 2, height / 2, 1))[:2], np.abs(matrix[:2, :2]) @ (width / 2, height / 2)
        left, top = np.maximum(middle - reach - np.abs(throw) - soft, 0).astype(int).tolist()
        right, bottom = np.minimum(middle + reach + np.abs(throw) + soft, SIZE).astype(int).tolist()
        if right <= left or bottom <= top:
            return
        local, size = (move(-left, -top) @ matrix @ grow @ move(0.5, 0.5))[:2], (right - left, bottom - top)
        colours = cv2.warpAffine(colours, local, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpAffine(mask, local, size).astype(np.float32) / 255
        area = picture[top:bottom, left:right]
        if layer.height:
            shade = cv2.blur(cv2.warpAffine(cover, move(*throw)[:2], size), (soft, soft))
            area[:] = cv2.multiply(area, cv2.merge([1 - self.shadow * shade] * 3), dtype=cv2.CV_8U)
        kinds[top:bottom, left:right][cover > 0.5] = layer.kind
        cover *= layer.opacity
        area[:] = cv2.blendLinear(colours, area, cover, 1 - cover)


def _unknown(rng: Rng, old_kinds: Array, kinds: Array) -> Array:
    """Where the table has never been seen bare: everywhere, or under what lay there when the camera started."""
    form = rng.random()
    if form < 0.24:
        return np.ones(kinds.shape, bool)
    unknown = np.zeros_like(kinds)
    if form < 0.6:
        for each in (old_kinds, kinds):
            count, parts = cv2.connectedComponents(((each > CLOTH) & (each < COVER)).view(np.uint8))
            unknown |= np.append(False, rng.random(count - 1) < 0.45)[parts.astype(int)]
        for _ in range(rng.poisson(1.2)):
            box = rng.uniform(0, SIZE, 2).tolist(), rng.uniform(14, 42, 2).tolist(), rng.uniform(0, 90)
            cv2.fillConvexPoly(unknown, cv2.boxPoints(box).astype(np.int32), 1)
        unknown = cv2.dilate(unknown, np.ones((int(rng.integers(3, 12)),) * 2, np.uint8))
    return unknown > 0


def _filmed(rng: Rng, picture: Array, empty: Array) -> list[Array]:
    """One camera takes both, at two times. So the light has drifted, and somebody may have come to shade it."""

    def field(across: float) -> Array:
        return clouds(rng, SIZE, SIZE, across)[..., None]

    exposure = pick(rng, [rng.uniform(0.75, 1.1)] * 9 + [rng.uniform(0.4, 0.75)] * 2 + [rng.uniform(1.1, 1.35)])
    warmth = rng.uniform(0.15, 0.6) if rng.random() < 0.15 else rng.normal(0, 0.08)
    cast = np.exp(np.array([-1.5, -0.7, 0.2]) * warmth + rng.normal(0, 0.04, 3)).astype(np.float32)
    light = exposure * cast * (1 + field(120) * rng.uniform(0, 0.12))
    glare = np.clip(field(60) * 0.25 + 0.1, 0, 0.5) * (rng.random() < 0.2) + pick(rng, (0, 0, rng.uniform(0, 0.2)))
    curve = as_bytes((np.arange(256) / 255) ** log_uniform(rng, 0.65, 1.25) * 255)
    blur, slant = log_uniform(rng, 0.2, 0.8), pick(rng, (1, 1, 1, rng.uniform(1, 2.2)))
    grain, sharpen = log_uniform(rng, 0.4, 4), pick(rng, (0, 0, rng.uniform(0.2, 1.2)))
    quality, colourful = int(rng.integers(55, 200)), pick(rng, (0, 0.5, *rng.uniform(0.75, 1.25, 25)))
    pictures = []
    for each in (picture, empty):
        drift = np.exp(rng.normal(0, pick(rng, (0.01, 0.03, 0.12))) + rng.normal(0, 0.012, 3)).astype(np.float32)
        lit = (each + (235 - each.astype(np.float32)) * glare) * (light * drift)
        if rng.random() < 0.22:
            lit *= 1 - np.clip(field(rng.uniform(25, 90)) * log_uniform(rng, 0.7, 8), 0, 1) * rng.uniform(0.1, 0.55)
        lit = cv2.GaussianBlur(lit.astype(np.float32), (0, 0), blur, None, blur * slant)
        lit = smeared(lit, rng.uniform(1, 4), rng.uniform(0, 3)) if rng.random() < 0.04 else lit
        lit = cv2.addWeighted(lit, 1 + sharpen, cv2.blur(lit, (3, 3)), -sharpen, 0) + field(1) * grain
        grey = cv2.cvtColor(cv2.cvtColor(lit, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        taken = cv2.LUT(cv2.addWeighted(lit, colourful, grey, 1 - colourful, 0, dtype=cv2.CV_8U), curve)
        if quality < 100:
            saved = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
            taken = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
        pictures.append(taken)
    if rng.random() < 0.25:
        tremble = move(*rng.normal(0, 0.6, 2))[:2]
        pictures[1] = cv2.warpAffine(pictures[1], tremble, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
    return pictures
