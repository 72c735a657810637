"""A phone's camera app on loopback, behind a password."""

import threading
import time
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

PASSWORD = "s3cr3t-word"


class PhoneCamera:
    """It sends `jpeg` ten times a second at /video, each with a comment that differs as a sensor's noise would.

    It may be `cut`, be `stalled` with the line left open, or be `frozen` on the same bytes. /bare has its boundary
    after each frame and no lengths, and /shot.jpg has one frame. /codec is what `video` yields.
    """

    def __init__(self, jpeg, *, password=PASSWORD, tls=None):
        self.jpeg, self.cut, self.stalled, self.frozen, self.video = jpeg, False, False, False, None
        self.password, self._numbers = password, count()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.phone, self._server.handle_error = self, lambda *_: None
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.home = f"http{'s' if tls else ''}://host:{password}@127.0.0.1:{self._server.server_port}/"
        self.url = f"{self.home}video"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def frame(self):
        return self.jpeg[:2] + b"\xff\xfe\x00\x0a%08d" % (0 if self.frozen else next(self._numbers)) + self.jpeg[2:]

    def close(self):
        self.cut = True
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        phone, stream = self.server.phone, "multipart/x-mixed-replace; boundary=frame"
        kinds = {"/": "text/html", "/video": stream, "/bare": stream, "/shot.jpg": "image/jpeg", "/codec": "video/mp2t"}
        allowed = self.headers["Authorization"] == f"Basic {b64encode(f'host:{phone.password}'.encode()).decode()}"
        status = 503 if phone.cut else 401 if not allowed else 200 if self.path in kinds else 404
        self.send_response(status)
        self.send_header("WWW-Authenticate", 'Basic realm="camera"')
        self.send_header("Content-Type", kinds.get(self.path, "text/html"))
        self.end_headers()
        with suppress(OSError):
            for part in self._parts(phone) if status == 200 else ():
                self.wfile.write(part)

    def _parts(self, phone):
        if self.path == "/shot.jpg":
            yield phone.frame()
        if self.path == "/codec":
            yield from phone.video()
        while self.path in ("/video", "/bare") and not phone.cut:
            if not phone.stalled:
                jpeg = phone.frame()
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                yield head + jpeg + b"\r\n" if self.path == "/video" else jpeg + b"\r\n--frame\r\n"
            time.sleep(0.1)

    def log_message(self, *_):
        pass
