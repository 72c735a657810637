"""Turns face-up cards into a board and named hands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean

from tableside.poker.games import Game
from tableside.referee.hand import Point, Shown, Slot, Spread
from tableside.referee.plan import Plan, Seat
from tableside.vision.layout import Group, find_layouts
from tableside.vision.sightings import SURE, Placed

MOST_CARDS = 60
_MOST_SPREADS = 6
_FAINT = 0.75  # A lone read less likely than this to be a card at all is a mark on the table.
_CLEARLY_NEARER = 1.2


def slot_of(card: Placed) -> Slot:
    name, seen = f"card-{card.number}", card.sighting
    if not seen:
        return Slot(name, open=True)
    if seen.sure:
        return Slot(name, (seen.card,), sure=True)
    vague = seen.presence < SURE or sum(chance for _, chance in seen.guesses) < 0.98
    return Slot(name, tuple(guess for guess, _ in seen.guesses), open=vague, crop=seen.crop)


def _presence(card: Placed) -> float:
    return card.sighting.presence if card.sighting else 0.3


@dataclass
class Spreader:
    """Groups the cards of one hand. It remembers the hands it has named, so that they keep their names."""

    game: Game
    plan: Plan
    size: tuple[int, int]
    _numbers: dict[int, int] = field(default_factory=dict)  # Of each card's hand.

    def spreads(self, cards: Sequence[Placed], board: Sequence[Placed] = ()) -> tuple[Spread, ...]:
        """The likeliest groupings, best first. With no `board` it is sought among `cards`, and may not be found."""
        if len(cards) > MOST_CARDS:
            return ()

        def seats_straddled(hand: Group) -> float:
            return 1.5 * (len({self._seats_by_distance([cards[n]])[0] for n in hand}) - 1) if self.plan.seats else 0

        layouts = find_layouts(
            [card.outline for card in cards],
            board_size=0 if board else self.game.board_size,
            hand_size=self.game.hand_size,
            lone_costs=[1 + 3 * _presence(card) if _presence(card) < _FAINT else math.inf for card in cards],
            hand_cost=seats_straddled,
        )
        spreads: list[Spread] = []
        for layout in layouts[:_MOST_SPREADS]:
            row = board or [cards[n] for n in layout.board]
            hands = [[cards[n] for n in hand] for hand in layout.hands]
            hands = [hand for hand in hands if len(hand) > 1 or _presence(hand[0]) >= _FAINT]
            shown = self._named(hands, row, remember=not spreads)
            spreads.append(Spread(tuple(map(slot_of, row)), shown))
        return tuple(spreads)

    def seat_near(self, card: Placed) -> Seat | None:
        """The marked seat that a card lies at, unless it is out in the middle."""
        if not self.plan.seats:
            return None
        seat = self._seats_by_distance([card])[0]
        away = self.distance([card], seat.at)
        return (
            seat if away < min(3 * card.outline.width, self.distance([card], self.plan.board or (0.5, 0.5))) else None
        )

    def distance(self, cards: Sequence[Placed], to: Point) -> float:
        return math.dist(_middle(cards), (to[0] * self.size[0], to[1] * self.size[1]))

    def _seats_by_distance(self, cards: Sequence[Placed]) -> list[Seat]:
        return sorted(self.plan.seats, key=lambda seat: self.distance(cards, seat.at))

    def _named(self, hands: list[list[Placed]], board: Sequence[Placed], *, remember: bool) -> tuple[Shown, ...]:
        centre = _middle(board) if board else (self.size[0] / 2, self.size[1] / 2)

        def bearing(cards: Sequence[Placed]) -> float:
            x, y = _middle(cards)
            return math.atan2(y - centre[1], x - centre[0])

        # Clockwise from the bottom of the picture, where whoever took it stands.
        hands = sorted(hands, key=lambda hand: (bearing(hand) - math.pi / 2 + 0.3) % math.tau)
        numbers = self._numbered(hands, remember=remember)
        seats = self._seated(hands)
        shown = []
        for n, hand in enumerate(hands):
            x, y = _middle(hand)
            out = bearing(hand)
            left_to_right = sorted(
                hand, key=lambda card: card.outline.x * math.sin(out) - card.outline.y * math.cos(out)
            )
            name, or_name = seats.get(n, (f"Seat {numbers[n] + len(self.plan.seats)}", ""))
            slots = tuple(map(slot_of, left_to_right))
            shown.append(Shown(f"hand-{numbers[n]}", name, slots, (x / self.size[0], y / self.size[1]), or_name))
        order = {seat.name: n for n, seat in enumerate(self.plan.seats)}
        return tuple(sorted(shown, key=lambda hand: order.get(hand.name, len(order))))

    def _numbered(self, hands: list[list[Placed]], *, remember: bool) -> list[int]:
        fresh = count(max(self._numbers.values(), default=0) + 1)
        numbers: list[int] = []
        for hand in hands:
            earlier = {self._numbers[card.number] for card in hand if card.number in self._numbers} - set(numbers)
            numbers.append(min(earlier) if earlier else next(fresh))
        if remember:
            self._numbers |= {card.number: number for hand, number in zip(hands, numbers, strict=True) for card in hand}
        return numbers

    def _seated(self, hands: list[list[Placed]]) -> dict[int, tuple[str, str]]:
        """Each hand's seat, and the other seat that it may belong to. The nearest pairs are matched first."""
        pairs = [
            (self.distance(hand, seat.at), n, seat.name) for n, hand in enumerate(hands) for seat in self.plan.seats
        ]
        owners: dict[str, tuple[int, float]] = {}
        for away, n, name in sorted(pairs):
            if name not in owners and all(n != owner for owner, _ in owners.values()):
                owners[name] = n, away
        seats = {}
        for name, (n, away) in owners.items():
            close = [
                (far, other) for far, m, other in pairs if m == n and other != name and far < away * _CLEARLY_NEARER
            ]
            rivals = [other for far, other in sorted(close) if other not in owners or far < away]
            seats[n] = name, rivals[0] if rivals else ""
        return seats


def _middle(cards: Sequence[Placed]) -> Point:
    return fmean(card.outline.x for card in cards), fmean(card.outline.y for card in cards)
