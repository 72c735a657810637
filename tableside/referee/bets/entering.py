"""Enters the camera's moves in a hand, as the same events that taps make. A tap settles all that came before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeGuard

from tableside.follow.events import SeenMove
from tableside.referee.bets.rounds import Rounds
from tableside.referee.hand.action import Action
from tableside.referee.hand.events import Chopped, Mishap, Moved, MovedOn, PlayEvent, Unseen
from tableside.referee.hand.play import Play


def with_moves_seen(play: Play) -> Play:
    """Those since the last tap are worked out afresh, since later evidence revises earlier."""
    action, events = play.action, play.events
    if not (action.seen.moves or action.seen.mucked or any(map(_is_cameras, events))):
        return play
    if play.opened.source == "photo" or action.is_void or action.is_awarded or MovedOn() in events:
        return play
    if not play.opened.game.family.has_betting or not play.deal:
        return play
    seen = list(_standing(action))
    out = {*(move.player for move in seen if move.kind == "fold"), *action.seen_mucks}
    settled = max((n for n, event in enumerate(events) if _settles(event)), default=0)

    def is_withdrawn(move: Moved) -> bool:
        """With money on it, the moves that were tapped in since depend on the fold."""
        return move.gives_up and move.player not in out and not action.is_tracked

    old = {n: e for n, e in enumerate(events) if _is_cameras(e) and (n > settled or is_withdrawn(e))}
    passes = {n: event for n, event in enumerate(events) if isinstance(event, Moved) and event.move == "pass"}
    before = play.with_events(event for n, event in enumerate(events) if n not in old and n not in passes).action
    new = [] if action.is_tracked and action.doubts_the_deal else list(Rounds(before, seen).moves())
    sees_chips = any(move.kind == "chips" for move in seen)
    if not action.is_tracked:
        new += _out_of_turn(before, seen, new, stands=sees_chips)
    for n in list(old):
        if n < settled:
            continue
        if not new or new[0] != old[n]:
            break
        del old[n], new[0]
    if not old and not new:
        return play
    covered = _covered(events, passes, [*(e for n, e in enumerate(events) if _is_cameras(e) and n not in old), *new])
    # A tap that the camera has nothing for came after all that it has.
    ahead = {n: tap for n, tap in passes.items() if new and sees_chips and tap.street >= new[-1].street}
    kept = [event for n, event in enumerate(events) if n not in old and n not in covered and n not in ahead]
    return play.with_events([*kept, *new, *(tap for n, tap in ahead.items() if n not in covered)])


def _is_cameras(event: PlayEvent) -> TypeGuard[Moved]:
    return isinstance(event, Moved) and event.by != "tap"


def _settles(event: PlayEvent) -> bool:
    """A pass says only that the player has acted, and the camera may yet say how."""
    return isinstance(event, Mishap | Chopped) or (
        isinstance(event, Moved) and event.by == "tap" and event.move != "pass"
    )


def _standing(action: Action) -> Iterator[SeenMove]:
    assert action.deal
    so_far: Counter[tuple[str, int]] = Counter()
    for move in action.seen.moves:
        if move.kind == "fold":
            if move.player in action.seen_folds:
                yield move
        elif move.player in action.deal.players:
            if Unseen(move.player, move.street, "chips", so_far[move.player, move.street]) not in action.events:
                yield move
            so_far[move.player, move.street] += 1


def _out_of_turn(before: Action, seen: Sequence[SeenMove], entered: Sequence[Moved], *, stands: bool) -> list[Moved]:
    """With no money on it, a fold counts at once, whatever is not known of the turns before it."""
    live = set(before.dealt.situation.dealt_in) - before.gave_up - {move.player for move in entered if move.gives_up}
    shown = {hand.name for hand in before.dealt.shown_down}
    folds = (Moved(m.player, "fold", 0, m.street, stands, "camera") for m in seen if m.kind == "fold")
    mucks = (
        Moved(name, "muck", 0, before.dealt.street, by="camera") for name in before.seen_mucks if name not in shown
    )
    late = []
    for move in (*folds, *mucks):
        if move.player in live and len(live) > 1:
            live.remove(move.player)
            late.append(move)
    return late


def _covered(events: Sequence[PlayEvent], passes: dict[int, Moved], moves: Sequence[Moved]) -> set[int]:
    """The passes whose turn the camera now has a move for."""
    turns = Counter((move.player, move.street) for move in moves if not move.stands)
    covered = set()
    for n, event in enumerate(events):
        if isinstance(event, Moved) and (n in passes or _is_cameras(event)):
            if n in passes and turns[event.player, event.street] > 0:
                covered.add(n)
            turns[event.player, event.street] -= 1
    return covered
