"""A night's best hand, biggest pot and worst beat."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from tableside.app.loop import TableLoop
from tableside.night.state import Night, Played
from tableside.poker.games.game import Game
from tableside.referee.table.table import Table
from tableside.referee.verdict.highlights import Highlights, highlights_of
from tableside.referee.verdict.result import HandResult, result_of
from tableside.store.log import Log
from tableside.store.schema import FAILURES

Settled = dict[int, tuple[Game, HandResult]]  # By the hand's number.


class Notable(NamedTuple):
    played: Played
    highlights: Highlights

    def name(self, dealt_as: str) -> str:
        """As it is spelt now."""
        return self.played.renamed.get(dealt_as, dealt_as)


@dataclass(frozen=True)
class Notables:
    """Of two that are equal, the earlier stands."""

    best_hand: Notable | None
    biggest_pot: Notable | None
    worst_beat: Notable | None

    @classmethod
    def among(cls, hands: Iterable[Notable]) -> "Notables":
        hands = list(hands)
        best = {each.highlights.best.value: each for each in reversed(hands) if each.highlights.best}
        pots = {Decimal(each.highlights.pot.amount): each for each in reversed(hands) if each.highlights.pot}
        beats = {each.highlights.beat.chance: each for each in reversed(hands) if each.highlights.beat}
        return cls(
            best.get(max(best, default=())), pots.get(max(pots, default=Decimal())), beats.get(max(beats, default=0))
        )


def finished(night: Night) -> list[Played]:
    return [hand for hand in night.hands if hand.ending and not hand.ending.void]


def stored_result(log: Log, number: int) -> HandResult | None:
    """Of a hand that is over."""
    rows = log.rows("result", number)
    return rows[-1].event if rows else None


def showdown_in(result: HandResult) -> tuple[Sequence[str], Sequence[str]]:
    """Who showed, and which of them won a pot."""
    shown: Sequence[str]
    won: Collection[str]
    if stored := result.highlights:
        shown, won = stored.showdown, stored.winners
    else:
        shown, won = [name for name, cards in result.hands.items() if cards], result.shares
    return (
        (shown, [name for name in shown if name in won]) if shown[1:] and result.status == "final" and won else ((), ())
    )


def _highlights(log: Log, number: int) -> Highlights:
    """Earlier releases stored none, so their hands are replayed."""
    if (result := stored_result(log, number)) and result.highlights:
        return result.highlights
    hand = log.hand(number)
    return highlights_of(hand.play) if hand and hand.replays else Highlights()


def notables_of(log: Log, night: Night) -> tuple[Notables, Settled]:
    found = Notables.among(Notable(each, _highlights(log, each.number)) for each in finished(night))
    if (worst := found.worst_beat) and (beat := worst.highlights.beat) and not beat.exact:
        hand = log.hand(worst.played.number)
        finer = highlights_of(hand.play, fine=True) if hand and hand.replays else worst.highlights
        found = replace(found, worst_beat=Notable(worst.played, finer) if finer.beat else None)
    hands = {}
    for number in (each.played.number for each in vars(found).values() if each):
        play = log.play(number)
        assert play
        hands[number] = play.opened.game, stored_result(log, number) or result_of(play)
    return found, hands


class TonightsNotables:
    """For the table's thread, at every change. It reads the log only as a hand begins, ends or is corrected."""

    def __init__(self, loop: TableLoop) -> None:
        self._store = loop.store
        self._hands: dict[int, Highlights] = {}
        self._read_to, self._moment = 0, object()
        self._found = Notables(None, None, None)
        loop.on_load(self._forget)

    def of(self, table: Table) -> Notables | None:
        if not table.night.log or (night := table.night.log.night).closed:
            return None
        # A correction to any earlier hand makes a new `recent`.
        moment = night.hands, id(table.state.recent), table.play.is_over and table.play.events
        if moment != self._moment:
            with suppress(*FAILURES), self._store.reading() as log:
                self._read(log, finished(night))
                self._moment = moment
        return self._found

    def _read(self, log: Log, hands: list[Played]) -> None:
        rows = (row for batch in log.batches(self._read_to) for row in batch) if self._hands else ()
        changed = {row.number for row in rows if row.stream == "result"}
        kept = {number: each for number, each in self._hands.items() if number not in changed}
        self._hands = {each.number: kept.get(each.number) or _highlights(log, each.number) for each in hands}
        self._found = Notables.among(Notable(each, self._hands[each.number]) for each in hands)
        self._read_to = log.last_seq

    def _forget(self, _: Table) -> None:
        self._hands, self._moment = {}, object()
