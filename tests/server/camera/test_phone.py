"""A phone as the camera, through its routes, the real watcher and a tracker that is told what lies there."""

import json
import socket
import ssl
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPSConnection
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import cv2
import numpy as np
import pytest
from cryptography import x509

from tableside.app.camera import sources
from tableside.app.camera.watcher import Watcher
from tableside.devices.camera import cameras, phone
from tableside.devices.camera.cameras import Camera
from tableside.server.common import limits
from tableside.server.secure import SecurePort
from tests.devices.camera.puppet import until
from tests.server.camera.tripod import knocked, oval_table
from tests.support.rig import PIN, Guest, Host, Player, Rig
from tests.support.scenes import scene

TABLE = oval_table().frame([], [])
FRAME = limits.FRAME_PATH


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


class Phone:
    def __init__(self, rig, key=None):
        self.client = rig.site.test_client()
        self.code = None if key else new_code(rig)
        self.key = key or self.client.post("/api/phone/pair", json={"code": self.code}).json["key"]
        self.headers = {"Authorization": f"Bearer {self.key}"}

    def post(self, path, **options):
        return self.client.post(path, headers=self.headers, **options)

    def send(self, picture=None, **query):
        return self.post(FRAME, data=b"" if picture is None else jpeg(picture), query_string=query)


def new_code(rig):
    return Host(rig).post("/api/camera/phone").json["path"].partition("#")[2]


@contextmanager
def started(folder, *, automatic=True, only_the_phone=False):
    seen = []
    tracker = SimpleNamespace(see=lambda frame: seen.append(frame) or scene(), busy=True)
    tracker.start_again = lambda: seen.append("start again")
    watcher = Watcher(
        Camera("none", is_automatic=automatic),
        tracker,
        on_scene=lambda _: None,
        on_status=lambda *status: rig.statuses.append(status[1]) or rig.loop.set_camera(*status),
        on_end=lambda: None,
        on_outage=lambda: seen.append("outage"),
        retry=0.02,
    )
    rig = Rig(folder=folder, camera=watcher, read_picture=lambda _: rig.spread)
    rig.seen, rig.statuses, rig.spread, rig.watcher = seen, [], scene(), watcher
    rig.secure = SecurePort("127.0.0.1", 0, folder, lambda: "192.0.2.7", only_the_phone=only_the_phone)
    rig.site.config["SECURE_PORT"] = rig.secure
    watcher.start()
    with closing(rig), closing(rig.secure):
        try:
            yield rig
        finally:
            watcher.stop()


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setattr(phone, "PATIENCE", 60)
    monkeypatch.setattr(limits, "THREADS", 4)
    with started(tmp_path) as rig:
        yield rig


def working(rig, phone, picture=TABLE):
    until(lambda: phone.send(picture).json["has_picture"] and rig.watcher.frame() and not rig.statuses[-1])


def test_frames_reach_the_tracker_and_a_still_table_needs_none(rig):
    phone = Phone(rig)
    assert phone.send().json == {"has_picture": False, "aiming": True}
    working(rig, phone)
    first = rig.watcher.frame()
    assert phone.send().json["has_picture"]
    again = until(lambda: rig.watcher.frame().at > first.at and rig.watcher.frame())
    assert again.small is first.small
    assert cv2.absdiff(again.picture(), TABLE).mean() < 3
    assert rig.state["camera"] == {"kind": "live", "problem": ""}
    assert not [path for path in rig.folder.rglob("*") if path.is_file() and b"JFIF" in path.read_bytes()]


def test_an_unpaired_phone_a_used_code_and_a_cookie_can_send_no_frame(rig, host):
    rig.night("Ann", "Bo")
    for _ in ("before pairing", "after"):
        for visitor in (Guest(rig), Player(rig, "Ann"), host, Phone(rig, "made-up"), Phone(rig, new_code(rig))):
            for path in (FRAME, f"{FRAME}?trouble=hidden", "/api/phone/aim"):
                assert visitor.post(path, data=jpeg(TABLE[:64, :64])).status_code == 401
        first = Phone(rig)
    assert Guest(rig).post("/api/phone/pair", json={"code": first.code}).status_code == 403
    assert Phone(rig, first.code).send(TABLE).status_code == 401
    assert (rig.watcher.frame(), set(rig.statuses)) == (None, {""})


def test_a_code_expires_and_gives_way_to_the_next(rig, monkeypatch):
    replaced = new_code(rig)
    new_code(rig)
    assert Guest(rig).post("/api/phone/pair", json={"code": replaced}).status_code == 403
    monkeypatch.setattr(sources, "CODE_MINUTES", 0)
    for code in (new_code(rig), ""):
        assert Guest(rig).post("/api/phone/pair", json={"code": code}).status_code == 403
    assert not rig.state["calibration"]["phone_paired"]


def test_the_phone_can_do_nothing_else(rig):
    phone = Phone(rig)
    working(rig, phone)
    phone.headers["X-CSRFToken"] = phone.client.get("/api/token").json["token"]
    assert phone.client.get("/api/camera/picture", headers=phone.headers).status_code == 401
    for path in ("/api/actions", "/api/night", "/api/camera/phone", "/api/camera/check", "/api/camera/recording"):
        assert phone.post(path, json={}).status_code == 401


def test_another_phone_or_the_host_unpairs_it(rig, host):
    first, second = Phone(rig), Phone(rig)
    assert first.send(TABLE).status_code == 401
    working(rig, second)
    assert not host.post("/api/camera/source", json={"webcam": None}).json["calibration"]["phone_paired"]
    assert second.send(TABLE).status_code == 401
    until(lambda: rig.state["camera"]["kind"] == "none")
    assert rig.watcher.frame() is None


@pytest.mark.parametrize("automatic", [True, False])
def test_it_is_still_the_camera_after_a_restart_and_no_secret_is_in_a_backup(tmp_path, automatic):
    with started(tmp_path) as rig:
        key = Phone(rig).key
        assert set(ZipFile(BytesIO(Host(rig).client.get("/api/backup").data)).namelist()) == {
            "tableside.db",
            "settings.toml",
        }
    assert key not in (tmp_path / "camera.json").read_text()
    certificate = (tmp_path / "certificate.pem").read_bytes()
    with started(tmp_path, automatic=automatic) as rig:
        assert rig.state["camera"]["kind"] == ("live" if automatic else "none")
        working(rig, Phone(rig, key))
        rig.secure.open(rig.site)
    assert (tmp_path / "certificate.pem").read_bytes() == certificate


@pytest.mark.parametrize(
    ("query", "picture", "words"),
    [
        ({"trouble": "hidden"}, None, "is locked"),
        ({"trouble": "interrupted"}, None, "for a call"),
        ({"trouble": "turned"}, None, "has turned"),
        ({}, np.rot90(TABLE), "has turned"),
        (
            {},
            np.kron(np.random.default_rng(0).integers(0, 256, (9, 16, 3), np.uint8), np.ones((48, 48, 1), np.uint8)),
            "picked up",
        ),
    ],
)
def test_a_trouble_is_told_breaks_the_view_and_mends_itself(rig, query, picture, words):
    phone = Phone(rig)
    working(rig, phone)
    rig.seen.clear()
    phone.send(picture, **query)
    until(lambda: any(words in problem for problem in rig.statuses))
    working(rig, phone, TABLE if picture is None else picture)
    assert rig.seen.count("outage") >= 2
    assert ("start again" in rig.seen) == (words not in ("is locked", "for a call"))


def test_a_lamp_or_an_arm_is_no_trouble_and_silence_is(rig, monkeypatch):
    camera = Phone(rig)
    working(rig, camera)
    for picture in (TABLE // 2, cv2.line(TABLE.copy(), (0, 0), (400, 250), (140, 160, 220), 120), knocked(TABLE, 0.01)):
        working(rig, camera, picture)
    assert set(rig.statuses) == {""}
    monkeypatch.setattr(phone, "PATIENCE", 0.1)
    until(lambda: "is not sending" in rig.state["camera"]["problem"])


def test_a_low_battery_is_told_until_it_charges(rig):
    phone = Phone(rig)
    for query, notices in [({"battery": 60}, 0), ({"battery": 15}, 1), ({}, 0)]:
        phone.send(**query)
        assert sum("battery is at 15%" in text for text in rig.wait(1)["calibration"]["notices"]) == notices


def test_frames_past_the_limits_are_refused(rig, monkeypatch):
    camera = Phone(rig)
    monkeypatch.setattr(phone, "MOST_PIXELS", 1_000_000)
    for answer, status, words in [
        (camera.post(FRAME, environ_overrides={"CONTENT_LENGTH": str(8 * 2**20 + 1)}), 413, "8 MB"),
        (camera.send(np.zeros((1001, 1000), np.uint8)), 400, "1 megapixels"),
        (camera.post(FRAME, data=cv2.imencode(".png", TABLE)[1].tobytes()), 400, "not a JPEG"),
        (camera.post(FRAME, data=jpeg(TABLE)[:3000]), 400, "truncated"),
        (camera.send(trouble="bored"), 400, "trouble"),
    ]:
        assert (answer.status_code, words in answer.json["error"]) == (status, True)
    statuses = [camera.send().status_code for _ in range(limits.FRAMES_A_MINUTE - 4)]
    assert statuses == [200] * (limits.FRAMES_A_MINUTE - 5) + [429]


def test_it_is_told_cards_only_while_it_is_being_aimed(rig):
    phone = Phone(rig)
    working(rig, phone)
    assert phone.post("/api/phone/aim").json["word"] == "Lay out cards"
    rig.spread = scene("As Kd 4c")
    assert phone.post("/api/phone/aim").json["cards"] == ["As", "Kd", "4c"]
    Host(rig).post("/api/camera/follow")
    refusal = phone.post("/api/phone/aim")
    assert (refusal.status_code, list(refusal.json), phone.send().json["aiming"]) == (409, ["error"], False)


def test_the_host_picks_a_webcam_from_those_that_are_plugged_in(rig, host, tmp_path, monkeypatch):
    (tmp_path / "v4l/by-id").mkdir(parents=True)
    (device := tmp_path / "v4l/by-id/usb-Acme_Cam-video-index0").touch()
    monkeypatch.setattr(cameras, "_DEVICES", tmp_path)
    assert host.client.get("/api/camera/source").json["webcams"] == [{"webcam": str(device), "name": "Acme Cam"}]
    assert host.post("/api/camera/source", json={"webcam": str(tmp_path / "keys.json")}).status_code == 404
    assert host.post("/api/camera/source", json={"webcam": str(device)}).status_code == 200
    until(lambda: "Acme_Cam-video-index0 did not open" in rig.state["camera"]["problem"])


def securely(rig):
    trusting = ssl.create_default_context(cafile=rig.folder / "certificate.pem")
    return closing(HTTPSConnection("127.0.0.1", rig.secure.open(rig.site), timeout=60, context=trusting))


def ask(line, path, body=None, headers=()):
    line.request("GET" if body is None else "POST", path, body, dict(headers))
    answer = line.getresponse()
    answer.data = answer.read()
    return answer


def test_the_code_leads_to_https_with_a_certificate_that_apple_takes(rig, host):
    code = host.post("/api/camera/phone").json
    assert code["url"] == f"https://192.0.2.7:{code['port']}{code['path']}"
    certificate = x509.load_pem_x509_certificate((rig.folder / "certificate.pem").read_bytes())
    names, usage = (extension.value for extension in certificate.extensions)
    assert "192.0.2.7" in map(str, names.get_values_for_type(x509.IPAddress))
    assert list(usage) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert (certificate.not_valid_after_utc - certificate.not_valid_before_utc).days <= 825
    assert (rig.folder / "certificate.pem").stat().st_mode & 0o077 == 0


def test_a_slow_handshake_holds_up_nobody_and_frames_share_one_connection(rig):
    phone, port = Phone(rig), rig.secure.open(rig.site)
    with ExitStack() as slow, securely(rig) as line:
        silent, halting = (slow.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(2))
        halting.sendall(b"\x16\x03")
        for _ in range(2):
            answer = ask(line, FRAME, jpeg(TABLE) + bytes(limits.BODY_BYTES), phone.headers)
            assert (answer.status, answer.will_close) == (200, False)
        for waiting in (silent, halting):  # Had the answers waited for them to be given up, they would be closed.
            waiting.setblocking(False)
            with pytest.raises(BlockingIOError):
                waiting.recv(1)
    with socket.create_connection(("127.0.0.1", port), 60) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"https://" in plain.recv(200)


def test_the_host_signs_in_over_https_with_a_cookie_that_stays_there(rig):
    rig.night("Ann", "Bo")
    rig.secure.open(rig.site)
    with securely(rig) as line:
        answer = ask(line, "/api/token")
        headers = {
            "Cookie": answer.headers["Set-Cookie"].split(";")[0],
            "X-CSRFToken": json.loads(answer.data)["token"],
        }
        cookie = ask(line, "/api/sign-in", json.dumps({"pin": PIN}), headers).headers["Set-Cookie"]
        invitations = json.loads(ask(line, "/api/invitations", None, {"Cookie": cookie.split(";")[0]}).data)
    assert cookie.startswith("__Host-")
    assert "Secure" in cookie
    assert invitations[0]["url"].startswith("http://192.0.2.7:80/")


def test_a_server_for_this_machine_alone_lets_only_the_phones_page_in(tmp_path):
    with started(tmp_path, only_the_phone=True) as rig:
        phone = Phone(rig)
        with securely(rig) as line:
            paths = "/phone", "/static/js/phone/main.js", "/", "/api/state", "/api/token", "/tv"
            assert [ask(line, path).status for path in paths] == [200, 200, 403, 403, 403, 403]
            assert ask(line, FRAME, b"", phone.headers).status == 200
