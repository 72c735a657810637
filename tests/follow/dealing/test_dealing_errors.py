import pytest

from tableside.follow.play.play import QUIET
from tableside.marks import Marks, SeatMark
from tableside.vision.scene import Disturbance
from tests.follow.scenes import (
    BURN,
    MARKED,
    MUCK,
    PLANE,
    POT,
    SEATS,
    WITH_BURNS,
    Felt,
    alerts,
    board,
    published,
    shown,
    winners,
)

ROUND = "Ann Bo Cy Di"
STREETS = ("Qs 7d 2c", "Jh", "4s")
BOARD = [f"board{n}" for n in range(5)]
either_way = pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])


def dealt(marks=WITH_BURNS, game="holdem"):
    felt = Felt(game, marks)
    felt.pitch(*[ROUND] * felt.table.play.cards.game.streets[0].down)
    return felt


def run_out(felt, burns=(1, 1, 1), streets=STREETS):
    for cards, number in zip(streets, burns, strict=False):
        felt.burn(number)
        felt.street(cards)
    return felt.table


def button(table):
    table.next_hand()
    return table.play.opened.deal.players[-1]


@either_way
@pytest.mark.parametrize(
    ("rounds", "kind"),
    [
        ((ROUND, ROUND), None),
        ((ROUND, "Ann Bo Bo Cy Di"), "wrong-card-count"),
        ((ROUND, "Ann Cy Di"), "wrong-card-count"),
        (("Ann:Kh Bo Cy Di", ROUND), "exposed-card"),
        ((ROUND, "Ann Bo:?! Cy Di"), "odd-back"),
    ],
)
def test_a_bad_deal_is_called_and_dealt_again(marks, rounds, kind):
    felt = Felt(marks=marks)
    table = felt.pitch(*rounds)
    assert alerts(table) == [kind] * bool(kind)
    assert all("again" in " ".join(alert.steps) for alert in table.play.cards.alerts)
    felt.muck("Ann")
    assert (felt.take().play.cards.ended, table.play.cards.misdealt) == (True, bool(kind))
    assert "Kh" not in published(table)
    assert not marks or button(table) == ("Di" if kind else "Ann")


@pytest.mark.parametrize(("rule", "misdeal"), [("first-or-second", True), ("first", False)])
def test_the_house_rules_on_a_second_card_exposed(rule, misdeal):
    felt = Felt(marks=MARKED, exposed_card_misdeal=rule)
    (alert,) = felt.pitch("Ann Bo:Kh Cy Di", ROUND).play.cards.alerts
    assert ("Misdeal" in alert.message, "Use the exposed card as the first burn." in alert.steps) == (
        misdeal,
        not misdeal,
    )


def test_an_exposed_card_may_be_the_first_burn():
    felt = Felt(marks=WITH_BURNS)
    felt.pitch(ROUND, "Ann Bo:Kh Cy Di")
    felt.lay("Bo", "?? ??", *SEATS["Bo"]).wait()
    assert alerts(run_out(felt, (0, 1, 1))) == ["exposed-card"]


def test_a_pile_that_cannot_be_counted_brings_no_alert():
    felt = Felt(marks=MARKED)
    for name in (*SEATS, "Ann", "Cy", "Di"):
        felt.add(name, "??", *SEATS[name])
        if name == "Ann" and len(felt.piles[name]) == 2:
            felt.disturb(*SEATS["Bo"])  # His second card lands squarely on the first.
    assert alerts(felt.wait(QUIET)) == []


def test_the_deck_put_down_beside_a_hand_is_no_extra_card():
    felt = Felt(marks=MARKED)
    for name in [*SEATS] * 2:
        felt.add(name, "??", *SEATS[name])
    felt.add("deck", "??", SEATS["Di"][0] - 130, SEATS["Di"][1] + 60)
    assert (alerts(felt.wait(QUIET)), felt.muck("Di").play.cards.seen.face_down) == ([], ("Ann", "Bo", "Cy"))


@pytest.mark.parametrize(
    ("players", "dealt_to", "kinds"),
    [
        ("Ann Bo Cy", "Ann Bo Cy", []),
        ("Ann Bo Cy", ROUND, ["empty-seat-dealt"]),
        (ROUND, "Ann Cy Di", ["player-dealt-out"]),
    ],
)
def test_the_deal_is_held_against_the_seating(players, dealt_to, kinds):
    table = Felt(marks=MARKED).seat(*players.split()).pitch(dealt_to, dealt_to)
    assert (alerts(table), [prompt.kind for prompt in table.prompts]) == ([], kinds)


@pytest.mark.parametrize(
    ("burns", "kinds"),
    [
        ((1, 1, 1), []),
        ((1, 2, 1), ["double-burn"]),
        ((1, 2, 0), ["double-burn"]),  # The ruling spares the river its burn.
        ((0, 2, 1), ["missed-burn"]),  # And here it gives the turn an extra one.
        ((0, 1, 0), ["missed-burn", "missed-burn"]),
    ],
)
def test_burns_are_counted_as_they_arrive(burns, kinds):
    table = run_out(dealt(), burns)
    assert alerts(table) == kinds
    assert all(alert.steps[-1].startswith("But if someone has acted") for alert in table.play.cards.alerts)


def test_no_burn_alert_without_a_marked_spot_or_when_the_count_is_unsure():
    assert alerts(run_out(dealt(MARKED), (0, 2, 0))) == []
    felt = dealt()
    felt.disturb(*BURN)
    assert alerts(run_out(felt, (0,))) == []


def test_a_hand_folded_onto_the_burns_is_no_double_burn():
    felt = dealt()
    del felt.piles["Bo"]
    felt.burn()
    felt.wait()
    assert alerts(run_out(felt)) == []


def test_hands_gathered_all_at_once_were_a_misdeal():
    assert button(dealt().take()) == "Di"


@either_way
def test_a_flop_dealt_again_is_the_same_hand(marks):
    felt = dealt(marks)
    felt.street("Kd 6c Th 3d")
    felt.take(*BOARD[:4])
    assert board(felt.wait(20)) == ""
    felt.street(*STREETS)
    table = felt.show(Ann="Ah Qd", Cy="Kc Jc")
    assert (table.play.number, board(table), alerts(table)) == (1, " ".join(STREETS), ["too-many-flop-cards"])
    assert (shown(table)[next(iter(winners(table)))], felt.take().play.cards.misdealt) == ({"Ah", "Qd"}, False)


@either_way
def test_so_is_one_dealt_again_for_a_reason_that_the_camera_missed(marks):
    felt = dealt(marks)
    felt.street("Kd 6c Th")
    felt.take(*BOARD[:3])
    felt.wait(20)
    table = felt.street(*STREETS)
    assert (table.play.number, board(table), alerts(table)) == (1, " ".join(STREETS), [])


def test_a_river_dealt_again_after_the_hands_were_shown_decides_the_pot():
    felt = dealt()
    run_out(felt, (1, 1, 0))
    assert winners(felt.show(Ann="Ah Qd", Cy="Kc Jc")) == {"Ann": "1"}
    felt.take("board4")
    assert winners(felt.wait()) is None
    felt.burn()
    table = felt.street("Ks")
    assert (winners(table), alerts(table)) == ({"Cy": "1"}, ["missed-burn"])


def test_a_river_that_changes_under_shown_hands_for_no_known_reason_is_asked_about():
    felt = dealt()
    run_out(felt)
    felt.show(Ann="Ah Qd", Cy="Kc Jc")
    table = felt.lay("board4", "Ks", 644, 300).wait()
    assert (winners(table), set(table.play.verdict.questions[0].choices)) == (None, {"Ks", "4s"})
    assert alerts(table)[0] == "board-changed"


def tracked():
    felt = Felt(marks=MARKED).seat(*SEATS, mode="full")
    felt.pitch(ROUND, ROUND)
    for name in ("Cy", "Di", "Ann"):
        felt.table.edit.move(name, "call")
    return felt


def test_a_premature_flop_is_dealt_again():
    felt = tracked()
    assert [prompt.kind for prompt in felt.street("Kd 6c Th").prompts] == ["premature-card"]
    felt.take(*BOARD[:3])
    felt.wait().edit.move("Bo", "check")
    table = felt.street(STREETS[0])
    assert (board(table), alerts(table), table.play.action.to_act) == (STREETS[0], [], ("Ann",))


def test_a_hand_folded_by_button_is_never_published():
    felt = Felt(marks=MARKED).seat(*SEATS, mode="turns")
    felt.pitch(ROUND, ROUND).edit.move("Cy", "fold")
    felt.street(*STREETS)
    table = felt.show(Ann="Ah Qd", Bo="9s 8s", Cy="Kc Kh")
    assert winners(table) == {"Ann": "1"}
    assert "Kh" not in published(table)


@pytest.mark.parametrize("marks", [None, WITH_BURNS], ids=["unmarked", "marked"])
def test_rabbit_cards_change_nothing(marks):
    felt = dealt(marks)
    run_out(felt, (1,))
    felt.muck("Bo", "Cy", "Di")
    felt.street(*STREETS[1:])
    felt.show(Bo="Kh Kd")
    table = felt.take()
    assert (board(table), winners(table), alerts(table), table.play.number) == (
        STREETS[0],
        {table.play.cards.seen.dealt_in[0]: "1"},
        [],
        1,
    )
    assert (table.play.cards.ended, table.play.cards.misdealt, "Kh" in published(table)) == (True, False, False)


def test_players_who_hold_their_cards_are_still_in():
    felt = dealt(game="omaha")
    felt.take("Ann", "Cy")
    felt.wait()
    felt.muck("Bo", "Di")
    assert board(run_out(felt)) == " ".join(STREETS)
    felt.show(Cy="Kc Jc 8s 8h")
    assert felt.wait().play.verdict.status == "leading"
    assert winners(felt.show(Ann="Ah Qd 3c 9d")) == {"Ann": "1"}


def test_a_player_who_picks_up_a_hand_just_before_another_folds_is_still_in():
    felt = dealt(game="omaha")
    felt.muck("Di")
    del felt.piles["Bo"]
    felt.wait(1)
    felt.muck("Ann")
    assert board(run_out(felt)) == " ".join(STREETS)


def test_a_player_who_picks_up_a_hand_is_still_in_though_the_folder_is_seen_late():
    felt = dealt(game="omaha")
    del felt.piles["Bo"]
    felt.wait(1.5)
    felt.add("muck", "??", *MUCK)
    felt.take("Ann")
    run_out(felt)
    felt.muck("Di")
    felt.heap("pot", 8, *POT)
    felt.show(Bo="Ah Qd 3c 9d", Cy="Kc Jc 8s 8h")
    table = felt.push("Bo")
    assert (winners(table), alerts(table)) == ({"Bo": "1"}, [])


def assert_anns_hand_is_withheld(felt):
    felt.wait(10)
    felt.street(*STREETS)
    table = felt.show(Ann="9s 9c 9d 2h", Cy="Kc Jc 8s 8h", Di="Ah Qd 3c 5d")
    assert (winners(felt.wait(QUIET)), "9s" in published(table)) == ({"Di": "1"}, False)


def test_a_fold_as_the_deal_ends_is_a_fold():
    felt = Felt("omaha", MARKED)
    for name in [*SEATS] * 4:
        felt.add(name, "??", *SEATS[name])
    felt.muck("Ann")
    assert_anns_hand_is_withheld(felt)


def test_two_folds_in_quick_succession_are_both_folds():
    felt = dealt(MARKED, "omaha")
    for name in ("Ann", "Bo"):
        del felt.piles[name]
        felt.wait(0.5)
        felt.add("muck", "??", *MUCK, seconds=1)
    for _ in range(8):
        felt.wait(0)
    assert_anns_hand_is_withheld(felt)


def test_a_hand_goes_on_with_one_player_holding_cards_and_one_pile_on_the_table():
    felt = Felt("omaha", MARKED)
    felt.pitch(*["Ann Bo Cy"] * 4)
    felt.take("Bo")
    felt.wait()
    del felt.piles["Ann"]
    felt.wait(0)
    felt.add("muck", "??", *MUCK, seconds=QUIET)
    assert not felt.table.play.cards.ended


def test_the_deck_that_comes_into_sight_with_the_dealers_cards_is_no_hand():
    felt = Felt(marks=MARKED)
    felt.pitch(*["Ann Bo Cy"] * 2)
    felt.lay("Di", "?? ??", *SEATS["Di"]).lay("deck", "??", SEATS["Di"][0] - 140, SEATS["Di"][1] + 60).wait()
    assert felt.muck("Di").play.cards.seen.face_down == ("Ann", "Bo", "Cy")


def test_three_cards_of_four_face_up_are_no_tease_that_leaves_the_pot_to_another():
    felt = dealt(game="omaha")
    felt.muck("Bo", "Di")
    run_out(felt)
    felt.show(Ann="Ah Qd 3c 9d", Cy="Kc Jc 8s ??")
    assert winners(felt.take()) is None


def test_no_result_is_final_while_a_hand_is_being_turned_over():
    felt = dealt()
    felt.muck("Bo")
    run_out(felt)
    felt.show(Ann="Ah Qd", Cy="Kc Jc")
    assert felt.take("Di").play.verdict.status == "leading"
    felt.show(Di="7c 7h")
    assert (felt.take().play.verdict.status, winners(felt.table)) == ("final", {"Di": "1"})


@either_way
@pytest.mark.parametrize("game", ["holdem", "stud", "draw5", "ofc"])
def test_washing_cutting_and_spreading_the_deck_start_no_hand(marks, game):
    felt = Felt(game, marks)
    for y in (240, 300, 360):
        felt.lay(f"wash{y}", "?? " * 9, 500, y, pitch=45)
    felt.lay("stray", "??", *SEATS["Ann"]).wait()
    felt.take()
    felt.lay("top", "??", 640, 110).lay("bottom", "??", 740, 110).wait()
    felt.take()
    for y, suit in zip((150, 250, 350, 450), "cdhs", strict=True):
        felt.lay(suit, " ".join(rank + suit for rank in "23456789TJQKA"), 500, y, pitch=25)
    felt.wait()
    assert felt.take().play.events == ()


@either_way
def test_everyone_looking_at_their_cards_at_once_does_not_end_the_hand(marks):
    felt = dealt(marks)
    felt.take(*SEATS)
    felt.deal()
    table = felt.wait(QUIET)
    assert (table.play.number, table.play.cards.ended, alerts(table)) == (1, False, [])


def test_quick_folds_are_no_pile_of_too_many_cards():
    felt = Felt()
    for name in [*SEATS] * 2:
        felt.add(name, "??", *SEATS[name])
    for _ in range(3):
        felt.add("muck", "??", 500, 300)
    assert alerts(felt.wait(QUIET)) == []


@pytest.mark.parametrize("streets_before", [0, 3])
def test_a_doubtful_mark_on_a_chip_is_no_shown_hand(streets_before):
    felt = dealt(MARKED)
    felt.street(*STREETS[:streets_before])
    felt.lay("chip", "Td/Th", 620, 440, presence=0.8).wait()
    felt.street(*STREETS[streets_before:])
    assert winners(felt.show(Ann="Ah Qd", Cy="Kc Jc")) == {"Ann": "1"}


def test_a_face_that_could_not_be_read_is_a_question_and_no_miscount():
    felt = dealt()
    run_out(felt)
    felt.show(Ann="Ah Qd", Cy="--")
    assert alerts(felt.wait()) == ["unsure-card"]
    assert alerts(felt.restart()) == ["unsure-card"]
    assert winners(felt.show(Cy="7c 7h")) == {"Cy": "1"}


@pytest.mark.parametrize(
    ("burns", "kinds"), [((0, 1, 1), []), ((1, 0, 1), ["missed-burn"]), ((2, 1, 1), ["double-burn"])]
)
def test_burns_that_were_moved_hide_a_missed_burn_on_that_street_alone(burns, kinds):
    felt = dealt()
    felt.disturb(*BURN)
    felt.wait()
    assert alerts(run_out(felt, burns)) == kinds


def test_a_rabbit_hunt_after_a_fold_from_the_hand_brings_no_alert():
    felt = dealt(game="omaha")
    felt.take("Di")
    felt.bet(Ann=3)
    felt.muck("Bo", "Cy", "Di")
    assert alerts(run_out(felt, (0, 0, 0))) == []


@pytest.mark.parametrize(("exact", "kinds"), [(True, ["double-burn"]), (False, [])])
def test_two_burns_at_once_are_called_where_the_deal_was_counted_exactly(exact, kinds):
    felt = Felt(marks=WITH_BURNS)
    for name in [*SEATS] * 2:
        felt.add(name, "??", *SEATS[name], exact=exact or name != "Bo")
    felt.wait(4)
    felt.add("burn", "??", *BURN, seconds=1, cards=2, exact=False)
    assert alerts(felt.street(STREETS[0])) == kinds


def test_the_burns_of_a_double_board_are_no_double_burn_though_they_land_as_one():
    felt = dealt()
    felt.add("burn", "??", *BURN, cards=2, exact=False)
    felt.lay("flop", STREETS[0], 428, 300, pitch=72).wait(2)
    assert alerts(felt.lay("other flop", "Kd 6c Th", 428, 400, pitch=72).wait()) == []


@pytest.mark.parametrize("cards", [0, 1])
def test_a_burn_whose_count_is_in_doubt_brings_no_alert(cards):
    felt = dealt()
    felt.lay("burn", "??", *BURN, cards=cards, exact=False).wait()
    assert alerts(felt.street(STREETS[0])) == []


@pytest.mark.parametrize("at", [(BURN[0] + 110, BURN[1]), MUCK], ids=["beside the spot", "on the muck"])
def test_a_burn_that_is_put_elsewhere_is_not_missed(at):
    felt = dealt()
    felt.add("burn", "??", *at, seconds=1)
    assert alerts(felt.street(STREETS[0])) == []


def test_burns_are_not_counted_while_an_arm_is_over_them():
    felt = dealt()
    felt.moving = [Disturbance(felt.at, (PLANE.to_table(BURN),))]
    burnt_at = felt.at
    felt.street(STREETS[0])
    felt.moving = []
    felt.lay("burn", "??", *BURN, since=burnt_at)
    assert alerts(felt.wait()) == []


@pytest.mark.parametrize("seconds", [1.45, 1.55])
def test_a_slow_deal_is_no_misdeal(seconds):
    felt = Felt("bigo", MARKED)
    for name in [*SEATS] * 5:
        felt.add(name, "??", *SEATS[name], seconds=seconds)
    for _ in range(8):
        assert alerts(felt.wait(0)) == []


def test_piles_that_lie_close_together_do_not_count_each_others_cards():
    spots = {"Ann": (300, 520), "Bo": (435, 520), "Cy": (700, 80), "Di": (900, 400)}
    felt = Felt(marks=Marks(tuple(SeatMark(name, (x / 1000, y / 600)) for name, (x, y) in spots.items())))
    for name in [*spots] * 2:
        felt.add(name, "??", *spots[name])
    assert alerts(felt.wait(QUIET)) == []


@pytest.mark.parametrize("exact", [True, False])
def test_a_landing_that_looks_like_two_cards_makes_no_pile_long(exact):
    felt = Felt(marks=MARKED)
    for name in [*SEATS] * 2:
        is_double = name == "Bo" and name in felt.piles
        felt.add(
            name,
            "??",
            SEATS[name][0] + 45 * is_double,
            SEATS[name][1],
            cards=1 + is_double,
            exact=exact or not is_double,
        )
    assert alerts(felt.wait(4)) == []


def test_a_landing_that_may_be_two_cards_does_not_make_a_pile_short():
    felt = Felt(marks=MARKED)
    for name in (*SEATS, "Ann", "Cy", "Di"):
        felt.add(name, "??", *SEATS[name], exact=name != "Bo")
    assert alerts(felt.wait(QUIET)) == []


def test_a_brighter_part_of_the_table_makes_no_odd_back():
    felt = Felt(marks=MARKED)
    for name in [*SEATS] * 2:
        felt.add(name, "??", *SEATS[name], tint=(147, 75, 254) if name == "Bo" else (118, 57, 241))
    assert alerts(felt.wait(QUIET)) == []


@pytest.mark.parametrize(("x", "kinds"), [(385, []), (572, ["duplicate-card", "too-many-flop-cards"])])
def test_the_two_ends_of_a_flop_card_are_one_card_and_a_copy_beside_it_is_another(x, kinds):
    felt = dealt()
    felt.burn()
    for n, card in enumerate(STREETS[0].split()):
        felt.lay(f"board{n}", card, 356 + 72 * n, 300)
    assert sorted(alerts(felt.lay("other end", "Qs", x, 300).wait(QUIET))) == kinds


def test_a_flop_card_that_is_read_twice_is_no_fourth_card():
    felt = dealt()
    felt.burn()
    felt.lay("echo", "Qs/Qc", 370, 300, presence=0.9)
    assert (board(felt.street(STREETS[0])), alerts(felt.table)) == (STREETS[0], [])


def test_four_flop_cards_are_no_omaha_hand_while_every_hand_is_face_down():
    felt = dealt(None, "omaha")
    assert alerts(felt.street("Kd 6c Th 3d")) == ["too-many-flop-cards"]


@either_way
def test_a_folded_hand_that_is_turned_up_after_a_rabbit_hunt_is_not_published(marks):
    felt = dealt(marks, "omaha")
    felt.take("Di")
    felt.bet(Ann=3)
    felt.muck("Bo", "Cy", "Di")
    felt.gather()
    felt.push("Ann")
    run_out(felt, (0, 0, 0))
    felt.show(Bo="Kh Kd 9s 9h")
    assert "Kh" not in published(felt.take())


def test_a_face_that_was_covered_before_the_river_is_not_published():
    felt = dealt()
    felt.street(*STREETS[:2])
    felt.show(Bo="Kh Kd")
    felt.hidden = frozenset(card.number for card in felt.piles["Bo"])
    assert "Kh" not in published(felt.street(STREETS[2]))


def test_cards_drawn_by_players_who_hold_their_hands_are_no_new_deal():
    felt = dealt(MARKED, "draw5")
    felt.take()
    felt.add("muck", "??", *MUCK, seconds=1)
    table = felt.pitch("Ann Ann Bo Bo Cy Cy")
    assert (table.play.number, table.play.cards.ended) == (1, False)


def test_a_draw_game_that_is_dealt_again_with_no_call_is_a_new_hand():
    felt = dealt(MARKED, "draw5")
    felt.take()
    table = felt.pitch(*[ROUND] * 4, "Ann Cy Di")
    assert (table.play.number, table.state.recent[-1].play.cards.misdealt, alerts(table)) == (
        2,
        True,
        ["wrong-card-count"],
    )


def test_the_burn_after_a_flop_that_was_dealt_again_is_checked():
    felt = dealt()
    felt.burn()
    felt.street("Kd 6c Th 3d")
    felt.take(*BOARD[:4])
    felt.wait(5)
    assert alerts(run_out(felt, (0, 0))) == ["too-many-flop-cards", "missed-burn"]


def test_putting_a_board_card_back_raises_nothing_more():
    felt = dealt(MARKED)
    felt.street(STREETS[0])
    felt.lay("board1", "8d", 428, 300).wait()
    table = felt.lay("board1", "7d", 428, 300).wait()
    assert (board(table), alerts(table)) == (STREETS[0], ["board-changed"])
