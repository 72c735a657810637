"""The overlay, a player's page, and phones that are small or old."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tv import all_in
from tests.browser.visitors import TV, barriers, cards, seat, show, sign_in, tap
from tests.support import evenings
from tests.support.night_routes import do
from tests.support.rig import BOARD, Host, invitation

FINGER_PX = 44
SMALL = "(all, least) => all.filter((one) => one.getBoundingClientRect().height < least).map((one) => one.outerHTML)"


def test_the_overlay_is_transparent_and_shows_what_the_tv_may(screens, served):
    rig, overlay = served(), screens(TV)
    overlay.goto(f"{rig.url}/overlay")
    rig.night("Ann", "Bo")
    rig.do(all_in)
    show(rig, {None: "Kd 9h 4h 2c", "Ann": "Ah Qh", "Bo": "Ks Kc"})
    expect(overlay.get_by_role("listitem", name="Bo")).to_contain_text("84%")
    assert set(cards(overlay.locator("main"))) == {"Kd", "9h", "4h", "2c", "Ah", "Qh", "Ks", "Kc"}
    show(rig, {None: "Kd 9h 4h 2c 3h"})
    expect(overlay.get_by_role("status")).to_contain_text("Ann wins $40")
    for part in ("html", "body", "main"):
        expect(overlay.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    host = Host(rig)
    for each in rig.state["night"]["players"]:
        do(host, "cash-out", name=each["name"], amount=each["stack"])
    do(host, "close")
    expect(overlay.locator("main")).to_be_empty()
    host.act("next")
    rig.see("", "XX XX", "Qs Js")
    expect(overlay.locator("[data-card]")).to_have_count(0)


def test_a_players_page_counts_their_hands(page, served):
    rig = served()
    rig.night("Ann", "Bo")
    evenings.showdown(rig, Ann="Qs Jh", Bo="Ks Qh")
    host = Host(rig)
    for each in rig.state["night"]["players"]:
        do(host, "cash-out", name=each["name"], amount=each["stack"])
    do(host, "close")
    page.goto(f"{rig.url}/season/player?name=bo")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bo")
    expect(page.get_by_role("region", name="Hands")).to_contain_text("Wins at showdown100%1 of 1 showdown")
    assert barriers(page) == []


@pytest.mark.parametrize("path", ["/", "/play", "/night", "/season", "/history", "/rules"])
def test_a_phones_buttons_are_as_high_as_a_finger(page, served, path):
    rig = served()
    if path != "/play":
        sign_in(page, rig.url)
    rig.night("Ann", "Bo", "Cy", kind="tournament")
    page.goto(rig.url + (invitation(rig, "Ann") if path == "/play" else path))
    buttons = page.locator(".button:visible, .size:visible, .links a:visible")
    expect(page.locator("main")).to_have_text(re.compile(".{20}", re.DOTALL), use_inner_text=True)
    expect(buttons.first).to_be_visible()
    assert buttons.evaluate_all(SMALL, FINGER_PX - 0.5) == []


def test_a_browser_that_is_too_old_is_told_so(page, visit):
    visit()
    expect(page.get_by_text("too old")).to_be_hidden()
    page.add_init_script("delete window.BigInt64Array")
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()


def test_sheets_open_without_the_dialog_element(page, visit):
    page.add_init_script("for (const name of ['showModal', 'close', 'open']) delete HTMLDialogElement.prototype[name]")
    visit("Ann", "Bo").deal(BOARD, "9d 9h", "Kc Qh")
    tap(page, "More")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_page_waits_quietly_for_its_first_state(page, served, no_script_errors):
    rig = served()
    page.add_init_script("window.EventSource = class extends EventTarget { close() {} }")
    page.clock.install()
    for path in ("/tv", "/", "/play", "/clock", "/overlay"):
        page.goto(rig.url + path)
        page.clock.run_for(1000)
    assert no_script_errors == []


def test_no_button_covers_a_seat_at_a_full_table(page, served):
    rig, names = served(), ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
    rig.night(*names)
    for path in ("/", invitation(rig, "Di")):
        page.goto(rig.url + path)
        expect(page.get_by_role("group", name="Size of the bet")).to_be_visible()
        lowest = max(box["y"] + box["height"] for box in (seat(page, name).bounding_box() for name in names))
        assert lowest <= page.locator("#thumb").bounding_box()["y"]


def test_amounts_are_written_as_the_browsers_locale_does(screens, served):
    rig = served()
    rig.night("Ann", "Bo", "Cy", currency="kr", buy_in=2000)
    for locale, stack in {"sv-SE": "20,00 kr", "en-US": "kr 20.00"}.items():
        (page := screens(locale=locale)).goto(f"{rig.url}/tv")
        expect(seat(page, "Ann")).to_contain_text(stack)
        assert not re.search(r"kr\d", page.locator("body").inner_text())
