"""A later release may refuse what an earlier one allowed. What was settled then still stands."""

import shutil
from contextlib import closing
from pathlib import Path

from tableside.night import fold
from tableside.night.events import BoughtIn, CashedOut, Closed
from tableside.poker.engine import engine
from tableside.poker.engine.events import Bet
from tableside.poker.errors import Impossible
from tableside.referee.table.table import Table
from tests.referee.nights import moves, stacks
from tests.support.rig import Host, Rig


def refuse(monkeypatch, module, kind):
    apply = module.apply

    def stricter(state, event, *more):
        if isinstance(event, kind):
            raise Impossible("That is no longer allowed.")
        return apply(state, event, *more)

    monkeypatch.setattr(module, "apply", stricter)


def play_two_hands(rig):
    rig.night("Ann", "Bo")
    rig.do(lambda table: moves(table, "Ann bet 100, Bo fold"))
    rig.do(Table.next_hand)
    rig.do(lambda table: moves(table, "Bo fold"))
    return rig.do(Table.next_hand)


def test_a_hand_that_no_longer_replays_keeps_its_result_and_all_else_opens(tmp_path, monkeypatch):
    with closing(Rig(folder=tmp_path)) as rig:
        before, page = play_two_hands(rig), Host(rig).client.get("/api/history/hands/1").json
    refuse(monkeypatch, engine, Bet)
    with closing(Rig(folder=tmp_path)) as rig:
        host = Host(rig)
        assert (rig.state["night"], rig.state["storage"]["problem"]) == (before["night"], "")
        assert [hand["replays"] for hand in rig.state["recent"]] == [True, False]
        kept = host.client.get("/api/history/hands/1").json
        assert [kept[key] for key in ("result", "nets", "shares")] == [
            page[key] for key in ("result", "nets", "shares")
        ]
        assert "kept as it was settled" in kept["note"]
        assert len(host.client.get("/api/history/nights/1").json["page"]["hands"]) == 2
        assert host.client.get("/api/history/nights/1.phhs").headers["Hands-Left-Out"] == "1"
        assert host.post("/api/history/hands/1", json={"revision": kept["revision"]}).status_code == 400
        assert host.act("move", player="Ann", move="fold").json["over"]


def test_a_hand_in_play_that_no_longer_replays_gives_every_chip_back(tmp_path, monkeypatch):
    with closing(Rig(folder=tmp_path)) as rig:
        rig.night("Ann", "Bo")
        rig.do(lambda table: moves(table, "Ann bet 100"))
    refuse(monkeypatch, engine, Bet)
    with closing(Rig(folder=tmp_path)) as rig:
        assert (rig.state["hand"], rig.loop.ask(stacks)) == (2, {"Ann": 2000, "Bo": 2000})
        assert "no longer replay" in rig.state["recent"][0]["note"]


def test_a_night_with_a_refused_entry_keeps_the_results_that_it_closed_with(tmp_path, monkeypatch):
    with closing(Rig(folder=tmp_path)) as rig:
        rig.night("Ann", "Bo")
        ending = (
            BoughtIn("Ann", 500, True),
            CashedOut("Ann", 1500, let_stand=True),
            CashedOut("Bo", 3000, let_stand=True),
        )
        rig.do(lambda table: table.night.record(*ending, Closed()))
    refuse(monkeypatch, fold, BoughtIn)
    with closing(Rig(folder=tmp_path)) as rig:
        night = Host(rig).client.get("/api/history/nights/1").json
    assert {player["name"]: player["net"] for player in night["players"]} == {"Ann": "-10.00", "Bo": "10.00"}
    assert "kept as they were" in night["note"]


def test_the_hands_of_version_1_get_their_results_stored(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "releases/version-1.tar.xz", tmp_path, filter="data")
    with closing(Rig(folder=tmp_path / "data")) as rig:
        for _ in range(15):
            rig.wait(1)
        with rig.store.reading() as log:
            earlier = list(log.numbers("hand", rig.state["hand"]))
            assert earlier
            assert [log.result(number) for number in earlier] == [log.hand(number).result for number in earlier]
