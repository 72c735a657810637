"""Closed nights, as the season counts them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tableside.app.history.recap import finished, showdown_in, stored_result
from tableside.night.results import HandCounts, Results, finishes
from tableside.night.season.seasons import Sitting
from tableside.night.seating.renaming import renamed_involvement
from tableside.night.state import Night, Played
from tableside.referee.hand.involvement import involvement
from tableside.store.log import Log, Row

Counts = Counter[str]  # Of hands, by `COUNTS`.
COUNTS = (*HandCounts._fields, "tracked")  # Only a fully tracked hand says who played and raised.


class ClosedNights:
    """The first release stored only their nets. The rest is then worked out from the night, once for each run."""

    def __init__(self) -> None:
        self._finishes: dict[Row, Results] = {}
        self._currencies: dict[Row, str] = {}
        self._hands: dict[Row, tuple[int, Mapping[str, Counts]]] = {}

    def results(self, log: Log, row: Row) -> Results:
        stored: Results = row.event
        if stored.finishes is not None or stored.kind != "tournament" or not stored.nets:
            return stored
        if row not in self._finishes and (replayed := log.night_log(row.number)):
            night = replayed.night
            placed = {} if replayed.refused else finishes(night)
            self._finishes[row] = replace(stored, finishes=placed, buy_in=night.tournament.buy_in)
        return self._finishes.get(row, stored)

    def sitting(self, log: Log, row: Row) -> Sitting:
        night = self.results(log, row)
        # Only a freeroll has a winner and no loser.
        is_freeroll = bool(night.freeroll_of) or (any(night.nets.values()) and min(night.nets.values()) >= 0)
        season = (night.freeroll_of or _nearest_season(night.date)) if is_freeroll else None
        placed = night.finishes or {}
        if row not in self._currencies:
            self._currencies[row] = log.first("night", row.number).currency
        tournament = placed, len(placed), night.buy_in
        return Sitting(night.date, night.nets, row.number, is_freeroll, season, *tournament, self._currencies[row])

    def hands(self, log: Log, row: Row, corrections: int) -> Mapping[str, Counts]:
        """They are counted again when there are more `corrections`, since not all of those change a night's results."""
        if self._hands.get(row, (None,))[0] != corrections:
            replayed = log.night_log(row.number) if row.event.nets else None
            self._hands[row] = corrections, _counted(log, replayed.night) if replayed else {}
        return self._hands[row][1]


def _counted(log: Log, night: Night) -> dict[str, Counts]:
    counts = defaultdict[str, Counts](Counter)
    for hand in finished(night):
        for what, names in _parts_in(log, hand).items():
            for name in names:
                counts[name][what] += 1
    return counts


def _parts_in(log: Log, hand: Played) -> Mapping[str, Sequence[str]]:
    involved = hand.ending and hand.ending.involved
    if hand.deal.mode == "full" and not involved and (past := log.hand(hand.number)) and past.replays:
        involved = (found := involvement(past.play)) and renamed_involvement(found, hand.renamed)
    if involved and involved.dealt and hand.deal.mode == "full":
        parts = {what: getattr(involved, what) for what in HandCounts._fields}
        return parts | {"tracked": involved.dealt}
    result = stored_result(log, hand.number)
    shown, won = showdown_in(result) if result else ((), ())
    spelt = [[hand.renamed.get(name, name) for name in names] for names in (shown, won)]
    return {"dealt": hand.deal.players, "showdowns": spelt[0], "won": spelt[1]}


def _nearest_season(date: str) -> int:
    """A season's freeroll is played round the new year that ends it."""
    year, month = int(date[:4]), int(date[5:7])
    return year if month > 6 else year - 1
