import random
from itertools import pairwise, product

import pytest

from tableside.night.events import (
    ClockSet,
    Closed,
    Counted,
    HandEnded,
    HandReopened,
    Joined,
    KnockedOut,
    Left,
    PrizesAgreed,
    Rebought,
    SatOut,
    Seated,
    TermsChanged,
)
from tableside.night.ledger.settle import amends, settlement
from tableside.night.state import Objection
from tableside.night.terms import Level, Tournament
from tableside.night.tournament import clock
from tableside.night.tournament.prizes import by_chips, by_icm, prize_list
from tableside.night.tournament.schedule import generate
from tableside.poker.errors import Impossible
from tests.night.evening import Evening

LEVELS = (Level(20, 50, 100), Level(10), Level(20, 100, 200, 25))


def tournament(players=4, mode="full", **terms):
    return Evening("tournament", mode, players, tournament=Tournament(**terms))


def test_the_clock_runs_through_levels_and_breaks_and_stays_on_the_last():
    running = clock.at_level(LEVELS, 0, running=True)
    assert clock.advanced(running, LEVELS, 20 * 60_000) == ClockSet(1, 600_000, True)
    assert clock.advanced(running, LEVELS, 31 * 60_000) == ClockSet(2, 19 * 60_000, True)
    assert clock.advanced(running, LEVELS, 10**9) == ClockSet(2, 0, True)
    assert clock.advanced(ClockSet(0, 5), LEVELS, 10**9) == ClockSet(0, 5)


def test_new_blinds_apply_from_the_next_hand_and_not_to_a_misdeal():
    evening = tournament(levels=LEVELS)
    evening.do(ClockSet(1, 1000, True))
    assert evening.begin().stakes.big_blind == 100
    evening.do(ClockSet(2, 1000, True), HandEnded(1, void=True))
    assert evening.play().stakes.big_blind == 100
    assert sorted(post.amount for post in evening.deal.posts) == [25, 25, 25, 25, 100, 200]


def test_editing_the_schedule_keeps_the_time_already_played():
    evening = tournament()
    night = evening.do(ClockSet(0, 15 * 60_000, True), TermsChanged(tournament=Tournament(levels=(Level(12, 25, 50),))))
    assert night.clock == ClockSet(0, 7 * 60_000, True)
    with pytest.raises(Impossible, match="cannot change once players have entered"):
        evening.do(TermsChanged(tournament=Tournament(buy_in=500)))


def test_of_two_out_on_one_hand_the_larger_stack_finishes_higher():
    evening = tournament()
    evening.play({"Cy": 1000, "Bo": -1000})
    evening.play({"Ann": 20_000, "Bo": -9000, "Cy": -11_000})
    evening.play({"Ann": 10_000, "Di": -10_000})
    with pytest.raises(Impossible, match="tournament is over"):
        evening.begin()
    night = evening.do(Closed())
    assert night.order == (("Ann",), ("Di",), ("Cy",), ("Bo",))
    assert night.results == {"Ann": 2000, "Di": 400, "Cy": -400, "Bo": -2000}


def test_equal_stacks_out_on_one_hand_share_their_places_to_the_cent():
    evening = tournament(buy_in=333)
    evening.play({"Ann": 30_000, "Bo": -10_000, "Cy": -10_000, "Di": -10_000})
    assert evening.night.takings == {"Ann": 666, "Bo": 222, "Cy": 222, "Di": 222}


def test_the_host_taps_the_order_when_chips_are_not_tracked():
    evening = tournament(5, "cards")
    night = evening.do(KnockedOut(("Ed", "Di")), KnockedOut(("Cy", "Bo"), tied=True))
    assert night.order == (("Ann",), ("Bo", "Cy"), ("Ed",), ("Di",))
    with pytest.raises(Impossible, match="has to be left"):
        evening.do(KnockedOut(("Ann",)))


@pytest.mark.parametrize("change", [HandEnded(1, {"Ann": 0}), HandReopened(1)])
def test_a_knock_out_is_reversed_when_the_player_has_chips_again(change):
    evening = tournament()
    evening.play({"Ann": 10_000, "Bo": -10_000})
    night = evening.do(Joined("Late", 1), change)
    assert (night.seats["Bo"], set(evening.stacks.values())) == (4, {10_000})


def test_a_correction_gives_only_the_chips_that_are_still_there():
    evening = tournament()
    evening.play({"Ann": 5000, "Bo": -5000})
    evening.play({"Ann": -10_000, "Cy": 10_000})
    night = evening.do(HandEnded(1, {"Ann": -5000, "Bo": 5000}))
    assert evening.stacks == {"Ann": 0, "Bo": 10_000, "Cy": 20_000, "Di": 10_000}
    assert night.order[-1] == ("Ann",)


def down_to_two():
    evening = tournament()
    evening.play({"Ann": 10_000, "Di": -10_000})
    evening.play({"Bo": 10_000, "Cy": -10_000})
    return evening


@pytest.mark.parametrize(
    "ending", [(KnockedOut(("Bo",)), Closed()), (PrizesAgreed({"Ann": 4000, "Bo": 2400}),)], ids=["closed", "deal"]
)
def test_a_correction_puts_nobody_above_those_who_outlasted_them(ending):
    evening = down_to_two()
    evening.do(*ending)
    night = evening.do(HandEnded(1), HandEnded(2))
    assert night.takings == {"Ann": 4000, "Bo": 2400, "Cy": 1600, "Di": 0}


def test_a_closed_tournament_whose_last_hand_was_a_chop_is_shared_by_icm():
    evening = down_to_two()
    evening.play({"Ann": 10_000, "Bo": -10_000})
    evening.play({"Ann": 10_000, "Bo": -10_000})
    evening.do(Closed())
    # Bo has a quarter of the chips, and so of the $16 between first and second.
    assert evening.do(HandEnded(4)).takings == {"Ann": 3600, "Bo": 2800, "Cy": 1600, "Di": 0}
    assert amends(evening.night) == (("Ann", "Bo", 400),)
    assert amends(evening.do(HandEnded(4, {"Ann": 10_000, "Bo": -10_000}))) == ()


def test_a_closed_tournament_goes_to_the_true_winner_of_its_last_hand():
    evening = down_to_two()
    evening.play({"Ann": 20_000, "Bo": -20_000})
    night = evening.do(Closed(), HandEnded(3, {"Ann": -20_000, "Bo": 20_000}))
    assert night.takings == {"Bo": 4000, "Ann": 2400, "Cy": 1600, "Di": 0}


def test_one_rebuy_in_the_first_hour_and_one_add_on():
    evening = tournament(add_on=1000, add_on_chips=5000)
    with pytest.raises(Objection, match="has 10,000"):
        evening.do(Rebought("Bo"))
    evening.play({"Ann": 20_000, "Bo": -10_000, "Cy": -10_000})
    night = evening.do(Rebought("Bo"), Rebought("Bo", add_on=True))
    assert (night.pool, evening.stacks["Bo"], night.seats["Bo"]) == (11_000, 15_000, 1)
    evening.do(KnockedOut(("Bo",)), ClockSet(3, 60_000))
    for event, reason in (
        (Rebought("Bo"), "may have 1 rebuy"),
        (Rebought("Cy"), "ended after 60 minutes"),
        (Joined("Late", 7), "Late entry ended"),
    ):
        with pytest.raises(Objection, match=reason):
            evening.do(event)
    assert evening.do(Rebought("Cy", let_stand=True)).pool == 13_000


def test_an_entry_is_paid_back_only_before_it_is_played():
    evening = tournament()
    assert evening.do(Left("Di")).pool == 6000
    evening.play()
    for event, reason in ((Left("Cy"), "knocked out"), (SatOut("Cy"), "everybody is dealt in")):
        with pytest.raises(Impossible, match=reason):
            evening.do(event)


def test_an_entry_stays_in_the_pool_when_only_the_clock_is_used():
    evening = tournament(mode="cards")
    assert evening.do(Left("Di"), ClockSet(2, 1000, True)).pool == 6000
    with pytest.raises(Impossible, match="knocked out"):
        evening.do(Left("Cy"))


def test_a_player_brings_their_chips_from_the_second_table():
    evening = tournament()
    evening.do(Joined("Sam", None), Joined("Tam", None), Seated({"Tam": 8}))
    assert evening.play().stacks["Tam"] == 10_000
    evening.do(Seated({"Sam": 9}))
    with pytest.raises(Impossible, match="Count the chips of Sam"):
        evening.begin()
    evening.do(Counted({"Sam": 17_500}))
    assert evening.deal.stacks["Sam"] == 17_500


def test_payouts_add_up_to_the_cent():
    assert prize_list(18_000, (50, 30, 20), 9) == [9000, 5400, 3600]
    assert prize_list(1001, (50, 30, 20), 9) == [501, 300, 200]
    assert prize_list(4000, (50, 30, 20), 2) == [2500, 1500]


def test_deals_by_icm_and_by_chips():
    stacks, prizes = {"Ann": 5000, "Bo": 3000, "Cy": 2000}, [5000, 3000, 2000]
    # Ann is first 1/2 of the time, and second 3/10 * 5/7 + 2/10 * 5/8 of it.
    assert by_icm(stacks, prizes) == {"Ann": 3839, "Bo": 3275, "Cy": 2886}
    assert by_chips(stacks, prizes) == {"Ann": 4000, "Bo": 3200, "Cy": 2800}
    assert by_chips({"Ann": 9000, "Bo": 500, "Cy": 500}, prizes) == {"Ann": 5000, "Bo": 2500, "Cy": 2500}


@pytest.mark.parametrize("deal", [by_chips, by_icm])
def test_a_deal_shares_out_the_prizes_left_and_favours_the_larger_stack(deal):
    rng = random.Random(1)
    for players in [*range(2, 11)] * 3:
        stacks = {f"P{index}": 25 * rng.randint(1, 900) for index in range(players)}
        prizes = prize_list(rng.randint(0, 99_999), (50, 30, 20), 10)
        shares = deal(stacks, prizes)
        assert sum(shares.values()) == sum(prizes[:players])
        ranked = [shares[name] for name in sorted(stacks, key=lambda name: (stacks[name], shares[name]))]
        assert ranked == sorted(ranked) and ranked[-1] <= prizes[0]


def test_a_deal_ends_the_tournament_and_leaves_the_lower_prizes_alone():
    evening = tournament()
    evening.do(KnockedOut(("Di",)), KnockedOut(("Cy",)))
    with pytest.raises(Impossible, match=r"share out \$64.00 exactly"):
        evening.do(PrizesAgreed({"Ann": 4000, "Bo": 4000}))
    night = evening.do(PrizesAgreed({"Ann": 3300, "Bo": 3100}), Closed())
    assert night.takings == {"Ann": 3300, "Bo": 3100, "Cy": 1600, "Di": 0}


def test_a_freeroll_is_paid_from_the_fund():
    evening = tournament(2, buy_in=0, added=5000, payouts=(100,))
    assert settlement(evening.do(KnockedOut(("Bo",)), Closed())) == (("The fund for added prize money", "Ann", 5000),)


@pytest.mark.parametrize(("chip", "stack"), [(25, 10_000), (1, 200), (5, 1500), (100, 50_000), (3, 3000)])
def test_generated_blinds_fit_the_chips_the_players_and_the_hours(chip, stack):
    for players, minutes in product((4, 9, 20), (60, 120, 180, 300, 480)):
        levels = generate(chip, stack=stack, players=players, minutes=minutes, antes=True)
        Tournament(chips={"White": chip}, stack=stack, levels=levels)
        blinds = [level.big_blind for level in levels if not level.is_break]
        assert 75 <= stack / blinds[0] <= 150
        assert all(lower < higher <= 2 * lower for lower, higher in pairwise(blinds))
        at_the_end = clock.advanced(clock.at_level(levels, 0, running=True), levels, minutes * 60_000 - 1)
        assert 10 <= stack * players / clock.blinds(at_the_end, levels).big_blind <= 32
        assert any(level.is_break for level in levels) or minutes <= 120


def test_a_rebuy_never_overfills_a_table():
    evening = Evening("tournament", "cards", players=10)
    evening.do(*(Joined(f"P{n}", None) for n in range(10)), KnockedOut(("P0",)), Joined("Late", None))
    with pytest.raises(Impossible, match="Both tables are full"):
        evening.do(Rebought("P0", let_stand=True))
    assert evening.do(KnockedOut(("Bo",)), Rebought("P0", let_stand=True)).seats["P0"] == 1
