"""The ledger's faults and customs, through the routes."""

import pytest

from tests.referee.nights import moves, tap
from tests.support.evenings import close, showdown, walk
from tests.support.night_routes import do, each, send, start
from tests.support.rig import Player


@pytest.fixture
def cash(host):
    start(host, mode="full")
    return host


def seat_stacks(rig):
    return {seat["name"]: seat["stack"] for seat in rig.state["seats"]}


def record(host):
    return host.client.get("/api/night/record").json


@pytest.mark.parametrize(
    ("action", "fields"), [("cash-out", {"name": "Bo", "amount": "20"}), ("count", {"stacks": {"Bo": "20"}})]
)
def test_a_sheet_does_not_save_a_stack_that_has_changed_beneath_it(rig, cash, action, fields):
    walk(rig)
    answer = send(cash, action, stacks_seen={"Bo": "20.00"}, **fields)
    assert (answer.status_code, "Bo's stack is now $19.95" in answer.json["error"]) == (409, True)
    assert send(cash, action, stacks_seen={"Bo": "19.95"}, **fields).status_code == 200


def test_a_buy_in_is_corrected_after_play_and_chips_that_were_never_bought_are_owed(rig, host):
    start(host, mode="full", names=["Ann", "Bo"], cash={"usual_buy_in": "40"})
    rig.do(lambda table: (moves(table, "Ann bet 3000, Bo bet 4000, Ann fold"), table.next_hand()))
    index = next(line["index"] for line in record(host) if line["buy_in"] == "40.00")
    night = do(host, "correct-buy-in", index=index, amount="20")
    assert (each(night, "paid")["Ann"], each(night, "net"), night["cash"]["gap"]) == (
        "20.00",
        {"Ann": "-30.00", "Bo": "30.00"},
        "0.00",
    )
    assert record(host)[-1]["text"] == "Ann's buy-in of $40.00 was corrected to $20.00."
    assert "Undo the correction first" in send(host, "undo", index=index).json["error"]


def test_a_buy_in_that_is_corrected_after_the_count_closes_the_gap(host):
    start(host, names=["Ann", "Bo"])
    do(host, "buy-in", name="Ann", amount="40")
    do(host, "cash-out", name="Ann", amount="25")
    assert do(host, "cash-out", name="Bo", amount="35")["cash"]["gap"] == "20.00"
    assert do(host, "correct-buy-in", index=3, amount="20")["cash"]["gap"] == "0.00"


def test_a_name_is_corrected_and_its_earlier_hands_still_count_and_can_be_corrected(rig, cash):
    showdown(rig, Ann="As Ah", Bo="Qs Qh", Cy="7s 8s")
    assert "another player's name" in send(cash, "rename", name="Ann", to="bo").json["error"]
    assert each(do(cash, "rename", name="Ann", to="Anne"), "stack")["Anne"] == "22.00"
    walk(rig)
    revision = cash.client.get("/api/history/hands/1").json["revision"]
    edits = [{"action": "award", "winners": ["Bo"]}]
    saved = cash.post("/api/history/hands/1", json={"revision": revision, "edits": edits, "save": True})
    assert saved.json["changes"] == ["The host awarded the pot to Bo."]
    assert each(close(rig)["night"], "net") == {"Anne": "-0.95", "Bo": "2.00", "Cy": "-1.05"}
    assert "Hand 1 was corrected: Bo +$3.00 and Anne −$3.00." in [line["text"] for line in record(cash)]


def test_chips_that_are_bought_show_at_once_and_a_folded_player_may_top_up(rig, cash):
    rig.do(lambda table: moves(table, "Ann fold"))
    assert "in a hand" in send(cash, "buy-in", name="Bo", amount="5").json["error"]
    do(cash, "buy-in", name="Ann", amount="5")
    assert seat_stacks(rig)["Ann"] == "25.00"
    rig.do(lambda table: moves(table, "Bo fold"))
    do(cash, "buy-in", name="Bo", amount="10")
    assert seat_stacks(rig) == {"Ann": "25.00", "Bo": "29.95", "Cy": "20.05"}


def test_a_busted_player_takes_no_part_of_a_gap_and_the_miscount_is_named(rig, cash):
    rig.do(lambda table: moves(table, "Ann bet 2000, Bo call, Cy fold"))
    rig.do(lambda table: tap(table, "2c 7d 9h Js 3d", Ann="As Ah", Bo="Ks Kh"))
    for name, amount in {"Ann": "43.45", "Bo": "0", "Cy": "19.90"}.items():
        night = do(cash, "cash-out", name=name, amount=amount)
    assert [name for name, count in each(night, "counted").items() if count != each(night, "tracked")[name]] == ["Ann"]
    assert each(do(cash, "settle-gap", among="everyone"), "takes") == {"Ann": "41.77", "Bo": "0.00", "Cy": "18.23"}


def test_a_large_buy_in_takes_the_limit_with_it_or_is_refused_with_the_figures(host):
    refused = send(host, "start", date="2026-12-25", kind="cash", cash={"usual_buy_in": "100", "most_buy_in": "40"})
    assert "100.00, must lie between the least, 5.00, and the most, 40.00" in refused.json["error"]
    assert start(host, cash={"usual_buy_in": "100"})["cash"]["most_buy_in"] == "100.00"


def test_a_player_who_may_have_seen_cards_sits_out_only_after_that_hand(rig, cash):
    do(Player(rig, "Cy"), "sit-out", name="Cy")
    assert "Cy" in seat_stacks(rig)
    walk(rig)
    assert [seat["name"] for seat in cash.act("next").json["seats"]] == ["Ann", "Bo"]


def test_hands_are_counted_within_their_night_and_keep_their_ids(rig, cash):
    walk(rig)
    close(rig)
    start(cash, mode="full")
    state = rig.state
    assert (state["hand"], state["nth"], state["of_night"], state["recent"][0]["of_night"]) == (2, 1, 2, 1)


@pytest.mark.parametrize(("in_chips", "stack"), [(False, "20.00"), (True, "17.50")])
def test_a_side_bet_reaches_the_settlement(rig, cash, in_chips, stack):
    assert (
        each(do(cash, "side-bet", payer="ann", payee="Bo", amount="2,50", in_chips=in_chips), "stack")["Ann"] == stack
    )
    assert [(t["from"], t["to"], t["amount"]) for t in close(rig)["night"]["settlement"]] == [("Ann", "Bo", "2.50")]


def test_settling_up_with_links_a_tick_and_text_for_the_chat(rig, cash):
    do(cash, "side-bet", payer="Ann", payee="Bo", amount="12")
    close(rig)
    ann, bo, cy = (Player(rig, name) for name in ("Ann", "Bo", "Cy"))
    assert send(ann, "handles", name="Bo", venmo="ann").status_code == 403
    assert send(bo, "handles", name="Bo", venmo="bo&amount=99").status_code == 400
    night = do(bo, "handles", name="Bo", venmo=" @Bo-1", paypal="https://www.paypal.me/bo1/")
    assert night["settlement_text"].splitlines() == [
        "Poker, 2026-12-25",
        "Ann pays Bo $12.00",
        "  https://venmo.com/Bo-1?txn=pay&amount=12.00&note=2026-12-25",
        "  https://paypal.me/bo1/12.00USD",
    ]
    transfer = {"payer": "Ann", "payee": "Bo", "amount": "12.00"}
    assert send(cy, "paid", **transfer).status_code == 403
    assert do(ann, "paid", **transfer)["settlement_text"].endswith("$12.00 (paid)")
    assert not do(cash, "paid", paid=False, **transfer)["settlement"][0]["paid"]
    assert each(start(cash), "venmo")["Bo"] == "Bo-1"
