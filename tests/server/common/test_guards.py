import re
import socket
import time

import pytest
from werkzeug.exceptions import TooManyRequests

from tableside.server.common import limits
from tableside.server.common.guards import RateLimit
from tests.support.rig import Host

NEXT = {"action": "next", "hand": 1}
MACHINE = socket.gethostname()


@pytest.mark.parametrize(
    "name", ["localhost:8000", "127.0.0.1", "[::1]:80", "192.168.1.20:8000", MACHINE, f"{MACHINE.split('.')[0]}.local."]
)
def test_this_machines_own_names_are_taken(host, name):
    assert host.client.get("/api/state", headers={"Host": name}).status_code == 200


@pytest.mark.parametrize("name", ["example.com", "localhost.example.com", "127.0.0.1.example.com", "other-pi.local"])
@pytest.mark.parametrize("path", ["/", "/api/state"])
def test_a_foreign_host_is_refused(host, name, path):
    refusal = host.client.get(path, headers={"Host": name})
    assert refusal.status_code == 400
    assert name in refusal.json["error"]


def test_every_write_needs_this_browsers_token(rig, host):
    writes = [re.sub("<.*?>", "1", rule.rule) for rule in rig.site.url_map.iter_rules() if "POST" in rule.methods]
    writes = [path for path in writes if not path.startswith("/api/phone/")]  # No cookie counts there.
    assert writes
    for path in writes:
        for headers in ({}, Host(rig).headers, {"X-CSRFToken": "made.up"}):
            refusal = host.client.post(path, json=NEXT, headers=headers)
            assert refusal.status_code == 403
            assert "/api/token" in refusal.json["error"]


def test_a_token_outlasts_an_evening(host, monkeypatch):
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(time.time()) + 24 * 3600)
    assert host.act("next").status_code == 200


def test_writes_are_limited_for_each_device_and_reads_are_not(host):
    statuses = [host.post("/api/actions", json=NEXT).status_code for _ in range(limits.WRITES_A_MINUTE)]
    assert statuses == [200] * (limits.WRITES_A_MINUTE - 1) + [429]  # Signing in was one.
    assert 0 < int(host.act("next").headers["Retry-After"]) <= 60
    assert host.post("/api/actions", json=NEXT, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200
    assert {host.client.get("/api/state").status_code for _ in range(10)} == {200}


@pytest.mark.parametrize("step", [-5 * 3600, 5 * 3600])
def test_a_limit_lasts_its_minutes_however_the_clock_steps(monkeypatch, step):
    limit, now, wall = RateLimit(3, 1, "Too many."), time.monotonic(), time.time()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for _ in range(3):
        limit.count("phone")
    monkeypatch.setattr(time, "time", lambda: wall + step)
    now += 50.5
    with pytest.raises(TooManyRequests, match="Try again in 10 s"):
        limit.check("phone")
    now += 10
    limit.check("phone")


def test_the_page_may_load_nothing_inline_or_from_elsewhere(host):
    policy = host.client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'self'", "'none'", "data:"}


def test_an_unknown_route_or_method_gets_json(host):
    answers = [host.client.get("/api/nothing"), host.client.get("/api/actions"), host.post("/api/state")]
    assert [(answer.status_code, list(answer.json)) for answer in answers] == [
        (404, ["error"]),
        (405, ["error"]),
        (405, ["error"]),
    ]
