"""A frame is a small picture, which is cheap, and full-size crops, which are made only when asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL.Image import Image

from tableside.devices import jpeg
from tableside.devices.camera.sensors import shrink_for
from tableside.devices.pictures import (
    BadPicture,
    Picture,
    as_picture,
    check_size,
    decode_image,
    load_image,
    picture_size,
)

FRAME_GAP = 0.24  # Seconds. Cards are judged at rest, so more than four frames a second add only cost.

_MOST_KEPT = 4
_STRIP = 128  # Rows converted at once, so that a whole frame needs no second copy of itself.


@dataclass(frozen=True, slots=True)
class Frame:
    """Any thread may keep it and read it. Nothing may write to its pictures."""

    at: float  # Seconds.
    width: int
    height: int
    small: Picture  # `shrink` times smaller, give or take a pixel.
    crop: Callable[[slice, slice], Picture]  # By rows and columns.

    @property
    def shrink(self) -> int:
        return shrink_for(self.width, self.height)

    def picture(self) -> Picture:
        return self.crop(slice(None), slice(None))

    def remembering(self) -> "Frame":
        """For one thread. A crop that lies within an earlier one is cut from that, and not converted again."""
        kept: list[tuple[int, int, Picture]] = []

        def crop(rows: slice, columns: slice) -> Picture:
            (top, bottom, _), (left, right, _) = rows.indices(self.height), columns.indices(self.width)
            for y, x, part in kept:
                if y <= top and x <= left and bottom <= y + part.shape[0] and right <= x + part.shape[1]:
                    return part[top - y : bottom - y, left - x : right - x]
            part = self.crop(rows, columns)
            if len(kept) < _MOST_KEPT:
                kept.append((top, left, part))
            return part

        return replace(self, crop=crop)


def frame_of(picture: Picture, at: float) -> Frame:
    height, width = picture.shape[:2]
    return Frame(at, width, height, shrunk(picture), lambda rows, columns: picture[rows, columns])


def load_frame(path: Path, size: tuple[int, int], at: float) -> Frame:
    return _lazy_frame(partial(load_image, path), size, at)


def jpeg_frame(data: bytes, at: float, most_pixels: int) -> Frame:
    name = "The camera's frame"
    if not data.startswith(jpeg.START) or not (size := picture_size(BytesIO(data))):
        raise BadPicture(f"{name} is not a JPEG.")
    check_size(name, *size, most_pixels)
    return _lazy_frame(partial(decode_image, data, name), size, at)


def _lazy_frame(decode: Callable[..., Image], size: tuple[int, int], at: float) -> Frame:
    """A JPEG gives its small picture for a fraction of the work, and most frames are never wanted at full size."""
    shrink = shrink_for(*size)
    reduced = decode(shrink=shrink)
    if max(reduced.size) >= max(size):
        return frame_of(as_picture(reduced), at)
    width, height = sorted(size, reverse=reduced.width > reduced.height)  # Its rotation tag may have turned it.
    image = cache(decode)
    small = shrunk(as_picture(reduced))[: max(1, height // shrink), : max(1, width // shrink)]
    return Frame(at, width, height, small, lambda rows, columns: as_picture(image(), rows, columns))


def shrunk(picture: Picture) -> Picture:
    # Halving is quick, where any other ratio is slow.
    for _ in range(shrink_for(*picture.shape[:2]).bit_length() - 1):
        picture = cv2.resize(picture, (max(1, picture.shape[1] // 2), max(1, picture.shape[0] // 2)))
    return picture


def yuv_crop(planes: Picture, width: int, rows: slice = slice(None), columns: slice = slice(None)) -> Picture:
    """Part of a full-range YUV420 picture whose rows may be padded. OpenCV's own call would clip the whites."""
    height = len(planes) * 2 // 3
    blue, red = planes[height:].reshape(2, height // 2, -1)
    (top, bottom, _), (left, right, _) = rows.indices(height), columns.indices(width)
    first, start, end = top - top % 2, left - left % 2, right + right % 2
    picture = np.empty((bottom + bottom % 2 - first, end - start, 3), np.uint8)
    for row in range(0, len(picture), _STRIP):
        strip = picture[row : row + _STRIP]
        upper, lower = first + row, first + row + len(strip)
        colour = [
            cv2.resize(plane[upper // 2 : lower // 2, start // 2 : end // 2], None, fx=2, fy=2) for plane in (red, blue)
        ]
        cv2.cvtColor(cv2.merge([planes[upper:lower, start:end], *colour]), cv2.COLOR_YCrCb2BGR, strip)
    return picture[top - first : bottom - first, left - start : right - start]
