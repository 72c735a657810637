from base64 import b64decode
from contextlib import closing

import cv2
import numpy as np
import pytest

from tableside.night.terms import Cash
from tests.server.camera.tripod import Tripod
from tests.support.chips import picture, pile, row
from tests.support.rig import Guest, Host, Rig

VALUES = {"white": 5, "red": 25, "light blue": 50, "dark blue": 100}


def started(folder, shown=None, values=VALUES):
    camera = Tripod(shown)
    rig = Rig(folder=folder, camera=camera)
    rig.camera = camera
    if values:
        rig.night("Ann", "Bo", cash=Cash(chips=values))
    return closing(rig)


def learn(rig):
    return Host(rig).post("/api/chips/learn")


def count(who, shown):
    photo = shown if isinstance(shown, bytes) else cv2.imencode(".jpg", shown)[1].tobytes()
    return who.post("/api/chips/photo?name=ann.jpg", data=photo, content_type="application/octet-stream")


@pytest.mark.parametrize("way", [1, -1])
def test_two_blues_are_learnt_from_their_places_in_the_row_and_kept(tmp_path, way):
    with started(tmp_path, picture(row(*["white", "red", "sky", "navy"][::way]))) as rig:
        answer = learn(rig).json
        assert (answer["learnt"], answer["alike"], set(answer["pictures"])) == (True, [], set(VALUES))
    with started(tmp_path, values=None) as rig:
        answer = count(Host(rig), picture(row("sky", "navy", "sky", "red"))).json
        assert (answer["counts"], answer["total"]) == ({"white": 0, "red": 1, "light blue": 2, "dark blue": 1}, "2.25")
        assert not Host(rig).post("/api/chips/forget").json["learnt"]


def test_it_says_which_two_it_cannot_tell_apart(tmp_path):
    with started(tmp_path, picture(row("white", "red", "blue", "blue"))) as rig:
        assert learn(rig).json["alike"] == [["light blue", "dark blue"]]


@pytest.mark.parametrize(
    ("laid", "values", "why"),
    [
        (["white", "red", "blue"], VALUES, "3 loose chips are seen, and there are 4 colours"),
        (["sky", "white", "blue", "red"], VALUES, "in order of value"),
        (["white"], None, "Start a night"),
    ],
)
def test_nothing_is_learnt_from_chips_that_could_be_misnamed(tmp_path, laid, values, why):
    with started(tmp_path, picture(row(*laid)), values) as rig:
        assert why in learn(rig).json["error"]
        assert not Host(rig).client.get("/api/chips").json["learnt"]


def test_a_damaged_file_of_looks_is_as_none(tmp_path):
    (tmp_path / "chips.json").write_text('{"version": 1, "looks": {"white": [[1], [0, 0, 0]]}}')
    with started(tmp_path, values={"white": 5}) as rig:
        assert not Host(rig).client.get("/api/chips").json["learnt"]


def test_a_photo_is_counted_and_marked_for_the_host_and_changes_nothing(tmp_path):
    shown = picture([pile(-40, *["white"] * 6), pile(40, *["red"] * 4)], degrees=60, px_per_mm=2.6)
    with started(tmp_path, values={"white": 5, "red": 25}) as rig:
        before = rig.state
        assert count(Guest(rig), shown).status_code == 401
        answer = count(Host(rig), shown).json
        assert (answer["counts"], answer["total"], answer["unsure"]) == ({"white": 6, "red": 4}, "1.30", [])
        marked = cv2.imdecode(np.frombuffer(b64decode(answer["picture"].split(",")[1]), np.uint8), 1)
        assert (cv2.absdiff(marked, shown) > 80).sum() > 2000
        assert rig.state["night"] == before["night"]
        assert "ann.jpg: not an image" in count(Host(rig), b"chips").json["error"]
