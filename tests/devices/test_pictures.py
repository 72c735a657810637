from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps

from tableside.devices.pictures import decode_picture


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("tag", range(1, 9))
def test_every_rotation_tag_turns_the_picture_as_pillow_does(tag, kind):
    image, file = Image.fromarray(np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)), BytesIO()
    tags = image.getexif()
    tags[0x0112] = tag
    image.save(file, kind, exif=tags)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(file)))
    assert np.array_equal(decode_picture(BytesIO(file.getvalue()), "a")[..., ::-1], upright)
