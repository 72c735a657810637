"""For `doctor`: tries the camera, and times the reader on this machine."""

import math
import time
from contextlib import closing
from dataclasses import dataclass

from tableside.bundled import DEMO
from tableside.devices.camera.cameras import choose_camera
from tableside.devices.camera.pi_sensor import FRAME_TIME
from tableside.devices.camera.sensors import CameraFault, NoCamera
from tableside.devices.camera.settings import CameraSettings
from tableside.devices.frames import Frame
from tableside.devices.recording.recordings import open_recording
from tableside.poker.cards.deck import parse_cards
from tableside.vision.calibration.geometry import Geometry
from tableside.vision.detect.reader import USUAL_INDEX, Reader
from tableside.vision.view import View

# The demo's first showdown.
_SHOWDOWN_AT = 25.0
_SHOWN = parse_cards("Ks 9d 4c 4h 2s Kc Qh Ah Kd")
_DELIVERY = 0.14  # Seconds from a Pi's sensor to a frame in memory: 70 ms to read out, and a guess for the rest.
_COPY = 0.04  # The part of that which cannot overlap a read.


@dataclass(frozen=True)
class Timing:
    cards: int  # Read right.
    expected_cards: int
    one_card: float  # Seconds on the wall clock, as are the next two.
    whole_table: float
    to_dashboard: float


def first_frame(choice: str, settings: CameraSettings) -> Frame:
    camera = choose_camera(choice, settings)
    if not camera.open:
        raise NoCamera("No camera was asked for.")
    with closing(camera.open(lambda _: None)) as feed:
        if camera.lens_position is not None:
            feed.focus(camera.lens_position)
        feed.meter()
        if frame := feed.frame():
            return frame
    raise CameraFault("The recording has no frame that can be read.")


def time_reads(reader: Reader) -> Timing:
    frames = open_recording(DEMO / "rendered.mp4").frames(lambda _: None)
    picture = next(frame for frame in frames if frame.at >= _SHOWDOWN_AT).picture()
    geometry, beliefs = reader.examine(picture)
    # A card that has just been dealt is read with its neighbours, a card's length to each side.
    middle_row, middle_column = (side // 2 for side in picture.shape[:2])
    around = picture[middle_row - 210 : middle_row + 210, middle_column - 210 : middle_column + 210]
    views = View(around, geometry.plane, (middle_column - 210, middle_row - 210)), View(picture, geometry.plane)
    one_card, whole_table = (_seconds(reader, view, geometry) for view in views)
    right = len({belief.sighting.card for belief in beliefs if belief.sighting.sure} & set(_SHOWN))
    return Timing(right, len(_SHOWN), one_card, whole_table, seconds_to_dashboard(one_card, 0))


def seconds_to_dashboard(read: float, held: float) -> float:
    """The longest from a card coming to rest under a Pi camera. Any hold passes while it is read."""
    frame = max(FRAME_TIME.values()) / 1e6

    def whole_frames(seconds: float) -> float:
        return math.ceil(seconds / frame - 1e-6) * frame

    return frame + max(whole_frames(held), frame + whole_frames(read + _COPY)) + _DELIVERY


def _seconds(reader: Reader, view: View, geometry: Geometry) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        reader.read_flat(view, geometry, USUAL_INDEX)
        times.append(time.perf_counter() - began)
    return sorted(times)[1]
