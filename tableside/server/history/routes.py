"""Earlier nights and hands, and backups. docs/api.md is their reference."""

from datetime import date

from flask import Flask, Response, jsonify, render_template, request, send_file

from tableside.app.app import App
from tableside.app.history import exports
from tableside.app.history.edits import Revision
from tableside.errors import TablesideError
from tableside.night.spreadsheets.writing import ledger_csv
from tableside.referee.table.night_log import REFUSED
from tableside.server.common import limits
from tableside.server.common.bodies import answered, attachment, parse_body, served, upload
from tableside.server.common.sign_in import for_anyone
from tableside.server.history.recap import highlights_json, recap_json
from tableside.server.history.view import draft_json, hand_json, ledger_json, night_json, page_json
from tableside.store.log import HIGHEST

_N = f"<int(max={HIGHEST}):number>"


def register(site: Flask, app: App) -> None:
    history = app.history
    app.loop.add_view(lambda table: {"highlights": highlights_json(history.tonight.of(table))})

    @site.get("/history")
    @for_anyone
    def history_page() -> str:
        return render_template("history.html")

    @site.get("/api/history/nights")
    @for_anyone
    def nights() -> Response:
        page, below = history.nights(_below())
        return jsonify(nights=list(map(night_json, page)), below=below)

    @site.get(f"/api/history/nights/{_N}")
    @for_anyone
    def past_night(number: int) -> Response:
        log, summary = history.night(number)
        return jsonify(ledger_json(log, summary) | {"page": page_json(*history.hands(_below(), of=log))})

    @site.get(f"/api/history/nights/{_N}/recap")
    @for_anyone
    def recap(number: int) -> Response:
        log, summary, notables, hands = history.recap(number)
        return jsonify(recap_json(ledger_json(log, summary), log.night, notables, hands))

    @site.get("/api/history/hands")
    @for_anyone
    def hands() -> Response:
        return jsonify(page_json(*history.hands(_below())))

    @site.get(f"/api/history/hands/{_N}")
    @for_anyone
    def past_hand(number: int) -> Response:
        hand = history.hand(number)
        return jsonify(**hand_json(hand), no_phh=exports.why_no_phh(hand.past))

    @site.post(f"/api/history/hands/{_N}")
    def correct_hand(number: int) -> Response:
        asked = parse_body(Revision)
        draft = app.corrections.draft(number, asked)
        preview = jsonify(draft_json(draft))
        return answered(app.corrections.save(draft), preview) if asked.save else preview

    @site.get(f"/api/history/hands/{_N}.phh")
    @for_anyone
    def hand_phh(number: int) -> Response:
        return attachment(exports.hand_phh(history.hand(number).past), f"hand-{number}.phh", "text/plain")

    @site.get(f"/api/history/nights/{_N}.phhs")
    @for_anyone
    def night_phh(number: int) -> Response:
        log, _ = history.night(number)
        text, left_out = exports.night_phh(history.all_hands(of=log))
        response = attachment(text, f"night-{log.night.date}.phhs", "text/plain")
        response.headers["Hands-Left-Out"] = str(left_out)
        return response

    @site.get(f"/api/history/nights/{_N}.csv")
    @for_anyone
    def night_ledger(number: int) -> Response:
        log, _ = history.night(number)
        if log.refused:
            raise TablesideError(REFUSED)
        return attachment(ledger_csv(log.night), f"ledger-{log.night.date}.csv", "text/csv")

    @site.get(limits.BACKUP_PATH)
    def download_backup() -> Response:
        name = f"tableside-{date.today().isoformat()}.zip"
        response = send_file(app.archive.pack(), as_attachment=True, download_name=name)
        response.headers["Cache-Control"] = "no-store"
        return response

    @site.post(limits.BACKUP_PATH)
    def restore_backup() -> Response:
        if request.args.get("replace") != "everything":
            raise TablesideError("Restoring replaces every night, hand and setting. Confirm with ?replace=everything.")
        return served(app.archive.restore(upload()))


def _below() -> int:
    return max(0, min(request.args.get("below", HIGHEST, int), HIGHEST))
