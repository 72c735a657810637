"""The composed tables again, as a camera over a whole table would see them."""

import shutil

import cv2
import pytest

from tests import test_shared


@pytest.fixture(scope="module")
def halved(shared, tmp_path_factory):
    def copy(source, target):
        if source.endswith(".jpg"):
            assert cv2.imwrite(target, cv2.imread(source, cv2.IMREAD_REDUCED_COLOR_2), [cv2.IMWRITE_JPEG_QUALITY, 90])
        else:
            shutil.copyfile(source, target)

    folder = tmp_path_factory.mktemp("halved")
    shutil.copytree(shared / "tables", folder / "tables", copy_function=copy)
    return folder


@pytest.mark.parametrize("number", range(12))
def test_showdown_stills(halved, number):
    test_shared.test_showdown_stills(halved, number)


@pytest.mark.parametrize("name", test_shared.RECORDINGS)
def test_recordings(halved, name):
    test_shared.test_recordings(halved, name)
