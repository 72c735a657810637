"""The gate. A card's name, or a crop of it, leaves the camera only here, and only if a rule below makes it public."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tableside.follow.events import EXTRA, Layout, Shown, Situation, Slot, SlotId
from tableside.follow.play.chances import TO_PUBLISH, TO_PUBLISH_EARLY
from tableside.poker.cards.deck import Card
from tableside.poker.games.game import Game
from tableside.vision.scene import Sighting


@dataclass(frozen=True)
class Showing:
    """What is known of hole cards that lie face up."""

    chance: float  # That their player means the table to see them.
    lasted: bool
    is_whole: bool = True
    vouched: bool = False  # The host says that they are in the pot.
    is_nobodys: bool = False
    is_up: bool = True  # Now, or for long enough to have been published.
    has_won: bool = False  # The showdown is settled, and this hand takes some of the pot.


@dataclass(frozen=True)
class Facts:
    """All that the rules go by."""

    game: Game
    situation: Situation
    street: int = 0
    hands: Mapping[str, Showing] = field(default_factory=dict)
    all_in: bool = False
    decided: bool = False  # The other players have given up, or the pot has moved.
    won: bool = False  # By the last player in, so that any more cards are rabbits.
    last_up: Collection[str] = ()  # Stud players who took the last card face up.
    exposed: Collection[int] = ()  # The numbers of hole cards that were dealt face up.


def is_shown_down(hand: Shown, facts: Facts) -> bool:
    """The one rule that makes hole cards public."""
    game, situation, showing = facts.game, facts.situation, facts.hands.get(hand.id.rstrip(EXTRA))
    if not showing or (hand.name in situation.folded and not showing.vouched):
        return False
    # The room judges only the hands that it is told of, so a settled winner's must be one.
    is_claim = showing.has_won or showing.chance >= TO_PUBLISH
    # A winner who let a neighbour look earlier has not chosen to show.
    if showing.vouched or (facts.decided and is_claim and (showing.is_up or not facts.won)):
        return True
    # A draw game's streets show no card, so only the betting can say that more are to come.
    street = facts.street if game.board_size or not game.has_draw else situation.street
    is_due = street is None or street >= len(game.streets) - 1 or facts.all_in or situation.all_in
    has_company = sum(each.is_up and each.chance >= TO_PUBLISH for each in facts.hands.values()) > 1
    # A knock cannot be seen, so a peek on the river looks like the first hand shown.
    is_meant = (has_company and showing.is_whole) or (showing.lasted and (has_company or not situation.betting_open))
    return (
        is_due and is_meant and showing.is_up and showing.chance >= (TO_PUBLISH if facts.all_in else TO_PUBLISH_EARLY)
    )


class Gate:
    """For one hand. A card that has been published stays public."""

    def __init__(self, published: Collection[int] = ()) -> None:
        self.public = set(published)  # The numbers of cards.
        self.shown: set[str] = set()  # The ids of hands.

    def name(self, card: Sighting) -> Card | None:
        return card.card if card.number in self.public else None

    def disclose(self, layouts: Sequence[Layout], facts: Facts) -> tuple[Layout, ...]:
        """The likeliest layout comes first, and decides what is public. A rival is given only if it needs no more."""
        best, board = layouts[0], facts.game.board_by(facts.street) + facts.game.family.may_share_last_card
        # A fourth card that came with the flop is no street of its own, and no secret.
        self._publish(best.board[: board + (not facts.won)], *best.other_boards)
        for hand in best.hands:
            if shown := is_shown_down(hand, facts):
                self.shown.add(hand.id)
            self._publish([slot for n, slot in enumerate(hand.slots) if shown or _is_up_card(slot, n, hand, facts)])
        if sum(not self._is_private(hand.slots) for hand in best.hands) > 1:
            # What may be another run of the board is asked about, unless it may be somebody's cards.
            owned = {
                slot.id
                for hand in best.hands
                for slot in hand.slots
                if hand.id in facts.hands and not facts.hands[hand.id].is_nobodys
            }
            runs = (own for layout in layouts[1:] for own in layout.other_boards)
            self._publish(*(own for own in runs if owned.isdisjoint(slot.id for slot in own)))
        rivals = (each for each in layouts[1:] if self._is_public(each))
        return tuple(dict.fromkeys(self._layout(each, facts) for each in (best, *rivals)))

    def _publish(self, *rows: Sequence[Slot]) -> None:
        self.public |= {slot.id.number for row in rows for slot in row if not slot.id.place}

    def _is_private(self, slots: Sequence[Slot]) -> bool:
        return all(slot.id.place or slot.id.number not in self.public for slot in slots)

    def _is_public(self, rival: Layout) -> bool:
        rows = [rival.board_slots, *(hand.slots for hand in rival.hands if not self._is_private(hand.slots))]
        return all(slot.id.place or slot.id.number in self.public for row in rows for slot in row)

    def _layout(self, layout: Layout, facts: Facts) -> Layout:
        board = tuple(slot for slot in layout.board if slot.id.number in self.public)
        nobodys = {hand for hand, showing in facts.hands.items() if showing.is_nobodys and showing.chance < TO_PUBLISH}
        hands = (
            self._hand(hand, facts)
            for hand in layout.hands
            if hand.id.rstrip(EXTRA) in facts.hands or facts.game.family.order_matters
        )
        return replace(layout, board=board, hands=tuple(hand for hand in hands if hand and hand.id not in nobodys))

    def _hand(self, hand: Shown, facts: Facts) -> Shown | None:
        """The room may know that private cards are there, where the host is to be asked about them."""
        is_shown = all(slot.id.place or slot.id.number in self.public for slot in hand.slots)
        if self._is_private(hand.slots) and not (hand.maybe_folded or facts.game.family.has_rows):
            return None
        slots = (
            slot
            if (is_shown if slot.id.place else slot.id.number in self.public)
            else Slot(SlotId(n, hand.id), open=hand.maybe_folded and slot.is_face_up)
            for n, slot in enumerate(hand.slots)
        )
        return replace(hand, slots=tuple(slots))


def _is_up_card(slot: Slot, place: int, hand: Shown, facts: Facts) -> bool:
    game = facts.game
    if slot.id.number in facts.exposed or hand.id.endswith(EXTRA):
        return False
    return place in game.family.face_up(facts.street) or (place == game.hand_size - 1 and hand.name in facts.last_up)
