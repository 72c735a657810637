"""A first reading of a sheet, from its headings, its cells and its sums. What those leave open becomes a question."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from tableside.night.spreadsheets.asking import Answers, ColumnRole, LineRole, Unclear, columns_as
from tableside.night.spreadsheets.cells import is_amount, is_date, plain
from tableside.night.spreadsheets.grid import Grid
from tableside.night.spreadsheets.lines import TOP_LINES, Line
from tableside.poker.errors import Malformed

SUMMARY = r"((grand|sub) ?)?totals?\b.*|.* totals?|sum|summe|gesamt|average|avg|check|balance"
# Only words with one meaning. Any other column of amounts is asked about, unless the sums explain it.
_HEADINGS: Mapping[ColumnRole, str] = {
    "player": r"(players? |full |first |last |sur|nick)?names?|players?",
    "date": r"date",
    "buy-in": r"(total )?buy ?ins?",
    "cash-out": r"(total )?cash ?outs?",
    "result": r"(total )?(net( winnings| profit)?|profit( loss)?|results?|p ?l|winnings)",
    "running": r"(running|cumulative)( totals?)?",
    "yearly": r"ytd",
    "total": r"(grand |season )?totals?",
    "out": r"#|rank|place|games|snack points",
}
_KINDS: Mapping[str, ColumnRole] = {
    "Results": "result",
    "Running totals": "running",
    "Running totals for each year": "yearly",
}
_MONEY: Mapping[str, ColumnRole] = {"Buy-ins": "buy-in", "Cash-outs": "cash-out", **_KINDS, "Leave out": "out"}


def find_header(lines: Sequence[Line], answers: Answers) -> Line:
    top = [line for line in lines[:TOP_LINES] if len(line.cells) > 1 and line.number not in answers.lines]
    given = [line for line in lines if answers.lines.get(line.number) == "headings"]
    known = {line.number: [*filter(None, map(_meaning, line.cells))] for line in top}
    named = [line for line in top if len(words := known[line.number]) > 1 or {"player", "date"} & {*words}]
    named.sort(key=lambda line: (-len(known[line.number]), -sum(map(bool, line.cells))))
    bare = [line for line in top[:1] if not line(0) or not any(map(is_amount, line.cells))]
    return next(iter(given or named or bare), Line(0, ["Player", "Total"]))


def guess(grid: Grid) -> None:
    """Fills in what each column and line is taken for, and the first doubt about that."""
    given, width = grid.answers.columns, max(len(line.cells) for line in (grid.header, *grid.body))
    roles = [None if n in given else _meaning(grid.header(n)) for n in range(width)]
    # A second column with one meaning has yet to be explained.
    roles = [role if role in ("player", "out") or roles.index(role) == n else None for n, role in enumerate(roles)]
    roles = [given.get(n, role) for n, role in enumerate(roles)]
    held = {n: _held([line(n) for line in grid.body]) for n, role in enumerate(roles) if not role}
    grid.columns = [role or "out" for role in roles]
    dates, words = ([n for n in held if held[n] == kind and not is_date(grid.header(n))] for kind in ("dates", "words"))
    if len(dates) == 1 and not grid.having("date"):
        grid.columns[dates[0]] = "date"
    days = [line(n) for line in grid.body for n in grid.having("date")]
    if len(words) == 1 and not grid.having("player") and (not days or len(set(days) - {""}) < len(days)):
        grid.columns[words[0]] = "player"
    grid.taken = {line.number: grid.answers.lines.get(line.number) or _line_role(grid, line) for line in grid.lines}
    grid.doubt = _take_amounts(grid, [n for n in held if held[n] == "amounts"], list(held))
    if not grid.having("player") and not (days and _are_players(grid)):
        choices = {f"They are under {grid.named(n)}": columns_as("player", n) for n in words[:6]}
        if days and grid.counted[1:]:
            choices[f"They are {grid.named(*grid.counted)}"] = columns_as(grid.columns[grid.counted[0]], *grid.counted)
        grid.doubt = Unclear("column", "No heading says who the players are.", choices)
    elif dates[1:] and not grid.having("date"):
        choices = {grid.named(n): columns_as("date", n) for n in dates[:6]}
        grid.doubt = Unclear("column", f"{grid.named(*dates)} could each be the date.", choices)


def _take_amounts(grid: Grid, amounts: list[int], unnamed: list[int]) -> Unclear | None:
    given, header, is_dated = grid.answers.columns, grid.header, bool(grid.having("date"))
    if grid.having("player"):
        across = [n for n in unnamed if is_date(header(n)) and not is_dated]
    else:
        across = [n for n in amounts if header(n) and not grid.having("buy-in", "cash-out")]
    for n in {*grid.having("result")} - {*given} if across else ():
        grid.columns[n] = "total"
    for n in across:
        grid.columns[n] = "result"
    left, totals = [n for n in amounts if n not in across], [n for n in grid.having("total") if n not in given]
    if left and grid.having("total") and not grid.having("buy-in") and grid.agrees_with("result", *left):
        left = []
    either = []  # These could be results or running totals.
    if not grid.counted and totals:
        grid.columns[totals[0]] = "result"
        players = Counter(plain(line(n)) for line in grid.results for n in grid.having("player")[:1])
        either = totals[:1] if is_dated and players.total() > len(players) else []
    elif across and grid.having("total"):
        _ = grid.agrees_with("result", *across) or grid.agrees_with("running", *across)
    elif across and re.search(r"running total|cumulative", plain(grid.title)):
        grid.agrees_with("running", *across)
    elif re.search(r"\bytd\b|to.date", plain(grid.title)):
        either = across
    if grid.counted:
        # A column with gaps, such as top-ups, could agree by chance.
        full = [n for n in left[:TOP_LINES] if all(line(n) for line in grid.results)]
        checks = (n for n in (*full, *totals) if grid.columns[n] != "result")
        explained = [n for n in checks if grid.agrees_with("total", n) or grid.agrees_with("running", n)]
        left = [n for n in left if n not in explained]
    if left:
        choices = {words: columns_as(role, left[0]) for words, role in _MONEY.items()}
        if left[1:]:
            choices |= {f"All of {grid.named(*left)} are results": columns_as("result", *left)}
        return Unclear("column", f"What are the amounts under {grid.named(left[0])}?", choices)
    if either:
        choices = {words: columns_as(role, *either) for words, role in _KINDS.items()}
        return Unclear("column", f"Are the amounts under {grid.named(*either)} results, or running totals?", choices)
    gross = [n for n in grid.counted if n not in given and n not in across]
    if gross and (paid := grid.having("buy-in")) and not grid.having("cash-out"):
        choices = {"Yes": columns_as("result", *gross), "No, take it off": columns_as("cash-out", *gross)}
        return Unclear("column", f"Has {grid.named(*paid)} been taken off {grid.named(*gross)} already?", choices)
    return None


def _are_players(grid: Grid) -> bool:
    """The headings, if the host says so, or if the amounts on some line cancel."""
    if grid.counted and {*grid.counted} <= {*grid.answers.columns}:
        return True
    for line in grid.results:
        with suppress(Malformed):
            figures = list(grid.figures(line, grid.counted).values())
            if any(figures) and -len(figures) <= sum(figures) <= len(figures):
                return True
    return False


def _meaning(heading: str) -> ColumnRole | None:
    """Units in brackets and punctuation make no difference."""
    words = " ".join(re.findall(r"[^\W_]+|^#$", re.sub(r"\(.*\)|\[.*\]", "", plain(heading))))
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def _held(cells: list[str]) -> str:
    """What a column holds. One word all the way down is no player's name."""
    kinds = Counter(
        "amounts" if is_amount(cell) else "dates" if is_date(cell) and not cell.isalpha() else "words"
        for cell in set(cells)
        if any(map(str.isalnum, cell))
    )
    most = (
        "amounts" if kinds and 3 * kinds["amounts"] >= kinds.total() else max(kinds, key=kinds.__getitem__, default="")
    )
    return "" if most == "words" and kinds[most] == 1 < len(cells) else most


def _line_role(grid: Grid, line: Line) -> LineRole:
    if line.number <= grid.header.number or line.cells == grid.header.cells:
        return "headings" if line is grid.header else "out"
    players, dates = grid.having("player"), grid.having("date")
    own = [line(n) for n in players or dates if line(n)]
    for label in (*own, *map(line, dates), "" if own else next(filter(None, line.cells))):
        if re.fullmatch(SUMMARY, text := plain(label).strip(": ")) and label[0] != "'":
            return "out" if text in ("average", "avg", "check") else "total"
    if sum(map(bool, line.cells)) < 2 and not any(map(is_amount, line.cells)):
        return "out"
    return "results" if own or (not players and line is not grid.body[-1]) else "total"
