"""Whether a result that rests on the camera is final. Time alone never makes it so."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tableside.referee.verdict.judge import Verdict

if TYPE_CHECKING:
    from tableside.referee.hand.action import Action

MISSED = "The camera missed part of this hand."
_IN_DOUBT = "The camera and the record differ on who is still in."


def audited(action: "Action", verdict: Verdict) -> Verdict:
    """It is final once every seat is accounted for, the pot has gone to the leader, or the host has said so."""
    cards, seen, live = action.cards, action.seen, set(action.cards.situation.live)
    if verdict.status not in ("leading", "final") or cards.confirmed is not None or verdict.waits:
        return verdict
    entered = [move for move in action.moves if move.by != "tap"]
    seen_out = {move.player for move in entered if move.gives_up}
    has_read_hands = len(live) != 1 and cards.source == "camera" and any(hand.at for hand in cards.layout.hands)
    if not (seen_out or has_read_hands or (entered and action.is_tracked)):
        return verdict

    def leads(waits: str = "") -> Verdict:
        return replace(verdict, status="leading", waits=waits)

    winners, gone = set(verdict.result.shares if verdict.result else ()), {*seen.folded, *seen.mucked}
    unshown = live - {hand.name for hand in cards.layout.hands}
    if cards.seen.interrupted:
        return leads(MISSED)
    if seen_out - gone or (len(live) > 1 and gone & unshown):
        return leads(_IN_DOUBT)
    if seen.pot_to and winners.issuperset(seen.pot_to):
        # A side pot is pushed first, and a player who is all in for less may be yet to show.
        paid = {seat.paid for seat in action.betting.live} if action.betting else ()
        return verdict if len(paid) > 1 else replace(verdict, status="final")
    if seen.pot_to and winners.isdisjoint(seen.pot_to) and len(live) == 1 and seen_out:
        return leads(_IN_DOUBT)
    is_tapped_out = action.is_tracked and not entered and not unshown
    return leads() if seen.dealt_in and seen.more_to_show and not is_tapped_out else verdict
