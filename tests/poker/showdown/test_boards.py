"""Run it twice, and double boards."""

import random

import pytest

from tableside.poker.cards.deck import parse_cards
from tableside.poker.errors import Impossible
from tableside.poker.odds import odds
from tableside.poker.showdown.winners import showdown
from tests.poker.helpers import game, settle


def on_boards(name, boards, *hands, **money):
    first, *others = boards.split()
    return settle(name, first, *hands, other_boards=list(map(parse_cards, others)), **money)


def test_each_side_pot_is_divided_with_its_odd_chips_to_the_earliest_boards():
    paid = {"P1": 10, "P2": 30, "P3": 35}
    result = on_boards("holdem", "2c7d9hJs3d 2c7d9hJsKd 2c7d9hJsQd", "AsAh", "KsKh", "QsQh", paid=paid)
    assert [pot.payouts for pot in result.pots] == [{"P1": 10, "P2": 10, "P3": 10}, {"P2": 27, "P3": 13}]
    assert result.uncalled == {"P3": 5}
    assert result.reason.startswith("first board: a pair of aces")


def test_a_double_board_in_hi_lo_has_up_to_four_parts():
    result = on_boards("omaha8", "3c4d8hKdJc QsQd9cTh9d", "As2s7h7s", "KhKsJdJs", pot=100)
    assert {name: str(share) for name, share in result.shares.items()} == {"P1": "1/4", "P2": "3/4"}
    assert result.payouts == {"P1": 25, "P2": 75}


@pytest.mark.parametrize(
    ("name", "boards", "cause"),
    [
        ("holdem", "2c7d9hJs3d 2c7d9hKd3d", "3d appears twice"),
        ("holdem", "2c7d9hJs3d 2c7d9hJs3d", "same board is given twice"),
        ("holdem", "2c7d9hJs3d 2c7d9hKd", "the second board has 4"),
        ("holdem", "2c7d9hJs3d 2c7d9hJs4d 2c7d9hJs5d 2c7d9hJs6d", "at most 3 boards"),
        ("stud", "2c 3c", "no second board"),
    ],
)
def test_boards_that_no_deck_could_give_are_refused(name, boards, cause):
    with pytest.raises(Impossible, match=cause):
        on_boards(name, boards, "AsAh", "KsKh")


@pytest.mark.parametrize("name", ["holdem", "omaha8", "bigo8", "short-deck"])
def test_every_chip_goes_to_somebody_and_within_a_chip_a_board_of_their_share(name):
    played, rng = game(name), random.Random(name)
    for _ in range(60):
        deck, shared = list(rng.sample(played.deck, len(played.deck))), rng.choice([0, 3, 4])
        start = tuple(deck.pop() for _ in range(shared))
        first, *others = (start + tuple(deck.pop() for _ in range(5 - shared)) for _ in range(rng.choice([2, 3])))
        hands = {player: tuple(deck.pop() for _ in range(played.hand_size)) for player in "ABC"}
        paid = {player: 5 * rng.randint(1, 40) for player in hands}
        result = showdown(played, first, hands, other_boards=others, paid=paid, chip=5)
        assert sum(result.payouts.values()) == sum(paid.values())
        for pot in result.pots:
            assert sum(pot.shares.values()) == 1
            assert all(
                abs(pot.payouts.get(n, 0) - share * pot.amount) <= 5 * len(result.boards) + 5
                for n, share in pot.shares.items()
            )


def test_the_odds_of_running_the_river_twice():
    board, hands = parse_cards("Kd4c7h9s"), {"Ann": parse_cards("AsAh"), "Bo": parse_cards("QsQh")}
    result = odds.odds(odds.table(game("holdem"), board, hands, other_boards=[board]))
    bo = result.chances["Bo"]
    assert (result.exact, result.deals, set(map(str, bo.outs))) == (True, 44 * 43, {"Qd", "Qc"})
    assert (bo.equity, bo.win, bo.tie) == pytest.approx((2 / 44, 2 / (44 * 43), 2 * 2 * 42 / (44 * 43)))
