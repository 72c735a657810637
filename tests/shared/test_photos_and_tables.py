"""The real model on real photos and composed tables, none of which it was trained on."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.support.staging import COMMAND, lines, run, unordered

RECORDINGS = ["clean", "two-hands", "flash", "missed-burn", "duplicate-card", "four-card-flop"]


def test_real_photos(shared):
    environment = os.environ | {"TABLESIDE": shlex.join(COMMAND)}
    # These have the most cards for the time that they take. The figures are for every folder.
    folders = [shared / "photos" / name for name in ("dim-oblique", "fans", "felt-webcam")]
    report = subprocess.check_output([sys.executable, shared / "score-photos", *folders], env=environment, text=True)
    words = report.splitlines()[-1].replace("%", "").split()
    assert float(words[words.index("found") + 1]) >= 98, report
    assert float(words[words.index("wrong") + 1]) <= 0.3, report


@pytest.mark.parametrize("number", range(12))
def test_showdown_stills(shared, number):
    folder = shared / "tables/showdowns"
    expected = json.loads((folder / "expected.json").read_text())[number]
    (line,) = lines(run("showdown", "--json", "--game", expected["game"], "--photo", folder / expected["file"]))
    assert line["board"] in (expected["board"], expected["board"][::-1])
    assert unordered(line["hands"].values()) == unordered(expected["hands"])
    assert unordered(line["hands"][name] for name in line["shares"]) == unordered(expected["winners"])


@pytest.mark.parametrize("name", RECORDINGS)
def test_recordings(shared, name):
    folder = shared / "tables/recordings" / name
    result = run("replay", "--json", folder)
    for line, expected in zip(lines(result), json.loads((folder / "expected.json").read_text()), strict=True):
        assert [line[key] for key in ("board", "hands", "shares")] == [
            expected[key] for key in ("board", "hands", "shares")
        ]
        assert {alert["kind"] for alert in line["alerts"]} - set(expected.get("allowed_alerts", [])) == set(
            expected["alerts"]
        )
        assert not any(card in result.output for card in expected.get("never_shown", []))


@pytest.mark.parametrize("name", RECORDINGS[:3])
def test_recordings_with_nothing_marked(shared, tmp_path, name):
    folder = shared / "tables/recordings" / name
    for frame in folder.glob("*.jpg"):
        (tmp_path / frame.name).symlink_to(frame)
    found = lines(run("replay", "--json", tmp_path))
    for line, expected in zip(found, json.loads((folder / "expected.json").read_text()), strict=True):
        assert (line["board"], line["alerts"]) == (expected["board"], [])
        shares, wanted = (
            {frozenset(hand["hands"][name]): share for name, share in hand["shares"].items()}
            for hand in (line, expected)
        )
        assert shares == wanted
