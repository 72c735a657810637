"""Picture files, as cameras and phones save them."""

import math
import re
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from tableside.devices import jpeg
from tableside.errors import TablesideError

Picture = NDArray[Any]  # Rows, columns, and blue, green and red bytes.

MOST_PIXELS, LONGEST_SIDE = 100_000_000, 65_535
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif"}
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF", "HEIF")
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
pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class BadPicture(TablesideError):
    pass


class TooLarge(BadPicture):
    pass


def load_picture(path: Path) -> Picture:
    return as_picture(load_image(path))


def decode_picture(file: IO[bytes], name: str, most_pixels: int = MOST_PIXELS) -> Picture:
    """One with more pixels than that is made smaller, by a whole factor."""
    return as_picture(_decode(file, name, most_pixels=most_pixels))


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


def decode_image(data: bytes, name: str, *, shrink: int = 1) -> Image.Image:
    """As `load_image`, from memory."""
    return _decode(BytesIO(data), name, shrink)


def _decode(file: IO[bytes], name: str, shrink: int = 1, most_pixels: int = MOST_PIXELS) -> Image.Image:
    if not file.read(1):
        raise BadPicture(f"{name}: the file is empty.")
    try:
        with Image.open(file, formats=_FORMATS) as image:
            check_size(name, *image.size)
            factor = max(shrink, _factor(image, most_pixels))
            image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
            image.load()
            # Pillow's exif_transpose also rewrites the other tags, and fails if a phone wrote any of them badly.
            turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
            smaller = _reduced(image, _factor(image, most_pixels))
            return _in_colour(smaller if turn is None else smaller.transpose(turn))
    except UnidentifiedImageError as error:
        raise BadPicture(
            f"{name}: not an image that can be read. Use JPEG, HEIC, AVIF, PNG, WebP, BMP or TIFF."
        ) from error
    except (MemoryError, OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        # The decoders of WebP, AVIF and HEIC have words of their own for running out of memory.
        if isinstance(error, MemoryError) or re.search("memory|alloc|create decoder", str(error), re.IGNORECASE):
            raise BadPicture(f"{name}: it is damaged, or needs more memory than there is. Send a JPEG.") from error
        if mended := _with_end_marker(file):
            return _decode(mended, name, shrink, most_pixels)
        raise BadPicture(f"{name}: the image is truncated or damaged.") from error


def _with_end_marker(file: IO[bytes]) -> IO[bytes] | None:
    """Some phones leave a JPEG's out, and put a video there. It is whole if what follows changes no pixel."""
    file.seek(0)
    if file.read(len(jpeg.START)) != jpeg.START:
        return None
    whole = jpeg.START + file.read()
    scan, sketches = jpeg.first_scan(whole), set()
    if whole[len(scan) :].startswith(jpeg.END):
        return None
    try:
        for filler in (b"", jpeg.FILLER):
            with Image.open(BytesIO(scan + filler + jpeg.END), formats=("JPEG",)) as image:
                if image.info.get("progressive"):  # Its later scans could be missing, and it would only look soft.
                    return None
                image.draft(None, (1, 1))
                sketches.add(image.tobytes())
    except (OSError, SyntaxError, ValueError):
        return None
    return BytesIO(scan + jpeg.END) if len(sketches) == 1 else None


def _factor(image: Image.Image, most_pixels: int) -> int:
    return math.ceil(math.sqrt(image.width * image.height / most_pixels))


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    if factor <= 1:
        return image
    size = max(1, image.width // factor), max(1, image.height // factor)
    # Averaging any other mode would first make a whole copy of it.
    return image.reduce(factor) if image.mode in ("RGB", "L") else image.resize(size, Image.Resampling.NEAREST)


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode[0] in "IF":
        # Pillow would clip deep greys at 255. Cameras fill 10, 12 or 16 of the bits, so the brightest sets the range.
        greys = np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)
        image = Image.fromarray(cv2.convertScaleAbs(greys, alpha=255 / (float(greys.max()) or 1)))
    return image if image.mode == "RGB" else image.convert("RGB")


def picture_size(file: Path | IO[bytes]) -> tuple[int, int] | None:
    """From the file's header alone. None when it has none."""
    try:
        with Image.open(file, formats=_FORMATS) as image:
            return image.size
    except (OSError, EOFError, RuntimeError, ValueError):
        return None


def check_size(name: str, width: int, height: int, most_pixels: int = MOST_PIXELS) -> None:
    if width * height > most_pixels:
        raise TooLarge(f"{name}: {width}x{height} is over the limit of {most_pixels // 10**6} megapixels.")
    if max(width, height) > LONGEST_SIDE:
        raise TooLarge(f"{name}: {width}x{height} is over the limit of {LONGEST_SIDE:,} pixels a side.")


def save_picture(picture: Picture, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path, quality=90)
    except OSError as error:
        raise BadPicture(f"{path} could not be written: {error.strerror or error}.") from error
