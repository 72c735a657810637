import pytest

from tableside.night.events import CashedOut, Closed, Renamed
from tests.support.evenings import close, showdown, walk
from tests.support.recaps import all_in, cards_only, eventful_night
from tests.support.rig import Guest, Host, Rig


def recap(rig, night=1):
    return Guest(rig).client.get(f"/api/history/nights/{night}/recap").json


def test_a_recap_has_the_results_the_debts_and_the_three_hands_under_todays_names(rig):
    eventful_night(rig)
    rig.do(lambda table: table.night.record(Renamed("Bo", "Rob")))
    tonight = rig.state["highlights"]
    close(rig)
    found = recap(rig)
    assert {key: {field: found[key][field] for field in tonight[key]} for key in tonight} == {
        "best_hand": tonight["best_hand"] | {"cards": list(tonight["best_hand"]["cards"])},
        "biggest_pot": tonight["biggest_pot"],
    }
    assert rig.state["highlights"] is None
    assert found["worst_beat"]["chance"] == pytest.approx(42 / 44, abs=1e-4)
    assert found["text"].splitlines() == [
        "Poker, 2026-12-25: cash game, 4 hands",
        "",
        "Cy +$16.10",
        "Rob +$3.90",
        "Ann −$20.00",
        "",
        "Ann pays Cy $16.10",
        "Ann pays Rob $3.90",
        "",
        "Best hand: Rob, four fours: 4♠ 4♦ 4♣ 4♥ K♦ (hand 2)",
        "Biggest pot: $36.05, to Cy (hand 4)",
        "Worst beat: Ann's A♠ A♥, 95% on the turn, lost to Rob (hand 3)",
    ]


def test_an_all_in_is_judged_by_its_odds_when_the_money_went_in(rig):
    rig.night("Ann", "Bo")
    all_in(rig, Ann="As Ah", Bo="Ks Kh")
    beat = recap(rig)["worst_beat"]
    assert (beat["name"], beat["when"], beat["winners"]) == ("Ann", "all in before the flop", ["Bo"])
    assert beat["chance"] == pytest.approx(0.8236, abs=0.015)


def test_a_hand_that_was_mucked_or_undone_is_in_no_recap(rig):
    rig.night("Ann", "Bo", "Cy")
    walk(rig)
    showdown(rig, Cy="", Ann="As Ah", Bo="4s 4d")
    assert rig.state["highlights"]["best_hand"]["name"] == "Bo"
    rig.do(lambda table: table.edit.undo())
    assert rig.state["highlights"]["best_hand"] is None
    rig.do(lambda table: table.edit.undo())
    rig.do(lambda table: table.edit.move("Bo", "muck"))
    text = Guest(rig).client.get("/api/history/nights/1/recap").text
    assert "4s" not in text and "four fours" not in text


def test_a_correction_reaches_the_recap_and_the_tv_and_outlasts_a_restart(tmp_path):
    rig = Rig(folder=tmp_path)
    rig.night("Ann", "Bo", mode="cards")
    cards_only(rig, Ann="As Ah", Bo="Qs Qh")
    cards_only(rig, Ann="Js Jh", Bo="Qs Qh")
    edits = [{"action": "fix", "slot": f"seat-Bo.{n}", "card": card} for n, card in enumerate(("4s", "4d"))]
    revision = Guest(rig).client.get("/api/history/hands/1").json["revision"]
    assert (
        Host(rig).post("/api/history/hands/1", json={"revision": revision, "edits": edits, "save": True}).status_code
        == 200
    )
    assert rig.state["highlights"]["best_hand"]["name"] == "Bo"
    rig.close()
    rig = Rig(folder=tmp_path)
    assert rig.state["highlights"]["best_hand"]["name"] == recap(rig)["best_hand"]["name"] == "Bo"
    rig.close()


def test_the_list_says_how_each_hand_was_won(rig):
    rig.night("Ann", "Bo")
    walk(rig)
    showdown(rig, Ann="As Ah", Bo="Qs Qh")
    showdown(rig, Bo="")
    assert [each["how"] for each in Guest(rig).client.get("/api/history/hands").json["hands"]] == [
        "nobody else showed",
        "two pair, aces and fours; beats two pair, queens and fours",
        "everyone else folded before the flop",
    ]


def test_a_players_page_counts_hands_from_every_mode(rig):
    rig.night("Ann", "Bo")
    showdown(rig, Ann="As Ah", Bo="Qs Qh")
    close(rig)
    rig.night("Ann", "Bo", mode="cards")
    for _ in range(6):
        cards_only(rig, Ann="As Ah", Bo="Qs Qh")
    cards_only(rig, Ann="Js Jh", Bo="Qs Qh")
    rig.do(lambda table: table.night.record(CashedOut("Ann", 2500), CashedOut("Bo", 1500), Closed()))
    ann = Guest(rig).client.get("/api/season/player?name=Ann").json
    assert (ann["hands"], ann["tracked_hands"]) == ({"dealt": 8, "showdowns": 8, "won": 7, "played": 1, "raised": 1}, 1)
    assert recap(rig, 2)["best_hand"]["nth"] == 1
