"""Random nights, beside a tally of the real money. If everyone pays what the list says, each ends with their net."""

import random
from collections import Counter
from decimal import Decimal

from tests.support.night_routes import body, pot
from tests.support.rig import Host, Rig

PEOPLE = ["Ann", "Bo", "Cy", "Di"]
BOX = "The box"


def cents(text):
    return int(Decimal(text) * 100)


def moved(payer, payee, amount):
    change = Counter({payer: -amount})
    change[payee] += amount
    return change


class Evenings:
    """A name's first letter says who it is, however it is respelt."""

    def __init__(self, folder, rng):
        self.folder, self.rng, self.seen = folder, rng, Counter()
        self.pockets, self.earned = Counter(), Counter()
        self.open()

    def open(self):
        self.rig = Rig(folder=self.folder)
        self.host = Host(self.rig)

    @property
    def night(self):
        return self.rig.state["night"]

    @property
    def record(self):
        return [line for line in self.host.client.get("/api/night/record").json if not line["undone"]]

    def send(self, action, **fields):
        """Gives the index of its last entry, if it made one. Now and then its answer is lost, and it is sent again."""
        step = self.rig.state["night_step"]
        asked = body(self.rig, action, **fields) | {"step": step}
        answer = self.host.post("/api/night", json=asked)
        assert answer.status_code in (200, 400), answer.json
        if answer.status_code == 400 or (answer.json["night_step"] == step and action != "start"):
            return None
        self.seen[action] += 1
        if self.rng.random() < 0.2:
            if self.rng.random() < 0.2:
                self.restart()
            assert self.host.post("/api/night", json=asked).json["done"]
            assert self.night == answer.json["night"]
        return len(self.rig.app.night.log().records) - 1

    def restart(self):
        before = self.night
        self.rig.close()
        self.open()
        assert self.night == before
        self.seen["restart"] += 1

    def play_night(self, names, *, last):
        in_box = self.rng.random() < 0.5
        self.send("start", date="2026-12-25", kind="cash", mode="full", names=names, in_box=in_box)
        buy_ins = [line["index"] for line in self.record if line["buy_in"]]
        self.buyers = {at: name[0] for at, name in zip(buy_ins, names, strict=True)}
        self.cash, self.eaten, self.hands, self.counted = {}, {}, [], set()
        during = [self.hand] * 3 + [self.buy, self.edit, self.count, self.cash_out, self.rename]
        always = [self.correct, self.correct, self.cost, self.pay, self.undo]
        for _ in range(2):
            for _ in range(12):
                self.rng.choice(always if self.night["closed"] else during + always)()
            self.close()
            for _ in range(6):
                self.rng.choice([*always, *[self.tick] * 3])()
            if closing := [line for line in self.record if "was closed" in line["text"]]:
                self.send("undo", index=closing[0]["index"])
        self.close()
        self.settle_up(last=last)

    def somebody(self):
        return self.rng.choice(self.night["players"])

    def hand(self):
        state = self.host.act("next").json if self.rig.state["over"] else self.rig.state
        seats = state["seats"] if state["on_night"] else []
        ready = [each for each in seats if cents(each["stack"]) >= 700]
        if len(ready) > 1 and all(cents(each["stack"]) > 10 for each in seats):
            names = [each["name"] for each in self.rng.sample(ready, 2)]
            self.hands.append((pot(self.host, *names, 100 * self.rng.randint(1, 6)), names))
            self.counted.clear()

    def buy(self):
        name, in_box = self.somebody()["name"], self.rng.random() < 0.5
        if at := self.send("buy-in", name=name, amount="10", in_box=in_box):
            self.buyers[at] = name[0]
            self.counted.discard(name[0])

    def edit(self):
        line, in_box = self.rng.choice([line for line in self.record if line["buy_in"]]), self.rng.random() < 0.5
        amount, stacks = self.rng.randint(5, 30), self.stacks()
        self.send("correct-buy-in", index=line["index"], amount=str(amount), in_box=in_box)
        assert self.stacks() == stacks

    def count(self):
        player = self.somebody()
        if self.send("count", stacks={player["name"]: self.real_chips(player)}):
            self.counted.add(player["name"][0])

    def cash_out(self, player=None):
        player = player or self.somebody()
        self.send("cash-out", name=player["name"], amount=self.real_chips(player))

    def real_chips(self, player):
        tracked = Decimal(player["stack"] if player["table"] else player["counted"])
        return str(max(0, tracked + self.rng.choice([0, 0, 0, -2, 2, -6, 6])))

    def rename(self):
        name = self.somebody()["name"]
        self.send("rename", name=name, to=name[0] + self.rng.choice("aeiou"))

    def stacks(self):
        """Those that have been counted, and not played with since."""
        counted = (each for each in self.night["players"] if each["name"][0] in self.counted or not each["table"])
        return {each["id"]: (each["stack"], each["cashed"]) for each in counted}

    def correct(self):
        if self.hands:
            (number, names), stacks = self.rng.choice(self.hands), self.stacks()
            page, edits = f"/api/history/hands/{number}", [{"action": "award", "winners": [self.rng.choice(names)]}]
            asked = {"revision": self.host.client.get(page).json["revision"], "edits": edits, "save": True}
            self.seen["correction"] += self.host.post(page, json=asked).status_code == 200
            assert self.stacks() == stacks

    def cost(self):
        payer, among = self.somebody()["name"], self.rng.sample([each["name"] for each in self.night["players"]], 2)
        if at := self.send("cost", what="pizza", payer=payer, amount="9", among=among):
            self.cash[at], self.eaten[at] = Counter({payer[0]: -900}), Counter({name[0]: 450 for name in among})

    def pay(self):
        payer, payee = self.rng.sample([None, *(each["name"] for each in self.night["players"])], 2)
        if at := self.send("pay", payer=payer, payee=payee, amount="3"):
            self.cash[at] = moved(payer[0] if payer else BOX, payee[0] if payee else BOX, 300)

    def undo(self):
        self.counted.clear()
        if lines := [line for line in self.record if line["can_undo"] and "sat down" not in line["text"]]:
            self.send("undo", index=self.rng.choice(lines)["index"])

    def tick(self):
        if lines := [line for line in self.night["settlement"] if not line["carried"]]:
            self.toggle(self.rng.choice(lines))

    def toggle(self, line, *, carried=False):
        fields = {"payer": line["from"], "payee": line["to"], "amount": line["amount"]}
        at = self.send("paid", paid=not line["paid"], carried=carried, **fields)
        if not line["paid"] and not carried:
            sides = (name if name == BOX else name[0] for name in (line["from"], line["to"]))
            self.cash[at] = moved(*sides, cents(line["amount"]))

    def close(self):
        if not self.night["closed"]:
            for player in self.night["players"]:
                if player["table"]:
                    self.cash_out(player)
            self.send("settle-gap", among="one", name=self.somebody()["name"])
            assert self.send("close")

    def settle_up(self, *, last):
        for line in self.night["settlement"]:
            if not line["paid"]:
                self.toggle(line, carried=line["may_carry"] and not last and self.rng.random() < 0.5)
        assert all(line["paid"] or line["carried"] for line in self.night["settlement"])
        for line in self.record:
            at = line["index"]
            # An edit says what a buy-in really was.
            bought = line["buy_in"] and moved(self.buyers[at], BOX, cents(line["buy_in"]) * line["in_box"])
            self.pockets.update(bought or self.cash.get(at, {}))
            self.earned.subtract(self.eaten.get(at, {}))
        self.earned.update({each["name"][0]: cents(each["net"]) for each in self.night["players"]})


def play(folder, seed):
    rng = random.Random(seed)
    evenings = Evenings(folder, rng)
    try:
        evenings.play_night(PEOPLE, last=False)
        evenings.play_night(rng.sample(PEOPLE, 3), last=True)
    finally:
        evenings.rig.close()
    everybody = [BOX, *(name[0] for name in PEOPLE)]
    assert {who: evenings.pockets[who] for who in everybody} == {who: evenings.earned[who] for who in everybody}
    return evenings.seen


def test_everyone_who_pays_what_the_list_says_ends_with_their_net(tmp_path):
    seen = Counter()
    for seed in range(4):
        (folder := tmp_path / str(seed)).mkdir()
        seen += play(folder, seed)
    assert {"paid", "pay", "cost", "undo", "correction", "correct-buy-in", "count", "rename", "restart"} <= set(seen)
