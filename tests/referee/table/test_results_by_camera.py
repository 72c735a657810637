"""When the camera's word settles a hand, and what the table is asked where it differs from the record."""

from dataclasses import replace

import pytest

from tableside.cli.pictures.recorded import hand_json
from tableside.follow.events import Alert, Layout, Seen
from tableside.night.events import SatOut
from tableside.referee.table.presses import lights
from tableside.referee.verdict.audit import MISSED
from tests.follow.scenes import Felt
from tests.referee.bets.test_following_bets import EVERY_MODE, FLOP, RIVER, TURN, heads_up_on_the_flop
from tests.referee.nights import moves, stacks
from tests.referee.watched import Watched, slots

ON_A_NIGHT = pytest.mark.parametrize("mode", ["cards", "turns", "full"])


def won_by_folds(mode):
    return Watched(mode).deal().moves("Di 30, Ann fold, Bo fold, Cy fold")


def both_shown(mode):
    return heads_up_on_the_flop(mode).board(RIVER).show(Bo="Qc Qd", Di="Tc Ts")


@EVERY_MODE
def test_the_last_player_in_wins_and_a_card_shown_afterwards_changes_nothing(mode):
    watched = won_by_folds(mode)
    assert watched.standing == ("leading", "Di")
    line = hand_json(watched.audit().show(Di="7c").play)
    assert (watched.standing, len(lights(watched.table).winners)) == (("final", "Di"), 1)
    assert (line["hands"], line["shares"], line["alerts"], line["pot"]) == ({"Di": ["7c"]}, {"Di": "1"}, [], "0.25")
    assert (line["button"], line["dealt_in"], line["folded"]) == ("Ann", ["Bo", "Cy", "Di", "Ann"], ["Ann", "Bo", "Cy"])
    assert [entry.event.shares for entry in watched.entries if entry.stream == "result"][-1] == {"Di": "1"}


@pytest.mark.parametrize("mode", [None, "cards", "turns"])
def test_folds_settle_a_hand_though_no_chip_is_seen(mode):
    watched = Watched(mode).deal(blinds=False).board(FLOP).moves("Cy fold, Bo fold, Di fold, Ann fold").audit()
    assert (watched.standing, watched.actions) == (("final", "Ann"), "Cy fold, Bo fold, Di fold")


@EVERY_MODE
def test_a_hand_that_makes_the_other_muck_is_named_and_the_muck_is_no_fold(mode):
    watched = heads_up_on_the_flop(mode).board(RIVER).show(Bo="Qc Qd").see(mucked=("Di",), more_to_show=False)
    line = hand_json(watched.play)
    assert (watched.standing, line["hands"], line["folded"]) == (("final", "Bo"), {"Bo": ["Qc", "Qd"]}, ["Ann", "Cy"])


@EVERY_MODE
def test_a_fold_that_the_camera_takes_back_is_taken_back(mode):
    watched = won_by_folds(mode)
    assert watched.see(moves=watched.seen.moves[:-1]).standing == ("playing",)


def test_a_fold_that_taps_rest_on_and_that_the_camera_takes_back_is_for_the_host():
    watched = Watched("full").deal().moves("Di fold")
    moves(watched.table, "Ann fold, Bo fold")
    watched.see(moves=watched.seen.moves[:-1], more_to_show=False)
    assert (watched.standing, set(stacks(watched.table).values())) == (("leading", "Cy"), {2000})


@EVERY_MODE
def test_a_final_result_changes_only_when_a_person_changes_it(mode):
    watched = heads_up_on_the_flop(mode).board(RIVER).show(Di="Tc Ts").see(mucked=("Bo",), more_to_show=False)
    watched.see(mucked=()).show(Bo="Qc Qd")
    assert (watched.standing, "give this hand to Bo" in watched.asks[0]) == (("final", "Di"), True)
    assert (watched.answer("Change it").standing, watched.asks) == (("final", "Bo"), [])


@EVERY_MODE
def test_clearing_the_table_settles_nothing_that_is_in_doubt(mode):
    watched = both_shown(mode).clear()
    assert (watched.standing, watched.asks, hand_json(watched.play)["shares"]) == (
        ("leading", "Bo"),
        ["Did Bo win?"],
        {},
    )
    assert watched.answer("Yes").standing == ("final", "Bo")


@EVERY_MODE
def test_the_pot_going_to_the_leader_settles_it(mode):
    assert both_shown(mode).see(pot_to=("Bo",)).standing == ("final", "Bo")


@EVERY_MODE
def test_a_hand_that_the_camera_did_not_see_whole_waits_for_a_person(mode):
    watched = heads_up_on_the_flop(mode)
    watched.table.camera.lose_sight()
    watched.board(RIVER).show(Bo="Qc Qd", Di="Tc Ts").audit().see(pot_to=("Bo",)).clear()
    assert (watched.standing, watched.asks) == (("leading", "Bo"), [f"{MISSED} Did Bo win?"])


def test_an_outage_between_hands_costs_nothing():
    watched = Watched("cards")
    watched.table.camera.lose_sight()
    assert watched.tell().tell().tell().deal().moves("Di fold, Ann fold, Bo fold").audit().standing == ("final", "Cy")


def test_a_hand_that_is_left_unsettled_is_mentioned_during_the_next():
    watched = both_shown("cards").clear().deal("Cy Di Ann Bo")
    assert watched.asks == ["Hand 1 has no winner. It can be settled in History."]
    assert (watched.answer("Bo won it").asks, watched.table.state.recent[-1].result.status) == ([], "final")


def test_a_hand_that_ends_unseen_asks_who_won():
    watched = heads_up_on_the_flop("cards").clear()
    assert watched.table.prompts[0].choices == ("Bo", "Di")
    assert watched.answer("Di").standing == ("final", "Di")


@EVERY_MODE
def test_an_all_in_needs_no_tap_to_be_shown(mode):
    watched = Watched(mode).deal().moves("Di 2000, Ann fold, Bo 2000, Cy fold").see(all_in=True)
    assert watched.show(Bo="Qc Qd", Di="Tc Ts").play.cards.situation.all_in
    assert not watched.follower.told.situation.all_in and not watched.follower.told.situation.folded
    assert watched.board(RIVER).audit().play.verdict.result.payouts == {"Bo": 4010}


@EVERY_MODE
def test_a_pot_pushed_to_the_loser_is_called_with_both_hands(mode):
    watched = both_shown(mode).audit().see(pot_to=("Di",))
    (alert,) = watched.play.verdict.alerts
    assert (alert.kind, watched.standing, lights(watched.table).alert) == ("pot-misawarded", ("final", "Bo"), True)
    assert alert.message.startswith("The pot went to Di with Tc Ts, but it belongs to Bo with Qc Qd")
    watched.table.edit.dismiss()
    assert watched.play.action.is_done(alert) and not lights(watched.table).alert


def test_a_split_or_what_may_be_a_returned_bet_is_no_misawarded_pot():
    split = heads_up_on_the_flop("cards").board(RIVER).show(Bo="Ac Qd", Di="Ad Qs").audit().see(pot_to=("Di",))
    all_in = heads_up_on_the_flop("cards").moves("Bo 300?, Di 500?").see(all_in=True)
    all_in.board(RIVER).show(Bo="Qc Qd", Di="Tc Ts").audit().see(pot_to=("Di",))
    assert split.play.verdict.alerts == all_in.play.verdict.alerts == ()
    assert all_in.clear().play.verdict.alerts[0].kind == "pot-misawarded"


@pytest.mark.parametrize("mode", ["cards", "turns"])
def test_the_deal_mends_the_button_and_the_light_moves_on_as_the_table_is_cleared(mode):
    watched = Watched(mode).deal("Di Ann Bo Cy").moves("Bo fold, Cy fold, Di fold").audit()
    assert (lights(watched.table).dealer, watched.asks, watched.follower.told.situation.order[-1]) == (2, [], "Ann")
    assert (lights(watched.clear().table).dealer, watched.table.upcoming.players) == (3, ("Ann", "Bo", "Cy", "Di"))


def test_with_money_on_it_the_button_is_asked_about_and_the_blinds_follow():
    watched = Watched("full").deal("Di Ann Bo Cy").moves("Bo fold, Cy fold, Di fold").audit()
    assert (watched.asks, watched.actions) == (["Does Cy have the button?"], "")
    assert watched.answer("Yes").play.nets == {"Di": -5, "Ann": 5, "Bo": 0, "Cy": 0}


@ON_A_NIGHT
def test_a_seat_that_is_dealt_past_is_asked_about(mode):
    watched = Watched(mode).deal("Cy Di Ann").tell(Alert("player-dealt-out", "Bo has no cards.")).moves("Ann fold")
    assert (watched.asks, hand_json(watched.play)["alerts"]) == (["Is Bo sitting out?"], [])
    watched.answer("Yes").moves("Cy fold").audit()
    assert (watched.standing, watched.asks, "Bo" in watched.table.upcoming.players) == (("final", "Di"), [], False)


@ON_A_NIGHT
@pytest.mark.parametrize(("answer", "is_void"), [("No, it is a misdeal", True), ("Play on", False), ("Yes", False)])
def test_cards_for_a_player_who_is_away_are_asked_about(mode, answer, is_void):
    watched = Watched(mode)
    watched.table.night.record(SatOut("Di"))
    assert watched.deal().asks == ["Is Di back in?"]
    assert (watched.answer(answer).asks, watched.play.action.is_void) == ([], is_void)


@pytest.mark.parametrize("blinds", [False, True])
def test_a_flop_that_comes_before_the_bets_asks_whether_everyone_called(blinds):
    def early():
        return Watched("full").deal(blinds=blinds).moves("Di fold").board(FLOP)

    assert (early().asks, early().play.cards.alerts) == (["Did everyone call?"], ())
    assert early().answer("Yes").actions == "Di fold, Ann call 0.10, Bo call 0.10, Cy check"
    ruled = early().answer("No, the flop came too soon")
    assert (ruled.play.action.rulings[-1].rule, ruled.asks) == ("premature-card", [])


def test_the_host_can_always_skip_a_hand_and_no_chips_move():
    watched = heads_up_on_the_flop().clear()
    watched.answer("Skip this hand")
    assert (watched.play.number, watched.play.button, set(stacks(watched.table).values())) == (2, 1, {2000})
    watched.table.undo()
    assert (watched.play.number, watched.play.action.to_act) == (1, ("Bo",))


@EVERY_MODE
@pytest.mark.parametrize("then", ["Qd Qs 5h", RIVER], ids=["obeyed", "left to stand"])
def test_the_alert_for_a_four_card_flop_shows_until_the_table_has_dealt_with_it(mode, then):
    watched = Watched(mode).deal().moves("Di 10, Ann 10, Bo 10").board(TURN)
    watched.tell(alert := Alert("too-many-flop-cards", "The flop has four cards.", ("Deal it again.",), 1))
    assert not watched.play.action.is_done(alert)
    assert then == RIVER or not watched.board("").play.action.is_done(alert)
    assert watched.board(then).play.action.is_done(alert)


def test_cards_laid_out_for_a_check_are_no_hand_but_a_deal_is():
    watched = Watched("cards").tell(Seen((Layout(slots(RIVER)),)))
    assert watched.table.camera.forget_undealt()
    assert (watched.play.number, watched.play.button, watched.table.night.log.night.hands) == (1, 0, ())
    assert not watched.deal().table.camera.forget_undealt()


def test_a_hand_whose_streets_were_followed_is_kept_though_no_deal_was_seen():
    felt = Felt()
    felt.street("Qs 7d 2c", "Jh", "4s")
    assert not felt.show(Ann="Ah Qd", Bo="Kc Jc").camera.forget_undealt()


def test_a_winning_hand_that_may_be_a_card_short_is_asked_about():
    watched = both_shown("cards")
    (layout,) = watched.seen.layouts
    bo, di = layout.hands
    short = replace(bo, slots=(bo.slots[0], replace(bo.slots[1], may_be_missing=True)))
    assert watched.see(layouts=(replace(layout, hands=(short, di)),), more_to_show=False).standing == ("asking",)


def test_a_hand_that_is_half_turned_up_raises_no_question_until_the_rest_has_gone():
    watched = heads_up_on_the_flop("cards").board(RIVER).show(Bo="Qc Qd", Di="Tc")
    assert (watched.standing, watched.see(face_down=()).standing) == (("playing",), ("asking",))
