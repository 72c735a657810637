"""Cards that are laid out for a check are no hand, and a real hand is not disturbed."""

import numpy as np
import pytest

from tableside.app.camera import setting_up
from tests.follow.scenes import SEATS, Felt
from tests.server.camera.tripod import Tripod
from tests.support.rig import BOARD, Rig
from tests.support.scenes import scene


class Watched(Felt):
    """Its scenes reach the rig's table as a camera's do."""

    def __init__(self, rig):
        self.rig = rig
        super().__init__()

    def wait(self, seconds=3):
        for step in (seconds, 0.5):
            self.rig.app.setting_up.see(seen := self.scene())
            self.rig.loop.observe(seen)
            self.at += step
            state = self.rig.wait(step)
        return state

    def lay_out(self):
        self.street(BOARD)
        return self.show(Ann="As Ah", Bo="Qs Qh")


@pytest.fixture
def rig(request):
    camera = Tripod(np.zeros((9, 16, 3), np.uint8))
    rig = Rig(getattr(request, "param", "holdem"), camera=camera, read_picture=lambda _: scene())
    yield rig
    rig.close()


@pytest.fixture
def felt(rig):
    return Watched(rig)


def hand(rig):
    return rig.loop.ask(lambda table: (table.play.number, table.play.opened.button, table.play.cards.has_cards))


@pytest.mark.parametrize("check", ["picture", "picture, with the cards laid first", "deck"])
def test_a_checks_cards_are_no_hand_for_as_long_as_they_lie_there(rig, felt, check):
    rig.night(*SEATS, mode="cards")
    before = hand(rig)
    if "first" in check:
        assert felt.lay_out()["board"]
    rig.app.deck.open() if check == "deck" else rig.app.calibration.check_picture()
    if "first" not in check:
        felt.lay_out()
    rig.app.deck.close()
    assert "Take them away" in felt.wait(1000)["calibration"]["notices"][0]
    assert felt.take()["calibration"]["notices"] == []
    assert hand(rig) == before
    felt.deal()
    felt.street(BOARD[:8])
    assert (rig.state["board"], rig.state["hand"]) == (BOARD.split()[:3], before[0])


@pytest.mark.parametrize("rig", ["stud"], indirect=True)
def test_a_deal_ends_the_aiming_even_if_faces_come_with_it(rig, felt):
    rig.app.calibration.check_picture()
    state = felt.pitch("Ann Bo Cy", "Ann Bo Cy", "Ann:Ks Bo:2d Cy:9h")
    assert sorted(card for cards in state["hands"].values() for card in cards) == ["2d", "9h", "Ks"]
    assert not rig.app.setting_up.is_aiming


def test_aiming_ends_if_no_card_comes(rig):
    rig.app.calibration.check_picture()
    rig.wait(setting_up.TO_LAY_CARDS - 1)
    assert rig.app.setting_up.is_aiming
    rig.wait(2)
    assert not rig.app.setting_up.is_aiming


def test_checks_in_the_middle_of_a_hand_wait_only_for_their_own_cards(rig, felt):
    felt.deal()
    felt.street(BOARD[:8])
    rig.app.calibration.check_picture()
    felt.street(BOARD[9:11])
    rig.app.deck.open()
    felt.lay("spread", "3c 5c 6c 7c", 500, 420).wait()
    assert rig.app.deck.close().state["calibration"]["waiting_for_cards_to_go"]
    felt.take("spread")
    felt.street(BOARD[12:])
    felt.muck("Cy", "Di")
    state = felt.show(Ann="As Ah", Bo="Qs Qh")
    assert (state["board"], state["status"]) == (BOARD.split(), "leading")  # The camera did not see it whole.


def test_the_host_can_have_play_followed_whatever_lies_there(rig, felt, host):
    rig.app.calibration.check_picture()
    assert felt.lay_out()["calibration"]["waiting_for_cards_to_go"]
    host.post("/api/camera/follow")
    assert not felt.wait()["calibration"]["waiting_for_cards_to_go"]
