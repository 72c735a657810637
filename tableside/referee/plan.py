"""What the host has marked on the table. All of it is optional."""

from dataclasses import dataclass

from tableside.referee.hand import Point


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    at: Point


@dataclass(frozen=True, slots=True)
class Plan:
    seats: tuple[Seat, ...] = ()  # Clockwise.
    board: Point | None = None
    burn: Point | None = None
