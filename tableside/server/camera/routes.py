"""The Camera page: the live view, the marks, the deck check and recordings. docs/api.md has them."""

from dataclasses import asdict

import cv2
from flask import Flask, Response, jsonify, render_template

from tableside.app.app import App
from tableside.app.camera.marking import MarksRequest
from tableside.app.inputs import Input
from tableside.devices.camera.cameras import webcams
from tableside.devices.recording import recorder
from tableside.devices.service import is_pi
from tableside.server.camera.view import deck_json, marks_json, status_json
from tableside.server.common.bodies import parse_body, served
from tableside.server.common.sign_in import for_anyone


class _Opening(Input):
    open: bool


class _Switch(Input):
    on: bool


class _Source(Input):
    webcam: str | None


class _Named(Input):
    name: str


def register(site: Flask, app: App) -> None:
    app.loop.add_view(lambda table: {"calibration": status_json(app, table)})

    @site.get("/camera")
    @for_anyone
    def camera_page() -> str:
        return render_template("camera.html")

    @site.get("/api/camera/source")
    def webcams_to_pick() -> Response:
        found = [{"webcam": device, "name": name} for device, name in webcams().items()]
        return jsonify(webcams=found, webcam=app.sources.webcam, is_pi=is_pi())

    @site.post("/api/camera/source")
    def pick_source() -> Response:
        return served(app.sources.pick(parse_body(_Source).webcam))

    @site.post("/api/camera/follow")
    def follow_play() -> Response:
        return served(app.loop.change(app.setting_up.end))

    @site.get("/api/camera/picture")
    def live_picture() -> Response:
        jpeg = cv2.imencode(".jpg", app.stills.frame().small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
        return Response(jpeg.tobytes(), mimetype="image/jpeg")

    @site.post("/api/camera/check")
    def check_picture() -> Response:
        advice, spots = app.calibration.check_picture()
        return jsonify(advice=list(map(asdict, advice)), spots=spots)

    @site.post("/api/camera/focus")
    def focus() -> Response:
        return jsonify(position=app.calibration.focus())

    @site.post("/api/camera/meter")
    def meter() -> Response:
        app.calibration.meter()
        return jsonify({})

    @site.get("/api/camera/marks")
    def marks() -> Response:
        return jsonify(marks_json(*app.calibration.marks()))

    @site.post("/api/camera/marks")
    def save_marks() -> Response:
        return served(app.calibration.mark(parse_body(MarksRequest)))

    @site.get("/api/camera/deck")
    def deck_found() -> Response:
        return jsonify(deck_json(app.deck.found()))

    @site.post("/api/camera/deck")
    def open_deck_check() -> Response:
        return served(app.deck.open() if parse_body(_Opening).open else app.deck.close())

    @site.post("/api/camera/deck/read")
    def read_spread() -> Response:
        app.deck.read_spread()
        return deck_found()

    @site.post("/api/camera/deck/undo")
    def drop_spread() -> Response:
        app.deck.drop_spread()
        return deck_found()

    @site.post("/api/camera/recording")
    def switch_recording() -> Response:
        return served(app.recordings.switch(on=parse_body(_Switch).on))

    @site.get("/api/camera/recordings")
    def recordings() -> Response:
        takes = list(map(asdict, app.recordings.recorder.takes()))
        return jsonify(recordings=takes, most_bytes=recorder.MOST_BYTES, stopped=app.recordings.stopped)

    @site.get("/api/camera/recordings/<name>")
    def download_recording(name: str) -> Response:
        response = Response(app.recordings.recorder.archive(name), mimetype="application/x-tar")
        response.headers.set("Content-Disposition", "attachment", filename=f"{name}.tar")
        return response

    @site.post("/api/camera/recordings/delete")
    def delete_recording() -> Response:
        app.recordings.recorder.delete(parse_body(_Named).name)
        return recordings()
