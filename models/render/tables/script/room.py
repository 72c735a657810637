"""A table with people round it: where things lie, and what arms do to them. It knows nothing of games."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from random import Random

from models.render.tables.script.shots import Arm, Kind, Piece, Shape, Shot, Spot

_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
_SHAPES = {6: Shape(0, 600), 7: Shape(330, 520), 10: Shape(500, 550)}  # By the most that each seats.


class Room:
    """Change the piles, and then `reach` or `wait`, to add the shot in which they change."""

    def __init__(self, rng: Random, seats: int, *, spacious: bool = False) -> None:
        self.rng = rng
        self.shape = shape = _SHAPES[10 if spacious else rng.choice([most for most in _SHAPES if seats <= most])]
        start, inset = rng.random(), rng.uniform(115, 150)
        self.seats = {
            name: shape.round_the_edge((start + n + rng.gauss(0, 0.04)) / seats, inset)
            for n, name in enumerate(_NAMES[:seats])
        }
        turn = rng.gauss(0, 0.05) if shape.straight else rng.uniform(0, math.tau)
        self.board = board = Spot(rng.gauss(0, 12), rng.gauss(0, 12), turn)
        self.burn = board.step(rng.uniform(-130, -20), rng.uniform(115, 145))
        at_the_ends, side = shape.straight and rng.random() < 0.6, rng.choice((-1, 1))
        self.muck = board.step(-310 * side) if at_the_ends else board.step(rng.uniform(-60, 60), -rng.uniform(135, 160))
        self.pot = board.step(320 * side) if at_the_ends else board.step(130, 145)

        self.piles: defaultdict[str, list[Piece]] = defaultdict(list)
        self.resting: dict[str, Arm] = {}
        self.deck, self.light = "first", 1.0
        self.shots: list[Shot] = []
        self.now = 0.0
        self._numbers = count(1)

    def clockwise(self, last: str) -> list[str]:
        """Every seat, from that one's left."""
        names = list(self.seats)
        return names[names.index(last) + 1 :] + names[: names.index(last) + 1]

    def wait(self, least: float, most: float = 0) -> None:
        self._shoot(self.rng.uniform(least, most or least))

    def reach(self, name: str, to: Spot, start: Spot | None = None, *, seconds: float = 0, rest: bool = False) -> None:
        """With `rest` the hand then stays on the player's own cards."""
        self.resting.pop(name, None)
        self._shoot(seconds or self.rng.uniform(0.6, 1.2), self._arm(name, to), start)
        if rest and self.piles[name]:
            self.resting[name] = self._arm(name, self.piles[name][0].at.step(0, -self.rng.uniform(0, 50)))

    def throw(self, name: str, seconds: float) -> None:
        """Whatever is new slides to its place from in front of the player."""
        self.resting.pop(name, None)
        self._shoot(seconds, self._arm(name, self.seats[name].step(90, 40)), thrown=True)

    def _arm(self, name: str, to: Spot) -> Arm:
        seat = self.seats[name]
        return Arm(name, seat.step(170 if seat.offset(to)[0] > -40 else -170, -420), self.near(to, 12))

    def _shoot(self, seconds: float, reach: Arm | None = None, start: Spot | None = None, thrown: bool = False) -> None:
        pieces, resting = tuple(chain.from_iterable(self.piles.values())), tuple(self.resting.values())
        self.shots.append(Shot(self.now, seconds, pieces, resting, reach, start, thrown, self.light))
        self.now += seconds

    def near(self, at: Spot, scatter: float, twist: float = 0) -> Spot:
        gauss = self.rng.gauss
        return Spot(gauss(at.x, scatter), gauss(at.y, scatter), gauss(at.turn, twist))

    def put(self, pile: str, kind: Kind, name: str, at: Spot, count: int = 1) -> Piece:
        self.piles[pile].append(piece := Piece(number := next(self._numbers), kind, name, at, number, count))
        return piece

    def lay(self, pile: str, card: str, at: Spot, scatter: float = 2.5, twist: float = 0.04) -> Piece:
        """A card with no name lies face down."""
        return self.put(pile, "face" if card else "back", card or self.deck, self.near(at, scatter, twist))

    def moved(self, piece: Piece, to: Spot) -> Piece:
        return Piece(piece.number, piece.kind, piece.name, to, next(self._numbers), piece.count, piece.in_glare)

    def move(self, source: str, pile: str, to: Spot, scatter: float, twist: float = 0.3) -> None:
        pieces = self.piles.pop(source, [])
        self.piles[pile] += [self.moved(piece, self.near(to, scatter, twist)) for piece in pieces]

    def fan(self, pile: str, cards: Sequence[str], at: Spot, pitch: float, step: float = 0) -> None:
        """In place of what the pile held. Cards that were already in it are moved."""
        held, self.piles[pile] = self.piles[pile], []
        for n, card in enumerate(cards):
            place = n - (len(cards) - 1) / 2
            to = at.step(place * pitch, -(place**2) * pitch * step / 2, place * step)
            if n < len(held) and (held[n].name == card if card else held[n].kind == "back"):
                self.piles[pile].append(self.moved(held[n], self.near(to, 1.5, 0.025)))
            else:
                self.lay(pile, card, to, 1.5, 0.025)

    def slide(self, pile: str, x: float, y: float) -> None:
        self.piles[pile] = [self.moved(p, Spot(p.at.x + x, p.at.y + y, p.at.turn)) for p in self.piles[pile]]

    def off_the_board(self, at: Spot) -> float:
        """How far outside the row in which board cards may come."""
        right, forward = self.board.offset(at)
        return max(abs(right) - 200, abs(forward) - 48)

    def clear_spot(self, choose: Callable[[], Spot], taken: Iterable[Spot], room: float) -> Spot:
        """The first choice with that much room round it, or the best of a dozen."""
        others, best, most = list(taken), self.board, -math.inf
        for _ in range(12):
            at = choose()
            clear = min([self.off_the_board(at) + 45, *(at.distance(other) for other in others)])
            if clear > most:
                best, most = at, clear
            if clear >= room:
                break
        return best

    def places(self, *kinds: Kind) -> list[Spot]:
        return [piece.at for pile in self.piles.values() for piece in pile if piece.kind in kinds]
