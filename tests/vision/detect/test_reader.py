import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.render.art.plain import plain_art
from models.render.camera import looking_down
from models.render.tables.stage import BACK, Laid, fan
from models.render.things.cloths import mat
from tableside.poker.cards.deck import deck
from tests.support.staging import in_grey, shaken, showdown_picture, stage

SHOWDOWN = sorted(["Ks", "9d", "4c", "4h", "2s", "Ah", "Kd", "Kc", "Qh"])


def names(scene):
    return sorted(str(seen.card) for seen in scene.faces if seen.sure)


def on_stage(scene, card, px_per_mm):
    x, y = scene.plane.to_picture(card.outline.at)
    return (x - scene.plane.width / 2) / px_per_mm, (y - scene.plane.height / 2) / px_per_mm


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


def test_a_card_is_placed_where_it_lies_in_millimetres(reader):
    scene = reader.read(stage().frame([Laid("7h", 100, -50, 1), Laid("Ks", -100, 50, 0)], []))
    assert scene.plane.to_picture(scene.faces[1].outline.at) == pytest.approx((800 + 160, 450 - 80), abs=6)
    assert scene.faces[0].distance(scene.faces[1]) == pytest.approx(math.hypot(200, 100), rel=0.08)


@pytest.mark.parametrize("degrees", [30, 45, 60])
def test_a_table_at_a_slant_is_read_flat(reader, degrees):
    table, places = stage(size=(1920, 1080)), [(x, y) for x in (-250, 0, 250) for y in (-170, 0, 170)]
    table.view = looking_down(math.radians(degrees), 900, np.array(places) * 1.35, table.size)
    scene = reader.read(
        table.frame([Laid(card, *at, n) for n, (card, at) in enumerate(zip(SHOWDOWN, places, strict=True))], [])
    )
    assert names(scene) == SHOWDOWN
    found = {str(card.card): card for card in scene.faces}
    for n, at in enumerate(places[1:], 1):
        assert found[SHOWDOWN[n]].distance(found[SHOWDOWN[0]]) == pytest.approx(math.dist(at, places[0]), rel=0.1)


def test_a_print_of_a_back_that_is_the_wrong_size_is_no_card(reader):
    table = stage()
    canvas = table.canvas([Laid(BACK, x, -100, 0.2) for x in (-300, -150, 0, 150)], [])
    canvas.lay(table.sprite(BACK), 0, 120, 0, 1.4 * 88 / len(table.sprite(BACK).mask))
    scene = reader.read(canvas.picture)
    assert [scene.plane.to_picture(card.outline.at)[1] < 450 for card in scene.cards] == [True] * 4


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 9, 12, 17, 29, 37])  # Most have print that can pass for a back.
def test_a_printed_mat_with_chips_holds_no_card(reader, seed):
    rng, table = np.random.default_rng(seed), stage(seed)
    table.surface = mat(rng, plain_art(rng), 900, 1600, 1.6)
    scene = reader.read(table.frame([], rng.uniform(-250, 250, (12, 2))))
    assert (names(scene), scene.backs) == ([], [])


@pytest.mark.parametrize("spoil", [in_grey, shaken], ids=["grey", "shaken"])
def test_a_picture_with_no_colour_or_a_shaken_one_has_no_sure_wrong_card(reader, spoil):
    pictures = (stage(seed, px_per_mm=2.2).frame(fan(SHOWDOWN, 0, 0, pitch=70), []) for seed in range(3))
    found = [name for picture in pictures for name in names(reader.read(spoil(picture)))]
    assert set(found) <= set(SHOWDOWN)
    assert len(found) >= 15


def test_backs_are_found_and_chips_are_not_cards(reader):
    places = [(-300, 100, 0.3), (0, -120, 1.2), (280, 60, 2)]
    scene = reader.read(stage().frame([Laid(BACK, *place) for place in places], [(-100, 100), (100, 150)]))
    assert not scene.faces
    found = sorted(on_stage(scene, back, 1.6) for back in scene.backs)
    assert np.abs(np.array(found) - np.array(places)[:, :2]).max() < 10


def test_a_card_with_every_index_washed_out_is_seen_but_not_named(reader):
    picture = stage().frame([Laid("8h", 0, 0), Laid("Kc", 200, 0)], [])
    for x in (-34, 34):
        for y in (-44, 44):
            cv2.ellipse(picture, (800 + x, 450 + y), (13, 24), 0, 0, 360, (246, 246, 246), -1)
    scene = reader.read(picture)
    assert (names(scene), len(scene.faces)) == (["Kc"], 2)


@pytest.mark.parametrize(("blur", "fewest"), [(0.6, 15), (1, 13), (1.4, 6)])
@pytest.mark.parametrize("pitch", [28, 75], ids=["fanned", "apart"])
def test_a_six_or_nine_and_a_heart_or_diamond_is_read_right_or_doubted(reader, blur, fewest, pitch):
    table = stage(size=(480, 480), px_per_mm=1.2)
    table.design = replace(table.design, rank_height=32, rank_width=20, suit_height=22, corners=2)
    cards = ["6h", "9d", "6d", "9h"]
    hands = [fan(cards[n:] + cards[:n], 0, 0, n * 1.7, pitch=pitch) for n in range(4)]
    read = 0
    for hand in hands:
        scene = reader.read(cv2.GaussianBlur(table.frame(hand, []), (0, 0), blur))
        first = hand[0].x, hand[0].y
        in_order = sorted(scene.faces, key=lambda seen: math.dist(first, on_stage(scene, seen, 1.2)))
        sure = [str(seen.card) for seen in in_order if seen.sure]
        assert sure == [laid.card for laid in hand if laid.card in sure]
        read += len(sure)
    assert read >= fewest


@pytest.mark.parametrize("seed", range(6))
def test_a_joker_is_one_card_and_among_its_own_guesses_whatever_is_in_its_corner(reader, seed):
    picture = stage(seed, size=(600, 400), px_per_mm=2).frame([Laid("Jk", -50, 0, seed), Laid("As", 70, 0)], [])
    joker, ace = reader.read(picture).faces
    assert (str(ace.card), "Jk" in map(str, joker.candidates)) == ("As", True)


@pytest.mark.parametrize("court", ["Js", "Qd", "Kh"])
def test_a_court_with_its_indexes_washed_out_is_never_surely_a_joker(reader, court):
    picture = stage(size=(400, 400)).frame([Laid(court, 0, 0)], [])
    for x in (-37, 37):
        cv2.rectangle(picture, (188 + x, 133), (212 + x, 267), (246, 246, 246), -1)
    assert names(reader.read(picture)) == []


def test_a_back_on_the_seam_between_tiles_is_found_once(reader):
    table = stage(size=(1900, 1000), px_per_mm=0.7)
    places = [(x, 150 * n - 450) for n, x in enumerate((-30, -8, 0, 14, 20, 40))]
    scene = reader.read(table.frame([Laid(BACK, x, y, 0.4) for x, y in places], []))
    found = [on_stage(scene, back, 0.7) for back in scene.backs]
    assert np.array(sorted(found, key=lambda at: at[1])) == pytest.approx(np.array(places), abs=8)


@pytest.mark.parametrize("shape", [(1, 1), (3, 5000), (40, 40), (700, 900)])
def test_noise_of_any_shape_holds_no_cards(reader, shape):
    assert names(reader.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8))) == []


def test_backs_are_not_lost_to_undoing_a_shake_that_their_pattern_only_looks_like(reader, monkeypatch):
    monkeypatch.setattr("tableside.vision.detect.reader.deblurred", np.zeros_like)
    assert len(reader.read(stage().frame([Laid(BACK, x, 0, 0.3) for x in (-200, 100)], [])).backs) == 2
