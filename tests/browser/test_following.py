"""What the screens make of the camera's folds, bets and pots."""

from playwright.sync_api import expect

from tests.browser.visitors import TV, barriers, cards, seat, sign_in, tap
from tests.browser.watched import Served
from tests.support.rig import BOARD, invitation


def test_the_action_follows_the_camera_and_the_last_player_in_wins_on_every_screen(page, screens, served):
    rig = served()
    camera, tv, overlay = Served(rig, "cards"), screens(TV), screens()
    for screen, path in ((page, invitation(rig, "Bo")), (tv, "/tv"), (overlay, "/overlay")):
        screen.goto(rig.url + path)
    camera.deal("Bo Cy Ann").moves("Ann 30")
    expect(seat(tv, "Di")).to_contain_text("Not dealt in")
    expect(tv.get_by_role("group", name="Is Di sitting out?")).to_be_visible()
    expect(tv.get_by_test_id("to-act")).to_have_text("Bo to act")
    expect(seat(tv, "Ann")).to_contain_text("Raise $0.30")

    camera.moves("Bo 30, Cy fold").board("Kd 4c 4h")
    expect(seat(tv, "Cy")).to_contain_text("Folded")
    expect(tv.get_by_test_id("to-act")).to_have_text("Bo to act, or has checked")
    expect(page.get_by_role("region", name="Moves")).to_contain_text("Your turn, unless you have checked")
    tap(page, "Check")
    expect(tv.get_by_test_id("to-act")).to_contain_text("Ann to act")

    camera.moves("Ann 55?")
    expect(tv.get_by_test_id("pot")).to_have_text("Pot about $1.25")
    expect(seat(tv, "Ann").locator(".wager")).to_have_text("Bet")
    camera.moves("Bo fold").audit()
    for screen in (tv, page):
        expect(screen.get_by_test_id("winner")).to_contain_text("Ann wins")
    expect(overlay.get_by_role("status")).to_contain_text("Ann wins")
    expect(tv.locator("button:visible")).to_have_count(0)
    assert barriers(tv) == []


def test_an_unsure_bet_is_one_tap_and_a_hand_can_always_be_skipped(page, screens, served):
    rig = served()
    camera, di = Served(rig, "full"), screens()
    sign_in(page, rig.url)
    page.goto(rig.url)
    di.goto(rig.url + invitation(rig, "Di"))
    camera.deal().moves("Di 30?")
    expect(page.get_by_test_id("pot")).to_have_text("Pot about $0.45")
    tap(di.get_by_role("group", name="How much did Di raise to?"), "$0.35")
    expect(page.get_by_test_id("pot")).to_have_text("Pot $0.50")

    camera.moves("Ann 100?")
    asked = page.get_by_role("group", name="How much did Ann raise to?")
    expect(asked).to_be_visible()
    assert barriers(page) == []
    expect(di.locator(".prompt")).to_have_count(0)
    tap(asked, "Other")
    page.get_by_label("In all, this round").press_sequentially("1,15\n")
    expect(seat(page, "Ann")).to_contain_text("Raise $1.15")
    camera.moves("Bo fold")
    tap(page, "Undo fold")
    expect(seat(page, "Bo")).not_to_contain_text("Folded")

    tap(page, "Skip hand", "Skip it")
    expect(page.locator(".bar")).to_contain_text("Hand 2")
    assert {player["stack"] for player in rig.state["night"]["players"]} == {"20.00"}


def test_a_split_is_chips_to_push_and_a_hand_with_no_winner_says_so(page, served):
    rig = served()
    camera = Served(rig, "cards")
    sign_in(page, rig.url)
    page.goto(rig.url)
    camera.deal().moves("Di 30, Ann 30, Bo fold, Cy 30")
    for dealt in (8, 11, 14):
        camera.board(BOARD[:dealt])
    camera.show(Di="Ks Ah", Ann="Kc Ad", Cy="7s 8s").audit()
    pushes = page.get_by_role("region", name="Chips to push").get_by_role("listitem")
    expect(pushes).to_have_text(["Di $0.501 Blue", "Ann $0.451 Red 4 White"])
    assert set(cards(seat(page, "Di"))) == {"Ks", "Ah"}

    camera.clear().deal("Cy Di Ann Bo").moves("Ann fold, Bo fold").clear()
    expect(page.get_by_role("heading", name="No winner")).to_be_visible()
    tap(page.get_by_role("group", name="Who won?"), "Di")
    expect(page.get_by_test_id("winner")).to_contain_text("Di wins")
