"""The ledger that Poker Now gives for a table. It has a line for each time that a player sat down."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from tableside.night.names import LONGEST_NAME, name_key
from tableside.night.season.seasons import Sitting, summed
from tableside.night.spreadsheets.asking import ColumnRole, LineRole
from tableside.night.spreadsheets.cells import Dates, plain
from tableside.night.spreadsheets.grid import Grid
from tableside.night.spreadsheets.lines import TOP_LINES, Line, Sheet, at, player_name
from tableside.poker.errors import Malformed

_NEEDED = ("player nickname", "player id", "net")
_TIMES = ("session start at", "session end at")
_ROLES: Mapping[str, ColumnRole] = {"player nickname": "player", "net": "result", **dict.fromkeys(_TIMES, "date")}
_BETWEEN_GAMES = timedelta(hours=8)


class _Seat(NamedTuple):
    began: datetime  # In UTC, or as it is written, so that it is the same wherever the file is read.
    ended: datetime
    is_utc: bool
    line: Line
    cents: Decimal


def find_header(lines: Sequence[Line]) -> Line | None:
    return next((line for line in lines[:TOP_LINES] if set(_NEEDED) <= set(_headings(line))), None)


def lay_out(grid: Grid) -> None:
    headings = _headings(grid.header)
    grid.columns = [_ROLES.get(heading, "out") for heading in headings]
    for line in grid.lines:
        is_seat = (
            line.number > grid.header.number and line(headings.index("player id")) and line.cells != grid.header.cells
        )
        role: LineRole = grid.answers.lines.get(line.number, "results") if is_seat else "out"
        grid.taken[line.number] = "headings" if line is grid.header else role


def read_ledger(grid: Grid, known_ids: Mapping[str, str]) -> Sheet:
    nickname, player_id, net = map(_headings(grid.header).index, _NEEDED)
    dates = Dates((line(n) for line in grid.results for n in grid.having("date")), grid.answers)
    seats = sorted((_seat(grid, line, net, dates) for line in grid.results), key=lambda seat: seat.began)
    if not seats or seats[0].began == datetime.max:
        raise Malformed("No line of this ledger has a player and a time.")
    sheet = Sheet("a Poker Now ledger")
    # The file does not say what its unit is, but there are no parts of a cent.
    sheet.in_cents = grid.answers.in_cents if all(seat.cents % 100 == 0 for seat in seats) else None
    names = {each: known_ids[each] for seat in seats if (each := seat.line(player_id)) in known_ids}
    for line in (seat.line for seat in seats):
        if line(player_id) not in names:
            with at(line, nickname):
                names[line(player_id)] = _own_name(player_name(line(nickname)), names, sheet.notes)
            if (name := names[line(player_id)]) in known_ids.values():
                sheet.notes.append(f"{name} has a new id at Poker Now, and is taken for the {name} on the board.")
    for game in _games(seats):
        first, ids = game[0], {seat.line(player_id): names[seat.line(player_id)] for seat in game}
        # Poker Now writes UTC, in which an American evening is the next day.
        day = (first.began + timedelta(minutes=grid.answers.utc_offset if first.is_utc else 0)).date().isoformat()
        nets = summed((ids[seat.line(player_id)], round(seat.cents / (100 if sheet.in_cents else 1))) for seat in game)
        sheet.sittings.append(Sitting(day, nets, began=first.began.isoformat(timespec="minutes"), ids=ids))
    return sheet


def _headings(line: Line) -> list[str]:
    return [plain(cell).replace("_", " ") for cell in line.cells]


def _seat(grid: Grid, line: Line, net: int, dates: Dates) -> _Seat:
    times, is_utc = [], False
    for n in filter(line, grid.having("date")):
        with at(line, n):
            times.append(_moment(line(n), dates))
        if zone := re.search(r":.*(?:z|utc|([+-])(\d\d):?(\d\d))$", plain(line(n))):
            ahead = timedelta(hours=int(zone[2] or 0), minutes=int(zone[3] or 0))
            times[-1], is_utc = times[-1] + (ahead if zone[1] == "-" else -ahead), True
    with at(line, net):
        if (cents := grid.amounts.read(line(net))) is None:
            raise Malformed("It has no net.")
    return _Seat(min(times, default=datetime.max), max(times, default=datetime.max), is_utc, line, cents)


def _moment(cell: str, dates: Dates) -> datetime:
    day, time = dates.read(cell), re.search(r"(\d{1,2}):(\d\d)[:\d. ]*(am|pm)?", plain(cell))
    if day.count("-") < 2:
        raise Malformed(f"{cell[:40]!r} has no day.")
    if not time:
        return datetime.fromisoformat(day)
    hours = int(time[1]) % 12 + (12 if time[3] == "pm" else 0) if time[3] else int(time[1])
    return datetime.fromisoformat(day) + timedelta(hours=hours, minutes=int(time[2]))


def _own_name(nickname: str, names: Mapping[str, str], notes: list[str]) -> str:
    """Two ids are kept apart, since names can be merged later and cannot be split."""
    taken = set(map(name_key, names.values()))
    if name_key(nickname) not in taken:
        return nickname
    name = next(each for n in count(2) if name_key(each := f"{nickname[: LONGEST_NAME - 6]} ({n})") not in taken)
    notes.append(f"Another player is also called {nickname}, and goes in as {name}. Merge the names if they are one.")
    return name


def _games(seats: Sequence[_Seat]) -> list[list[_Seat]]:
    """A table can be kept from week to week. A game ends when the money cancels and nobody comes for hours."""
    games: list[list[_Seat]] = [[]]
    ended, unsettled = seats[0].ended, Decimal()
    for seat in seats:
        if not unsettled and seat.began != datetime.max and seat.began - ended > _BETWEEN_GAMES:
            games.append([])
        games[-1].append(seat)
        ended, unsettled = max(ended, seat.ended), unsettled + seat.cents
    return games
