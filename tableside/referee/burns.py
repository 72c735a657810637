"""Counts burns as they arrive in the marked spot, since dealers stack them and tuck them under chips."""

import math

from tableside.poker.events import BurnError
from tableside.poker.games import Game
from tableside.referee.alerts import Fault
from tableside.referee.deal import explains
from tableside.referee.places import Places
from tableside.referee.seating import widths_from
from tableside.vision.sightings import Placed, Scene

_AT_THE_SPOT, _BESIDE_IT = 1.3, 2.2  # Card widths.
_WITH_THE_STREET = 0.7  # Seconds by which a burn may come to rest after its street, under the dealer's arm.


class BurnSpot:
    """Any other change at the spot may have been a burn too, and then none is reported missing."""

    def __init__(self, places: Places) -> None:
        self._places = places
        self._seen: set[int] = set()
        self._landed: list[Placed] = []
        self._lying: list[Placed] = []
        self._stirred: list[float] = []
        self._last_street = -math.inf
        self._under_chips = False  # A chip that is put on the pile can pass for a card, so none is then called extra.
        self._slack = 0  # More burns, or fewer, that a ruling allows on the next street.

    def watch(self, scene: Scene) -> None:
        if not self._places.plan.burn:
            return
        spot = self._places.pixels(self._places.plan.burn)
        width = max((card.outline.width for card in scene.cards), default=scene.width / 16)
        if any(math.dist(point, spot) < 0.8 * width for point in scene.changes):
            self._stirred.append(scene.at)
        # Chips that are put on the burns can make them look moved, and one of them new.
        moved = any(card not in scene.backs for card in self._lying)
        self._lying = [card for card in scene.backs if widths_from(card, spot) < _AT_THE_SPOT]
        for card in scene.backs:
            if card.number in self._seen or (away := widths_from(card, spot)) > _BESIDE_IT:
                continue
            self._seen.add(card.number)
            folded = any(abs(card.since - at) < 1.2 for at in self._places.emptied.values())
            if away < _AT_THE_SPOT and not folded and not moved:
                self._landed.append(card)
            elif not self._places.name_of(card):
                self._stirred.append(scene.at)

    def start(self, dealt_at: float) -> None:
        """Forget the shuffle, but not a card that was burnt early and lies there still."""
        self._stirred = [at for at in self._stirred if at > dealt_at]
        self._landed = [card for card in self._landed if card.since > dealt_at - 1]
        self._last_street = dealt_at - 1

    def allow(self, slack: int) -> None:
        self._slack = slack

    def check(self, game: Game, street: int, dealt_at: float) -> list[Fault]:
        start, end = self._last_street, dealt_at + _WITH_THE_STREET
        burns = [card for card in self._landed if start < card.since <= end]
        unsure = any(at > start and not any(explains(card, at) for card in self._landed) for at in self._stirred)
        self._under_chips |= unsure
        slack, self._slack, self._last_street = self._slack, 0, end
        name, watched = game.streets[street].name, self._places.plan.burn and start > -math.inf
        if not watched or not game.streets[street].burn or len(burns) == 1 + slack:
            return []
        name = name if game.is_stud else f"the {name}"
        if not burns and not unsure:
            self._slack = 1
            return [Fault("missed-burn", f"No card was burnt before {name}.", BurnError(0), street)]
        # Two that come at once may be one outlined twice.
        twice = len(burns) == 2 and abs(burns[0].since - burns[1].since) > 0.7 and not self._under_chips
        if twice and len(self._landed) > sum(each.burn for each in game.streets[: street + 1]):
            self._slack = -1
            return [Fault("double-burn", f"Two cards were burnt before {name}.", BurnError(2), street)]
        return []
