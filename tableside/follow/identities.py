"""Gives each card one number for the whole of a hand, whatever the tracker calls it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from tableside.vision.plane import CARD_WIDTH
from tableside.vision.scene import Scene, Sighting


class Identities:
    """`leftovers` are the tracker's numbers for cards that are no part of this hand."""

    def __init__(self, leftovers: set[int], first_number: int = 0) -> None:
        self.leftovers = leftovers  # Shared with whoever finds more.
        self._first = first_number
        self._same_as: dict[int, Sighting] = {}

    def know(self, card: Sighting, same_as: Sighting) -> None:
        self._same_as[card.number] = same_as

    def ignore(self, cards: Iterable[Sighting]) -> None:
        self.leftovers |= {card.number - self._first for card in cards}

    def own(self, scene: Scene, followed: Collection[Sighting], public: Collection[int] = ()) -> Scene:
        """Without leftovers, and with a card that was picked up and put back as its old self."""
        self.leftovers &= {card.number for card in scene.cards}
        numbers = {card.number for card in followed} | self._same_as.keys()
        # A face that is covered may be a hole card that has been turned down again.
        cards = [
            self._renumbered(card)
            for card in scene.cards
            if card.face_up and card.number not in self.leftovers and not _is_other_end(card, scene.cards)
            if card.number not in scene.hidden or card.number + self._first in {*public, *self._same_as}
        ]
        present = {self._same_as.get(card.number, card).number for card in cards}
        away = {card.card: card for card in followed if card.guesses and card.number not in present}
        for n, card in enumerate(cards):
            if card.number not in numbers and card.sure and card.card in away:
                self.know(card, away.pop(card.card))
            if was := self._same_as.get(card.number):
                cards[n] = replace(card, number=was.number, since=was.since)
        return replace(scene, cards=tuple(cards), arriving=tuple(map(self._renumbered, scene.arriving)))

    def _renumbered(self, card: Sighting) -> Sighting:
        return replace(card, number=card.number + self._first) if self._first else card


def _is_other_end(card: Sighting, cards: Iterable[Sighting]) -> bool:
    """Until the size of the cards is known, the two ends of one can be read as two, which overlap and came together."""
    if card.whole or not card.sure:
        return False
    twins = (other for other in cards if other.since == card.since and other.card == card.card and other.sure)
    return any((twin.whole or twin.number < card.number) and twin.distance(card) < CARD_WIDTH for twin in twins)
