"""One clean hand of hold'em on a marked table, stage by stage, from art that needs nothing fetched."""

from models.render.tables.dealer import BURN, SEATS
from tableside.follow.follower import CLEARED
from tableside.marks import Marks, SeatMark
from tests.support.staging import dealer

FPS = 2
BOARD = "Qs 7d 2c Jh 4s"
HANDS = {"Ann": "Ah Qd", "Cy": "Kc Jc"}  # Ann wins.


def plain_hand():
    """The plan, and the frames of each stage in order. Bo folds before the flop, and Di before the turn.

    A stage's last frame can be repeated for as long as the presses take.
    """
    dealt, stages = dealer(), {}

    def keep(stage):
        stages[stage], dealt.frames = dealt.frames, []

    dealt.deal()
    keep("deal")
    for stage, cards, folds in (("flop", BOARD[:8], "Bo"), ("turn", BOARD[9:11], "Di"), ("river", BOARD[12:], "")):
        if folds:
            dealt.fold(folds)
        dealt.street(cards)
        keep(stage)
    for name, cards in HANDS.items():
        dealt.show(name, cards)
    keep("showdown")
    dealt.clear()
    dealt.wait(int(CLEARED * FPS))
    keep("cleared")
    seats = tuple(SeatMark(name, dealt.stage.fraction(*at)) for name, at in SEATS.items())
    return Marks(seats, (0.5, 0.5), dealt.stage.fraction(*BURN)), stages
