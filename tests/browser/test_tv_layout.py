"""Each screen of the TV at each size, with few and many players: no text is cut off, split or covered."""

import os
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tableside.app.night import changes
from tableside.poker.cards.deck import deck
from tests.browser.test_tv import all_in
from tests.browser.visitors import TV, resize, show, stop_painting
from tests.support.night_routes import do, start
from tests.support.rig import Host

SIZES = ((1280, 720), (1920, 1080), (3840, 2160))
FAULTS = f"() => {{ {Path(__file__).with_name('text_faults.js').read_text()} return textFaults(); }}"
LONG = ("Wilhelmina Featherstone", "MaximilianWolfgangMozar", "Александра Константинов")
LEVELS = [{"minutes": "15", "small_blind": str(n), "big_blind": str(2 * n)} for n in (25, 0, 10_000, 15_000)]
BOARD = "8c 8d Kh 4s 2c"


def names(count):
    """Every fourth is short, and the rest have 24 characters."""
    return [f"{(*LONG, 'Bo ')[n % 4]}{chr(65 + n)}" for n in range(count)]


@pytest.fixture
def page(screens):
    return screens(TV)


@pytest.fixture
def look(page, request):
    """Checks the screen once it has these words. With SCREENSHOTS set to a folder, it saves each there."""
    faults = {}

    def look(screen, words):
        expect(page.get_by_text(words).locator("visible=true").first).to_be_visible()
        if not (folder := os.environ.get("SCREENSHOTS")):
            stop_painting(page)
        for width, height in SIZES:
            resize(page, {"width": width, "height": height})
            if found := page.evaluate(FAULTS):
                faults[screen, height] = found[:5]
            if folder and height == 1080:
                page.screenshot(path=Path(folder, f"{request.node.name} {screen}.png"))

    yield look
    assert faults == {}


def show_down(rig, size):
    """The first player makes eights full of kings."""
    rest = [str(card) for card in deck() if str(card)[0] not in "8K" and str(card) not in BOARD]
    random.Random(1).shuffle(rest)
    rest = ["8h", "Ks", *rest]
    players = rig.state["night"]["players"]
    seated = [each["name"] for each in players if each["table"] == "big"]
    return {name: " ".join(rest[n * size :][:size]) for n, name in enumerate(seated)}


def test_the_check_finds_each_kind_of_fault(page):
    page.set_content(
        """
        <p style="width: 3em; overflow: hidden">Featherstone</p>
        <p style="width: 3em; overflow-wrap: anywhere">Wilhelmina</p>
        <p>Ann<span style="margin-left: -1em">D</span></p>"""
    )
    assert page.evaluate(FAULTS) == [
        '"Featherstone" is cut off, in "Featherstone"',
        '"Wilhelmina" is split',
        '"Ann" overlaps "D"',
    ]


@pytest.mark.parametrize("count", [2, 9, 12, 20])
def test_a_tournament(page, visit, look, monkeypatch, count):
    monkeypatch.setattr(changes, "_shuffled", list)  # The seat draw decides the layout.
    rig, players = visit(view="/tv"), names(count)
    host = Host(rig)
    terms = {"bounty": "5", "payouts_by_field": True, "round_to": "5"}
    start(host, "tournament", players, mode="full", draw=True, tournament=terms | {"levels": LEVELS})
    look("waiting", "to act")
    rig.do(all_in)
    hands = show_down(rig, 2)
    show(rig, {None: BOARD[:8]} | hands)
    look("odds", "%")
    show(rig, {None: BOARD})
    look("showdown", "eights full of kings")
    while rig.state["begun"]:
        assert host.act("undo").status_code == 200

    do(host, "clock", row=1, running=True)
    look("break", "After the break")
    page.goto(f"{rig.url}/clock")
    do(host, "clock", row=2)
    look("clock", "Average stack")
    page.goto(f"{rig.url}/tv")
    do(host, "knock-out", names=players[1:], by=players[:1])
    look("prizes", "in bounties")
    do(host, "close")
    look("settlement", "Who pays whom")


def test_names_that_cannot_wrap_keep_to_their_own_table(page, visit, look, monkeypatch):
    monkeypatch.setattr(changes, "_shuffled", list)
    rig = visit(view="/tv")
    start(Host(rig), "tournament", [f"{name}{n}" for name in (LONG[1], "Bo ") for n in range(10)], draw=True)
    page.goto(f"{rig.url}/clock")
    look("clock", "Second table")


@pytest.mark.parametrize(("count", "game", "size"), [(2, "holdem", 2), (6, "bigo", 5), (10, "omaha8", 4)])
def test_a_cash_game(visit, look, count, game, size):
    rig, players = visit(view="/tv"), names(count)
    look("idle", "Watch on your phone")
    host = Host(rig)
    start(host, "cash", players, mode="full", game=game, limit="no-limit")
    look("waiting", "to act")
    rig.do(all_in)
    show(rig, {None: BOARD} | show_down(rig, size))
    look("showdown", "eights full of kings")
    for each in rig.state["night"]["players"]:
        do(host, "cash-out", name=each["name"], amount=each["stack"])
    do(host, "close")
    look("settlement", "Who pays whom")
