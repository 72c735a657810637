"""Venmo and PayPal.Me: the names that players give, and the links that pay them."""

import re
from urllib.parse import urlencode

from tableside.night.state import Night
from tableside.poker.errors import Malformed
from tableside.poker.money import CENTS

_NAME = r"@?([A-Za-z0-9_-]{1,30})"
_PROFILES = {
    "Venmo": rf"(?:account\.)?venmo\.com/(?:u/)?{_NAME}",
    "PayPal": rf"(?:paypal\.me|paypal\.com/paypalme)/{_NAME}(?:/[\d.,]+[a-z]*)?",
}
_NO_NAMES = r"code|u|pay|\d{1,4}(?:[A-Z]{3})?"  # other parts of those links
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD"}
_CURRENCIES |= {
    "NZ$": "NZD",
    "R$": "BRL",
    "MX$": "MXN",
    "HK$": "HKD",
    "S$": "SGD",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "₪": "ILS",
}
_CURRENCIES |= {code: code for code in (*_CURRENCIES.values(), "CHF", "SEK", "NOK", "DKK", "PHP", "THB")}


def handle(typed: str, service: str) -> str:
    """From "@ann", or from the address of a profile."""
    if not (text := typed.strip()):
        return ""
    profile = rf"(?:https?://)?(?:www\.)?{_PROFILES[service]}/?(?:[?#]\S*)?"
    found = re.fullmatch(_NAME, text) or re.fullmatch(profile, text, re.IGNORECASE)
    if not found or not _is_name(found[1]):
        raise Malformed(
            f"That has no {service} name in it. Type the name on the profile: up to 30 letters, digits, dashes and "
            "underscores."
        )
    return found[1]


def links(night: Night, payee: str, cents: int) -> dict[str, str]:
    """Where the account with this id can be paid. A sign that names no one currency gets a link with no amount."""
    player = next((each for each in night.people.values() if each.id == payee), None)
    amount, currency, found = CENTS.text(cents), _CURRENCIES.get(night.currency.upper()), {}
    if player and _is_name(player.venmo) and currency == "USD":
        query = urlencode({"txn": "pay", "amount": amount, "note": night.date})
        found["venmo"] = f"https://venmo.com/{player.venmo}?{query}"
    if player and _is_name(player.paypal):
        found["paypal"] = f"https://paypal.me/{player.paypal}" + (f"/{amount}{currency}" if currency else "")
    return found


def _is_name(text: str) -> bool:
    return bool(text) and not re.fullmatch(_NO_NAMES, text)
