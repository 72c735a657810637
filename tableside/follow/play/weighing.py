"""What makes a fold a fold.

No one sign does. Cards leave a seat to be held, and cards reach the middle as burns. So the likeliest few
histories are kept, and each sign multiplies each history by how often it would be seen there. A seat that empties
in turn as the muck grows has almost surely folded. One that then puts in chips had not, and one that is passed over
with a bet unanswered had, unless it is all in. Every sign may also be nothing, so no single one can rule a history out.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter
from typing import Literal

from tableside.follow.play import chances as p
from tableside.follow.play import signs
from tableside.follow.play.history import NEGLIGIBLE, NOBODY, TOSS, Belief, History, Move, Plain, Table, Ways
from tableside.follow.play.signs import Sign
from tableside.follow.table.zones import Seat
from tableside.poker.order import from_the_left_of

_WAYS = 4


@dataclass(frozen=True)
class Step:
    """The ways in which one sign may follow a history, each with its chance."""

    table: Table
    plain: Plain
    at: float
    winners: Callable[[frozenset[str]], frozenset[str]]

    def after(self, h: History, sign: Sign, prior: float) -> Ways:
        match sign:
            case signs.Left():
                yield from self._left(h, sign)
            case signs.Returned(seat=seat) if seat in h.live | h.cluttered | h.taken_back:
                yield p.PUTS_DOWN, h
            case signs.Returned(seat=seat):
                yield p.STRAY_BACKS, h._replace(cluttered=h.cluttered | {seat})
            case signs.Tossed():
                yield from self._tossed(h, sign, prior)
            case signs.PutIn():
                yield from self._put_in(h, sign)
            case signs.PostedLate():
                yield from self._posted_late(h, sign)
            case signs.StackGone() | signs.Unread():
                yield 1, h
            case signs.Splashed():
                yield from self._splashed(h)
            case signs.Gathered():
                yield from self._gathered(h)
            case signs.Dealt():
                yield from self._dealt(h, sign)
            case signs.TurnedUp():
                yield from self._turned_up(h, sign)
            case signs.Tapped(seat=seat):
                out = self._out(h, seat, "muck" if h.shown else "fold")._replace(last=seat)
                yield 1, out if seat in h.live and not h.is_won else h
            case signs.Pushed():
                yield from self._pushed(h, sign)
            case signs.Cleared():
                yield from self._cleared(h)

    # Cards

    def _left(self, h: History, sign: signs.Left) -> Ways:
        if h.is_won or sign.seat not in h.to_show:
            tidies = p.SWEEPS if sign.with_another and h.taken_back else p.TIDIES
            yield tidies, h._replace(tossed=self.at) if sign.tossed and h.is_won else h
            return
        yield sign.picks_up * (p.COINCIDENCE if sign.tossed and not self.table.game.has_discards else 1), h
        for chance, new in self._gives_up(h, sign.seat):
            yield (
                chance * (1 if sign.tossed else p.UNSEEN_TOSS),
                new._replace(tossed=self.at if sign.tossed else h.tossed),
            )

    def _tossed(self, h: History, sign: signs.Tossed, prior: float) -> Ways:
        landed = h._replace(tossed=-math.inf)
        if h.tossed > -math.inf or sign.is_dealers:
            yield from self._burnt(landed) if sign.is_dealers else [(1, landed)]
        elif h.is_won or not h.to_show:
            yield p.TIDIES, h
        else:
            # The dealer burns, and players discard, only once the betting is over.
            burns = (
                p.BURNS * (not self._is_last(h) and sign.is_dealers is None) + p.DISCARDS * self.table.game.has_discards
            )
            closed = sum(chance for chance, _ in self._passing(h, self._round(h))) if h.owing else 1
            unseen_players = p.FOLD * (not self.table.is_known)
            yield (p.STRAY_TOSS if sign.fresh else p.MOVED_MUCK) + burns * closed + unseen_players, h
        if not h.is_won and (sign.fresh or h.tossed == -math.inf):
            holders = h.to_show.difference(seat for hand, seat in h.turned_up if hand in sign.beside)
            for seat, free in sign.sources:
                if seat in holders and prior * free > 100 * NEGLIGIBLE:
                    together = p.UNSEEN_TOSS if h.tossed > -math.inf or sign.is_dealers else 1
                    likely = free * together * (1 if sign.fresh else p.ADDS_NOTHING)
                    yield from ((chance * likely, new) for chance, new in self._gives_up(landed, seat))

    def _burnt(self, h: History) -> Ways:
        goes_on = [] if h.awaits_burn else list(self._next_unseen(h))
        yield from goes_on
        yield p.MOVED_MUCK if goes_on and not h.owing else 1, h._replace(awaits_burn=False)

    def _gives_up(self, h: History, seat: Seat, *, face_up: bool = False) -> Ways:
        if len(h.live) < 2:
            return
        if h.shown:
            if not (face_up or seat in h.paid):
                yield p.MUCK * (p.STRAY_BACKS if seat in self.plain.unread else 1), self._out(h, seat, "muck")
            return
        for chance, new in self._turn_of(h, seat):
            chance *= p.CHIPS_ELSEWHERE if seat in self.plain.all_in else 1
            if seat in new.owing:
                yield chance * p.FOLD, self._out(new, seat, "fold")
            elif face_up:  # Nobody does that but to a bet, which must then have been missed.
                yield chance * p.FREE_FOLD * p.BET, self._out(new, seat, "fold")
            elif not self.table.sees_bets:
                yield chance * p.FOLD, self._out(new, seat, "fold")
            else:
                yield chance * p.FREE_FOLD, self._out(new, seat, "fold")

    def _turned_up(self, h: History, sign: signs.TurnedUp) -> Ways:
        is_all_in = len(h.live - self.plain.all_in) < 2 <= len(h.live)
        show = p.SHOW * (p.TAKES_IT_BACK if sign.withdrawn else 1)
        if sign.is_half:
            show *= p.HALF_A_LATER_HAND if h.shown else p.HALF_A_HAND
        if sign.withdrawn or not (h.shown or is_all_in):
            unseen = (len(self.table.game.streets) - 1 - h.street) * self.table.sees_bets
            show *= p.CHECKED_ROUND**unseen if self._is_last(h) else p.EARLY_SHOW
        peek = p.SHOWS_A_NEIGHBOUR * p.LEAVES_IT_UP ** (sign.lasted + bool(h.shown))
        if not sign.vouched:
            yield sign.stray, h
            yield p.STRAY_FACES * show, h._replace(shown=h.shown | {(sign.hand, None)})
        emptied = dict(sign.emptied)
        showing = {seat for hand, seat in h.shown | h.turned_up if hand in sign.beside}
        for seat, here in sign.owners:
            if seat in showing and not sign.vouched:  # Nobody has two hands.
                continue
            mine = {(sign.hand, seat)}
            if seat in h.to_show:
                # Faces that appear as a seat empties are that seat's, and explain why it did.
                here *= 1 + emptied.get(seat, 0) / (p.TIDIES if h.is_won else sign.picks_up)
            elif seat not in h.live and all(move.at < self.at - TOSS for move in h.moves if move.seat is seat):
                here *= 1 + emptied.get(seat, 0) / p.TIDIES
            aside = h._replace(turned_up=h.turned_up | mine)
            again = frozenset(each for each in h.shown if each[1] is not seat) | mine
            if sign.vouched:
                yield (1 if seat in h.live else p.MISAWARDED), self._back_in(h, seat)._replace(shown=again)
            elif seat not in h.dealt_in and not (h.is_won or h.taken_back):
                # They may be from the muck. Or the deal to that seat was missed, and its bets with it.
                yield here * p.UNSEEN_DEAL, aside
                yield here * p.UNSEEN_DEAL * show, self._back_in(h, seat)._replace(shown=again)
            elif seat not in h.live or h.is_won:
                too_soon = p.BEFORE_THE_END if h.to_show and not h.is_won else self._before_the_push
                yield here * (p.SHOWS_AFTER_WINNING if seat in h.live else too_soon * p.SHOWS_AFTER_FOLDING), aside
            elif seat not in h.to_show:
                yield here * p.UNSEEN_SHOW, h._replace(shown=again)
            else:
                yield here * peek, aside
                is_next = seat is next(each for each in self._round(h) if each in h.to_show)
                # The last to bet shows first, and not a player who has yet to call.
                is_first = seat not in h.owing - self.plain.all_in and (is_all_in or h.bettor in (None, seat))
                in_turn = is_next if h.shown else is_first
                for chance, new in self._passing(h, self._round(h), stays=seat):
                    if new.is_won:
                        yield here * chance * p.SHOWS_AFTER_WINNING, new._replace(turned_up=aside.turned_up)
                    else:
                        chance *= 1 if in_turn else p.SHOWS_OUT_OF_TURN
                        yield here * show * chance, new._replace(shown=again, last=seat)
                face_up = p.FACE_UP * (p.WITH_OTHERS_IN if len(h.live) > 2 else 1)
                face_up = p.FACE_UP_TOO if any(other in h.folded for _, other in h.turned_up) else face_up
                for chance, new in self._gives_up(aside, seat, face_up=True):
                    yield here * face_up * chance, new._replace(tossed=self.at)

    # Chips

    def _put_in(self, h: History, sign: signs.PutIn) -> Ways:
        seat = sign.seat
        is_done = (seat in h.live and (h.is_won or not h.to_show)) or seat in h.taken_back & self.plain.away
        took = h._replace(took=h.took | {seat}) if is_done and h.shown else h
        yield p.TIDIES / 4 if is_done else sign.stray, took
        if h.is_won or seat not in h.live:
            return

        def moved(new: History, *, raises: bool = False) -> History:
            moves = *new.moves, Move(self.at, seat, new.street, "chips")
            owing, bettor = (new.live, seat) if raises else (new.owing, new.bettor)
            return new._replace(
                owing=owing - {seat}, passed=new.passed - {seat}, bettor=bettor, moves=moves, awaits_burn=False
            )

        is_late = seat in h.passed and any(move.kind == "chips" and move.street == h.street for move in h.moves)
        if is_late or (seat is h.last and h.moves[-1:] and h.moves[-1].seat is seat):
            yield p.UNSEEN_CHIPS * 2, moved(h)  # The rest of a bet, or a call that was first only spoken.
        if h.shown:
            return
        for chance, new in self._turn_of(h, seat):
            if seat in new.owing:
                yield chance * p.CALL * min(1 / sign.like_a_raise, 1), moved(new)
                yield chance * p.RAISE * min(sign.like_a_raise, 1), moved(new, raises=True)
            else:
                yield chance * p.BET * (p.UNSEEN_CHIPS if new.has_put_in(seat) else 1), moved(new, raises=True)
        for chance, new in self._next_unseen(h) if h.has_put_in(seat) and not h.owing else ():
            yield chance * p.UNSEEN_STREET * p.BET, moved(new._replace(last=seat), raises=True)

    def _posted_late(self, h: History, sign: signs.PostedLate) -> Ways:
        """It was taken for a blind by the likeliest button, and must not vouch for that against another."""
        dealt = [seat for seat in from_the_left_of(h.button, self.table.order) if seat in h.live | h.folded]
        if h.button and sign.seat in dealt[2:]:
            yield from self._put_in(h, signs.PutIn(sign.at, sign.seat, 1, p.STRAY_CHIPS))
        else:
            yield p.POSTS_LATE * (p.POSTS_AFTER_FOLDING if sign.seat in h.folded else 1), h

    def _splashed(self, h: History) -> Ways:
        yield p.STRAY_CHIPS, h
        for seat in () if h.is_won else [seat for seat in self._round(h) if seat in h.owing][:2]:
            for chance, new in self._turn_of(h, seat):
                move = Move(self.at, seat, new.street, "chips")
                yield chance * p.SPLASH, new._replace(owing=new.owing - {seat}, moves=(*new.moves, move))

    def _gathered(self, h: History) -> Ways:
        yield p.GATHERS if h.is_won or h.taken_back else p.STRAY_CHIPS, h
        for chance, new in () if h.is_won or h.taken_back else self._passing(h, self._round(h)):
            # The last street's bets may be seen to go only after this street has come.
            goes_on = self._may_go_on(new) and (not h.street or any(map(h.has_put_in, self.table.order)))
            gathered = new.on_street(new.street + 1) if goes_on else new._replace(last=new.button)
            yield chance * p.GATHERS, gathered._replace(awaits_burn=goes_on)

    def _next_unseen(self, h: History) -> Ways:
        for chance, new in self._passing(h, self._round(h)) if self._may_go_on(h) and not h.shown else ():
            if not new.is_won:
                yield chance, new.on_street(new.street + 1)

    def _may_go_on(self, h: History) -> bool:
        """A draw shows no card, and nor does stud's last. Only the burn and the chips tell that round from the last."""
        return not h.is_won and any(not each.shows_cards for each in self.table.game.streets[h.street + 1 :][:1])

    def _dealt(self, h: History, sign: signs.Dealt) -> Ways:
        for chance, new in [(1, h)] if h.is_won else self._passing(h, self._round(h)):
            chance *= p.STRAY_UP_CARD ** len(sign.to - new.live)
            if new.is_won or new.taken_back:
                # A street of stud goes to two players, so one rabbit makes the next no likelier.
                goes_on = new.has_rabbits and not self.table.game.family.has_up_cards
                rabbit = p.DEALS if goes_on else p.RABBIT * self._before_the_push
                yield chance * (p.RABBIT_AFTER_A_MISDEAL if new.taken_back else rabbit), new._replace(has_rabbits=True)
                continue
            holders = len(new.to_show & self.plain.away) * bool(self.table.seen_dealt and self.table.game.hand_size < 4)
            waits = p.CHECK if new.shown and new.to_show else 1
            chance *= p.DEALS * waits * p.HOLDS_THROUGH_A_STREET**holders
            yield chance, new.on_street(sign.street)._replace(tossed=-math.inf)

    # The end

    def _pushed(self, h: History, sign: signs.Pushed) -> Ways:
        yield p.FALSE_PUSH if sign.sure and not h.taken_back else p.UNSURE_PUSH, h
        owners = {seat for _, seat in h.shown}
        if h.is_won:
            is_shared = not sign.to - sign.between <= h.live
            chance = p.MISAWARDED / 10 if h.live.isdisjoint(sign.to) else p.UNSURE_PUSH if is_shared else 1
            yield chance * (p.BEFORE_THE_PUSH if h.has_rabbits else 1), h
        elif not sign.to.isdisjoint(owners):
            best = self.winners(frozenset(hand for hand, _ in h.shown))
            paid = [seat in sign.to | h.took for hand, seat in h.shown if hand in best]
            right = 1 if all(paid) else p.UNSEEN_SHARE if any(paid) else p.MISAWARDED
            chance, new = self._rest_muck(h)
            yield chance * right * (1 if sign.to - sign.between <= owners else p.UNSURE_PUSH), new
            if unseen := sign.to & (new.mucked - h.mucked):
                yield self._unseen_show(h), h._replace(paid=unseen)
        else:
            for seat in sign.to & h.live:
                chance, new = self._rest_fold(h, seat)
                yield chance * (p.UNSEEN_SHOW if h.shown else 1) / len(sign.to), new._replace(shown=frozenset())
                if h.shown:
                    yield self._unseen_show(h) / len(sign.to), h._replace(paid=frozenset({seat}))

    def _cleared(self, h: History) -> Ways:
        if h.is_won or h.paid or not h.to_show:
            # Every other way leaves a pot, which would mostly have been seen to go.
            yield 1 / p.UNSEEN_PUSH if h.taken_back and self.table.sees_bets and not self.plain.is_pushed else 1, h
            return
        if h.shown:
            chance, new = self._rest_muck(h)
            yield from ((chance, new), (chance * self._unseen_show(h), h))
        else:
            yield p.UNSEEN_SHOW * p.UNSEEN_FOLD, h
            yield from (self._rest_fold(h, seat) for seat in self.table.order if seat in h.live)

    def _unseen_show(self, h: History) -> float:
        if not h.to_show.isdisjoint(self.plain.unread):
            return p.SHOW
        have_backs = h.to_show.isdisjoint(self.plain.away) and not self.table.game.family.has_up_cards
        return p.UNSEEN_SHOW * (p.BACKS_STAY if have_backs else 1)

    def _rest_muck(self, h: History) -> tuple[float, History]:
        """A beaten player often leaves their cards for the dealer, but not face up."""
        left_up = {(hand, seat) for hand, seat in h.turned_up if seat in h.to_show and hand in self.plain.left_up}
        h = h._replace(shown=h.shown | left_up, turned_up=h.turned_up - left_up)
        rest = [seat for seat in self.table.order if seat in h.to_show]
        for seat in rest:
            h = self._out(h, seat, "muck")
        return p.MUCK ** len(rest), h

    def _rest_fold(self, h: History, winner: Seat) -> tuple[float, History]:
        chance = 1.0
        for seat in self._round(h):
            if seat is not winner:
                facing = seat in h.owing or not self.table.sees_bets
                chance *= p.UNSEEN_FOLD * (1 + (seat in self.plain.away)) * (1 if facing else p.FREE_FOLD)
                chance *= p.BOARD_STAYS_UP if self.table.game.family.has_up_cards and seat not in self.plain.away else 1
                chance *= p.CHIPS_ELSEWHERE if seat in self.plain.all_in else 1
                h = self._out(h, seat, "fold")
        return chance, h

    @property
    def _before_the_push(self) -> float:
        return p.BEFORE_THE_PUSH if self.table.sees_bets and not self.plain.is_pushed else 1

    # Whose turn it is

    def _is_last(self, h: History) -> bool:
        """Whether hands may be shown now. A draw game's streets can pass unseen, and so can stud's last card."""
        game = self.table.game
        return not any(street.shows_cards for street in game.streets[h.street + 1 :])

    def _round(self, h: History) -> list[Seat]:
        return [seat for seat in from_the_left_of(h.last, self.table.order) if seat in h.live]

    def _turn_of(self, h: History, seat: Seat) -> Ways:
        if h.last is None or not self.table.sees_bets:
            yield 1, h._replace(last=seat)
            return
        before = (after := self._round(h))[: after.index(seat)]
        yield from ((chance, new._replace(last=seat)) for chance, new in self._passing(h, before) if not new.is_won)
        if before:
            yield p.OUT_OF_TURN, h

    def _passing(self, h: History, seats: Sequence[Seat], stays: Seat | None = None) -> Belief:
        """The action goes by these players with nothing seen. Each checked, is all in, or made an unseen move."""
        ways, is_closing = [(1.0, h)], len(seats) == len(h.live)
        for seat in seats:
            if seat in self.plain.all_in:
                ways = [(chance, each._replace(owing=each.owing - {seat})) for chance, each in ways]
                continue
            if seat not in h.owing:
                ways = ways if is_closing else [(chance * p.CHECK, each) for chance, each in ways]
                continue
            again = p.STILL_UNSEEN if seat in self.table.with_stacks else p.STILL_ALL_IN
            unseen = again if seat in h.passed else p.UNSEEN_CHIPS
            folds = 0 if seat is stays else p.UNSEEN_FOLD if seat in self.plain.away else p.LEFT_LYING
            ways = [
                *((c * unseen, e._replace(owing=e.owing - {seat}, passed=e.passed | {seat})) for c, e in ways),
                *((c * folds, self._out(e, seat, "fold")) for c, e in ways if folds and not e.is_won),
            ]
            ways = nlargest(_WAYS, ways, key=itemgetter(0))
        if is_closing and len(h.owing) > 1 and all(move.kind != "chips" for move in h.moves):
            ways.append((p.UNSEEN_BETTING, h._replace(owing=NOBODY)))
        return ways

    def _out(self, h: History, seat: Seat, kind: Literal["fold", "muck"]) -> History:
        folded, mucked = (h.folded | {seat}, h.mucked) if kind == "fold" else (h.folded, h.mucked | {seat})
        live, moves = h.live - {seat}, (*h.moves, Move(self.at, seat, h.street, kind))
        return h._replace(
            live=live, folded=folded, mucked=mucked, owing=h.owing & live, passed=h.passed & live, moves=moves
        )

    def _back_in(self, h: History, seat: Seat) -> History:
        moves = tuple(move for move in h.moves if move.seat is not seat or move.kind == "chips")
        return h._replace(live=h.live | {seat}, folded=h.folded - {seat}, mucked=h.mucked - {seat}, moves=moves)
