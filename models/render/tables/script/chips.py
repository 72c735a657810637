"""Real chips for the engine's amounts: from a stack to a bet, to the pot, and to whoever is given it."""

from collections.abc import Mapping
from functools import partial

from models.render.tables.script.habits import Habits
from models.render.tables.script.room import Room
from models.render.tables.script.shots import Spot

VALUES = {"black": 500, "green": 100, "blue": 50, "red": 25, "white": 5}


def counted_out(amount: int) -> dict[str, int]:
    """In the fewest chips."""
    counts = {}
    for colour, value in VALUES.items():
        counts[colour], amount = divmod(amount, value)
    return {colour: count for colour, count in counts.items() if count}


class Chips:
    """A player's piles are "Ann stack" and "Ann bet". `wide` hands need the chips to keep further off."""

    def __init__(self, room: Room, habits: Habits, stacks: Mapping[str, int], *, wide: bool) -> None:
        self._room, self._rng, self._habits = room, room.rng, habits
        self._homes = {
            name: room.seats[name].step(215 if wide else self._rng.uniform(115, 160), 0 if wide else -30)
            for name in stacks
        }
        for name in (name for name in stacks if habits.has("left-handed", name) and not wide):
            self._homes[name] = room.seats[name].step(-self._rng.uniform(160, 195), -30)
        forward = 195 if wide else habits.bet_reach
        self.fronts = {name: room.seats[name].step(self._rng.gauss(0, 22), forward) for name in stacks}
        self.behind = dict(stacks)
        for name in stacks:
            self.restack(name)

    def restack(self, name: str, shift: float = 0) -> None:
        """Three or four stacks that add up to what the player has behind."""
        room, left, counts = self._room, self.behind[name], {}
        for colour, least in (("white", 6), ("red", 5), ("green", 5)):
            value, bigger = VALUES[colour], {"white": 25, "red": 100, "green": 500}[colour]
            counts[colour] = min(left // value, least + (left // value - least) % (bigger // value))
            left -= counts[colour] * value
        for colour, count in counted_out(left).items():
            counts[colour] = counts.get(colour, 0) + count
        pile = f"{name} stack"
        old = {piece.name: piece for piece in room.piles.pop(pile, [])}
        for n, (colour, count) in enumerate(counts.items()):
            at = room.near(self._homes[name].step(42 * (n % 2) + 21 * (n // 2), -37 * (n // 2)), shift)
            if colour in old and old[colour].count == count and not shift:
                room.piles[pile].append(old[colour])
            elif count:
                room.put(pile, "chips", colour, old[colour].at if colour in old and not shift else at, count)

    def put_in(self, name: str, amount: int, *, stacked: bool = False, rest: bool = False) -> None:
        self._take(name, amount)
        self._lay(name, amount, stacked=stacked)
        self._room.reach(name, self.fronts[name], self._homes[name], rest=rest)

    def put_in_with_change(self, name: str, amount: int) -> None:
        """One chip that is too big goes in, and is changed from the pot."""
        room, pile = self._room, f"{name} bet"
        self._lay(name, min(value for value in VALUES.values() if value > amount), stacked=False)
        self._take(name, amount)
        room.reach(name, self.fronts[name], self._homes[name])
        room.wait(0.8, 2)
        room.piles[pile].pop()
        self._lay(name, amount, stacked=False)
        room.reach(name, self.fronts[name], room.pot if room.piles["pot"] else None)

    def throw_in(self, name: str, amount: int) -> None:
        """Straight into the pot."""
        room = self._room
        self._take(name, amount)
        for colour, count in counted_out(amount).items():
            for _ in range(count):
                room.put("pot", "chips", colour, room.near(room.pot, 26, 3))
        room.throw(name, self._rng.uniform(0.4, 0.7))

    def _take(self, name: str, amount: int) -> None:
        self.behind[name] -= amount
        self.restack(name)

    def _lay(self, name: str, amount: int, *, stacked: bool) -> None:
        """In rows of five, beside what is already there."""
        room, pile, counts = self._room, f"{name} bet", counted_out(amount)
        pitch = 42 if stacked else self._rng.choice((22, 30, 42))
        place = len(room.piles[pile])
        right, forward = self.fronts[name].offset(room.piles[pile][-1].at) if place else (-50 - pitch / 2, 0)
        for colour, count in counts.items():
            for _ in range(1 if stacked else count):
                right, forward = (right + pitch, forward) if place % 5 or not place else (-40, forward + 42)
                at = room.near(self.fronts[name].step(right, forward), 2, 3)
                room.put(pile, "chips", colour, at, count if stacked else 1)
                place += 1

    def gather(self, dealer: str) -> None:
        """Pull the bets into the pot, in one sweep or a few."""
        room, one_by_one = self._room, self._rng.random() < 0.4
        bettors = [name for name in self.fronts if room.piles[f"{name} bet"]]
        for name in bettors:
            room.move(f"{name} bet", "pot", room.pot, 24, 3)
            if one_by_one or name == bettors[-1]:
                room.reach(dealer, room.pot, self.fronts[name])

    def take_back(self, name: str, amount: int, left_in: int) -> None:
        """The part of a bet that nobody called."""
        self._room.piles[f"{name} bet"] = []
        self._lay(name, left_in, stacked=self._habits.has("stacks-bets", name))
        self._take(name, -amount)
        self._room.reach(name, self._homes[name], self.fronts[name])

    def tidy_pot(self, dealer: str) -> None:
        room, counts = self._room, dict.fromkeys(VALUES, 0)
        for piece in room.piles.pop("pot", []):
            counts[piece.name] += piece.count
        for n, colour in enumerate(colour for colour, count in counts.items() if count):
            room.put("pot", "chips", colour, room.pot.step(42 * (n % 3 - 1), 40 * (n // 3)), counts[colour])
        room.reach(dealer, room.pot, seconds=self._rng.uniform(1.5, 3))

    def push(self, dealer: str, payouts: Mapping[str, int]) -> None:
        """Each gets about their share of the heap. The sums are made right as they stack it."""
        room, rng, left = self._room, self._rng, sum(payouts.values())
        for name, amount in payouts.items():
            pot, taken = room.piles["pot"], [*room.places("face"), room.seats[name]]
            share = max(1, round(len(pot) * amount / left))
            room.piles["pushed"], room.piles["pot"], left = pot[:share], pot[share:], left - amount
            to = room.clear_spot(partial(self._beside, name), taken, 100)
            room.move("pushed", f"{name} won", to, 20, 3)
            room.move(f"{name} bet", f"{name} won", to, 20, 3)
            room.reach(rng.choice((dealer, name)), to, room.pot, seconds=rng.uniform(0.9, 1.8))
            room.wait(0.3, 1.2)

    def _beside(self, name: str) -> Spot:
        """Between the player's cards and their stack, or a little short of there."""
        towards_the_stack = self._room.seats[name].towards(self._homes[name], self._rng.uniform(0.3, 1))
        return towards_the_stack.step(0, self._rng.uniform(50, 150))

    def stack_up(self, stacks: Mapping[str, int]) -> None:
        """What was pushed, or given back, joins each player's stack."""
        room = self._room
        room.piles.pop("pot", None)
        for name, stack in stacks.items():
            loose = room.piles.pop(f"{name} won", []) + room.piles.pop(f"{name} bet", [])
            if loose or stack != self.behind[name]:
                self.behind[name] = stack
                self.restack(name)
                room.reach(name, self._homes[name], loose[0].at if loose else None)

    def riffle(self, name: str) -> None:
        self.restack(name, shift=9)
        self._room.reach(name, self._homes[name], seconds=self._rng.uniform(1, 3))

    def rebuy(self, name: str, banker: str, amount: int) -> None:
        """It is handed across the table, and stands in front of the player for a moment."""
        self._lay(name, amount, stacked=True)
        self._room.reach(banker, self.fronts[name])
        self._room.wait(1, 3)
        self.stack_up({name: self.behind[name] + amount})
