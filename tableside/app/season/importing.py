"""From a file to what it would add to the seasons, or to a question for the host."""

from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2s

from tableside.app.season.files import sheets_in
from tableside.night.season.seasons import Imported, Seasons
from tableside.night.season.standings import not_yet_in
from tableside.night.spreadsheets.asking import Answers, Unclear
from tableside.night.spreadsheets.grid import Grid
from tableside.night.spreadsheets.lines import Sheet
from tableside.night.spreadsheets.reading import grid_of, read_sheet
from tableside.poker.errors import Impossible, Malformed
from tableside.poker.words import listed


@dataclass(frozen=True)
class Opened:
    name: str  # Of the sheet, among those of a workbook.
    names: list[str]
    grid: Grid | None


@dataclass(frozen=True)
class Import:
    seasons: Seasons
    opened: Opened
    sheet: Sheet
    entry: Imported  # The part of the sheet that is new.
    currency: str


class BadSheet(Malformed):
    """The host may answer its question, change what is taken for what, or pick another sheet."""

    def __init__(self, cause: Malformed, opened: Opened) -> None:
        self.unclear, self.opened = cause if isinstance(cause, Unclear) else None, opened
        is_of_one = opened.names[1:] and not (self.unclear and self.unclear.question == "sheet")
        super().__init__(f"Sheet {opened.name[:40]!r}: {cause}" if is_of_one else str(cause))


def read_file(seasons: Seasons, data: bytes, file: str, answers: Answers) -> Import:
    sheets = sheets_in(data)
    if answers.sheet and answers.sheet not in sheets:
        raise Impossible(f"It has no sheet called {answers.sheet[:40]!r}.")
    likely = [answers.sheet] if answers.sheet or (len(sheets) == 1 and "" in sheets) else _with_results(sheets)
    opened = Opened(chosen := next(iter(likely or sheets)), list(sheets), None)
    digest = blake2s(data + chosen.encode(), digest_size=16).hexdigest()
    again = any(isinstance(entry, Imported) and entry.digest == digest for entry in seasons.entries.values())
    if again and len(sheets) == 1:
        raise Impossible("This file has been imported already. To read it another way, undo that import first.")
    try:
        opened = replace(opened, grid=(grid := grid_of(sheets[chosen], answers, chosen)))
        if likely[1:]:
            names = listed([repr(each[:40]) for each in likely[:12]])
            choices = {each: {"sheet": each} for each in likely}
            raise Unclear("sheet", f"The sheets {names} could each have results. Pick one at a time.", choices)
        sheet = read_sheet(grid, seasons.poker_now_ids)
        named = _currency(seasons, sheet, answers)
    except Malformed as error:
        raise BadSheet(error, opened) from error
    currency = seasons.home_currency if named is None else named
    fresh = [] if again else not_yet_in(seasons, [replace(each, currency=named) for each in sheet.sittings], currency)
    file = "".join(filter(str.isprintable, f"{file[:80]}, {chosen}" if len(sheets) > 1 else file[:80]))
    return Import(seasons, opened, sheet, Imported(file or "a spreadsheet", digest, tuple(fresh)), currency)


def _with_results(sheets: dict[str, str]) -> list[str]:
    found = []
    for name, text in sheets.items():
        with suppress(Malformed):
            grid = grid_of(text, Answers(), name)
            if grid.results and (grid.having("player") or grid.counted[1:]) and (grid.counted or grid.doubt):
                found.append(name)
    return found


def _currency(seasons: Seasons, sheet: Sheet, answers: Answers) -> str | None:
    """None leaves it to the first night, which may be yet to come."""
    named, used = sheet.sittings[0].currency if answers.currency is None else answers.currency, seasons.currencies()
    if named is None and used[1:]:
        choices = {each or "No sign": {"currency": each} for each in used}
        raise Unclear("currency", "The board has more than one currency, and the sheet names none. Say which.", choices)
    return used[0] if named is None and used and used[0] != seasons.home_currency else named
