"""The events that each request of the night makes."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from tableside.app.night import actions, paying
from tableside.app.night.terms import amount
from tableside.night import events
from tableside.night.amounts import typed_count
from tableside.night.events import ClockSet, NightEvent
from tableside.night.ledger import buying, links, settle
from tableside.night.ledger.chips import worth
from tableside.night.names import clean_name, name_key
from tableside.night.seating import rsvp, tables
from tableside.night.seating.deal import may_bomb
from tableside.night.spreadsheets.cells import checked_day
from tableside.night.state import Night
from tableside.night.terms import SEATS, Cash, Tournament, check_amount
from tableside.night.tournament import clock
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.standard import find_game
from tableside.referee.hand.play import Play


def usual_terms(last: Night | None) -> tuple[Cash, Tournament]:
    """They carry over from the last night, except for a freeroll's, and for prize money that was added."""
    if not last:
        return Cash(), Tournament(payouts_by_field=True)
    was = last.tournament
    if not was.buy_in:
        kept = Tournament(chips=was.chips, stack=was.stack, levels=was.levels, round_to=was.round_to)
        return last.cash, replace(kept, payouts_by_field=True)
    never_chosen = last.kind != "tournament" and was.payouts == Tournament().payouts
    return last.cash, replace(was, added=0, payouts_by_field=was.payouts_by_field or never_chosen)


def opening(start: actions.Start, last: Night | None, games: Sequence[Game]) -> tuple[events.Started, list[NightEvent]]:
    """All who are named pay the usual buy-in."""
    cash, tournament = usual_terms(last)
    cash, game = start.cash.over(cash), find_game(start.game, variants=games)
    started = events.Started(
        checked_day(start.date),
        start.kind,
        start.mode,
        game=game.name,
        limit=start.limit,
        dealers_choice=start.dealers_choice,
        time=start.time,
        currency=start.currency.strip(),
        cash=cash,
        tournament=start.tournament.over(tournament),
        in_box=start.in_box,
    )
    names, buy_in = (
        _shuffled(start.names) if start.draw else start.names,
        cash.usual_buy_in if start.kind == "cash" else 0,
    )
    even = start.kind == "tournament" or start.draw
    seats = tables.at_big_table(len(names), table_size(game)) if even else rsvp.big_table_size(len(names))
    in_box = start.in_box and start.kind != "friendly"
    joins = [events.Joined(name, n if n < seats else None, buy_in, in_box=in_box) for n, name in enumerate(names)]
    coming, earlier = set(map(name_key, start.names)), last.people.values() if last else ()
    known = [each for each in earlier if name_key(each.name) in coming and (each.venmo or each.paypal)]
    return started, [*joins, *(events.HandlesGiven(each.name, each.venmo, each.paypal) for each in known)]


def table_size(game: Game) -> int:
    return min(SEATS, game.most_players)


def events_for(
    action: actions.Change, night: Night, play: Play, games: Sequence[Game], *, by_host: bool
) -> list[NightEvent]:
    """`play` is the hand on show."""
    match action:
        case actions.Terms():
            cash = action.cash.over(night.cash) if action.cash else None
            tournament = action.tournament.over(night.tournament) if action.tournament else None
            changed = events.TermsChanged(cash, tournament, action.dealers_choice)
            return [] if changed == events.TermsChanged() else [changed]
        case actions.DrawSeats():
            return _drawn(night, find_game(night.pick.game, variants=games))
        case actions.SetMode():
            recount = any(night.stack_of(player) != player.chips for player in night.present)
            return [events.ModeChanged(action.mode, recount)] if action.mode != night.mode else []
        case actions.Pick():
            pick = events.GamePicked(find_game(action.game, variants=games).name, action.limit, action.doubled)
            return [] if night.picked and pick == night.pick else [pick]
        case actions.Reply():
            return [events.Replied(night.spelt(action.name), action.early)]
        case actions.Join():
            return [_joined(action, night)]
        case actions.MoveSeats():
            moved = events.Seated({night.here(name).name: seat for name, seat in action.seats.items()})
            return [moved, *_counted(action, night)]
        case actions.SeatByRule():
            if not (moves := rsvp.by_the_rule(night, action.minute, action.size)):
                raise Impossible("Everybody is already at the table that the rule gives them.")
            return [events.Seated(moves)]
        case actions.Count():
            return _counted(action, night)
        case actions.Away():
            return _away(action, night, play, by_host=by_host)
        case actions.Rename():
            old, new = night.player(action.name).name, clean_name(action.to)
            return [events.Renamed(old, new)] if new != old else []
        case actions.BombPot():
            if not may_bomb(night, find_game(night.pick.game, variants=games)):
                raise Impossible("A bomb pot needs a cash game with a board, and its ante set on the Rules page.")
            return [events.BombPotCalled(action.boards)]
        case actions.CorrectBuyIn():
            return _corrected(action, night)
        case actions.SideBet():
            payer, payee = night.player(action.payer).name, night.player(action.payee).name
            return [events.SideBetPaid(payer, payee, amount("The side bet", action.amount), action.in_chips)]
        case actions.Handles():
            player = night.player(action.name)
            handles = links.handle(action.venmo, "Venmo"), links.handle(action.paypal, "PayPal")
            return [events.HandlesGiven(player.name, *handles)] if handles != (player.venmo, player.paypal) else []
        case actions.Pay() | actions.ShareCost() | actions.SettledUp():
            return paying.events_for(action, night)
        case actions.AskForRebuy():
            return _asked(action, night)
        case actions.ForPlayer():
            return [_for_player(action, night)]
        case actions.BuyIn():
            name, cents = night.here(action.name).name, amount("The buy-in", action.amount)
            folded = night.in_hand and name in play.cards.situation.folded
            return [events.BoughtIn(name, cents, action.let_stand, folded, _in_box(action, night))]
        case actions.CashOut():
            counts = {colour: typed_count(text, f"The count of {colour}") for colour, text in action.counts.items()}
            cents = amount("The cash-out", action.amount, blank=worth(counts, night.chips) if counts else None)
            cashed = events.CashedOut(night.player(action.name).name, cents, counts, action.let_stand)
            return [cashed, *(paying.from_the_box(cashed, night) if action.from_box else ())]
        case actions.SettleGap():
            if action.among == "one":
                return [events.GapSettled({night.player(action.name).name: night.gap or 0})]
            return [events.GapSettled(settle.share_gap(night, action.among))]
        case actions.KnockOut():
            names = tuple(night.here(name).name for name in action.names)
            if isinstance(action.by, dict):
                by_each = {night.here(name).name: _spelt(by, night) for name, by in action.by.items()}
                return [events.KnockedOut(names, action.tied, by_each=by_each)]
            return [events.KnockedOut(names, action.tied, _spelt(action.by, night))]
        case actions.Agree():
            prizes = {night.here(name).name: amount(f"{name}'s prize", text) for name, text in action.prizes.items()}
            return [events.PrizesAgreed(prizes, _stacks(action.stacks, night), action.let_stand)]
        case actions.SetClock():
            return [_clock_set(action, night)]
        case _:
            assert_never(action)


def _away(action: actions.Away, night: Night, play: Play, *, by_host: bool) -> list[NightEvent]:
    player = night.here(action.name)
    is_out = player.away or player.leaving
    if action.action == "come-back":
        return [events.CameBack(player.name, action.entry)] if is_out or player.entry != action.entry else []
    # A hand begins with its first bet, so by then its cards may have been seen, and the blinds would be dodged.
    dealt = play.mode == "full" and not play.events and player.name in play.cards.situation.dealt_in and not by_host
    return [] if player.away or (is_out and dealt) else [events.SatOut(player.name, after_hand=dealt)]


def _in_box(action: actions.Buying, night: Night) -> bool:
    return night.in_box if action.in_box is None else action.in_box


def _corrected(action: actions.CorrectBuyIn, night: Night) -> list[NightEvent]:
    if not (was := buying.purchases(night).get(action.index)):
        raise Impossible("That entry is not a buy-in.")
    name, cents = night.accounts[was.giver], amount("The buy-in", action.amount, blank=was.cents)
    in_box = None if action.in_box == (was.kind == "box") else action.in_box
    corrected = events.BuyInCorrected(name, action.index, was.cents, cents, in_box=in_box, let_stand=action.let_stand)
    return [corrected] if cents != was.cents or in_box is not None else []


def _asked(action: actions.AskForRebuy, night: Night) -> list[NightEvent]:
    player, cents = night.player(action.name), None
    if action.asking and night.kind == "cash":
        cents = amount("The rebuy", action.amount, blank=night.cash.usual_buy_in)
        check_amount("A rebuy", cents, night.chips, night.scale)
    elif action.asking:
        if not buying.may_rebuy(night, player):
            raise Impossible("There is no rebuy to be had now.")
        cents = night.tournament.entry
    return [events.RebuyAsked(player.name, cents)] if cents != player.asks else []


def _joined(action: actions.Join, night: Night) -> events.Joined:
    name = night.spelt(action.name)
    by_rule = rsvp.seat_on_arrival(night, name, action.minute)
    if night.kind == "tournament" and not tables.has_room_for_one_more(night):
        by_rule = None
    seat = action.seat if isinstance(action.seat, int) else by_rule if action.seat == "by-rule" else None
    buy_in = amount("The buy-in", action.buy_in, blank=0)
    in_box = _in_box(action, night) and (buy_in > 0 or night.kind == "tournament")
    return events.Joined(name, seat, buy_in, action.entry, action.minute, action.let_stand, in_box)


def _drawn(night: Night, game: Game) -> list[NightEvent]:
    if night.in_hand or len(night.present) < 2:
        raise Impossible("Seats are drawn between hands, among two players or more.")
    return [tables.drawn(_shuffled([player.name for player in night.present]), table_size(game))]


def _shuffled(names: Sequence[str]) -> list[str]:
    return random.SystemRandom().sample(names, len(names))


def _spelt(names: Sequence[str], night: Night) -> tuple[str, ...]:
    return tuple(night.player(name).name for name in names)


def _counted(action: actions.Count | actions.MoveSeats, night: Night) -> list[NightEvent]:
    return [events.Counted(stacks, action.let_stand)] if (stacks := _stacks(action.stacks, night)) else []


def _stacks(typed: dict[str, str], night: Night) -> dict[str, int]:
    return {
        night.here(name).name: amount(f"{name}'s stack", text, night.scale)
        for name, text in typed.items()
        if text.strip()
    }


def _for_player(action: actions.ForPlayer, night: Night) -> NightEvent:
    name = night.player(action.name).name
    if action.action == "button":
        return events.ButtonMoved(night.seats.get(name, -1))
    if action.action == "leave":
        return events.Left(name)
    add_on, by, was_out = action.action == "add-on", _spelt(action.by, night), night.people[name].gone
    return events.Rebought(name, add_on, action.let_stand, by, _in_box(action, night), was_out)


def _clock_set(action: actions.SetClock, night: Night) -> ClockSet:
    levels, now = night.tournament.levels, night.clock
    if action.row is not None:
        now = clock.at_level(levels, min(action.row, len(levels) - 1), running=now.running)
    if action.left_ms is not None:
        now = replace(now, left_ms=action.left_ms)
    return now if action.running is None else replace(now, running=action.running)
