"""The program is killed mid-hand. The events are kept, and the tracker starts afresh."""

import pytest

from tableside.poker.cards.deck import parse_card
from tests.follow.games.test_other_games import FACING, HOLES, SET, deal_up, set_rows, stud
from tests.follow.scenes import MARKED, SEATS, WITH_BURNS, Felt, alerts, board, rows, shown, winners

STREETS = ("Qs 7d 2c", "Jh", "4s")
either_way = pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])


@pytest.mark.parametrize("marks", [None, WITH_BURNS], ids=["unmarked", "marked"])
@pytest.mark.parametrize("killed_after", range(1, 6))
def test_a_restart_loses_no_card_and_leaves_the_result_to_the_host(marks, killed_after):
    felt = Felt(marks=marks)
    steps = [
        lambda: felt.pitch("Ann Bo Cy Di", "Ann Bo Cy Di"),
        lambda: felt.street(STREETS[0]),
        *(lambda cards=cards: (felt.burn(), felt.street(cards)) for cards in STREETS[1:]),
        lambda: felt.show(Cy="Kc Jc"),
        lambda: felt.show(Ann="Ah Qd"),
    ]
    for n, step in enumerate(steps):
        step()
        if n == killed_after:
            before = felt.table.play.cards
            assert (felt.restart().play.cards.layout, felt.table.play.cards.alerts) == (before.layout, before.alerts)
    table = felt.take()
    assert (table.play.number, table.play.cards.ended, board(table)) == (1, True, " ".join(STREETS))
    assert [shown(table)[name] for name in winners(table)] == [{"Ah", "Qd"}]
    assert alerts(table) == ["missed-burn"] * bool(marks)
    assert table.play.verdict.status == "leading"


@either_way
def test_fixes_stay_with_their_cards_and_a_mucked_hand_stays_shown(marks):
    felt = Felt(marks=marks)
    felt.deal()
    felt.street("Qs -- 2c", "Jh", "4s")
    table = felt.show(Ann="Ah Qd/Qh", Cy="Kc Jc")
    table.edit.fix(table.play.cards.layout.board[1].id, parse_card("7d"))
    table.edit.fix(next(slot.id for slot in table.play.cards.layout.slots if not slot.sure), parse_card("Qh"))
    felt.take("Cy")
    felt.lay("Ann", "Ah Qh/Qd", *SEATS["Ann"]).restart()
    table = felt.show(Di="9s 9h")
    assert board(table) == "Qs 7d 2c Jh 4s"
    assert sorted(map(sorted, shown(table).values())) == [["9h", "9s"], ["Ah", "Qh"], ["Jc", "Kc"]]


def test_a_board_card_that_is_covered_at_the_restart_comes_back_as_itself():
    felt = Felt(marks=MARKED)
    felt.deal()
    before = felt.street(*STREETS[:2]).play.cards.layout.board[:4]
    del felt.piles["board1"]
    felt.restart()
    felt.lay("board1", "7d", 428, 300).wait()
    assert (felt.street(STREETS[2]).play.cards.layout.board[:4], alerts(felt.table)) == (before, [])


def test_the_next_hands_cards_do_not_take_the_place_of_the_last():
    felt = Felt(marks=MARKED)
    felt.deal()
    table = felt.street(STREETS[0])
    table.edit.fix(table.play.cards.layout.board[0].id, parse_card("Qh"))
    felt.piles.clear()
    felt.lay("flop", "9h 7d Kc", 428, 300, pitch=72).restart()
    felt.wait()
    table = felt.wait()
    assert (table.play.number, board(table), " ".join(table.state.recent[-1].result.board)) == (
        2,
        "9h 7d Kc",
        "Qh 7d 2c",
    )


@either_way
def test_stud_keeps_the_order_dealt(marks):
    felt = stud(marks=marks, streets=3)
    before = rows(felt.table)
    assert rows(felt.restart()) == before
    felt.muck("Bo")
    deal_up(felt, Ann="4s", Cy="Tc")
    assert list(rows(felt.show(**HOLES)).values()) == ["Kh 3c Kd 9c 4h 4s 3d", "7h 9d 5s 6s 8d Tc As"]


@pytest.mark.parametrize("marks", [None, FACING], ids=["unmarked", "marked"])
def test_open_face(marks):
    felt = Felt("ofc", marks)
    set_rows(felt, "Bo", ("2d", "9s 9h", "Ts Th"))
    before = set_rows(felt, "Ann", SET["Ann"]).play.cards.layout
    assert felt.restart().play.cards.layout == before
    assert sorted(set_rows(felt, "Bo", SET["Bo"]).play.verdict.score.points.values()) == [-13, 13]


def test_a_hand_that_was_folded_before_the_restart_stays_private():
    felt = Felt(marks=MARKED)
    felt.deal()
    felt.muck("Cy")
    felt.street(*STREETS)
    felt.restart()
    felt.show(Ann="Ah Qd", Bo="9s 8s")
    table = felt.show(Cy="7c 7h")
    assert (table.play.cards.seen.folded, set(shown(table))) == (("Cy",), {"Ann", "Bo"})
