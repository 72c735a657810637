"""A hand as PHH, the Poker Hand History format."""

from tableside.follow.events import Layout
from tableside.poker.cards.deck import known
from tableside.poker.engine.state import Hand
from tableside.poker.errors import Impossible
from tableside.poker.phh.writing import export
from tableside.referee.bets.stakes import is_deep
from tableside.referee.hand.betting import Engine, shown_down
from tableside.referee.hand.play import Play


def as_phh(play: Play) -> str:
    """Where the camera alone followed the betting, the stacks are written as unknown."""
    action, cards = play.action, play.cards
    if cards.game.family.has_rows:
        raise Impossible("PHH has no Open-Face.")
    if not action.hand or not action.is_counted:
        raise Impossible(
            "PHH needs every bet, so the hand has to be fully tracked, or its chips counted by the camera."
        )
    if not all(move.sure for move in action.moves):
        raise Impossible("PHH needs every bet and draw, and the camera could not count one of them.")
    if cards.layout.other_boards and not action.is_void and not cards.situation.all_in:
        raise Impossible("PHH has a second board only after an all-in.")
    if action.betting:
        return export(action.finished or action.betting)
    stacks = action.hand.setup.stacks
    return export(_played_out(play, action.hand), unknown_stacks=[name for name in stacks if is_deep(stacks[name])])


def _played_out(play: Play, hand: Hand) -> Hand:
    layout, result = play.cards.layout, play.verdict.result
    if not result or play.verdict.status != "final" or play.action.is_awarded:
        raise Impossible("Only a hand that was played to its end can be written as PHH.")
    shown = tuple(each for each in layout.hands if each.name in result.hands)
    hand = Engine(hand.setup, Layout(layout.board, shown)).after(play.action.played)
    if hand.phase != "showdown":
        return hand
    return shown_down(hand, result.hands.items(), (known(slot.card for slot in own) for own in layout.other_boards))
