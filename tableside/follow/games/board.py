"""Picks the board out of the face-up cards, street by street. A card left out of it stays private."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from tableside.follow.events import Fault
from tableside.follow.games.base import PAUSE, TOGETHER, Finding, Swap, time_apart
from tableside.follow.grouping.hands import MOST_CARDS, is_illegible
from tableside.follow.grouping.heaps import ON_TOP, ONE_PILE, SAME_PLACE, SIDE_BY_SIDE, middle, near
from tableside.follow.grouping.rows import SNUG, added_cost, find_rows, pitch
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import PITCHED
from tableside.poker.cards.deck import Card
from tableside.poker.engine.events import TooManyFlopCards
from tableside.poker.games.game import Game
from tableside.vision.scene import Scene, Sighting

FLOP = 3
_WORST_NEXT_CARD = 6.0
_NO_BURN = 1.1  # Seconds between two cards, in which no card could have been burnt.
_FROM_THE_MARK = 250  # Millimetres.


@dataclass
class Board:
    game: Game
    seats: Seats
    opened_at: float  # Cards that were there when the camera started were not seen being dealt.
    cards: list[Sighting] = field(default_factory=list)
    dealt_in_order: bool = False  # It began as a flop, so there is no doubt which cards are the board.
    taken_back: set[int] = field(default_factory=set)
    is_no_hand: bool = False  # The hands lie face down, so a row that comes now is none of them.
    _was_no_hand: bool = False
    _was_under_the_hand: bool = False  # The place of the fourth card, ever since the third came.
    _scenes: deque[Scene] = field(default_factory=lambda: deque(maxlen=40))
    _lifted_at: float | None = None
    _rival: tuple[int, Card] | None = None  # A river that changed under shown hands, and what it was.
    _first: dict[int, Card] = field(default_factory=dict)  # By place, the card that another has replaced.

    def follow(self, scene: Scene, *, held: Collection[int], redeal: bool) -> list[Finding]:
        """`held` has the cards of the hands shown. With `redeal`, a ruling has taken back the last street."""
        self._scenes.append(scene)
        sure = [card for card in scene.faces if card.sure]
        # A doubtful face that lies on a sure one is a scrap of it.
        faces = [
            card
            for card in scene.faces
            if card.sure or not near(card, sure, ON_TOP if is_illegible(card) else SAME_PLACE)
        ]
        faces = [card for card in faces if card.number not in held]
        now = {card.number: card for card in faces}
        findings: list[Finding] = []
        if self.cards and self.is_cleared(faces) and not held:
            findings += self._deal_again(faces)
        else:
            findings += self._swap(faces, now, closed=bool(held), redeal=redeal)
        self.cards = [self._in_doubt(now.get(card.number, card)) for card in self.cards]
        self._take_back(now if redeal else None, scene.at)
        if not self.cards:
            findings += self._find(faces)
        elif not self.dealt_in_order and (self.may_be_a_hand() or len(self.cards) == FLOP + 1):
            self._find_later_flop(faces)
        before = len(self.cards)
        while FLOP <= len(self.cards) < self.game.board_size and self._extend(self.loose(faces)):
            if len(self.cards) == FLOP + 1:
                findings += self._check_flop()
        # Two cards at once may be a quick run-out, or a hand laid at the end of the row.
        self.dealt_in_order &= len(self.cards) < before + 2
        return findings

    def is_next_street(self, arriving: Sequence[Sighting]) -> bool:
        """Whether these cards, and no others, lie just where the next street is due."""
        if not self.cards:
            flop = self._row(arriving, FLOP) if len(arriving) == FLOP and self.is_no_hand else []
            return bool(flop) and not any(map(self.seats.at, flop))
        is_open = self.dealt_in_order and len(self.cards) < self.game.board_size
        return is_open and len(arriving) == 1 and _added_cost(self.cards, arriving[0]) < SNUG

    def is_cleared(self, faces: Sequence[Sighting]) -> bool:
        """A dealer's sweep may leave one card of a longer board behind."""
        left = {card.number for card in faces} & {card.number for card in self.cards}
        return len(left) <= (len(self.cards) > FLOP)

    def loose(self, faces: Sequence[Sighting]) -> list[Sighting]:
        numbers = {card.number for card in self.cards}
        return [card for card in faces if card.number not in numbers]

    @property
    def _most_held(self) -> int:
        """In Pineapple that is as many as a flop."""
        return self.game.held_by(0)

    def may_be_a_hand(self) -> bool:
        """An all-in hand laid side by side is a row too, and a marked board spot tells them apart."""
        # A flop may have a card too many, but five at once are likelier a hand, even with backs at every seat.
        is_a_flop = self.dealt_in_order or (self._was_no_hand and len(self.cards) <= FLOP + 1)
        return not (self.seats.zones.marks.board or is_a_flop) and len(self.cards) == self.game.hand_size

    def _deal_again(self, faces: Sequence[Sighting]) -> list[Fault]:
        """A board that has gone stays on show until another takes its place."""
        old, was_a_hand, in_order = self.cards, self.may_be_a_hand(), self.dealt_in_order
        faults = self._find(self.loose(faces))
        if not self.cards and not was_a_hand:
            self.cards, self.dealt_in_order = old, in_order
        return faults

    def _take_back(self, now: Collection[int] | None, at: float) -> None:
        """Drop the last street once it has been off the table for a while, and the rest of the board has not."""
        kept = 0 if len(self.cards) == FLOP or (self.cards and self.has_four_flop_cards()) else len(self.cards) - 1
        lifted = [card for card in self.cards if now is not None and card.number not in now]
        if not lifted or (kept and lifted != self.cards[kept:]):
            self._lifted_at = None
        elif self._lifted_at is None:
            self._lifted_at = at
        elif at - self._lifted_at >= PAUSE:
            self.taken_back |= {card.number for card in lifted}
            left = [card for card in self.cards if card not in lifted]
            self.cards, self._lifted_at = left if len(left) >= FLOP else [], None

    def _swap(self, faces: Sequence[Sighting], now: Collection[int], *, closed: bool, redeal: bool) -> list[Swap]:
        """Hands get pushed onto a board that is `closed`, so there only a lone card may replace another."""
        swaps = []
        for n, old in enumerate(self.cards):
            last = n >= FLOP and n == len(self.cards) - 1
            if old.number in now:
                continue
            later = [card for card in self.loose(faces) if card.since > old.since]
            later = [
                card for card in later if not closed or (card.guesses and len(near(card, later, SIDE_BY_SIDE)) == 1)
            ]
            # A turn or river dealt again need not land where the first did.
            snug = [card for card in later if last and _added_cost(self.cards[:n], card) < SNUG]
            if found := near(old, later, SAME_PLACE if closed and not last else ON_TOP) + snug:
                new = self.cards[n] = min(found, key=old.distance)
                self.taken_back.add(old.number)
                if new.card and new.card == self._first.get(n):  # It has been put back.
                    del self._first[n]
                    self._rival = None
                    self.taken_back.discard(new.number)
                elif old.card and old.sure and old.card != new.card and not (redeal and last):
                    self._first.setdefault(n, old.card)
                    plain = old.plain and new.plain
                    self._rival = (new.number, old.card) if closed or not plain else None
                    if plain:
                        swaps.append(Swap(old, new))
        return swaps

    def _in_doubt(self, card: Sighting) -> Sighting:
        """It may be a misread, or after the showdown only the river that would have come. So the host is asked."""
        if not self._rival or card.number != self._rival[0] or card.card in (None, self._rival[1]):
            return card
        return replace(card, guesses=((card.guesses[0][0], 0.5), (self._rival[1], 0.5)))

    def _find(self, faces: Sequence[Sighting]) -> list[Fault]:
        rows = (self._row(faces, size) for size in (self.game.board_size, FLOP + 1, FLOP))
        self.cards = next(filter(None, rows), [])
        self.dealt_in_order, self._was_no_hand = len(self.cards) == FLOP, self.is_no_hand
        return self._check_flop() if len(self.cards) == FLOP + 1 else []

    def _find_later_flop(self, faces: Sequence[Sighting]) -> None:
        laid = max(card.since for card in self.cards)
        if flop := self._row([card for card in self.loose(faces) if card.since > laid + TOGETHER], FLOP):
            self.cards, self.dealt_in_order = flop, True

    def _row(self, cards: Sequence[Sighting], size: int) -> list[Sighting]:
        """Of which all but one are read."""
        if len(cards) > MOST_CARDS:
            return []
        for cost, places in find_rows([card.outline for card in cards], size):
            row = [cards[n] for n in places]
            others = [card for n, card in enumerate(cards) if n not in places and card.guesses]
            legible = sum(bool(card.guesses) for card in row) >= size - 1
            is_part = size < self.game.board_size and any(_crowds(row, other) for other in others)
            if cost <= 2 + 1.2 * size and legible and self._could_be_board(row) and not is_part:
                return row
        return []

    def _could_be_board(self, row: list[Sighting]) -> bool:
        zones, at = self.seats.zones, middle(row)
        if zones.marks.board:
            # An Omaha hand that is pushed up is a row too, and its first three cards may be read before the rest.
            is_flop = len(row) == FLOP and self._scenes[-1].at - max(card.since for card in row) > PAUSE / 2
            reach = _FROM_THE_MARK if is_flop or time_apart(row) > PAUSE or self._most_held <= FLOP else ONE_PILE
            return math.dist(at, zones.centre) < min(reach, zones.nearest(at)[0] if zones.marks.seats else math.inf)
        seat = zones.seat_at(at, PITCHED)
        if seat and (zones.marks.seats or len(row) <= self._most_held):
            return False
        # With nothing marked, an overlapping row that a player could hold is taken to be a player's.
        return len(row) > self._most_held or pitch([card.outline for card in row]) > 0.75

    def _extend(self, loose: Sequence[Sighting]) -> bool:
        """Add the card that best continues the row. One with another beside it must continue it very well."""
        fits = {card.number: _added_cost(self.cards, card) for card in loose}
        newest = max(card.since for card in self.cards[:FLOP])
        for card in sorted(loose, key=lambda card: fits[card.number]):
            partners = [other for other in near(card, loose, SIDE_BY_SIDE) if other is not card and other.guesses]
            in_a_hand = any(_added_cost([*self.cards, card], other) > SNUG for other in partners)
            limit = SNUG if partners or not card.guesses else _WORST_NEXT_CARD
            if fits[card.number] < limit and card.since >= newest - TOGETHER and not in_a_hand:
                if len(self.cards) == FLOP and card.distance(self.cards[0]) < card.distance(self.cards[-1]):
                    self.cards.reverse()
                self.cards.append(card)
                return True
        return False

    def has_four_flop_cards(self) -> bool:
        times = sorted(card.since for card in self.cards)
        if len(times) != FLOP + 1:
            return False
        # The dealer's hand uncovers them one by one. In an all-in the turn may really come as quickly.
        is_quick = times[-1] - times[-2] <= _NO_BURN or self._was_under_the_hand
        came_together = times[-1] - times[0] <= TOGETHER or (self._was_no_hand and is_quick)
        return came_together and all(card.since > self.opened_at for card in self.cards)

    def _check_flop(self) -> list[Fault]:
        *_, third, last = sorted(self.cards, key=lambda card: card.since)
        cover = [each.cover(last.outline.at, 0) for each in self._scenes if third.since <= each.at < last.since]
        self._was_under_the_hand = bool(cover) and all(cover) and last.since - third.since < PAUSE
        may_be_pushed_up = self.game.hand_size == len(self.cards) and not self._was_no_hand
        if not self.has_four_flop_cards() or may_be_pushed_up or not all(card.sure for card in self.cards):
            return []
        return [Fault("too-many-flop-cards", "The flop has four cards.", TooManyFlopCards(), street=1)]


def _crowds(row: Sequence[Sighting], other: Sighting) -> bool:
    """Whether the row is only part of something larger."""
    return _added_cost(row, other) < 2 or bool(near(other, row, 56))


def _added_cost(row: Sequence[Sighting], card: Sighting) -> float:
    return added_cost([each.outline for each in row], card.outline)
