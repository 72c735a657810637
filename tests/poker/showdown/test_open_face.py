import pytest

from tableside.poker.cards.deck import parse_cards
from tableside.poker.games.house import Royalties
from tableside.poker.showdown.open_face import Rows, score
from tests.poker.helpers import game

QUEENS = "QsQh4c/KsKh7c7d2s/AdJd9d5d3d"
SIXES = "6s6h2c/8s8h8c3s4h/9cTsJhQcKc"
FOULED = "8s8h8c/6s6h2c3s4h/9cTsJhQcKc"


def rows(text):
    return Rows(*map(parse_cards, text.split("/")))


def scored(*hands, staying=(), **rules):
    return score(game("ofc", **rules), {f"P{number}": rows(hand) for number, hand in enumerate(hands, 1)}, staying)


def judged(hand, staying=(), **rules):
    """Against whatever cards are left."""
    spare = [str(card) for card in game("ofc").deck if str(card) not in hand]
    other = "/".join("".join(spare[a:b]) for a, b in ((0, 3), (3, 8), (8, 13)))
    return scored(hand, other, staying=staying, **rules).hands["P1"]


def test_ofc_scores_rows_and_royalties():
    result = scored(QUEENS, SIXES)
    assert result.points == {"P1": 7, "P2": -7}
    assert [hand.royalties for hand in result.hands.values()] == [(7, 0, 4), (1, 2, 2)]
    assert [hand.fantasyland for hand in result.hands.values()] == [True, False]


def test_all_three_rows_score_six_and_a_tied_row_nothing():
    assert scored("Ks4d2c/5s5h9c8d3c/TsThJc7d3d", "Qs4h2d/4s4c9d8h3h/9s9hJd7h3s").points == {"P1": 6, "P2": -6}
    assert scored("Ks4d2c/5s5h9c8d3c/TsThJc7d3d", "Kh4h2d/4s4c9d8h3h/9s9hJd7h3s").points == {"P1": 2, "P2": -2}


def test_a_foul_pays_six_and_the_royalties_and_two_fouls_exchange_nothing():
    assert scored(QUEENS, FOULED).points == {"P1": 17, "P2": -17}
    assert scored("KsKh7c/QsQh4c7d2s/AdJd9d5d3d", FOULED).points == {"P1": 0, "P2": 0}


@pytest.mark.parametrize(
    ("hand", "fouled"),
    [
        ("QsQh9c/QdQc8d5s2h/AsAhAd3c4c", True),
        ("QsQh9c/QdQc9d3s2h/AsAhAd3c4c", False),
        ("2s3h4c/9s8h7d6c5s/9h8d7c6s5h", False),
        ("2s3s4s/Kd8h7d6c2h/Ah8d7c6s3h", False),
    ],
)
def test_a_hand_fouls_when_a_row_beats_the_one_behind(hand, fouled):
    assert judged(hand).fouled is fouled


def test_royalties_run_to_a_royal_flush_and_the_house_may_change_them():
    hand = "2s2h2d/9c8c7c6c5c/AsKsQsJsTs"
    assert judged(hand).royalties == (10, 30, 25)
    assert judged(hand, royalties=Royalties(back=(0, 2, 4, 6, 8, 10, 20))).royalties == (10, 30, 20)


def test_a_joker_takes_the_best_value_that_does_not_foul():
    hand = judged("AsQhJk/KsKh7c4d2s/AdJd9d5d3d", joker="wild")
    assert (hand.fouled, hand.rows[0].name) == (False, "a pair of queens")


@pytest.mark.parametrize(
    ("hand", "by_middle", "stays"),
    [
        (QUEENS, True, False),
        ("2s2h2d/3s3h3d8c9c/AdJd9d5d4d", True, True),
        ("2s4h5d/3s3h3d8c8d/9s9h9dKcKd", True, True),
        ("2s4h5d/3s3h3d8c8d/9s9h9dKcKd", False, False),
        ("2s4h5d/3s3h7d8c8d/9s9h9d9cKd", False, True),
    ],
)
def test_fantasyland_stay_by_middle_or_front_or_back(hand, by_middle, stays):
    assert judged(hand, staying=["P1"], fantasyland_stay_by_middle=by_middle).fantasyland is stays


def test_short_stacks_settle_from_the_button_and_lose_no_more_than_they_had():
    result = scored("3h3c2d/5s5h5c9s9h/AsAhAcTdTh", FOULED, QUEENS)
    assert result.matches == {("P3", "P1"): -8, ("P3", "P2"): 17, ("P1", "P2"): 24}
    assert result.settle({"P1": 100, "P2": 20, "P3": 100}, point=1) == {"P1": 8 + 3, "P2": -20, "P3": 17 - 8}
