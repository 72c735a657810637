"""The house rules and the house's notes. docs/api.md is their reference."""

from flask import Flask, Response, jsonify, render_template

from tableside.app.app import App
from tableside.app.rules import RulesChange
from tableside.night.notes import LONGEST_NOTE, MOST_NOTES
from tableside.night.terms import Cash
from tableside.poker.games.explain import explain
from tableside.server.common.bodies import answered, parse_body
from tableside.server.common.sign_in import for_anyone
from tableside.server.night.view import cash_json
from tableside.server.rules.view import rules_json
from tableside.server.season.view import snack_scale


def register(site: Flask, app: App) -> None:
    @site.get("/rules")
    @for_anyone
    def rules_page() -> str:
        return render_template("rules.html", most_notes=MOST_NOTES, longest_note=LONGEST_NOTE)

    @site.get("/api/rules")
    @for_anyone
    def house_rules() -> Response:
        house, last = app.rules.read(), app.loop.ask(lambda table: table.night.log)
        return jsonify(
            **rules_json(house.settings.house_rules),
            revision=house.revision,
            notes=house.notes.lines,
            variants=[variant.title or name for name, variant in house.settings.games.items()],
            cash=cash_json(last.night.cash if last else Cash()),
            currency=last.night.currency if last else "$",
            snacks=snack_scale(),
        )

    @site.post("/api/rules")
    def change_rules() -> Response:
        return answered(app.rules.change(parse_body(RulesChange)), house_rules())

    @site.get("/api/games/<name>")
    @for_anyone
    def rules_card(name: str) -> Response:
        game = app.rules.game(name)
        sections = [{"heading": heading, "lines": lines} for heading, lines in explain(game).items()]
        return jsonify(game=game.name, title=game.title, rules=sections)
