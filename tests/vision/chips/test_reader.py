from collections import Counter

import cv2
import numpy as np
import pytest

from models.chips.makes import draw_decoy
from models.chips.solids import Laid
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.reader import ChipReader
from tableside.vision.chips.spots import without_spots
from tableside.vision.plane import Outline, Plane
from tableside.vision.scene import Scene, Sighting
from tableside.vision.view import View
from tests.support.chips import BODIES, art, picture, pile, row

FIVE = ("white", "red", "blue", "green", "black")


@pytest.fixture(scope="module")
def chips():
    return ChipReader()


def said(found):
    return [(each.colour, each.count) for each in found]


@pytest.mark.parametrize("make", ["dice", "suited", "striped", "inlay", "plain"])
def test_loose_chips_are_named_by_their_bodies(chips, make):
    assert said(chips.in_photo(picture(row(*FIVE, make=make)))) == [(colour, 1) for colour in FIVE]


@pytest.mark.parametrize("colour", ["white", "red", "black"])
def test_a_chip_is_found_on_cloth_of_its_own_colour_and_never_surely_misnamed(chips, colour):
    own, other = chips.in_photo(picture(row(colour, "blue"), cloth=BODIES[colour]))
    assert (own.count, other.colour) == (1, "blue")
    assert own.colour == colour or not own.sure


@pytest.mark.parametrize(("degrees", "pitch"), [(0, 39.5), (0, 20), (62, 45)])
def test_chips_that_touch_or_overlap_or_are_seen_from_low_down_are_each_counted(chips, degrees, pitch):
    colours = ["red", "red", "white", "white", "blue", "black"]
    found = chips.in_photo(picture(row(*colours, pitch=pitch), degrees=degrees, px_per_mm=1.8))
    assert said(found) == [(colour, 1) for colour in colours]


def test_stacks_are_counted_from_the_side_and_a_mixed_one_by_colour(chips):
    piles = [pile(-60, *["red"] * 3), pile(0, *["white"] * 8), pile(60, *["green"] * 4, "blue", "blue")]
    found = chips.in_photo(picture(piles, degrees=62, px_per_mm=2.6))
    assert said(found) == [("red", 3), ("white", 8), ("blue", 2), ("green", 4)]
    assert found[0].sure


def test_a_stack_whose_foot_is_hidden_is_not_sure(chips):
    piles = [pile(-20j, *["red"] * 9), pile(22j, *["blue"] * 8)]
    found = chips.in_photo(picture(piles, degrees=62, px_per_mm=2.6))
    assert {each.colour: each.sure for each in found} == {"red": False, "blue": True}


def test_a_stack_whose_side_shows_from_above_is_never_surely_wrong(chips):
    heights = {-210: 4, -150: 7, 150: 5, 210: 10}
    found = chips.in_photo(picture([pile(x + 80j, *["red"] * count) for x, count in heights.items()], px_per_mm=1.1))
    assert len(found) == 4
    assert all(each.count == count or not each.sure for each, count in zip(found, heights.values(), strict=True))


def test_buttons_coins_and_bottle_tops_are_not_chips(chips):
    rng = np.random.default_rng(3)
    decoys = [[Laid(draw_decoy(rng, art()), complex(x, y), 0, x)] for x in range(-140, 141, 70) for y in (-70, 70)]
    found = chips.in_photo(picture(decoys + row("red")))
    # One of these is a blank top of a chip's size, which may be asked about.
    assert len(found) <= 2
    assert [each.colour for each in found if each.sure] == ["red"]


@pytest.mark.parametrize("size", [(1, 1), (17, 900), (19, 19), (30, 4000)])
def test_a_picture_with_no_room_for_a_chip_has_none(chips, size):
    assert chips.in_photo(np.zeros((*size, 3), np.uint8)) == []


def test_a_large_photo_reads_as_a_small_one_does(chips):
    large = cv2.resize(picture(row(*FIVE)), None, fx=6, fy=6)
    assert [round(each.at.real / 6 / 77) for each in chips.in_photo(large)] == [2, 3, 4, 5, 6]


def test_on_a_table_only_the_chips_in_the_box_are_given_in_millimetres_and_by_the_hosts_names(chips):
    shown = picture(row("white", "red", "red", pitch=28, at=-60) + row("blue", at=40), px_per_mm=1.05)
    view = View(shown, Plane(560, 320, (1 / 1.05, 0, 1 / 1.05)))
    found = chips.on_table(view, (-120, -30, 15, 30), ChipSet.named(["White", "dark red", "blue"]))
    assert Counter((each.colour, each.count, each.sure) for each in found) == {
        ("White", 1, True): 1,
        ("dark red", 1, True): 2,
    }
    assert np.array(sorted(each.at for each in found)) == pytest.approx(np.array([(-88, 0), (-60, 0), (-32, 0)]), abs=3)


@pytest.mark.parametrize("names", [["light blue", "dark blue"], ["blue", "teal"], ["red", "white"]])
def test_a_chip_is_not_sure_if_the_names_in_play_do_not_settle_it(chips, names):
    (found,) = chips.in_photo(picture(row("blue")), ChipSet.named(names))
    assert not found.sure


def test_only_a_back_that_is_shorter_than_the_chips_are_wide_is_dropped(chips):
    spot, back = (Sighting(Outline(0, 0, 0, length), face_up=False) for length in (20, 120))
    scene = Scene((spot, back), Plane(560, 320))
    assert without_spots(scene, chips.in_photo(picture(row("red")))).cards == (back,)
    assert without_spots(scene, []) == scene


def test_learnt_chips_of_the_same_colours_are_told_apart_by_their_patterns_at_any_turn(chips):
    makes = ("dice", "striped")
    learnt = ChipSet(makes, tuple(chips.in_photo(picture(row("blue", make=make)))[0].look for make in makes))
    assert learnt.alike() == []
    for make in makes:
        found = chips.in_photo(picture(row("blue", "blue", "blue", pitch=30, make=make), px_per_mm=1.1), learnt)
        assert [(each.colour, each.sure) for each in found] == [(make, True)] * 3
