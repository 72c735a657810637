"""The history, the season and the rules, as a host uses them."""

import re
from decimal import Decimal

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitors import barriers, cards, sign_in
from tests.support.evenings import cash_night, close, showdown
from tests.support.recaps import eventful_night
from tests.support.rig import PIN, Rig

MO = "<b>Mo</b> (1)"
RECORD_DRAWING = """
    window.drawn = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        drawn.push(text.replace(/[\\u2068\\u2069]/g, ""));
        fillText.call(this, text, ...place);
    };
"""


@pytest.fixture
def rig(page):
    with Rig().served() as rig:
        yield rig
        page.close()


def button(page, name):
    return page.get_by_role("button", name=name)


def check_fits_everyone(page):
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def saved(page, name, path):
    with page.expect_download() as download:
        button(page, name).click()
    download.value.save_as(path)
    return download.value.suggested_filename


def test_a_wrongly_mucked_hand_is_put_right_after_the_night(page, rig, tmp_path):
    rig.night("Ann", "Bo", MO)
    showdown(rig, **{MO: ""}, Ann="As Ah", Bo="Qs Qh")
    close(rig)
    sign_in(page, rig.url)
    page.goto(f"{rig.url}/history")
    page.get_by_role("link", name="Cash game").click()
    page.get_by_role("link", name="Hand 1").click()
    replay = page.get_by_role("region", name="Replay")
    button(page, "Replay").click()
    page.keyboard.press("ArrowRight")
    expect(replay).to_contain_text("Ann raises to $1.00.")
    expect(replay).to_contain_text("Pot $1.15")
    check_fits_everyone(page)

    button(page, "Correct this hand").click()
    button(page, "Did show").click()
    button(page, f"{MO}, card 1").click()
    page.keyboard.type("4s4d")
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text(f"Now: {MO} wins $3.00.")
    button(page, "Change: step 2").click()
    page.get_by_label("Total for the round").fill("2")
    assert barriers(page) == []
    page.keyboard.press("Enter")
    expect(preview.get_by_role("table", name="The night's ledger")).to_contain_text("Ann+$2.00−$2.00−$4.00")
    check_fits_everyone(page)
    button(page, "Save the correction").dblclick()
    expect(page.get_by_role("region", name="Corrections").get_by_role("listitem")).to_have_count(1)

    page.get_by_role("link", name="The night").click()
    expect(page.get_by_role("row", name=MO)).to_contain_text("+$4.00")
    expect(page.get_by_role("list", name="Who pays whom")).to_contain_text(f"Ann pays {MO}$2.00")
    button(page, f"Mark paid: Ann to {MO}").click()
    expect(page.get_by_role("button", name=f"Paid: Ann to {MO}", exact=True)).to_be_visible()
    check_fits_everyone(page)
    assert saved(page, "Hands as PHH", tmp_path / "hands") == "night-2026-12-25.phhs"
    assert "p3 cbr 2.00" in (tmp_path / "hands").read_text()


def test_the_recap_has_the_ledgers_figures_on_its_page_in_its_text_and_in_its_picture(page, rig, tmp_path):
    eventful_night(rig, MO)
    night = close(rig)["night"]
    nets = {each["name"]: Decimal(each["net"]) for each in night["players"]}
    nets = {name: f"{'+' if net > 0 else '−'}${abs(net)}" for name, net in nets.items()}
    debts = [(f"{each['from']} pays {each['to']}", f"${each['amount']}") for each in night["settlement"]]
    assert (nets[MO], len(debts)) == ("+$16.10", 2)
    page.add_init_script(RECORD_DRAWING)
    page.goto(f"{rig.url}/history#night=1")
    expect(page.get_by_role("link", name="Hand 1")).to_contain_text("everyone else folded before the flop")
    page.get_by_role("link", name="Recap").click()
    expect(page.get_by_role("region", name="Worst beat")).to_contain_text("Ann was 95% to win, on the turn")
    assert cards(page.get_by_role("region", name="Best hand")) == ["4s", "4d", "4c", "4h", "Kd"]
    drawn, text = "|".join(page.evaluate("drawn.splice(0)")), page.locator(".recap-text").text_content()
    for region, lines in (("Results", nets.items()), ("Still to pay", debts)):
        for words, amount in lines:
            expect(page.get_by_role("region", name=region)).to_contain_text(words + amount)
            assert f"|{words}|{amount}|" in drawn and f"\n{words} {amount}\n" in text
    assert f"$36.05, to {MO}" in drawn
    check_fits_everyone(page)
    assert saved(page, "Save the picture", tmp_path / "recap.png") == "poker-2026-12-25.png"
    assert Image.open(tmp_path / "recap.png").width == 1080

    page.get_by_role("link", name="Hand 3").click()
    assert saved(page, "Save as a picture", tmp_path / "hand.png") == "hand-3.png"
    ranks = [each for each in page.evaluate("drawn") if re.fullmatch("[2-9AKQJ]", each)]
    assert sorted(ranks) == sorted("K4492AA22")


def test_a_backup_needs_the_pin_and_is_restored_after_a_question(page, rig, tmp_path, expected_errors):
    expected_errors.append("401")
    cash_night(rig, "2026-03-06", {"Ann": 500, "Bo": -500})
    page.goto(f"{rig.url}/history")
    with page.expect_download() as download:
        button(page, "Download a backup").click()
        page.get_by_label("PIN", exact=True).fill(PIN)
        page.keyboard.press("Enter")
    download.value.save_as(tmp_path / "backup.zip")
    cash_night(rig, "2026-03-13", {"Ann": 500, "Bo": -500})
    page.set_input_files("#backup-file", tmp_path / "backup.zip")
    expect(button(page, "Replace everything")).to_be_visible()
    assert rig.state["night_number"] == 2
    button(page, "Replace everything").click()
    expect(page.get_by_text("The backup has been restored.")).to_be_visible()
    assert rig.state["night_number"] == 1
    check_fits_everyone(page)


def test_a_season_from_an_old_spreadsheet_to_the_freeroll(page, rig, tmp_path, expected_errors):
    expected_errors.append("400")
    cash_night(rig, "2026-03-06", {"Robert": 500, MO: -500})
    (tmp_path / "old.csv").write_text("Name;Buy-in;Extra;Cash-out\nBob;5;2,50;20\nAnn;12,50;;0\nKitty;;;3\n")
    sign_in(page, rig.url)
    page.goto(f"{rig.url}/season")
    board = page.get_by_role("table", name="The big board")
    expect(board).to_contain_text(MO)

    page.set_input_files("#import-file", tmp_path / "old.csv")
    expect(page.get_by_text("What are the amounts under 'Extra'?")).to_be_visible()
    check_fits_everyone(page)
    button(page, "Buy-ins").click()
    page.get_by_role("textbox", name="Year").fill("2026")
    page.keyboard.press("Enter")
    expect(button(page, "Import 3 results")).to_be_visible()
    expect(page.get_by_label("Column 3")).to_have_value("buy-in")
    page.get_by_label("Line 4").select_option("Leave out")
    expect(page.get_by_role("table", name="What is added")).to_contain_text("Bob New+$12.50")
    check_fits_everyone(page)
    button(page, "Import 2 results").click()
    expect(board).to_contain_text("Bob")
    button(page, "Merge names").click()
    page.locator("#merge [name=player]").select_option("Bob")
    page.get_by_label("Into").select_option("Robert")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_role("img", name="Robert's running total")).to_have_accessible_name(re.compile(r"now \$17\.50"))
    expect(page.get_by_role("link", name="Robert's page")).to_have_attribute("href", re.compile("year=2026"))
    button(page, "Undo: Imported 2 results").click()
    page.locator("#ask-yes").click()
    expect(board.get_by_role("row", name="Robert")).to_contain_text("+$5.00")

    for name in ("Ann", "Robert"):
        button(page, "Add snacks").click()
        page.locator("#snacks [name=player]").fill(name)
        page.get_by_label("Bags of ice", exact=True).fill("2")
        page.get_by_label("Home cooking", exact=True).check()
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("table", name="Snack points")).to_contain_text(f"{name} Freeroll5")
    check_fits_everyone(page)
    button(page, "Start the freeroll").click()
    page.get_by_label("Prize money").fill("$50")
    page.keyboard.press("Enter")
    page.wait_for_url("**/night")
    assert (rig.state["players"], rig.state["night"]["tournament"]["pool"]) == (["Ann", "Robert"], "50.00")


def test_the_rules_are_edited_and_at_their_longest_print_as_one_sheet(page, rig, expected_errors):
    expected_errors.append("400")
    variants = (f'[games.house-{n}]\nlike = "holdem"\ntitle = "{"Wild West " * 9}"\n' for n in range(9))
    (rig.folder / "settings.toml").write_text("".join(variants))
    sign_in(page, rig.url)
    page.goto(f"{rig.url}/rules")
    button(page, "Edit the rules").click()
    page.get_by_label("Kill in limit games").select_option("Full kill: twice the limits")
    page.get_by_label("The joker").select_option("Fully wild")
    page.get_by_label("AAA").fill("30")
    page.get_by_label("House notes").fill("x" * 121)
    button(page, "Save").click()
    expect(page.get_by_text("note 1 has 121")).to_be_visible()
    check_fits_everyone(page)
    page.get_by_label("House notes").fill("\n".join(["NO PHONES AT THE TABLE. " * 5] * 8))
    button(page, "Save").click()
    expect(page.locator("#sheet")).to_contain_text("Full kill")
    rules = rig.loop.ask(lambda table: table.play.cards.game.rules)
    assert (rules.kill, rules.joker, rules.royalties.front_trips[-1]) == ("full", "wild", 30)
    check_fits_everyone(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
