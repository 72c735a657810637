"""The night's page and routes. docs/api.md is their reference."""

from flask import Flask, Response, jsonify, render_template, request

from tableside.app.app import App
from tableside.app.errors import Repeated
from tableside.app.night.actions import ACTIONS
from tableside.app.night.tonight import blind_schedule
from tableside.poker.money import CENTS
from tableside.server.common.bodies import parse_body, served
from tableside.server.common.sign_in import caller, for_anyone, for_players
from tableside.server.night.view import NightView, cash_json, clock_json, levels_json, record_json, tournament_json


def register(site: Flask, app: App) -> None:
    app.loop.add_view(NightView())
    site.register_error_handler(Repeated, lambda error: (jsonify(error=str(error), done=True), 409))

    @site.get("/night")
    @for_anyone
    def night_page() -> str:
        return render_template("night.html")

    @site.get("/clock")
    @for_anyone
    def clock_page() -> str:
        return render_template("clock.html")

    @site.post("/api/night")
    @for_players
    def change_night() -> Response:
        return served(app.night.perform(parse_body(ACTIONS), caller()))

    @site.get("/api/night/clock")
    @for_anyone
    def night_clock() -> Response:
        return jsonify(clock_json(*app.night.clock()))

    @site.get("/api/night/record")
    @for_anyone
    def night_record() -> Response:
        return jsonify(list(record_json(app.night.log())))

    @site.get("/api/night/terms")
    @for_anyone
    def night_terms() -> Response:
        cash, tournament = app.night.usual_terms()
        return jsonify(cash=cash_json(cash), tournament=tournament_json(tournament))

    @site.get("/api/night/schedule")
    @for_anyone
    def night_schedule() -> Response:
        typed = {key: request.args.get(key, "") for key in ("stack", "players", "hours")}
        levels = blind_schedule(request.args.getlist("chip"), antes="antes" in request.args, **typed)
        return jsonify(levels_json(levels))

    @site.get("/api/night/deal")
    def night_deal() -> Response:
        return jsonify({way: CENTS.texts(split) for way, split in app.night.prize_deals(request.args).items()})
