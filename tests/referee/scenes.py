"""Settled scenes written down, so that the referee is tested without the model."""

from itertools import count

from models.render.stage import fan
from tableside.poker.cards import parse_card, spell
from tableside.poker.games import find_game
from tableside.referee.follower import CLEARED
from tableside.referee.plan import Plan, Seat
from tableside.referee.table import Table
from tableside.vision.sightings import Outline, Placed, Scene, Sighting

SIZE = (1000, 600)
SEATS = {"Ann": (330, 520), "Bo": (100, 280), "Cy": (700, 80), "Di": (900, 400)}
BURN = (350, 150)
MARKED = Plan(tuple(Seat(name, (x / 1000, y / 600)) for name, (x, y) in SEATS.items()), (0.5, 0.5))


class Felt:
    """Cards are "As", "6h/9h" for a doubt between two, "??" for a back and "--" for a face that was not read."""

    def __init__(self, game="holdem", plan=None):
        self.table = Table(find_game(game), plan)
        self.piles, self.at, self._numbers, self._changes = {}, 0, count(), []
        self.wait()

    def lay(self, pile, cards, x, y, turn=0, pitch=30):
        self.piles[pile] = [self._placed(laid) for laid in fan(cards.split(), x, y, turn, pitch=pitch)]
        self._changes.append((x, y))
        return self

    def _placed(self, laid):
        outline, sighting = Outline(laid.x, laid.y, laid.turn, 88), None
        if laid.card not in ("??", "--"):
            guesses = laid.card.split("/")
            sighting = Sighting(tuple((parse_card(guess), 1 / len(guesses)) for guess in guesses), 1, outline, outline)
        return Placed(outline, laid.card != "??", sighting, next(self._numbers), self.at)

    def scene(self):
        return Scene(tuple(card for pile in self.piles.values() for card in pile), *SIZE, self.at, tuple(self._changes))

    def wait(self, seconds=3):
        self.table.observe(self.scene())
        self._changes = []
        self.at += seconds
        self.table.observe(self.scene())
        self.at += 0.5
        return self.table

    def deal(self):
        for name, at in SEATS.items():
            self.lay(name, "?? ??", *at)
        return self.wait()

    def street(self, *streets):
        for cards in streets:
            for card in cards.split():
                dealt = sum(pile.startswith("board") for pile in self.piles)
                self.lay(f"board{dealt}", card, 356 + 72 * dealt, 300)
            self.wait()
        return self.table

    def show(self, **hands):
        for name, cards in hands.items():
            self.lay(name, cards, *SEATS[name])
        return self.wait()

    def take(self, *piles):
        for pile in piles or list(self.piles):
            del self.piles[pile]
        return self.wait(3 if piles else CLEARED)


def photo(board, *hands, game="holdem"):
    felt = Felt(game).lay("board", board, 500, 300, pitch=72)
    for (name, at), cards in zip(SEATS.items(), hands, strict=False):
        felt.lay(name, cards, *at)
    felt.table.show_photo(felt.scene())
    return felt.table


def board(table):
    return spell(slot.card for slot in table.hand.spread.board if slot.card)


def shown(table):
    return {hand.name: {str(slot.card) for slot in hand.slots} for hand in table.hand.spread.hands}


def winners(table):
    return table.verdict.result and {name: str(share) for name, share in table.verdict.result.shares.items()}


def alerts(table):
    return [alert.kind for alert in (*table.hand.alerts, *table.verdict.alerts)]
