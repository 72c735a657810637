"""No Windows or macOS machine runs these tests. Our own modules are told that they are on one, and meet its quirks."""

import errno
import socket
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tableside.devices.camera import cameras, usb_sensor
from tableside.devices.camera.sensors import CameraFault
from tableside.devices.camera.settings import CameraSettings
from tableside.errors import TablesideError
from tableside.server.listen import listen

SCRIPT = """
import importlib, json, os, pkgutil, select, socket, sys, tempfile, types
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
del os.memfd_create, os.pwrite, select.poll, socket.TCP_USER_TIMEOUT
import tableside.cli.appliance.doctor, tableside.cli.appliance.serve
for name, module in list(sys.modules.items()):
    if name.startswith("tableside") and hasattr(module, "sys"):
        module.sys = types.SimpleNamespace(**{**vars(sys), "platform": "darwin"})
from tableside.app.appliance import Appliance, Choices
from tableside.server.listen import listen
from tableside.server.site import create_site
from tableside.store.keys import new_pin
from tests.devices.camera.puppet import Puppet, until
with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
    appliance = Appliance(Choices(Puppet(Path(folder)).camera(), Path(folder)), running)
    new_pin(Path(folder))
    running.callback((listener := listen("127.0.0.1", 0)).close)
    listener.serve(create_site(appliance.app, host="127.0.0.1"))
    listener.start()
    appliance.start()
    width = until(appliance._watcher.frame).width
    print(width, json.load(urlopen(f"http://127.0.0.1:{listener.port}/api/state"))["camera"]["kind"])
"""


def run_on(system, monkeypatch):
    for module in (cameras, usb_sensor):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=system))


class DirectShow:
    """Its `grab` returns at once, and setting a size puts the format back."""

    def __init__(self, _):
        self.format = "YUY2"

    def isOpened(self):
        return True

    def grab(self):
        return True

    def read(self):
        return True, np.zeros((1080, 1920, 3) if self.format == "MJPG" else (480, 640, 3), np.uint8)

    def set(self, key, value):
        self.format = value.to_bytes(4, "little").decode() if key == cv2.CAP_PROP_FOURCC else "YUY2"

    def release(self):
        pass


def test_the_appliance_serves_with_a_camera_without_the_calls_that_only_linux_has():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "128 live\n"


def test_on_windows_a_webcam_keeps_mjpg_and_is_not_drained_for_ever(monkeypatch):
    run_on("win32", monkeypatch)
    monkeypatch.setattr(cv2, "VideoCapture", DirectShow)
    with closing(usb_sensor.UsbSensor("0", width=1920)) as sensor, sensor.take() as (full, _):
        assert (full.width, sensor.drain()) == (1920, False)


def test_on_macos_a_webcam_that_does_not_open_names_the_permission(monkeypatch, tmp_path):
    run_on("darwin", monkeypatch)
    with pytest.raises(CameraFault, match="Privacy & Security > Camera"):
        usb_sensor.UsbSensor(str(tmp_path / "none"), width=1920)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_off_linux_no_webcam_is_opened_unasked(monkeypatch, system):
    run_on(system, monkeypatch)
    assert cameras.choose_camera("auto", CameraSettings()).open is None
    assert cameras.webcams()["1"] == "Webcam 2"


@pytest.mark.parametrize(("number", "cause"), [(10048, "address already in use"), (10013, "access is forbidden")])
def test_on_windows_a_port_that_cannot_be_had_is_no_unknown_error(monkeypatch, number, cause):
    def refuse(address, **_):
        raise OSError(number, f"Access is forbidden (while attempting to bind on address {address})")

    monkeypatch.setattr(errno, "EADDRINUSE", 10048)
    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(TablesideError, match=f"port 0: {cause}\\."):
        listen("127.0.0.1", 0)
