"""Counts the first deal as it lands. A pile that a player has touched can no longer be counted."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from tableside.poker import events
from tableside.poker.games import Game
from tableside.poker.words import counted
from tableside.referee.alerts import Fault
from tableside.referee.hand import Known, Point
from tableside.referee.layout import is_sure
from tableside.referee.places import APART, Places
from tableside.referee.seating import heaps, middle, near, widths_from
from tableside.vision.sightings import Placed, Scene

_PAUSE, _LONG_PAUSE = 3.0, 8.0  # Seconds with no card dealt that end a deal: a whole one, and any other.
_MEMORY = 60.0
_ONE_PILE = 1.7  # Card widths.
_ODD_TINT = 0.14
_WHITE = 200


def is_deal(cards: Sequence[Placed], places: Places, most: int) -> bool:
    """Whether the cards lie as hands of up to `most` do, and not as a deck that is being washed, cut or shuffled."""
    piles = heaps(cards, _ONE_PILE)
    if any(len(pile) > most + 2 for pile in piles):
        return False
    if places.marked:
        seated = [name for card in cards if (name := places.name_of(card))]
        return (len(set(seated)), len(seated)) >= (2, 3) and 2 * len(seated) > len(cards)
    return len(heaps(cards, APART)) > 1 and len(cards) > 2


def explains(card: Placed, change: float) -> bool:
    """Whether a change in the picture, at that second, may be no more than this card's arrival."""
    return 0 <= change - card.since <= 1.3


@dataclass
class _Pile:
    backs: list[Placed] = field(default_factory=list)
    faces: list[Placed] = field(default_factory=list)
    touched: float = math.inf

    @property
    def cards(self) -> list[Placed]:
        return self.backs + self.faces

    @property
    def began(self) -> float:
        return min(card.since for card in self.cards)


class Deal:
    def __init__(self, places: Places, opened_at: float) -> None:
        self.started = self.over = False
        self.ended_at = opened_at
        self._places, self._opened_at = places, opened_at
        self._piles: dict[str, _Pile] = {}
        self._seen: set[int] = set()
        self._changes: list[tuple[float, tuple[Point, ...]]] = []
        self._told: set[str] = set()

    @property
    def players(self) -> list[str]:
        """In the order dealt."""
        return sorted(self._piles, key=lambda name: self._piles[name].began)

    @property
    def _backs(self) -> list[Placed]:
        return [card for pile in self._piles.values() for card in pile.backs]

    @property
    def _began(self) -> float:
        return min(pile.began for pile in self._piles.values())

    @property
    def _last_back(self) -> float:
        return max((card.since for card in self._backs), default=0)

    def watch(self, scene: Scene, game: Game, known: Known) -> list[Fault]:
        if self.over:
            return []
        if scene.changes:
            self._changes = [*(old for old in self._changes if scene.at - old[0] < _MEMORY), (scene.at, scene.changes)]
        first, faces = game.streets[0], [card for card in scene.faces if is_sure(card)]
        dealt = scene.backs + faces * (game.is_stud or game.is_open_face)
        if not self.started:
            # The deck, or a card that the last hand left, has lain there longer than a round of the deal takes.
            latest = max((card.since for card in dealt), default=0)
            old = {card.number for card in dealt if card.since < latest - _LONG_PAUSE}
            self.started = is_deal([card for card in dealt if card.number not in old], self._places, game.hand_size)
            if not self.started:
                return []
            self._seen = old
        self._count(scene.backs, faces, scene.at)
        due = first.down or first.place
        whole = [pile for pile in self._piles.values() if len(pile.backs) >= due and len(pile.faces) >= first.up]
        pause = scene.at - self.ended_at
        self.over = pause >= (_PAUSE if 2 * len(whole) >= len(self._piles) - 1 else _LONG_PAUSE)
        # Cards that were there at first sight may have been played with, and any alert about them has been given.
        if game.is_open_face or not self._piles or self._began <= self._opened_at - 0.1:
            return []
        faults = [*self._odd_backs(), *self._miscounts(game)]
        if self.over:
            faults += self._wrong_seats(known) or self._short(game)
        fresh = {fault.kind: fault for fault in reversed(faults) if fault.kind not in self._told}
        self._told |= fresh.keys()
        return list(fresh.values())

    def _count(self, backs: list[Placed], faces: list[Placed], at: float) -> None:
        self._places.find([card for card in backs + faces if card.number not in self._seen])
        lying = {card.number: card.outline for card in backs + faces}
        for pile in self._piles.values():
            moved = any(lying.get(card.number) != card.outline for card in pile.backs)
            if moved or any(card.number not in lying for card in pile.faces):
                pile.touched = min(pile.touched, at)
        for card in sorted(backs + faces, key=lambda card: card.since):
            name = self._places.name_of(card) if card.number not in self._seen else ""
            self._seen.add(card.number)
            pile = self._piles.get(name) or _Pile()
            beside = not pile.backs or widths_from(card, middle(pile.backs)) < (APART if card.face_up else _ONE_PILE)
            if name and beside and (card.face_up or pile.touched == math.inf):
                (pile.faces if card.face_up else pile.backs).append(card)
                self._piles[name], self.ended_at = pile, max(self.ended_at, card.since)

    def _miscounts(self, game: Game) -> Iterator[Fault]:
        """The last pile is never called long. It is usually the dealer's own, and the deck is put down beside it."""
        first = game.streets[0]
        for name, pile in self._piles.items():
            if (
                all(card.since < pile.began for card in self._backs if card not in pile.backs)
                and not self._places.marked
            ):
                continue  # It began after the deal, so it is the muck.
            # Two faces that come together are a hand being shown.
            if len(pile.faces) == first.up + 1 and len(pile.backs) < first.down + (not first.up):
                nth = 1 + sum(card.since < pile.faces[0].since for card in pile.backs)
                # A player who has handled the cards may have turned it up, unless the deal was still going on.
                if nth <= first.down and (pile.touched == math.inf or pile.faces[0].since < self._last_back):
                    yield Fault("exposed-card", f"A card was dealt face up to {name}.", events.Exposed(name, nth=nth))
            elif (
                len(pile.backs) > first.down
                and name != self.players[-1]
                and self._came_one_by_one(pile, max(first.down, 2))
            ):
                yield _miscount(name, len(pile.backs) + first.up)

    def _came_one_by_one(self, pile: _Pile, times: int) -> bool:
        """And with nothing else going on there, since beside a moving hand a card may be outlined twice."""
        arrivals = {card.since for card in pile.backs}
        usual = median(card.outline.length for card in self._backs)
        piles = [self._piles[name] for name in self.players[:-1]]
        doubles = sum(len(each.backs) - len({card.since for card in each.backs}) for each in piles)
        odd_size = any(abs(card.outline.length / usual - 1) > 0.1 for card in pile.backs)
        # Two that come at once are believed only of a deck that is otherwise outlined cleanly.
        if len(arrivals) < len(pile.backs) and (doubles > 1 or odd_size):
            return False
        return len(arrivals) >= times and not self._stirred(middle(pile.backs), 1, self._began, math.inf, pile.cards)

    def _short(self, game: Game) -> list[Fault]:
        """A missing card is missed for sure only where the others were seen to come one by one."""
        first = game.streets[0]
        whole = [pile for pile in self._piles.values() if len({card.since for card in pile.backs}) == first.down]
        # A deck that is put down after the deal is one card by itself.
        full = [pile for pile in self._piles.values() if len(pile.backs) >= first.down or pile.touched < math.inf]
        done = max((card.since for pile in full for card in pile.backs), default=0)
        short = [
            (name, pile)
            for name, pile in self._piles.items()
            if 0 < len(pile.backs) == first.down - 1
            and len(pile.faces) <= first.up
            and pile.began < done
            and pile.touched > done + 1.5
            and not self._stirred(middle(pile.backs), 1.3, self._began, done + 1.5, pile.cards)
        ]
        if len(short) != 1 or 2 * len(whole) < len(self._piles) - 1:
            return []
        return [_miscount(name, len(pile.backs) + first.up) for name, pile in short]

    def _wrong_seats(self, known: Known) -> list[Fault]:
        if not self._places.marked or not known.dealt_in:
            return []
        seats = {seat.name: self._places.pixels(seat.at) for seat in self._places.plan.seats}
        empty = [name for name in self._piles if name not in known.dealt_in]
        left_out = [name for name in known.dealt_in if name in seats and name not in self._piles]
        if empty and left_out:  # Somebody has changed seats.
            return []
        # A deck that is put down comes all at once.
        if any(len({card.since for card in self._piles[name].cards}) > 1 for name in empty):
            misdeal = events.Misdeal(events.Condition.EMPTY_SEAT_DEALT)
            return [Fault("empty-seat-dealt", "Cards were dealt to an empty seat.", misdeal)]
        if len(left_out) == 1 and not self._stirred(seats[left_out[0]], 1.3, self._began, self.ended_at + 1, []):
            return [Fault("player-dealt-out", f"{left_out[0]} was dealt no cards.", events.DealtOut(left_out[0]))]
        return []

    def _stirred(self, at: Point, widths: float, start: float, end: float, by: list[Placed]) -> bool:
        """Whether the picture changed there, other than by the arrival of these cards."""
        reach = widths * median(card.outline.width for pile in self._piles.values() for card in pile.cards)
        return any(
            start < then <= end
            and not any(explains(card, then) for card in by)
            and any(math.dist(point, at) < reach for point in points)
            for then, points in self._changes
        )

    def _odd_backs(self) -> Iterator[Fault]:
        """The last pile is left out, since the dealer's hand may lend it colour. So is a face taken for a back."""
        backs = [(name, card) for name in self.players[:-1] for card in self._piles[name].backs]
        backs = [(name, card) for name, card in backs if min(card.tint, default=_WHITE) < _WHITE]
        hues = [[(part + 15) / (sum(card.tint) + 45) for part in card.tint] for _, card in backs]
        if len(backs) < 3:
            return
        usual = [median(parts) for parts in zip(*hues, strict=True)]
        apart = [sum(abs(a - b) for a, b in zip(hue, usual, strict=True)) for hue in hues]
        (name, card), (second, most) = backs[apart.index(max(apart))], sorted(apart)[-2:]
        # A second deck that is being shuffled lies by itself.
        in_a_hand = len(near(card, self._piles[name].cards, APART)) > 1 or (self._places.marked and self.over)
        if most > max(_ODD_TINT, 2.5 * second) and in_a_hand:
            yield Fault("odd-back", f"One of {name}'s cards has a different back.", events.FouledDeck("odd-back"))


def _miscount(name: str, cards: int) -> Fault:
    return Fault("wrong-card-count", f"{name} was dealt {counted(cards)}.", events.WrongCardCount(name, cards))
