import re
from functools import partial

from tableside.bundled import WEB
from tableside.follow.follower import CLEARED
from tableside.server.table.view import describe
from tests.follow.scenes import MARKED, Felt
from tests.support.rig import BOARD, Host, Rig
from tests.support.scenes import crop, marks


def test_the_streets_are_named_as_they_are_dealt():
    felt = Felt(marks=MARKED)
    steps = [
        felt.wait,
        lambda: felt.deal() and felt.wait(),
        *(partial(felt.street, cards) for cards in ("Kd 4c 4h", "9s", "2d")),
    ]
    streets = [describe(step())["street"] for step in (*steps, partial(felt.show, Ann="Ks Ah", Bo="Kc Qh"))]
    assert streets == ["waiting", "pre-flop", "flop", "turn", "river", "showdown"]


def test_a_showdown_has_the_keys_of_the_command_line():
    host = Host(Rig("omaha8", marks("Ann", "Bo")))
    host.rig.deal("3c 4d 8h Kd Jc", "As 2s Kh Ks", "Ad 2d 9c 9d")
    assert "payouts" not in host.client.get("/api/state").json
    host.act("money", pot="12")
    state = host.client.get("/api/state").json
    assert (state["game"], state["status"], state["alerts"]) == ("omaha8", "final", [])
    assert state["board"] == ["3c", "4d", "8h", "Kd", "Jc"]
    assert {name: set(cards) for name, cards in state["hands"].items()} == {
        "Ann": {"As", "2s", "Kh", "Ks"},
        "Bo": {"Ad", "2d", "9c", "9d"},
    }
    assert (state["shares"], state["payouts"]) == ({"Ann": "3/4", "Bo": "1/4"}, {"Ann": "9", "Bo": "3"})
    assert state["seats"][0]["made"]["low"]["cards"] == ["8h", "4d", "3c", "2s", "As"]


def test_side_pots_and_an_uncalled_bet_add_up_to_what_was_paid():
    host = Host(Rig(marks=marks("Ann", "Bo", "Cy")))
    host.rig.deal(BOARD, "Ks Kh", "9c 9d", "Ac Ad")
    state = host.act("money", paid={"Ann": "20", "Bo": "50", "Cy": "80.50", "Dee": "5"}).json
    assert [(pot["amount"], pot["payouts"]) for pot in state["pots"]] == [
        ("65.00", {"Ann": "65.00"}),
        ("60.00", {"Bo": "60.00"}),
    ]
    assert state["uncalled"] == {"Cy": "30.50"}


def test_a_card_flashed_before_the_river_is_in_no_state(rig, host):
    rig.see("Kd 4c 4h", "XX XX", "XX XX")
    rig.see("Kd 4c 4h", "Ts Th", "XX XX")
    text = host.client.get("/api/state").text
    assert '"Kd"' in text
    assert '"Ts"' not in text


def test_a_crop_has_its_own_route_while_the_card_is_in_doubt(rig, host):
    state = rig.deal(BOARD, "9d/6d 9h", "Kc Qh")
    [slot] = [slot for seat in state["seats"] for slot in seat["slots"] if slot["doubtful"]]
    assert (state["status"], state["shares"]) == ("asking", {})
    picture = host.client.get(slot["crop"])
    assert (picture.mimetype, picture.data, picture.headers["Cache-Control"]) == ("image/jpeg", crop("9"), "no-store")
    host.act("fix", slot=slot["id"], card="6d")
    assert host.client.get(slot["crop"]).status_code == 404


def test_earlier_hands_come_newest_first(rig, host):
    for hand in ("Ks Ah", "7s 8s"):
        rig.deal(BOARD, hand, "Kc Qh")
        rig.see()
        rig.see(after=CLEARED)
    recent = host.act("next").json["recent"]
    assert [(each["hand"], each["shares"]) for each in recent] == [(2, {"Seat 2": "1"}), (1, {"Seat 1": "1"})]


def test_the_manual_names_every_route_and_every_key(rig, host):
    manual = "\n".join(page.read_text() for page in (WEB.parent / "docs").glob("*.md"))
    rig.deal(BOARD, "Ks Ah", "Kc Qh")
    quoted = {re.sub(r"\b[A-Z]+\b", "_", text) for text in re.findall(r"`(?:GET |POST )?([^`?\n]+)[^`\n]*`", manual)}
    routes = {re.sub("<.*?>", "_", rule.rule) for rule in rig.site.url_map.iter_rules() if rule.endpoint != "static"}
    assert (routes | set(host.act("money", pot="5").json)) - quoted == set()
