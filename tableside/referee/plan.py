"""What the host has marked on the table. All of it is optional."""

from dataclasses import dataclass

from tableside.referee.hand import Point


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    at: Point
    number: int | None = None  # As the panel and the night count seats, from 0. Left out, its place in the plan.


@dataclass(frozen=True, slots=True)
class Plan:
    seats: tuple[Seat, ...] = ()  # Clockwise.
    board: Point | None = None
    burn: Point | None = None
