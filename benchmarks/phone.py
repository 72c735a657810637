"""A phone as the camera: what its 4K frames cost the server, and how much less a still table sends than a busy one.

Run it as `python -m benchmarks.phone`, on Linux, with Chromium installed. The frames are the demo's, with noise added.
"""

import os
import shutil
import time
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from tableside.bundled import DEMO
from tableside.devices.pictures import Picture
from tableside.devices.recording.recordings import open_recording
from tableside.store.keys import new_pin
from tests.browser.conftest import NAMES
from tests.support.appliance import Appliance, PairedPhone
from tests.support.fake_camera import FakeCamera

SIZE, FPS, NOISE = (3840, 2160), 2, 3  # The noise is a standard deviation, in levels.
BROWSERS_SIZE = 1280, 720  # With no GPU it could not keep up at 4K.
LOOPBACK = ["--host", "127.0.0.1"]
COUNT_BYTES = """{
    const send = fetch;
    window.sent = 0;
    window.fetch = (url, options) => ((window.sent += 400 + (options.body?.size ?? 0)), send(url, options));
}"""  # 400 is for a request's headers.


def noisy(picture: Picture, size: tuple[int, int]) -> Picture:
    noise = cv2.randn(np.empty((*size[::-1], 3), np.int16), (0,) * 3, (NOISE,) * 3)
    return cv2.add(cv2.resize(picture, size), noise, dtype=cv2.CV_8U)


def cpu_seconds(server: Appliance) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def from_disk(frames: Path, data: Path) -> float:
    with Appliance(data, camera=str(frames)) as server:
        server.ready()
        began = cpu_seconds(server)
        while not server.state["recording_ended"]:
            time.sleep(2)
        return cpu_seconds(server) - began


def from_a_phone(frames: Path, data: Path) -> float:
    pin = new_pin(data)
    with Appliance(data, options=LOOPBACK) as server:
        server.ready(pin)
        with closing(PairedPhone(server, data)) as phone:
            began, read = cpu_seconds(server), False
            for n, file in enumerate(sorted(frames.glob("*.jpg"))):
                due = time.monotonic() + 1 / FPS
                phone.send(file.read_bytes())
                if n % (2 * FPS) == 0:
                    read |= bool(server.state["board"])
                time.sleep(max(0, due - time.monotonic()))
            assert read, "No board was read, so the figure would mean nothing."
            return cpu_seconds(server) - began


def bytes_a_second(pictures: list[Picture], folder: Path, seconds: int) -> float:
    camera, pin = FakeCamera(folder / "camera.y4m", pictures[0]), new_pin(folder)
    camera.show(*pictures)
    with Appliance(folder, options=LOOPBACK) as server, sync_playwright() as playwright:
        server.ready(pin)
        chromium = next(filter(None, map(shutil.which, NAMES)), None)
        with playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *camera.flags]) as browser:
            page = browser.new_page(ignore_https_errors=True, viewport={"width": 360, "height": 740})
            page.add_init_script(COUNT_BYTES)
            page.goto("https://127.0.0.1:{port}{path}".format(**server.ask("/api/camera/phone", {})))
            while not server.state["calibration"]["phone_paired"]:
                time.sleep(0.2)
            server.ask("/api/camera/follow", {})
            time.sleep(15)
            page.evaluate("window.sent = 0")
            time.sleep(seconds)
            return page.evaluate("window.sent") / seconds


@click.command(help=__doc__)
@click.option("--frames", default=60, show_default=True)
@click.option("--seconds", default=60, show_default=True, help="How long the bytes are counted, for each table.")
def main(frames: int, seconds: int) -> None:
    demo = groupby(open_recording(DEMO / "rendered.mp4").frames(print), lambda frame: int(frame.at * FPS))
    pictures = [next(same).picture() for _, same in islice(demo, frames)]
    with TemporaryDirectory() as scratch:
        folders = [Path(scratch, name) for name in ("frames", "disk", "phone", "still", "busy")]
        for folder in folders:
            folder.mkdir()
        for n, picture in enumerate(pictures):
            cv2.imwrite(str(folders[0] / f"{n:04}.jpg"), noisy(picture, SIZE), [cv2.IMWRITE_JPEG_QUALITY, 85])
        size = sum(file.stat().st_size for file in folders[0].iterdir()) / len(pictures)
        (folders[0] / "recording.toml").write_text(f"fps = {FPS}")
        disk, phone = from_disk(folders[0], folders[1]), from_a_phone(folders[0], folders[2])
        click.echo(f"{len(pictures)} frames of {size / 1e6:.1f} MB: {disk:.1f} CPU seconds from disk,", nl=False)
        click.echo(f" {phone:.1f} from a phone, which is {phone / disk:.2f} times as much.")

        still = bytes_a_second([noisy(pictures[-1], BROWSERS_SIZE) for _ in range(7)], folders[3], seconds)
        busy = bytes_a_second(
            [noisy(each, BROWSERS_SIZE) for each in pictures[:: len(pictures) // 7]], folders[4], seconds
        )
        click.echo(f"A still table sends {still / 1e3:.0f} kB/s and a busy one {busy / 1e3:.0f}: {still / busy:.1%}.")


if __name__ == "__main__":
    main()
