"""Closed nights, as the season counts them."""

from collections.abc import Mapping
from dataclasses import replace

from tableside.night.results import HandCounts, Results, finishes, hand_counts
from tableside.night.season.seasons import Sitting
from tableside.night.seating.renaming import renamed_involvement
from tableside.referee.hand.involvement import involvement
from tableside.store.log import Log, Row


class ClosedNights:
    """The first release stored only their nets. The rest is then worked out from the night, once for each run."""

    def __init__(self) -> None:
        self._finishes: dict[Row, Results] = {}
        self._currencies: dict[Row, str] = {}
        self._hands: dict[Row, Mapping[str, HandCounts]] = {}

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

    def hands(self, log: Log, row: Row) -> Mapping[str, HandCounts]:
        stored: Results = row.event
        if stored.hands is not None or not stored.nets:
            return stored.hands or {}
        if row not in self._hands and (replayed := log.night_log(row.number)):
            tracked = ((log.hand(each.number), each) for each in replayed.night.hands if each.deal.mode == "full")
            found = ((involvement(hand.play), each) for hand, each in tracked if hand and hand.replays)
            self._hands[row] = hand_counts(renamed_involvement(one, each.renamed) for one, each in found if one)
        return self._hands.get(row, {})


def _nearest_season(date: str) -> int:
    """A season's freeroll is played round the new year that ends it."""
    year, month = int(date[:4]), int(date[5:7])
    return year if month > 6 else year - 1
