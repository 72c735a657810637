"""The composed tables again, as worse cameras would see them: farther off, at a slant, in grey, or shaken."""

import json
import shutil
from itertools import chain

import cv2
import pytest

from tests.shared import test_photos_and_tables as test_shared
from tests.support.staging import in_grey, keystoned, lines, run, save, shaken, unordered


def halved(picture):
    return cv2.resize(picture, None, fx=0.5, fy=0.5)


@pytest.fixture(scope="module", params=[halved, keystoned])
def changed(shared, tmp_path_factory, request):
    """The marks stay as they were, as a host who had nudged the camera would leave them."""

    def copy(source, target):
        if source.endswith(".jpg"):
            assert cv2.imwrite(target, request.param(cv2.imread(source)), [cv2.IMWRITE_JPEG_QUALITY, 90])
        else:
            shutil.copyfile(source, target)

    folder = tmp_path_factory.mktemp("changed")
    shutil.copytree(shared / "tables", folder / "tables", copy_function=copy)
    return folder


@pytest.mark.parametrize("number", range(12))
def test_showdown_stills(changed, number):
    test_shared.test_showdown_stills(changed, number)


@pytest.mark.parametrize("name", test_shared.RECORDINGS)
def test_recordings(changed, name):
    test_shared.test_recordings(changed, name)


@pytest.mark.parametrize("spoil", [in_grey, shaken])
def test_a_spoilt_showdown_has_no_sure_wrong_card_and_half_still_resolve(shared, tmp_path, spoil):
    folder, resolved = shared / "tables/showdowns", 0
    for expected in json.loads((folder / "expected.json").read_text())[::2]:
        path = save(spoil(cv2.imread(str(folder / expected["file"]))), tmp_path / expected["file"])
        (read,) = lines(run("read", "--json", path))
        assert {card["card"] for card in read["cards"]} <= {*expected["board"], *chain(*expected["hands"])}, path.name
        for line in lines(run("showdown", "--json", "--game", expected["game"], "--photo", path)):
            won = [set(line["hands"][name]) for name in line["shares"]]
            assert unordered(
                max(expected["hands"], key=lambda hand: len(cards & {*hand})) for cards in won
            ) == unordered(expected["winners"])
            resolved += 1
    assert resolved >= 3
