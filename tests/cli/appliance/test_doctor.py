import re
import shutil
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from gpiozero.pins.mock import MockFactory

from tableside.bundled import DEMO, MODELS
from tableside.cli.appliance import doctor, wiring_check
from tableside.cli.appliance.timing import Timing
from tableside.devices.camera.sensors import NoCamera
from tableside.devices.panel import gpio
from tableside.devices.panel.wiring import PanelSettings, Pins
from tableside.store.files import DATABASE
from tableside.store.folder import Store
from tableside.store.keys import new_pin, read_keys
from tableside.vision.detect.networks import Networks
from tests.devices.camera.puppet import until
from tests.support.staging import run, serving


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def laptop(monkeypatch, tmp_path):
    """Whatever this machine has, the doctor sees no Pi."""
    monkeypatch.setattr("tableside.devices.service.BOARD", tmp_path / "board")
    monkeypatch.setattr(gpio, "_DEV", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


@pytest.fixture
def examine(monkeypatch, data):
    """The doctor's findings by part, with no time spent on the model, and no camera plugged in."""

    def no_camera(choice, settings):
        raise NoCamera("No Pi camera was found.")

    monkeypatch.setattr(doctor, "Reader", lambda networks: None)
    monkeypatch.setattr(doctor, "time_reads", lambda reader: Timing(9, 9, 0.1, 0.5, 1))
    monkeypatch.setattr(doctor, "first_frame", no_camera)
    return lambda *options: findings(run("doctor", "--data", data, *options))


@pytest.fixture
def pins(monkeypatch, data):
    factory = MockFactory()
    monkeypatch.setattr(gpio, "_open_factory", lambda chip: factory)
    (data / "settings.toml").write_text('[panel]\nkit = "one-led"\nseats = 2')
    return factory


def findings(result):
    found = re.findall(r"^(ok|-|FAULT) +([\w ]+): (.*(?:\n {7}.*)*)", result.stdout, re.MULTILINE)
    assert result.exit_code == any(mark == "FAULT" for mark, _, _ in found), result.output
    return {part: f"{mark} {words}" for mark, part, words in found} | {"all": result.stdout}


def test_a_laptop_has_no_faults_and_is_left_as_it_was(tmp_path):
    found = findings(run("doctor", "--data", tmp_path / "new", "--camera", DEMO / "rendered.mp4"))
    assert found["Model"].startswith("ok It read 9 of the 9 cards")
    assert found["Camera"].startswith("ok It gives pictures of")
    assert found["Buttons and lights"].startswith("- On screen only")
    assert found["all"].endswith("No faults.\n")
    assert not (tmp_path / "new").exists()


def test_a_damaged_network_is_a_fault(examine, monkeypatch, tmp_path):
    for network in MODELS.glob("*.onnx"):
        (tmp_path / network.name).write_bytes(network.read_bytes()[:999])
    monkeypatch.setattr(doctor, "Networks", lambda: Networks(tmp_path))
    assert re.match(r"FAULT It did not run.*Install tableside again", examine()["Model"], re.DOTALL)


def test_a_model_that_misreads_is_a_fault(examine, monkeypatch):
    monkeypatch.setattr(doctor, "time_reads", lambda reader: Timing(8, 9, 0.1, 0.5, 1))
    assert examine()["Model"].startswith("FAULT It read 8 of the 9")


def test_no_camera_is_a_fault_only_on_a_pi_or_when_one_is_named(examine, tmp_path):
    assert examine()["Camera"].startswith("- None")
    assert examine("--camera", "pi")["Camera"] == "FAULT No Pi camera was found."
    (tmp_path / "board").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert re.match("FAULT .*ribbon", examine()["Camera"])
    assert examine("--camera", "none")["Camera"].startswith("- None")


def test_wrong_settings_are_named_and_no_pin_is_touched(examine, data):
    (data / "settings.toml").write_text('[panel]\nkit = "one-led"\npins.bet = 27')
    found = examine()
    assert re.match("FAULT .*GPIO27 is used twice", found["Settings"])
    assert found["Buttons and lights"].startswith("- Not checked")
    assert found["Storage"].startswith("ok")


def test_a_damaged_database_is_reported_and_not_touched(examine, data):
    Store(data).close()
    assert examine()["Storage"].startswith("ok The database is sound")
    (data / DATABASE).write_bytes(b"junk" * 999)
    assert re.match("FAULT .*sets it aside", examine()["Storage"])
    assert (data / DATABASE).read_bytes() == b"junk" * 999


def test_a_full_disk_and_a_folder_that_cannot_be_made(examine, data, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=5 * 2**20))
    assert examine()["Storage"].startswith("FAULT Only 5 MB")
    (data / "file").touch()
    assert examine("--data", data / "file" / "below")["Storage"].startswith("FAULT Nothing can be saved")


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("throttled=0x0", "ok"),
        ("throttled=0x50000", "FAULT The supply"),
        *((f"throttled={bit:#x}", "FAULT The Pi") for bit in (0x2, 0x8, 0x20000, 0x40000, 0x80000)),
        ("", "-"),
    ],
)
def test_power(examine, tmp_path, said, words):
    (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\necho {said}\n")
    (tmp_path / "vcgencmd").chmod(0o755)
    assert examine()["Power"].startswith(words)


def test_a_stuck_button_is_named(examine, pins, monkeypatch):
    assert examine()["Buttons and lights"].startswith("ok The pins are free")
    monkeypatch.setattr(pins.pin(Pins().undo), "drive_high", pins.pin(Pins().undo).drive_low)
    assert re.match("FAULT Stuck.*the undo button", examine()["Buttons and lights"])


@pytest.mark.parametrize(("broken", "words"), [(None, "ok Every button"), (22, "FAULT Not heard: seat 2's button (GP")])
def test_the_self_test_walks_the_lights_and_hears_each_button(examine, pins, monkeypatch, broken, words):
    buttons = [pin for pin in PanelSettings(seats=2).buttons().values() if pin != broken]
    seen = []

    def host(seconds):
        if seconds >= 1:
            seen.append([pins.pin(pin).state for pin in Pins().seat_lights[:2]])
        elif seen and buttons:
            pins.pin(buttons.pop()).drive_low()

    monkeypatch.setattr(wiring_check, "time", SimpleNamespace(sleep=host))
    found = examine("--test-panel")
    assert seen == [[True, False], [False, True]]
    assert "  the misdeal button\n" in found["all"]
    assert found["Buttons and lights"].startswith(words)


def test_a_running_server_is_asked_about_what_it_holds(examine, data, tmp_path):
    (data / "settings.toml").write_text('[panel]\nkit = "one-led"\nchip = 999')
    with serving("serve", "--data", data, "--camera", f"usb:{tmp_path}/unplugged") as address:
        port = urlsplit(address).port
        until(lambda: "unplugged did not open" in examine("--port", port)["Camera"])
        found = examine("--port", port)
        refusal = run("doctor", "--data", data, "--test-panel")
    assert (found["Server"][:2], found["Storage"][:2], found["PIN"][:2]) == ("ok", "ok", "ok")
    assert found["Buttons and lights"].startswith("FAULT")
    assert (refusal.exit_code, "Stop it first" in refusal.stderr) == (2, True)


def test_a_server_that_does_not_answer(examine, data):
    with closing(Store(data)), socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        found = examine("--port", deaf.getsockname()[1])
    assert re.match("FAULT .*does not answer", found["Server"])
    assert found["Camera"].startswith("- Not checked")


def test_a_report_has_the_findings_and_no_secret(examine, data, tmp_path):
    (data / "settings.toml").write_text('[camera]\nurl = "http://me:secret@127.0.0.1:9/video"')
    pin = new_pin(data)
    found = examine("--report", tmp_path / "report.txt")
    report = (tmp_path / "report.txt").read_text()
    assert all(part in report for part in (found["all"].splitlines()[-1], "Model: ", "onnxruntime ", "and a stream"))
    assert not any(part in report for part in ("me:secret", pin, read_keys(data).secret))
