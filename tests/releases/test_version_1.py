"""What a host stored with a release opens, whole, in every later one. Commit f68dac7 wrote version-1.tar.xz."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tableside.store.files import DATABASE
from tests.support.appliance import tableside
from tests.support.rig import Host, Rig

_OF_THE_RUN = ("run", "version", "step", "camera", "calibration")
_OFFERED = {"games": "name", "mishaps": "kind", "sections": "heading", "rules": "key"}


@pytest.fixture
def said(tmp_path):
    """What the release answered for the files, which are unpacked. Its server was killed, so it left a WAL."""
    shutil.unpack_archive(Path(__file__).with_name("version-1.tar.xz"), tmp_path, filter="data")
    return json.loads((tmp_path / "said.json").read_text())


def with_keys_of(old, new):
    """A later release may add keys, and entries to the lists of what it offers."""
    if isinstance(old, dict) and old:
        return {key: with_keys_of(old[key], as_offered(key, old[key], new[key])) for key in old}
    if isinstance(old, list):
        return [with_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def as_offered(key, old, new):
    if key == "no_phh":  # A refusal may be reworded.
        return new and (old or new)
    if key not in _OFFERED or not isinstance(old, list):
        return new
    return [entry for entry in new if any(entry[_OFFERED[key]] == each[_OFFERED[key]] for each in old)]


def check_pages(rig, said):
    client = rig.site.test_client()
    for page, answer in said["pages"].items():
        answer = {key: answer[key] for key in answer if key not in _OF_THE_RUN} if page == "state" else answer
        assert with_keys_of(answer, client.get(f"/api/{page}").json) == answer, page


def test_a_data_folder_gives_the_same_answers_and_takes_the_same_pin(tmp_path, said):
    for _ in range(2):
        with closing(Rig(folder=tmp_path / "data")) as rig:
            check_pages(rig, said)
            Host(rig, said["pin"])
    assert not list(tmp_path.glob("data/damaged-*"))


def test_a_downloaded_backup_is_restored(tmp_path, said):
    with closing(Rig()) as rig:
        backup = (tmp_path / "backup.zip").read_bytes()
        assert Host(rig).post("/api/backup?replace=everything", data=backup).status_code == 200
        check_pages(rig, said)


def test_a_daily_backup_repairs_a_lost_database(tmp_path, said):
    for file in tmp_path.glob(f"data/{DATABASE}*"):
        file.unlink()
    with closing(Rig(folder=tmp_path / "data")) as rig:
        night = "history/nights/1"
        check_pages(rig, {"pages": {night: said["pages"][night]}})


def test_a_recording_replays_to_the_same_result(tmp_path, said):
    (recording,) = tmp_path.glob("data/recordings/*")
    assert said["replay"]["shares"]
    assert with_keys_of(said["replay"], json.loads(tableside("replay", recording, "--json"))) == said["replay"]


def test_every_kind_of_event_is_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript(Path(__file__).with_name("version-1.sql").read_text())
        (stored,) = database.execute("SELECT count(*) FROM events").fetchone()
    with Rig(folder=tmp_path).served() as rig:
        with rig.store.reading() as log:
            assert sum(map(len, log.batches())) >= stored
            assert log.night_log(1).night.results == {"Ann": -100, "Bo": 105, "Cy": -5}
        state, season = rig.state, Host(rig).client.get("/api/season?year=all").text
    assert not list(tmp_path.glob("damaged-*"))
    assert state["nets"] == {"Ann": "-1.00", "Bo": "1.05", "Cy": "-0.05"}
    assert [(hand["status"], hand.get("payouts")) for hand in state["recent"]] == [
        ("void", None),
        ("final", {"李雷": "10.50"}),
    ]
    assert '"11.50"' in season


def test_a_stored_night_gets_the_figures_that_the_release_did_not_keep(tmp_path, said):
    with closing(Rig(folder=tmp_path / "data")) as rig:
        ann = rig.site.test_client().get("/api/season/player?name=Ann").json
    assert (ann["total"], ann["hands"]["dealt"]) == ("-0.40", 5)
