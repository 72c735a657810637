"""Learning the table's chips, and counting a photo of a player's. docs/api.md has them."""

from base64 import b64encode

import cv2
from flask import Flask, Response, jsonify, request

from tableside.app.app import App
from tableside.server.common import limits
from tableside.server.common.bodies import upload


def register(site: Flask, app: App) -> None:
    def described(pictures: dict[str, str]) -> Response:
        if not (chip_set := app.chip_set.now()):
            return jsonify(colours=[], learnt=False, alike=[], pictures={})
        return jsonify(colours=chip_set.names, learnt=bool(chip_set.looks), alike=chip_set.alike(), pictures=pictures)

    @site.get("/api/chips")
    def chip_set() -> Response:
        return described({})

    @site.post("/api/chips/learn")
    def learn_chips() -> Response:
        chips = app.chip_set.learn()
        return described({name: _inline(cv2.imencode(".jpg", chip)[1].tobytes()) for name, chip in chips.items()})

    @site.post("/api/chips/forget")
    def forget_chips() -> Response:
        app.chip_set.forget()
        return described({})

    @site.post(limits.CHIPS_PATH)
    def count_chips() -> Response:
        count = app.chip_photos.count(upload, request.args.get("name", "")[:80] or "The photo")
        return jsonify(counts=count.counts, unsure=count.unsure, total=count.total, picture=_inline(count.jpeg))


def _inline(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
