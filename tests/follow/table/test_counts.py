"""Which counts of a bet can be relied on."""

from dataclasses import replace

from tableside.vision.scene import Chips
from tests.follow.scenes import FRONTS, MARKED, PLANE, Felt

ROUND = "Ann Bo Cy Di"


def dealt(*, big_blind=2):
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=big_blind)
    felt.pitch(ROUND, ROUND)
    return felt


def put(felt, name, *colours):
    x, y = FRONTS[name]
    felt.chips[name] = [Chips(PLANE.to_table((x + 30 * n, y)), colour, 1, True) for n, colour in enumerate(colours)]
    felt.wait(3)


def bets(felt):
    return [(move.player, dict(move.chips), move.sure) for move in felt.table.play.cards.seen.moves[2:]]


def test_one_top_is_one_chip_only_at_a_table_that_lays_its_bets_flat():
    for big_blind, sure in ((2, True), (1, False)):
        put(felt := dealt(big_blind=big_blind), "Cy", "green")
        assert bets(felt) == [("Cy", {"green": 1}, sure)]


def test_a_call_that_shows_one_top_for_two_chips_was_stacked():
    put(felt := dealt(), "Cy", "red")
    put(felt, "Di", "red", "red")
    assert bets(felt) == [("Cy", {"red": 1}, False), ("Di", {"red": 2}, True)]


def test_a_flat_blind_does_not_vouch_for_a_player_at_a_table_that_stacks():
    put(felt := dealt(), "Cy", "red")
    put(felt, "Di", "red")
    put(felt, "Bo", "red", "red", "green")
    assert bets(felt)[-1] == ("Bo", {"green": 1, "red": 2}, False)


def test_a_blind_that_is_changed_for_a_larger_chip_is_a_bet():
    felt = dealt()
    put(felt, "Cy", "green")
    felt.chips["Ann"] = [Chips(felt.chips["Ann"][0].at, "green", 1, True)]
    felt.wait(3)
    assert bets(felt) == [("Cy", {"green": 1}, True), ("Ann", {"green": 1}, True)]


def test_a_bet_that_is_being_taken_away_keeps_its_count():
    put(felt := dealt(), "Cy", "green", "red", "red")
    felt.wait(10)
    put(felt, "Cy", "green", "red")
    assert bets(felt) == [("Cy", {"green": 1, "red": 2}, True)]


def test_a_count_that_leaves_some_of_the_chips_out_is_not_sure():
    put(felt := dealt(), "Cy", "green", "red", "red")
    scene = felt.scene
    felt.scene = lambda: replace(whole := scene(), chips=tuple(c for c in whole.chips if c.colour != "green"))
    felt.wait(1)
    assert bets(felt) == [("Cy", {"red": 2}, False)]
