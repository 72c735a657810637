"""Turns face-up cards into a board and hands. None of it is public until it has passed the gate."""

import math
from collections.abc import Iterable, Sequence
from itertools import count

from tableside.follow.events import Layout, Shown, Slot, SlotId
from tableside.follow.grouping.heaps import OVERLAPPING, SIDE_BY_SIDE, away, heaps, middle, near
from tableside.follow.grouping.rows import Group
from tableside.follow.grouping.search import explain
from tableside.follow.table.zones import Zones, bearing
from tableside.poker.games.game import Game
from tableside.vision.plane import CARD_LENGTH
from tableside.vision.scene import Sighting
from tableside.vision.thresholds import BELIEVED, SURE, WORTH_A_LOOK

MOST_CARDS = 60

_SPARE = 0.95  # A doubtful card among others may be a scrap of one of them, however like a card it looks.
_BEYOND_THE_HANDS = 1.1  # Times as far from the board as the farthest of them.
_OFF_THE_TABLE = 0.2  # The log of how much longer or shorter such a card looks.
_TWO_SEATS, _TWO_TIMES = 1.5, 2.0  # What it costs a hand to lie at two seats, or to have come at different times.
_AT_ONCE = 1.5  # Seconds.


def slot(card: Sighting) -> Slot:
    vague = card.presence < SURE or sum(chance for _, chance in card.guesses) < 1 - WORTH_A_LOOK
    crop = card.crop if not card.sure or card.candidates[1:] else b""
    is_open = vague and not card.sure
    return Slot(SlotId(card.number), card.candidates, card.sure, is_open, crop=crop, may_be_missing=_is_faint(card))


def slots(cards: Iterable[Sighting]) -> tuple[Slot, ...]:
    return tuple(map(slot, cards))


def unread(hand: str, place: int) -> Slot:
    """A card that should be there, though nothing of it was seen."""
    return Slot(SlotId(place, hand), open=True, may_be_missing=True)


def is_illegible(card: Sighting) -> bool:
    """Pips, and the edges of other cards, can pass for such a face."""
    return card.confidence < BELIEVED and not card.whole


def cards_each(cards: Sequence[Sighting], game: Game) -> int:
    """How many of these hole cards lie together in every hand, if that is the same for all and is not the game's."""
    sizes = [len(heap) for heap in heaps(cards, SIDE_BY_SIDE)]
    return sizes[0] if len(sizes) > 1 == len(set(sizes)) and sizes[0] not in (1, game.hand_size) else 0


class Grouper:
    """It remembers the hands that it has numbered, so that they keep their ids."""

    def __init__(self, zones: Zones) -> None:
        self._zones = zones
        self.numbers: dict[int, int] = {}  # Of each card's hand.

    def group(
        self, game: Game, cards: Sequence[Sighting], board: Sequence[Sighting] | None = None
    ) -> tuple[Layout, ...]:
        """The likeliest layouts, best first. With no `board` it is sought among `cards`, and may not be found."""
        if len(cards) > MOST_CARDS:
            return ()
        board_size = game.board_size if board is None else 0
        cards = _without_scraps(cards, board_size, game.hand_size)
        seats = [self._zones.seat_at(card.outline.at) for card in cards]

        def apart(hand: Group) -> float:
            times = [cards[n].since for n in hand]
            straddled = max(len({seats[n] for n in hand} - {None}) - 1, 0)
            return _TWO_SEATS * straddled + _TWO_TIMES * (max(times) - min(times) > _AT_ONCE)

        costs = [_cost_of_leaving_out(card, cards) for card in cards]
        outlines, layouts = [card.outline for card in cards], list[Layout]()
        for found in explain(
            outlines, board_size=board_size, hand_size=game.hand_size, lone_costs=costs, hand_cost=apart
        ):
            row = board or [cards[n] for n in found.board]
            hands = [[cards[n] for n in hand] for hand in found.hands if hand[1:] or costs[hand[0]] == math.inf]
            hands = [hand for hand in hands if any(card.presence >= BELIEVED for card in hand)]
            whole = [hand for hand in hands if len(hand) == game.hand_size]
            hands = [hand for hand in hands if hand[1:] or not self._is_stray(hand[0], row, whole)]
            layout = Layout(slots(row), self._numbered(hands, row, remember=not layouts))
            if layout not in layouts:
                layouts.append(layout)
        return tuple(layouts)

    def _is_stray(self, card: Sighting, board: Sequence[Sighting], hands: list[list[Sighting]]) -> bool:
        """A lone card is half a hand, unless it lies outside the play."""
        if self._zones.seat_at(card.outline.at):
            return False
        centre = middle(board) if board else self._zones.centre
        farthest = max(math.dist(middle(hand), centre) for hand in hands) if hands[1:] else math.inf
        off_the_table = abs(math.log(card.outline.length / CARD_LENGTH)) > _OFF_THE_TABLE
        return off_the_table or away(card, centre) > _BEYOND_THE_HANDS * farthest

    def _numbered(self, hands: list[list[Sighting]], board: Sequence[Sighting], *, remember: bool) -> tuple[Shown, ...]:
        centre = middle(board) if board else (0, 0)
        fresh, shown = count(max(self.numbers.values(), default=0) + 1), dict[int, Shown]()
        for hand in sorted(hands, key=lambda hand: bearing(middle(hand), centre)):
            earlier = {self.numbers[card.number] for card in hand if card.number in self.numbers} - shown.keys()
            number, (x, y) = min(earlier) if earlier else next(fresh), middle(hand)
            left_to_right = sorted(hand, key=lambda c: c.outline.x * (y - centre[1]) - c.outline.y * (x - centre[0]))
            at = self._zones.plane.to_fraction((x, y))
            shown[number] = Shown(f"hand-{number}", f"Seat {number}", slots(left_to_right), at)
        if remember:
            self.numbers |= {each.id.number: number for number, hand in shown.items() for each in hand.slots}
        return tuple(shown.values())


def _without_scraps(cards: Sequence[Sighting], board_size: int, hand_size: int) -> list[Sighting]:
    """A faint card may fill a hand or a board that is short. On a full one it is only half of each of two cards."""
    believed = [card for card in cards if not (_is_faint(card) or (card.guesses and is_illegible(card)))]
    if len(believed) == len(cards):
        return believed
    held = []
    for best in explain([card.outline for card in believed], board_size=board_size, hand_size=hand_size)[:1]:
        hands = (heap for hand in best.hands for heap in heaps([believed[n] for n in hand], SIDE_BY_SIDE))
        held = [believed[n] for n in best.board] + [card for hand in hands if len(hand) == hand_size for card in hand]
    return [card for card in cards if card in believed or not near(card, held, OVERLAPPING)]


def _is_faint(card: Sighting) -> bool:
    """One with no index may owe its presence to the landing of its neighbours."""
    return card.presence < (SURE if card.landed and not card.guesses else BELIEVED)


def _cost_of_leaving_out(card: Sighting, cards: Sequence[Sighting]) -> float:
    """Its log odds of being a card, and the 1 that joining a hand would usually cost it."""
    spare = not (card.plain or card.whole) and len(near(card, cards, OVERLAPPING)) > 1
    chance = min(card.presence, _SPARE) if spare else card.presence
    return 1 + math.log(max(chance, 0.01) / (1 - chance)) if spare or chance < SURE else math.inf
