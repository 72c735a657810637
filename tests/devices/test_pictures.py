from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

from tableside.devices.frames import frame_of, load_frame
from tableside.devices.pictures import decode_picture, load_picture


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("tag", range(1, 9))
def test_every_rotation_tag_turns_the_picture_as_pillow_does(tag, kind):
    image, file = Image.fromarray(np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)), BytesIO()
    tags = image.getexif()
    tags[0x0112] = tag
    image.save(file, kind, exif=tags)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(file)))
    assert np.array_equal(decode_picture(BytesIO(file.getvalue()), "a")[..., ::-1], upright)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("bits", [10, 12, 16])
def test_deep_greys_give_the_same_picture_as_eight_bits(kind, bits):
    greys, file = np.arange(256, dtype=np.uint8).reshape(16, 16), BytesIO()
    Image.fromarray((greys / 255 * (2**bits - 1)).astype(np.uint16)).save(file, kind)
    assert np.array_equal(decode_picture(BytesIO(file.getvalue()), "a"), np.dstack([greys] * 3))


@pytest.mark.parametrize(("name", "tag"), [("a.jpg", 1), ("a.jpg", 6), ("a.png", 6)])
@pytest.mark.parametrize("size", [(700, 400), (1601, 903), (6500, 130)])
def test_a_frame_from_a_file_is_the_frame_of_its_picture(tmp_path, name, tag, size):
    image = Image.radial_gradient("L").crop((0, 0, 200, 150)).resize(size)
    tags = image.getexif()
    tags[0x0112] = tag
    image.save(tmp_path / name, exif=tags)
    lazy, plain = load_frame(tmp_path / name, size, 0), frame_of(load_picture(tmp_path / name), 0)
    assert (lazy.width, lazy.height) == (plain.width, plain.height)
    assert np.array_equal(lazy.picture(), plain.picture())
    assert np.array_equal(lazy.crop(slice(33, 90), slice(17, 9999)), plain.picture()[33:90, 17:])
    assert lazy.small.shape == plain.small.shape
    assert lazy.small.mean() == pytest.approx(plain.small.mean(), abs=3)
