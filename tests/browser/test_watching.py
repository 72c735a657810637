"""What the room sees."""

import random
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tableside.poker.cards import deck
from tests.server.rig import BOARD, Rig

TV = {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 740}
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((part) => {
    const boxes = [...part.querySelectorAll(".card, .plate")].map((each) => each.getBoundingClientRect());
    const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
    return [edge(Math.min, "left"), edge(Math.min, "top"), edge(Math.max, "right"), edge(Math.max, "bottom")];
})"""


def cards(locator):
    return locator.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def test_a_hand_from_the_flop_to_the_winner(page, visit):
    rig = visit("Ann", "Bo", "Cy")
    expect(page.get_by_role("button", name="Photograph a showdown")).to_be_visible()
    rig.loop.set_camera("demo")
    expect(page.get_by_role("status")).to_contain_text("frames are rendered")

    rig.see("Kd 4c 4h", "XX XX", "XX XX", "XX XX")
    expect(page.get_by_role("heading", name="Flop")).to_be_visible()
    expect(page.get_by_role("img", name="Face-down cards")).to_have_count(3)

    rig.see("Kd 4c 4h 9s", "XX XX", "XX XX", "XX XX")
    rig.see(BOARD, "XX XX", "XX XX", "XX XX")
    rig.see(BOARD, "Ks Ah", "Kc Qh", "XX XX")
    expect(page.get_by_test_id("leader")).to_contain_text("Ann is leading")
    expect(page.get_by_test_id("winner")).to_have_count(0)
    page.get_by_role("button", name="Nobody else shows").click()
    expect(page.get_by_test_id("winner")).to_contain_text("Ann wins")
    expect(page.get_by_test_id("reason")).to_have_text("two pair, kings and fours; the ace kicker decides")
    assert set(cards(page.locator(".five"))) == set(cards(page.locator(".plays"))) == {"Ks", "Kd", "4c", "4h", "Ah"}

    page.get_by_role("button", name="Next hand").click()
    expect(page.get_by_role("region", name="Earlier hands")).to_contain_text("Ann won")
    rig.loop.set_camera("live", "It is unplugged.")
    expect(page.get_by_role("status")).to_contain_text("It is unplugged.")


def test_high_and_low_are_both_lifted_out_and_names_stay_text(page, visit):
    rig = visit("<img src=x>", "constructor", "محمد", game="omaha8")
    rig.deal("3c 4d 8h Kd Jc", "Qs Qh Kh Ks", "Tc Td 9c 9d", "As 2s 7d 7h")
    expect(page.get_by_test_id("winner")).to_contain_text("<img src=x> and محمد split")
    high, low = page.locator(".five").all()
    assert (set(cards(high)), cards(low)) == ({"Ks", "Kh", "Kd", "Jc", "8h"}, ["8h", "4d", "3c", "2s", "As"])
    expect(page.get_by_role("region", name="Pot").locator("b")).to_have_text(["1/2", "1/2"])
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "size", "counts"), [("holdem", 2, (1, 6, 10)), ("omaha8", 4, (10,)), ("bigo8", 5, (8,))]
)
def test_nothing_overlaps_or_leaves_the_screen(page, visit, game, size, counts):
    board = "3c 4d 8h 8d Jc"
    rest = [str(card) for card in deck() if str(card) not in board]
    random.Random(3).shuffle(rest)
    for count in counts:
        names = [f"Александра Константин {n}" for n in range(count)]
        rig = visit(*names, game=game)
        rig.deal(board, *(" ".join(rest[n * size : (n + 1) * size]) for n in range(count)))
        rig.do(lambda table, names=names: table.set_money(paid={name: f"{n % 3 + 1}0" for n, name in enumerate(names)}))
        expect(page.locator(".pot h3 span").first).to_be_visible()
        for screen in (TV, PHONE):
            page.set_viewport_size(screen)
            boxes = page.evaluate(BOXES, ".seat, .board")
            assert len(boxes) == count + 1
            for one, other in combinations(boxes, 2):
                assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
            assert all(left >= 0 and right <= screen["width"] for left, _, right, _ in boxes)
            assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
            if screen is TV:
                assert all(top >= 0 and bottom <= TV["height"] for _, top, _, bottom in boxes)
                expect(page.locator(".pot").last).to_be_in_viewport(ratio=0.99)


def test_hands_are_drawn_where_they_lie(page, visit):
    page.set_viewport_size(TV)
    visit().deal(BOARD, "Ks Ah", "Kc Qh", "7s 7h", "8s 8h")
    expect(page.get_by_test_id("winner")).to_be_visible()
    bottom, left, top, right = (
        page.locator(f".seat [data-card='{card}']").bounding_box() for card in ("Ks", "Kc", "7s", "8s")
    )
    assert top["y"] < left["y"] == right["y"] < bottom["y"]
    assert left["x"] < min(top["x"], bottom["x"]) <= max(top["x"], bottom["x"]) < right["x"]


def test_a_page_with_no_stream_polls(page, visit, expected_errors, monkeypatch):
    expected_errors.append("status of 503")
    monkeypatch.setattr("tableside.server.limits.STREAMS", 0)
    visit().deal(BOARD, "Ks Ah", "Kc Qh")
    expect(page.get_by_test_id("winner")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()


def test_a_phone_that_wakes_catches_up(page, visit):
    rig = visit()
    sleep = """(value) => {
        Object.defineProperty(document, "hidden", {value, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(sleep, True)
    rig.deal(BOARD, "Ks Ah", "Kc Qh")
    expect(page.get_by_test_id("winner")).to_have_count(0)
    page.evaluate(sleep, False)
    expect(page.get_by_test_id("winner")).to_be_visible()


def test_the_page_says_when_the_server_is_gone_and_works_again_after_a_restart(page, expected_errors):
    expected_errors.append("net::ERR_")
    with Rig().served() as first:
        page.goto(first.url)
        first.deal(BOARD, "Ks Ah", "Kc Qh")
        expect(page.get_by_test_id("winner")).to_be_visible()
        page.get_by_role("button", name="Next hand").click()
        expect(page.locator(".bar")).to_contain_text("Hand 2")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    with Rig().served(first.port):
        expect(page.locator(".bar")).to_contain_text("Hand 1")
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        page.get_by_role("button", name="Game:").click()
        page.get_by_role("button", name="Big-O hi/lo").click()
        expect(page.locator(".bar")).to_contain_text("Big-O hi/lo")
