"""One hand's play as the camera believes it: the signs so far, the histories that fit them, and when it is settled."""

import math
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from tableside.follow.events import HandSoFar, Layout, SeenMove
from tableside.follow.games.base import LASTING, GameCards, Tabled
from tableside.follow.play import chances as p
from tableside.follow.play import signs
from tableside.follow.play.audit import Audit
from tableside.follow.play.beam import Histories
from tableside.follow.play.history import NOBODY, Table
from tableside.follow.play.noticing import CHIPS_LAG, Noticing
from tableside.follow.table.chips import Bet, Chips
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import Seat
from tableside.poker.cards.deck import known
from tableside.poker.errors import Impossible
from tableside.poker.showdown.winners import showdown

QUIET = 10.0  # Seconds with nothing new, after which a doubt that the chips might have cleared up is asked about.
_SECOND_LOOK = 1.5  # Seconds in which a sign may yet be explained by another, as a burn is by its street.


class Play:
    def __init__(self, seats: Seats, cards: GameCards) -> None:
        self.seats, self.cards = seats, cards
        self.table = Table(cards.game)
        self.audit = Audit([], self._winners)
        self.settled = self.asking = self.is_pushed = self.is_cleared = self.had_begun = False
        self.has_the_pot = False  # It has gone to the likeliest winners, and to nobody else.
        self.pot_to: list[Seat] = []
        self._histories, self._best_of = Histories(self._winners), dict[frozenset[str], frozenset[str]]()
        self._layout = Layout()
        self._streets: dict[int, float] = {}  # When each came.
        self._inferred: int | None = None  # A street that only the shown hands prove, so that its time is no sign.
        self._tapped: dict[Seat, float] = {}
        self._is_new = True
        self._kinds: Counter[type] | None = None  # How many signs there are of each.
        self._news_at = -math.inf
        self._closed: list[signs.Sign] = []  # The sure folds of a settled result, which nothing later undoes.
        self._bets: list[Bet] = []
        self._blinds: list[Bet] = []

    def weigh(
        self, noticing: Noticing, chips: Chips, record: HandSoFar, out: Collection[str], *, cleared: bool
    ) -> None:
        """`out` has those who are known to have folded, apart from anything that is seen."""
        self.had_begun |= not self.audit.belief and not self._streets and self.cards.street > 0
        if self.cards.layouts[0] != self._layout:
            self._layout, self._best_of, self.audit = self.cards.layouts[0], {}, Audit([], self._winners)
        self.table, self.is_cleared, now = noticing.table, cleared, noticing.now
        seen = self._signs(noticing, chips, record, out)
        belief = self._histories.believe(self.table, [*seen, *[signs.Cleared(now)] * cleared])
        self.audit = self.audit if belief is self.audit.belief else Audit(belief, self._winners)
        # A sign may be dated well before it was noticed.
        if (kinds := Counter(map(type, seen))) != self._kinds:
            self._kinds, self._news_at = kinds, now
        quiet = now - self._news_at
        # If a street has been played since, the pot was only moved.
        since = self._streets.get(self.street, -math.inf)
        pushes = (sign for sign in seen if isinstance(sign, signs.Pushed) and sign.sure and sign.at > since)
        pushed = next((sign.to for sign in pushes), NOBODY)
        self.has_the_pot = bool(pushed) and (pushed | self.audit.best.took) & self.audit.live == self.audit.leaders
        self.settled = self._is_settled(now, quiet, pushed=bool(pushed))
        if self.settled and not self._closed:
            self._closed = [signs.Tapped(now, seat) for seat in self.table.order if seat not in self.audit.live]
        is_stuck = quiet >= QUIET and sum(chance for _, chance in self.audit.outcomes) > p.TO_REPORT
        self.asking = not self.settled and (cleared or is_stuck)
        # A pot that goes to the wrong player itself raises a doubt, and is when the table most needs telling.
        are_public = self.cards.shown.issuperset(hand for hand, _ in self.audit.best.shown)
        is_plain = self.settled or (len(self.audit.best.shown) > 1 and are_public and self.audit.sureness > p.TO_REPORT)
        if is_plain and pushed and chips.push and (cleared or now - chips.push.last_at >= 2 * _SECOND_LOOK):
            self.is_pushed = True
            self.pot_to = self.pot_to if self.pot_to and noticing.swept_at < math.inf else self._given(chips)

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
        early = {hand.id for hand in self._hands if hand.since < self._last_street_at}
        return len(early) > 1 and self.audit.all_showed(early) > 0.5

    @property
    def out(self) -> set[Seat]:
        moves = self.audit.moves(settled=self.settled) if self.table.game.family.has_betting else []
        return {move.seat for move in moves if move.kind != "chips"}

    @property
    def turning(self) -> set[Seat]:
        """Stud players who have shown, and have yet to turn up their last card."""
        partly = {hand.seat for hand in self._hands if hand.seat and not hand.is_whole}
        return set() if self.is_cleared else partly & self.seats.backs.down

    def moves(self) -> list[SeenMove]:
        bets = {(bet.at - CHIPS_LAG, bet.seat): bet for bet in self._bets}
        blinds = self._blinds if self.table.game.family.has_blinds else []
        played = {(move.at, move.seat) for move in self.audit.best.moves}  # A late blind may turn out to be a call.
        blinds = [bet for bet in blinds if (bet.at - CHIPS_LAG, bet.seat) not in played]
        posted = (bet for bet in blinds if bet.count or bet.seat in self.table.order[:2])
        moves = [self._seen(bet, 0) for bet in posted]
        for at, seat, street, kind in self.audit.moves(settled=self.settled):
            if kind == "chips":
                moves.append(self._seen(bets.get((at, seat)) or Bet(at, seat), street))
            elif kind == "fold":
                moves.append(SeenMove(seat.name, street, "fold"))
        return moves

    def mucked(self) -> list[Seat]:
        return [move.seat for move in self.audit.moves(settled=self.settled) if move.kind == "muck"]

    def _seen(self, bet: Bet, street: int) -> SeenMove:
        is_posted = bet in self._blinds and bet.seat in self.table.posted
        return SeenMove(bet.seat.name, street, "chips", bet.count, bet.sure, is_posted, bet.is_all_in)

    @property
    def _hands(self) -> list[Tabled]:
        return [hand for hand in self.cards.tabled.values() if not hand.is_tease]

    @property
    def _last_street_at(self) -> float:
        """A draw may pass unseen, so hands may be shown at any time."""
        last = max(n for n, street in enumerate(self.table.game.streets) if not street.draw or street.board)
        return self._streets.get(last, math.inf) if last else -math.inf

    def _is_settled(self, now: float, quiet: float, *, pushed: bool) -> bool:
        """Time is never the reason. It only lets a sign be explained, and a hand be turned right over."""
        audit, is_over = self.audit, self.is_cleared or pushed
        least = p.TO_SETTLE_BEFORE_THE_POT if self.table.sees_bets and not is_over else p.TO_SETTLE
        least = p.TO_SETTLE_WITH_THE_POT if self.has_the_pot else least
        if audit.sureness < (0.5 if self.settled else least) or (self.cards.dealing and not self.is_cleared):
            return False
        if self.settled or self.is_cleared:
            return True
        is_turning = self.turning or any(not hand.is_whole and now - hand.since < LASTING for hand in self._hands)
        has_paused = quiet >= _SECOND_LOOK or not (audit.best.to_show or audit.best.is_won or audit.best.mucked)
        return has_paused and not is_turning and (is_over or self.table.is_known)

    def _given(self, chips: Chips) -> list[Seat]:
        """With three hands shown there may be side pots, and the one that was seen to go may not be the main pot."""
        push, shown = chips.push, len(self.audit.best.shown)
        if not push or (shown > 2 and not push.is_accounted_for):
            return []
        # A heap hardly shrinks as the first part is taken from it.
        since = max([push.at - QUIET, *(at for at in chips.gathered if at < push.at)])
        parts = chips.came_to(since, push.at) & self.audit.leaders if shown else set()
        takers = push.shares.keys() | parts
        # Chips that came to a player who is out were only near them, or were their own.
        return [seat for seat in self.table.order if seat in (takers & self.audit.live or takers)]

    def _date_the_street(self, now: float) -> None:
        """One that was not seen to come was there before any hand was turned up."""
        cards = self.cards
        streets = self._streets = {street: at for street, at in self._streets.items() if street <= cards.street}
        if not cards.street or cards.street in streets:
            return
        was_seen = cards.dealt_at > max([cards.opened_at, *streets.values()])
        first = min((hand.since for hand in self._hands if hand.until == math.inf), default=now)
        first = max(first, *streets.values()) if streets else min(first, cards.opened_at - QUIET)
        self._inferred = (
            None if was_seen or not streets or cards.game.streets[cards.street].shows_cards else cards.street
        )
        streets[cards.street] = (cards.dealt_at if was_seen else first) - 0.02

    def _signs(self, noticing: Noticing, chips: Chips, record: HandSoFar, out: Collection[str]) -> list[signs.Sign]:
        cards, now, hands = self.cards, noticing.now, self._hands
        self._date_the_street(now)
        seats = {seat.name: seat for seat in self.table.order}
        # Those who are out at first sight, as after a restart, went before all that is seen.
        out_at, self._is_new = -math.inf if self._is_new else now, False
        self._tapped = {seat: self._tapped.get(seat, out_at) for name, seat in seats.items() if name in out}
        self._bets, self._blinds = chips.bets, noticing.blinds(chips, min(self._streets.values(), default=math.inf))
        seen = [
            *noticing.cards(self._streets, hands),
            *(signs.Dealt(at, n, cards.dealt_to(n)) for n, at in self._streets.items() if n != self._inferred),
            *(
                noticing.hand(hand, hands, self._last_street_at, seats.get(record.names.get(hand.id, "")))
                for hand in hands
            ),
            *noticing.chips(chips, self._blinds, dict(record.situation.chips)),
            *(signs.Tapped(at, seat) for seat, at in self._tapped.items()),
            *self._closed,
        ]
        return sorted(filter(noticing.is_play, seen), key=lambda sign: sign.at)

    def _winners(self, hands: frozenset[str]) -> frozenset[str]:
        """By the likeliest reading. Where the cards do not say, any of them may win."""
        if hands not in self._best_of:
            self._best_of[hands] = hands
            shown = [hand for hand in self._layout.hands if hand.id in hands]
            if len(shown) == len(hands) > 1 and all(slot.sure for hand in shown for slot in hand.slots):
                first, *others = (known(slot.card for slot in board) for board in self._layout.boards)
                held = {hand.id: known(slot.card for slot in hand.slots) for hand in shown}
                with suppress(Impossible):
                    self._best_of[hands] = frozenset(showdown(self.table.game, first, held, other_boards=others).shares)
        return self._best_of[hands]
