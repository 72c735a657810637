"""The table as JSON. Everything here is public: anyone who can reach the server may read it."""

from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache

from tableside.app.loop import Json, crop_key
from tableside.follow.events import Alert, Slot
from tableside.night.ledger.chips import Chips, to_push
from tableside.night.state import Night
from tableside.poker.cards.hands import MadeHand
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.money import Scale
from tableside.poker.rulings.ruling import Ruling
from tableside.poker.showdown.open_face import Rows
from tableside.poker.showdown.winners import PotSplit
from tableside.referee.hand import due
from tableside.referee.hand.events import Money
from tableside.referee.hand.mishaps import mishaps
from tableside.referee.hand.play import Play
from tableside.referee.table.presses import cards_to_draw, lights
from tableside.referee.table.table import Table
from tableside.referee.verdict.result import PastHand, result_of
from tableside.server.table.deal_view import deals_json
from tableside.server.table.offers_view import offers_json
from tableside.server.table.turn_view import turn_json
from tableside.vision.plane import Point


def describe(table: Table) -> Json:
    play, night_log, lit = table.play, table.night.log, lights(table)
    night = night_log.night if night_log else None
    is_tonights = night_log and night_log.number == play.opened.night
    marks = {} if play.opened.source == "photo" else {seat.name: seat.at for seat in table.camera.marks.seats}
    games = {game.name: game for game in (*table.state.games, play.opened.game)}
    return {
        **_hand(play, night.chips if night and is_tonights else None),
        **deals_json(table),
        "step": table.state.step,
        "can_undo": table.can_undo,
        "waiting": table.night.waiting,
        "lights": asdict(lit) | {"winners": sorted(lit.winners)},
        "seats": _seats(play, dict(marks), night if is_tonights else None),
        "drawing": cards_to_draw(table),
        "recent": [outcome(earlier) for earlier in reversed(table.state.recent)],
        "games": list(map(_game, games.values())),
        "mishaps": _mishaps(play.opened.game),
        "night_number": night_log and night_log.number,
        "night_step": night_log.step if night_log else 0,
        "players": list(night.players) if night else [],
    }


def _hand(play: Play, chips: Chips | None) -> Json:
    """With `chips`, amounts come with the chips that make them."""
    hand, verdict, betting = play.cards, play.verdict, play.action.betting
    result, scale = verdict.result, hand.money.scale
    return {
        **outcome(PastHand(play, result_of(play))),
        "mode": play.mode,
        "on_night": play.opened.night is not None,
        "street": _street(play),
        "street_index": play.action.street,
        "source": hand.source,
        "begun": bool(play.events),
        "over": play.is_over,
        "ended": hand.ended,
        "all_in": hand.situation.all_in,
        "button": play.opened.button,
        "questions": [asdict(question) for question in verdict.questions],
        "alerts": [_advice(play, alert) for alert in (*hand.alerts, *verdict.alerts)],
        "rulings": [_advice(play, ruling) for ruling in play.action.rulings],
        "board_slots": [_slot(slot) for slot in hand.layout.board],
        "other_boards": [
            {"shared": hand.layout.shared, "slots": list(map(_slot, own))} for own in hand.layout.other_boards
        ],
        "bomb_pot": bool(play.opened.deal and play.opened.deal.bomb_pot),
        "offers": offers_json(play),
        "turn": turn_json(play),
        "due": _due(play),
        "pot": scale.text(betting.pot) if betting else None,
        "pots": [_pot(pot, scale if verdict.paid_out else None) for pot in result.pots] if result else [],
        "uncalled": scale.texts(
            result.uncalled if result else betting.returned if betting and not play.is_over else {}
        ),
        "push": _push(play, chips) if chips else {},
        "money": _money(Money(scale=scale) if betting else hand.money),
    }


def _advice(play: Play, advice: Alert | Ruling) -> Json:
    return asdict(advice) | {"done": play.action.is_done(advice)}


def outcome(hand: PastHand) -> Json:
    opened, result = hand.play.opened, hand.result
    described: Json = {
        "hand": opened.number,
        "nth": opened.number_in_night,
        "of_night": opened.night,
        "game": opened.game.name,
        "status": result.status,
        "board": list(result.board),
        "boards": [list(board) for board in (result.board, *result.other_boards)],
        "hands": {name: list(cards) for name, cards in result.hands.items()},
        "shares": result.shares,
        "reason": result.reason,
        "note": result.note,
        "alerts": list(map(asdict, result.alerts)),
        "replays": hand.replays,
    }
    if result.payouts is not None:
        described["payouts"] = result.scale.texts(result.payouts)
    if result.points is not None:
        described["points"] = result.points
    if opened.deal and result.nets:
        described["nets"] = opened.deal.stakes.scale.texts(result.nets)
    if opened.deal and result.bounty:
        described["bounty"] = opened.deal.stakes.scale.texts(result.bounty)
    return described


def _street(play: Play) -> str:
    cards = play.cards
    if play.opened.night is None and cards.source == "typed" and not cards.street and not cards.layout.hands:
        return "waiting"
    if due.is_showdown(play):
        return "showdown"
    return cards.game.streets[play.action.street_dealt].name


def _due(play: Play) -> Json:
    names = play.cards.situation.dealt_in or [shown.name for shown in play.cards.layout.hands]
    return {"board": list(map(str, due.board_due(play))), "up_cards": list(map(str, due.up_cards_due(play, names)))}


def _seats(play: Play, marks: dict[str, Point], night: Night | None) -> list[Json]:
    """Every shown hand, then those dealt in or marked who have not shown."""
    hand = play.cards
    seats = [
        _seat(play, shown.name, night) | {"id": shown.id, "at": marks.pop(shown.name, shown.at)}
        for shown in hand.layout.hands
    ]
    others = [name for name in hand.situation.dealt_in or marks if all(name != seat["name"] for seat in seats)]
    for name in others:
        holding = name in (hand.situation.live if play.mode != "cards" else hand.seen.face_down) and not hand.ended
        seats.append(_seat(play, name, night) | {"id": None, "at": marks.get(name), "face_down": holding})
    return seats


def _seat(play: Play, name: str, night: Night | None) -> Json:
    hand, verdict, deal = play.cards, play.verdict, play.opened.deal
    made = [
        {half: _made(best) for half, best in on_board.get(name, {}).items()}
        for on_board in (verdict.result.made if verdict.result else [{}])
    ]
    last = next(
        (move for move in reversed(play.action.moves) if move.player == name and move.street == play.action.street),
        None,
    )
    bets = [move for move in play.action.moves if move.move == "bet" and move.street == play.action.street]
    blinds = bool(deal and deal.stakes.big_blind) and not play.action.street
    seat: Json = {
        "name": name,
        "number": deal.seats.get(name) if deal else None,
        "face_down": False,
        "folded": name in hand.situation.folded,
        "last_move": last and last.move,
        "raised": any(move is last for move in (bets if blinds else bets[1:])),
        "drew": next(
            (move.amount for move in reversed(play.action.moves) if move.player == name and move.move == "draw"), None
        ),
        "in_fantasyland": name in hand.situation.fantasyland,
        "slots": [_slot(slot) for slot in play.cards.slots_of(name)],
        "due": {
            "cards": list(map(str, due.hand_due(play, name))),
            "up_cards": list(map(str, due.up_cards_due(play, [name]))),
            "to_place": due.to_place(play, name) if hand.game.family.has_rows else 0,
        },
        "made": made[0],
        "made_by_board": made,
    }
    if verdict.score and (rows := verdict.score.hands.get(name)):
        seat["made"] = dict(zip(Rows._fields, map(_made, rows.rows), strict=True))
        seat |= {"fouled": rows.fouled, "royalties": rows.royalties, "fantasyland": rows.fantasyland}
    if deal and name in deal.stacks:
        now = play.action.betting.seat(name) if play.action.betting and not play.is_over else None
        stack = now.stack if now else deal.stacks[name] + play.nets.get(name, 0)
        if night and name in night.people and (chips := night.people[name].chips) is not None:
            # The night has the chips that were bought since the deal, and this hand's result once it has one.
            stack = chips + now.stack - deal.stacks[name] if now else stack if night.people[name].gone else chips
        seat |= deal.stakes.scale.texts({"stack": stack, "bet": now.bet if now else 0})
        seat["all_in"] = now is not None and now.is_live and not now.can_bet
    return seat


def _made(made: MadeHand) -> Json:
    return {"name": made.name, "cards": [str(card) for card in made.cards]}


def _slot(slot: Slot) -> Json:
    return {
        "id": str(slot.id),
        "card": str(slot.card) if slot.card else None,
        "doubtful": not slot.sure and slot.is_face_up,
        "fixed": slot.fixed,
        "crop": f"/api/crops/{crop_key(slot.crop)}" if slot.crop else None,
    }


def _pot(pot: PotSplit, scale: Scale | None) -> Json:
    split: Json = {
        "claimants": pot.claimants,
        "awards": [asdict(award) for award in pot.awards],
        "shares": {name: str(share) for name, share in pot.shares.items()},
    }
    return split | {"amount": scale.text(pot.amount), "payouts": scale.texts(pot.payouts)} if scale else split


def _push(play: Play, chips: Chips) -> Json:
    """The chips that go to each winner. An amount that tonight's chips cannot make has none."""
    result, deal = play.verdict.result, play.opened.deal
    assert deal
    won = result.payouts if result and play.verdict.paid_out else {n: net for n, net in play.nets.items() if net > 0}
    scale = play.cards.money.scale if result else deal.stakes.scale
    pushed = {}
    for name, amount in won.items():
        units, odd = divmod(amount * 10**deal.stakes.scale.places, 10**scale.places)
        with suppress(Impossible):
            pushed[name] = {} if odd else to_push(units, chips)
    return pushed


def _money(money: Money) -> Json:
    return {
        "pot": None if money.pot is None else money.scale.text(money.pot),
        "paid": money.scale.texts(money.paid or {}),
        "chip": money.scale.text(money.chip),
    }


@lru_cache(64)
def _game(game: Game) -> Json:
    return {
        "name": game.name,
        "title": game.title,
        "family": game.family.name,
        "hand_size": game.hand_size,
        "most_players": game.most_players,
        "halves": [half.name for half in game.halves],
        "jokers": sum(card.is_joker for card in game.deck),
        "lowest_rank": game.lowest_rank,
        "face_down": game.face_down,
        "buy_up": game.family.may_buy_up,
        "streets": [[each.name, each.down + each.up + each.place - each.discard, each.board] for each in game.streets],
    }


@lru_cache(64)
def _mishaps(game: Game) -> list[Json]:
    return [
        {"kind": each.kind, "label": each.label, "player": each.names_a_player, "amounts": each.amounts}
        for each in mishaps(game)
    ]
