"""Chips: what each player put in, when the bets were gathered, and where the pot went."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tableside.follow.table.changes import CHIP, SPECK, Arrival, Cell, Layer, grown, middle_of
from tableside.follow.table.counts import Count, Stacking, counted, lying_on
from tableside.follow.table.stacks import Stacks
from tableside.follow.table.zones import PITCHED, Seat, Zones
from tableside.vision.plane import Point
from tableside.vision.scene import Scene

_MAKING_CHANGE = 6.0  # Seconds within which a player adds to their own bet, or takes change from it.
_ONE_SWEEP = 1.3  # Seconds between chips being seen to leave one place and to reach another.
_GATHERING = 2.2  # Seconds after the bets have gone in which nobody bets again.
_HANDING_OUT = 5.0  # Seconds that it takes to push the parts of a split pot.
_BLINDS = 40.0  # Seconds before the deal in which they are posted.
_LEAST_BET, _LARGEST_BLIND = 2 * CHIP // 3, 6 * CHIP
_PUSH = 70  # Millimetres by which a pot must come nearer to a player.


class Place(NamedTuple):
    seat: Seat | None
    in_front: bool = False  # Otherwise it is that player's stack.


POT, STACKS = Place(None, in_front=True), Place(None)


@dataclass
class Bet:
    at: float
    seat: Seat
    count: Count = ()  # Of all that the player then had in front.
    sure: bool = False
    is_added: bool = False  # To chips that were there.
    is_all_in: bool | None = None  # Not known, if the player's stack is out of view.
    until: float = math.inf  # When it was swept in.


@dataclass
class Push:
    at: float
    area: int
    shares: Counter[Seat]  # In cells.
    last_at: float = 0  # When chips last left the pot, and from where.
    origin: Point = (0, 0)
    is_whole: bool = False  # Otherwise it may be a side pot.
    parts: int = 0
    between: frozenset[Seat] = frozenset()  # Seats that shared one heap, since it lay as near to each.

    def give(self, seats: Sequence[Seat], cells: int) -> None:
        self.shares += Counter(dict.fromkeys(seats, cells))  # This drops a seat that the pot had only lain by.
        self.between = self.between.union(seats if seats[1:] else ())

    @property
    def is_accounted_for(self) -> bool:
        """Whether every part was seen to reach somebody. A pot that went in one piece may have been stacked since."""
        return len(self.shares) >= self.parts and (self.parts < 2 or self.shares.total() >= 0.6 * self.area)


class Chips:
    """Chips stay what they were while they lie there: a bet, a stack or the pot. Those put on them become the same."""

    def __init__(
        self, zones: Zones, layer: Layer, stacking: Stacking, scene: Scene, since: float, antes_by: float
    ) -> None:
        """What came after `since` is this hand's. In a game with no blinds, what came before `antes_by` is antes."""
        self.bets: list[Bet] = []
        self.gathered: list[float] = []
        self.splashes: list[float] = []  # When chips came to the pot from nobody's bet.
        self.push: Push | None = None
        self.first_pot_by: tuple[float, Seat] | None = None
        self.pot: Count = ()
        self.stacks = Stacks(zones)
        self._zones, self._layer, self._stacking = zones, layer, stacking
        self._cells: dict[Place, frozenset[Cell]] = defaultdict(frozenset, {STACKS: layer.cells})
        self._level: Counter[Seat] = Counter()  # The area of each bet when it last changed.
        self._pot: frozenset[Cell] = frozenset()  # Where it lay when it last grew.
        self._won: frozenset[Cell] = frozenset()
        self._recent: list[tuple[Arrival, Place]] = []
        self._swept: dict[Seat, float] = {}  # When each player's bet last went.
        self._open: dict[Seat, Bet] = {}  # The last bet of each player who has chips in front.
        self._counted: object = None
        self._since, self._dealt_at = since, scene.at
        self._see_posts([new for new in layer.arrivals if new.at > max(since, scene.at - _BLINDS)], antes_by)
        self._pot = self._cells[POT]
        self.has_antes = len(self._pot) > CHIP
        self._see_stacks(scene.at)

    def watch(self, scene: Scene) -> None:
        if self._layer.changed:
            self._cells.update({place: self._layer.kept(cells) for place, cells in self._cells.items()})
            self._recent = [each for each in self._recent if scene.at - each[0].at < _HANDING_OUT]
            self._won = self._layer.kept(self._won)
            self._see_gathering(scene.at)
            for new in self._layer.new:
                self._sort(new)
            self._see_pot(scene.at)
            self._see_first_pot(scene.at)
            self._see_bets(scene.at)
            self._doubt_the_push()
            self._see_stacks(scene.at)
        self._see_leftovers(scene.at)
        if (given := (scene.chips, len(self.bets))) != self._counted or self._layer.changed:
            self._counted = given
            self._count(scene)

    def leave_the_pot(self) -> None:
        """Every card has gone, so a pot that lies at a seat is that player's, and the next chips out are blinds."""
        if not self.push and self._pot and self._zones.seat_at(middle_of(self._pot), PITCHED):
            self._assign(self._cells[POT], STACKS)
            self._pot = frozenset()

    @property
    def has_pot(self) -> bool:
        """Bets were gathered, and still lie there."""
        return bool(self.gathered) and not self.push and len(self._cells[POT]) > CHIP

    def came_to(self, since: float, until: float) -> set[Seat]:
        """Those in whose reach more than a chip or two were put down."""
        came = (new for new in self._layer.arrivals if since < new.at <= until and len(new.cells) > 2 * CHIP)
        return {seat for new in came if (seat := self._zones.chips_at(new.place)[0])}

    def _see_posts(self, came: Sequence[Arrival], antes_by: float) -> None:
        """Antes that lie in one heap are the pot, wherever that is."""
        lying = [(new, cells) for new in came if (cells := new.cells & self._layer.cells)]
        antes = [cells for new, cells in lying if new.at < antes_by and self._place_of(new.place).in_front]
        heap = max(self._layer.parts, key=lambda part: sum(len(part & cells) for cells in antes), default=frozenset())
        is_gathered = 2 * sum(len(heap & cells) for cells in antes) > max(sum(map(len, antes)), 2 * CHIP)
        for new, cells in lying:
            place = POT if is_gathered and new.at < antes_by and cells & heap else self._place_of(new.place)
            if place == POT or (place.seat and len(new.whole) <= _LARGEST_BLIND):
                self._assign(cells, place)
                self._see_bets(new.at)

    def _assign(self, cells: frozenset[Cell], place: Place) -> None:
        self._cells.update({each: own - cells for each, own in self._cells.items() if not own.isdisjoint(cells)})
        self._cells[place] |= cells

    def _place_of(self, point: Point) -> Place:
        """Going only by where it is."""
        seat, in_front = self._zones.chips_at(point)
        return Place(seat, in_front=True) if in_front or (not seat and self._zones.is_inside(point)) else STACKS

    def _sort(self, new: Arrival) -> None:
        place, edge = self._place_of(new.place), grown(new.cells)
        touched = {each: len(edge & cells) for each, cells in self._cells.items() if len(cells & new.whole) >= SPECK}
        if place.seat:
            # A bet may touch a stray chip, or a pot that lies near. Only a sweep or a tidying adds to the pot.
            is_quiet = not (new.moved or self.push) and all(new.at - at > _GATHERING for at in self._swept.values())
            touched = {each: n for each, n in touched.items() if each != POT or not is_quiet}
        touched = {each: n for each, n in touched.items() if each != STACKS or self._is_a_stack(new.whole)}
        if touched.get(place, 0) < 2 and any(touched.values()):
            place = max(touched, key=touched.__getitem__)
        self._cells[place] |= new.cells
        if len(new.cells) >= SPECK:
            self._recent.append((new, place))

    def _is_a_stack(self, heap: frozenset[Cell]) -> bool:
        cells = heap & self._cells[STACKS]
        place = self._place_of(middle_of(cells))
        return place == STACKS or (place != POT and len(cells) > 3 * CHIP)

    def _see_gathering(self, at: float) -> None:
        gone = [seat for seat in self._open if 3 * len(self._cells[Place(seat, in_front=True)]) < self._level[seat]]
        for seat in gone:
            self._close(seat, at)

    def _see_leftovers(self, at: float) -> None:
        """What stays in front of a player when the other bets have gone is the pot if they came to it, or no bet."""
        times = [then for then in self._swept.values() if then > max(self.gathered, default=-math.inf)]
        if not (times and self._open) or at - max(times) < _GATHERING:
            return
        left = [seat for seat, bet in self._open.items() if bet.at < min(times)]
        # The chips of those who fold may be pulled in early, but the last bet goes only when the round is over.
        is_over = bool(times[1:]) and self.bets[-1].until < math.inf
        for seat in left:
            cells = self._cells[Place(seat, in_front=True)]
            if is_pot := not grown(cells).isdisjoint(self._cells[POT]):
                self._assign(cells, POT)
            if is_pot or is_over:
                self._close(seat, max(times))
        if self._open.keys().isdisjoint(left) and left:
            self.gathered.append(max(times))

    def _close(self, seat: Seat, at: float) -> None:
        del self._open[seat], self._level[seat]
        self._swept[seat] = at
        for bet in (bet for bet in self.bets if bet.seat is seat):
            bet.until = min(bet.until, at)
        self._assign(self._cells[Place(seat, in_front=True)], STACKS)  # What is left is on its way, or is no bet.

    def _see_pot(self, at: float) -> None:
        """Chips that arrive as others leave were moved there, and are nobody's bet."""
        stayed = self._layer.kept(self._pot)
        has_left = len(self._pot) >= SPECK and len(stayed) < 0.8 * len(self._pot) - SPECK / 2
        if has_left:
            push = self.push if self.push and (self.push.shares or at - self.push.last_at < _HANDING_OUT) else None
            is_new_part = not push or (not push.is_whole and at - push.last_at > _ONE_SWEEP)
            self.push = push or Push(at, len(self._pot), Counter())
            self.push.last_at, self.push.origin = at, middle_of(self._pot)
            self.push.parts += is_new_part
        push = self.push if self.push and at - self.push.last_at < _HANDING_OUT else None
        pot_grew = any(place == POT and at - new.at < _ONE_SWEEP for new, place in self._recent)
        for new, place in list(self._recent):
            cells, (seat, _) = new.cells & self._layer.cells, self._zones.chips_at(new.place)
            # Chips that lay there before any bet had gone are the last call.
            swept = any(0 <= new.at - then < _GATHERING and other is not seat for other, then in self._swept.items())
            if push and seat and new.at > push.last_at - _ONE_SWEEP and self._is_pushed(new.place, push.origin, seat):
                push.give(self._zones.within_reach(new.place), len(cells))
                self._moved(new, place, STACKS)
                self._won |= cells
            elif place.seat and ((push and new.at > push.last_at - _ONE_SWEEP) or (swept and not pot_grew)):
                self._moved(new, place, POT)
        pot, is_quiet = self._cells[POT], not push and all(at - then > _HANDING_OUT for then in self._swept.values())
        if (
            self._open
            and is_quiet
            and any(new.at == at and place == POT and not new.moved for new, place in self._recent)
        ):
            self.splashes.append(at)
        if push:
            push.is_whole = len(pot) < max(SPECK, push.area / 4)
            if push.is_whole and not push.shares and (seat := self._zones.chips_at(push.origin)[0]):
                push.shares[seat] += 0  # A small pot lay in front of its winner, and adds nothing to a stack's outline.
        if push and push.is_whole and self._won:
            self._pot, self._won = self._won, frozenset()  # It may be pushed on, if it went to the wrong player.
        elif (len(pot) >= len(self._pot) and pot) or has_left:
            self._pot = pot
        if any(then == at for then in self._swept.values()) and not self._open:
            self.push = None if pot and self.push and at > self.push.last_at + _HANDING_OUT else self.push
            self.gathered.append(at)

    def _see_first_pot(self, at: float) -> None:
        """The first bets may go straight to a seat. That player has won them, or else keeps the pot."""
        if len(self.gathered) == 1 and not self.has_antes and at - self.gathered[0] < _GATHERING:
            came = (new for new in self._layer.arrivals if new.at > self.gathered[0] - _ONE_SWEEP)
            most = max(came, key=lambda new: len(new.cells & self._layer.cells), default=None)
            if most and len(most.cells) > CHIP and (seat := self._zones.chips_at(most.place)[0]):
                self.first_pot_by = max(most.at, self.gathered[0]), seat

    def _doubt_the_push(self) -> None:
        """If the betting goes on, the pot was only moved."""
        if (push := self.push) and len({bet.seat for bet in self.bets if bet.at > push.last_at + _HANDING_OUT}) > 1:
            self._assign(self._layer.kept(self._pot | self._won), POT)
            self.push, self._won = None, frozenset()

    def _is_pushed(self, place: Point, origin: Point, seat: Seat) -> bool:
        zones, spot = self._zones, self._zones.spots[seat]
        nearer = max(math.dist(origin, spot) - math.dist(place, spot), zones.depth(place) - zones.depth(origin))
        return nearer > _PUSH or not zones.chips_at(place)[1]

    def _moved(self, new: Arrival, was: Place, place: Place) -> None:
        self._recent.remove((new, was))
        self._assign(new.cells & self._layer.cells, place)
        if was.seat and (bet := self._open.get(was.seat)) and bet.at == new.at and new.cells & self._layer.cells:
            self.bets.remove(bet)
            del self._open[was.seat], self._level[was.seat]

    def _see_bets(self, at: float) -> None:
        for (seat, _), cells in self._cells.items():
            if seat and len(cells) >= max(1.08 * self._level[seat] + SPECK, _LEAST_BET):
                if at > self._since:
                    self._put_in(seat, at)
                self._level[seat] = len(cells)
            elif seat and len(cells) < 0.8 * self._level[seat]:  # Change was taken.
                self._level[seat] = len(cells)

    def _see_stacks(self, at: float) -> None:
        last = {bet.seat: bet for bet in self.bets}
        bettors = [seat for seat, bet in last.items() if at - bet.at < _MAKING_CHANGE]
        self.stacks.watch([cells & self._cells[STACKS] for cells in self._layer.parts], bettors, at)
        for bet in (bet for bet in self.bets if bet.seat in self.stacks.seen):
            bet.is_all_in = bet is last[bet.seat] and bet.seat in self.stacks.gone
            if bet.is_all_in and bet.at > self.stacks.gone[bet.seat] + _GATHERING:  # There was more.
                bet.is_all_in = False
                self.stacks.forget(bet.seat)

    def _put_in(self, seat: Seat, at: float) -> None:
        last = self._open.get(seat)
        if not (last and last is self.bets[-1] and at - last.at < _MAKING_CHANGE):
            self.bets.append(bet := Bet(at, seat, is_added=last is not None))
            self._open[seat] = bet

    def _count(self, scene: Scene) -> None:
        count, sure = counted(lying_on(self._cells[POT], scene.chips), self._cells[POT])
        self.pot = count if sure else ()
        for seat, bet in list(self._open.items()):
            cells = self._cells[Place(seat, in_front=True)]
            count, sure = counted(chips := lying_on(cells, scene.chips), cells)
            if count and (count == bet.count or self._takes(bet, count, scene.at, sure=sure)):
                bet = self._open[seat]
                if not (bet.is_added or bet.count):
                    is_stacked = any(each.count > 1 for each in chips) or (sure and self._is_short(bet, count))
                    self._stacking.note(seat, count, is_stacked=is_stacked, is_posted=bet.at <= self._dealt_at)
                bet.count = count
                bet.sure = sure and self._stacking.can_be_counted(seat, chips, came_together=not bet.is_added)

    def _is_short(self, bet: Bet, count: Count) -> bool:
        """Whether it has one top for each colour of a larger bet that it answers."""
        others = (other.count for other in self._open.values() if other.at < bet.at)
        return any(count != other and count == tuple((colour, 1) for colour, _ in other) for other in others)

    def _takes(self, bet: Bet, count: Count, at: float, *, sure: bool) -> bool:
        """Whether a new count holds. A bet that is added to or changed up may take no more cloth than it did."""
        if any(then > bet.at for then in self._swept.values()):
            return False
        now, was = Counter(dict(count)), Counter(dict(bet.count))
        if not was or (bet is self.bets[-1] and at - bet.at < _MAKING_CHANGE):
            return True
        if has_grown := bool(now.keys() - was.keys()) or (sure and bet.sure and not now <= was):
            self._put_in(bet.seat, at)
        return has_grown
