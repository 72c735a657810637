"""The seasons: a fold over the closed nights and the host's entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from tableside.night.names import name_key
from tableside.night.results import Finish
from tableside.night.season.league import FORMULAS, FormulaName, PointsChosen
from tableside.night.season.snacks import MOST_A_GAME, SnacksBrought
from tableside.poker.errors import Impossible
from tableside.poker.words import counted

_key = lru_cache(4096)(name_key)


@dataclass(frozen=True)
class Sitting:
    """One column of the big board: what each player won or lost, in cents."""

    date: str  # a day, or for an imported total only its month (2026-12) or its year
    nets: Mapping[str, int]
    night: int | None = None  # None when it was imported
    freeroll: bool = False
    freeroll_of: int | None = None  # a season
    finishes: Mapping[str, Finish] = field(default_factory=dict)  # in a tournament
    entrants: int = 0
    buy_in: int = 0
    currency: str | None = None  # None for an import that did not say.
    began: str = ""  # This and the next are of a game at Poker Now.
    ids: Mapping[str, str] = field(default_factory=dict)  # Each one's player.

    @property
    def year(self) -> int:
        return int(self.date[:4])

    @property
    def is_a_night(self) -> bool:
        return self.date.count("-") == 2


@dataclass(frozen=True)
class Imported:
    file: str
    digest: str
    sittings: tuple[Sitting, ...]


@dataclass(frozen=True)
class Merged:
    """Two spellings are one player, in every season."""

    name: str
    into: str


@dataclass(frozen=True)
class Struck:
    index: int  # of the entry that is undone


SeasonEntry = SnacksBrought | Imported | Merged | PointsChosen
SeasonRecord = SeasonEntry | Struck


@dataclass(frozen=True)
class Seasons:
    nights: Sequence[Sitting] = ()
    records: tuple[SeasonRecord, ...] = ()

    @cached_property
    def entries(self) -> dict[int, SeasonEntry]:
        """Those that are not undone, by index."""
        struck = {record.index for record in self.records if isinstance(record, Struck)}
        return {n: each for n, each in enumerate(self.records) if n not in struck and not isinstance(each, Struck)}

    def after(self, record: SeasonRecord) -> "Seasons":
        """Raises `Impossible`, with the reason."""
        match record:
            case SnacksBrought() if not record.points:
                raise Impossible("Say what was brought.")
            case Struck(index) if index not in self.entries:
                raise Impossible("That entry is not there to undo.")
            case Merged(name, into):
                if unknown := [each for each in (name, into) if _key(each) not in self._names]:
                    raise Impossible(f"{unknown[0]} is not on the board.")
                if self.spelt(name) == self.spelt(into):
                    raise Impossible("Pick two different players.")
        return replace(self, records=(*self.records, record))

    def spelt(self, name: str) -> str:
        """A player's one name on the board."""
        return self._names.get(_key(name), name)

    @property
    def formula(self) -> FormulaName:
        """For league points, in every season."""
        chosen = (entry.formula for entry in reversed(self.entries.values()) if isinstance(entry, PointsChosen))
        return next(chosen, "places")

    @property
    def players(self) -> list[str]:
        return sorted(set(self._names.values()), key=_key)

    @property
    def years(self) -> list[int]:
        dates = [each.date for each in self._sittings] + [each.date for each in self._snacks]
        return sorted({int(date[:4]) for date in dates}, reverse=True)

    @property
    def poker_now_ids(self) -> dict[str, str]:
        return {key: self.spelt(name) for each in self._sittings for key, name in each.ids.items()}

    @property
    def home_currency(self) -> str:
        """That of the first night. An import that names none counts in it."""
        return next((each.currency for each in self.nights if each.nets and each.currency is not None), "$")

    def sittings(self, year: int | None = None, currency: str | None = None) -> list[Sitting]:
        """In order of date. With no year, of all time. With no currency their amounts cannot be added up."""
        chosen = (each for each in self._sittings if year in (None, each.year) and currency in (None, each.currency))
        return list(map(self.respelt, chosen))

    def currencies(self, year: int | None = None) -> list[str]:
        """The latest first."""
        used = (each.currency for each in reversed(self._sittings) if year in (None, each.year))
        return list(dict.fromkeys(each or "" for each in used))

    def respelt(self, sitting: Sitting) -> Sitting:
        nets = summed((self.spelt(name), net) for name, net in sitting.nets.items())
        # Of two spellings in one tournament, the better finish stands.
        worst_first = sorted(sitting.finishes.items(), key=lambda each: each[1], reverse=True)
        return replace(sitting, nets=nets, finishes={self.spelt(name): finish for name, finish in worst_first})

    def snack_points(self, year: int | None = None) -> dict[str, int]:
        games: Counter[tuple[str, str]] = Counter()
        for snacks in self._snacks:
            if year in (None, int(snacks.date[:4])):
                games[self.spelt(snacks.name), snacks.date] += snacks.points
        return summed((name, min(points, MOST_A_GAME)) for (name, _), points in games.items())

    @cached_property
    def _sittings(self) -> list[Sitting]:
        imported = (each for entry in self.entries.values() if isinstance(entry, Imported) for each in entry.sittings)
        home = self.home_currency
        every = (replace(each, currency=home) if each.currency is None else each for each in (*imported, *self.nights))
        return sorted((each for each in every if each.nets), key=lambda each: each.date)

    @cached_property
    def _snacks(self) -> list[SnacksBrought]:
        return [entry for entry in self.entries.values() if isinstance(entry, SnacksBrought)]

    @cached_property
    def _names(self) -> dict[str, str]:
        """By key. The first spelling holds, unless a merge has named another."""
        names: dict[str, str] = {}
        for name in self._spellings():
            names.setdefault(_key(name), name)
        for entry in self.entries.values():
            if isinstance(entry, Merged):
                gone, kept = (names.setdefault(_key(name), name) for name in (entry.name, entry.into))
                names = {key: kept if name == gone else name for key, name in names.items()}
        return names

    def _spellings(self) -> Iterator[str]:
        """Those typed at the table come before a spreadsheet's."""
        yield from (name for sitting in (*self.nights, *self._sittings) for name in sitting.nets)
        yield from (snacks.name for snacks in self._snacks)


def summed(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: defaultdict[str, int] = defaultdict(int)
    for name, amount in amounts:
        totals[name] += amount
    return dict(totals)


def totals(sittings: Iterable[Sitting]) -> dict[str, int]:
    return summed(each for sitting in sittings for each in sitting.nets.items())


def describe(entry: SeasonEntry) -> str:
    match entry:
        case SnacksBrought():
            capped = f", capped at {MOST_A_GAME}" if entry.points > MOST_A_GAME else ""
            return f"{entry.name} brought {entry.in_words} on {entry.date}: {counted(entry.points, 'point')}{capped}."
        case Imported():
            results = counted(sum(len(sitting.nets) for sitting in entry.sittings), "result")
            return f"Imported {results} from {entry.file}."
        case Merged():
            return f"{entry.name} is the same player as {entry.into}."
        case PointsChosen():
            return f"League points are now: {FORMULAS[entry.formula].title}."
