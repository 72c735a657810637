"""With nothing marked, the deal gives the seats and the night gives their names."""

import pytest

from tableside.follow.events import Situation
from tableside.follow.table.seating import Seating
from tableside.follow.table.zones import Seat
from tableside.referee.table.prompts import asked
from tableside.vision.scene import Scene
from tests.follow.scenes import MARKED, PLANE, SEATS, Felt, alerts, shown, winners

STREETS = ("Qs 7d 2c", "Jh", "4s")
ROUND = "Ann Bo Cy Di"
BY_DI = (930, 510)


def play_out(felt):
    felt.muck("Bo", "Di")
    felt.street(*STREETS)
    return felt.show(Ann="Ah Qd", Cy="Qh Qc")


def test_the_first_deal_of_a_night_names_the_seats():
    felt = Felt().seat(*SEATS)
    felt.buttons = [BY_DI]
    seen = felt.pitch(ROUND, ROUND).play.cards.seen
    assert (seen.dealt_in, seen.button) == (tuple(SEATS), "Di")
    assert winners(play_out(felt)) == {"Cy": "1"}


def test_one_round_of_the_deal_alone_names_no_seat_and_nor_does_a_later_deal_that_disagrees():
    felt = Felt().seat(*SEATS)
    assert felt.pitch(" ".join(sorted(ROUND.split() * 2))).play.cards.seen.dealt_in[0] == "Seat 1"
    felt.muck("Bo", "Cy", "Di")
    felt.take()
    felt.buttons = [BY_DI]
    assert felt.pitch(ROUND, ROUND).play.cards.seen.dealt_in[0] == "Seat 1"


def test_two_rounds_of_the_deal_that_agree_name_the_seats():
    assert Felt().seat(*SEATS).pitch(ROUND, ROUND).play.cards.seen.dealt_in == tuple(SEATS)


def test_seats_are_not_named_by_guessing_where_the_button_is():
    felt = Felt().seat(*SEATS)
    felt.deal()
    assert felt.wait().play.cards.seen.dealt_in == ("Seat 1", "Seat 2", "Seat 3", "Seat 4")


def test_the_button_on_the_felt_and_the_order_of_the_deal_mend_the_record():
    felt = Felt(marks=MARKED).seat(*SEATS)
    felt.buttons = [(60, 180)]
    seen = felt.pitch("Cy Di Ann Bo", "Cy Di Ann Bo").play.cards.seen
    assert (seen.button, seen.dealt_in) == ("Bo", ("Cy", "Di", "Ann", "Bo"))


def test_a_second_deck_beside_a_seat_is_no_card_of_that_players():
    felt = Felt(marks=MARKED)
    felt.lay("deck", "?!", SEATS["Ann"][0] - 150, SEATS["Ann"][1])
    assert alerts(felt.pitch(ROUND, ROUND)) == []
    felt.muck("Ann")
    assert felt.wait(8).play.cards.seen.folded == ("Ann",)


def test_after_a_bump_the_next_deal_finds_the_same_players(monkeypatch):
    felt = Felt().seat(*SEATS)
    felt.buttons = [BY_DI]
    felt.pitch(ROUND, ROUND)
    play_out(felt)
    felt.buttons = []
    felt.take()
    felt.view += 1
    felt.table.camera.observe(Scene((), PLANE, felt.at, view=felt.view))
    for name, (x, y) in SEATS.items():
        monkeypatch.setitem(SEATS, name, (x + 60, y - 40))
    felt.wait()
    felt.pitch("Bo Cy Di Ann", "Bo Cy Di Ann")
    assert shown(play_out(felt)) == {"Ann": {"Ah", "Qd"}, "Cy": {"Qh", "Qc"}}


def test_cards_laid_out_face_up_and_a_lone_deck_are_no_hand():
    felt = Felt(marks=MARKED)
    for name, card in zip(SEATS, ("As", "Kd", "9c", "2h"), strict=True):
        felt.lay(name, card, *SEATS[name])
    felt.lay("middle", "7s", 500, 300).lay("deck", "??", 600, 150).wait(30)
    assert felt.take().play.events == ()


def test_on_a_night_a_seat_with_no_name_yet_is_asked_about_and_never_wins():
    felt = Felt().seat(*SEATS)
    felt.deal()  # All at once, so nothing says where the button is.
    felt.muck("Cy", "Di")
    felt.street("Qs 7d 2c", "Jh", "4s")
    table = felt.show(Ann="Ah Qd", Bo="Kc Jc")
    (question,) = felt.wait().play.verdict.questions
    assert (question.text, list(asked(table))) == ("Whose hand is Ah Qd?", [])
    table.edit.rename(question.subject, "Ann")
    felt.take()
    assert winners(table) == {"Ann": "1"}
    felt.deal()
    assert (felt.wait().play.number, sorted(table.play.cards.seen.dealt_in)) == (2, list(SEATS))
    assert table.play.cards.situation.dealt_in == ("Bo", "Cy", "Di", "Ann")


def test_where_somebody_sits_the_first_hand_out_the_seats_are_named_once_all_have_been_dealt_to():
    felt = Felt().seat(*SEATS)
    felt.buttons = [BY_DI]
    assert felt.pitch("Ann Cy Di", "Ann Cy Di").play.cards.seen.dealt_in[0].startswith("Seat")
    felt.muck("Ann", "Cy")
    felt.buttons = []
    felt.take()
    assert felt.pitch("Bo Cy Di Ann", "Bo Cy Di Ann").play.cards.seen.dealt_in == ("Bo", "Cy", "Di", "Ann")


@pytest.mark.parametrize(
    ("names", "due"),
    [("Ann Bo New Cy", "Ann Bo New Cy"), ("Ann Cy Bo Di", "Ann Bo Cy Di")],
    ids=["a deck makes up the number as Di sits out", "two have changed places"],
)
def test_seats_take_other_players_names_only_when_the_order_has_changed(names, due):
    seating, players = Seating(), tuple(SEATS)
    seating.seats = dealt = [
        Seat(name, (x / 1000, y / 600)) for name, (x, y) in zip(names.split(), SEATS.values(), strict=True)
    ]
    seating.name(dealt, Situation(dealt_in=players, seats=players), knows_button=True)
    assert [seat.name for seat in dealt] == due.split()


def test_they_are_not_named_where_the_seat_that_was_lacking_may_have_been_the_buttons():
    """Ann may have dealt with her own cards unseen, or have sat out and been passed over."""
    felt = Felt().seat(*SEATS)
    felt.buttons = [BY_DI]
    felt.pitch("Bo Cy Di", "Bo Cy Di")
    felt.muck("Bo", "Cy")
    felt.buttons = []
    felt.take()
    dealt_in = felt.pitch("Cy Di Ann Bo", "Cy Di Ann Bo").play.cards.seen.dealt_in
    assert sorted(dealt_in) == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]


def test_two_heaps_away_from_the_known_seats_are_no_deal():
    felt = Felt()
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    felt.muck("Ann", "Bo")
    number = felt.take().play.number
    felt.lay("half", "?? ??", 330, 250, pitch=50).wait(0)
    felt.lay("other half", "?? ??", 640, 400, pitch=50).wait(8)
    assert felt.wait(8).play.number == number


def test_a_sleeve_that_looks_like_backs_is_no_new_seat():
    felt = Felt()
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    felt.muck("Ann", "Bo")
    felt.take()
    for n, name in enumerate(["Ann", "Bo", "Cy", "Di"] * 2):
        felt.add(name, "??", SEATS[name][0] + 30 * (n // 4), SEATS[name][1], cards=name != "Di")
    felt.take("Di")
    felt.bet(Ann=2, Bo=2, Cy=2)
    felt.gather()
    assert len(felt.street(STREETS[0]).play.cards.seen.dealt_in) == 3


def test_on_a_night_a_showdown_whose_deal_was_not_seen_asks_whose_the_best_hand_is():
    felt = Felt().seat(*SEATS)
    felt.street(*STREETS)
    felt.show(Ann="Ah Qd", Bo="Kc Jc")
    assert [question.text for question in felt.wait(8).play.verdict.questions] == ["Whose hand is Ah Qd?"]


def answer(table, text, choice):
    (prompt,) = (prompt for prompt in table.prompts if text in prompt.text)
    table.answer(prompt.id, prompt.choices.index(choice))


def test_seats_that_the_deal_did_not_name_are_named_by_saying_who_has_the_button():
    felt = Felt().seat(*SEATS)
    assert felt.pitch(" ".join(sorted(ROUND.split() * 2))).prompts == []  # One round leaves the button in doubt.
    felt.muck("Bo", "Cy", "Di")
    felt.take()
    felt.buttons = [BY_DI]
    felt.pitch(ROUND, ROUND)
    answer(felt.table, "Who has the button?", "Di")
    assert felt.table.play.cards.seen.dealt_in == tuple(SEATS)
    assert winners(felt.muck("Bo", "Cy", "Di")) == {"Ann": "1"}


def test_where_somebody_sits_the_first_hand_out_the_host_is_asked_who_and_then_for_the_button():
    felt = Felt().seat(*SEATS)
    felt.buttons = [BY_DI]
    felt.pitch("Ann Cy Di", "Ann Cy Di")
    answer(felt.table, "Cards went to 3 seats. Who is sitting out?", "Bo")
    answer(felt.table, "Who has the button?", "Di")
    assert winners(felt.muck("Ann", "Di")) == {"Cy": "1"}
