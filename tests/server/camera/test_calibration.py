import json
from contextlib import closing

import cv2
import numpy as np
import pytest

from tableside.app.camera.deck import IDLE_MINUTES
from tableside.marks import Marks, SeatMark
from tests.app.camera.test_setting_up import Watched
from tests.follow.scenes import MARKED
from tests.server.camera.tripod import SEATS, Tripod, knocked, marking, oval_table
from tests.support.rig import BOARD, Guest, Host, Rig
from tests.support.scenes import scene

TABLE = oval_table().frame([], [])


def started(folder, picture=TABLE, **options):
    camera = Tripod(picture)
    rig = Rig(folder=folder, camera=camera, **{"read_picture": lambda _: rig.spread, **options})
    rig.camera, rig.spread = camera, scene()
    rig.loop.set_camera("live")
    assert rig.state["camera"]["kind"] == "live"
    return closing(rig)


@pytest.fixture
def rig(tmp_path):
    with started(tmp_path) as rig:
        yield rig


def mark(rig, **options):
    return Host(rig).post("/api/camera/marks", json=marking(**options))


def test_the_live_picture_is_the_hosts_alone_and_is_never_cached(rig, host):
    assert Guest(rig).client.get("/api/camera/picture").status_code == 401
    answer = host.client.get("/api/camera/picture")
    assert answer.headers["Cache-Control"] == "no-store"
    assert cv2.absdiff(cv2.imdecode(np.frombuffer(answer.data, np.uint8), 1), TABLE).mean() < 3


@pytest.mark.parametrize("path", ["check", "focus", "meter", "marks", "recording"])
def test_with_no_picture_it_says_so(tmp_path, path):
    with started(tmp_path, None) as rig:
        answer = Host(rig).post(f"/api/camera/{path}", json={"on": True} if path == "recording" else marking())
        assert (answer.status_code, answer.json["error"]) == (503, "The camera is giving no pictures.")


def test_the_lens_goes_back_to_where_it_was_focused(tmp_path):
    with started(tmp_path) as rig:
        assert Host(rig).post("/api/camera/focus").json == {"position": 0.75}
        Host(rig).post("/api/camera/meter")
        assert rig.camera.told == ["meter"]
    with started(tmp_path) as rig:
        assert rig.camera.told == [0.75]
    (tmp_path / "lens.json").write_text("{")
    with started(tmp_path) as rig:
        assert rig.camera.told == []


def test_marks_are_kept(tmp_path):
    with started(tmp_path) as rig:
        assert not rig.state["calibration"]["marked"]
        assert mark(rig, names=[" Ann  B ", "", " ", "Di"], burn=(0.3, 0.3)).json["calibration"]["marked"]
    with started(tmp_path) as rig:
        seats = map(SeatMark, ["Ann B", "Seat 2", "Seat 3", "Di"], SEATS, range(4))
        assert rig.loop.ask(lambda table: table.state.marks) == Marks(tuple(seats), (0.5, 0.5), (0.3, 0.3))


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (marking(SEATS[::-1]), "These go 1, 4, 3, 2."),
        (marking([SEATS[n] for n in (0, 2, 1, 3)]), "These go 1, 3, 2, 4."),
        (marking(SEATS[:1]), "at least 2"),
        (marking(SEATS * 3), "10"),
        (marking([(0.5, 1.2), (0.5, 0.1)]), "seats.0.at.1"),
        (marking([(0.5, 0.9), (0.51, 0.9)]), "seat 1 and seat 2 are on top"),
        (marking(burn=(0.5, 0.51)), "the board and the burn spot"),
        (marking(names=["Ann", "ANN", "", ""]), "Two seats are named ANN"),
        (marking(names=["Seat 2", "", "", ""]), "Two seats are named Seat 2"),
        (marking(names=["x" * 25, "", "", ""]), "1 to 24"),
        (marking() | {"seats": [{"number": 3, "at": at} for at in SEATS]}, "Seat 4 is marked twice"),
    ],
)
def test_marks_that_cannot_be_right_are_refused(rig, host, body, why):
    answer = host.post("/api/camera/marks", json=body)
    assert (answer.status_code, rig.state["calibration"]["marked"]) == (400, False)
    assert why in answer.json["error"]


def test_a_showdown_takes_the_names_that_were_marked_and_the_deal_finds_them_after_a_bump(rig):
    def winners():
        felt.pitch("Bo Ann", "Bo Ann")
        felt.street(BOARD[:8], BOARD[9:11], BOARD[12:])
        shares = felt.show(Ann="As Ah", Bo="Qs Qh")["shares"]
        felt.take()
        return list(shares)

    felt, places = Watched(rig), [seat.at for seat in MARKED.seats[:2]]
    assert mark(rig, places=places, names=["Ann", "Bo"]).status_code == 200
    assert winners() == ["Ann"]
    rig.camera.show(knocked(TABLE, 0.05), 4)
    assert rig.state["calibration"]["bumped"]
    assert winners() == ["Ann"]


def test_marks_edited_from_older_ones_are_not_saved_over_another_phones(rig, host):
    loaded = host.client.get("/api/camera/marks").json["version"]
    saved = mark(rig, names=["Ann", "", "", ""], version=loaded).json["calibration"]["marks_version"]
    assert mark(rig, version=loaded).status_code == 409
    assert host.client.get("/api/camera/marks").json["seats"][0]["name"] == "Ann"
    assert mark(rig, version=saved).status_code == 200


def test_a_seated_player_with_no_mark_is_named(rig):
    rig.night("Ann", "Bo", "Cy", "Di", "Ed")
    assert mark(rig).json["calibration"]["unmarked"] == ["Ed"]
    assert mark(rig, places=[*SEATS, (0.8, 0.8)]).json["calibration"]["unmarked"] == []


def test_after_a_bump_the_table_does_without_its_marks_until_they_are_saved_again(rig, host):
    mark(rig)
    rig.camera.show(TABLE, 3)
    assert not rig.state["calibration"]["bumped"]
    rig.camera.show(knocked(TABLE, 0.05), 4)
    assert rig.state["calibration"]["bumped"]
    assert rig.loop.ask(lambda table: table.camera.marks) == Marks()

    offered = host.client.get("/api/camera/marks").json
    assert offered.pop("shifted")
    assert offered["board"] == pytest.approx([0.55, 0.5], abs=0.01)
    assert not host.post("/api/camera/marks", json=offered).json["calibration"]["bumped"]
    rig.camera.show(knocked(TABLE, 0.05), 4)
    assert len(rig.loop.ask(lambda table: table.camera.marks).seats) == 4


def test_a_camera_that_is_put_back_is_trusted_again(rig):
    mark(rig)
    rig.camera.show(knocked(TABLE, 0.05), 4)
    assert rig.state["calibration"]["bumped"]
    rig.camera.show(TABLE, 3)
    assert not rig.state["calibration"]["bumped"]
    assert rig.loop.ask(lambda table: table.camera.marks.seats)


@pytest.mark.parametrize(("right", "bumped"), [(0, False), (0.05, True), (0.6, True)])
def test_a_bump_while_switched_off_is_seen_in_the_first_frame(tmp_path, right, bumped):
    with started(tmp_path) as rig:
        mark(rig)
    with started(tmp_path) as rig:
        rig.camera.show(knocked(TABLE, right, right))
        assert rig.state["calibration"]["bumped"] == bumped


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"marks": "of an older backup"}, {"sketch": "00ff"}, {"sketch": ""}]
)
def test_marks_that_cannot_be_checked_against_their_view_are_doubted(tmp_path, change):
    with started(tmp_path) as rig:
        mark(rig)
    file = tmp_path / "view.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with started(tmp_path) as rig:
        rig.camera.show(TABLE)
        assert rig.state["calibration"]["bumped"]


def test_marks_that_came_with_no_view_take_the_first_one(tmp_path):
    with started(tmp_path, marks=Marks(tuple(map(SeatMark, "ABCD", SEATS)), (0.5, 0.5))) as rig:
        rig.camera.show(TABLE)
        assert not rig.state["calibration"]["bumped"]
        rig.camera.show(knocked(TABLE, 0.05), 4)
        assert rig.state["calibration"]["bumped"]


def test_a_deck_check(rig, host):
    assert host.post("/api/camera/deck/read").status_code == 409
    assert host.post("/api/camera/deck", json={"open": True}).json["calibration"]["checking_deck"]
    assert "No face-up card" in host.post("/api/camera/deck/read").json["error"]
    rig.spread = scene("As Ks Qs Jk")
    host.post("/api/camera/deck/read")
    rig.spread = scene("As 2d 3d XX")
    found = host.post("/api/camera/deck/read").json
    assert (found["spreads"], found["duplicates"], found["jokers"], found["face_down"]) == ([4, 3], ["As"], 1, 1)
    assert len(found["missing"]) == 47
    assert host.post("/api/camera/deck/undo").json["duplicates"] == []


@pytest.mark.parametrize("walks_off", [False, True])
def test_the_table_takes_no_cards_until_the_deck_check_is_over(rig, host, walks_off):
    host.post("/api/camera/deck", json={"open": True})
    rig.wait(60 * IDLE_MINUTES - 1)
    assert not rig.deal(BOARD, "As Ah", "Qs Qh")["begun"]
    if walks_off:
        rig.wait(2)
    else:
        host.post("/api/camera/deck", json={"open": False})
    assert not rig.state["calibration"]["checking_deck"]
    assert rig.deal(BOARD, "As Ah", "Qs Qh")["board"] == BOARD.split()
