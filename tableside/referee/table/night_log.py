"""A night with its record, and what each hand writes in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tableside.errors import TablesideError
from tableside.night import checks, fold
from tableside.night.events import (
    BuyInCorrected,
    CashedOut,
    ClockSet,
    Counted,
    HandBegan,
    HandEnded,
    HandEvent,
    HandReopened,
    HandWithdrawn,
    NightEvent,
    RebuyAsked,
    Started,
)
from tableside.night.results import Results, results_of
from tableside.night.seating.deal import began
from tableside.night.seating.renaming import renamed_ending
from tableside.night.state import Night
from tableside.poker.engine.kill import KillMarker
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.referee.hand.involvement import involvement
from tableside.referee.hand.play import Play

REFUSED = "Today's rules refuse some of this night's entries, so they are left out of its ledger."


@dataclass(frozen=True, slots=True)
class Undone:
    index: int  # Of the record that is struck out.


@dataclass(frozen=True, slots=True)
class Done:
    """A request that went through. It is stored beside the night's records, so that a repeat can be told."""

    digest: str


NightRecord = NightEvent | Undone


@dataclass(frozen=True)
class NightLog:
    number: int
    records: tuple[NightRecord, ...]
    night: Night
    refused: frozenset[int] = frozenset()  # Stored records that today's rules refuse. They are left out.

    @classmethod
    def read(cls, number: int, records: Iterable[NightRecord], *, stored: bool = False) -> "NightLog":
        """Raises for a record that cannot stand, unless they were `stored`."""
        records, refused = tuple(records), set[int]()
        (_, started), *later = _standing(records)
        assert isinstance(started, Started)
        night = fold.start(started)
        for index, event in later:
            try:
                night = fold.apply(night, event, index)
            except TablesideError:
                if not stored:
                    raise
                refused.add(index)
        return cls(number, records, night, frozenset(refused))

    @property
    def standing(self) -> Iterator[tuple[int, NightEvent]]:
        """The events that are not struck out, each with its index."""
        return (each for each in _standing(self.records) if each[0] not in self.refused)

    @property
    def hands(self) -> list[int]:
        """Their numbers, even of those whose entries are refused."""
        refused = (record for index in self.refused if isinstance(record := self.records[index], HandBegan))
        return sorted({hand.number for hand in self.night.hands} | {record.number for record in refused})

    @cached_property
    def step(self) -> int:
        """Rises with each entry that a person makes, so that a page can say which state it was looking at."""
        return sum(not isinstance(record, ClockSet | HandEvent | RebuyAsked) for record in self.records)

    @cached_property
    def results(self) -> Results:
        return results_of(self.night)

    def after(self, event: NightEvent) -> "NightLog":
        night = fold.apply(self.night, event, len(self.records))
        checks.check_entry(event, self.night, night)
        return replace(self, records=(*self.records, event), night=night)

    def without(self, index: int) -> "NightLog":
        event = dict(self.standing).get(index)
        if event is None or not fold.can_undo(event):
            raise Impossible("That entry cannot be undone.")
        for edit in (later for at, later in self.standing if at > index and isinstance(later, BuyInCorrected)):
            if edit.index == index:
                raise Impossible("That buy-in has been corrected. Undo the correction first.")
            if edit.counted_since and isinstance(event, Counted | CashedOut):  # Format 2 stored that it rests on one.
                raise Impossible("A buy-in has been corrected since that count. Undo the correction first.")
        try:
            undone = NightLog.read(self.number, (*self.records, *map(Undone, sorted({index, *self.refused}))))
            checks.check_undo(event, self.night, undone.night)
        except Impossible as error:
            raise Impossible(f"That cannot be undone, because of what came after it. {error}") from error
        return undone

    def with_hand(self, play: Play, games: Sequence[Game]) -> "NightLog":
        """Bring the night up to date with a hand of its own, be it new, ended, corrected or taken back."""
        number, deal, night_log = play.number, play.opened.deal, self
        assert deal
        played = next((hand for hand in reversed(self.night.hands) if hand.number == number), None)
        if not play.events:
            return self.after(HandWithdrawn(number)) if played else self
        if not played:
            night_log = night_log.after(began(self.night, number, deal, games))
        was, now = played and played.ending, _ending(play)
        respelt = renamed_ending(now, played.renamed) if now and played else now
        if was and respelt and not was.involved:  # The first release stored none, and that is no correction.
            respelt = replace(respelt, involved=None)
        if was == respelt or (now is None and play.mode != "full" and self.night.closed):
            return night_log
        return night_log.after(now or HandReopened(number))


def _standing(records: Sequence[NightRecord]) -> Iterator[tuple[int, NightEvent]]:
    struck = {record.index for record in records if isinstance(record, Undone)}
    return ((n, record) for n, record in enumerate(records) if n not in struck and not isinstance(record, Undone))


def _ending(play: Play) -> HandEnded | None:
    deal, score = play.opened.deal, play.verdict.score
    if not deal or not play.is_over:
        return None
    marker = KillMarker(deal.killer or deal.leg_up, kills=deal.killer is not None)
    marker = marker.after(play.action.finished) if play.action.finished else KillMarker()
    return HandEnded(
        play.number,
        play.nets,
        play.action.is_void,
        killer=marker.killer,
        leg_up=None if marker.kills else marker.holder,
        fantasyland=tuple(name for name, hand in score.hands.items() if hand.fantasyland) if score else (),
        involved=involvement(play),
    )
