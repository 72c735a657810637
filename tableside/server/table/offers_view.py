"""The house customs that the moment calls for, so that no screen shows the others."""

from contextlib import suppress

from tableside.app.loop import Json
from tableside.app.table.pots import pots_to_award
from tableside.errors import TablesideError
from tableside.poker.engine.betting import close_round, straddle_range, straddlers
from tableside.referee.hand.events import Moved
from tableside.referee.hand.play import Play


def offers_json(play: Play) -> Json:
    betting, claimant = play.action.betting, play.bounty_claimant
    return {
        "run_from": _run_from(play),
        "straddles": _straddles(play),
        "chop": play.may_chop,
        "seven_deuce": claimant if claimant and not any(slot.card for slot in play.cards.slots_of(claimant)) else None,
        "pot_to_award": betting.money(close_round(betting).pot) if betting else None,
        "pots_to_award": pots_to_award(play),
    }


def _run_from(play: Play) -> list[str]:
    """The streets from which one more board may be dealt. With the betting known, there is just one."""
    cards, game = play.cards, play.opened.game
    layout, situation = cards.layout, cards.situation
    if situation.over or (play.action.betting and not situation.all_in):
        return []
    only = play.dealt_at_all_in if layout.other_boards or situation.all_in else None
    players = len(situation.dealt_in or layout.hands)
    starts = {street.name: game.board_by(n - 1) for n, street in enumerate(game.streets) if street.board}
    return [
        name
        for name, shared in starts.items()
        if only in (None, shared) and len(layout.boards) < game.most_boards(players, shared)
    ]


def _straddles(play: Play) -> Json:
    """The least and the most, by player."""
    action, found = play.action, {}
    if (hand := action.betting) and all(move.move == "straddle" for move in action.moves):
        for name in straddlers(hand) if hand.game.family.has_blinds and not play.is_over else ():
            with suppress(TablesideError):
                action.check(Moved(name, "straddle"))
                legal = straddle_range(hand, hand.seat(name))
                found[name] = {"least": hand.money(legal.least), "most": hand.money(legal.most)}
    return found
