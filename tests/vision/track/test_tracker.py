from unittest import mock

import cv2
import numpy as np
import pytest

from models.render.tables.stage import BACK, Laid, fan
from tableside.poker.cards.deck import deck
from tableside.vision.track.tracker import Tracker
from tests.support.staging import stage

FLOP = fan(["Qs", "7d", "2c"], 0, 0, pitch=72)


@pytest.fixture(scope="module")
def table():
    return stage()


class Camera:
    def __init__(self, reader):
        self.reader = mock.Mock(wraps=reader, networks=reader.networks)
        self._tracker, self._at = Tracker(self.reader), 0

    def sees(self, *frames):
        """The names settled after each frame."""
        names = []
        for frame in frames:
            self.scene = self._tracker.step(frame, self._at)
            self._at += 0.5
            names.append(sorted(str(seen.card) for seen in self.scene.faces if seen.card))
        return names


@pytest.fixture
def camera(reader, table):
    camera = Camera(reader)
    assert camera.sees(table.frame([], []), *[table.frame(FLOP, [])] * 3) == [[], [], [], ["2c", "7d", "Qs"]]
    camera.reader.reset_mock()
    return camera


def test_a_still_table_runs_no_network_even_with_sensor_noise(camera, table):
    rng, still = np.random.default_rng(0), table.frame(FLOP, [])
    camera.sees(*(cv2.add(still, rng.normal(0, 4, still.shape), dtype=cv2.CV_8U) for _ in range(4)))
    assert camera.reader.read_flat.call_count == 0


def test_only_the_part_that_changed_is_read_and_only_once(camera, table):
    turn = table.frame([*FLOP, Laid("Jh", 144, 0)], [])
    assert camera.sees(*[turn] * 6)[-1] == ["2c", "7d", "Jh", "Qs"]
    (call,) = camera.reader.read_flat.call_args_list
    assert call.args[0].picture.size < turn.size / 4


@pytest.mark.parametrize("frames", [1, 2])
def test_a_flashed_card_is_never_reported(camera, table, frames):
    flash = table.frame([*FLOP, Laid("Kh", -300, 150)], [])
    seen = camera.sees(*[flash] * frames, *[table.frame(FLOP, [])] * 4)
    assert seen == [["2c", "7d", "Qs"]] * (frames + 4)


def test_cards_stay_under_an_arm_that_rests_on_them(camera, table):
    numbers = {card.number for card in camera.scene.cards}
    seen = camera.sees(*[table.frame(FLOP, [], (-70, 0, -np.pi / 2))] * 10, *[table.frame(FLOP, [])] * 4)
    assert seen == [["2c", "7d", "Qs"]] * 14
    assert {card.number for card in camera.scene.cards} == numbers


def test_cards_taken_away_are_gone(camera, table):
    assert camera.sees(*[table.frame([], [])] * 2)[-1] == []


def test_a_card_pushed_elsewhere_is_the_same_card_and_never_two(camera, table):
    numbers = {card.number for card in camera.scene.cards}
    seen = camera.sees(*[table.frame([*FLOP[:2], Laid("2c", 90, -130, 0.4)], [])] * 4)
    assert seen[-1] == ["2c", "7d", "Qs"]
    assert all(names.count("2c") <= 1 for names in seen)
    assert {card.number for card in camera.scene.cards} == numbers


def test_a_card_swapped_in_place_is_noticed(camera, table):
    swapped = table.frame(fan(["Qs", "8d", "2c"], 0, 0, pitch=72), [])
    assert camera.sees(*[swapped] * 4)[-1] == ["2c", "8d", "Qs"]


def test_the_lights_dimming_loses_no_card(camera, table):
    dim = cv2.convertScaleAbs(table.frame(FLOP, []), alpha=0.5)
    assert camera.sees(*[dim] * 4) == [["2c", "7d", "Qs"]] * 4


def test_a_camera_that_never_stops_shaking_still_settles(reader, table):
    frame = table.frame(FLOP, [])
    shaken = [np.roll(frame, 4 * (n % 3), axis=(0, 1)) for n in range(16)]
    assert Camera(reader).sees(*shaken)[-1] == ["2c", "7d", "Qs"]


def lay_backs(camera, table, *cards):
    camera.sees(*[table.frame([*FLOP, *cards], [])] * 4)
    return {card.number for card in camera.scene.backs}


def test_each_back_that_lands_on_a_pile_is_counted_and_those_under_it_stay(camera, table):
    # One that lands squarely on another may be taken for it, and is then counted by its landing alone.
    pile = [Laid(BACK, -200, -150, 0), Laid(BACK, -193, -146, 0.12), Laid(BACK, -214, -132, -0.3)]
    first, second, third = (lay_backs(camera, table, *pile[:n]) for n in (1, 2, 3))
    assert (first < second < third, len(third), lay_backs(camera, table)) == (True, 3, set())


def test_a_back_that_is_nudged_or_put_under_a_chip_is_the_same_card(camera, table):
    before, nudged = lay_backs(camera, table, Laid(BACK, -200, -150, 0)), Laid(BACK, -190, -144, 0.12)
    assert lay_backs(camera, table, nudged) == before
    camera.sees(*[table.frame([*FLOP, nudged], [(-185, -140)])] * 4)
    assert {card.number for card in camera.scene.backs} == before


def test_cards_that_are_turned_back_over_are_no_longer_face_up(camera, table):
    camera.sees(*[table.frame([*FLOP, *fan(["Ah", "Kd"], -200, 150)], [])] * 4)
    assert camera.sees(*[table.frame([*FLOP, *fan([BACK] * 2, -190, 160, pitch=10)], [])] * 4)[-1] == ["2c", "7d", "Qs"]


def test_what_was_on_the_empty_table_counts_against_a_card_there(reader, table):
    def presence(first, then):
        camera = Camera(reader)
        camera.sees(*[table.frame(first, [])] * 3, *[table.frame(then, [])] * 4)
        return max((card.presence for card in camera.scene.backs), default=0)

    back = [Laid(BACK, -200, -150, 0)]
    assert presence(back, back) < presence([], back)


@pytest.mark.parametrize(("first", "left"), [("print", 3), (BACK, 7)])
def test_backs_in_the_first_frame_are_print_if_those_that_land_have_another_colour(reader, first, left):
    table, camera = stage(4), Camera(reader)
    table.sprites["print"] = stage(3).sprite(BACK)
    boxes = [Laid(first, x, 0) for x in (-240, -80, 80, 240)]
    camera.sees(*[table.frame(boxes, [])] * 4)
    assert len(camera.scene.backs) == 4
    dealt = [Laid(BACK, x, 180, 0.2) for x in (-300, 0, 300)]
    camera.sees(*(table.frame([*boxes, *dealt[:n]], []) for n in (1, 2, 3) for _ in range(3)))
    assert len(camera.scene.backs) == left
    # Nor does print come back when an arm has passed over it.
    camera.sees(*[table.frame([*boxes, *dealt], [], (-80, 0, 3))] * 3, *[table.frame([*boxes, *dealt], [])] * 4)
    assert len(camera.scene.backs) == left


def test_hands_of_the_first_frame_that_are_folded_one_by_one_were_no_print(reader):
    table, camera = stage(4), Camera(reader)
    cards = [Laid(BACK, x, 0) for x in (-240, -80, 80, 240)]
    camera.sees(*[table.frame(cards, [])] * 4)
    for x in (-300, 0, 300):
        camera.sees(*[table.frame(cards := cards[1:], [])] * 24)
        cards.append(Laid(BACK, x, 180, 0.2))
        for frame in [table.frame(cards, [])] * 4:
            camera.sees(frame)
            assert not camera.scene.retracted


def test_a_phone_that_is_put_on_the_empty_table_is_no_card(reader, table):
    camera, empty = Camera(reader), table.frame([], [])
    camera.sees(*[empty] * 3, *[cv2.rectangle(empty.copy(), (60, 40), (300, 160), (12, 12, 12), -1)] * 4)
    assert (camera.scene.cards, camera.scene.landings) == ((), ())


def test_a_whole_deck_in_overlapping_rows_leaves_the_size_of_a_card_as_it_was(camera, table):
    cards = [str(card) for card in deck()]
    rows = [card for row in range(4) for card in fan(cards[row::4], 0, 110 * row - 165, pitch=30)]
    camera.sees(*[table.frame([], [])] * 3, *[table.frame(rows, [])] * 4, *[table.frame([], [])] * 3)
    assert camera.scene.plane.pixels_per_mm((0, 0)) == pytest.approx(1.6, rel=0.08)
    board = fan(["Qs", "7d", "2c", "Jh", "4s"], 0, 0, pitch=72)
    seen = [camera.sees(*[table.frame(board[:n], [])] * 4)[-1] for n in (3, 4, 5)]
    assert seen == [sorted(laid.card for laid in board[:n]) for n in (3, 4, 5)]
