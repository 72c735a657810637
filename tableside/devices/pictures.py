"""Picture files, as cameras and phones save them."""

from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from tableside.errors import TablesideError

Picture = NDArray[Any]  # Rows, columns, and blue, green and red bytes.

MOST_PIXELS = 100_000_000
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"}
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_STRIP_PIXELS = 200_000
_TURNS = {  # What undoes each rotation tag.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow's own limit warns below ours and gives no size; `_decode` checks before any pixel is read.
Image.MAX_IMAGE_PIXELS = None


class BadPicture(TablesideError):
    pass


def load_picture(path: Path) -> Picture:
    return as_picture(load_image(path))


def decode_picture(file: IO[bytes], name: str) -> Picture:
    return as_picture(_decode(file, name))


def as_picture(image: Image.Image, rows: slice = slice(None), columns: slice = slice(None)) -> Picture:
    (top, bottom, _), (left, right, _) = rows.indices(image.height), columns.indices(image.width)
    picture = np.empty((bottom - top, right - left, 3), np.uint8)
    # In one piece, Pillow would make two more whole copies, which take longer than decoding does.
    step = _STRIP_PIXELS // image.width + 1
    for row in range(0, len(picture), step):
        strip = picture[row : row + step]
        part = image.crop((left, top + row, right, top + row + len(strip)))
        strip[:] = np.frombuffer(part.tobytes("raw", "BGR"), np.uint8).reshape(strip.shape)
    return picture


def load_image(path: Path, *, shrink: int = 1) -> Image.Image:
    """Turned as its rotation tag says. A JPEG, and no other, comes up to `shrink` times smaller."""
    try:
        with path.open("rb") as file:
            return _decode(file, str(path), shrink)
    except OSError as error:
        raise BadPicture(f"{path}: {str(error.strerror).lower()}.") from error


def _decode(file: IO[bytes], name: str, shrink: int = 1) -> Image.Image:
    if not file.read(1):
        raise BadPicture(f"{name}: the file is empty.")
    try:
        with Image.open(file, formats=_FORMATS) as image:
            check_size(name, *image.size)
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
            image.load()
            # Pillow's exif_transpose also rewrites the other tags, and fails if a phone wrote any of them badly.
            turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
            return _in_colour(image if turn is None else image.transpose(turn))
    except UnidentifiedImageError as error:
        raise BadPicture(f"{name}: not an image that can be read. Use JPEG, PNG, WebP, BMP or TIFF.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadPicture(f"{name}: the image is truncated or damaged.") from error


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode[0] in "IF":
        # Pillow would clip deep greys at 255. Cameras fill 10, 12 or 16 of the bits, so the brightest sets the range.
        greys = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
        image = Image.fromarray(cv2.convertScaleAbs(greys, alpha=255 / (float(greys.max()) or 1)))
    return image if image.mode == "RGB" else image.convert("RGB")


def picture_size(path: Path) -> tuple[int, int] | None:
    """From the file's header alone. None when it has none."""
    try:
        with Image.open(path, formats=_FORMATS) as image:
            return image.size
    except OSError:
        return None


def check_size(name: str, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise BadPicture(f"{name}: {width}x{height} is over the limit of {MOST_PIXELS // 10**6} megapixels.")


def save_picture(picture: Picture, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path, quality=90)
    except OSError as error:
        raise BadPicture(f"{path} could not be written: {error.strerror or error}.") from error
