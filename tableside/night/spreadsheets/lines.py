"""A sheet's text as lines of cells, and what is made of them."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from tableside.night.names import clean_name
from tableside.night.season.seasons import Sitting
from tableside.night.spreadsheets.asking import Unclear, lines_as
from tableside.poker.errors import Malformed

MOST_COLUMNS = 2_000
TOP_LINES = 30  # The headings are among these.


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    cells: Sequence[str]

    def __call__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Sheet:
    layout: str
    sittings: list[Sitting] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, for the preview
    in_cents: bool | None = None  # None where the amounts can be read only one way


def separator_of(text: str) -> str:
    """The one that parts the most lines. Commas count for less, since amounts and titles have them too."""

    def parted(separator: str) -> int:
        top = islice(lines_of(text, separator, {}), TOP_LINES)
        return sum(len(line.cells) > 1 for line in top) * (3 if separator == "," else 5)

    return max(",\t;|", key=parted)


def lines_of(text: str, separator: str, retyped: Mapping[str, str]) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [retyped.get(cell, cell) for cell in map(str.strip, row)]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise Malformed(f"Line {reader.line_num} has more than the limit of {MOST_COLUMNS:,} columns.")
            if cells:
                yield Line(reader.line_num, cells)
    except csv.Error as error:
        raise Malformed(f"Line {reader.line_num} is not CSV: {error}.") from error


@contextmanager
def at(line: Line, column: int | None) -> Iterator[None]:
    """A cell that cannot be read becomes a question."""
    try:
        yield
    except Unclear:
        raise
    except Malformed as error:
        raise unreadable(line, column, error) from error


def unreadable(line: Line, column: int | None, error: Malformed) -> Unclear:
    leave = {f"Leave out line {line.number}": lines_as("out", line.number)}
    return Unclear("cell", f"Line {line.number}: {error}", leave, line(column))


def player_name(cell: str) -> str:
    try:
        return clean_name(cell.removeprefix("'"))
    except Malformed as error:
        raise Malformed(f"{cell.strip()[:40]!r} cannot be a player. {error}") from error
