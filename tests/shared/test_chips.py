"""Real chips: loose on a printed mat, and in stacks from the side."""

from models.chips.evaluate import in_photos, on_film
from tableside.vision.chips.reader import ChipReader


def test_the_loose_chips_in_the_first_frames_are_found(shared):
    tally = on_film(ChipReader(), shared / "filmed")
    assert tally["found"] >= 0.97 * tally["chips"]
    assert tally["false"] <= 2


def test_the_stacks_in_close_ups_are_found(shared):
    tally = in_photos(ChipReader(), shared / "chips")
    assert tally["found"] >= 0.9 * tally["stacks"]
    assert tally["extra"] <= 0.1 * tally["stacks"]
