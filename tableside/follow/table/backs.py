"""Face-down cards: when each seat had its own, and when any came to the middle."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tableside.follow.table.changes import CARD, SPECK, Arrival, Cell, Layer, cell_at, grown, middle_of
from tableside.follow.table.zones import PITCHED, Seat, Zones
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Point
from tableside.vision.scene import Scene

_HAS_CARDS = CARD // 4  # A chip and a finger can hide the rest.
_PUSHED_AWAY = 65  # Millimetres towards the middle. Some fold by moving their cards no further.
_ONE_TOSS, _ONE_REACH = 0.8, 3.0  # Seconds within which two reports of one place are of the same cards.


@dataclass
class Absence:
    """A time with no cards at a seat. They left after `since`, when they were last in sight, and by `noticed`."""

    since: float
    noticed: float
    until: float = math.inf


@dataclass
class Toss:
    """Backs that came to rest at nobody's seat: a fold, a burn, a discard or the deck."""

    at: float
    place: Point
    fresh: bool  # Otherwise cards that lay there may only have been moved.
    reports: set[Literal["map", "landing"]]  # A card that makes a heap no wider is only seen to land.


class Backs:
    def __init__(self, zones: Zones, layer: Layer, chips: Layer) -> None:
        self.absences: dict[Seat, list[Absence]] = defaultdict(list)
        self.tosses: list[Toss] = []
        self.came: dict[Seat, list[float]] = defaultdict(list)  # When backs were added to what the seat had.
        self.turned: dict[Seat, list[tuple[float, Point]]] = defaultdict(list)  # When and where most of one went.
        self.in_sight: dict[Seat, float] = {}  # When each seat was last uncovered.
        self.burns_covered: list[float] = []  # When something was over the spot for them.
        self._zones, self._layer, self._chips = zones, layer, chips
        self._own: dict[Seat, frozenset[Cell]] = {}
        self._had = self._own  # Before this scene.
        self._with_board: dict[Seat, tuple[float, float]] = {}  # When up cards were last seen, and the area then.
        self._muck: frozenset[Cell] = frozenset()
        self._largest_muck = 0
        self._lost = 0  # The cells that left the muck in this scene.
        self._lifted: Point = (math.inf, 0)  # Where cards last left the middle. The deck is put down there again.
        self._landed: set[tuple[float, int]] = set()

    @property
    def down(self) -> set[Seat]:
        return {seat for seat, cells in self._own.items() if len(cells) >= _HAS_CARDS}

    @property
    def has_muck(self) -> bool:
        return len(self._muck) > CARD / 2

    @property
    def has_whole_muck(self) -> bool:
        return self.has_muck and len(self._muck) > 0.6 * self._largest_muck

    def lie_at(self, point: Point) -> bool:
        return cell_at(point) in grown(self._muck)

    def area(self, seat: Seat) -> float:
        """In cards."""
        return len(self._own.get(seat, ())) / CARD

    def is_away(self, seat: Seat) -> bool:
        return seat not in self._own or any(each.until == math.inf for each in self.absences[seat][-1:])

    def emptied(self) -> dict[Seat, float]:
        """When each seat that has lost its cards did so."""
        return {seat: self.absences[seat][-1].noticed for seat in self._own if self.is_away(seat)}

    def deal(self, seat: Seat, cells: frozenset[Cell], *, afresh: bool) -> None:
        self._own[seat] = (cells & self._layer.cells).union(() if afresh else self._own.get(seat, ()))
        self._muck -= cells
        self.absences[seat].clear()  # Whatever left before its last card came was no fold.
        if len(self._own[seat]) >= _HAS_CARDS:
            self._zones.move(seat, middle_of(self._own[seat]))

    def forget(self, seat: Seat) -> None:
        self._own.pop(seat, None)

    def watch(
        self, scene: Scene, dealt: set[Arrival], boards: Mapping[Seat, bool], since: float, *, dealing: bool
    ) -> None:
        """`dealt` has what the deal has taken. In stud, `boards` says whose up cards are there, which nobody holds."""
        if self._layer.changed:
            self._sort(scene, dealt)
        together = Counter[float]()
        for card in scene.landings:
            # Its place would be no key, since that moves as the plane is refined.
            together[card.since] += 1
            key = card.since, together[card.since]
            if card.since > since and key not in self._landed:
                self._landed.add(key)
                if seat := self._zones.seat_at(card.outline.at, PITCHED if dealing else CARD_LENGTH):
                    self.came[seat] += [card.since] * card.cards
                else:
                    self._toss(Toss(card.since, card.outline.at, card.cards > 0, {"landing"}))
        down = self.down
        for seat in self._own.keys() | boards.keys():
            self._own.setdefault(seat, frozenset())
            if boards.get(seat):
                self._with_board[seat] = scene.at, self.area(seat)
            if boards.get(seat, seat in down) or (seat in down and self._is_untouched(seat)):
                for absence in self.absences[seat][-1:]:
                    absence.until = min(absence.until, scene.at)
            elif not self.is_away(seat):
                self.absences[seat].append(Absence(self.in_sight.get(seat, scene.at), scene.at))
        self.look(scene)

    def look(self, scene: Scene) -> None:
        self.in_sight |= {seat: scene.at for seat in self._zones.spots if self.is_in_sight(seat, scene)}
        if (spot := self._zones.burn) and scene.cover(spot, CARD_WIDTH / 2) > 0.5:
            self.burns_covered.append(scene.at)

    def is_in_sight(self, seat: Seat, scene: Scene) -> bool:
        spot = self._zones.spots[seat]
        return scene.cover(spot, CARD_WIDTH / 2) < 0.4 and scene.in_view(spot)

    def keep(self, scene: Scene) -> None:
        """Let go of the cells that hold no back any more. It comes first in each scene."""
        if not self._layer.changed:
            return
        self._had, self._own = self._own, {seat: self._layer.kept(cells) for seat, cells in self._own.items()}
        for seat, cells in self._had.items():
            if len(cells) - len(self._own[seat]) > 0.6 * CARD:
                self.turned[seat].append((scene.at, middle_of(cells - self._own[seat])))
        muck, self._muck = self._muck, self._layer.kept(self._muck)
        self._lost, self._largest_muck = len(muck) - len(self._muck), max(self._largest_muck, len(muck))
        if self._lost > CARD / 2:
            self._lifted = middle_of(muck - self._muck)

    def _is_untouched(self, seat: Seat) -> bool:
        """A stud board that is lost sight of is no fold while the hole cards lie as they did."""
        at, area = self._with_board.get(seat, (0, math.inf))
        return abs(self.area(seat) - area) < 0.3 and all(abs(then - at) > _ONE_REACH for then in self.came[seat])

    def _sort(self, scene: Scene, dealt: set[Arrival]) -> None:
        layer, had, lost = self._layer, self._had, self._lost
        for new in sorted(set(layer.new) - dealt, key=lambda new: (self._zones.nearest(new.place)[0], new.place)):
            if seat := self._owner(new):
                if 2 * len(new.whole) < CARD and math.dist(new.place, self._zones.spots[seat]) > CARD_LENGTH:
                    continue  # Part of a stack, or of a sleeve.
                if seat not in self._own and len(new.cells) >= _HAS_CARDS:
                    self.absences[seat].append(Absence(-math.inf, -math.inf))
                if len(new.cells) >= SPECK and self._own.get(seat, ()) == had.get(seat):
                    self.came[seat].append(scene.at)
                cells = self._own[seat] = self._own.get(seat, frozenset()) | new.cells
                if len(cells) >= CARD / 2 and self._zones.forward(place := middle_of(cells), seat) < 0:
                    self._zones.move(seat, place)
            else:
                self._muck |= new.cells
                if len(new.cells - grown(self._chips.gone)) >= SPECK:  # Burns are often tucked under the pot.
                    fresh = len(new.cells) > 2 * lost + 2 * SPECK and math.dist(new.place, self._lifted) > CARD_WIDTH
                    self._toss(Toss(scene.at, new.place, fresh, {"map"}))

    def _owner(self, new: Arrival) -> Seat | None:
        """Backs that are put down beside a hand, while the hand stays, are the deck or somebody's fold."""
        seat = self._zones.seat_at(new.place)
        if seat in self.down:
            return seat if math.dist(new.place, middle_of(self._own[seat])) < CARD_LENGTH else None
        if seat and self._had.get(seat) and self._zones.forward(new.place, seat) > _PUSHED_AWAY:
            return None
        return seat if seat in self._own or len(new.cells) >= _HAS_CARDS else None

    def _toss(self, new: Toss) -> None:
        """A landing is reported as of when the arm came, and the map changes once it has gone."""
        for old in self.tosses[-4:]:
            is_other_half = old.reports.isdisjoint(new.reports)
            gap = _ONE_REACH if is_other_half else _ONE_TOSS
            if abs(old.at - new.at) < gap and math.dist(old.place, new.place) < 1.3 * CARD_LENGTH:
                old.at = new.at if is_other_half and "map" in new.reports else old.at
                is_deck = math.dist(new.place, self._lifted) < CARD_WIDTH
                old.fresh, old.reports = (old.fresh or new.fresh) and not is_deck, old.reports | new.reports
                return
        self.tosses.append(new)
