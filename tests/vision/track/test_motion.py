"""What is read and what is not: through changes of light, on bare cloth, and when the cards' scale changes."""

from unittest import mock

import cv2
import numpy as np
import pytest

from models.render.tables.stage import BACK, Laid, fan
from tableside.vision.track.tracker import Tracker
from tests.support.staging import stage

FLOP = fan(["Qs", "7d", "2c"], 0, 0, pitch=72)
NAMES = ["2c", "7d", "Qs"]
SIZE = (960, 540)


class Camera:
    def __init__(self, reader, gap=0.5):
        self.reader, self.at, self._gap = mock.Mock(wraps=reader, networks=reader.networks), 0, gap
        self.tracker = Tracker(self.reader)

    def sees(self, *pictures):
        self.reader.reset_mock()
        self.scenes = []
        for picture in pictures:
            self.scenes.append(self.tracker.step(picture, self.at))
            self.at += self._gap
        return [sorted(str(seen.card) for seen in scene.faces if seen.card) for scene in self.scenes]


@pytest.fixture(scope="module")
def table():
    return stage(size=SIZE)


@pytest.fixture(scope="module")
def flop(table):
    return table.frame([*FLOP, Laid(BACK, -200, -100)], [(200, 100)])


@pytest.fixture
def camera(reader, flop):
    camera = Camera(reader)
    assert camera.sees(*[flop] * 3)[-1] == NAMES
    return camera


def lit(picture, gains):
    return np.clip(picture * np.asarray(gains, np.float32), 0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    "gains",
    [
        [0.5] * 3,
        [1.2, 1.2, 1],
        [(0.7, 1, 1.25)] * 3,
        np.linspace(1, 0.4, 30),
        [0.8, 1] * 8,
        [0.03] * 70 + [1] * 2,
    ],
    ids=["dimmer", "brighter", "warmer", "dusk", "flicker", "lights out"],
)
def test_a_change_of_light_or_exposure_is_no_change_at_all(camera, flop, gains):
    before = camera.scenes[-1].cards
    camera.sees(*(lit(flop, gain) for gain in gains))
    assert all(scene.cards == before and not (scene.landings or scene.disturbances) for scene in camera.scenes)
    assert camera.reader.read_flat.call_count == 0
    assert not camera.tracker.busy


@pytest.mark.parametrize("gains", [np.linspace(0.45, 1.3, SIZE[0])[:, None], 1.7], ids=["from one side", "glaring"])
def test_a_lamp_that_changes_the_picture_is_read_once_and_loses_no_card(camera, flop, gains):
    numbers = {card.number for card in camera.scenes[-1].cards}
    uneven = lit(flop, gains)
    assert camera.sees(*[uneven] * 3) == [NAMES] * 3
    camera.sees(*[uneven] * 70)
    assert camera.reader.read_flat.call_count == 0
    assert {card.number for card in camera.scenes[-1].cards} >= numbers


def test_cards_come_and_go_as_the_light_changes(camera, table):
    assert camera.sees(*[lit(table.frame([*FLOP, Laid("Jh", 144, 0)], []), 0.6)] * 3)[-1] == ["2c", "7d", "Jh", "Qs"]
    assert camera.sees(*[lit(table.frame([], []), 1.2)] * 2)[-1] == []


def test_a_table_first_seen_in_the_dark_is_read_when_the_lights_come_on(reader, flop):
    assert Camera(reader).sees(*[lit(flop, 0.05)] * 8, *[flop] * 4)[-1] == NAMES


def test_bare_cloth_is_never_read(camera, reader, table):
    for watching in (camera, Camera(reader)):
        assert watching.sees(*[table.frame([], [])] * 3)[-1] == []
        assert watching.reader.read_flat.call_count == 0


@pytest.mark.parametrize(("frames", "shown"), [(9, False), (10, True)])
def test_at_a_pi_cameras_pace_a_card_is_held_for_as_long(reader, table, flop, frames, shown):
    camera = Camera(reader, gap=0.08)
    bare = table.frame([], [])
    seen = camera.sees(*[bare] * 5, *[flop] * frames, *[bare] * 5)
    assert [names for names in seen if names][:1] == [NAMES] * shown


def test_a_scale_taken_from_cards_held_up_to_the_lens_is_given_up(reader, flop):
    camera = Camera(reader)
    close = cv2.resize(flop[162:378, 288:672], SIZE, interpolation=cv2.INTER_CUBIC)
    assert camera.sees(*[close] * 3)[-1] == NAMES
    camera.at += 60
    assert camera.sees(*[flop] * 4)[-1] == NAMES
    assert camera.scenes[-1].plane.pixels_per_mm((0, 0)) == pytest.approx(1.6, rel=0.15)
