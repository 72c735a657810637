import cv2
import numpy as np
import pytest

from tableside.vision.calibration.silhouettes import silhouettes, with_silhouette

CLOTH = np.full((160, 200, 3), (60, 110, 40), np.uint8)
CARD = ((100, 80), (44, 62), 25)
UPRIGHT = np.array([(0, 0), (62, 0), (62, 88), (0, 88)], float)


def with_cards(*cards, colour=(200, 190, 230), cloth=CLOTH):
    picture = cloth.copy()
    for card in cards:
        cv2.fillConvexPoly(picture, cv2.boxPoints(card).round().astype(np.int32), colour)
    return picture


def half(x, chance):
    """A measurement of a card that lies across half of the upright one."""
    return [31, x, 62, 0, 0, 44, chance, 0.05]


@pytest.mark.parametrize("way", [1, -1], ids=["lands", "leaves"])
def test_a_card_is_outlined_without_its_shadow(way):
    shadow = with_cards(((104, 84), *CARD[1:]), colour=(42, 77, 28))
    (corners,) = silhouettes(*(CLOTH, with_cards(CARD, cloth=shadow))[::way])
    sides = np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1)
    assert sorted(sides) == pytest.approx([44, 44, 62, 62], abs=2)


@pytest.mark.parametrize(
    "picture",
    [
        pytest.param(cv2.circle(CLOTH.copy(), (100, 80), 30, (240, 240, 240), -1), id="a button"),
        pytest.param(with_cards(CARD, ((115, 85), (44, 62), 70)), id="a fan"),
        pytest.param(with_cards(CARD, ((115, 87), *CARD[1:])), id="a neat pair"),
        pytest.param(with_cards(((100, 10), (44, 62), 0)), id="cut off"),
        pytest.param(with_cards(((100, 80), (90, 1), 0)), id="a line"),
    ],
)
def test_other_changes_are_no_card(picture):
    assert list(silhouettes(CLOTH, picture)) == []


def test_it_takes_the_place_of_the_doubtful_cards_seen_in_it_both_ways_round():
    rows = with_silhouette(np.array([half(22, 0.8), half(66, 0.4), half(300, 0.4)]), UPRIGHT)
    assert rows[:, :6].tolist() == [half(300, 0)[:6], [31, 44, 62, 0, 0, 88], [31, 44, 0, 88, 62, 0]]


@pytest.mark.parametrize("rows", [[half(22, 0.95), half(66, 0.7)], [half(300, 0.9)]], ids=["two cards", "nothing"])
def test_it_is_no_measurement_where_the_networks_see_no_one_card(rows):
    rows = np.array(rows)
    assert with_silhouette(rows, UPRIGHT).tolist() == rows.tolist()
