"""The host runs a night's hands from one phone."""

from playwright.sync_api import expect

from tests.browser.visitors import barriers, cards, move, seat, tap, type_cards
from tests.support.rig import BOARD


def acting(page):
    return page.get_by_role("region", name="Table").locator("[aria-current]")


def test_a_hand_of_holdem_is_bet_shown_and_paid(page, visit):
    rig = visit()
    expect(page.get_by_role("link", name="Start a night")).to_have_attribute("href", "/night")
    rig.night("Ann", "Bo", "Cy")
    sizes = page.get_by_role("group", name="Size of the bet")
    expect(sizes.get_by_role("button")).to_have_text(["Min $0.20", "Pot $0.35", "All in $20.00"])
    assert barriers(page) == []
    tap(sizes, "Pot $0.35")
    move(page, "Raise to $0.35", "Fold", "Call $0.25", "Board")
    type_cards(page, "Kd 4c 4h")

    page.get_by_label("Another amount").press_sequentially("1,5")
    rig.loop.notify("A push.")
    expect(page.get_by_text("A push.")).to_be_visible()
    page.keyboard.type("0")
    move(page, "Bet 1,50")
    expect(seat(page, "Cy")).to_contain_text("Bet $1.50")
    tap(sizes, "All in $19.65")
    move(page, "All in $19.65", "Call all in", "Tap in the cards")
    type_cards(page, "9s 2d Kc Qh Ks Ah")
    expect(page.get_by_test_id("winner")).to_contain_text("Ann wins $40.05")
    expect(page.get_by_role("region", name="Chips to push")).to_contain_text("8 Black 1 White")
    tap(page, "Next hand")
    expect(seat(page, "Cy")).to_contain_text("No chips")


def test_a_double_tap_never_acts_for_the_next_player(page, visit):
    rig = visit()
    rig.night("Ann", "Bo", "Cy", "Di")
    fold = page.get_by_role("button", name="Fold", exact=True)
    expect(fold).to_be_enabled()
    page.evaluate("window.keepPauses = true")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    fold.click()
    expect(acting(page)).to_have_accessible_name("Ann")
    fold.click(force=True)
    page.keyboard.press("Enter")
    page.clock.resume()
    move(page, "Call")
    expect(acting(page)).to_have_accessible_name("Bo")
    assert [each["name"] for each in rig.state["seats"] if each["folded"]] == ["Di"]


def test_the_host_lets_a_fold_out_of_turn_stand_and_insists_on_a_misdeal(page, visit, expected_errors):
    expected_errors.append("status of 400")
    rig = visit()
    rig.night("Ann", "Bo", "Cy", "Di")
    seat(page, "Ann").get_by_role("button").click()
    assert barriers(page) == []
    tap(page.get_by_role("dialog"), "Fold")
    expect(page.get_by_role("dialog", name="Against the rules")).to_contain_text("turn")
    tap(page, "Let it stand")
    expect(seat(page, "Ann")).to_contain_text("Folded")

    move(page, "Call", "Call")
    tap(page, "Something went wrong", "Misdeal", "Call the misdeal anyway")
    expect(page.get_by_role("heading", name="No winner")).to_be_visible()
    tap(page, "Next hand", "More", "Move the button")
    tap(page.get_by_role("dialog"), "Cy")
    expect(seat(page, "Cy").get_by_role("img", name="Dealer button")).to_be_visible()
    tap(page, "Something went wrong", "A later hole card was exposed")
    tap(page.get_by_role("dialog"), "Bo")
    expect(page.locator(".alert")).to_contain_text("Bo")
    expect(page.locator(".steps li").first).to_be_visible()


def test_stud_takes_its_up_cards_a_street_at_a_time(page, visit):
    visit().night("Ann", "Bo", game="stud", limit="fixed-limit")
    expect(page.get_by_role("group", name="Who opens?")).to_be_visible()
    move(page, "Up cards")
    assert barriers(page) == []
    type_cards(page, "Kd 2c")
    expect(acting(page)).to_have_accessible_name("Ann")
    move(page, "Bring in", "Call")
    for street in ("Ks 3c", "9h 4c", "8h Jd"):
        move(page, "Up cards")
        type_cards(page, street)
        expect(acting(page)).to_have_accessible_name("Bo")
        move(page, "Check", "Check")
    assert cards(seat(page, "Bo")) == ["Kd", "Ks", "9h", "8h"]
    move(page, "Check", "Check", "Tap in the cards")
    type_cards(page, "2d 3d 5s Ac 7c Qh")
    expect(page.get_by_test_id("winner")).to_contain_text("Ann wins")
    expect(page.get_by_test_id("reason")).to_contain_text("flush")


def test_dramaha_is_picked_for_the_night_and_offers_a_one_card_draw(page, visit):
    rig = visit()
    rig.night("Ann", "Bo", dealers_choice=True)
    move(page, "Pick the game")
    page.get_by_label("Pot-limit").check()
    assert barriers(page) == []
    page.get_by_role("button", name="Dramaha").click()
    expect(page.locator(".bar")).to_contain_text("Dramaha Pot-limit")
    while (turn := rig.state["turn"])["kind"] == "bet":
        [player] = turn["players"]
        rig.do(
            lambda table, player=player: table.edit.move(player, "call" if table.play.action.turn.to_call else "check")
        )
    move(page, "Draw 1", "Stand pat", "Refuse the card")
    expect(seat(page, "Ann")).to_contain_text("Stood pat")
    expect(page.get_by_role("button", name="Check")).to_be_visible()


def test_lowball_goes_by_turns_from_the_panel_on_screen(page, visit):
    visit().night("Ann", "Bo", "Cy", mode="turns", game="lowball-a5")
    tap(page, "More", "Buttons and lights")
    assert barriers(page) == []
    tap(page, "Ann to act, dealer")
    bo = page.get_by_role("button", name="Bo to act")
    bo.hover()
    expect(bo).to_be_enabled()
    page.mouse.down()
    expect(page.get_by_role("button", name="Cy to act")).to_be_visible()
    page.mouse.up()
    tap(page, "Close")
    expect(seat(page, "Bo")).to_contain_text("Folded")
    move(page, "Pass", "Next street")
    tap(page, "Cards")
    type_cards(page, "As 2d 3c 4h 6s Ah 2c 3d 5h 7s")
    expect(page.get_by_test_id("winner")).to_contain_text("Cy wins")

    tap(page, "Next hand", "More", "Buttons and lights")
    misdeal = page.get_by_role("button", name="Misdeal")
    expect(misdeal).to_be_enabled()
    misdeal.press("Shift+Enter")
    expect(page.get_by_role("dialog")).to_contain_text("a ruling is waiting")


def test_cards_only_passes_over_those_who_folded(page, visit):
    visit().night("Ann", "Bo", "Cy", kind="friendly", mode="cards")
    move(page, "Tap in the cards")
    page.keyboard.type(BOARD)
    tap(page.get_by_role("group", name="Whose cards"), "Cy")
    type_cards(page, "Ks Ah Kc Qh")
    expect(page.locator(".seat [data-card='Qh']")).to_be_visible()
    move(page, "Nobody else shows")
    expect(page.get_by_test_id("winner")).to_contain_text("Cy wins")


def test_open_face_rows_are_set_and_scored(page, visit):
    visit().night("Ann", "Bo", game="ofc")
    move(page, "Place Bo's cards")
    tap(page.locator("#picker").get_by_role("group", name="Back"), "Card 9")
    type_cards(page, "9s 9h 9d 5c 5d")
    expect(page.get_by_role("button", name="Place Ann's cards")).to_be_visible()
    tap(page, "Cards")
    type_cards(page, "Qs Qh 2c Ks Kh 3c 3d 4c  As Ah 2d 6c 7c 8d Td Jc 2s 3s 4s 6s 7s")
    points = page.get_by_role("list", name="Points").get_by_role("listitem")
    expect(points).to_have_text(["Bo +$1.90 +19Royalties 13 · Fantasyland next", "Ann −$1.90 −19Fouled"])
    expect(seat(page, "Bo").get_by_role("group", name="Front")).to_contain_text("A pair of queens +7")
    tap(page, "Next hand")
    expect(seat(page, "Bo")).to_contain_text("In Fantasyland")
