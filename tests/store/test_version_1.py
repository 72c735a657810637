"""What a host stored with a release opens, whole, in every later one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tableside.store.folder import DATABASE
from tests.server.rig import Host, Rig


def test_a_version_1_database_gives_the_same_hands_ledger_and_season(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript(Path(__file__).with_name("version-1.sql").read_text())
        (stored,) = database.execute("SELECT count(*) FROM events").fetchone()
    with Rig(folder=tmp_path).served() as rig:
        with rig.store.reading() as log:
            assert sum(map(len, log.batches())) >= stored
            assert log.book(1).night.results == {"Ann": -100, "Bo": 105, "Cy": -5}
        state, season = rig.state, Host(rig).client.get("/api/season?year=all").text
    assert not list(tmp_path.glob("damaged-*"))
    assert state["nets"] == {"Ann": "-1.00", "Bo": "1.05", "Cy": "-0.05"}
    assert [(hand["status"], hand.get("payouts")) for hand in state["recent"]] == [
        ("void", None),
        ("final", {"李雷": "10.50"}),
    ]
    assert '"11.50"' in season
