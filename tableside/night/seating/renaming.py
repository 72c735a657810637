"""Puts a misspelt name right, everywhere in a night."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from tableside.night.events import HandEnded, Involvement, Renamed
from tableside.night.names import clean_name
from tableside.night.state import Night, Played
from tableside.night.tournament.bounties import Knockout
from tableside.poker.errors import Impossible

T = TypeVar("T")
Names = Mapping[str, str]  # New, by old.


def rename(night: Night, event: Renamed) -> Night:
    old, new = night.player(event.old).name, clean_name(event.new)
    if night.spelt(new) != old and night.spelt(new) in (*night.people, *night.replies):
        raise Impossible(f"{night.spelt(new)} is another player's name.")
    night.check_between_hands(old, "be renamed")
    names, account = {old: new}, night.people[old].id
    merged = {night.account_of(new) or account: account}  # They may have been brought a debt under the right name.
    entries = (each._replace(giver=_one(each.giver, merged), taker=_one(each.taker, merged)) for each in night.entries)
    return replace(
        night,
        accounts={**{key: name for key, name in night.accounts.items() if _one(key, merged) == key}, account: new},
        entries=tuple(entries),
        people=_keys({**night.people, old: replace(night.people[old], name=new)}, names),
        replies=_keys(night.replies, names),
        hands=tuple(_played(hand, names) for hand in night.hands),
        gap_shares=_keys(night.gap_shares, names),
        said_knockouts=_knockouts(night.said_knockouts, names),
        agreed=_keys(night.agreed, names),
        agreed_on=_keys(night.agreed_on, names),
    )


def renamed_ending(ending: HandEnded, names: Names) -> HandEnded:
    return replace(
        ending,
        nets=_keys(ending.nets, names),
        killer=ending.killer and names.get(ending.killer, ending.killer),
        leg_up=ending.leg_up and names.get(ending.leg_up, ending.leg_up),
        fantasyland=_each(ending.fantasyland, names),
        involved=ending.involved and renamed_involvement(ending.involved, names),
    )


def renamed_involvement(involved: Involvement, names: Names) -> Involvement:
    lists = {field: _each(players, names) for field, players in vars(involved).items() if field != "knockouts"}
    knockouts = {name: _each(by, names) for name, by in involved.knockouts.items()}
    return Involvement(**lists, knockouts=_keys(knockouts, names))


def _played(hand: Played, names: Names) -> Played:
    deal, rotation = hand.deal, hand.rotation
    so_far = {**{name: name for name in deal.players if name not in hand.renamed.values()}, **hand.renamed}
    return replace(
        hand,
        deal=replace(
            deal, players=_each(deal.players, names), seats=_keys(deal.seats, names), stacks=_keys(deal.stacks, names)
        ),
        rotation=replace(rotation, paid_up=_each(rotation.paid_up, names), owe_small=_each(rotation.owe_small, names)),
        ending=hand.ending and renamed_ending(hand.ending, names),
        carried=_keys(hand.carried, names),
        knockouts=_knockouts(hand.knockouts, names),
        renamed={dealt_as: names.get(name, name) for dealt_as, name in so_far.items()},
    )


def _knockouts(knockouts: tuple[Knockout, ...], names: Names) -> tuple[Knockout, ...]:
    return tuple(Knockout(names.get(name, name), _each(by, names)) for name, by in knockouts)


def _keys(by_name: Mapping[str, T], names: Names) -> dict[str, T]:
    return {names.get(name, name): value for name, value in by_name.items()}


def _one(name: str, names: Names) -> str:
    return names.get(name, name)


def _each(players: tuple[str, ...], names: Names) -> tuple[str, ...]:
    return tuple(names.get(name, name) for name in players)
