"""Cards that are laid out for a check are no hand, and a real hand is not disturbed."""

import numpy as np
import pytest

from tableside.app.camera import setting_up
from tests.server.camera.tripod import Tripod
from tests.support.rig import BOARD, Rig
from tests.support.scenes import scene

SHOWDOWN = BOARD, "As Ah", "Qs Qh"


@pytest.fixture
def rig():
    rig = Rig(camera=Tripod(np.zeros((9, 16, 3), np.uint8)), read_picture=lambda _: scene())
    observe = rig.loop.observe
    rig.loop.observe = lambda seen: (rig.app.setting_up.see(seen), observe(seen))
    rig.night("Ann", "Bo", "Cy", mode="cards")
    yield rig
    rig.close()


def lie(rig, *cards, seconds=40):
    for _ in range(seconds // 4):
        rig.see(*cards, after=4)
        rig.wait(4)
    return rig.state


def untouched(rig):
    return rig.loop.ask(lambda table: (table.play.number, table.play.opened.button, table.play.cards.has_cards))


@pytest.mark.parametrize("check", ["picture", "picture, with the cards laid first", "deck"])
def test_a_checks_cards_are_no_hand_for_as_long_as_they_lie_there(rig, check):
    before = untouched(rig)
    if "first" in check:
        lie(rig, *SHOWDOWN, seconds=8)
    if check == "deck":
        rig.app.deck.open()
        lie(rig, *SHOWDOWN, seconds=8)
        rig.app.deck.close()
    else:
        rig.app.calibration.check_picture()
    assert "Take them away" in lie(rig, *SHOWDOWN, seconds=400)["calibration"]["notices"][0]
    assert lie(rig)["calibration"]["notices"] == []
    assert untouched(rig) == before
    assert (rig.deal(*SHOWDOWN)["board"], rig.state["hand"]) == (BOARD.split(), before[0])


def test_a_deal_ends_the_aiming_and_is_followed(rig):
    rig.app.calibration.check_picture()
    assert rig.deal(*SHOWDOWN)["board"] == BOARD.split()
    assert not rig.app.setting_up.is_aiming


def test_aiming_ends_if_no_card_comes(rig):
    rig.app.calibration.check_picture()
    rig.wait(setting_up.TO_LAY_CARDS - 1)
    assert rig.app.setting_up.is_aiming
    rig.wait(2)
    assert not rig.app.setting_up.is_aiming


def test_checks_in_the_middle_of_a_hand_wait_only_for_their_own_cards(rig):
    down = "XX XX", "XX XX"
    lie(rig, "", *down, seconds=8)
    lie(rig, BOARD[:8], *down, seconds=8)
    rig.app.calibration.check_picture()
    assert lie(rig, BOARD[:11], *down, seconds=8)["board"] == BOARD.split()[:4]
    rig.app.deck.open()
    lie(rig, BOARD[:11], *down, "3c 5c 6c 7c", seconds=8)
    assert rig.app.deck.close().state["calibration"]["waiting_for_cards_to_go"]
    assert lie(rig, BOARD, *down, seconds=8)["board"] == BOARD.split()
    assert lie(rig, *SHOWDOWN)["status"] == "leading"  # The camera did not see it whole.


def test_the_host_can_have_play_followed_whatever_lies_there(rig, host):
    rig.app.calibration.check_picture()
    assert lie(rig, *SHOWDOWN, seconds=8)["calibration"]["waiting_for_cards_to_go"]
    host.post("/api/camera/follow")
    assert not lie(rig, *SHOWDOWN, seconds=8)["calibration"]["waiting_for_cards_to_go"]
