"""Rendered pixels, through the real networks and tracker."""

from itertools import count

from tableside.poker.games.standard import find_game
from tableside.referee.table.table import Table
from tableside.vision.track.tracker import Tracker
from tests.follow.scenes import alerts, board, winners
from tests.support.plain_hand import BOARD, FPS, plain_hand


def test_a_plain_hand_from_its_frames(reader):
    marks, stages = plain_hand()
    table, tracker, seconds = Table(find_game("holdem"), marks), Tracker(reader), count(0, 1 / FPS)
    seen = {}
    for stage, frames in stages.items():
        for frame in frames:
            table.camera.observe(tracker.step(frame, next(seconds)))
        seen[stage] = table.play.cards.street, table.play.verdict.status, table.play.cards.ended
    *streets, showdown, cleared = seen.values()
    assert streets == [(street, "playing", False) for street in range(4)]
    # Nobody bets, and each fold comes with a burn, so it may wait to see that nobody is holding a hand.
    assert (showdown[1] in ("leading", "final"), cleared) == (True, (3, "final", True))
    assert (board(table), winners(table), alerts(table)) == (BOARD, {"Ann": "1"}, [])
