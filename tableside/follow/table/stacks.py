"""Whose stacks are in view, and whose have gone. That tells a player who is all in from one whose call was missed."""

import math
from collections.abc import Collection, Iterable

from tableside.follow.table.changes import CHIP, Cell, middle_of
from tableside.follow.table.zones import Seat, Zones
from tableside.vision.plane import CARD_WIDTH


class Stacks:
    def __init__(self, zones: Zones) -> None:
        self.seen: set[Seat] = set()
        self.gone: dict[Seat, float] = {}  # And when. It stays so, though the player wins or is given some back.
        self._zones = zones

    def watch(self, heaps: Iterable[frozenset[Cell]], bettors: Collection[Seat], at: float) -> None:
        """`heaps` are the chips that are neither a bet nor the pot. One on a player's cards is no stack.

        A stack counts as gone only as its player bets, since at other times it has merely been lost sight of.
        """
        zones, sizes = self._zones, dict.fromkeys(self._zones.spots, 0)
        for heap in (heap for heap in heaps if heap):
            distance, seat = zones.nearest(place := middle_of(heap), zones.absent)
            if seat and zones.chips_at(place)[0] and (distance > CARD_WIDTH or len(heap) > 2 * CHIP):
                sizes[seat] += len(heap)
        self.seen |= {seat for seat, size in sizes.items() if size > 2 * CHIP}
        for seat in self.seen.intersection(bettors):
            if sizes.get(seat, math.inf) < CHIP / 2:
                self.gone.setdefault(seat, at)

    def forget(self, seat: Seat) -> None:
        del self.gone[seat]
        self.seen.discard(seat)
