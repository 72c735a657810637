"""Runs the real installer on a folder, with stand-ins for apt, systemctl, pip and the like."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tableside.settings import load_settings
from tableside.store.keys import read_keys

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

SYSTEMD = Path(__file__).parents[2] / "systemd"
STOOD_IN = "apt-get chown dpkg dpkg-query getent groupadd id journalctl python3 runuser sudo sync systemctl"
STOOD_IN += " useradd usermod"


class Pi:
    def __init__(self, root):
        self.root, self.data, self.current = root, root / "var/lib/tableside", root / "opt/tableside/current"
        (root / "usr/bin").mkdir(parents=True)
        for name in STOOD_IN.split():
            (root / "usr/bin" / name).symlink_to(Path(__file__).with_name("stand_in.sh"))
        (root / "etc").mkdir()
        (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")

    def run(self, script, *arguments, **changes):
        env = {"DESTDIR": str(self.root), "PATH": f"{self.root}/usr/bin:{os.defpath}", "ARCHITECTURE": "arm64"}
        env |= {"USER_ID": "0", **changes}
        return subprocess.run([SYSTEMD / script, *arguments], env=env, capture_output=True, text=True)

    def install(self, *arguments, **changes):
        result = self.run("install.sh", *arguments, **changes)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def calls(self, start):
        return [call for call in (self.root / "calls").read_text().splitlines() if call.startswith(start)]

    def releases(self):
        return list((self.root / "opt/tableside/releases").iterdir())

    def files(self):
        return {path.name: path.read_bytes() for path in self.data.iterdir() if path.is_file()}


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path / "a pi")


def test_installing_twice_keeps_the_data_and_the_pin(pi):
    first = pi.install(REAL_PYTHON=sys.executable)
    assert re.search(r"http://\S+\.local:8000/", first)
    (pin,) = re.findall(r"PIN is (\d+)", first)
    assert pi.calls("pip")[0].endswith(f"{SYSTEMD.parent} numpy==1.24.2")
    assert (pi.root / "etc/systemd/system/tableside.service").read_text() == (SYSTEMD / "tableside.service").read_text()
    assert os.access(pi.root / "usr/local/bin/tableside", os.X_OK)
    (pi.data / "ledger").write_text("Ann owes Bo")
    old, files = pi.current.resolve(), pi.files()

    (pi.root / "etc/os-release").write_text("VERSION_CODENAME=trixie\n")
    assert pin not in pi.install(REAL_PYTHON=sys.executable)
    assert pi.files() == files
    assert read_keys(pi.data).opens_with(pin)
    assert pi.releases() == [pi.current.resolve()] != [old]
    assert len(pi.calls("useradd")) == 1
    assert pi.calls("systemctl restart") == ["systemctl restart tableside.service"] * 2


@pytest.mark.parametrize(("version", "upgraded"), [("0.3.9-1", True), ("0.3.20-1", False)])
def test_picamera2_is_upgraded_only_when_it_is_too_old_to_use(pi, version, upgraded):
    pi.install(PICAMERA2=version)
    upgrades = [call.split()[-1] for call in pi.calls("apt-get install") if "--no-upgrade" not in call]
    assert upgrades == ["python3-picamera2"] * upgraded


@pytest.mark.parametrize("step", ["apt-get install*", "pip install*", "python*picamera2*"])
def test_an_upgrade_that_fails_to_build_never_stops_the_old_release(pi, step):
    pi.install()
    old, calls = pi.current.resolve(), pi.calls("systemctl")
    result = pi.run("install.sh", FAIL=step)
    assert (result.returncode, pi.releases(), pi.current.resolve(), pi.calls("systemctl")) == (1, [old], old, calls)
    assert "as they were" in result.stderr


@pytest.mark.parametrize("hang_up", ["", "yes"], ids=["fails", "loses its terminal"])
def test_an_upgrade_that_does_not_start_puts_back_the_old_release_and_its_data(pi, hang_up):
    pi.install()
    (pi.data / "ledger").write_text("Ann owes Bo")
    (pi.current / "systemd/tableside.service").write_text("the old unit")
    old, files = pi.current.resolve(), pi.files()
    result = pi.run("install.sh", "--kit", "two-led", FAIL="systemctl restart*", MIGRATE="yes", HANG_UP=hang_up)
    assert result.returncode != 0
    assert (pi.releases(), pi.current.resolve(), pi.files()) == ([old], old, files)
    assert (pi.root / "etc/systemd/system/tableside.service").read_text() == "the old unit"
    assert (pi.data / "failed-upgrade/ledger").read_text() == "a newer format\n"
    assert pi.calls("systemctl")[-2:] == ["systemctl daemon-reload", "systemctl start tableside.service"]


def test_a_first_install_that_does_not_start_stays_for_the_doctor(pi):
    result = pi.run("install.sh", FAIL="systemctl restart*")
    assert (result.returncode, pi.releases()) == (1, [pi.current.resolve()])
    assert "tableside doctor" in result.stderr


@pytest.mark.parametrize(
    ("before", "seats"),
    [
        ("", 10),
        ("[house_rules]\nraise_cap = 4  # no kit = yet", 10),
        ("\ufeff[panel]\r\nseats = 6\r\n", 6),
        ("[panel]\nseats = 6\nkit='one-led'  # for now\n", 6),
        ("[panel.pins]\nbet = 17\n", 10),
    ],
)
def test_naming_the_kit_keeps_the_other_settings(pi, before, seats):
    pi.data.mkdir(parents=True)
    (pi.data / "settings.toml").write_bytes(before.encode())
    pi.install("--kit=two-led")
    panel = load_settings(pi.data / "settings.toml").panel
    assert (panel.kit, panel.seats) == ("two-led", seats)


def test_the_tv_view_stays_as_it_was_unless_asked(pi):
    for options in (["--tv"], [], ["--no-tv"]):
        pi.install(*options)
    assert ["chromium" in call for call in pi.calls("apt-get install")] == [True, False, False]
    assert [call.split()[1] for call in pi.calls("systemctl") if "-tv" in call] == ["enable", "try-restart", "disable"]


@pytest.mark.parametrize(
    ("arguments", "changes", "system", "words"),
    [
        ([], {"ARCHITECTURE": "armhf"}, "bookworm", "64-bit"),
        ([], {}, "bullseye", "Bookworm or Trixie"),
        ([], {"USER_ID": "1000"}, "trixie", "sudo"),
        (["--kit"], {}, "trixie", "one-led or two-led"),
        (["--kit", "three-led"], {}, "trixie", "one-led or two-led"),
        (["--telly"], {}, "trixie", "--telly is not an option"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(pi, arguments, changes, system, words):
    (pi.root / "etc/os-release").write_text(f"VERSION_CODENAME={system}\n")
    result = pi.run("install.sh", *arguments, **changes)
    assert (result.returncode, words in result.stderr, (pi.root / "opt").exists()) == (2, True, False)


def test_the_installed_command_runs_the_doctor_as_the_service(pi):
    pi.run("tableside", "doctor", "--test-panel")
    (call,) = pi.calls("sudo -u tableside")
    assert call.endswith("tableside doctor --data /var/lib/tableside --test-panel")


def test_the_tv_view_takes_the_screen_from_a_desktop_and_gives_it_back(pi):
    rule = pi.root / "etc/udev/rules.d/90-tableside-tv.rules"
    pi.install("--tv")
    assert "xwayland" in pi.calls("apt-get install")[0].split()
    assert "LIBINPUT_IGNORE_DEVICE" in rule.read_text()
    assert "wifi.powersave=2" in (pi.root / "etc/NetworkManager/conf.d/tableside.conf").read_text()
    pi.install("--no-tv")
    assert [call.split()[2] for call in pi.calls("systemctl set-default")] == ["multi-user.target", "graphical.target"]
    assert not rule.exists()


def test_an_upgrade_mends_a_tv_view_that_was_on_already(pi):
    wants = pi.root / "etc/systemd/system/multi-user.target.wants"
    wants.mkdir(parents=True)
    (wants / "tableside-tv.service").symlink_to("../tableside-tv.service")
    pi.install()
    assert "xwayland" in pi.calls("apt-get install")[0].split()
    assert pi.calls("systemctl set-default") == ["systemctl set-default multi-user.target"]
