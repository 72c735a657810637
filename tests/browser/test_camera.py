from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tableside.devices.recording import recorder
from tableside.poker.cards.deck import deck
from tests.browser.visitors import barriers, sign_in
from tests.server.camera.tripod import Tripod, knocked, oval_table
from tests.support.rig import PIN, Rig
from tests.support.scenes import scene

TABLE = oval_table().frame([], [])


@pytest.fixture
def rig(page):
    with ExitStack() as running:
        camera = Tripod(TABLE)
        rig = running.enter_context(Rig(camera=camera, read_picture=lambda _: rig.spread).served())
        rig.camera, rig.spread = camera, scene()
        rig.loop.set_camera("live")
        yield rig
        page.close()


def enter(page, rig):
    sign_in(page, rig.url)
    page.goto(f"{rig.url}/camera")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_new_host_marks_the_table_and_puts_a_bump_right(page, rig, expected_errors):
    expected_errors.append("400")
    page.goto(f"{rig.url}/camera")
    button(page, "Enter the PIN").click()
    page.get_by_label("PIN", exact=True).fill(PIN)
    page.keyboard.press("Enter")
    expect(page.get_by_text("No face-up card is seen")).to_be_visible()
    for _ in range(2):
        button(page, "One seat fewer").click()
    page.get_by_label("Mark a burn spot").check()
    page.get_by_text("Names (optional)").click()
    page.get_by_label("Seat 1", exact=True).fill("<b>Ann</b>")
    rig.loop.notify("A push must not wipe the name.")
    first, second, board = (page.get_by_role("button", name=name) for name in ("Seat 1:", "Seat 2:", "Board:"))
    picture = page.locator("#live").bounding_box()

    second.hover()
    page.mouse.down()
    page.mouse.move(picture["x"] + 0.8 * picture["width"], picture["y"] + 0.2 * picture["height"])
    page.mouse.up()
    button(page, "Save marks").click()
    expect(page.get_by_text("These go 1, 3, 2, 4.")).to_be_visible()
    assert barriers(page) == []
    button(page, "Space evenly").click()

    (x, y), touch = middle(first), page.context.new_cdp_session(page)
    for kind, points in (("Start", [x]), ("Move", [x - 20]), ("Move", [x - 0.2 * picture["width"]]), ("End", [])):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": at, "y": y} for at in points]}
        )
    board.press("Shift+ArrowRight")
    board.press("ArrowUp")
    button(page, "Save marks").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    marks = rig.loop.ask(lambda table: table.state.marks)
    assert [seat.name for seat in marks.seats] == ["<b>Ann</b>", "Seat 2", "Seat 3", "Seat 4"]
    assert (marks.seats[0].at, marks.board) == (pytest.approx((0.3, 0.86), abs=0.01), (0.55, 0.49))
    assert marks.burn
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    rig.camera.show(knocked(TABLE, 0.05), 4)
    expect(page.get_by_text("have been moved to match")).to_be_visible()
    button(page, "Save marks").click()
    expect(page.get_by_text("have been moved to match")).to_be_hidden()
    assert rig.loop.ask(lambda table: table.state.marks.board) == pytest.approx((0.6, 0.49), abs=0.01)

    page.get_by_label("The deal passes round").check()
    expect(page.get_by_role("button", name="Burn spot:")).to_be_hidden()
    with page.expect_response("**/api/camera/marks"):
        button(page, "Save marks").click()
    page.reload()
    expect(page.get_by_label("The deal passes round")).to_be_checked()
    assert rig.loop.ask(lambda table: table.state.marks.burn) == "anywhere"

    rig.night("Ann", "Bo", "Cy", "Di", "Ed")
    expect(page.get_by_text("No mark for Ed in seat 5")).to_be_visible()
    button(page, "One seat more").click()
    button(page, "Save marks").click()
    expect(page.get_by_text("No mark for")).to_be_hidden()


def test_the_picture_is_not_fetched_while_a_hand_is_in_play(page, rig):
    fetched = []
    page.on("request", lambda request: "/api/camera/picture" in request.url and fetched.append(request))
    rig.see("Kd 4c 4h", "XX XX", "XX XX")
    enter(page, rig)
    expect(page.get_by_text("Hidden while a hand is in play.")).to_be_visible()
    assert barriers(page) == []
    assert fetched == []
    button(page, "Show").click()
    expect(page.get_by_alt_text("The table, as the camera sees it")).to_be_visible()

    rig.loop.set_camera("none")
    expect(page.get_by_text("Use a phone, or plug in a webcam.")).to_be_visible()
    expect(button(page, "Start recording")).to_be_disabled()
    assert barriers(page) == []


def test_a_deck_is_checked_and_play_is_recorded(page, rig, monkeypatch):
    monkeypatch.setattr(recorder, "LEAVE_FREE", 0)
    cards = [str(card) for card in deck()]
    enter(page, rig)
    expect(page.get_by_text("No face-up card is seen")).to_be_visible()
    button(page, "Start a deck check").click()
    rig.spread = scene(" ".join(cards[:-1]))
    button(page, "Read the spread").click()
    expect(page.get_by_role("group", name="Missing").get_by_role("img")).to_have_accessible_name("ace of spades")
    rig.spread = scene("As")
    button(page, "Read the spread").click()
    expect(page.get_by_text("The deck is whole")).to_be_visible()
    button(page, "Finish").click()

    button(page, "Start recording").click()
    expect(page.get_by_role("dialog")).to_contain_text("hole cards")
    button(page, "Record").click()
    expect(page.get_by_text("The camera is recording")).to_be_visible()
    rig.camera.show(TABLE)
    button(page, "Stop recording").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download No. 1").click()
    assert download.value.suggested_filename.endswith(".tar")
    assert barriers(page) == []
    page.get_by_role("button", name="Delete No. 1").click()
    button(page, "Delete").click()
    expect(page.get_by_role("link", name="Download")).to_have_count(0)
