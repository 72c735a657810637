from dataclasses import replace

import pytest

from tableside.poker.cards.deck import parse_card, parse_cards, spell
from tableside.poker.games.standard import find_game
from tests.follow.scenes import BURN, MARKED, SEATS, Felt, alerts, board, shown, winners

STREETS = ("Qs 7d 2c", "Jh", "4s")
either_way = pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])


def on_the_river(marks=MARKED):
    felt = Felt(marks=marks)
    felt.deal()
    felt.street(*STREETS)
    return felt


@either_way
def test_the_board_grows_street_by_street(marks):
    felt = Felt(marks=marks)
    felt.deal()
    assert [board(felt.street(cards)) for cards in STREETS] == ["Qs 7d 2c", "Qs 7d 2c Jh", "Qs 7d 2c Jh 4s"]
    assert (felt.table.play.verdict.status, alerts(felt.table)) == ("playing", [])


def test_a_board_dealt_leftward_keeps_the_order_dealt():
    felt = Felt()
    felt.lay("flop", "2c 7d Qs", 570, 300, pitch=72).wait()
    felt.lay("turn", "Jh", 420, 300).wait()
    assert board(felt.lay("river", "4s", 345, 300).wait()) == "Qs 7d 2c Jh 4s"


def test_the_best_hand_only_leads_while_a_seat_has_cards_down():
    felt = on_the_river()
    felt.muck("Bo")
    table = felt.show(Ann="Ah Qd", Cy="Kc Jc")
    assert (table.play.verdict.status, winners(table), table.play.cards.seen.face_down) == (
        "leading",
        {"Ann": "1"},
        ("Di",),
    )
    felt.show(Di="7c 7h")
    assert (table.play.verdict.status, winners(table)) == ("final", {"Di": "1"})


@either_way
def test_cards_shown_to_a_neighbour_before_the_river_are_never_published(marks):
    felt = Felt(marks=marks)
    felt.deal()
    published = [felt.show(Bo="Kh Kd").play.cards, felt.street(*STREETS[:2]).play.cards]
    felt.take("Bo")
    felt.street(STREETS[2])
    published.append(felt.show(Ann="Ah Qd", Cy="Kc Jc").play.cards)
    assert len(shown(felt.table)) == 2
    assert not any(card in repr(hand.seen) for hand in published for card in ("Kh", "Kd"))


@either_way
@pytest.mark.parametrize(("game", "hands"), [("holdem", ("Ah Qd", "Kc Jc")), ("omaha", ("Ah Qd 3c 9d", "Kc Jc 8s 8h"))])
def test_an_all_in_is_shown_first_and_then_run_out(marks, game, hands):
    felt = Felt(game, marks)
    felt.deal()
    felt.muck("Bo", "Di")
    felt.show(Ann=hands[0], Cy=hands[1])
    table = felt.street(*STREETS)
    (winner,) = winners(table)
    assert (board(table), shown(table)[winner], alerts(table)) == (" ".join(STREETS), set(hands[0].split()), [])


@either_way
def test_a_hand_stays_shown_when_it_is_mucked_or_pushed_onto_another(marks):
    felt = on_the_river(marks)
    before = shown(felt.show(Ann="Ah Qd", Cy="Kc Jc", Di="9s 9h"))
    felt.take("Di")
    felt.piles["Cy"] = [replace(card, outline=felt.piles["Ann"][0].outline) for card in felt.piles["Cy"]]
    assert shown(felt.wait()) == before


def test_unmarked_seats_are_numbered_clockwise_whoever_shows_first():
    felt = on_the_river(None)
    felt.show(Cy="Kc Jc")
    assert shown(felt.show(Ann="Ah Qd")) == {"Seat 3": {"Kc", "Jc"}, "Seat 1": {"Ah", "Qd"}}


def test_one_card_turned_up_beside_its_back_is_not_a_shown_hand():
    felt = on_the_river()
    table = felt.show(Ann="Ah Qd", Cy="Kc Jc", Di="Qh ??")
    assert (set(shown(table)), table.play.verdict.status) == ({"Ann", "Cy"}, "leading")


def test_a_hand_with_a_card_out_of_sight_blocks_the_result_even_after_it_is_swept_up():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Di="Qh")
    felt.take("Di")
    table = felt.take()
    assert (winners(table), alerts(table)) == (None, ["wrong-card-count"])


def test_a_hand_between_two_seats_is_asked_about_only_if_it_wins():
    between = [(a + b) / 2 for a, b in zip(SEATS["Cy"], SEATS["Di"], strict=True)]
    felt = on_the_river()
    felt.take("Cy", "Di")
    felt.lay("middle", "Kc Jc", between[0] + 20, between[1] - 15)
    assert winners(felt.show(Ann="Ah Qd")) == {"Ann": "1"}

    felt = on_the_river()
    felt.take("Cy", "Di")
    felt.lay("middle", "Kc Kh", between[0] + 20, between[1] - 15)
    felt.show(Ann="Ah Qd")
    assert felt.muck("Bo").play.verdict.status == "leading"  # The pot may yet say.
    assert not felt.wait(10).play.verdict.questions  # So may the other of the two, who has yet to show.
    (question,) = felt.take().play.verdict.questions
    assert (question.kind, set(question.choices)) == ("seat", {"Cy", "Di"})
    felt.table.edit.rename(question.subject, "Di")
    assert winners(felt.table) == {"Di": "1"}


@either_way
def test_clearing_ends_the_hand_and_what_is_left_behind_stays_out_of_the_next(marks):
    felt = on_the_river(marks)
    felt.show(Ann="Ah Qd", Cy="Kc Jc")
    felt.take("Cy", "board0", "board1", "board2", "board3", "board4")
    table = felt.wait()
    assert (table.play.number, table.play.cards.ended) == (1, True)
    felt.street("9h 5h Kc", "2s", "Jh")
    felt.show(Bo="Ks Qc", Di="8h 7h")
    assert (table.play.number, len(table.state.recent)) == (2, 1)
    assert sorted(map(sorted, shown(table).values())) == [["7h", "8h"], ["Ks", "Qc"]]


@either_way
def test_four_flop_cards(marks):
    felt = Felt(marks=marks)
    felt.deal()
    assert alerts(felt.street("Kd 6c Th 3d")) == ["too-many-flop-cards"]


def test_a_board_card_swapped():
    felt = on_the_river()
    table = felt.lay("board3", "Js", 572, 300).wait()
    assert (board(table), alerts(table)) == ("Qs 7d 2c Js 4s", ["board-changed"])


def test_a_duplicate_card_fouls_the_hand():
    table = on_the_river().show(Ann="Ah Qd", Cy="Jh Tc")
    assert (table.play.verdict.status, winners(table), alerts(table)) == ("void", None, ["duplicate-card"])


@pytest.mark.parametrize("skipped", [None, *STREETS])
def test_a_missed_burn_is_reported_and_a_stacked_one_is_not(skipped):
    felt = Felt(marks=replace(MARKED, burn=(0.35, 0.25)))
    felt.deal()
    for cards in STREETS:
        if cards != skipped:
            felt.lay("burn", "??", *BURN)
        felt.street(cards)
    assert alerts(felt.table) == ["missed-burn"] * bool(skipped)


def test_a_river_that_the_host_taps_in_lets_the_hands_be_shown():
    felt = Felt(marks=MARKED)
    felt.deal()
    table = felt.street(*STREETS[:2])
    assert not shown(felt.show(Ann="Ah Qd", Cy="Kc Jc"))
    table.edit.fix(table.play.cards.layout.board[-1].id, parse_card("Ks"))
    assert winners(felt.wait()) == {"Cy": "1"}


def test_the_game_can_be_put_right_at_the_showdown():
    felt = on_the_river()
    felt.show(Ann="Ah Qd 3c 9d", Cy="Kc Jc 8s 8h")
    felt.table.set_game(find_game("omaha"))
    assert (winners(felt.wait()), felt.table.play.number) == ({"Ann": "1"}, 1)


def test_a_shown_hand_dropped_on_the_board_does_not_change_the_board():
    felt = on_the_river()
    felt.show(Ann="Ah Qd", Cy="Kc Jc")
    covered = felt.piles.pop("board1")[0]
    felt.piles["Cy"][0] = replace(felt.piles["Cy"][0], outline=covered.outline)
    table = felt.wait()
    assert (board(table), winners(table), alerts(table)) == (" ".join(STREETS), {"Ann": "1"}, [])


@pytest.mark.parametrize(
    ("game", "hands"), [("omaha", ("AhQd3c9d", "KcJc8s8h")), ("bigo", ("AhQd3c9d5c", "KcJc8s8h9c"))]
)
def test_an_all_in_hand_laid_like_a_board_gives_way_to_the_real_flop(game, hands):
    felt = Felt(game)
    felt.deal()
    felt.muck("Bo", "Di")
    felt.lay("Ann", spell(parse_cards(hands[0])), *SEATS["Ann"], pitch=66).wait()
    felt.show(Cy=spell(parse_cards(hands[1])))
    table = felt.street(*STREETS)
    assert (board(table), len(shown(table)), alerts(table)) == (" ".join(STREETS), 2, [])


def test_a_name_that_the_host_used_first_never_hides_a_hand():
    felt = on_the_river()
    table = felt.show(Ann="Ah Qd")
    table.edit.add_hand("Cy")
    for slot, card in zip(table.play.cards.layout.hands[-1].slots, parse_cards("3h 9d"), strict=True):
        table.edit.fix(slot.id, card)
    felt.show(Cy="7c 7h")
    assert (len(shown(table)), winners(table)) == (3, {"Cy": "1"})
