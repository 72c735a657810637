"""Side bets, and the names that a player is paid by."""

from tableside.night.events import HandlesGiven, SideBetPaid
from tableside.night.state import Night
from tableside.night.terms import check_amount
from tableside.poker.errors import Impossible
from tableside.poker.money import CENTS


def pay_side_bet(night: Night, event: SideBetPaid) -> Night:
    payer, payee = night.player(event.payer), night.player(event.payee)
    if night.kind == "friendly":
        raise Impossible("A friendly game has no ledger.")
    if payer is payee:
        raise Impossible("A side bet needs two players.")
    check_amount("A side bet", event.amount, night.chips if event.in_chips else {"cent": 1}, CENTS)
    if not event.in_chips:
        night = night.with_player(payer.name, side_bets=payer.side_bets - event.amount)
        return night.with_player(payee.name, side_bets=payee.side_bets + event.amount)
    if night.kind != "cash":
        raise Impossible("Tournament chips are not money, so a side bet goes into the settlement.")
    if payer.chips is not None and payer.chips < event.amount:
        raise Impossible(f"{payer.name} has only {night.money(payer.chips)} in chips.")
    for player, change in ((night.here(payer.name), -event.amount), (night.here(payee.name), event.amount)):
        if player.chips is not None:  # Otherwise it shows when the chips are counted.
            night.check_between_hands(player.name, "settle a side bet in chips")
            night = night.with_player(player.name, stack=player.stack + change)
    return night


def give_handles(night: Night, event: HandlesGiven) -> Night:
    """It cannot be undone, so it must not stand in the way of undoing the player's arrival."""
    name = night.spelt(event.name)
    return night.with_player(name, venmo=event.venmo, paypal=event.paypal) if name in night.people else night
