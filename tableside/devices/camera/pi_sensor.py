"""A ribbon camera, through picamera2. It runs in the capture process."""

import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tableside.devices.camera.sensors import CameraFault, NoCamera, Stream, shrink_for

_PATIENCE = 2.0  # Seconds. With a loose ribbon, a capture that has no time limit blocks for ever.
_FIRST_PATIENCE = 10.0  # The sensor has to wake, and libcamera drops its first frames.
_FOCUS_PATIENCE = 12.0  # With nothing to hold, a scan can take 25 seconds.
_MANUAL_FOCUS, _MANUAL_FLICKER, _SPARE_HIGHLIGHTS = 0, 1, 1  # libcamera's numbers for these modes.
# Microseconds: a whole number of flickers, and no quicker than a Camera Module 3 at full size.
FRAME_TIME = {50: 80_000, 60: 75_000}
USUAL_LENS_POSITION = 0.8  # 1.25 metres. Bare felt may give autofocus nothing to hold.
_SETTLING_FRAMES = 6  # A control takes some frames to reach the sensor.
_MOST_METERED_FRAMES = 24


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise CameraFault("The Pi camera stopped giving pictures. Check its ribbon cable.") from error
    except (RuntimeError, OSError) as error:
        raise CameraFault(f"The Pi camera failed: {error} Is another program using it?") from error


class PiSensor:
    timestamp = 0.0

    def __init__(self, *, width: int, mains_hz: int, exposure: float) -> None:
        try:
            import picamera2
        except (ImportError, ValueError) as error:  # A ValueError when numpy is newer than the system's simplejpeg.
            raise NoCamera(f"picamera2 did not load ({error}). docs/install.md says how to add it.") from error
        if not hasattr(picamera2.Picamera2, "cancel_all_and_flush"):
            raise CameraFault("picamera2 is older than 0.3.20. Upgrade it: sudo apt install python3-picamera2")
        self._mapped = picamera2.MappedArray
        self._flicker = 1e6 / (2 * mains_hz)
        with _as_fault():
            ribbons = [n for n, info in enumerate(picamera2.Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
            if not ribbons:
                raise NoCamera("No Pi camera was found. Switch off, and check its ribbon cable.")
            self._camera = picamera2.Picamera2(ribbons[0])
            self._configure(width)
            self._set(
                FrameDurationLimits=(FRAME_TIME[mains_hz],) * 2,
                AeFlickerMode=_MANUAL_FLICKER,
                AeFlickerPeriod=round(self._flicker),
                AeConstraintMode=_SPARE_HIGHLIGHTS,
                ExposureValue=float(exposure),
                AfMode=_MANUAL_FOCUS,
                LensPosition=USUAL_LENS_POSITION,
            )
            self._camera.start()
            self._camera.drop_frames(1, wait=_FIRST_PATIENCE)

    def drain(self) -> bool:
        return False

    @contextmanager
    def take(self) -> Iterator[tuple[Stream, Stream]]:
        with (
            _as_fault(),
            self._camera.captured_request(wait=_PATIENCE) as request,
            self._mapped(request, "main", write=False) as main,
            self._mapped(request, "lores", write=False) as small,
        ):
            widths = [self._camera.stream_configuration(name)["size"][0] for name in ("main", "lores")]
            yield Stream(main.array, widths[0]), Stream(small.array, widths[1])

    def meter(self) -> None:
        """Let exposure and white balance settle, then lock them, so that an arm over the table changes neither."""
        with _as_fault():
            self._set(ExposureTime=0, AnalogueGain=0.0, AwbEnable=True)  # Zero means automatic.
            self._camera.drop_frames(_SETTLING_FRAMES, wait=_PATIENCE)
            lights: deque[float] = deque(maxlen=4)
            for _ in range(_MOST_METERED_FRAMES):
                metered = self._camera.capture_metadata(wait=_PATIENCE)
                lights.append(metered["ExposureTime"] * metered["AnalogueGain"])
                if len(lights) == lights.maxlen and max(lights) < 1.02 * min(lights):
                    break
            least_gain = self._camera.camera_controls["AnalogueGain"][0]
            time = _flicker_free(metered["ExposureTime"], lights[-1] / least_gain, self._flicker)
            colours = {"ColourGains": metered["ColourGains"]} if "ColourGains" in metered else {}
            self._set(ExposureTime=time, AnalogueGain=lights[-1] / time, AwbEnable=False, **colours)
            self._camera.drop_frames(_SETTLING_FRAMES, wait=_PATIENCE)

    def focus(self, position: float | None) -> float | None:
        if "LensPosition" not in self._camera.camera_controls:
            return None
        with _as_fault():
            position = self._scan() if position is None else position
            self._set(AfMode=_MANUAL_FOCUS, LensPosition=float(USUAL_LENS_POSITION if position is None else position))
            self._camera.drop_frames(_SETTLING_FRAMES, wait=_PATIENCE)
        return position

    def close(self) -> None:
        with suppress(RuntimeError):
            # A capture that timed out stays queued, and stopping would wait behind it.
            self._camera.cancel_all_and_flush()
            self._camera.close()

    def _scan(self) -> float | None:
        try:
            found = self._camera.autofocus_cycle(wait=_FOCUS_PATIENCE)
        except TimeoutError:
            self._camera.cancel_all_and_flush()  # Every later call would wait behind the scan.
            return None
        return float(self._camera.capture_metadata(wait=_PATIENCE)["LensPosition"]) if found else None

    def _configure(self, width: int) -> None:
        # Left to choose, picamera2 may take a mode that sees only the middle of the table.
        views = [(math.prod(mode["crop_limits"][2:]), mode) for mode in self._camera.sensor_modes]
        whole = [mode for view, mode in views if view >= 0.98 * max(view for view, _ in views)]
        mode = min(whole, key=lambda mode: (mode["size"][0] < width, abs(mode["size"][0] - width), -mode["bit_depth"]))
        size = mode["size"]
        configuration = self._camera.create_still_configuration(
            # YUV takes half the memory of RGB, and is all that a Pi 4 offers for the small stream.
            main={"size": size, "format": "YUV420"},
            lores={"size": tuple(side // shrink_for(*size) for side in size), "format": "YUV420"},
            sensor={"output_size": size, "bit_depth": mode["bit_depth"]},
            controls={"NoiseReductionMode": 1},  # Fast. A still's colour denoising would slow the frames.
            buffer_count=2,
            queue=False,  # A frame that has waited is older than its time says.
        )
        self._camera.configure(configuration)

    def _set(self, **controls: Any) -> None:
        """Setting a control that the camera lacks would raise."""
        known = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in known})


def _flicker_free(metered: float, longest: float, flicker: float) -> int:
    """Microseconds: whole flickers, unless the light is so bright that even one would burn the cards out."""
    flickers = max(1, int(metered / flicker + 0.05))
    return round(flickers * flicker if flickers * flicker <= 1.05 * longest else metered)
