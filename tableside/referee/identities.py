"""Gives each card one number for the whole of a hand, whatever the tracker calls it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from tableside.vision.sightings import Placed, Scene


class Identities:
    """`leftovers` are the tracker's numbers for cards that are no part of this hand."""

    def __init__(self, leftovers: Collection[int], first_number: int = 0) -> None:
        self.leftovers = set(leftovers)
        self._first = first_number
        self._same_as: dict[int, Placed] = {}

    def know(self, card: Placed, same_as: Placed) -> None:
        self._same_as[card.number] = same_as

    def ignore(self, cards: Iterable[Placed]) -> None:
        self.leftovers |= {card.number - self._first for card in cards}

    def own(self, scene: Scene, published: Collection[Placed]) -> Scene:
        """Without the leftovers, and with each card that was picked up and put down again as its old self."""
        self.leftovers &= {card.number for card in scene.cards}
        cards = [card for card in scene.cards if card.number not in self.leftovers]
        cards = [replace(card, number=card.number + self._first) for card in cards] if self._first else cards
        present = {self._same_as.get(card.number, card).number for card in cards}
        numbers = {card.number for card in published}
        away = {card.sighting.card: card for card in published if card.sighting and card.number not in present}
        for n, card in enumerate(cards):
            is_new = card.number not in self._same_as and card.number not in numbers
            if is_new and card.sighting and card.sighting.card in away:
                self.know(card, away.pop(card.sighting.card))
            if was := self._same_as.get(card.number):
                cards[n] = replace(card, number=was.number, since=was.since)
        return replace(scene, cards=tuple(cards))
