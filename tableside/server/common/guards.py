"""Checks that every request passes before a view sees it, and the headers that every answer carries."""

import ipaddress
import math
import socket
import threading
import time
from collections import deque

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect  # type: ignore[import-untyped]
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, TooManyRequests, UnsupportedMediaType

from tableside.server.common import limits

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")


class RateLimit:
    """Lets each device do something `most` times in any `minutes`. The wall clock plays no part, since a Pi's steps."""

    def __init__(self, most: int, minutes: int, why: str) -> None:
        self._most, self._seconds, self._why = most, 60 * minutes, why
        self._times: dict[str, deque[float]] = {}  # Each device's latest. The longest idle comes first.
        self._lock = threading.Lock()

    def check(self, device: str) -> None:
        times = self._times.get(device, deque())
        if len(times) == self._most and (wait := math.ceil(times[0] + self._seconds - time.monotonic())) > 0:
            raise TooManyRequests(f"{self._why} Try again in {wait} s.", retry_after=wait)

    def count(self, device: str) -> None:
        with self._lock:
            self._times[device] = self._times.pop(device, deque(maxlen=self._most))
            self._times[device].append(now := time.monotonic())
            while self._times[idlest := next(iter(self._times))][-1] < now - self._seconds:
                del self._times[idlest]


def guard(site: Flask, host: str) -> None:
    """`host` is the name or address that the server listens on."""
    machine = socket.gethostname().lower()
    names = {"localhost", host.lower(), machine, f"{machine.partition('.')[0]}.local"} - {""}
    writes = RateLimit(limits.WRITES_A_MINUTE, 1, f"One device may make {limits.WRITES_A_MINUTE} changes a minute.")
    frames = RateLimit(limits.FRAMES_A_MINUTE, 1, f"A phone may send {limits.FRAMES_A_MINUTE} frames a minute.")

    @site.before_request
    def check() -> None:
        _check_host(request.host, names)
        if request.method == "POST" and request.url_rule:
            rate = frames if request.path == limits.FRAME_PATH else writes
            rate.check(request.remote_addr or "")
            rate.count(request.remote_addr or "")
            _check_body()

    @site.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    # After `check`, since it looks for its token in a form, and parsing one would spool its files to disk.
    CSRFProtect(site)
    site.config["WTF_CSRF_SSL_STRICT"] = False  # Or a script would need a Referer over HTTPS, beside its token.


def _check_host(header: str, names: set[str]) -> None:
    """A foreign site can point a name of its own at this machine, but it cannot own an address or a local name."""
    name = header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]
    name = name.lower().removesuffix(".")
    if name not in names and not name.endswith(".localhost"):
        try:
            ipaddress.ip_address(name)
        except ValueError:
            why = f"{name[:80]!r} is not a name of this machine. Use its IP address or its .local name."
            raise BadRequest(why) from None


def _check_body() -> None:
    most = limits.most_bytes(request.path)
    request.max_content_length = most + 1
    # A body that comes in chunks must be read to be measured. An upload waits for that until the PIN is checked.
    if (request.content_length or (0 if request.path in limits.UPLOADS else len(request.get_data()))) > most:
        raise RequestEntityTooLarge(limits.too_large(request.path))
    if request.mimetype in _FORMS:
        wanted = f"the {limits.UPLOADS[request.path][0]} itself" if request.path in limits.UPLOADS else "JSON"
        raise UnsupportedMediaType(f"A form is not taken here. The body must be {wanted}.")
