"""Who may do what, over every route that the app has."""

import re

import pytest

from tableside.night.events import Closed
from tableside.server.common import limits
from tableside.server.common.sign_in import level
from tableside.store.keys import new_pin
from tests.referee.nights import moves
from tests.support.rig import PIN, Guest, Host, Player, Rig, invitation
from tests.support.scenes import marks
from tests.support.staging import run

OPEN_TO_GUESTS = {"/api/sign-in", "/api/sign-out", "/api/phone/pair"}
HOSTS_READS = re.compile("invitations|backup|recording|camera/|calibration/")
HIDDEN = ("Qh", "Jh", "7s", "8s")


def routes(rig, method):
    for rule in rig.site.url_map.iter_rules():
        if method in rule.methods and rule.endpoint != "static" and rule.rule != "/api/stream":
            yield rule, re.sub("<[^>]+>", "1", rule.rule)


def stored(rig):
    rig.do(lambda _: False)
    with rig.store.reading() as log:
        rows = [row for batch in log.batches() for row in batch]
    files = {path: path.read_bytes() for path in rig.folder.rglob("*") if path.is_file() and ".db" not in path.name}
    return rows, files, rig.loop.snapshot.version


def test_every_route_only_reads_or_posts(rig):
    assert {method for rule in rig.site.url_map.iter_rules() for method in rule.methods} == {
        *("GET", "HEAD", "OPTIONS", "POST")
    }


def test_a_guest_changes_nothing(rig):
    rig.night("Ann", "Bo")
    guest, before = Guest(rig), stored(rig)
    for _, path in routes(rig, "POST"):
        if path not in OPEN_TO_GUESTS:
            assert guest.post(path, json={"action": "next", "hand": 1}).status_code == 401, path
    for rule, path in routes(rig, "GET"):
        status = guest.client.get(path).status_code
        assert status < 500, path
        assert (status == 401) == (level(rig.site, rule.endpoint) != "anyone"), path
        assert status == 401 or not HOSTS_READS.search(path), path
    assert stored(rig) == before


def test_a_player_reaches_only_the_two_routes_that_hold_them_to_their_seat(rig):
    rig.night("Ann", "Bo")
    bo, before = Player(rig, "Bo"), stored(rig)
    reached = {
        path for _, path in routes(rig, "POST") if path not in OPEN_TO_GUESTS and bo.post(path).status_code != 401
    }
    assert reached == {"/api/actions", "/api/night"}
    for _, path in routes(rig, "GET"):
        assert (bo.client.get(path).status_code == 401) == (Guest(rig).client.get(path).status_code == 401)
    assert stored(rig) == before


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("move", {"player": "Ann", "move": "fold"}),
        ("move", {"player": "Bo", "move": "fold", "let_stand": True}),
        ("press", {"control": "seat", "seat": 0}),
        ("press", {"control": "undo", "seat": 1}),
        ("fix", {"slot": "seat-Ann.0", "card": "As"}),
        ("fix", {"slot": "seat-Bo.0", "card": "As"}),  # His own, but the betting is not over.
        ("fix", {"slot": "board.0", "card": "As"}),
        ("add", {"name": "Bo"}),
        ("fold", {"seat": "seat-Ann"}),
        ("rename", {"seat": "seat-Ann", "name": "Bo"}),
        ("money", {"pot": "5"}),
        ("group", {"choice": 0}),
        ("mishap", {"kind": "misdeal"}),
        ("button", {"seat": 1}),
        ("game", {"game": "omaha"}),
        *((action, {}) for action in ("confirm", "undo", "next", "street", "all-in")),
    ],
)
def test_a_player_cannot_act_for_another_seat_or_for_the_host(rig, action, fields):
    rig.night("Ann", "Bo", "Cy")
    bo, before = Player(rig, "Bo"), stored(rig)
    assert bo.act(action, **fields).status_code == 403
    assert stored(rig) == before


def test_players_play_their_own_hands_and_cannot_change_a_result(rig, host):
    rig.night("Ann", "Bo")
    ann, bo = Player(rig, "Ann"), Player(rig, "Bo")
    assert ann.act("move", player="Ann", move="bet", to="$20").status_code == 200
    assert bo.act("press", control="seat", seat=1).status_code == 200
    for n, card in enumerate(["Kd", "4c", "4h", "9s", "2d"]):
        host.act("fix", slot=f"board.{n}", card=card)
    for player, slot, card in [(ann, "Ann.0", "As"), (ann, "Ann.1", "Kc"), (bo, "Bo.0", "Ks"), (bo, "Bo.1", "Qh")]:
        assert player.act("fix", slot=f"seat-{slot}", card=card).status_code == 200
    assert rig.state["nets"] == {"Ann": "20.00", "Bo": "-20.00"}
    assert bo.act("fix", slot="seat-Bo.1", card="Kh").status_code == 403


def test_a_double_tap_acts_once(rig):
    rig.night("Ann", "Bo")
    bo = Player(rig, "Bo")
    rig.do(lambda table: moves(table, "Ann call"))
    step = rig.state["step"]  # Bo closes this round and opens the next, so a second check would be legal.
    assert [bo.act("move", player="Bo", move="check", step=step).status_code for _ in range(2)] == [200, 409]


def test_no_route_and_no_row_has_a_card_that_was_not_shown():
    with Rig(marks=marks("Ann", "Bo", "Cy")).served() as rig:
        rig.night("Ann", "Bo", "Cy")
        rig.see("", "XX XX", "XX XX", "XX XX")
        rig.see("", "Qh Jh", "XX XX", "XX XX")  # Shown to a neighbour.
        rig.see("", "XX XX", "XX XX", "XX XX")
        rig.do(lambda table: moves(table, "Ann fold, Bo call, Cy check"))
        rig.see("Kd 4c 4h", "Qh Jh", "XX XX", "XX XX")  # Folded face up.
        rig.do(lambda table: moves(table, "Bo bet 50, Cy fold"))
        rig.see("Kd 4c 4h", "Qh Jh", "XX XX", "7s 8s")
        assert (rig.state["board"], rig.state["status"]) == (["Kd", "4c", "4h"], "final")
        texts = [repr(row.event) for row in stored(rig)[0]]
        bo = Player(rig, "Bo")
        texts += [bo.client.get(path).text for _, path in routes(rig, "GET") if path.startswith("/api/")]
    assert any("Kd" in text for text in texts)
    assert not [text for text in texts if "token" not in text and re.search(rf"\b({'|'.join(HIDDEN)})\b", text)]


def test_an_invitation_is_for_one_night_and_cannot_be_made_up(rig):
    rig.night("Ann", "Bo", kind="friendly", mode="turns")
    path, ann = invitation(rig, "Ann"), Player(rig, "Ann")
    assert ann.client.get("/api/token").json["player"] == "Ann"
    assert Guest(rig).client.get(path[:-1] + "x").location == "/play?expired"
    rig.do(lambda table: table.night.record(Closed()))
    rig.night("Ann", "Bo")
    assert ann.client.get("/api/token").json["player"] is None


def test_an_invitation_leads_to_the_address_that_phones_can_reach(rig, host):
    rig.night("Ann", "Bo")
    first = host.client.get("/api/invitations").json[0]
    assert first["url"] == f"http://192.0.2.7:80{first['path']}"
    assert first["qr"].startswith("data:image/svg+xml")


def sign_in(guest, pin, device="10.0.0.1"):
    return guest.post("/api/sign-in", json={"pin": pin}, environ_base={"REMOTE_ADDR": device}).status_code


def test_wrong_pins_are_limited_for_each_device_and_for_all(rig):
    guest, (each, together) = Guest(rig), limits.PIN_TRIES
    assert [sign_in(Guest(rig), PIN) for _ in range(each + 1)] == [200] * (each + 1)
    assert [sign_in(guest, "000000") for _ in range(each)] == [403] * each
    assert sign_in(guest, PIN) == 429
    assert [sign_in(guest, "000000", f"10.0.1.{n}") for n in range(together - each)] == [403] * (together - each)
    assert sign_in(guest, PIN, "10.0.2.1") == 429
    assert sign_in(guest, new_pin(rig.folder)) == 200


@pytest.mark.parametrize("typed", [" 246 810 ", "２４６８１０"])
def test_a_pin_as_a_phone_types_it(rig, typed):
    assert sign_in(Guest(rig), typed) == 200


def test_a_new_pin_signs_hosts_out_at_once_and_is_stored_hashed(rig, host):
    rig.night("Ann", "Bo")
    ann = Player(rig, "Ann")
    assert not re.search(r"\d", run("pin", "--data", rig.folder, "--if-missing").stdout)
    (pin,) = re.findall(r"\b\d{6}\b", run("pin", "--data", rig.folder).stdout)
    assert pin not in (rig.folder / "keys.json").read_text()
    assert (rig.folder / "keys.json").stat().st_mode & 0o077 == 0
    assert host.act("undo").status_code == 401
    assert ann.act("move", player="Ann", move="call").status_code == 200
    assert sign_in(host, pin) == 200


def test_the_host_and_the_phones_are_still_signed_in_after_a_restart(tmp_path):
    first = Rig(folder=tmp_path)
    first.night("Ann", "Bo")
    host, ann = Host(first), Player(first, "Ann")
    first.close()
    with Rig(folder=tmp_path).served() as second:
        for visitor in (host, ann):
            visitor.rig, visitor.client.application = second, second.site
        assert ann.act("move", player="Ann", move="call").status_code == 200
        assert host.act("undo").status_code == 200


def test_signing_out(host):
    host.post("/api/sign-out")
    assert host.act("next").status_code == 401


def test_a_clock_that_steps_back_signs_nobody_out(rig, monkeypatch):
    guest = Guest(rig)
    assert "Max-Age=15552000" in guest.post("/api/sign-in", json={"pin": PIN}).headers["Set-Cookie"]
    monkeypatch.setattr("time.time", lambda: 1_000_000_000)
    assert guest.client.get("/api/token").json["host"]
