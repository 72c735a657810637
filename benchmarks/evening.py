"""A full room, on the real command: a camera phone, 40 phones that sleep and wake, ten large photos, then bad uploads.

Run it as `python -m benchmarks.evening`, on Linux. Memory is the resident size of all the server's processes.
"""

import json
import random
import socket
import statistics
import struct
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from io import BytesIO
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import cv2
import numpy as np
from PIL import Image

from tableside.bundled import DEMO
from tableside.devices.recording.recordings import open_recording
from tableside.store.keys import new_pin
from tests.support.appliance import Appliance, PairedPhone
from tests.support.staging import showdown_picture

PHONES, CONNECTIONS = 40, 6
AWAKE_OR_ASLEEP, BETWEEN_PHOTOS = (10, 40), 30  # seconds


def megabytes(pid: int | str) -> float:
    with suppress(OSError):
        children = [
            child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
        ]
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 1e6 + sum(map(megabytes, children))
    return 0


def photo(kind: str, width: int, **options: object) -> bytes:
    picture = cv2.resize(showdown_picture(), (width, width * 3 // 4))
    Image.fromarray(picture[..., ::-1]).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def bad_uploads() -> dict[str, tuple[str, bytes]]:
    row = bytearray(cv2.imencode(".png", np.zeros((1, 1), np.uint8))[1])
    row[16:20] = struct.pack(">I", 90_000_000)
    row[29:33] = struct.pack(">I", zlib.crc32(row[12:29]))
    Image.new("RGB", (11_000, 9000)).save(webp := BytesIO(), "WEBP", method=0)
    with ZipFile(workbook := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(500_000_000))
    return {
        "A PNG of 90,000,000 by 1": ("photo", bytes(row)),
        "A 99-megapixel WebP": ("photo", webp.getvalue()),
        "A 99-megapixel 16-bit PNG": (
            "photo",
            cv2.imencode(".png", np.zeros((9000, 11_000, 3), np.uint16))[1].tobytes(),
        ),
        "A photo of 31 MB": ("photo", bytes(31 * 2**20)),
        "A workbook that unpacks to 500 MB": ("season/import", workbook.getvalue()),
    }


class Room:
    def __init__(self, server: Appliance) -> None:
        self.server, self.ended, self.peak, self.taps = server, threading.Event(), 0.0, []

    def watch_memory(self) -> None:
        while not self.ended.wait(0.05):
            now = megabytes(self.server.process.pid)  # It takes a while, in which the peak may be reset.
            self.peak = max(self.peak, now)

    def deal(self, camera: PairedPhone, frames: list[bytes], fps: float) -> None:
        for jpeg in cycle(frames):
            due = time.monotonic() + 1 / fps
            camera.send(jpeg)
            if self.ended.wait(max(0, due - time.monotonic())):
                return

    def tap(self) -> None:
        for action in cycle(("sit-out", "come-back")):
            began = time.perf_counter()
            self.server.ask("/api/night", {"action": action, "name": "Di"})
            self.taps.append(time.perf_counter() - began)
            if self.ended.wait(0.4):
                return

    def phone(self, rng: random.Random) -> None:
        """Asleep, it reads nothing and closes nothing."""
        while not self.ended.is_set():
            lines = [socket.create_connection(("127.0.0.1", self.server.port), 60) for _ in range(CONNECTIONS)]
            lines[0].sendall(b"GET /api/stream HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert b" 200 " in lines[0].recv(20), "A phone was turned away."
            sleeps_at = time.monotonic() + rng.uniform(*AWAKE_OR_ASLEEP)
            while time.monotonic() < sleeps_at and not self.ended.is_set():
                assert lines[0].recv(2**16), "A stream ended."
            self.ended.wait(rng.uniform(*AWAKE_OR_ASLEEP))
            for line in lines:
                line.close()

    def upload(self, route: str, data: bytes, *, signed_in: bool = True) -> tuple[int, str]:
        path = f"/api/{route}?hand={self.server.state['hand']}"
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=200)) as connection:
            with suppress(ConnectionError):  # A refusal comes before the body has been sent.
                connection.request("POST", path, data, self.server.headers if signed_in else {})
            response = connection.getresponse()
            return response.status, json.load(response).get("error", "")


def evening(room: Room, photos: list[bytes], bad: dict[str, tuple[str, bytes]]) -> None:
    server = room.server
    while server.state["status"] != "final":
        time.sleep(0.5)
    first = megabytes(server.process.pid)
    read = 0
    for data in photos:
        status, error = room.upload("photo", data)
        assert status in (200, 409), error  # The camera may have begun another hand while the photo was read.
        if status == 200:  # A photo on show holds the camera off.
            read, state = read + 1, server.state
            server.ask("/api/actions", {"action": "next", "hand": state["hand"], "step": state["step"]})
        time.sleep(BETWEEN_PHOTOS)
    last, taps = megabytes(server.process.pid), list(room.taps)
    print(f"{server.state['hand']} hands, and {len(photos)} photos read, of which {read} were in time for theirs.")
    print(f"{first:.0f} MB after the first hand, {room.peak:.0f} at the peak, and {last:.0f} at the end.")
    median, slow = statistics.median(taps), statistics.quantiles(taps, n=100)[-1]
    print(f"{len(taps)} taps: median {1000 * median:.0f} ms, 99th percentile {1000 * slow:.0f} ms.")

    for what, (route, data) in bad.items():
        room.peak, began = 0, time.perf_counter()
        status, error = room.upload(route, data)
        took = time.perf_counter() - began
        time.sleep(0.2)
        print(f"{what}: {status} in {took:.1f} s, at {room.peak:.0f} MB. {error}")
    room.peak, began, large = 0, time.perf_counter(), bytes(29 * 2**20)
    with ThreadPoolExecutor(10) as guests:
        answers = {
            status for status, _ in guests.map(lambda _: room.upload("photo", large, signed_in=False), range(10))
        }
    took = time.perf_counter() - began
    time.sleep(0.2)
    print(f"Ten uploads at once with no PIN: {answers} in {took:.1f} s, at {room.peak:.0f} MB.")


def main() -> None:
    demo = [
        (frame.at, cv2.imencode(".jpg", frame.picture())[1].tobytes())
        for frame in open_recording(DEMO / "rendered.mp4").frames(print)
    ]
    frames, fps = [jpeg for _, jpeg in demo], 1 / demo[1][0]
    photos = [photo("JPEG", 8000, quality=95)] * 8 + [
        photo("WEBP", 5656, method=0),
        photo("PNG", 5656, compress_level=1),
    ]
    bad = bad_uploads()
    with TemporaryDirectory() as folder:
        pin = new_pin(Path(folder))
        with Appliance(folder, options=["--host", "127.0.0.1"]) as server, ThreadPoolExecutor(PHONES + 3) as threads:
            server.ready(pin)
            night = {"date": "2026-12-25", "kind": "cash", "mode": "cards", "names": ["Ann", "Bo", "Cy", "Di"]}
            server.ask("/api/night", {"action": "start", "night": None, "step": 0, **night})
            room = Room(server)
            work = [
                threads.submit(room.watch_memory),
                threads.submit(room.deal, PairedPhone(server, Path(folder)), frames, fps),
                threads.submit(room.tap),
            ]
            work += [threads.submit(room.phone, random.Random(n)) for n in range(PHONES)]
            try:
                evening(room, photos, bad)
            finally:
                room.ended.set()
            for each in work:
                each.result()


if __name__ == "__main__":
    main()
