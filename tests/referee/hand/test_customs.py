"""What a home table does that the book does not: more boards, bomb pots, straddles, chops, bounties and awards."""

import pytest

from tableside.app.history.exports import hand_phh
from tableside.app.table import pots
from tableside.night.events import BombPotCalled
from tableside.poker.errors import Impossible
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import standard_games
from tableside.poker.rulings.ruling import Irregular
from tableside.referee.hand.mishaps import mishaps
from tableside.referee.verdict.result import past_hand
from tableside.server.table.view import describe
from tests.referee.nights import check_down, moves, night, stacks, tap

BOARD = "2c 7d 9h Js 3d"


def house(*args, game="holdem", mode="full", limit="no-limit", **rules):
    return night(*args, games=standard_games(HouseRules(**rules)), game=game, mode=mode, limit=limit)


def walk(table):
    while not table.play.is_over:
        table.edit.move(table.play.action.to_act[0], "fold")
    table.next_hand()


def test_an_all_in_is_run_twice_from_the_street_of_its_last_bet():
    table = night((2000, 2000))
    moves(table, "Ann call, Bo check, Bo bet 1990, Ann call")
    assert describe(table)["offers"]["run_from"] == ["turn"]
    table.edit.run(2)
    tap(table, f"{BOARD} Kd", Ann="As Ah", Bo="Ks Kh")
    assert not table.play.is_over
    tap(table, "? ? ? ? ? ? 5s")
    assert (stacks(table), describe(table)["boards"][1]) == ({"Ann": 2000, "Bo": 2000}, ["2c", "7d", "9h", "Kd", "5s"])
    assert '"d db 3d",\n  "d db Kd",\n  "d db 5s"' in hand_phh(past_hand(table.play))
    table.edit.run(1)
    assert stacks(table) == {"Ann": 4000, "Bo": 0}


def test_a_deck_that_cannot_give_another_board_says_so():
    with pytest.raises(Impossible, match="enough for 3 boards"):
        night((2000,) * 4, game="dramaha").edit.run(4, 1)


def test_the_part_of_an_all_in_that_nobody_calls_is_shown_going_back():
    table = night((3000, 2500, 2000))
    moves(table, "Ann bet 3000, Bo call, Cy call")
    assert (describe(table)["pot"], describe(table)["uncalled"]) == ("70.00", {"Ann": "5.00"})
    tap(table, BOARD, Ann="4s 5h", Bo="Ks Kh", Cy="As Ah")
    state = describe(table)
    assert (state["uncalled"], state["payouts"]) == ({"Ann": "5.00"}, {"Cy": "60.00", "Bo": "10.00", "Ann": "5.00"})
    assert stacks(table) == {"Ann": 500, "Bo": 1000, "Cy": 6000}


@pytest.mark.parametrize("mode", ["cards", "turns"])
@pytest.mark.parametrize(("pot", "each"), [("5", ["2.50"] * 2), ("1", ["0.50"] * 2), ("0.15", ["0.10", "0.05"])])
def test_a_typed_pot_splits_by_the_nights_smallest_chip(mode, pot, each):
    table = night((2000, 2000), mode=mode)
    table.edit.set_money(pot=pot)
    tap(table, BOARD, Ann="As Kh", Bo="Ah Ks")
    assert list(describe(table)["payouts"].values()) == each


@pytest.mark.parametrize("boards", [1, 2])
def test_a_bomb_pot_on_request_starts_on_the_flop_and_lasts_one_hand(boards):
    table = house(bomb_pot=5)
    table.night.record(BombPotCalled(boards))
    state = describe(table)
    assert (state["pot"], state["street"], state["turn"]["players"]) == ("1.50", "flop", ["Bo"])
    assert len(state["due"]["board"]) == 3 * boards
    check_down(table)
    tap(table, f"{BOARD} Kd 8c 4h 5s Tc", Ann="As Ah", Bo="Ks Kh", Cy="6c 2d")
    assert stacks(table) == ({"Ann": 2100, "Bo": 1950, "Cy": 1950}, {"Ann": 2025, "Bo": 2025, "Cy": 1950})[boards - 1]
    table.next_hand()
    assert (describe(table)["pot"], describe(table)["bomb_pot"]) == ("0.15", False)


def test_bomb_pot_every_third_hand_with_the_bomb_pot_boards_of_the_house():
    table, dealt = house(bomb_pot=2, bomb_pot_every=3, bomb_pot_boards=2), []
    for _ in range(7):
        dealt.append(table.play.opened.deal.boards if table.play.opened.deal.bomb_pot else 0)
        walk(table)
    assert dealt == [0, 0, 2, 0, 0, 2, 0]


@pytest.mark.parametrize(("ante", "left"), [("everyone", [1995, 1990, 1985]), ("big-blind", [2000, 1995, 1980])])
def test_a_cash_game_ante_is_from_everyone_or_from_the_big_blind(ante, left):
    betting = house(ante=ante).play.action.betting
    assert [betting.seat(name).stack for name in ("Ann", "Bo", "Cy")] == left
    assert betting.round.bet == 10


def test_a_straddle_is_for_the_amount_typed_and_may_be_straddled_again():
    table = night((2000,) * 4)
    moves(table, "Di straddle 35, Ann straddle")
    assert (table.play.action.to_act, table.play.action.turn.to_call) == (("Bo",), 65)
    assert table.play.action.turn.bets.least == 140


def test_a_straddle_keeps_to_the_straddle_cap_and_to_the_limit():
    for table, amount, cause in (
        (house(straddle_cap=4), 45, "at most 0.40"),
        (house(limit="pot-limit"), 40, "at most 0.35"),
        (house(), 15, "at least 0.20"),
    ):
        with pytest.raises(Irregular, match=cause):
            table.edit.move("Ann", "straddle", amount)


def test_a_button_straddle_is_only_for_a_house_that_allows_it_and_the_small_blind_then_starts():
    with pytest.raises(Irregular, match="Only Di"):
        moves(night((2000,) * 4), "Ann straddle")
    table = house((2000,) * 4, button_straddle=True)
    assert list(describe(table)["offers"]["straddles"]) == ["Di", "Ann"]
    moves(table, "Ann straddle 50, Bo fold, Cy fold, Di call")
    assert table.play.action.to_act == ("Ann",)


@pytest.mark.parametrize("mode", ["turns", "full"])
def test_chop_blinds_gives_both_their_chips_back(mode):
    table = night(mode=mode)
    assert not describe(table)["offers"]["chop"]
    moves(table, "Ann fold")
    table.edit.chop()
    assert (table.play.is_over, describe(table)["reason"]) == (True, "the blinds chopped")
    assert set(stacks(table).values()) == {2000}
    table = house(mode=mode, chop_blinds=False)
    moves(table, "Ann fold")
    with pytest.raises(Impossible):
        table.edit.chop()


def test_the_seven_deuce_bounty_is_paid_when_the_cards_are_shown_and_by_no_more_than_a_stack():
    table = house((2000, 2000, 25), seven_deuce=3)
    moves(table, "Ann bet 100, Bo fold, Cy fold")
    assert (describe(table)["offers"]["seven_deuce"], stacks(table)["Ann"]) == ("Ann", 2015)
    tap(table, Ann="7s 2h")
    assert stacks(table) == {"Ann": 2060, "Bo": 1965, "Cy": 0}
    assert describe(table)["bounty"] == {"Ann": "0.45", "Bo": "-0.30", "Cy": "-0.15"}
    tap(table, Ann="? 3h")
    assert stacks(table)["Ann"] == 2015


def test_the_host_awards_a_pot_at_any_moment_and_can_take_that_back():
    table = night()
    moves(table, "Ann bet 100, Bo call, Cy fold, Bo bet 50")
    pots.award(table.edit, ["Ann", "Cy"], {})
    assert (stacks(table), describe(table)["reason"]) == ({"Ann": 2005, "Bo": 1900, "Cy": 2095}, "the host awarded it")
    with pytest.raises(Impossible, match=r"The pot is 2\.10, and those make 2\.00"):
        pots.award(table.edit, [], {"Bo": "2"})
    pots.award(table.edit, [], {"Bo": "2", "Ann": "10c", "Cy": ""})
    assert stacks(table) == {"Ann": 1910, "Bo": 2100, "Cy": 1990}
    table.undo()
    table.undo()
    assert (table.play.action.to_act, set(stacks(table).values())) == (("Ann",), {2000})


def test_a_short_stack_is_not_given_a_side_pot_by_a_slip():
    table = night((2000, 500, 2000))
    moves(table, "Ann bet 1000, Bo call, Cy call")
    with pytest.raises(Impossible, match="there is a side pot"):
        pots.award(table.edit, ["Bo"], {})


def test_an_award_overrules_the_cards_with_no_betting_tracked():
    table = night((2000, 2000), mode="cards")
    tap(table, BOARD, Ann="As Ah", Bo="Ks Kh")
    pots.award(table.edit, [], {"Ann": "1", "Bo": "3"})
    assert (describe(table)["shares"], describe(table)["payouts"]) == (
        {"Bo": "3/4", "Ann": "1/4"},
        {"Bo": "3.00", "Ann": "1.00"},
    )


@pytest.mark.parametrize(
    ("kind", "amounts", "bet", "says"),
    [
        ("string-bet", [10, 40], 10, "only the first motion counts"),
        ("oversized-chip", [100], 10, "only calls"),
        ("half-raise", [15], 20, "has to be made a full one"),
        ("forward-motion", [30], 30, "has to be completed"),
    ],
)
def test_a_ruling_on_chips_makes_the_move(kind, amounts, bet, says):
    table = night()
    table.edit.mishap(kind, "Ann", amounts)
    assert (table.play.action.betting.seat("Ann").bet, table.play.action.to_act) == (bet, ("Bo",))
    assert says in table.play.action.rulings[-1].verdict


@pytest.mark.parametrize(("kind", "ann"), [("winner-asks-to-see", 2010), ("asks-to-see", 1990)])
def test_a_mucked_hand_is_live_again_only_if_the_winner_asks_to_see_it(kind, ann):
    table = night((2000, 2000))
    check_down(table)
    tap(table, BOARD, Bo="Ks Kh")
    moves(table, "Ann muck")
    table.edit.mishap(kind, "Ann")
    tap(table, Ann="As Ah")
    assert (stacks(table)["Ann"], table.play.action.rulings[-1].rule) == (ann, "ask-to-see")


@pytest.mark.parametrize("mode", ["turns", "full"])
def test_a_rulings_steps_clear_with_the_next_street_or_when_dismissed(mode):
    def done():
        return [ruling["done"] for ruling in describe(table)["rulings"]]

    def next_street():
        table.edit.deal_street() if mode == "turns" else moves(table, "Bo check, Ann check")

    table = night((2000, 2000), mode=mode)
    table.edit.deal_street() if mode == "turns" else moves(table, "Ann call, Bo check")
    table.edit.mishap("too-many-flop-cards")
    assert done() == [False]
    next_street()
    table.edit.mishap("missed-burn")
    assert done() == [True, False]
    assert table.play.action.rulings[-1].steps[0] == "Put the turn back on the deck."
    table.edit.dismiss()
    assert done() == [True, True]


@pytest.mark.parametrize("mode", ["cards", "full"])
def test_a_misplaced_button_has_a_ruling_and_leaves_the_hand_alone(mode):
    table = night(mode=mode)
    table.edit.mishap("misplaced-button")
    assert (table.play.action.rulings[-1].rule, table.play.is_over) == ("misplaced-button", False)


def test_asking_to_see_never_reaches_a_folded_hand_and_the_house_may_forbid_it():
    table = night()
    moves(table, "Ann fold, Bo fold")
    with pytest.raises(Impossible, match="did not reach a showdown"):
        table.edit.mishap("asks-to-see", "Ann")
    assert "asks-to-see" not in [each.kind for each in mishaps(house(ask_to_see=False).play.opened.game)]


def test_the_board_cannot_be_played_with_a_hand_that_was_thrown_away():
    table = night((2000, 2000))
    check_down(table)
    tap(table, "As Ks Qs Js Ts", Bo="2c 3d")
    moves(table, "Ann muck")
    table.edit.mishap("playing-the-board", "Ann")
    assert (table.play.action.rulings[-1].rule, stacks(table)["Ann"]) == ("playing-the-board", 1990)
    assert "playing-the-board" not in [each.kind for each in mishaps(night(game="omaha").play.opened.game)]
