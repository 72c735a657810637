"""What the tracker says has landed, with the real networks."""

import cv2
import numpy as np
import pytest

from models.render.tables.stage import BACK, Laid
from models.render.things.faces import in_glare
from tableside.vision.track.tracker import Tracker
from tests.support.staging import stage

FIRST, SECOND, THIRD = Laid(BACK, 0, 0, 0.1), Laid(BACK, 7, -5, 0.3), Laid(BACK, -14, 12, -0.3)
POT = [(25, 20), (45, -5), (10, 50)]
SIZE = (960, 540)


class Table:
    """One card has been dealt to the side, which gives the deck's size and colour."""

    def __init__(self, reader, seed, **options):
        self.stage, self._tracker, self._at = stage(seed, size=SIZE, px_per_mm=1.05, **options), Tracker(reader), 0
        self._aside, self.scene, self.light = [], None, 1
        self.shows([])
        self._aside = [Laid(BACK, -190, 60, 0.4)]
        self.shows([])

    def shows(self, cards, chips=(), arm=None, shift=0):
        """The landings that are new, and whether anything is in doubt."""
        picture = self.stage.frame([*self._aside, *cards], chips, arm)
        picture = cv2.warpAffine(picture, np.float32([[1, 0, shift], [0, 1, 0]]), SIZE, borderMode=cv2.BORDER_REPLICATE)
        picture, start = np.clip(picture * self.light, 0, 255).astype(np.uint8), self._at
        for _ in range(4):
            self.scene = self._tracker.step(picture, self._at)
            self._at += 0.5
        landed = [card.cards for card in self.scene.landings if card.since >= start]
        return landed, any(each.since >= start for each in self.scene.disturbances)

    @property
    def piles(self):
        return sum(patch.kind == "back" for patch in self.scene.patches)


@pytest.fixture(params=[3, 4])
def table(request, reader):
    return Table(reader, request.param)


def test_backs_that_are_stacked_are_counted_one_by_one(table):
    pile = [FIRST, SECOND, THIRD]
    assert [table.shows(pile[:n]) for n in (1, 2, 3)] == [([1], False)] * 3


@pytest.mark.parametrize(
    ("before", "then", "cards"),
    [
        pytest.param([], ([SECOND, THIRD],), 2, id="two at once"),
        pytest.param([], ([FIRST], POT), 1, id="with chips"),
        pytest.param([([FIRST],), ([FIRST], POT)], ([FIRST, THIRD], POT), 1, id="tucked under chips"),
    ],
)
def test_a_count_is_right_in_most_decks_and_in_doubt_in_the_rest(reader, before, then, cards):
    counts = []
    for deck in range(3, 11):
        table = Table(reader, deck)
        for step in before:
            table.shows(*step)
        landed, doubted = table.shows(*then)
        assert landed in ([cards], [0]) or (doubted and not landed), deck
        counts += landed
    assert counts.count(cards) >= 6


def test_the_first_back_gives_the_size_of_a_card_in_most_decks_and_never_a_wrong_one(reader):
    scenes = [Table(reader, deck).scene for deck in range(3, 11)]
    scales = [scene.plane.pixels_per_mm((0, 0)) for scene in scenes if scene.patches]
    assert scales == pytest.approx([1.05] * max(len(scales), 7), rel=0.06)


def test_a_back_that_nudges_another_is_not_two(table):
    table.shows([FIRST])
    assert 2 not in table.shows([Laid(BACK, 4, 3, 0.1), Laid(BACK, -30, -25, 0.5)])[0]


def test_chips_are_no_card(table):
    table.shows([FIRST])
    assert table.shows([FIRST], POT)[0] == []


@pytest.mark.parametrize("then", [[Laid(BACK, 20, 15, 0.1)], []], ids=["slid", "taken"])
def test_a_card_that_is_moved_has_not_landed(table, then):
    table.shows([FIRST])
    landed, doubted = table.shows(then)
    assert (any(landed), doubted, table.piles) == (False, True, 1 + len(then))


def test_an_arm_at_rest_leaves_the_place_in_doubt(table):
    landed, doubted = table.shows([], arm=(0, 0, 0.3))
    assert (any(landed), doubted, table.piles) == (False, True, 1)


def test_a_card_is_still_one_after_the_lamp_has_changed_and_the_mount_has_crept(table):
    table.shows([FIRST])
    table.light = np.linspace(0.6, 0.8, SIZE[0])[:, None]
    assert table.shows([FIRST]) == ([], False)
    assert table.shows([FIRST, THIRD], shift=0.3)[0] == [1]


def test_a_colour_that_the_cloth_lacks_does_not_drift_as_the_light_wavers(reader):
    table = Table(reader, 3, cloth=(35, 70, 0))
    for n in range(12):
        table.light = 1 - n % 2 / 12
        table.shows([FIRST], [(150 + 40 * (n % 3), -100)])
    table.shows([FIRST, Laid(BACK, -45, 25, -0.3)], [(230, -100)])
    assert (table.scene.landings[-1].cards, table.scene.landings[-1].exact) == (1, True)


def test_a_face_that_is_lost_in_glare_is_there_to_be_asked_about(table):
    table.stage.sprites["glare"] = in_glare(table.stage.sprite("Qs"), 0.05, 14)
    assert table.shows([Laid("glare", 0, 0)]) == ([], False)
    assert [card.card for card in table.scene.faces] == [None]
