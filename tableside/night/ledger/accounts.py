"""Payments, shared costs, and debts that go from one night to the next."""

from dataclasses import replace

from tableside.night.events import CostShared, DebtBrought, Paid, TransferTicked
from tableside.night.ledger import settle
from tableside.night.ledger.entries import BOX, FUND, EntryKind, Transfer
from tableside.night.state import Night
from tableside.night.terms import check_amount
from tableside.night.tournament.prizes import apportion
from tableside.poker.errors import Impossible
from tableside.poker.money import CENTS

_CENT = {"cent": 1}


def pay(night: Night, event: Paid) -> Night:
    _check_accounts(night, event.payer, event.payee)
    check_amount("A payment", event.cents, _CENT, CENTS)
    if event.payer == event.payee:
        raise Impossible("A payment needs two sides.")
    if event.carried and {event.payer, event.payee} & {BOX, FUND}:
        raise Impossible("Only a debt between two players can be carried to the next night.")
    return _paid(night, "carried" if event.carried else "paid", Transfer(event.payer, event.payee, event.cents))


def tick(night: Night, event: TransferTicked) -> Night:
    """It meant nothing for a name that nobody had."""
    ids = {name: account for account, name in night.accounts.items()}
    if event.payer not in ids or event.payee not in ids:
        return night
    transfer = Transfer(ids[event.payer], ids[event.payee], event.cents)
    others = (each for each in night.entries if each.kind not in ("tick", "amend") or each.transfer != transfer)
    night = replace(night, entries=tuple(others))
    if not event.paid:
        return night
    return _paid(night, "tick" if transfer in settle.transfers(settle.winnings(night)) else "amend", transfer)


def share_cost(night: Night, event: CostShared) -> Night:
    if night.kind == "friendly":
        raise Impossible("A friendly game has no ledger.")
    _check_accounts(night, event.payer, *event.among)
    check_amount("A cost", event.cents, _CENT, CENTS)
    if not event.among:
        raise Impossible("Say who shares it.")
    shares = zip(event.among, apportion(event.cents, [1] * len(event.among)), strict=True)
    for account, share in shares:
        if account != event.payer:
            night = night.with_entry("cost", event.payer, account, share)
    return night


def bring_debt(night: Night, event: DebtBrought) -> Night:
    if event.currency != night.currency:
        return replace(night, other_debts=(*night.other_debts, event))
    night, payer = night.with_account(event.payer)
    night, payee = night.with_account(event.payee)
    return night.with_entry("brought", payee, payer, event.cents)


def left_over(night: Night) -> list[Paid]:
    """Debts that were brought to a night which could not settle them, and so go on to the next unasked."""
    brought = [{each.giver, each.taker} for each in night.entries if each.kind == "brought"]
    return [Paid(*each, carried=True) for each in settle.direct(night) if {each.payer, each.payee} in brought]


def carried_on(night: Night) -> list[DebtBrought]:
    carried = (settle.named(night, each.transfer) for each in night.entries if each.kind == "carried")
    return [*night.other_debts, *(DebtBrought(*each, night.currency, night.date) for each in carried)]


def _paid(night: Night, kind: EntryKind, transfer: Transfer) -> Night:
    due = settle.due(night)
    if transfer in due:
        night = replace(night, listed=tuple(each for each in due if each != transfer), unticked=())
    night = replace(night, unticked=tuple(each for each in night.unticked if each != transfer))
    return night.with_entry(kind, *transfer)


def _check_accounts(night: Night, *accounts: str) -> None:
    if not all(account in night.accounts for account in accounts):
        raise Impossible("A payment or a shared cost names somebody who has no account tonight.")
