"""Past standings from a spreadsheet's CSV. docs/season.md lists the layouts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from tableside.night.amounts import written
from tableside.night.names import name_key
from tableside.night.season.seasons import Sitting
from tableside.night.spreadsheets import poker_now
from tableside.night.spreadsheets.asking import Answers, Unclear, columns_as, lines_as
from tableside.night.spreadsheets.cells import Dates, currency_in, is_date, plain
from tableside.night.spreadsheets.grid import Grid
from tableside.night.spreadsheets.guessing import find_header, guess
from tableside.night.spreadsheets.lines import Line, Sheet, at, lines_of, player_name, separator_of
from tableside.poker.errors import Malformed
from tableside.poker.words import listed

MOST_RESULTS = 20_000
MOST_NAMES = 500
_TOO_MANY = f"It is over the limit of {MOST_RESULTS:,} results. Send it in parts."

_Cell = tuple[Line, int | None]


class _Result(NamedTuple):
    name: str
    cents: Decimal
    name_at: _Cell
    date_at: _Cell
    place: int  # Tells two columns or lines of one date apart.


def grid_of(text: str, answers: Answers, name: str = "") -> Grid:
    separator = separator_of(text)
    lines = list(lines_of(text, separator, answers.retyped))
    cells = len(lines) * max((len(each.cells) for each in lines), default=0)
    figures = sum(cell[-1:].isdigit() for each in lines for cell in each.cells)  # No result needs more than a few.
    if len(lines) > MOST_RESULTS or cells > 25 * MOST_RESULTS or figures > 7 * MOST_RESULTS:
        raise Malformed(_TOO_MANY)
    ledger = poker_now.find_header(lines)
    header = ledger or find_header(lines, answers)
    title = " ".join([name, *(cell for line in lines if line.number < header.number for cell in line.cells)])
    grid = Grid(lines, separator, answers, title, header, is_ledger=bool(ledger))
    (poker_now.lay_out if ledger else guess)(grid)
    return grid


def read_sheet(grid: Grid, known_ids: Mapping[str, str] | None = None) -> Sheet:
    """All of it, or `Unclear` with a question, or `Malformed`. `known_ids` names Poker Now's players."""
    if not grid.body:
        raise Malformed("There are no results under its headings." if grid.lines else "It is empty.")
    if grid.doubt:
        raise grid.doubt
    sheet = poker_now.read_ledger(grid, known_ids or {}) if grid.is_ledger else _read(grid)
    if len({name for sitting in sheet.sittings for name in sitting.nets}) > MOST_NAMES:
        raise Malformed(f"It is over the limit of {MOST_NAMES} players.")
    cells = {line(n) for line in grid.results for n in grid.counted}
    if grid.having("player"):
        cells |= set(map(grid.header, grid.counted))
    if len(signs := sorted(set(map(currency_in, cells)) - {""})) > 1:
        raise Malformed(f"It has amounts in {listed(signs)}. Send a sheet for each currency.")
    sheet.sittings = [replace(each, currency=next(iter(signs), None)) for each in sheet.sittings]
    sheet.notes += [
        f"Line {line.number} is left out{': it is a total' if grid.taken[line.number] == 'total' else ''}."
        for line in grid.body
        if grid.taken[line.number] != "results"
    ]
    return sheet


def _read(grid: Grid) -> Sheet:
    if not grid.counted:
        raise Unclear("column", "No column is taken for results, running totals, or both buy-ins and cash-outs.")
    if grid.having("date")[1:]:
        raise Unclear("column", f"Only one of {grid.named(*grid.having('date'))} can be the date.")
    if not (results := list(islice(_results(grid), MOST_RESULTS + 1))):
        raise Malformed("There are no results under its headings.")
    if len(results) > MOST_RESULTS:
        raise Malformed(_TOO_MANY)
    grid.check_columns()
    grid.check_lines()
    _check_players(grid, results)
    sheet, role = Sheet(_in_words(grid)), grid.columns[grid.counted[0]]
    games = _games(grid, results, sheet.notes)
    if role in ("running", "yearly"):
        _take_differences(games, each_year=role == "yearly")
    sheet.sittings = [Sitting(date, _whole_cents(date, nets, sheet.notes)) for date, nets in games]
    if unused := [n for n in grid.having("out") if grid.header(n)]:
        sheet.notes.append(f"Columns that are left out: {grid.named(*unused)}.")
    return sheet


def _in_words(grid: Grid) -> str:
    if not grid.having("player"):
        layout = "a line for each night, and a column for each player"
    elif grid.dates_across:
        layout = "a column for each night or year"
    else:
        layout = "a line for each player and date" if grid.having("date") else "a total for each player"
    return layout + {
        "result": "",
        "running": ", from the changes in running totals",
        "yearly": ", from the changes in running totals that start again each year",
    }.get(grid.columns[grid.counted[0]], ", less buy-ins")


def _results(grid: Grid) -> Iterator[_Result]:
    players, counted, across = grid.having("player"), grid.counted, grid.dates_across
    date = next(iter(grid.having("date")), None)
    spelt: dict[str, str] = {}

    def named(line: Line, columns: Sequence[int]) -> str:
        with at(line, max(columns, key=lambda n: len(line(n)))):
            name = player_name(" ".join(map(line, columns)))
        return spelt.setdefault(name_key(name).rstrip("."), name)

    dated = None  # A date that is written once stands for the lines under it.
    for line in grid.body:
        is_result = grid.taken[line.number] == "results"
        dated = line if line(date) and (is_result or is_date(line(date))) else dated
        if not is_result:
            continue
        if not (figures := grid.figures(line, counted)):
            grid.taken[line.number] = "out"
        elif not players:
            for n, cents in figures.items():
                yield _Result(named(grid.header, [n]), cents, (grid.header, n), (dated or line, date), line.number)
        elif across:
            name = named(line, players)
            yield from (_Result(name, cents, (line, None), (grid.header, n), n) for n, cents in figures.items())
        else:
            yield _Result(
                named(line, players), sum(figures.values(), Decimal()), (line, None), (dated or line, date), 0
            )


def _check_players(grid: Grid, results: Sequence[_Result]) -> None:
    """Wins and losses cancel. A name that never loses, and is nearly all that stops them, may be the stakes."""
    is_ranked = any(
        plain(grid.header(n)) == "rank" and all(line(n) for line in grid.results) for n in grid.having("out")
    )
    if is_ranked or not (grid.having("date") or grid.dates_across):
        return
    own = defaultdict[str, Counter[str]](Counter)
    gaps = Counter[str]()
    for each in results:
        for counter in (own[each.name], gaps):
            counter[each.date_at[0](each.date_at[1])] += round(each.cents)
    lost_on = {each.date_at[0](each.date_at[1]) for each in results if each.cents < 0}  # A freeroll has no loser.
    off = sum(map(abs, gaps.values()))
    for name, nets in own.items() if len(own) > 2 and off > len(results) else ():
        explained = sum(abs(gaps[date]) - abs(gaps[date] - net) for date, net in nets.items() if date in lost_on)
        if min(nets.values()) < 0 or 4 * explained < 3 * off:
            continue
        places = [each.name_at for each in results if each.name == name]
        lines, (_, column) = [line.number for line, _ in places], places[0]
        if column in grid.answers.columns or (column is None and lines[0] in grid.answers.lines):
            continue
        yes, no = lines_as("results", lines[0]), lines_as("out", *lines)
        if column is not None:
            yes, no = columns_as(grid.columns[column], column), columns_as("out", column)
        raise Unclear(
            "line" if column is None else "column",
            f"Is {name!r} a player? Wins and losses are {written(off)} apart, and cancel better without it.",
            {f"{name} is a player": yes, f"Leave out {name}": no},
        )


def _games(grid: Grid, results: Sequence[_Result], notes: list[str]) -> list[tuple[str, dict[str, Decimal]]]:
    """In order of date. A player who comes twice on one date played two games."""
    years = {int(found) for found in re.findall(r"\b(?:19|20)\d\d\b", grid.title)}
    # A title's year counts, but not that of a note such as "Exported 2026-12-25".
    titled = years.pop() if len(years) == 1 and not re.search(r"\d[-/.]\d", grid.title) else None
    cells = {(line.number, n or 0): (line, n) for line, n in (each.date_at for each in results)}
    answers = replace(grid.answers, year=grid.answers.year or titled)
    dates, read = Dates((line(n) for line, n in cells.values()), answers), {}
    undated = {cell for cell in {line(n) for line, n in cells.values()} if not is_date(cell)}  # These are asked first.
    for key, (line, n) in sorted(cells.items(), key=lambda each: (each[1][0](each[1][1]) not in undated, each[0])):
        with at(line, n):
            read[key] = str(dates.year("The totals have no date.")) if n is None else dates.read(line(n))
    games = defaultdict[tuple[str, int, int], dict[str, Decimal]](dict)
    seen = Counter[tuple[str, int, str]]()
    for name, cents, _, (line, n), place in results:
        date = read[line.number, n or 0]
        games[date, place, seen[date, place, name]][name] = cents
        seen[date, place, name] += 1
        if seen[date, place, name] == 2:
            notes.append(f"{name} comes more than once for {date}, and each amount counts.")
    return [(key[0], games[key]) for key in sorted(games)]


def _take_differences(games: list[tuple[str, dict[str, Decimal]]], *, each_year: bool) -> None:
    so_far: dict[tuple[str, str], Decimal] = {}
    for date, nets in games:
        year = date[:4] if each_year else ""
        for name, total in nets.items():
            nets[name], so_far[name, year] = total - so_far.get((name, year), 0), total


def _whole_cents(date: str, exact: Mapping[str, Decimal], notes: list[str]) -> dict[str, int]:
    """The game adds up as it did. Its odd cents go to those whom rounding moved the most."""
    nets = {name: round(cents) for name, cents in exact.items()}
    odd = round(sum(exact.values())) - sum(nets.values())
    for name in sorted(nets, key=lambda name: (nets[name] - exact[name]) * odd)[: abs(odd)]:
        nets[name] += 1 if odd > 0 else -1
        notes.append(f"Amounts for {date} are rounded, and {name} {'gets' if odd > 0 else 'pays'} the odd cent.")
    return nets
