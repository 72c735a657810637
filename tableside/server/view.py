"""The table as JSON. Everything here is public: anyone who can reach the server may read it."""

from dataclasses import asdict
from hashlib import blake2s
from itertools import accumulate
from typing import Any

from tableside.poker.cards import known
from tableside.poker.money import Scale
from tableside.poker.showdown import PotSplit
from tableside.referee.hand import Hand, Money, Shown, Slot
from tableside.referee.table import Table
from tableside.referee.verdict import Verdict

Json = dict[str, Any]


def describe(table: Table) -> Json:
    hand, verdict = table.hand, table.verdict
    result, scale = verdict.result, hand.money.scale
    return {
        **_outcome(hand, verdict),
        "street": _street(hand),
        "source": hand.source,
        "ended": hand.ended,
        "can_undo": table.can_undo,
        "questions": [asdict(question) for question in verdict.questions],
        "board_slots": [_slot(slot) for slot in hand.spread.board],
        "seats": _seats(table),
        "pots": [_pot(pot, scale if verdict.paid_out else None) for pot in result.pots] if result else [],
        "uncalled": scale.texts(result.uncalled) if result else {},
        "money": _money(hand.money),
        "recent": [_outcome(earlier.hand, earlier.verdict) for earlier in reversed(table.recent)],
    }


def crops(table: Table) -> dict[str, bytes]:
    """The JPEGs that `describe` points to, by key."""
    return {_key(slot.crop): slot.crop for slot in table.hand.spread.slots if slot.crop}


def _outcome(hand: Hand, verdict: Verdict) -> Json:
    result = verdict.result
    outcome: Json = {
        "hand": hand.number,
        "game": hand.game.name,
        "status": verdict.status,
        "board": _cards(hand.spread.board),
        "hands": {shown.name: _cards(shown.slots) for shown in hand.spread.hands},
        "shares": {name: str(share) for name, share in result.shares.items()} if result else {},
        "reason": result.reason if result else "",
        "note": verdict.why,
        "alerts": [asdict(alert) for alert in (*hand.alerts, *verdict.alerts)],
    }
    if result and verdict.paid_out:
        outcome["payouts"] = hand.money.scale.texts(result.payouts)
    return outcome


def _street(hand: Hand) -> str:
    dealt = sum(bool(slot.card or slot.open) for slot in hand.spread.board)
    if hand.source == "typed" and not dealt and not hand.spread.hands:
        return "waiting"
    if dealt >= hand.game.board_size and hand.spread.hands:
        return "showdown"
    totals = accumulate(street.board for street in hand.game.streets)
    return [street.name for street, total in zip(hand.game.streets, totals, strict=True) if total <= dealt][-1]


def _seats(table: Table) -> list[Json]:
    """Every shown hand, then the marked seats that have not shown."""
    hand = table.hand
    marked = {} if hand.source == "photo" else {seat.name: seat.at for seat in table.plan.seats}
    seats = [_seat(table, shown) | {"at": marked.pop(shown.name, shown.at)} for shown in hand.spread.hands]
    for name, at in marked.items():
        face_down = name in hand.seen.face_down and not hand.ended
        seats.append({"id": None, "name": name, "at": at, "face_down": face_down, "slots": [], "made": {}})
    return seats


def _seat(table: Table, shown: Shown) -> Json:
    made = table.verdict.result.made[shown.name] if table.verdict.result else {}
    return {
        "id": shown.id,
        "name": shown.name,
        "face_down": False,
        "slots": [_slot(slot) for slot in shown.slots],
        "made": {half: {"name": best.name, "cards": [str(card) for card in best.cards]} for half, best in made.items()},
    }


def _slot(slot: Slot) -> Json:
    return {
        "id": slot.id,
        "card": str(slot.card) if slot.card else None,
        "doubtful": not slot.sure and bool(slot.card or slot.open),
        "fixed": slot.fixed,
        "crop": f"/api/crops/{_key(slot.crop)}" if slot.crop else None,
    }


def _pot(pot: PotSplit, scale: Scale | None) -> Json:
    split: Json = {
        "claimants": pot.claimants,
        "awards": [asdict(award) for award in pot.awards],
        "shares": {name: str(share) for name, share in pot.shares.items()},
    }
    return split | {"amount": scale.text(pot.amount), "payouts": scale.texts(pot.payouts)} if scale else split


def _money(money: Money) -> Json:
    return {
        "pot": None if money.pot is None else money.scale.text(money.pot),
        "paid": money.scale.texts(money.paid or {}),
        "chip": money.scale.text(money.chip),
    }


def _cards(slots: tuple[Slot, ...]) -> list[str]:
    return [str(card) for card in known(slot.card for slot in slots)]


def _key(crop: bytes) -> str:
    return blake2s(crop, digest_size=10).hexdigest()
