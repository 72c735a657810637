"""No camera is attached. The Pi's calls are bound to the real picamera2's signatures, read from its source."""

import ast
import sys
from importlib.metadata import distribution
from itertools import islice
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from models.demo import write_video
from tableside.devices.cameras import CameraFault, has_pi_camera, pi_frames, usb_frames

# A Camera Module 3's. The smallest sees only the middle of the picture.
MODES = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
KEPT_DECORATORS = ("property", "staticmethod", "classmethod")


def hollow_picamera2():
    """The real class with its bodies, defaults and annotations removed, since it cannot be imported off a Pi."""
    source = distribution("picamera2").locate_file("picamera2/picamera2.py").read_text()
    (real,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == "Picamera2")
    real.body = [node for node in real.body if isinstance(node, ast.FunctionDef)]
    for method in real.body:
        method.decorator_list = [name for name in method.decorator_list if ast.unparse(name) in KEPT_DECORATORS]
        method.body, method.returns = [ast.Pass()], None
        method.args.defaults = [ast.Constant(None) for _ in method.args.defaults]
        method.args.kw_defaults = [default and ast.Constant(None) for default in method.args.kw_defaults]
        for node in ast.walk(method.args):
            if isinstance(node, ast.arg):
                node.annotation = None
    namespace = {}
    exec(ast.unparse(real), namespace)
    return namespace["Picamera2"]


@pytest.fixture
def picamera2(monkeypatch):
    fake = mock.create_autospec(hollow_picamera2(), spec_set=True)
    fake.return_value.sensor_modes = MODES
    fake.return_value.camera_controls = {"AfMode": (0, 2, 0)}
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=fake))
    return fake


def test_the_pi_camera_sees_the_whole_table_in_opencvs_colour_order(picamera2):
    camera = picamera2.return_value
    assert [picture for picture, _ in islice(pi_frames(), 2)] == [camera.capture_array.return_value] * 2
    asked = camera.create_still_configuration.call_args.kwargs
    assert asked["main"] == {"size": (2304, 1296), "format": "RGB888"}
    assert asked["sensor"] == {"output_size": (2304, 1296), "bit_depth": 10}
    camera.close.assert_called_once()


def test_a_loose_ribbon_is_a_fault_and_the_dead_capture_is_cancelled_before_closing(picamera2):
    camera = picamera2.return_value
    camera.capture_array.side_effect = TimeoutError
    with pytest.raises(CameraFault, match="ribbon"):
        next(pi_frames())
    assert camera.capture_array.call_args.kwargs["wait"] > 0
    assert [call[0] for call in camera.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


@pytest.mark.parametrize(("name", "found"), [("/base/soc/i2c0mux/i2c@1/imx708@1a", True), ("/base/usb@0,0-1", False)])
def test_a_webcam_is_not_taken_for_a_pi_camera(picamera2, name, found):
    picamera2.global_camera_info.return_value = [{"Id": name}]
    assert has_pi_camera() is found


def test_without_picamera2(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert not has_pi_camera()
    with pytest.raises(CameraFault, match="picamera2 did not load"):
        next(pi_frames())


def test_a_usb_camera_that_runs_dry_is_a_fault(tmp_path):
    write_video(tmp_path / "device.mp4", [np.zeros((48, 64, 3), np.uint8)] * 3, 30)
    frames = usb_frames(str(tmp_path / "device.mp4"))
    assert next(frames)[0].shape == (48, 64, 3)
    with pytest.raises(CameraFault, match="stopped"):
        list(frames)
