"""The hole cards that have been shown since the river."""

from collections.abc import Collection, Sequence

from tableside.referee.spreads import slot_of
from tableside.vision.sightings import Placed

_BESIDE = 1.25  # Card widths.


class ShownCards:
    """A hand once shown stays shown where it lay, though it is pushed about or mucked."""

    def __init__(self, hand_size: int) -> None:
        self._hand_size = hand_size
        self._cards: dict[int, Placed] = {}

    def update(self, faces: Sequence[Placed], backs: Sequence[Placed], in_whole_hands: Collection[str]) -> list[Placed]:
        """`faces` are the face-up cards off the board, and `in_whole_hands` the slots of hands already complete."""
        on_table = {card.number for card in faces}
        for card in list(self._cards.values()):
            faint = not slot_of(card).sure and slot_of(card).id not in in_whole_hands
            if card.number not in on_table and (faint or any(_is_later_look(other, card) for other in faces)):
                del self._cards[card.number]
        for card in faces:
            kept = self._cards.get(card.number)
            if kept and slot_of(kept).id in in_whole_hands:
                if kept.outline.widths_to(card.outline) < 0.3:
                    self._cards[card.number] = card
            elif self._is_teaser(card, faces, backs):
                self._cards.pop(card.number, None)
            else:
                self._cards[card.number] = card
        return list(self._cards.values())

    def _is_teaser(self, card: Placed, faces: Sequence[Placed], backs: Sequence[Placed]) -> bool:
        """A player who turns over part of a hand, and leaves just the rest face down beside it, has not shown it."""
        reach = _BESIDE * (self._hand_size - 1)
        up, down = (sum(other.outline.widths_to(card.outline) < reach for other in side) for side in (faces, backs))
        return down > 0 and up + down == self._hand_size


def _is_later_look(other: Placed, lifted: Placed) -> bool:
    """The same card put down again, or a card in the very place of one that was in doubt."""
    same = slot_of(lifted).card is not None and slot_of(other).card == slot_of(lifted).card
    clearer = not slot_of(lifted).sure and other.outline.widths_to(lifted.outline) < 0.35
    return other.since > lifted.since and (same or clearer)
