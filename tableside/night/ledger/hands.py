"""What hands do to the night, and what corrections to them do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tableside.night.events import (
    BombPotCalled,
    ButtonMoved,
    Deal,
    HandBegan,
    HandEnded,
    HandReopened,
    HandWithdrawn,
    Settling,
)
from tableside.night.ledger import counts, settle
from tableside.night.seating.renaming import renamed_ending
from tableside.night.state import Night, Played, Round, clockwise
from tableside.night.terms import SEATS
from tableside.night.tournament.bounties import Knockout
from tableside.night.tournament.prizes import apportion
from tableside.poker.errors import Impossible


def begin(night: Night, event: HandBegan) -> Night:
    deal, nth = event.deal, event.deal.nth or event.number
    if night.in_hand:
        raise Impossible(f"Hand {night.nth(night.hands[-1].number)} is still in play.")
    if night.hands and event.number <= night.hands[-1].number:
        raise Impossible(f"Hand {event.number} cannot come after hand {night.hands[-1].number}.")
    if deal.mode != night.mode:
        raise Impossible(f"Hand {nth} was played in another mode.")
    for name in deal.players:
        if name not in night.seats:
            raise Impossible(f"{name} is dealt into hand {nth}, and has no seat at the big table.")
        if deal.mode == "full" and not night.people[name].chips:
            raise Impossible(f"{name} is dealt into hand {nth}, and has no counted chips.")
    held = tuple(night.people[name].stack for name in deal.players)
    hand = Played(
        number=event.number,
        deal=deal,
        rotation=event.rotation,
        round=_round(night, deal),
        began=night.moment,
        held=held,
    )
    for player in night.present:
        if player.leaving:
            night = night.with_player(player.name, away=True, leaving=False)
    return _lose_track(replace(night, hands=(*night.hands, hand)), deal, 1)


def end(night: Night, event: HandEnded) -> Night:
    index = next((at for at in reversed(range(len(night.hands))) if night.hands[at].number == event.number), None)
    if index is None:
        raise Impossible(f"Hand {event.number} was not played on this night.")
    deal, event = night.hands[index].deal, renamed_ending(event, night.hands[index].renamed)
    if sum(event.nets.values()):
        raise Impossible("What is won in a hand must equal what is lost.")
    if any(event.nets.values()) and (event.void or deal.mode != "full"):
        raise Impossible("Chips move only in a hand that was played out in full tracking.")
    for name, net in event.nets.items():
        if name not in deal.players:
            raise Impossible(f"{name} was not in hand {night.nth(event.number)}.")
        if net % deal.stakes.chip:
            raise Impossible(f"{name}'s result cannot be made from the smallest chip.")
    settled = _settle(night, index, event, event)
    if night.closed and night.corrected_at is None and settled.nets != night.nets:
        return replace(settled, corrected_at=night.moment, unticked=settle.due(night))
    return settled


def stacks_moved(before: Night, after: Night) -> dict[str, int]:
    changes = {name: player.stack - before.people[name].stack for name, player in after.people.items()}
    return {name: change for name, change in changes.items() if change}


def reopen(night: Night, event: HandReopened) -> Night:
    _check_last(night, event.number)
    if night.in_hand:
        raise Impossible(f"Hand {night.nth(event.number)} is still in play.")
    return _settle(night, len(night.hands) - 1, None, event)


def withdraw(night: Night, event: HandWithdrawn) -> Night:
    _check_last(night, event.number)
    night = _settle(night, len(night.hands) - 1, None, event)
    return _lose_track(replace(night, hands=night.hands[:-1]), night.hands[-1].deal, -1)


def move_button(night: Night, event: ButtonMoved) -> Night:
    if night.in_hand:
        raise Impossible("The button moves between hands.")
    if event.seat not in night.ready:
        raise Impossible("The button goes to a player who is dealt in.")
    return replace(night, button_moved=(night.last_number, event.seat))


def call_bomb_pot(night: Night, event: BombPotCalled) -> Night:
    """It holds for whichever hand is dealt next."""
    if night.kind != "cash":
        raise Impossible("Bomb pots are for cash games.")
    return replace(night, bomb_pot_called=(night.last_number, event.boards))


def _check_last(night: Night, number: int) -> None:
    if not night.hands or night.hands[-1].number != number:
        raise Impossible(f"Hand {night.nth(number)} is not the last one. Correct it in the history instead.")


def _lose_track(night: Night, deal: Deal, step: int) -> Night:
    for name in deal.players if deal.mode != "full" else ():
        if name in night.people and not night.people[name].gone:
            night = night.with_player(name, unseen=max(0, night.people[name].unseen + step))
    return night


def _round(night: Night, deal: Deal) -> Round | None:
    if not night.dealers_choice:
        return None
    now = night.last_hand.round if night.last_hand else None
    if now is None or night.chooser:
        start = now.start if now else deal.button
        ahead = tuple(clockwise(start - 1, range(SEATS)))
        now = Round(start, night.seats.get(night.chooser or "", deal.button), ahead)
        if deal.button != start and not any(seat in night.ready for seat in ahead[ahead.index(deal.button) :]):
            return now  # a dead button, just short of where the round starts
    passed = now.ahead.index(deal.button) + 1 if deal.button in now.ahead else 0
    return replace(now, ahead=now.ahead[passed:])


def _settle(night: Night, index: int, ending: HandEnded | None, event: Settling) -> Night:
    """Replace a hand's ending, and move the difference between the stacks as far as they allow."""
    hand = night.hands[index]
    old, new = (said.nets if said else {} for said in (hand.ending, ending))
    changed = [name for name in hand.deal.players if new.get(name, 0) != old.get(name, 0)]
    if night.kind == "tournament" and changed:
        changed = list(hand.deal.players)  # chips carried over are owed between players, so all are settled together
    changes = {name: new.get(name, 0) - old.get(name, 0) for name in changed}
    counted = {} if event.past_counts else _counted_since(night, hand, changed)
    due = {name: change + hand.carried.get(name, 0) for name, change in changes.items()}
    moved = {
        name: max(amount, -night.people[name].stack) if name not in counted and _reachable(night, name) else 0
        for name, amount in due.items()
    }
    knockouts = hand.knockouts
    if night.kind == "tournament" and _is_played_out(night, hand):
        moved = dict.fromkeys(moved, 0)
    elif night.kind == "tournament":
        moved, knockouts = _balanced(moved, hand.deal.stakes.chip), _knockouts(ending)
    carried = {**hand.carried, **{name: due[name] - moved[name] for name in changed}}
    moment = hand.moment if hand.ending else night.moment
    settled = replace(hand, ending=ending, moment=moment, carried=carried, knockouts=knockouts)
    people = dict(night.people)
    for name in changed:
        player = people[name]
        owed = player.owed + carried[name] - hand.carried.get(name, 0) if night.kind == "cash" else 0
        people[name] = replace(player, stack=player.stack + moved[name], owed=owed)
    night = replace(night, hands=(*night.hands[:index], settled, *night.hands[index + 1 :]), people=people)
    for name in changed if night.kind == "tournament" else ():
        night = _in_or_out(night, name) if moved[name] else night
    return _less_what_was_counted(night, changes, counted, moved) if counted and night.kind == "cash" else night


def _counted_since(night: Night, hand: Played, names: Sequence[str]) -> dict[str, int]:
    """The position of each one's first count after the hand, for those who have had one."""
    found = {name: counts.first_after(night.people[name].counts, hand.began) for name in names}
    return {name: position for name, position in found.items() if position is not None}


def _less_what_was_counted(
    night: Night, changes: Mapping[str, int], counted: Mapping[str, int], moved: Mapping[str, int]
) -> Night:
    """Where only the record was wrong, the chips went the right way, and the counts have the correction in them.

    It is taken off what is owed only as far as the other side's counts, or their stacks in play, bear it out.
    """
    was = {name: night.people[name].counts[position] for name, position in counted.items()}
    now = {name: replace(count, corrected=count.corrected + changes[name]) for name, count in was.items()}
    wanted = {name: count.may_show - count.shown for name, count in now.items()}
    in_play = [] if night.closed else list(moved.values())
    shown = dict.fromkeys(counted, 0)
    for sign in (1, -1):
        side = {name: abs(amount) for name, amount in wanted.items() if amount * sign > 0}
        borne_out = sum(abs(amount) for amount in (*wanted.values(), *in_play) if amount * sign < 0)
        parts = apportion(sign * min(sum(side.values()), borne_out), list(side.values()))
        shown |= dict(zip(side, parts, strict=True))
    for name, position in counted.items():
        player, count = night.people[name], replace(now[name], shown=now[name].shown + shown[name])
        night = night.with_player(
            name, counts=counts.replaced(player.counts, position, count), owed=player.owed - shown[name]
        )
    return replace(night, gap_shares={}) if sum(shown.values()) else night


def _knockouts(ending: HandEnded | None) -> tuple[Knockout, ...]:
    return tuple(Knockout(*each) for each in ending.involved.knockouts.items()) if ending and ending.involved else ()


def _reachable(night: Night, name: str) -> bool:
    """Whether chips can be added to the player's stack, or taken from it."""
    player = night.people[name]
    return night.kind == "tournament" if player.gone else player.chips is not None


def _is_played_out(night: Night, hand: Played) -> bool:
    """It went on to its end, or to a deal. A player brought back now would be above all who outlasted them."""
    went_on = hand is not night.hands[-1] or any(player.fell[0] > hand.moment for player in night.people.values())
    return bool(night.agreed) or (went_on and night.closed)


def _balanced(moved: Mapping[str, int], chip: int) -> dict[str, int]:
    """A tournament has no bank, so winners get only the chips that the losers can still give up."""
    sides = [{name: amount for name, amount in moved.items() if amount * sign > 0} for sign in (1, -1)]
    chips = min(abs(sum(side.values())) for side in sides) // chip
    balanced = dict.fromkeys(moved, 0)
    for side, sign in zip(sides, (1, -1), strict=True):
        parts = apportion(sign * chips, [abs(amount) for amount in side.values()])
        balanced.update({name: part * chip for name, part in zip(side, parts, strict=True)})
    return balanced


def _in_or_out(night: Night, name: str) -> Night:
    player = night.people[name]
    if player.stack:
        return night.seated_again(name) if player.gone else night
    last = next(hand for hand in reversed(night.hands) if name in hand.deal.players)
    moment = last.moment if last.ending else night.moment
    return night.with_player(name, gone=True, fell=(moment, last.deal.stacks.get(name, 0)))
