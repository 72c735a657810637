import os
import socket

import pytest

from tableside.devices.service import Watchdog, shut_down
from tableside.errors import TablesideError


@pytest.mark.parametrize("name", ["notify", f"@tableside-test-{os.getpid()}"], ids=["file", "abstract"])
def test_systemd_hears_ready_and_then_a_ping_a_second(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as systemd:
        systemd.bind(name.replace("@", "\0"))
        watchdog = Watchdog(iter([0, 0, 0.5, 1.1]).__next__)
        watchdog.ready()
        for _ in range(3):
            watchdog.feed()
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            systemd.recv(99)

        # A listener that has stopped reading must not hold up the table.
        for _ in range(1000):
            watchdog.ready()
        assert systemd.recv(99) == b"READY=1"


def test_shutting_down_makes_the_file_that_systemd_waits_for(monkeypatch, tmp_path):
    monkeypatch.setenv("TABLESIDE_OFF_FILE", str(tmp_path / "off"))
    shut_down()
    assert (tmp_path / "off").exists()


def test_a_laptop_is_never_turned_off(monkeypatch):
    monkeypatch.delenv("TABLESIDE_OFF_FILE", raising=False)
    with pytest.raises(TablesideError, match="Only the installed service"):
        shut_down()
