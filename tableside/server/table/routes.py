"""The table's pages, the state that their scripts fill them from, and the hand on show."""

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import BadRequest, NotFound

from tableside.app.app import App
from tableside.app.table.actions import ACTIONS
from tableside.server.common import limits
from tableside.server.common.bodies import parse_body, served, upload
from tableside.server.common.qr import qr_code
from tableside.server.common.sign_in import caller, for_anyone, for_players
from tableside.server.common.stream import Streams
from tableside.server.table import sound_routes
from tableside.server.table.view import describe


def register(site: Flask, app: App) -> None:
    app.loop.add_view(describe)
    streams = Streams(app.loop)
    sound_routes.register(site, app)

    @site.get("/")
    @for_anyone
    def table_page() -> str:
        return render_template("table.html")

    @site.get("/tv")
    @for_anyone
    def tv_page() -> str:
        return render_template("tv.html")

    @site.get("/overlay")
    @for_anyone
    def overlay_page() -> str:
        return render_template("overlay.html")

    @site.get("/play")
    @for_anyone
    def play_page() -> str:
        return render_template("play.html")

    @site.get("/api/state")
    @for_anyone
    def state() -> Response:
        return served(app.loop.snapshot)

    @site.get("/api/stream")
    @for_anyone
    def stream() -> Response:
        return streams.open()

    @site.get("/api/crops/<key>")
    @for_anyone
    def crop(key: str) -> Response:
        if jpeg := app.loop.snapshot.crops.get(key):
            return Response(jpeg, mimetype="image/jpeg")
        raise NotFound("That card is no longer in doubt.")

    @site.get("/api/address")
    @for_anyone
    def address() -> Response:
        return jsonify(qr_code("/"))

    @site.post("/api/actions")
    @for_players
    def act() -> Response:
        return served(app.act(parse_body(ACTIONS), caller()))

    @site.post(limits.PHOTO_PATH)
    def photo() -> Response:
        hand = request.args.get("hand", type=int)
        if hand is None:
            raise BadRequest("hand: give the number of the hand on show, as in ?hand=1.")
        return served(app.photos.show(upload, request.args.get("name", "")[:80] or "The photo", hand))
