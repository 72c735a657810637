"""The camera, as the table uses it: it follows one hand after another, and gives only what may be published."""

from collections.abc import Iterable, Mapping

from tableside.follow.dealing.deal import arrivals, find_deal
from tableside.follow.dealing.errors import Rule
from tableside.follow.ending import CLEARED
from tableside.follow.events import CameraEvent, Ended, HandSoFar
from tableside.follow.follower import Follower
from tableside.follow.games.base import PAUSE
from tableside.follow.table.felt import Felt
from tableside.follow.table.seats import Seats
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
        self._landed: object = None

    @property
    def has_seen_deal(self) -> bool:
        """From a deal's first backs until the table is cleared, which is sooner than it has events to give."""
        follower = self._follower
        return bool(follower.players.deal.piles or follower.interrupted) if follower else self.following

    @property
    def knows_button(self) -> bool:
        return self.following and self._follower is not None and self._follower.players.knows_button

    def observe(self, scene: Scene, hand: HandSoFar, marks: Marks) -> list[CameraEvent]:
        """`hand` is the one that the events will go to. Its game, its situation and the marks may change meanwhile."""
        self._scene, follower = scene, self._follower
        if self._felt.step(scene, marks) and follower:
            follower.interrupted |= not follower.is_done
            follower = follower if follower.published else None
        elif follower and not follower.published and follower.was_misscaled(scene):
            self._dealt_at, follower = follower.players.deal.began, None
        if self.following and not follower:
            return self._resume(scene, hand, marks)
        follower = follower or self._begin(scene, hand, marks)
        if (dealt_at := self._next_deal(follower, scene, hand, marks)) is not None:
            self._dealt_at = dealt_at
            if follower.published:
                return self._given(follower.end(scene, hand, dealt_at))
            follower = self._begin(scene, hand, marks)
        return self._given(follower.follow(scene, hand, marks))

    def finish(self, hand: HandSoFar) -> list[CameraEvent]:
        """The recording is over, which is as good as clearing the table."""
        if not self.following:
            return []
        return self._given(self._follower.end(self._scene, hand) if self._follower and self._scene else [Ended()])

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
            self._felt.clear(self._scene, self._scene.at + 1)

    def leave_alone(self, cards: Iterable[Card]) -> None:
        """These were typed in, photographed or followed before a restart, and may still lie on the table."""
        self._felt.leave_alone(cards)

    def name_seats(self, names: Mapping[str, str]) -> None:
        """The host has said who sits at each numbered seat."""
        self._felt.seating.call(names)
        if self._follower:
            self._follower.look_again()

    def _begin(self, scene: Scene, hand: HandSoFar, marks: Marks) -> Follower:
        dealt_at, self._dealt_at = self._dealt_at, None
        self._follower = Follower(self._felt, hand.game, marks, scene, self._rule, dealt_at)
        return self._follower

    def _given(self, events: list[CameraEvent] | None) -> list[CameraEvent]:
        self.following |= bool(events)
        if events is None or any(isinstance(event, Ended) for event in events):
            self._follower, self.following = None, False
        return events or []

    def _resume(self, scene: Scene, hand: HandSoFar, marks: Marks) -> list[CameraEvent]:
        waited, follower = scene.at - self._felt.first_at, self._begin(scene, hand, marks)
        if waited >= PAUSE and follower.resume(scene, hand):
            return self._given(follower.follow(scene, hand, marks))
        self._follower = None
        return self._given([Ended()]) if waited >= PAUSE + CLEARED else []

    def _next_deal(self, follower: Follower, scene: Scene, hand: HandSoFar, marks: Marks) -> float | None:
        """When a new deal began, if one is under way."""
        felt, deal = self._felt, follower.players.deal
        is_news, self._landed = felt.backs.changed or scene.landings[-1:] != self._landed, scene.landings[-1:]
        if not (deal.over and is_news):
            return None
        # What lay there at first sight is a deal at once, or else it is a deck.
        first = felt.first_at if scene.at < felt.seen_from + PAUSE else felt.seen_from + 0.01
        since = max(felt.cleared_at - 0.9, deal.ended_at + PAUSE if deal.piles else first, follower.played_until)
        zones = Seats(felt, marks, scene.plane).zones  # Where the players sit, and not where cards have since lain.
        piles = find_deal(arrivals(felt.backs, scene, since), felt.backs, zones, hand.game, scene.at)
        return min(pile[0].at for pile in piles) if piles and follower.is_next_deal(piles) else None
