"""The seats of one hand, and the cards that lie face down at them."""

import math
from collections.abc import Collection

from tableside.follow.table.backs import Backs
from tableside.follow.table.felt import Felt
from tableside.follow.table.seating import free_name
from tableside.follow.table.unread import Unread
from tableside.follow.table.zones import PITCHED, TWO_PLAYERS, Seat, Zones
from tableside.marks import Marks
from tableside.vision.plane import Plane, Point
from tableside.vision.scene import Landing, Sighting


class Seats:
    def __init__(self, felt: Felt, marks: Marks, plane: Plane) -> None:
        self.seating, self.zones = felt.seating, Zones(marks, plane, felt.seating.board)
        self.backs = Backs(self.zones, felt.backs, felt.chips)
        self.unread = Unread(self.zones)
        self.found: list[Seat] = []  # They join the seating only if this turns out to be a hand.
        self.follow(marks, plane)

    def follow(self, marks: Marks, plane: Plane) -> None:
        self.zones.follow(dict.fromkeys([*self.seating.seats, *self.found]), marks, plane)

    def at(self, card: Sighting | Landing) -> Seat | None:
        return self.zones.seat_at(card.outline.at, PITCHED)

    def dealt_at(self, card: Sighting) -> Seat | None:
        """A seat that has had no backs takes no face from one that has."""
        distance, seat = self.zones.nearest(card.outline.at, but=self.zones.spots.keys() - self.backs.down)
        own = self.at(card)
        return seat if distance < PITCHED and not (own and self.backs.absences[own]) else own

    def known_at(self, point: Point) -> Seat | None:
        distance, seat = self.zones.nearest(point)
        return self.zones.seat_at(point, PITCHED) if self.seating.marked else seat if distance < PITCHED else None

    def find(self, point: Point) -> Seat | None:
        """The seat that is there, or a new one unless the host has marked them all."""
        if (seat := self.known_at(point)) or self.seating.marked:
            return seat
        return self._add(self.free_name(), self.zones.plane.to_fraction(point))

    def free_name(self, taken: Collection[str] = ()) -> str:
        return free_name({*taken, *(seat.name for seat in self.zones.spots)})

    def forget(self, seat: Seat) -> None:
        self.found.remove(seat)
        self.backs.forget(seat)
        self.follow(self.zones.marks, self.zones.plane)

    def drop_crowded(self, dealt: Collection[Seat]) -> None:
        """An old seat that leaves no room for one that is dealt to was never a player's."""
        spots, seating = self.zones.spots, self.seating
        for seat in [] if seating.marked else [seat for seat in seating.seats if seat not in dealt]:
            if any(math.dist(spots[seat], spots[other]) < TWO_PLAYERS for other in dealt if other not in self.found):
                seating.seats.remove(seat)
                self.backs.forget(seat)
        self.follow(self.zones.marks, self.zones.plane)

    def named(self, name: str, at: Point | None) -> Seat:
        """After a restart."""
        known = (seat for seat in self.zones.spots if seat.name == name)
        return next(known, None) or self._add(name, at or (0.5, 0.5))

    def _add(self, name: str, at: Point) -> Seat:
        self.found.append(seat := Seat(name, at))
        self.follow(self.zones.marks, self.zones.plane)
        return seat
