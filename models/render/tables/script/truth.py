"""What really happened in a hand, to hold the referee against. Amounts are in cents."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple


class Move(NamedTuple):
    at: float  # When it came to rest.
    street: int
    name: str
    action: Literal["fold", "check", "call", "bet", "raise", "muck"]
    to: int = 0


@dataclass
class Truth:
    start: float
    dealt_in: list[str]  # Clockwise from the button's left.
    stacks: dict[str, int]  # Before the hand.
    error: str = ""  # The kind of alert that is due.
    ending: str = "misdeal"  # Or "folds", "showdown", "all-in" or "fouled".
    story: list[tuple[float, str]] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)  # Those that showed in this hand.
    moves: list[Move] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    other_boards: list[list[str]] = field(default_factory=list)  # Each whole.
    shown: dict[str, list[str]] = field(default_factory=dict)  # The hands that went to the showdown.
    private: dict[str, float] = field(default_factory=dict)  # Cards that lay face up, and until when each is private.
    takings: Mapping[str, Fraction | int] = field(default_factory=dict)  # Shares of the main pot, or Open-Face points.
    has_stacked_bets: bool = False  # By habit, or for their size.
    pot: int = 0  # Without a bet that nobody called.
    nets: dict[str, int] = field(default_factory=dict)

    @property
    def button(self) -> str:
        return self.dealt_in[-1]

    @property
    def folded(self) -> list[str]:
        return [move.name for move in self.moves if move.action == "fold"]

    @property
    def is_void(self) -> bool:
        """It is dealt again, with the button where it is."""
        return self.ending in ("misdeal", "fouled")
