"""Who folded, who showed, and when a result is final."""

import pytest

from tableside.follow.play import signs
from tableside.follow.play.beam import Histories
from tableside.follow.play.chances import TO_SETTLE, TO_SETTLE_BEFORE_THE_POT
from tableside.follow.play.history import Table
from tableside.follow.play.play import QUIET
from tableside.follow.table.zones import Seat
from tableside.poker.games.standard import find_game
from tests.follow.games.test_other_games import deal_up
from tests.follow.scenes import MARKED, MUCK, POT, SEATS, Felt, alerts, board, published, shown, winners

STREETS = ("Qs 7d 2c", "Jh", "4s")
ROUND = "Ann Bo Cy Di"


def status(table):
    return table.play.verdict.status


def before_the_flop(mode=None, game="holdem"):
    """Ann and Bo are left, with a pot in the middle."""
    felt = Felt(game, MARKED)
    felt = felt.seat(*SEATS, mode=mode) if mode else felt
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*[ROUND] * felt.table.play.cards.game.streets[0].down)
    felt.muck("Cy", "Di")
    felt.bet(Ann=2)
    felt.gather()
    return felt


def on_the_river(mode=None, game="holdem"):
    felt = before_the_flop(mode, game)
    felt.street(*STREETS)
    return felt


def test_time_alone_makes_nothing_final():
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    assert (status(felt.wait(600)), winners(felt.table)) == ("leading", {"Ann": "1"})
    assert (status(felt.show(Bo="Qh Qc")), winners(felt.table)) == ("final", {"Bo": "1"})


@pytest.mark.parametrize(
    "close",
    [lambda felt: felt.muck("Bo"), lambda felt: felt.push("Ann"), Felt.take, lambda felt: felt.table.edit.confirm()],
    ids=["a muck", "the pot", "clearing", "the host"],
)
def test_what_makes_the_leader_the_winner(close):
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    assert status(felt.wait(QUIET)) == "leading"
    close(felt)
    assert (status(felt.wait()), winners(felt.table), alerts(felt.table)) == ("final", {"Ann": "1"}, [])


def test_the_last_player_in_wins_and_may_show_a_card():
    felt = on_the_river()
    felt.bet(Ann=3)
    felt.muck("Bo")
    table = felt.push("Ann")
    assert (status(table), winners(table), table.play.cards.seen.folded) == ("final", {"Ann": "1"}, ("Cy", "Di", "Bo"))
    felt.show(Ann="3h ??")
    assert (status(felt.wait()), winners(table), "3h" in published(table)) == ("final", {"Ann": "1"}, True)


def test_a_hand_folded_face_up_to_a_bet_neither_wins_nor_is_published():
    felt = on_the_river()
    felt.bet(Ann=3)
    felt.show(Bo="Qh Qc")
    assert winners(felt.wait(QUIET)) is None
    table = felt.push("Ann")
    assert (status(table), winners(table), alerts(table)) == ("final", {"Ann": "1"}, [])
    assert "Qh" not in published(felt.take())


def test_nor_are_three_that_are_folded_so_one_after_another():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.bet(Cy=2, Di=2, Ann=2)
    felt.gather()
    felt.street(*STREETS)
    felt.bet(Ann=3)
    for name, cards in (("Bo", "Qh Qc"), ("Cy", "9d 8d"), ("Di", "3c 3d")):
        felt.show(**{name: cards})
    felt.wait()
    assert (winners(felt.push("Ann")), "Qh" in published(felt.take())) == ({"Ann": "1"}, False)


def test_a_call_that_was_only_spoken_wins_once_the_pot_says_so():
    felt = on_the_river()
    felt.bet(Ann=3)
    assert status(felt.show(Bo="Qh Qc")) == "playing"
    felt.show(Ann="Ah Qd")
    assert (status(felt.push("Bo")), winners(felt.table)) == ("final", {"Bo": "1"})


def test_with_nothing_to_tell_a_fold_from_a_spoken_call_the_host_is_asked():
    felt = on_the_river()
    felt.bet(Ann=3)
    felt.show(Bo="Qh Qc")
    felt.show(Ann="Ah Qd")
    (question,) = felt.wait(QUIET).play.verdict.questions
    assert (question.choices, "Qh" in published(felt.table)) == (("Bo",), False)
    felt.table.edit.rename(question.subject, "Bo")
    assert winners(felt.table) == {"Bo": "1"}


def test_a_hand_belongs_to_the_seat_that_it_left_wherever_it_is_pushed():
    felt = on_the_river()
    del felt.piles["Ann"]
    felt.lay("pushed by Ann", "Ah Qd", 250, 200).wait(5)
    del felt.piles["Bo"]
    table = felt.lay("pushed by Bo", "Qh Qc", 400, 410).wait()
    assert (shown(table)["Bo"], winners(table)) == ({"Qh", "Qc"}, {"Bo": "1"})


@pytest.mark.parametrize(("second", "asks"), [("As Qc", False), ("Kh Qc", True)])
def test_whose_hand_is_whose_is_asked_only_if_they_do_not_tie(second, asks):
    felt = on_the_river()
    felt.take("Ann", "Bo")
    felt.lay("one", "Ah Qd", 300, 400).lay("other", second, 250, 290).wait()
    assert bool(felt.wait(2 * QUIET).play.verdict.questions) == asks


@pytest.mark.parametrize("mode", [None, "full"])
def test_a_peek_on_the_river_stays_private(mode):
    felt = on_the_river(mode)
    felt.lay("Bo", "Qh Qc", *SEATS["Bo"]).wait(2)
    felt.show(Bo="?? ??")
    assert "Qh" not in published(felt.take())


def test_a_folded_hand_that_is_turned_up_afterwards_changes_nothing():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Bo="9s 8s")
    table = felt.show(Cy="Qh Qc")
    assert (status(felt.wait(QUIET)), winners(table), "Qh" in published(table)) == ("final", {"Ann": "1"}, False)


def test_a_player_who_holds_their_cards_and_puts_in_chips_has_not_folded():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.take("Cy", "Di")
    felt.bet(Cy=2)
    felt.add("muck", "??", 560, 440, seconds=2)
    felt.bet(Ann=2)
    felt.gather()
    assert felt.street(STREETS[0]).play.cards.seen.folded == ("Di",)


def test_a_hand_shown_a_card_short_cannot_win_though_the_missing_card_could_not_matter():
    felt = on_the_river(game="omaha")
    felt.show(Ann="Ah 9d/9h 3c 5d", Bo="Qh Qc 8s")
    assert (status(felt.wait(QUIET)), winners(felt.take())) == ("asking", None)


def test_no_question_flashes_up_while_a_hand_is_turned_over():
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    assert alerts(felt.lay("Bo", "Qh", *SEATS["Bo"]).wait(2)) == []
    assert winners(felt.add("Bo", "Qc", SEATS["Bo"][0] + 30, SEATS["Bo"][1], seconds=2)) == {"Bo": "1"}


def test_an_all_in_is_published_with_no_tap():
    felt = Felt(marks=MARKED)
    felt.pitch(ROUND, ROUND)
    felt.muck("Cy", "Di")
    felt.heap("pot", 8, *POT)
    felt.street(STREETS[0])
    table = felt.show(Ann="Ah Qd", Bo="9s 8s")
    assert (table.play.cards.seen.all_in, set(shown(table)), status(table)) == (True, {"Ann", "Bo"}, "playing")


def test_a_deal_straight_after_the_sweep_is_another_hand():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Bo="9s 8s")
    felt.piles.clear()
    felt.pitch("Bo Cy Di Ann", "Bo Cy Di Ann")
    table = felt.street("9h 5h Kc")
    assert (table.play.number, board(table), table.play.cards.seen.button) == (2, "9h 5h Kc", "Ann")
    assert table.state.recent[-1].play.verdict.status == "final"


def test_beaten_hands_that_are_turned_down_beside_the_board_are_no_new_deal():
    felt = Felt(marks=MARKED)
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    felt.street(*STREETS)
    felt.show(Ann="Ah Qd", Bo="9c 8c", Cy="Kd 3c")
    felt.wait(6)
    for name in ("Bo", "Cy"):
        felt.lay(name, "?? ??", *SEATS[name]).wait(1)
    assert (felt.wait(8).play.number, felt.table.play.cards.ended, winners(felt.table)) == (1, False, {"Ann": "1"})


@pytest.mark.parametrize("posts", [False, True])
def test_a_blind_whose_first_chips_come_after_a_seeming_fold_may_well_be_in(posts):
    ann, bo = Seat("Ann", (0, 0)), Seat("Bo", (1, 1))
    table = Table(find_game("holdem"), (bo, ann), (1, 1), buttons=((ann, 1),), sees_bets=True, is_known=True)
    seen = [signs.Left(1, ann, True, 0.06), signs.Tossed(2, True, False, ()), *[signs.PostedLate(4, ann)] * posts]
    belief = Histories(frozenset).believe(table, seen)
    assert (sum(chance for chance, history in belief if ann in history.folded) > TO_SETTLE) != posts


def test_a_call_that_passes_for_a_late_blind_does_not_vouch_for_the_wrong_button():
    ann, _, cy, di = order = tuple(Seat(name, (0, 0)) for name in SEATS)
    table = Table(find_game("holdem"), order, (1,) * 4, buttons=((ann, 0.5), (di, 0.5)), sees_bets=True)
    belief = Histories(lambda hands: hands).believe(table, [signs.PostedLate(1, cy), signs.PutIn(2, di, 1, 0.001)])
    assert sum(chance for chance, history in belief if history.button is ann) < 0.5


def test_a_third_card_in_a_hand_is_asked_about_and_never_left_out():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Bo="3h 9c Qc")
    assert (status(felt.wait()), alerts(felt.table)) == ("asking", ["wrong-card-count"])
    assert status(felt.take()) == "asking"


def test_a_deal_that_lands_all_at_once_is_not_displaced_by_the_muck_and_the_burn():
    felt = Felt()
    felt.deal()
    felt.muck("Cy")
    felt.burn()
    felt.street(*STREETS)
    felt.muck("Di")
    table = felt.show(Ann="Ah Qd", Bo="Kc Jc")
    assert (len(table.play.cards.seen.dealt_in), winners(felt.wait())) == (4, {"Seat 1": "1"})


def test_a_folded_hand_that_is_turned_up_beside_a_shown_one_does_not_take_its_place():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Bo="Kc Jc")
    felt.lay("dug out", "3h 9c", SEATS["Ann"][0] + 130, SEATS["Ann"][1])
    table = felt.wait(QUIET)
    assert (winners(table), table.camera.second_thoughts, "3h" in published(table)) == ({"Ann": "1"}, None, False)


def test_a_player_who_peeks_and_then_shows_is_shown_down():
    felt = on_the_river()
    felt.lay("Bo", "Qh Qc", *SEATS["Bo"]).wait(1)
    felt.show(Bo="?? ??")
    felt.show(Ann="Ah Qd")
    assert winners(felt.show(Bo="Qh Qc")) == {"Bo": "1"}


def test_a_card_dealt_after_the_last_fold_is_a_rabbit_and_stays_private():
    felt = before_the_flop()
    felt.street(STREETS[0])
    felt.bet(Ann=3)
    felt.muck("Bo")
    felt.push("Ann")
    table = felt.street("Jh")
    assert (status(table), winners(table), "Jh" in published(felt.take())) == ("final", {"Ann": "1"}, False)


def test_a_player_whose_stack_has_gone_is_all_in_and_does_not_fold_to_later_bets():
    felt = Felt(marks=MARKED)
    felt.heap("stack", 6, SEATS["Cy"][0] + 130, SEATS["Cy"][1] - 30)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    del felt.chips["stack"]
    felt.bet(Cy=6)
    felt.muck("Di")
    felt.bet(Ann=6, Bo=6)
    felt.gather()
    felt.street(STREETS[0])
    felt.bet(Ann=2, Bo=2)
    felt.gather()
    seen = felt.street(*STREETS[1:]).play.cards.seen
    assert ([move.player for move in seen.moves if move.is_all_in], seen.folded) == (["Cy"], ("Di",))


def test_hands_that_are_gathered_before_anybody_acts_have_no_winner():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(ROUND, ROUND)
    felt.take("Bo", "Cy", "Di")
    felt.take("Ann")
    felt.take()
    felt.table.camera.finish()
    assert (winners(felt.table), felt.table.play.cards.misdealt) == (None, True)


def test_a_deal_after_a_misdeal_is_a_new_hand_though_the_deck_stayed_at_a_seat():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    first = felt.pitch(ROUND, ROUND).play.number
    felt.take("Ann", "Bo", "Cy", "Di")
    felt.lay("deck", "??", SEATS["Di"][0], SEATS["Di"][1] + 95).wait()
    assert felt.pitch(ROUND, ROUND).play.number == first + 1


@pytest.mark.parametrize("is_pushed", [True, False])
def test_a_hand_that_is_turned_up_and_cannot_be_read_is_not_taken_to_be_mucked(is_pushed):
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    felt.show_in_glare("Bo")
    if is_pushed:
        felt.push("Bo")
    felt.glare = []
    assert status(felt.take()) != "final"


def test_a_pot_that_goes_to_a_player_whose_hand_was_not_seen_leaves_the_result_open():
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    felt.push("Bo")
    assert status(felt.take()) != "final"


def test_an_absent_players_stack_is_no_part_of_the_pot():
    felt = Felt(marks=MARKED)
    felt.heap("stack", 9, SEATS["Di"][0] + 30, SEATS["Di"][1] + 110)
    felt.bet(Ann=1, Bo=2)
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    stack = felt.chips["stack"]
    felt.muck("Cy")
    felt.bet(Ann=2)
    felt.chips = {"stack": stack}
    felt.heap("pot", 4, *POT)
    felt.street(*STREETS)
    felt.show(Ann="Ah Qd")
    del felt.chips["pot"]
    felt.heap("won", 4, SEATS["Ann"][0] + 80, SEATS["Ann"][1] - 10)
    assert (status(felt.wait()), felt.wait().play.cards.seen.pot_to) == ("final", ("Ann",))


def test_a_winners_earlier_look_at_a_draw_hand_stays_private():
    felt = Felt("draw5", MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*[ROUND] * 5)
    felt.muck("Cy", "Di")
    felt.lay("Ann", "Ah Qd 7c 7d 3s", *SEATS["Ann"]).wait(1)
    felt.piles["Ann"] = []
    felt.wait()
    felt.bet(Ann=6)
    felt.muck("Bo")
    felt.gather()
    table = felt.push("Ann")
    assert (status(table), winners(table), "Qd" in published(felt.take())) == ("final", {"Ann": "1"}, False)


def test_a_draw_hand_that_was_looked_at_earlier_is_no_part_of_the_hand_that_is_shown():
    felt = Felt("draw5", MARKED)
    felt.pitch(*[ROUND] * 5)
    felt.muck("Cy", "Di")
    felt.lay("Ann", "Ah Qd 7c 7d 3s", *SEATS["Ann"]).wait(1)
    felt.piles["Ann"] = []
    felt.wait()
    felt.wait(30)
    felt.show(Ann="7c 7d 7h Ks 2s", Bo="9c 9d 5h 4s 2d")
    table = felt.take()
    assert (winners(table), shown(table)["Ann"]) == ({"Ann": "1"}, {"7c", "7d", "7h", "Ks", "2s"})
    assert "Qd" not in published(table)


def test_a_hand_that_leaves_its_seat_as_the_muck_is_stirred_is_given_time_to_be_turned_up():
    felt = on_the_river()
    felt.show(Ann="Ah Qd")
    felt.wait(QUIET)
    felt.covered = frozenset((x, y) for x in range(-16, -8) for y in range(-5, 4))
    felt.add("muck", "??", *MUCK, seconds=1.5)
    felt.covered = frozenset()
    del felt.piles["Bo"]
    assert status(felt.wait(0)) == "leading"
    felt.show(Bo="Qh Qc")
    assert (status(felt.push("Bo")), winners(felt.table)) == ("final", {"Bo": "1"})


def test_a_board_card_that_is_changed_once_the_hands_are_up_is_noticed():
    felt = before_the_flop()
    felt.show(Ann="Ah Qd", Bo="Kh Kc")
    felt.street(*STREETS)
    felt.lay("board0", "3c", 356, 300).wait()
    assert "board-changed" in alerts(felt.table)


def test_a_hand_goes_on_while_its_pot_lies_there_though_the_board_goes_and_every_hand_is_held():
    felt = before_the_flop(game="omaha")
    felt.street(STREETS[0])
    felt.take("Ann", "Bo", "board0", "board1", "board2")
    assert not felt.wait(20).play.cards.ended


def test_a_big_o_hand_that_is_pushed_up_before_the_flop_is_no_board():
    felt = before_the_flop(game="bigo")
    del felt.piles["Ann"]
    felt.lay("Ann", "Ah Kd 9c 8c", 480, 430, pitch=64).wait()
    assert (board(felt.table), alerts(felt.table)) == ("", [])


def test_a_stud_board_that_is_lost_sight_of_is_no_fold_while_the_hole_cards_stay():
    felt = Felt("stud", MARKED)
    felt.pitch("Ann Bo", "Ann Bo")
    deal_up(felt, Ann="2c", Bo="Kd")
    felt.piles = {pile: cards for pile, cards in felt.piles.items() if all(str(card.card) != "Kd" for card in cards)}
    assert (felt.wait(QUIET).play.cards.seen.folded, status(felt.table)) == ((), "playing")


def test_but_one_that_is_turned_down_on_them_is():
    felt = Felt("stud", MARKED)
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    deal_up(felt, Ann="2c", Bo="Kd", Cy="9s")
    felt.wait(QUIET)
    felt.piles = {pile: cards for pile, cards in felt.piles.items() if all(str(card.card) != "Kd" for card in cards)}
    felt.add("Bo", "??", *SEATS["Bo"], seconds=3)
    assert winners(felt.muck("Cy")) == {"Ann": "1"}


def test_nothing_is_settled_while_the_cards_are_still_being_dealt():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    for name in ("Ann", "Bo", "Ann"):
        felt.add(name, "??", SEATS[name][0] + 30 * len(felt.piles.get(name, [])), SEATS[name][1])
    del felt.piles["Bo"]
    felt.add("muck", "??", *MUCK, seconds=0.5)
    felt.chips = {}
    felt.heap("won", 3, SEATS["Ann"][0] + 80, SEATS["Ann"][1] - 10)
    felt.pitch("Cy Di Cy Di")
    assert status(felt.table) == "playing"


def test_an_omaha_board_that_lies_off_its_mark_is_found_though_four_cards_came_together():
    felt = before_the_flop(game="omaha")
    felt.lay("four", "Qs 7d 2c Jh", 464, 415, pitch=72).wait(6)
    felt.lay("river", "4s", 644, 415).wait()
    assert set(board(felt.table).split()) == {"Qs", "7d", "2c", "Jh", "4s"}


def test_a_hand_turned_up_before_the_bettors_may_be_a_fold_to_a_raise_that_looked_like_a_call():
    ann, bo, cy = seats = tuple(Seat(name, (0, 0)) for name in ("Ann", "Bo", "Cy"))
    table = Table(
        find_game("mississippi"), seats, (1, 1, 1), sees_bets=True, seen_dealt=frozenset(seats), is_known=True
    )

    def shown(at, seat):
        return signs.TurnedUp(at, seat.name, ((seat, 25),), (), 0.003, 0.0002, lasted=True, withdrawn=False)

    seen = [
        *(signs.Dealt(street, street) for street in (1, 2, 3)),
        *(signs.PutIn(at, seat, odds, 0.0015) for at, seat, odds in ((4, cy, 1), (5, ann, 0.07), (6, bo, 4))),
        shown(8, ann),
        signs.Gathered(9),
        shown(10, bo),
        signs.Left(12, cy, tossed=True, picks_up=0.003),
    ]
    belief = Histories(lambda hands: hands).believe(table, seen)
    assert sum(chance for chance, history in belief if ann in history.folded) > 1 - TO_SETTLE_BEFORE_THE_POT


def test_the_best_hand_at_a_seat_whose_deal_was_missed_is_asked_about():
    felt = Felt(marks=MARKED)
    felt.bet(Ann=1, Bo=2)
    felt.pitch("Ann Bo Cy", "Ann Bo Cy")
    felt.bet(Cy=2, Ann=2)
    felt.gather()
    for street in ("Qs 7d 2c", "Jh", "4s"):
        felt.street(street)
        felt.bet(Ann=3, Bo=3, Cy=3)
        felt.gather()
    felt.show(Di="Qh Qc")
    felt.show(Ann="Ah Qd", Bo="3c 9d", Cy="9h 9c")
    assert [question.text for question in felt.take().play.verdict.questions] == [
        "This hand may have been folded. Is Di still in the pot with it?"
    ]
