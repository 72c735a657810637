"""Small, crowded training scenes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from models.render.art import Art
from models.render.backs import draw_back, draw_fancy_back
from models.render.camera import photograph
from models.render.canvas import Canvas
from models.render.faces import JOKER, PX_PER_MM, Sprite, draw_face, invent_design
from models.render.glyphs import RANKS, SUITS
from models.render.paint import Array, Rng, log_uniform, move, pick, project
from models.render.props import draw_arm, draw_chip, draw_oddment
from models.render.surfaces import any_surface

SIZE = 256
_SCENES_PER_DECK = 12
_FACES_PER_DECK = 20


@dataclass(frozen=True)
class Kit:
    faces: list[Sprite]
    backs: list[Sprite]
    chips: list[Sprite]
    oddment: Sprite
    arm: Sprite
    index_mm: float


def scenes(rng: Rng, art: Art, *, close: bool) -> Iterator[Canvas]:
    """Endless scenes: `close` ones with indexes 11 to 56 pixels long, or wide ones with cards 30 to 100."""
    while True:
        kit = draw_kit(rng, art, faces=_FACES_PER_DECK, backs=2 if close else 4)
        for _ in range(_SCENES_PER_DECK):
            yield _scene(rng, art, kit, close)


def draw_kit(rng: Rng, art: Art, *, faces: int, backs: int) -> Kit:
    design = invent_design(rng, art)
    cards = [JOKER if rng.random() < 0.07 else pick(rng, RANKS) + pick(rng, SUITS) for _ in range(faces)]
    return Kit(
        faces=[draw_face(rng, art, design, card) for card in cards],
        backs=[draw(rng, art, design.width) for draw in (draw_back, draw_fancy_back) * (backs // 2)],
        chips=[draw_chip(rng, art) for _ in range(3)],
        oddment=draw_oddment(rng, art),
        arm=draw_arm(rng),
        index_mm=design.index_length / PX_PER_MM,
    )


def _scene(rng: Rng, art: Art, kit: Kit, close: bool) -> Canvas:
    px_per_mm = log_uniform(rng, 12, 46) / kit.index_mm if close else log_uniform(rng, 38, 100) / 88
    view = _viewpoint(rng, px_per_mm)
    throw = rng.normal(0, 0.7 if close else 0.4, 2)
    canvas = Canvas(any_surface(rng, art, SIZE), view, rng.uniform(0.08, 0.55), (throw[0], throw[1]))
    to_table = np.linalg.inv(view)

    def somewhere() -> tuple[float, float, float]:
        x, y = project(to_table, rng.uniform(10, SIZE - 10, 2))[0]
        return x, y, rng.uniform(0, 2 * np.pi)

    if rng.random() < 0.35:
        canvas.lay(kit.oddment, *somewhere(), 1 / PX_PER_MM)
    back = pick(rng, kit.backs)
    room = (SIZE / px_per_mm / 88) ** 2
    groups = (
        0
        if rng.random() < 0.03
        else int(
            np.clip((1 + room / 2.5 if close else room / 4) * rng.uniform(0.4, 1.2), 1, 4 if close else 7)
            + rng.random()
        )
    )
    for _ in range(groups):
        face_down = rng.random() < (0.1 if close else 0.45)
        # In a close scene it is a corner, not a card's middle, that must fall in the picture.
        place = move(*somewhere()) @ (move(24, 30) if close else np.eye(3))
        for x, y, turn in _spread(rng, face_down):
            card = back if face_down != (rng.random() < 0.03) else pick(rng, kit.faces)
            pose = place @ move(x, y, turn + np.pi * rng.integers(2))
            canvas.lay_card(
                card, pose[0, 2], pose[1, 2], np.arctan2(pose[1, 0], pose[0, 0]), light=rng.uniform(0.92, 1.03)
            )
    for _ in range(rng.poisson(min(0.25 + room / 12, 2))):
        chip, (x, y, turn) = pick(rng, kit.chips), somewhere()
        for level in range(pick(rng, (1, 1, 2, 4))):
            canvas.lay(chip, x + level * 2, y + rng.normal(0, 2), turn + level, 1 / PX_PER_MM)
    if rng.random() < 0.12:
        pose = move(*somewhere()) @ move(0, 300)
        canvas.lay(kit.arm, pose[0, 2], pose[1, 2], np.arctan2(pose[1, 0], pose[0, 0]), 1)
    canvas.picture = photograph(
        rng, canvas.picture, px_per_mm * kit.index_mm / pick(rng, (19, 19, 14)) if close else 0.9
    )
    return canvas


def _viewpoint(rng: Rng, px_per_mm: float) -> Array:
    squash = pick(rng, [rng.uniform(0.88, 1)] * 5 + [rng.uniform(0.6, 0.88)] * 3 + [rng.uniform(0.38, 0.6)])
    tilt = np.diag([squash**-0.5, squash**0.5, 1])
    tilt[2, 1] = rng.uniform(-1, 1) * (1 - squash) * 1.5e-3
    return np.asarray(move(SIZE / 2, SIZE / 2, rng.uniform(0, 2 * np.pi)) @ tilt @ move(0, 0, 0, px_per_mm))


def _spread(rng: Rng, face_down: bool) -> list[tuple[float, float, float]]:
    """Where the cards of one group lie, bottom card first: millimetres and radians."""
    kind = rng.random()
    if kind < 0.17:
        return [(0, 0, 0)]
    if kind < 0.35:
        pitch = rng.uniform(60, 85)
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
