"""Whose turn it is and what they may do, as JSON. Only legal moves are offered."""

from contextlib import suppress

from tableside.app.loop import Json
from tableside.errors import TablesideError
from tableside.poker.engine import engine, events, state
from tableside.referee.hand.events import Moved, MoveName
from tableside.referee.hand.play import Play

_BETTING: dict[type, MoveName] = {
    events.Fold: "fold",
    events.Check: "check",
    events.Call: "call",
    events.BringIn: "bring-in",
    events.Bet: "bet",
}
_OTHER: dict[str, list[MoveName]] = {
    "discard": ["draw"],
    "offer": ["keep", "refuse"],
    "buy-up": ["take-down", "buy-up"],
    "show": ["muck"],
}


def turn_json(play: Play) -> Json | None:
    if not play.action.to_act:
        return None
    kind: str = play.action.turn.kind if play.action.turn else "place" if play.cards.game.family.has_rows else "bet"
    return {
        "kind": kind,
        "players": list(play.action.to_act),
        "may_have_checked": play.action.may_have_checked,
        "options": {name: _options(play, name) for name in play.action.to_act},
    }


def _options(play: Play, name: str) -> Json:
    hand, turn = play.action.betting, play.action.turn
    if play.mode == "cards":
        return {"moves": ["pass"] if play.action.may_have_checked else []}
    if not hand or not turn:
        return {"moves": ["pass", "fold"] if play.mode == "turns" and play.cards.game.family.has_betting else []}
    if turn.kind != "bet":
        extra = {"most_cards": turn.down} if turn.kind == "discard" else {}
        price = {"price": hand.money(hand.stakes.last_card_price)} if turn.kind == "buy-up" else {}
        can_pay = hand.seat(name).stack >= hand.stakes.last_card_price
        return {"moves": [move for move in _OTHER[turn.kind] if move != "buy-up" or can_pay], **extra, **price}
    turn = engine.turn(hand.with_round(queue=(name, *(other for other in hand.round.queue if other != name))))
    assert turn
    moves = [_BETTING[action] for action in turn.actions]
    rare: tuple[tuple[MoveName, bool], ...] = (
        ("straddle", all(move.move == "straddle" for move in play.action.moves)),
        ("declare-all-in", hand.seat(name).may_declare_all_in),
    )
    moves += [move for move, possible in rare if possible and _is_legal(play, Moved(name, move))]
    options: Json = {"moves": moves, "to_call": hand.money(turn.to_call)}
    if turn.bets:
        completes = hand.round.completing or hand.round.bring_in
        options["bet"] = {
            "verb": "complete" if completes else "raise" if hand.round.bet else "bet",
            "least": hand.money(turn.bets.least),
            "most": hand.money(turn.bets.most),
            "any_amount": not turn.bets.sizes and turn.bets.least < turn.bets.most,
            "sizes": [{"name": size, "to": hand.money(to)} for to, size in _sizes(hand, hand.seat(name), turn).items()],
        }
    return options


def _sizes(hand: state.Hand, seat: state.Seat, turn: engine.Turn) -> dict[int, str]:
    """A pot-sized raise counts the call first. Of two names for one amount, the more telling is kept."""
    assert turn.bets
    bet, chip = hand.round.bet, hand.stakes.chip
    pot = hand.pot + bet - seat.bet
    sizes = {turn.bets.most: "most"}
    if not turn.bets.sizes:
        sizes |= {bet + pot // 2 // chip * chip: "half pot", bet + pot: "pot"}
    sizes |= {turn.bets.least: "minimum", seat.reach: "all in"}
    return {to: sizes[to] for to in sorted(sizes) if turn.bets.least <= to <= turn.bets.most}


def _is_legal(play: Play, move: Moved) -> bool:
    with suppress(TablesideError):
        play.action.check(move)
        return True
    return False
