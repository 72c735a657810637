"""Why the rules engine says no."""

from tableside.errors import TablesideError


class Malformed(TablesideError, ValueError):
    """Text that is not a card, an amount, a game or a hand history."""


class Impossible(TablesideError, ValueError):
    """Something that cannot happen at any table, such as one card in two hands or a bet of chips one lacks."""
