"""Reading earlier nights and hands."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from tableside.app.errors import NotFound
from tableside.app.history.recap import Notables, Settled, TonightsNotables, notables_of
from tableside.app.loop import TableLoop
from tableside.app.season.nights import ClosedNights
from tableside.night.events import Closed, HandBegan, HandWithdrawn, Joined, Renamed, Started
from tableside.night.names import name_key
from tableside.night.results import Finish, Results
from tableside.referee.hand.revising import origins
from tableside.referee.table.journal import Entry
from tableside.referee.table.night_log import NightLog, Undone
from tableside.referee.table.table import Table
from tableside.referee.verdict.result import PastHand
from tableside.store.codec import TAGS
from tableside.store.log import HIGHEST, Log, Row

NIGHTS_A_PAGE = 8
HANDS_A_PAGE = 20
_SETTLED_A_SECOND = 5


@dataclass(frozen=True)
class NightSummary:
    number: int
    started: Started
    closed: bool
    hands: int
    names: list[str]  # In the order that they came.
    nets: Mapping[str, int]  # As stored when it closed.
    finishes: Mapping[str, Finish]
    called_off: bool


@dataclass(frozen=True)
class StoredHand:
    past: PastHand
    rows: list[Row]
    corrections: list[Row]
    sign: str  # The currency's, which a tournament's chips do not have.

    @property
    def began(self) -> str:
        return self.rows[origins(row.event for row in self.rows)[0]].at


class History:
    """A page comes with the number that the next one is below, or None if it is the last."""

    def __init__(self, loop: TableLoop) -> None:
        self._loop, self._store, self._closed = loop, loop.store, ClosedNights()
        self._settled_down_to = 0
        self._last_replayed: tuple[list[Row], NightLog | None] = [], None
        self.tonight = TonightsNotables(loop)
        loop.on_load(self._loaded)
        loop.each_second(self._store_old_results)

    def nights(self, below: int = HIGHEST) -> tuple[list[NightSummary], int | None]:
        with self._store.reading() as log:
            numbers = list(islice(log.numbers("night", below), NIGHTS_A_PAGE + 1))
            page = [_summary(log, number, self._closed) for number in numbers[:NIGHTS_A_PAGE]]
        return page, page[-1].number if len(numbers) > len(page) else None

    def night(self, number: int) -> tuple[NightLog, NightSummary]:
        with self._store.reading() as log:
            return self._replayed(log, number), _summary(log, number, self._closed)

    def recap(self, number: int) -> tuple[NightLog, NightSummary, Notables, Settled]:
        latest = self._loop.ask(lambda table: table.night.log)  # The table has replayed it already.
        with self._store.reading() as log:
            night_log = latest if latest and latest.number == number else self._replayed(log, number)
            return night_log, _summary(log, number, self._closed), *notables_of(log, night_log.night)

    def hands(self, below: int = HIGHEST, of: NightLog | None = None) -> tuple[list[StoredHand], int | None]:
        with self._store.reading() as log:
            numbers: Iterable[int] = (n for n in reversed(of.hands) if n < below) if of else log.numbers("hand", below)
            found = list(islice(filter(None, (_stored(log, number) for number in numbers)), HANDS_A_PAGE + 1))
        page = found[:HANDS_A_PAGE]
        return page, page[-1].past.play.number if len(found) > len(page) else None

    def all_hands(self, of: NightLog) -> list[PastHand]:
        with self._store.reading() as log:
            return list(filter(None, map(log.hand, of.hands)))

    def hand(self, number: int) -> StoredHand:
        with self._store.reading() as log:
            if not (hand := _stored(log, number)):
                raise NotFound(f"There is no hand {number}.")
        return hand

    def _replayed(self, log: Log, number: int) -> NightLog:
        """The last is kept, since a night's page leads on to its recap and its other hands."""
        rows, (kept_rows, night_log) = log.rows("night", number), self._last_replayed
        if not (night_log := night_log if rows == kept_rows else log.night_log(number)):
            raise NotFound(f"There is no night {number}.")
        self._last_replayed = rows, night_log
        return night_log

    def _loaded(self, table: Table) -> None:
        self._settled_down_to = table.play.number

    def _store_old_results(self, table: Table) -> None:
        """Version 1 of the database stored none. They are added a few at a time, so that no start waits for them."""
        if self._settled_down_to <= 1 or not self._store.is_saved or self._store.fault:
            return
        with self._store.reading() as log:
            numbers = list(islice(log.numbers("hand", self._settled_down_to), _SETTLED_A_SECOND))
            self._settled_down_to = min(numbers, default=0)
            for number in numbers:
                hand = None if number == table.play.number or log.rows("result", number) else log.hand(number)
                if hand and hand.replays:
                    self._loop.write(Entry("result", number, hand.result))


def _stored(log: Log, number: int) -> StoredHand | None:
    if not (past := log.hand(number)) or not past.play.events:
        return None
    night = past.play.opened.night
    started: Started | None = None if night is None else log.first("night", night)
    sign = started.currency if started and started.kind == "cash" else ""
    return StoredHand(past, log.rows("hand", number), log.rows("correction", number), sign)


def _summary(log: Log, number: int, closed: ClosedNights) -> NightSummary:
    """Without replaying the night, which a list of them cannot wait for."""
    rows, results = log.rows("night", number), log.rows("season", number)
    struck = {row.event.index for row in rows if row.kind == TAGS[Undone]}
    standing = [row for index, row in enumerate(rows) if index not in struck]
    kinds = Counter(row.kind for row in standing)
    joined = {name_key(name := row.event.name): name for row in reversed(standing) if row.kind == TAGS[Joined]}
    names = list(reversed(joined.values()))
    for renamed in (row.event for row in standing if row.kind == TAGS[Renamed]):
        names = list(dict.fromkeys(renamed.new if name == renamed.old else name for name in names))
    result = closed.results(log, results[-1]) if results else Results("", "", {})
    return NightSummary(
        number,
        rows[0].event,
        closed=TAGS[Closed] in kinds,
        hands=kinds[TAGS[HandBegan]] - kinds[TAGS[HandWithdrawn]],
        names=names,
        nets=result.nets,
        finishes=result.finishes or {},
        called_off=any(row.event.called_off for row in standing if row.kind == TAGS[Closed]),
    )
