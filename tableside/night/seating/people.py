"""Coming, going and changing places."""

from dataclasses import replace

from tableside.night.events import BoughtIn, CameBack, Counted, Joined, Left, Replied, SatOut, Seated
from tableside.night.ledger import buying, ending
from tableside.night.state import Night, Player
from tableside.night.terms import MOST_PLAYERS, SEATS, check_amount
from tableside.poker.errors import Impossible


def reply(night: Night, event: Replied) -> Night:
    name = night.spelt(event.name)
    if name in night.replies:
        raise Impossible(f"{name} has already replied.")
    if len(night.replies) >= MOST_PLAYERS:
        raise Impossible(f"A night takes at most {MOST_PLAYERS} replies.")
    return replace(night, replies={**night.replies, name: event.early})


def join(night: Night, event: Joined) -> Night:
    name = night.spelt(event.name)
    before = night.people.get(name)
    if before and not before.gone:
        raise Impossible(f"{name} is already playing. Two players with one name need an initial each.")
    if before and night.kind == "tournament":
        raise Impossible(f"{name} is out, and can come back only with a rebuy.")
    if not before and len(night.people) >= MOST_PLAYERS:
        raise Impossible(f"A night takes at most {MOST_PLAYERS} players.")
    night, account = night.with_account(name)
    player = before or Player(id=account, name=name, seat=None, minute=event.minute)
    player = replace(player, seat=event.seat, gone=False, away=False, entry=event.entry, last_count=0)
    player = replace(player, leaving=False, tracked=None, second_seat=None)
    night = _checked(replace(night, people={**night.people, name: player}))
    if event.buy_in:
        night = buying.buy_in(night, BoughtIn(name, event.buy_in, event.let_stand, in_box=event.in_box))
    if night.kind == "tournament":
        night = buying.enter(night, name, let_stand=event.let_stand, in_box=event.in_box)
    return night


def change_seats(night: Night, event: Seated) -> Night:
    for typed, seat in event.seats.items():
        player = night.here(typed)
        if seat != player.seat and night.mode == "full":
            night.check_between_hands(player.name, "change places")
        from_untracked_play = night.under_way and player.seat is None and seat is not None
        second_seat = event.second_seats.get(typed, player.second_seat if player.seat is None else None)
        night = night.with_player(player.name, second_seat=second_seat)
        night = night.with_player(player.name, seat=seat, unseen=player.unseen + (1 if from_untracked_play else 0))
    # After a draw the button starts afresh.
    return _checked(replace(night, button_moved=(night.last_number, 0)) if event.drawn else night)


def sit_out(night: Night, event: SatOut) -> Night:
    player = night.here(event.name)
    if night.kind == "tournament":
        raise Impossible("In a tournament everybody is dealt in and pays the blinds, even when away.")
    if player.away:
        raise Impossible(f"{player.name} is already sitting out.")
    return night.with_player(player.name, away=not event.after_hand, leaving=event.after_hand)


def come_back(night: Night, event: CameBack) -> Night:
    """For somebody who is not away, it changes only whether they post or wait."""
    return night.with_player(night.here(event.name).name, away=False, leaving=False, entry=event.entry)


def leave(night: Night, event: Left) -> Night:
    player = night.here(event.name)
    played = any(player.name in hand.deal.players for hand in night.hands)
    if night.kind == "cash" and player.paid:
        raise Impossible(f"{player.name} has bought chips, and leaves by cashing out.")
    # A host may use the clock and the ledger, and never enter a hand.
    untracked = player.seat is None or (night.mode != "full" and not night.hands)
    if night.kind == "tournament" and (played or player.rebuys or night.agreed or (night.under_way and untracked)):
        raise Impossible(f"{player.name} has played, and leaves by being knocked out.")
    if night.kind == "cash":
        night.check_between_hands(player.name, "leave")
        if player.stack:
            raise Impossible(f"{player.name} has chips, and leaves by cashing out.")
    if played or player.cashed or player.side_bets or player.name in night.gap_shares:
        return night.with_player(player.name, gone=True, unseen=0)
    paid_back = [entry for entry in buying.purchases(night).values() if entry.giver == player.id]
    return replace(
        night,
        people={name: other for name, other in night.people.items() if other is not player},
        entries=tuple(entry for entry in night.entries if entry not in paid_back),
    )


def count(night: Night, event: Counted) -> Night:
    if night.kind == "friendly":
        raise Impossible("A friendly game has no stacks.")
    for typed, stack in event.stacks.items():
        player = night.here(typed)
        night.check_between_hands(player.name, "have chips counted")
        if player.seat is None:
            raise Impossible(f"{player.name} is at the second table, where stacks are not tracked.")
        check_amount(f"{player.name}'s stack", stack, night.chips, night.scale, may_be_nothing=night.kind == "cash")
        night = ending.with_count(night, player, stack).with_player(player.name, stack=stack, unseen=0)
    return replace(night, gap_shares={})


def _checked(night: Night) -> Night:
    taken: dict[int, str] = {}
    for player in night.present:
        if player.seat is None:
            continue
        if not 0 <= player.seat < SEATS:
            raise Impossible(f"The big table has {SEATS} seats.")
        if player.seat in taken:
            raise Impossible(f"{taken[player.seat]} and {player.name} cannot both have seat {player.seat + 1}.")
        taken[player.seat] = player.name
    if len(night.second_table) > SEATS:
        raise Impossible(f"The second table is full, with {SEATS} players.")
    return night.with_second_seats()
