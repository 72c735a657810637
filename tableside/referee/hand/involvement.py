"""What each player did in a fully tracked hand, as far as the night and the season count it."""

from tableside.night.events import Involvement
from tableside.referee.hand.play import Play


def involvement(play: Play) -> Involvement | None:
    """For a hand that is over."""
    deal, action, result = play.opened.deal, play.action, play.verdict.result
    if not deal or play.mode != "full" or action.is_void or action.is_skipped:
        return None
    busted = [name for name, net in play.nets.items() if not deal.stacks[name] + net]
    knockouts = {name: _took_last_chips(play, name) for name in busted}
    # In a bomb pot nobody chooses to play, and Open-Face has no betting.
    if deal.bomb_pot or not action.finished or not result:
        return Involvement(knockouts=knockouts)
    first = [move for move in action.moves if move.street == 0]
    stayed = tuple(seat.name for seat in action.finished.seats if seat.status != "folded")
    showdowns = stayed if len(stayed) > 1 and not action.is_awarded else ()
    return Involvement(
        dealt=deal.players,
        played=tuple(dict.fromkeys(move.player for move in first if move.move in ("call", "bet"))),
        raised=tuple(dict.fromkeys(move.player for move in first if move.move == "bet")),
        showdowns=showdowns,
        won=tuple(name for name in showdowns if any(name in pot.shares for pot in result.pots)),
        knockouts=knockouts,
    )


def _took_last_chips(play: Play, name: str) -> tuple[str, ...]:
    """The winners of the last pot that the player was in."""
    result, finished = play.verdict.result, play.action.finished
    if not result or not finished or play.action.is_awarded:
        return tuple(other for other, net in play.nets.items() if net > 0)
    # A mucked hand is no claimant, so the pot is found from what its claimants could match.
    paid = {seat.name: seat.paid for seat in finished.seats}
    reached = (pot for pot in result.pots if min(paid[other] for other in pot.claimants) >= paid[name])
    return tuple(next(reached, result.pots[-1]).shares)
