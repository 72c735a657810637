"""Commit 4a538bd wrote version-2.tar.xz: ticks, amends, a renamed player, and corrections after counts."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.releases.test_version_1 import with_keys_of
from tests.support.appliance import tableside
from tests.support.night_routes import award, each, lines, tick
from tests.support.rig import Host, Rig

PAID = ["Ann Samuel 6.00 paid", "Bo Ann 13.00 paid", "Sam Ann 1.00", "Samuel Ann 3.10 paid"]


@pytest.fixture
def said(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("version-2.tar.xz"), tmp_path, filter="data")
    return json.loads((tmp_path / "said.json").read_text())


def check_whole(rig, said):
    """All is as the release said, but for the lists of transfers, which now know what was paid."""
    pages, client, night = said["pages"], rig.site.test_client(), rig.state["night"]
    for key in ("settlement", "amends", "settlement_text"):
        pages["state"]["night"].pop(key, None)
    pages["history/nights/4"]["amends"] = []
    for line in pages["night/record"]:
        line["can_undo"] |= " has paid " in line["text"]
    assert with_keys_of(pages["state"]["night"], night) == pages["state"]["night"]
    for page, answer in pages.items():
        if page != "state":
            assert with_keys_of(answer, client.get(f"/api/{page}").json) == answer, page
    assert (lines(night), lines(night, "amends")) == (PAID, ["Ann Samuel 6.00 paid"])
    assert not rig.state["storage"]["problem"]


def test_a_data_folder_opens_whole_and_its_ticks_are_payments(tmp_path, said):
    with closing(Rig(folder=tmp_path / "data")) as rig:
        check_whole(rig, said)
        host = Host(rig, said["pin"])
        # The release kept "25" of a pasted paypal.me/annk/25.
        assert list(rig.state["night"]["settlement"][2]["links"]) == ["venmo"]
        assert "Samuel Ann 6.00" in lines(award(host, rig.state["hand"]))
        night = tick(host, "Bo Ann 13", paid=False)
        assert each(night, "balance") == {"Ann": "20.00", "Bo": "-13.00", "Samuel": "-6.00", "Sam": "-1.00"}
    with closing(Rig(folder=tmp_path / "data")) as rig:
        assert rig.state["night"] == night


def test_a_downloaded_backup_is_restored(tmp_path, said):
    with closing(Rig()) as rig:
        backup = (tmp_path / "backup.zip").read_bytes()
        assert Host(rig).post("/api/backup?replace=everything", data=backup).status_code == 200
        check_whole(rig, said)


def test_a_recording_replays_to_the_same_result(tmp_path, said):
    (recording,) = tmp_path.glob("data/recordings/*")
    assert json.loads(tableside("replay", recording, "--json"))["shares"] == said["replay"]["shares"] != {}
