"""The real command, the real model and a real browser."""

from playwright.sync_api import expect

from tableside.store.keys import new_pin
from tests.browser.visitors import sign_in
from tests.support.staging import save, serving, showdown_picture

PATIENCE = 120_000


def test_the_demo_names_a_winner(page):
    with serving("demo") as address:
        page.goto(address)
        expect(page.get_by_test_id("reason")).to_contain_text("the ace kicker decides", timeout=PATIENCE)
        expect(page.get_by_test_id("winner")).to_contain_text("Ann")
        expect(page.locator("body")).to_contain_text("rendered", ignore_case=True)
        page.goto("about:blank")


def test_a_phone_uploads_a_photo_and_gets_the_winner(page, tmp_path):
    photo = save(showdown_picture(hands=("Kc Qh", "9h 9s")), tmp_path / "IMG_0001.JPG")
    pin = new_pin(tmp_path)
    with serving("serve", "--camera", "none", "--data", tmp_path) as address:
        sign_in(page, address.rstrip("/"), pin)
        page.goto(address, wait_until="load")
        page.locator("input[type=file]").set_input_files(photo)
        expect(page.get_by_test_id("reason")).to_contain_text("nines full of fours", timeout=PATIENCE)
        expect(page.get_by_test_id("winner")).to_contain_text("Seat 2")
        page.goto("about:blank")
