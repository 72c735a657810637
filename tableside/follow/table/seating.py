"""The seats, from hand to hand: the host's marks, or else the places that the deal has gone to."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from tableside.follow.events import Situation
from tableside.follow.table.zones import Seat, bearing
from tableside.marks import Marks
from tableside.poker.order import from_the_left_of, starting_with
from tableside.vision.plane import Point


class Seating:
    def __init__(self) -> None:
        self.seats: list[Seat] = []
        self.button: Seat | None = None  # In the last hand.
        self.board: Point | None = None
        self._marks = Marks()
        self.tried: set[str] = set()  # The names that the record has had in earlier hands.
        self._guess: dict[Seat, str] | None = None  # Their names, by the likeliest button of their first hand.
        self._first: tuple[Sequence[Seat], str] | None = None  # The first deal, and who was to have its button.
        self._lost: list[Seat] = []  # As they were before the camera moved.

    @property
    def marked(self) -> bool:
        return bool(self._marks.seats)

    def mark(self, marks: Marks) -> None:
        """Marks that are only renamed, as when a night starts, are the same seats."""
        if marks.seats == self._marks.seats:
            return None
        old, self._marks = {seat.at: seat for seat in self.seats}, marks
        if not marks.seats:
            return self.lose()
        self.seats, self._lost = [old.get(mark.at) or Seat(mark.name, mark.at) for mark in marks.seats], []
        for seat, mark in zip(self.seats, marks.seats, strict=True):
            seat.name = mark.name
        return None

    def lose(self) -> None:
        """The camera has moved, so the next deal must show where they are."""
        self.board = None
        if not self.marked:
            self._lost, self.seats = self.seats or self._lost, []

    def learn(self, seat: Seat, at: Point) -> None:
        """Players shift their chairs, and one card may be pitched wide."""
        if not self.marked:
            seat.at = (2 * seat.at[0] + at[0]) / 3, (2 * seat.at[1] + at[1]) / 3

    def name(self, dealt: Sequence[Seat], record: Situation, *, knows_button: bool) -> None:
        """Give unmarked seats the names that the record has. They go clockwise from the button's left."""
        if self.marked:
            return
        if not self.seats:
            self._rename(_clockwise(dealt), [f"Seat {n}" for n in range(1, len(dealt) + 1)])
        self.seats += [seat for seat in dealt if seat not in self.seats]
        self._find_again(dealt)
        if knows_button and record.dealt_in and self.tried.isdisjoint(record.dealt_in):
            self._first = dealt, record.dealt_in[-1]
        players = record.dealt_in if len(record.dealt_in) == len(dealt) else record.seats

        def agreement(names: Sequence[str]) -> int:
            return sum(seat.name == name for seat, name in zip(dealt, names, strict=True))

        # Once a deal has gone unnamed, the record's button and the table's may have parted, so they must agree twice.
        is_first = self.tried.isdisjoint(players)
        if len(players) == len(dealt):
            # Names that seats already have say which way round it goes, since the record's button may be wrong.
            names = max((starting_with(name, players) for name in players), key=agreement)
            guess = dict(zip(dealt, names, strict=True)) if players is record.dealt_in else None
            self._guess = guess if is_first else self._guess
            # A deck that passes for a seat may make up the number as somebody sits out, and must shift no name.
            keeps_names = all(
                seat.name == name or seat.name not in record.seats for seat, name in zip(dealt, names, strict=True)
            )
            is_agreed = agreement(names) and (keeps_names or not _are_in_order(dealt, record.seats))
            if is_agreed or (not agreement(names) and knows_button and guess and guess == self._guess):
                self._rename(dealt, names)
        if knows_button:
            self._name_from_the_first_button(dealt[-1], record)

    def correct(self, dealt: Sequence[Seat], seat: Seat, name: str) -> None:
        """The host has said whose hand that was. If it is another seat's name, they are all out by as much."""
        names = [each.name for each in dealt]
        if self.marked or seat not in dealt or seat.name == name:
            return
        if name in names:
            self._rename(starting_with(seat, dealt), starting_with(name, names))
        else:
            self._rename([seat], [name])

    def call(self, names: Mapping[str, str]) -> None:
        """Give seats new names, by their old ones."""
        seats = [seat for seat in self.seats if seat.name in names]
        self._rename(seats, [names[seat.name] for seat in seats])

    def _name_from_the_first_button(self, button: Seat, record: Situation) -> None:
        """Where the first deal lacked a seat, that waits for them all.

        If it lacked one beside the button, that player may have been due to deal, or have dealt with their own cards
        unseen. Two buttons must then agree.
        """
        if not self._first or len(self.seats) != len(players := record.seats):
            return
        (dealt, name), self._first = self._first, None
        if dealt[-1] in self.seats and name in players and all(seat.name not in players for seat in self.seats):
            seats, names = from_the_left_of(dealt[-1], _clockwise(self.seats)), from_the_left_of(name, players)
            if {seats[0], seats[-2]} <= {*dealt} or names[seats.index(button)] in record.dealt_in[-1:]:
                self._rename(seats, names)

    def _find_again(self, dealt: Sequence[Seat]) -> None:
        """A bump shifts the picture, and each seat stays on the same side of the others."""
        lost, self._lost = self._lost, []
        if len(lost) < len(dealt):
            return
        (x, y), (x_was, y_was) = _middle(dealt), _middle(lost)
        was = [
            min(lost, key=lambda old: math.dist(old.at, (seat.at[0] - x + x_was, seat.at[1] - y + y_was)))
            for seat in dealt
        ]
        if len(set(was)) == len(was):
            self._rename(dealt, [old.name for old in was])

    def _rename(self, seats: Sequence[Seat], names: Sequence[str]) -> None:
        for seat, name in zip(seats, names, strict=True):
            seat.name = name
        for other in self.seats:
            if other not in seats and other.name in names:
                other.name = free_name([seat.name for seat in self.seats])


def free_name(taken: Collection[str]) -> str:
    return next(name for n in count(1) if (name := f"Seat {n}") not in taken)


def _are_in_order(seats: Sequence[Seat], players: Sequence[str]) -> bool:
    """Whether those that have a player's name go round as the players do. If not, people have changed places."""
    names = [seat.name for seat in seats if seat.name in players]
    return [name for name in starting_with(next(iter(names), None), players) if name in names] == names


def _clockwise(seats: Sequence[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: bearing(seat.at, _middle(seats)))


def _middle(seats: Sequence[Seat]) -> Point:
    return sum(seat.at[0] for seat in seats) / len(seats), sum(seat.at[1] for seat in seats) / len(seats)
