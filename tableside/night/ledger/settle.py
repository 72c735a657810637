"""The end of the night: sharing out a gap, and who pays whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

from tableside.night.ledger.entries import BOX, FUND, PAYMENTS, Transfer, credits_of, in_force
from tableside.night.ledger.links import links
from tableside.night.state import Night
from tableside.night.tournament.prizes import apportion
from tableside.poker.errors import Impossible

_EXACT = 12  # up to this many balances, the fewest transfers are found

Balances = tuple[tuple[str, int], ...]


class Line(NamedTuple):
    """Of the one list: a transfer between ids, which is still to pay unless it has a record."""

    transfer: Transfer
    at: int | None = None
    carried: bool = False


def share_gap(night: Night, among: Literal["everyone", "winners"]) -> dict[str, int]:
    """Everyone takes an equal part, or the winners take it in step with their winnings.

    Nobody gives up more than they cashed out.
    """
    weights = {name: 1 if among == "everyone" else net for name, net in night.nets.items()}
    weights = {name: weight for name, weight in weights.items() if weight > 0 and night.people[name].paid}
    if not weights:
        raise Impossible("Nobody is ahead tonight. Share the gap another way.")
    gap, capped = night.gap or 0, dict[str, int]()
    while weights:
        shares = dict(zip(weights, apportion(gap - sum(capped.values()), list(weights.values())), strict=True))
        most = {name: max(night.takings[name], 0) for name in weights}
        if not (over := {name: -most[name] for name, share in shares.items() if share < -most[name]}):
            return {name: share for name in night.people if (share := (capped | shares).get(name))}
        capped |= over
        weights = {name: weight for name, weight in weights.items() if name not in over}
    raise Impossible("The gap is more than they cashed out. Share it another way.")


def winnings(night: Night) -> dict[str, int]:
    """By id. Any added prize money comes from its fund."""
    return {**{night.people[name].id: net for name, net in night.nets.items()}, FUND: -sum(night.nets.values())}


def balances(night: Night) -> Counter[str]:
    """By id, what each account is still to get. A debt is negative, and so is the cash in the box."""
    found = Counter(winnings(night))
    found.update(credits_of(entry.transfer for entry in in_force(night.entries)))
    return found


def in_the_box(night: Night) -> int:
    return -balances(night)[BOX]


def due(night: Night) -> tuple[Transfer, ...]:
    """By id, all that is still to pay. It is empty until the night is closed."""
    return _clearing(night, ()) if night.closed else ()


def direct(night: Night) -> list[Transfer]:
    """A debt with somebody who did not play stays between the two, since nobody else has trusted them with it."""
    pooled = {BOX, *winnings(night)} if night.nets else set()
    owed = Counter[tuple[str, str]]()
    for entry in in_force(night.entries):
        if not {entry.giver, entry.taker} <= pooled:
            owed[entry.taker, entry.giver] += entry.cents
            owed[entry.giver, entry.taker] -= entry.cents
    return [Transfer(*pair, cents) for pair, cents in owed.items() if cents > 0]


def settlement(night: Night) -> tuple[Transfer, ...]:
    """By name, all that is still to pay."""
    return tuple(named(night, line.transfer) for line in lines(night) if line.at is None)


def amends(night: Night) -> tuple[Transfer, ...]:
    """By name, what a correction since the closing leaves to pay, if all had settled up before it."""
    return tuple(named(night, line.transfer) for line in amending(night) if line.at is None)


def lines(night: Night) -> list[Line]:
    """What has been paid, and what has not."""
    return _with_payments(night, due(night), 0)


def amending(night: Night) -> list[Line]:
    if night.corrected_at is None:
        return []
    return _with_payments(night, _clearing(night, night.unticked), night.corrected_at)


def named(night: Night, transfer: Transfer) -> Transfer:
    return Transfer(night.accounts[transfer.payer], night.accounts[transfer.payee], transfer.cents)


def as_text(night: Night) -> str:
    """For the group chat."""
    text = [f"Poker, {night.date}"]
    for line in lines(night):
        payer, payee, cents = named(night, line.transfer)
        done = "" if line.at is None else " (next time)" if line.carried else " (paid)"
        text.append(f"{payer} pays {payee} {night.money(cents)}{done}")
        text += [] if done else [f"  {link}" for link in links(night, line.transfer.payee, cents).values()]
    return "\n".join(text if text[1:] else [*text, "Nobody owes anything."])


def _with_payments(night: Night, unpaid: Sequence[Transfer], since: int) -> list[Line]:
    """In an order that a tick does not change."""
    paid = (entry for entry in in_force(night.entries) if entry.kind in PAYMENTS and entry.at > since)
    found = [*(Line(entry.transfer, entry.at, entry.kind == "carried") for entry in paid), *map(Line, unpaid)]
    return sorted(found, key=lambda line: ((each := named(night, line.transfer)).payer, -each.cents, each.payee))


def _clearing(night: Night, also_paid: Sequence[Transfer]) -> tuple[Transfer, ...]:
    """People pay from the list as they last saw it, so it stays as it is for as long as it clears every balance."""
    apart = [each for each in direct(night) if each not in also_paid]
    left = balances(night)
    left.update(credits_of((*apart, *also_paid)))
    listed = tuple(each for each in night.listed if each not in apart)
    cleared = left.copy()
    cleared.update(credits_of(listed))
    return (*apart, *(transfers(left) if any(cleared.values()) else listed))


def transfers(nets: Mapping[str, int]) -> tuple[Transfer, ...]:
    """A group whose nets cancel needs one transfer fewer than it has members, so the most groups need the fewest."""
    return _transfers(tuple((name, net) for name, net in nets.items() if net))


@lru_cache(maxsize=8)
def _transfers(balances: Balances) -> tuple[Transfer, ...]:
    groups: list[Balances] = []
    for size in (2, 3):
        for group in combinations(balances, size) if size == 2 or len(balances) > _EXACT else ():
            if not sum(net for _, net in group) and all(member in balances for member in group):
                groups.append(group)
                balances = tuple(member for member in balances if member not in group)
    groups += _most_groups(balances) if len(balances) <= _EXACT else [balances]
    return tuple(sorted((paid for group in groups for paid in _pay(group)), key=lambda paid: (paid.payer, -paid.cents)))


def _most_groups(balances: Balances) -> list[Balances]:
    """Each subset is a bit mask, and `most` is how many cancelling groups it can be parted into."""
    totals = [0]
    for _, net in balances:
        totals += [total + net for total in totals]
    bits = [1 << index for index in range(len(balances))]
    most = [0] * len(totals)
    for mask in range(1, len(totals)):
        most[mask] = max(most[mask ^ bit] for bit in bits if mask & bit) + (0 if totals[mask] else 1)
    groups: list[Balances] = []
    mask = len(totals) - 1
    while mask:
        if totals[mask] == 0:
            groups.append(())
        _, bit = max((most[mask ^ bit], bit) for bit in bits if mask & bit)
        groups[-1] += (balances[bits.index(bit)],)
        mask ^= bit
    return groups


def _pay(group: Balances) -> list[Transfer]:
    left, paid = dict(group), []
    while any(left.values()):
        payer, payee = min(left, key=lambda name: left[name]), max(left, key=lambda name: left[name])
        cents = min(-left[payer], left[payee])
        paid.append(Transfer(payer, payee, cents))
        left[payer] += cents
        left[payee] -= cents
    return paid
