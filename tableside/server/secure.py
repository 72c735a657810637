"""The second port, which speaks HTTPS. A browser gives a page its camera only there."""

import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import Forbidden

from tableside.errors import TablesideError
from tableside.server.certificate import tls_context
from tableside.server.listen import Listener, listen

_PHONES_OWN = re.compile(r"/phone|/api/phone/\w+|/static/.+")


class SecurePort:
    """`address` gives the machine's on the home network. With `only_the_phone` it serves the camera's page alone."""

    def __init__(
        self, host: str, port: int, folder: Path, address: Callable[[], str | None], *, only_the_phone: bool = False
    ) -> None:
        self.address = address
        self._host, self._port, self._folder, self._only_the_phone = host, port, folder, only_the_phone
        self._listener: Listener | None = None
        self._opening = threading.Lock()

    def open(self, site: WSGIApplication) -> int:
        """Unless it is open. Gives the port's number."""
        with self._opening:
            if not self._listener:
                tls = tls_context(self._folder, [address] if (address := self.address()) else [])
                try:
                    self._listener = listen(self._host, self._port, tls)
                except TablesideError as error:
                    raise TablesideError(f"There is no HTTPS, which a phone needs (--https-port). {error}") from error
                self._listener.serve(_phones_own(site) if self._only_the_phone else site)
                self._listener.start()
            return int(self._listener.port)

    def close(self) -> None:
        with self._opening:
            if self._listener:
                self._listener.close()


def _phones_own(site: WSGIApplication) -> WSGIApplication:
    refusal = Forbidden("Only the camera phone is let in. For the other pages, start tableside with --host 0.0.0.0.")

    def serve(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        answer: WSGIApplication = site if _PHONES_OWN.fullmatch(environ["PATH_INFO"]) else refusal
        return answer(environ, start)

    return serve
