"""The camera's set-up as JSON."""

from base64 import b64encode
from collections.abc import Iterator

from tableside.app.app import App
from tableside.app.camera.marking import seat_numbers, unmarked, version_of
from tableside.app.camera.sources import LOW_BATTERY
from tableside.app.loop import Json
from tableside.marks import Marks
from tableside.referee.table.table import Table
from tableside.vision.calibration.deck_check import DeckCheck
from tableside.vision.scene import Sighting


def status_json(app: App, table: Table) -> Json:
    return {
        "marked": bool(table.state.marks.seats),
        "bumped": app.calibration.is_bumped,
        "recording": app.recordings.recorder.on,
        "checking_deck": app.deck.is_open,
        "unmarked": unmarked(table),
        "marks_version": version_of(table.state.marks),
        "waiting_for_cards_to_go": app.setting_up.is_looking_away and not app.deck.is_open,
        "phone_paired": app.sources.is_paired,
        "phone_code_open": app.sources.has_code,
        "notices": list(_notices(app)),
    }


def _notices(app: App) -> Iterator[str]:
    if app.deck.is_open:
        yield "The host is checking a deck. The camera is not following play."
    elif app.setting_up.is_looking_away:
        yield "The face-up cards are only for checking. Take them away, and the camera follows play."
    if (battery := app.sources.battery) is not None and battery <= LOW_BATTERY:
        yield f"The camera phone's battery is at {battery}%. Plug it in."


def marks_json(marks: Marks, shifted: bool, version: str) -> Json:
    numbered = zip(seat_numbers(marks), marks.seats, strict=True)
    seats = [{"number": number, "name": seat.name, "at": seat.at} for number, seat in numbered]
    return {"seats": seats, "board": marks.board, "burn": marks.burn, "shifted": shifted, "version": version}


def deck_json(check: DeckCheck) -> Json:
    return {
        "spreads": check.sizes,
        "missing": list(map(str, check.missing)),
        "duplicates": list(map(str, check.duplicates)),
        "jokers": check.jokers,
        "unsure": list(map(_unsure, check.unsure)),
        "face_down": check.face_down,
    }


def _unsure(card: Sighting) -> Json:
    crop = f"data:image/jpeg;base64,{b64encode(card.crop).decode()}" if card.crop else None
    return {"card": card.card and str(card.card), "crop": crop}
