"""A deal that passes round, burns before a draw, and a board that is laid face down in advance."""

from dataclasses import replace

import pytest

from tableside.follow.dealing.deal import rounds
from tableside.follow.events import SlotId
from tableside.follow.table.changes import Arrival
from tableside.poker.cards.deck import parse_card
from tests.follow import scenes
from tests.follow.dealing.test_dealing_errors import ROUND, STREETS, dealt
from tests.follow.scenes import BURN, MARKED, MUCK, PLANE, SEATS, WITH_BURNS, Felt, alerts, board, shown, winners

ANYWHERE = replace(MARKED, burn="anywhere")


@pytest.mark.parametrize("at", [BURN, MUCK, (760, 400), (SEATS["Di"][0] - 60, SEATS["Di"][1])])
def test_a_burn_may_land_anywhere(at):
    felt = dealt(ANYWHERE)
    for cards in STREETS:
        felt.add("burn", "??", *at, seconds=1)
        felt.street(cards)
    assert alerts(felt.table) == []


def test_with_no_back_anywhere_a_burn_is_missed():
    assert alerts(dealt(ANYWHERE).street(STREETS[0])) == ["missed-burn"]


@pytest.mark.parametrize(("burnt", "kinds"), [(False, ["missed-burn"]), (True, [])])
def test_a_fold_is_no_burn_and_does_not_hide_one_that_comes_just_after_it(burnt, kinds):
    felt = dealt(ANYWHERE)
    del felt.piles["Bo"]
    felt.add("muck", "??", *MUCK, exact=False)
    if burnt:
        felt.add("burn", "??", *BURN)
    felt.wait(1)
    assert alerts(felt.street(STREETS[0])) == kinds


def test_a_lone_card_just_before_the_street_is_its_burn_though_a_seat_empties_with_it():
    felt = dealt(ANYWHERE)
    del felt.piles["Bo"]
    felt.add("burn", "??", *BURN, seconds=2)
    assert alerts(felt.street(STREETS[0])) == []


@pytest.mark.parametrize(("burns", "kinds"), [(1, []), (0, ["missed-burn"]), (2, ["double-burn"])])
def test_burns_before_a_draw(burns, kinds):
    felt = dealt(WITH_BURNS, "draw5")
    felt.burn(burns)
    for name in ("Ann", "Cy"):
        felt.piles[name].pop()
        felt.add("muck", "??", *MUCK, seconds=1)
        felt.add(name, "??", *SEATS[name], seconds=1)
    assert alerts(felt.wait()) == kinds


def test_burns_that_may_be_of_two_draws_are_no_double_burn():
    felt = dealt(WITH_BURNS, "badugi")
    felt.burn()
    felt.wait(10)
    felt.burn()
    felt.piles["Ann"].pop()
    felt.add("muck", "??", *MUCK, seconds=1)
    felt.add("Ann", "??", *SEATS["Ann"], seconds=1)
    assert alerts(felt.wait()) == []


def test_a_fold_and_a_hand_put_back_down_are_no_draw():
    felt = dealt(WITH_BURNS, "draw5")
    felt.take("Ann")
    felt.muck("Bo")
    assert alerts(felt.lay("Ann", "??", *SEATS["Ann"]).wait()) == []


@pytest.mark.parametrize("marks", [None, WITH_BURNS, ANYWHERE], ids=["unmarked", "burn spot", "anywhere"])
@pytest.mark.parametrize("first", [True, False], ids=["before the hands", "after them"])
def test_a_board_that_is_laid_face_down_and_turned_up_card_by_card(marks, first):
    felt = Felt(marks=marks)
    for laid in (first, not first):
        for n in range(5 * laid):
            felt.add(f"board{n}", "??", 356 + 72 * n, 300)
        if not laid:
            felt.pitch(ROUND, ROUND)
    for n, card in enumerate(" ".join(STREETS).split()):
        felt.lay(f"board{n}", card, 356 + 72 * n, 300).wait(0.5 if n < 2 else 4)
    felt.muck("Bo", "Di")
    table = felt.show(Ann="Ah Qd", Cy="Kc Jc")
    assert (table.play.number, board(table), alerts(table)) == (1, " ".join(STREETS), [])
    assert [shown(table)[name] for name in winners(table)] == [{"Ah", "Qd"}]


def test_a_card_outside_the_marks_is_in_nobodys_hand():
    felt = dealt(MARKED)
    felt.street(*STREETS)
    felt.lay("floor", "Qs", 1350, 750)
    table = felt.show(Ann="Ah Qd", Cy="Kc Jc")
    assert (winners(table), alerts(table)) == ({"Ann": "1"}, [])


@pytest.mark.parametrize("flop", ["Kd 6c Th 3d/3h", "Kd 6c -- 3d"])
def test_a_doubtful_fourth_flop_card_is_no_dealing_error(flop):
    assert alerts(dealt(MARKED).street(flop)) == []


def test_a_board_card_that_is_doubtfully_read_as_another_is_a_question_and_no_dealing_error():
    felt = dealt(MARKED)
    felt.street(*STREETS)
    felt.lay("board3", "Ks", 572, 300, presence=0.95).wait()
    assert (alerts(felt.table), set(felt.show(Ann="Ah Qd", Cy="Kc Jc").play.verdict.questions[0].choices)) == (
        [],
        {"Ks", "Jh"},
    )


def test_packets_are_no_rounds_though_a_landing_is_dated_before_the_last_pile_is_mapped():
    def arrival(at, x, *, mapped=True):
        return Arrival(at, (x, 0), frozenset({(x, 0)} if mapped else ()))

    packets = [[arrival(10, 0), arrival(13.5, 0)], [arrival(13, 400, mapped=False), arrival(16.5, 400)]]
    in_turn = [[arrival(10, 0), arrival(11, 0)], [arrival(10.5, 400), arrival(11.5, 400, mapped=False)]]
    assert (rounds(packets), rounds(in_turn)) == (0, 2)


def test_a_burn_that_may_be_tucked_under_the_pot_is_not_called_missing():
    felt = dealt(WITH_BURNS)
    felt.heap("pot", 9, BURN[0], BURN[1] - 30)
    felt.wait(10)
    assert alerts(felt.street(STREETS[0])) == []


def test_a_deck_that_lay_there_from_the_start_is_no_part_of_a_slow_deal():
    felt = Felt("draw5", MARKED)
    felt.lay("deck", "??", SEATS["Di"][0] - 40, SEATS["Di"][1] + 100)
    felt.restart()
    felt.pitch(*["Ann Bo Cy"] * 5)
    assert felt.wait().play.cards.seen.dealt_in == ("Ann", "Bo", "Cy")


def test_a_deck_that_is_put_down_by_a_seat_does_not_hide_the_next_deal_to_it():
    felt = Felt(marks=MARKED)
    felt.lay("deck", "??", SEATS["Ann"][0] - 195, SEATS["Ann"][1] + 40).wait(10)
    felt.pitch("Ann Bo", "Ann Bo")
    assert set(felt.wait().play.cards.seen.dealt_in) == {"Ann", "Bo"}


@pytest.mark.parametrize(("is_dealt", "kinds"), [(False, ["wrong-card-count"]), (True, [])])
def test_a_pile_is_not_short_if_its_card_was_pitched_wide(is_dealt, kinds):
    felt = Felt(marks=MARKED)
    for n, name in enumerate(["Ann", "Bo", "Cy", "Di"] * 2):
        if n != 5:
            felt.add(name, "??", SEATS[name][0] + 14 * (n // 4), SEATS[name][1])
        elif is_dealt:
            felt.add("wide", "??", SEATS[name][0] + 125, SEATS[name][1])
    assert alerts(felt.wait(8)) == kinds


def test_a_pile_that_is_uncovered_after_those_that_lay_there_at_first_sight_gives_no_button():
    felt = Felt(marks=MARKED)
    for name in ("Bo", "Cy", "Di"):
        felt.lay(name, "?? ??", *SEATS[name])
    felt.view += 1
    felt.wait(1.5)
    felt.lay("Ann", "?? ??", *SEATS["Ann"]).wait(8)
    seen = felt.street(STREETS[0]).play.cards.seen
    assert (len(seen.dealt_in), seen.button) == (4, "")


@pytest.mark.parametrize(("game", "names"), [("pineapple", ("Ann", "Bo")), ("draw5", ("Ann", "Bo", "Cy"))])
def test_a_hand_that_is_taken_back_and_dealt_again_in_packets_is_two_hands(game, names):
    felt = Felt(game, MARKED)
    packets = [" ".join([name] * felt.table.play.cards.game.streets[0].down) for name in names]
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*packets)
    felt.chips = {}
    felt.take(*names)
    felt.wait(8)
    felt.pitch(*packets)
    assert felt.wait().play.number == 2


def test_a_misdeal_is_not_joined_to_a_next_deal_that_goes_to_fewer_seats():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.chips = {}
    felt.piles = {}
    felt.wait(1)
    felt.lay("deck", "??", *SEATS["Di"]).wait(8)
    felt.pitch("Ann Bo", "Ann Bo")
    assert (felt.wait().play.number, felt.table.play.cards.seen.dealt_in) == (2, ("Ann", "Bo"))


def test_a_draw_misdeal_is_not_joined_to_a_deal_in_packets_though_the_deck_lies_in_the_middle():
    felt, packets = Felt("draw5", MARKED), [" ".join([name] * 5) for name in SEATS]
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*packets)
    felt.lay("deck", "??", *MUCK)
    felt.take(*SEATS)
    felt.wait(8)
    felt.pitch(*packets)
    assert felt.wait().play.number == 2


def test_antes_that_passed_for_cards_at_the_wrong_scale_do_not_move_the_seats(monkeypatch):
    monkeypatch.setattr(scenes, "PLANE", replace(PLANE, stretch=(0.8, 0, 0.8)))
    felt = Felt(marks=MARKED)
    for n in range(2):
        felt.add("one", "??", 275 + 14 * n, 285)
        felt.add("other", "??", 735 - 14 * n, 360)
    monkeypatch.setattr(scenes, "PLANE", replace(PLANE, stretch=(1.8, 0, 1.8)))
    felt.piles, felt._landings = {}, []
    felt.pitch(ROUND, ROUND)
    assert winners(felt.muck("Cy", "Di", "Ann")) == {"Bo": "1"}


def test_such_a_deal_that_comes_to_nothing_leaves_the_next_to_be_followed(monkeypatch):
    felt = Felt()
    for name in ("Bo", "Di") * 2:
        felt.add(name, "??", SEATS[name][0] + 14 * len(felt.piles.get(name, [])), SEATS[name][1])
    monkeypatch.setattr(scenes, "PLANE", replace(PLANE, stretch=(1.4, 0, 1.4)))
    felt.piles, felt._landings = {}, []
    felt.wait(20)
    assert len(felt.pitch(ROUND, ROUND).play.cards.seen.dealt_in) == 4


def test_a_pile_is_not_short_if_its_first_card_was_pitched_wide():
    felt = Felt(marks=MARKED)
    for n, name in enumerate(["Ann", "Bo", "Cy", "Di"] * 2):
        x, y = SEATS[name]
        felt.add(*(("wide", "??", x - 20, y + 125) if n == 1 else (name, "??", x + 14 * (n // 4), y)))
    assert alerts(felt.wait(8)) == []


def test_a_card_that_may_be_several_is_no_draw():
    felt = dealt(WITH_BURNS, "draw5")
    felt.piles["Ann"].pop()
    felt.add("muck", "??", *MUCK, seconds=1)
    felt.add("Ann", "??", *SEATS["Ann"], seconds=1, cards=2, exact=False)
    assert alerts(felt.wait()) == []


def test_a_second_landing_that_may_be_the_same_burn_is_no_double_burn():
    felt = dealt()
    felt.burn()
    felt.add("burn", "??", *BURN, seconds=1, exact=False)
    assert alerts(felt.street(STREETS[0])) == []


@pytest.mark.parametrize("ending", ["pushed", "cleared"])
def test_a_board_card_that_was_never_read_is_asked_for_once_the_hand_is_over(ending):
    felt = dealt(MARKED)
    felt.bet(Ann=2, Cy=2)
    felt.muck("Bo", "Di")
    felt.gather()
    felt.street(*STREETS[:2])
    felt.show(Ann="Ah Qd", Cy="9h 9c")
    assert felt.wait(20).play.verdict.status == "playing"
    table = felt.push("Cy") if ending == "pushed" else felt.take()
    (question,) = table.play.verdict.questions
    assert question.text == "A card on the board could not be read. Which is it?"
    table.edit.fix(SlotId.parse(question.subject), parse_card("9s"))
    assert winners(table) == {"Cy": "1"}
