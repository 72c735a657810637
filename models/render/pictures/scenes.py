"""Small, crowded training scenes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from models.render.art.glyphs import RANKS, SUITS
from models.render.art.library import Art
from models.render.camera import photograph
from models.render.canvas import Canvas
from models.render.paint import Array, Rng, log_uniform, move, pick, project
from models.render.things.backs import draw_back, draw_fancy_back
from models.render.things.chips import draw_button, draw_chip, draw_stack
from models.render.things.cloths import draw_box
from models.render.things.faces import JOKER, PX_PER_MM, Sprite, draw_face, invent_design
from models.render.things.props import draw_arm, draw_object, draw_oddment, draw_shirt
from models.render.things.surfaces import any_surface, real_picture

SIZE = 256
SCENES_PER_DECK = 12
_FACES_PER_DECK = 20

Place = tuple[float, float, float]  # Millimetres across and down, and radians.


@dataclass(frozen=True)
class Kit:
    faces: list[Sprite]
    backs: list[Sprite]
    chips: list[Sprite]
    stacks: list[Sprite]
    buttons: list[Sprite]
    oddments: list[Sprite]
    arm: Sprite
    shirt: Sprite
    box: Sprite
    index_mm: float


def scenes(rng: Rng, art: Art, *, close: bool) -> Iterator[Canvas]:
    """Endless scenes: `close` ones with indexes 11 to 56 pixels long, or wide ones with cards 30 to 100."""
    while True:
        kit = draw_kit(rng, art, faces=_FACES_PER_DECK, backs=2 if close else 6)
        for _ in range(SCENES_PER_DECK):
            px_per_mm = log_uniform(rng, 12, 46) / kit.index_mm if close else log_uniform(rng, 38, 100) / 88
            softest = px_per_mm * kit.index_mm / pick(rng, (19, 19, 14)) if close else pick(rng, (0.9, 0.9, 1.6))
            canvas = set_table(rng, art, kit, px_per_mm, partial(_lay_cards, rng, kit, px_per_mm, close))
            canvas.picture = photograph(rng, canvas.picture, softest)
            yield canvas


def card_free_scenes(rng: Rng, art: Art) -> Iterator[Canvas]:
    """Endless scenes with no card in them: parts of real pictures as they are, and tables with all the rest."""
    while True:
        kit = draw_kit(rng, art, faces=0, backs=0)
        for _ in range(SCENES_PER_DECK // 2):
            yield Canvas(real_picture(rng, art, SIZE), np.eye(3))
            canvas = set_table(rng, art, kit, log_uniform(rng, 0.45, 2), partial(lay_chips, rng, kit, 3))
            canvas.picture = photograph(rng, canvas.picture, 1.3)
            yield canvas


def draw_kit(rng: Rng, art: Art, *, faces: int, backs: int) -> Kit:
    design = invent_design(rng, art)
    cards = [JOKER if rng.random() < 0.07 else pick(rng, RANKS) + pick(rng, SUITS) for _ in range(faces)]
    chips, lean = [draw_chip(rng, art) for _ in range(4)], rng.uniform(0.1, 1.2)
    buttons = [draw_button(rng, art) for _ in range(2)]
    return Kit(
        faces=[draw_face(rng, art, design, card) for card in cards],
        backs=[draw(rng, art, design.width) for draw in (draw_back, draw_fancy_back) * (backs // 2)],
        chips=chips,
        stacks=[draw_stack(rng, chips, lean) for _ in range(2)],
        buttons=buttons,
        oddments=[buttons[0], *(draw(rng, art) for draw in (draw_oddment, draw_object, draw_object, draw_object))],
        arm=draw_arm(rng, art),
        shirt=draw_shirt(rng, art),
        box=draw_box(rng),
        index_mm=design.index_length / PX_PER_MM,
    )


def set_table(
    rng: Rng, art: Art, kit: Kit, px_per_mm: float, lay: Callable[[Canvas], None], surface: Array | None = None
) -> Canvas:
    """A surface with things on it, then whatever `lay` adds, then chips and perhaps an arm."""
    throw = rng.normal(0, min(0.7, 0.55 * px_per_mm), 2)
    surface = any_surface(rng, art, SIZE, px_per_mm) if surface is None else surface
    canvas = Canvas(surface, viewpoint(rng, px_per_mm), rng.uniform(0.08, 0.55), (throw[0], throw[1]))
    if rng.random() < 0.1:
        canvas.lay(kit.shirt, *somewhere(rng, canvas), 1)
    for _ in range(rng.poisson(min(0.3 + 0.5 / px_per_mm**2, 2))):
        canvas.lay(pick(rng, kit.oddments), *somewhere(rng, canvas), 1 / PX_PER_MM)
    lay(canvas)
    lay_chips(rng, kit, min(0.25 + 0.7 / px_per_mm**2, 2), canvas)
    if rng.random() < 0.14:
        pose = move(*somewhere(rng, canvas)) @ move(0, 300)
        canvas.lay(kit.arm, pose[0, 2], pose[1, 2], np.arctan2(pose[1, 0], pose[0, 0]), 1)
    return canvas


def somewhere(rng: Rng, canvas: Canvas) -> Place:
    x, y = project(np.linalg.inv(canvas.view), rng.uniform(10, SIZE - 10, 2))[0]
    return x, y, rng.uniform(0, 2 * np.pi)


def _lay_cards(rng: Rng, kit: Kit, px_per_mm: float, close: bool, canvas: Canvas) -> None:
    back, room = pick(rng, kit.backs), (SIZE / px_per_mm / 88) ** 2
    if not close and rng.random() < 0.1:
        # A card that is far larger than the outliner looks for. Its diamonds have much the shape of backs.
        diamonds = [face for face in kit.faces if face.card.endswith("d")]
        face = pick(rng, pick(rng, (kit.faces, diamonds or kit.faces)))
        canvas.lay(face, *somewhere(rng, canvas), rng.uniform(3, 7) / PX_PER_MM)
    groups = np.clip((1 + room / 2.5 if close else room / 4) * rng.uniform(0.4, 1.2), 1, 4 if close else 7)
    for _ in range(int(groups + rng.random())):
        face_down = rng.random() < (0.1 if close else 0.45)
        # In a close scene it is a corner, not a card's middle, that must fall in the picture.
        place = move(*somewhere(rng, canvas)) @ (move(24, 30) if close else np.eye(3))
        places = spread(rng, face_down)
        if rng.random() < 0.2 and all(math.dist(a[:2], b[:2]) > 66 for a, b in pairwise(places)):
            for x, y, _ in places:
                at = place @ move(x + rng.normal(0, 2), y + rng.normal(0, 2))
                canvas.lay(kit.box, at[0, 2], at[1, 2], np.arctan2(at[1, 0], at[0, 0]), 1 / PX_PER_MM)
        for x, y, turn in places:
            card = back if face_down != (rng.random() < 0.03) else pick(rng, kit.faces)
            pose = place @ move(x, y, turn + np.pi * rng.integers(2))
            turn = np.arctan2(pose[1, 0], pose[0, 0])
            canvas.lay_card(card, pose[0, 2], pose[1, 2], turn, light=rng.uniform(0.92, 1.03))


def lay_chips(rng: Rng, kit: Kit, heaps: float, canvas: Canvas) -> None:
    """Lone chips, splashed bets, and stacks side by side, which together have much the shape of a card."""
    for _ in range(rng.poisson(heaps)):
        (x, y, turn), form = somewhere(rng, canvas), rng.random()
        if form < 0.35:
            for n in range(pick(rng, (1, 1, 2, 3, 4))):
                at = project(move(x, y, turn), (n % 2 * 41, n // 2 * 41))[0]
                canvas.lay(pick(rng, kit.stacks), at[0], at[1], turn, 1 / PX_PER_MM)
        else:
            for _ in range(1 if form < 0.75 else rng.integers(2, 9)):
                chip, (right, down, spin) = pick(rng, kit.chips), rng.normal((x, y, 0), (20, 20, 3))
                canvas.lay(chip, right, down, spin, 1 / PX_PER_MM)


def viewpoint(rng: Rng, px_per_mm: float) -> Array:
    squash = pick(rng, [rng.uniform(0.88, 1)] * 5 + [rng.uniform(0.6, 0.88)] * 3 + [rng.uniform(0.38, 0.6)] * 2)
    tilt = np.diag([squash**-0.5, squash**0.5, 1])
    tilt[2, 1] = rng.uniform(-1, 1) * (1 - squash) * 1.5e-3
    return np.asarray(move(SIZE / 2, SIZE / 2, rng.uniform(0, 2 * np.pi)) @ tilt @ move(0, 0, 0, px_per_mm))


def spread(rng: Rng, face_down: bool) -> list[Place]:
    """Where the cards of one group lie, bottom card first: millimetres and radians."""
    kind = rng.random()
    if kind < 0.17:
        return [(0, 0, 0)]
    if kind < 0.35:
        pitch = rng.uniform(60, 95)
        return [(n * pitch - pitch, rng.normal(0, 3), rng.normal(0, 0.06)) for n in range(int(rng.integers(2, 6)))]
    if kind < 0.5:
        return [(rng.normal(0, 22), rng.normal(0, 22), rng.normal(0, 0.7)) for _ in range(int(rng.integers(2, 5)))]
    if face_down and kind < 0.58:
        return [(n * 0.5, n * 0.7, rng.normal(0, 0.01)) for n in range(6)]
    count = pick(rng, (2, 2, 3, 4, 5) if face_down else (2, 2, 3, 4, 5, 7, 10))
    pitch = rng.uniform(7.5, 17) if count > 5 else rng.uniform(11, 50)
    step = pick(rng, (0, rng.uniform(0, 0.3))) * (0.6 if count > 5 else 1)
    side, pose, poses = pick(rng, (1, 1, 1, -1)), move(0, 0), []
    for n in range(count):
        poses.append((pose[0, 2], pose[1, 2], side * n * step + rng.normal(0, 0.025)))
        pose = pose @ move(side * max(pitch - 30 * step, 2) * rng.uniform(0.85, 1.2), rng.normal(0, 2.5), side * step)
    return poses
