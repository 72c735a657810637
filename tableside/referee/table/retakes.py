"""A second picture of the same showdown, perhaps from another side of the table."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from tableside.follow.events import Layout, Seen, Shown, Slot, SlotId
from tableside.poker.cards.deck import Card, known
from tableside.poker.order import starting_with
from tableside.referee.hand.cards import TableCards


def is_taken_again(cards: TableCards, faces: Iterable[Card | None]) -> bool:
    """One of the two pictures may have more hands, and a card in six may be misread."""
    before, now = set(known(slot.card for slot in cards.layout.slots)), set(known(faces))
    again = len(before & now)
    return cards.source == "photo" and again > 5 and 6 * again >= 5 * min(len(before), len(now))


def matched(photo: Seen, cards: TableCards, *, same_hands: bool = True) -> Seen:
    """Each card and hand takes the id of the one that it was before, so that all that was said of it still holds."""
    earlier = cards.seen.layouts[0]
    slots = _same_slots(photo.layouts[0], earlier, cards)
    numbers = count(1 + max((slot.number for slot in (*cards.fixes, *(each.id for each in earlier.slots))), default=-1))
    for slot in (slot for layout in photo.layouts for slot in layout.slots):
        if slot.id not in slots and earlier.slots and not slot.id.place:
            slots[slot.id] = SlotId(next(numbers))
    old = earlier.hands if same_hands else ()
    taken = {word for hand in (*old, *cards.layout.hands) for word in (hand.id, hand.name)} if same_hands else set()
    taken |= {*cards.names, *cards.taken_off} if same_hands else set()

    def row(cards: tuple[Slot, ...]) -> tuple[Slot, ...]:
        return tuple(replace(slot, id=slots.get(slot.id, slot.id)) for slot in cards)

    def renumbered(layout: Layout) -> Layout:
        hands: list[Shown] = []
        for hand in (replace(hand, slots=row(hand.slots)) for hand in layout.hands):
            free = [each for each in old if all(each.id != other.id for other in hands)]
            if was := _most_like(hand, free):
                hand = replace(hand, id=was.id, name=was.name)
            elif old:
                used = taken | {word for other in hands for word in (other.id, other.name)}
                n = next(n for n in count(1) if used.isdisjoint((f"Seat {n}", f"retaken-{n}")))
                hand = replace(hand, id=f"retaken-{n}", name=f"Seat {n}")
            hands.append(hand)
        # Still clockwise, from the hand that came first before. The odd chip goes by that.
        first = next((hand for was in old for hand in hands if hand.id == was.id), None)
        others = tuple(map(row, layout.other_boards))
        return Layout(row(layout.board), tuple(starting_with(first, hands)), others, layout.shared)

    seen = cards.seen
    layouts = tuple(map(renumbered, photo.layouts))
    return replace(photo, layouts=layouts, dealt_in=seen.dealt_in, button=seen.button, moves=seen.moves)


def _same_slots(now: Layout, earlier: Layout, cards: TableCards) -> dict[SlotId, SlotId]:
    """By the card as the host named it, or as it was read. The last one left in a hand is the last left before."""
    same: dict[SlotId, SlotId] = {}
    for names in (cards.fixes, {slot.id: slot.card for slot in earlier.slots}):
        for was in earlier.slots:
            found = (slot for slot in now.slots if slot.card and slot.card == names.get(was.id) and slot.id not in same)
            if was.id not in same.values() and (slot := next(found, None)):
                same[slot.id] = was.id
    for group in (now.board, *(hand.slots for hand in now.hands)):
        ids = {same.get(slot.id) for slot in group}
        for before in (earlier.board, *(hand.slots for hand in earlier.hands)):
            new = [slot.id for slot in group if slot.id not in same]
            gone = [slot.id for slot in before if slot.id not in same.values()]
            if len(new) == len(gone) == 1 and any(slot.id in ids for slot in before):
                same[new[0]] = gone[0]
    return same


def _most_like(hand: Shown, earlier: list[Shown]) -> Shown | None:
    ids = {slot.id for slot in hand.slots}
    return next((was for was in earlier if 2 * sum(slot.id in ids for slot in was.slots) > len(ids)), None)
