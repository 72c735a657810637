"""Stud's last street, and a draw, show no card."""

import pytest

from tests.follow.games.test_other_games import HOLES, stud
from tests.follow.scenes import SEATS, WITH_BURNS, Felt, published, winners


def bets(felt):
    return [(move.street, move.player) for move in felt.table.play.cards.seen.moves if move.kind == "chips"]


@pytest.mark.parametrize("sign", [Felt.gather, Felt.burn], ids=["the bets are gathered", "a card is burnt"])
def test_bets_on_a_seventh_street_that_was_not_seen_to_come(sign):
    felt = stud(marks=WITH_BURNS)
    felt.bet(Ann=1, Bo=1, Cy=1)
    sign(felt)
    felt.wait(8)
    felt.bet(Ann=3, Bo=3, Cy=3)
    assert bets(felt) == [(street, name) for street in (3, 4) for name in ("Ann", "Bo", "Cy")]


def test_a_hand_folded_face_up_on_a_seventh_street_that_was_not_seen_to_come_stays_private():
    felt = stud()
    felt.bet(Ann=1, Bo=1, Cy=3)
    felt.show(Ann=HOLES["Ann"])
    felt.bet(Bo=3)
    felt.show(Cy=HOLES["Cy"], Bo="2d 3h 8s")
    felt.gather()
    assert (winners(felt.push("Cy")), "Kh" in published(felt.take())) == ({"Cy": "1"}, False)


def test_each_burn_is_a_draw_though_the_round_before_it_was_checked():
    felt = Felt("badugi", WITH_BURNS)
    felt.bet(Ann=1, Bo=2)
    felt.pitch(*[" ".join(SEATS)] * 4)
    felt.muck("Cy", "Di")
    felt.bet(Ann=2)
    felt.gather()
    for _ in range(3):
        felt.burn()
        felt.wait(10)
    felt.bet(Ann=2, Bo=2)
    assert bets(felt)[-2:] == [(3, "Ann"), (3, "Bo")]
