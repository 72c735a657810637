"""The table as JSON. Everything here is public: anyone who can reach the server may read it."""

from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache

from tableside.app.loop import Json
from tableside.follow.events import Alert
from tableside.night.ledger.chips import to_push
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.money import Scale
from tableside.poker.rulings.ruling import Ruling
from tableside.poker.showdown.winners import PotSplit
from tableside.referee.bets.prices import Prices
from tableside.referee.hand import due
from tableside.referee.hand.events import Money
from tableside.referee.hand.mishaps import mishaps
from tableside.referee.hand.play import Play
from tableside.referee.table.presses import cards_to_draw, lights
from tableside.referee.table.table import Table
from tableside.referee.verdict.result import PastHand, result_of
from tableside.server.table.cards_view import board_slots_json, folded, seats_json
from tableside.server.table.deal_view import deals_json
from tableside.server.table.offers_view import offers_json
from tableside.server.table.turn_view import turn_json


def describe(table: Table) -> Json:
    play, night_log, lit = table.play, table.night.log, lights(table)
    night = night_log.night if night_log else None
    is_tonights = night_log and night_log.number == play.opened.night
    marks = {} if play.opened.source == "photo" else {seat.name: seat.at for seat in table.camera.marks.seats}
    games = {game.name: game for game in (*table.state.games, play.opened.game)}
    return {
        **_hand(play),
        **deals_json(table),
        "step": table.state.step,
        "can_undo": table.can_undo,
        "undo_label": table.undo_label,
        "prompts": list(map(asdict, table.prompts)),
        "waiting": table.night.waiting,
        "lights": asdict(lit) | {"winners": sorted(lit.winners)},
        "seats": seats_json(play, dict(marks), night if is_tonights else None),
        "push": _push(play, Prices(night.chips, scale=night.scale) if night and is_tonights else play.opened.prices),
        "drawing": cards_to_draw(table),
        "recent": [outcome(earlier) for earlier in reversed(table.state.recent)],
        "games": list(map(_game, games.values())),
        "mishaps": _mishaps(play.opened.game),
        "night_number": night_log and night_log.number,
        "night_step": night_log.step if night_log else 0,
        "players": list(night.players) if night else [],
    }


def _hand(play: Play) -> Json:
    hand, verdict, betting = play.cards, play.verdict, play.action.betting
    result, scale, pot = verdict.result, hand.money.scale, play.pot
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
        "button": play.button,
        "dealt_in": list(hand.situation.dealt_in),
        "folded": folded(play),
        "dead_cards": sorted(map(str, hand.dead)),
        "questions": [asdict(question) for question in verdict.questions],
        "alerts": [_advice(play, alert) for alert in (*hand.alerts, *verdict.alerts)],
        "rulings": [_advice(play, ruling) for ruling in play.action.rulings],
        **board_slots_json(play),
        "bomb_pot": bool(play.opened.deal and play.opened.deal.bomb_pot),
        "offers": offers_json(play),
        "turn": turn_json(play),
        "due": _due(play),
        "pot": pot.text if pot and pot.sure else None,
        "pot_about": pot.text if pot and not pot.sure else None,
        "pots": [_pot(pot, scale if verdict.paid_out else None) for pot in result.pots] if result else [],
        "uncalled": scale.texts(
            result.uncalled if result else betting.returned if betting and not play.is_over else {}
        ),
        "money": _money(Money(scale=scale) if betting else hand.money),
    }


def _advice(play: Play, advice: Alert | Ruling) -> Json:
    return asdict(advice) | {"done": play.action.is_done(advice)}


def outcome(hand: PastHand) -> Json:
    opened, result = hand.play.opened, hand.result
    boards = [list(board) for board in (result.board, *result.other_boards)]
    described: Json = {
        "hand": opened.number,
        "nth": opened.number_in_night,
        "of_night": opened.night,
        "game": opened.game.name,
        "status": result.status,
        "board": boards[0],
        "boards": boards,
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


def _pot(pot: PotSplit, scale: Scale | None) -> Json:
    split: Json = {
        "claimants": pot.claimants,
        "awards": [asdict(award) for award in pot.awards],
        "shares": {name: str(share) for name, share in pot.shares.items()},
    }
    return split | {"amount": scale.text(pot.amount), "payouts": scale.texts(pot.payouts)} if scale else split


def _push(play: Play, prices: Prices) -> Json:
    """The chips that go to each winner. An amount that they cannot make has none."""
    result = play.verdict.result
    won = result.payouts if result and play.verdict.paid_out else {n: net for n, net in play.nets.items() if net > 0}
    scale = play.cards.money.scale if result else prices.scale
    pushed = {}
    for name, amount in won.items() if prices.chips else ():
        units, odd = divmod(amount * 10**prices.scale.places, 10**scale.places)
        with suppress(Impossible):
            pushed[name] = {} if odd else to_push(units, prices.chips)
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
