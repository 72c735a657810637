"""The first deal: when one has begun, which seats it reached, and where the button is."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from tableside.follow.dealing.piles import Pile
from tableside.follow.grouping.heaps import ONE_PILE
from tableside.follow.table.changes import CARD, CHIP, Arrival, Layer, cell_at, middle_of
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import PITCHED, TWO_PLAYERS, Seat, Zones, amid
from tableside.poker.games.game import Game
from tableside.poker.order import from_the_left_of
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Point
from tableside.vision.scene import CELL, Patch, Scene

PAUSE = 3.5  # Seconds with no card dealt that end a deal.
_BEAT = 1.2  # Seconds from one card to the next, for most dealers.
_OUTER = 0.4  # A seat is at least so far out from the middle, against the farthest.
_A_SPECK, _TWO_CARDS = 0.4, 1.15  # Times the area of one.
_ONE_CARD = 2.5  # Seconds by which the map may follow a landing. That dates from when the arm came.

# How much likelier each is when the button is there.
_BY_THE_ORDER, _BY_THE_BLINDS, _BY_THE_LAST_HAND = 20, 100, 4
_BY_A_MOVED_BUTTON, _BY_A_BUTTON = 300, 10
_MOVED = 30.0  # Seconds before the deal.
_BESIDE_A_SEAT = 330  # Millimetres.


def arrivals(layer: Layer, scene: Scene, since: float) -> list[Arrival]:
    """Backs that have come since then, in order. A card that lands squarely on another shows only as a landing."""
    unclaimed = [each for each in layer.arrivals if each.at >= since]
    came = [each for each in unclaimed if not each.moved]
    for card in scene.landings:
        if card.since >= since - _ONE_CARD and card.cards:
            near = [each for each in unclaimed if math.dist(each.place, card.outline.at) < ONE_PILE]
            if same := next((each for each in near if -0.5 < each.at - card.since < _ONE_CARD), None):
                unclaimed.remove(same)
            elif card.since >= since:
                then = (each.whole for each in layer.arrivals if abs(each.at - card.since) < 2 * _ONE_CARD)
                whole = max(
                    (cells for cells in then if cell_at(card.outline.at) in cells), key=len, default=frozenset()
                )
                came.append(Arrival(card.since, card.outline.at, frozenset(), whole))
    return sorted(came, key=lambda each: (each.at, each.place))


def find_deal(came: Sequence[Arrival], layer: Layer, zones: Zones, game: Game, now: float) -> list[list[Arrival]]:
    """The piles of a deal that is under way, if the last of these came as one does, and not as a wash or a cut."""
    gaps = [n for n, (one, other) in enumerate(pairwise(came), 1) if other.at - one.at > _packet(game)]
    run = list(came[max(gaps, default=0) :]) if came and now - came[-1].at < PAUSE + _ONE_CARD else []
    lying = [n for n, each in enumerate(run) if not each.cells.isdisjoint(layer.cells)]
    if lying:  # What has gone again from nobody's seat was the deck, before the dealer picked it up.
        run = [each for n, each in enumerate(run) if n >= lying[0] or zones.seat_at(each.place)]
    piles = [pile for pile in piles_of(run) if all(_fits_a_hand(each, game) for each in pile)]
    seated = {zones.seat_at(pile[0].place, PITCHED) for pile in piles} - {None}
    if zones.marks.seats:
        piles = [pile for pile in piles if zones.seat_at(pile[0].place, PITCHED)]
    apart = max((math.dist(one[0].place, other[0].place) for one, other in combinations(piles, 2)), default=0)
    # Once the seats are known, two heaps at none of them are a wash, unless they came in a deal's rhythm.
    may_be_new = not zones.marks.seats and (seated or len(zones.spots) < 2 or rounds(piles) > 1 or len(piles) > 2)
    is_spread = len(seated) > 1 or (may_be_new and apart > TWO_PLAYERS)
    cards = sum(max(len(pile), sum(len(each.cells) for each in pile) / CARD) for pile in piles)
    return piles if is_spread and cards > min(2.2, game.held_by(0) - game.streets[0].up + 0.6) else []


def piles_of(came: Sequence[Arrival]) -> list[list[Arrival]]:
    """Cards that make a long row are a board, laid face down."""

    def apart(pile: Sequence[Arrival], new: Arrival) -> float:
        return min(math.dist(each.place, new.place) for each in pile)

    piles: list[list[Arrival]] = []
    for new in came:
        pile = min(piles, key=partial(apart, new=new), default=None)
        if pile and apart(pile, new) < ONE_PILE:
            pile.append(new)
        else:
            piles.append([new])
    return [pile for pile in piles if all(math.dist(pile[0].place, each.place) < TWO_PLAYERS for each in pile)]


def _second_round(pile: Sequence[Arrival], piles: Sequence[Sequence[Arrival]]) -> float:
    """When the dealer came back to it, having started others."""
    others = sorted(other[0].at for other in piles if other[0].at > pile[0].at)[:2]
    return min((each.at for each in pile if others and each.at > others[-1]), default=math.inf)


def rounds(piles: Sequence[Sequence[Arrival]]) -> int:
    """How many piles the dealer came back to, after going to another."""
    return sum(
        any(
            _is_before(pile[0], each) and _is_before(each, pile[-1])
            for other in piles
            if other is not pile
            for each in other
        )
        for pile in piles
    )


def _is_before(one: Arrival, other: Arrival) -> bool:
    """A landing dates from when the arm came, which may be before the map shows the pile that the arm has left."""
    return one.at + (_BEAT if other.cells and not one.cells else 0) < other.at


def _packet(game: Game) -> float:
    """Seconds from one pile to the next, at the most, where each player gets all their cards at once."""
    return max(PAUSE, _BEAT * game.streets[0].down)


def _last_dealt(times: Sequence[float], most: int) -> float:
    """One card may be uncovered bit by bit. Otherwise, what comes after so many is the player's doing."""
    return next((at for at, then in pairwise(times[most - 1 :]) if then - at > _BEAT), times[-1])


def _fits_a_hand(new: Arrival, game: Game) -> bool:
    """More cloth than that is a wash, a spread deck, or a board laid face down."""
    if not new.whole:
        return True
    across, down = (max(sides) - min(sides) for sides in zip(*new.whole, strict=True))
    is_wide = CELL * max(across, down) > 2 * CARD_LENGTH + CARD_WIDTH / 2 * game.hand_size
    return game.family.has_rows or not (is_wide or len(new.whole) > (game.streets[0].down + 1.5) * CARD)


class Deal:
    """It is given the scenes from when it was found until it is over."""

    def __init__(self, seats: Seats, layer: Layer, game: Game, began: float, seen_from: float) -> None:
        self.piles: dict[Seat, Pile] = {}
        self.began = self.ended_at = began
        self.over = self._is_whole = self._is_in_rounds = False
        self._seats, self._layer, self._game, self._seen_from = seats, layer, game, seen_from
        self._buttons: list[Patch] = []
        self._scenes: list[Scene] = []

    def watch(self, scene: Scene) -> set[Arrival]:
        """Gives the backs that it accounts for."""
        first, piles = self._game.streets[0], self.piles
        self._buttons = [patch for patch in scene.patches if patch.kind == "button"] or self._buttons
        self._scenes.append(scene)
        taken = self._sort(heaps := piles_of(arrivals(self._layer, scene, self.began)), scene.at)
        downs = (_last_dealt(pile.times, (first.down or first.place) + 1) for pile in piles.values() if pile.times)
        ups = (card.since for pile in piles.values() for card in pile.faces[: first.up])
        self.ended_at = max([self.began, *downs, *ups])
        whole = [
            seat for seat, pile in piles.items() if len(pile.times) + len(pile.faces) > 1 or pile.area > _TWO_CARDS
        ]
        self._is_whole = is_whole = 2 * len(whole) > len(piles)
        self._is_in_rounds = rounds(heaps) > 1
        has_gone_round = self._is_in_rounds or 1 < len(self._seats.seating.seats) <= len(piles)
        pause = PAUSE if has_gone_round else _packet(self._game)
        self.over |= scene.at - self.ended_at >= (pause if is_whole else 2 * PAUSE)
        if self.over and is_whole:
            self._drop_decks(scene, whole)
        return taken

    def _sort(self, heaps: Sequence[list[Arrival]], now: float) -> set[Arrival]:
        """Give each seat the heap that is most like a hand dealt to it."""
        seats, due, chosen = self._seats, self._game.streets[0].down, dict[Seat, list[Arrival]]()
        first_round = self._first_round(heaps, now)
        farthest = max((seats.zones.depth(heap[0].place) for heap in first_round), default=0)
        go_round = amid([heap[0].place for heap in first_round]) is not None

        def unlikeness(heap: Sequence[Arrival]) -> tuple[bool, int, float]:
            is_a_speck = sum(len(each.cells) for each in heap) < _A_SPECK * CARD
            return is_a_speck, -min(len(heap), due), self._from_a_seat(heap[0].place)

        for heap in sorted(heaps, key=unlikeness):
            place, is_early = heap[0].place, heap in first_round
            is_after = not (is_early or heap[1:]) and heap[0].at > self.ended_at and self._is_whole
            if any(each.cells for each in heap) and _fits_a_hand(heap[0], self._game) and not is_after:
                is_new_seat = is_early and (go_round or seats.zones.depth(place) > _OUTER * farthest)
                seat = seats.find(place) if is_new_seat else seats.known_at(place)
                if seat and seat not in chosen:
                    self._take(seat, chosen.setdefault(seat, heap))
        for seat, pile in [(seat, pile) for seat, pile in self.piles.items() if seat not in chosen and not pile.faces]:
            if seat in seats.found and not any(seats.known_at(heap[0].place) is seat for heap in heaps):
                del self.piles[seat]  # It grew into a board.
                seats.forget(seat)
            elif any(math.dist(pile.place, self.piles[other].place) < ONE_PILE for other in chosen):
                del self.piles[seat]  # It has turned out to be nearer another seat.
                seats.backs.forget(seat)
        return {each for heap in (*chosen.values(), *first_round) for each in heap}

    def is_doubtful(self, seat: Seat) -> bool:
        """An unmarked seat's pile may be a deck, if the dealer came back only to others, or it is too near another.

        One at a new place, where no card was seen to land, may be the dealer's sleeve.
        """
        piles, found = self.piles, self._seats.found
        if self._seats.seating.marked or seat not in piles:
            return False
        revisited = [each for each, pile in piles.items() if len(pile.times) + len(pile.faces) > 1]
        crowding = [each for each in piles if 0 < math.dist(piles[each].place, piles[seat].place) < TWO_PLAYERS]
        is_crowded = any(seat in found or each not in found for each in crowding)
        is_new = seat in found and 2 * len(found) < len(piles) and not any(card.cards for card in piles[seat].landed)
        return is_crowded or is_new or (seat not in revisited and 2 * len(revisited) > len(piles))

    def _drop_decks(self, scene: Scene, whole: Sequence[Seat]) -> None:
        """A new pile that came before or after the others is a deck, if it is narrow or lies close to a hand."""
        seats, began = self._seats, [self.piles[seat].began for seat in whole]
        for seat, pile in sorted(self.piles.items(), key=lambda each: -each[1].began):
            others = (other.place for other in self.piles.values() if other is not pile)
            is_beside = len(pile.times) < 2 and any(math.dist(pile.place, at) < TWO_PLAYERS for at in others)
            is_odd = (
                (is_beside or seat not in whole) and seat in seats.found and not min(began) < pile.began < max(began)
            )
            is_a_speck = seat in seats.found and pile.area < _A_SPECK and not (pile.times[1:] or pile.faces)
            may_be_hidden = scene.cover(pile.place, CARD_WIDTH) and not is_beside
            if (is_a_speck or (is_odd and not seats.backs.absences[seat])) and not may_be_hidden:
                del self.piles[seat]
                seats.forget(seat)

    def _first_round(self, heaps: Sequence[list[Arrival]], now: float) -> list[list[Arrival]]:
        """The piles that were begun in the rhythm of the deal. One begun later is the deck, the muck or a burn."""
        again = sorted(_second_round(heap, heaps) for heap in heaps)[:2]
        emptied, begun = self._seats.backs.emptied().values(), list[list[Arrival]]()
        for heap in heaps:
            at = heap[0].at
            last_at = max((each.at for pile in begun[-1:] for each in pile if each.at <= at), default=self.began)
            is_no_fold = now - at > _BEAT and all(abs(at - then) > _BEAT for then in emptied)
            is_in_rhythm = at <= again[-1] and (
                len(begun) < 2 or at - last_at <= _BEAT or (at - last_at < _packet(self._game) and is_no_fold)
            )
            if is_in_rhythm or self._was_hidden(heap[0]):
                begun.append(heap)
        return begun

    def _was_hidden(self, new: Arrival) -> bool:
        """Whether an arm lay there for most of the deal, as the dealer's does over their own cards."""
        before = [scene.cover(new.place, CARD_WIDTH) > 0.3 for scene in self._scenes if scene.at < new.at]
        return 2 * sum(before) > len(before)

    def lay_in_sight(self, pile: Pile) -> bool:
        """Whether nothing has so much as passed over it since its last card."""
        return not any(
            scene.cover(pile.place, CARD_WIDTH / 2)
            for scene in self._scenes
            if pile.times[-1:] < [scene.at] and scene.at < self.ended_at + 1
        )

    def _from_a_seat(self, place: Point) -> float:
        plane = self._seats.zones.plane
        return min((math.dist(place, plane.from_fraction(seat.at)) for seat in self._seats.seating.seats), default=0)

    def _take(self, seat: Seat, heap: Sequence[Arrival]) -> None:
        """A second deck or the muck may lie by a seat, so its pile is the one that card after card has come to."""
        pile, seats, cells = self.piles.get(seat), self._seats, frozenset().union(*(each.cells for each in heap))
        if not pile or (pile.times and math.dist(pile.place, heap[0].place) > ONE_PILE):
            pile = self.piles[seat] = Pile(heap[0].at)
            seats.backs.deal(seat, cells, afresh=True)
        elif len(heap) != len(pile.times):
            seats.backs.deal(seat, cells, afresh=False)
        pile.times, pile.began = [each.at for each in heap], min(pile.began, heap[0].at)
        pile.place, pile.area = middle_of(cells) if cells else heap[0].place, max(pile.area, seats.backs.area(seat))
        if seat in seats.found:
            seat.at = seats.zones.plane.to_fraction(pile.place)

    def buttons(self, order: Sequence[Seat], blinds: set[Seat], expected: Seat | None) -> dict[Seat, float]:
        """The chance that each has it. The button on the felt may be stale, and an arm may hide the first card."""
        spots, first, odds, on_the_felt = self._seats.zones.spots, self._game.streets[0], {}, {}
        for button in self._buttons if order else ():
            seat = min(order, key=lambda seat: math.dist(spots[seat], button.at))
            if math.dist(spots[seat], button.at) < _BESIDE_A_SEAT and len(button.points) > 1.2 * CHIP:
                on_the_felt[seat] = _BY_A_MOVED_BUTTON if button.since > self.began - _MOVED else _BY_A_BUTTON
        began = {seat: pile.began for seat, pile in self.piles.items() if pile.times and pile.began > self._seen_from}
        ended = {seat: pile.times[-1] for seat, pile in self.piles.items() if len(pile.times) == first.down > 1}
        ended = ended if self._is_in_rounds else {}
        ended = {seat: pile.faces[0].since for seat, pile in self.piles.items() if pile.faces} if first.up else ended
        for seat in order:
            turn = from_the_left_of(seat, order)
            odds[seat] = (
                _BY_THE_ORDER ** -(_out_of_order(turn, began) + _out_of_order(turn, ended))
                * on_the_felt.get(seat, 1)
                * _BY_THE_BLINDS ** (set(turn[:2]) <= blinds <= set(turn[:3]) and len(order) > 2)
                * _BY_THE_LAST_HAND ** (seat is expected)
            )
        return {seat: each / sum(odds.values()) for seat, each in odds.items()}


def _out_of_order(turn: Sequence[Seat], times: Mapping[Seat, float]) -> float:
    pairs = pairwise(times[seat] for seat in turn if seat in times)
    return sum(min((earlier - later) / _BEAT + 0.5, 1.5) for earlier, later in pairs if later < earlier)
