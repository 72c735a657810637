"""The camera, as the table uses it: it follows one hand after another, and gives only what may be published."""

import math
from collections.abc import Iterable, Sequence

from tableside.follow.dealing.deal import arrivals, find_deal, rounds
from tableside.follow.events import CameraEvent, Ended, HandSoFar
from tableside.follow.follower import CLEARED, Felt, Follower, Rule
from tableside.follow.games.base import PAUSE
from tableside.follow.games.board import FLOP
from tableside.follow.table.changes import Arrival
from tableside.follow.table.zones import PITCHED
from tableside.marks import Marks
from tableside.poker.cards.deck import Card
from tableside.vision.scene import Scene


class CameraFollower:
    def __init__(self, rule: Rule) -> None:
        self.following = False  # It has given events for the hand in play, and none of them was `Ended`.
        self._rule, self._felt = rule, Felt()
        self._follower: Follower | None = None
        self._scene: Scene | None = None
        self._dealt_at: float | None = None  # When a deal began that no follower has taken up yet.
        self._landings: object = None
        self._known: set[Card] = set()
        self._known_at = math.inf

    @property
    def has_seen_deal(self) -> bool:
        """From a deal's first backs until the table is cleared, which is sooner than it has events to give."""
        return bool(self._follower.deal.piles or self._follower.interrupted) if self._follower else self.following

    def observe(self, scene: Scene, hand: HandSoFar, marks: Marks) -> list[CameraEvent]:
        """`hand` is the one that the events will go to. Its game, its situation and the marks may change meanwhile."""
        self._take_in(scene, marks)
        if self.following and not self._follower:
            return self._resume(scene, hand, marks)
        if not self._follower:
            self._follower = Follower(self._felt, hand, marks, scene, self._rule, self._dealt_at)
            self._dealt_at = None
        if (dealt_at := self._next_deal(self._follower, scene, hand)) is not None:
            self._dealt_at, follower = dealt_at, self._follower
            if follower.published:
                return self._after(follower.end(scene, hand, dealt_at))
            self._follower = Follower(self._felt, hand, marks, scene, self._rule, self._dealt_at)
            self._dealt_at = None
        follower = self._follower
        events = self._after(follower.follow(scene, hand, marks))
        if not follower.published and scene.at - follower.swept_at >= CLEARED:
            self._follower = None
        return events

    def finish(self, hand: HandSoFar) -> list[CameraEvent]:
        """The recording is over, which is as good as clearing the table."""
        if not self.following:
            return []
        return self._after(self._follower.end(self._scene, hand) if self._follower and self._scene else [Ended()])

    def resume(self) -> None:
        """The camera was following a hand when the program stopped, and the tracker has started afresh."""
        self._follower, self.following = None, True

    def move_on(self) -> None:
        """The host has started the next hand. What still lies there from one that was followed is left alone."""
        if self.following:
            self.look_away()

    def look_away(self) -> None:
        """Nothing that now lies on the table is part of a hand."""
        self._follower, self.following, self._dealt_at = None, False, None
        if self._scene:
            self._felt.leftovers = {card.number for card in self._scene.cards}
            self._felt.cleared_at = self._scene.at + 0.001

    def leave_alone(self, cards: Iterable[Card]) -> None:
        """These were typed in, photographed or followed before a restart, and may still lie on the table."""
        self._known, self._known_at = set(cards), math.inf

    def _take_in(self, scene: Scene, marks: Marks) -> None:
        felt, last, self._scene = self._felt, self._scene, scene
        felt.seating.mark(marks)
        if felt.first_at == math.inf and not last:
            felt.first_at = scene.at
        if last and scene.view != last.view:
            felt.seating.lose()
            felt.first_at = scene.at
            if self._follower and self._follower.published:
                self._follower.interrupted |= not self._follower.is_done
            else:
                self._follower = None
        there = {card.number for card in scene.faces if card.card in self._known}
        if len(there) >= FLOP:
            felt.leftovers |= {card.number for card in scene.cards}
        # A tracker that has just started sees nothing for a moment.
        self._known_at = scene.at if len(there) >= FLOP else min(self._known_at, scene.at)
        self._known = self._known if scene.at - self._known_at < PAUSE else set()
        felt.backs.step(scene)
        felt.chips.step(scene)

    def _after(self, events: list[CameraEvent]) -> list[CameraEvent]:
        self.following |= bool(events)
        if any(isinstance(event, Ended) for event in events):
            self._follower, self.following = None, False
        return events

    def _resume(self, scene: Scene, hand: HandSoFar, marks: Marks) -> list[CameraEvent]:
        waited, follower = scene.at - self._felt.first_at, Follower(self._felt, hand, marks, scene, self._rule, None)
        if waited >= PAUSE and follower.resume(scene, hand):
            self._follower = follower
            return self._after(follower.follow(scene, hand, marks))
        return self._after([Ended()]) if waited >= PAUSE + CLEARED else []

    def _next_deal(self, follower: Follower, scene: Scene, hand: HandSoFar) -> float | None:
        """When a new deal began, if one is under way. Players also put their own cards down, and are dealt more."""
        felt, deal = self._felt, follower.deal
        if not deal.over or not (felt.backs.changed or scene.landings[-1:] != self._landings or not deal.piles):
            return None
        self._landings = scene.landings[-1:]
        since = max(felt.cleared_at - 1, deal.ended_at + PAUSE if deal.piles else -math.inf)
        piles = find_deal(arrivals(felt.backs, scene, since), felt.backs, follower.seats.zones, hand.game, scene.at)
        return min(pile[0].at for pile in piles) if piles and _is_new(piles, follower) else None


def _is_new(piles: Sequence[Sequence[Arrival]], follower: Follower) -> bool:
    zones, dealt = follower.seats.zones, follower.deal.piles.keys()
    seats = {zones.seat_at(pile[0].place, PITCHED) for pile in piles} - {None}
    if not follower.published:
        return not dealt or rounds(piles) > 1 or len(piles) - len(seats & dealt) > 1
    is_full_round = len(seats) >= max(2, len(dealt) - 1) or (not dealt and len(piles) > 1)
    if follower.is_done:
        return is_full_round or (
            rounds(piles) > 1 and (len(seats) > 1 or not zones.spots or follower.interrupted or len(piles) > 2)
        )
    if not follower.has_had_play:
        return is_full_round and rounds(piles) > 1 and follower.was_gathered
    return is_full_round and len(seats & follower.out) >= min(2, len(dealt) - 1) and rounds(piles) > 1
