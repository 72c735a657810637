"""The big board, and what an import would add to it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from tableside.night.names import name_key
from tableside.night.season.seasons import Seasons, Sitting, totals
from tableside.poker.errors import Impossible


@dataclass(frozen=True)
class Standing:
    name: str
    rank: int  # those who tie have the same
    results: tuple[tuple[int, int], ...]  # the index of each sitting that the player was at, and their net

    @property
    def running(self) -> list[int]:
        return list(accumulate(net for _, net in self.results))

    @property
    def total(self) -> int:
        return sum(net for _, net in self.results)


def ranks(scores: Mapping[str, int]) -> dict[str, int]:
    """Best first."""
    first: dict[int, int] = {}
    order = sorted(scores, key=lambda name: (-scores[name], name_key(name)))
    return {name: first.setdefault(scores[name], place) for place, name in enumerate(order, 1)}


def board(sittings: Sequence[Sitting]) -> list[Standing]:
    results: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, sitting in enumerate(sittings):
        for name, net in sitting.nets.items():
            results[name].append((index, net))
    return [Standing(name, rank, tuple(results[name])) for name, rank in ranks(totals(sittings)).items()]


def not_yet_in(seasons: Seasons, sittings: Sequence[Sitting], currency: str | None = None) -> list[Sitting]:
    """Without the results that the board has already, so a sheet that has grown can be sent again."""
    there = seasons.sittings(None, currency)
    if any(each.began for each in sittings):
        return [each for each in sittings if _is_another_game(there, seasons.respelt(each))]
    sent = list(map(seasons.respelt, sittings))
    done = {year for year in {each.year for each in sent} if _same_totals(there, sent, year)}
    have = Counter((each.date, *result) for each in there for result in each.nets.items())
    fresh = []
    for sitting in sittings:
        nets = {}
        for name, net in sitting.nets.items() if sitting.year not in done else ():
            result = (sitting.date, seasons.spelt(name), net)
            have[result] -= 1
            if have[result] < 0:
                nets[name] = net
        if nets:
            fresh.append(replace(sitting, nets=nets))
    return fresh


def clashes(seasons: Seasons, fresh: Sequence[Sitting]) -> list[tuple[str, str]]:
    """The players and dates that have another amount already. It may be a second game, or the same one mended."""

    def dated(sittings: Sequence[Sitting], length: int | None = None) -> set[tuple[str, str]]:
        return {(seasons.spelt(name), each.date[:length]) for each in sittings for name in each.nets}

    # A total for a year overlaps any night in it.
    there = seasons.sittings()
    if any(each.began for each in fresh):
        there = [each for each in there if not each.began]
    return sorted(dated(there) & (dated(fresh) | dated(fresh, 4)) | dated(there, 4) & dated(fresh))


def _is_another_game(there: Sequence[Sitting], game: Sitting) -> bool:
    """One with a time goes in whole, since two games on one day may well cost a player the same."""
    for each in there:
        if each.began == game.began and each.ids.keys() & game.ids.keys():
            if each.nets != game.nets:
                raise Impossible(f"The game of {each.date} is on the board with other amounts. Undo that import first.")
            return False
    return not any((each.date, each.nets, each.began) == (game.date, game.nets, "") for each in there)


def _same_totals(there: Sequence[Sitting], sent: Sequence[Sitting], year: int) -> bool:
    """A year that is there night by night and comes again as totals, or the other way about."""
    there, sent = ([each for each in sittings if each.year == year] for sittings in (there, sent))
    by_night = all(each.is_a_night for each in (*there, *sent))
    return not by_night and totals(sent).items() <= totals(there).items()
