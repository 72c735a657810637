"""Tells raises from calls in one round: by the chips where they were counted, and else by who acted again."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

WORTH = ""  # Where the colours have values, chips are counted as so many units of this one.


@dataclass(eq=False)
class Wager:
    """One player's turn. Counts of colours compare as sets do, so that more of each is a raise at any values."""

    player: str
    chips: Counter[str] = field(default_factory=Counter)  # All that they then had in front.
    sure: bool = False  # Of that count.
    raises: bool | None = None  # None while it may be either.
    folds: bool = False
    one_chip: bool = False
    is_in_doubt: bool = False  # Its count says that it raised, and the play that it did not.
    is_said: bool = False  # A person gave the count.

    @property
    def amount(self) -> int:
        return self.chips[WORTH]


def mark_raises(wagers: Sequence[Wager], live: Collection[str], *, closed: bool) -> None:
    """`wagers` start with any big blind, and `live` is who had cards then. After a `closed` round, play went on."""
    bets = [wager for wager in wagers if not wager.folds]
    for n, wager in enumerate(bets):
        if wager.raises is None:
            wager.raises = _by_count(wager, bets[:n])
    if closed and (last := _last_raise(wagers, live)) and last.raises is not False:
        last.raises = True
        for wager in bets[bets.index(last) + 1 :]:
            # More chips that nobody answered are a call that is owed change, or else something was missed.
            wager.is_in_doubt = bool(wager.raises) and not wager.is_said
            wager.sure &= not wager.is_in_doubt
            wager.raises = bool(wager.raises) and not wager.one_chip
    for n, wager in enumerate(bets):
        if wager.raises is None and wager.sure and not wager.amount:
            # Callers mostly put in the same chips as the bettor did.
            top = _top(bets[:n])
            is_copied = any(other.sure and other.chips == wager.chips for other in bets[n + 1 :])
            is_first = all(other.player != wager.player for other in bets[:n])
            wager.raises = True if top.sure and (is_copied or is_first) else None
    for stretch in _with_a_raise(wagers):
        if not any(wager.raises for wager in stretch) and (unknown := [w for w in stretch if w.raises is None]):
            before = {wager: bets[bets.index(wager) - 1].chips for wager in unknown}
            max(unknown, key=lambda w: (w.chips > before[w], not w.chips <= before[w])).raises = True


def _by_count(wager: Wager, earlier: Sequence[Wager]) -> bool | None:
    if not earlier:
        return True
    if not wager.sure:
        return None
    if any(other.sure and wager.chips <= other.chips for other in earlier):
        return False
    top = _top(earlier)
    if not (top.sure and wager.chips > top.chips):
        return None
    # Less than half a raise is a call, and one of the two counts is a chip out.
    before = max((other.amount for other in earlier[: earlier.index(top)] if other.sure), default=0)
    return 2 * (wager.amount - top.amount) >= top.amount - before or not wager.amount


def _top(bets: Sequence[Wager]) -> Wager:
    """The last that may have set the price."""
    return next((wager for wager in reversed(bets) if wager.raises is not False), bets[0])


def _last_raise(wagers: Sequence[Wager], live: Collection[str]) -> Wager | None:
    """Everyone who stays in acts once after it. Where the turns do not show that, a call was missed."""
    last = {wager.player: wager for wager in wagers}
    found = next((w for w in wagers if w is last[w.player] and w.player in live and not w.folds), None)
    since = [wager.player for wager in wagers[wagers.index(found) :]] if found else []
    return found if len(set(since)) == len(since) else None


def _with_a_raise(wagers: Sequence[Wager]) -> Iterator[list[Wager]]:
    """The turns between two of one player's, and those from one count up to a greater."""
    acted: dict[str, int] = {}
    counted: int | None = None
    for n, wager in enumerate(wagers):
        if wager.player in acted and not wager.raises:
            yield [other for other in wagers[acted[wager.player] + 1 : n] if not other.folds]
        if wager.sure and wager.raises is not False:
            if counted is not None and wager.chips > wagers[counted].chips:
                yield [other for other in wagers[counted + 1 : n + 1] if not other.folds]
            counted = n
        acted[wager.player] = n
