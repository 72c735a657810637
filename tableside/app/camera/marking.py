"""The marks that the host drags on the picture, and their checks."""

import math
from collections import Counter
from hashlib import blake2s
from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from tableside.app.inputs import Input
from tableside.marks import Marks, SeatMark
from tableside.night.names import clean_name, name_key
from tableside.night.terms import SEATS
from tableside.poker.errors import Malformed
from tableside.referee.table.table import Table
from tableside.vision.plane import Point

_Fraction = Annotated[float, Field(ge=0, le=1)]
_Point = tuple[_Fraction, _Fraction]
_APART = 0.04  # Of the picture.


class _Seat(Input):
    number: int = Field(ge=0, lt=SEATS)
    at: _Point
    name: str = ""


class MarksRequest(Input):
    seats: list[_Seat] = Field(min_length=2, max_length=SEATS)
    board: _Point
    burn: _Point | Literal["anywhere"] | None = None
    version: str | None = None  # Of the marks that these were edited from.

    def marks(self) -> Marks:
        marked = sorted(self.seats, key=lambda seat: seat.number)
        seats = [SeatMark(clean_name(each.name.strip() or _label(each)), each.at, each.number) for each in marked]
        for label, times in Counter(map(_label, marked)).items():
            if times > 1:
                raise Malformed(f"{label} is marked twice.")
        for one, other in combinations(seats, 2):
            if name_key(one.name) == name_key(other.name):
                raise Malformed(f"Two seats are named {other.name}. Give each a name of its own, or none.")
        spots = [*((_label(seat).lower(), seat.at) for seat in marked), ("the board", self.board)]
        marks = Marks(tuple(seats), self.board, self.burn)
        for (first, here), (second, there) in combinations([*spots, ("the burn spot", marks.burn_spot)], 2):
            if here and there and math.dist(here, there) < _APART:
                raise Malformed(f"The marks of {first} and {second} are on top of each other. Drag them apart.")
        _check_clockwise(marked, self.board)
        return marks


def unmarked(table: Table) -> list[str]:
    """Tonight's players whose seats have no mark. While there is one, the camera goes by no seat's mark."""
    if not table.night.log or table.night.log.night.closed or not table.state.marks.seats:
        return []
    numbers = seat_numbers(table.state.marks)
    return [name for name, seat in table.night.log.night.seats.items() if seat not in numbers]


def version_of(marks: Marks) -> str:
    return blake2s(repr(marks).encode(), digest_size=6).hexdigest()


def seat_numbers(marks: Marks) -> list[int]:
    return [n if seat.number is None else seat.number for n, seat in enumerate(marks.seats)]


def _label(seat: _Seat) -> str:
    return f"Seat {seat.number + 1}"


def _check_clockwise(seats: list[_Seat], board: Point) -> None:
    def bearing(seat: _Seat) -> float:
        return math.atan2(seat.at[1] - board[1], seat.at[0] - board[0])

    lying = sorted(seats, key=lambda seat: (bearing(seat) - bearing(seats[0])) % math.tau)
    if lying != seats:
        order = ", ".join(str(seat.number + 1) for seat in lying)
        raise Malformed(f"Seats must go clockwise round the board, in the order of their numbers. These go {order}.")
