"""Whatever happens at the table, a card that the game has not made public reaches no screen, route or disk."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tableside.app.history.steps import HandSteps
from tableside.errors import TablesideError
from tableside.follow.play.play import QUIET
from tableside.poker.cards.deck import deck
from tableside.server.table.view import describe
from tableside.store.codec import encode
from tests.follow.games.test_other_games import deal_up
from tests.follow.scenes import MARKED, MUCK, SEATS, Felt, alerts, all_plays, board, published, rows, winners

STREETS = ("Qs 7d 2c", "Jh", "4s")
seats = st.sampled_from(list(SEATS))


def history(play):
    return HandSteps(play, "").steps([""] * len(play.events), [False] * len(play.events))


class Evening(RuleBasedStateMachine):
    """One hand of hold'em or stud. A card is private from its deal until a rule of the game shows it."""

    @initialize(
        game=st.sampled_from(["holdem", "stud"]), mode=st.sampled_from(["cards", "turns"]), exposed=st.none() | seats
    )
    def deal(self, game, mode, exposed):
        self.felt, self.stud = Felt(game, MARKED).seat(*SEATS, mode=mode), game == "stud"
        self.deck = iter(map(str, deck()))
        self.holes = {name: [next(self.deck), next(self.deck)] for name in SEATS}
        self.private = {card for cards in self.holes.values() for card in cards}
        self.live, self.street, self.last = list(SEATS), 0, 4 if self.stud else 3
        self.tabled, self.by_button = set(), False
        self.felt.pitch(*(f"{name}:{self.holes[name][0]}" if name == exposed else name for name in SEATS), *SEATS)
        if self.stud:
            deal_up(self.felt, **{name: next(self.deck) for name in SEATS})
        if exposed:
            self.felt.lay(exposed, "?? ??", *SEATS[exposed]).wait()

    @precondition(lambda self: self.street < self.last and len(self.live) > 1)
    @rule()
    def next_street(self):
        self.street += 1
        if not self.stud:
            self.felt.street(" ".join(next(self.deck) for _ in range(3 if self.street == 1 else 1)))
        elif self.street < self.last:
            deal_up(self.felt, **{name: next(self.deck) for name in self.live})
        else:
            for name in self.live:
                self.holes[name].append(next(self.deck))
                self.private.add(self.holes[name][-1])
            self.felt.pitch(*self.live)

    @precondition(lambda self: self.street < self.last)
    @rule(name=seats, cards=st.integers(1, 2), seconds=st.sampled_from([0, 2, QUIET]))
    def show_a_neighbour(self, name, cards, seconds):
        if name in self.live:
            self.felt.lay(name, " ".join([*self.holes[name][:cards], *["??"] * (2 - cards)]), *SEATS[name]).wait(
                seconds
            )
            self.felt.lay(name, "?? ??", *SEATS[name]).wait()

    @precondition(lambda self: self.street == self.last and not self.tabled and len(self.live) > 1)
    @rule(name=seats)
    def peek_on_the_river(self, name):
        """It looks like the first hand shown, for two seconds."""
        if name in self.live:
            self.felt.lay(name, " ".join(self.holes[name]), *SEATS[name]).wait(2)
            self.felt.lay(name, "?? ??", *SEATS[name]).wait()

    @precondition(lambda self: self.street == self.last and not (self.tabled or self.stud) and len(self.live) > 1)
    @rule(first=st.integers(0, 3))
    def fold_face_up_to_a_bet(self, first):
        bettor, name = (self.live[(first + n) % len(self.live)] for n in (0, 1))
        if not self.felt.chips:
            self.felt.bet(**{bettor: 3})
            self.felt.lay(name, " ".join(self.holes[name]), *SEATS[name]).wait(QUIET / 2 + 2)
            self.live.remove(name)
            self.felt.muck(name)
            self.felt.bet(**dict.fromkeys((other for other in self.live if other != bettor), 3))

    @rule(name=seats)
    def flash(self, name):
        """Too briefly to settle, though it is read."""
        if name not in self.tabled:
            self.felt.arriving = self.felt.lay("flash", self.holes[name][0], *SEATS[name]).piles.pop("flash")
            self.felt.wait(0)
            self.felt.arriving = ()

    @rule(name=seats, button=st.booleans())
    def fold(self, name, button):
        if name in self.live and name not in self.tabled and len(self.live) > 1:
            self.live.remove(name)
            if button:
                with suppress(TablesideError):
                    self.felt.table.edit.move(name, "fold", stands=True)
            self.felt.muck(name)
            self.felt.wait()

    @rule(name=seats)
    def turn_up_a_folded_hand(self, name):
        if name not in self.live:
            self.felt.show(**{name: " ".join(self.holes[name])})

    @precondition(lambda self: self.street == self.last and len(self.live) > 1)
    @rule(name=seats)
    def show_down(self, name):
        if name in self.live:
            self.private -= set(self.holes[name])
            self.tabled.add(name)
            self.felt.show(**{name: " ".join(self.holes[name])})

    @rule()
    def restart(self):
        self.felt.restart()

    @rule()
    def undo(self):
        with suppress(TablesideError):
            self.felt.table.undo()
        self.felt.wait()

    @invariant()
    def no_private_card_is_anywhere(self):
        table = self.felt.table
        plays = all_plays(table)
        texts = [json.dumps(describe(table)), *(json.dumps(history(play)) for play in plays)]
        texts += [repr(event) + encode(event)[2] for play in plays for event in play.events]
        texts += [slot.crop.decode() for play in plays for slot in play.cards.layout.slots]
        words = set("".join(char if char.isalnum() else " " for char in " ".join(texts)).split())
        leaked = words & self.private
        assert not leaked, rows(table)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=40,
    stateful_step_count=20,
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def test_the_search_finds_a_card_that_is_published():
    evening = Evening()
    evening.deal("holdem", "cards", None)
    evening.next_street()
    evening.private.add(board(evening.felt.table).split()[0])
    with pytest.raises(AssertionError):
        evening.no_private_card_is_anywhere()


def test_a_hand_that_is_turned_over_as_another_is_mucked_is_shown():
    felt = Felt(marks=MARKED)
    felt.deal()
    felt.street(*STREETS)
    del felt.piles["Cy"], felt.piles["Bo"]
    felt.add("muck", "??", *MUCK, seconds=1)
    felt.show(Ann="Ah Qd", Cy="7c 7h")
    assert winners(felt.wait()) == {"Cy": "1"}


@pytest.mark.parametrize("name", ["Ann", "Cy"])
def test_an_exposed_hole_card_is_not_the_door_card_though_that_is_never_read(name):
    felt = Felt("stud", MARKED)
    felt.pitch("Ann Bo Cy", "Ann Bo Cy".replace(name, f"{name}:Ah"))
    table = deal_up(
        felt, **{other: card for other, card in (("Ann", "Kd"), ("Bo", "2c"), ("Cy", "5s")) if other != name}
    )
    assert ("Ah" in published(table), rows(table)["Bo"]) == (False, ". . 2c . . . .")


def test_a_doubtful_hole_card_dealt_face_up_is_kept_private_and_raises_nothing():
    table = Felt(marks=MARKED).pitch("Ann Bo:Kh/Kd Cy Di", "Ann Bo Cy Di")
    assert (alerts(table), "Kh" in published(table)) == ([], False)


@pytest.mark.parametrize(("at", "early"), [((572, 300), True), ((560, 420), False)], ids=["the turn", "elsewhere"])
def test_only_a_board_card_that_is_due_skips_the_wait(at, early):
    felt = Felt(marks=MARKED)
    felt.deal()
    felt.street(STREETS[0])
    felt.arriving = [replace(card, whole=True) for card in felt.lay("new", "Jh", *at).piles.pop("new")]
    assert ("Jh" in published(felt.wait(0))) == early


@pytest.mark.parametrize("marks", [None, MARKED], ids=["unmarked", "marked"])
def test_three_pineapple_cards_shown_to_a_neighbour_are_no_flop(marks):
    felt = Felt("pineapple", marks)
    felt.pitch(*["Ann Bo Cy Di"] * 3)
    felt.lay("shown", "Ah Kd 9c", SEATS["Ann"][0] + 20, SEATS["Ann"][1] - 70, pitch=62).wait()
    assert "Ah" not in published(felt.table)


def test_a_folded_stud_hand_that_is_turned_up_has_no_door_card_after_restarts():
    evening = Evening()
    evening.deal("stud", "cards", "Di")
    evening.next_street()
    evening.fold("Ann", button=True)
    evening.fold("Bo", button=False)
    evening.next_street()
    evening.undo()
    evening.undo()
    evening.fold("Cy", button=True)
    evening.restart()
    evening.turn_up_a_folded_hand("Cy")
    for _ in range(3):
        evening.restart()
    evening.undo()
    evening.no_private_card_is_anywhere()


def test_a_stud_hand_that_was_looked_at_and_then_covered_is_not_published_with_the_others():
    evening = Evening()
    evening.deal("stud", "cards", None)
    for _ in range(4):
        evening.next_street()
    felt = evening.felt
    felt.lay("Ann", " ".join(evening.holes["Ann"]), *SEATS["Ann"]).wait(2)
    felt.hidden = frozenset(card.number for card in felt.piles["Ann"])
    felt.wait()
    evening.show_down("Bo")
    evening.show_down("Cy")
    evening.no_private_card_is_anywhere()
