"""The picture check, on pictures spoilt in one way at a time."""

import cv2
import numpy as np
import pytest

from models.render.tables.stage import fan
from models.render.things.faces import PX_PER_MM
from tableside.app.camera.advice import advise, advise_on_view
from tableside.app.camera.aiming import aim
from tableside.vision.calibration.quality import measure
from tests.support.staging import stage

TABLE = stage(size=(640, 360), px_per_mm=1.3)
PICTURE = TABLE.frame(fan(["Ks", "9d", "4c", "Ah", "2s"], 0, 0, pitch=90), [])


def faults(reader, picture):
    scene = reader.read(picture)
    return {each.topic: each for each in advise(measure(picture, scene), picture.shape[1::-1]) if each.grade != "good"}


def glared(picture):
    """On the left third."""
    veil = np.clip((0.36 - np.linspace(0, 1, picture.shape[1])) * 40, 0, 0.85)[:, None]
    return (picture + (255 - picture) * veil).astype(np.uint8)


def test_a_good_picture_has_no_faults(reader):
    assert faults(reader, PICTURE) == {}


def test_rank_height_and_blur_are_measured(reader):
    scene = reader.read(PICTURE)
    assert measure(PICTURE, scene).rank == pytest.approx(TABLE.design.rank_height / PX_PER_MM * 1.3, rel=0.15)
    for sigma in (1, 2, 3):
        assert measure(cv2.GaussianBlur(PICTURE, (0, 0), sigma), scene).blur == pytest.approx(sigma, rel=0.25)


def test_small_cards_are_told_how_far_to_lower_the_camera(reader):
    found = faults(reader, cv2.resize(PICTURE, None, fx=0.41, fy=0.41, interpolation=cv2.INTER_AREA))
    assert found.keys() - {"cards"} == {"size"}
    assert 20 <= int(found["size"].text.split("by about ")[1].split()[0]) <= 40


def test_blur_is_not_taken_for_glare(reader):
    found = faults(reader, cv2.GaussianBlur(PICTURE, (0, 0), 2.6))
    assert found.keys() - {"cards"} == {"sharpness"}
    assert "Press Focus" in found["sharpness"].text


def test_glare_is_placed(reader):
    found = faults(reader, glared(PICTURE))
    assert found.keys() - {"cards"} == {"glare"}
    assert "at the left of the picture" in found["glare"].text


def test_a_dark_picture_asks_for_light(reader):
    found = faults(reader, PICTURE // 8)
    assert (found["exposure"].grade, "about 5 times the light" in found["exposure"].text) == ("poor", True)


def test_burnt_out_cards_ask_for_metering(reader):
    assert "burnt out" in faults(reader, cv2.convertScaleAbs(PICTURE, alpha=3, beta=110))["exposure"].text


def test_an_empty_table_asks_for_cards(reader):
    found = faults(reader, TABLE.frame([], []))
    assert found.keys() == {"cards"}
    assert "Lay five" in found["cards"].text


@pytest.mark.parametrize(
    ("word", "spoil"),
    [
        ("Good", lambda picture: picture),
        ("Higher", lambda picture: picture[:, 170:]),
        ("Higher", lambda picture: picture[150:-150]),
        ("Nearer", lambda picture: cv2.resize(picture, None, fx=0.41, fy=0.41, interpolation=cv2.INTER_AREA)),
        ("Glare", lambda picture: np.hstack([picture[:, :130], glared(picture[:, 130:])])),
    ],
)
def test_a_phone_is_told_what_to_do_in_one_word(reader, word, spoil):
    picture = np.ascontiguousarray(spoil(cv2.copyMakeBorder(PICTURE, 170, 170, 130, 130, cv2.BORDER_REPLICATE)))
    scene = reader.read(picture)
    advice = [*advise(measure(picture, scene), picture.shape[1::-1]), *advise_on_view(scene)]
    assert aim(advice, [], sees_faces=bool(scene.faces)).word == word
    assert not any("pixel" in each.text for each in advice)


def test_real_cards(reader, shared):
    picture = cv2.imread(str(shared / "tables/showdowns/01-holdem-kicker.jpg"))
    picture = cv2.resize(picture, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    assert faults(reader, picture) == {}
    assert "sharpness" in faults(reader, cv2.GaussianBlur(picture, (0, 0), 2))
