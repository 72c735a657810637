"""Checks that every request passes before a view sees it, and the headers that every answer carries."""

import ipaddress
import math
import socket
import threading
import time
from collections import deque
from collections.abc import Callable

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFProtect  # type: ignore[import-untyped]
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, TooManyRequests, UnsupportedMediaType

from tableside.server import limits

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")


class WriteLimit:
    """Counts each device's writes over the last minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._writes: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def count(self, device: str) -> None:
        with self._lock:
            now = self._clock()
            while self._writes and self._writes[0][0] <= now - 60:
                self._writes.popleft()
            times = [at for at, writer in self._writes if writer == device]
            if len(times) >= limits.WRITES_A_MINUTE:
                wait = math.ceil(times[0] + 60 - now)
                why = f"One device may make {limits.WRITES_A_MINUTE} changes a minute. Try again in {wait} s."
                raise TooManyRequests(why, retry_after=wait)
            self._writes.append((now, device))


def guard(app: Flask, host: str) -> None:
    """`host` is the name or address that the server listens on."""
    machine = socket.gethostname().lower()
    names = {"localhost", host.lower(), machine, f"{machine.partition('.')[0]}.local"} - {""}
    writes = WriteLimit()

    @app.before_request
    def check() -> None:
        _check_host(request.host, names)
        if request.method == "POST" and request.url_rule:
            writes.count(request.remote_addr or "")
            _check_body()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    # After `check`, since it looks for its token in a form, and parsing one would spool its files to disk.
    CSRFProtect(app)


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
    request.max_content_length = limits.most_bytes(request.path)
    if (request.content_length or 0) > request.max_content_length:
        raise RequestEntityTooLarge(limits.too_large(request.path))
    if request.mimetype in _FORMS:
        wanted = "the photo itself, as image/jpeg or the like" if request.path == limits.PHOTO_PATH else "JSON"
        raise UnsupportedMediaType(f"A form is not taken here. The body must be {wanted}.")
