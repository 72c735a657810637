"""What passes between the referee and a panel of buttons and lights, wired or on screen. Seats count from 0."""

from dataclasses import dataclass
from typing import Literal

MOST_SEATS = 10

Control = Literal["seat", "bet", "undo", "dealer", "misdeal"]


@dataclass(frozen=True, slots=True)
class Press:
    control: Control
    seat: int | None = None  # Only a seat's button has one.
    held: bool = False


@dataclass(frozen=True, slots=True)
class Lights:
    dealer: int | None = None
    to_act: int | None = None
    winners: frozenset[int] = frozenset()
    alert: bool = False  # A question or a ruling waits for the table.
