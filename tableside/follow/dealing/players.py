"""Who is in a hand, in what order, and under what names."""

import math
from collections.abc import Collection, Mapping

from tableside.follow.dealing.deal import Deal
from tableside.follow.events import HandSoFar, Seen
from tableside.follow.games.base import PAUSE, GameCards
from tableside.follow.play.chances import TO_NAME_SEATS, TO_PLACE_THE_BUTTON, UNSEEN_DEAL
from tableside.follow.play.history import Table
from tableside.follow.table.changes import Arrival
from tableside.follow.table.chips import Chips
from tableside.follow.table.counts import Stacking
from tableside.follow.table.felt import Felt
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.poker.games.game import Game
from tableside.poker.order import from_the_left_of
from tableside.vision.scene import Scene


class Players:
    def __init__(self, felt: Felt, seats: Seats, game: Game, scene: Scene, dealt_at: float | None) -> None:
        """`dealt_at` is when the deal began, if there was one."""
        self.deal = Deal(seats, felt.backs, game, scene.at if dealt_at is None else dealt_at, felt.seen_from)
        self.deal.over = dealt_at is None
        self.were_dealt = dealt_at is not None and dealt_at > felt.seen_from  # In the camera's sight.
        self.button: Seat | None = None
        self.knows_button = False  # Surely enough to name the seats by.
        self.earlier: Seen | None = None  # What was published before a restart.
        self._felt, self._seats, self._has_antes = felt, seats, not game.family.has_blinds
        self._hidden: set[Seat] = set()  # Seats that were out of sight as the deal ended.
        self._buttons: dict[Seat, float] = {}  # The chance that each has it, by the deal.
        self._was_sure: bool | None = None  # Of the button, when the seats were last named.
        self.chips = self._chips(scene)

    def resume(self, seen: Seen) -> None:
        for name, at in zip(seen.dealt_in, seen.places, strict=False):
            self._seats.named(name, at)
        self.deal.began, self.deal.over, self.earlier = self._felt.first_at, False, seen

    def watch(self, scene: Scene, record: HandSoFar, cards: GameCards) -> None:
        """Take in the map."""
        deal, backs = self.deal, self._seats.backs
        backs.keep(scene)
        taken = set() if deal.over else self._watch_deal(scene, record, has_street=cards.street > 0)
        backs.watch(scene, taken, cards.boards, deal.began, dealing=not deal.over)
        self._seats.zones.absent -= backs.down
        self._seats.unread.watch(scene, deal.ended_at)
        self.chips.watch(scene)
        if backs.tosses and not (backs.down or backs.has_muck or scene.faces):
            self.chips.leave_the_pot()

    def seat_hands(self, cards: GameCards) -> None:
        """With no deal to go by, a hand that no seat gave up belongs where it lies, which may be a seat of its own."""
        emptied, hands = self._seats.backs.emptied().values(), cards.tabled.values()
        for hand in () if self.were_dealt or self.earlier else hands:
            if not (hand.is_tease or hand.seat or any(abs(hand.since - at) < PAUSE for at in emptied)):
                seat = self._seats.find(hand.place)
                hand.seat = None if any(other.seat is seat for other in hands) else seat

    def table(self, record: HandSoFar, cards: GameCards) -> Table:
        seats, piles = self._seats, self.deal.piles
        playing = (self.earlier and self.earlier.dealt_in) or record.situation.dealt_in

        def dealt(seat: Seat) -> float:
            if self.earlier and self.earlier.dealt_in:
                return seat.name in playing
            if seat in piles or seat in cards.owners.values():
                return 1 if not self.deal.is_doubtful(seat) else 0.5 if seat in seats.found else 0.8
            if self.were_dealt:
                return 0.5 if seat in self._hidden else UNSEEN_DEAL
            return not playing or seat.name in playing or seat in seats.found

        order = tuple(self._from(self.button, list(filter(dealt, seats.zones.spots))))
        return Table(
            record.game,
            order,
            tuple(map(dealt, order)),
            has_button=self.button is not None,
            buttons=tuple((seat, chance) for seat, chance in self._buttons.items() if seat in order and chance > 1e-3),
            sees_bets=self.chips.has_antes or any(bet.seat in order for bet in self.chips.bets),
            seen_dealt=frozenset(piles),
            is_known=bool(piles) or seats.seating.marked,
            posted=frozenset(bet.seat for bet in self.chips.bets if bet.at < self.deal.began + PAUSE),
            with_stacks=frozenset(self.chips.stacks.seen),
            has_a_fault=bool(cards.exposed) or (self.deal.over and len(playing) not in (0, len(piles))),
        )

    def place_the_button(self, chances: Mapping[Seat, float], record: HandSoFar) -> None:
        """By the deal, and then by the order of play. Unmarked seats get their names from it."""
        button = max(chances, key=chances.__getitem__, default=None)
        chance = chances[button] if button else 0
        self.button = button if chance >= (0.5 if button is self.button else TO_PLACE_THE_BUTTON) else None
        self.knows_button = chance >= TO_NAME_SEATS
        is_news = self._was_sure is None or self._was_sure < self.knows_button
        if self.deal.over and self.deal.piles and self.were_dealt and is_news:
            self._was_sure, dealt = self.knows_button, self._from(button, self.deal.piles)
            self._seats.seating.name(dealt, record.situation, knows_button=self._was_sure)

    def remember(self, seen: Seen, record: HandSoFar) -> None:
        """For the next hand: the button, which new seats were real, and whose hand the host said that one was."""
        seating, dealt = self._felt.seating, self._seats.zones.clockwise(self.deal.piles)
        unplayed = [seat for seat in dealt if self.deal.is_doubtful(seat) and seat.name not in seen.dealt_in]
        seating.seats = [seat for seat in seating.seats if seat not in unplayed]
        seating.button = self.button or seating.button
        seating.tried |= {*record.situation.dealt_in}
        seats = {seat.name: seat for seat in dealt}
        for shown in [shown for shown in seen.layouts[0].hands if shown.id in record.names and shown.name in seats][:1]:
            seating.correct(dealt, seats[shown.name], record.names[shown.id])

    def _watch_deal(self, scene: Scene, record: HandSoFar, *, has_street: bool) -> set[Arrival]:
        deal, seats = self.deal, self._seats
        taken = deal.watch(scene)
        deal.over |= has_street
        if deal.over:
            if self.were_dealt:
                seats.drop_crowded(deal.piles)
            self._hidden = {seat for seat in seats.zones.spots if not seats.backs.is_in_sight(seat, scene)}
            seats.zones.absent = seats.zones.spots.keys() - deal.piles - self._hidden if self.were_dealt else set()
            self.chips = self._chips(scene)  # Whose they are can be told only now that every seat is known.
        blinds = {bet.seat for bet in self.chips.bets if bet.at <= deal.ended_at}
        self._buttons = deal.buttons(seats.zones.clockwise(deal.piles), blinds, self._due_to_deal(record))
        if deal.over and self.were_dealt:
            for seat, pile in deal.piles.items():
                seats.seating.learn(seat, scene.plane.to_fraction(pile.place))
        self.place_the_button(self._buttons, record)
        return taken

    def _chips(self, scene: Scene) -> Chips:
        """Those from the deal are sorted again once it is over, and must not be learnt from twice."""
        felt = self._felt
        stacking = felt.stacking if self.deal.over else Stacking()
        antes_by = self.deal.ended_at if self._has_antes else -math.inf
        return Chips(self._seats.zones, felt.chips, stacking, scene, max(felt.cleared_at, felt.seen_from), antes_by)

    def _due_to_deal(self, record: HandSoFar) -> Seat | None:
        last, everyone = self._felt.seating.button, self._seats.zones.clockwise(self._seats.zones.spots)
        if last not in everyone:
            return next((seat for seat in everyone if seat.name in record.situation.dealt_in[-1:]), None)
        return next((seat for seat in from_the_left_of(last, everyone) if seat in self.deal.piles), None)

    def _from(self, button: Seat | None, seats: Collection[Seat]) -> list[Seat]:
        return from_the_left_of(button, self._seats.zones.clockwise(seats))
