"""Groups face-up cards into a board and hands.

No distance tells a board from a hand, so whole explanations of the table are scored, and the near-best are kept
for the referee to compare. Costs are roughly negative log likelihoods. Distances are in card widths.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

from tableside.vision.sightings import Outline

Group = tuple[int, ...]  # Places in the list of outlines.

WORST_ROW = 9.0
_CLOSE_CALL = 3.0
_SHORT_HAND = 7.0
_REACH = 3.2
_BEAM = 40


@dataclass(frozen=True)
class Layout:
    cost: float
    board: Group
    hands: tuple[Group, ...]  # Some may be short of cards.


def row_cost(row: Sequence[Outline]) -> float:
    """How unlike a dealer's row these cards lie, in this order."""
    first, last = row[0], row[-1]
    heading = math.atan2(last.y - first.y, last.x - first.x)
    width = sum(card.width for card in row) / len(row)
    along = [(card.x * math.cos(heading) + card.y * math.sin(heading)) / width for card in row]
    aside = [(card.y * math.cos(heading) - card.x * math.sin(heading)) / width for card in row]
    gaps = [b - a for a, b in pairwise(along)]
    if min(gaps) < 0.12:
        return math.inf
    usual, line = sorted(gaps)[len(gaps) // 2], sum(aside) / len(row)
    cost = sum(_outlier((offset - line) / 0.16) for offset in aside)
    cost += sum(_outlier((gap - usual) / 0.3) + (max(gap - 1.7, 0) / 0.45) ** 2 for gap in gaps)
    # Cards stand side by side across the row. End to end is rare, but it happens.
    skews = [math.sin(card.turn - heading) ** 2 for card in row]
    across, lengthwise = (sum(_outlier(math.sqrt(abs(skew - way)) / 0.3) for skew in skews) for way in (0, 1))
    return cost + min(across, lengthwise + 3) + 4 * max(0.8 - usual, 0)


def _outlier(spreads: float) -> float:
    """Like half a square near zero, but forgiving of one card that a dealer tossed."""
    return 3 * math.log1p(spreads**2 / 6)


def find_rows(cards: Sequence[Outline], size: int) -> list[tuple[float, Group]]:
    """Every plausible row of `size` cards with its cost, best first, each running rightward or downward."""
    rows = []
    for a, b in combinations(range(len(cards)), 2):
        across, down = cards[b].x - cards[a].x, cards[b].y - cards[a].y
        span = math.hypot(across, down)
        if not 0.2 * (size - 1) < span / cards[a].width < 2.6 * (size - 1):
            continue
        between = []
        for n, card in enumerate(cards):
            x, y = card.x - cards[a].x, card.y - cards[a].y
            along, aside = (x * across + y * down) / span, (y * across - x * down) / span
            if n not in (a, b) and 0 < along < span and abs(aside) < 0.8 * card.width:
                between.append((abs(aside), along, n))
        inner = [n for _, _, n in sorted(sorted(between)[:7], key=lambda found: found[1])]
        for middle in combinations(inner, size - 2):
            row = (a, *middle, b)
            cost = row_cost([cards[n] for n in row])
            if cost < WORST_ROW:
                rows.append((cost, row if max(across, down, key=abs) > 0 else row[::-1]))
    return sorted(rows)


def link_cost(one: Outline, other: Outline) -> float:
    """How unlike neighbours in one hand two cards lie. Overlap is the strongest sign."""
    apart = one.widths_to(other)
    cost = 2.5 * math.log(max(apart, 0.55) / 0.55) + 2.2 * max(apart - 1.3, 0)
    lengthwise = abs((other.x - one.x) * math.sin(one.turn) - (other.y - one.y) * math.cos(one.turn)) / one.width
    return cost + min(apart, 1) * (1.5 * math.sin(one.turn - other.turn) ** 2 + 0.6 * min(lengthwise, 1.5))


def find_layouts(
    cards: Sequence[Outline],
    *,
    board_size: int,
    hand_size: int,
    lone_costs: Sequence[float] | None = None,
    hand_cost: Callable[[Group], float] = lambda _: 0,
) -> list[Layout]:
    """The best explanation of the table and any that come close, best first. Empty when there is no board.

    `lone_costs` is what each card costs as a hand of its own, if less than usual. `hand_cost` adds other evidence.
    """

    @cache
    def link(a: int, b: int) -> float:
        return link_cost(cards[a], cards[b])

    @cache
    def cost_of(hand: Group) -> float:
        if len(hand) == 1 < hand_size and lone_costs:
            return min(lone_costs[hand[0]], _SHORT_HAND)
        return _tree_cost(hand, link) + hand_cost(hand) + _SHORT_HAND * (len(hand) < hand_size)

    rows = find_rows(cards, board_size)[:8] if board_size else [(0.0, ())]
    layouts = sorted(
        (
            Layout(cost + more, row, hands)
            for cost, row in rows
            for more, hands in _deal_out(cards, [n for n in range(len(cards)) if n not in row], hand_size, cost_of)
        ),
        key=lambda layout: layout.cost,
    )
    return [layout for layout in layouts if layout.cost < layouts[0].cost + _CLOSE_CALL]


def _tree_cost(hand: Group, link: Callable[[int, int], float]) -> float:
    """The cheapest links that join all the cards."""
    joined, rest, total = [hand[0]], set(hand[1:]), 0.0
    while rest:
        cost, nearest = min((link(a, b), b) for a in joined for b in rest)
        joined.append(nearest)
        rest.remove(nearest)
        total += cost
    return total


def _deal_out(
    cards: Sequence[Outline], loose: list[int], size: int, cost_of: Callable[[Group], float]
) -> list[tuple[float, tuple[Group, ...]]]:
    """The cheapest ways to part `loose` into hands, by a beam search over how many cards are placed."""
    beams: list[list[tuple[float, tuple[Group, ...]]]] = [[(0, ())], *([] for _ in loose)]
    loose = _nearest_chain(cards, loose)
    for placed, beam in enumerate(beams[:-1]):
        for cost, hands in sorted(beam)[:_BEAM]:
            taken = {n for hand in hands for n in hand}
            first, *others = (n for n in loose if n not in taken)
            for hand in _hands_around(cards, first, others, size):
                beams[placed + len(hand)].append((cost + cost_of(hand), (*hands, hand)))
    return sorted(beams[-1])[:_BEAM]


def _nearest_chain(cards: Sequence[Outline], loose: list[int]) -> list[int]:
    """Neighbours follow one another, so the search finishes one cluster before it starts the next."""
    chain, rest = loose[:1], loose[1:]
    while rest:
        chain.append(min(rest, key=lambda n: min(cards[n].widths_to(cards[done]) for done in chain)))
        rest.remove(chain[-1])
    return chain


def _hands_around(cards: Sequence[Outline], first: int, others: list[int], size: int) -> Iterator[Group]:
    apart = sorted((cards[first].widths_to(cards[n]), n) for n in others)
    near = [n for widths, n in apart if widths < _REACH + 1.2 * (size - 2)][: size + 2]
    for rest in combinations(near, size - 1):
        yield tuple(sorted((first, *rest)))
    for short in range(min(size - 1, len(near) + 1)):
        yield tuple(sorted((first, *near[:short])))
