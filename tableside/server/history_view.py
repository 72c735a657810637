"""Earlier nights and hands as JSON. Like the state, all of it is public."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from tableside.night.amounts import written
from tableside.night.events import Started
from tableside.night.record import KINDS
from tableside.poker.money import CENTS, Scale
from tableside.poker.words import listed
from tableside.referee.book import Book
from tableside.referee.corrections import Corrections
from tableside.referee.hand import Slot
from tableside.referee.journal import read_back
from tableside.referee.play import Play
from tableside.referee.revising import objections, origins
from tableside.server.history_steps import Story
from tableside.server.view import Json, outcome
from tableside.store.log import Log, Row


def sign_of(log: Log, play: Play) -> str:
    """The currency, which a tournament's chips do not have."""
    rows = log.rows("night", play.opened.night) if play.opened.night is not None else []
    started: Started | None = rows[0].event if rows else None
    return started.currency if started and started.kind == "cash" else ""


def night_summary(book: Book) -> Json:
    night = book.night
    return {
        "night": book.number,
        "date": night.date,
        "kind": KINDS[night.kind],
        "closed": night.closed,
        "hands": len(night.hands),
        "currency": night.currency,
        "players": [
            {
                "name": name,
                "paid": None if night.kind == "friendly" else CENTS.text(player.paid),
                "net": CENTS.text(night.results[name]) if name in night.results else None,
            }
            for name, player in sorted(night.people.items(), key=lambda each: -night.results.get(each[0], 0))
        ],
    }


def hand_summary(play: Play, sign: str) -> Json:
    return outcome(play) | {"title": play.hand.game.title, "night": play.opened.night, "result": result(play, sign)}


def result(play: Play, sign: str) -> str:
    """In a sentence."""
    verdict = play.verdict
    if verdict.score:
        return f"Points: {listed([f'{name} {points:+}' for name, points in verdict.score.points.items()])}."
    if not verdict.result:
        return verdict.why or ("It has no result." if play.is_over else "It has no result yet.")
    showdown, wins = verdict.result, "wins" if verdict.status == "final" else "leads for"
    if verdict.paid_out:
        taken = {name: amount - showdown.uncalled.get(name, 0) for name, amount in showdown.payouts.items()}
        sign = sign if play.betting else ""
        won = {name: written(amount, play.hand.money.scale, sign) for name, amount in taken.items() if amount}
    else:
        won = {name: "the pot" if share == 1 else f"{share} of the pot" for name, share in showdown.shares.items()}
    return f"{listed([f'{name} {wins} {amount}' for name, amount in won.items()])}."


def hand_json(play: Play, rows: Sequence[Row], corrected: Sequence[Row], sign: str) -> Json:
    records = [row.event for row in rows]
    sources, revisions = origins(records), [row.event.revision for row in corrected]
    late = [bool(revisions) and source >= revisions[0] for source in sources]
    versions = [*(read_back(records[:revision]) or play for revision in revisions), play]
    return hand_summary(play, sign) | {
        "revision": len(rows),
        "mode": play.mode,
        "over": play.is_over,
        "tracked": play.betting is not None,
        "jokers": any(card.is_joker for card in play.hand.game.deck),
        "sign": sign,
        "steps": Story(play, sign).steps([rows[source].at for source in sources], late),
        "table": table_json(play),
        "corrections": [
            {"at": row.at, "changes": row.event.changes, **change_json(before, after, sign)}
            for row, before, after in zip(corrected, versions, versions[1:], strict=False)
        ],
    }


def preview_json(before: Play, after: Play, book: Book | None, booked: Book | None, sign: str) -> Json:
    """`booked` is the night's book as it would be."""
    return change_json(before, after, sign) | {
        "table": table_json(after),
        "warnings": objections(before, after),
        "ledger": differences(book.night.results, booked.night.results) if book and booked else [],
        "currency": book.night.currency if book else "",
    }


def table_json(play: Play) -> Json:
    """The cards as they lay at the end, with a place for each that could be added."""
    hand = play.hand
    ids = {shown.name: shown.id for shown in hand.spread.hands}
    return {
        "board": _slots(hand.spread.board),
        "seats": [
            {
                "name": name,
                "id": ids.get(name),
                "folded": name in hand.known.folded,
                "slots": _slots(Corrections(play).slots_of(name)),
            }
            for name in dict.fromkeys((*hand.known.dealt_in, *ids))
        ],
        "dealt_in": hand.known.dealt_in,
        "groupings": [asdict(question) for question in play.verdict.questions if question.kind == "grouping"],
    }


def _slots(slots: Sequence[Slot]) -> list[Json]:
    return [{"id": slot.id, "card": str(slot.card) if slot.card else None} for slot in slots]


def change_json(before: Play, after: Play, sign: str) -> Json:
    """What a correction does to a hand's result, and to each player's part in it."""
    deal, settled = after.opened.deal, after.is_over
    return {
        "before": result(before, sign),
        "after": result(after, sign),
        "reason": outcome(after)["reason"],
        "players": differences(before.nets, after.nets, deal.stakes.scale) if deal and settled else [],
    }


def differences(before: Mapping[str, int], after: Mapping[str, int], scale: Scale = CENTS) -> list[Json]:
    both = {name: (before.get(name, 0), after.get(name, 0)) for name in {**before, **after}}
    return [
        {"name": name, **scale.texts({"before": was, "after": now, "change": now - was})}
        for name, (was, now) in both.items()
        if was != now
    ]
