"""A night's ledger and the standings as CSV, which `reading` reads back."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from tableside.night.season.seasons import Sitting
from tableside.night.season.standings import board
from tableside.night.spreadsheets.cells import is_date, plain
from tableside.night.spreadsheets.guessing import SUMMARY
from tableside.night.state import Night
from tableside.poker.money import CENTS


def ledger_csv(night: Night) -> bytes:
    """Until the night is closed it has the buy-ins, and no results."""
    rows = []
    for name, player in night.people.items():
        net = night.results.get(name)
        taken = None if net is None else player.paid + net
        rows.append([_as_text(name), night.date, _money(player.paid), _money(taken), _money(net)])
    return _csv(["Player", "Date", "Buy-in", "Cash-out", "Net"], rows)


def standings_csv(sittings: Sequence[Sitting], snack_points: Mapping[str, int]) -> bytes:
    rows: list[list[object]] = [
        [
            _as_text(each.name),
            each.rank,
            _money(each.total),
            snack_points.get(each.name, 0),
            *(_money(sitting.nets.get(each.name)) for sitting in sittings),
        ]
        for each in board(sittings)
    ]
    played = {name for sitting in sittings for name in sitting.nets}
    blanks = [None] * len(sittings)
    rows += (
        [_as_text(name), None, None, points, *blanks] for name, points in snack_points.items() if name not in played
    )
    return _csv(["Player", "Rank", "Total", "Snack points", *(sitting.date for sitting in sittings)], rows)


def _as_text(name: str) -> str:
    """An apostrophe goes before a name that a spreadsheet would take for a formula, a number or a date."""
    text = plain(name)
    misread = re.match(r"""[-=+@"'\d.,($#]""", text) or re.fullmatch(f"true|false|{SUMMARY}", text.strip(": "))
    return f"'{name}" if misread or name[0] == "'" or (is_date(name) and not name.isalpha()) else name


def _money(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(CENTS.text(cents))


def _csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The name comes first and in quotes, so it stays one cell where a spreadsheet splits at semicolons."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([headings, *rows])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know that it is UTF-8.
