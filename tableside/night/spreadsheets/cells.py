"""Dates and amounts as spreadsheets save them. Where a cell can be read two ways, the rest of its file decides."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cache

from dateutil.parser import parse, parserinfo

from tableside.night.amounts import MOST_UNITS
from tableside.night.spreadsheets.asking import Answers, Choices, Unclear
from tableside.poker.errors import Malformed
from tableside.poker.money import CENTS, parse_amount

FIRST_YEAR, LAST_YEAR = 1950, 2199

_NUMBER = r"(?:\d{4}|\d\d?(?:st|nd|rd|th)?)"
_WEEKDAY = r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[., ]*"
_TIME = r"[ t,]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$"
_NUMBERS = r"(\d{1,2})([-/.]) ?(\d{1,2})(?:\2 ?(\d{4}|\d\d)?)?"
_SERIAL = r"[3-5]\d{4}"  # a date with its format lost: days from 1899-12-30, which is 1982 to 2064
_OF_A_YEAR = r"(?:totals?|net|profit|results?|season)"
_CURRENCY = r"usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|pln|czk|inr|jpy|kr\.?|zł|kč|(?:us|ca|au|nz|hk|[acr])(?=\$)"
_SIGNS = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£"}
_ORDERS: Choices = {"The day is first": {"first": "day"}, "The month is first": {"first": "month"}}
_ABSENT = ("", "-", "--", "x", "na", "n/a", "dnp", "absent")
_DASHES = str.maketrans("−–—‐‑’", "-----'")


def plain(cell: str) -> str:
    """Small letters, single spaces, ASCII digits and dashes, and no marks of direction."""
    text = unicodedata.normalize("NFKC", cell[:200]).casefold().translate(_DASHES)
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(char, char)) for char in text if unicodedata.category(char) != "Cf")
    return " ".join(text.split()).removeprefix("'")


def checked_day(text: str) -> str:
    """For a date that a page sends."""
    if not (match := re.fullmatch(r"([0-9]{4})-([0-9]{2})-([0-9]{2})", text)):
        raise Malformed("A date is written as 2026-12-25.")
    return _written(text, *map(int, match.groups()))


def is_date(cell: str) -> bool:
    """By its shape alone."""
    text = _bare(cell)
    return bool(_year_first(text) or re.fullmatch(f"{_NUMBERS}|{_SERIAL}", text) or _is_worded(text))


class Dates:
    """Read in the sheet's order, since a date with no year follows on from the one before it."""

    def __init__(self, cells: Iterable[str], answers: Answers) -> None:
        self._answers, self._parts = answers, cache(self._parsed)
        self._last: tuple[str, int] | None = None  # A date with no year, and its month.
        self._years_on = 0
        pairs = [
            (int(found[1]), int(found[3])) for cell in set(cells) if (found := re.fullmatch(_NUMBERS, _bare(cell)))
        ]
        day_first, month_first = any(a > 12 >= b for a, b in pairs), any(b > 12 >= a for a, b in pairs)
        self._first = answers.first or (None if day_first == month_first else "day" if day_first else "month")

    def year(self, reason: str) -> int:
        if self._answers.year is None:
            raise Unclear("year", f"{reason} Say which year it is for.")
        return self._answers.year

    def read(self, cell: str) -> str:
        """As 2026-12-25, or 2026-12 or 2026 where that is all it says."""
        year, *rest = self._parts(cell)
        return _written(cell, year or self._following(cell, rest[0]), *rest)

    def _following(self, cell: str, month: int) -> int:
        year, (before, was) = self.year(f"{cell!r} has no year."), self._last or (cell, month)
        self._last = cell, month
        if abs(month - was) > 6 and self._answers.new_year is not False:
            step = 1 if month < was else -1
            if self._answers.new_year is None:
                choices = {
                    f"{before} in {each}, {cell} in {each + step}": {"new_year": "yes", "year": str(each)}
                    for each in (year, year - step)
                } | {f"Both in {year}": {"new_year": "no"}}
                raise Unclear("new_year", f"Is there a new year between {before!r} and {cell!r}?", choices)
            self._years_on += step
        return year + self._years_on

    def _parsed(self, cell: str) -> list[int]:
        """The year or else 0, and then the month and the day if it has them."""
        text = _bare(cell)
        if parts := _year_first(text):
            return parts
        if re.fullmatch(_SERIAL, text):
            return list((date(1899, 12, 30) + timedelta(int(text))).timetuple()[:3])
        if found := re.fullmatch(_NUMBERS, text):
            a, b, year = int(found[1]), int(found[3]), found[4] or ""
            # No country writes the month first with dots.
            first = "day" if found[2] == "." or a == b else self._first
            if first is None:
                raise Unclear("first", f"{cell!r} could have the day or the month first. Say which.", _ORDERS)
            century = 0 if len(year) != 2 else 1900 if int(year) >= 70 else 2000
            return [century + int(year or 0), *((b, a) if first == "day" else (a, b))]
        if _is_worded(text):
            if re.fullmatch(r"[a-z]+-\d\d", text):
                raise Malformed(f"{cell!r} could end in a day or a year. Write it as 2026-12-25.")
            try:
                # What the cell leaves out comes from the default, and so differs between the two.
                one, other = (parse(text, default=default) for default in (datetime(2000, 1, 1), datetime(2004, 1, 2)))
            except ValueError as error:
                raise _not_in_calendar(cell) from error
            return [one.year if one.year == other.year else 0, one.month, one.day][: 3 if one.day == other.day else 2]
        raise Malformed(f"{cell[:40]!r} is not a date. Write it as 2026-12-25.")


def _bare(cell: str) -> str:
    text = re.sub(_TIME, "", re.sub(_WEEKDAY, "", plain(cell)))
    found = re.fullmatch(rf"{_OF_A_YEAR} (\d{{4}})|(\d{{4}}) {_OF_A_YEAR}", text)
    return found[1] or found[2] if found else text


def _year_first(text: str) -> list[int]:
    found = re.fullmatch(r"((?:19|2[01])\d\d)(?:[-/.年] ?(\d{1,2})(?:[-/.月] ?(\d{1,2})[.日]?)?|(\d\d)(\d\d))?", text)
    return [int(part) for part in found.groups() if part] if found else []


def _is_worded(text: str) -> bool:
    found = re.fullmatch(rf"(?:{_NUMBER}\W*(?:of )?)?([a-z]{{3,9}})(?:\W*{_NUMBER}){{0,2}}\W*", text)
    return bool(found and parserinfo().month(found[1]))


def _not_in_calendar(cell: str) -> Malformed:
    return Malformed(f"{cell[:40]!r} is not a date in the calendar, from {FIRST_YEAR} to {LAST_YEAR}.")


def _written(cell: str, year: int, month: int | None = None, day: int | None = None) -> str:
    real = FIRST_YEAR <= year <= LAST_YEAR and (month is None or 1 <= month <= 12)
    if not real or (month and day is not None and not 1 <= day <= monthrange(year, month)[1]):
        raise _not_in_calendar(cell)
    return "-".join(f"{part:02}" for part in (year, month, day) if part)


def is_amount(cell: str) -> bool:
    number = _unsigned(cell)[1]
    is_number = re.fullmatch(r"[\d.,' ]*\d(e[-+]?\d\d?)?", number)
    return bool(is_number) and not re.fullmatch(r"\d+\. ?\d\d?\. ?\d+", number)


def currency_in(cell: str) -> str:
    """Its sign or code, if it has one."""
    text = plain(cell)
    code = re.search(rf"(?<![a-z])({_CURRENCY})(?![a-z])\$?", text)
    sign = code[0] if code else next((char for char in text if unicodedata.category(char) == "Sc" and char != "¢"), "")
    return _SIGNS.get(sign) or (sign.strip(".") if sign.startswith(("kr", "zł")) else sign.upper())


class Amounts:
    def __init__(self, cells: Iterable[str], separator: str) -> None:
        endings = (re.search(r"([.,])(\d{1,2}|\d{4,})$", _unsigned(cell)[1]) for cell in set(cells) if is_amount(cell))
        self._marks = {found[1] for found in endings if found}
        self._separator = separator
        self.read = cache(self._read)

    def _read(self, cell: str) -> Decimal | None:
        """In cents, with any part of one that a formula left. None is for a player who was not there."""
        sign, number = _unsigned(cell)
        if plain(cell) in _ABSENT:
            return None
        if number == "-":  # the accounting format's nothing, as in "$ -"
            return Decimal(0)
        found = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", number)
        # With no decimals to go by: where commas part the cells, they are not the decimal mark.
        if found and len(self._marks) != 1 and (self._marks or found[1] != self._separator):
            raise Malformed(f"{cell!r} could be thousands or decimals. Write it with two decimals.")
        if found and found[1] not in self._marks:
            number = number.replace(found[1], "")
        if re.fullmatch(r"\d+[.,]\d{3,}|\d+([.,]\d+)?e[-+]?\d\d?", number):
            amount = Decimal(number.replace(",", "."))
        elif is_amount(number) and number == _unsigned(number)[1]:
            amount = parse_amount(number)
        else:
            raise Malformed(f"{cell[:40]!r} is not an amount. Write it as 12.50 or -5.")
        if 100 * amount > MOST_UNITS:
            raise Malformed(f"{cell[:40]!r} is too large: the most is {CENTS.text(MOST_UNITS)}.")
        return sign * round(100 * amount, 4)


def _unsigned(cell: str) -> tuple[int, str]:
    text = re.sub(_CURRENCY, "", plain(cell))
    text = re.sub(r"(?<![\d.,])\d{1,3} ?¢", lambda cents: str(parse_amount(cents[0])), text)
    text = "".join(char for char in text if char == "¢" or unicodedata.category(char) != "Sc").strip()
    text = re.sub(r"(?<=\d)[.,]-$", "", text)  # "5,-" is five and no cents
    if found := re.fullmatch(r"\((.+)\)|-(.+)|(.+)-", text):
        return -1, found[found.lastindex or 0].strip()
    return 1, text.removeprefix("+").strip()
