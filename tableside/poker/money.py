"""Typed amounts to whole units and back. Inside the engine, money is always an int."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from tableside.poker.errors import Malformed

LARGEST_AMOUNT = 10**12

_CENT_SIGN = "[¢￠]"
_PLAIN = r"(?P<whole>[0-9]*)(?:[.,](?P<cents>[0-9]+))?"
_GROUPED = (
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,' ])[0-9]{3}(?:(?P=gap)[0-9]{3})*)(?:(?!(?P=gap))[.,](?P<cents>[0-9]+))?"
)


def parse_amount(text: str) -> Decimal:
    """Read "20", "$20", "20,50", "1,234.50" or "25c". Decimals are kept as typed, so "20.00" counts in cents."""
    typed = repr(text.strip()[:40])
    if cents_alone := re.fullmatch(rf"(\d{{1,3}}) ?(?:{_CENT_SIGN}|[cp])", text.strip(), re.IGNORECASE):
        return Decimal(cents_alone[1]).scaleb(-2)
    if re.search(_CENT_SIGN, text):
        raise Malformed(f"{typed} could be cents or a part of one. Type it as 0.25 or 25c.")
    signs = "".join(char for char in set(text) if unicodedata.category(char) == "Sc")
    number = " ".join("".join(str(unicodedata.decimal(char, char)) for char in text.strip().strip(signs)).split())
    if number.startswith(("-", "−")):
        raise Malformed(f"{typed} is negative, and an amount cannot be.")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", number):
        digits = re.sub("[.,]", "", number)
        raise Malformed(f"{typed} could be thousands or decimals. Type {digits}, or use at most two decimals.")
    match = re.fullmatch(_PLAIN, number) or re.fullmatch(_GROUPED, number)
    if not match or not number:
        raise Malformed(f"{typed} is not an amount. Type a number such as 20 or 12.50.")
    whole, cents = re.sub("[^0-9]", "", match["whole"]) or "0", match["cents"]
    if cents and len(cents) > 2:
        raise Malformed(f"{typed} has more than two decimals.")
    amount = Decimal(f"{whole}.{cents}" if cents else whole)
    if amount > LARGEST_AMOUNT:
        raise Malformed(f"{typed} is too large: the most is {LARGEST_AMOUNT}.")
    return amount


@dataclass(frozen=True, slots=True)
class Scale:
    """How many decimals one unit stands for: 0 for whole chips, 2 for cents."""

    places: int = 0

    @classmethod
    def fitting(cls, amounts: Iterable[Decimal]) -> "Scale":
        """Whole chips if no amount is written with decimals, and otherwise cents or finer."""
        places = max((-int(amount.as_tuple().exponent) for amount in amounts), default=0)
        return cls(max(places, 2) if places > 0 else 0)

    def units(self, amount: Decimal) -> int:
        units = amount.scaleb(self.places)
        if units != units.to_integral_value():
            raise Malformed(f"{amount} is finer than the smallest unit, {self.text(1)}.")
        return int(units)

    def text(self, units: int) -> str:
        return f"{Decimal(units).scaleb(-self.places):f}"

    def texts(self, amounts: Mapping[str, int]) -> dict[str, str]:
        return {name: self.text(units) for name, units in amounts.items()}


WHOLE = Scale(0)
CENTS = Scale(2)
