"""A second run-out is never taken, unasked, for a player's hand."""

import pytest

from tests.follow.scenes import MARKED, POT, WITH_BURNS, Felt, alerts, rows, winners

BOTH = pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])
SPLIT = ["1/2", "1/2"]


def all_in(marks, *streets, game="holdem"):
    felt = Felt(game, marks)
    felt.deal()
    felt.muck("Bo", "Di")
    felt.street(*streets)
    felt.show(Ann="As Ah", Cy="Ks Kh")
    return felt


def beside(felt, column, *streets, y=400):
    for cards in streets:
        for card in cards.split():
            felt.lay(f"other {card}", card, 356 + 72 * column, y)
            column += 1
        felt.wait(2)
    return felt.table


def shares(table):
    return sorted(winners(table).values())


@BOTH
@pytest.mark.parametrize(
    ("before", "column", "again", "y"),
    [
        (0, 0, ["Kd 8c 4h", "5s", "Tc"], 200),
        (1, 3, ["Kd", "5s"], 200),
        (1, 5, ["Kd", "5s"], 300),
        (1, 4, ["Kd"], 400),
        (2, 4, ["Kd"], 200),
        (2, 5, ["Kd"], 300),
    ],
)
def test_an_all_in_that_is_run_twice_is_never_final_on_one_board(marks, before, column, again, y):
    first = ["2c 7d 9h", "Js", "3d"]
    felt = all_in(marks, *first[:before])
    assert felt.street(*first[before:]).play.verdict.status == "leading"
    for n in range(1, len(again)):
        assert (
            beside(felt, column + len(" ".join(again[: n - 1]).split()), again[n - 1], y=y).play.verdict.status
            != "final"
        )
    beside(felt, column + len(" ".join(again[:-1]).split()), again[-1], y=y)
    assert felt.wait(60).play.verdict.status == "leading"
    table = felt.take()
    assert (table.play.verdict.status, shares(table), alerts(table), len(rows(table))) == ("final", SPLIT, [], 2)


def test_a_scrap_between_the_cards_of_a_second_run_makes_no_hand_of_them():
    felt = all_in(None)
    felt.street("2c 7d 9h", "Js", "3d")
    felt.lay("other Kd", "Kd", 356, 400).lay("other 4h", "4h", 500, 400).lay("scrap", "--", 470, 400).wait(0)
    beside(felt, 1, "8c")
    beside(felt, 3, "5s", "Tc")
    assert (shares(felt.wait(7)), alerts(felt.table)) == (SPLIT, [])


@BOTH
def test_three_rivers_and_boards_that_stay_as_they_are_swept_up(marks):
    felt = all_in(marks, "2c 7d 9h", "Js")
    felt.street("3d")
    beside(felt, 4, "Kd", y=400)
    beside(felt, 4, "4s", y=200)
    assert shares(felt.take("other Kd")) == ["1/3", "2/3"]
    assert shares(felt.restart()) == ["1/3", "2/3"]


@BOTH
def test_an_all_in_that_is_run_once_is_final_when_the_pot_is_pushed(marks):
    felt = all_in(marks, "2c 7d 9h")
    felt.heap("pot", 8, *POT)
    felt.street("Js", "3d")
    assert felt.wait(60).play.verdict.status == "leading"
    assert (felt.push("Ann").play.verdict.status, shares(felt.table)) == ("final", ["1"])


@BOTH
@pytest.mark.parametrize(("choice", "result"), [(0, ["1"]), (1, SPLIT)])
def test_two_cards_beside_the_river_before_any_hand_is_shown_bring_a_question(marks, choice, result):
    felt = Felt(marks=marks)
    felt.deal()
    felt.street("2c 7d 9h", "Js", "3d")
    beside(felt, 3, "Kd", "Kc", y=200)
    (question,) = felt.show(Ann="As Ah", Cy="Ks 4h").play.verdict.questions
    assert "/ Kd Kc" in question.choices[1]
    felt.table.edit.choose_grouping(choice)
    assert shares(felt.table) == result


@pytest.mark.parametrize("marks", [None, WITH_BURNS], ids=["unmarked", "marked"])
def test_a_double_board_is_public_as_it_comes_and_raises_no_alert(marks):
    felt = Felt("omaha8", marks)
    for name, at in {"Ann": (330, 540), "Cy": (700, 60)}.items():
        felt.lay(name, "?? ?? ?? ??", *at)
    felt.wait(4)
    for column, first, second in ((0, "3c 4d 8h", "Qs Qd 9c"), (3, "Kd", "Th"), (4, "Jc", "9d")):
        felt.burn()
        felt.street(first)
        felt.burn()
        table = beside(felt, column, second, y=395)
        assert [slot.card for slot in table.play.cards.layout.boards[1]].count(None) == 5 - max(column + 1, 3)
    felt.lay("Ann", "As 2s 7h 7s", 330, 540).lay("Cy", "Kh Ks Jd Js", 700, 60)
    assert (shares(felt.wait()), alerts(felt.table)) == (["1/4", "3/4"], [])


@pytest.mark.parametrize(("column", "cards", "status"), [(0, "Kd 8c 4h 5s Tc", "final"), (3, "Kd Kc", "asking")])
def test_a_photo_of_two_boards(column, cards, status):
    felt = (
        Felt()
        .lay("board", "2c 7d 9h Js 3d", 500, 300, pitch=72)
        .lay("Ann", "As Ah", 330, 560)
        .lay("Cy", "Ks Kh", 700, 60)
    )
    felt.lay("second", cards, 500 + 36 * column, 400, pitch=72)
    felt.table.camera.show_photo(felt.scene())
    assert (felt.table.play.verdict.status, len(felt.table.play.cards.layout.boards)) == (status, 1 if column else 2)
    assert column or shares(felt.table) == SPLIT


@BOTH
def test_a_double_board_stays_one_when_the_players_go_all_in(marks):
    felt = Felt("holdem", marks)
    felt.deal()
    felt.street("2c 7d 9h")
    beside(felt, 0, "Kd 8c 4h", y=200)
    felt.muck("Bo", "Di")
    felt.show(Ann="As Ah", Cy="Ks Kh")
    felt.street("Js", "3d")
    beside(felt, 3, "5s", "Tc", y=200)
    table = felt.take()
    assert (table.play.verdict.status, shares(table), alerts(table), len(rows(table))) == ("final", SPLIT, [], 2)


def test_two_cards_of_a_second_flop_that_come_ahead_of_the_third_are_no_hand():
    felt = all_in(MARKED)
    felt.street("2c 7d 9h", "Js", "3d")
    beside(felt, 0, "Kd 8c", "4h", "5s", "Tc", y=200)
    assert felt.wait(60).play.verdict.status == "leading"
    table = felt.take()
    assert (table.play.verdict.status, shares(table), len(rows(table))) == ("final", SPLIT, 2)


def test_a_hand_that_is_pushed_up_beside_the_place_of_the_river_is_not_two_more_rivers():
    felt = Felt(marks=MARKED)
    felt.deal()
    felt.muck("Di")
    felt.street("2c 7d 9h", "Js")
    felt.show(Ann="As Ah", Cy="Ks Kh")
    del felt.piles["Bo"]
    felt.lay("Bo", "Kd", 356 + 72 * 4, 400).lay("Bo too", "Qd", 356 + 72 * 4, 490).wait(5)
    felt.street("3d")
    table = felt.take()
    assert table.play.verdict.status != "final" or winners(table) == {"Ann": "1"}


def test_a_second_run_with_a_card_that_was_never_read_is_not_forgotten_as_it_is_swept_up():
    felt = all_in(MARKED)
    felt.street("2c 7d 9h", "Js", "3d")
    beside(felt, 0, "Kd 8c 4h", "5s", y=200)
    felt.take(*(pile for pile in felt.piles if pile.startswith("other")))
    (question,) = felt.take().play.verdict.questions
    assert question.text == "A card on the board could not be read. Which is it?"
