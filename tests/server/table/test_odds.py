import pytest

from tests.referee.nights import moves


def odds_after(rig, host, **cards):
    for owner, names in cards.items():
        state = rig.state
        boards = {"first": state["board_slots"], "second": state["other_boards"][0]["slots"]}
        slots = boards.get(owner) or next(seat["slots"] for seat in state["seats"] if seat["name"] == owner)
        for slot, name in zip(slots, names.split(), strict=False):
            assert host.act("fix", slot=slot["id"], card=name).status_code == 200
    while not ((odds := rig.loop.wait(rig.loop.snapshot.version, 0.05).state["odds"]) and odds["exact"]):
        pass
    return odds["hands"]


def test_each_of_two_boards_has_its_own_odds_and_outs_and_a_board_each_is_no_tie(rig, host):
    rig.night("Ann", "Bo")
    rig.do(lambda table: moves(table, "Ann bet 2000, Bo call"))
    host.act("run", times=2)
    hands = odds_after(rig, host, first="Kd 4c 7h 9s", second="Qd 2c 3h 8s", Ann="As Ah", Bo="Qs Qh")
    # Forty cards are unseen. Bo needs the last queen on the first board, and Ann an ace on the second.
    assert [(board["equity"], board["outs"]) for board in hands["Bo"]["boards"]] == [(1 / 40, ["Qc"]), (38 / 40, [])]
    assert [(board["equity"], board["outs"]) for board in hands["Ann"]["boards"]] == [
        (39 / 40, []),
        (2 / 40, ["Ad", "Ac"]),
    ]
    assert (hands["Ann"]["equity"], hands["Ann"]["tie"]) == (pytest.approx(41 / 80), 0)
