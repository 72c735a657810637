"""The camera, photos and tapped-in cards on one night. No hand may be paid with another hand's cards."""

import pytest

from tableside.follow.events import SlotId
from tableside.night.events import CashedOut, Closed, Started
from tableside.poker.cards.deck import parse_card
from tableside.poker.errors import Impossible
from tableside.poker.games.standard import find_game
from tableside.referee.table.state import Saved
from tableside.referee.table.table import Table
from tableside.referee.verdict.result import past_hand
from tests.follow.scenes import MARKED, Felt, board, winners
from tests.referee.nights import check_down, moves, night, seat, stacks, tap

STREETS = ("Kd 4c 4h", "9s", "2d")
HANDS = {"Ann": "As Ah", "Bo": "7c 3d", "Cy": "8c 3h", "Di": "Jc 3s"}


def dealt(mode="full"):
    felt = Felt(marks=MARKED)
    seat(felt.table, (2000,) * 4, mode=mode)
    felt.deal()
    return felt


def to_the_river(felt, streets=STREETS):
    if felt.table.play.mode == "full":
        check_down(felt.table)
    return felt.street(*streets)


def next_hand_has_its_own_board(felt):
    felt.wait()
    felt.take()
    felt.deal()
    table = to_the_river(felt, ("Qd Qc 5h", "6s", "Td"))
    return (table.play.number, board(table), table.play.verdict.status) == (2, "Qd Qc 5h 6s Td", "playing")


def test_a_deal_that_is_gathered_up_unplayed_is_still_the_same_hand():
    felt = dealt()
    felt.take()
    felt.deal()
    to_the_river(felt)
    assert (felt.show(**HANDS).play.number, winners(felt.table)) == (1, {"Ann": "1"})


def test_cards_that_were_tapped_in_while_the_camera_waited_do_not_start_a_hand():
    felt = dealt()
    moves(felt.table, "Di call")
    felt.street("Js Ts 5d")
    assert felt.take().play.cards.ended
    to_the_river(felt)
    tap(felt.show(**HANDS), " ".join(STREETS), **HANDS)
    felt.table.edit.confirm()
    assert next_hand_has_its_own_board(felt)


def test_nor_do_those_of_the_last_hand_after_a_restart():
    felt = dealt()
    to_the_river(felt)
    table = felt.show(**HANDS)
    table.next_hand()
    felt.table = Table(
        find_game("holdem"), MARKED, saved=Saved((*table.state.recent, past_hand(table.play)), table.night.log)
    )
    assert next_hand_has_its_own_board(felt)


@pytest.mark.parametrize("mode", ["cards", "full"])
def test_a_photo_of_a_finished_hand_is_of_that_hand(mode):
    felt = dealt(mode)
    to_the_river(felt)
    table = felt.show(**HANDS)
    table.camera.show_photo(felt.scene())
    for shown in table.play.cards.layout.hands:
        table.edit.rename(shown.id, next(name for name, cards in HANDS.items() if str(shown.slots[0].card) in cards))
    assert (table.play.number, winners(table)) == (1, {"Ann": "1"})
    table.next_hand()
    assert next_hand_has_its_own_board(felt)


def test_a_photo_waits_for_the_betting():
    felt = dealt()
    with pytest.raises(Impossible, match="betting is not over"):
        felt.table.camera.show_photo(felt.scene())


def test_bets_made_after_the_table_was_cleared_do_not_pay_out_unasked():
    felt = dealt()
    moves(felt.table, "Di fold, Ann fold, Bo call, Cy check" + ", Bo check, Cy check" * 2)
    felt.take("Ann", "Di")
    felt.street(*STREETS)
    felt.show(Bo="7c 3d", Cy="As Ah")
    table = felt.take()
    assert "cleared" in table.play.verdict.why
    moves(table, "Bo bet 1990, Cy call")
    assert (table.play.verdict.status, set(stacks(table).values())) == ("leading", {2000})


@pytest.mark.parametrize("cleared", [False, True])
def test_the_first_hand_tapped_in_only_leads_though_the_camera_saw_the_deal(cleared):
    felt = dealt("cards")
    table = to_the_river(felt)
    if cleared:
        felt.take()
    tap(table, Bo="7c 3d")
    assert table.play.verdict.status == "leading"


def test_a_hand_tapped_in_as_one_thing_and_seen_as_another_is_asked_about():
    felt = dealt()
    tap(to_the_river(felt), Bo="Kc Kh")
    table = felt.show(**HANDS)
    assert (table.play.verdict.status, stacks(table)["Bo"]) == ("asking", 2000)
    while table.play.verdict.questions:
        question = table.play.verdict.questions[0]
        table.edit.fix(SlotId.parse(question.subject), parse_card(question.choices[0]))
    assert winners(table) == {"Ann": "1"}


def test_a_new_night_takes_the_last_ones_hand_off_the_table():
    table = night((2000, 2000))
    moves(table, "Ann fold")
    table.night.record(*(CashedOut(name, chips) for name, chips in stacks(table).items()), Closed())
    table.night.start(Started("2026-12-26"))
    assert (table.play.number, table.can_undo) == (2, False)


def test_a_hand_that_undo_brings_back_empty_is_dealt_to_those_still_there():
    table = night(mode="turns")
    table.next_hand()
    table.night.record(CashedOut("Cy", 2000))
    table.undo()
    assert (table.play.number, set(table.play.cards.situation.dealt_in)) == (1, {"Ann", "Bo"})


def test_the_last_hand_left_cannot_be_killed():
    table = night((2000, 2000), mode="turns")
    moves(table, "Ann fold")
    with pytest.raises(Impossible, match="already won"):
        table.edit.mishap("dead-hand", "Bo")
