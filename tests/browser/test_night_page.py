import pytest
from playwright.sync_api import expect

from tableside.night.events import SatOut
from tests.browser.visitors import barriers, sign_in
from tests.support.rig import PIN, Rig


@pytest.fixture
def rig(page):
    with Rig().served() as rig:
        yield rig
        page.close()


def tap(page, name, within=None):
    (within or page).get_by_role("button", name=name).first.click()


def open_night(page, rig):
    sign_in(page, rig.url)
    page.goto(f"{rig.url}/night")
    return page.locator("#night-sheet")


def for_player(page, name, choice):
    tap(page, name, page.locator("#players"))
    tap(page, choice, page.locator("#night-sheet"))


def save(page):
    page.locator("#night-save").click()
    expect(page.locator("#night-sheet")).to_be_hidden()


def check_usable(page):
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_new_host_runs_a_cash_night(page, rig, expected_errors):
    expected_errors += ["401", "400", "409"]
    page.goto(f"{rig.url}/night")
    sheet = page.locator("#night-sheet")
    page.get_by_label("Players, clockwise").fill("Ann, <b>Bo</b>\n李雷\n")
    page.get_by_text("Stakes and chips", exact=True).click()
    check_usable(page)
    tap(page, "Start the night")
    page.get_by_label("PIN", exact=True).fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#tonight")).to_contain_text("Blinds $0.05/$0.10")

    for_player(page, "<b>Bo</b>", "Buy chips")
    page.keyboard.type("50")
    rig.do(lambda table: table.night.record(SatOut("Ann")))
    expect(page.locator("#players")).to_contain_text("sitting out")
    page.keyboard.press("Enter")
    expect(sheet).to_contain_text("The night changed just then")
    page.keyboard.press("Enter")
    tap(page, "Let it stand")
    expect(page.locator("#ledger")).to_contain_text("$110.00 paid in")

    for name, black, total in (("Ann", "10", "50.00"), ("<b>Bo</b>", "9", "45.00"), ("李雷", "2", "10.00")):
        tap(page, f"Cash out {name}")
        sheet.get_by_label("Black").fill(black)
        expect(sheet.get_by_label("Total")).to_have_value(total)
        save(page)
    expect(page.locator("#ledger")).to_contain_text("$5.00 less than was paid in")
    check_usable(page)
    tap(page, "Undo: 李雷 cashed out")
    tap(page, "Undo it")
    tap(page, "Cash out 李雷")
    sheet.get_by_label("Total").fill("14,50")
    check_usable(page)
    save(page)
    tap(page, "Settle the gap")
    save(page)
    tap(page, "Close the night")
    expect(page.locator("#settlement li")).to_contain_text(["<b>Bo</b> pays Ann$25.00", "李雷 pays Ann$5.50"])
    check_usable(page)


def test_a_tournament_with_fitted_blinds_ends_in_a_deal(page, rig):
    sheet = open_night(page, rig)
    page.get_by_label("Tournament").check()
    page.get_by_label("Players, clockwise").fill("Ann\nBo\nCy\nDi")
    tap(page, "Start the night")
    tap(page, "Edit the blinds")
    tap(page, "Fit the blinds")
    expect(sheet.get_by_label("Row 1, minutes")).to_have_value("20")
    expect(sheet.get_by_label("Row 10, big blind")).to_be_visible()
    tap(page, "Add a break after row 1")
    sheet.get_by_label("Row 1, minutes").fill("12")
    check_usable(page)
    save(page)
    expect(page.get_by_role("timer")).to_have_text("12:00")

    page.evaluate("notes = 0; void Object.assign(OscillatorNode.prototype, { start: () => notes++, stop() {} })")
    tap(page, "Start the clock")
    expect(page.get_by_role("timer")).to_contain_text("11:")
    assert page.evaluate("notes") == 0
    rig.wait(12 * 60)
    expect(page.locator("#clock h2")).to_contain_text("Break")
    page.wait_for_function("() => notes > 0")
    check_usable(page)

    for_player(page, "Di", "Knock out")
    sheet.get_by_label("Out on the same hand").select_option("Cy")
    save(page)
    tap(page, "Make a deal")
    sheet.get_by_label("Ann, chips").fill("30,000")
    sheet.get_by_label("Bo, chips").fill("10k")
    tap(page, "By ICM")
    expect(sheet.get_by_label("Ann, prize")).to_have_value("60.00")  # Four players play for one prize.
    save(page)
    tap(page, "Close the night")
    expect(page.locator("#ledger tbody th")).to_have_text(["1st Ann", "2nd Bo", "3rd Cy", "4th Di"])
    expect(page.locator("#ledger tbody td:last-child")).to_have_text(["+$40.00", "$0.00", "−$20.00", "−$20.00"])


def test_an_rsvp_arrives_and_swaps_seats(page, rig):
    rig.night("Ann", "Bo")
    sheet = open_night(page, rig)
    tap(page, "Add an RSVP")
    page.keyboard.type("Zoë")
    save(page)
    tap(page, "Zoë arrived")
    check_usable(page)
    save(page)
    for_player(page, "Zoë", "Change seat or table")
    sheet.get_by_label("To").select_option(label="Seat 1: swap with Ann")
    save(page)
    expect(page.locator("#players .person b")).to_have_text(["Zoë", "Bo", "Ann"])
