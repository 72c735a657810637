"""What is known of the table from hand to hand."""

import math
from collections.abc import Iterable

from tableside.follow.table.changes import Layer
from tableside.follow.table.counts import Stacking
from tableside.follow.table.seating import Seating
from tableside.marks import Marks
from tableside.poker.cards.deck import Card
from tableside.vision.scene import Scene

_FIRST_SIGHT = 1.0  # Seconds in which a tracker that has just started finds what lies there.
_ENOUGH = 3  # Cards of a known hand, to say that it is still on the table.
_GONE = 3.0  # Seconds.


class Felt:
    def __init__(self) -> None:
        self.seating, self.backs, self.chips = Seating(), Layer("back"), Layer("chips")
        self.stacking = Stacking()
        self.leftovers: set[int] = set()  # The numbers of faces that are no part of a hand.
        self.first_at = math.inf  # When the camera came to look from where it now does.
        self.cleared_at = -math.inf  # When the last hand's cards went.
        self._view: int | None = None
        self._known: set[Card] = set()
        self._known_at = math.inf

    @property
    def seen_from(self) -> float:
        """Whatever came before this was not seen to come."""
        return self.first_at + _FIRST_SIGHT

    def step(self, scene: Scene, marks: Marks) -> bool:
        """Says whether the camera has moved."""
        has_moved = self._view not in (None, scene.view)
        if scene.view != self._view:
            self._view, self.first_at = scene.view, scene.at
        self.seating.mark(marks)
        if has_moved:
            self.seating.lose()
        self.backs.step(scene, self.first_at)
        self.chips.step(scene, self.first_at)
        if sum(card.card in self._known for card in scene.faces) >= _ENOUGH:
            self.leftovers |= {card.number for card in scene.cards}
            self._known_at = scene.at
        self._known_at = min(self._known_at, scene.at)
        self._known = self._known if scene.at - self._known_at < _GONE else set()
        return has_moved

    def clear(self, scene: Scene, at: float) -> None:
        """Nothing that lay on the table by then is part of the next hand. A covered face may be dealt there again."""
        self.cleared_at = at
        self.leftovers = {card.number for card in scene.cards if card.since < at and card.number not in scene.hidden}

    def leave_alone(self, cards: Iterable[Card]) -> None:
        self._known, self._known_at = set(cards), math.inf
