"""Which cards of a photo are in which hand, and which are in none."""

from dataclasses import replace

import pytest

from tableside.errors import NoWinner
from tableside.follow.photo import see_photo
from tableside.poker.cards.deck import parse_card
from tableside.poker.games.standard import find_game
from tableside.vision.plane import Outline, Plane
from tableside.vision.scene import Scene, Sighting
from tests.follow.scenes import Felt, alerts, photo, winners

BOARD = "As Kd 9c 5h 2s"


def seen(x, y, presence=1, length=88, **chances):
    place = Outline(x, y, 0, length)
    return Sighting(place, True, tuple((parse_card(card), chance) for card, chance in chances.items()), presence, place)


def hands(*others, game="holdem"):
    board = [seen(72 * n - 144, 0, **{card: 1}) for n, card in enumerate(BOARD.split())]
    cards = tuple(replace(card, number=n) for n, card in enumerate([*board, seen(100, 200, Qh=1), *others]))
    layout = see_photo(find_game(game), Scene(cards, Plane(900, 600))).layouts[0]
    return sorted(sorted((str(slot.card), slot.sure) for slot in hand.slots if slot.card) for hand in layout.hands)


def test_a_doubtful_card_is_not_taken_for_one_that_is_plainly_on_the_board():
    assert hands(seen(130, 200, As=0.7, Ac=0.3)) == [[("Ac", False), ("Qh", True)]]


def test_a_card_that_can_hardly_be_anything_else_stays_a_duplicate():
    assert hands(seen(130, 200, As=0.98, Ac=0.01)) == [[("As", False), ("Qh", True)]]


def test_a_doubtful_mark_on_a_full_hand_is_no_card():
    assert hands(seen(130, 200, Jc=1), seen(120, 215, Th=0.6)) == [[("Jc", True), ("Qh", True)]]


@pytest.mark.parametrize(("chance", "cards"), [(0.1, 2), (0.95, 2), (0.995, 3)])
def test_a_mark_that_was_seen_to_land_on_a_full_hand_is_a_card_only_if_it_is_plainly_read(chance, cards):
    assert sum(map(len, hands(seen(130, 200, Jc=1), replace(seen(120, 215, Th=chance), landed=True)))) == cards


def test_a_plain_third_card_is_not_passed_over():
    assert sum(map(len, hands(seen(130, 200, Jc=1), seen(120, 215, Th=1)))) == 3


def test_faint_marks_on_a_full_hand_do_not_make_two_hands_of_it():
    scene = [seen(130, 200, Jc=1), seen(110, 200, presence=0.4, Th=1), seen(120, 200, presence=0.4, Td=1)]
    assert hands(*scene) == [[("Jc", True), ("Qh", True)]]


def test_a_faint_card_makes_up_a_short_hand_and_is_otherwise_nothing():
    assert hands(seen(130, 200, presence=0.15, Jc=1), seen(-300, 200, presence=0.4, Th=1)) == [
        [("Jc", False), ("Qh", True)]
    ]


@pytest.mark.parametrize(("presence", "cards"), [(0.97, 2), (0.9999, 3)])
def test_a_joker_in_a_game_without_one_must_be_plain(presence, cards):
    assert sum(map(len, hands(seen(130, 200, Jc=1), seen(-100, 200, presence=presence, Jk=1)))) == cards


@pytest.mark.parametrize(
    ("stray", "cards"),
    [(seen(-400, 250, Th=1), 4), (seen(-150, 180, length=55, Th=1), 4), (seen(-120, 180, Th=1), 5)],
    ids=["beyond the hands", "on the floor", "where a hand may be"],
)
def test_a_lone_card_outside_the_play_is_in_no_hand(stray, cards):
    assert sum(map(len, hands(seen(130, 200, Jc=1), seen(0, -220, Td=1), seen(30, -220, Tc=1), stray))) == cards


@pytest.mark.parametrize(
    ("game", "held", "cards"), [("holdem", ("Ah Ad 3c 4d", "Qh Qd 7c 8d"), "4"), ("omaha", ("Ah Ad", "Qh Qd"), "2")]
)
def test_a_photo_of_another_game_says_so(game, held, cards):
    table = photo(BOARD, *held, game=game)
    assert winners(table) is None
    assert table.play.verdict.why.startswith(f"Every hand has {cards} cards")
    table.set_game(find_game("omaha" if game == "holdem" else "holdem"))
    assert winners(table) == {"Seat 1": "1"}


def test_one_question_is_not_asked_twice_in_one_message():
    table = photo(BOARD, "-- --", "Qh Qd")
    assert (len(table.play.verdict.questions), table.play.verdict.why.count("could not be read")) == (2, 1)


def test_a_picture_that_cannot_be_read_is_blamed_once():
    table = photo("As/Ac Kd/Kh 9c/6c 5h 2s", "3d/3h 4c/4s", "Qh/Qd --")
    assert (table.play.verdict.why.count("The picture is too blurred"), alerts(table)) == (1, ["unsure-card"])
    with pytest.raises(NoWinner, match="too small in the picture"):
        Felt().table.camera.show_photo(Felt().lay("board", "-- -- -- --", 500, 300, pitch=72).scene())


def test_faint_outlines_between_the_cards_of_a_full_row_are_no_cards():
    row = [seen(100 + 68 * n, 200, **{card: 1}) for n, card in enumerate(["Jc", "Tc", "8d"], 1)]
    between = [replace(seen(x, y, presence=0.4), index=None) for x, y in ((134, 200), (202, 200), (270, 200), (36, 0))]
    assert hands(*row, *between, game="omaha") == [[(card, True) for card in ("8d", "Jc", "Qh", "Tc")]]
