"""When a hand's cards have left the table, when the next hand's have come, and whether it was a misdeal."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from tableside.follow.dealing.deal import Deal, rounds
from tableside.follow.events import HandSoFar
from tableside.follow.play.chances import TO_REPORT
from tableside.follow.play.play import Play
from tableside.follow.table.changes import Arrival
from tableside.follow.table.zones import PITCHED, bearing
from tableside.vision.scene import Scene

CLEARED = 5.0  # Seconds that the cards must stay away. A board that is only being slid or squared comes back sooner.
_SHUFFLE = 6.0  # Seconds, at the least.


class Ending:
    def __init__(self, deal: Deal, play: Play) -> None:
        self.swept_at = math.inf
        self._deal, self._play, self._backs, self._zones = deal, play, play.seats.backs, play.seats.zones

    @property
    def was_taken_back(self) -> bool:
        return self._play.audit.chance(lambda history: history.taken_back) > 0.5

    def watch(self, scene: Scene, public: Collection[int], *, is_over: bool, has_pot: bool) -> None:
        """An empty table may mean only that everyone has picked up their cards, or that a flop is being dealt again."""
        play, backs, cards = self._play, self._backs, self._play.cards
        history = play.audit.best if play.audit.belief else None
        holding = backs.down - cards.out
        # With no board, all that has gone may be one hand that was shown or folded, while the others play on.
        may_go_on = history and not cards.board and not holding.isdisjoint(history.to_show)
        is_over |= play.settled or bool(history and history.shown and not may_go_on)
        is_over |= play.audit.chance(lambda each: each.taken_back) > TO_REPORT
        if any(card.number in public for card in cards.cards):
            is_waiting = has_pot or len(holding) > 1 or (cards.redeal and backs.has_muck)
            is_swept = cards.is_cleared(scene.faces) and (is_over or not is_waiting)
        else:
            # In a draw game the muck may be taken to make a new stub, while every hand is held.
            muck_went = history and history.folded and backs.tosses and not (backs.has_muck or has_pot)
            is_over |= bool(muck_went and (play.is_won or not cards.game.has_draw)) or not self._deal.piles
            # Until the muck goes, the dealer may yet hunt rabbits.
            is_swept = is_over and not (holding or any(card.sure for card in scene.faces) or backs.has_whole_muck)
        self.swept_at = min(self.swept_at, scene.at) if is_swept else math.inf

    def is_next_deal(self, piles: Sequence[Sequence[Arrival]], *, is_published: bool, is_over: bool) -> bool:
        """Players also put their own cards down, and are dealt more."""
        play, dealt, in_rounds = self._play, self._deal.piles.keys(), rounds(piles) > 1
        seats = {seat for pile in piles if (seat := self._zones.seat_at(pile[0].place, PITCHED))}
        if not is_published:
            # Once a hand has left its seat, new piles are the muck and the burns.
            is_played = any(self._backs.absences[seat] for seat in dealt) and len(piles) < len(dealt)
            return not dealt or in_rounds or (len(piles) - len(seats & dealt) > 1 and not is_played)
        is_full_round = len(seats) >= max(2, len(dealt) - 1) or (not dealt and len(piles) > 1)
        if play.settled and play.cards.board and self.swept_at == math.inf:
            return is_full_round and in_rounds  # While the board lies there, beaten hands are being turned down.
        if is_over or play.settled or self.swept_at < math.inf:
            return is_full_round or (in_rounds and (len(seats) > 1 or len(piles) > 2))
        began = min(pile[0].at for pile in piles)
        bare = [each for seat in dealt for each in self._backs.absences[seat] if each.since <= began <= each.until + 1]
        # The deck may lie at one seat as it is shuffled.
        if sum(began - each.noticed >= _SHUFFLE for each in bare) >= max(len(dealt) - 1, 2):
            in_rounds |= self._is_in_packets(piles, began)
        if self.was_taken_back:
            return in_rounds and len(seats) > 1
        was_bare = 3 * len(bare) >= 2 * len(dealt) > 0
        return is_full_round and in_rounds and (was_bare or len(seats & play.cards.out) >= min(2, len(dealt) - 1))

    def _is_in_packets(self, piles: Sequence[Sequence[Arrival]], began: float) -> bool:
        """Only a deal or a draw brings cards to one empty seat after another, and a draw follows bets and discards."""
        play, come_singly = self._play, sum(map(len, piles)) >= 2 * len(piles)
        was_bet = any(move.kind == "chips" and move.at < began - _SHUFFLE for move in play.audit.best.moves)
        may_be_a_draw = (self._backs.has_muck and (was_bet or not play.table.sees_bets)) or not come_singly
        if play.cards.street or (play.cards.game.has_draw and may_be_a_draw):
            return False
        return self._go_clockwise(piles) or (self.was_taken_back and come_singly)

    def _go_clockwise(self, piles: Sequence[Sequence[Arrival]]) -> bool:
        times = [pile[0].at for pile in sorted(piles, key=lambda pile: bearing(pile[0].place, self._zones.centre))]
        return sum(later <= earlier for earlier, later in pairwise([*times, times[0]])) == 1 < len(times) - 1

    def is_misdeal(self, record: HandSoFar, *, was_ruled: bool) -> bool:
        """It was ruled so, or the deck is fouled, or every hand was taken back with none folded."""
        play, sure = self._play, Counter(slot.card for slot in record.layout.slots if slot.sure)
        if any(seen > max(record.game.deck.count(card), 1) for card, seen in sure.items() if card):
            return True
        if play.audit.best.shown or play.is_pushed or record.situation.folded or record.situation.over:
            return False
        four_card_flop = play.cards.redeal and any(alert.kind == "too-many-flop-cards" for alert in record.alerts)
        return four_card_flop or (not play.cards.street and (was_ruled or (self.was_taken_back and not play.settled)))
