"""The decks, chips, button and people of one table, each drawn when it is first needed."""

import math
from dataclasses import replace

import cv2
import numpy as np

from models.chips.makes import invent_set
from models.render.art.library import Art
from models.render.paint import Rng, any_colour, flat, near, rounded_mask, sized, stamp
from models.render.tables.script.chips import VALUES
from models.render.tables.script.shots import ODD_DECK, Piece
from models.render.things.backs import draw_back
from models.render.things.chips import BLACK, draw_button
from models.render.things.faces import PX_PER_MM, Sprite, draw_face, in_glare, invent_design
from models.render.things.props import draw_arm

_THICKNESS = 3.3


class Kit:
    def __init__(self, rng: Rng, art: Art, tilt: float, *, jumbo: bool) -> None:
        self._rng, self._art, self._lean = rng, art, math.tan(tilt) + 0.1
        self._design = invent_design(rng, art)
        while (self._design.rank_height / PX_PER_MM > 12) != jumbo or 10.5 < self._design.rank_height / PX_PER_MM < 12:
            self._design = invent_design(rng, art)
        self._backs = {"first": draw_back(rng, art, self._design.width)}
        self._chips = dict(zip(VALUES, invent_set(rng, art, list(VALUES)), strict=True))
        self._sprites: dict[tuple[str, str, int, bool], Sprite] = {}
        self._arms: dict[str, Sprite] = {}

    def arm(self, name: str) -> Sprite:
        if name not in self._arms:
            arm = draw_arm(self._rng, self._art)
            longer = (cv2.copyMakeBorder(part, 0, 600, 0, 0, cv2.BORDER_REPLICATE) for part in (arm.picture, arm.mask))
            self._arms[name] = Sprite(next(longer), next(longer))
        return self._arms[name]

    def sprite(self, piece: Piece) -> Sprite:
        key = piece.kind, piece.name, piece.count, piece.in_glare
        if key not in self._sprites:
            self._sprites[key] = self._drawn(piece)
        return self._sprites[key]

    def rise(self, stack: Piece) -> float:
        """Millimetres of cloth by which its top is beyond its foot."""
        return (stack.count - 1) * _THICKNESS * self._lean

    def _drawn(self, piece: Piece) -> Sprite:
        if piece.in_glare:
            return in_glare(self.sprite(replace(piece, in_glare=False)), 0.12, 14)
        if piece.kind == "face":
            return draw_face(self._rng, self._art, self._design, piece.name)
        if piece.kind == "back":
            return self._back(piece.name)
        if piece.kind == "chips":
            return self._stack(piece) if piece.count > 1 else self._chip(piece.name)
        return draw_button(self._rng, self._art, "DEALER") if piece.kind == "button" else self._prop(piece.name)

    def _back(self, deck: str) -> Sprite:
        """An odd back is unlike every other at the table in colour."""
        while deck not in self._backs:
            back = draw_back(self._rng, self._art, self._design.width)
            others = [other for name, other in self._backs.items() if ODD_DECK in (name, deck)]
            if all(np.ptp(back.picture.mean((0, 1)) - other.picture.mean((0, 1))) > 45 for other in others):
                self._backs[deck] = back
        return self._backs[deck]

    def _chip(self, colour: str) -> Sprite:
        width = 39 * PX_PER_MM
        return Sprite(sized(self._chips[colour].face.picture, width, width), rounded_mask(width, width, width // 2 - 1))

    def _stack(self, piece: Piece) -> Sprite:
        chip, rise = self.sprite(replace(piece, count=1)), self.rise(piece) * PX_PER_MM
        width = len(chip.mask)
        picture, mask = flat(int(width + rise), width, BLACK), rounded_mask(int(width + rise), width, width // 2 - 1)
        for y in np.linspace(width / 2 + rise, width / 2, piece.count):
            spin = cv2.getRotationMatrix2D((width / 2, width / 2), self._rng.uniform(0, 360), 1)
            stamp(picture, chip.mask, width / 2, y + 2, BLACK)
            stamp(picture, chip.mask, width / 2, y, cv2.warpAffine(chip.picture, spin, (width, width)))
        return Sprite(picture, mask)

    def _prop(self, name: str) -> Sprite:
        if name == "phone":
            height, width = 150 * PX_PER_MM, 72 * PX_PER_MM
            return Sprite(
                flat(height, width, any_colour(self._rng, 10, 50)), rounded_mask(height, width, 9 * PX_PER_MM)
            )
        radius = int(self._rng.uniform(32, 44) * PX_PER_MM)
        picture = flat(2 * radius, 2 * radius, any_colour(self._rng, 170, 235))
        cv2.circle(picture, (radius, radius), int(radius * 0.85), near(self._rng, (30, 90, 150), 35), -1, cv2.LINE_AA)
        return Sprite(picture, rounded_mask(2 * radius, 2 * radius, radius - 1))
