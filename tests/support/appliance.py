"""The real `tableside serve` in a process of its own, and a host who plays on it over HTTP."""

import json
import re
import ssl
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPSConnection

from tableside.night.events import Joined, Started
from tableside.poker.games.standard import find_game
from tableside.referee.table.table import Table
from tableside.store.folder import Store
from tableside.store.keys import new_pin

_COMMAND = sys.executable, "-c", "from tableside.cli import main; main()"


def start_night(folder, players=6):
    """A cash night in full tracking, deep enough that nobody needs a rebuy. Gives the PIN."""
    store, entries = Store(folder), []
    table = Table(find_game("holdem"), saved=store.saved, journal=entries.append)
    table.night.start(Started("2026-12-25", "cash", "full"))
    table.night.record(*(Joined(f"Player {n}", n, 100_000, let_stand=True) for n in range(players)))
    store.save(entries)
    store.close()
    return new_pin(folder)


def tableside(*arguments, checkout=None):
    return subprocess.check_output([*_COMMAND, *map(str, arguments)], text=True, cwd=checkout)


class Appliance:
    """It is killed when the `with` ends. With a `checkout`, it is the tableside that lies there."""

    def __init__(self, folder, port=0, *, camera="none", checkout=None, options=()):
        options = ["--camera", camera, "--panel", "none", "--data", str(folder), "--port", str(port), *options]
        self.process = subprocess.Popen([*_COMMAND, "serve", *options], stdout=subprocess.PIPE, text=True, cwd=checkout)
        self.headers = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def state(self):
        return self.ask("/api/state")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def ready(self, pin=None):
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        if pin:
            self.sign_in(pin)
        return self.state

    def download(self, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, text, self.headers)
            response = connection.getresponse()
            data = response.read()
        assert response.status == 200, (path, body, data)
        if cookie := response.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return data

    def ask(self, path, body=None):
        return json.loads(self.download(path, body))

    def has_picture(self):
        with suppress(AssertionError):
            return self.download("/api/camera/picture")

    def sign_in(self, pin):
        self.headers["X-CSRFToken"] = self.ask("/api/token")["token"]
        self.ask("/api/sign-in", {"pin": pin})


class PairedPhone:
    """Sends frames as the phone's page does. The server must have the host signed in, and be on loopback by --host."""

    def __init__(self, server, folder):
        code = server.ask("/api/camera/phone", {})
        tls = ssl.create_default_context(cafile=folder / "certificate.pem")
        self._line = HTTPSConnection("127.0.0.1", code["port"], context=tls)
        self._line.request("POST", "/api/phone/pair", json.dumps({"code": code["path"].partition("#")[2]}))
        self._headers = {"Authorization": f"Bearer {json.load(self._line.getresponse())['key']}"}
        server.ask("/api/camera/follow", {})

    def send(self, jpeg):
        self._line.request("POST", "/api/phone/frame", jpeg, self._headers)
        assert "error" not in json.load(self._line.getresponse())

    def close(self):
        self._line.close()


def next_action(state, rng):
    """Calls, bets and folds, with everyone folding on the river, so that no cards are needed."""
    seen = {"hand": state["hand"], "step": state["step"]}
    if state["over"]:
        return {"action": "next", **seen}
    ((player, options),) = state["turn"]["options"].items()
    move = rng.choice(["fold", "bet", *["call" if "call" in options["moves"] else "check"] * 3])
    if state["street"] == "river":
        move = "fold"
    return {"action": "move", "player": player, "move": move, "to": options["bet"]["least"], **seen}
