import queue
import subprocess
import sys
import types

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory, MockPin, MockSPIDevice
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tableside.devices.panel import gpio
from tableside.devices.panel.buttons import DOUBLE, STEADY, Button
from tableside.devices.panel.gpio import PanelFault
from tableside.devices.panel.lights import BEAT, lit
from tableside.devices.panel.panel import NoPanel, WiredPanel, open_panel
from tableside.devices.panel.wiring import PanelSettings, Pins
from tableside.referee.table import presses
from tableside.signals import Lights, Press
from tableside.vision.scene import Chips
from tests.follow.scenes import FRONTS, MARKED, MUCK, PLANE, Felt

PINS = Pins()
SEAT_3 = PINS.seat_buttons[2]


class Registers(MockSPIDevice):
    """Three 74HC595s, which wake up with every output on."""

    def __init__(self, factory):
        super().__init__(PINS.clock, PINS.data, None, PINS.latch, pin_factory=factory)
        self.enable = factory.pin(PINS.enable)
        self.shifted, self.latched = [True] * 24, [True] * 24

    def on_bit(self):
        self.shifted = [self.rx_buf[-1], *self.shifted[:-1]]

    def on_select(self):
        if self.select_pin.state:
            self.latched = self.shifted

    def lit(self):
        enabled = self.enable.function == "output" and not self.enable.state
        return {n for n, on in enumerate(self.latched) if on and enabled}


class Shorted(MockPin):
    shorted = True

    def drive_high(self):
        if not self.shorted:
            super().drive_high()


class Rig:
    def __init__(self, factory=None, **keys):
        self.factory, self.now = factory or MockFactory(), 1000.0
        self.heard, self.problems = [], []
        off = lambda: self.heard.append("off")  # noqa: E731
        self.panel = WiredPanel(
            PanelSettings(**keys), self.heard.append, off, self.problems.append, self.factory, lambda: self.now
        )

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + 0.05)
            self.panel.step()

    def press(self, pin, seconds=0.1, then=0.5):
        self.factory.pin(pin).drive_low()
        self.wait(seconds)
        self.factory.pin(pin).drive_high()
        self.wait(then)

    def film(self, beats=8):
        """Each seat's light, as a mark a beat."""
        rows = [""] * 10
        for _ in range(beats):
            self.panel.step()
            rows = [row + ".#"[self.factory.pin(pin).state] for row, pin in zip(rows, PINS.seat_lights, strict=True)]
            self.now += BEAT
        return {seat: row for seat, row in enumerate(rows) if "#" in row}


@pytest.fixture(autouse=True)
def no_mock_pins_of_the_developers_own(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


@pytest.mark.parametrize("kit", ["one-led", "two-led"])
def test_every_button_taps(kit):
    rig = Rig(kit=kit)
    for pin in (*PINS.seat_buttons, PINS.bet, PINS.undo, PINS.dealer, PINS.misdeal):
        rig.press(pin, then=0.1)
    seats = [Press("seat", seat) for seat in range(10)]
    assert rig.heard == [*seats, Press("bet"), Press("undo"), Press("dealer"), Press("misdeal")]


@pytest.mark.parametrize(
    ("pin", "seconds", "heard"),
    [
        (SEAT_3, 0.02, []),
        (SEAT_3, 0.7, [Press("seat", 2)]),
        (SEAT_3, 0.9, [Press("seat", 2, held=True)]),
        (SEAT_3, 6, []),
        (PINS.misdeal, 2, [Press("misdeal", held=True)]),
        (PINS.misdeal, 6, []),
        (PINS.dealer, 2, []),
        (PINS.dealer, 6, ["off"]),
        (PINS.dealer, 11, []),
    ],
)
def test_what_a_press_means_goes_by_its_length(pin, seconds, heard):
    rig = Rig()
    rig.press(pin, seconds)
    assert rig.heard == heard


def test_a_hold_that_bounces_at_both_ends_and_drops_out_is_one_hold():
    rig = Rig()
    for seconds in (0.002, 0.004, 0.5, 0.5, 0.003):
        rig.press(SEAT_3, seconds, then=0.005)
    rig.wait(1)
    assert rig.heard == [Press("seat", 2, held=True)]


def test_drumming_on_a_button_is_one_press_and_the_next_player_is_still_heard():
    rig = Rig()
    for _ in range(8):
        rig.press(SEAT_3, then=0.15)
    rig.press(PINS.seat_buttons[3])
    rig.press(SEAT_3)
    assert [press.seat for press in rig.heard] == [2, 3, 2]


def test_a_tap_stays_a_tap_when_the_panels_thread_runs_late():
    rig = Rig()
    rig.factory.pin(SEAT_3).drive_low()
    rig.now += 0.1
    rig.factory.pin(SEAT_3).drive_high()
    rig.now += 2
    rig.wait(0.1)
    assert rig.heard == [Press("seat", 2)]


def test_a_lost_release_does_not_turn_a_tap_into_a_fold():
    rig = Rig()
    pin = rig.factory.pin(SEAT_3)
    pin.drive_low()
    rig.wait(0.1)
    pin.edges = "falling"
    pin.drive_high()
    rig.wait(2)
    rig.press(SEAT_3)
    assert rig.heard == [Press("seat", 2)] * 2


def test_a_button_that_sticks_is_reported_and_does_nothing_until_pressed_afresh():
    rig = Rig()
    rig.factory.pin(SEAT_3).drive_low()
    rig.wait(11)
    rig.press(PINS.bet)
    rig.press(SEAT_3)
    assert rig.heard == [Press("bet")]
    assert "seat 3's button" in rig.problems[0]
    assert rig.problems[1:] == [None]
    rig.press(SEAT_3)
    assert rig.heard[1:] == [Press("seat", 2)]


def test_the_dealer_button_down_from_the_start_is_reported_and_shuts_nothing_down():
    factory = MockFactory()
    pin = factory.pin(PINS.dealer, pin_class=Shorted)
    pin.drive_low()
    rig = Rig(factory)
    rig.wait(0.1)
    assert "the dealer button" in rig.problems[0]
    rig.wait(6)
    pin.shorted = False
    pin.drive_high()
    rig.wait(1)
    assert (rig.heard, rig.problems[1:]) == ([], [None])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.001, 0.02, 0.05, 0.3, 1, 6, 12])), max_size=40))
def test_any_levels_give_no_more_presses_than_steady_lows_and_leave_the_button_working(levels):
    button, now, heard = Button.found(False, 0), 0.0, 0
    lows = [0.0]
    for down, lasts in [*levels, (False, 1), (False, 0)]:
        heard += button.see(down, now) is not None
        now += lasts
        lows = [*lows[:-1], lows[-1] + lasts] if down else [*lows, 0.0]
    assert heard <= sum(low >= STEADY - 1e-9 for low in lows)
    now += DOUBLE
    assert [button.see(True, now), button.see(False, now + 0.1), button.see(False, now + 0.2)] == [None, None, "tap"]


@pytest.mark.parametrize(
    ("lights", "film"),
    [
        (Lights(), {}),
        (Lights(dealer=0, to_act=9), {0: "########", 9: "####...."}),
        (Lights(dealer=4, to_act=4), {4: "#######."}),
        (Lights(dealer=1, winners=frozenset({1, 2})), {1: "#.#.....", 2: "#.#....."}),
        (Lights(dealer=12, to_act=-1, winners=frozenset({10})), {}),
    ],
)
def test_one_led_a_seat(lights, film):
    rig = Rig()
    rig.panel.show(lights)
    assert rig.film() == film


def test_an_alert_runs_round_the_seats_and_then_shows_the_dealer_again():
    rig = Rig(seats=4)
    rig.panel.show(Lights(dealer=2, alert=True))
    assert rig.film(6) == {0: "#.....", 1: ".#....", 2: "..#.##", 3: "...#.."}


@pytest.mark.parametrize(
    ("pin", "seconds", "seats"),
    [(SEAT_3, 1, [2]), (SEAT_3, 6, []), (PINS.dealer, 1, []), (PINS.dealer, 6, range(10))],
)
def test_lights_flicker_while_letting_go_would_act(pin, seconds, seats):
    rig = Rig()
    rig.factory.pin(pin).drive_low()
    rig.wait(seconds)
    assert rig.film() == dict.fromkeys(seats, "#.#.#.#.")


def test_two_leds_a_seat_are_dark_before_the_first_write_and_after_the_last():
    factory = MockFactory()
    registers = Registers(factory)
    rig = Rig(factory, kit="two-led")
    assert registers.lit() == set()
    rig.panel.show(Lights(dealer=9, to_act=9, winners=frozenset({0, 4})))
    rig.panel.step()
    assert registers.lit() == {1, 9, 18, 19}
    rig.wait(4.5 * BEAT)
    assert registers.lit() == {18}
    registers.latched = [True] * 24  # A spike.
    rig.panel.show(Lights(dealer=9))
    rig.wait(1)
    assert registers.lit() == {18}
    rig.panel.close()
    assert not any(registers.latched)


def test_seats_that_are_wired_but_not_in_the_settings_stay_dark():
    factory = MockFactory()
    registers = Registers(factory)
    rig = Rig(factory, kit="two-led", seats=4)
    rig.panel.show(Lights(dealer=0))
    rig.wait(2)
    assert registers.lit() == {0}


@pytest.mark.parametrize(("leds", "most"), [(1, 10), (2, 11)])
def test_the_most_leds_ever_lit(leds, most):
    everyone = frozenset(range(10))
    counts = [
        len(lit(Lights(0, 1, everyone, alert), beat * BEAT, seats=10, leds_a_seat=leds, let_go=let_go))
        for beat in range(104)
        for alert in (False, True)
        for let_go in ((), everyone)
    ]
    assert max(counts) == most


def test_the_thread_outlives_a_failing_callback_and_closing_frees_the_pins():
    factory, news = MockFactory(), queue.Queue()
    now = [0.0]
    panel = WiredPanel(PanelSettings(), lambda press: 1 / 0, None, news.put, factory, lambda: now[0])
    factory.pin(SEAT_3).drive_low()
    now[0] = 0.1
    factory.pin(SEAT_3).drive_high()
    now[0] = 1
    panel.start()
    assert "failed" in news.get(timeout=30)
    assert news.get(timeout=30) is None
    panel.close()
    panel.close()
    LED(SEAT_3, pin_factory=factory).close()


def test_a_pin_in_use_is_named_and_the_others_are_given_back():
    factory = MockFactory()
    with LED(PINS.seat_lights[1], pin_factory=factory), pytest.raises(PanelFault, match="GPIO23, for seat 2's light"):
        Rig(factory)
    Rig(factory).panel.close()


def test_with_no_header_auto_plays_on_and_gpio_refuses(monkeypatch, tmp_path):
    monkeypatch.setattr(gpio, "_DEV", tmp_path)
    problems = []
    assert isinstance(open_panel("auto", PanelSettings(), None, None, problems.append), NoPanel)
    assert problems == []
    assert isinstance(open_panel("auto", PanelSettings(kit="one-led"), None, None, problems.append), NoPanel)
    assert "no GPIO pins" in problems[0]
    with pytest.raises(PanelFault, match="no GPIO pins"):
        open_panel("gpio", PanelSettings(), None, None, None)


def test_anyone_can_try_mock_pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(open_panel("none", PanelSettings(), None, None, None), NoPanel)
    panel = open_panel("gpio", PanelSettings(), None, None, None)
    panel.close()
    assert isinstance(panel, WiredPanel)


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """Stands in for lgpio, with chips by label. None is a chip that will not open."""

    def plug_in(labels):
        def gpiochip_open(chip):
            if labels.get(chip) is None:
                raise LookupError("can not open gpiochip")
            return chip

        def factory(chip):
            opened.append(gpiochip_open(chip))
            return MockFactory()

        opened = []
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        lgpio = types.SimpleNamespace(
            error=LookupError,
            gpiochip_open=gpiochip_open,
            gpiochip_close=lambda handle: 0,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        )
        monkeypatch.setattr(gpio, "_DEV", tmp_path)
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", types.SimpleNamespace(LGPIOFactory=factory))
        return opened

    return plug_in


def test_the_header_is_found_by_label_and_left_alone_until_a_kit_is_named(pi):
    opened = pi({0: None, 4: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    for keys in ({}, {"kit": "one-led"}, {"kit": "one-led", "chip": 4}):
        open_panel("auto", PanelSettings(**keys), None, None, None).close()
    assert opened == [15, 4]


@pytest.mark.parametrize(("labels", "words"), [({0: None}, "gpio group"), ({0: "INT34C5:00"}, "Name one with chip")])
def test_a_header_that_cannot_be_had_says_why(pi, labels, words):
    pi(labels)
    with pytest.raises(PanelFault, match=words):
        open_panel("gpio", PanelSettings(), None, None, None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"pins": {"bet": 27}}', "GPIO27 is used twice, for seat 1's button and the bet button"),
        ('{"kit": "two-led", "pins": {"latch": 18}}', "GPIO18 is used twice"),
        ('{"pins": {"undo": 14}}', "the undo button is on GPIO14, which is reserved for the serial console"),
        ('{"pins": {"undo": 40}}', "not a place on the header"),
        ('{"seats": 3, "pins": {"seat_lights": [18, 23]}}', "seat_lights has 2 pins for 3 seats"),
        ('{"seats": 11}', "less than or equal to 10"),
        ('{"pins": {"bett": 5}}', "bett"),
    ],
)
def test_wrong_wiring_is_named(text, words):
    with pytest.raises(ValidationError, match=words):
        PanelSettings.model_validate_json(text)


def test_the_pins_of_absent_seats_are_free():
    assert PanelSettings(seats=6, pins=Pins(bet=26)).uses()["the bet button"] == 26


def test_reading_the_settings_loads_no_gpiozero():
    code = "import sys, tableside.devices.panel.wiring; sys.exit('gpiozero' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_in_cards_only_the_action_light_is_at_the_next_seat_within_a_second_of_a_bet_or_a_fold():
    rig, felt = Rig(), Felt(marks=MARKED).seat("Bo", "Cy", "Di", "Ann")
    felt.pitch(*["Bo Cy Di Ann"] * 2)
    felt.bet(Bo=1, Cy=2)

    def blinking():
        for _ in range(3):
            felt.table.camera.observe(felt.scene())
            felt.at += 0.5
        rig.panel.show(presses.lights(felt.table))
        return [seat for seat, beats in rig.film().items() if "." in beats]

    assert blinking() == [3]
    felt.chips["Di"] = [Chips(PLANE.to_table(FRONTS["Di"]), "red", 2, sure=True)]
    assert blinking() == [0]
    del felt.piles["Ann"]
    felt.lay("muck", "?? ??", *MUCK)
    assert blinking() == [1]
