"""A person's word on one of the camera's moves. It always wins, and the two never enter one move twice."""

from tableside.poker.errors import Impossible
from tableside.referee.bets.amounts import PUTTING_IN
from tableside.referee.hand.events import Chopped, Mishap, Moved, MoveName, PlayEvent, Recounted, Unseen
from tableside.referee.hand.play import Play


def is_seen(event: PlayEvent) -> bool:
    return isinstance(event, Moved) and event.by != "tap"


def seen_move(play: Play, player: str) -> Moved | None:
    """The camera's move that a tap by that player must be about, since it is not their turn again."""
    action = play.action
    last = next((move for move in reversed(action.moves) if move.player == player), None)
    if not last or last.by == "tap" or last.street < play.cards.street or play.cards.ended:
        return None
    # Whoever closes a round may also open the next, but not before its cards have come.
    waits_for_cards = action.street > last.street and play.opened.game.board_size > 0
    is_betting = not action.turn or action.turn.kind == "bet"
    return None if player in action.to_act and not (waits_for_cards and is_betting) else last


def is_same(seen: Moved, move: MoveName) -> bool:
    return move == seen.move or (seen.gives_up if move in ("fold", "muck") else move == "pass" and not seen.gives_up)


def amended(play: Play, seen: Moved, move: MoveName, amount: int = 0) -> Play:
    """With a tap in the place of the camera's move."""
    at = next(n for n, event in enumerate(play.events) if event is seen)
    moved, before = Moved(seen.player, move, amount, seen.street), play.with_events(play.events[:at]).action
    if before.betting and move == "pass":
        raise Impossible("In full tracking, say what the player did: check, call or bet.")
    if before.betting:
        before.check(moved)
    elif move not in ("pass", "fold", "muck"):
        raise Impossible("No betting is tracked in this hand.")
    denied = [Unseen(seen.player, 0, "fold")] if seen.gives_up and not moved.gives_up else []
    return play.with_events([*play.events[:at], moved, *_still_standing(play.events[at + 1 :]), *denied])


def recounted(play: Play, seen: Moved, to: int) -> Play:
    """With the player's true total on that street, be it a call or a raise."""
    action = play.action
    assert action.engine
    at = next(n for n, each in enumerate(action.played) if each is seen)
    hand = action.engine.after(action.played[:at])
    reach = hand.seat(seen.player).reach
    if seen.by == "implied" or not all(map(is_seen, action.played[at:])):  # Later taps rest on it as it is.
        is_call = 0 < to == min(hand.round.bet, reach)
        return amended(play, seen, "call") if is_call else amended(play, seen, "bet", to)
    earlier = [each for each in action.played[:at] if isinstance(each, Moved) and each.street == seen.street]
    least = min(max(hand.round.bet if all(each.sure for each in earlier) else 0, hand.stakes.chip), reach)
    hand.stakes.check("A bet", to)
    if not least <= to <= reach:
        raise Impossible(f"{seen.player} put in from {hand.money(least)} to {hand.money(reach)}, not {hand.money(to)}.")
    turns = sum(each.player == seen.player and each.move in PUTTING_IN and each.by != "implied" for each in earlier)
    return play.after(Recounted(seen.player, seen.street, turns, to))


def without(play: Play, at: int) -> Play:
    """Undo that event. A move of the camera's is then not entered again."""
    event, later = play.events[at], play.events[at + 1 :]
    kept = _still_standing(later) if isinstance(event, Moved | Mishap | Chopped) else later
    unseen = [_unseen(play, event)] if isinstance(event, Moved) and is_seen(event) else []
    return play.with_events([*play.events[:at], *kept, *unseen])


def _still_standing(later: tuple[PlayEvent, ...]) -> tuple[PlayEvent, ...]:
    """The camera's moves after a change are worked out again, unless a tap rests on them."""
    taps = (n for n, event in enumerate(later) if isinstance(event, Moved | Mishap) and not is_seen(event))
    last_tap = max(taps, default=-1)
    return tuple(event for n, event in enumerate(later) if n < last_tap or not is_seen(event))


def _unseen(play: Play, move: Moved) -> Unseen:
    if move.gives_up:
        return Unseen(move.player, 0, "fold")
    if move.by == "implied":
        return Unseen(move.player, move.street, "implied")
    times = sum((m.player, m.street, m.kind) == (move.player, move.street, "chips") for m in play.action.seen.moves)
    each = [Unseen(move.player, move.street, "chips", nth) for nth in range(max(times, 1))]
    return next((unseen for unseen in reversed(each) if unseen not in play.events), each[0])
