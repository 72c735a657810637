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
# For each rotation tag: quarter turns anticlockwise, and whether to mirror first.
_ORIENTATIONS = {2: (0, True), 3: (2, False), 4: (2, True), 5: (1, True), 6: (3, False), 7: (3, True), 8: (1, False)}

# Pillow's own limit warns below ours and gives no size; `decode_picture` checks before any pixel is read.
Image.MAX_IMAGE_PIXELS = None


class BadPicture(TablesideError):
    pass


def load_picture(path: Path, *, shrink: int = 1) -> Picture:
    try:
        with path.open("rb") as file:
            return decode_picture(file, str(path), shrink=shrink)
    except OSError as error:
        raise BadPicture(f"{path}: {str(error.strerror).lower()}.") from error


def decode_picture(file: IO[bytes], name: str, *, shrink: int = 1) -> Picture:
    """The picture, turned as its rotation tag says. A JPEG, and no other, comes up to `shrink` times smaller."""
    if not file.read(1):
        raise BadPicture(f"{name}: the file is empty.")
    try:
        with Image.open(file, formats=_FORMATS) as image:
            check_size(name, *image.size)
            image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
            colour = _in_colour(image)
            pixels = np.frombuffer(colour.tobytes("raw", "BGR"), np.uint8).reshape(colour.height, colour.width, 3)
            # Pillow's exif_transpose also rewrites the other tags, and fails if a phone wrote any of them badly.
            turns, mirrored = _ORIENTATIONS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (0, False))
            return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if mirrored else pixels, turns))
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
