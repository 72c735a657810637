"""The box, shared costs and payments on the pages, and how a tournament ends on the room's screens."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_night_page import check_usable, for_player, open_night, save, tap
from tests.browser.visitors import TV
from tests.support.night_routes import close, do, each, pot, start
from tests.support.rig import Host, Rig, invitation


@pytest.fixture
def rig(page):
    with Rig().served() as rig:
        yield rig
        for context in page.context.browser.contexts:
            for screen in context.pages:
                screen.close()


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_a_night_with_a_box_a_rebuy_from_a_phone_and_pizza(page, screens, rig, expected_errors):
    expected_errors += ["409", "ERR_FAILED"]
    sheet, host, phone = open_night(page, rig), Host(rig), screens()
    page.get_by_label("Players, clockwise").fill("Ann, Bo, Cy")
    page.get_by_label("Cash in the box").check()
    tap(page, "Start the night")
    expect(page.locator("#ledger")).to_contain_text("The box holds $60.00")
    phone.goto(rig.url + invitation(rig, "Bo"))
    do(host, "rename", name="Bo", to="Beau")
    expect(phone.locator("#mine h2")).to_have_text("Beau")
    tap(phone, "Ask for a rebuy")
    phone.get_by_label("Amount").fill("10")
    tap(phone, "Ask the host")

    tap(page, "Sell the chips")
    sheet.get_by_label("Paid in cash").uncheck()
    page.route("**/api/night", lose_the_answer, times=1)
    page.locator("#night-save").click()
    expect(sheet).to_contain_text("did not answer")
    save(page)
    expect(page.locator("#toast")).to_contain_text("That went through")
    assert each(rig.state["night"], "paid")["Beau"] == "30.00"

    tap(page, "Share a cost")
    sheet.get_by_label("For", exact=True).fill("<i>pizza</i>")
    sheet.get_by_label("Amount").fill("12")
    sheet.get_by_role("group", name="Shared by").get_by_label("Cy").uncheck()
    check_usable(page)
    save(page)
    close(host, Ann="45", Beau="0", Cy="25")
    listed = ["Beau pays Cy$16.00", "The box pays Ann$51.00", "The box pays Cy$9.00"]
    expect(page.locator("#settlement li")).to_contain_text(listed)
    tap(page, "Mark paid: The box to Cy")
    expect(page.locator("#ledger")).to_contain_text("The box holds $51.00")
    check_usable(page)
    tap(phone, "My account")
    lines = ["Bought in −$30.00", "Cash in the box +$20.00", "Shared costs −$6.00", "You owe $16.00"]
    expect(phone.locator("#form-fields .line")).to_have_text(lines)
    tap(page, "Carry over: Beau to Cy")
    expect(phone.get_by_text("Carried to the next night")).to_be_attached()


def test_a_tournament_with_bounties_ends_with_its_champion_on_the_tv_and_the_clock(page, screens, rig):
    host, tv, clock = Host(rig), screens(TV), screens(TV)
    start(host, "tournament", ["Ann", "Bo", "Cy", "Di"], tournament={"bounty": "5"})
    do(host, "clock", running=True)
    sheet = open_night(page, rig)
    tap(page, "Edit the blinds")
    sheet.get_by_label("Hours to play").press("Enter")
    expect(sheet.get_by_label("Row 10, big blind")).to_be_visible()
    save(page)

    for_player(page, "Di", "Rebuy for")
    sheet.get_by_role("group", name="Bounty").get_by_label("Cy").check()
    save(page)
    for_player(page, "Di", "Knock out")
    sheet.get_by_label("Out on the same hand").select_option("Cy")
    sheet.get_by_role("group", name="Bounty", exact=True).get_by_label("Ann").check()
    sheet.get_by_role("group", name="Bounty on Cy").get_by_label("Bo").check()
    save(page)
    assert each(rig.state["night"], "bounties") == {"Ann": "5.00", "Bo": "5.00", "Cy": "5.00", "Di": "0.00"}

    do(host, "mode", mode="full")
    do(host, "count", stacks={"Ann": "25000", "Bo": "25000"})
    pot(host, "Bo", "Ann", 25_000)
    for screen, path in ((tv, "/tv"), (clock, "/clock")):
        screen.goto(rig.url + path)
        expect(screen.locator(".champion")).to_have_text("Champion Bo")
        expect(screen.get_by_text("wins $100.00")).to_be_visible()
    expect(clock.get_by_text("No tournament")).to_be_hidden()
