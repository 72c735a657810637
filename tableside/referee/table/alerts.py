"""Puts the engine's ruling to a dealing error that the camera saw."""

from collections.abc import Sequence

from tableside.follow.events import Alert, Fault
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.referee.hand.mishaps import VOIDING, ruling_on


def ruled(fault: Fault, game: Game, players: Sequence[str]) -> tuple[Alert, bool]:
    """The alert, and whether the hand is to be dealt again. The camera cannot tell who has acted, so it says both."""
    try:
        ruling = ruling_on(game, players, fault.street, fault.event)
        late = ruling_on(game, players, fault.street, fault.event, acted=1 if fault.street else 2)
    except Impossible:  # As when more seats have cards than the game takes.
        return Alert(fault.kind, fault.seen, ("Call it from the list of what can go wrong.",)), False
    steps = ruling.steps
    if (late.rule, late.steps) != (ruling.rule, ruling.steps):
        who = "someone has" if fault.street else "two players have"
        steps += (" ".join([f"But if {who} acted:", *(late.steps or [late.verdict])]),)
    void = ruling.rule in VOIDING
    return Alert(fault.kind, f"{fault.seen} {ruling.verdict}", steps, None if void else ruling.until), void
