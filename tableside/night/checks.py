"""What a new entry or an undo must pass, beyond the fold's rules. Stored entries are not held to these."""

from tableside.night import events
from tableside.night.events import NightEvent
from tableside.night.ledger import buying
from tableside.night.state import Night, Objection
from tableside.poker.errors import Impossible


def check_entry(event: NightEvent, before: Night, after: Night) -> None:
    match event:
        case events.KnockedOut():
            buying.check_undecided(before)
        case events.Counted() if before.kind == "tournament":
            buying.check_undecided(before)
            if not event.let_stand:
                _check_total(before, after)
        case events.BuyInCorrected(let_stand=False) if event.amount != event.was:
            buying.check_limits(before, event.amount)


def check_undo(event: NightEvent, before: Night, after: Night) -> None:
    """Chips that have been played with cannot be taken out from under the hand."""
    if isinstance(event, events.Renamed) and _ids(before) != _ids(after):
        raise Impossible("Somebody has sat down under one of those names.")
    for was, now in zip(before.hands, after.hands, strict=True):
        for name, had, has in zip(now.deal.players, was.held, now.held, strict=True):
            if has == had or now.deal.mode != "full":
                continue
            if not now.ending:
                raise Impossible(f"{name} has those chips in the hand that is being played.")
            if has < had and abs(now.ending.nets.get(name, 0)) > has:
                way_out = " Edit the amount instead." if before.kind == "cash" else ""
                raise Impossible(f"{name} played with those chips in hand {after.nth(now.number)}.{way_out}")


def _ids(night: Night) -> set[str]:
    return {player.id for player in night.people.values()}


def _check_total(before: Night, after: Night) -> None:
    """Colouring up rounds some stacks, so a total that is out may stand."""
    stacks = [after.stack_of(player) for player in after.present]
    total = sum(filter(None, stacks))
    is_out = total > after.chips_issued if None in stacks else total not in (after.chips_issued, before.chips_in_play)
    if is_out:
        in_play = before.amount(before.chips_in_play)
        raise Objection(f"The stacks make {after.amount(total)}, and there are {in_play} chips in play.")
