"""Plays the camera's folds and chips through the rules, turn by turn, from where the taps left off."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from tableside.errors import TablesideError
from tableside.follow.events import SeenMove
from tableside.poker.engine.betting import bet_range
from tableside.poker.engine.state import Hand, Seat
from tableside.referee.bets.raises import Wager
from tableside.referee.bets.wagers import Wagers
from tableside.referee.hand.action import Action
from tableside.referee.hand.events import Moved, Unseen


class Rounds:
    """`action` has the moves that are settled, and `seen` all the camera's that nobody has taken back."""

    def __init__(self, action: Action, seen: Sequence[SeenMove]) -> None:
        self._action, self._seen, self._cards = action, seen, action.dealt
        self._played = action.played
        # A camera that sees no chips knows nothing of what was checked or called.
        self._sees_chips = any(move.kind == "chips" for move in seen)
        self._shown = {hand.name for hand in self._cards.shown_down} - action.gave_up
        self._is_shown_down = bool(self._shown or action.seen.mucked or action.seen.all_in)
        self._wagers, self._street = Wagers(action, seen, self._shown), -1
        self._waiting: list[Wager] = []  # Those of that street which are still to be entered.
        self._counts: set[int] = set()  # What they were counted as.

    def moves(self) -> Iterator[Moved]:
        """They stop at the first turn of which nothing is known, or that the engine refuses."""
        engine = self._action.engine
        with suppress(TablesideError):
            if engine and (straddle := self._straddle(engine.after(self._played))):
                engine.check(self._played, straddle)
                self._played += (straddle,)
                yield straddle
        with suppress(TablesideError):
            while engine and (move := self._next(engine.after(self._played))):
                engine.after(self._played, strictly=move)
                self._played += (move,)
                yield move

    def _straddle(self, hand: Hand) -> Moved | None:
        if self._played or not hand.game.family.has_blinds or hand.phase != "betting" or len(hand.seats) < 3:
            return None
        player = hand.round.queue[0]
        posted = any(move.is_posted and move.player == player for move in self._seen)
        return (
            Moved(player, "straddle", by="camera") if posted and all(p.player != player for p in hand.posts) else None
        )

    def _next(self, hand: Hand) -> Moved | None:
        street = hand.street_index
        if hand.phase == "betting":
            if street != self._street:
                self._street = street
                self._waiting = self._wagers.waiting(hand, self._played, is_past=self._has_gone_past(street))
                self._counts = {wager.amount for wager in self._waiting if self._vouches(wager)}
            return self._bet(hand, self._to_act(hand))
        if hand.phase == "showdown":
            gone = (*(move.player for move in self._seen if move.kind == "fold"), *self._action.seen_mucks)
            name = next((name for name in gone if name not in self._shown and hand.seat(name).is_live), None)
            return Moved(name, "muck", street=street, by="camera") if name else None
        if hand.phase == "over" or not self._sees_chips:
            return None
        task = hand.tasks[0]
        if task.kind == "discard" and (self._has_gone_past(street) or any(m.street == street for m in self._seen)):
            return Moved(task.player, "draw", street=street, by="implied", sure=False)
        if task.kind == "buy-up" and self._cards.street >= street:
            bought = task.player in self._cards.seen.last_up
            return Moved(task.player, "buy-up" if bought else "take-down", street=street, by="implied")
        return None

    def _has_gone_past(self, street: int) -> bool:
        return self._cards.street > street or self._went_on(street)

    def _went_on(self, street: int) -> bool:
        """By what the players did, whatever the dealer did."""
        return self._is_shown_down or any(move.street > street for move in self._seen)

    def _to_act(self, hand: Hand) -> Seat:
        now, first = hand.round, next((wager.player for wager in self._waiting), None)
        may_open = not now.started and now.openers[1:] and first in now.openers and first in now.queue
        return hand.seat(first if first and may_open else now.queue[0])

    def _bet(self, hand: Hand, seat: Seat) -> Moved | None:
        owes = max(hand.round.bet, hand.round.bring_in) > seat.bet
        mine = next((wager for wager in self._waiting if wager.player == seat.name), None)
        # With nothing to call, a player whose chips came after another's had checked.
        if mine and (owes or all(wager.folds for wager in self._waiting[: self._waiting.index(mine)])):
            later = [wager for wager in self._waiting[self._waiting.index(mine) + 1 :] if not wager.folds]
            self._waiting.remove(mine)
            if mine.folds:
                return Moved(seat.name, "fold", street=self._street, by="camera")
            if mine.is_seen:
                return self._as_all_in(self._put_in(hand, seat, mine, later), mine, hand)
            if mine.raises and Unseen(seat.name, self._street, "implied") not in self._action.events:
                return replace(self._put_in(hand, seat, mine, later), by="implied")
        if not self._sees_chips or Unseen(seat.name, self._street, "implied") in self._action.events:
            return None
        return self._unseen_call(hand, seat) if owes else self._unseen_check(seat)

    def _unseen_check(self, seat: Seat) -> Moved | None:
        street = self._street
        if self._action.seen.all_in and not self._action.is_tracked and self._seen[-1].street < street:
            return None
        # Where the others tapped their checks, a street alone may have come too soon, which is asked.
        is_tapped = any(move.by == "tap" and move.street == street for move in self._action.moves)
        is_passed = self._went_on(street) if is_tapped and self._action.is_tracked else self._has_gone_past(street)
        return Moved(seat.name, "check", street=street, by="implied") if self._waiting or is_passed else None

    def _unseen_call(self, hand: Hand, seat: Seat) -> Moved | None:
        """A player who faced a bet, and was passed over."""
        street = self._street
        later = [move for move in self._seen if move.street > street]
        if any(move.player == seat.name for move in takewhile(lambda move: move.kind == "fold", later)):
            return Moved(seat.name, "fold", street=street, by="camera")  # The cards only left late.
        played_on = any(move.player == seat.name and move.kind == "chips" for move in later)
        # On the last street, a hand that is turned up facing a bet may be a fold.
        sure = played_on or (seat.name in self._shown and street + 1 < len(hand.game.streets))
        bets_went_on = any(not wager.folds for wager in self._waiting) or any(m.kind == "chips" for m in later)
        # A street alone may have come too soon, which is asked where there is money on it.
        is_passed = self._is_shown_down if self._action.is_tracked else self._has_gone_past(street)
        if not (sure or bets_went_on or is_passed):
            return None
        return Moved(seat.name, "bring-in" if hand.round.bring_in else "call", street=street, by="implied", sure=sure)

    def _put_in(self, hand: Hand, seat: Seat, wager: Wager, later: Sequence[Wager]) -> Moved:
        now = hand.round
        call = Moved(seat.name, "bring-in" if now.bring_in else "call", street=self._street, by="camera")
        if seat.reach <= max(now.bet, now.bring_in) or all(o.reach <= now.bet for o in hand.live if o is not seat):
            return call
        legal, chip = bet_range(hand, seat), hand.stakes.chip
        # A guess stays under the next raise that was counted.
        most = min(
            (other.amount - chip * bool(other.raises) for other in later if other.sure and other.amount),
            default=seat.reach,
        )
        if now.bring_in:
            least = max(now.bet, now.bring_in) + 1 if wager.sure else legal.least
            if not least <= wager.amount <= max(most, wager.amount * wager.sure):
                return call
        elif not wager.raises and now.bet > seat.bet:
            return replace(call, sure=self._is_sure_call(hand, wager))
        to, sure = self._amount(hand, wager, later)
        sure &= not wager.is_in_doubt
        is_over_a_guess = any(isinstance(m, Moved) and m.street == self._street and not m.sure for m in self._played)
        if legal.least == legal.most and not wager.is_said:
            to, sure = legal.least, not wager.is_in_doubt
        elif not self._action.is_tracked:
            # Less than the least bet is likelier to be the top of a stack.
            is_odd = to < legal.least and self._action.knows_stakes
            sure &= not is_odd or wager.is_said or wager.is_all_in or is_over_a_guess
        elif not wager.is_said:
            sure &= legal.nearest(to) == to or (is_over_a_guess and to < legal.least)
            if self._action.seen.all_in and self._is_last(later):
                sure &= any(to >= other.reach for other in hand.live if other.can_bet)  # Or nobody would be all in.
        if sure and now.bet < to <= seat.reach and not to % chip:
            return replace(call, move="bet", amount=to)
        guess = legal.nearest(to - to % chip)
        guess = guess if guess <= most or wager.sure else min(legal.least, most - most % chip)
        return replace(call, move="bet", amount=guess, sure=False) if guess > now.bet else replace(call, sure=False)

    def _as_all_in(self, move: Moved, wager: Wager, hand: Hand) -> Moved:
        """Where the stacks are not tracked, the engine has to be told."""
        if self._action.is_tracked or not wager.is_all_in or move.move == "bring-in":
            return move
        if move.move == "bet":
            return replace(move, is_all_in=True)
        bet, has = hand.round.bet, hand.seat(move.player).bet
        to = wager.amount if has < wager.amount < bet and not wager.amount % hand.stakes.chip else bet
        return replace(move, amount=to, sure=wager.sure and to == wager.amount, is_all_in=True)

    def _vouches(self, wager: Wager) -> bool:
        """Whether its count may confirm a call. With money tracked the host agrees the pot, so any will do."""
        return wager.sure or self._action.is_tracked

    def _is_sure_call(self, hand: Hand, wager: Wager) -> bool:
        if not self._street and not hand.round.raised and not hand.round.completing:
            # A raise whose call by the big blind was missed looks like a round of limps.
            return not wager.is_in_doubt and hand.round.bet in self._counts
        # With no stacks known, fewer chips may be all that the player had.
        is_short = wager.sure and wager.amount < hand.round.bet and not self._action.is_tracked
        return not wager.is_in_doubt and not (is_short and self._may_be_all_in(wager.player))

    def _may_be_all_in(self, player: str) -> bool:
        last = next(move for move in reversed(self._seen) if move.player == player)
        return last.kind == "chips" and last.street <= self._street and last.is_all_in is not False

    def _is_last(self, later: Sequence[Wager]) -> bool:
        return self._seen[-1].street == self._street and not any(wager.raises for wager in later)

    def _amount(self, hand: Hand, wager: Wager, later: Sequence[Wager]) -> tuple[int, bool]:
        """A call matches the bet unless it is all in, so the counts check one another. A miscount is mostly too low."""
        calls = [call for call in takewhile(lambda other: not other.raises, later) if call.is_seen]
        counted = [wager, *(call for call in calls if not call.is_all_in or call.amount >= wager.amount > 0)]
        most = max((each.amount for each in counted if each.sure), default=0)
        if said := next((each for each in counted if each.is_said), None):
            return said.amount, True
        if most:
            votes = Counter(each.amount for each in counted)
            if any(amount > most and times > 1 for amount, times in votes.items()):
                return max(votes, key=lambda amount: (votes[amount] > 1, amount)), False
            is_agreed = votes[most] > 1 or (wager.is_all_in and most == hand.seat(wager.player).reach)
            # The bettor's count will do, unless another gainsays it. With money tracked, any higher one does.
            is_closed, is_higher = self._has_gone_past(self._street), max(votes) > most
            is_alone = all(each.amount == most for each in counted if each.sure) or not is_closed
            will_do = is_alone and not (self._action.is_tracked and is_closed and is_higher)
            return most, is_agreed or (wager.sure and wager.amount == most and will_do)
        following = next((each.amount for each in takewhile(lambda each: not each.raises, later) if each.sure), 0)
        return following if following and not 0 < 2 * wager.amount <= following else wager.amount, False
