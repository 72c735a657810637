"""Follows one hand through a camera's settled scenes, and publishes only what the room may see."""

import math
from collections.abc import Collection

from tableside.poker.games import Game
from tableside.referee.board import FLOP, Board
from tableside.referee.hand import Alert, Ended, Event, Seen, Spread
from tableside.referee.plan import Plan
from tableside.referee.spreads import Spreader, slot_of
from tableside.vision.sightings import Placed, Scene

QUIET = 8.0  # Seconds with no card moved, after which face-down cards are taken as folded.


class Follower:
    """`leftovers` are the numbers of cards that the last hand left on the table."""

    def __init__(self, game: Game, plan: Plan, scene: Scene, leftovers: Collection[int] = ()) -> None:
        self._game, self._plan, self._leftovers = game, plan, set(leftovers)
        self._spreader = Spreader(game, plan, (scene.width, scene.height))
        self._board = Board(self._spreader, scene.at)
        self._shown: dict[int, Placed] = {}
        self._cards: tuple[Placed, ...] = ()
        self._spreads: tuple[Spread, ...] = (Spread(),)
        self._published: Seen | None = None
        self._changed_at = scene.at
        self._burnt = True
        self._board_typed = False
        self.started = False

    def follow(self, scene: Scene, *, board_typed: bool = False) -> list[Event]:
        """`board_typed` says that the host has filled in the board's last card, which the camera may have missed."""
        self._leftovers &= {card.number for card in scene.cards}
        cards = tuple(card for card in scene.cards if card.number not in self._leftovers)
        faces, backs = [card for card in cards if card.face_up], [card for card in cards if not card.face_up]
        events: list[Event] = []
        self._watch_burn(scene)
        if (cards, board_typed) != (self._cards, self._board_typed):
            self._cards, self._board_typed, self._changed_at = cards, board_typed, scene.at
            if self._board.is_cleared(faces) or (
                self.started and not self._board.cards and not faces and _piles(backs) < 2
            ):
                return [Ended()]
            before = len(self._board.cards)
            events += self._board.follow(faces)
            events += self._check_burn(before)
            self._spreads = self._spread(faces, backs)
            if not self.started and not self._board.cards and _piles(backs) >= 2:
                self._burnt = any(self._at_burn(card.outline.x, card.outline.y, scene) for card in backs)
            self.started |= bool(self._board.cards) or _piles(backs) >= 2
        seen = self._seen(backs, quiet=scene.at - self._changed_at >= QUIET)
        if self.started and seen != self._published:
            self._published = seen
            events.append(seen)
        return events

    def _spread(self, faces: list[Placed], backs: list[Placed]) -> tuple[Spread, ...]:
        board = self._board.cards
        bare = (Spread(tuple(map(slot_of, board))),)
        if not board or (len(board) < self._game.board_size and not self._board_typed):
            return bare
        self._remember(faces, backs)
        shown = list(self._shown.values())
        # A board that was not seen being dealt is as much in doubt as one in a photo.
        doubtful = not self._board.dealt_in_order and not self._plan.board and not self._board_typed
        spreads = self._spreader.spreads([*board, *shown]) if doubtful else self._spreader.spreads(shown, board)
        return spreads or bare

    def _remember(self, faces: list[Placed], backs: list[Placed]) -> None:
        """A hand once shown stays shown where it lay, though it is pushed about or mucked."""
        board, now = {card.number for card in self._board.cards}, {card.number: card for card in faces}
        whole = {
            slot.id for hand in self._spreads[0].hands if len(hand.slots) == self._game.hand_size for slot in hand.slots
        }
        for card in faces:
            kept = self._shown.get(card.number)
            moved = kept and slot_of(kept).id in whole and kept.outline.widths_to(card.outline) > 0.3
            if not moved or not slot_of(self._shown[card.number]).sure:
                self._shown[card.number] = card
        names = {card.sighting.card for card in faces if card.sighting}
        for number, card in list(self._shown.items()):
            lifted = number not in now and (not slot_of(card).sure or slot_of(card).card in names)
            again = number not in now and any(self._stands_for(other, card) for other in faces)
            # A player who turns over part of a hand, and leaves the rest face down beside it, has not shown it.
            teaser = slot_of(card).id not in whole and any(
                back.outline.widths_to(card.outline) < 1.25 for back in backs
            )
            if (
                number in board
                or (lifted and (again or slot_of(card).id not in whole))
                or (teaser and not self._completes(card, faces))
            ):
                del self._shown[number]

    def _stands_for(self, other: Placed, card: Placed) -> bool:
        """Whether `other` is a later look at a card that has left its place."""
        same = slot_of(other).card == slot_of(card).card or other.outline.widths_to(card.outline) < 0.35
        return same and other.since > card.since

    def _completes(self, card: Placed, faces: list[Placed]) -> bool:
        size, board = self._game.hand_size, {card.number for card in self._board.cards}
        near = [
            other for other in faces if other.number not in board and other.outline.widths_to(card.outline) < 1.3 * size
        ]
        return len(near) >= size

    def _seen(self, backs: list[Placed], *, quiet: bool) -> Seen:
        seats = {seat.name for card in backs if (seat := self._spreader.seat_near(card))}
        seats -= {hand.name for hand in self._spreads[0].hands}
        hands = len(self._spreads[0].hands)
        waiting = hands == 1 or bool(hands and (seats if self._plan.seats else backs))
        return Seen(
            self._spreads, tuple(seat.name for seat in self._plan.seats if seat.name in seats), waiting and not quiet
        )

    def _at_burn(self, x: float, y: float, scene: Scene) -> bool:
        if not self._plan.burn:
            return False
        reach = max((card.outline.width for card in scene.cards), default=scene.width / 16)
        return math.dist((x, y), (self._plan.burn[0] * scene.width, self._plan.burn[1] * scene.height)) < reach

    def _watch_burn(self, scene: Scene) -> None:
        """Dealers stack burns and tuck them under chips, so any change at the spot counts as one."""
        self._burnt |= any(self._at_burn(x, y, scene) for x, y in scene.changes)

    def _check_burn(self, before: int) -> list[Alert]:
        dealt = len(self._board.cards)
        if dealt == before:
            return []
        missed, self._burnt = not self._burnt, False
        if not missed or not self._plan.burn or not self._board.dealt_in_order:
            return []
        street = [street.name for street in self._game.streets if street.board][dealt - FLOP]
        ruling = "If nobody has acted on it, put it right. Otherwise the card stands."
        return [Alert("missed-burn", f"No card was burnt before the {street}. {ruling}")]


def _piles(backs: list[Placed]) -> int:
    """How many separate places hold face-down cards. One is only the deck."""
    piles: list[Placed] = []
    for card in backs:
        if all(card.outline.widths_to(pile.outline) > 2 for pile in piles):
            piles.append(card)
    return len(piles)
