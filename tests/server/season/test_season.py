import pytest

from tableside.night.events import Closed, KnockedOut
from tests.support.evenings import cash_night
from tests.support.rig import Guest, Host, Rig

SHEET = "Player,2025-01-03,2025-02-14\nAnn,12.50,-5\nBo,-12.50,5\n"


def season(host, year="all"):
    return host.client.get(f"/api/season?year={year}").json


def totals(host, year="all"):
    return {each["name"]: each["total"] for each in season(host, year)["board"]}


def enter(host, action, **fields):
    return host.post("/api/season", json={"action": action, "step": season(host)["step"], **fields})


def send(host, data, *, save=True, **query):
    step = {"step": season(host)["step"]} if save else {}
    return host.post("/api/season/import", data=data, query_string={"name": "old.csv", **step, **query})


def test_a_double_tap_enters_snacks_once_and_they_outlast_a_restart(tmp_path):
    rig = Rig(folder=tmp_path)
    body = {"action": "snacks", "step": 0, "date": "2026-03-06", "name": " Ann ", "bought": 2}
    assert Guest(rig).post("/api/season", json=body).status_code == 401
    assert [Host(rig).post("/api/season", json=body).status_code for _ in range(2)] == [200, 409]
    rig.close()
    rig = Rig(folder=tmp_path)
    assert season(Guest(rig), 2026)["snacks"] == [{"name": "Ann", "rank": 1, "points": 4, "freeroll": True}]
    assert enter(Host(rig), "undo", index=0).status_code == 200
    assert season(Guest(rig), 2026)["snacks"] == []
    rig.close()


@pytest.mark.parametrize("fields", [{"date": "2026-02-30"}, {"name": " "}, {"name": "x" * 25}, {"ice": -1}, {"ice": 0}])
def test_bad_snacks_are_refused(host, fields):
    assert enter(host, "snacks", **{"date": "2026-03-06", "name": "Ann", "ice": 1, **fields}).status_code == 400
    assert season(host)["step"] == 0


def test_the_freerolls_winnings_reach_the_board_once(rig, host):
    cash_night(rig, "2026-12-18", {"Ann": 500, "Bo": -500})
    body = {"night_number": 1, "prize": "$50", "players": ["Ann", "Bo", "Cy"], "date": "2027-01-02"}
    assert host.post("/api/season/freeroll", json=body | {"players": ["Ann", "ann"]}).status_code == 400
    assert [host.post("/api/season/freeroll", json=body).status_code for _ in range(2)] == [200, 409]
    rig.do(lambda table: table.night.record(KnockedOut(("Cy",)), KnockedOut(("Ann",)), Closed()))
    assert totals(host) == {"Ann": "5.00", "Bo": "45.00", "Cy": "0.00"}
    assert totals(host, 2027) == {"Bo": "50.00", "Ann": "0.00", "Cy": "0.00"}
    assert season(host, 2026)["freerolls"][0]["won"][0] == {"name": "Bo", "amount": "50.00"}
    rig.do(lambda table: table.night.strike(len(table.night.log.records) - 1))
    assert totals(host) == {"Ann": "5.00", "Bo": "-5.00"}


def test_an_import_is_previewed_goes_in_once_and_can_be_undone(host):
    preview = send(host, SHEET, save=False).json
    assert (preview["results"], preview["players"][0]["added"], totals(host)) == (4, "7.50", {})
    assert send(host, SHEET).status_code == 200
    assert "imported already" in send(host, SHEET).json["error"]
    assert "on the board already" in send(host, SHEET.replace(",", ";")).json["error"]
    assert send(host, SHEET + "Cy,,1\n", line4="results").json["already_in"] == 4
    assert totals(host, 2025) == {"Ann": "7.50", "Cy": "1.00", "Bo": "-7.50"}
    enter(host, "undo", index=0)
    assert totals(host) == {"Cy": "1.00"}
    assert send(host, SHEET).status_code == 200


def test_an_import_goes_in_whole_or_not_at_all(host):
    assert "Line 4" in send(host, SHEET + "Cy,five,\n").json["error"]
    assert send(host, "Name,Total\nAnn,5").json["question"] == "year"
    assert send(host, SHEET, step=7).status_code == 409
    assert send(host, SHEET + " " * 2**20).status_code == 413
    assert season(host)["step"] == 0


@pytest.mark.parametrize("path", ["/api/history/nights/1.csv", "/api/season.csv", "/api/season.csv?year=all"])
def test_our_own_exports_import_elsewhere_and_add_nothing_here(rig, host, path):
    cash_night(rig, "2026-03-06", {"=SUM(A1)": 1250, "نور": -1250, "Bo": 0})
    data = Guest(rig).client.get(path).data
    assert data.startswith(b'\xef\xbb\xbf"Player"') and b'\n"\'=SUM(A1)"' in data
    assert send(host, data, save=False).json["results"] == 0
    other = Rig()
    assert send(Host(other), data).status_code == 200
    assert totals(Guest(other), 2026) == totals(host) == {"=SUM(A1)": "12.50", "Bo": "0.00", "نور": "-12.50"}
    other.close()
