"""One player's cards as the first deal lands. A pile that has been touched can be counted no further."""

import math
from dataclasses import dataclass, field

from tableside.vision.plane import Point
from tableside.vision.scene import Disturbance, Landing, Sighting

_BY_A_CARD = 68  # Millimetres.


@dataclass
class Pile:
    began: float
    place: Point = (0, 0)
    area: float = 0  # In cards, at its largest.
    times: list[float] = field(default_factory=list)  # When it grew.
    faces: list[Sighting] = field(default_factory=list)
    landed: list[Landing] = field(default_factory=list)  # Every back that was seen to come, in order.
    touched: float = math.inf

    @property
    def dealt(self) -> list[Landing]:
        return [card for card in self.landed if card.since < self.touched]

    @property
    def exact(self) -> bool:
        return all(card.exact for card in self.dealt)

    def count(self, before: float = math.inf) -> int:
        """The fewest backs that came while it was untouched."""
        return sum(card.cards for card in self.dealt if card.since < before)

    def last_of(self, down: int) -> float:
        """When the last of its `down` hole cards so far came alone."""
        times = (card.since for card in self.dealt if card.exact and self.count(card.since) < down)
        return max(times, default=-math.inf)

    def watch(self, here: list[Landing], disturbances: list[Disturbance]) -> None:
        """Take in all that has landed on it since the deal began, and all that has been disturbed anywhere."""
        self.landed = sorted(here, key=lambda card: card.since)
        places = [self.place, *(card.outline.at for card in self.landed)]
        times = (each.since for each in disturbances if any(each.is_near(at, _BY_A_CARD) for at in places))
        self.touched = min([math.inf, *(card.since for card in here if not card.cards), *times])
