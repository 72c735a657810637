"""What the readers make of faces, of chips, and of cards that have come or gone."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random

from models.render.tables.script.shots import ODD_DECK, Piece, Spot
from models.render.tables.simulator.cells import RADII, Cover, Square, square_of
from models.render.tables.simulator.noise import Noise
from tableside.poker.cards.deck import Card, deck, parse_card
from tableside.vision.plane import Outline
from tableside.vision.scene import MEMORY, Chips, Disturbance, Landing, Sighting
from tableside.vision.thresholds import HOLD

_LONGEST_COVER, _LONGEST_MOVE = 120, 6  # Seconds, as in the tracker.
_TINTS = {"first": (150, 90, 60), "second": (70, 65, 170), ODD_DECK: (70, 150, 80)}
_SLIDE = 70  # Millimetres. A card that goes further is seen to land.


def _lies_over(piece: Piece, at: Spot) -> bool:
    if piece.kind in RADII:
        return piece.at.distance(at) < RADII[piece.kind]
    return Outline(*piece.at).holds((at.x, at.y), 3)


class Faces:
    def __init__(self, rng: Random, noise: Noise) -> None:
        self._rng, self._noise, self._numbers = rng, noise, count()
        self._lying: dict[Piece, Square] = {}
        self._waiting: dict[Piece, Sighting] = {}
        self._settled: dict[Piece, Sighting] = {}
        self._hidden: dict[Piece, float] = {}
        self._lifted: dict[Card | None, tuple[Sighting, float]] = {}

    @property
    def cards(self) -> tuple[Sighting, ...]:
        return tuple(self._settled.values())

    @property
    def arriving(self) -> tuple[Sighting, ...]:
        return tuple(card for card in self._waiting.values() if card.plain and card.whole)

    @property
    def hidden(self) -> frozenset[int]:
        return frozenset(self._settled[piece].number for piece in self._hidden)

    @property
    def due(self) -> float:
        """When the next card will have held still for long enough."""
        return min((card.since + HOLD for card in self._waiting.values()), default=math.inf)

    def change(self, come: Sequence[Piece], gone: Sequence[Piece]) -> None:
        for piece in gone:
            self._lying.pop(piece, None)
        self._lying |= {piece: square_of(piece.at) for piece in come if piece.kind == "face"}

    def look(self, pieces: Sequence[Piece], cover: Cover, still: Cover, at: float, since: float) -> None:
        """`still` is the part of the cover that is not moving. What is in the open has been at rest `since` then."""
        faces = self._lying
        self._waiting = {piece: card for piece, card in self._waiting.items() if piece in faces}
        for piece, card in list(self._settled.items()):
            square = faces.get(piece) or square_of(piece.at)
            if square in still:
                self._hidden.setdefault(piece, at)
            if square not in cover and piece in faces:
                self._hidden.pop(piece, None)
            elif square not in cover or at - self._hidden.get(piece, at) > _LONGEST_COVER:
                self._lifted[card.card] = self._settled.pop(piece), self._hidden.pop(piece, at)
        for piece, square in faces.items():
            if piece in self._settled or square in cover:
                continue
            if piece not in self._waiting:
                if read := self._read(piece, pieces, since):
                    self._waiting[piece] = read
            elif at - self._waiting[piece].since >= HOLD - 1e-6:
                self._settle(piece, self._waiting.pop(piece), at)

    def _settle(self, piece: Piece, card: Sighting, at: float) -> None:
        """A card that was only moved keeps its number."""
        for old in [old for old in self._settled if old.number == piece.number]:
            self._lifted[self._settled[old].card] = self._settled.pop(old), self._hidden.pop(old, at)
        earlier, lifted_at = self._lifted.pop(card.card, (card, at)) if card.sure else (card, at)
        kept = earlier if at - lifted_at < _LONGEST_MOVE else card
        self._settled[piece] = replace(card, number=kept.number, since=kept.since)

    def _read(self, piece: Piece, pieces: Sequence[Piece], since: float) -> Sighting | None:
        rng, noise, at = self._rng, self._noise, piece.at
        above = [other for other in pieces if other.level > piece.level and other.at.distance(at) < 110]
        corners = [at.step(-23, 31), at.step(23, -31, math.pi)]
        indexes = [corner for corner in corners if not any(_lies_over(other, corner) for other in above)]
        if not indexes and any(_lies_over(other, at) for other in above):
            return None
        outline = Outline(rng.gauss(at.x, noise.place), rng.gauss(at.y, noise.place), at.turn)
        card = Sighting(outline, True, number=next(self._numbers), since=since, landed=True)
        if not indexes or rng.random() < (0.5 if piece.in_glare else noise.unread):
            return replace(card, presence=0.9)
        name = parse_card(piece.name)
        guesses: tuple[tuple[Card, float], ...] = ((name, 0.9995),)
        if piece.in_glare or rng.random() < noise.doubtful:
            alike = [other for other in deck() if (other.rank == name.rank) != (other.suit == name.suit)]
            chance = rng.uniform(0.5, 0.88)
            names = (name, rng.choice(alike))[:: 1 if rng.random() < chance else -1]
            guesses = (names[0], chance), (names[1], 0.99 - chance)
        return replace(card, guesses=guesses, index=Outline(*indexes[0], 22), whole=len(indexes) == 2)


class ChipCounts:
    def __init__(self, rng: Random, noise: Noise, *, sides_show: bool) -> None:
        self._rng, self._noise, self._sides_show = rng, noise, sides_show
        self._read: dict[Piece, Chips | None] = {}
        self.chips: tuple[Chips, ...] = ()

    def change(self, come: Sequence[Piece], gone: Sequence[Piece], pieces: Sequence[Piece]) -> None:
        for piece in gone:
            self._read.pop(piece, None)
        lowest = min((piece.level for piece in come), default=math.inf)
        heap = [piece for piece in pieces if piece.level > lowest and piece.kind == "chips"]
        for piece in come:
            x, y, _ = piece.at
            over = (other.at for other in heap if other.level > piece.level and abs(other.at.x - x) < 20)
            self._read[piece] = self._counted(piece, min((math.hypot(o.x - x, o.y - y) for o in over), default=40))
        self.chips = tuple(filter(None, self._read.values()))

    def _counted(self, piece: Piece, showing: float) -> Chips | None:
        """`showing` is how far off the nearest chip that lies over it is."""
        rng, noise, number = self._rng, self._noise, piece.count
        if showing < 10 or rng.random() < noise.missed_chip:
            return None
        sure = showing > 16 if number == 1 else self._sides_show and number <= 10 and rng.random() < noise.sure_stack
        if number > 1 and not self._sides_show:
            number, sure = 1, showing > 16
        elif number > 1 and rng.random() < (noise.surely_wrong if sure else 0.5):
            number += rng.choice((-1, 1))
        return Chips((piece.at.x, piece.at.y), piece.name, number, sure)


class Landings:
    def __init__(self, rng: Random, noise: Noise) -> None:
        self._rng, self._noise = rng, noise
        self._last_seen: dict[int, Spot] = {}
        self.landings: tuple[Landing, ...] = ()
        self.disturbances: tuple[Disturbance, ...] = ()

    def change(self, come: dict[Piece, float], gone: dict[Piece, float], at: float) -> None:
        """Backs whose places have come to rest, each with when it began to change."""
        rng, noise = self._rng, self._noise
        landed, disturbed = list[Landing](), dict(gone)
        for piece, since in come.items():
            was = self._last_seen.get(piece.number)
            self._last_seen[piece.number] = piece.at
            slid = was is not None and was.distance(piece.at) < _SLIDE
            missed = rng.random() < noise.missed_landing
            if slid or missed or any(old.at.distance(piece.at) < _SLIDE for old in gone):
                disturbed[piece] = since
            if missed or (slid and rng.random() >= noise.false_landing):
                continue
            outline, last = Outline(*piece.at), landed[-1] if landed else None
            if last and (apart := last.outline.distance(outline)) < 50:
                # One card that lies squarely on another may pass for it.
                landed[-1] = replace(last, cards=min(2, last.cards + (apart > 8)), exact=False)
                continue
            tint = tuple(rng.gauss(level, 3) for level in _TINTS[piece.name])
            landed.append(Landing(outline, since, exact=at - since < 2, tint=tint))
        self.landings = tuple(card for card in (*self.landings, *landed) if at - card.since < MEMORY)
        new = (
            Disturbance(since, (piece.at[:2], *Outline(*piece.at).corners(0.7))) for piece, since in disturbed.items()
        )
        self.disturbances = tuple(each for each in (*self.disturbances, *new) if at - each.since < MEMORY)
