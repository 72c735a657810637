from tableside.poker.cards.deck import parse_card
from tableside.vision.plane import Outline
from tableside.vision.scene import Sighting
from tableside.vision.track.faces import _shares_a_corner


def card(name, x, index, *, whole=False):
    return Sighting(Outline(x, 0, 0), True, ((parse_card(name), 1),), index=Outline(*index, 0, 24), whole=whole)


def test_an_index_that_is_read_again_is_no_new_card_but_the_next_in_a_fan_is():
    old = card("6s", 0, (-23, -29), whole=True)
    again, other_end, next_in_a_fan = card("5s", -48, (-22, -28)), card("5s", 48, (23, 29)), card("5s", 14, (-9, -29))
    assert [_shares_a_corner(new, old) for new in (again, other_end, next_in_a_fan)] == [True, True, False]


def test_an_index_that_lies_over_a_cards_hidden_corner_is_another_cards():
    assert not _shares_a_corner(card("5s", 46, (23, 29)), card("6s", 0, (-23, -29)))
