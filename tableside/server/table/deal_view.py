"""Who deals and who posts, for the hand on show and for the next, as JSON."""

from collections import Counter

from tableside.app.loop import Json
from tableside.night.events import Deal, HandBegan, Seated
from tableside.poker.engine.stakes import Post
from tableside.referee.table.night_log import NightLog
from tableside.referee.table.table import Table


def deals_json(table: Table) -> Json:
    play, log = table.play, table.night.log
    tonight = log if log and not log.night.closed else None
    priced = bool(tonight and tonight.night.kind != "friendly")
    played = [hand.deal.game for hand in tonight.night.hands] if tonight else []
    return {
        "deal": _deal(play.deal, priced),
        "next_deal": _deal(table.upcoming, priced),
        "new_seats": bool(tonight and _has_new_seats(tonight)),
        "played": dict(Counter(played if tonight else (hand.play.opened.game.name for hand in table.state.recent))),
    }


def _deal(deal: Deal | None, priced: bool) -> Json | None:
    if not deal:
        return None

    blinds = [post for post in deal.posts if post.kind == "blind"]

    def amount(units: int) -> str | None:
        return deal.stakes.scale.text(units) if priced and units else None

    def kind(post: Post) -> str:
        # The two blinds may be equal.
        is_small = post.amount == deal.stakes.small_blind and post not in blinds[-1:]
        return post.kind if post.kind != "blind" else "small-blind" if is_small else "big-blind"

    return {
        "nth": deal.nth or None,
        "game": deal.game,
        "button": deal.button,
        "dealer": next((name for name, seat in deal.seats.items() if seat == deal.button), None),
        "players": list(deal.players),
        "posts": [
            {"name": post.player, "kind": kind(post), "amount": amount(post.amount)}
            for post in deal.posts
            if post.kind != "ante"
        ],
        "ante": amount(max((post.amount for post in deal.posts if post.kind == "ante"), default=0)),
        "bomb_pot": deal.bomb_pot,
    }


def _has_new_seats(log: NightLog) -> bool:
    """No hand has begun since the players were seated or moved."""
    last = next((event for event in reversed(log.records) if isinstance(event, Seated | HandBegan)), None)
    return not isinstance(last, HandBegan)
