"""A camera that sends JPEGs over HTTP, as a stream or one for each request. Only the newest is ever decoded."""

import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin

from tableside.devices import jpeg
from tableside.devices.camera.addresses import Address
from tableside.devices.camera.sensors import (
    FRAME_PATIENCE,
    FROZEN_AFTER,
    MOST_STREAM_PIXELS,
    STREAM_STOPPED,
    Automatic,
    CameraFault,
    Waiting,
)
from tableside.devices.frames import FRAME_GAP, Frame, jpeg_frame
from tableside.devices.pictures import BadPicture, TooLarge

_TO_OPEN = 8.0  # Seconds.
_MOST_BYTES = 32 * 2**20
_NOT_OPEN = "The camera's stream did not open."


class NotJpeg(CameraFault):
    """It may still be a video that FFmpeg can read."""


class JpegStream(Automatic):
    def __init__(self, address: Address, waiting: Waiting) -> None:
        self._waiting, self._news = waiting, threading.Condition()
        self._newest = self._given = b""
        self._changed_at = self._heard_at = time.monotonic()
        self._fault: CameraFault | None = None
        self._is_closed = False
        threading.Thread(target=self._read, args=(address,), name="stream", daemon=True).start()
        try:
            self._next(_TO_OPEN + 1)  # The first is never given out, since the camera may be frozen on it.
        except BaseException:
            self.close()
            raise

    def frame(self) -> Frame:
        """A repeated frame is never given out, or a card flashed as the camera froze would seem to lie still."""
        began = time.monotonic()
        while time.monotonic() - began < FRAME_PATIENCE:
            data, at = self._next(FRAME_PATIENCE)
            try:
                return jpeg_frame(data, at, MOST_STREAM_PIXELS)
            except TooLarge as error:
                raise CameraFault(str(error)) from error
            except BadPicture:
                continue
        raise CameraFault("The camera's stream holds only damaged pictures. Try another quality in its app.")

    def close(self) -> None:
        self._is_closed = True

    def _next(self, patience: float) -> tuple[bytes, float]:
        began = time.monotonic()
        with self._news:
            while not self._news.wait_for(lambda: self._newest is not self._given, 0.1):
                if self._fault:
                    raise self._fault
                if self._heard_at - self._changed_at > FROZEN_AFTER:
                    raise CameraFault("The camera's picture is frozen. Check that its app is open, and in front.")
                if time.monotonic() - self._heard_at > patience:
                    raise CameraFault(STREAM_STOPPED if self._given else f"{_NOT_OPEN} It sent no JPEG picture.")
                self._waiting(time.monotonic() - began)
            self._given = self._newest
            return self._given, self._changed_at

    def _read(self, address: Address) -> None:
        try:
            for data in _jpegs(address):
                if self._is_closed:
                    return
                with self._news:
                    self._heard_at = time.monotonic()
                    if data != self._newest:
                        self._newest, self._changed_at = data, self._heard_at
                        self._news.notify()
            self._fault = CameraFault(STREAM_STOPPED)
        except CameraFault as fault:
            self._fault = fault
        except (OSError, HTTPException, ValueError) as error:
            self._fault = CameraFault(STREAM_STOPPED if self._newest else f"{_NOT_OPEN} {_cause(error, address)}")


def _jpegs(address: Address) -> Iterator[bytes]:
    opener, is_snapshot = _opener(address), True
    while is_snapshot:
        with opener.open(address.url, timeout=_TO_OPEN) as answer:
            kind = answer.headers.get_content_type()
            if kind == "text/html":
                raise CameraFault(
                    f"{_NOT_OPEN} That address is a web page. Give the video's own, which often ends in /video."
                )
            if not kind.startswith("multipart/") and "jpeg" not in kind and "jpg" not in kind:
                raise NotJpeg
            is_snapshot, pictures = kind.startswith("image/"), 0
            for data in jpeg.split(iter(partial(answer.read1, 2**18), b""), _MOST_BYTES):
                pictures += 1
                yield data
            if not pictures:
                raise jpeg.Endless
        time.sleep(is_snapshot * FRAME_GAP / 2)


def _opener(address: Address) -> request.OpenerDirector:
    # A camera on the home network makes its own certificate, so there is nothing to check that against.
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    logins = request.HTTPPasswordMgrWithDefaultRealm()
    if address.user or address.password:
        logins.add_password(None, urljoin(address.url, "/"), address.user, address.password)
    return request.build_opener(
        request.ProxyHandler({}),
        request.HTTPSHandler(context=tls),
        request.HTTPDigestAuthHandler(logins),
        request.HTTPBasicAuthHandler(logins),
    )


def _cause(error: Exception, address: Address) -> str:
    if isinstance(error, HTTPError):
        with suppress(OSError):
            error.close()
        if error.code not in (401, 403):
            return f"Its app answered {error.code}. Check the part of the address after the port."
        if address.user or address.password:
            return "Its app refused the name or the password."
        return "Its app wants a name and a password. Put NAME:PASSWORD@ after the // of the address."
    match error.reason if isinstance(error, URLError) else error:
        case socket.gaierror():
            return "No machine of that name was found. Use the number that its app shows."
        case ConnectionRefusedError():
            return "Nothing is listening at that port. Is its app running?"
        case jpeg.Endless():
            return "It sent no JPEG picture."
        case ssl.SSLError():
            return "It does not speak HTTPS. Try http:// instead."
        case ConnectionError() | HTTPException() if address.scheme == "http":
            return "It did not answer in HTTP. Try https:// or rtsp:// instead, and check the port."
    return "Nothing answered at that address. Is the camera on, and on the same Wi-Fi?"
