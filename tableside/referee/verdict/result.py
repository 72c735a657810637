"""A hand's result as it was settled. It is stored, so that a later change of rule changes no old hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tableside.errors import TablesideError
from tableside.follow.events import Alert, Slot
from tableside.poker.money import WHOLE, Scale
from tableside.referee.hand.play import Play
from tableside.referee.verdict.highlights import Highlights, highlights_of
from tableside.referee.verdict.judge import Status

KEPT_AS_SETTLED = "Today's rules no longer replay this hand. Its result is kept as it was settled."
NO_RESULT_KEPT = "Today's rules no longer replay this hand, and it has no stored result. The ledger is as it was."


@dataclass(frozen=True, kw_only=True)
class HandResult:
    status: Status
    over: bool = True
    board: tuple[str, ...] = ()
    other_boards: tuple[tuple[str, ...], ...] = ()  # Each whole.
    hands: Mapping[str, tuple[str, ...]]
    shares: Mapping[str, str]  # Of the main pot, as fractions.
    reason: str = ""
    note: str = ""
    alerts: tuple[Alert, ...] = ()
    points: Mapping[str, int] | None = None
    scale: Scale = WHOLE  # Of the next two.
    payouts: Mapping[str, int] | None = None
    uncalled: Mapping[str, int] | None = None
    nets: Mapping[str, int] | None = None  # In the scale of the hand's stakes.
    bounty: Mapping[str, int] | None = None  # Likewise. It is part of the nets.
    highlights: Highlights | None = field(default=None, compare=False)  # Only as it is stored.

    @property
    def takings(self) -> object:
        """Who got what, apart from how it is worded."""
        return self.shares, self.points, self.payouts, self.nets


@dataclass(frozen=True)
class PastHand:
    play: Play  # Unless it `replays`, only its `opened` and `events` may be read.
    result: HandResult
    replays: bool = True


def result_of(play: Play) -> HandResult:
    cards, verdict, showdown = play.cards, play.verdict, play.verdict.result
    paid = showdown if verdict.paid_out else None
    return HandResult(
        status=verdict.status,
        over=play.is_over,
        board=_names(cards.layout.board),
        other_boards=tuple(map(_names, cards.layout.boards[1:])),
        hands={shown.name: _names(shown.slots) for shown in cards.layout.hands},
        shares={name: str(share) for name, share in showdown.shares.items()} if showdown else {},
        reason=showdown.reason if showdown else "",
        note=verdict.why,
        alerts=(*cards.alerts, *verdict.alerts),
        points=verdict.score.points if verdict.score else None,
        scale=cards.money.scale,
        payouts=paid.payouts if paid else None,
        uncalled=paid.uncalled if paid else None,
        nets=play.nets or None,
        bounty=play.bounty or None,
    )


def to_store(play: Play) -> HandResult:
    return replace(result_of(play), highlights=highlights_of(play))


def past_hand(play: Play, stored: HandResult | None = None) -> PastHand:
    """The stored result stands, whatever the engine now makes of the events."""
    try:
        replayed = result_of(play.worked_out())
        if not stored or stored.takings == replayed.takings:
            return PastHand(play, replayed)
    except TablesideError:
        if not stored:
            return PastHand(play, HandResult(status="void", hands={}, shares={}, note=NO_RESULT_KEPT), replays=False)
    return PastHand(play, replace(stored, note=f"{stored.note} {KEPT_AS_SETTLED}".strip()), replays=False)


def _names(slots: tuple[Slot, ...]) -> tuple[str, ...]:
    return tuple(str(slot.card) for slot in slots if slot.card)
