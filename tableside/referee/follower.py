"""Follows one hand through a camera's settled scenes, and publishes only what the room may see."""

from collections.abc import Collection
from dataclasses import replace

from tableside.poker.games import Game
from tableside.referee.board import FLOP, Board
from tableside.referee.burns import BurnSpot
from tableside.referee.hand import Alert, Ended, Event, Seen, Spread
from tableside.referee.plan import Plan
from tableside.referee.shown import ShownCards
from tableside.referee.spreads import Spreader, slot_of
from tableside.vision.sightings import Placed, Scene

QUIET = 8.0  # Seconds with no card moved, after which face-down cards are taken as folded.


class Follower:
    """`leftovers` are the numbers of cards that the last hand left on the table."""

    def __init__(self, game: Game, plan: Plan, scene: Scene, leftovers: Collection[int] = ()) -> None:
        self._game, self._plan, self._leftovers = game, plan, set(leftovers)
        self._spreader = Spreader(game, plan, (scene.width, scene.height))
        self._board = Board(self._spreader, scene.at)
        self._burns = BurnSpot(plan.burn)
        self._shown = ShownCards(game.hand_size)
        self._taken: tuple[tuple[Placed, ...], bool] = (), False
        self._spreads: tuple[Spread, ...] = (Spread(),)
        self._published: Seen | None = None
        self._changed_at = scene.at
        self._started = False

    def follow(self, scene: Scene, *, board_typed: bool = False) -> list[Event]:
        """`board_typed` says that the host has filled in the board's last card, which the camera may have missed."""
        self._leftovers &= {card.number for card in scene.cards}
        scene = replace(scene, cards=tuple(card for card in scene.cards if card.number not in self._leftovers))
        self._burns.watch(scene)
        events: list[Event] = []
        if (scene.cards, board_typed) != self._taken:
            self._taken, self._changed_at = (scene.cards, board_typed), scene.at
            if self._is_cleared(scene):
                return [Ended()]
            events += self._follow_board(scene)
            self._spreads = self._spread(scene, board_typed)
        seen = self._seen(scene)
        if self._started and seen != self._published:
            self._published = seen
            events.append(seen)
        return events

    def _is_cleared(self, scene: Scene) -> bool:
        if self._board.cards:
            return self._board.is_cleared(scene.faces)
        return self._started and not scene.sightings and not _is_dealt(scene.backs)

    def _follow_board(self, scene: Scene) -> list[Alert]:
        before = len(self._board.cards)
        # Once hands are shown they get pushed onto the board, and must not become part of it.
        alerts = self._board.follow(scene.faces, closed=bool(self._in_whole_hands()))
        dealt = len(self._board.cards)
        if dealt > before and self._board.dealt_in_order:
            alerts += self._burns.check([street.name for street in self._game.streets if street.board][dealt - FLOP])
        if not self._started and not dealt and _is_dealt(scene.backs):
            self._burns.note_deal(scene)
        self._started |= bool(dealt) or _is_dealt(scene.backs)
        return alerts

    def _spread(self, scene: Scene, board_typed: bool) -> tuple[Spread, ...]:
        board = self._board.cards
        bare = (Spread(tuple(map(slot_of, board))),)
        if not board or (len(board) < self._game.board_size and not board_typed):
            return bare
        shown = self._board.loose(
            self._shown.update(self._board.loose(scene.faces), scene.backs, self._in_whole_hands())
        )
        # A board that was not seen being dealt is as much in doubt as one in a photo.
        doubtful = not self._board.dealt_in_order and not self._plan.board and not board_typed
        spreads = self._spreader.spreads([*board, *shown]) if doubtful else self._spreader.spreads(shown, board)
        return spreads or bare

    def _in_whole_hands(self) -> set[str]:
        whole = [hand for hand in self._spreads[0].hands if len(hand.slots) == self._game.hand_size]
        return {slot.id for hand in whole for slot in hand.slots}

    def _seen(self, scene: Scene) -> Seen:
        shown = {hand.name for hand in self._spreads[0].hands}
        seats = {seat.name for card in scene.backs if (seat := self._spreader.seat_near(card))} - shown
        cards_down = bool(seats if self._plan.seats else scene.backs)
        more = bool(shown) and (cards_down or len(shown) == 1) and scene.at - self._changed_at < QUIET
        return Seen(self._spreads, tuple(seat.name for seat in self._plan.seats if seat.name in seats), more)


def _is_dealt(backs: list[Placed]) -> bool:
    """Face-down cards in one place are only the deck."""
    return any(card.outline.widths_to(backs[0].outline) > 2 for card in backs)
