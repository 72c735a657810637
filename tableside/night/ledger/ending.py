"""Money out: cash-outs and the gap, knock-outs and deals, and closing the night."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tableside.night.events import CashedOut, Closed, GapSettled, KnockedOut, PrizesAgreed
from tableside.night.ledger.chips import worth
from tableside.night.ledger.counts import Count
from tableside.night.state import Night, Objection, Player
from tableside.night.terms import Kind, check_amount
from tableside.night.tournament.bounties import Knockout
from tableside.poker.errors import Impossible
from tableside.poker.words import listed


def cash_out(night: Night, event: CashedOut) -> Night:
    _only_in(night, "cash", "Players cash out")
    player = night.player(event.name)
    if not player.gone:
        night.check_between_hands(player.name, "cash out", event.let_stand)
    check_amount("A cash-out", event.amount, night.chips, night.scale, may_be_nothing=True)
    if event.counts and (counted := worth(event.counts, night.chips)) != event.amount:
        raise Impossible(f"Those chips make {night.money(counted)}, not {night.money(event.amount)}.")
    ending = night.last_hand.ending if night.last_hand else None
    if ending and ending.killer == player.name and not (event.let_stand or player.gone) and len(night.ready) > 2:
        raise Objection(f"{player.name} owes a kill, and should post it before leaving.")
    cashed = player.cashed - player.last_count + event.amount
    if player.gone and player.counts:
        night = _recounted(night, player, event.amount - player.last_count)
    else:
        night = with_count(night, player, event.amount)
    night = night.with_player(player.name, tracked=player.tracked if player.gone else player.chips, asks=None)
    night = night.with_player(player.name, gone=True, stack=0, unseen=0, cashed=cashed, last_count=event.amount)
    return replace(night, gap_shares={})  # a gap that was settled is not the gap any more


def with_count(night: Night, player: Player, chips: int) -> Night:
    count = Count(night.moment, None if player.chips is None else chips - player.chips)
    return night.with_player(player.name, counts=(*player.counts, count))


def _recounted(night: Night, player: Player, change: int) -> Night:
    """It may show more of a correction than the last count did, or less."""
    *earlier, was = player.counts
    count = replace(was, over=None if was.over is None else was.over + change)
    count = replace(count, shown=count.may_show)
    return night.with_player(player.name, counts=(*earlier, count), owed=player.owed + was.shown - count.shown)


def settle_gap(night: Night, event: GapSettled) -> Night:
    _only_in(night, "cash", "A gap is settled")
    _check_all_counted(night)
    if not night.gap:
        raise Impossible("The ledger balances, so there is no gap to settle.")
    if sum(event.shares.values()) != night.gap:
        raise Impossible(f"The shares must add up to the gap, which is {night.money(night.gap)}.")
    shares = dict(night.gap_shares)
    for typed, share in event.shares.items():
        name = night.player(typed).name
        shares[name] = shares.get(name, 0) + share
    return replace(night, gap_shares=shares)


def knock_out(night: Night, event: KnockedOut) -> Night:
    _only_in(night, "tournament", "Players are knocked out")
    names = list(dict.fromkeys(night.here(typed).name for typed in event.names))
    if not names:
        raise Impossible("Say who is out.")
    if len(names) >= len(night.present):
        raise Impossible("Somebody has to be left, to win.")
    night = credit(night, {name: event.by_each.get(name, event.by) for name in names})
    for rank, name in enumerate(names):
        if night.mode == "full":
            night.check_between_hands(name, "be knocked out")
        night = night.with_player(name, gone=True, stack=0, unseen=0, fell=(night.moment, 0 if event.tied else -rank))
    return night


def credit(night: Night, by: Mapping[str, Sequence[str]]) -> Night:
    """Note who knocked each out, if that was said."""
    for name, takers in by.items():
        winners = tuple(dict.fromkeys(night.player(typed).name for typed in takers))
        if name in winners:
            raise Impossible(f"{name} cannot be knocked out by {name}.")
        if winners:
            night = replace(night, said_knockouts=(*night.said_knockouts, Knockout(name, winners)))
    return night


def agree(night: Night, event: PrizesAgreed) -> Night:
    _only_in(night, "tournament", "A deal is made")
    if night.in_hand:
        raise Impossible("A deal is made between hands.")
    prizes = {night.here(typed).name: prize for typed, prize in event.prizes.items()}
    if len(prizes) < 2 or len(prizes) != len(night.present):
        raise Impossible("A deal needs all who are left, and at least two.")
    left = sum(night.prizes[: len(prizes)])
    if min(prizes.values()) < 0 or sum(prizes.values()) != left:
        made = night.money(sum(prizes.values()))
        raise Impossible(f"The deal must share out {night.money(left)} exactly, and it makes {made}.")
    stacks = {night.here(typed).name: stack for typed, stack in event.stacks.items()}
    if stacks:
        _check_stacks(night, stacks, let_stand=event.let_stand)
    return replace(night, agreed=prizes, agreed_on=stacks, clock=replace(night.clock, running=False))


def _check_stacks(night: Night, stacks: dict[str, int], *, let_stand: bool) -> None:
    """Colouring up rounds some stacks, so a total that is out may stand."""
    if uncounted := [player.name for player in night.present if player.name not in stacks]:
        raise Impossible(f"Give the chips of {listed(uncounted)} too, or of nobody.")
    for name, stack in stacks.items():
        check_amount(f"{name}'s stack", stack, night.chips, night.scale)
    if (total := sum(stacks.values())) != night.chips_in_play and not let_stand:
        in_play = night.amount(night.chips_in_play)
        raise Objection(f"Those stacks make {night.amount(total)}, and there are {in_play} chips in play.")


def close(night: Night, event: Closed) -> Night:
    if night.in_hand:
        raise Impossible("A hand is in play. Finish it, and then close the night.")
    night = replace(night, clock=replace(night.clock, running=False))
    if event.called_off:
        return replace(night, called_off=True, closed=True)
    if night.kind == "cash":
        _check_all_counted(night)
        if night.gap:
            raise Impossible(f"The ledger is out by {night.money(abs(night.gap))}. Recount, or settle the gap.")
    if night.kind == "tournament" and len(night.present) > 1 and not night.agreed:
        raise Impossible(f"{len(night.present)} players are still in. Play on, or make a deal.")
    return replace(night, closed=True)


def _only_in(night: Night, kind: Kind, what: str) -> None:
    if night.kind != kind:
        raise Impossible(f"{what} only in a {'cash game' if kind == 'cash' else kind}.")


def _check_all_counted(night: Night) -> None:
    if waiting := [player.name for player in night.present if player.chips != 0]:
        raise Impossible(f"Cash out {listed(waiting)} first.")
