import time

import pytest

from tableside.night.events import HandEnded
from tests.support.night_routes import body, do, lines, send, start
from tests.support.rig import Guest, Host, Player, Rig


def column(night, key):
    return {player["name"]: player[key] for player in night["players"]}


def record(host):
    return host.client.get("/api/night/record").json


def fold_round(rig):
    """Everybody folds to the big blind."""
    deal = rig.loop.ask(lambda table: table.play.opened.deal)
    for name in (*deal.players[2:], deal.players[0]):
        rig.do(lambda table, name=name: table.edit.move(name, "fold"))


def test_a_cash_night_from_names_to_who_pays_whom(rig, host):
    night = start(host, mode="full")
    assert (night["game"]["stakes"], column(night, "stack")["Cy"]) == ("Blinds $0.05/$0.10", "20.00")
    fold_round(rig)
    do(host, "buy-in", name="bo", amount=" $10,50 ")
    do(host, "join", name="李雷", buy_in="5", seat="second")
    do(host, "cash-out", name="Ann", counts={"Black": "4", "Red": ""})
    do(host, "cash-out", name="Bo", amount="30.45")
    assert do(host, "cash-out", name="Cy", amount="20.05")["cash"]["gap"] is None
    assert do(host, "cash-out", name="李雷", counts={"Green": "4"})["cash"]["gap"] == "1.00"
    assert "out by $1.00" in send(host, "close").json["error"]
    do(host, "settle-gap", among="one", name="Cy")
    assert lines(do(host, "close")) == ["Bo Cy 0.05", "李雷 Cy 1.00"]
    night = rig.do(lambda table: table.night.record(HandEnded(1)))["night"]
    assert (lines(night), lines(night, "amends")) == (["李雷 Cy 1.00"], ["Cy Bo 0.05"])
    assert record(host)[-1]["text"] == "Hand 1 was corrected: Bo +$0.05 and Cy −$0.05."


def test_a_double_tap_buys_in_once(rig, host):
    start(host)
    twice = body(rig, "buy-in", name="Ann", amount="10")
    assert [host.post("/api/night", json=twice).status_code for _ in range(2)] == [200, 409]
    assert column(rig.state["night"], "paid")["Ann"] == "30.00"


def test_the_host_lets_a_buy_in_stand_and_then_undoes_it(host):
    start(host)
    assert send(host, "buy-in", name="Ann", amount="60").json["may_stand"]
    do(host, "buy-in", name="Ann", amount="60", let_stand=True)
    line = record(host)[-1]
    assert line["text"] == "Ann bought in for $60.00. The host let it stand."
    assert column(do(host, "undo", index=line["index"]), "paid")["Ann"] == "20.00"
    assert record(host)[-1] == line | {"undone": True, "can_undo": False, "buy_in": None, "in_box": None}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"names": ["Ann", "ANN"]}, "Ann is already playing"),
        ({"names": ["Ann", "x" * 25]}, "1 to 24"),
        ({"names": [f"P{n}" for n in range(21)]}, "at most 20"),
        ({"game": "holdm"}, "Did you mean holdem"),
        ({"date": "25/12/2026"}, "A date is written"),
        ({"date": "0026-12-25"}, "not a date in the calendar"),
        ({"date": "2026-02-31"}, "not a date in the calendar"),
        ({"kind": "friendly", "mode": "full"}, "needs chips"),
        ({"cash": {"usual_buy_in": "1,000"}}, "The usual buy-in: '1,000' could be thousands"),
        ({"cash": {"chips": [{"colour": "Red", "value": "1"}, {"colour": "Red", "value": "2"}]}}, "same colour"),
        ({"tournament": {"payouts": "60/30"}}, "they make 90%"),
        ({"tournament": {"levels": [{"minutes": "x"}]}}, "minutes in row 1"),
    ],
)
def test_a_bad_set_up_starts_nothing(rig, host, fields, reason):
    response = send(host, "start", **{"date": "2026-12-25", "kind": "cash"} | fields)
    assert (response.status_code, rig.state["night"]) == (400, None)
    assert reason in response.json["error"]


def test_terms_carry_over_and_only_a_friendly_night_closes_by_itself(rig, host):
    start(host, "friendly", tournament={"stack": "5k", "payouts": "70%, 30%", "added": "50"})
    rig.do(lambda table: table.edit.add_hand("Ann"))
    assert start(host, "tournament")["tournament"]["prizes"] == ["42.00", "18.00"]
    assert host.client.get("/api/night/terms").json["tournament"]["stack"] == "5000"
    assert "Close the night" in send(host, "start", date="2026-12-26").json["error"]
    night = do(host, "close", call_off=True)
    assert (night["settlement"], set(column(night, "net").values())) == ([], {None})


def test_the_tournament_after_a_freeroll_has_a_buy_in_again(host):
    start(host, "tournament", tournament={"buy_in": "0", "added": "50"})
    do(host, "close", call_off=True)
    assert start(host, "tournament")["tournament"]["pool"] == "60.00"


def test_a_player_acts_only_for_their_own_seat(rig, host):
    start(host, dealers_choice=True)
    ann, bo = Player(rig, "Ann"), Player(rig, "Bo")
    before = rig.state
    refused = [
        send(bo, "pick", game="razz"),
        send(bo, "sit-out", name="Ann"),
        send(bo, "buy-in", name="Bo", amount="10"),
        send(Guest(rig), "sit-out", name="Ann"),
    ]
    assert ([response.status_code for response in refused], rig.state) == ([403, 403, 401, 401], before)
    assert (
        do(ann, "pick", game="razz", limit="fixed-limit")["game"]["stakes"]
        == "Ante $0.05, bring-in $0.10, bets $0.25/$0.50"
    )
    assert rig.state["game"] == "razz"
    for _ in range(2):
        assert column(do(bo, "sit-out", name="Bo"), "away")["Bo"]
    assert [line["text"] for line in record(host)].count("Bo sat out.") == 1


def test_replies_keep_seats_and_the_rule_parts_the_tables(host):
    start(host, names=[])
    for name in "AB":
        do(host, "reply", name=name)
    for minute, name in enumerate("cdefghijka"):
        night = do(host, "join", name=name, minute=minute)
    assert [name for name, table in column(night, "table").items() if table == "second"] == ["k"]
    night = do(host, "seat-by-rule", minute=45)
    assert set(column(night, "table").values()) == {"big"}
    do(host, "join", name="B", minute=50)
    night = do(host, "seat-by-rule", minute=50)
    assert [name for name, table in column(night, "table").items() if table == "big"] == list("cdefgA")


def test_the_clock_keeps_monotonic_time_and_new_blinds_reach_a_waiting_hand(rig, host, monkeypatch):
    start(host, "tournament", mode="full")
    assert rig.wait(100)["night"]["clock"]["left_ms"] == 1_200_000
    do(host, "clock", running=True)
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + 86_400)
    rig.wait(3)
    assert host.client.get("/api/night/clock").json["left_ms"] == 1_197_000
    clock = rig.wait(1200)["night"]["clock"]
    assert (clock["level"]["number"], clock["left_ms"]) == (2, 1_197_000)
    assert rig.loop.ask(lambda table: table.play.opened.deal.stakes.big_blind) == 150
    rig.wait(4)
    do(host, "clock", running=False)
    assert rig.wait(500)["night"]["clock"]["left_ms"] == 1_193_000


def test_the_clock_starts_with_the_first_hand_and_comes_back_paused(tmp_path):
    rig = Rig(folder=tmp_path)
    start(Host(rig), "tournament", mode="full")
    fold_round(rig)
    assert rig.wait(1)["night"]["clock"]["running"]
    for _ in range(25):
        rig.wait(1)
    rig.close()
    rig = Rig(folder=tmp_path)
    clock = rig.wait(60)["night"]["clock"]
    rig.close()
    assert (clock["running"], clock["left_ms"]) == (False, 1_180_000)


def test_a_tournament_with_fitted_blinds_a_rebuy_and_a_deal(host):
    start(host, "tournament", names=["Ann", "Bo", "Cy", "Di"], tournament={"payouts": "50/30/20"})
    levels = host.client.get("/api/night/schedule?chip=100&chip=25&stack=10,000&players=4&hours=2,5").json
    typed = [{key: str(value) for key, value in level.items() if key != "number"} for level in levels]
    assert do(host, "terms", tournament={"levels": typed})["tournament"]["levels"] == levels
    do(host, "knock-out", names=["Di"])
    do(host, "rebuy", name="Di")
    assert column(do(host, "knock-out", names=["Cy", "Di"]), "place") == {"Ann": None, "Bo": None, "Cy": 3, "Di": 4}
    deals = host.client.get("/api/night/deal?Ann=37,500&Bo=12.5k").json
    assert deals["icm"] == {"Ann": "45.00", "Bo": "35.00"}
    do(host, "agree", prizes=deals["icm"])
    assert column(do(host, "close"), "net") == {"Ann": "25.00", "Bo": "15.00", "Cy": "0.00", "Di": "-40.00"}


def test_a_late_note_of_a_rebuy_may_stand_when_chips_are_not_tracked(rig, host):
    start(host, mode="turns")
    rig.do(lambda table: table.edit.move("Ann", "fold"))
    assert send(host, "buy-in", name="Bo", amount="10").json["may_stand"]
    assert do(host, "buy-in", name="Bo", amount="10", let_stand=True)["in_hand"]
