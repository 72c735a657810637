"""The routes. docs/dashboard.md is their reference."""

import secrets

from flask import Flask, Response, jsonify, render_template, request
from flask_wtf.csrf import CSRFError, generate_csrf  # type: ignore[import-untyped]
from werkzeug.exceptions import BadRequest, HTTPException, NotFound

from tableside.bundled import WEB
from tableside.errors import NoWinner, TablesideError
from tableside.night.names import LONGEST_NAME
from tableside.server import limits
from tableside.server.actions import Stale, parse_action, perform
from tableside.server.guards import guard
from tableside.server.loop import Snapshot, Stopped, TableLoop
from tableside.server.photos import Photos, ReadPhoto
from tableside.server.stream import Streams

_STATUSES: dict[type[TablesideError], int] = {Stale: 409, NoWinner: 422, Stopped: 503}


def create_app(loop: TableLoop, *, read_photo: ReadPhoto, host: str) -> Flask:
    """`read_photo` gets an upload and its name. `host` is the name or address that the server listens on."""
    app = Flask(__name__, static_folder=WEB / "static", template_folder=WEB / "templates")
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="tableside",
        SESSION_COOKIE_SAMESITE="Strict",
        WTF_CSRF_TIME_LIMIT=None,  # A token lasts as long as the server runs.
    )
    guard(app, host)
    _answer_errors_in_json(app)
    streams, photos = Streams(loop), Photos(loop, read_photo)

    @app.get("/")
    def page() -> str:
        return render_template("table.html", limits=limits, longest_name=LONGEST_NAME)

    @app.get("/api/state")
    def state() -> Response:
        return _served(loop.snapshot)

    @app.get("/api/stream")
    def stream() -> Response:
        return streams.open(request.environ.get("waitress.client_disconnected", lambda: False))

    @app.get("/api/crops/<key>")
    def crop(key: str) -> Response:
        if jpeg := loop.snapshot.crops.get(key):
            return Response(jpeg, mimetype="image/jpeg")
        raise NotFound("That card is no longer in doubt.")

    @app.get("/api/token")
    def token() -> Response:
        return jsonify(token=generate_csrf(), run=loop.run)

    @app.post("/api/actions")
    def act() -> Response:
        return _served(perform(loop, parse_action(request.get_data())))

    @app.post(limits.PHOTO_PATH)
    def photo() -> Response:
        hand = request.args.get("hand", type=int)
        if hand is None:
            raise BadRequest("hand: give the number of the hand on show, as in ?hand=1.")
        return _served(photos.show(request.get_data(), request.args.get("name", "")[:80] or "The photo", hand))

    return app


def _served(snapshot: Snapshot) -> Response:
    return Response(snapshot.text, mimetype="application/json")


def _answer_errors_in_json(app: Flask) -> None:
    @app.errorhandler(TablesideError)
    def refused(error: TablesideError) -> tuple[Response, int]:
        return jsonify(error=str(error)), _STATUSES.get(type(error), 400)

    def no_token(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=f"{error.description} Get one from /api/token, and keep its cookie."), 403

    app.register_error_handler(CSRFError, no_token)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
        headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
        return jsonify(error=error.description), error.code or 500, headers
