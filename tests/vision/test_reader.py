from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.render.stage import BACK, Laid, fan
from tableside.poker.cards import deck
from tests.staging import showdown_picture, stage

SHOWDOWN = sorted(["Ks", "9d", "4c", "4h", "2s", "Ah", "Kd", "Kc", "Qh"])


def names(scene):
    return sorted(str(seen.card) for seen in scene.sightings if seen.sure)


@pytest.mark.parametrize("corners", [2, 4])
@pytest.mark.parametrize("index", [(32, 20, 24), (54, 34, 36)], ids=["standard", "jumbo"])
def test_every_card_and_the_joker_is_read_once_at_any_angle(reader, corners, index):
    table = stage(size=(2200, 1450), px_per_mm=2)
    table.design = replace(
        table.design, corners=corners, rank_height=index[0], rank_width=index[1], suit_height=index[2]
    )
    cards = [str(card) for card in deck(jokers=1)]
    laid = [Laid(card, 115 * (n % 9 - 4), 115 * (n // 9 - 2.5), n * 0.61) for n, card in enumerate(cards)]
    assert names(reader.read(table.frame(laid, []))) == sorted(cards)


def test_a_fan_is_read_from_one_corner_of_each_card(reader):
    cards = ["6d", "9d", "6h", "9h", "Tc", "Js", "Ad"]
    assert names(reader.read(stage().frame(fan(cards, 0, 0, 2.5, pitch=16, step=0.12), []))) == sorted(cards)


@pytest.mark.parametrize("scale", [0.6, 1, 3])
def test_any_card_scale(reader, scale):
    picture = cv2.resize(showdown_picture(), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert names(reader.read(picture)) == SHOWDOWN


@pytest.mark.parametrize("pitch", [22, 35, 66, 200])
def test_two_copies_of_a_card_stay_two_cards(reader, pitch):
    assert names(reader.read(stage().frame(fan(["Js", "Js"], 0, 0, 0.4, pitch=pitch), []))) == ["Js", "Js"]


def test_a_card_is_placed_where_it_lies(reader):
    (seen,) = reader.read(stage().frame([Laid("7h", 100, -50, 1)], [])).sightings
    assert (seen.outline.x, seen.outline.y) == pytest.approx((800 + 160, 450 - 80), abs=8)
    assert seen.outline.length == pytest.approx(88 * 1.6, rel=0.1)


def test_backs_are_found_and_chips_are_not_cards(reader):
    places = [(-300, 100, 0.3), (0, -120, 1.2), (280, 60, 2)]
    scene = reader.read(stage().frame([Laid(BACK, *place) for place in places], [(-100, 100), (100, 150)]))
    assert not scene.faces
    found = sorted(((back.outline.x - 800) / 1.6, (back.outline.y - 450) / 1.6) for back in scene.backs)
    assert np.abs(np.array(found) - np.array(places)[:, :2]).max() < 10


def test_a_card_with_every_index_washed_out_is_seen_but_not_named(reader):
    picture = stage().frame([Laid("8h", 0, 0), Laid("Kc", 200, 0)], [])
    for x in (-34, 34):
        for y in (-44, 44):
            cv2.ellipse(picture, (800 + x, 450 + y), (13, 24), 0, 0, 360, (246, 246, 246), -1)
    scene = reader.read(picture)
    assert (names(scene), len(scene.faces)) == (["Kc"], 2)


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (40, 40), (700, 900)])
def test_noise_of_any_shape_holds_no_cards(reader, shape):
    assert names(reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8))) == []
