"""Faces that the map has at a seat, and that the reader makes nothing of, as in glare. They may be the best hand."""

from tableside.follow.grouping.heaps import away
from tableside.follow.table.changes import CARD
from tableside.follow.table.zones import PITCHED, Seat, Zones
from tableside.vision.plane import CARD_LENGTH
from tableside.vision.scene import Scene

_SWEEP = 6.0  # Seconds that it takes to gather every card.
_READING = 1.0  # Seconds that the reader is given. A face in a frame or two has had no chance yet.


class Unread:
    def __init__(self, zones: Zones) -> None:
        self._zones = zones
        self._lay: dict[Seat, tuple[float, float]] = {}  # From when, and until when.

    def watch(self, scene: Scene, dealt_at: float) -> None:
        for patch in scene.patches:
            is_a_hand = patch.kind == "face" and len(patch.points) > CARD and patch.since > dealt_at
            if is_a_hand and (seat := self._zones.seat_at(patch.at, PITCHED)):
                since, _ = self._lay.pop(seat, (patch.since, 0))
                if all(away(card, patch.at) > CARD_LENGTH for card in scene.faces):
                    self._lay[seat] = since, scene.at

    def left_until(self, end: float) -> dict[Seat, float]:
        """When each came. Those that went sooner were pale backs, or were thrown away."""
        return {
            seat: since for seat, (since, until) in self._lay.items() if until > max(end - _SWEEP, since + _READING)
        }
