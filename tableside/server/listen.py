"""cheroot, inside this process. It streams each request's body to the view, so no upload touches the disk."""

import errno
import selectors
import socket
import ssl
import sys
import threading
from contextlib import suppress
from typing import Any
from weakref import WeakSet
from wsgiref.types import WSGIApplication

from cheroot import wsgi
from cheroot.errors import FatalSSLAlert
from cheroot.makefile import MakeFile
from cheroot.server import HTTPConnection
from cheroot.ssl import Adapter
from werkzeug.serving import DechunkedInput

from tableside.errors import TablesideError
from tableside.server.common import limits
from tableside.server.common.stream import READER_LEFT

# A client that is cut off in mid-send never reads why. So a refused body up to this size is read and thrown away.
_MOST_DRAINED = 4 * max(map(limits.most_bytes, limits.UPLOADS))
_PIECE = 2**16
_UNANSWERED_MS = 20_000
_NOT_HTTPS = b"HTTP/1.0 400 Bad Request\r\n\r\nThis port speaks HTTPS. Start the address with https://"


class Listener:
    def __init__(self, bound: socket.socket, tls: ssl.SSLContext | None) -> None:
        self.address, self.port = bound.getsockname()[:2]
        self._server, self._closing, self._stopping = _Server(bound), threading.Event(), threading.Lock()
        if tls:
            self._server.ssl_adapter, self._server.ConnectionClass = _Tls(tls), _TlsConnection

    def serve(self, site: WSGIApplication) -> None:
        """Requests wait until `start` or `run`."""
        self._server.wsgi_app = site
        self._server.prepare()

    def start(self) -> None:
        threading.Thread(target=self._server.serve, name="server", daemon=True).start()

    def run(self) -> None:
        """Serve until Ctrl-C or `close`."""
        self.start()
        with suppress(KeyboardInterrupt):
            while not self._closing.wait(0.25):  # A signal that reaches another thread is seen between waits.
                pass
        self.close()

    def close(self) -> None:
        """Any thread may call it, and more than once."""
        self._closing.set()
        with self._stopping:
            self._server.stop()
            self._server.bound.close()


def listen(host: str, port: int, tls: ssl.SSLContext | None = None) -> Listener:
    """Take the port now, or any free one for 0."""
    if not 0 <= port < 2**16:
        raise TablesideError(f"{port} is not a port: ports run from 0 to 65535.")
    try:
        # IPv4 first, since a phone or a script given "localhost" may try nothing else.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return Listener(socket.create_server(address, family=family), tls)
    except (socket.gaierror, UnicodeError) as error:
        raise TablesideError(f"Cannot listen on {host!r}: it is not a known name or address.") from error
    except OSError as error:
        # Windows has no words for its sockets' error numbers, but the error itself has.
        said = str(error.strerror).partition(" (while")[0].lower()
        cause = "address already in use" if error.errno == errno.EADDRINUSE else said
        raise TablesideError(f"Cannot listen on {host}, port {port}: {cause}. Pick another port or host.") from error


class _Server(wsgi.Server):
    expiration_interval = 0.1  # Also how long it takes to notice a stop.
    keep_alive_conn_limit = 200  # A browser opens up to six. Any that is idle for ten seconds is closed.
    max_request_header_size = 2**18

    def __init__(self, bound: socket.socket) -> None:
        address = bound.getsockname()[:2]
        super().__init__(address, None, limits.THREADS, "tableside", request_queue_size=128, shutdown_timeout=1)
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A phone that has gone to sleep says nothing. The kernel is to keep little for it, and not for long.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * _PIECE)
        if sys.platform == "linux":
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
        self.bound, self.gateway = bound, _Gateway
        self._accepted: WeakSet[HTTPConnection] = WeakSet()

    def process_conn(self, conn: HTTPConnection) -> None:
        """A browser opens connections ahead of need. Each waits among the idle ones, and takes no thread till then."""
        if conn in self._accepted:
            super().process_conn(conn)
        else:
            self._accepted.add(conn)
            self.put_conn(conn)

    def bind(self, *_: Any, **__: Any) -> socket.socket:
        self.socket = self.bound
        return self.bound


class _Tls(Adapter):
    """cheroot's own shakes hands as it accepts, so that one slow phone would hold up all the others."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self.context = context

    def bind(self, sock: socket.socket) -> socket.socket:
        return sock

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        return self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False), {}

    def get_environ(self) -> dict[str, str]:
        return {}

    def makefile(self, *arguments: Any, **options: Any) -> Any:
        return MakeFile(*arguments, **options)


class _TlsConnection(HTTPConnection):
    def communicate(self) -> bool:
        """On a worker's thread. True puts it among the idle connections, until it has a request."""
        if self.socket.version():
            return bool(super().communicate())  # type: ignore[no-untyped-call]
        try:
            self.socket.do_handshake()
        except OSError as error:  # A browser hangs up here until its warning has been passed.
            if getattr(error, "reason", "") == "HTTP_REQUEST":
                with suppress(OSError):
                    socket.socket.recv(self.socket, _PIECE)
                    socket.socket.sendall(self.socket, _NOT_HTTPS)
            return False
        return True


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        self.env[READER_LEFT] = self._reader_left
        if self.req.chunked_read:  # cheroot's own reader would hold a whole chunk, of any size.
            self.env["wsgi.input"] = DechunkedInput(self.req.conn.rfile)
        size = int(self.env.get("CONTENT_LENGTH") or 0)
        try:
            super().respond()
        except ssl.SSLError as error:  # The reader has hung up, which cheroot would log as a fault of ours.
            raise FatalSSLAlert from error
        if self._has_much_unread() and size <= _MOST_DRAINED:
            with suppress(OSError):
                for _ in range(_MOST_DRAINED // _PIECE):
                    if not self.env["wsgi.input"].read(_PIECE):
                        break

    def start_response(self, *arguments: Any, **options: Any) -> Any:
        # To keep the connection, cheroot would read all that is left of a refused body into memory.
        self.req.close_connection |= self._has_much_unread()
        return super().start_response(*arguments, **options)

    def _has_much_unread(self) -> bool:
        return bool(self.req.chunked_read or self.req.rfile.remaining > limits.BODY_BYTES)

    def _reader_left(self) -> bool:
        """The reader of a stream sends nothing more, so anything to read is its hanging up."""
        with selectors.DefaultSelector() as selector:
            selector.register(self.req.conn.socket, selectors.EVENT_READ)
            return not self.req.server.ready or bool(selector.select(0))
