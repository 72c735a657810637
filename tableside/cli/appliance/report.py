"""The head of the doctor's report, for an owner to attach to a bug. It has no secret, no name and no picture."""

import platform
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from tableside.devices.service import BOARD
from tableside.settings import Settings

_PACKAGES = "tableside numpy opencv-python-headless onnxruntime pillow picamera2 gpiozero lgpio flask cheroot"


def machine(settings: Settings | None) -> Iterator[str]:
    yield f"System: {platform.platform()}, Python {platform.python_version()}"
    with suppress(OSError):
        yield f"Distribution: {platform.freedesktop_os_release()['PRETTY_NAME']}"
    with suppress(OSError):
        yield f"Board: {BOARD.read_text().strip(chr(0))}"
    for package in _PACKAGES.split():
        with suppress(PackageNotFoundError):
            yield f"{package} {version(package)}"
    if settings:
        yield f"[camera] {settings.camera.model_dump(exclude={'url'})}{', and a stream' if settings.camera.url else ''}"
        yield f"[panel] {settings.panel.model_dump(exclude_defaults=True)}"
