"""Amounts as people type them, and as the pages show them."""

import re
from decimal import Decimal

from tableside.poker.errors import Malformed
from tableside.poker.money import CENTS, Scale, parse_amount

MOST_UNITS = 10**9


def typed_amount(text: str, scale: Scale = CENTS) -> int:
    """Whole units. Money may be "$20", "20,50" or "25c". Tournament chips may be "1,000" or "1.5k"."""
    text = text.strip()
    if not scale.places and re.fullmatch(r"\d{1,3}[.,]\d{3}", text) and int(text[0]):
        amount = Decimal(re.sub("[.,]", "", text))  # whole chips have no decimals, so these are thousands
    elif not scale.places and re.fullmatch(r"[\d.,]+ ?k", text, re.IGNORECASE):
        amount = 1000 * parse_amount(text[:-1])
    else:
        amount = parse_amount(text)
    units = scale.units(amount)
    if units > MOST_UNITS:
        raise Malformed(f"{text[:40]!r} is too large: the most is {written(MOST_UNITS, scale)}.")
    return units


def typed_count(text: str, what: str) -> int:
    """A number of things, such as chips of one colour. Left blank, it is none."""
    if not re.fullmatch(r"\d{0,6}", text.strip()):
        raise Malformed(f"{what} must be a whole number under a million, not {text.strip()[:40]!r}.")
    return int(text.strip() or 0)


def written(units: int, scale: Scale = CENTS, sign: str = "") -> str:
    """Such as "$1,250.50", "−$5.00", "kr 20.00" or "10,000"."""
    space = "\u00a0" if sign[-1:].isalpha() or sign.endswith(".") else ""
    return f"{'−' if units < 0 else ''}{sign}{space}{Decimal(abs(units)).scaleb(-scale.places):,f}"
