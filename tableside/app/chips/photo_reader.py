"""Counts the chips in an uploaded photo, in a process of its own, so that all its memory comes back."""

import os
import sys
from io import BytesIO

import cv2

from tableside.devices.pictures import BadPicture, decode_picture
from tableside.isolated import Exhausted, isolated
from tableside.vision.annotate import with_chips
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.crops import Pyramid
from tableside.vision.chips.reader import ChipReader, Counted

_MEGABYTES, _SECONDS = 520, 150
_MOST_PIXELS = 13_000_000
_SHOWN = 1000  # Pixels along the longer side of the marked photo.


def count_photo(photo: bytes, name: str, chip_set: ChipSet) -> tuple[list[Counted], bytes]:
    """With a JPEG of the photo, marked."""
    try:
        return isolated(_count, photo, name, chip_set, megabytes=_MEGABYTES, seconds=_SECONDS)
    except Exhausted as error:
        raise BadPicture(f"{name}: there is not enough memory to read it. Send it as a JPEG, or smaller.") from error


def _count(photo: bytes, name: str, chip_set: ChipSet) -> tuple[list[Counted], bytes]:
    if sys.platform != "win32":
        os.nice(5)  # The table comes first.
    picture = decode_picture(BytesIO(photo), name, _MOST_PIXELS)
    if not (found := ChipReader().in_photo(picture, chip_set)):
        return [], b""
    shown = Pyramid(with_chips(picture, found)).scaled(max(1, max(picture.shape) / _SHOWN))
    return found, cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
