import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from tests.support.rig import BOARD, Host, Rig, photo, read_photo
from tests.support.scenes import crop

SHOWDOWN = photo(BOARD, "Ks Ah", "Kc Qh")


def test_a_photo_names_the_winner_and_holds_the_camera_off(rig, host):
    assert host.upload(SHOWDOWN).json["shares"] == {"Seat 1": "1"}
    assert rig.see("As Ad 7c")["board"] == BOARD.split()
    host.act("next")
    assert rig.see("As Ad 7c")["board"] == ["As", "Ad", "7c"]


def test_the_same_photo_sent_twice_is_one_hand(host):
    assert [host.upload(SHOWDOWN).json["hand"] for _ in range(2)] == [1, 1]
    assert host.upload(photo("Qd 7c 4h 9s 3d", "Ks Ah", "9c 9h")).json["hand"] == 2


@pytest.mark.parametrize("on_night", [False, True])
def test_a_second_photo_of_one_showdown_is_the_same_hand(rig, host, on_night):
    if on_night:
        rig.night("Ann", "Bo", "Cy", mode="cards")
    host.act("money", pot="6")
    first = host.upload(photo(BOARD, "Ks Ah", "Qc Qh")).json
    second = host.upload(photo(BOARD, "Ks Ah", "Qc Qh", "9c 9h")).json
    if on_night:
        (question,) = second["questions"]
        assert question["text"].startswith("Whose hand is 9") and not question["still_in"]
        second = host.act("rename", seat=question["subject"], name="Bo").json
    assert (second["hand"], second["button"], second["can_undo"]) == (1, first["button"], True)
    assert list(second["payouts"].values()) == ["6.00" if on_night else "6"] and second["shares"] != first["shares"]


def test_a_photo_with_a_card_twice_names_no_winner(host):
    state = host.upload(photo(BOARD, "Kd Ah", "Kc Qh")).json
    assert (state["shares"], [alert["kind"] for alert in state["alerts"]]) == ({}, ["duplicate-card"])


@pytest.mark.parametrize(
    ("data", "query", "status", "cause"),
    [
        (b"", {"name": "a.jpg"}, 400, "a.jpg: the file is empty"),
        (b"shopping list", {}, 400, "The photo: not an image"),
        (crop("A")[:900], {}, 400, "truncated"),
        (crop("A"), {}, 422, "No winner"),
        (SHOWDOWN, {"hand": 7}, 409, "hand 7"),
        (SHOWDOWN, {"hand": "x"}, 400, "hand: give the number"),
    ],
    ids=["empty", "text", "truncated", "no cards", "stale", "no hand"],
)
def test_a_bad_photo_is_refused_and_leaves_the_table_alone(rig, host, data, query, status, cause):
    before = rig.see("As Ad 7c")
    refusal = host.upload(data, **query)
    assert refusal.status_code == status
    assert cause in refusal.json["error"]
    assert rig.state == before


def test_a_form_is_refused_since_parsing_it_would_use_the_disk(host):
    refusal = host.post("/api/photo?hand=1", data={"photo": (BytesIO(SHOWDOWN), "a.jpg")})
    assert refusal.status_code == 415
    assert "the photo itself" in refusal.json["error"]


def test_one_photo_is_read_at_a_time_and_the_table_goes_on_meanwhile():
    reading, done = threading.Event(), threading.Event()

    def slowly(file, name):
        reading.set()
        done.wait(60)
        return read_photo(file, name)

    rig = Rig(read_photo=slowly)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(Host(rig).upload, SHOWDOWN)
        reading.wait(60)
        second, game = Host(rig).upload(SHOWDOWN), Host(rig).act("money", pot="5")
        done.set()
    assert [first.result().status_code, second.status_code, game.status_code] == [200, 429, 200]


def test_a_retake_from_the_other_side_keeps_names_amounts_and_fixed_cards_and_can_be_undone(host):
    first = host.upload(photo(BOARD, "Ks Ah", "Qc Qh", "7c 3d")).json
    kings, _, sevens = first["seats"]
    host.act("rename", seat=kings["id"], name="Ann")
    host.act("fix", slot=next(slot["id"] for slot in sevens["slots"] if slot["card"] == "3d"), card="7d")
    before = host.act("money", paid={"Ann": "5", "Seat 2": "50", "Seat 3": "50"}).json
    again = host.upload(photo(BOARD, "7c 3d", "Qh Qc", "Ks Ah")).json
    assert (again["hand"], again["payouts"], sorted(again["hands"]["Seat 3"])) == (
        1,
        {"Ann": "15", "Seat 2": "90"},
        ["7c", "7d"],
    )
    assert again["hands"] != before["hands"] == host.act("undo").json["hands"]


def test_a_photo_of_another_deal_with_a_like_board_is_a_new_hand_and_undo_takes_it_back(host):
    host.upload(photo(BOARD, "Ks Ah", "Kc Qh"))
    host.act("money", pot="6")
    second = host.upload(photo(BOARD, "Ks 3h", "8c 8h")).json
    assert (second["hand"], "payouts" in second) == (2, False)
    back = host.act("undo").json
    assert (back["hand"], back["payouts"]) == (1, {"Seat 1": "6"})


@pytest.mark.parametrize("on_night", [False, True])
def test_an_omaha_photo_under_holdem_is_judged_again_when_the_game_is_changed(rig, host, on_night):
    if on_night:
        rig.night("Ann", "Bo", mode="cards")
    assert "right game" in host.upload(photo(BOARD, "Ks Ah 3c 5d", "Qc Qh 7s 8s")).json["questions"][0]["text"]
    state = host.act("game", game="omaha").json
    assert (state["hand"], list(map(len, state["hands"].values()))) == (1, [4, 4])
