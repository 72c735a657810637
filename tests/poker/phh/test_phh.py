import random
import tomllib
import warnings
from dataclasses import replace
from decimal import Decimal

import pokerkit
import pytest

from tableside.errors import TablesideError
from tableside.poker.cards.deck import parse_card, parse_cards
from tableside.poker.engine.events import Bet, Exposed, LetStand, Show, ShowPart, Straddle
from tableside.poker.engine.stakes import Post, Stakes
from tableside.poker.errors import Impossible
from tableside.poker.phh.playing import play
from tableside.poker.phh.reading import VARIANTS, read_history, split_hands
from tableside.poker.phh.writing import export
from tests.poker import oracle
from tests.poker.helpers import LIMIT, SHARED_HANDS, SPREAD, STUD, Table, needs_shared_hands, on_the_flop
from tests.poker.random_play import play_out

DEAL = ["d dh p1 AsAh", "d dh p2 KsKh", "d dh p3 ????"]
BOARD = ["d db 2c7d9h", "d db Js", "d db 3d"]
ALL_IN = [*DEAL, "p3 f", "p1 cbr 100", "p2 cc", *BOARD]


def replayed(**changes):
    fields = {
        "variant": "NT",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": ALL_IN,
    }
    return play(read_history({key: value for key, value in (fields | changes).items() if value is not None}))


def stacks(hand):
    return [Decimal(hand.money(stack)) for stack in hand.stacks.values()]


def from_text(text):
    ((_, fields),) = split_hands(text)
    return play(read_history(fields))


def real_hands(name):
    return [
        (label, fields, play(read_history(fields)))
        for label, fields in split_hands((SHARED_HANDS / name).read_text("utf-8"))
    ]


@needs_shared_hands
@pytest.mark.parametrize(("name", "count"), [("wsop-2023-43.phhs", 49), ("pluribus.phhs", 300)])
def test_real_hands_finish_with_their_stated_stacks(name, count):
    hands = real_hands(name)
    assert len(hands) == count
    assert [label for label, fields, hand in hands if stacks(hand) != fields["finishing_stacks"]] == []


@needs_shared_hands
def test_real_raked_hands_have_their_stated_winners_and_pots():
    before_rake = [[562, 786, 636], [3180, 798], [528000, 420000]]
    for (_, fields, hand), pots in zip(real_hands("sidepots-pokerstars.phhs"), before_rake, strict=True):
        assert [pot.amount for pot in hand.result.showdown.pots] == pots
        assert sum(pots) == fields["_total_pot"]
        assert [seat.name in hand.result.payouts for seat in hand.seats] == [won > 0 for won in fields["winnings"]]


def test_comments_letter_case_unknown_cards_and_extra_fields_are_accepted():
    actions = [
        "# a note",
        "D DH P1 as ah",
        "d dh p2 ????",
        "d dh p3 ????  # hidden",
        "",
        *ALL_IN[3:],
        "p2 sm KsKh",
        "p1 sm -",
    ]
    assert stacks(replayed(actions=actions, venue="home", _notes={"a": 1})) == [200, 0, 100]


def test_decimal_amounts_are_exact_even_when_a_float_has_drifted():
    cents = {"blinds_or_straddles": [Decimal("0.1"), Decimal("0.30000000000000004")], "min_bet": Decimal("0.3")}
    hand = replayed(**cents, actions=[*DEAL, "p3 cbr 0.65", "p1 f", "p2 f"])
    assert stacks(hand) == [Decimal("99.90"), Decimal("99.70"), Decimal("100.40")]


def test_an_odd_chip_is_halved_only_when_the_stated_result_is_in_halves():
    tie = [
        "d dh p1 ????",
        "d dh p2 2c2d",
        "d dh p3 3c3d",
        "p3 cbr 100",
        "p1 f",
        "p2 cc",
        "d db AsKsQs",
        "d db Js",
        "d db Ts",
    ]
    halves = [99, Decimal("100.5"), Decimal("100.5")]
    assert stacks(replayed(actions=tie)) == [99, 101, 100]
    assert stacks(replayed(actions=tie, finishing_stacks=halves)) == halves


def test_heads_up_the_blinds_and_antes_are_listed_the_other_way_round():
    hand = replayed(
        starting_stacks=[100, 100], blinds_or_straddles=[1, 2], antes=[0, 3], actions=[*DEAL[:2], "p2 cbr 9", "p1 f"]
    )
    assert stacks(hand) == [95, 105]


def test_an_untrimmed_ante_is_dead_money_that_a_short_stack_can_win():
    table = {"antes": [10, 10, 10], "starting_stacks": [4, 100, 100], "actions": [*DEAL, "p3 f", *BOARD]}
    assert stacks(replayed(**table)) == [24, 90, 90]
    assert stacks(replayed(**table, ante_trimming_status=True)) == [12, 102, 90]


def test_a_negative_blind_is_a_post_that_does_not_move_the_action():
    assert stacks(replayed(blinds_or_straddles=[1, 2, -2], actions=[*DEAL, "p3 cbr 6", "p1 f", "p2 f"])) == [
        99,
        98,
        103,
    ]


def test_the_raise_cap_does_not_apply():
    raises = [f"p{player} cbr {to}" for player, to in zip("312312", range(4, 16, 2), strict=True)]
    assert stacks(replayed(variant="FT", small_bet=2, big_bet=4, actions=[*DEAL, *raises, "p3 f", "p1 f"])) == [
        88,
        122,
        90,
    ]


def test_a_check_with_nobody_left_to_bet_against_is_passed_over():
    actions = [*DEAL, "p3 cc", "p1 f", "p2 cc", *BOARD, "p3 sm AdAc"]
    assert stacks(replayed(starting_stacks=[100, 100, 2], actions=actions)) == [99, 98, 5]


def test_seven_stud_players_may_each_get_a_last_card():
    players = [f"p{number}" for number in range(1, 8)]
    actions = [*(f"d dh {p} ??????" for p in players), "p1 pb", *(f"{p} cc" for p in players[1:])]
    actions += [*(f"d dh {p} ??" for p in players), *(f"{p} cc" for p in players)] * 4 + [
        f"{p} sm" for p in players[1:]
    ]
    stud = {"variant": "F7S", "antes": [], "bring_in": 1, "small_bet": 2, "big_bet": 4, "starting_stacks": [9] * 7}
    assert stacks(replayed(**stud, actions=actions)) == [15, *[8] * 6]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"variant": "XX"}, "'XX' is not one of"),
        ({"min_bet": None}, "'min_bet' is missing"),
        ({"min_bet": 0}, "more than nothing"),
        ({"starting_stacks": [100, -5, 100]}, "p2's stack cannot be negative"),
        ({"starting_stacks": [100, 10**40, 100]}, "too large"),
        ({"starting_stacks": [100, Decimal("nan"), 100]}, "must be a number"),
        ({"starting_stacks": [100, True, 100]}, "must be a number"),
        ({"starting_stacks": [100] * 500}, "at most"),
        ({"starting_stacks": 100}, "must be a list"),
        ({"antes": [0, -1, 0]}, "negative"),
        ({"antes": [0] * 4}, "4 amounts for 3 players"),
        ({"blinds_or_straddles": [-1, 2, 0]}, "negative"),
        ({"actions": [3]}, "text in quotes"),
        ({"actions": ["# note"] * 3000}, "more than 2000"),
        ({"actions": [*DEAL, "p3 dance"]}, "Action 4, 'p3 dance': That is not a PHH action"),
        ({"actions": [*DEAL, "p1 f"]}, "It is p3's turn"),
        ({"actions": [*DEAL, "p9 f"]}, "p9 is not in this hand"),
        ({"actions": [*DEAL, "p3 cbr 3"]}, "no less than 4"),
        ({"actions": [*DEAL, "p3 cbr 101"]}, "with only 100"),
        ({"actions": [*DEAL, "p3 cbr -4"]}, "negative"),
        ({"actions": [*DEAL, "p3 cbr 1e99"]}, "too large"),
        ({"actions": [*DEAL, "p3 cc"]}, "stop before the hand is over: it is p1's turn"),
        ({"actions": [*DEAL, "p3 f", "p1 f", "p2 cc"]}, "the hand is over"),
        ({"actions": ["d dh p1 AsAh", "d dh p2 AsKh"]}, "As appears twice"),
        ({"actions": [*ALL_IN[:6], "d db 2c7d9h4s"]}, "due 3 cards, not 4"),
        ({"actions": [*ALL_IN, "p1 sm QsQh"]}, "p1 was not dealt Qs Qh"),
        ({"actions": ["d dh p1 ????", "d dh p2 ????", *ALL_IN[2:]]}, "No winner can be named"),
    ],
)
def test_a_broken_history_is_refused_with_its_cause(changes, cause):
    with pytest.raises(TablesideError, match=cause):
        replayed(**changes)


@pytest.mark.parametrize("code", VARIANTS)
def test_an_export_replays_to_the_same_stacks_here_and_in_pokerkit(code):
    rng = random.Random(code)
    for _ in range(3):
        setup = oracle.random_setup(rng, code)
        deep = replace(setup, stacks=dict.fromkeys(setup.stacks, 400 * oracle.UNIT))
        hand = play_out(rng, deep, hidden=False, unit=oracle.UNIT)[-1]
        text = export(hand)
        assert stacks(from_text(text)) == stacks(hand)
        with warnings.catch_warnings(action="ignore"):
            assert list(pokerkit.HandHistory.loads(text))[-1].stacks == list(hand.stacks.values())


def test_an_export_keeps_hidden_cards_hidden_and_names_as_text():
    names = ['A"nn\\', "Bo'\nactions = []", "\x7f\x1b[31m", "李😀"]
    hand = (
        Table(stakes=Stakes(small_blind=5, big_blind=10, chip=5)).do(Straddle("P3")).deal().act("fold, fold, fold").hand
    )
    fields = tomllib.loads(export(hand, names))
    assert (fields["players"], fields["actions"][0]) == (names, "d dh p1 ????")
    assert (fields["blinds_or_straddles"], fields["_chip"]) == ([5, 10, 20, 0], 5)


def test_what_phh_cannot_describe_is_not_exported():
    with pytest.raises(Impossible, match="PHH has no spread-limit"):
        export(Table(stakes=SPREAD).deal().act("fold, fold, fold").hand)
    with pytest.raises(Impossible, match="played to its end"):
        export(on_the_flop().hand)
    with pytest.raises(Impossible, match="cannot describe"):
        export(on_the_flop(stakes=LIMIT).do(LetStand(Bet("P1", 25))).act("fold, fold, fold").hand)


HIDDEN = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????"]
CALLED = ["d dh p1 7c2d", *HIDDEN[1:], "p3 cbr 100", "p1 cc", "p2 f"]
KING_HIGH = ["d db Kc9d4h", "d db Js", "d db 3d"]
LIMPED = ["p3 cc", "p1 cc", "p2 cc"]


@pytest.mark.parametrize(
    ("actions", "result"),
    [
        ([*CALLED, *KING_HIGH, "p3 sm Ks??", "p1 sm 7c2d"], [0, 98, 202]),
        ([*CALLED, *KING_HIGH, "p1 sm 7c2d", "p3 sm Ks"], [0, 98, 202]),
        ([*CALLED, *KING_HIGH, "p3 sm 5s??", "p1 sm 7c2d"], [202, 98, 0]),
        ([*CALLED, *KING_HIGH, "p3 sm Ks??", "p3 sm"], [202, 98, 0]),
        ([*CALLED, "p3 sm 5s??", "p3 sm ??5h", "p1 sm 7c2d", *KING_HIGH], [0, 98, 202]),
        ([*CALLED, "p3 sm As??", "p3 sm ??Ah", "p1 sm 7c2d", *KING_HIGH], [0, 98, 202]),
        ([*CALLED[:2], "d dh p3 Ks??", *CALLED[3:], *KING_HIGH], [0, 98, 202]),
        ([*CALLED, "p3 sm ????", "d db AsKsQs", "d db Js", "d db Ts"], [101, 98, 101]),
    ],
)
def test_a_hand_shown_in_part_plays_its_known_cards_and_exports(actions, result):
    hand = replayed(actions=actions)
    assert stacks(hand) == stacks(from_text(export(hand))) == result


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"actions": [*CALLED, "p3 sm 7c??"]}, "7c appears twice"),
        ({"actions": [*CALLED, "p3 sm As????"]}, "holds 2 cards, not 3"),
        ({"actions": [*CALLED, *KING_HIGH, "p3 sm A?K?"]}, "p3's cards, and some are only half known"),
        ({"actions": [*HIDDEN, *CALLED[3:], *KING_HIGH, "p3 sm ????", "p1 sm ????"]}, "p3 and p1 reach the showdown"),
        ({"actions": [*ALL_IN[:6], "d db ??????", *BOARD[1:]]}, "the showdown needs the board"),
        (
            {
                "variant": "PO",
                "starting_stacks": [2, 2],
                "antes": 0,
                "blinds_or_straddles": [1, 2],
                "actions": ["d dh p1 7c2d7d2h", "d dh p2 ????????", "p2 cc", *KING_HIGH, "p2 sm Ks??????"],
            },
            "too few of p2's cards are known",
        ),
    ],
)
def test_a_showdown_that_the_known_cards_cannot_settle_is_refused(changes, cause):
    with pytest.raises(TablesideError, match=cause):
        replayed(**changes)


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"actions": [*HIDDEN, *LIMPED, "d db ??????", "p1 cbr 4", "p2 f", "p3 f"]}, [104, 98, 98]),
        ({"actions": ["d dh p1 A?K?", "d dh p2 ??10?", "d dh p3 ?s?s", "p3 f", "p1 f"]}, [99, 101, 100]),
        (
            {"blinds_or_straddles": [2, -2, 0], "actions": [*HIDDEN, "p2 cc", "p3 f", "p1 cbr 6", "p2 f"]},
            [102, 98, 100],
        ),
        ({"starting_stacks": [5000] * 3, "actions": [*HIDDEN, "p3 cbr 1,000", "p1 f", "p2 f"]}, [4999, 4998, 5003]),
        ({"starting_stacks": [5000] * 3, "actions": [*HIDDEN, "p3 cbr 1,000.50", "p1 f", "p2 f"]}, [4999, 4998, 5003]),
        ({"antes": 0, "actions": [*HIDDEN, "p3 f", "p1 f"]}, [99, 101, 100]),
        ({"antes": 1, "actions": [*HIDDEN, "p3 f", "p1 f"]}, [98, 103, 99]),
        ({"min_bet": 1, "actions": [*HIDDEN, "p3 cbr 3", "p1 f", "p2 f"]}, [99, 98, 103]),
    ],
)
def test_histories_are_read_as_other_tools_write_them_and_export(changes, result):
    hand = replayed(**changes)
    assert stacks(hand) == stacks(from_text(export(hand))) == result


def test_a_showdown_with_an_unknown_board_is_read_but_not_written_since_pokerkit_would_crash_on_it():
    hand = replayed(actions=[*ALL_IN[:6], "d db ??????", "d db J?", "d db ??", "p1 sm AsAh", "p2 sm"])
    assert stacks(hand) == [200, 0, 100]
    with pytest.raises(TablesideError, match="without its board"):
        export(hand)


@pytest.mark.parametrize(
    ("betting", "further", "result"),
    [
        ([], "Kd8c4h 5s Tc", [100, 100]),
        ([], "Kd8c4h 5s Tc Kc2h3h 4d 9c", [67, 133]),
        (["p2 cc", "p1 cc", "d db 2c7d9h", "p1 cc"], "Kd 5s", [100, 100]),
        (["p2 cc", "p1 cc", "d db 2c7d9h", "p1 cc"], "Kd", [100, 100]),
        (["p2 cc", "p1 cc", "d db 2c7d9h", "p1 cc", "p2 cc", "d db Js", "p1 cc"], "4s Kd", [134, 66]),
    ],
)
def test_a_hand_that_is_run_again_is_read_and_written(betting, further, result):
    first = [deal for deal in ("d db 2c7d9h", "d db Js", "d db 3d") if deal not in betting]
    all_in = [f"p2 cbr {98 if betting else 100}", "p1 cc", "p2 sm KsKh", "p1 sm AsAh"]
    deals = [f"d db {cards}" for cards in further.split()]
    actions = ["d dh p1 AsAh", "d dh p2 KsKh", *betting, *all_in, *first, *deals]
    hand = replayed(starting_stacks=[100, 100], antes=0, blinds_or_straddles=[1, 2], actions=actions)
    assert stacks(hand) == stacks(from_text(export(hand))) == result


@pytest.mark.parametrize(
    ("name", "result"), [("run-twice", [100, 100]), ("short-deck", [104, 0, 46]), ("badugi", [42, 38])]
)
def test_the_shared_inputs(shared, name, result):
    hand = from_text((shared / "inputs" / f"{name}.phh").read_text())
    assert stacks(hand) == stacks(from_text(export(hand))) == result


@pytest.mark.parametrize(("rest", "labels"), [("", ["1"]), ("[2]\nactions = [\n", ["1", "2"])])
def test_a_table_named_with_an_underscore_is_no_hand(rest, labels):
    assert [label for label, _ in split_hands(f'[1]\nvariant = "NT"\n[_meta]\nsite = "x"\n{rest}')] == labels


def short_stacked(stack, *bets, **changes):
    """With blinds of 5 and 10, p3 has `stack`, and p1 wins any showdown."""
    table = {"blinds_or_straddles": [5, 10, 0], "min_bet": 10, "starting_stacks": [100, 100, stack]}
    actions = [*DEAL[:2], "d dh p3 QsQh", *bets, *BOARD]
    return stacks(replayed(**table | changes, actions=actions))


FIXED = {"variant": "FT", "small_bet": 10, "big_bet": 20}
SHORT_BLIND = {"starting_stacks": [100, 7, 100]}


def test_a_history_may_raise_over_a_short_all_in_as_other_rooms_do():
    reopened = ("p3 cc", "p1 cc", "p2 cbr 13", "p3 cbr 23", "p1 f")
    assert short_stacked(0, *reopened, starting_stacks=[100, 13, 100]) == [90, 36, 87]
    assert short_stacked(14, "p3 cbr 14", "p1 cbr 24", "p2 f", **FIXED) == [124, 90, 0]
    assert short_stacked(0, "p3 cbr 17", "p1 f", **SHORT_BLIND) == [95, 19, 93]
    assert short_stacked(0, "p3 cbr 17", "p1 f", **SHORT_BLIND, **FIXED) == [95, 19, 93]


@pytest.mark.parametrize(
    ("bets", "changes", "cause"),
    [
        (("p3 cbr 14", "p2 cbr 24"), FIXED, "It is p1's turn"),
        (("p3 cbr 14", "p1 cbr 23"), FIXED, "may raise to 20, not 23"),
        (("p3 cbr 14", "p1 cbr 23"), {}, "no less than 24"),
        (("p3 cbr 14", "p1 cbr 101"), {}, "with only 100"),
        (("p3 cbr 16",), SHORT_BLIND, "no less than 20"),
        (("p3 cc", "p1 cc", "p2 cbr 13", "p3 cbr 15"), {"starting_stacks": [100, 13, 100]}, "too short to reopen"),
    ],
)
def test_a_short_all_in_excuses_no_other_illegal_raise(bets, changes, cause):
    with pytest.raises(TablesideError, match=cause):
        short_stacked(14, *bets, **changes)


def test_a_history_may_not_raise_a_whole_bet_over_a_bring_in():
    stud = {"variant": "F7S", "bring_in": 1, "small_bet": 4, "big_bet": 8}
    with pytest.raises(TablesideError, match="may complete to 4, not 5"):
        replayed(**stud, actions=[*(f"d dh p{n} ??????" for n in "123"), "p1 pb", "p2 cbr 5"])


@pytest.mark.parametrize(
    ("claims", "result"),
    [
        ((ShowPart("P1", claims=True), Show("P2", parse_cards("Td2c"))), [90, 110]),
        ((ShowPart("P1", claims=True), ShowPart("P2", claims=True)), [100, 100]),
        ((ShowPart("P1", claims=True), Show("P2", parse_cards("Td2c")), Show("P1", parse_cards("TsJs"))), [110, 90]),
    ],
)
def test_playing_the_board_is_exported(claims, result):
    hand = Table(stacks=(100, 100)).deal().check_down("5c6d7h", "8s", "9c").do(*claims).hand
    assert stacks(hand) == stacks(from_text(export(hand))) == result


def test_an_exposed_card_is_exported_as_if_the_deal_had_gone_right():
    king = parse_card("Kh")
    flop = Table(stacks=(100, 100)).deal("2sKh", "3s3h").do(Exposed("P1", king, 2))
    flop.check_down("5c6d7h", "Js", "Qc").show("2sJh", "3s3h")
    stud = Table("stud", (100, 100), STUD).deal("????Qd", "Kh9c??").do(Exposed("P2", king)).act("bring-in, fold")
    draw = Table("lowball-27", (100, 100)).deal("2c3c4d5dAs", "2h3h4s5s8h").call_round().discard("As", "")
    draw.deal("Kh").do(Exposed("P1", king)).deal("7h").call_round().show()
    for table, result in ((flop, [110, 90]), (stud, [101, 99]), (draw, [110, 90])):
        assert table.stacks == stacks(from_text(export(table.hand))) == result


@pytest.mark.parametrize("moves", ["30, fold, fold, fold", "call, check, fold, 40, fold, call, 20, fold"])
def test_a_new_players_post_is_exported_with_no_negative_blind(moves):
    posts = Post("P4", 10, "entry"), Post("P1", 5), Post("P2", 10)
    table = Table(stacks=(100,) * 4, setup={"posts": posts}).deal()
    for number, move in enumerate(moves.split(", ")):
        (table.board("2c7d9h") if number == 6 else table).act(move)
    text = export(table.hand)
    assert "blinds_or_straddles = [5, 10, 0, 0]" in text
    assert stacks(from_text(text)) == table.stacks
