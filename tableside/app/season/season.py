"""The big board, snack points, imports and the freeroll."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from tableside.app.errors import Stale
from tableside.app.inputs import Input
from tableside.app.loop import Snapshot, TableLoop
from tableside.app.night.changes import usual_terms
from tableside.app.season.importing import Import, read_file
from tableside.app.season.nights import COUNTS, ClosedNights
from tableside.night.amounts import typed_amount
from tableside.night.events import Joined, Started
from tableside.night.names import clean_name
from tableside.night.season.league import FormulaName, PointsChosen
from tableside.night.season.seasons import Merged, SeasonRecord, Seasons, Struck
from tableside.night.season.snacks import SnacksBrought
from tableside.night.spreadsheets.asking import Answers
from tableside.night.spreadsheets.cells import FIRST_YEAR, LAST_YEAR, checked_day
from tableside.night.terms import SEATS
from tableside.poker.errors import Impossible
from tableside.referee.table.journal import Entry
from tableside.referee.table.night_log import NightLog
from tableside.referee.table.table import Table
from tableside.store.log import Row

_OWN = 0  # In the "season" stream, nights' results go by the night's number, and the host's entries by this.
_Count = Annotated[int, Field(ge=0, le=99)]


class Snacks(Input):
    action: Literal["snacks"]
    step: int
    date: str
    name: str
    ice: _Count = 0
    bought: _Count = 0
    cooked: _Count = 0


class Merge(Input):
    action: Literal["merge"]
    step: int
    name: str
    into: str


class ChoosePoints(Input):
    action: Literal["points"]
    step: int
    formula: FormulaName


class Undo(Input):
    action: Literal["undo"]
    step: int
    index: int


class Freeroll(Input):
    night_number: int | None  # from the state, so that a double tap starts one night
    prize: str
    players: list[str] = Field(max_length=SEATS)
    date: str = ""
    year: int | None = Field(default=None, ge=FIRST_YEAR, le=LAST_YEAR)  # the season that it is for


Action = Snacks | Merge | ChoosePoints | Undo
ACTIONS: TypeAdapter[Action] = TypeAdapter(
    Annotated[Action, Field(discriminator="action")], config={"defer_build": True}
)


class Season:
    def __init__(self, loop: TableLoop) -> None:
        self._loop, self._nights = loop, ClosedNights()

    def read(self) -> Seasons:
        with self._loop.store.reading() as log:
            rows = log.rows("season")
            nights = [self._nights.sitting(log, row) for row in _latest(rows)]
        return Seasons(nights, tuple(row.event for row in rows if row.number == _OWN))

    def hands_of(self, seasons: Seasons, player: str, year: int | None) -> dict[str, int]:
        nights = {each.night for each in seasons.sittings(year) if player in each.nets}
        with self._loop.store.reading() as log:
            rows, corrections = _latest(log.rows("season")), len(log.rows("correction"))
            counts = [self._nights.hands(log, row, corrections) for row in rows if row.number in nights]
        own = [each for night in counts for name, each in night.items() if seasons.spelt(name) == player]
        return {what: sum(each[what] for each in own) for what in COUNTS}

    def enter(self, action: Action) -> Snapshot:
        return self._write(self.read(), action.step, _record(action))

    def preview_import(self, data: bytes, name: str, answers: Answers) -> Import:
        return read_file(self.read(), data, name, answers)

    def save_import(self, previewed: Import, step: int) -> Snapshot:
        if not previewed.entry.sittings:
            raise Impossible("Everything in it is on the board already.")
        return self._write(previewed.seasons, step, previewed.entry)

    def start_freeroll(self, asked: Freeroll) -> Snapshot:
        return self._loop.change(lambda table: _start_freeroll(table, asked))

    def _write(self, seasons: Seasons, step: int, record: SeasonRecord) -> Snapshot:
        stale = Stale("The season changed just then, so nothing was done. Look again.")
        if step != len(seasons.records):
            raise stale
        seasons.after(record)

        def work(_: Table) -> None:
            self._loop.check_saved()
            with self._loop.store.reading() as log:
                if step != len(log.rows("season", _OWN)):
                    raise stale
            self._loop.write(Entry("season", _OWN, record))

        return self._loop.change(work)


def _latest(rows: list[Row]) -> list[Row]:
    """Each night's results as they now stand."""
    latest = {row.number: row for row in rows if row.number != _OWN}
    return [latest[number] for number in sorted(latest)]


def _record(action: Action) -> SeasonRecord:
    match action:
        case Snacks():
            day, name = checked_day(action.date), clean_name(action.name)
            return SnacksBrought(day, name, action.ice, action.bought, action.cooked)
        case Merge():
            return Merged(clean_name(action.name), clean_name(action.into))
        case ChoosePoints():
            return PointsChosen(action.formula)
        case Undo():
            return Struck(action.index)


def _start_freeroll(table: Table, asked: Freeroll) -> None:
    """An ordinary tournament with no buy-in, so its winnings reach the big board once, as any night's do."""
    if asked.night_number != (table.night.log and table.night.log.number):
        raise Stale("A night was started just then, so nothing was done. Look again.")
    if len(asked.players) < 2:
        raise Impossible("A freeroll needs at least two players.")
    if not (prize := typed_amount(asked.prize)):
        raise Impossible("A freeroll needs a prize.")
    now, last = datetime.now(), table.night.log.night if table.night.log else None
    cash, tournament = usual_terms(last)
    started = Started(
        checked_day(asked.date or now.date().isoformat()),
        "tournament",
        time=f"{now:%H:%M}",
        currency=last.currency if last else "$",
        cash=cash,
        tournament=replace(tournament, buy_in=0, rebuys=0, add_on=0, add_on_chips=0, added=prize, bounty=0),
        freeroll_of=asked.year,
    )
    joined = [Joined(name, seat) for seat, name in enumerate(asked.players)]
    NightLog.read(0, [started, *joined])  # A name that is refused must not leave an empty night open.
    table.night.start(started)
    table.night.record(*joined)
