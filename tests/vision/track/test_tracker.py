from unittest import mock

import cv2
import numpy as np
import pytest

from models.render.art.plain import plain_art
from models.render.tables.stage import BACK, Laid, fan
from models.render.things.cloths import mat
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


def places(scene, kind):
    """Where the patches of a kind are on the stage."""
    pixels = (scene.plane.to_picture(patch.at) for patch in scene.patches if patch.kind == kind)
    return sorted(((x - scene.plane.width / 2) / 1.6, (y - scene.plane.height / 2) / 1.6) for x, y in pixels)


def about(*points):
    return [pytest.approx(point, abs=10) for point in points]


def test_backs_and_chips_are_patches_that_an_arm_hides_and_does_not_take_away(camera, table):
    cards, chips = [*FLOP, Laid(BACK, -200, -150)], [(200, 120)]
    camera.sees(*[table.frame(cards, chips)] * 2)
    before = camera.scene
    assert [places(before, kind) for kind in ("back", "chips")] == [about((-200, -150)), about((200, 120))]
    assert not before.covered
    (back,) = (patch for patch in before.patches if patch.kind == "back")
    for arm, covered in (((-200, -150, np.pi), True), (None, False)):
        for _ in range(3):
            camera.sees(table.frame(cards, chips, arm))
            assert any(patch is back for patch in camera.scene.patches)
        assert (camera.scene.cover(back.at, 40) > 0.5) == covered
    camera.sees(*[table.frame(FLOP, [])] * 2)
    assert {patch.kind for patch in camera.scene.patches} == {"face"}


def test_a_hand_of_the_tables_own_colour_does_not_take_away_the_card_that_it_rests_on(reader):
    table, camera = stage(size=(960, 540), cloth=(60, 100, 150)), Camera(reader)
    bare, dealt = table.frame([], []), table.frame([Laid(BACK, 0, 0)], [])
    hand = cv2.circle(np.zeros(bare.shape[:2], np.uint8), (480, 270), 120, 1, -1)
    rested = np.where(hand[..., None], bare * 0.76, dealt).astype(np.uint8)
    camera.sees(*[bare] * 2, *[dealt] * 3, *[rested] * 3)
    assert (places(camera.scene, "back"), camera.scene.cover((0, 0), 30)) == (about((0, 0)), 1)
    camera.sees(*[bare] * 2)
    assert camera.scene.patches == ()


def test_a_card_that_is_sliding_makes_no_patch(camera, table):
    for x in range(-400, -150, 60):
        camera.sees(table.frame([*FLOP, Laid(BACK, x, -150)], []))
        assert places(camera.scene, "back") == []


def test_cards_that_are_turned_back_over_are_no_longer_face_up(camera, table):
    camera.sees(*[table.frame([*FLOP, *fan(["Ah", "Kd"], -200, 150)], [])] * 4)
    assert camera.sees(*[table.frame([*FLOP, *fan([BACK] * 2, -190, 160, pitch=10)], [])] * 4)[-1] == ["2c", "7d", "Qs"]


def test_a_hand_that_is_in_play_in_the_first_frame_is_mapped_and_can_be_folded(reader, table):
    camera, backs = Camera(reader), [Laid(BACK, x, 180) for x in (-300, 300)]
    assert camera.sees(*[table.frame([*FLOP, *backs], [])] * 3)[-1] == ["2c", "7d", "Qs"]
    assert places(camera.scene, "back") == about((-300, 180), (300, 180))
    camera.sees(*[table.frame([*FLOP, backs[1]], [])] * 2)
    assert places(camera.scene, "back") == about((300, 180))


def test_a_printed_mat_gives_neither_backs_nor_the_size_of_a_card(reader):
    rng, table, camera = np.random.default_rng(1), stage(), Camera(reader)
    table.surface = mat(rng, plain_art(rng), 900, 1600, 1.6)
    dealt = [Laid(BACK, x, 180, 0.2) for x in (-300, 0, 300)]
    camera.sees(*(table.frame(dealt[:n], []) for n in range(4) for _ in range(3)))
    assert places(camera.scene, "back") == about((-300, 180), (0, 180), (300, 180))
    assert camera.scene.plane.pixels_per_mm((0, 0)) == pytest.approx(1.6, rel=0.1)


def test_a_bump_starts_a_new_view_and_play_alone_does_not(reader, table):
    camera, stacks = Camera(reader), [(x, y) for x in (-400, -130, 150, 390) for y in (-210, 190)]
    frame = table.frame(FLOP, stacks)
    camera.sees(*[table.frame([], stacks)] * 2, *[frame] * 6)
    assert camera.scene.view == 0
    assert camera.sees(*[np.roll(frame, (40, 70), (0, 1))] * 10)[-1] == ["2c", "7d", "Qs"]
    assert (camera.scene.view, len(camera.scene.faces)) == (1, 3)


def test_a_camera_that_is_lowered_by_a_third_learns_the_new_size_from_the_next_deal(reader):
    high, low, camera = stage(px_per_mm=1.1, size=(960, 540)), stage(px_per_mm=1.65, size=(960, 540)), Camera(reader)
    backs = [Laid(BACK, x, y, 0.3) for x in (-200, 0, 200) for y in (-110, 110)]
    for table in (high, low):
        camera.sees(*(table.frame(backs[:n], []) for n in range(7) for _ in range(2)))
        assert camera.sees(*[table.frame([*backs, *FLOP], [])] * 4)[-1] == ["2c", "7d", "Qs"]
        camera.sees(*[table.frame([], [])] * 40)
    assert (camera.scene.view, camera.scene.plane.pixels_per_mm((0, 0))) == (1, pytest.approx(1.65, rel=0.08))


def test_a_phone_that_is_put_on_the_empty_table_is_no_card(reader, table):
    camera, empty = Camera(reader), table.frame([], [])
    camera.sees(*[empty] * 3, *[cv2.rectangle(empty.copy(), (60, 40), (300, 160), (12, 12, 12), -1)] * 4)
    assert (camera.scene.cards, camera.scene.patches, camera.scene.landings) == ((), (), ())


def test_a_whole_deck_in_overlapping_rows_leaves_the_size_of_a_card_as_it_was(camera, table):
    cards = [str(card) for card in deck()]
    rows = [card for row in range(4) for card in fan(cards[row::4], 0, 110 * row - 165, pitch=30)]
    camera.sees(*[table.frame([], [])] * 3, *[table.frame(rows, [])] * 4, *[table.frame([], [])] * 3)
    assert camera.scene.plane.pixels_per_mm((0, 0)) == pytest.approx(1.6, rel=0.08)
    board = fan(["Qs", "7d", "2c", "Jh", "4s"], 0, 0, pitch=72)
    seen = [camera.sees(*[table.frame(board[:n], [])] * 4)[-1] for n in (3, 4, 5)]
    assert seen == [sorted(laid.card for laid in board[:n]) for n in (3, 4, 5)]


def test_cards_of_another_size_start_no_new_view_while_the_mat_stays_where_it_was(reader):
    rng, camera = np.random.default_rng(1), Camera(reader)
    high, low = stage(px_per_mm=1.1, size=(960, 540)), stage(px_per_mm=1.65, size=(960, 540))
    high.surface = low.surface = mat(rng, plain_art(rng), 540, 960, 1.1)
    backs = [Laid(BACK, x, y, 0.3) for x in (-200, 0, 200) for y in (-110, 110)]
    for table in (high, low):
        camera.sees(*(table.frame(backs[:n], []) for n in range(7) for _ in range(2)))
        camera.sees(*[table.frame([], [])] * 40)
    assert camera.scene.view == 0


def test_a_back_that_lies_there_from_the_first_frame_is_no_news_and_in_time_is_taken_for_print(reader, table):
    camera, box, dealt = Camera(reader), Laid(BACK, -300, 180, 0.2), Laid(BACK, 300, 180, 0.2)
    camera.sees(*[table.frame([box], [])] * 3, *[both := table.frame([box, dealt], [])] * 4)
    backs = sorted((patch.at[0], patch.was_there) for patch in camera.scene.patches if patch.kind == "back")
    assert [was_there for _, was_there in backs] == [True, False]
    camera.sees(*[both] * 260)
    assert places(camera.scene, "back") == about((300, 180))
    camera.sees(*[table.frame([dealt], [])] * 4)
    assert places(camera.scene, "back") == about((300, 180))
