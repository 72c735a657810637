"""An import's answers from the query, and its preview or its question as JSON."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from tableside.app.loop import Json
from tableside.app.season.importing import BadSheet, Import, Opened
from tableside.night.season.seasons import totals
from tableside.night.season.standings import clashes, ranks
from tableside.night.spreadsheets.asking import Answers, ColumnRole, LineRole, Order
from tableside.night.spreadsheets.cells import FIRST_YEAR, LAST_YEAR
from tableside.poker.errors import Malformed
from tableside.poker.money import CENTS

_HALF_A_DAY = 720  # Minutes.
_NOTES = 20
_CELLS_SHOWN = 3_000


def answers_in(query: Mapping[str, str]) -> Answers:
    def one_of(key: str, values: Sequence[str]) -> Any:
        if (value := query.get(key) or None) not in (None, *values):
            raise Malformed(f"{key}: give {' or '.join(map(repr, values))}.")
        return value

    def numbered(prefix: str, roles: Sequence[str]) -> dict[int, Any]:
        found = (re.fullmatch(rf"{prefix}([0-9]{{1,7}})", key) for key in query if query[key])
        return {int(each[1]): one_of(each[0], roles) for each in found if each}

    currency, new_year = query.get("currency"), one_of("new_year", ("yes", "no"))
    if currency and (len(currency := currency.strip()) > 3 or not currency.isprintable()):
        raise Malformed("A currency's sign has at most three characters.")
    offset = int(found[0]) if (found := re.fullmatch(r"[-+ ]?[0-9]{1,6}", query.get("utc_offset", ""))) else 0
    return Answers(
        year=typed_year(query.get("year", "")),
        first=one_of("first", get_args(Order)),
        in_cents=one_of("unit", ("cents", "whole")) != "whole",
        utc_offset=min(max(offset, -_HALF_A_DAY), _HALF_A_DAY + 120),
        new_year=new_year and new_year == "yes",
        sheet=query.get("sheet", ""),
        currency=currency,
        columns={n - 1: role for n, role in numbered("column", get_args(ColumnRole)).items()},
        lines=numbered("line", get_args(LineRole)),
        retyped={key.removeprefix("retype:"): query[key].strip() for key in query if re.match("retype:.", key, re.S)},
    )


def typed_year(text: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not (text.isdecimal() and len(text) == 4 and FIRST_YEAR <= int(text) <= LAST_YEAR):
        raise Malformed(f"A year has four digits, from {FIRST_YEAR} to {LAST_YEAR}.")
    return int(text)


def refusal_json(error: BadSheet) -> Json:
    described = {"error": str(error), **_opened(error.opened)}
    if not (unclear := error.unclear):
        return described
    choices = [{"text": text, "answer": answer} for text, answer in unclear.choices.items()]
    return described | {"question": unclear.question, "choices": choices, "cell": unclear.cell}


def preview_json(read: Import) -> Json:
    seasons, sheet, fresh = read.seasons, read.sheet, read.entry.sittings
    after = seasons.after(read.entry)
    added, now = totals(map(after.respelt, fresh)), totals(after.sittings(None, read.currency))
    known = set(map(after.spelt, seasons.players))
    sent, new = (sum(len(each.nets) for each in sittings) for sittings in (sheet.sittings, fresh))
    twice = [
        f"{name} already has an amount for {date}, and this is added on top." for name, date in clashes(seasons, fresh)
    ]
    return _opened(read.opened) | {
        "step": len(seasons.records),
        "layout": sheet.layout,
        "unit": None if sheet.in_cents is None else "cents" if sheet.in_cents else "whole",
        "currency": read.currency,
        "results": new,
        "already_in": sent - new,
        "from": fresh[0].date if fresh else None,
        "to": fresh[-1].date if fresh else None,
        "sum": CENTS.text(sum(added.values())),
        "players": [
            {"name": name, "new": name not in known, **CENTS.texts({"added": added[name], "all_time": now[name]})}
            for name in ranks(added)
        ],
        "warnings": _first(twice),
        "notes": _first(sheet.notes),
    }


def _opened(opened: Opened) -> Json:
    """Of a long sheet: its top, its end, and between them the lines that are not results."""
    if not (grid := opened.grid):
        return {"sheet": opened.name, "sheets": opened.names, "grid": None}
    most = min(max(_CELLS_SHOWN // (len(grid.columns) or 1), 10), 200)
    odd = [line for line in grid.lines[most // 2 : -3] if grid.taken[line.number] != "results"][: most // 2]
    shown = grid.lines if len(grid.lines) <= most else [*grid.lines[: most // 2], *odd, *grid.lines[-3:]]
    lines = [
        {"line": line.number, "as": grid.taken[line.number], "cells": [cell[:60] for cell in line.cells]}
        for line in shown
    ]
    described = {"columns": grid.columns, "lines": lines, "more": len(grid.lines) - len(lines), "fixed": grid.is_ledger}
    return {"sheet": opened.name, "sheets": opened.names, "grid": described}


def _first(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _NOTES else [*lines[:_NOTES], f"And {len(lines) - _NOTES} more."]
