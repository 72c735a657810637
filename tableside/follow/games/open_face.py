"""Open-Face: each player's cards lie in three rows, the front one farthest from the player."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import fmean

from tableside.follow.events import Alert, HandSoFar, Layout, Shown, Slot, SlotId
from tableside.follow.games.base import PAUSE, Finding, GameCards, is_on_backs
from tableside.follow.grouping.hands import slots
from tableside.follow.grouping.heaps import SAME_PLACE, heaps, middle, near
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.poker.games.game import Game
from tableside.poker.showdown.open_face import ROW_SIZES, Rows
from tableside.poker.words import counted
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Point
from tableside.vision.scene import Scene, Sighting

_NEXT_ROW = 0.35  # Card lengths.
_REACH = 340  # Millimetres from a seat.


@dataclass
class _Player:
    cards: dict[int, Sighting] = field(default_factory=dict)
    rows: list[list[Sighting]] = field(default_factory=lambda: [[], [], []])

    @property
    def is_set(self) -> bool:
        return tuple(map(len, self.rows)) == ROW_SIZES


class OpenFaceRows(GameCards):
    def __init__(self, game: Game, seats: Seats, opened_at: float) -> None:
        super().__init__(game, seats, opened_at)
        self._players: dict[Seat, _Player] = {}

    @property
    def cards(self) -> list[Sighting]:
        return [card for player in self._players.values() for card in player.cards.values()]

    @property
    def is_in_play(self) -> bool:
        return any(len(player.cards) >= self.game.streets[0].place for player in self._players.values())

    def is_cleared(self, faces: Sequence[Sighting]) -> bool:
        """Of so many cards, a few may seem to be still there, under something."""
        numbers = {card.number for card in self.cards}
        return 4 * sum(card.number in numbers for card in faces) <= len(numbers)

    def restore(self, record: HandSoFar, cards: Mapping[SlotId, Sighting]) -> None:
        self.street = record.seen.street
        for shown in record.seen.layouts[0].hands:
            rows = [[cards[s.id] for s in shown.slots[a:b] if s.id in cards] for a, b in pairwise((0, 3, 8, 13))]
            self._players[self.seats.named(shown.name, shown.at)] = _Player(
                {card.number: card for row in rows for card in row}, rows
            )

    def follow(self, scene: Scene, record: HandSoFar) -> Sequence[Finding]:
        seats, owners = self.seats, {n: seat for seat, player in self._players.items() for n in player.cards}
        faces = [card for card in scene.faces if card.guesses or not is_on_backs(card, scene)]
        for heap in heaps([card for card in faces if card.guesses and not self._seat_of(card)], 2.5 * CARD_WIDTH):
            if len(heap) > 2:
                seats.find(middle(heap))
        alerts, hands, live = [], [], record.situation.live
        out = {*record.situation.seats}.difference(live) if live else set()  # A seat may have no player's name yet.
        for seat in seats.zones.clockwise(seats.zones.spots):
            mine = [card for card in faces if (owners.get(card.number) or self._seat_of(card)) is seat]
            # Until a player in Fantasyland turns their cards up, nothing can be scored.
            playing = seat in self._players or sum(bool(card.guesses) for card in mine) > 2
            if (playing or seats.backs.area(seat) > 4) and seat.name not in out:
                player = self._players.setdefault(seat, _Player())
                self._set(player, mine, seats.zones.spots[seat])
                if mine and scene.at - max(card.since for card in mine) >= 2 * PAUSE:
                    alerts += _overfull(seat.name, player)
                hands.append(_shown(self.own(seat), seat, player))
        placed = [len(player.cards) for player in self._players.values()]
        self.street = min(max(0, max(placed, default=0) - self.game.streets[0].place), len(self.game.streets) - 1)
        self.layouts = (Layout((), tuple(hands)),)
        return alerts

    def _seat_of(self, card: Sighting) -> Seat | None:
        distance, seat = self.seats.zones.nearest(card.outline.at)
        return seat if distance < _REACH else None

    def _set(self, player: _Player, mine: list[Sighting], seat: Point) -> None:
        """A hand that is set stays as it was, unless all thirteen cards are there to be read again."""
        size, now, cards = self.game.hand_size, {card.number for card in mine}, [card for card in mine if card.sure]
        gone = [card for number, card in player.cards.items() if number not in now and card.sure]
        doubtful = sorted((card for card in mine if not card.sure), key=lambda card: (not card.guesses, -card.presence))
        if player.is_set and gone and sum(bool(card.guesses) for card in mine) < size:
            return
        # Cards that are out of sight, and then doubtful ones, only make up the number.
        cards += [card for card in gone if not near(card, mine, SAME_PLACE)][: max(0, size - len(cards))]
        cards += [card for card in doubtful if near(card, cards, 2 * CARD_WIDTH)][: max(0, size - len(cards))]
        rows = self._rows(cards, seat) if cards else player.rows
        if not player.is_set or tuple(map(len, rows)) == ROW_SIZES:
            player.cards, player.rows = {card.number: card for card in cards}, rows

    def _rows(self, cards: list[Sighting], seat: Point) -> list[list[Sighting]]:
        # Cards are the same both ways up, so their turns are doubled to be averaged.
        doubled = [(math.sin(2 * card.outline.turn), math.cos(2 * card.outline.turn)) for card in cards]
        turn = math.atan2(*map(fmean, zip(*doubled, strict=True))) / 2
        (x, y), centre = middle(cards), self.seats.zones.centre
        if (centre[0] - x) * math.sin(turn) < (centre[1] - y) * math.cos(turn):
            turn += math.pi

        def forward(card: Sighting) -> float:
            x, y = card.outline.x - seat[0], card.outline.y - seat[1]
            return (x * math.sin(turn) - y * math.cos(turn)) / CARD_LENGTH

        def rightward(card: Sighting) -> float:
            return card.outline.x * math.cos(turn) + card.outline.y * math.sin(turn)

        cards = sorted(cards, key=forward, reverse=True)
        gaps = sorted((forward(far) - forward(close), n) for n, (far, close) in enumerate(pairwise(cards), 1))
        cuts = sorted(n for gap, n in gaps[-2:] if gap > _NEXT_ROW)
        found = [sorted(cards[a:b], key=rightward) for a, b in pairwise((0, *cuts, len(cards)))]
        if tuple(map(len, found)) == ROW_SIZES[::-1]:  # This player keeps the front row nearest.
            return found[::-1]

        def misfit(places: tuple[int, ...]) -> float:
            """While a row is empty, the others are told by their size, and by the mark being near the middle row."""
            pairs = list(zip(found, places, strict=True))
            off = sum(abs(fmean(map(forward, row)) - 0.3 - 1.1 * (1 - place)) for row, place in pairs)
            return off + 10 * sum(len(row) > ROW_SIZES[place] for row, place in pairs)

        rows = dict(zip(min(combinations(range(3), len(found)), key=misfit), found, strict=True))
        return [rows.get(place, []) for place in range(3)]


def _shown(hand: str, seat: Seat, player: _Player) -> Shown:
    places: list[Slot] = []
    for row, size in zip(player.rows, ROW_SIZES, strict=True):
        # A row with a card too many is left a card short, so that it is not scored.
        kept = slots(row if len(row) <= size else row[: size - 1])
        places += [*kept, *(Slot(SlotId(len(places) + n, hand)) for n in range(len(kept), size))]
    return Shown(hand, seat.name, tuple(places), seat.at)


def _overfull(name: str, player: _Player) -> list[Alert]:
    steps = ("If a card has slipped, put it back in its row.", "Otherwise the hand is fouled.")
    return [
        Alert("wrong-card-count", f"{name} has {counted(len(row))} in the {title} row, which holds {size}.", steps)
        for title, row, size in zip(Rows._fields, player.rows, ROW_SIZES, strict=True)
        if len(row) > size and all(player.rows) and all(card.plain for card in row)
        if max(map(len, player.rows)) + len(player.rows[0]) < 10 or title == "front"
    ]
