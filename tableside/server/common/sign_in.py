"""Who may do what. A route is the host's alone unless it is marked otherwise."""

import hmac
import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Literal, TypeVar

from flask import Flask, Response, abort, current_app, jsonify, redirect, request, session
from flask_wtf.csrf import generate_csrf  # type: ignore[import-untyped]
from pydantic import BaseModel, Field
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import Forbidden

from tableside.app.errors import NeedsPin
from tableside.app.inputs import Caller
from tableside.app.loop import TableLoop
from tableside.errors import TablesideError
from tableside.server.common import limits
from tableside.server.common.bodies import parse_body
from tableside.server.common.cookies import Cookies
from tableside.server.common.guards import RateLimit
from tableside.server.common.qr import qr_code
from tableside.store.keys import Keys, read_keys

View = TypeVar("View", bound=Callable[..., object])
Level = Literal["anyone", "players", "host"]

_LOCKED_OUT = "Too many wrong PINs. `tableside pin` makes a new one, which works at once."


class _SignIn(BaseModel):
    pin: str = Field(max_length=40)


def for_anyone(view: View) -> View:
    view.level = "anyone"  # type: ignore[attr-defined]
    return view


def for_players(view: View) -> View:
    """And for the host. The view itself must hold a player to their own seat."""
    view.level = "players"  # type: ignore[attr-defined]
    return view


def for_the_camera(site: Flask) -> Callable[[View], View]:
    """The view itself must check the phone's code or key. No cookie counts there, so no token is needed either."""
    return lambda view: for_anyone(site.extensions["csrf"].exempt(view))


def level(site: Flask, endpoint: str) -> Level:
    return "anyone" if endpoint == "static" else getattr(site.view_functions[endpoint], "level", "host")


def caller() -> Caller:
    access: Access = current_app.extensions["access"]
    return access.caller()


class Access:
    def __init__(self, site: Flask, loop: TableLoop) -> None:
        self._loop, self._folder = loop, loop.store.folder
        self._pin_hash = ""
        self._tries: list[RateLimit] = []
        self._one_try_at_a_time = threading.Lock()
        site.extensions["access"] = self
        site.session_interface = Cookies()
        site.config.update(
            SECRET_KEY=_keys(self._folder).secret, SESSION_COOKIE_NAME="tableside", WTF_CSRF_TIME_LIMIT=None
        )
        site.before_request(self._admit)
        site.get("/api/token")(for_anyone(lambda: self._token()))
        site.post("/api/sign-in", endpoint="sign_in")(for_anyone(lambda: self._sign_in()))
        site.post("/api/sign-out", endpoint="sign_out")(for_anyone(lambda: self._sign_out()))
        site.get("/join/<key>", endpoint="join")(for_anyone(lambda key: self._join(key)))
        site.get("/api/invitations", endpoint="invitations")(lambda: self._invitations())

    def caller(self) -> Caller:
        keys = read_keys(self._folder) if "host" in session else None
        host = keys is not None and hmac.compare_digest(session["host"], self._sign(keys.pin_hash))
        return Caller(host, self._players().get(session["seat"]) if "seat" in session else None)

    def _admit(self) -> None:
        needed = level(current_app, request.endpoint) if request.endpoint else "anyone"
        if needed != "anyone" and not (who := self.caller()).host and not (needed == "players" and who.player):
            raise NeedsPin

    def _token(self) -> Response:
        who = self.caller()
        return jsonify(token=generate_csrf(), run=self._loop.run, host=who.host, player=who.player)

    def _sign_in(self) -> Response:
        typed, keys = parse_body(_SignIn).pin, _keys(self._folder)
        with self._one_try_at_a_time:
            if keys.pin_hash != self._pin_hash:  # Whoever has just reset the PIN must not be kept waiting.
                self._tries = [RateLimit(most, limits.PIN_MINUTES, _LOCKED_OUT) for most in limits.PIN_TRIES]
                self._pin_hash = keys.pin_hash
            tries = list(zip(self._tries, (request.remote_addr or "", "anyone"), strict=True))
            for limit, device in tries:
                limit.check(device)
            if not keys.opens_with("".join(str(unicodedata.decimal(char, char)) for char in "".join(typed.split()))):
                for limit, device in tries:
                    limit.count(device)
                raise Forbidden("That is not the PIN. `tableside pin` makes a new one.")
        session["host"], session.permanent = self._sign(keys.pin_hash), True
        return self._token()

    def _sign_out(self) -> Response:
        for key in ("host", "seat"):
            session.pop(key, None)
        return self._token()

    def _join(self, key: str) -> AnyResponse:
        if key in self._players():
            session["seat"], session.permanent = key, True
            return redirect("/play")
        return redirect("/play?expired")

    def _invitations(self) -> Response:
        if not (players := self._players()):
            abort(404, "Start a night and seat the players first.")
        return jsonify([{"name": name, **qr_code(f"/join/{key}")} for key, name in players.items()])

    def _players(self) -> dict[str, str]:
        """By their keys, which are good for one night."""
        state = self._loop.snapshot.state
        players = state["night"]["players"] if state["night"] else []
        return {self._sign(f"{state['night_number']} {each['id']}"): each["name"] for each in players}

    @staticmethod
    def _sign(text: str) -> str:
        return hmac.new(current_app.config["SECRET_KEY"].encode(), text.encode(), "sha256").hexdigest()[:24]


def _keys(folder: Path) -> Keys:
    if not (keys := read_keys(folder)):
        raise TablesideError("The PIN is missing or cannot be read. Run `tableside pin` to make a new one.")
    return keys
