"""The camera's chips and folds as moves, beside taps. Ann has the button, and Di is first to act."""

from dataclasses import replace

import pytest

from tableside.errors import TablesideError
from tableside.follow.events import Layout, SeenMove, Shown, Slot, SlotId
from tableside.poker.phh.playing import play
from tableside.poker.phh.reading import read_history
from tableside.poker.toml import parse_toml
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.exporting import as_phh
from tableside.referee.table.presses import lights, press
from tableside.signals import Press
from tests.referee.nights import moves, stacks
from tests.referee.watched import PRICES, Watched, slots

FLOP, TURN, RIVER = "Kd 4c 4h", "Kd 4c 4h 9s", "Kd 4c 4h 9s 2d"
EVERY_MODE = pytest.mark.parametrize("mode", [None, "cards", "turns", "full"])


def heads_up_on_the_flop(mode="full", **terms):
    """Bo is first to act, and then Di. The pot is 70."""
    return Watched(mode, **terms).deal().moves("Di 30, Ann fold, Bo 30, Cy fold").board(FLOP)


def shown_down(watched):
    return watched.board(RIVER).show(Bo="Qc Qd", Di="Tc Ts").audit()


@EVERY_MODE
def test_a_later_move_implies_the_checks_before_it(mode):
    watched = heads_up_on_the_flop(mode).moves("Di 20, Bo 60, Di fold").audit()
    assert watched.actions == (
        "Di raise 0.30, Ann fold, Bo call 0.30, Cy fold, Bo check, Di bet 0.20, Bo raise 0.60, Di fold"
    )
    assert (watched.standing, watched.play.pot, watched.asks) == (("final", "Bo"), ("1.10", True), [])


@pytest.mark.parametrize("mode", ["cards", "turns", "full"])
def test_the_action_light_follows_the_camera(mode):
    watched = Watched(mode).deal()
    lit = [lights(watched.table).to_act]
    lit += [lights(watched.moves(move).table).to_act for move in ("Di 30", "Ann fold", "Bo 30")]
    assert (lit, watched.play.action.may_have_checked) == ([3, 0, 1, 2], False)
    watched.moves("Cy fold").board(FLOP)
    assert (lights(watched.table).to_act, watched.play.action.may_have_checked) == (1, True)


def test_in_cards_only_a_tap_still_checks_and_the_light_is_off_between_rounds():
    watched = heads_up_on_the_flop("cards")
    press(watched.table, Press("seat", 1))
    assert lights(watched.table).to_act == 3
    watched.moves("Di 20, Bo 20")
    assert watched.actions.endswith("Cy fold, Bo check, Di bet 0.20, Bo call 0.20")
    assert lights(watched.table).to_act is None


def test_a_fold_out_of_turn_counts_and_implies_no_call():
    watched = Watched("cards").deal().moves("Bo fold")
    assert (watched.actions, lights(watched.table).to_act) == ("Bo fold", 3)
    assert watched.moves("Di 10, Ann fold").actions == "Di call 0.10, Ann fold, Bo fold"


def test_a_bet_in_two_motions_is_one_and_a_large_chip_that_nobody_answers_is_asked_about():
    watched = Watched("full").deal().moves("Di 10, Ann 25, Bo 10").board(FLOP).moves("Bo 10, Bo 35")
    assert watched.asks == ["How much did Ann put in (pre-flop)?"]
    assert watched.answer("Called 0.10").actions == "Di call 0.10, Ann call 0.10, Bo call 0.10, Cy check, Bo bet 0.35"


@pytest.mark.parametrize("tap_first", [False, True])
@pytest.mark.parametrize("by_button", [False, True])
def test_a_tap_and_the_camera_never_enter_one_move_twice(tap_first, by_button):
    watched = Watched("full").deal().moves("Di 30, Ann fold, Bo fold")
    tap = (lambda: press(watched.table, Press("seat", 2))) if by_button else lambda: moves(watched.table, "Cy call")
    for step in (tap, lambda: watched.moves("Cy 30"))[:: 1 if tap_first else -1]:
        step()
    assert (watched.actions, watched.play.action.to_act) == ("Di raise 0.30, Ann fold, Bo fold, Cy call 0.30", ("Cy",))


@pytest.mark.parametrize("tap_first", [False, True])
def test_a_tap_wins_over_the_camera(tap_first):
    watched = Watched("full").deal()
    for step in (lambda: moves(watched.table, "Di bet 40"), lambda: watched.moves("Di 30"))[:: 1 if tap_first else -1]:
        step()
    assert watched.moves("Ann 40").actions == "Di raise 0.40, Ann call 0.40"


def test_a_move_by_the_camera_makes_a_tap_from_an_older_screen_stale():
    watched = Watched("full").deal()
    step = watched.table.state.step
    assert watched.moves("Di 30").table.state.step > step


@EVERY_MODE
def test_each_of_the_cameras_moves_can_be_undone_and_stays_undone(mode):
    watched = Watched(mode).deal().moves("Di 30, Ann fold")
    assert watched.table.undo_label == "Ann's fold"
    watched.table.undo()
    assert watched.see(trouble="small").actions == "Di raise 0.30"
    watched.table.undo()
    assert watched.moves("Di 10, Ann 10").actions == "Di call 0.10, Ann call 0.10"


def test_checks_that_were_implied_can_be_undone_to_enter_a_bet_that_was_missed():
    watched = heads_up_on_the_flop().board(TURN)
    watched.table.undo()
    moves(watched.table, "Di bet 50, Bo call")
    assert watched.actions.endswith("Bo check, Di bet 0.50, Bo call 0.50")


def test_an_uncounted_bet_is_offered_while_play_goes_on_and_stays_out_of_the_ledger():
    watched = shown_down(heads_up_on_the_flop().moves("Bo 45?, Di 45?"))
    (prompt,) = watched.table.prompts
    assert (prompt.player, prompt.choices[:3], prompt.choices[-1]) == ("Bo", ("0.45", "0.50", "0.70"), "All in: 19.70")
    assert (watched.standing, watched.play.is_over, watched.play.pot.sure) == (("final", "Bo"), False, False)
    assert set(stacks(watched.table).values()) == {2000}
    assert stacks(watched.answer("0.50").table) == {"Ann": 2000, "Bo": 2090, "Cy": 1990, "Di": 1920}
    for _ in ("the pot", "the amount"):
        watched.table.undo()
    assert (set(stacks(watched.table).values()), watched.table.prompts) == ({2000}, [prompt])


@pytest.mark.parametrize("to", [0, 7, 1975])
def test_an_amount_that_cannot_have_been_bet_is_refused(to):
    watched = heads_up_on_the_flop().moves("Bo 45?")
    with pytest.raises(TablesideError):
        watched.table.answer(watched.table.prompts[0].id, to=to)


@pytest.mark.parametrize(
    ("flop", "terms", "won"),
    [
        ("Bo 45?, Di fold", {}, 40),
        ("Bo 50?, Di 50", {}, 90),
        ("Bo 50, Di 45?", {}, 90),
        ("Bo 45?, Di 35?", {"limit": "fixed-limit"}, None),
    ],
    ids=["nobody calls", "the call is counted", "a chip of the call is hidden", "limit"],
)
def test_no_amount_is_asked_for_where_the_rules_give_the_amount(flop, terms, won):
    watched = (
        Watched("full", **terms)
        .deal()
        .moves("Di 30?, Ann fold, Bo 30?, Cy fold" if terms else "Di 30, Ann fold, Bo 30, Cy fold")
    )
    watched.board(FLOP).moves(flop)
    watched.audit() if "fold" in flop else shown_down(watched)
    assert (watched.asks, watched.play.is_over) == ([], True)
    assert won is None or watched.play.nets["Bo"] == won


@pytest.mark.parametrize("flop", ["Bo 50, Di 45", "Bo 45, Di 50", "Bo 45?, Di 50", "Bo 45, Di 50?"])
def test_counts_that_differ_are_asked_about(flop):
    assert shown_down(heads_up_on_the_flop().moves(flop)).asks == ["How much did Bo bet (flop)?"]


def test_a_round_with_no_count_is_not_taken_for_limps():
    watched = Watched("cards").deal().moves("Di ?, Ann ?, Bo fold").board(FLOP)
    assert watched.actions == "Di call, Ann call, Bo fold, Cy check"


def test_a_fold_by_a_caller_shows_a_raise_though_the_bettors_call_was_missed():
    watched = Watched("cards").deal().moves("Di 10, Ann 10, Bo fold").board(FLOP)
    assert "Ann raise, Cy call, Di fold" in watched.moves("Cy ?, Di ?, Ann ?, Di fold").board(TURN).actions


def test_a_hand_turned_up_facing_the_last_bet_pays_nothing_unasked():
    watched = heads_up_on_the_flop().board(RIVER).moves("Bo 50").show(Bo="Qc Qd", Di="Tc Ts").audit()
    assert (watched.play.is_over, watched.table.prompts[0].choices) == (False, ("Called 0.50", "Folded"))
    assert watched.answer("Folded").play.nets["Di"] == -30


def test_the_next_hand_is_followed_while_an_amount_waits():
    watched = shown_down(heads_up_on_the_flop().moves("Bo 45?, Di 45?")).clear()
    watched.deal("Cy Di Ann Bo").moves("Ann 30, Bo fold")
    assert watched.play.number == 1
    watched.answer("0.45")
    assert (watched.play.number, watched.actions, stacks(watched.table)["Bo"]) == (2, "Ann raise 0.30, Bo fold", 2085)


def test_chips_with_other_values_than_the_nights_give_no_amount():
    watched = Watched("full").deal(blinds=False).moves("Bo 25, Cy 50, Di 150, Ann 150")
    assert (watched.actions.split(",")[0], watched.table.prompts[0].kind) == ("Di raise", "amount")


def test_the_blinds_on_the_table_stand_in_for_any_that_were_not_given():
    watched = Watched(prices=Prices(PRICES.chips)).deal().moves("Di 10, Ann 20")
    assert watched.actions == "Di call 0.10, Ann raise 0.20"


def test_the_pot_is_about_so_much_until_it_is_spread_flat_and_then_a_split_has_amounts():
    watched = heads_up_on_the_flop("cards").moves("Bo 45?, Di 45?").board(RIVER).show(Bo="Ac Qd", Di="Ad Qs").audit()
    assert (watched.play.pot, watched.play.verdict.paid_out) == (("1.60", False), False)
    watched.see(pot=(("red", 7),)).see(pot=())
    assert (watched.play.pot, watched.play.verdict.result.payouts) == (("1.75", True), {"Bo": 90, "Di": 85})


def test_counted_bets_give_a_side_pot_in_cards_only():
    watched = Watched("cards").deal().moves("Di 100, Ann 40, Bo 100, Cy fold").board(FLOP).moves("Bo 50, Di 50")
    watched.board(RIVER).show(Ann="As Ah", Bo="Qc Qd", Di="Tc Ts").audit()
    assert watched.play.verdict.result.payouts == {"Ann": 130, "Bo": 220}


def test_a_draw_that_the_camera_cannot_count_does_not_hold_up_the_betting():
    watched = Watched("full", game="draw5").deal().moves("Di 30, Ann fold, Bo 30, Cy fold")
    watched.see(street=1).moves("Di 50, Bo fold").audit()
    assert (watched.standing, watched.play.nets["Di"]) == (("final", "Di"), 40)


@pytest.mark.parametrize("mode", [None, "cards", "full"])
def test_a_hand_that_the_camera_counted_exports_as_phh_and_a_guess_does_not(mode):
    text = as_phh(shown_down(heads_up_on_the_flop(mode).moves("Di 20, Bo 20")).play)
    hand = play(read_history(parse_toml(text)))
    assert (hand.result.payouts, '"p3 cbr 0.20"' in text, "inf" in text) == ({"p1": 110}, True, mode != "full")
    with pytest.raises(TablesideError, match="every bet"):
        as_phh(heads_up_on_the_flop(mode).moves("Bo 45?, Di fold").audit().play)


def test_a_player_can_tap_on_though_the_camera_has_missed_the_flop():
    watched = Watched("full").deal().moves("Di 30, Ann fold, Bo fold, Cy 30")
    for _ in range(2):
        press(watched.table, Press("seat", 2))
    assert watched.actions.endswith("Cy call 0.30, Cy check")


def test_a_tap_is_undone_with_the_moves_that_were_waiting_for_it():
    watched = Watched("full").deal().moves("Di 30, Ann fold, Bo fold").board(FLOP).board(TURN)
    moves(watched.table, "Cy call")
    assert watched.play.action.street == 2
    watched.table.undo()
    assert (watched.play.action.street, watched.play.action.to_act) == (0, ("Cy",))


@pytest.mark.parametrize("flop", ["Bo 50, Di 50, Ann 50", "Bo 50"], ids=["all counted", "calls unseen"])
def test_the_cameras_betting_moves_no_stack_until_the_pot_is_agreed(flop):
    watched = Watched("full", agrees=False).deal().moves("Di 30, Ann 30, Bo 30, Cy fold").board(FLOP).moves(flop)
    watched.board(RIVER).show(Bo="Qc Qd", Di="Tc Ts", Ann="8c 8s").audit()
    assert watched.asks[0].startswith("Is the pot 2.50? Paid in: Bo 0.80, Cy 0.10, Di 0.80 and Ann 0.80.")
    assert set(stacks(watched.table).values()) == {2000}
    assert stacks(watched.answer("Yes").table)["Bo"] == 2170


@pytest.mark.parametrize(
    ("limit", "bets", "won"),
    [
        ("no-limit", "Bo 5, Cy 10, Di fold, Ann 30, Bo fold, Cy fold", 15),
        ("fixed-limit", "Bo 10, Cy 25, Di 25, Ann 50, Bo fold, Cy fold, Di fold", 60),
    ],
)
def test_a_hand_whose_amounts_all_come_from_the_rules_needs_no_tap(limit, bets, won):
    watched = Watched("full", limit=limit, agrees=False).deal(blinds=False).moves(bets).audit()
    assert (watched.asks, watched.play.nets["Ann"]) == ([], won)


def test_chips_that_lay_in_front_of_the_third_player_before_the_deal_are_a_straddle():
    watched = Watched("full").deal()
    watched.see(moves=(*watched.seen.moves, SeenMove("Di", 0, "chips", (("white", 4),), True, is_posted=True)))
    assert lights(watched.moves("Ann 20").table).to_act == 1
    assert (watched.actions, watched.play.pot[0]) == ("Ann call 0.20", "0.55")


def test_a_count_that_is_too_low_is_still_a_raise_when_the_bettor_must_act_again():
    watched = heads_up_on_the_flop(None).moves("Bo 20, Di 15?, Bo 60").board(TURN)
    assert watched.actions.endswith("Bo bet 0.20, Di raise, Bo call")


def test_chips_that_no_move_explains_keep_the_stacks_as_they_are_until_the_pot_is_agreed():
    watched = Watched("full", (2000,) * 3, agrees=False).deal(blinds=False)
    watched.moves("Bo ?, Cy 10, Ann fold, Bo 5, Cy 25, Bo fold").audit()
    assert watched.asks[0].startswith("Is the pot")
    assert set(stacks(watched.table).values()) == {2000}


def test_a_deal_to_one_more_than_the_game_takes_asks_about_the_empty_seats():
    watched = Watched("cards", game="draw5").deal("Bo Cy Di Fifth Sixth Seventh Ann", blinds=False)
    assert [prompt.kind for prompt in watched.table.prompts] == ["empty-seat-dealt"] * 3


def test_a_count_below_the_least_bet_is_not_given():
    assert heads_up_on_the_flop(None).moves("Bo 5, Di 5").actions.endswith("Bo bet, Di call")


def test_a_bet_that_is_counted_a_chip_short_is_not_raised_by_those_who_call_it():
    watched = Watched().deal().moves("Di 10, Ann 10, Bo 10").board(FLOP).moves("Bo 35, Cy 40, Di 40, Ann 40")
    assert watched.board(TURN).actions.endswith("Bo bet 0.40, Cy call 0.40, Di call 0.40, Ann call 0.40")


def stud_boards(watched, street, **ups):
    hands = (Shown(n, n, (Slot(SlotId(0, n)), Slot(SlotId(1, n)), *slots(cards))) for n, cards in ups.items())
    return watched.see(layouts=(Layout(hands=tuple(hands)),), street=street)


@pytest.mark.parametrize("mode", ["cards", "full"])
def test_a_big_bet_on_an_open_pair_stands_once_the_pair_has_folded(mode):
    watched = Watched(mode, (2000,) * 3, game="stud", limit="fixed-limit").deal(blinds=False)
    stakes = watched.play.opened.deal.stakes
    small, big = stakes.small_bet, stakes.big_bet
    stud_boards(watched, 0, Ann="Kd", Bo="2c", Cy="9s").moves(f"Bo {small}, Cy {small}, Ann {small}")
    stud_boards(watched, 1, Ann="Kd 4h", Bo="2c 7d", Cy="9s 9c").moves(f"Cy {big}, Ann {big}, Bo {big}")
    before = watched.actions
    stud_boards(watched, 2, Ann="Kd 4h Ks", Bo="2c 7d Jh", Cy="9s 9c 3d").moves(f"Ann {big}, Bo {big}, Cy fold")
    stud_boards(watched, 2, Ann="Kd 4h Ks", Bo="2c 7d Jh")
    assert (f"Cy bet {big / 100:.2f}" in before, watched.actions[: len(before)]) == (True, before)


def test_a_stud_call_is_not_taken_for_an_ante_of_the_same_amount():
    watched = Watched("cards", (2000,) * 3, game="stud").deal(blinds=False)
    ante = watched.play.opened.deal.stakes.ante
    stud_boards(watched, 0, Ann="Kd", Bo="2c", Cy="9s").moves(f"Bo {ante}, Cy {ante}, Ann fold")
    assert watched.actions == f"Cy call {ante / 100:.2f}, Ann fold"


@pytest.mark.parametrize("game", ["stud", "mississippi"])
def test_with_no_stakes_given_the_first_chips_are_the_bring_in(game):
    watched = Watched(None, (2000,) * 3, game=game, prices=replace(PRICES, blinds=None)).deal(blinds=False)
    stud_boards(watched, 0, Ann="Kd", Bo="2c", Cy="9s").moves("Bo 10, Cy 10, Ann 10")
    assert watched.actions == "Cy call, Ann call"


def test_where_checks_are_tapped_a_street_that_comes_before_the_last_of_them_is_asked_about():
    watched = Watched("full").deal().moves("Di 10, Ann 10, Bo 10").board(FLOP)
    watched.table.edit.move("Bo", "check")
    assert watched.board(TURN).asks == ["Did everyone check?"]
