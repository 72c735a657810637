"""What requests about payments and shared costs write in the night."""

from tableside.app.night import actions
from tableside.app.night.terms import amount
from tableside.night import fold
from tableside.night.events import CashedOut, CostShared, NightEvent, Paid
from tableside.night.ledger import settle
from tableside.night.ledger.entries import BOX
from tableside.night.state import Night, Objection
from tableside.poker.errors import Impossible
from tableside.referee.table.night_log import NightLog

_LONGEST_COST = 40


def events_for(action: actions.Paying, night: Night) -> list[NightEvent]:
    if isinstance(action, actions.SettledUp):
        if not night.unticked:
            raise Impossible("No list from before a correction is waiting to be ticked.")
        return [Paid(*each) for each in night.unticked]
    payer, cents = _account(action.payer, night), amount("The amount", action.amount)
    if payer == BOX and cents > (held := settle.in_the_box(night)) and not action.let_stand:
        raise Objection(f"The box holds only {night.money(max(0, held))}.")
    if isinstance(action, actions.Pay):
        return [Paid(payer, _account(action.payee, night), cents, let_stand=action.let_stand)]
    what = " ".join("".join(char if char.isprintable() else " " for char in action.what).split())
    if not 0 < len(what) <= _LONGEST_COST:
        raise Impossible(f"Say what it was for, in up to {_LONGEST_COST} characters.")
    among = tuple(dict.fromkeys(_account(name, night) for name in action.among))
    return [CostShared(what, payer, cents, among, action.let_stand)]


def from_the_box(cashed: CashedOut, night: Night) -> list[NightEvent]:
    night = fold.apply(night, cashed)
    account = night.people[cashed.name].id
    cents = min(settle.balances(night)[account], settle.in_the_box(night))
    return [Paid(BOX, account, cents)] if cents > 0 else []


def ticked(action: actions.Tick, log: NightLog) -> NightLog:
    """A tick is a payment, and taking it off strikes that payment out."""
    night, asked = log.night, (action.payer, action.payee, amount("The amount", action.amount))
    listed = [*settle.lines(night), *settle.amending(night)] if night.closed else []
    found = [line for line in listed if settle.named(night, line.transfer) == asked]
    if not found:
        raise Impossible("That transfer is not on the list. Look again.")
    if action.paid:
        unpaid = next((line for line in found if line.at is None), None)
        if not unpaid and all(line.carried != action.carried for line in found):
            raise Impossible(f"That transfer has been {'paid' if action.carried else 'carried to the next night'}.")
        return log.after(Paid(*unpaid.transfer, carried=action.carried)) if unpaid else log
    done = [line.at for line in found if line.at is not None and line.carried == action.carried]
    return log.without(max(done)) if done else log


def _account(name: str | None, night: Night) -> str:
    return BOX if name is None else night.account_of(name) or night.player(name).id
