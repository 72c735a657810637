"""The loop and the store together."""

import resource
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from tableside.app.backups.schedule import AFTER_START, DAY
from tableside.cli import main
from tableside.night.events import Closed
from tableside.signals import Press
from tableside.store.backups import backups
from tableside.store.schema import Damaged
from tests.referee.nights import moves, tap
from tests.support.night_routes import send
from tests.support.rig import PIN, Host, Rig


def test_a_change_that_is_not_on_the_disk_is_not_shown_as_saved(rig, host):
    rig.night("Ann", "Bo")
    database = rig.store._log.database
    database.execute("PRAGMA query_only = ON")
    answer = host.act("move", player="Ann", move="fold")
    assert (answer.status_code, answer.json["storage"]["saved"]) == (202, False)
    assert answer.json["storage"]["problem"].startswith("Not saved")
    database.execute("PRAGMA query_only = OFF")
    assert rig.wait(1)["storage"]["saved"]
    with rig.store.reading() as log:
        assert log.play(1).is_over


def test_a_backup_follows_a_start_a_closed_night_and_a_day(rig, monkeypatch):
    made = []
    monkeypatch.setattr(rig.store, "back_up", lambda: made.append(rig.now))
    schedule = rig.app.backups
    rig.night("Ann", "Bo", kind="friendly", mode="cards")
    for seconds in (1, AFTER_START, 100, "close", 1, DAY):
        if seconds == "close":
            rig.do(lambda table: table.night.record(Closed()))
        rig.wait(0 if seconds == "close" else seconds)
        schedule.wait()
    assert made == [21, 121, 122 + DAY]


def test_damage_that_a_backup_finds_is_repaired_while_play_goes_on(rig, host, monkeypatch):
    def damaged(_):
        raise Damaged("Page 9 is never used")

    schedule = rig.app.backups
    rig.night("Ann", "Bo")
    rig.do(lambda table: moves(table, "Ann call"))
    monkeypatch.setattr("tableside.store.schema.check_pages", damaged)
    rig.wait(AFTER_START)
    schedule.wait()
    rig.wait(1)
    assert not backups(rig.folder)
    assert "set aside" in rig.state["storage"]["problem"]
    assert host.act("move", player="Bo", move="check").json["street"] == "flop"


@pytest.mark.parametrize("name", ["tableside.db", "tableside.db-wal"])
def test_a_database_that_is_moved_away_is_not_taken_for_saved_and_is_written_again(tmp_path, name):
    with closing(Rig(folder=tmp_path / "data")) as rig:
        rig.night("Ann", "Bo")

        def move_then_fold(table):
            (rig.folder / name).rename(tmp_path / name)
            moves(table, "Ann fold")

        assert not rig.do(move_then_fold)["storage"]["saved"]
        storage = rig.wait(1)["storage"]
        assert storage["saved"]
        assert "was moved or deleted" in storage["problem"]
    with closing(Rig(folder=tmp_path / "data")) as rig:
        assert rig.state["shares"] == {"Bo": "1"}


def test_stopping_with_changes_not_saved_is_an_error(tmp_path, monkeypatch):
    def fail_to_save(listener):
        app.loop.store._log.database.execute("PRAGMA query_only = ON")
        app.loop.change(lambda table: table.edit.add_hand("Ann"))

    def note_app(made, **_):
        nonlocal app
        app = made

    app = None
    monkeypatch.setattr("tableside.cli.appliance.running.create_site", note_app)
    monkeypatch.setattr("tableside.server.listen.Listener.run", fail_to_save)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    result = CliRunner().invoke(main, ["serve", "--camera", "none", "--port", "0", "--data", str(tmp_path)])
    assert result.exit_code != 0
    assert "could not be saved" in result.output


@pytest.mark.parametrize("garbled", ["{", '{"pin_hash": 5, "secret": null}', '{"pin_hash": "a$b$c", "secret": "s"}'])
def test_garbled_keys_name_the_command_that_mends_them(rig, host, garbled):
    (rig.folder / "keys.json").write_text(garbled)
    assert host.act("next").status_code == 401
    answer = host.post("/api/sign-in", json={"pin": PIN})
    assert (answer.status_code, "`tableside pin`" in answer.json["error"]) == (400, True)


def test_a_wired_press_that_does_nothing_says_why_for_a_moment(rig):
    rig.night("Ann", "Bo")
    rig.loop.press(Press("seat", 1))
    assert rig.state["notice"] == "It is Ann's turn, not Bo's."
    assert rig.wait(10)["notice"] == ""


def test_all_in_hands_get_their_odds_and_outs(rig):
    rig.night("Ann", "Bo")
    rig.do(lambda table: (moves(table, "Ann bet 2000, Bo call"), tap(table, "Kd 4c 7h 9s", Ann="As Ah")))
    assert rig.state["odds"] is None
    rig.do(lambda table: tap(table, Bo="Qs Qh"))
    deadline = time.monotonic() + 60
    while not (odds := rig.loop.wait(rig.loop.snapshot.version, 0.1).state["odds"]):
        assert time.monotonic() < deadline
    assert odds["hands"]["Bo"] == {"win": round(2 / 44, 4), "tie": 0, "equity": round(2 / 44, 4), "outs": ["Qd", "Qc"]}
    assert rig.do(lambda table: tap(table, "? ? ? ? 2c"))["odds"] is None


def test_it_starts_on_a_full_disk_and_its_exports_match_the_screen(tmp_path):
    with closing(Rig(folder=tmp_path)) as rig:
        rig.night("Ann", "Bo")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))  # No file can grow.
    try:
        rig = Rig(folder=tmp_path)
        host = Host(rig)
        joined = send(host, "join", name="Zed", buy_in="20")
        ledger, backup = host.client.get("/api/history/nights/1.csv"), host.client.get("/api/backup")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with closing(rig):
        assert (joined.status_code, "Zed" in ledger.text, "backup failed" in backup.json["error"]) == (202, True, True)
        assert rig.wait(1)["storage"]["saved"]
    with closing(Rig(folder=tmp_path)) as rig:
        assert rig.state["players"] == ["Ann", "Bo", "Zed"]
