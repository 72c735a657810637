"""A night is a fold over its events, so undo and recovery are both a replay."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from tableside.night import events
from tableside.night.events import ClockSet, GamePicked, ModeChanged, NightEvent, Started, TermsChanged
from tableside.night.ledger import accounts, buying, ending, hands, paying
from tableside.night.record import describe
from tableside.night.seating import people, renaming
from tableside.night.state import Night
from tableside.night.terms import Kind, Mode
from tableside.night.tournament import clock
from tableside.poker.errors import Impossible, Malformed

__all__ = ["apply", "can_undo", "describe", "replay", "start"]

_AFTER_CLOSING = events.HandEnded | events.HandlesGiven | events.TransferTicked | events.Paid | events.CostShared
_NOT_UNDONE = events.HandlesGiven | events.DebtBrought | events.RebuyAsked


def start(event: Started) -> Night:
    if not re.fullmatch(r"[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])", event.date):
        raise Malformed("A date is written as 2026-12-25.")
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", event.time):
        raise Malformed("A time is written as 19:30.")
    if len(event.currency) > 3 or not event.currency.isprintable():
        raise Malformed("A currency's sign has at most three characters.")
    _check_mode(event.kind, event.mode)
    return Night(
        date=event.date,
        time=event.time,
        kind=event.kind,
        mode=event.mode,
        currency=event.currency,
        cash=event.cash,
        tournament=event.tournament,
        pick=GamePicked(event.game, event.limit),
        dealers_choice=event.dealers_choice,
        clock=clock.at_level(event.tournament.levels, 0),
        freeroll_of=event.freeroll_of,
        in_box=event.in_box,
    )


def apply(night: Night, event: NightEvent, index: int | None = None) -> Night:
    """Raises `Impossible` or `Malformed`, with the reason. An `Objection` is one that the host may let stand.

    `index` is that of its record, where some before it are struck out.
    """
    if isinstance(event, Started):
        raise Impossible("This night has already started.")
    if night.closed and not isinstance(event, _AFTER_CLOSING):
        raise Impossible("The night is closed.")
    return _HANDLERS[type(event)](replace(night, moment=index or night.moment + 1), event)


def replay(started: Started, later: Iterable[NightEvent]) -> Night:
    return reduce(apply, later, start(started))


def can_undo(event: NightEvent) -> bool:
    """Whether a person may strike it out. Hands are undone at the table, and the clock is set again."""
    if isinstance(event, events.TransferTicked):
        return event.paid
    return not isinstance(event, Started | ClockSet | events.HandEvent | _NOT_UNDONE)


def _check_mode(kind: Kind, mode: Mode) -> None:
    if kind == "friendly" and mode == "full":
        raise Impossible("Full tracking needs chips. Start a cash game or a tournament for it.")


def _change_mode(night: Night, event: ModeChanged) -> Night:
    if night.in_hand:
        raise Impossible("The mode changes between hands.")
    _check_mode(night.kind, event.mode)
    for player in night.present if event.recount else ():
        night = night.with_player(player.name, unseen=int(night.stack_of(player) is None))
    return replace(night, mode=event.mode)


def _pick_game(night: Night, event: GamePicked) -> Night:
    return replace(night, pick=event, picked_after=(night.last_number,))


def _change_terms(night: Night, event: TermsChanged) -> Night:
    was, terms = night.tournament, event.tournament or night.tournament
    choice = night.dealers_choice if event.dealers_choice is None else event.dealers_choice
    changed = replace(night, cash=event.cash or night.cash, tournament=terms, dealers_choice=choice)
    if night.people and night.kind != "friendly" and min(changed.chips.values()) != min(night.chips.values()):
        raise Impossible("The smallest chip cannot change once players have chips.")
    if night.agreed and terms != was:
        raise Impossible("The prizes have been agreed. Undo the deal to change the terms.")
    if night.kind == "tournament" and night.people and (terms.buy_in, terms.stack) != (was.buy_in, was.stack):
        raise Impossible("The buy-in and the starting stack cannot change once players have entered.")
    if night.kind == "tournament" and night.people and terms.bounty != was.bounty:
        raise Impossible("The bounty cannot change once players have entered.")
    # The clock keeps its row, and the time already played in it, until it is set for the new schedule.
    row = min(night.clock.level, len(terms.levels) - 1)
    played = was.levels[night.clock.level].minutes * clock.MINUTE_MS - night.clock.left_ms
    left = max(0, terms.levels[row].minutes * clock.MINUTE_MS - played)
    return replace(changed, clock=ClockSet(row, left, night.clock.running))


def _set_clock(night: Night, event: ClockSet) -> Night:
    if night.kind != "tournament":
        raise Impossible("Only a tournament has a clock.")
    if event.level < 0 or event.left_ms < 0:
        raise Impossible("The schedule has no such level.")
    # The row may be one that an undo has taken away since.
    now = replace(event, level=min(event.level, len(night.tournament.levels) - 1))
    return replace(night, clock=now, clock_has_run=night.clock_has_run or event.running)


_HANDLERS: dict[type, Callable[[Night, Any], Night]] = {
    TermsChanged: _change_terms,
    ModeChanged: _change_mode,
    GamePicked: _pick_game,
    ClockSet: _set_clock,
    events.Replied: people.reply,
    events.Joined: people.join,
    events.Seated: people.change_seats,
    events.SatOut: people.sit_out,
    events.CameBack: people.come_back,
    events.Left: people.leave,
    events.Counted: people.count,
    events.BoughtIn: buying.buy_in,
    events.BuyInCorrected: buying.correct_buy_in,
    events.SideBetPaid: paying.pay_side_bet,
    events.HandlesGiven: paying.give_handles,
    events.TransferTicked: accounts.tick,
    events.Paid: accounts.pay,
    events.CostShared: accounts.share_cost,
    events.DebtBrought: accounts.bring_debt,
    events.RebuyAsked: buying.ask_for_rebuy,
    events.Renamed: renaming.rename,
    events.BombPotCalled: hands.call_bomb_pot,
    events.Rebought: buying.rebuy,
    events.CashedOut: ending.cash_out,
    events.GapSettled: ending.settle_gap,
    events.KnockedOut: ending.knock_out,
    events.PrizesAgreed: ending.agree,
    events.Closed: ending.close,
    events.HandBegan: hands.begin,
    events.HandEnded: hands.end,
    events.HandReopened: hands.reopen,
    events.HandWithdrawn: hands.withdraw,
    events.ButtonMoved: hands.move_button,
}
