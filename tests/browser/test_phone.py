"""A phone as the camera: the real command, the real model, and Chromium's own camera over HTTPS."""

import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from models.render.tables.stage import BACK, fan
from tableside.follow.dealing.deal import PAUSE
from tableside.follow.follower import CLEARED
from tableside.store.keys import new_pin
from tests.browser.visitors import PHONE, barriers, cards, sign_in
from tests.devices.camera.puppet import until
from tests.support.appliance import Appliance
from tests.support.fake_camera import FakeCamera
from tests.support.staging import stage

TABLE = stage(size=(1152, 864), px_per_mm=1.5)
SEATS = (-250, 160, 0.4), (250, -160, 3.5)
DOWN = f"{BACK} {BACK}"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Dealer:
    def __init__(self, camera, tv):
        self.camera, self.tv, self.turns = camera, tv, 0

    def lay(self, board="", *hands):
        laid = fan([*board.split(), *[""] * 5][:5], 0, 0, pitch=72)[: len(board.split())]
        laid += [card for hand, seat in zip(hands, SEATS, strict=False) for card in fan(hand.split(), *seat)]
        self.camera.show(np.rot90(TABLE.frame(laid, []), self.turns))

    def play_to_the_river(self, board):
        self.lay("", DOWN, DOWN)
        self.tv.wait_for_timeout(1000 * (PAUSE + 1))
        for dealt in (board[:8], board[:11], board):
            self.lay(dealt, DOWN, DOWN)
            expect(self.tv.get_by_role("group", name="Board").locator("[data-card]")).to_have_count(len(dealt.split()))

    def clear(self, seconds=2):
        self.lay()
        self.tv.wait_for_timeout(1000 * seconds)


def test_a_phone_is_paired_aimed_and_followed_through_its_troubles(launch, tmp_path):
    camera, pin = FakeCamera(tmp_path / "camera.y4m", TABLE.frame([], [])), new_pin(tmp_path)
    with launch(*camera.flags) as browser:
        host, phone, tv = (browser.new_page(viewport=PHONE, ignore_https_errors=True) for _ in range(3))
        dealer = Dealer(camera, tv)

        with Appliance(tmp_path, options=["--host", "127.0.0.1"]) as server:
            server.ready()
            sign_in(host, server.url, pin)
            host.goto(server.url)
            host.get_by_role("link", name="Use a phone").click()
            expect(host.get_by_text("Your connection is not private")).to_be_visible()
            assert barriers(host) == []
            host.get_by_role("button", name="Show the code").click()
            link = host.get_by_role("link", name="Use this device").get_attribute("href")
            host.close()
            assert link.startswith("https://")

            dealer.lay("Ks 9d 4c 4h 2s")
            phone.goto(link)
            expect(phone.get_by_role("heading")).to_have_text("Good")
            assert cards(phone.get_by_role("group", name="Cards read")) == ["Ks", "9d", "4c", "4h", "2s"]
            assert barriers(phone) == []
            tv.goto(f"{server.url}/tv")
            expect(tv.get_by_text("only for checking")).to_be_visible()
            dealer.clear()
            expect(tv.get_by_text("only for checking")).to_be_hidden()

            dealer.play_to_the_river("Qs 7d 2c Jh 4s")
            expect(phone.get_by_role("button", name="The camera is on")).to_be_visible()
            dealer.lay("Qs 7d 2c Jh 4s", "Ah Qd", "Kc Jc")
            assert winning_hand(server, tv, "pair of queens") == {"Ah", "Qd"}
            assert server.state["hand"] == 1
            dealer.clear(CLEARED + 2)

            phone.evaluate(HIDE, True)
            expect(tv.get_by_text("The camera phone is locked")).to_be_visible()
            dealer.turns = 1
            dealer.lay()
            phone.evaluate(HIDE, False)
            expect(tv.get_by_text("picture has turned")).to_be_visible()

        ports = ["--host", "127.0.0.1", "--https-port", str(urlsplit(link).port)]
        with Appliance(tmp_path, server.port, options=ports) as server:
            server.ready(pin)
            until(server.has_picture)
            dealer.clear()
            dealer.play_to_the_river("9s 8d 3c Kh 5s")
            dealer.lay("9s 8d 3c Kh 5s", "Ad 9c", "7h 6h")
            assert winning_hand(server, tv, "straight") == {"7h", "6h"}
            dealer.clear()

            dealer.play_to_the_river("As Td 6c 3h 2d")
            dealer.lay("As Td 6c 3h 2d", "Ac Kd", DOWN)
            phone.evaluate(HIDE, True)
            expect(tv.get_by_text("The camera phone is locked")).to_be_visible()
            dealer.lay("As Td 6c 3h 2d", "Ac Kd", "Ts 9h")
            phone.evaluate(HIDE, False)
            expect(tv.get_by_test_id("reason")).to_contain_text(re.compile("pair of aces", re.IGNORECASE))
            assert (server.state["hand"], server.state["status"]) == (3, "leading")


def winning_hand(server, tv, reason):
    expect(tv.get_by_test_id("reason")).to_contain_text(reason, ignore_case=True)
    state = until(lambda: server.state["status"] == "final" and server.state)
    (winner,) = state["shares"]
    expect(tv.get_by_test_id("winner")).to_contain_text(winner)
    return set(state["hands"][winner])
