import pytest

from tableside.bundled import DEMO
from tableside.cli.appliance.timing import first_frame, seconds_to_dashboard, time_reads
from tableside.devices.camera.sensors import NoCamera
from tableside.devices.camera.settings import CameraSettings
from tableside.vision.thresholds import HOLD


def test_the_timed_picture_is_read_right(reader):
    timing = time_reads(reader)
    assert timing.cards == timing.expected_cards == 9
    assert timing.to_dashboard == seconds_to_dashboard(timing.one_card, 0)


@pytest.mark.parametrize(("read", "seconds"), [(0, 0.94), (0.55, 0.94), (0.65, 1.02), (1, 1.34)])
def test_a_quick_read_is_done_while_the_card_is_held_and_a_slow_one_delays_it(read, seconds):
    assert seconds_to_dashboard(read, HOLD) == pytest.approx(seconds)


def test_a_first_frame():
    assert first_frame(str(DEMO / "rendered.mp4"), CameraSettings()).picture().shape == (900, 1600, 3)
    with pytest.raises(NoCamera):
        first_frame("none", CameraSettings())
