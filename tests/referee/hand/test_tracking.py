"""Cards, betting and the night, joined."""

import random

import pytest

from tableside.app.history.steps import HandSteps
from tableside.app.table.pots import pots_to_award
from tableside.errors import TablesideError
from tableside.night.events import BoughtIn, Joined, Started
from tableside.poker.errors import Impossible
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import find_game, standard_games
from tableside.poker.rulings.ruling import Irregular, Rule
from tableside.referee.hand.editor import HandEditor
from tableside.referee.hand.mishaps import mishaps
from tableside.referee.table.table import Table
from tableside.server.table.turn_view import turn_json
from tableside.server.table.view import describe
from tests.follow.scenes import MARKED, Felt, winners
from tests.referee.nights import LIMITS, check_down, legal_step, moves, night, stacks, stray_step, tap, unseen_card
from tests.referee.watched import Watched

BOARD = "Kd 4c 4h 9s 2d"
ODD_RULES = HouseRules(joker="wild", kill="half", buy_last_card_up=True, roll_your_own=True, lowball_draws=3)


@pytest.mark.parametrize("game", [game.name for game in standard_games()])
def test_every_game_plays_to_a_result_from_what_the_page_offers(game):
    for seed, limit in enumerate(LIMITS):
        rng, games = random.Random(f"{game} {seed}"), standard_games(ODD_RULES if seed % 2 else HouseRules())
        table = night((2000, 300, 900), game=game, limit=limit, games=games)
        while not table.play.is_over:
            legal_step(rng, table)
        assert describe(table)["status"] == "final"
        assert sum(stacks(table).values()) == 3200
        assert {seat["name"]: int(seat["stack"].replace(".", "")) for seat in describe(table)["seats"]} == stacks(table)


@pytest.mark.parametrize("mode", ["cards", "turns"])
@pytest.mark.parametrize("game", [game.name for game in standard_games()])
def test_every_game_is_tapped_in_to_a_result_with_no_betting(game, mode):
    rng, table = random.Random(game), night(mode=mode, game=game, kind="friendly")
    for slot in (
        *table.play.cards.layout.board,
        *(slot for name in table.play.cards.situation.live for slot in table.play.cards.slots_of(name)),
    ):
        assert table.play.verdict.status != "final"
        table.edit.fix(slot.id, unseen_card(rng, table))
    assert table.play.verdict.status == "final"
    assert table.play.verdict.score or sum(table.play.verdict.result.shares.values()) == 1


@pytest.mark.parametrize("seed", range(4))
def test_money_in_equals_money_out_over_buy_ins_hands_corrections_and_undos(seed):
    rng = random.Random(seed)
    table = night((2000, 500, 900, 1500), games=standard_games(ODD_RULES if seed % 2 else HouseRules()))
    for _ in range(250):
        (stray_step if rng.random() < 0.2 else legal_step)(rng, table)
        describe(table)
        assert table.night.log.night.gap == 0
        assert sum(table.night.log.night.nets.values()) == 0
        assert min(stacks(table).values()) >= 0
    assert table.play.number > 2


def test_side_pots_are_paid_from_the_betting():
    table = night((2000, 500, 1000))
    moves(table, "Ann bet 2000, Bo call, Cy call")
    tap(table, BOARD, Ann="7s 8s", Bo="Ks Kh", Cy="As Kc")
    assert stacks(table) == {"Ann": 1000, "Bo": 1500, "Cy": 1000}
    assert describe(table)["push"]["Bo"] == {"Black": 3}


def test_a_player_who_is_still_in_keeps_the_result_from_being_final():
    table = night()
    check_down(table)
    tap(table, BOARD, Bo="Ks Kh", Cy="As Kc")
    assert (table.play.verdict.status, table.play.action.to_act, stacks(table)["Bo"]) == ("leading", ("Ann",), 2000)
    table.edit.move("Ann", "muck")
    assert stacks(table) == {"Ann": 1990, "Bo": 2020, "Cy": 1990}


def test_a_side_pot_is_not_given_to_a_hand_that_nobody_saw():
    table = night((2000, 500, 2000))
    moves(table, "Ann bet 1000, Bo call, Cy call")
    check_down(table)
    tap(table, BOARD, Bo="Ks Kh")
    assert (table.play.verdict.status, "side pot" in table.play.verdict.why) == ("asking", True)
    with pytest.raises(Impossible):
        table.edit.confirm()
    table.edit.move("Cy", "muck")
    table.edit.confirm()
    assert stacks(table) == {"Ann": 2000, "Bo": 1500, "Cy": 1000}


def test_a_tabled_hand_cannot_be_mucked_by_a_slip():
    table = night()
    check_down(table)
    tap(table, BOARD, Bo="Ks Kh")
    with pytest.raises(Irregular, match="speak"):
        table.edit.move("Bo", "muck")


def test_the_ledger_follows_a_fixed_card_and_its_undo():
    table = night((2000, 2000))
    check_down(table)
    tap(table, BOARD, Ann="As Kc", Bo="Ks Qh")
    assert stacks(table) == {"Ann": 2010, "Bo": 1990}
    tap(table, Bo="? Kh")
    assert stacks(table) == {"Ann": 1990, "Bo": 2010}
    table.undo()
    assert stacks(table) == {"Ann": 2010, "Bo": 1990}


def test_an_earlier_hand_is_corrected_only_to_another_result():
    table = night((2000, 2000))
    check_down(table)
    tap(table, BOARD, Ann="As Kc", Bo="Ks Qh")
    table.next_hand()
    editor = HandEditor(earlier := table.state.recent[-1].play)
    tap(editor, Bo="? Kd")
    with pytest.raises(Impossible, match="no result"):
        table.state.correct(earlier, editor.play, table.night.log)
    tap(editor, Bo="? Kh")
    table.state.correct(earlier, editor.play, table.night.log)
    assert table.play.opened.deal.stacks == {"Ann": 1990, "Bo": 2010}


def test_undo_reaches_back_over_next_hand():
    table = night()
    moves(table, "Ann fold, Bo fold")
    table.next_hand()
    table.undo()
    table.undo()
    assert (table.play.number, table.play.action.to_act, set(stacks(table).values())) == (1, ("Bo",), {2000})


def test_a_rebuy_waits_for_the_end_of_the_hand_and_joins_one_that_has_not_begun():
    table = night()
    table.night.record(BoughtIn("Ann", 500))
    assert table.play.opened.deal.stacks["Ann"] == 2500
    moves(table, "Ann call")
    with pytest.raises(Impossible, match="in a hand"):
        table.night.record(BoughtIn("Ann", 500))
    with pytest.raises(Impossible, match="money on this hand"):
        table.next_hand()


@pytest.mark.parametrize("mode", ["cards", "turns", "full"])
def test_a_misdeal_leaves_the_button_and_a_played_hand_moves_it(mode):
    table = night(mode=mode)
    table.edit.mishap("misdeal")
    assert (table.play.verdict.status, table.play.action.rulings[-1].rule) == ("void", Rule.MISDEAL)
    table.next_hand()
    assert table.play.opened.button == 0
    moves(table, "Ann fold, Bo fold")
    assert winners(table) == {"Cy": "1"}
    table.next_hand()
    assert table.play.opened.button == 1


@pytest.mark.parametrize(("mode", "move"), [("turns", "pass"), ("full", "call")])
def test_a_misdeal_is_too_late_once_two_have_acted_unless_the_host_insists(mode, move):
    table = night(mode=mode)
    moves(table, f"Ann {move}, Bo {move}")
    table.edit.mishap("misdeal")
    assert (table.play.is_over, table.play.action.rulings[-1].rule) == (False, Rule.MISDEAL_TOO_LATE)
    table.edit.mishap("misdeal", stands=True)
    assert (table.play.action.is_void, set(stacks(table).values())) == (True, {2000})


@pytest.mark.parametrize("game", standard_games(), ids=lambda game: game.name)
def test_everything_on_the_list_of_mishaps_has_a_ruling_on_some_street(game):
    for entry in (entry for entry in mishaps(game) if entry.event):
        table, ruled = night(mode="turns", game=game.name), False
        for _ in game.streets[:3]:
            try:
                table.edit.mishap(entry.kind, "Bo")
                ruled = True
                break
            except TablesideError:
                table.play.action.street + 1 < len(game.streets) and table.edit.deal_street()
        assert ruled and table.play.action.rulings[-1].verdict, entry.kind


def test_a_burn_can_be_ruled_on_where_no_street_was_seen():
    table = night(mode="cards", game="draw5")
    table.edit.mishap("missed-burn")
    assert table.play.action.rulings[-1].rule is Rule.MISSED_BURN


def test_in_turns_mode_the_action_goes_round_and_a_street_restarts_it():
    table = night((0, 0, 0, 0), mode="turns", kind="friendly")
    order = []
    for move in ("pass", "fold", "pass", "pass", "pass", "pass"):
        order += table.play.action.to_act
        table.edit.move(order[-1], move)
    assert order == ["Di", "Ann", "Bo", "Cy", "Di", "Bo"]
    tap(table, "Kd 4c 4h")
    assert table.play.action.to_act == ("Bo",)
    with pytest.raises(Irregular, match="Bo's turn"):
        table.edit.move("Di", "fold")
    table.edit.move("Di", "fold", stands=True)
    assert table.play.action.to_act == ("Bo",)


@pytest.mark.parametrize("mode", ["cards", "turns", "full"])
@pytest.mark.parametrize(("game", "first", "second"), [("stud", "Bo", "Ann"), ("razz", "Cy", "Bo")])
def test_stud_up_cards_choose_who_starts(mode, game, first, second):
    table = night(mode=mode, game=game, limit="fixed-limit")
    tap(table, Ann="? ? 9h", Bo="? ? 2c", Cy="? ? Kd")
    assert (table.play.action.to_act, table.play.verdict.status) == ((first,), "playing")
    while mode == "full" and not table.play.action.street:
        table.edit.move(table.play.action.to_act[0], "call" if table.play.action.moves else "bring-in")
    tap(table, Ann="? ? ? 9s", Bo="? ? ? 3c", Cy="? ? ? Qd")
    assert table.play.action.to_act == (second,)


def test_stud_moves_hold_when_the_up_cards_come_late_and_say_otherwise():
    table = night(game="stud", limit="fixed-limit")
    assert set(table.play.action.to_act) == {"Ann", "Bo", "Cy"}
    moves(table, "Cy bring-in")
    tap(table, Ann="? ? 9h", Bo="? ? 2c", Cy="? ? Kd")
    assert (table.play.action.to_act, table.play.action.rulings) == (("Ann",), ())


def test_open_face_is_scored_and_paid_and_fantasyland_carries_over():
    table = night((2000, 2000), game="ofc")
    tap(table, Ann="Qs Qh 2c Ks Kh 3c 4d 6d As Ah Ad 7c 8c")
    assert table.play.action.to_act == ("Bo",)
    tap(table, Bo="2d 3d 5h Js Jh 4c 6c 7d Ts Th 9s 9h 2s")
    assert table.play.verdict.score.points == {"Ann": 13, "Bo": -13}
    assert stacks(table)["Ann"] == 2000 + 13 * table.play.opened.deal.stakes.point
    table.next_hand()
    assert table.play.cards.situation.fantasyland == ("Ann",)


def test_the_amounts_on_offer():
    table = night()
    sizes = turn_json(table.play)["options"]["Ann"]["bet"]["sizes"]
    assert {size["name"]: size["to"] for size in sizes} == {"minimum": "0.20", "pot": "0.35", "all in": "20.00"}
    moves(table, "Ann straddle, Bo bet 100")
    sizes = turn_json(table.play)["options"]["Cy"]["bet"]["sizes"]
    assert [size["to"] for size in sizes] == ["1.80", "2.10", "3.20", "20.00"]


def camera_night():
    felt = Felt(marks=MARKED)
    felt.table.night.start(Started("2026-12-25", "cash", "full"))
    felt.table.night.record(*(Joined(name, n, 2000) for n, name in enumerate(("Ann", "Bo", "Cy", "Di"))))
    felt.pitch(*["Bo Cy Di Ann"] * 2)
    moves(felt.table, "Di fold, Ann bet 2000, Bo call, Cy fold")
    felt.take("Cy", "Di")
    felt.street("Kd 4c 4h", "9s", "2d")
    return felt


def test_the_camera_settles_a_tracked_hand_and_opens_the_next():
    felt = camera_night()
    table = felt.show(Ann="As Kc", Bo="Ks Qh")
    assert stacks(table) == {"Ann": 4010, "Bo": 0, "Cy": 1990, "Di": 2000}
    felt.take()
    table.night.record(BoughtIn("Bo", 1000))
    felt.deal()
    felt.wait()
    assert (table.play.number, table.play.opened.button, table.play.opened.deal.stacks["Bo"]) == (2, 1, 1000)


def test_clearing_the_table_does_not_pay_a_hand_with_money_on_it():
    felt = camera_night()
    felt.show(Bo="Ks Qh")
    felt.wait(6)
    felt.take()
    table = felt.deal()
    assert (table.play.number, table.play.verdict.status, stacks(table)["Bo"]) == (1, "leading", 2000)
    assert table.undo_label == "Ann's muck"
    table.undo()
    tap(table, Ann="As Kc")
    assert stacks(table)["Bo"] == 0


def test_a_hand_that_is_nobodys_is_asked_about_before_money_moves():
    watched = Watched("full", (2000, 2000)).deal()
    moves(table := watched.table, "Ann bet 2000, Bo call")
    watched.board("Kd 4c 4h 9s 2d").show(**{"Seat 1": "As Kc", "Seat 2": "Ks Qh"}).audit()
    assert [question.choices for question in table.play.verdict.questions] == [("Bo", "Ann")] * 2
    table.edit.rename("hand-Seat 1", "Ann")
    table.edit.rename("hand-Seat 2", "Bo")
    assert stacks(table)["Ann"] == 4000


def test_with_no_night_the_button_follows_the_marked_seats():
    felt = Felt(marks=MARKED)
    buttons = []
    for _ in range(3):
        felt.deal()
        buttons.append(felt.street("Kd 4c 4h").play.button)
        felt.take()
    assert buttons == [3, 0, 1]


def test_a_refused_change_writes_nothing():
    written = []
    table = Table(find_game("holdem"), journal=written.append)
    table.night.start(Started("2026-12-25", "cash", "full"))
    table.night.record(Joined("Ann", 0, 2000), Joined("Bo", 1, 2000))
    before = len(written), table.play, table.night.log
    for change in (
        lambda: table.edit.move("Bo", "fold"),
        lambda: table.edit.mishap("missed-burn"),
        lambda: table.night.record(Joined("Cy", 2, 2000), Joined("Di", 2, 2000)),
    ):
        with pytest.raises(TablesideError):
            change()
    assert (len(written), table.play, table.night.log) == before


def test_a_short_stud_deck_ends_with_a_community_card():
    rng, table = random.Random(0), Table(find_game("holdem"))
    table.night.start(Started("2026-12-25", "cash", "full", "stud", "fixed-limit"))
    table.night.record(*(Joined(f"P{n}", n, 2000) for n in range(8)))
    check_down(table)
    assert (len(table.play.cards.layout.board), len(table.play.cards.slots_of("P0"))) == (1, 6)
    while not table.play.is_over:
        legal_step(rng, table)
    assert (len(table.play.verdict.result.boards[0]), sum(stacks(table).values())) == (1, 16000)


def test_a_typed_hand_that_is_taken_off_is_private_and_its_places_are_free_again():
    table = night((2000, 2000), mode="cards")
    tap(table, "Kd 4c 4h 9s 2d", Ann="As Ah")
    table.edit.fold("seat-Ann")
    assert not any(slot.card for slot in table.play.cards.slots_of("Ann"))
    tap(table, Ann="7c 3d")
    told = HandSteps(table.play, "$").steps(*[[None] * len(table.play.events)] * 2)
    assert ("7c" in str(told), "As" in str(told)) == (True, False)


def test_a_muck_in_a_side_pot_raises_no_complaint_and_the_pots_are_listed_for_an_award():
    table = night((500, 2000, 2000))
    moves(table, "Ann bet 500, Bo bet 1000, Cy call")
    check_down(table)
    assert pots_to_award(table.play) == [
        {"amount": "15.00", "players": ["Bo", "Cy", "Ann"]},
        {"amount": "10.00", "players": ["Bo", "Cy"]},
    ]
    tap(table, "Kd 4c 4h 9s 2d", Ann="As Ah")
    moves(table, "Bo muck")
    assert (table.play.verdict.status, table.play.verdict.why) == ("leading", "")
    table.edit.confirm()
    assert (stacks(table), table.play.verdict.why) == ({"Ann": 1500, "Bo": 1000, "Cy": 2000}, "")


def test_in_stud_a_folded_players_up_card_cannot_be_entered_again():
    table = night(game="stud", limit="fixed-limit")
    tap(table, Ann="? ? 2c", Bo="? ? 9d", Cy="? ? Kh")
    moves(table, "Ann bring-in, Bo fold, Cy call")
    with pytest.raises(Impossible, match="dealt to Bo"):
        tap(table, Ann="? ? ? 9d")
