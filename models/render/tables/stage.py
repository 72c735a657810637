"""A whole table under a fixed camera. Places are in millimetres from the middle of the frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.render.art.library import Art
from models.render.canvas import Canvas
from models.render.paint import Array, Colour, Rng, move, project
from models.render.things.backs import draw_back
from models.render.things.chips import draw_button, draw_chip
from models.render.things.cloths import felt
from models.render.things.faces import PX_PER_MM, Sprite, draw_face, invent_design
from models.render.things.props import draw_arm

BACK = "??"
BUTTON, CHIP = "button", "chip"  # These are laid as cards are.


@dataclass(frozen=True)
class Laid:
    card: str
    x: float
    y: float
    turn: float = 0


def fan(cards: list[str], x: float, y: float, turn: float = 0, *, pitch: float = 30, step: float = 0) -> list[Laid]:
    """Cards from left to right around x, y, each `pitch` on from the last and turned `step` further."""
    places = np.arange(len(cards)) - (len(cards) - 1) / 2
    points = project(move(x, y, turn), np.column_stack([places * pitch, places**2 * pitch * step / 2]))
    return [
        Laid(card, point[0], point[1], turn + n * step)
        for card, point, n in zip(cards, points.tolist(), places, strict=True)
    ]


class Stage:
    def __init__(
        self,
        rng: Rng,
        art: Art,
        size: tuple[int, int] = (1600, 900),
        px_per_mm: float = 1.6,
        cloth: Colour = (62, 108, 38),
    ) -> None:
        self._rng, self._art, self.size = rng, art, size
        self.view = move(size[0] / 2, size[1] / 2, 0, px_per_mm)
        self.surface = felt(rng, size[1], size[0], cloth, 0.012)
        self.design = invent_design(rng, art)
        self.sprites = {BACK: draw_back(rng, art, self.design.width)}
        self._chips = [draw_chip(rng, art) for _ in range(4)]
        self._arm = draw_arm(rng, art)

    def fraction(self, x: float, y: float) -> tuple[float, float]:
        across, down = project(self.view, (x, y))[0] / self.size
        return round(float(across), 3), round(float(down), 3)

    def canvas(
        self, cards: list[Laid], chips: Sequence[tuple[float, float]], arm: tuple[float, float, float] | None = None
    ) -> Canvas:
        """`arm` is where the palm is, and which way the fingers point."""
        canvas = Canvas(self.surface.copy(), self.view, 0.4, (1.2, 1.6))
        for laid in cards:
            if laid.card in (BUTTON, CHIP):
                canvas.lay(self.sprite(laid.card), laid.x, laid.y, laid.turn, 1 / PX_PER_MM)
            else:
                canvas.lay_card(self.sprite(laid.card), laid.x, laid.y, laid.turn)
        for n, (x, y) in enumerate(chips):
            canvas.lay(self._chips[n % len(self._chips)], x, y, n, 1 / PX_PER_MM)
        if arm:
            x, y = project(move(*arm), (0, 250))[0]
            canvas.lay(self._arm, x, y, arm[2], 1.15)
        return canvas

    def frame(
        self, cards: list[Laid], chips: Sequence[tuple[float, float]], arm: tuple[float, float, float] | None = None
    ) -> Array:
        return cv2.GaussianBlur(self.canvas(cards, chips, arm).picture, (3, 3), 0.55)

    def sprite(self, card: str) -> Sprite:
        if card == CHIP:
            return self._chips[0]
        if card == BUTTON and card not in self.sprites:
            self.sprites[card] = draw_button(self._rng, self._art, "DEALER")
        if card not in self.sprites:
            self.sprites[card] = draw_face(self._rng, self._art, self.design, card)
        return self.sprites[card]
