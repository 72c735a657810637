"""Real streams on loopback."""

import time
from contextlib import closing
from io import BytesIO
from unittest import mock

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tableside.devices import jpeg
from tableside.devices.camera import capture, mjpeg
from tableside.devices.camera.addresses import parse_address
from tableside.devices.camera.cameras import choose_camera
from tableside.devices.camera.sensors import CameraFault, CameraMoved
from tableside.devices.camera.settings import CameraSettings
from tableside.errors import TablesideError
from tableside.server.certificate import tls_context
from tests.support.streaming import PASSWORD, PhoneCamera


def grey(level, size=(120, 160)):
    return cv2.imencode(".jpg", np.full((*size, 3), level, np.uint8))[1].tobytes()


@pytest.fixture
def phone():
    with closing(PhoneCamera(grey(40))) as phone:
        yield phone


def opened(url):
    return closing(choose_camera("auto", CameraSettings(url=url)).open(lambda _: None))


def frames(feed, most=50):
    return [feed.frame() for _ in range(most)]


def test_only_the_newest_frame_is_decoded_and_at_its_own_size(phone):
    with opened(phone.url) as feed, mock.patch.object(mjpeg, "jpeg_frame", wraps=mjpeg.jpeg_frame) as decoded:
        assert feed.frame().small.mean() == pytest.approx(40, abs=3)
        phone.jpeg = grey(200, (160, 120))
        time.sleep(0.5)
        frame = feed.frame()
    assert (frame.width, frame.height, frame.small.mean()) == (120, 160, pytest.approx(200, abs=3))
    assert decoded.call_count == 2


@pytest.mark.parametrize(("trouble", "words"), [("stalled", "stopped"), ("cut", "stopped"), ("frozen", "frozen")])
def test_a_stream_that_stops_or_repeats_is_a_fault(phone, monkeypatch, trouble, words):
    monkeypatch.setattr(mjpeg, "FROZEN_AFTER", 0.3)
    with opened(phone.url) as feed:
        feed.frame()
        setattr(phone, trouble, True)
        monkeypatch.setattr(mjpeg, "FRAME_PATIENCE", 0.3 if trouble == "stalled" else 30)
        with pytest.raises(CameraFault, match=words):
            frames(feed, 5)


def test_a_stream_that_is_frozen_from_the_start_gives_no_frame(phone, monkeypatch):
    monkeypatch.setattr(mjpeg, "FROZEN_AFTER", 0.3)
    phone.frozen = True
    with opened(phone.url) as feed, pytest.raises(CameraFault, match="frozen"):
        feed.frame()


@pytest.mark.parametrize(
    ("path", "password", "secure"),
    [("bare", PASSWORD, False), ("shot.jpg", PASSWORD, False), ("video", "a#b/c?d@e", False), ("video", "é", True)],
)
def test_streams_as_apps_serve_them_and_hosts_type_them(tmp_path, path, password, secure):
    phone = PhoneCamera(grey(40), password=password, tls=secure and tls_context(tmp_path, []))
    with closing(phone), opened(phone.home + path) as feed:
        assert [frame.width for frame in frames(feed, 2)] == [160, 160]


def test_a_refusal_names_its_cause_and_never_the_password(phone, capfd):
    for url, cause in [
        (phone.home, "is a web page"),
        (phone.home + "vidoe", "answered 404"),
        (phone.url.replace("host:", "guest:"), "refused the name or the password"),
        (phone.url.replace(f"host:{PASSWORD}@", ""), "wants a name and a password"),
        (phone.url.replace("http", "https"), "Try http://"),
        (phone.url.replace("http", "ftp"), "starts with http://"),
        (phone.url[7:], "starts with http://"),
    ]:
        with pytest.raises(TablesideError, match=cause) as refusal:
            choose_camera(url, CameraSettings()).open(lambda _: None)
        assert PASSWORD not in str(refusal.value)
    assert PASSWORD not in "".join(capfd.readouterr()) + repr(CameraSettings(url=phone.url))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("HTTP://192.168.1.2:8080/video", ("http://192.168.1.2:8080/video", "", "")),
        ("http://cam.local/v?user=a@b.org", ("http://cam.local/v?user=a@b.org", "", "")),
        ("rtsp://admin:12/34#@cam:554/h264", ("rtsp://cam:554/h264", "admin", "12/34#")),
        ("rtsp://admin:p@ss/1@10.0.0.9", ("rtsp://10.0.0.9", "admin", "p@ss/1")),
        ("http://me:a%23b@cam/vidéo#top", ("http://cam/vid%C3%A9o", "me", "a#b")),
        ("http://me:100%@[fe80::1]:80/v?to=a@b.org", ("http://[fe80::1]:80/v?to=a@b.org", "me", "100%")),
    ],
)
def test_addresses(typed, parts):
    address = parse_address(typed)
    assert (address.url, address.user, address.password) == parts
    assert parse_address(address.url_with_login) == address


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 3000), st.sampled_from([b"", b"\r\n--b\r\nContent-Type: image/jpeg\r\n\r\n", b"\xff\xd9\xff"]))
def test_jpegs_are_found_however_the_stream_is_cut_up(step, between):
    Image.new("RGB", (16, 16)).save(file := BytesIO(), "JPEG", comment=grey(9, (8, 8)))  # As a thumbnail lies.
    pictures = [grey(40), file.getvalue(), grey(90)]
    data = between + between.join(pictures)
    assert list(jpeg.split((data[n : n + step] for n in range(0, len(data), step)), 10**6)) == pictures


def video(path, picture, frames):
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), 10, picture.shape[1::-1])
    for _ in range(frames):
        writer.write(picture)
    writer.release()
    return path.read_bytes()


def test_a_codecs_still_picture_is_not_frozen_and_its_turn_is_not_squashed(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "FROZEN_AFTER", 0.2)
    table = cv2.rectangle(np.full((120, 160, 3), 40, np.uint8), (20, 20), (50, 60), (255, 255, 255), -1)
    wide, tall = video(tmp_path / "a.ts", table, 300), video(tmp_path / "b.ts", np.rot90(table).copy(), 300)
    showing = [wide]

    def play():
        playing, at = None, 0
        while not phone.cut:
            step = 188 * (10 if playing else 200)  # Whole packets, and at first enough for FFmpeg to make out.
            if playing is not showing[0]:
                playing, at = showing[0], 0
            yield playing[at : (at := at + step)]
            time.sleep(0.1)

    with closing(PhoneCamera(b"", password="a#b")) as phone:
        phone.video = play
        with opened(phone.home + "codec") as feed:
            assert {(frame.width, frame.height) for frame in frames(feed, 5)} == {(160, 120)}
            showing[0] = tall
            with pytest.raises(CameraMoved, match="turned"):
                frames(feed)
