"""Games in which every hole card is down until the showdown: those with a flop, and those with only draws."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tableside.follow.events import EXTRA, HandSoFar, Layout, Runs, Shown, SlotId
from tableside.follow.games.base import LASTING, PAUSE, Finding, GameCards, Tabled, is_on_backs, time_apart
from tableside.follow.games.board import FLOP, Board
from tableside.follow.games.other_boards import OtherBoards
from tableside.follow.grouping.hands import Grouper, slots, unread
from tableside.follow.grouping.heaps import ONE_PILE, SAME_PLACE, SIDE_BY_SIDE, heaps, middle, near
from tableside.follow.grouping.runs import RunOuts, with_runs
from tableside.follow.table.seats import Seats
from tableside.poker.games.game import Game
from tableside.vision.plane import CARD_LENGTH
from tableside.vision.scene import Scene, Sighting
from tableside.vision.thresholds import BELIEVED, HOLD


class HoleCards(GameCards):
    def __init__(self, game: Game, seats: Seats, opened_at: float) -> None:
        super().__init__(game, seats, opened_at)
        self._grouper, self._board, self._others = Grouper(seats.zones), Board(game, seats, opened_at), OtherBoards()
        self._grouped: tuple[object, tuple[Layout, ...]] = None, ()
        self._is_last = False
        self._extras: list[Sighting] = []  # Published, and too many for their hands.

    @property
    def board(self) -> list[Sighting]:
        return self._board.cards

    @property
    def cards(self) -> list[Sighting]:
        return [*self.board, *self._other_cards, *(card for hand in self._hands for card in hand.cards)]

    @property
    def is_in_play(self) -> bool:
        whole = sum(hand.is_whole for hand in self._hands)
        return (
            bool(self.layouts[0].board) and (len(self.board) != FLOP + 1 or whole > 0)
            if self.game.board_size
            else whole > 1
        )

    @property
    def _hands(self) -> list[Tabled]:
        return [self.tabled[hand.id] for hand in self.layouts[0].hands if hand.id in self.tabled]

    @property
    def _other_cards(self) -> list[Sighting]:
        """Those of a second or third board, beyond doubt."""
        return self._others.runs.cards if self._others.sure else []

    def set_game(self, game: Game) -> None:
        self.game = self._board.game = game

    def is_cleared(self, faces: Sequence[Sighting]) -> bool:
        return self._board.is_cleared(faces) if self.board else super().is_cleared(faces)

    def early(self, scene: Scene, record: HandSoFar) -> Sequence[Sighting]:
        """A street that is due. A card that comes as a hand leaves its seat may be one of that hand's."""
        board, due = self._board, record.situation.street
        if not (self.game.board_size and scene.arriving):
            return ()
        quiet = all(scene.at - at > PAUSE for at in self.seats.backs.emptied().values())
        is_due = quiet and (due is None or due > self.street) and board.is_next_street(board.loose(scene.arriving))
        return [card for card in scene.arriving if is_due or not board.loose([card])]

    def restore(self, record: HandSoFar, cards: Mapping[SlotId, Sighting]) -> None:
        layout, self.street = record.seen.layouts[0], record.seen.street
        self._board.cards, self._board.dealt_in_order = [cards[slot.id] for slot in layout.board], True
        others = tuple(tuple(cards[slot.id] for slot in own) for own in layout.other_boards)
        all_in = (layout.shared, -math.inf) if layout.shared or record.seen.more_to_deal else None
        self._others = OtherBoards(RunOuts(others, layout.shared, aligned=True), bool(others), all_in)
        hands = [hand for hand in layout.hands if any(slot.id in cards for slot in hand.slots)]
        for hand in hands:
            held = [cards[slot.id] for slot in hand.slots if slot.id in cards]
            seat, since = self.seats.named(hand.name, hand.at), max(card.since for card in held)
            self.tabled[hand.id] = Tabled(
                hand.id, held, since, middle(held), is_whole=len(held) == self.game.hand_size, seat=seat
            )
            self._grouper.numbers |= {card.number: int(hand.id.rpartition("-")[2]) for card in held}
        self.layouts = (replace(layout, hands=tuple(hands)),)

    def follow(self, scene: Scene, record: HandSoFar) -> Sequence[Finding]:
        board, game = self._board, self.game
        findings = self._follow_board(scene, record.situation.runs) if game.board_size else []
        complete, typed = len(self.board) == game.board_size, any(slot.fixed for slot in record.layout.board[-1:])
        self._is_last = complete or typed
        loose = self._turned_up(scene)
        if board.may_be_a_hand() and not (complete and loose):
            self.layouts = self._group([*self.board, *loose], [])
        else:
            # A board that was not seen being dealt is as much in doubt as one in a photo.
            self.layouts = self._group(loose, self.board, trusted=board.dealt_in_order or not complete)
        cards = {card.number: card for card in (*self.board, *loose)}
        self.layouts = tuple(_with_extras(layout, cards, game.hand_size) for layout in self.layouts)
        self._table(scene, cards)
        extras = (slot.id for hand in self.layouts[0].hands if hand.id.endswith(EXTRA) for slot in hand.slots)
        self._extras = [cards[each.number] for each in extras if not each.place and each.number in self.public]
        self.more_to_deal = complete and self._others.may_follow(record.situation.runs)
        dealt = FLOP if board.has_four_flop_cards() else len(self.layouts[0].board)
        self.street = game.family.street_dealt(game.board_size if typed and dealt else dealt, 0)
        return findings

    def _follow_board(self, scene: Scene, said: Runs | None) -> list[Finding]:
        board, backs, before = self._board, self.seats.backs, {card.number for card in self.board}
        # While the players' cards are accounted for, a row that comes is none of theirs.
        lifted = [seat for seat, at in backs.emptied().items() if seat not in self.out and scene.at - at < 2 * PAUSE]
        board.is_no_hand = len(backs.down) > 1 and not lifted and not any(map(self.seats.at, scene.faces))
        shown = {card.number for hand in self._hands for card in hand.cards if hand.is_whole and hand.is_public}
        self._follow_others(scene, said, shown)
        # A flop that comes beside what may be a hand is the first board, and not a second.
        taken = set() if board.may_be_a_hand() else {card.number for card in self._other_cards}
        first = replace(scene, cards=tuple(card for card in scene.cards if card.number not in taken))
        whole = {card.number for hand in self._hands for card in hand.cards if hand.is_whole and self._is_last}
        findings = board.follow(first, held=(shown | whole) - before, redeal=self.redeal)
        self._follow_others(scene, said, shown)
        if {card.number for card in self.board} - before:
            self.dealt_at = max(card.since for card in self.board)
        return findings

    def _follow_others(self, scene: Scene, said: Runs | None, shown: set[int]) -> None:
        board, others = self._board, self._others
        taken = {card.number for card in self._other_cards}
        if len(self.board) < self.game.board_size and not board.may_be_a_hand():
            # Spaced cards out in the middle may be a flop that is still to be found.
            faces = [card for card in board.loose(scene.faces) if card.guesses and card.number not in taken]
            faces = [card for card in faces if self.board or self.seats.at(card) or card.number in shown]
            hands = sum(len(heap) // self.game.hand_size for heap in heaps(faces, CARD_LENGTH))
            others.note_all_in(self.board, faces if hands > 1 else [])
        loose = [card for card in board.loose(scene.faces) if card.number not in (shown - taken) | board.taken_back]
        at_seats = {card.number for card in loose if self.seats.zones.seat_at(card.outline.at)} - taken
        others.follow(self.game, self.board, [card for card in loose if card.number not in at_seats], said)

    def _turned_up(self, scene: Scene) -> list[Sighting]:
        """The faces off the board. A hand that was shown stays as it lay, though it is pushed about or mucked."""
        sure = [card for card in self._board.loose(scene.faces) if card.sure]

        def is_scrap(card: Sighting) -> bool:
            """Alone, and there before the street: an exposed card that became a burn, or a mark on a chip."""
            is_old = card.since < self.dealt_at and not (card.sure and self.seats.at(card))
            return (is_old or card.number in self.exposed) and len(near(card, sure, ONE_PILE)) <= card.sure

        faces = [
            card
            for card in self._board.loose([*scene.faces, *scene.faint])
            if card.number not in self._board.taken_back
        ]
        now = {card.number: card for card in faces if not is_scrap(card)}
        kept = {card.number: now.get(card.number, card) for card in self._extras if card.plain}
        for hand in self._hands:
            is_public, is_gone = (
                any(card.number in self.public for card in hand.cards),
                now.keys().isdisjoint(c.number for c in hand.cards),
            )
            turned_down = hand.turned_down = is_gone and any(is_on_backs(card, scene) for card in hand.cards)
            # Some of a draw hand that was picked up again may have been changed since.
            is_stale = self.game.has_draw and scene.at - hand.until > 2 * LASTING
            is_due = self._is_last and not (hand.is_tease or is_stale)
            if (is_public and hand.is_whole) or ((is_public or is_due) and not turned_down):
                for card in hand.cards:
                    if new := now.get(card.number):
                        kept[card.number] = card if hand.is_whole and card.distance(new) > SAME_PLACE else new
                    elif card.sure or (hand.is_whole and not near(card, list(now.values()), SAME_PLACE)):
                        kept[card.number] = card
        return self._board.loose(list((now | kept).values()))

    def _group(self, loose: list[Sighting], board: list[Sighting], *, trusted: bool = True) -> tuple[Layout, ...]:
        game, runs, sure = self.game, self._others.runs, self._others.sure
        if (given := (game, loose, list(board), trusted, runs, sure)) == self._grouped[0]:
            return self._grouped[1]

        def group(cards: list[Sighting]) -> tuple[Layout, ...]:
            known = trusted or runs.boards
            found = self._grouper.group(game, cards, board) if known else self._grouper.group(game, [*board, *cards])
            return found or (Layout(slots(board)),)

        # Cards that may be another board are first taken for hands or rabbits, and the host is asked if it matters.
        layouts = () if runs.boards and sure else group(loose)
        layouts += with_runs(runs, loose, group) if runs.boards else ()
        easy = all(card.plain for card in (*board, *loose) if card.presence >= BELIEVED)

        def padded(hand: Shown) -> Shown:
            """Where one card was hard to read, another was more likely missed than never dealt."""
            missed = () if easy else (unread(hand.id, n) for n in range(len(hand.slots), game.hand_size))
            return replace(hand, slots=(*hand.slots, *missed))

        self._grouped = given, tuple(replace(each, hands=tuple(map(padded, each.hands))) for each in layouts)
        return self._grouped[1]

    def _table(self, scene: Scene, cards: Mapping[int, Sighting]) -> None:
        """Keep a record of each hand that has been face up. One that is now part of a board or of another has none."""
        on_table, size, hands = {card.number for card in scene.faces}, self.game.hand_size, {}
        in_doubt = {card.number for card in self._others.runs.cards}
        for shown in (each for each in self.layouts[0].hands if not each.id.endswith(EXTRA)):
            held = [cards[slot.id.number] for slot in shown.slots if not slot.id.place]
            old, seat = self.tabled.get(shown.id), self.seats.at(held[0])
            hand = hands[shown.id] = Tabled(
                shown.id, held, max(card.since for card in held), middle(held), seat=old.seat if old else None
            )
            is_gone = on_table.isdisjoint(card.number for card in held)
            if old and old.until < math.inf and not (is_gone or old.is_public):  # That was a peek, and this is not.
                hand.since = scene.at - HOLD
            elif old and old.is_whole:
                hand.since, hand.place = old.since, old.place
            if is_gone:
                hand.until = min(old.until, scene.at) if old else scene.at
            hand.is_whole, hand.is_public = len(held) == size, shown.id in self.shown
            hand.may_be_a_board = held[0].number in in_doubt or bool(old and old.may_be_a_board)
            rest_down = seat in self.seats.backs.down if seat else not any(card.sure for card in held)
            hand.is_tease = 2 * len(held) <= size and (
                old.is_tease if old and hand.until < math.inf else rest_down or not self._is_last
            )
        in_use = cards.keys() | in_doubt
        for old in self.tabled.values():
            if old.id not in hands and old.is_whole and in_use.isdisjoint(card.number for card in old.cards):
                hands[old.id] = replace(old, until=min(old.until, scene.at))
        self.tabled = hands


def _with_extras(layout: Layout, cards: Mapping[int, Sighting], size: int) -> Layout:
    """A lone card that came with a whole hand, and lies in it, is one too many. It is shown if that hand is."""
    held = {hand.id: [cards[slot.id.number] for slot in hand.slots if not slot.id.place] for hand in layout.hands}
    extras = {
        lone: whole + EXTRA
        for lone, (card, *more) in held.items()
        for whole, others in held.items()
        if not more and len(others) == size and near(card, others, SIDE_BY_SIDE) and time_apart([card, *others]) < PAUSE
    }
    return replace(layout, hands=tuple(replace(hand, id=extras.get(hand.id, hand.id)) for hand in layout.hands))
