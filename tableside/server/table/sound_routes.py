"""The room's sound. A screen asks before it plays anything, so that two never do."""

from flask import Flask, Response, jsonify, request

from tableside.app.app import App
from tableside.app.sound import KINDS, LONGEST_ID, Choice, Sound, Speaker
from tableside.server.common.bodies import parse_body
from tableside.server.common.sign_in import caller, for_anyone


def register(site: Flask, app: App) -> None:
    sound = Sound(app.loop.store.folder)

    @site.get("/api/sound")
    @for_anyone
    def who_plays() -> Response:
        screen = request.args.get("screen", "")[:LONGEST_ID]
        kind = next((kind for kind in KINDS if kind == request.args.get("kind")), None)
        ready = Speaker(screen, kind) if screen and kind and (kind != "host" or caller().host) else None
        speaker = sound.speaker(ready)
        return jsonify(
            level=sound.choice.level,
            plays_on=speaker and speaker.kind,
            yours=bool(ready) and speaker == ready,
            chosen=bool(screen) and screen == sound.choice.screen,
        )

    @site.post("/api/sound")
    def choose_sound() -> Response:
        changes = parse_body(Choice).model_dump(exclude_unset=True)
        sound.choose(sound.choice.model_copy(update=changes))
        return jsonify(level=sound.choice.level)
