"""The money stays right after it has changed hands."""

from contextlib import closing

import pytest

from tests.referee.nights import moves
from tests.support.night_routes import award, body, close, do, each, index_of, lines, pot, send, start, tick
from tests.support.rig import Host, Player, Rig


@pytest.fixture
def two(host):
    start(host, mode="full", names=["Ann", "Bo"])
    return host


def undo(host, words):
    return send(host, "undo", index=index_of(host, words))


def test_a_payment_survives_reopening_and_a_recount(two):
    close(two, Ann="33", Bo="7")
    tick(two, "Bo Ann 13")
    undo(two, "was closed")
    do(two, "cash-out", name="Ann", amount="35")
    do(two, "cash-out", name="Bo", amount="5")
    assert lines(do(two, "close")) == ["Bo Ann 13.00 paid", "Bo Ann 2.00"]


def test_a_second_debt_of_the_same_amount_is_due_and_a_repeated_tick_does_not_pay_it(rig, two):
    hand = pot(two, "Bo", "Ann", 500)
    pot(two, "Ann", "Bo", 1500)
    close(two)
    first = {"action": "paid", "payer": "Bo", "payee": "Ann", "amount": "10", "step": rig.state["night_step"]}
    assert two.post("/api/night", json=first).status_code == 200
    assert lines(award(two, hand, "Ann")) == ["Bo Ann 10.00 paid", "Bo Ann 10.00"]
    assert two.post("/api/night", json=first).json["done"]
    assert lines(tick(two, "Bo Ann 10")) == ["Bo Ann 10.00 paid"] * 2


def test_each_correction_adds_only_its_own_debt_and_what_was_paid_is_never_forgotten(two):
    hands = pot(two, "Bo", "Ann", 300), pot(two, "Bo", "Ann", 400)
    close(two)
    tick(two, "Ann Bo 7")
    assert lines(award(two, hands[0], "Ann"), "amends") == ["Bo Ann 6.00"]
    tick(two, "Bo Ann 6")
    assert lines(award(two, hands[1], "Ann")) == ["Ann Bo 7.00 paid", "Bo Ann 8.00", "Bo Ann 6.00 paid"]
    award(two, hands[1])
    assert lines(award(two, hands[0])) == ["Ann Bo 7.00 paid", "Ann Bo 6.00", "Bo Ann 6.00 paid"]


def test_a_table_that_settled_up_without_ticking_can_say_so_after_a_correction(two):
    hand = pot(two, "Ann", "Bo", 500)
    close(two)
    night = award(two, hand, "Bo")
    assert [lines(night, key) for key in ("settlement", "unticked", "amends")] == [
        ["Ann Bo 5.00"],
        ["Bo Ann 5.00"],
        ["Ann Bo 10.00"],
    ]
    night = do(two, "settled-up")
    assert (lines(night), night["unticked"]) == (["Ann Bo 10.00", "Bo Ann 5.00 paid"], [])


def test_a_tick_leaves_the_rest_of_the_list_as_it_was(host):
    start(host, names=list("ABCDEF"))
    listed = lines(close(host, A="3", B="9", C="13", D="39", E="30", F="26"))
    for line in listed[::-1]:
        assert [each.removesuffix(" paid") for each in lines(tick(host, line))] == listed


@pytest.mark.parametrize("when", ["closed", "cashed out", "one cashed out", "counted"])
def test_a_correction_that_the_counts_already_show_changes_nothing(rig, two, when):
    hand = pot(two, "Ann", "Bo", 500)
    if when == "counted":
        do(two, "count", stacks={"Ann": "15", "Bo": "25"})
    else:
        do(two, "cash-out", name="Ann", amount="15")
    if when in ("closed", "cashed out"):
        do(two, "cash-out", name="Bo", amount="25")
    if when == "closed":
        do(two, "close")
    night = award(two, hand, "Bo")
    assert (each(night, "net"), night["cash"]["gap"]) == ({"Ann": "-5.00", "Bo": "5.00"}, "0.00")
    assert set(each(night, "adjusted").values()) == {"0.00"}


def test_a_pot_that_really_went_the_wrong_way_is_owed_and_the_counted_stacks_stay(two):
    hand = pot(two, "Ann", "Bo", 500)
    do(two, "count", stacks={"Ann": "25", "Bo": "15"})
    night = award(two, hand, "Bo")
    assert (each(night, "stack"), each(night, "net")) == (
        {"Ann": "25.00", "Bo": "15.00"},
        {"Ann": "-5.00", "Bo": "5.00"},
    )


def test_a_recount_that_shows_a_correction_takes_its_place(two):
    hand = pot(two, "Ann", "Bo", 500)
    close(two)
    award(two, hand, "Bo")
    undo(two, "was closed")
    do(two, "cash-out", name="Ann", amount="15")
    do(two, "cash-out", name="Bo", amount="25")
    assert each(do(two, "close"), "net") == {"Ann": "-5.00", "Bo": "5.00"}


@pytest.mark.parametrize(("bo_has", "ann"), [("30", "-10.00"), ("40", "-20.00")])
def test_a_smaller_buy_in_that_was_lost_is_owed_only_if_the_chips_were_there(two, bo_has, ann):
    pot(two, "Bo", "Ann", 2000)
    do(two, "correct-buy-in", index=index_of(two, "Ann sat down"), amount="10")
    assert each(close(two, Bo=bo_has), "net")["Ann"] == ann


def test_an_edited_buy_in_is_held_to_the_limits(two):
    edit = {"index": index_of(two, "Ann sat down"), "amount": "2000"}
    assert "from $5.00 to $40.00" in send(two, "correct-buy-in", **edit).json["error"]
    assert each(do(two, "correct-buy-in", let_stand=True, **edit), "paid")["Ann"] == "2000.00"


def test_a_request_whose_answer_was_lost_is_told_that_it_went_through_even_after_a_restart(tmp_path):
    with closing(Rig(folder=tmp_path)) as rig:
        start(host := Host(rig))
        asked, other = (body(rig, "buy-in", name=name, amount="60") for name in ("Ann", "Bo"))
        assert host.post("/api/night", json=asked | {"let_stand": True}).status_code == 200
        assert "went through" in host.post("/api/night", json=asked).json["error"]
    with closing(Rig(folder=tmp_path)) as rig:
        again, stale = (Host(rig).post("/api/night", json=each) for each in (asked, other))
        assert (again.status_code, again.json["done"], stale.status_code, "done" in stale.json) == (
            409,
            True,
            409,
            False,
        )
        assert each(rig.state["night"], "paid") == {"Ann": "80.00", "Bo": "20.00", "Cy": "20.00"}


def test_a_buy_in_that_is_all_in_cannot_be_undone_during_the_hand_or_after_it(rig, two):
    for name in ("Ann", "Bo"):
        do(two, "buy-in", name=name, amount="20")
    rig.do(lambda table: moves(table, "Ann bet 4000, Bo call"))
    assert "in the hand that is being played" in undo(two, "Ann bought").json["error"]
    two.act("award", winners=["Ann"])
    assert "Ann played with those chips in hand 1" in undo(two, "Ann bought").json["error"]


def test_an_add_on_that_was_lost_cannot_be_undone(host):
    start(host, "tournament", mode="full", tournament={"add_on": "10", "add_on_chips": "5000"})
    for name in ("Ann", "Bo"):
        do(host, "add-on", name=name)
    pot(host, "Bo", "Ann", 12_000)
    assert "Ann played with those chips" in undo(host, "Ann took").json["error"]


def test_undoing_a_count_lets_a_later_edit_reach_the_stack(two):
    do(two, "count", stacks={"Ann": "10"})
    assert each(do(two, "correct-buy-in", index=index_of(two, "Ann sat"), amount="10"), "stack")["Ann"] == "10.00"
    night = undo(two, "Counted").json["night"]
    assert (each(night, "stack")["Ann"], night["cash"]["gap"]) == ("10.00", "0.00")


def test_a_phone_stays_its_owners_through_a_rename(rig, host):
    start(host, names=["Ann", "Sam"])
    phone = Player(rig, "Sam")
    do(host, "rename", name="Sam", to="Samuel")
    do(host, "join", name="Sam", buy_in="20")
    assert phone.client.get("/api/token").json["player"] == "Samuel"
    assert [send(phone, "sit-out", name=name).status_code for name in ("Sam", "Samuel")] == [403, 200]


def test_undoing_a_rename_never_makes_two_players_one(host):
    start(host, names=["Ann", "Sam"])
    do(host, "cash-out", name="Sam", amount="20")
    do(host, "rename", name="Sam", to="Samuel")
    do(host, "join", name="Sam", buy_in="20")
    assert "one of those names" in undo(host, "was corrected to Samuel").json["error"]


def test_the_box_the_tab_pizza_and_a_side_bet_make_one_list(host):
    start(host, in_box=True)
    do(host, "buy-in", name="Bo", amount="10", in_box=False)
    do(host, "correct-buy-in", index=index_of(host, "Cy sat down"), amount="20", in_box=False)
    do(host, "cost", what="pizza", payer="Cy", amount="10", among=["Ann", "bo", "Cy"])
    do(host, "side-bet", payer="Bo", payee="Ann", amount="2")
    assert "holds only $40.00" in send(host, "pay", payer=None, payee="Ann", amount="41").json["error"]
    assert do(host, "cash-out", name="Ann", amount="30", from_box=True)["box"] == "11.34"
    night = close(host, Bo="0", Cy="40")
    assert each(night, "net") == {"Ann": "12.00", "Bo": "-32.00", "Cy": "20.00"}
    assert each(night, "balance") == {"Ann": "0.00", "Bo": "-15.33", "Cy": "26.67"}
    assert lines(night) == ["Bo Cy 15.33", "The box Ann 28.66 paid", "The box Cy 11.34"]
    assert tick(host, "The box Cy 11.34")["box"] == "0.00"


def test_a_debt_is_carried_until_a_night_can_settle_it(rig, host):
    start(host, names=["Ann", "Bo"])
    close(host, Ann="33", Bo="7")
    assert send(Player(rig, "Bo"), "paid", payer="Bo", payee="Ann", amount="13", carried=True).status_code == 403
    assert lines(tick(host, "Bo Ann 13", carried=True)) == ["Bo Ann 13.00 carried"]
    start(host, names=["Ann", "Bo"], currency="€")
    assert lines(close(host, Ann="20", Bo="20")) == []
    start(host, names=["Ann", "Cy"])
    assert lines(close(host, Ann="7", Cy="33")) == ["Ann Cy 13.00", "Bo Ann 13.00"]
    start(host, names=["Ann", "Bob"])
    do(host, "rename", name="Bob", to="bo")
    night = close(host, Ann="15", bo="25")
    assert (lines(night), each(night, "net")["bo"]) == (["bo Ann 8.00"], "5.00")


def test_an_earlier_nights_transfer_can_still_be_ticked(rig, two):
    close(two, Ann="33", Bo="7")
    start(two)
    tick(two, "Bo Ann 13", night=1)
    assert rig.app.history.night(1)[0].night.entries[-1].cents == 1300
    assert rig.state["night"]["players"][1]["payments"] == "0.00"


def test_a_player_asks_for_a_rebuy_without_spoiling_the_hosts_open_sheet(rig, two):
    bo, sheet = Player(rig, "Bo"), body(rig, "buy-in", name="Bo", amount="10")
    assert send(bo, "ask-rebuy", name="Ann").status_code == 403
    night = do(bo, "ask-rebuy", name="Bo", amount="10")
    assert (each(night, "asks")["Bo"], each(night, "paid")["Bo"]) == ("10.00", "20.00")
    assert each(two.post("/api/night", json=sheet).json["night"], "asks")["Bo"] is None


def test_somebody_who_never_came_can_be_undone_whatever_their_phone_sent(rig, two):
    do(two, "handles", name="Bo", venmo="bo")
    do(two, "ask-rebuy", name="Bo")
    assert undo(two, "Bo sat down").json["players"] == ["Ann"]
