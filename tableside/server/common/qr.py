"""Links that a phone can open, as QR codes. Their `url` and `qr` are None when no other machine can reach it."""

from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from flask import current_app, request


def qr_code(path: str) -> dict[str, str | None]:
    """Over plain HTTP, where no browser warns."""
    port = current_app.config["PLAIN_PORT"] if request.is_secure else urlsplit(request.host_url).port or 80
    host = _asked_host() or current_app.config["HOME_ADDRESS"]()
    return _drawn(path, host and f"http://{host}:{port}{path}")


def secure_qr_code(path: str, port: int, address: Callable[[], str | None]) -> dict[str, str | int | None]:
    host = _asked_host() or address()
    return {**_drawn(path, host and f"https://{host}:{port}{path}"), "port": port}


def _asked_host() -> str | None:
    """The TV on the Pi's own HDMI knows it by a name that would lead a phone back to itself."""
    name = urlsplit(request.host_url).hostname or "localhost"
    if name.endswith("localhost") or name in ("127.0.0.1", "::1"):
        return None
    return f"[{name}]" if ":" in name else name


def _drawn(path: str, url: str | None) -> dict[str, str | None]:
    qr = url and segno.make(url, micro=False).svg_data_uri(light="white", omitsize=True)
    return {"path": path, "url": url, "qr": qr}
