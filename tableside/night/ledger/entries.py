"""The entries in a night's accounts. Each has two sides, so the balances always add up to nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

# The accounts that are nobody's. A player's id always ends in a number.
BOX, FUND = "box", "fund"
NAMES = {BOX: "The box", FUND: "The fund for added prize money"}

# "tab" and "box" are buy-ins. "tick" and "amend" are the payments of format 2, which had two lists.
EntryKind = Literal["tab", "box", "cost", "brought", "paid", "carried", "tick", "amend"]
PAYMENTS: tuple[EntryKind, ...] = ("paid", "carried", "tick", "amend")


class Transfer(NamedTuple):
    payer: str
    payee: str
    cents: int


class LedgerEntry(NamedTuple):
    """The giver handed over money, or something worth it, and the taker owes that much more."""

    at: int  # the index of its record
    kind: EntryKind
    giver: str
    taker: str
    cents: int

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.giver, self.taker, self.cents)


def in_force(entries: Sequence[LedgerEntry]) -> list[LedgerEntry]:
    """A tick of format 2 was on a running total between two players, so it takes in their earlier ones."""
    ticks = [entry for entry in entries if entry.kind in ("tick", "amend")]
    taken_in = {
        early
        for n, late in enumerate(ticks)
        for early in ticks[:n]
        if {early.giver, early.taker} == {late.giver, late.taker} and late.kind in ("tick", early.kind)
    }
    return [entry for entry in entries if entry.kind != "tab" and entry not in taken_in]


def credits_of(transfers: Iterable[Transfer]) -> Counter[str]:
    """What they add to each balance."""
    credit = Counter[str]()
    for payer, payee, cents in transfers:
        credit[payer] += cents
        credit[payee] -= cents
    return credit
