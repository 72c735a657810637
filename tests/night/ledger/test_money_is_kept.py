"""Money in equals money out, over any sequence of buy-ins, hands, corrections and undos."""

import random
from collections import Counter
from contextlib import suppress
from typing import get_args

import pytest
from pydantic import TypeAdapter

from tableside.night import events, fold
from tableside.night.ledger import settle
from tableside.night.terms import Tournament
from tableside.night.tournament.prizes import by_icm
from tableside.poker.errors import Impossible
from tests.night.evening import NAMES, Evening


def random_nets(rng, deal):
    if not deal.stacks:
        return {}
    winner, *losers = rng.sample(deal.players, rng.randint(2, len(deal.players)))
    chip = deal.stakes.chip
    lost = {name: min(deal.stacks[name], chip * rng.randint(0, 600)) for name in losers}
    return {winner: sum(lost.values()), **{name: -amount for name, amount in lost.items()}}


def random_event(rng, evening):
    night = evening.night
    name, seat = rng.choice(NAMES[:7]), rng.choice([*range(10), None])
    stack = night.people[name].chips if name in night.people else None
    choices = [
        events.Joined(name, seat, 2000 * (night.kind == "cash"), rng.choice(["post", "wait"])),
        events.BoughtIn(name, 5 * rng.randint(50, 900), let_stand=rng.random() < 0.5),
        events.CashedOut(name, 5 * rng.randint(0, 900) if stack is None or rng.random() < 0.2 else stack),
        events.Rebought(name, add_on=rng.random() < 0.3),
        rng.choice([events.SatOut(name), events.CameBack(name), events.Left(name), events.Replied(name)]),
        rng.choice([events.Seated({name: seat}), events.ButtonMoved(seat or 0), events.KnockedOut((name,))]),
        events.Counted({other: 2500 for other in night.seats if night.people[other].chips is None}),
        events.ModeChanged(rng.choice(["full", "full", "full", "cards"])),
        events.GamePicked(rng.choice(["holdem", "stud", "omaha8"]), rng.choice(["fixed-limit", "no-limit"])),
        rng.choice([events.ClockSet(rng.randint(0, 3), 1000, True), events.TermsChanged(dealers_choice=True)]),
    ]
    other, cents = rng.choice(NAMES[:4]), 5 * rng.randint(1, 200)
    customs = [events.SideBetPaid(name, other, cents, rng.random() < 0.5), events.BombPotCalled(1)]
    choices += [rng.choice([*customs, events.HandlesGiven(name, "a"), events.TransferTicked(name, other, cents)])]
    if night.hands:
        old, last = rng.choice(night.hands), night.hands[-1]
        choices += [events.HandEnded(last.number, random_nets(rng, last.deal))] * (6 if night.in_hand else 1)
        choices += [events.HandEnded(old.number, random_nets(rng, old.deal)), events.HandEnded(old.number, void=True)]
        choices += [rng.choice([events.HandReopened, events.HandWithdrawn])(last.number)]
    return rng.choice(choices)


def held(night):
    return {
        name: player.stack + player.cashed + player.owed + sum(count.shown for count in player.counts) - player.paid
        for name, player in night.people.items()
    }


def step(rng, evening):
    before, roll = evening.night, rng.random()
    if roll < 0.25:
        evening.begin().setup(next(game for game in evening.games if game.name == before.pick.game))
    elif roll < 0.28:
        evening.undo(rng.choice([event for event in evening.log if fold.can_undo(event)] or [None]))
    else:
        event = random_event(rng, evening)
        after = evening.do(event)
        if isinstance(event, events.HandEvent):
            check_hand(before, event, after)


def check_hand(before, event, after):
    if before.kind == "tournament":
        assert sum(player.stack for player in after.people.values()) == sum(p.stack for p in before.people.values())
        return
    hand = next(hand for hand in before.hands if hand.number == event.number)
    expected = Counter(held(before))
    expected.subtract(hand.ending.nets if hand.ending else {})
    expected.update(getattr(event, "nets", {}))
    assert held(after) == dict(expected)


def finish(rng, evening):
    if evening.night.in_hand:
        evening.do(events.HandEnded(evening.night.hands[-1].number))
    night = evening.night
    if night.kind == "cash":
        evening.cash_out(**{player.name: 1500 for player in night.present if player.chips is None})
        if evening.night.gap:
            evening.do(events.GapSettled(settle.share_gap(evening.night, "everyone")))
    elif len(night.present) > 1:
        evening.do(events.PrizesAgreed(by_icm({p.name: rng.randint(1, 99) for p in night.present}, night.prizes)))
    evening.do(events.Closed())
    for hand in night.hands[-3:]:
        evening.do(events.HandEnded(hand.number, random_nets(rng, hand.deal)))


@pytest.mark.parametrize(
    ("kind", "never"),
    [
        ("cash", "Started Left ClockSet Rebought KnockedOut PrizesAgreed BuyInCorrected Renamed"),
        ("tournament", "Started Left SatOut BoughtIn CashedOut GapSettled BombPotCalled BuyInCorrected Renamed"),
    ],
)
def test_money_in_equals_money_out(kind, never):
    seen = set()
    for seed in range(40):
        rng = random.Random(seed)
        evening = Evening(kind, players=4, tournament=Tournament(buy_in=1999, add_on=501, add_on_chips=5000))
        for _ in range(120):
            with suppress(Impossible):
                step(rng, evening)
            night = evening.night
            assert all(player.stack >= 0 and not (player.gone and player.stack) for player in night.people.values())
            assert len(night.seats) + len(night.second_table) == len(night.present)
        finish(rng, evening)
        night = evening.night
        assert sum(night.takings.values()) == sum(player.paid for player in night.people.values())
        left = Counter(night.results)
        for line in settle.lines(night):
            payer, payee, cents = settle.named(night, line.transfer)
            left[payer] += cents
            left[payee] -= cents
        assert not any(left.values())
        check_replay(evening)
        seen |= {type(event) for event in evening.log}
    assert {event.__name__ for event in set(ADAPTERS) - seen} == {*never.split(), *ELSEWHERE}


ELSEWHERE = "Paid", "CostShared", "DebtBrought", "RebuyAsked"  # tests/app/test_random_accounts.py has these.
ADAPTERS = {kind: TypeAdapter(kind) for kind in get_args(events.NightEvent)}


def check_replay(evening):
    started, *later = (
        ADAPTERS[type(event)].validate_json(ADAPTERS[type(event)].dump_json(event))
        for event in (evening.started, *evening.log)
    )
    night = fold.start(started)
    for event in later:
        assert (fold.describe(event, night) == "The night was closed.") == isinstance(event, events.Closed)
        night = fold.apply(night, event)
    assert night == evening.night
