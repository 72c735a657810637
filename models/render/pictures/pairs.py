"""A small part of a table before and after something happened there: a card landed, or anything else did."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import cv2
import numpy as np

from models.render.art.library import Art
from models.render.camera import photograph
from models.render.canvas import Canvas
from models.render.paint import Array, Rng, as_bytes, clouds, log_uniform, move, near, pick, project, sized
from models.render.pictures.scenes import Kit, draw_kit
from models.render.tables.film import Thing
from models.render.tables.script.shots import Spot
from models.render.things.cloths import FELTS, felt
from models.render.things.faces import PX_PER_MM, Sprite, in_glare
from models.render.things.surfaces import any_surface
from tableside.vision.detect.poses import COMPARER_CARD, STRIDE

SIZE = 144
_PAIRS_PER_DECK = 16
_CHIPS = 1000  # The level above which chips lie, so that a card can be tucked under them.
_GLIMPSED = 0.15  # A new card that shows no more than this cannot be placed.


@dataclass(frozen=True)
class Pair:
    pictures: Array  # Before and after, in six channels.
    cards: Array  # For each new card that shows: its mark, whether it is face up, and whether it can be placed.
    doubts: Array  # For each cell, how many of its pixels show that cards were moved or may be hidden.


def pairs(rng: Rng, art: Art, *, plain: bool) -> Iterator[Pair]:
    """`plain` ones are as a well mounted camera sees a felt table. The others are crowded, slanted and badly lit."""
    while True:
        kit = draw_kit(rng, art, faces=6, backs=4)
        for _ in range(_PAIRS_PER_DECK):
            yield _pair(rng, art, kit, plain)


class _Site:
    """One pile, and what becomes of it."""

    def __init__(self, rng: Rng, kit: Kit, back: Sprite, at: Spot, plain: bool) -> None:
        self._plain = plain
        self._rng, self._kit, self._back, self._at, self._levels = rng, kit, back, at, count(1)
        self._scatter = pick(rng, [(3, 0.08), (6, 0.18), (rng.uniform(2, 10), 0.15), *[(rng.uniform(10, 26), 0.5)] * 2])
        self._pitch = pick(rng, (0, 0, 0, rng.uniform(8, 30)))
        self.cards: list[Thing] = []
        self.chips: list[Thing] = []

    def begin(self) -> None:
        piles = [self.leave] * 2 + [partial(self._some, self.pitch, 1, 5)] * 6 + [self.square, self.show]
        pick(self._rng, piles)()
        if self._rng.random() < 0.35:
            self._some(self.bet, 1, 8)
        if self._rng.random() < 0.1:
            self.put_down()

    def go_on(self) -> None:
        one, two = partial(self.pitch, 1), partial(self.pitch, 2)
        moves: list[Callable[[], None]] = [*[one] * 7, *[two] * 5, partial(self._some, self.pitch, 3, 4)]
        moves += [self.turn_up] * 2 + [self.show] * 3 + [self.square, self.square, self.slide, self.take]
        if self._plain:
            moves += [one, self.turn_up, partial(self.bet, 3)] * 3
        moves += [partial(self._some, self.bet, 1, 4)] * 3
        moves += [self.chips.clear, self.leave, *[self.put_down] * 3]
        pick(self._rng, moves)()
        if self._rng.random() < 0.08:
            self._some(self.bet, 1, 3)

    def leave(self) -> None:
        """Nothing happens."""

    def _some(self, lay: Callable[[int], None], fewest: int, most: int) -> None:
        lay(int(self._rng.integers(fewest, most + 1)))

    def pitch(self, cards: int) -> None:
        rng, apart = self._rng, pick(self._rng, (0, self._rng.uniform(4, 18)))
        over_chips = 2 * _CHIPS * (rng.random() < 0.15)
        for n in range(cards):
            back = pick(rng, self._kit.backs) if rng.random() < 0.04 else self._back
            card = self._laid(back, self._at.step(self._pitch * (len(self.cards) - 2) + apart * n), *self._scatter)
            self.cards.append(replace(card, level=-card.level if rng.random() < 0.04 else card.level + over_chips))

    def turn_up(self) -> None:
        rng = self._rng
        beside = self.cards[-1] if self.cards else self._at
        at = Spot(beside.x, beside.y, beside.turn).step(pick(rng, (0, rng.uniform(15, 45), rng.uniform(60, 85))))
        self.cards.append(self._laid(self._face(0.3), at, 4, pick(rng, (0.05, 0.4))))

    def show(self) -> None:
        rng, cards = self._rng, int(self._rng.integers(2, 6))
        pitch = pick(rng, (rng.uniform(16, 30), rng.uniform(20, 45), rng.uniform(60, 80)))
        self._fan([self._face(0.04) for _ in range(cards)], pitch, rng.uniform(0, 0.14) * (pitch < 50))

    def square(self) -> None:
        self._fan([self._back] * (len(self.cards) or 3), pick(self._rng, (0.6, 2, 5, 12, 22)), 0)

    def slide(self) -> None:
        right, down = self._rng.normal(0, 1, 2)
        by = log_uniform(self._rng, 3, 30) / np.hypot(right, down)
        moved = pick(self._rng, (0, 0, -1))
        self.cards[moved:] = [replace(card, x=card.x + by * right, y=card.y + by * down) for card in self.cards[moved:]]

    def take(self) -> None:
        del self.cards[pick(self._rng, (0, -1)) :]

    def bet(self, chips: int) -> None:
        at = self._at.step(*self._rng.normal(0, 25, 2))
        for _ in range(chips):
            chip = self._laid(pick(self._rng, self._kit.chips), at, 22, 3)
            self.chips.append(replace(chip, level=chip.level + _CHIPS))

    def put_down(self) -> None:
        """The dealer's button, a stack of chips, or somebody's things."""
        kit = self._kit
        thing = self._laid(pick(self._rng, [*kit.buttons * 2, *kit.stacks, kit.oddments[-1]]), self._at, 30, 3)
        self.chips.append(replace(thing, level=thing.level + _CHIPS))

    def _fan(self, sprites: list[Sprite], pitch: float, step: float) -> None:
        at, self.cards = self._at.step(*self._rng.normal(0, (9, 9, 0.2))), []
        for n, sprite in enumerate(sprites):
            place = n - (len(sprites) - 1) / 2
            self.cards.append(self._laid(sprite, at.step(place * pitch, 0, place * step), min(1.5, pitch / 2), 0.025))

    def _face(self, glare: float) -> Sprite:
        rng, face = self._rng, pick(self._rng, self._kit.faces)
        return in_glare(face, rng.uniform(0.02, 0.6), rng.uniform(2, 14)) if rng.random() < glare else face

    def _laid(self, sprite: Sprite, at: Spot, scatter: float, twist: float) -> Thing:
        x, y, turn = self._rng.normal((at.x, at.y, at.turn), (scatter, scatter, twist)).tolist()
        return Thing(sprite, x, y, turn + np.pi * self._rng.integers(2), next(self._levels))


def _pair(rng: Rng, art: Art, kit: Kit, plain: bool) -> Pair:
    spread = 0.05 if plain else 0.09
    length, squash = COMPARER_CARD * np.exp(rng.normal(0, spread)), 1 - abs(rng.normal(0, spread))
    view = move(SIZE / 2, SIZE / 2, rng.uniform(0, 2 * np.pi), length / 88) @ np.diag([squash**-0.5, squash**0.5, 1])
    middle, back = _anywhere(rng, 12), pick(rng, kit.backs)
    apart = pick(rng, (0, rng.uniform(55, 85), rng.uniform(55, 85) * (not plain)))
    places = [middle.step(side * apart, 0, rng.uniform(0, 7)) for side in (-1, 1)[: 1 + bool(apart)]]
    sites = [_Site(rng, kit, back, at, plain) for at in places]
    states = []
    for act in (_Site.begin, _Site.go_on):
        for site in sites:
            act(site)
        states.append(([card for site in sites for card in site.cards], [c for site in sites for c in site.chips]))
    cloth = near(rng, pick(rng, FELTS), 14)
    surface = (
        felt(rng, SIZE, SIZE, cloth, rng.uniform(0.005, 0.04))
        if rng.random() < 0.5 + 0.1 * plain
        else any_surface(rng, art, SIZE, COMPARER_CARD / 88)
    )
    shadow, throw = rng.uniform(0.08, 0.55), rng.normal(0, 0.6, 2)
    before, after = (Canvas(surface.copy(), view, shadow, (throw[0], throw[1])) for _ in states)
    old, new = (_lay(canvas, *state) for canvas, state in zip((before, after), states, strict=True))

    cards = []
    shown: list[int] = []
    glimpsed: list[int] = []
    for number, card in enumerate(new, 1):
        seen = (after.topmost == number).sum() / (0.7 * length**2)
        if card not in old and seen > (0.06 if plain else 0.02):
            head, (x, y), foot = project(view @ move(card.x, card.y, card.turn), [(0, -44), (0, 0), (0, 44)])
            right, down = head - foot
            cards.append(
                (x, y, np.arctan2(right, -down), np.hypot(right, down), bool(card.sprite.card), seen > _GLIMPSED)
            )
            (shown if seen > _GLIMPSED else glimpsed).append(number)
    gone = [number for number, card in enumerate(old, 1) if card not in new]
    doubt = np.isin(before.topmost, gone) & ~np.isin(after.topmost, shown)
    doubt |= np.isin(after.topmost, [] if shown else glimpsed)
    for canvas in (before, after):
        doubt |= _intrude(rng, kit, canvas, view)
    cells = SIZE // STRIDE
    doubts = doubt.reshape(cells, STRIDE, cells, STRIDE).sum((1, 3)).astype(np.uint8)
    return Pair(_photographed(rng, before.picture, after.picture, plain), np.reshape(cards, (-1, 6)), doubts)


def _anywhere(rng: Rng, spread: float) -> Spot:
    x, y = rng.normal(0, spread, 2)
    return Spot(x, y, rng.uniform(0, 2 * np.pi))


def _lay(canvas: Canvas, cards: list[Thing], chips: list[Thing]) -> list[Thing]:
    """Returns the cards as the canvas numbers them."""
    things = sorted(cards + chips, key=lambda thing: thing.level)
    for thing in things:
        if thing in cards:
            canvas.lay_card(thing.sprite, thing.x, thing.y, thing.turn)
        else:
            canvas.lay(thing.sprite, thing.x, thing.y, thing.turn, 1 / PX_PER_MM)
    return [thing for thing in things if thing in cards]


def _intrude(rng: Rng, kit: Kit, canvas: Canvas, view: Array) -> Array:
    """Now and then an arm or a phone is in the way. Returns the pixels that it hides."""
    cover = Canvas(np.zeros((SIZE, SIZE, 3), np.uint8), view)
    if (kind := rng.random()) < 0.07:
        at = _anywhere(rng, 70)
        prop, at, scale = (
            (kit.arm, at.step(0, -rng.uniform(150, 330)), 1.1) if kind < 0.055 else (pick(rng, kit.oddments), at, 0.25)
        )
        canvas.lay(prop, at.x, at.y, at.turn, scale)
        cover.lay(Sprite(np.full_like(prop.picture, 255), prop.mask), at.x, at.y, at.turn, scale)
    return np.asarray(cover.picture[..., 0] > 127)


def _photographed(rng: Rng, before: Array, after: Array, plain: bool) -> Array:
    """By one camera, though the light may have changed and the mount crept."""
    camera, metered, coarse = (
        rng.integers(1 << 32),
        rng.random() < 0.75,
        SIZE * rng.uniform(0.75 if plain else 0.55, 1.1),
    )
    grain, pictures = log_uniform(rng, 0.3, 3.5), []
    squash = pick(rng, (1, 1, rng.uniform(0.35, 1)))  # A slanted view that is flattened has less detail one way.
    for picture in (before, after):
        lens = np.random.default_rng(camera)
        if plain:
            exposed = cv2.multiply(picture, (*lens.uniform(0.6, 1.1) * np.exp(lens.normal(0, 0.06, 3)), 1))
            shot = cv2.GaussianBlur(exposed, (3, 3), lens.uniform(0.2, 0.6))
        else:
            shot = photograph(lens, picture, 0.8, metered=metered)
        creep = move(*rng.normal(0, pick(rng, (0, 0, 0.1, 0.3)), 2))[:2]
        shot = cv2.warpAffine(shot, creep, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
        lit = shot * _other_light(rng) + rng.standard_normal(shot.shape, np.float32) * grain
        pictures.append(sized(sized(as_bytes(lit), coarse, coarse * squash), SIZE, SIZE))
    return np.dstack(pictures)


def _other_light(rng: Rng) -> Array:
    amount = pick(rng, (0.005, 0.005, 0.02, 0.08))
    light = 1 + clouds(rng, SIZE, SIZE, rng.uniform(60, 300)) * amount
    if rng.random() < 0.06:
        light *= 1 - np.clip(clouds(rng, SIZE, SIZE, 100) * log_uniform(rng, 1, 8), 0, 1) * rng.uniform(0.1, 0.35)
    if rng.random() < 0.1:  # The earlier picture is a patchwork, of parts that were last seen in different light.
        top, left = rng.integers(SIZE, size=2)
        light[top:, left:] *= 1 + rng.normal(0, 0.07)
    return np.asarray(light[..., None] * np.exp(rng.normal(0, amount / 2, 3)), np.float32)
