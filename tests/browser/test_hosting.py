"""What the host does, on a phone."""

from playwright.sync_api import expect

from tableside.follow.follower import CLEARED
from tableside.server.common import limits
from tests.browser.visitors import barriers, tap
from tests.support.rig import BOARD, Host, photo
from tests.support.scenes import two_ways


def upload(page, file):
    with page.expect_file_chooser() as chooser:
        tap(page, "Photo")
    chooser.value.set_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file} if type(file) is bytes else file
    )


def test_a_card_is_fixed_in_two_taps_and_a_double_tap_undoes_once(page, visit):
    rig = visit("Ann", "Bo")
    rig.deal(BOARD, "Ks Ah", "Kc Qh")
    page.get_by_role("button", name="ace of hearts").click()
    tap(page, "king of clubs, in use")
    expect(page.get_by_role("region", name="Result")).to_contain_text("the deck is fouled")
    tap(page, "Ann, card 2: king of clubs")
    tap(page, "jack of hearts")
    expect(page.get_by_test_id("winner")).to_contain_text("Bo wins")

    page.evaluate("window.keepPauses = true")
    page.get_by_role("button", name="Undo").dblclick(delay=100)
    expect(page.get_by_role("heading", name="No winner")).to_be_visible()
    assert rig.state["can_undo"]


def test_six_or_nine_is_answered_beside_the_crop(page, visit):
    visit("Ann", "Bo").deal(BOARD, "9d/6d 9h", "Kc Qh")
    expect(page.get_by_role("img", name="The card's corner")).to_have_js_property("naturalWidth", 160)
    expect(page.get_by_test_id("winner")).to_have_count(0)
    expect(page.get_by_role("heading", name="the 9 of diamonds or the 6 of diamonds")).to_be_visible()
    assert barriers(page) == []
    tap(page, "It is the 6 of diamonds")
    expect(page.get_by_test_id("winner")).to_contain_text("Bo wins")

    tap(page, "Add hand")
    page.keyboard.press("Enter")
    tap(page, "Done")
    expect(page.get_by_test_id("question")).to_contain_text("Player 3 has 0 cards")
    tap(page, "Fold this hand")
    expect(page.get_by_test_id("winner")).to_contain_text("Bo wins")


def test_seat_and_grouping_questions_take_one_tap(page, visit):
    rig = visit("Ann", "Bo", "Cy")
    rig.deal(BOARD, "XX XX", "XX XX", "XX XX")
    rig.see(BOARD, "Kc Qh", "Ks Ah")  # The second is across from Ann, and so midway between the others.
    rig.loop.finish()
    expect(page.get_by_text("The recording has ended")).to_be_visible()  # It moves the buttons down.
    page.get_by_test_id("question").get_by_role("button", name="Cy").click()
    tap(page.get_by_role("group", name="The camera missed part of this hand. Did Cy win?"), "Yes")
    expect(page.get_by_test_id("winner")).to_contain_text("Cy wins")

    [question] = rig.do(lambda table: table.camera.show_photo(two_ways()))["questions"]
    page.locator(".grouping").nth(1).click()
    expect(page.get_by_test_id("winner")).to_be_visible()
    assert [" ".join(cards) for cards in rig.state["hands"].values()] == question["choices"][1].split(" | ")[1:]


def test_a_showdown_is_typed_in_by_keyboard_faster_than_the_server_answers(page, visit):
    rig = visit()
    page.get_by_role("button", name="Tap in the cards").press("Enter")
    page.keyboard.type(f"{BOARD} Kc Qh 10s 10h Ks")
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.get_by_test_id("leader")).to_contain_text("Player 3")
    expect(page.get_by_role("button", name="Nobody else shows")).to_be_enabled()
    page.get_by_role("button", name="Nobody else shows").press("Enter")
    expect(page.get_by_test_id("winner")).to_contain_text("Player 3 wins")
    assert rig.state["hands"] == {"Player 1": ["Kc", "Qh"], "Player 2": ["Ts", "Th"], "Player 3": ["Ks", "Ah"]}


def test_a_hand_is_added_renamed_and_folded(page, visit):
    visit("Ann", "Bo").deal(BOARD, "Ks Ah", "Kc Qh")
    expect(page.get_by_test_id("winner")).to_be_visible()
    tap(page, "Add hand")
    page.keyboard.type("Cy\n")
    tap(page, "9 of hearts")
    tap(page, "9 of clubs", "Nobody else shows")
    expect(page.get_by_test_id("winner")).to_contain_text("Cy wins")
    page.get_by_role("button", name="Cy wins").click()
    page.keyboard.type("Dee\n")
    page.get_by_role("button", name="Dee wins").click()
    tap(page, "Fold this hand")
    expect(page.get_by_test_id("winner")).to_contain_text("Ann wins")


def test_amounts_survive_pushes_and_refusals_and_make_side_pots(page, visit, expected_errors):
    expected_errors.append("status of 400")
    rig = visit("Ann", "Bo", "Cy")
    tap(page, "Pot")
    page.get_by_label("What each paid").check()
    page.get_by_label("Ann paid").press_sequentially("2")
    rig.deal(BOARD, "Ks Kh", "9c 9d", "Ac Ad")
    expect(page.get_by_test_id("winner")).to_be_attached()
    page.keyboard.type("0")
    page.get_by_label("Bo paid").fill("50")
    page.get_by_label("Cy paid").press_sequentially("lots\n")
    expect(page.get_by_role("dialog")).to_contain_text("'lots' is not an amount")
    page.get_by_label("Cy paid").fill("$80")
    tap(page, "Add a folded player")
    page.keyboard.type("5\n")
    expect(page.locator(".pot .line")).to_have_text(["Ann 65", "Bo 60", "Cy back 30"])

    tap(page, "Pot")
    expect(page.get_by_label("Folded 1 paid")).to_have_value("5")
    page.get_by_label("One pot").check()
    page.get_by_label("Whole pot").fill("12,50")
    tap(page, "Save")
    expect(page.get_by_test_id("winner")).to_contain_text("Ann wins 12.50")


def test_the_picker_stays_open_through_pushes_and_never_fixes_a_later_hand(page, visit, expected_errors):
    expected_errors.append("status of 409")
    rig = visit()
    rig.see("Kd 4c 4h")
    tap(page, "Board, card 1: king of diamonds")
    rig.see("Kd 4c 4h 9s")
    expect(page.get_by_role("button", name="9 of spades, in use")).to_be_visible()
    rig.see()
    rig.see(after=CLEARED)
    rig.see("7s 8s Ts")
    expect(page.get_by_role("dialog")).to_contain_text("moved on to hand 2")
    tap(page, "ace of clubs")
    expect(page.locator("#toast")).to_contain_text("That was for hand 1")
    assert rig.state["board"] == ["7s", "8s", "Ts"]


def test_a_photo_is_refused_with_its_cause_or_names_the_winner(page, visit, expected_errors, tmp_path):
    expected_errors += ["status of 400", "status of 422"]
    rig = visit()
    rig.loop.set_camera("live")
    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(limits.most_bytes(limits.PHOTO_PATH) + 1)
    for file, cause in [(huge.name, "30 MB"), (b"notes", "a.jpg: not an image"), (photo(BOARD), "No winner")]:
        upload(page, file)
        expect(page.locator("#toast")).to_contain_text(cause)
    upload(page, photo(BOARD, "Ks Ah", "Kc Ad"))
    expect(page.get_by_test_id("winner")).to_contain_text("Seat 1 and Seat 2 split")
    tap(page, "Back to the camera")
    expect(page.get_by_role("heading", name="Deal when ready")).to_be_visible()


def test_on_a_night_a_photo_asks_for_the_game_and_for_each_name(page, visit):
    rig = visit()
    rig.night("Ann", "Bo", mode="cards")
    expect(page.get_by_role("link", name="Use a phone")).to_have_attribute("href", "/camera#phone")
    assert Host(rig).upload(photo(BOARD, "Ks Ah 7c 8c", "Kc Ad 7d 8d")).status_code == 200
    tap(page, "Change the game")
    page.get_by_role("button", name="Omaha 4 cards").click()
    question = page.get_by_test_id("question")
    for name in ("Bo", "Ann"):
        expect(question).to_contain_text("Whose hand is")
        tap(question, name)
    expect(page.get_by_test_id("winner")).to_contain_text("split")
