"""Each alert shows in each mode, and goes when it is obeyed or left to stand. The real follower raises them."""

import pytest
from playwright.sync_api import expect

from tableside.follow.events import SlotId
from tableside.poker.cards.deck import parse_card
from tests.browser.visitors import TV, cards, sign_in, stop_painting, tap
from tests.follow.scenes import SEATS, WITH_BURNS, Felt

FLOP = "Kd 4c 7h"
WORDS = {
    "missed-burn": "No card was burnt before the flop",
    "double-burn": "Two cards were burnt before the flop",
    "too-many-flop-cards": "The flop has four cards",
    "board-changed": "on the board is now the",
    "exposed-card": "A card was dealt face up",
    "wrong-card-count": "was dealt 3 cards",
    "odd-back": "has a different back",
    "pot-misawarded": "The pot went to the wrong player",
    "duplicate-card": "is on the table twice",
    "unsure-card": "Is this card in Ann's hand",
}
IN_PLACE_OF_A_WINNER = ("duplicate-card", "unsure-card")


class Dealer(Felt):
    """At a served table. Each method makes one error, and gives what puts it right."""

    def __init__(self, rig, mode):
        self.rig = None
        super().__init__()
        rig.do(lambda table: table.state.mark(WITH_BURNS))
        rig.night(*SEATS, mode=mode)
        self.rig, self.table = rig, rig.loop.ask(lambda table: table)
        self.wait()

    def wait(self, seconds=3):
        if self.rig:
            self.rig.do(lambda _: Felt.wait(self, seconds))

    def order(self):
        state = self.rig.state
        return (state["next_deal"] or state["deal"])["players"]

    def call_round(self):
        def call(table):
            street = table.play.action.street
            while (turn := table.play.action.turn) and turn.kind == "bet" and table.play.action.street == street:
                table.edit.move(turn.player, "call" if turn.to_call else "check")

        self.rig.do(call)

    def start(self):
        self.pitch(*[" ".join(self.order())] * 2)
        self.call_round()

    def next_street(self, street, burns=1):
        self.burn(burns)
        self.street(street)
        self.wait()

    def to_the_river(self):
        self.start()
        for street in (FLOP, "9s", "2d"):
            self.next_street(street)
            self.call_round()

    def flop_again(self, burns=1):
        self.take(*(pile for pile in self.piles if pile.startswith("board")))
        self.next_street("Js 8c 3h", burns)

    def deal_again(self):
        self.take()
        self.rig.do(lambda table: table.play.action.is_tracked and table.play.events and table.skip_hand())
        self.pitch(*[" ".join(self.order())] * 2)

    def missed_burn(self):
        self.start()
        self.next_street(FLOP, burns=0)
        return self.flop_again

    def double_burn(self):
        self.start()
        self.next_street(FLOP, burns=2)
        return lambda: (self.take("burn"), self.flop_again())

    def too_many_flop_cards(self):
        self.start()
        self.next_street(f"{FLOP} 9s")
        return lambda: self.flop_again(burns=0)

    def board_changed(self):
        self.start()
        self.next_street(FLOP)
        self.lay("board2", "7d", 500, 300).wait()
        return lambda: self.lay("board2", "7h", 500, 300).wait()

    def exposed_card(self):
        *others, last = self.order()
        self.pitch(" ".join([*others, last]), " ".join([*others, f"{last}:Qs"]))
        return lambda: (self.lay(last, "?? ??", *SEATS[last]).wait(), self.call_round(), self.next_street(FLOP))

    def wrong_card_count(self):
        first, second, *_ = order = self.order()
        self.pitch(" ".join(order), " ".join([first, second, *order[1:]]))
        return self.deal_again

    def odd_back(self):
        *others, last = self.order()
        self.pitch(" ".join([*others, last]), " ".join([*others, f"{last}:?!"]))
        return self.deal_again

    def duplicate_card(self):
        self.to_the_river()
        self.show(Ann="Kd Ah", Bo="Kc Qh")
        return lambda: self.fix("Ann", "Kd", "Ks")

    def unsure_card(self):
        self.to_the_river()
        self.show(Ann="9d/6d 9h", Bo="Kc Qh")
        self.muck("Cy", "Di")
        return lambda: self.fix("Ann", "9d", "6d")

    def pot_misawarded(self):
        self.to_the_river()
        self.heap("pot", 8, 480, 215)
        self.muck("Cy", "Di")
        self.show(Ann="Ks Ah", Bo="Kc Qh")
        self.wait(6)
        self.push("Bo")
        self.wait(6)
        return lambda: self.push("Ann")

    def fix(self, name, wrong, right):
        [seat] = (seat for seat in self.rig.state["seats"] if seat["name"] == name)
        [slot] = (slot["id"] for slot in seat["slots"] if slot["card"] == wrong)
        self.rig.do(lambda table: table.edit.fix(SlotId.parse(slot), parse_card(right)))

    def reset(self):
        self.take()
        self.rig.do(lambda table: table.skip_hand())


@pytest.mark.parametrize("mode", ["cards", "turns", "full"])
def test_each_alert_shows_and_goes(page, screens, served, mode):
    rig, tv = served(), screens(TV)
    dealer = Dealer(rig, mode)
    sign_in(page, rig.url)
    page.goto(rig.url)
    tv.goto(f"{rig.url}/tv")
    stop_painting(tv)
    for kind, words in WORDS.items():
        for obeyed in (True,) if kind in IN_PLACE_OF_A_WINNER else (True, False):
            obey = getattr(dealer, kind.replace("-", "_"))()
            for screen in (page, tv):
                expect(screen.get_by_role("region", name="Result").get_by_text(words), kind).to_be_visible()
            if kind == "pot-misawarded":
                assert set(cards(tv.locator(".alert"))) == {"Ks", "Ah", "Kc", "Qh"}
            obey() if obeyed else tap(page, "Dismiss")
            for screen in (page, tv):
                expect(screen.locator("#verdict").get_by_text(words), kind).to_have_count(0)
                expect(screen.locator(".alert"), f"{kind} left another").to_have_count(0)
            dealer.reset()
