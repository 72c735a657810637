"""Stud boards, draw hands and Open-Face rows."""

import pytest

from tableside.follow.play.play import QUIET
from tableside.marks import Marks, SeatMark
from tableside.poker.games.standard import find_game
from tests.follow.scenes import MARKED, SEATS, WITH_BURNS, Felt, alerts, board, published, rows, shown, winners

either_way = pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])
UPS = {"Ann": "Kd 9c 4h 4s", "Bo": "2c 7d Jh Qs", "Cy": "5s 6s 8d Tc"}
HOLES = {"Ann": "Kh 3c 3d", "Cy": "7h 9d As"}


def deal_up(felt, **cards):
    for name, dealt in cards.items():
        for card in dealt.split():
            x, y = SEATS[name]
            felt.add(f"{name} up", card, x - 30 + 32 * len(felt.piles.get(f"{name} up", [])), y + (100, -100)[y > 200])
    return felt.wait(4)


def stud(game="stud", marks=MARKED, streets=4, **rules):
    felt = Felt(game, marks, **rules)
    for name in [*UPS] * felt.table.play.cards.game.streets[0].down:
        felt.add(name, "??", SEATS[name][0] + 10 * len(felt.piles.get(name, [])), SEATS[name][1])
    for n in range(streets):
        felt.burn(n > 0)
        deal_up(felt, **{name: cards.split()[n] for name, cards in UPS.items()})
    return felt


@either_way
def test_stud_up_cards_are_public_as_they_come_and_a_folded_board_leaves(marks):
    felt = stud(marks=marks, streets=2)
    assert list(rows(felt.table).values()) == [". . Kd 9c . . .", ". . 2c 7d . . .", ". . 5s 6s . . ."]
    felt.muck("Bo")
    table = deal_up(felt, Ann="4h", Cy="8d")
    assert (list(rows(table).values()), table.play.cards.street) == ([". . Kd 9c 4h . .", ". . 5s 6s 8d . ."], 2)


@pytest.mark.parametrize(("game", "due"), [("stud", {"Cy": "1"}), ("razz", {"Cy": "1"}), ("stud8-wild", {"Ann": "1"})])
def test_a_stud_showdown(game, due):
    felt = stud(game)
    assert felt.show(**HOLES).play.verdict.status == "leading"
    table = felt.muck("Bo")
    assert rows(table) == {"Ann": "Kh 3c Kd 9c 4h 4s 3d", "Cy": "7h 9d 5s 6s 8d Tc As"}
    assert (winners(felt.wait()).keys() >= due.keys(), table.play.verdict.status, alerts(table)) == (True, "final", [])


@pytest.mark.parametrize(("game", "holes"), [("stud", "Ah Ad"), ("stud5", "Ah"), ("mississippi", "Ah Ad")])
def test_hole_cards_that_two_players_turn_up_early_are_not_taken_for_a_street(game, holes):
    table = stud(game, streets=1).show(Ann=holes, Bo=holes.replace("A", "8"))
    assert (table.play.cards.street, "Ah" in published(table), "8h" in published(table)) == (0, False, False)


def test_a_stud_hole_card_dealt_face_up_is_called_and_not_named():
    felt = Felt("stud", MARKED)
    for name, card in zip([*UPS] * 2, ("??", "Ah", "??", "??", "??", "??"), strict=True):
        felt.add(name, card, *SEATS[name])
    table = deal_up(felt, Ann="Kd", Bo="2c", Cy="5s")
    assert (alerts(table), rows(table)["Bo"], "Ah" in published(table)) == (["exposed-card"], ". . 2c . . . .", False)


def test_a_stud_pile_that_is_a_hole_card_short_is_called():
    felt = Felt("stud", MARKED)
    for name in ("Ann", "Bo", "Cy", "Ann", "Cy"):
        felt.add(name, "??", SEATS[name][0] + 14 * len(felt.piles.get(name, [])), SEATS[name][1])
    table = deal_up(felt, Ann="Kd", Bo="2c", Cy="5s")
    assert alerts(table) == ["wrong-card-count"]


def test_a_last_hole_card_dealt_face_up_is_not_the_door_card_of_a_pile_that_was_knocked():
    felt = Felt("stud", MARKED)
    for name in [*UPS, "Ann", "Cy"]:
        felt.add(name, "??", *SEATS[name])
    felt.lay("Bo", "??", SEATS["Bo"][0] + 10, SEATS["Bo"][1]).disturb(*SEATS["Bo"])
    felt.add("Bo", "Ah", *SEATS["Bo"])
    table = deal_up(felt, Ann="Kd", Bo="2c", Cy="5s")
    assert (rows(table)["Bo"], "Ah" in published(table)) == (". . 2c . . . .", False)


def test_hole_cards_turned_up_at_a_seat_with_no_board_are_no_late_door_card():
    felt = stud(streets=2)
    felt.lay("deck", "??", *SEATS["Di"]).wait()
    table = felt.lay("Di", "Ah Ad", SEATS["Di"][0] - 70, SEATS["Di"][1]).wait()
    assert ("Ah" in published(table), "Ad" in published(table)) == (False, False)


def test_the_deck_beside_an_unmarked_seat_takes_none_of_its_cards():
    felt, (x, y) = Felt("stud"), SEATS["Cy"]
    for name in [*UPS] * 2:
        felt.add(name, "??", *SEATS[name])
    felt.add("deck", "??", x + 215, y)
    for n in range(4):
        deal_up(felt, **{name: cards.split()[n] for name, cards in UPS.items()})
    felt.muck("Bo")
    felt.show(Ann=HOLES["Ann"])
    felt.lay("Cy", HOLES["Cy"], x + 150, y + 40).wait()
    assert [rows(felt.take())[name] for name in winners(felt.table)] == ["7h 9d 5s 6s 8d Tc As"]


def test_a_burn_missed_in_stud():
    assert alerts(deal_up(stud(marks=WITH_BURNS, streets=2), Ann="4h", Bo="Jh", Cy="8d")) == ["missed-burn"]


def test_a_barely_read_face_on_a_full_stud_hand_is_no_card_too_many():
    felt = stud()
    felt.muck("Bo")
    table = felt.lay("scrap", "Js/Jc/Qd", *SEATS["Cy"]).show(**HOLES)
    assert (winners(table), alerts(table)) == ({"Cy": "1"}, [])


@pytest.mark.parametrize("holes", ["7h 9d", "7h 9d As Ac"])
def test_a_stud_hand_with_the_wrong_number_of_cards_is_asked_about(holes):
    felt = stud()
    felt.show(Ann=HOLES["Ann"], Cy=holes)
    table = felt.wait()
    assert (winners(table), alerts(table)) == (None, ["wrong-card-count"])


def test_a_doubtful_card_too_many_in_a_stud_hand_names_no_winner():
    table = stud().show(Ann=HOLES["Ann"], Cy="7h 9d As Ac/Ad")
    assert (winners(table), table.play.verdict.status, alerts(table)) == (None, "asking", ["unsure-card"])


def test_no_stud_hand_is_short_while_the_last_cards_of_an_all_in_go_round():
    felt = stud()
    felt.show(Ann="Kh 3c", Bo="9s 9h", Cy="7h 9d")
    for name, card in zip(UPS, ("3d", "2h", "As"), strict=True):
        assert alerts(felt.add(name, card, SEATS[name][0] + 50, SEATS[name][1], seconds=1)) == []
    assert felt.take().play.verdict.status == "final"


def test_a_scrap_that_is_misread_beside_an_up_card_does_not_hold_it_back():
    felt = stud(streets=1)
    felt.lay("scrap", "7h/8h", SEATS["Ann"][0] - 50, SEATS["Ann"][1] - 100)
    assert rows(deal_up(felt, Ann="9c", Bo="7d", Cy="6s"))["Ann"] == ". . Kd 9c . . ."


@pytest.mark.parametrize(("scrap", "along"), [("4d/Jd", -14), ("Kd", -28)], ids=["two edges", "another corner"])
def test_a_face_that_is_made_of_up_cards_is_no_card_of_its_own(scrap, along):
    felt = stud(streets=2)
    felt.lay("scrap", scrap, SEATS["Ann"][0] + along, SEATS["Ann"][1] - 100).wait(1)
    deal_up(felt, Bo="Jh", Cy="8d", Ann="4h")
    deal_up(felt, Ann="4s", Bo="Qs", Cy="Tc")
    felt.muck("Bo")
    table = felt.show(**HOLES)
    assert (rows(table)["Ann"], alerts(table)) == ("Kh 3c Kd 9c 4h 4s 3d", [])


def test_up_cards_that_reach_far_from_an_unmarked_seat_are_still_that_players():
    felt = stud("mississippi", None, streets=1)
    felt.add("Ann up", "9c", SEATS["Ann"][0] + 80, SEATS["Ann"][1] - 190)
    felt.add("Ann up", "4h", SEATS["Ann"][0] + 110, SEATS["Ann"][1] - 190)
    assert list(rows(deal_up(felt, Bo="7d Jh", Cy="6s 8d")).values()) == [
        ". . Kd 9c 4h . .",
        ". . 2c 7d Jh . .",
        ". . 5s 6s 8d . .",
    ]


def test_a_board_that_was_lost_track_of_keeps_its_claim():
    felt = stud(streets=1)
    for n in (1, 2, 3):
        deal_up(felt, Bo=UPS["Bo"].split()[n], Cy=UPS["Cy"].split()[n])
    felt.show(**HOLES)
    assert (winners(felt.take()), felt.table.play.verdict.status) == (None, "asking")


def test_boards_that_are_turned_down_are_not_the_last_street():
    felt = stud(marks=WITH_BURNS)
    for name in ("Bo", "Cy"):
        del felt.piles[f"{name} up"]
        felt.add(f"{name} folded", "??", SEATS[name][0] + 40, SEATS[name][1] + 40)
    assert (felt.wait().play.cards.street, alerts(felt.table)) == (3, [])


def test_a_last_card_bought_face_up_is_not_a_hole_card():
    table = deal_up(stud("stud8-wild", buy_last_card_up=True), Ann="2d")
    assert (rows(table)["Ann"], table.play.cards.seen.last_up) == (". . Kd 9c 4h 4s 2d", ("Ann",))


def test_a_community_card_when_the_deck_runs_short():
    spots = {f"P{n}": (130 + 245 * (n % 4), 60 + 480 * (n // 4)) for n in range(8)}
    felt = Felt("stud", Marks(tuple(SeatMark(name, (x / 1000, y / 600)) for name, (x, y) in spots.items())))
    deck = iter(str(card) for card in find_game("stud").deck)
    for name, at in spots.items():
        felt.lay(name, "?? ??", *at)
    for n in range(4):
        for name, (x, y) in spots.items():
            felt.add(f"{name} up", next(deck), x - 40 + 28 * n, y + (70, -70)[y > 300])
        felt.wait(4)
    felt.lay("community", "As", 500, 300).wait()
    table = felt.lay("P0", "Ah Ad", *spots["P0"]).lay("P1", "Kh Qh", *spots["P1"]).wait()
    assert (board(table), winners(table), alerts(table)) == ("As", {"P0": "1"}, [])


@either_way
@pytest.mark.parametrize(("game", "best"), [("draw5", "Ah"), ("lowball-a5", "5c"), ("lowball-27", "7s")])
def test_draw_hands_are_read_at_the_showdown_and_no_sooner(marks, game, best):
    felt = Felt(game, marks)
    felt.pitch(*["Ann Bo Cy Di"] * 5)
    felt.show(Di="Ks Kh Kd 9c 9s")
    felt.muck("Di")
    table = felt.show(Ann="Ah Jh 8h 3h 2h", Bo="5c 4d 3s 2d Ac", Cy="7s 5d 4c 3d 2s")
    assert [best in shown(table)[name] for name in winners(table)] == [True]
    assert (alerts(table), "Ks" in published(table), felt.take().play.cards.ended) == ([], False, True)


def test_a_draw_hand_does_not_end_when_everyone_picks_up_their_cards():
    felt = Felt("draw5", MARKED)
    felt.pitch(*["Ann Bo"] * 5)
    felt.take()
    felt.wait(60)
    table = felt.show(Ann="Ah Jh 8h 3h 2h", Bo="5c 4d 3s 2d Ac")
    assert (table.play.number, winners(table)) == (1, {"Ann": "1"})


def test_dramaha_splits_between_the_omaha_hand_and_the_five_held():
    felt = Felt("dramaha", MARKED)
    felt.pitch(*["Ann Cy"] * 5)
    felt.street("Qs 7d 2c", "Jh", "4s")
    assert winners(felt.show(Ann="Qh Qd 3c 9d 8c", Cy="Kc Kh Kd 5s 6h")) == {"Ann": "1/2", "Cy": "1/2"}


FACING = Marks((SeatMark("Ann", (0.3, 0.8)), SeatMark("Bo", (0.7, 0.2))))
SET = {"Ann": ("Qh Qd 2c", "Ks Kh 3c 4d 5s", "As Ad Ac 7h 8h"), "Bo": ("2d 3d 4c", "9s 9h 5d 6c 7c", "Ts Th Jc Js 8d")}


def set_rows(felt, name, cards):
    for n, row in enumerate(cards):
        x, y = (300, 360 + 96 * n) if name == "Ann" else (700, 240 - 96 * n)
        felt.lay(f"{name}{n}", row, x, y, 0 if name == "Ann" else 3.14, pitch=45)
    return felt.wait()


@pytest.mark.parametrize("marks", [None, FACING], ids=["unmarked", "marked"])
@pytest.mark.parametrize("way", [1, -1], ids=["front row farthest", "front row nearest"])
def test_open_face_rows_are_scored_once_fantasyland_is_turned_up(marks, way):
    felt = Felt("ofc", marks)
    set_rows(felt, "Bo", ("?? " * 3, "?? " * 5, "?? " * 5))
    assert set_rows(felt, "Ann", SET["Ann"][::way]).play.verdict.status == "playing"
    table = set_rows(felt, "Bo", SET["Bo"])
    assert sorted(rows(table).values()) == sorted(" ".join(cards) for cards in SET.values())
    assert sorted(felt.take().play.verdict.score.points.values()) == [-13, 13]


def test_open_face_on_a_night_whose_seats_have_no_names_yet_is_followed_and_asked_about():
    felt = Felt("ofc").seat(*SET)
    set_rows(felt, "Ann", SET["Ann"])
    set_rows(felt, "Bo", SET["Bo"])
    table = felt.wait(QUIET)
    assert sorted(rows(table).values()) == sorted(" ".join(cards) for cards in SET.values())
    assert {question.kind for question in table.play.verdict.questions} == {"seat"}


def test_open_face_rows_fill_as_they_are_placed():
    felt = Felt("ofc", FACING)
    set_rows(felt, "Bo", ("2d", "9s 9h", "Ts Th"))
    felt.lay("Ann0", "Qh", 300, 360).lay("Ann2", "As Ad Ac 7h", 300, 552).wait()
    assert rows(felt.table) == {"Ann": "Qh . . . . . . . As Ad Ac 7h .", "Bo": "2d . . 9s 9h . . . Ts Th . . ."}


def test_an_open_face_row_with_a_card_too_many_is_not_scored():
    felt = Felt("ofc", FACING)
    set_rows(felt, "Bo", SET["Bo"])
    set_rows(felt, "Ann", ("Qh Qd 2c 5s", "Ks Kh 3c 4d", "As Ad Ac 7h 8h"))
    assert (felt.wait(QUIET).play.verdict.score, alerts(felt.table)) == (None, ["wrong-card-count"])


def test_a_stud_street_taken_back_and_dealt_again():
    felt = stud(marks=WITH_BURNS, streets=2)
    deal_up(felt, Ann="4h", Bo="Jh", Cy="8d")
    for name in UPS:
        felt.piles[f"{name} up"].pop()
    felt.wait(10)
    felt.burn()
    table = deal_up(felt, Ann="Jh", Bo="8d", Cy="As")
    assert list(rows(table).values()) == [". . Kd 9c Jh . .", ". . 2c 7d 8d . .", ". . 5s 6s As . ."]
    assert (table.play.cards.street, alerts(table)) == (2, ["missed-burn"])


def test_nor_when_some_hold_their_cards_through_the_draw():
    felt = Felt("draw5", MARKED)
    felt.pitch(*["Ann Bo Cy"] * 5)
    felt.take("Ann")
    felt.wait()
    felt.muck("Cy")
    felt.take("muck")
    assert not felt.wait(60).play.cards.ended


def test_a_pale_back_that_passes_for_a_face_is_no_hole_card():
    felt = stud()
    felt.lay("Cy", "9c/9s --", *SEATS["Cy"], presence=0.8).wait()
    felt.piles["pale"] = felt.piles["Cy"][:1]
    felt.wait()
    table = felt.show(**HOLES)
    assert (rows(table)["Cy"], winners(table), alerts(table)) == ("7h 9d 5s 6s 8d Tc As", {"Cy": "1"}, [])


def test_a_stud_board_that_was_never_followed_still_plays():
    felt = stud()
    felt.lay("Di", "Ah Ad Ac 2h 2d 8c 8h", *SEATS["Di"]).wait()
    assert winners(felt.show(**HOLES)) == {"Di": "1"}


def test_a_draw_player_who_discarded_and_holds_the_rest_is_waited_for():
    felt = Felt("draw5", MARKED)
    felt.pitch(*["Ann Bo Cy"] * 5)
    felt.muck("Cy")
    assert felt.show(Ann="Ah Jh 8h 3h 2h", Bo="5c 4d 3s 2d Ac").play.verdict.status == "leading"
    felt.show(Cy="9c 9d 9h 9s Kd")
    assert winners(felt.take()) in (None, {"Cy": "1"})


def test_the_best_stud_hand_does_not_win_unasked_if_it_was_mucked_before_anybody_else_showed():
    felt = stud()
    felt.lay("Bo", "Qh Qd Qc", *SEATS["Bo"]).wait(1)
    felt.muck("Bo")
    felt.show(**HOLES)
    felt.wait(QUIET)
    assert winners(felt.take()) in (None, {"Cy": "1"})


def test_a_stud_hand_that_was_turned_up_early_and_left_so_is_not_mucked_when_the_pot_goes():
    felt = stud(streets=2)
    felt.bet(Bo=2, Cy=2, Ann=2)
    felt.gather()
    felt.lay("Bo", "Qh Qd", *SEATS["Bo"]).wait(8)
    for n in (2, 3):
        deal_up(felt, **{name: cards.split()[n] for name, cards in UPS.items()})
    felt.add("Bo", "Qc", SEATS["Bo"][0] + 45, SEATS["Bo"][1])
    felt.show(**HOLES)
    felt.push("Cy")
    assert winners(felt.take()) == {"Bo": "1"}
