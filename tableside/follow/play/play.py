"""One hand's play as the camera believes it: the signs so far, the histories that fit them, and when it is settled."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.follow.disclosure import Facts, Showing
from tableside.follow.events import HandSoFar, Layout, SeenMove, Shown
from tableside.follow.games.base import LASTING, GameCards, Tabled
from tableside.follow.play import chances as p
from tableside.follow.play import signs
from tableside.follow.play.audit import Audit
from tableside.follow.play.history import Histories, Table
from tableside.follow.play.noticing import CHIPS_LAG, Noticing
from tableside.follow.table.chips import Bet, Chips
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.poker.cards.deck import known
from tableside.poker.errors import Impossible
from tableside.poker.showdown.winners import showdown

QUIET = 10.0  # Seconds with nothing new, after which a doubt that the chips might have cleared up is asked about.
_SECOND_LOOK = 1.5  # Seconds in which a sign may yet be explained by another, as a burn is by its street.
_SWEEP = 1.5  # Seconds by which the dealer's sweep may reach the seats before the board.


class Play:
    def __init__(self, seats: Seats, cards: GameCards, chips: Chips) -> None:
        self.seats, self.cards, self.chips = seats, cards, chips
        self.settled = self.asking = self.is_pushed = False
        self.pot_to: list[Seat] = []
        self.earlier: set[str] = set()  # Those who were out before a restart.
        self._histories, self._best_of = Histories(self._winners), dict[frozenset[str], frozenset[str]]()
        self._layout, self.audit = Layout(), Audit([], self._winners)
        self._streets: dict[int, float] = {}
        self._tapped: dict[Seat, float] = {}
        self._closed: list[signs.Sign] = []  # The folds that a settled result rests on, which nothing later undoes.
        self._blinds: list[Bet] = []
        self._vouched: set[str] = set()

    def weigh(
        self, table: Table, record: HandSoFar, dealt_at: float, now: float, swept_at: float, *, ended: bool
    ) -> None:
        if self.cards.layouts[0] != self._layout:
            self._layout, self._best_of, self.audit = self.cards.layouts[0], {}, Audit([], self._winners)
        self.table, self._now = table, now
        seen = self._signs(record, dealt_at, min(swept_at, now + _SWEEP) if ended else swept_at)
        last_at = max((sign.at for sign in seen), default=now)
        belief = self._histories.believe(table, [*seen, *[signs.Cleared(now)] * ended])
        if belief is not self.audit.belief:
            self.audit = Audit(belief, self._winners)
        audit = self.audit
        pushed = next((sign for sign in seen if isinstance(sign, signs.Pushed) and sign.sure), None)
        is_over = ended or pushed is not None
        if self.settled:
            self.settled = audit.sureness > 0.5
        elif audit.sureness >= (p.TO_SETTLE_AT_THE_END if is_over else p.TO_SETTLE):
            down = self.seats.backs.down
            is_turning = any(
                not hand.is_whole and (now - hand.since < LASTING or hand.seat in down) for hand in self._hands
            )
            has_paused = now - last_at >= _SECOND_LOOK or not (audit.best.to_show or audit.best.is_won)
            self.settled = ended or (has_paused and not is_turning and (is_over or table.is_known))
        push = self.chips.push
        self.is_pushed = bool(self.settled and push and pushed and (ended or now - push.last_at >= 2 * _SECOND_LOOK))
        # With three hands shown there may be side pots, and the one that was seen may not be the main pot.
        is_given = self.is_pushed and push and (push.is_accounted_for or len(audit.best.shown) < 3)
        # A heap hardly shrinks as the first side pot is taken from it, which then looks like a bet.
        parts = {bet.seat for bet in self.chips.bets if push and bet.at > push.at - QUIET and audit.best.shown}
        if push and is_given and (swept_at == math.inf or not self.pot_to):
            self.pot_to = [seat for seat in table.order if seat in {*push.shares, *parts}]
        if self.settled and not self._closed:
            self._closed = [signs.Tapped(now, seat) for seat in table.order if seat not in audit.best.live]
        is_stuck = now - last_at >= QUIET and sum(chance for _, chance in audit.outcomes) > p.TO_REPORT
        self.asking = not self.settled and (ended or is_stuck)

    @property
    def is_won(self) -> bool:
        return self.audit.is_won

    @property
    def street(self) -> int:
        """Cards that come once the hand is won are rabbits."""
        counts_rounds = self.table.game.has_draw and not self.table.game.board_size
        return self.audit.best.street if self.is_won or counts_rounds else self.cards.street

    @property
    def all_in(self) -> bool:
        """Whether every live hand was turned up before the last street."""
        game = self.table.game
        last = max(n for n, street in enumerate(game.streets) if not street.draw or street.board)
        early = {hand.id for hand in self._hands if hand.since < self._streets.get(last, math.inf) and last}
        if len(early) < 2 or (self.cards.dealt_at == -math.inf and self.cards.street):
            return False
        return (
            self.audit.chance(lambda h: not (h.is_won or h.to_show) and sum(hand in early for hand, _ in h.shown) > 1)
            > p.TO_REPORT
        )

    def moves(self) -> tuple[SeenMove, ...]:
        bets = {(bet.at - CHIPS_LAG, bet.seat): bet for bet in self.chips.bets}
        moves = [
            SeenMove(bet.seat.name, 0, "chips", bet.count, bet.sure)
            for bet in self._blinds
            if self.table.game.family.has_blinds
        ]
        for move in self.audit.moves(settled=self.settled):
            if move.kind == "chips":
                bet = bets.get((move.at, move.seat)) or Bet(move.at, move.seat)
                moves.append(SeenMove(move.seat.name, move.street, "chips", bet.count, bet.sure))
            elif move.kind == "fold":
                moves.append(SeenMove(move.seat.name, move.street, "fold"))
        return tuple(moves)

    def mucked(self) -> list[Seat]:
        return [move.seat for move in self.audit.moves(settled=self.settled) if move.kind == "muck"]

    def facts(self, record: HandSoFar) -> Facts:
        audit, cards, hands = self.audit, self.cards, {}
        for hand in cards.tabled.values():
            lasted = hand.until == math.inf and self._now - hand.since >= LASTING
            # The winner may show one card, which is no sign of anything.
            teases = self.settled and self.is_won and self.seats.zones.seat_at(hand.place) in audit.best.live
            chance = float(teases and hand.until == math.inf) if hand.is_tease else audit.shown_down(hand.id)
            is_nobodys = hand.may_be_a_board and audit.is_nobodys(hand.id)
            hands[hand.id] = Showing(chance, lasted, hand.is_whole, hand.id in self._vouched, is_nobodys)
        decided = self.settled or (self.is_won and audit.sureness >= p.TO_PUBLISH) or self.asking
        return Facts(
            record.game, record.situation, self.street, hands, self.all_in, decided, cards.last_up, cards.exposed
        )

    def named(self, layout: Layout) -> Layout:
        """With each hand under its player's name, and clockwise."""
        hands, order = list[Shown](), [seat.name for seat in self.table.order]
        for hand in sorted(layout.hands, key=lambda hand: -self.audit.shown_down(hand.id)):
            hands.append(self._named(hand, {each.name for each in hands}))
        out = {move.seat.name for move in self.audit.moves(settled=self.settled) if move.kind != "chips"}
        hands = [
            hand for hand in hands if hand.name not in out or hand.maybe_folded or hand.id not in self.cards.owners
        ]
        hands.sort(key=lambda hand: order.index(hand.name) if hand.name in order else len(order))
        return replace(layout, hands=tuple(hands))

    def _named(self, hand: Shown, taken: set[str]) -> Shown:
        audit, tabled = self.audit, self.cards.tabled.get(hand.id)
        owners = [(seat.name if seat else "", chance) for seat, chance in audit.owners(hand.id)]
        if tabled and tabled.is_tease and (seat := self.seats.zones.seat_at(tabled.place)):
            owners = [(seat.name, 1)]
        # A hand that may or may not be in the pot is asked about, once nothing else can tell.
        is_sure = audit.shown_down(hand.id) >= p.TO_SETTLE_AT_THE_END
        doubt = self.asking and not is_sure and audit.claims(hand.id) > 1 - p.TO_SETTLE
        if hand.id.rstrip("+") in self.cards.owners:
            return replace(hand, maybe_folded=doubt)
        names = [name for name, chance in owners if name and name not in taken and chance > 1 - p.TO_SETTLE_AT_THE_END]
        name = (
            names[0]
            if names
            else self.seats.seating.free_name([Seat(each, (0, 0)) for each in taken] + self.seats.found)
        )
        return replace(hand, name=name, or_name=names[1] if names[1:] else "", maybe_folded=doubt)

    @property
    def _hands(self) -> list[Tabled]:
        return [hand for hand in self.cards.tabled.values() if not hand.is_tease]

    def _signs(self, record: HandSoFar, dealt_at: float, swept_at: float) -> list[signs.Sign]:
        table, cards, now = self.table, self.cards, self._now
        self._streets = {street: at for street, at in self._streets.items() if street <= cards.street}
        if cards.street and table.game.family.has_betting and cards.street not in self._streets:
            first = min((hand.since for hand in self._hands if hand.until == math.inf), default=now)
            self._streets[cards.street] = (
                cards.dealt_at if cards.dealt_at > max(self._streets.values(), default=-math.inf) else first
            ) - 0.02
        by_name = {seat.name: seat for seat in table.order}
        self._tapped = {
            seat: self._tapped.get(seat, now) for name, seat in by_name.items() if name in record.situation.folded
        }
        self._vouched = set(record.names)
        self._blinds = self._posted(dealt_at)
        noticing, hands = Noticing(table, self.seats.zones, self.seats.backs, dealt_at, now), self._hands
        seen = [
            sign
            for sign in noticing.cards(self._streets, hands)
            if sign.at < swept_at - _SWEEP or isinstance(sign, signs.Dealt)
        ]
        seen += [noticing.hand(hand, hands, by_name.get(record.names.get(hand.id, "")), swept_at) for hand in hands]
        seen += [
            sign
            for sign in noticing.chips(self.chips, self._blinds)
            if sign.at < swept_at or isinstance(sign, signs.Pushed)
        ]
        seen += [signs.Tapped(at, seat) for seat, at in self._tapped.items()]
        seen += [signs.Tapped(-math.inf, seat) for name, seat in by_name.items() if name in self.earlier]
        return sorted([*seen, *self._closed], key=lambda sign: sign.at)

    def _posted(self, dealt_at: float) -> list[Bet]:
        """Antes and blinds. Some post only once they have their cards."""
        order, posted = self.table.order, []
        due = set(order[:2]) if self.table.has_button and self.table.game.family.has_blinds else set()
        for bet in self.chips.bets:
            if bet.at > dealt_at and bet.seat not in due:
                break
            due.discard(bet.seat)
            posted.append(bet)
        return [bet for bet in posted if bet.seat in order]

    def _winners(self, hands: frozenset[str]) -> frozenset[str]:
        """By the likeliest reading. Where the cards do not say, any of them may win."""
        if hands not in self._best_of:
            self._best_of[hands] = self._judged(hands) or hands
        return self._best_of[hands]

    def _judged(self, hands: frozenset[str]) -> frozenset[str]:
        layout = self._layout
        shown: Sequence[Shown] = [hand for hand in layout.hands if hand.id in hands]
        if len(shown) == len(hands) > 1 and all(slot.sure for hand in shown for slot in hand.slots):
            first, *others = (known(slot.card for slot in board) for board in layout.boards)
            held = {hand.id: known(slot.card for slot in hand.slots) for hand in shown}
            with suppress(Impossible):
                return frozenset(showdown(self.table.game, first, held, other_boards=others).shares)
        return frozenset()
