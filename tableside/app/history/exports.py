"""Hands as PHH, the Poker Hand History format."""

from collections.abc import Iterable

from tableside.poker.errors import Impossible
from tableside.referee.hand.exporting import as_phh
from tableside.referee.verdict.result import PastHand


def hand_phh(hand: PastHand) -> str:
    if not hand.replays:
        raise Impossible("Today's rules no longer replay this hand.")
    return as_phh(hand.play)


def why_no_phh(hand: PastHand) -> str:
    try:
        hand_phh(hand)
    except Impossible as error:
        return str(error)
    return ""


def night_phh(hands: Iterable[PastHand]) -> tuple[str, int]:
    """With the number of hands that were left out. A comment at the top says why each was."""
    kept, left_out = [], []
    for hand in hands:
        try:
            kept.append(f"[{hand.play.number}]\n{hand_phh(hand)}")
        except Impossible as error:
            left_out.append(f"Hand {hand.play.number} is left out. {' '.join(str(error).split())}")
    if not kept:
        raise Impossible(f"No hand of this night can be written as PHH. {next(iter(left_out), '')}".strip())
    comments = "".join(f"# {line}\n" for line in left_out)
    return "\n".join(filter(None, [comments, *kept])), len(left_out)
