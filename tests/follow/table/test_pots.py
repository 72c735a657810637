"""Where the pot is, and whose stack has gone."""

from tableside.vision.scene import Chips
from tests.follow.games.test_other_games import deal_up
from tests.follow.scenes import FRONTS, MARKED, PLANE, SEATS, Felt, alerts, all_plays

ROUND = "Ann Bo Cy Di"


def put_in(felt):
    return [(move.player, move.street, dict(move.chips)) for move in felt.table.play.cards.seen.moves if move.chips]


def test_antes_that_are_gathered_in_front_of_a_player_are_no_bet_of_theirs():
    felt = Felt("stud", MARKED)
    felt.heap("pot", 4, FRONTS["Cy"][0] - 90, FRONTS["Cy"][1] + 20)
    felt.pitch(ROUND, ROUND)
    deal_up(felt, Ann="2c", Bo="9d", Cy="Kh", Di="Qs")
    felt.bet(Ann=1, Bo=1)
    felt.chips["Cy"] = [Chips(PLANE.to_table((FRONTS["Cy"][0] + 40, FRONTS["Cy"][1] + 10)), "red", 1, sure=True)]
    felt.wait()
    assert put_in(felt) == [(name, 0, {"red": 1}) for name in ("Ann", "Bo", "Cy")]


def test_a_chip_that_stays_when_the_bets_are_gathered_is_no_part_of_the_next_bet():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.heap("stray", 1, FRONTS["Cy"][0] - 90, FRONTS["Cy"][1])
    felt.bet(Cy=2, Di=2, Ann=2)
    stray = felt.chips.pop("stray")
    felt.chips = {"stray": stray}
    felt.heap("pot", 8, 480, 215)
    felt.street("Qs 7d 2c")
    felt.bet(Cy=3)
    assert put_in(felt)[-1] == ("Cy", 1, {"red": 3})


def test_a_stack_that_is_lost_sight_of_long_after_a_bet_is_no_all_in():
    felt = Felt(marks=MARKED)
    felt.heap("stack", 6, SEATS["Cy"][0] + 130, SEATS["Cy"][1] - 40)
    felt.wait(60)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.bet(Cy=2, Di=2, Ann=2)
    felt.wait(10)
    del felt.chips["stack"]
    assert [move.is_all_in for move in felt.wait().play.cards.seen.moves if move.player == "Cy"] == [False]


def test_blinds_that_are_pulled_in_as_they_fold_leave_the_other_bets_standing():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.bet(Cy=2, Di=6)
    felt.muck("Ann", "Bo")
    del felt.chips["Ann"], felt.chips["Bo"]
    felt.heap("pot", 3, 480, 215)
    felt.wait()
    felt.bet(Cy=6)
    assert put_in(felt)[-1] == ("Cy", 0, {"red": 6})


def test_first_bets_that_are_gathered_towards_a_player_do_not_win_the_hand():
    felt = Felt(marks=MARKED)
    felt.heap("middle", 6, 480, 330)
    felt.bet(Bo=2)
    felt.pitch("Ann Bo", "Ann Bo")
    del felt.chips["middle"][2:]
    felt.wait(0.6)
    felt.chips = {}
    felt.heap("pot", 9, 230, 340)
    felt.wait(4)
    assert felt.wait(4).play.verdict.status == "playing"


def test_a_pot_that_is_stacked_as_it_goes_to_the_worst_of_three_hands_is_called():
    felt = Felt(marks=MARKED)
    felt.pitch(ROUND, ROUND)
    felt.bet(Ann=3, Bo=3, Cy=3)
    felt.muck("Di")
    felt.gather()
    felt.street("Qs 7d 2c", "Jh", "4s")
    felt.show(Ann="Ah Qd", Bo="3c 9d", Cy="Qh Qc")
    felt.chips = {}
    felt.heap("won", 4, SEATS["Bo"][0] + 20, SEATS["Bo"][1] + 110)
    felt.wait(4)
    assert "pot-misawarded" in alerts(felt.take())


def test_a_pot_that_lay_by_the_winner_and_went_to_the_loser_is_called():
    felt = Felt(marks=MARKED)
    felt.pitch(ROUND, ROUND)
    felt.bet(Ann=3, Cy=3)
    felt.muck("Bo", "Di")
    felt.chips = {}
    felt.heap("pot", 6, 545, 165)
    felt.street("Qs 7d 2c", "Jh", "4s")
    felt.show(Ann="Ah Qd", Cy="Qh Qc")
    felt.chips = {}
    felt.wait(0)
    felt.heap("won", 6, SEATS["Ann"][0] + 80, SEATS["Ann"][1] - 10)
    assert felt.wait(4).play.cards.seen.pot_to == ("Ann",)


def test_the_next_blind_is_not_the_pot_that_the_winner_had_left_in_front_of_them():
    felt = Felt("badugi", MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*["Ann Bo Cy"] * 4)
    felt.muck("Cy")
    felt.bet(Ann=4)
    del felt.piles["Bo"]
    felt.chips = {}
    felt.heap("pot", 4, SEATS["Ann"][0] + 60, SEATS["Ann"][1] - 90)
    felt.take("Ann", "muck")
    felt.wait(10)
    felt.chips = {}
    felt.wait(0)
    felt.bet(Bo=2)
    felt.wait(10)
    assert all("Bo" not in play.cards.seen.pot_to for play in all_plays(felt.table))
