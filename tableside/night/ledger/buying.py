"""Money in: buy-ins, entries, rebuys and add-ons."""

from dataclasses import replace

from tableside.night.events import BoughtIn, BuyInCorrected, Rebought, RebuyAsked
from tableside.night.ledger import counts
from tableside.night.ledger.ending import credit
from tableside.night.ledger.entries import BOX, LedgerEntry
from tableside.night.state import Night, Objection, Player
from tableside.night.terms import SEATS, check_amount
from tableside.night.tournament import clock
from tableside.poker.errors import Impossible
from tableside.poker.words import counted


def buy_in(night: Night, event: BoughtIn) -> Night:
    if night.kind != "cash":
        raise Impossible("Chips are bought by the amount only in a cash game.")
    player = night.here(event.name)
    if not event.folded:
        night.check_between_hands(player.name, "buy chips", event.let_stand)
    check_amount("A buy-in", event.amount, night.chips, night.scale)
    if not event.let_stand:
        check_limits(night, event.amount)
    return replace(_bought(night, player.name, event.amount, event.amount, in_box=event.in_box), gap_shares={})


def check_limits(night: Night, cents: int) -> None:
    if not night.cash.least_buy_in <= cents <= night.cash.most_buy_in:
        limits = f"{night.money(night.cash.least_buy_in)} to {night.money(night.cash.most_buy_in)}"
        raise Objection(f"A buy-in is from {limits}, and this one is {night.money(cents)}.")


def purchases(night: Night) -> dict[int, LedgerEntry]:
    """Each buy-in, entry, rebuy and add-on as it now stands, by the index of its record."""
    return {entry.at: entry for entry in night.entries if entry.kind in ("box", "tab")}


def correct_buy_in(night: Night, event: BuyInCorrected) -> Night:
    player, was = night.player(event.name), purchases(night).get(event.index)
    if not was or was.giver != player.id:
        raise Impossible("That entry is not a buy-in.")
    is_format_2 = event.counted_since is not None
    change = event.amount - (event.was if is_format_2 else was.cents)
    kind = was.kind if event.in_box is None else "box" if event.in_box else "tab"
    now = was._replace(kind=kind, cents=was.cents + change)
    night = replace(night, entries=tuple(now if entry is was else entry for entry in night.entries))
    if not change:
        return night
    if night.kind != "cash":
        raise Impossible("A tournament's prices are fixed.")
    check_amount("A buy-in", event.amount, night.chips, night.scale)
    night = replace(night.with_player(player.name, paid=player.paid + change), gap_shares={})
    position = None if is_format_2 else counts.first_after(player.counts, event.index)
    if position is not None:
        count = player.counts[position]
        count = replace(count, over=None if count.over is None else count.over - change)
        return night.with_player(player.name, counts=counts.replaced(player.counts, position, count))
    if event.counted_since or player.chips is None:
        return night
    night.check_between_hands(player.name, "have a buy-in corrected")
    if is_format_2:
        moved = max(change, -player.stack)
        return night.with_player(player.name, stack=player.stack + moved, owed=player.owed + change - moved)
    moved = max(change - (player.unbought if change > 0 else 0), -player.stack if change < 0 else 0)
    return night.with_player(player.name, stack=player.stack + moved, unbought=player.unbought + moved - change)


def enter(night: Night, name: str, *, let_stand: bool, in_box: bool) -> Night:
    check_undecided(night)
    if not let_stand:
        _check_in_time(night, "Late entry")
    return _bought(night, name, night.tournament.entry, night.tournament.stack, in_box=in_box)


def ask_for_rebuy(night: Night, event: RebuyAsked) -> Night:
    return night.with_player(event.name, asks=event.cents) if event.name in night.people else night


def rebuy(night: Night, event: Rebought) -> Night:
    if night.kind != "tournament":
        raise Impossible("Rebuys and add-ons at a fixed price are for tournaments.")
    check_undecided(night)
    if event.add_on:
        return _add_on(night, event)
    player, terms = night.player(event.name), night.tournament
    night.check_between_hands(player.name, "rebuy", event.let_stand)
    if event.was_out and not player.gone:
        raise Impossible(f"{player.name} has rebought since. Undo that first.")
    if not event.let_stand:
        if chips := night.stack_of(player):
            raise Objection(f"A rebuy is for a player with no chips, and {player.name} has {night.amount(chips)}.")
        if player.rebuys >= terms.rebuys:
            raise Objection(f"Each player may have {counted(terms.rebuys, 'rebuy')}.")
        _check_in_time(night, "The time for rebuys")
    if player.gone and len(night.present) >= 2 * SEATS:
        raise Impossible("Both tables are full.")
    if event.was_out and not night.second_table:  # The tables have been joined.
        night = night.with_player(player.name, seat=player.seat or 0)
    night = night.seated_again(player.name) if player.gone else credit(night, {player.name: event.by})
    night = night.with_player(player.name, rebuys=player.rebuys + 1)
    return _bought(night, player.name, terms.entry, terms.stack, in_box=event.in_box)


def may_rebuy(night: Night, player: Player) -> bool:
    """In a tournament, and within its terms."""
    has_one = night.kind == "tournament" and player.rebuys < night.tournament.rebuys and rebuys_open(night)
    return has_one and not (night.stack_of(player) or night.agreed or night.closed)


def rebuys_open(night: Night) -> bool:
    return clock.elapsed_ms(night.clock, night.tournament.levels) <= night.tournament.rebuy_minutes * clock.MINUTE_MS


def _add_on(night: Night, event: Rebought) -> Night:
    player, terms = night.here(event.name), night.tournament
    night.check_between_hands(player.name, "take the add-on", event.let_stand)
    if not terms.add_on_chips:
        raise Impossible("This tournament has no add-on.")
    if player.add_ons and not event.let_stand:
        raise Objection(f"{player.name} has already taken the add-on.")
    night = night.with_player(player.name, add_ons=player.add_ons + 1)
    return _bought(night, player.name, terms.add_on, terms.add_on_chips, in_box=event.in_box)


def _bought(night: Night, name: str, cents: int, chips: int, *, in_box: bool) -> Night:
    player = night.people[name]
    night = night.with_player(name, paid=player.paid + cents, stack=player.stack + chips, asks=None)
    return night.with_entry("box" if in_box else "tab", player.id, BOX, cents) if cents else night


def _check_in_time(night: Night, what: str) -> None:
    if not rebuys_open(night):
        raise Objection(f"{what} ended after {counted(night.tournament.rebuy_minutes, 'minute')} on the clock.")


def check_undecided(night: Night) -> None:
    if night.agreed:
        raise Impossible("The prizes have been agreed. Undo the deal to play on.")
