"""A home cash game's customs, from the page to the settlement."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import TV, barriers, cards, move, seat, sign_in, tap, type_cards
from tests.referee.nights import moves


@pytest.fixture
def table(page, served, tmp_path):
    (tmp_path / "settings.toml").write_text("[house_rules]\nbomb_pot = 10\nbutton_straddle = true\nseven_deuce = 5")
    rig = served(folder=tmp_path)
    sign_in(page, rig.url)
    return rig


def play(page, *turns):
    """As in "Ann Call"."""
    for name, _, button in (turn.partition(" ") for turn in turns):
        expect(page.get_by_role("region", name="Moves").locator(".actor")).to_have_text(name)
        with page.expect_response("**/api/actions"):
            move(page, button)


def test_a_straddle_a_hand_run_twice_and_a_bomb_pot_through_to_the_settlement(page, screens, table):
    table.night("Ann", "Bo", "Cy")
    page.goto(table.url)
    (tv := screens(TV)).goto(f"{table.url}/tv")

    page.get_by_label("Another amount").fill("0.50")
    play(page, "Ann Straddle 0.50", "Bo Fold")
    tap(page, "All in $20.00")
    play(page, "Cy All in", "Ann Call all in")
    move(page, "Run it twice")
    expect(tv.get_by_role("group", name="Board").locator(".cards")).to_have_count(2)
    move(page, "Tap in the cards")
    type_cards(page, "2c 7d 9h Js 3d Kd 8c 4h 5s Tc Ks Kh As Ah")
    expect(tv.get_by_test_id("winner")).to_contain_text("split $40.05")
    assert cards(tv.get_by_role("group", name="Board"))[5:] == ["Kd", "8c", "4h", "5s", "Tc"]
    assert barriers(tv) == barriers(page) == []

    tap(page, "More", "Bomb pot", "Two boards")
    expect(page.get_by_role("dialog")).to_be_hidden()
    tap(page, "Next hand")
    expect(tv.get_by_test_id("pot")).to_contain_text("$3.00")
    expect(page.get_by_text("Bomb pot: everyone puts in $1.00")).to_be_visible()
    expect(page.get_by_role("group", name="Board").get_by_text("Flop")).to_be_visible()
    play(page, "Cy Bet", "Ann Fold", "Bo Fold")
    expect(seat(tv, "Cy")).to_contain_text("$22.00")

    page.goto(f"{table.url}/night")
    for name in ("Ann", "Bo", "Cy"):
        tap(page, f"Cash out {name}")
        tap(page.get_by_role("dialog"), "Cash out")
    tap(page, "Close the night and settle up", "Mark paid: Ann to Cy")
    expect(tv.get_by_role("region", name="Who pays whom").get_by_role("listitem")).to_have_text(
        ["Ann pays Cy paid $0.95", "Bo pays Cy $1.05"]
    )
    page.context.grant_permissions(["clipboard-read"])
    tap(page, "Copy for the group chat")
    assert page.evaluate("navigator.clipboard.readText()").endswith("Ann pays Cy $0.95 (paid)\nBo pays Cy $1.05")
    assert barriers(page) == []

    page.goto(f"{table.url}/history#hands")
    page.get_by_role("link").filter(has_text="Hand 1").click()
    expect(page.get_by_text("On the second board").first).to_be_visible()


@pytest.mark.parametrize(("again", "taps", "result"), [("", 10, "wins"), ("Kd", 12, "split")])
def test_a_showdown_is_tapped_in_with_few_taps_and_another_run_takes_one_more(page, table, again, taps, result):
    table.night("Ann", "Bo", mode="cards")
    page.goto(table.url)
    page.evaluate("window.taps = 0; addEventListener('click', () => window.taps++)")
    move(page, "Tap in the cards")
    for card in ["2c", "7d", "9h", "Js", "3d", *again.split(), "Ks", "Kh", "As", "Ah"]:
        if card == again:
            tap(page, "Run it again from the river")
            expect(page.locator("#picker-title")).to_contain_text("Second board")
        page.locator(f'#picker-deck [data-key="{card}"]').click()
    expect(page.get_by_test_id("winner")).to_contain_text(result)
    assert page.evaluate("window.taps") == taps


def test_a_cash_out_sheet_follows_a_stack_that_changes_while_it_is_open(page, table):
    table.night("Ann", "Max")
    table.do(lambda hand: moves(hand, "Ann bet 500, Max call"))
    page.goto(f"{table.url}/night")
    page.get_by_role("button", name="Seat 2 Max").click()
    tap(page, "Cash out")
    expect(page.get_by_label("Total")).to_have_value("20.00")
    table.do(lambda hand: moves(hand, "Max fold"))
    expect(page.get_by_label("Total")).to_have_value("15.00")
    tap(page.get_by_role("dialog"), "Cash out")
    expect(page.get_by_role("button", name="Max took $15.00")).to_be_visible()


def test_the_rest_of_a_side_pot_is_tapped_in_or_the_host_awards_it(page, table):
    table.night("Ann", "Bo", "Cy")
    table.do(lambda hand: (moves(hand, "Ann bet 1500, Bo call, Cy fold, Bo fold"), hand.next_hand()))
    table.do(lambda hand: moves(hand, "Bo bet 500, Cy bet 1990, Ann call"))
    page.goto(table.url)
    move(page, "Tap in the cards")
    page.keyboard.type("2c 7d 9h Js 3d")
    tap(page.locator("#picker"), "Bo")
    type_cards(page, "As Ah")
    expect(page.get_by_test_id("question")).to_contain_text("side pot")
    expect(page.get_by_role("button", name="Tap in the cards")).to_be_visible()
    tap(page, "More", "Award the pot")
    assert barriers(page) == []
    expect(page.get_by_role("dialog").get_by_role("heading", level=3)).to_have_text(
        ["Main pot $15.00", "Side pot 1 $29.80"]
    )
    tap(page.get_by_role("group", name="Main pot"), "Bo")
    tap(page.get_by_role("group", name="Side pot 1"), "Cy", "Ann")
    tap(page, "Award them")
    expect(page.get_by_test_id("reason")).to_have_text("the host awarded it")
    assert table.state["payouts"] == {"Bo": "15.00", "Cy": "14.90", "Ann": "14.90"}
