"""Puts the routes together. docs/api.md is their reference."""

import mimetypes
from collections.abc import Callable

from flask import Flask, Response, jsonify
from flask_wtf.csrf import CSRFError  # type: ignore[import-untyped]
from werkzeug.exceptions import HTTPException

from tableside.app.app import App
from tableside.app.errors import Busy, NeedsPin, NotAllowed, NotFound, Stale, Unavailable, Unpaired
from tableside.bundled import WEB
from tableside.errors import NoWinner, TablesideError
from tableside.night.names import LONGEST_NAME
from tableside.night.state import Objection
from tableside.poker.rulings.ruling import Irregular
from tableside.server.camera import phone
from tableside.server.camera import routes as camera
from tableside.server.chips import routes as chips
from tableside.server.common import limits
from tableside.server.common.guards import guard
from tableside.server.common.sign_in import Access
from tableside.server.history import routes as history
from tableside.server.night import routes as night
from tableside.server.rules import routes as rules
from tableside.server.season import routes as season
from tableside.server.secure import SecurePort
from tableside.server.table import routes as table

_STATUSES: dict[type[TablesideError], int] = {
    NeedsPin: 401,
    Unpaired: 401,
    NotAllowed: 403,
    NotFound: 404,
    Stale: 409,
    NoWinner: 422,
    Busy: 429,
    Unavailable: 503,
}
_Answer = tuple[Response, int, list[tuple[str, str]]]


def create_site(
    app: App,
    *,
    host: str,
    home_address: Callable[[], str | None] = lambda: None,
    port: int = 80,
    secure: SecurePort | None = None,
) -> Flask:
    """`host` is the name or address that the server listens on. Phones find it at `home_address`, if at all."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses a module.
    site = Flask(__name__, static_folder=WEB / "static", template_folder=WEB / "templates")
    site.config.update(HOME_ADDRESS=home_address, PLAIN_PORT=port, SECURE_PORT=secure)
    site.jinja_env.globals.update(limits=limits, longest_name=LONGEST_NAME)
    guard(site, host)
    Access(site, app.loop)
    site.register_error_handler(TablesideError, _refused)
    site.register_error_handler(CSRFError, _no_token)
    site.register_error_handler(HTTPException, _failed)
    for routes in (table, night, history, season, rules, camera, phone, chips):
        routes.register(site, app)
    return site


def _refused(error: TablesideError) -> _Answer:
    may_stand = {"may_stand": True} if isinstance(error, Irregular | Objection) else {}
    headers = [("Retry-After", "2")] if isinstance(error, Busy) else []
    return jsonify(error=str(error), **may_stand), _STATUSES.get(type(error), 400), headers


def _no_token(error: HTTPException) -> _Answer:
    return jsonify(error=f"{error.description} Get one from /api/token, and keep its cookie.", token=False), 403, []


def _failed(error: HTTPException) -> _Answer:
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return jsonify(error=error.description), error.code or 500, headers
