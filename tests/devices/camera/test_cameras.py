from contextlib import closing
from unittest import mock

import numpy as np
import pytest

from models.demo import write_video
from tableside.devices.camera import cameras
from tableside.devices.camera.cameras import Opener, choose_camera
from tableside.devices.camera.sensors import CameraFault, NoCamera
from tableside.devices.camera.settings import CameraSettings
from tableside.devices.camera.usb_sensor import UsbSensor


def opened(camera):
    return closing(camera.open(lambda _: None))


@pytest.fixture
def devices(tmp_path, monkeypatch):
    """In place of /dev. A video file there plays the part of a USB camera."""
    (tmp_path / "v4l/by-id").mkdir(parents=True)
    monkeypatch.setattr(cameras, "_DEVICES", tmp_path)
    return tmp_path


def film(path, frames):
    write_video(path, [np.full((48, 64, 3), 20 * (n % 11), np.uint8) for n in range(frames)], 30)
    return path


def test_a_usb_camera_gives_its_newest_frame_and_is_a_fault_when_it_runs_dry(tmp_path):
    with closing(UsbSensor(str(film(tmp_path / "device.mp4", 4)), width=1920)) as sensor:
        assert [sensor.drain() for _ in range(3)] == [True] * 3
        with sensor.take() as (full, small):
            assert (full.pixels.shape, small.width) == ((48, 64, 3), 64)
            assert full.pixels.mean() == pytest.approx(60, abs=6)
        with pytest.raises(CameraFault, match="stopped"), sensor.take():
            pass


def test_a_usb_camera_that_is_not_there(devices):
    with pytest.raises(NoCamera, match="No USB camera"):
        opened(choose_camera("usb", CameraSettings()))
    with pytest.raises(CameraFault, match="video7 did not open"):
        opened(choose_camera(f"usb:{devices}/video7", CameraSettings()))


def test_auto_finds_a_camera_plugged_in_later_and_starts_no_process_meanwhile(devices):
    camera = choose_camera("auto", CameraSettings())
    with mock.patch.object(cameras, "Capture", wraps=cameras.Capture) as started:
        for _ in range(3):
            with pytest.raises(NoCamera, match=r"picamera2 did not load.*No USB camera"):
                opened(camera)
        assert (camera.kind, started.call_count) == ("none", 1)
    (devices / "v4l/by-id/usb-webcam-video-index0").symlink_to(film(devices / "plugged.mp4", 3))
    with opened(camera) as feed:
        assert feed.focus(None) is None


def test_auto_keeps_trying_a_pi_camera_that_it_has_lost(devices):
    pi, usb = mock.Mock(side_effect=["first", NoCamera("ribbon"), "again"]), mock.Mock()
    search = cameras._Search(pi, usb)
    assert search(None) == "first"
    with pytest.raises(NoCamera, match="ribbon"):
        search(None)
    assert (search(None), usb.called) == ("again", False)


def test_no_second_process_is_started_beside_one_that_cannot_be_killed():
    with mock.patch.object(cameras, "Capture") as started:
        started.return_value.process.is_alive.return_value = True
        opener = Opener(lambda: None)
        opener(None).close()
        with pytest.raises(CameraFault, match="stuck"):
            opener(None)
        started.return_value.process.is_alive.return_value = False
        opener(None)
    assert started.call_count == 2
