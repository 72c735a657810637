"""Which fresh sighting is which face that was seen before, and what the two views then say together."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from tableside.poker.cards.deck import Card
from tableside.vision.plane import CARD_WIDTH
from tableside.vision.scene import Sighting

_Old = TypeVar("_Old")
_New = TypeVar("_New")

_SLACK = 6.0  # Millimetres by which an outline may be out.
UNCHANGED = 0.02  # Of a card. Another card cannot take its place and change less.


def assign(old: Iterable[_Old], new: Sequence[_New], cost: Callable[[_Old, _New], float]) -> dict[_Old, _New]:
    """One to one, cheapest first. A pair that costs 1 or more is never made."""
    pairs = [(cost(one, other), one, n) for one in old for n, other in enumerate(new)]
    taken: dict[_Old, int] = {}
    for _, one, n in sorted((pair for pair in pairs if pair[0] < 1), key=lambda pair: pair[0]):
        if one not in taken and n not in taken.values():
            taken[one] = n
    return {one: new[n] for one, n in taken.items()}


def cost_of_sighting(old: Sighting, new: Sighting, changed: float) -> float:
    """`changed` is the share of the old card that no longer looks as it did."""
    apart = old.distance(new)
    if new.index and old.card == new.card:
        # From one corner alone, the rest of a card may be put on the wrong side.
        return apart / (4 * CARD_WIDTH) if apart < 0.6 * CARD_WIDTH or old.outline.holds(new.index.at) else math.inf
    if old.sure and new.sure and (changed > UNCHANGED or apart > _SLACK):
        return math.inf
    return 0.5 + apart / (0.7 * CARD_WIDTH)


def combined(old: Sighting, new: Sighting) -> Sighting:
    """Each view counts by its odds. So a fingertip cannot undo a clean read, and two that disagree make a doubt."""
    best = max((new, old), key=lambda view: (view.confidence, view.presence))
    weights = [view.confidence / (1.0001 - view.confidence) for view in (old, new)]
    chances: defaultdict[Card, float] = defaultdict(float)
    for view, weight in zip((old, new), weights, strict=True):
        for name, chance in view.guesses:
            chances[name] += chance * weight / sum(weights)
    moved = new.card == old.card and new.whole and old.distance(new) > _SLACK
    return replace(
        best,
        outline=new.outline if moved or (best is new and not old.sure) else old.outline,
        guesses=tuple(sorted(chances.items(), key=lambda guess: -guess[1])),
        presence=max(old.presence, new.presence),
        crop=best.crop or old.crop or new.crop,
        number=old.number,
        since=old.since,
        landed=old.landed,
    )
