"""Hands and forearms in any pose, as a camera above the table sees them."""

import cv2
import numpy as np

from models.render.art.library import Art
from models.render.paint import Array, Rng, any_colour, any_part, as_bytes, clouds, flat, near, pick
from models.render.things.cloths import fabric
from models.render.things.faces import Sprite

_SKINS = np.array([(190, 208, 240), (150, 180, 228), (105, 145, 205), (80, 115, 170), (50, 75, 120), (32, 42, 66)])
_LENGTH, _WIDTH = 560, 220


def draw_hand(rng: Rng, art: Art) -> Sprite:
    """Open, pointing or closed, at one pixel a millimetre, with its fingers up. Some wear a sleeve or a glove."""
    tone = rng.uniform(0, len(_SKINS) - 1)
    blue, green, red = (np.interp(tone, range(len(_SKINS)), channel) for channel in _SKINS.T)
    picture, mask = flat(_LENGTH, _WIDTH, near(rng, (blue, green, red), 6)), np.zeros((_LENGTH, _WIDTH), np.uint8)
    middle, wrist, elbow = _WIDTH // 2, rng.uniform(24, 36), rng.uniform(32, 52)
    forearm = [(middle - wrist, 180), (middle + wrist, 180), (middle + elbow, _LENGTH), (middle - elbow, _LENGTH)]
    cv2.fillConvexPoly(mask, np.array(forearm, np.int32), 255)
    cv2.ellipse(mask, (middle, 150), (int(rng.uniform(36, 50)), 58), 0, 0, 360, 255, -1)
    creases = _add_fingers(rng, mask)
    if rng.random() < 0.12:
        picture = any_part(rng, pick(rng, art.photos), 150, 900, _WIDTH, _LENGTH)[..., :3].copy()
    if rng.random() < 0.25:
        picture[215 : 215 + rng.integers(8, 40)] = any_colour(rng)
    if rng.random() < 0.65:
        cuff, colour = int(rng.integers(190, 420)), pick(rng, [any_colour(rng), any_colour(rng, 10, 70), (235,) * 3])
        picture[cuff:] = fabric(rng, art, _LENGTH - cuff, _WIDTH, 0.6) if rng.random() < 0.4 else colour
        mask[cuff:] = cv2.dilate(mask[cuff:], np.ones((1, int(rng.integers(3, 50))), np.uint8))
    roundness = rng.uniform(0, 0.6) * (1 - cv2.blur(mask, (int(rng.integers(9, 40)),) * 2) / np.float32(255))
    light = 1 - roundness - creases * rng.uniform(0, 0.5) + clouds(rng, _LENGTH, _WIDTH, 25) * rng.uniform(0, 0.09)
    return Sprite(as_bytes(picture * light[..., None]), mask)


def _add_fingers(rng: Rng, mask: Array) -> Array:
    """Gives the dark lines between them."""
    creases, spread, reach = np.zeros_like(mask), rng.uniform(-0.03, 0.3), rng.uniform(0.2, 1)
    thickness = int(rng.uniform(15, 23))
    fingers = [(across, 112, across / 20 * spread, 95 - abs(across) * 0.7) for across in (-30, -10, 10, 30)]
    for across, down, turn, length in [*fingers, (34, 170, rng.uniform(0.2, 1.1), 80)]:
        root = np.array([_WIDTH / 2 + across, down])
        tip = root + np.array([np.sin(turn), -np.cos(turn)]) * length * pick(rng, (reach, reach, reach, 1))
        ends = root.astype(int).tolist(), tip.astype(int).tolist()
        cv2.line(creases, *ends, 1, thickness + 4)
        cv2.line(creases, *ends, 0, thickness - 2)
        cv2.line(mask, *ends, 255, thickness)
    creases[115:] = 0
    return creases.astype(np.float32)
