"""The TV view: all of it on one screen, large enough for the room."""

import random
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tableside.follow.follower import CLEARED
from tableside.night.events import BoughtIn, CashedOut, Closed, GamePicked, SatOut
from tableside.poker.cards.deck import deck
from tests.browser.visitors import PHONE, TV, barriers, cards, resize, seat, show
from tests.support.night_routes import do
from tests.support.rig import BOARD, Host

LEGIBLE_PX = 22
BOXES = """() => [...document.querySelectorAll(".seat, .board")].map((part) => {
    const boxes = [...part.querySelectorAll(".slot, .plate")].map((each) => each.getBoundingClientRect());
    const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
    return [edge(Math.min, "left"), edge(Math.min, "top"), edge(Math.max, "right"), edge(Math.max, "bottom")];
})"""
SMALLEST = "(parts) => Math.min(...parts.map((part) => parseFloat(getComputedStyle(part).fontSize)))"


@pytest.fixture
def page(screens):
    return screens(TV)


def all_in(table):
    while (turn := table.play.action.turn) and turn.kind == "bet":
        table.edit.move(turn.player, *(("bet", turn.bets.most) if turn.bets else ("call",)))


def test_it_has_no_controls_and_shows_the_way_in_the_rules_and_a_question(page, visit):
    rig = visit("Ann", "Bo", view="/tv")
    expect(page.get_by_role("img", name="The code that opens this table")).to_be_in_viewport(ratio=1)
    for game in rig.state["games"]:
        rig.do(lambda table, game=game: table.set_game(next(g for g in table.state.games if g.name == game["name"])))
        rules = page.get_by_label("Rules")
        expect(rules).to_contain_text(game["title"])
        expect(rules).to_contain_text("Every two players settle" if game["family"] == "open-face" else "pot goes to")
    rig.do(lambda table: table.set_game(table.state.games[0]))
    rig.deal(BOARD, "9d/6d 9h", "Kc Qh")
    expect(page.get_by_role("img", name="The card's corner")).to_be_in_viewport(ratio=1)
    expect(page.locator("button:visible, a:visible, input:visible")).to_have_count(0)
    assert barriers(page) == []


def test_seats_go_clockwise_and_keep_their_places(page, visit):
    rig, names = visit(view="/tv"), ["Ann", "Bo", "Cy", "Di"]
    rig.night(*names, dealers_choice=True)
    expect(page.get_by_test_id("to-act")).to_have_text("Di to act")
    expect(page.get_by_test_id("chooser")).to_have_text("Ann picks the next game.")
    bottom, left, top, right = before = [seat(page, name).bounding_box() for name in names]
    assert top["y"] < left["y"] == right["y"] < bottom["y"]
    assert left["x"] < top["x"] == bottom["x"] < right["x"]
    rig.do(lambda table: table.night.record(SatOut("Bo")))
    expect(seat(page, "Bo")).to_contain_text("Sitting out")
    assert [seat(page, name).bounding_box() for name in names] == before

    rig.do(lambda table: table.night.record(*map(CashedOut, names, (500, 3500, 2000, 2000)), Closed()))
    expect(page.get_by_role("region", name="Who pays whom").get_by_role("listitem")).to_have_text(
        ["Ann pays Bo $15.00"]
    )


def test_a_tournament_has_its_clock_and_an_all_in_its_odds(page, visit):
    rig = visit(view="/tv")
    rig.night("Ann", "Bo", "Cy", kind="tournament")
    strip = page.get_by_role("region", name="Tournament")
    expect(strip).to_contain_text("Level 1 · paused 20:00Blinds 50 / 100Next 75 / 150")
    expect(strip).to_contain_text("3 of 3 left1st $30")
    rig.do(lambda table: table.edit.move("Ann", "bet", 1200))
    expect(seat(page, "Ann")).to_contain_text("8,800")
    expect(seat(page, "Ann")).to_contain_text("Raise 1,200")
    rig.do(lambda table: (table.undo(), table.edit.move("Ann", "fold"), all_in(table)))
    show(rig, {None: "Kd 9h 4h 2c", "Bo": "Ah Qh", "Cy": "Ks Kc"})
    odds = page.get_by_role("list", name="Odds")
    expect(odds.locator(".line")).to_have_text(["Cy 84%", "Bo 16%"])  # Seven hearts of 44 cards.
    assert set(cards(odds)) == {"Jh", "Th", "8h", "7h", "6h", "5h", "3h"}
    assert page.locator("#felt [data-card='Ah']").bounding_box()["width"] > TV["width"] / 12
    assert barriers(page) == []
    Host(rig).act("run", times=2, street="river")
    expect(odds.get_by_role("listitem").last).to_contain_text(
        re.compile("Bo 16%First board 16%, 7 outs.*Second board 16%")
    )


@pytest.mark.parametrize(("game", "size", "count"), [("omaha8", 4, 10), ("bigo8", 5, 5), ("stud", 7, 6)])
def test_every_side_pot_is_legible_and_nothing_overlaps(page, visit, game, size, count):
    board = "" if game == "stud" else "3c 4d 8h Kd Jc"
    rest = [str(card) for card in deck() if str(card) not in board]
    random.Random(5).shuffle(rest)
    names = [f"Александра Константин {n}" for n in range(count)]
    rig = visit(view="/tv")
    rig.night(*names, buy_in=1000)
    tops = (BoughtIn(name, 105 * n, let_stand=True) for n, name in enumerate(names) if n)
    rig.do(lambda table: table.night.record(*tops, GamePicked(game, "no-limit")))
    rig.do(all_in)
    state = show(rig, {None: board} | {name: " ".join(rest[n * size :][:size]) for n, name in enumerate(names)})
    assert len(state["pots"]) == count - 1
    expect(page.get_by_role("region", name=f"Side pot {count - 2}")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".count").last).to_be_in_viewport(ratio=0.99)
    assert page.locator(".pot .line, .pot h3, .count, .reason").evaluate_all(SMALLEST) >= LEGIBLE_PX

    for screen in (TV, PHONE):
        resize(page, screen)
        boxes = [box for box in page.evaluate(BOXES) if box[0] < box[2]]
        assert len(boxes) == count + bool(board)
        for one, other in combinations(boxes, 2):
            assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]


def test_between_hands_it_says_who_deals_and_posts_and_explains_a_game_only_at_first(page, visit):
    rig = visit("Ann", "Bo", "Cy", view="/tv")
    rig.night("Ann", "Bo", "Cy", mode="cards")
    dealer, blinds = page.get_by_test_id("dealer"), page.get_by_role("list", name="Blinds").get_by_role("listitem")
    rules, seats = page.get_by_label("Rules"), page.get_by_role("region", name="Seats").get_by_role("listitem")
    expect(dealer).to_have_text("Ann deals")
    expect(blinds).to_have_text(["Bo Small blind $0.05", "Cy Big blind $0.10"])
    expect(seats).to_have_text(["1 Ann", "2 Bo", "3 Cy"])
    expect(rules).to_be_visible()

    for name, small, big in (("Bo", "Cy", "Ann"), ("Cy", "Ann", "Bo")):
        rig.deal(BOARD, "Ks Ah", "Kc Qh", "7s 7h")
        expect(page.get_by_text(f"Next hand: {name} deals")).to_be_visible()
        rig.see()
        rig.see(after=CLEARED)
        expect(dealer).to_have_text(f"{name} deals")
        expect(blinds).to_have_text([f"{small} Small blind $0.05", f"{big} Big blind $0.10"])
        expect(seat(page, name).get_by_role("img", name="Dealer button")).to_be_visible()
        expect(page.get_by_test_id("winner")).to_contain_text("Ann wins")
        expect(seats).to_have_count(0)
    assert barriers(page) == []

    host = Host(rig)
    host.act("next")
    expect(page.locator(".bar")).to_contain_text("Hand 3")
    expect(rules).to_have_count(0)
    do(host, "draw-seats")
    drawn = sorted(rig.state["night"]["players"], key=lambda player: player["seat"])
    expect(seats).to_have_text([f"{player['seat'] + 1} {player['name']}" for player in drawn])
    rig.do(lambda table: table.night.record(GamePicked("omaha", "pot-limit")))
    expect(rules).to_contain_text("Omaha")


def test_a_waiting_or_closed_night_shows_no_number_of_another_night(page, visit):
    rig = visit(view="/tv")
    for _ in range(2):
        rig.night("Ann", "Bo")
        rig.do(lambda table: (table.edit.move("Ann", "fold"), table.night.record(SatOut("Bo")), table.next_hand()))
        expect(page.get_by_role("heading", name="Waiting")).to_be_visible()
        expect(page.locator(".bar .number")).to_have_text("Hand 2")
        rig.do(lambda table: table.night.record(CashedOut("Ann", 1995), CashedOut("Bo", 2005), Closed()))
        expect(page.locator(".bar .number")).to_be_empty()
