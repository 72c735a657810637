"""The end of a tournament, its clock and its records, through the routes."""

import pytest

from tests.support import evenings
from tests.support.night_routes import do, index_of, send, start
from tests.support.night_routes import each as column

TWELVE = [f"Player {n}" for n in range(12)]


def levels(*smalls, minutes="15"):
    return [{"minutes": minutes, "small_blind": str(small), "big_blind": str(2 * small)} for small in smalls]


def correct(host, hand, **fields):
    revision = host.client.get(f"/api/history/hands/{hand}").json["revision"]
    return host.post(f"/api/history/hands/{hand}", json={"revision": revision, **fields})


def last_entry(host):
    return host.client.get("/api/night/record").json[-1]


def bust_ann(rig):
    def play(table):
        table.edit.move("Ann", "bet", 10_000)
        table.edit.move("Bo", "call")
        table.edit.move("Cy", "fold")
        evenings.tap(table, "board", evenings.BOARD)
        evenings.tap(table, "seat-Ann", "Qs Jh")
        evenings.tap(table, "seat-Bo", "Ks Qh")

    return rig.do(play)["night"]


def test_a_draw_seats_everybody_at_two_even_tables_and_later_at_one(host):
    draws = [start(host, "tournament", TWELVE, draw=True), do(host, "draw-seats"), do(host, "draw-seats")]
    places = [{each["name"]: (each["seat"], each["second_seat"]) for each in night["players"]} for night in draws]
    for seats in places:
        assert set(seats.values()) == {*((n, None) for n in range(6)), *((None, n) for n in range(6))}
    assert places[0] != places[1] != places[2]
    assert do(host, "knock-out", names=TWELVE[:2])["tournament"]["balance"]["kind"] == "final-table"
    night = do(host, "draw-seats")
    assert (night["tournament"]["balance"], {each["table"] for each in night["players"]}) == (None, {"big", None})


def test_a_tracked_knock_out_pays_its_bounty_and_counts_for_the_players_page(rig, host):
    start(host, "tournament", mode="full", tournament={"bounty": "5", "payouts": "50/30/20"})
    assert [each["bounties"] for each in bust_ann(rig)["players"]] == ["0.00", "5.00", "0.00"]
    night = do(host, "agree", prizes={"Bo": "27", "Cy": "21"})
    assert night["tournament"]["prizes"] == ["27.00", "21.00", "12.00"]
    do(host, "close")
    bo, cy = (host.client.get(f"/api/season/player?name={name}").json for name in ("bo", "Cy"))
    assert (bo["total"], bo["hands"]) == ("12.00", {"dealt": 1, "played": 1, "raised": 0, "showdowns": 1, "won": 1})
    assert [bo["finishes"][0][key] for key in ("place", "of", "prize", "knockouts", "points")] == [
        1,
        3,
        "27.00",
        1,
        "3.00",
    ]
    assert cy["hands"] == {"dealt": 1, "played": 0, "raised": 0, "showdowns": 0, "won": 0}
    for path in ("/api/history/nights/1", "/api/history/nights"):
        answer = host.client.get(path).json
        players = answer.get("players") or answer["nights"][0]["players"]
        assert [(each["place"], each["prize"]) for each in players] == [(1, "27.00"), (2, "21.00"), (3, "12.00")]
    assert host.post("/api/season", json={"action": "points", "step": 0, "formula": "neau"}).status_code == 200
    assert [each["points"] for each in host.client.get("/api/season").json["league"]] == ["3.87", "2.58", "1.94"]
    assert host.client.get("/api/season/player?name=Zed").status_code == 404


def test_a_correction_after_a_deal_moves_nothing_and_says_so(rig, host):
    start(host, "tournament", mode="full", tournament={"payouts": "50/30/20"})
    bust_ann(rig)
    before = do(host, "agree", prizes={"Bo": "27", "Cy": "21"})["players"]
    fix = {"edits": [{"action": "fix", "slot": "seat-Ann.1", "card": "4s"}]}
    preview = correct(host, 1, **fix).json
    assert (preview["players"], "undo the deal" in preview["note"]) == ([], True)
    assert correct(host, 1, **fix, save=True).status_code == 200
    assert rig.state["night"]["players"] == before
    assert last_entry(host)["text"] == "Hand 1 was corrected: no chips moved."
    assert host.client.get("/api/history/hands/1").json["corrections"][0]["players"] == []
    deal = next(each for each in host.client.get("/api/night/record").json if each["text"].startswith("A deal"))
    assert [each["stack"] for each in do(host, "undo", index=deal["index"])["players"]] == ["20100", "0", "9900"]


def test_each_take_back_undoes_one_more_correction(rig, host):
    rig.night("Ann", "Bo")
    hand = evenings.showdown(rig, Ann="Qs Jh", Bo="Ks Qh")
    for card in ("3s", "4s"):
        correct(host, hand, edits=[{"action": "fix", "slot": "seat-Ann.1", "card": card}], save=True)
    for card in ("3s", "Jh"):
        assert correct(host, hand, take_back=True, save=True).status_code == 200
        assert host.client.get(f"/api/history/hands/{hand}").json["hands"]["Ann"] == ["Qs", card]
    assert correct(host, hand, take_back=True, save=True).status_code == 400


def test_the_clock_follows_a_changed_schedule_and_its_undoing(rig, host):
    start(host, "tournament", tournament={"levels": levels(25, 50, 100)})
    do(host, "clock", row=1, running=True)
    rig.wait(23)
    now = do(host, "terms", tournament={"levels": levels(50, 100)})["clock"]
    assert (now["level"]["small_blind"], now["left_ms"]) == ("50", 877_000)
    assert do(host, "terms", tournament={"levels": levels(75, 150, minutes="20")})["clock"]["left_ms"] == 1_177_000
    now = do(host, "undo", index=last_entry(host)["index"])["clock"]
    assert (now["level"]["small_blind"], now["left_ms"]) == ("50", 877_000)


def test_a_clock_that_was_nudged_starts_with_the_first_hand(rig, host):
    start(host, "tournament", mode="full")
    assert not do(host, "clock", left_ms=60_000)["tournament"]["started"]
    rig.do(lambda table: table.edit.move("Ann", "fold"))
    assert rig.wait(1)["night"]["clock"]["running"]
    do(host, "clock", running=False)
    assert not rig.wait(1)["night"]["clock"]["running"]
    assert send(host, "leave", name="Ann").status_code == 400


def test_a_night_that_was_called_off_is_marked(host):
    start(host, "tournament")
    do(host, "close", call_off=True)
    (night,) = host.client.get("/api/history/nights").json["nights"]
    assert (night["called_off"], night["players"][0]["place"]) == (True, None)


def test_a_freeroll_is_filed_under_its_own_season(rig, host):
    for date, year in (("2026-12-27", None), ("2027-01-08", None), ("2027-09-03", 2026)):
        asked = {"night_number": rig.state["night_number"], "prize": "50", "players": ["Ann", "Bo"], "date": date}
        assert host.post("/api/season/freeroll", json=asked | {"year": year}).status_code == 200
        do(host, "knock-out", names=["Bo"])
        do(host, "close")
    assert [len(host.client.get(f"/api/season?year={year}").json["freerolls"]) for year in (2025, 2026, 2027)] == [
        0,
        3,
        0,
    ]


def test_three_players_play_for_one_prize_unless_the_host_says_otherwise(host):
    assert start(host, "tournament")["tournament"]["prizes"] == ["60.00"]


@pytest.mark.parametrize("mode", ["cards", "full"])
def test_with_no_hand_entered_starting_stacks_are_not_taken_for_real_ones(host, mode):
    start(host, "tournament", ["Ann", "Bo", "Cy", "Di"], mode=mode)
    night = do(host, "knock-out", names=["Di"])
    assert (column(night, "stack")["Ann"], night["tournament"]["chips_in_play"]) == (None, "40000")
    prizes = {"Ann": "20", "Bo": "35", "Cy": "25"}
    night = do(host, "agree", prizes=prizes, stacks=dict.fromkeys(prizes, "10000"), let_stand=True)
    assert column(night, "place") == {"Bo": 1, "Cy": 2, "Ann": 3, "Di": 4}
    assert "Undo the deal" in send(host, "knock-out", names=["Bo"]).json["error"]


def test_full_tracking_after_play_by_the_clock_alone_needs_a_count(rig, host):
    start(host, "tournament")
    do(host, "clock", running=True)
    do(host, "mode", mode="full")
    assert "Count the chips" in rig.state["waiting"]


def test_the_final_tables_count_is_questioned_and_a_rebuy_joins_it(host):
    night = start(host, "tournament", TWELVE, mode="full")
    do(host, "clock", running=True)
    out = [name for name, table in column(night, "table").items() if table == "second"][:3]
    do(host, "knock-out", names=out)
    left = [name for name, table in column(do(host, "draw-seats"), "table").items() if table]
    stacks = dict.fromkeys(left, "10000") | {left[0]: "15000", left[1]: "25,000", left[2]: "20k"}
    answer = send(host, "count", stacks=stacks | {left[1]: "2500"}).json
    assert (answer["error"], answer["may_stand"]) == (
        "The stacks make 97,500, and there are 120,000 chips in play.",
        True,
    )
    do(host, "count", stacks=stacks)
    assert column(do(host, "rebuy", name=out[0]), "table")[out[0]] == "big"


def test_two_out_on_one_hand_have_their_own_bounty_takers_and_a_rebuy_holds_a_knock_out(host):
    start(host, "tournament", ["Ann", "Bo", "Cy", "Di"], tournament={"bounty": "5"})
    night = do(host, "knock-out", names=["Cy", "Di"], by={"Cy": ["Ann"], "Di": ["Ann", "Bo"]})
    assert column(night, "bounties") == {"Ann": "7.50", "Bo": "2.50", "Cy": "0.00", "Di": "0.00"}
    do(host, "rebuy", name="Di")
    assert "Di has rebought since" in send(host, "undo", index=index_of(host, "Cy went out to Ann")).json["error"]


def test_undoing_a_refit_puts_the_clock_back_in_its_level(rig, host):
    start(host, "tournament", tournament={"levels": levels(25, 50, 75, 100, 200)})
    do(host, "clock", row=1, running=True)
    rig.wait(60)
    do(host, "terms", tournament={"levels": levels(25, 100, 200)})
    rig.wait(30)
    now = do(host, "undo", index=last_entry(host)["index"])["clock"]
    assert (now["level"]["small_blind"], now["left_ms"]) == ("50", 810_000)
