"""The big board, snack points, the freeroll and imports. docs/api.md is their reference."""

from datetime import date

from flask import Flask, Response, jsonify, render_template, request

from tableside.app.app import App
from tableside.app.errors import NotFound
from tableside.app.season.importing import BadSheet
from tableside.app.season.season import ACTIONS, Freeroll
from tableside.night.season.seasons import Seasons
from tableside.night.spreadsheets.writing import standings_csv
from tableside.server.common import limits
from tableside.server.common.bodies import answered, attachment, parse_body, served, upload
from tableside.server.common.sign_in import for_anyone
from tableside.server.season.importing import answers_in, preview_json, refusal_json, typed_year
from tableside.server.season.view import among, player_json, season_json


def register(site: Flask, app: App) -> None:
    @site.get("/season")
    @for_anyone
    def season_page() -> str:
        return render_template("season.html")

    @site.get("/api/season")
    @for_anyone
    def season() -> Response:
        seasons = app.season.read()
        return jsonify(season_json(seasons, _year_asked(seasons), request.args.get("currency")))

    @site.get("/season/player")
    @for_anyone
    def player_page() -> str:
        return render_template("player.html")

    @site.get("/api/season/player")
    @for_anyone
    def player() -> Response:
        seasons, year = app.season.read(), typed_year(request.args.get("year", "").replace("all", ""))
        if (name := seasons.spelt(request.args.get("name", "")[:100])) not in seasons.players:
            raise NotFound("Nobody of that name is on the board.")
        hands = app.season.hands_of(seasons, name, year)
        return jsonify(player_json(seasons, name, year, request.args.get("currency"), hands))

    @site.get("/api/season.csv")
    @for_anyone
    def standings() -> Response:
        seasons = app.season.read()
        year = _year_asked(seasons)
        currency = among(seasons.currencies(year), request.args.get("currency"), seasons)
        body = standings_csv(seasons.sittings(year, currency), seasons.snack_points(year))
        return attachment(body, f"standings-{year or 'all-time'}.csv", "text/csv")

    @site.post("/api/season")
    def enter() -> Response:
        action = parse_body(ACTIONS)
        return answered(app.season.enter(action), jsonify(step=action.step + 1))

    @site.post(limits.STANDINGS_PATH)
    def import_standings() -> Response | tuple[Response, int]:
        """With no `step` it is a preview."""
        try:
            read = app.season.preview_import(upload(), request.args.get("name", ""), answers_in(request.args))
        except BadSheet as error:
            return jsonify(refusal_json(error)), 400
        preview = jsonify(preview_json(read))
        if "step" not in request.args:
            return preview
        return answered(app.season.save_import(read, request.args.get("step", -1, int)), preview)

    @site.post("/api/season/freeroll")
    def start_freeroll() -> Response:
        return served(app.season.start_freeroll(parse_body(Freeroll)))


def _year_asked(seasons: Seasons) -> int | None:
    """The latest season unless told otherwise, and None for all time."""
    text = request.args.get("year", "")
    return None if text == "all" else typed_year(text) or next(iter(seasons.years), date.today().year)
