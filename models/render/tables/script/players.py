"""How people handle their own cards, and what they do while they wait."""

import math

from models.render.tables.script.chips import Chips
from models.render.tables.script.habits import Habits
from models.render.tables.script.room import Room
from models.render.tables.script.shots import Spot
from models.render.tables.script.truth import Truth


class Players:
    """A player's hole cards are the pile of their name, and their up cards are "Ann up"."""

    def __init__(self, room: Room, habits: Habits, chips: Chips, truth: Truth) -> None:
        self.room, self.rng, self.habits, self.chips, self.truth = room, room.rng, habits, chips, truth
        self.dealer, self.live = truth.button, list(truth.dealt_in)
        self.holes: dict[str, list[str]] = {name: [] for name in room.seats}
        self.hole_spots = dict(room.seats)
        self.tabled: list[str] = []
        self.owed: dict[str, int] = {}  # Calls that were only spoken.

    def say(self, words: str) -> None:
        self.truth.story.append((self.room.now, words))

    def does(self, habit: str, name: str = "", chance: float = 1) -> bool:
        """Whether the habit shows now. If so, the story says it."""
        if not self.habits.has(habit, name) or self.rng.random() >= chance:
            return False
        self.say(f"({name} {habit})" if name else f"({habit})")
        self.truth.habits += [habit] * (habit not in self.truth.habits)
        return True

    def rests(self, name: str) -> bool:
        return name not in self.tabled and bool(self.room.piles[name]) and self.does("rests", name, 0.7)

    def peek(self, name: str) -> None:
        """Look at the cards, and put them back squared or nearly so, or keep them."""
        room, rng, cards = self.room, self.rng, len(self.holes[name])
        room.piles[f"{name} guard"] = []
        at = room.near(self.hole_spots[name], 9, 0.2)
        if not room.piles[f"{name} up"] and self.does("holds", name):
            room.piles[name] = []
        else:
            room.fan(name, [""] * cards, at, rng.choice((1, 5, 12, 22)) * min(1, 3 / cards))
            if self.does("guards", name, 0.9):
                room.put(f"{name} guard", "chips", rng.choice(("white", "red", "green")), room.near(at, 8))
        room.reach(name, at, seconds=rng.uniform(0.6, 1.6), rest=self.rests(name))

    def pass_time(self) -> None:
        """Whatever goes on round the table while somebody decides."""
        room, rng = self.room, self.rng
        anyone, player = rng.choice(self.truth.dealt_in), rng.choice(self.live)
        if self.does("tanks", chance=0.05):
            room.wait(8, 60)
        if room.piles[player] and player not in self.tabled and self.does("peeks", player, 0.15):
            self.peek(player)
        if self.does("riffles", anyone, 0.15):
            self.chips.riffle(anyone)
        if self.does("drinks", anyone, 0.06):
            self._drink(anyone)
        if room.piles["idle deck"] and self.does("two-decks", chance=0.15):
            self._shuffle_idle_deck()
        if self.does("lamps", chance=0.03):
            room.light = rng.uniform(0.6, 1.1)
        room.wait(0.4, rng.choice((1.2, 2, 4)))

    def _drink(self, name: str) -> None:
        room, rng, seat = self.room, self.rng, self.room.seats[name]
        if had := room.piles.pop(f"{name} drink", None):
            return room.reach(name, had[0].at)
        taken = [*room.places("back", "face", "chips", "button"), *room.seats.values(), *self.chips.fronts.values()]
        at = room.clear_spot(lambda: seat.step(rng.uniform(-260, 260), rng.uniform(-60, 90), rng.random()), taken, 120)
        room.put(f"{name} drink", "prop", rng.choice(("glass", "glass", "phone")), at)
        return room.reach(name, at)

    def _shuffle_idle_deck(self) -> None:
        """Cut it in two, riffle it, and square it up."""
        room = self.room
        deck = room.piles["idle deck"]
        name = min(self.truth.dealt_in, key=lambda name: room.seats[name].distance(deck[0].at))
        for pitch in (70, 2):
            room.fan("idle deck", [""] * len(deck), at := idle_spot(room, name), pitch)
            room.reach(name, at, seconds=self.rng.uniform(0.8, 1.6))
            room.wait(0.2, 1)

    def turn_up(self, name: str, cards: list[str], at: Spot, pile: str = "") -> None:
        """Cards that the room is not meant to be told of."""
        self.truth.private |= dict.fromkeys(cards, math.inf)
        self.room.piles[f"{name} guard"] = []
        self.room.fan(pile or name, cards, at, self.rng.uniform(24, 40))
        self.room.reach(name, at)

    def show_a_neighbour(self, name: str) -> None:
        self.turn_up(name, self.holes[name], self.hole_spots[name].step(self.rng.gauss(0, 25)))
        self.room.wait(1.5, 2.5)
        self.peek(name)

    def fold(self, name: str, *, last_bet: bool = False) -> None:
        room, rng, seat = self.room, self.rng, self.room.seats[name]
        self.live.remove(name)
        room.piles[f"{name} guard"] = []
        if last_bet and self.does("folds-face-up", name, 0.7):
            forward = 0 if room.piles[f"{name} up"] else rng.choice((0, rng.uniform(0, 110)))
            self.turn_up(name, self.holes[name], room.near(self.hole_spots[name].step(0, forward), 10, 0.2))
            if rng.random() < 0.6:
                return
            room.wait(2, 5)
        elif name not in self.tabled and self.does("flashes", name, 0.3):
            self.truth.private[self.holes[name][0]] = math.inf
            room.fan(name, self.holes[name][:1], seat.step(0, 60), 0)
            room.wait(0.2, 0.5)
        cards = len(self.holes[name]) + len(room.piles.pop(f"{name} up", []))
        if self.does("lingers", name, 0.6):
            at = seat.step(rng.choice((-1, 1)) * rng.uniform(70, 100), rng.uniform(90, 150), rng.gauss(0, 0.5))
            room.fan(name, [""] * cards, at, 8)
            room.piles[f"{name} folded"] = room.piles.pop(name)
            room.reach(name, at, seat)
        else:
            self.discard(name, cards, tossed=self.does("tosses", chance=0.85))
            room.piles[name] = []

    def discard(self, name: str, cards: int, *, tossed: bool = False) -> None:
        """Cards that lie face down slide away. Any others come from the player's hand."""
        room, rng, held = self.room, self.rng, self.room.piles[name]
        at = room.near(room.muck, 16, 3)
        if tossed:
            middle = room.board.towards(room.seats[name], 0.3)
            taken = [*room.seats.values(), *self.chips.fronts.values(), *room.places("face"), room.pot, room.burn]
            at = room.clear_spot(lambda: room.near(middle, 150, 3), taken, 125)
        room.piles["thrown"], room.piles[name] = [card for card in held[:cards] if card.kind == "back"], held[cards:]
        for _ in range(cards - len(room.piles["thrown"])):
            room.lay("thrown", "", at)
        room.move("thrown", "muck", at, 8)
        room.throw(name, rng.uniform(0.5, 0.9))

    def show(self, name: str, cards: list[str], *, anywhere: bool = True) -> None:
        room, rng, seat = self.room, self.rng, self.room.seats[name]
        room.piles[f"{name} guard"] = []
        self.tabled += [name] * (name not in self.tabled)
        self.truth.private |= {card: min(at, room.now) for card, at in self.truth.private.items() if card in cards}
        self.say(f"{name} shows {' '.join(cards)}")
        pitch = rng.uniform(62, 70) if rng.random() < 0.25 and len(cards) < 5 else rng.uniform(22, 42)
        at = seat.step(rng.gauss(0, 15), rng.uniform(0, 110 if anywhere else 25), rng.gauss(0, 0.2))
        if room.piles[f"{name} up"]:
            pitch, at = rng.uniform(24, 32), self.hole_spots[name].step(-20, -8)
        elif anywhere and self.does("pushes-up", chance=0.8):
            at = self._beside_the_board(seat, 75 + pitch * len(cards) / 2)
        for pile in [pile for pile, held in room.piles.items() if held and held[0].kind == "prop"]:
            if room.piles[pile][0].at.distance(at) < 130 + pitch * len(cards) / 2:
                del room.piles[pile]  # A drink is moved out of the way.
        hidden = [""] * (len(self.holes[name]) - len(cards)) if room.piles[name] else []
        room.fan(name, hidden + cards, at, pitch, rng.uniform(0, 0.12) * (pitch < 50))
        room.reach(name, at, seat, seconds=rng.uniform(0.6, 1.6))

    def _beside_the_board(self, seat: Spot, width: float) -> Spot:
        """On the player's side of it if there is room, which may be nearer to somebody else."""
        room, rng = self.room, self.rng
        right, forward = room.board.offset(seat)

        def choose() -> Spot:
            side = math.copysign(rng.uniform(112, 160), forward + rng.gauss(0, 90))
            return room.board.step(max(-230, min(230, rng.gauss(right / 3, 90))), side, rng.gauss(0, 0.12))

        others = [piece.at for name in self.tabled for piece in room.piles[name] if piece.kind == "face"]
        at = room.clear_spot(choose, [*others, room.pot, *[room.burn] * (len(room.piles["board"]) < 5)], width)
        return at if all(at.distance(other) > width - 10 for other in others) else seat


def idle_spot(room: Room, name: str) -> Spot:
    """Where that player keeps a deck."""
    return room.near(room.seats[name].step(-215, 55), 6, 0.15)
