"""Follows one hand through a camera's scenes, from its deal until the table is cleared."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from tableside.follow.dealing.burns import Burns
from tableside.follow.dealing.deal import Deal
from tableside.follow.dealing.misdeals import Misdeals
from tableside.follow.disclosure import Gate
from tableside.follow.events import Alert, CameraEvent, Ended, Fault, HandSoFar, Seen
from tableside.follow.games.base import PAUSE, Finding, GameCards, Swap
from tableside.follow.games.flop import HoleCards
from tableside.follow.games.open_face import OpenFaceRows
from tableside.follow.games.stud import StudBoards
from tableside.follow.grouping.hands import cards_each
from tableside.follow.grouping.heaps import ON_TOP, heaps, middle
from tableside.follow.identities import Identities
from tableside.follow.play import chances
from tableside.follow.play.history import Table
from tableside.follow.play.play import QUIET, Play
from tableside.follow.resuming import as_published, first_free_number, recognised
from tableside.follow.table.changes import Layer
from tableside.follow.table.chips import Chips
from tableside.follow.table.seating import Seating
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.marks import Marks
from tableside.poker.games.game import Game
from tableside.vision.prior import given_deck
from tableside.vision.scene import Scene

CLEARED = 5.0  # Seconds that the cards must stay away. A board that is only being slid or squared comes back sooner.
_GATHERING = 0.5  # Seconds a hand, when a dealer takes them all back.
_TICK = 0.7  # Seconds between looks at a table that has not changed.
_LONGEST_ROW = 10
_REDEALS = ("missed-burn", "double-burn", "too-many-flop-cards")
_FAMILIES: dict[str, type[GameCards]] = {
    "flop": HoleCards,
    "draw": HoleCards,
    "stud": StudBoards,
    "open-face": OpenFaceRows,
}

# Puts the house rules to a fault, among these players. Gives the alert, and whether the hand is dealt again.
Rule = Callable[[Fault, Game, Sequence[str]], tuple[Alert, bool]]


@dataclass
class Felt:
    """What is known of the table from hand to hand."""

    seating: Seating = field(default_factory=Seating)
    backs: Layer = field(default_factory=lambda: Layer("back"))
    chips: Layer = field(default_factory=lambda: Layer("chips"))
    leftovers: set[int] = field(default_factory=set)  # The numbers of faces that are no part of a hand.
    first_at: float = math.inf  # When the camera first saw anything.
    cleared_at: float = -math.inf  # When the last hand's cards went.


class Follower:
    def __init__(
        self, felt: Felt, record: HandSoFar, marks: Marks, scene: Scene, rule: Rule, dealt_at: float | None
    ) -> None:
        """`dealt_at` is when its deal began, if one was seen. Without one, only the face-up cards can begin a hand."""
        self.published: Seen | None = None
        self.interrupted = False
        self.swept_at = math.inf
        self._felt, self._rule, self._gate = felt, rule, Gate()
        self._identities = Identities(felt.leftovers)
        self.seats = seats = Seats(felt.seating, felt.backs, marks, scene.plane)
        self.opened_at = self._changed_at = scene.at if dealt_at is None else dealt_at
        self.deal = Deal(seats, felt.backs, record.game, self.opened_at)
        self.deal.over, self._misdeals = dealt_at is None, Misdeals(self.deal, seats)
        self._was_dealt = dealt_at is not None and dealt_at > felt.first_at + 1
        self._cards = _FAMILIES[record.game.family.name](record.game, seats, felt.first_at + 1)
        self._burns = Burns(record.game, seats)
        self._chips: Chips | None = None
        self._play: Play | None = None
        self._button: Seat | None = None
        self._earlier: Seen | None = None  # What was published before a restart.
        self._hidden: set[Seat] = set()  # Seats that were out of sight as the deal ended.
        self._given: object = None
        self._looked_at = -math.inf
        self._street = 0  # The last that was checked.
        self._burn_due: tuple[int, float] | None = None  # A street, and when it came.
        self._void = False  # A ruling has the hand dealt again.

    # What the next deal needs to know

    @property
    def has_had_play(self) -> bool:
        seen = self.published
        return bool(
            seen and not self.was_gathered and (seen.folded or seen.layouts[0].slots or self.seats.backs.has_muck)
        )

    @property
    def is_done(self) -> bool:
        return self._void or self.swept_at < math.inf or bool(self._play and self._play.settled)

    @property
    def out(self) -> set[Seat]:
        return self._cards.out

    @property
    def was_gathered(self) -> bool:
        """Whether every hand last left its seat at once, before any street."""
        absences = self.seats.backs.absences
        times = [each.noticed for seat in self.deal.piles for each in absences[seat][-1:]]
        return (
            not self._cards.street
            and len(times) >= max(len(self.deal.piles), 2)
            and max(times) - min(times) < _GATHERING * len(times)
        )

    def resume(self, scene: Scene, record: HandSoFar) -> bool:
        """After a restart. Says whether the hand's published cards are still there."""
        self._identities = Identities(set(), first_free_number(record))
        own, seen = self._identities.own(scene, []), record.seen
        if (found := recognised(record, own)) is None:
            return False
        cards = as_published(record, own, found)
        for slot, card in found.items():
            self._identities.know(card, cards[slot])
        for name, at in zip(seen.dealt_in, seen.places, strict=False):
            self.seats.named(name, at)
        self.deal.over = False  # So that it takes up the piles that lie there.
        self.deal.began = self._felt.first_at
        self._cards.restore(record, cards)
        self._cards.dealt_at = self.opened_at - 1000
        self._cards.redeal = any(alert.kind in _REDEALS for alert in record.alerts[-1:])
        self._gate, self._street = Gate([card.number for card in cards.values()]), seen.street
        self.published, self._earlier, self.interrupted = seen, seen, True
        return True

    def follow(self, scene: Scene, record: HandSoFar, marks: Marks) -> list[CameraEvent]:
        felt, cards = self._felt, self._cards
        given = (
            scene.cards,
            scene.arriving,
            scene.hidden,
            len(scene.landings),
            scene.chips,
            record.situation,
            record.names,
            record.fixes,
            record.game,
            marks,
        )
        if felt.backs.changed or felt.chips.changed or given != self._given:
            self._given, self._changed_at = given, scene.at
        elif (
            not 0
            < scene.at - self._looked_at
            >= (_TICK if self._looked_at - self._changed_at < QUIET + PAUSE else QUIET)
        ):
            self.seats.backs.look(scene)
            return []
        self._looked_at = scene.at
        self.seats.follow(marks, scene.plane)
        if record.game != cards.game:
            cards = self._set_game(record.game)
        scene = self._own(scene, record)
        findings = self._watch_deal(scene, record)
        if self.swept_at == math.inf or not cards.is_cleared(scene.faces):
            cards.public, cards.redeal = self._gate.public, cards.redeal or self._is_early(record)
            findings += cards.follow(scene, record)
        if not (self.published or self.deal.piles or cards.is_in_play):
            return []
        # The table may play on in spite of a ruling.
        self._void &= not cards.street and sum(hand.is_whole for hand in cards.tabled.values()) < 2
        self._see_sweep(scene, record)
        if scene.at - self.swept_at >= CLEARED:
            return self.end(scene, record)
        seen = self._seen(scene, record)
        alerts = self._alerts([*findings, *self._check_burns(scene)], record)
        is_plain_deal = self._was_dealt and self.deal.over and len(self.deal.piles) > 1
        if seen == self.published or not (
            self.published or alerts or is_plain_deal or seen.folded or (cards.is_in_play and seen.layouts[0].slots)
        ):
            return [*alerts]
        self.published = seen
        felt.seating.keep([seat for seat in self.seats.found if seat.name in seen.dealt_in])
        return [seen, *alerts]

    def end(self, scene: Scene, record: HandSoFar, at: float = math.inf) -> list[CameraEvent]:
        """The table has been cleared, or the next hand was dealt from `at` on."""
        felt = self._felt
        self.swept_at = min(self.swept_at, at)
        felt.cleared_at = min(self.swept_at, scene.at)
        old = (card for card in scene.faces if card.since < felt.cleared_at and card.number not in scene.hidden)
        felt.leftovers = {card.number for card in old}
        if not self.published:
            return []
        misdeal = self._is_misdeal(record)
        seen = self._seen(scene, record, ended=True)
        if misdeal:
            seen = replace(seen, moves=(), mucked=()) if self.was_gathered else self.published
        elif self._button:
            felt.seating.button = self._button
        if len(self._cards.board) == record.game.board_size > 0:
            felt.seating.board = scene.plane.to_fraction(middle(self._cards.board))
        for shown in seen.layouts[0].hands:
            for seat in self.deal.piles:
                if seat.name == shown.name and shown.id in record.names:
                    felt.seating.correct(self.seats.zones.clockwise(self.deal.piles), seat, record.names[shown.id])
                    break
        return [*[seen] * (seen != self.published), Ended(misdeal)]

    def _set_game(self, game: Game) -> GameCards:
        old = self._cards
        if isinstance(old, HoleCards) and game.board_size == old.game.board_size > 0:
            old.set_game(game)
        else:
            self._cards = _FAMILIES[game.family.name](game, self.seats, old.opened_at)
        self._play, self._burn_due = None, None
        return self._cards

    def _own(self, scene: Scene, record: HandSoFar) -> Scene:
        """This hand's faces, believed as far as its deck makes them likely."""
        scene = self._identities.own(scene, self._cards.cards)
        cards = [card for card in scene.cards if self.seats.zones.is_in_play(card.outline.at)]
        if not self.published and any(len(row) > _LONGEST_ROW for row in heaps(cards, ON_TOP)):
            self._identities.ignore(cards)  # A deck that is spread to be checked.
            cards = []
        return replace(scene, cards=(*given_deck(cards, record.game.deck), *self._cards.early(scene, record)))

    def _watch_deal(self, scene: Scene, record: HandSoFar) -> list[Finding]:
        deal, cards, faults, taken = self.deal, self._cards, list[Finding](), set()
        self.seats.backs.keep(scene)
        if not deal.over:
            taken = deal.watch(scene)
            deal.over |= cards.street > 0
            self._name_seats(scene, record)
            faults += self._misdeals.watch(scene, record.game) if self._was_dealt and not self._void else []
            self._hidden = {seat for seat in self.seats.zones.spots if not self.seats.backs.is_in_sight(seat, scene)}
            cards.exposed = self._misdeals.exposed
            if deal.over:
                self._burns.start(
                    deal.ended_at if self._was_dealt else scene.at, counts_well=self._misdeals.was_counted_well
                )
        cards.dealing = not deal.over
        self.seats.backs.watch(scene, taken, cards.boards, deal.began, dealing=not deal.over)
        if self._chips:
            self._chips.watch(scene)
        return faults

    def _name_seats(self, scene: Scene, record: HandSoFar) -> None:
        order, seating = self.seats.zones.clockwise(self.deal.piles), self._felt.seating
        if self.deal.over or not self._chips:
            # Whose chips are whose can be told only once every seat is known.
            self._chips, self._play = (
                Chips(self.seats.zones, self._felt.chips, scene, max(self._felt.cleared_at, self._felt.first_at + 1)),
                None,
            )
        everyone = self.seats.zones.clockwise(self.seats.zones.spots)
        after = everyone.index(seating.button) + 1 if seating.button in everyone else None
        if after is None:
            expected = next((seat for seat in order if seat.name in record.situation.dealt_in[-1:]), None)
        else:
            expected = next((seat for seat in everyone[after:] + everyone[:after] if seat in order), None)
        self._button = self.deal.button(order, {bet.seat for bet in self._chips.bets[:2]}, expected)
        if self.deal.over and self._was_dealt:
            seating.keep(order)
            seating.name(self._from_the_button(order), record.situation, knows_button=self._button is not None)

    def _from_the_button(self, seats: Collection[Seat]) -> list[Seat]:
        order = self.seats.zones.clockwise(seats)
        start = order.index(self._button) + 1 if self._button in order else 0
        return order[start:] + order[:start]

    def _table(self, scene: Scene, record: HandSoFar) -> Table:
        """Who may be in the hand. A seat that was never in sight may have been dealt in, or not."""
        seats, cards, piles = self.seats, self._cards, self.deal.piles
        if not self._was_dealt and not self._earlier:
            for hand in cards.tabled.values():
                if (
                    hand.is_whole
                    and not hand.seat
                    and not any(abs(hand.since - at) < PAUSE for at in seats.backs.emptied().values())
                ):
                    seats.find(hand.place)
        playing = (self._earlier and self._earlier.dealt_in) or record.situation.dealt_in

        def dealt(seat: Seat) -> float:
            if seat in piles or seat in cards.owners.values() or (self._earlier and seat.name in playing):
                return 1
            if not self._was_dealt:
                return float(not playing or seat.name in playing or seat in seats.found)
            return 0.5 if seat in self._hidden else chances.UNSEEN_DEAL

        order = tuple(self._from_the_button([seat for seat in seats.zones.spots if dealt(seat)]))
        sees_bets = bool(self._chips and any(bet.seat in order for bet in self._chips.bets))
        return Table(
            record.game,
            order,
            tuple(map(dealt, order)),
            self._button is not None,
            sees_bets,
            frozenset(piles),
            bool(piles or seats.seating.marked),
        )

    def _seen(self, scene: Scene, record: HandSoFar, *, ended: bool = False) -> Seen:
        cards, situation, game = self._cards, record.situation, record.game
        self._chips = self._chips or Chips(self.seats.zones, self._felt.chips, scene, scene.at)
        play = self._play = self._play or Play(self.seats, cards, self._chips)
        table = self._table(scene, record)
        play.earlier = set(self._earlier.folded + self._earlier.mucked) if self._earlier else set()
        play.weigh(table, record, self.deal.ended_at, scene.at, self.swept_at, ended=ended)
        if not game.family.has_betting:
            return self._rows_seen(record, table)
        if self.published and (self._void or (situation.over and not play.is_won)):
            return self.published
        audit = play.audit
        cards.out = {seat for seat in table.order if seat not in audit.live}
        layouts = self._gate.disclose([play.named(layout) for layout in cards.layouts], play.facts(record))
        shown = {
            hand.name for hand in layouts[0].hands if game.family.is_shown([slot.is_face_up for slot in hand.slots])
        }
        dealt = [seat for seat in table.order if seat in audit.dealt_in]
        moves, mucked = play.moves(), [seat.name for seat in play.mucked()]
        if self._earlier:
            moves = (*self._earlier.moves, *(move for move in moves if move.player not in self._earlier.folded))
        gone = {*mucked, *(move.player for move in moves if move.kind == "fold")}
        waiting = [seat.name for seat in dealt if seat.name not in shown | gone]
        # A stud player who is all in has yet to turn up the last card.
        waiting += [
            hand.seat.name
            for hand in cards.tabled.values()
            if hand.seat
            and not hand.is_whole
            and hand.seat in self.seats.backs.down
            and hand.seat.name in shown
            and not ended
        ]
        if play.settled and shown and not play.is_won:
            mucked, waiting = mucked + waiting, []
        knows_players = (
            self.deal.over
            and bool(self.deal.piles)
            and (self._was_dealt or not cards.street or bool(self.published and self.published.dealt_in))
        )
        held = [card for hand in cards.tabled.values() for card in hand.cards if card.number in self._gate.public]
        again = cards.more_to_deal and not (play.is_won or play.is_pushed or ended)
        return Seen(
            layouts,
            tuple(waiting),
            more_to_show=not play.settled and bool(shown or gone),
            street=play.street,
            last_up=cards.last_up,
            cards_each=0 if game.family.order_matters or play.is_won else cards_each(held, game),
            trouble=scene.trouble if shown else None,
            more_to_deal=again,
            dealt_in=tuple(seat.name for seat in dealt if knows_players),
            places=tuple(seat.at for seat in dealt if knows_players),
            button=self._earlier.button
            if self._earlier
            else self._button.name
            if self._button and self.deal.over
            else "",
            moves=moves if knows_players else (),
            mucked=tuple(mucked) if knows_players else (),
            all_in=play.all_in,
            pot=self._chips.pot,
            pot_to=tuple(seat.name for seat in play.pot_to),
            interrupted=self.interrupted,
        )

    def _rows_seen(self, record: HandSoFar, table: Table) -> Seen:
        """Open-Face has no betting and no secrets, so there is nothing to weigh."""
        assert self._play
        layouts = self._gate.disclose(self._cards.layouts, replace(self._play.facts(record), street=self._cards.street))
        waiting = tuple(hand.name for hand in layouts[0].hands if not all(slot.is_face_up for slot in hand.slots))
        players = [
            seat
            for seat in table.order
            if self.deal.over and self._was_dealt and (seat in self.deal.piles or seat in self._cards.owners.values())
        ]
        return Seen(
            layouts,
            waiting,
            more_to_show=bool(waiting),
            street=self._cards.street,
            dealt_in=tuple(seat.name for seat in players),
            places=tuple(seat.at for seat in players),
            button=self._button.name if self._button and players else "",
            interrupted=self.interrupted,
        )

    def _see_sweep(self, scene: Scene, record: HandSoFar) -> None:
        """An empty table may mean only that everyone has picked up their cards, or that a flop is being dealt again."""
        cards, backs, play = self._cards, self.seats.backs, self._play
        is_over = self._void or record.situation.over or bool(play and (play.settled or play.audit.best.shown))
        holding = backs.down - cards.out
        if not self._gate.public.isdisjoint(card.number for card in cards.cards):
            is_waiting = len(holding) > 1 or (cards.redeal and backs.has_muck)
            swept = cards.is_cleared(scene.faces) and (is_over or not is_waiting)
        else:
            muck_went = (
                bool(play and play.audit.best.folded and backs.tosses)
                and not backs.has_muck
                and (not record.game.has_draw or bool(play and play.is_won))
            )
            swept = (
                not holding
                and not any(card.sure for card in scene.faces)
                and (is_over or muck_went or not self.deal.piles)
            )
        self.swept_at = min(self.swept_at, scene.at) if swept else math.inf

    def _is_misdeal(self, record: HandSoFar) -> bool:
        """It was ruled so, or the deck is fouled, or every hand was gathered up at once with none folded."""
        sure = Counter(slot.card for slot in record.layout.slots if slot.sure)
        if any(seen > max(record.game.deck.count(card), 1) for card, seen in sure.items() if card):
            return True
        if (
            (self._play and (self._play.audit.best.shown or self._play.is_pushed))
            or record.situation.folded
            or record.situation.over
        ):
            return False
        four_card_flop = self._cards.redeal and any(alert.kind == "too-many-flop-cards" for alert in record.alerts)
        return four_card_flop or (not self._cards.street and (self._void or self.was_gathered))

    def _is_early(self, record: HandSoFar) -> bool:
        """The betting is behind the cards, so the host may rule the street premature."""
        return record.situation.street is not None and record.situation.street < self._cards.street

    def _check_burns(self, scene: Scene) -> list[Fault]:
        """The check waits a little, since a burn may settle after its street."""
        cards, game = self._cards, self._cards.game
        if cards.street < self._street:
            self._burns.take_back(cards.street, scene.at)
        elif cards.street > self._street:
            in_turn = cards.street == self._street + 1 and cards.dealt_at > max(cards.opened_at, self.opened_at)
            self._burn_due = (cards.street, cards.dealt_at) if in_turn else None
            cards.redeal = False
        elif not game.board_size and game.has_draw and (drawn := self._burns.first_draw(scene)):
            self._burn_due = 1, drawn
        self._street = cards.street
        if not (self._burn_due and self._burns.can_be_counted(scene, self._burn_due[1])):
            return []
        faults, self._burn_due = self._burns.check(scene, *self._burn_due, cards.board), None
        # With the hand perhaps won, this may be a rabbit hunt.
        may_be_won = self._play and self._play.audit.chance(lambda history: history.is_won) > 1 - chances.TO_REPORT
        return [] if may_be_won or cards.layouts[-1].other_boards else faults

    def _alerts(self, findings: Iterable[Finding], record: HandSoFar) -> list[Alert]:
        alerts = []
        for finding in (
            ()
            if self._void
            or record.situation.over
            or (self._play and self._play.is_won and self._cards.game.family.has_betting)
            else findings
        ):
            match finding:
                case Alert():
                    alerts.append(finding)
                case Swap() if (old := self._gate.name(finding.old)) and (new := self._gate.name(finding.new)):
                    steps = (f"Put the {old} back.", "If it was dealt again after a dealing error, play on.")
                    alerts.append(Alert("board-changed", f"The {old} on the board is now the {new}.", steps))
                case Fault():
                    alert, void = self._rule(finding, record.game, record.situation.dealt_in or self._misdeals.players)
                    alerts.append(alert)
                    self._void |= void
                    self._cards.redeal |= finding.kind in _REDEALS
                    if finding.kind == "exposed-card":  # It may stand in for the next burn.
                        self._burns.allow(-1)
        return [alert for alert in alerts if alert not in record.alerts]
