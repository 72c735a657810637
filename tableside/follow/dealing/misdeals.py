"""What went wrong with the first deal: a card exposed, a pile long or short, or an odd back."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from tableside.follow.dealing.deal import Deal
from tableside.follow.dealing.piles import Pile
from tableside.follow.events import Fault
from tableside.follow.grouping.heaps import away
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import PITCHED
from tableside.poker.engine import events
from tableside.poker.games.game import Game
from tableside.poker.words import counted
from tableside.vision.scene import Landing, Scene, tints_apart

_SETTLING = 2.0  # Seconds between a card's landing and its coming to rest, at the most.
_BEAT = 0.5  # Seconds from one card of a deal to the next.
_A_FAIR_TRIAL = 4  # Cards.
_ODD_TINT = 22  # Levels of 255.
_PITCHED_WIDE = 110  # Millimetres.


class Misdeals:
    def __init__(self, deal: Deal, seats: Seats) -> None:
        self.exposed: set[int] = set()  # The numbers of hole cards that came face up.
        self._deal, self._seats = deal, seats
        self._told: set[str] = set()
        self._wide: list[Landing] = []  # On nobody's pile.

    @property
    def players(self) -> list[str]:
        """In the order dealt."""
        return sorted(self._piles, key=lambda name: self._piles[name].began)

    @property
    def was_counted_well(self) -> bool:
        """Whether card after card was seen to land as exactly one. One may not have been, as when the deck came too."""
        dealt = [card for pile in self._piles.values() for card in pile.dealt]
        return sum(card.exact for card in dealt) >= max(len(dealt) - 1, _A_FAIR_TRIAL)

    def were_seen_to_land(self, game: Game) -> bool:
        piles = self._piles.values()
        return 2 * sum(len(pile.landed) for pile in piles) >= len(piles) * min(game.streets[0].down, 2) > 0

    @property
    def _piles(self) -> dict[str, Pile]:
        return {seat.name: pile for seat, pile in self._deal.piles.items()}

    def watch(self, scene: Scene, game: Game) -> list[Fault]:
        self._gather(scene)
        piles = self._piles
        # Cards that were there at first sight may have been played with, and any alert about them has been given.
        if game.family.has_rows or sum(bool(pile.landed) for pile in piles.values()) < 2:
            return []
        faults = [*self._odd_backs(game.streets[0].down), *self._exposed(game), *self._long(game)]
        faults += self._short(scene, game) if self._deal.over else []
        fresh = {fault.kind: fault for fault in reversed(faults) if fault.kind not in self._told}
        self._told |= fresh.keys()
        return list(fresh.values())

    def _gather(self, scene: Scene) -> None:
        piles, start = self._deal.piles, self._deal.began - _SETTLING
        for card in sorted(scene.faces, key=lambda card: card.since):
            if card.guesses and card.since > start and (seat := self._seats.dealt_at(card)):
                pile = piles.setdefault(seat, Pile(card.since, card.outline.at))
                pile.faces = [*(old for old in pile.faces if old.number != card.number), card]
                pile.faces.sort(key=lambda card: card.since)
                pile.began = min(pile.began, card.since)
        landed = [card for card in scene.landings if card.since > start]
        disturbances = [each for each in (*scene.disturbances, *scene.moving) if each.since > start]
        near = [[card for card in landed if away(card, pile.place) < _PITCHED_WIDE] for pile in piles.values()]
        claims = Counter(card for cards in near for card in cards)
        self._wide = [card for card in landed if not claims[card]]
        for pile, cards in zip(piles.values(), near, strict=True):
            # A card that two piles could have counts for neither.
            pile.watch([card if claims[card] == 1 else replace(card, cards=0) for card in cards], disturbances)

    def _hands(self, down: int) -> list[tuple[str, Pile, float]]:
        """Each pile as dealt, and when another got its last hole card. One begun late is the deck or the muck."""
        ends = {name: pile.last_of(down) for name, pile in self._piles.items() if pile.last_of(down) > -math.inf}
        latest = median(ends.values()) + _BEAT * (len(ends) + 1) if ends else math.inf
        names = [name for name in self.players if self._piles[name].began < latest]
        return [
            (name, self._piles[name], max(ends.get(other, -math.inf) for other in ("", *names) if other != name))
            for name in names
        ]

    def _exposed(self, game: Game) -> Iterator[Fault]:
        first = game.streets[0]
        for name, pile, last in self._hands(first.down):
            # Two faces that come together are a hand being shown.
            if not 0 < len(pile.faces) <= first.up + 1:
                continue
            face = pile.faces[0]
            self.exposed.discard(face.number)
            followed = face.since < pile.touched and pile.exact
            found = sum(at <= face.since for at in pile.times) if first.up else 0
            nth = 1 + max(pile.count(face.since + _BEAT / 2), 0 if followed else found)
            # A player who has handled the cards may have turned it up, unless the deal was still going on.
            untouched = followed and len(pile.faces) > first.up
            early = face.since < last + 0.2 and (face.since < pile.touched or len(pile.faces) > first.up)
            # In stud, a lone face that came after somebody's door card is one too, on a pile that is short.
            doors = (other.faces[-1].since for other in self._piles.values() if first.up and other.faces)
            is_door = self._deal.over and not untouched and any(at < face.since for at in doors)
            if nth <= first.down and (early or (followed and not is_door)):
                self.exposed.add(face.number)
            if nth <= first.down and (untouched or early) and face.plain:
                yield Fault("exposed-card", f"A card was dealt face up to {name}.", events.Exposed(name, nth=nth))

    def _long(self, game: Game) -> Iterator[Fault]:
        """The last pile is never called long. It is usually the dealer's own, and the deck is put down beside it."""
        first = game.streets[0]
        for name, pile, last in self._hands(first.down)[:-1]:
            # One card looks like two as it lands more often than two are dealt together.
            came_singly = all(card.exact and card.cards < 2 for card in pile.dealt)
            if came_singly and pile.count(last + _SETTLING / 2) > first.down:
                yield _miscount(name, pile.count() + first.up)

    def _short(self, scene: Scene, game: Game) -> list[Fault]:
        """A missing card is missed for sure only where the others were seen to get theirs."""
        first, piles = game.streets[0], self._piles.values()
        whole = [pile for pile in piles if pile.count() == first.down and pile.exact]

        def was_passed_by(pile: Pile) -> bool:
            """The last round went on beyond it, or was well over, before it was touched."""
            later = [other.dealt[-1].since for other in whole if other.began > pile.began and len(other.dealt) > 1]
            done = max((other.dealt[-1].since for other in whole), default=math.inf)
            return pile.dealt[0].since < done and min([*later, done + 1.2]) < pile.touched

        short = [
            _miscount(name, first.down - 1 + first.up)
            for name, pile, _ in self._hands(first.down)
            if 0 < pile.count() == first.down - 1 and len(pile.times) < first.down and len(pile.faces) <= first.up
            if self.exposed.isdisjoint(card.number for card in pile.faces)
            if pile.exact and was_passed_by(pile) and self._deal.lay_in_sight(pile) and not self._missed_a_beat(pile)
            if not self._may_have_more(pile, scene)
        ]
        reached = sum(bool(pile.dealt) for pile in piles)
        seen_clearly = self._piles[self.players[0]].dealt and 4 * len(whole) >= 3 * (reached - 1) > 0
        return short if len(short) == 1 and seen_clearly else []

    def _may_have_more(self, pile: Pile, scene: Scene) -> bool:
        """Whether a card landed wide of it, or the map has changed there since, as it does for a pale back."""
        last = max(card.since for card in pile.dealt) + _SETTLING
        changed = (each.at for each in scene.patches if each.kind != "chips" and last < each.since < pile.touched)
        wide = (card.outline.at for card in self._wide if card.since <= self._deal.ended_at)
        return any(math.dist(place, pile.place) < PITCHED for place in (*changed, *wide))

    def _missed_a_beat(self, short: Pile) -> bool:
        """Whether the dealer took the time for its card, which may then have landed squarely or wide."""
        piles = sorted(self._piles.values(), key=lambda pile: pile.began)
        cards = sorted((card.since, n) for n, pile in enumerate(piles) for card in pile.dealt)
        place, beat = piles.index(short), (cards[-1][0] - cards[0][0]) / max(len(cards) - 1, 1)
        return any(
            at - then > (seats - 0.5) * beat or any(then <= wide.since <= at for wide in self._wide)
            for (then, one), (at, other) in pairwise(cards)
            if 0 < (place - one) % len(piles) < (seats := (other - one) % len(piles))
        )

    def _odd_backs(self, down: int) -> Iterator[Fault]:
        """What comes after the hole cards is left out: a door card that was not read, or a chip on the pile."""
        hands = self._hands(down)
        dealer = hands[-1][0] if hands else ""  # That pile is often seen under an arm, which lends it colour.
        piles = {
            name: [
                card
                for card in pile.landed
                if card.tint and card.cards and pile.count(card.since) < down
                if card.since < (last + _SETTLING if card in pile.dealt else last + 0.75 if name != dealer else 0)
            ]
            for name, pile, last in hands
        }
        tints = [card.tint for backs in piles.values() for card in backs]
        if len(tints) < 3:
            return
        usual = [median(parts) for parts in zip(*tints, strict=True)]

        def oddness(card: Landing, pile: list[Landing]) -> float:
            """It must differ from those that lie in the same light, too. Only a lone card is outlined exactly."""
            beside = max((tints_apart(card.tint, other.tint) for other in pile if other is not card), default=math.inf)
            return min(tints_apart(card.tint, usual), beside) / (1 if card.exact else 1.6)

        odd = sorted((max(oddness(card, backs) for card in backs), name) for name, backs in piles.items() if backs)
        if len(odd) > 1 and odd[-1][0] > max(_ODD_TINT, 2 * odd[-2][0]):
            name = odd[-1][1]
            # A second deck that is being shuffled lies by itself.
            is_new_seat = self._seats.seating.seats and any(seat.name == name for seat in self._seats.found)
            if len(self._piles[name].landed) + len(self._piles[name].faces) > 1 and not is_new_seat:
                yield Fault("odd-back", f"One of {name}'s cards has a different back.", events.FouledDeck("odd-back"))


def _miscount(name: str, cards: int) -> Fault:
    return Fault("wrong-card-count", f"{name} was dealt {counted(cards)}.", events.WrongCardCount(name, cards))
