"""What the browser tests share."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tableside.poker.cards.deck import parse_card
from tests.support.rig import PIN

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(({id, nodes}) =>
    nodes.filter(({impact}) => ["serious", "critical"].includes(impact)).map(({html}) => [id, html]))"""
TV = {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 740}


def sign_in(page, url, pin=PIN):
    """Without the dialog, for tests that are about something else."""
    token = page.request.get(f"{url}/api/token").json()["token"]
    assert page.request.post(f"{url}/api/sign-in", data={"pin": pin}, headers={"X-CSRFToken": token}).ok


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def move(page, *names):
    """Each is the start of a button's name, among the moves under the thumb."""
    for name in names:
        moves = page.get_by_role("region", name="Moves").locator(".button")
        moves.and_(page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))).click()


def type_cards(page, cards, *, done=False):
    """Into the card picker, which closes by itself when no more are due, or else with `done`."""
    picker = page.locator("#picker")
    expect(picker).to_be_visible()
    page.keyboard.type(cards)
    if done:
        tap(picker, "Done")
    expect(picker).to_be_hidden()


def show(rig, cards_by_name):
    """Taps cards in with no page. None names the board."""

    def fix(table):
        for name, cards in cards_by_name.items():
            for slot, card in zip(
                table.play.cards.slots_of(name) if name else table.play.cards.layout.board, cards.split(), strict=False
            ):
                table.edit.fix(slot.id, parse_card(card))

    return rig.do(fix)


def cards(locator):
    return locator.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def seat(page, name):
    return page.get_by_role("region", name="Table").get_by_role("group", name=name, exact=True)


def resize(page, size):
    """And waits for the page to fit itself to that."""
    page.set_viewport_size(size)
    page.evaluate("async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }")


def stop_painting(page):
    """For a test that reads only the layout. Painting a large screen takes twice as long again."""
    page.evaluate("document.documentElement.style.clipPath = 'inset(50%)'")


def barriers(page):
    """What axe-core finds serious or worse on the page as it stands."""
    if not page.evaluate("'axe' in window"):
        page.context.new_cdp_session(page).send("Runtime.evaluate", {"expression": f"{AXE.read_text()}\n;0"})
    return page.evaluate(SERIOUS)
