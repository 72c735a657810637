"""The whole appliance at once: frames through the real networks, presses on mock pins, the LEDs, and the TV."""

import threading
from contextlib import ExitStack
from functools import partial
from queue import Empty, Queue

import pytest
from gpiozero.pins.mock import MockFactory
from playwright.sync_api import expect

from tableside.app.appliance import Appliance, Choices
from tableside.devices.camera.cameras import Camera
from tableside.devices.frames import frame_of
from tableside.devices.panel import lights, panel
from tableside.devices.panel.wiring import Pins
from tableside.night.events import Joined, Started
from tableside.poker.games.standard import find_game
from tableside.referee.table.table import Table
from tableside.server.listen import listen
from tableside.server.site import create_site
from tableside.store.folder import Store
from tableside.store.keys import new_pin
from tests.devices.camera.puppet import until
from tests.support.plain_hand import FPS, plain_hand

SEATS = ("Ann", "Bo", "Cy", "Di")
PINS = Pins()


class Feed:
    """A camera whose frames, and so whose time, come when the test says."""

    def __init__(self):
        self.frames, self._at, self._busy = Queue(), 0, False

    def open(self, waiting):
        self._waiting = waiting
        return self

    def play(self, pictures):
        for picture in pictures:
            self.frames.put(picture)
        until(lambda: not self.frames.unfinished_tasks)

    def frame(self):
        if self._busy:
            self.frames.task_done()
        self._busy = False
        while True:
            self._waiting(0)
            try:
                picture = self.frames.get(timeout=0.05)
            except Empty:
                continue
            self._at, self._busy = self._at + 1 / FPS, True
            return frame_of(picture, self._at)

    def meter(self): ...

    def focus(self, position): ...

    def close(self): ...


class Wires:
    """Mock pins, on a clock that the test moves, so that a busy machine cannot turn a tap into a hold."""

    def __init__(self):
        self.factory, self._now, self._reads = MockFactory(), 0, 0

    def clock(self):
        self._reads += 1
        return self._now

    def wait(self, seconds):
        self._now += seconds
        reads = self._reads
        until(lambda: self._reads > reads + 1)

    def press(self, pin, seconds=0.125):
        self.wait(1)
        self.factory.pin(pin).drive_low()
        self.wait(seconds)
        self.factory.pin(pin).drive_high()
        self.wait(1 - seconds % 1)
        self.wait(1)

    def tap(self, *names):
        for name in names:
            self.press(PINS.seat_buttons[SEATS.index(name)])

    def hold(self, name):
        self.press(PINS.seat_buttons[SEATS.index(name)], 1.5)

    def leds(self):
        """The pattern of each seat's LED over one second, for those that light at all."""
        patterns = dict.fromkeys(SEATS, "")
        for _ in lights.DEALER:
            for name, pin in zip(SEATS, PINS.seat_lights, strict=False):
                patterns[name] += ".#"[bool(self.factory.pin(pin).state)]
            self.wait(lights.BEAT)
        return {name: pattern for name, pattern in patterns.items() if "#" in pattern}


@pytest.fixture
def appliance(tmp_path, monkeypatch, page):
    marks, stages = plain_hand()
    (tmp_path / "settings.toml").write_text('[panel]\nkit = "one-led"\nseats = 4\n')
    store, entries = Store(tmp_path), []
    table = Table(find_game("holdem"), journal=entries.append)
    table.state.mark(marks)
    table.night.start(Started("2026-12-25", "cash", "full", limit="fixed-limit"))
    table.night.record(*(Joined(name, n, 2000) for n, name in enumerate(SEATS)))
    store.save(entries)
    store.close()

    feed, wires = Feed(), Wires()
    monkeypatch.setattr("tableside.devices.panel.gpio._open_factory", lambda _: wires.factory)
    monkeypatch.setattr(panel, "WiredPanel", partial(panel.WiredPanel, clock=wires.clock))
    with ExitStack() as running:
        parts = Appliance(Choices(Camera("recording", feed.open), tmp_path, "gpio"), running)
        new_pin(tmp_path)
        running.callback((listener := listen("127.0.0.1", 0)).close)
        listener.serve(create_site(parts.app, host="127.0.0.1"))
        parts.start()
        threading.Thread(target=listener.run).start()
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto(f"http://127.0.0.1:{listener.port}/tv")
        yield lambda stage, rest=0: feed.play(stages[stage] + stages[stage][-1:] * rest * FPS), wires
        page.close()


def test_a_whole_hand_from_frames_and_buttons(appliance, page):
    film, wires = appliance
    to_act, board = page.get_by_test_id("to-act"), page.get_by_role("group", name="Board")

    film("deal")
    expect(to_act).to_contain_text("Di")
    assert wires.leds() == {"Ann": lights.DEALER, "Di": lights.TO_ACT}
    wires.tap("Cy")  # Out of turn.
    wires.tap("Di", "Ann")
    wires.hold("Bo")
    wires.tap("Cy")
    film("flop")
    expect(board.get_by_role("img")).to_have_count(3)
    assert wires.leds() == {"Ann": lights.DEALER, "Cy": lights.TO_ACT}

    wires.press(PINS.bet)
    wires.hold("Di")
    expect(to_act).to_contain_text("Ann")
    assert wires.leds() == {"Ann": lights.DEALER_TO_ACT}
    wires.hold("Ann")
    expect(page.get_by_test_id("winner")).to_contain_text("Cy")
    wires.press(PINS.undo)
    wires.tap("Ann")
    for street in ("turn", "river"):
        film(street)
        wires.tap("Cy", "Ann")
    expect(page.get_by_test_id("pot")).to_contain_text("$1.35")

    film("showdown")
    expect(page.get_by_test_id("winner")).to_contain_text("Ann")
    expect(page.get_by_test_id("reason")).to_contain_text("queens")
    expect(page.get_by_role("group", name="Ann")).to_contain_text("$20.85")
    assert wires.leds() == {"Ann": lights.WINNER}

    film("cleared")
    expect(page.get_by_test_id("dealer")).to_have_text("Bo deals")
    assert wires.leds() == {"Bo": lights.DEALER}
    film("deal", rest=4)
    expect(to_act).to_contain_text("Ann")
    assert wires.leds() == {"Ann": lights.TO_ACT, "Bo": lights.DEALER}
    state = page.request.get(page.url.replace("/tv", "/api/state")).json()
    assert (state["hand"], state["recent"][0]["alerts"]) == (2, [])
