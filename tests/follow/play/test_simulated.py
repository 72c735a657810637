"""Whole sittings with people's habits, through the simulator. `benchmarks.referee` runs thousands of hands."""

import pytest

from tests.support.outcomes import outcomes
from tests.support.sittings import HANDS, planned, simulated


@pytest.mark.parametrize("game", ["holdem", "omaha8", "stud", "lowball-27"])
def test_no_result_is_wrong_or_changes_and_no_card_leaks(game):
    (plan,) = planned(7, 1, game=game, clean=True)
    hands = outcomes(simulated(plan))
    assert [hand.misses for hand in hands if hand.wrong or hand.changed or hand.leaked] == []
    assert sum(hand.has_result for hand in hands) >= len(hands) - 1


@pytest.mark.parametrize(
    ("seed", "number"),
    [
        pytest.param(660, 143, id="the next hand's antes come after a misdeal"),
        pytest.param(670, 271, id="an all-in Big-O hand is pushed up to where the board will lie"),
        pytest.param(670, 302, id="stud bets are gathered beside a seat, and the other board stays up"),
        pytest.param(671, 161, id="a draw hand is folded face up to a bet that was not seen, and then mucked"),
    ],
)
def test_a_hand_that_invites_a_wrong_result_has_none(seed, number):
    hand = outcomes(simulated(planned(seed, number // HANDS + 1)[-1]))[number % HANDS]
    assert not hand.wrong
