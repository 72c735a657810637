"""Earlier nights and hands as JSON. Like the state, all of it is public."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from tableside.app.history.corrections import Draft, before_last_correction, versions
from tableside.app.history.history import NightSummary, StoredHand
from tableside.app.history.steps import HandSteps
from tableside.app.loop import Json
from tableside.follow.events import Slot
from tableside.night.amounts import written
from tableside.night.ledger.settle import amends
from tableside.night.record import KINDS
from tableside.night.results import Finish, finishes
from tableside.night.season.standings import ranks
from tableside.poker.money import CENTS, Scale
from tableside.poker.words import listed
from tableside.referee.hand.events import Moved
from tableside.referee.hand.play import Play
from tableside.referee.hand.revising import objections, origins
from tableside.referee.table.night_log import REFUSED, NightLog
from tableside.referee.verdict.result import PastHand, past_hand
from tableside.server.night.view import settlement_json
from tableside.server.table.view import outcome

_AS_CLOSED = "Today's rules refuse some of this night's entries. Its results are kept as they were when it closed."
_NOT_IN_FULL = "The tournament has gone on since, so the stacks do not follow this in full."
_COUNTED = "The chips that were counted since already show this, so nobody's result changes."
_DEAL_STANDS = (
    "The prizes have been agreed, so no chips move, and the places and prizes stand. "
    "To play on from the corrected hand, undo the deal on the Night page."
)


def night_json(night: NightSummary) -> Json:
    nets = night.nets
    return {
        "night": night.number,
        "date": night.started.date,
        "kind": KINDS[night.started.kind],
        "closed": night.closed,
        "called_off": night.called_off,
        "hands": night.hands,
        "currency": night.started.currency,
        "players": [_player(name, nets, night.finishes) for name in night.finishes or ranks(nets) or night.names],
    }


def _player(name: str, nets: Mapping[str, int], finishes: Mapping[str, Finish]) -> Json:
    finish = finishes.get(name)
    return {
        "name": name,
        "net": CENTS.text(nets[name]) if nets else None,
        "place": finish and finish.place,
        "prize": finish and CENTS.text(finish.prize),
        "bounties": finish and CENTS.text(finish.bounties),
    }


def ledger_json(log: NightLog, summary: NightSummary) -> Json:
    night, described = log.night, night_json(summary)
    if log.refused:
        players = [player | {"paid": None} for player in described["players"]]
        note = _AS_CLOSED if summary.closed else REFUSED
        return described | {"players": players, "amends": [], "settlement": [], "note": note}
    nets, placed = night.results, finishes(night) if night.closed else {}
    return described | {
        "players": [
            _player(name, nets, placed)
            | {"paid": None if night.kind == "friendly" else CENTS.text(night.people[name].paid)}
            for name in placed or ranks(nets) or night.people
        ],
        "amends": [{"from": payer, "to": payee, "amount": CENTS.text(cents)} for payer, payee, cents in amends(night)],
        "settlement": settlement_json(night),
        "note": "",
    }


def page_json(hands: Sequence[StoredHand], below: int | None) -> Json:
    described = [_summary(hand) | {"at": hand.began, "corrected": bool(hand.corrections)} for hand in hands]
    return {"hands": described, "below": below}


def hand_json(hand: StoredHand) -> Json:
    past, play, records = hand.past, hand.past.play, [row.event for row in hand.rows]
    sources, revisions = origins(records), [row.event.revision for row in hand.corrections]
    late = [bool(revisions) and source >= revisions[0] for source in sources]
    pasts = [*map(past_hand, versions(hand)[:-1]), past]
    times = [hand.rows[source].at for source in sources]
    return _summary(hand) | {
        "revision": len(records),
        "mode": play.mode,
        "over": past.result.over,
        "tracked": past.replays and play.action.betting is not None,
        "jokers": any(card.is_joker for card in play.opened.game.deck),
        "sign": hand.sign,
        "steps": HandSteps(play, hand.sign).steps(times, late) if past.replays else [_last_step(past, times[-1])],
        "table": _table(play)
        if past.replays
        else {"board": [], "other_boards": [], "seats": [], "dealt_in": [], "groupings": []},
        "corrections": [
            {"at": row.at, "changes": row.event.changes, **_change(before, after, hand.sign, row.event.moved)}
            for row, before, after in zip(hand.corrections, pasts, pasts[1:], strict=False)
        ],
        "can_take_back": before_last_correction(hand) is not None,
    }


def draft_json(draft: Draft) -> Json:
    before, was, now = draft.before.past, draft.night_before, draft.night_after
    change = _change(before, past_hand(draft.after), draft.before.sign, draft.moved)
    if change["note"] and now and now.night.agreed:
        change["note"] = _DEAL_STANDS
    if was and now and now.night.kind == "cash" and change["players"] and was.night.nets == now.night.nets:
        change["note"] = _COUNTED
    return change | {
        "table": _table(draft.after),
        "warnings": objections(before.play, draft.after),
        "ledger": _differences(was.night.results, now.night.results) if was and now else [],
        "currency": was.night.currency if was else "",
        "changes": draft.changes,
        "problem": draft.problem,
    }


def _summary(hand: StoredHand) -> Json:
    opened = hand.past.play.opened
    sentence = _sentence(hand.past, hand.sign)
    words = {"title": opened.game.title, "result": sentence, "how": _how(hand.past)}
    return outcome(hand.past) | words | {"night": opened.night}


def _how(hand: PastHand) -> str:
    """The winning hand, or why there was no showdown."""
    play, showdown = hand.play, hand.play.verdict.result if hand.replays and hand.result.shares else None
    if not showdown or showdown.made[0] or play.action.is_awarded:
        return hand.result.reason
    situation, game = play.cards.situation, showdown.game
    mucked = any(isinstance(event, Moved) and event.move == "muck" for event in play.events)
    if mucked or len(situation.live) > 1:
        return "nobody else showed"
    if not game.board_size:
        return "everyone else folded"
    street = play.action.street
    return f"everyone else folded {f'on the {game.streets[street].name}' if street else 'before the flop'}"


def _sentence(hand: PastHand, sign: str) -> str:
    result = hand.result
    if result.points is not None:
        points = [f"{name} {won:+}" if won else f"{name} 0" for name, won in result.points.items()]
        return f"Points: {listed(points)}."
    if not result.shares:
        return result.note or ("It has no result." if result.over else "It has no result yet.")
    if result.payouts is not None:
        taken = {name: amount - (result.uncalled or {}).get(name, 0) for name, amount in result.payouts.items()}
        sign = sign if hand.play.mode == "full" else ""
        won = {name: written(amount, result.scale, sign) for name, amount in taken.items() if amount}
    else:
        won = {name: "the pot" if share == "1" else f"{share} of the pot" for name, share in result.shares.items()}
    wins = "wins" if result.status == "final" else "leads for"
    sentence = f"{listed([f'{name} {wins} {amount}' for name, amount in won.items()])}."
    if result.bounty and (deal := hand.play.opened.deal):
        bounty = written(max(result.bounty.values()), deal.stakes.scale, sign)
        return f"{sentence} The seven-deuce bounty is {bounty} more."
    return sentence


def _last_step(hand: PastHand, at: str) -> Json:
    """All that can be shown of a hand that no longer replays."""
    result = hand.result
    seats = [{"name": name, "cards": cards, "folded": False} for name, cards in result.hands.items()]
    return {"at": at, "street": "", "lines": [result.note], "board": result.board, "seats": seats, "pot": None}


def _table(play: Play) -> Json:
    """The cards as they lay at the end, with a place for each that could be added."""
    hand = play.cards
    ids = {shown.name: shown.id for shown in hand.layout.hands}
    return {
        "board": _slots(hand.layout.board),
        "other_boards": list(map(_slots, hand.layout.other_boards)),
        "run_from": [street.name for street in hand.game.streets if street.board],
        "has_pot": hand.game.family.has_betting,
        "seats": [
            {
                "name": name,
                "id": ids.get(name),
                "folded": name in hand.situation.folded,
                "slots": _slots(play.cards.slots_of(name)),
            }
            for name in dict.fromkeys((*hand.situation.dealt_in, *ids))
        ],
        "dealt_in": hand.situation.dealt_in,
        "groupings": [asdict(question) for question in play.verdict.questions if question.kind == "grouping"],
    }


def _slots(slots: Sequence[Slot]) -> list[Json]:
    return [{"id": str(slot.id), "card": str(slot.card) if slot.card else None} for slot in slots]


def _change(before: PastHand, after: PastHand, sign: str, moved: Mapping[str, int] | None) -> Json:
    """What a correction does to a hand's result, and to each player's part in it."""
    deal, was, now = after.play.opened.deal, before.result, after.result
    old, due = was.nets or {}, now.nets or {}
    new = due if moved is None else {name: old.get(name, 0) + moved.get(name, 0) for name in {**old, **due}}
    return {
        "before": _sentence(before, sign),
        "after": _sentence(after, sign),
        "reason": now.reason,
        "players": _differences(old, new, deal.stakes.scale) if deal and now.over else [],
        "note": _NOT_IN_FULL if now.over and _differences(new, due) else "",
    }


def _differences(before: Mapping[str, int], after: Mapping[str, int], scale: Scale = CENTS) -> list[Json]:
    both = {name: (before.get(name, 0), after.get(name, 0)) for name in {**before, **after}}
    return [
        {"name": name, **scale.texts({"before": was, "after": now, "change": now - was})}
        for name, (was, now) in both.items()
        if was != now
    ]
