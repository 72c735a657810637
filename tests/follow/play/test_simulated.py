"""Whole sittings with people's habits, through the simulator. `benchmarks.referee` runs thousands of hands."""

import pytest

from tests.support.outcomes import outcomes
from tests.support.sittings import planned, simulated


@pytest.mark.parametrize("game", ["holdem", "omaha8", "stud", "lowball-27"])
def test_no_result_is_wrong_or_changes_and_no_card_leaks(game):
    (plan,) = planned(7, 1, game=game, clean=True)
    hands = outcomes(simulated(plan))
    assert [hand.misses for hand in hands if hand.wrong or hand.changed or hand.leaked] == []
    assert sum(hand.has_result for hand in hands) >= len(hands) - 1


def test_the_next_hands_antes_do_not_revive_a_hand_that_was_ruled_a_misdeal():
    hand = outcomes(simulated(planned(660, 29)[-1]))[3]
    assert (hand.truth.error, hand.misses) == ("odd-back", [])
