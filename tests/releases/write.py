"""Has a released tableside write the files that every later one must open, and keeps what it said of them.

Run it as `python -m tests.releases.write CHECKOUT NAME`, with the released commit checked out in CHECKOUT.
"""

import json
import random
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.appliance import Appliance, next_action, tableside

PAGES = ["history/nights", "history/hands", "night/record", "season?year=all", "rules"]
SETTINGS = '# Ours.\nversion = 1\n\n[games.deuces]\nlike = "holdem"\nwild_ranks = [2]\n\n[camera]\nmains_hz = 60\n'


def film(server):
    """The demo's first hand, with its showdown recorded."""
    for on, reached in ((True, lambda state: state["street"] == "river"), (False, lambda state: state["over"])):
        while not reached(server.state):
            time.sleep(0.1)
        server.ask("/api/camera/recording", {"on": on})


def sender(server):
    def night(action, **fields):
        seen = {"night": server.state["night_number"], "step": server.state["night_step"]}
        return server.ask("/api/night", {"action": action, **seen, **fields})

    def act(action, **fields):
        return server.ask(
            "/api/actions", {"action": action, **fields, **{k: server.state[k] for k in ("hand", "step")}}
        )

    return night, act


def play(server, rng):
    night, act = sender(server)
    rules = {"revision": server.ask("/api/rules")["revision"], "rules": {"button": "forward"}, "notes": "No phones"}
    server.ask("/api/rules", rules)
    state = night("start", date="2026-12-25", kind="cash", mode="full", names=["Ann", "Bo", "李雷"])
    while state["turn"]["kind"] == "bet":
        state = act("move", player=state["turn"]["players"][0], move="call")
    cards = {"board": "Kd 4c 4h 9s 2d", "seat-Ann": "Ah Kc", "seat-Bo": "Qs Qd", "seat-李雷": "7c 3d"}
    for place, held in cards.items():
        for n, card in enumerate(held.split()):
            state = act("fix", slot=f"{place}.{n}", card=card)
    showdown = f"/api/history/hands/{state['hand']}"
    while state["hand"] < 6 or not state["over"]:
        state = server.ask("/api/actions", next_action(state, rng))
    edit = {"action": "fix", "slot": "seat-Bo.0", "card": "4s"}
    server.ask(showdown, {"revision": server.ask(showdown)["revision"], "edits": [edit], "save": True})
    for player in server.state["night"]["players"]:
        night("cash-out", name=player["name"], amount=player["stack"])
    night("close")
    time.sleep(2.5)  # For its backup.
    server.ask("/api/season", {"action": "snacks", "step": 0, "date": "2026-12-25", "name": "Bo", "cooked": 1})
    night("start", date="2026-12-26", kind="tournament", mode="full", game="stud", names=["Ann", "Bo"])
    act("move", player="Ann", move="bring-in")
    time.sleep(2.5)  # For the clock to start.
    night("clock", running=False)


def settle_up(server):
    """From format 2 on: corrections after counts, a renamed player, and ticks on both lists."""
    night, act = sender(server)

    def pot(winner, loser, chips):
        state = act("next") if server.state["over"] else server.state
        moves = [{"move": "bet", "to": chips}, {"move": "call"}]
        while moves:
            (player,) = state["turn"]["players"]
            state = act("move", player=player, **moves.pop(0) if player in (winner, loser) else {"move": "fold"})
        return act("award", winners=[winner])["hand"]

    def award(hand, winner):
        page, edits = f"/api/history/hands/{hand}", [{"action": "award", "winners": [winner]}]
        server.ask(page, {"revision": server.ask(page)["revision"], "edits": edits, "save": True})

    def tick(key, payer):
        line = next(each for each in server.state["night"][key] if each["from"] == payer)
        server.ask("/api/night", {"action": "paid", "payer": payer, "payee": line["to"], "amount": line["amount"]})

    act("award", winners=["Bo"])
    night("close", call_off=True)
    night("start", date="2027-01-01", kind="cash", mode="full", names=["Ann", "Bo"])
    first = pot("Ann", "Bo", "5")
    night("count", stacks={"Ann": "15", "Bo": "25"})
    award(first, "Bo")
    pot("Bo", "Ann", "5")
    night("correct-buy-in", index=2, amount="10")
    night("cash-out", name="Ann", amount="0")
    night("cash-out", name="Bo", amount="29")
    night("settle-gap", among="one", name="Bo")
    night("close")

    night("start", date="2027-01-08", kind="cash", mode="full", names=["Ann", "Bo", "Sam"])
    pot("Ann", "Bo", "13")
    second = pot("Ann", "Sam", "3")
    night("rename", name="Sam", to="Samuel")
    night("join", name="Sam", buy_in="20")
    night("side-bet", payer="Sam", payee="Ann", amount="1")
    server.ask("/api/night", {"action": "handles", "name": "Ann", "venmo": "ann-1", "paypal": "paypal.me/annk/25"})
    for player in server.state["night"]["players"]:
        night("cash-out", name=player["name"], amount=player["stack"])
    night("close")
    tick("settlement", "Bo")
    tick("settlement", "Samuel")
    award(second, "Sam")
    tick("amends", "Ann")


def main(checkout, name):
    out = Path(__file__).with_name(name)
    with TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        data.mkdir()
        (data / "settings.toml").write_text(SETTINGS)
        pin = tableside("pin", "--data", data, checkout=checkout).split()[-1].strip(".")
        with Appliance(data, camera="tableside/demo/rendered.mp4", checkout=checkout) as server:
            server.ready(pin)
            film(server)
        with Appliance(data, checkout=checkout) as server:
            server.ready(pin)
            play(server, random.Random(0))
            if name != "version-1":
                settle_up(server)
            nights = (f"history/nights/{n}" for n in range(1, server.state["night_number"] + 1))
            pages = ["state", *PAGES, *nights, *(f"history/hands/{n}" for n in range(1, server.state["hand"] + 1))]
            said = {"pin": pin, "pages": {page: server.ask(f"/api/{page}") for page in pages}}
            Path(scratch, "backup.zip").write_bytes(server.download("/api/backup"))
        (recording,) = data.glob("recordings/*")
        said["replay"] = json.loads(tableside("replay", recording, "--json", checkout=checkout))
        Path(scratch, "said.json").write_text(json.dumps(said))
        shutil.make_archive(out, "xztar", scratch)


if __name__ == "__main__":
    main(*sys.argv[1:])
