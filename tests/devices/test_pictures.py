from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

from tableside.devices.frames import frame_of, load_frame
from tableside.devices.pictures import BadPicture, decode_picture, load_picture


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


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("trailer", [b"", b"\0\0\xd0\x08Motion_Panorama" + bytes(99) + b"\xff\xff\xff\x02 SEFT"])
def test_a_jpeg_with_no_end_marker_is_read_if_it_is_whole_and_refused_if_it_is_cut(trailer, options):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 128, 3), np.uint8))
    image.save(file := BytesIO(), "JPEG", **options)
    data = file.getvalue()
    assert np.array_equal(decode_picture(BytesIO(data[:-2] + trailer), "a"), decode_picture(BytesIO(data), "a"))
    for end in range(700, len(data) - 500, 577):
        with pytest.raises(BadPicture, match="truncated"):
            decode_picture(BytesIO(data[:end] + trailer), "a")
