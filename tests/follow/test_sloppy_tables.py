"""What real dealers and players do with cards, none of which may give a wrong winner."""

import pytest

from tableside.poker.cards.deck import parse_card
from tableside.poker.games.standard import find_game
from tests.follow.scenes import BURN, MARKED, SEATS, Felt, alerts, board, photo, shown, winners

STREETS = ("2c 7d 9h", "Js", "3s")
ACES = {"Ah", "Ad"}


def heads_up(marks=MARKED, game="holdem"):
    felt = Felt(game, marks)
    felt.deal()
    felt.muck("Cy", "Di")
    return felt


@pytest.fixture(params=[None, MARKED], ids=["unmarked", "marked"])
def felt(request):
    return heads_up(request.param)


def winning(table):
    (name,) = winners(table)
    return shown(table)[name]


def asked(table):
    (question,) = table.play.verdict.questions
    return question


def test_a_board_slid_aside_between_two_hands_being_shown(felt):
    felt.street(*STREETS)
    felt.show(Bo="Kh Kd")
    felt.take(*(f"board{n}" for n in range(5)))
    felt.lay("board", " ".join(STREETS), 500, 230, pitch=66).wait()
    table = felt.show(Ann="Ah Ad")
    assert (table.play.number, winning(table), alerts(table)) == (1, ACES, [])


def test_a_hand_passed_across_the_table_and_a_river_put_back_change_nothing(felt):
    felt.street(*STREETS)
    before = winners(felt.show(Ann="Ah Ad", Bo="Kh Kd"))
    felt.take("Ann", "board4")
    felt.wait(20)
    table = felt.lay("Ann", "Ah Ad", 760, 130).lay("board4", "3s", 660, 310).wait()
    assert (winners(table), alerts(table)) == (before, [])


@pytest.mark.parametrize("at", [(640, 410), (560, 190)])
def test_a_hand_tossed_to_the_middle_is_not_given_to_a_seat_that_folded(at):
    felt = heads_up()
    felt.street(*STREETS)
    felt.lay("Ann", "Ah Ad", *at)
    assert winners(felt.show(Bo="Kh Kd")) in ({"Ann": "1"}, None)
    assert "Ann" in shown(felt.table) or "Ann" in asked(felt.table).choices


def test_an_all_in_hand_at_the_end_of_the_row_is_not_the_turn_and_river(felt):
    felt.street(STREETS[0])
    felt.lay("Ann", "Ah Ad", 215, 305, pitch=66)
    felt.show(Bo="Kh Kd")
    assert board(felt.street(*STREETS[1:])) == " ".join(STREETS)


def test_a_turn_and_river_dealt_together(felt):
    felt.street(STREETS[0], "Js 3s")
    assert winning(felt.show(Ann="Ah Ad", Bo="Kh Kd")) == ACES


def test_a_card_that_lay_by_the_flop_for_a_moment_gives_way_to_the_turn(felt):
    felt.street(STREETS[0])
    felt.lay("stray", "Qc", 275, 315).wait()
    felt.take("stray")
    assert set(board(felt.street(*STREETS[1:])).split()) == set(" ".join(STREETS).split())


def test_an_omaha_hand_spread_out_before_the_flop_is_not_published_as_a_board():
    felt = heads_up(None, "omaha")
    assert board(felt.lay("Ann", "Ah Ad 4c 5c", *SEATS["Ann"], pitch=64).wait()) == ""
    felt.show(Ann="?? ?? ?? ??")
    assert (board(felt.street(STREETS[0])), felt.table.play.number) == (STREETS[0], 1)


def test_an_exposed_card_left_face_up_as_the_burn(felt):
    felt.lay("exposed", "5h", *BURN).street(STREETS[0])
    felt.lay("burn", "?? ??", BURN[0] + 30, BURN[1], pitch=15).street(*STREETS[1:])
    table = felt.show(Ann="Ah Ad", Bo="Kh Kd")
    assert (winning(table), len(shown(table))) == (ACES, 2)


def test_changing_the_game_and_back_keeps_a_hand_that_was_picked_up(felt):
    felt.street(*STREETS)
    felt.show(Ann="Ah Ad", Bo="Kh Kd")
    felt.take("Ann")
    for name in ("omaha", "holdem"):
        felt.table.set_game(find_game(name))
    assert winning(felt.wait()) == ACES


def test_a_correction_outlasts_the_card_being_picked_up(felt):
    felt.street(*STREETS)
    table = felt.show(Ann="Ah Ad", Bo="Kh Kd")
    table.edit.fix(next(slot.id for slot in table.play.cards.layout.slots if str(slot.card) == "Ad"), parse_card("4d"))
    felt.take("Ann")
    assert winning(felt.show(Ann="Ah Ad")) == {"Kh", "Kd"}


def test_a_face_that_could_not_be_read_may_be_a_whole_hand():
    assert photo(" ".join(STREETS), "Qh Qd", "--").play.verdict.status == "asking"


def test_a_card_in_doubt_is_tried_in_every_close_grouping():
    felt = Felt().lay("board", " ".join(STREETS), 500, 300, pitch=72).lay("aces", "Ah Ad", 800, 100)
    felt.lay("upper", "Jd 4d", 200, 450, pitch=70).lay("lower", "5c/Jc 6d", 200, 520, pitch=70)
    felt.table.camera.show_photo(felt.scene())
    assert asked(felt.table).choices == ("5c", "Jc")
