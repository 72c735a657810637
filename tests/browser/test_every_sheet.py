"""Opens and submits every sheet on every page. A new one fails this until some table here leads to it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tableside.bundled import WEB
from tests.browser.test_tv import all_in
from tests.browser.visitors import sign_in, stop_painting
from tests.browser.watched import Served
from tests.support import evenings
from tests.support.night_routes import close, do, pot, start
from tests.support.rig import BOARD, Host, invitation

NAMES = ["Ann", "Bo", "Cy", "Di"]
SCRIPT = Path(__file__).with_name("every_sheet.js").read_text()
TAP_EVERYTHING = f"([names, known]) => {{ {SCRIPT} return tapEverything(names, known); }}"
OPENS_A_SHEET = re.compile(r"(?<!function )\b(openForm|openFields|openMenu)\(")
NOT_UNDERSTOOD = re.compile("Extra inputs|Field required|Input should be|Input tag|Unable to extract tag")
NEEDS_A_FILE = {"preview"}  # The tests of importing open it.


class Tour:
    def __init__(self, page):
        self.page, self.sent, self.opened, self.lines = page, [], set(), set()
        self.dead_ends = []  # The host's view has many buttons that are the same at every table.

    def tap_everything(self, rig, *paths):
        for path in paths:
            self.page.goto("about:blank")
            with self.page.expect_response("**/api/token"):
                self.page.goto(rig.url + path)
            stop_painting(self.page)
            expect(self.page.locator("main button:visible, #thumb button:visible").first).to_be_attached()
            found = self.page.evaluate(TAP_EVERYTHING, [NAMES, self.dead_ends * (path == "/")])
            self.dead_ends += found["deadEnds"] * (path == "/")
            self.sent += found["sent"]
            self.opened |= set(found["opened"])
            self.lines |= set(found["lines"])

    def send_it_all(self, rig):
        """The server may refuse what was asked, but must know what it means."""
        host = Host(rig)
        for url, body in {json.dumps(each): each for each in self.sent}.values():
            if url not in ("/api/sign-in", "/api/sign-out"):
                answer = host.post(url, json=body)
                assert answer.status_code not in (405, 429, 500), (url, body)
                assert not NOT_UNDERSTOOD.search(answer.json.get("error", "")), (url, body, answer.json)
        self.sent = []


def cash_game(tour, rig):
    camera, host = Served(rig, "full"), Host(rig)
    tour.tap_everything(rig, "/", "/night", invitation(rig, "Ann"))
    camera.deal().moves("Di 30?")
    tour.tap_everything(rig, invitation(rig, "Di"))
    host.act("skip")
    pot(host, "Ann", "Bo", 1000)
    rig.do(lambda table: (table.next_hand(), all_in(table)))
    tour.tap_everything(rig, "/")
    host.act("skip")
    for name, amount in zip(NAMES, ("10", "20", "20", "25"), strict=True):
        do(host, "cash-out", name=name, amount=amount)
    tour.tap_everything(rig, "/night")


def season(tour, rig):
    host = Host(rig)
    start(host, "cash", NAMES, mode="full")
    evenings.showdown(rig, Ann="Qs Jh", Bo="Ks Qh", Cy="", Di="")
    close(host)
    for name in NAMES[:2]:
        snacks = {"action": "snacks", "date": "2026-12-25", "name": name, "ice": 1}
        assert (
            host.post("/api/season", json=snacks | {"step": host.client.get("/api/season").json["step"]}).status_code
            == 200
        )
    pages = "/night", "/season", "/history", "/history#hand=1", "/history#recap=1", "/rules", invitation(rig, "Ann")
    tour.tap_everything(rig, *pages)


def tournament(tour, rig):
    host = Host(rig)
    start(host, "tournament", NAMES, mode="cards", tournament={"bounty": "5", "rebuys": "1"})
    do(host, "clock", running=True)
    tour.tap_everything(rig, "/night")


def two_tables(tour, rig):
    host = Host(rig)
    night = start(host, "tournament", [f"Guest {n}" for n in range(14)])
    winner, *out = [player["name"] for player in night["players"] if player["table"] == "big"][:4]
    do(host, "knock-out", names=out, by=[winner])
    tour.tap_everything(rig, "/night")


def no_night(tour, rig):
    rig.deal(BOARD, "Ks Ah", "Kc Qh")
    tour.tap_everything(rig, "/")
    tour.page.context.clear_cookies()
    tour.tap_everything(rig, "/night", "/camera")
    sign_in(tour.page, rig.url)
    tour.tap_everything(rig, "/camera")


def test_every_sheet_opens_and_sends_what_the_server_understands(page, served, tmp_path, monkeypatch, expected_errors):
    expected_errors.append("status of 4")
    monkeypatch.setattr("tableside.server.common.limits.WRITES_A_MINUTE", 10_000)
    (tmp_path / "settings.toml").write_text("[house_rules]\nbomb_pot = 10\nbutton_straddle = true")
    tour = Tour(page)
    for table in (cash_game, season, tournament, two_tables, no_night):
        rig = served(folder=tmp_path if table is cash_game else None)
        sign_in(page, rig.url)
        table(tour, rig)
        tour.send_it_all(rig)

    dialogs = {
        name for file in (WEB / "templates").iterdir() for name in re.findall('<dialog id="(.*?)"', file.read_text())
    }
    scripts = WEB / "static/js"
    openers = {
        f"{file.relative_to(scripts).as_posix()}:{number}": line.strip()
        for file in scripts.rglob("*.js")
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if OPENS_A_SHEET.search(line)
    }
    missed = [
        *(dialogs - tour.opened - NEEDS_A_FILE),
        *(f"{at} {line}" for at, line in openers.items() if at not in tour.lines),
    ]
    assert missed == []
