"""The season as JSON. Amounts are decimal strings."""

from collections.abc import Sequence

from tableside.app.loop import Json
from tableside.night.results import HandCounts
from tableside.night.season import league, snacks
from tableside.night.season.seasons import Seasons, Sitting, describe
from tableside.night.season.standings import Standing, board, ranks
from tableside.poker.money import CENTS

_ENTRIES = 200
_EXTREMES = 3


def snack_scale() -> Json:
    return {"ice": snacks.ICE, "bought": snacks.BOUGHT, "cooked": snacks.COOKED, "most": snacks.MOST_A_GAME}


def among(currencies: Sequence[str], asked: str | None, seasons: Seasons) -> str:
    """The currency to show: the one that was asked for, or else the latest."""
    return asked if asked is not None and asked in currencies else next(iter(currencies), seasons.home_currency)


def season_json(seasons: Seasons, year: int | None, currency: str | None) -> Json:
    """With no year, all time. The board is of one currency."""
    currency, every = among(seasons.currencies(year), currency, seasons), seasons.sittings(year)
    sittings, points = [each for each in every if each.currency == currency], seasons.snack_points(year)
    seated = snacks.freeroll(points) if year else []
    entries = [
        {"index": index, "text": describe(entry)}
        for index, entry in reversed(seasons.entries.items())
        if not isinstance(entry, snacks.SnacksBrought) or year in (None, int(entry.date[:4]))
    ]
    return {
        "year": year,
        "years": seasons.years,
        "currency": currency,
        "currencies": seasons.currencies(year),
        "step": len(seasons.records),
        "players": seasons.players,
        "sittings": _sittings(sittings),
        "board": [_standing(standing, sittings) for standing in board(sittings)],
        "snack_scale": snack_scale(),
        "snacks": [
            {"name": name, "rank": rank, "points": points[name], "freeroll": name in seated}
            for name, rank in ranks(points).items()
        ],
        "freerolls": [
            {"date": each.date, "night": each.night, "currency": each.currency, "won": _won(seasons.respelt(each))}
            for each in seasons.nights
            if year and each.nets and each.freeroll_of == year
        ],
        "formula": seasons.formula,
        "formulas": [
            {"name": name, "title": each.title, "text": each.in_words} for name, each in league.FORMULAS.items()
        ],
        "league": _league(seasons, every),
        "entries": entries[:_ENTRIES],
    }


def player_json(seasons: Seasons, name: str, year: int | None, currency: str | None, hands: Json) -> Json:
    sittings = [each for each in seasons.sittings() if name in each.nets]
    years = sorted({each.year for each in sittings}, reverse=True)
    sittings = [each for each in sittings if year in (None, each.year)]
    currencies = list(dict.fromkeys(each.currency or "" for each in reversed(sittings)))
    currency = among(currencies, currency, seasons)
    sittings = [each for each in sittings if each.currency == currency]
    nights = sorted((each for each in sittings if each.is_a_night), key=lambda each: -each.nets[name])
    standing = Standing(name, 0, tuple(enumerate(each.nets[name] for each in sittings)))

    def result(sitting: Sitting) -> Json:
        return {"date": sitting.date, "night": sitting.night, "net": CENTS.text(sitting.nets[name])}

    def finish(sitting: Sitting) -> Json:
        own = sitting.finishes[name]
        points = league.points(seasons.formula, own, sitting.entrants, sitting.buy_in)
        figures = CENTS.texts({"prize": own.prize, "bounties": own.bounties, "points": points})
        return result(sitting) | figures | {"place": own.place, "of": sitting.entrants, "knockouts": own.knockouts}

    return {
        **{key: value for key, value in _standing(standing, sittings).items() if key != "rank"},
        "year": year,
        "years": years,
        "currency": currency,
        "currencies": currencies,
        "sittings": _sittings(sittings),
        "best": [result(each) for each in nights[:_EXTREMES] if each.nets[name] > 0],
        "worst": [result(each) for each in nights[::-1][:_EXTREMES] if each.nets[name] < 0],
        "finishes": [finish(each) for each in reversed(sittings) if name in each.finishes],
        "hands": {what: hands[what] for what in HandCounts._fields},
        "tracked_hands": hands["tracked"],
    }


def _sittings(sittings: Sequence[Sitting]) -> list[Json]:
    return [{"date": each.date, "night": each.night, "freeroll": each.freeroll} for each in sittings]


def _league(seasons: Seasons, sittings: Sequence[Sitting]) -> list[Json]:
    earned = league.table(seasons.formula, ((each.finishes, each.entrants, each.buy_in) for each in sittings))
    return [
        {"name": name, "rank": rank, "points": CENTS.text(sum(earned[name])), "played": len(earned[name])}
        for name, rank in ranks({name: sum(points) for name, points in earned.items()}).items()
    ]


def _standing(standing: Standing, sittings: Sequence[Sitting]) -> Json:
    results = zip(standing.results, standing.running, strict=True)
    return {
        "name": standing.name,
        "rank": standing.rank,
        "total": CENTS.text(standing.total),
        "nights": sum(sittings[index].is_a_night for index, _ in standing.results),
        "results": [[index, CENTS.text(net), CENTS.text(running)] for (index, net), running in results],
    }


def _won(sitting: Sitting) -> list[Json]:
    return [
        {"name": name, "amount": CENTS.text(sitting.nets[name])} for name in ranks(sitting.nets) if sitting.nets[name]
    ]
