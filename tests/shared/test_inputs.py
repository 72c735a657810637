"""The spreadsheets that once failed, as they are and as people also save them."""

import pytest

RIGHT = {
    "poker-now-ledger.csv": {"Ann": ["51.50"], "Bo": ["-51.50"], "Cy": ["0.00"]},
    "running-total.csv": {"Ann": ["20.00", "5.00"], "Bo": ["-20.00", "-5.00"]},
    "excel-default.csv": {"Renée": ["12.50"], "Jürgen": ["-12.50"]},
}


# The cause that a question names, its answer, and a player's results then.
ASKED = {
    "to-date-title.csv": ("", {}, "Ann", ["20.00", "5.00"]),
    "season-total.csv": ("'Season total'", {"column3": "running"}, "Ann", ["20.00", "5.00"]),
    "top-up.csv": ("'Top-up'", {"column4": "buy-in"}, "Ann", ["15.00"]),
    "over-new-year.csv": ("new year", {"new_year": "yes"}, "Ann", ["10.00", "-5.00", "20.00", "5.00"]),
    "two-games-one-date.csv": ("'3/14 -1'", {"retype:3/14 -1": "3/14"}, "Ann", ["10.00", "20.00", "5.00"]),
    "stakes-line.csv": ("'BB'", {"line2": "out"}, "Ann", ["10.00", "5.00"]),
    "calendar-first.xlsx": ("", {}, "Ann", ["30.00"]),
    "offset.xlsx": ("", {}, "Ann", ["5.00", "6.00"]),
    "thirds.xlsx": ("", {}, "Bo", ["13.33"]),
    "italian.csv": ("", {}, "Anna", ["-20.00"]),
    "long-name.csv": ("'Maximilian", {"retype:Maximilian Oakley-Whitford": "Max"}, "Max", ["-10.00"]),
}


@pytest.mark.parametrize("name", ASKED)
def test_each_gives_its_right_value_or_asks_and_then_does(shared, host, name):
    cause, answer, player, nets = ASKED[name]
    data, query = (shared / "inputs" / name).read_bytes(), {"year": 2025, "step": 0}
    if cause:
        assert cause in host.post("/api/season/import", data=data, query_string=query).json["error"]
    assert host.post("/api/season/import", data=data, query_string=query | answer).status_code == 200
    assert [net for _, net, _ in host.client.get(f"/api/season/player?name={player}").json["results"]] == nets


def test_two_games_on_one_day_both_count(shared, host):
    for step, name in enumerate(("early", "late")):
        host.post(f"/api/season/import?step={step}", data=(shared / f"inputs/poker-now-{name}.csv").read_bytes())
    assert host.client.get("/api/season/player?name=Bo").json["total"] == "-40.00"


def other_dates(data):
    for old, new in (("2026-01-09", "9 Jan 2026"), ("2026-02-06", "6 Feb 2026"), ("09.01.2026", "2026/1/9")):
        data = data.replace(old.encode(), new.encode())
    return data.replace(b"2026-02-13T", b"2/13/2026 ").replace(b"2026-02-14T", b"2/14/2026 ")


WAYS = {
    "as it is": lambda data: data,
    "tabs": lambda data: data.replace(b";" if b";" in data else b",", b"\t"),
    "capitals": lambda data: data.split(b"\n", 1)[0].upper() + b"\n" + data.split(b"\n", 1)[1],
    "other dates": other_dates,
    "a title and empty rows": lambda data: b"Friday poker\n\n" + data.replace(b"\n", b"\n\n"),
    "Unicode text": lambda data: data.decode("cp1252").encode("utf-16"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", RIGHT)
def test_each_gives_its_right_value(shared, host, name, way):
    data = WAYS[way]((shared / "inputs" / name).read_bytes())
    first = host.post("/api/season/import?step=0", data=data).json["from"]
    board = host.client.get("/api/season").json["board"]
    assert {each["name"]: [net for _, net, _ in each["results"]] for each in board} == RIGHT[name]
    assert first == ("2026-02-13" if name.startswith("poker-now") else "2026-01-09")
