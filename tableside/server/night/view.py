"""The night as JSON: the `night` key of the public state. Amounts are decimal strings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from tableside.app.loop import Json
from tableside.app.night.changes import table_size
from tableside.night import fold
from tableside.night.events import ClockSet, HandEvent, NightEvent, Started
from tableside.night.ledger import buying, links, settle
from tableside.night.ledger.chips import Chips
from tableside.night.ledger.entries import NAMES, PAYMENTS, EntryKind, credits_of, in_force
from tableside.night.record import is_correction
from tableside.night.seating import rsvp, tables
from tableside.night.seating.deal import bomb_pot_boards, has_big_blind_ante, may_bomb, stakes_for
from tableside.night.state import Night, Player
from tableside.night.terms import SEATS, Cash, Level, Tournament
from tableside.night.tournament import clock, colour_up
from tableside.poker.games.game import Game
from tableside.poker.money import CENTS, WHOLE, Scale
from tableside.referee.table.night_log import NightLog, Undone
from tableside.referee.table.table import Table

_ACCOUNT: dict[str, tuple[EntryKind, ...]] = {
    "in_box": ("box",),
    "costs": ("cost",),
    "brought": ("brought",),
    "payments": PAYMENTS,
}


class NightView:
    """The state is worked out at every change, and most changes leave the night as it was."""

    def __init__(self) -> None:
        self._night: Night | None = None
        self._games: object = None
        self._json: Json | None = None

    def __call__(self, table: Table) -> Json:
        night = table.night.log.night if table.night.log else None
        if night is not self._night or table.state.games is not self._games:
            self._json = night_json(night, table.state.games) if night else None
            self._night, self._games = night, table.state.games
        return {"night": self._json}


def night_json(night: Night, games: Sequence[Game]) -> Json:
    return {
        "date": night.date,
        "time": night.time,
        "kind": night.kind,
        "mode": night.mode,
        "closed": night.closed,
        "called_off": night.called_off,
        "in_hand": night.in_hand,
        "hands": sum(bool(hand.ending and not hand.ending.void) for hand in night.hands),
        "currency": night.currency,
        "chips": _chips(night.chips, night.scale),
        "game": _game(night, games),
        "dealers_choice": night.dealers_choice,
        "chooser": night.chooser,
        "picked": night.picked,
        "players": [_player(night, player) | _account(night, player) for player in night.people.values()],
        "absent": [name for key, name in night.accounts.items() if key not in NAMES and name not in night.people],
        "in_box": night.in_box,
        "box": CENTS.text(settle.in_the_box(night)),
        "replies": [
            {"name": name, "early": early, "guaranteed": position < rsvp.GUARANTEED, "arrived": name in night.people}
            for position, (name, early) in enumerate(night.replies.items())
        ],
        "cash": _cash(night) if night.kind == "cash" else None,
        "tournament": _tournament(night, games) if night.kind == "tournament" else None,
        "clock": clock_json(night, night.clock) if night.kind == "tournament" else None,
        "settlement": settlement_json(night),
        "amends": _transfers(night, settle.amending(night)),
        "unticked": _transfers(night, map(settle.Line, night.unticked if settle.amends(night) else ())),
        "settlement_text": settle.as_text(night) if night.closed else "",
    }


def clock_json(night: Night, now: ClockSet) -> Json:
    levels = night.tournament.levels
    later = [row for row in range(now.level + 1, len(levels)) if not levels[row].is_break]
    pause = next((row for row in range(now.level + 1, len(levels)) if levels[row].is_break), None)
    before_pause = sum(level.minutes for level in levels[now.level + 1 : pause]) * clock.MINUTE_MS
    return {
        "running": now.running,
        "left_ms": now.left_ms,
        "row": now.level,
        "level": _level(levels, now.level),
        "next": _level(levels, later[0]) if later else None,
        "break_after_ms": None if pause is None else before_pause,
        "colour_up": colour_up.due(night.chips, levels, now.level),
        "colour_up_next": colour_up.due(night.chips, levels, now.level + 1),
    }


def _level(levels: Sequence[Level], row: int) -> Json:
    level = levels[row]
    return {
        "number": None if level.is_break else clock.level_number(levels, row),
        "minutes": level.minutes,
        "small_blind": str(level.small_blind),
        "big_blind": str(level.big_blind),
        "ante": str(level.ante),
    }


def _stakes(night: Night, game: Game) -> str:
    """Such as "Blinds $0.10/$0.25, bets $0.25/$0.50"."""
    write, stakes = night.amount, stakes_for(night, game)
    parts = {
        f"{write(stakes.point)} a point": stakes.point,
        f"blinds {write(stakes.small_blind)}/{write(stakes.big_blind)}": stakes.big_blind,
        f"{'big-blind ante' if has_big_blind_ante(stakes, game) else 'ante'} {write(stakes.ante)}": stakes.ante,
        f"bring-in {write(stakes.bring_in)}": stakes.bring_in,
        f"bets {write(stakes.least_bet)}/{write(stakes.big_bet)}": stakes.limit == "fixed-limit",
        f"bets {write(stakes.least_bet)} to {write(stakes.big_bet)}": stakes.limit == "spread-limit",
    }
    text = ", ".join(part for part, applies in parts.items() if applies)
    return text[:1].upper() + text[1:]


def _game(night: Night, games: Sequence[Game]) -> Json:
    pick = night.pick
    game = next((game for game in games if game.name == pick.game), None)
    return {
        "name": pick.game,
        "title": game.title if game else pick.game,
        "limit": pick.limit,
        "doubled": pick.doubled,
        "stakes": _stakes(night, game) if game and night.kind != "friendly" else "",
        "bomb_pot_boards": bomb_pot_boards(night, game) if game and may_bomb(night, game) else None,
    }


def _player(night: Night, player: Player) -> Json:
    stack, place = None if night.kind == "friendly" else night.stack_of(player), night.places.get(player.name)
    known = player.name in night.nets and (stack if night.kind == "cash" else place) is not None
    return {
        "id": player.id,
        "name": player.name,
        "table": None if player.gone else "second" if player.seat is None else "big",
        "seat": night.seats.get(player.name),
        "second_seat": player.second_seat if player.name in night.second_table else None,
        "away": player.away,
        "leaving": player.leaving,
        "entry": player.entry,
        "arrived": player.minute,
        "stack": None if stack is None else night.scale.text(stack),
        "paid": CENTS.text(player.paid),
        "cashed": CENTS.text(player.cashed),
        "adjusted": CENTS.text(night.adjustments[player.name]),
        "counted": CENTS.text(player.last_count) if player.gone and night.kind == "cash" else None,
        "tracked": CENTS.text(player.tracked) if player.gone and player.tracked is not None else None,
        "side_bets": CENTS.text(player.side_bets),
        "venmo": player.venmo,
        "paypal": player.paypal,
        "takes": CENTS.text(night.takings[player.name]) if known else None,
        "net": CENTS.text(night.nets[player.name]) if known else None,
        "balance": CENTS.text(settle.balances(night)[player.id]) if known else None,
        "place": place,
        "prize": CENTS.text(night.prizes_won[player.name]) if place else None,
        "knockouts": sum(player.name in each.by for each in night.knockouts),
        "bounties": CENTS.text(night.bounties_won[player.name]),
        "rebuys": player.rebuys,
        "add_ons": player.add_ons,
        "asks": None if player.asks is None or night.closed else CENTS.text(player.asks),
        "may_rebuy": not night.closed if night.kind == "cash" else buying.may_rebuy(night, player),
    }


def _account(night: Night, player: Player) -> Json:
    """What each kind of entry adds to their net, to make their balance."""
    entries = in_force(night.entries)
    return {
        key: CENTS.text(credits_of(entry.transfer for entry in entries if entry.kind in kinds)[player.id])
        for key, kinds in _ACCOUNT.items()
    }


def cash_json(cash: Cash) -> Json:
    amounts = {name: amount for name, amount in vars(cash).items() if name != "chips"}
    return {"chips": _chips(cash.chips, CENTS), **CENTS.texts(amounts)}


def tournament_json(terms: Tournament) -> Json:
    return {
        "chips": _chips(terms.chips, WHOLE),
        **CENTS.texts({"buy_in": terms.buy_in, "add_on": terms.add_on, "added": terms.added}),
        **CENTS.texts({"bounty": terms.bounty, "round_to": terms.round_to}),
        **WHOLE.texts({"stack": terms.stack, "add_on_chips": terms.add_on_chips}),
        "rebuys": terms.rebuys,
        "rebuy_minutes": terms.rebuy_minutes,
        "payouts": terms.payouts,
        "payouts_by_field": terms.payouts_by_field,
        "levels": levels_json(terms.levels),
    }


def levels_json(levels: Sequence[Level]) -> list[Json]:
    return [_level(levels, row) for row in range(len(levels))]


def _chips(chips: Chips, scale: Scale) -> list[Json]:
    return [{"colour": colour, "value": value} for colour, value in scale.texts(chips).items()]


def _cash(night: Night) -> Json:
    people = night.people.values()
    return {
        **cash_json(night.cash),
        "paid": CENTS.text(sum(player.paid for player in people)),
        "cashed": CENTS.text(sum(player.cashed for player in people)),
        "gap": None if night.gap is None else CENTS.text(night.gap),
    }


def _tournament(night: Night, games: Sequence[Game]) -> Json:
    terms, game = night.tournament, next((game for game in games if game.name == night.pick.game), None)
    paid = [night.prizes_won[name] for name in night.places][: max(len(night.agreed), len(night.prizes))]
    balance = tables.balance(night, table_size(game) if game else SEATS)
    return {
        **tournament_json(terms),
        "pool": CENTS.text(night.pool),
        "payouts": night.payouts,
        "prizes": [CENTS.text(prize) for prize in (paid if night.agreed and paid else night.prizes)],
        "started": night.under_way,
        "chips_in_play": str(night.chips_in_play),
        "balance": balance and asdict(balance),
        "rebuys_open": bool(terms.rebuys) and buying.rebuys_open(night),
        "left": len(night.present),
        "average": str(night.chips_in_play // max(1, len(night.present))),
        "agreed": bool(night.agreed),
        "over": night.decided,
    }


def settlement_json(night: Night) -> list[Json]:
    return _transfers(night, settle.lines(night)) if night.closed else []


def _transfers(night: Night, lines: Iterable[settle.Line]) -> list[Json]:
    return [
        {
            "from": night.accounts[payer],
            "to": night.accounts[payee],
            "amount": CENTS.text(cents),
            "paid": at is not None and not carried,
            "carried": carried,
            "may_carry": not {payer, payee} & NAMES.keys(),
            "links": links.links(night, payee, cents),
        }
        for (payer, payee, cents), at, carried in lines
    ]


def record_json(night_log: NightLog) -> Iterator[Json]:
    """All that people entered, and every correction. The hands themselves are in the history."""
    standing, buy_ins = dict(night_log.standing), buying.purchases(night_log.night)
    started = standing[0]
    assert isinstance(started, Started)
    night = fold.start(started)
    for index, event in enumerate(night_log.records):
        if isinstance(event, Undone):
            continue
        if _is_shown(event, night):
            undone = index not in standing
            line = fold.describe(event, night)
            line += " Today's rules refuse this entry." if index in night_log.refused else ""
            yield {
                "index": index,
                "text": line,
                "undone": undone,
                "can_undo": fold.can_undo(event) and not undone,
                "buy_in": CENTS.text(buy_ins[index].cents) if index in buy_ins and night.kind == "cash" else None,
                "in_box": buy_ins[index].kind == "box" if index in buy_ins else None,
            }
        if index and index in standing:
            night = fold.apply(night, event, index)


def _is_shown(event: NightEvent, night: Night) -> bool:
    return is_correction(event, night) or not isinstance(event, HandEvent | ClockSet)
