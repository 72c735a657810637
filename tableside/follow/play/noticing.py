"""Puts what came and went in order, as signs. It looks back and ahead a little, to pair what left with what arrived."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from tableside.follow.games.base import LASTING, Tabled
from tableside.follow.play import chances as p
from tableside.follow.play import signs
from tableside.follow.play.history import TOSS, Table
from tableside.follow.table.backs import Absence, Toss
from tableside.follow.table.chips import Bet, Chips
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.vision.plane import CARD_LENGTH

CHIPS_LAG = 0.7  # Seconds. Chips show once the hand that set them down has gone, and tossed cards at once.
_EARLY = 0.6  # Seconds by which cards may be seen to land before their seat is seen to be empty.
_UNCOVERING = 2.0  # Seconds for which the hand that moved them may still hide the seat.
_BURN = 6.0  # Seconds from a burn to its street.
_SWEEP = 1.5  # Seconds by which the dealer's sweep may reach the seats before the board.
_A_LOOK = 8.0  # Seconds for which cards are picked up to be looked at.
_DECK_DOWN = 2.5  # Seconds after the deal in which the dealer puts it down, and nobody has yet looked at a card.
_FIRST_LOOK = 10.0  # Seconds after the deal in which many pick up their cards.
_COVERED = 0.1  # How freely a player can use cards that lie under their hand, against one who holds them.
_MOST_OF_THE_POT = 0.3  # By area, since it is often stacked as it arrives.


class Noticing:
    def __init__(
        self, table: Table, seats: Seats, seen_from: float, dealt_at: float, now: float, swept_at: float
    ) -> None:
        self.table, self.now, self.swept_at, self._seen_from = table, now, swept_at, seen_from
        self._zones, self._backs, self._dealt_at = seats.zones, seats.backs, dealt_at
        self._unread = seats.unread.left_until(min(now, swept_at))

    def is_play(self, sign: signs.Sign) -> bool:
        """What lay there at first sight is no play, and nor is what the sweep does to the seats and the muck."""
        is_move = isinstance(sign, signs.Left | signs.Returned | signs.Tossed | signs.PutIn | signs.Gathered)
        return not is_move or self._seen_from < sign.at < self.swept_at - _SWEEP

    def blinds(self, chips: Chips, first_street: float) -> list[Bet]:
        """And antes. Some post only once they have their cards."""
        table, posted = self.table, []
        due = set(table.order[:2]) if table.has_button and table.game.family.has_blinds else set()
        for bet in chips.bets:
            if bet.at > self._dealt_at and (bet.seat not in due or bet.at > first_street):
                break
            due.discard(bet.seat)
            posted.append(bet)
        return [bet for bet in posted if bet.seat in table.order]

    def cards(self, streets: Mapping[int, float], hands: Sequence[Tabled]) -> Iterator[signs.Sign]:
        game, tosses = self.table.game, self._backs.tosses
        absences = [(each, seat) for seat in self.table.order for each in self._backs.absences[seat]]
        emptied = Counter(each.noticed for each, _ in absences)
        # Two that are dated by one toss keep the order in which they were noticed.
        for absence, seat in sorted(absences, key=lambda each: each[0].noticed):
            if absence.noticed > -math.inf:
                tossed = [toss.at for toss in tosses if _fits(absence, toss.at) and not self._is_deck(toss)]
                shown = [hand.since for hand in hands if _fits(absence, hand.since)]
                nearest = min(tossed + shown, key=lambda at: abs(at - absence.noticed), default=math.inf)
                at = min(absence.noticed, nearest - 0.01)
                picks_up = self._picks_up(at)
                if picks_up < p.PICKS_UP_MANY and not shown and min(absence.until, self.now) - at > _A_LOOK:
                    picks_up *= p.KEEPS_HOLDING
                with_another = emptied[absence.noticed] > 1
                yield signs.Left(at, seat, bool(tossed) or game.family.has_up_cards, picks_up, with_another)
            if absence.until < math.inf:
                yield signs.Returned(absence.until, seat)
        for toss in tosses:
            sources = tuple((seat, self._free(seat, toss.at)) for seat in self.table.order)
            # The arm that deals a street may uncover its burn last.
            at = min((at - 0.01 for at in streets.values() if 0 <= toss.at - at < _EARLY), default=toss.at)
            is_dealers = self._is_deck(toss) or self._is_burn(toss, streets.values())
            beside = frozenset(
                hand.id for hand in hands if hand.is_whole and hand.since < at < hand.until - _UNCOVERING
            )
            yield signs.Tossed(at, toss.fresh, is_dealers, sources, beside)
        yield from (signs.Unread(at, seat) for seat, at in self._unread.items())

    def hand(self, hand: Tabled, hands: Sequence[Tabled], last_street: float, vouched: Seat | None) -> signs.TurnedUp:
        # Nobody who means to show a hand takes it back before the last street, or puts it down again face down.
        taken_back = hand.until < last_street or hand.turned_down
        until = min(hand.until, self.now)
        joined = any(other is not hand and other.since < until and hand.since < other.until for other in hands)
        # Nor do they muck it before anybody else has shown, while others are still to.
        taken_back |= not joined and any(other.since > hand.until for other in hands)
        lasted = (
            until - hand.since >= LASTING
            or self.swept_at < hand.until + _EARLY
            or (joined and (until == self.now or hand.is_public))
        )
        lasted &= hand.is_public or not taken_back
        owners = tuple((seat, self._owns(seat, hand)) for seat in ([vouched] if vouched else self.table.order))
        stray = p.SHOWS_AFTER_FOLDING if hand.may_be_a_board else p.STRAY_FACES
        withdrawn = not lasted and hand.until < math.inf and (taken_back or not joined)
        closeness = (
            (seat, max((_closeness(each, hand.since) for each in self._backs.absences[seat]), default=0))
            for seat, _ in owners
        )
        fresh = tuple((seat, round(close, 2)) for seat, close in closeness if close and not hand.seat)
        return signs.TurnedUp(
            hand.since,
            hand.id,
            owners,
            fresh,
            self._picks_up(hand.since),
            stray,
            lasted,
            withdrawn,
            2 * len(hand.cards) <= self.table.game.hand_size and not hand.is_whole and not hand.seat,
            vouched is not None,
            frozenset(other.id for other in hands if other.is_whole and other.since < hand.since < other.until),
        )

    def chips(self, chips: Chips, blinds: Collection[Bet], values: Mapping[str, int]) -> Iterator[signs.Sign]:
        can_count = 2 * sum(bool(bet.count) for bet in chips.bets) > len(chips.bets)
        for n, bet in enumerate(chips.bets):
            if bet not in blinds and bet.seat in self.table.order:
                others = [each for each in chips.bets[:n] if each.seat is not bet.seat and each.until > bet.at]
                # The same chips, though they may have been moved.
                own = (each for each in chips.bets[:n] if each.seat is bet.seat and each.until > bet.at - _UNCOVERING)
                is_counted = bet.count not in ((), *(each.count for each in own))
                like_a_raise = _like_a_raise(bet, others, values) if is_counted else 1
                stray = p.STRAY_COUNT if is_counted else p.STRAY_PATCH if can_count else p.STRAY_CHIPS
                yield signs.PutIn(bet.at - CHIPS_LAG, bet.seat, like_a_raise, stray)
        yield from (signs.PostedLate(bet.at - CHIPS_LAG, bet.seat) for bet in blinds if bet.at > self._dealt_at)
        yield from (signs.StackGone(at, seat) for seat, at in chips.stacks.gone.items())
        yield from map(signs.Splashed, chips.splashes)
        yield from (signs.Gathered(at) for at in chips.gathered if at > self._dealt_at)
        if chips.first_pot_by and not chips.push:
            yield signs.Pushed(chips.first_pot_by[0] + 0.01, frozenset(chips.first_pot_by[1:]), sure=False)
        if (push := chips.push) and push.shares and push.at > self._dealt_at:
            to = frozenset(seat for seat, share in push.shares.items() if 4 * share >= max(push.shares.values()))
            is_most = push.shares.total() >= _MOST_OF_THE_POT * push.area
            if push.is_whole or is_most:
                # A heap that is as near to three seats has come to none of them.
                sure = push.is_whole and is_most and len(to & push.between) < 3
                # The first bets may be on their way to where the pot is kept.
                first = next((at for at in chips.gathered if at > self._dealt_at), math.inf)
                sure &= not 0 <= first - push.at < _UNCOVERING
                yield signs.Pushed(push.at + 0.01, to, sure, to & push.between)

    def _is_deck(self, toss: Toss) -> bool:
        is_in_time = bool(self.table.seen_dealt) and toss.at < self._dealt_at + _DECK_DOWN
        return is_in_time and self._zones.nearest(toss.place)[0] < 2.5 * CARD_LENGTH

    def _is_burn(self, toss: Toss, streets: Collection[float]) -> bool | None:
        """With no spot marked, a card that lands alone before a street is its burn, unless a seat emptied too."""
        if spot := self._zones.burn:
            return math.dist(toss.place, spot) < CARD_LENGTH
        for last, at in pairwise([-math.inf, *sorted(streets)]):
            since = max(at - _BURN, last + _EARLY)
            before = [each for each in self._backs.tosses if since < each.at <= at + _UNCOVERING]
            if toss in before:
                left = (each.noticed for absences in self._backs.absences.values() for each in absences)
                is_alone = sum(each.fresh for each in before) <= toss.fresh
                return (is_alone and all(abs(then - toss.at) > 2 * _EARLY for then in left)) or None
        return None if self.now - toss.at < _BURN or self.table.game.has_draw else False

    def _picks_up(self, at: float) -> float:
        game = self.table.game
        if game.family.has_up_cards:
            return p.PICKS_UP_A_BOARD
        return p.PICKS_UP_MANY if game.hand_size > 3 or at - self._dealt_at < _FIRST_LOOK else p.PICKS_UP_TWO

    def _free(self, seat: Seat, at: float) -> float:
        """Whether that player had their cards in hand then. A seat that is still covered says little either way."""
        absences = self._backs.absences[seat]
        if any(
            each.noticed - _UNCOVERING <= at < each.until + _EARLY and each.since - _EARLY <= at for each in absences
        ):
            return 1
        if any(each.since <= at < each.noticed for each in absences):
            return _COVERED
        if seat not in self.table.seen_dealt and not absences:
            return 1
        return _COVERED if self._backs.in_sight.get(seat, -math.inf) < at else p.LEFT_LYING

    def _owns(self, seat: Seat, hand: Tabled) -> float:
        if hand.seat:
            return self._zones.shows_at(self._zones.spots[seat], seat) if seat is hand.seat else 0
        free = self._free(seat, hand.since)
        return round(
            (p.SHOWS_OTHER_CARDS if free == p.LEFT_LYING else free) * self._zones.shows_at(hand.place, seat), 5
        )


def _fits(absence: Absence, at: float) -> bool:
    return max(absence.since - _EARLY, absence.noticed - _UNCOVERING) <= at < min(absence.noticed + TOSS, absence.until)


def _closeness(absence: Absence, at: float) -> float:
    """From 1 for cards that come just as the seat is seen to be empty, down to 0."""
    is_then = absence.since - _EARLY <= at < absence.until
    return math.exp(-max(abs(at - absence.noticed) - _EARLY, 0) / _UNCOVERING * 1.5) if is_then else 0


def _like_a_raise(bet: Bet, others: Sequence[Bet], values: Mapping[str, int]) -> float:
    """Where the colours have no values, more of each is more. Chips that come in two lots need not be the bettor's."""

    def worth(each: Bet) -> Counter[str]:
        is_priced = all(colour in values for colour, _ in each.count)
        return +Counter({"": sum(values[colour] * n for colour, n in each.count)} if is_priced else dict(each.count))

    mine = worth(bet)
    if any(bet.sure and other.sure and mine <= worth(other) for other in others):
        return p.MISCOUNT
    if mine and any(mine == worth(other) for other in others):
        return p.LOOKS_THE_SAME
    if not (others and others[-1].count) or any(mine < worth(other) for other in others):
        return 1
    if all(mine > worth(other) for other in others) and (values or not bet.is_added):
        return 1 / (p.MISCOUNT if bet.sure and others[-1].sure else p.LOOKS_MORE)
    return 1 if bet.is_added else 1 / p.LOOKS_MORE  # Most calls are made with the same chips as the bet.
