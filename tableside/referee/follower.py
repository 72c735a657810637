"""Follows one hand through a camera's settled scenes, and publishes only what the room may see."""

from collections.abc import Collection
from dataclasses import replace

from tableside.poker.games import Game
from tableside.referee.board import FLOP, Board
from tableside.referee.burns import BurnSpot
from tableside.referee.hand import Alert, Ended, Event, Seen, Shown, Spread
from tableside.referee.plan import Plan
from tableside.referee.seating import Seating
from tableside.referee.shown import ShownCards, lies_on
from tableside.referee.spreads import Spreader, slot_of
from tableside.vision.sightings import Placed, Scene

QUIET = 8.0  # Seconds with no card moved, after which face-down cards are taken as folded.
CLEARED = 5.0  # Seconds that a board must stay away. One that is only being slid or squared comes back sooner.


class Follower:
    """`leftovers` are the numbers of cards that the last hand left on the table."""

    def __init__(self, game: Game, plan: Plan, scene: Scene, leftovers: Collection[int] = ()) -> None:
        self._leftovers = set(leftovers)
        self._seating = Seating(plan, (scene.width, scene.height))
        self._spreader = Spreader(game, self._seating)
        self._board = Board(self._spreader, scene.at)
        self._burns = BurnSpot(plan.burn)
        self._shown = ShownCards()
        self._returned: dict[int, Placed] = {}
        self._taken: tuple[tuple[Placed, ...], bool] | None = None
        self._spreads: tuple[Spread, ...] = (Spread(),)
        self._maybe_folded: dict[str, bool] = {}  # By hand.
        self._published: Seen | None = None
        self._changed_at = scene.at
        self._started = self._declared = False
        self._gone_at: float | None = None  # When the hand's cards left the table.

    def set_game(self, game: Game) -> None:
        """Group the same cards again at the next scene."""
        self._spreader.game, self._spreads, self._taken = game, (Spread(),), None

    def follow(self, scene: Scene, *, board_typed: bool = False) -> list[Event]:
        """`board_typed` says that the host has filled in the board's last card, which the camera may have missed."""
        scene = self._this_hands(scene)
        self._burns.watch(scene)
        self._seating.watch(scene, self._board.cards)
        if self._is_gone(scene):
            self._gone_at = scene.at if self._gone_at is None else self._gone_at
            new = [card for card in scene.cards if self.came_after(card)]
            next_hand = _is_dealt([card for card in new if not card.face_up]) or sum(c.face_up for c in new) >= FLOP
            return [Ended()] if next_hand or scene.at - self._gone_at >= CLEARED else []
        self._gone_at = None
        events: list[Event] = []
        if (scene.cards, board_typed) != self._taken:
            self._taken, self._changed_at = (scene.cards, board_typed), scene.at
            events += self._follow_board(scene)
            self._spreads = self._spread(scene, board_typed)
        seen = self._seen(scene)
        if self._started and seen != self._published:
            self._published = seen
            events.append(seen)
        return events

    def came_after(self, card: Placed) -> bool:
        """Whether the card arrived once this hand's cards had gone, which is noticed up to a second late."""
        return self._gone_at is not None and card.since >= self._gone_at - 1

    def _this_hands(self, scene: Scene) -> Scene:
        """Without the last hand's cards, and with each card that was picked up and put down again as its old self."""
        self._leftovers &= {card.number for card in scene.cards}
        present = {self._returned.get(card.number, card).number for card in scene.cards}
        published = (*self._board.cards, *self._shown.cards.values())
        away = {card.sighting.card: card for card in published if card.sighting and card.number not in present}
        cards = []
        for card in scene.cards:
            if card.number in self._leftovers:
                continue
            is_new = card.number not in self._returned and all(card.number != other.number for other in published)
            if is_new and card.sighting and card.sighting.card in away:
                self._returned[card.number] = away.pop(card.sighting.card)
            was = self._returned.get(card.number, card)
            cards.append(replace(card, number=was.number, since=was.since))
        return replace(scene, cards=tuple(cards))

    def _is_gone(self, scene: Scene) -> bool:
        if self._spreads[0].board:
            return self._board.is_cleared(scene.faces)
        return self._started and not scene.sightings and not _is_dealt(scene.backs)

    def _follow_board(self, scene: Scene) -> list[Alert]:
        before = len(self._board.cards)
        # Once hands are shown they get pushed onto the board, and must not become part of it.
        alerts = self._board.follow(scene.faces, closed=bool(self._in_whole_hands()))
        dealt = len(self._board.cards)
        if dealt > before and self._board.dealt_in_order:
            streets = [street.name for street in self._spreader.game.streets if street.board]
            alerts += self._burns.check(streets[dealt - FLOP])
        if not self._started and not dealt and _is_dealt(scene.backs):
            self._burns.note_deal(scene)
        self._started |= _is_dealt(scene.backs)
        return alerts

    def _spread(self, scene: Scene, board_typed: bool) -> tuple[Spread, ...]:
        board, game = self._board.cards, self._spreader.game
        loose, complete = self._board.loose(scene.faces), len(board) == game.board_size
        if not board or (self._board.may_be_a_hand() and not (complete and (loose or self._shown.cards))):
            return (Spread(),)
        self._started = True
        bare = (Spread(tuple(map(slot_of, board))),)
        if not complete and not board_typed:
            return bare
        river = max(card.since for card in board)
        self._shown.update(loose, scene.backs, hand_size=game.hand_size, whole=self._in_whole_hands(), river=river)
        shown = self._board.loose(list(self._shown.cards.values()))
        # A board that was not seen being dealt is as much in doubt as one in a photo.
        trusted = self._board.dealt_in_order or board_typed
        spreads = (
            self._spreader.spreads(shown, board) if trusted else self._spreader.spreads([*board, *shown])
        ) or bare
        for hand in spreads[0].hands:
            self._suspect(hand, spreads[0], scene, river)
        return tuple(
            replace(
                spread, hands=tuple(replace(h, maybe_folded=self._maybe_folded.get(h.id, False)) for h in spread.hands)
            )
            for spread in spreads
        )

    def _suspect(self, hand: Shown, spread: Spread, scene: Scene, river: float) -> None:
        """Note a hand that may have been folded face up, or shown only for interest."""
        ids = {slot.id for slot in hand.slots}
        cards = [card for card in self._shown.cards.values() if slot_of(card).id in ids]
        if not cards:
            return
        if hand.id not in self._maybe_folded:
            held = self._published is not None and hand.name in self._published.face_down
            self._maybe_folded[hand.id] = (
                self._seating.had_folded(hand.name, cards)
                or (self._declared and not held)
                or (len(spread.hands) == 1 and max(card.since for card in cards) < river)
                or (len(cards) > 1 and all(lies_on(card, scene.backs) for card in cards))
            )
        on_table = {card.number for card in scene.faces}
        turned_down = all(card.number not in on_table and lies_on(card, scene.backs) for card in cards)
        self._maybe_folded[hand.id] |= turned_down and len(spread.hands) == 1

    def _in_whole_hands(self) -> set[str]:
        whole = [hand for hand in self._spreads[0].hands if len(hand.slots) == self._spreader.game.hand_size]
        return {slot.id for hand in whole for slot in hand.slots}

    def _seen(self, scene: Scene) -> Seen:
        marked, shown = self._seating.plan.seats, {hand.name for hand in self._spreads[0].hands}
        seats = tuple(seat.name for seat in marked if seat.name in self._seating.face_down - shown)
        quiet = scene.at - self._changed_at >= QUIET
        self._declared |= quiet and len(shown) > 1
        waiting = bool(seats if marked else scene.backs) or len(shown) == 1
        return Seen(self._spreads, seats, bool(shown) and waiting and not quiet)


def _is_dealt(backs: list[Placed]) -> bool:
    """Face-down cards in one place are only the deck."""
    return any(card.outline.widths_to(backs[0].outline) > 2 for card in backs)
