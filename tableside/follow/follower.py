"""Follows one hand through a camera's scenes, from its deal until the table is cleared."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tableside.follow.dealing.errors import REDEALS, Errors, Rule
from tableside.follow.dealing.players import Players
from tableside.follow.disclosure import Gate
from tableside.follow.ending import CLEARED, Ending
from tableside.follow.events import CameraEvent, Ended, HandSoFar, Seen
from tableside.follow.games.base import PAUSE, Finding, GameCards
from tableside.follow.games.flop import HoleCards
from tableside.follow.games.open_face import OpenFaceRows
from tableside.follow.games.stud import StudBoards
from tableside.follow.grouping.heaps import ON_TOP, heaps, middle
from tableside.follow.identities import Identities
from tableside.follow.play.chances import TO_REPORT
from tableside.follow.play.noticing import Noticing
from tableside.follow.play.play import QUIET, Play
from tableside.follow.report import report
from tableside.follow.resuming import as_published, first_free_number, recognised
from tableside.follow.table.changes import Arrival
from tableside.follow.table.felt import Felt
from tableside.follow.table.seats import Seats
from tableside.marks import Marks
from tableside.poker.games.game import Game
from tableside.vision.prior import given_deck
from tableside.vision.scene import Scene

__all__ = ["CLEARED", "Follower"]

_TICK = 0.7  # Seconds between looks at a table that has not changed.
_LONGEST_ROW = 10
_ANOTHER_SCALE = 1.3
_FAMILIES: dict[str, type[GameCards]] = {
    "flop": HoleCards,
    "draw": HoleCards,
    "stud": StudBoards,
    "open-face": OpenFaceRows,
}


class Follower:
    def __init__(self, felt: Felt, game: Game, marks: Marks, scene: Scene, rule: Rule, dealt_at: float | None) -> None:
        """`dealt_at` is when its deal began. Without one, only the face-up cards can begin a hand."""
        self.published: Seen | None = None
        self.interrupted, self._first_plane = False, scene.plane
        self.seats = Seats(felt, marks, scene.plane)
        self.players = Players(felt, self.seats, game, scene, dealt_at)
        self._felt, self._gate, self._identities = felt, Gate(), Identities(felt.leftovers)
        self._errors = Errors(rule, self.players, self.seats, game)
        self._set_game(game)
        self._given: object = None
        self._changed_at = self._looked_at = -math.inf

    @property
    def is_done(self) -> bool:
        return self._errors.void or self._play.settled or self._ending.swept_at < math.inf

    @property
    def played_until(self) -> float:
        """A settled hand's last move. Backs that came before it were discards and draws, and no new deal."""
        moves = self._play.audit.best.moves if self._play.settled else ()
        return max((move.at for move in moves), default=-math.inf)

    def is_next_deal(self, piles: Sequence[Sequence[Arrival]]) -> bool:
        return self._ending.is_next_deal(piles, is_published=self.published is not None, is_over=self._errors.void)

    def was_misscaled(self, scene: Scene) -> bool:
        """Until the cards' size is known, chips can pass for cards, and the seats lie at the wrong distances."""
        scales = [plane.pixels_per_mm((0, 0)) for plane in (self._first_plane, scene.plane)]
        return self.players.were_dealt and max(scales) > _ANOTHER_SCALE * min(scales)

    def look_again(self) -> None:
        self._given = None

    def resume(self, scene: Scene, record: HandSoFar) -> bool:
        """After a restart. Says whether the hand's published cards are still there."""
        self._identities = Identities(set(), first_free_number(record))
        own, seen = self._identities.own(scene, []), record.seen
        if (found := recognised(record, own)) is None:
            return False
        cards = as_published(record, own, found)
        for slot, card in found.items():
            self._identities.know(card, cards[slot])
        self.players.resume(seen)
        self._cards.restore(record, cards)
        self._cards.out = {seat for seat in self.seats.zones.spots if seat.name in (*seen.folded, *seen.mucked)}
        self._cards.redeal = any(alert.kind in REDEALS for alert in record.alerts[-1:])
        self._gate, self._errors.street = Gate([card.number for card in cards.values()]), seen.street
        self._gate.shown = {hand.id for hand in seen.layouts[0].hands if not hand.maybe_folded}
        self.published, self.interrupted = seen, True
        return True

    def follow(self, scene: Scene, record: HandSoFar, marks: Marks) -> list[CameraEvent] | None:
        """None once it is plain that these cards were no hand."""
        if not self._is_worth_a_look(scene, record, marks):
            self.seats.backs.look(scene)
            return []
        self.seats.follow(marks, scene.plane)
        if record.game != self._cards.game:
            self._change_game(record.game)
        scene, cards, deal = self._own(scene, record), self._cards, self.players.deal
        findings = self._watch(scene, record)
        if not (self.published or deal.piles or cards.is_in_play):
            return []
        is_over = self._errors.void or record.situation.over
        self._ending.watch(scene, self._gate.public, is_over=is_over, has_pot=self.players.chips.has_pot)
        if scene.at - self._ending.swept_at >= CLEARED:
            return self.end(scene, record) or None
        seen = self._seen(scene, record)
        # With the hand perhaps won, any more cards may be a rabbit hunt.
        may_be_won = cards.game.family.has_betting and self._play.audit.chance(lambda h: h.is_won) > 1 - TO_REPORT
        alerts = [] if may_be_won or record.situation.over else self._errors.alerts(findings, cards, record, self._gate)
        was_dealt = self.players.were_dealt and deal.over and len(deal.piles) > 1
        has_cards = cards.is_in_play and seen.layouts[0].slots
        is_a_hand = self.published or was_dealt or alerts or has_cards or self._play.is_pushed
        if seen == self.published or not is_a_hand:
            return [*alerts]
        self.published = seen
        return [seen, *alerts]

    def end(self, scene: Scene, record: HandSoFar, at: float = math.inf) -> list[CameraEvent]:
        """The table has been cleared, or the next hand was dealt from `at` on."""
        ending, board = self._ending, self._cards.board
        ending.swept_at = min(ending.swept_at, at, scene.at + PAUSE)
        self._felt.clear(scene, min(ending.swept_at, scene.at))
        if not self.published:
            return []
        seen = self._seen(scene, record, cleared=True)
        if misdeal := ending.is_misdeal(record, was_ruled=self._errors.void):
            seen = replace(self.published, moves=(), mucked=()) if ending.was_taken_back else self.published
        else:
            self.players.remember(seen, record)
        if len(board) == record.game.board_size > 0:
            self._felt.seating.board = scene.plane.to_fraction(middle(board))
        return [*[seen] * (seen != self.published), Ended(misdeal)]

    def _set_game(self, game: Game) -> None:
        self._cards = _FAMILIES[game.family.name](game, self.seats, self._felt.seen_from)
        self._play = Play(self.seats, self._cards)
        self._ending = Ending(self.players.deal, self._play)

    def _change_game(self, game: Game) -> None:
        if isinstance(self._cards, HoleCards) and game.board_size == self._cards.game.board_size > 0:
            self._cards.set_game(game)
        else:
            self._set_game(game)

    def _is_worth_a_look(self, scene: Scene, record: HandSoFar, marks: Marks) -> bool:
        """Whenever anything has changed, and now and then while a wait may be running out."""
        seen = scene.cards, scene.arriving, scene.hidden, scene.landings[-1:], scene.chips
        given = seen, record.game, record.situation, record.names, record.fixes, marks
        if self._felt.backs.changed or self._felt.chips.changed or given != self._given:
            self._given, self._changed_at = given, scene.at
        elif scene.at - self._looked_at < (_TICK if self._looked_at - self._changed_at < QUIET + PAUSE else QUIET):
            return False
        self._looked_at = scene.at
        return True

    def _own(self, scene: Scene, record: HandSoFar) -> Scene:
        """This hand's faces, believed as far as its deck makes them likely."""
        scene = self._identities.own(scene, self._cards.cards, self._gate.public)
        cards = [card for card in scene.cards if self.seats.zones.is_in_play(card.outline.at)]
        if not self.published and any(len(row) > _LONGEST_ROW for row in heaps(cards, ON_TOP)):
            self._identities.ignore(cards)  # A deck that is spread to be checked.
            cards = []
        return replace(scene, cards=(*given_deck(cards, record.game.deck), *self._cards.early(scene, record)))

    def _watch(self, scene: Scene, record: HandSoFar) -> list[Finding]:
        cards, due = self._cards, record.situation.street
        self.players.watch(scene, record, cards)
        findings: list[Finding] = [*self._errors.in_the_deal(scene, cards)]
        cards.dealing, cards.public, cards.shown = not self.players.deal.over, self._gate.public, self._gate.shown
        # When the betting is behind the cards, the host may rule the street premature.
        cards.redeal |= due is not None and due < cards.street
        if self._ending.swept_at == math.inf or not cards.is_cleared(scene.faces):
            findings += cards.follow(scene, record)
        self.players.seat_hands(cards)
        return [*findings, *self._errors.in_the_burns(scene, cards)]

    def _seen(self, scene: Scene, record: HandSoFar, *, cleared: bool = False) -> Seen:
        play, players, cards = self._play, self.players, self._cards
        table, earlier = players.table(record, cards), players.earlier or Seen(())
        noticing = Noticing(
            table, self.seats, self._felt.seen_from, players.deal.ended_at, scene.at, self._ending.swept_at
        )
        out = {*record.situation.folded, *earlier.folded, *earlier.mucked}
        play.weigh(noticing, players.chips, record, out, cleared=cleared)
        if play.audit.buttons and not play.settled:
            players.place_the_button(play.audit.buttons, record)
        if self.published and (self._errors.void or (record.situation.over and not play.is_won)):
            return self.published
        cards.out = set(table.order) - play.audit.live
        return replace(report(play, players, self._gate, record, scene), interrupted=self.interrupted)
