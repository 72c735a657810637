from itertools import permutations

import pytest

from tableside.poker.cards.deck import parse_cards
from tableside.poker.engine.ending import show_order
from tableside.poker.engine.events import DeadHand, Muck, Show, ShowPart
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Rule
from tests.poker.helpers import Table, on_the_flop, settle

BOARD = "KsKd4c4h2s"


@pytest.mark.parametrize(
    ("name", "board", "hands", "reason"),
    [
        ("holdem", BOARD, ("AhQc", "Jc3d"), "two pair, kings and fours; the ace kicker decides"),
        ("holdem", BOARD, ("AhQc", "Ac3d"), "two pair, kings and fours; the hands tie"),
        ("holdem", BOARD, ("Kh3c", "Ac3d"), "full house, kings full of fours; beats two pair, kings and fours"),
        ("holdem", "AhJh9h4hKc", ("8h2c", "6hKd"), "ace-high flush; the eight decides"),
        ("razz", "", ("As2d3h4c8dKsKd", "Ad2s3c5h8sQsQd"), "8-4-3-2-A low; beats 8-5-3-2-A low"),
        (
            "omaha8",
            BOARD,
            ("AhAd3c5c", "QhQd9c9d"),
            "high: two pair, aces and kings; beats two pair, kings and queens. no low",
        ),
    ],
)
def test_the_reason_is_given_in_words(name, board, hands, reason):
    assert settle(name, board, *hands).reason == reason


def test_side_pots_and_an_uncalled_bet_from_what_each_paid():
    result = settle("holdem", "2c7d9hJs3d", "AsAh", "KsKh", "QsQh", paid={"P1": 10, "P2": 30, "P3": 50, "Di": 20})
    assert [(pot.amount, dict(pot.payouts)) for pot in result.pots] == [(40, {"P1": 40}), (50, {"P2": 50})]
    assert result.uncalled == {"P3": 20}
    assert result.payouts == {"P1": 40, "P2": 50, "P3": 20}


def test_the_odd_chip_between_high_and_low_goes_high():
    result = settle("omaha8", "3c4d8hKdJc", "As2s9c9d", "KsKhQcQd", pot=35, chip=5)
    assert result.payouts == {"P1": 15, "P2": 20}


def test_players_who_tie_both_ways_split_evenly():
    assert settle("omaha8", "3c4d8hKdJc", "As2s9c9d", "Ad2d9h9s", pot=6).payouts == {"P1": 3, "P2": 3}


def test_stud_odd_chip_goes_by_suit_over_all_the_cards():
    hands = "9c8d7h6s5cKd2c", "9d8h7s6c5d2dKs"  # the kings do not play
    assert settle("stud", "", *hands, pot=5).payouts == {"P1": 2, "P2": 3}
    assert settle("stud", "", *hands, pot=5, rules={"stud_odd_chip": "by-seat"}).payouts == {"P1": 3, "P2": 2}


def test_stud_odd_chip_for_low_goes_to_the_lowest_card_with_the_ace_low():
    assert settle("razz", "", "Ad2c3c4c7dKsKd", "Ac2d3d4d7hQsQd", pot=5).payouts == {"P1": 2, "P2": 3}


@pytest.mark.parametrize(
    ("name", "board", "hands", "money", "cause"),
    [
        ("holdem", BOARD, ("KsQc", "Jc3d"), {}, "Ks appears twice"),
        ("holdem", BOARD, ("JkQc", "Jc3d"), {}, "no joker"),
        ("holdem", BOARD, ("JkQc", "Jk3d"), {"rules": {"joker": "wild"}}, "Jk appears 2 times"),
        ("holdem", "KsKd4c", ("AhQc", "Jc3d"), {}, "5 board cards, and the board has 3"),
        ("omaha", BOARD, ("AhQc", "Jc3d"), {}, "P1 has 2 cards"),
        ("draw5", "As", ("2c3c4c5c6c",), {}, "0 board cards"),
        ("stud", "As", ("2c3c4c5c6c7c8c",), {}, "6 beside the community card"),
        ("holdem", BOARD, (), {}, "at least 1 hand"),
        ("holdem", BOARD, ("AhQc", "Jc3d"), {"pot": -1}, "negative"),
        ("holdem", BOARD, ("AhQc", "Jc3d"), {"pot": 12, "chip": 5}, "smallest chip"),
        ("holdem", BOARD, ("AhQc", "Jc3d"), {"pot": 4, "paid": {"P1": 2, "P2": 2}}, "not both"),
        ("holdem", BOARD, ("AhQc", "Jc3d"), {"paid": {"P1": 2}}, "Nothing was paid by P2"),
        ("holdem", BOARD, ("AhQc",), {"paid": {"P1": 2, "Cy": 5, "Di": 5}}, "side pot has no winner"),
    ],
)
def test_an_impossible_showdown_names_no_winner(name, board, hands, money, cause):
    with pytest.raises(Impossible, match=cause):
        settle(name, board, *hands, **money)


def at_showdown(stacks=(100,) * 3, **rules):
    """With every hole card unknown, on 2c 7d 9h Js 3d."""
    return on_the_flop(stacks, **rules).check_down("Js", "3d")


def test_hole_cards_are_first_learned_when_they_are_shown():
    table = at_showdown().show("QsQh").act("muck").show("AsAh")
    assert table.stacks == [90, 90, 120]
    assert table.hand.seat("P2").cards == (None, None)


def test_with_no_bet_on_the_river_the_showing_starts_left_of_the_button():
    table = on_the_flop((100,) * 3).check_down().board("Js").act("check, 10, call, call").check_down("3d")
    assert show_order(table.hand) == ("P1", "P2", "P3")


def test_the_last_hand_left_wins_without_showing():
    assert at_showdown().act("muck, muck").stacks == [90, 90, 120]


def test_a_side_pot_goes_to_the_last_of_its_players_to_muck():
    table = on_the_flop((100, 100, 10)).act("20, call").check_down("Js", "3d")
    assert table.do(Show("P3", parse_cards("AsAh")), Muck("P1"), Muck("P2")).stacks == [70, 110, 30]


@pytest.mark.parametrize(
    ("cards", "cause"), [("As", "whole hand"), ("2cAs", "2c appears twice"), ("AsAhAd", "not dealt")]
)
def test_a_hand_that_cannot_be_the_players_is_not_shown(cards, cause):
    with pytest.raises(Impossible, match=cause):
        at_showdown().show(cards)


def test_early_show_is_refused_while_there_is_betting_to_come():
    assert on_the_flop().refuses(Show("P1", parse_cards("AsAh"))) is Rule.EARLY_SHOW


def test_all_in_hands_may_be_shown_before_the_board_comes():
    table = Table("holdem", (50, 50)).deal().act("50, call")
    table.do(Show("P1", parse_cards("AsAh")), Show("P2", parse_cards("KsKh"))).board("2c7d9h", "Js", "3d")
    assert table.stacks == [100, 0]


def test_cards_speak_for_a_tabled_hand_that_is_then_thrown_away():
    table = at_showdown().show("AsAh").do(Muck("P1"))
    assert table.ruling.rule is Rule.CARDS_SPEAK
    assert table.show("KsKh", "QsQh").stacks == [120, 90, 90]


def test_dead_hand_loses_what_was_called_and_gets_back_what_was_not():
    table = on_the_flop((100,) * 3).act("30").do(DeadHand("P1"))
    assert table.ruling.rule is Rule.DEAD_HAND
    assert table.act("fold").stacks == [90, 90, 120]


def on_a_straight_board():
    return Table(stacks=(100, 100)).deal().check_down("5c6d7h", "8s", "9c")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_cards_speak_over_playing_the_board_whichever_comes_first(order):
    claims = Show("P1", parse_cards("TsJs")), ShowPart("P1", claims=True), Show("P2", parse_cards("Td2c"))
    table = on_a_straight_board()
    for index in order:
        if not (table.hand.result and index == 1):
            table.do(claims[index])
    assert table.stacks == [110, 90]


def test_cards_speak_for_a_hand_tabled_all_in_before_the_river():
    table = Table(stacks=(100, 100)).deal("AsAh", "KsKh").act("100, call").do(Show("P1"), Show("P2")).board("2c7d9h")
    assert table.do(DeadHand("P1")).ruling.rule is Rule.CARDS_SPEAK
    assert table.board("Js", "3d").stacks == [200, 0]
