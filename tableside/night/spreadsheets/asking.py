"""What a host is asked about a sheet, and what they have answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tableside.poker.errors import Malformed

Order = Literal["day", "month"]  # which comes first
# "yearly" is a running total that starts again each year. A "total" is only checked.
ColumnRole = Literal["player", "date", "result", "running", "yearly", "buy-in", "cash-out", "total", "out"]
LineRole = Literal["headings", "results", "total", "out"]
Question = Literal["sheet", "column", "line", "cell", "year", "new_year", "first", "currency"]
Choices = Mapping[str, Mapping[str, str]]  # By its words, the parameters that each adds to the request.


@dataclass(frozen=True)
class Answers:
    year: int | None = None
    first: Order | None = None
    in_cents: bool = True  # This and the next are for a Poker Now ledger.
    utc_offset: int = 0  # Minutes.
    new_year: bool | None = None  # Whether dates with no year run on into another.
    sheet: str = ""
    currency: str | None = None
    columns: Mapping[int, ColumnRole] = field(default_factory=dict)  # From 0.
    lines: Mapping[int, LineRole] = field(default_factory=dict)
    retyped: Mapping[str, str] = field(default_factory=dict)  # What to read in place of a cell's text.


class Unclear(Malformed):
    """The file can be read once the host has answered: with one of the `choices`, or by retyping `cell`."""

    def __init__(self, question: Question, reason: str, choices: Choices | None = None, cell: str = "") -> None:
        super().__init__(reason)
        self.question, self.choices, self.cell = question, choices or {}, cell


def columns_as(role: ColumnRole, *columns: int) -> dict[str, str]:
    return {f"column{n + 1}": role for n in columns}


def lines_as(role: LineRole, *numbers: int) -> dict[str, str]:
    return {f"line{number}": role for number in numbers}
