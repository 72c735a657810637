import random
import tomllib
import warnings
from dataclasses import replace
from decimal import Decimal

import pokerkit
import pytest

from tableside.errors import TablesideError
from tableside.poker.errors import Impossible
from tableside.poker.events import Bet, LetStand, Straddle
from tableside.poker.phh import VARIANTS, read_history, split_hands
from tableside.poker.phh_export import export
from tableside.poker.phh_play import play
from tableside.poker.stakes import Stakes
from tests.poker import oracle
from tests.poker.helpers import LIMIT, SHARED_HANDS, SPREAD, Table, needs_shared_hands, on_the_flop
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
        ({"variant": "FB"}, "'FB' is not one of"),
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
