"""Settled scenes written down, so that the referee is tested without the model."""

from dataclasses import replace
from functools import cache
from itertools import count, product

from models.render.tables.stage import fan
from tableside.follow.follower import CLEARED
from tableside.marks import Marks, SeatMark
from tableside.night.events import Joined, Started
from tableside.poker.cards.deck import parse_card, spell
from tableside.poker.games.house import HouseRules
from tableside.poker.games.standard import find_game, standard_games
from tableside.referee.table.state import Saved
from tableside.referee.table.table import Table
from tableside.referee.verdict.result import past_hand
from tableside.vision.plane import Outline, Plane
from tableside.vision.scene import CELL, MEMORY, Chips, Disturbance, Landing, Patch, Scene, Sighting

PLANE = Plane(1000, 600)  # A pixel is a millimetre. Places here are pixels.
SEATS = {"Ann": (330, 520), "Bo": (100, 280), "Cy": (700, 80), "Di": (900, 400)}
FRONTS = {"Ann": (350, 420), "Bo": (210, 280), "Cy": (660, 170), "Di": (790, 370)}
BURN, MUCK, POT = (350, 150), (560, 440), (480, 215)
TINTS = {"??": (60, 50, 190), "?!": (170, 80, 40)}
MARKED = Marks(tuple(SeatMark(name, (x / 1000, y / 600)) for name, (x, y) in SEATS.items()), (0.5, 0.5))
WITH_BURNS = replace(MARKED, burn=(0.35, 0.25))


class Felt:
    """Cards are "As", "6h/9h" for a doubt between two, "??" for a back and "--" for a face that was not read.

    "?!" is a back of another colour.
    """

    def __init__(self, game="holdem", marks=None, **rules):
        house = HouseRules(**rules)
        self.table = Table(find_game(game, house), marks, games=standard_games(house))
        self.piles, self.at, self._numbers = {}, 0, count()
        self._lying, self._landings, self._disturbances, self.moving = [], [], [], []
        self.hidden, self.arriving, self.covered, self.view = frozenset(), (), frozenset(), 0
        self.chips, self.buttons, self.glare = {}, [], []
        # A card that came and went has let the tracker map the table.
        self.lay("deck", "??", 60, 560).wait(0)
        self.piles, self._lying, self._landings = {}, [], []
        self.wait(2.5)

    def lay(self, pile, cards, /, x, y, turn=0, pitch=30, presence=1, **landing):
        laid = fan(cards.split(), x, y, turn, pitch=pitch)
        self.piles[pile] = [replace(self._placed(each), presence=presence) for each in laid]
        self._landings += [
            replace(Landing(card.outline, self.at, tint=TINTS[each.card]), **landing)
            for card, each in zip(self.piles[pile], laid, strict=True)
            if not card.face_up
        ]
        return self

    def _placed(self, laid):
        outline, names = Outline(*PLANE.to_table((laid.x, laid.y)), laid.turn), laid.card.split("/")
        guesses = () if laid.card in (*TINTS, "--") else tuple((parse_card(name), 1 / len(names)) for name in names)
        card = Sighting(outline, laid.card not in TINTS, guesses, index=outline if guesses else None)
        return replace(card, number=next(self._numbers), since=self.at, landed=laid.card in TINTS)

    def add(self, pile, card, x, y, seconds=0, **landing):
        """One more card on the pile."""
        under = self.piles.get(pile, [])
        self.piles[pile] = under + self.lay(pile, card, x, y, **landing).piles[pile]
        return self.wait(seconds)

    def disturb(self, x, y):
        """Something hides the place, or a card may have landed there."""
        self._disturbances.append(Disturbance(self.at, (PLANE.to_table((x, y)),)))
        return self.wait(0)

    def scene(self):
        cards = [card for pile in self.piles.values() for card in pile]
        gone, self._lying = [card.outline for card in self._lying if card not in cards], cards
        self._disturbances += [Disturbance(self.at, (outline.at,)) for outline in gone]
        pasts = self._landings, self._disturbances
        recent = (tuple(each for each in past if self.at - each.since < MEMORY) for past in pasts)
        faces, chips = [card for card in cards if card.face_up], [each for pile in self.chips.values() for each in pile]
        patches = [
            _patch("back", tuple(card.outline for card in pile if not card.face_up)) for pile in self.piles.values()
        ]
        patches += [_patch("chips", tuple(Outline(*each.at, 0, 40) for each in pile)) for pile in self.chips.values()]
        patches += [_patch("button", (Outline(*PLANE.to_table(at), 0, 50),)) for at in self.buttons]
        return Scene(
            tuple(faces),
            PLANE,
            self.at,
            self.hidden,
            *recent,
            moving=tuple(self.moving),
            arriving=tuple(self.arriving),
            patches=(*(patch for patch in patches if patch.points), *self.glare),
            chips=tuple(chips),
            covered=self.covered,
            view=self.view,
        )

    def wait(self, seconds=3):
        self.table.camera.observe(self.scene())
        self.at += seconds
        self.table.camera.observe(self.scene())
        self.at += 0.5
        return self.table

    def deal(self):
        for name, at in SEATS.items():
            self.lay(name, "?? ??", *at)
        return self.wait()

    def pitch(self, *rounds):
        """Deal one card at a time. A round is names, each with its card after a colon unless that is a back."""
        for word in " ".join(rounds).split():
            name, _, card = word.partition(":")
            x, y = SEATS[name]
            self.add(name, card or "??", x + 14 * len(self.piles.get(name, [])), y)
        return self.wait(4)

    def burn(self, cards=1):
        for _ in range(cards):
            self.add("burn", "??", *BURN, seconds=1)

    def heap(self, pile, chips, x, y):
        """So many red chips, loose."""
        places = ((x + 30 * (n % 3 - 1), y + 30 * (n // 3)) for n in range(chips))
        self.chips[pile] = [Chips(PLANE.to_table(at), "red", 1, sure=True) for at in places]
        return self.wait(2)

    def bet(self, **totals):
        for name, chips in totals.items():
            self.heap(name, chips, *FRONTS[name])
        return self.table

    def gather(self):
        chips, self.chips = sum(map(len, self.chips.values())), {}
        return self.heap("pot", min(chips, 9), *POT)

    def push(self, name):
        chips, self.chips = sum(map(len, self.chips.values())), {}
        self.heap("won", min(chips, 9), SEATS[name][0] + 80, SEATS[name][1] - 10)
        return self.wait()

    def muck(self, *names):
        for name in names:
            self.piles = {pile: cards for pile, cards in self.piles.items() if not pile.startswith(name)}
            self.add("muck", "??", MUCK[0] + 20 * len(self.piles.get("muck", [])), MUCK[1], seconds=2)
        return self.wait(4)

    def seat(self, *names, mode="cards"):
        """Start a night, with the button on the last of them."""
        self.table.night.start(Started("2026-01-01", "cash", mode, self.table.play.cards.game.name))
        self.table.night.record(*(Joined(name, list(SEATS).index(name), 2000) for name in names))
        self.table.move_button(list(SEATS).index(names[-1]))
        return self

    def restart(self):
        """The program starts again from its events, and the tracker numbers the cards afresh, last first."""
        old = self.table
        self.table = Table(
            old.play.cards.game, old.state.marks, saved=Saved((*old.state.recent, past_hand(old.play)), old.night.log)
        )
        self.at, self._numbers, self._lying, self._landings, self._disturbances = 0, count(), [], [], []
        self.table.camera.observe(Scene((), PLANE))
        for pile, cards in reversed(self.piles.items()):
            self.piles[pile] = [replace(card, number=next(self._numbers), since=0) for card in cards]
        self.at = 1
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

    def show_in_glare(self, name):
        """The map has faces there, and the reader nothing."""
        outlines = tuple(card.outline for card in self.piles.pop(name))
        self.glare.append(replace(_patch("face", outlines), since=self.at))
        return self.wait()

    def take(self, *piles):
        self.chips = self.chips if piles else {}
        for pile in piles or list(self.piles):
            del self.piles[pile]
        return self.wait(3 if piles else CLEARED)


@cache
def _patch(kind, outlines):
    points = set()
    for outline in outlines:
        x, y = (round(part / CELL) for part in outline.at)
        near = (
            ((x + across + 0.5) * CELL, (y + down + 0.5) * CELL) for across, down in product(range(-8, 8), repeat=2)
        )
        points |= set(filter(outline.holds, near))
    return Patch(kind, tuple(sorted(points)))


def photo(board, *hands, game="holdem"):
    felt = Felt(game).lay("board", board, 500, 300, pitch=72)
    for (name, at), cards in zip(SEATS.items(), hands, strict=False):
        felt.lay(name, cards, *at)
    felt.table.camera.show_photo(felt.scene())
    return felt.table


def board(table):
    return spell(slot.card for slot in table.play.cards.layout.board if slot.card)


def rows(table):
    """Each hand in order, with a dot for a card that is not public."""
    return {hand.name: " ".join(str(slot.card or ".") for slot in hand.slots) for hand in table.play.cards.layout.hands}


def published(table):
    """All that has gone to the disk and the API."""
    return repr([play.events for play in all_plays(table)])


def all_plays(table):
    return [*(hand.play for hand in table.state.recent), table.play]


def shown(table):
    return {hand.name: {str(slot.card) for slot in hand.slots} for hand in table.play.cards.layout.hands}


def winners(table):
    return table.play.verdict.result and {name: str(share) for name, share in table.play.verdict.result.shares.items()}


def alerts(table):
    return [alert.kind for alert in (*table.play.cards.alerts, *table.play.verdict.alerts)]
