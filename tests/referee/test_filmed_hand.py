from itertools import count

from tableside.poker.games import find_game
from tableside.referee.table import Table
from tableside.vision.tracker import Tracker
from tests.plain_hand import BOARD, FPS, plain_hand
from tests.referee.scenes import alerts, board, winners


def test_a_plain_hand_from_its_frames(reader):
    plan, stages = plain_hand()
    table, tracker, seconds = Table(find_game("holdem"), plan), Tracker(reader), count(0, 1 / FPS)
    seen = {}
    for stage, frames in stages.items():
        for frame in frames:
            table.observe(tracker.step(frame, next(seconds)))
        seen[stage] = table.hand.street, table.verdict.status, table.hand.ended
    assert list(seen.values()) == [
        *((street, "playing", False) for street in range(4)),
        (3, "final", False),
        (3, "final", True),
    ]
    assert (board(table), winners(table), alerts(table)) == (BOARD, {"Ann": "1"}, [])
