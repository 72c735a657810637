"""Each seat, the space in front of it, and the middle, in millimetres on the cloth."""

import cmath
import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import combinations

from tableside.marks import Marks
from tableside.vision.plane import Plane, Point

AT_THE_SEAT = 110  # From where a player keeps their cards.
PITCHED = 190  # From there to where the dealer's card may land, or to the far side of a player's chips.
TWO_PLAYERS = 260  # From one's cards to the next one's, at the least.
_FORWARD = 45  # Chips that are this much nearer the middle than the cards have been put in.
_REACH = 330  # Of an arm that puts out a bet.
_MIDDLE = 0.36  # Of the way from the middle to a seat.
_AS_NEAR = 1.25
_LEAST_DEPTH = 300  # From a seat to the middle of the table, if the seats leave that open.
_AT_HOME, _HOME_SPREAD, _PUSHED_SPREAD = 0.7, 70, 230  # The share of hands shown at the seat, and how widely each lies.


@dataclass(eq=False)
class Seat:
    """One place at the table. It stays the same seat when it gets a name, or its player moves their cards."""

    name: str
    at: Point  # As fractions of the frame, so that it holds while the plane is refined.


class Zones:
    def __init__(self, marks: Marks, plane: Plane, board: Point | None = None) -> None:
        """`board` is where the last one lay, as fractions of the frame."""
        self.marks, self.plane, self._board = marks, plane, board
        self.absent: set[Seat] = set()  # Not dealt in, so chips that lie by them are a neighbour's.
        self._homes: dict[Seat, Point] = {}
        self._lay_out()

    def follow(self, seats: Iterable[Seat], marks: Marks, plane: Plane) -> None:
        homes = {seat: self._homes.get(seat, seat.at) for seat in seats}
        if (homes, marks, plane) != (self._homes, self.marks, self.plane):
            self._homes, self.marks, self.plane = homes, marks, plane
            self._lay_out()

    def move(self, seat: Seat, point: Point) -> None:
        """To where its cards lie in this hand."""
        self._homes[seat] = self.plane.to_fraction(point)
        self._lay_out()

    def _lay_out(self) -> None:
        """The middle of a long table is a line, and forward is towards it."""
        self.spots = {seat: self.plane.from_fraction(at) for seat, at in self._homes.items()}
        board = self.marks.board or self._board
        self.centre = (None if board else amid(self.spots.values())) or self.plane.from_fraction(board or (0.5, 0.5))
        offsets = [complex(*spot) - complex(*self.centre) for spot in self.spots.values()]
        self._axis = cmath.rect(1, cmath.phase(sum(offset**2 for offset in offsets)) / 2)
        along = max((abs((offset / self._axis).real) for offset in offsets), default=0)
        across = max((abs((offset / self._axis).imag) for offset in offsets), default=0)
        self._half_length = max(along - max(across, _LEAST_DEPTH), 0)

    @property
    def burn(self) -> Point | None:
        return (spot := self.marks.burn_spot) and self.plane.from_fraction(spot)

    def clockwise(self, seats: Iterable[Seat]) -> list[Seat]:
        """From the bottom of the picture, or from the first mark."""
        if marked := [mark.name for mark in self.marks.seats]:
            return sorted(seats, key=lambda seat: marked.index(seat.name) if seat.name in marked else len(marked))
        return sorted(seats, key=lambda seat: bearing(self.spots[seat], self.centre))

    def nearest(self, point: Point, but: Collection[Seat] = ()) -> tuple[float, Seat | None]:
        seats = (seat for seat in self.spots if seat not in but)
        seat = min(seats, key=lambda seat: math.dist(point, self.spots[seat]), default=None)
        return (math.dist(point, self.spots[seat]), seat) if seat else (math.inf, None)

    def within_reach(self, point: Point) -> list[Seat]:
        """The nearest seat, and any that is hardly farther."""
        reach = _AS_NEAR * self.nearest(point, self.absent)[0]
        return [s for s, spot in self.spots.items() if math.dist(point, spot) <= reach and s not in self.absent]

    def depth(self, point: Point) -> float:
        """How far it is from the middle."""
        offset = (complex(*point) - complex(*self.centre)) / self._axis
        return math.hypot(max(abs(offset.real) - self._half_length, 0), offset.imag)

    def forward(self, point: Point, seat: Seat) -> float:
        return self.depth(self.spots[seat]) - self.depth(point)

    def seat_at(self, point: Point, reach: float = AT_THE_SEAT) -> Seat | None:
        """A player's own space goes further to the sides, and back, than it does forward."""
        distance, seat = self.nearest(point)
        if seat is None or distance > math.dist(point, self.centre):
            return None
        return (
            seat if distance < reach or (distance < 2 * AT_THE_SEAT and self.forward(point, seat) < _FORWARD) else None
        )

    def chips_at(self, point: Point) -> tuple[Seat | None, bool]:
        """Whose chips would lie there, and whether as a bet. The middle is nobody's."""
        distance, seat = self.nearest(point, self.absent)
        if seat is None or distance > _REACH:
            return None, False
        if distance > PITCHED and self.depth(point) < _MIDDLE * self.depth(self.spots[seat]):
            return None, False
        return seat, self.forward(point, seat) >= _FORWARD

    def is_inside(self, point: Point) -> bool:
        """Whether a pot could lie there. What is as far out as the nearest seat may be an absent player's stack."""
        seat = self.nearest(point)[1]
        if seat is None or self.forward(point, seat) >= 2 * _FORWARD:
            return True
        return math.dist(point, self.centre) < math.dist(self.spots[seat], self.centre) - PITCHED

    def shows_at(self, point: Point, seat: Seat) -> float:
        """How likely that player is to turn up a hand there, against a place pushed well forward."""
        spot = self.spots[seat]
        pushed = (spot[0] + self.centre[0]) / 2, (spot[1] + self.centre[1]) / 2
        at_home = _AT_HOME / (1 - _AT_HOME) * (_PUSHED_SPREAD / _HOME_SPREAD) ** 2
        return at_home * _bell(math.dist(point, spot) / _HOME_SPREAD) + _bell(math.dist(point, pushed) / _PUSHED_SPREAD)

    def is_in_play(self, point: Point) -> bool:
        """The marks bound the area of play, so a card on the floor is in nobody's hand."""
        lines = combinations([self.centre, *self.spots.values()], 2)
        return not self.marks.seats or any(_to_segment(point, *ends) < _REACH for ends in lines)


def amid(places: Collection[Point]) -> Point | None:
    """The middle of places that go round a table. Under a slanted camera, that is not the middle of the picture."""
    if len(places) < 3:
        return None
    x, y = ((min(sides) + max(sides)) / 2 for sides in zip(*places, strict=True))
    return (x, y) if all(math.dist(place, (x, y)) > TWO_PLAYERS for place in places) else None


def bearing(point: Point, centre: Point) -> float:
    """Clockwise from the bottom of the picture, where whoever took it stands."""
    return (math.atan2(point[1] - centre[1], point[0] - centre[0]) - math.pi / 2 + 0.3) % math.tau


def _bell(spreads: float) -> float:
    """With heavy tails, since people toss things."""
    return math.pow(1 + spreads**2 / 8, -5)


def _to_segment(point: Point, start: Point, end: Point) -> float:
    offset, along = complex(*point) - complex(*start), complex(*end) - complex(*start)
    return abs(offset - along * min(max((offset / along).real, 0), 1)) if along else abs(offset)
