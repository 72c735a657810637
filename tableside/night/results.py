"""What the season keeps of a closed night. It is stored, so that the season never replays one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tableside.night.state import Night


class Finish(NamedTuple):
    place: int
    prize: int
    paid: int  # For the entry, rebuys and add-ons, without their bounties.
    knockouts: int = 0
    bounties: int = 0  # Won from others.


class HandCounts(NamedTuple):
    dealt: int = 0
    played: int = 0
    raised: int = 0
    showdowns: int = 0
    won: int = 0


@dataclass(frozen=True, slots=True)
class Results:
    """Money is in cents. A field is None where the first release stored nothing."""

    date: str
    kind: str
    nets: Mapping[str, int]  # Empty once the closing is undone.
    finishes: Mapping[str, Finish] | None = None
    buy_in: int = 0
    freeroll_of: int | None = None


def results_of(night: Night) -> Results:
    if not night.results:
        return Results(night.date, night.kind, {})
    return Results(night.date, night.kind, night.results, finishes(night), night.tournament.buy_in, night.freeroll_of)


def finishes(night: Night) -> dict[str, Finish]:
    """Of those who are out, and of all once it is over. Best first."""
    found = {}
    for name, place in night.places.items():
        player = night.people[name]
        paid = player.paid - night.tournament.bounty * (1 + player.rebuys)
        knockouts = sum(name in each.by for each in night.knockouts)
        found[name] = Finish(place, night.prizes_won[name], paid, knockouts, night.bounties_won[name])
    return found
