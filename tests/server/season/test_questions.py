"""Sheets that can be read two ways, and money that must not be added up."""

import pytest

from tableside.night.events import CashedOut, Closed, Joined, Started
from tests.support.evenings import cash_night

MAY = [("2024-05-03", "8.00"), ("2024-05-17", "-3.00")]


def send(host, text, **query):
    step = host.client.get("/api/season").json["step"]
    return host.post("/api/season/import", data=text, query_string={"step": step, **query})


def results(host, name="Di"):
    player = host.client.get("/api/season/player", query_string={"name": name}).json
    return [(player["sittings"][n]["date"], net) for n, net, _ in player["results"]]


@pytest.mark.parametrize(
    "text",
    [
        "Our year to date\nPlayer,2024-05-03,2024-05-17,Total\nDi,8,-3,5\nEd,-8,3,-5",
        "Player,2024-05-03,2024-05-17,Total\nDi,8,5,5\nEd,-8,-5,-5",
        "Klubi,Päivä,Pelaaja,Buy-in,Cash-out,Tulos\nX,3.5.2024,Di,2,10,8\nX,3.5.2024,Ed,8,0,-8\nX,17.5.2024,Di,3,0,-3",
        "Date,Player,Net,Season total\n2024-05-17,Di,-3,5\n2024-05-03,Di,8,8\n2024-05-03,Ed,-8,-8",
        "Date,Player,Net\n2024-05-03\n,Di,8\n,Ed,-8\nSubtotal,,0\n2024-05-17\n,Di,-3\nSubtotal,,-3",
    ],
)
def test_a_sheet_whose_totals_settle_the_reading_needs_no_question(host, text):
    assert send(host, text).status_code == 200
    assert results(host) == MAY


@pytest.mark.parametrize(
    ("text", "cause", "choice"),
    [
        ("YTD\nPlayer,5/3,5/17\nDi,8,5\nEd,-8,-5", "results, or running totals", "Running totals"),
        ("Date,Player,Season total\n5/3,Di,8\n5/17,Di,5", "'Season total'", "Running totals"),
        ("Date,Player,Buy-in,More,Cash-out\n5/3,Di,4,8,20\n5/17,Di,3,,0", "'More'", "Buy-ins"),
        ("Date,Player,Buy-in,Winnings\n5/3,Di,4,12\n5/17,Di,3,0", "taken off 'Winnings'", "No, take it off"),
        ("Date,Player,Buy-in,Cash-out,Net\n5/3,Di,,0,8\n5/17,Di,3,0,-3", "Line 2 comes to 8.00", "Go by 'Net'"),
        ("Date,Player,Buy-in,Cash-out,Tulos\n5/3,Di,,8,-8\n5/17,Di,3,0,-3", "'Tulos'", "Leave out"),
        ("Player,5/3,5/17\nStakes,1,2\nDi,8,-3\nEd,-8,3", "Is 'Stakes' a player?", "Leave out Stakes"),
        ("Date,Di,Ed,Pot\n5/3,8,-8,40\n5/10,,,\n5/17,-3,3,0", "Is 'Pot' a player?", "Leave out Pot"),
        ("Date,Di,Ed\n5/3,8,1\n5/17,-3,1", "who the players are", "They are 'Di' and 'Ed'"),
        ("Päivä,Kuka,Missä,Net\n5/3,Di,Ely,8\n5/3,Ed,Rye,-8\n5/17,Di,Rye,-3", "players", "They are under 'Kuka'"),
        ("Player,5/3,5/17\nDi,8,-3\nTotal,8,4", "Line 3 is taken for a total", "Leave out line 3"),
        ("Player,5/3,5/17\nDi,8,-3\nEd,#REF!,3", "Line 3: '#REF!' is not an amount", "Leave out line 3"),
    ],
)
def test_a_question_names_the_cause_and_one_of_its_choices_gives_the_right_value(host, text, cause, choice):
    asked = send(host, text, year=2024)
    assert (asked.status_code, cause in asked.json["error"]) == (400, True), asked.json
    (answer,) = (each["answer"] for each in asked.json["choices"] if each["text"] == choice)
    assert send(host, text, year=2024, **answer).status_code == 200
    assert results(host) == MAY


@pytest.mark.parametrize(
    ("text", "cell", "instead"),
    [
        ("Player,Total,5/3,5/17 (2nd)\nDi,5,8,-3", "5/17 (2nd)", "5/17"),
        ("Player,5/3,5/17\nDiana Featherstone-Whitlock,8,-3", "Diana Featherstone-Whitlock", "Di"),
    ],
)
def test_a_cell_that_cannot_be_read_is_retyped(host, text, cell, instead):
    assert send(host, text, year=2024).json["cell"] == cell
    assert send(host, text, year=2024, **{f"retype:{cell}": instead}).status_code == 200
    assert results(host) == MAY


@pytest.mark.parametrize("text", ["Player,12/20,1/10\nDi,8,-3", "Player,1/10,12/20\nDi,-3,8"])
def test_dates_with_no_year_may_run_over_a_new_year(host, text):
    choices = send(host, f"2024 season\n{text}").json["choices"]
    (answer,) = (each["answer"] for each in choices if "12/20 in 2024" in each["text"])
    send(host, text, **answer)
    assert results(host) == [("2024-12-20", "8.00"), ("2025-01-10", "-3.00")]


def test_the_preview_says_what_each_column_and_line_was_taken_for_and_the_host_may_change_it(host):
    text = "Our games\nDate,Player,Net,Note\n2024-05-03,Di,8,wet\n2024-05-17,Di,5,dry\n,Total,13"
    grid = host.post("/api/season/import", data=text).json["grid"]
    assert grid["columns"] == ["date", "player", "result", "out"]
    assert [line["as"] for line in grid["lines"]] == ["out", "headings", "results", "results", "total"]
    assert "column3: give" in send(host, text, column3="profit").json["error"]
    send(host, text, column3="running")
    assert results(host) == MAY


def ledger(start, *seats):
    lines = (f"{name},{key},2024-05-{start}:00:00.000Z,,{net}" for name, key, net in seats)
    return "\n".join(["player_nickname,player_id,session_start_at,session_end_at,net", *lines])


def test_poker_nows_games_are_told_apart_by_their_times_and_its_players_by_their_ids(host):
    first = ledger("03T18", ("Di", "d", -500), ("Ed", "e", 500))
    send(host, first)
    assert send(host, ledger("03T21", ("Lucky", "d", -500), ("Di", "x", 500))).json["warnings"] == []
    assert (results(host), results(host, "Di (2)")) == ([("2024-05-03", "-5.00")] * 2, [("2024-05-03", "5.00")])
    assert "on the board already" in send(host, first.replace(",", ";"), utc_offset=600).json["error"]
    assert "with other amounts" in send(host, first.replace("500", "700")).json["error"]


def test_currencies_are_kept_apart(rig, host):
    def board(**query):
        season = host.client.get("/api/season", query_string=query).json
        return season["currency"], {each["name"]: each["total"] for each in season["board"]}

    def abroad(table):
        table.night.start(Started("2024-06-07", "cash", currency="kr"))
        table.night.record(Joined("Di", 0, 4000), Joined("Ed", 1, 4000))
        table.night.record(CashedOut("Di", 0), CashedOut("Ed", 8000), Closed())

    send(host, "Date,Player,Net\n2024-01-05,Di,1")
    cash_night(rig, "2024-05-03", {"Di": 500, "Ed": -500})
    rig.do(abroad)
    assert send(host, "Date,Player,Net\n2024-02-02,Di,2").json["question"] == "currency"
    send(host, "Date,Player,Net\n2024-02-02,Di,2", currency="$")
    send(host, "Date,Player,Net\n2024-03-01,Di,30 kr.")
    assert "in $ and €" in send(host, "Date,Player,Net\n2024-04-05,Di,$3\n2024-04-12,Di,€3").json["error"]
    assert board() == ("kr", {"Di": "-10.00", "Ed": "40.00"})
    assert board(currency="$") == ("$", {"Di": "8.00", "Ed": "-5.00"})
    player = host.client.get("/api/season/player?name=Di&currency=$").json
    assert (player["total"], player["currencies"]) == ("8.00", ["kr", "$"])
    assert '"Di",1,8.00' in host.client.get("/api/season.csv?currency=$").text
