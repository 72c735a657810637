"""Frames from a video codec. They stay in its own planes, since few are ever wanted whole and in colour."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import cast

import cv2
import numpy as np
from av import FFmpegError, VideoFrame
from av.container import InputContainer

from tableside.devices.frames import Frame, shrunk
from tableside.devices.pictures import Picture

_BT709, _FULL_RANGE = 1, 2  # FFmpeg's numbers.


def decoded(video: InputContainer) -> Iterator[VideoFrame]:
    """Until it ends or breaks off. A damaged packet loses only its own picture."""
    with suppress(FFmpegError):
        for packet in video.demux(video.streams.video[0]):
            with suppress(FFmpegError):
                yield from packet.decode()


def video_frame(frame: VideoFrame, at: float) -> Frame:
    """Upright, if it was filmed with the phone turned."""
    turns, width, height = round(frame.rotation / 90), max(frame.width // 2 * 2, 2), max(frame.height // 2 * 2, 2)
    if frame.format.name not in ("yuv420p", "yuvj420p"):
        frame = frame.reformat(format="yuv420p")
    planes = [
        np.rot90(
            np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size)[: height // n, : width // n], turns
        )
        for plane, n in zip(frame.planes, (1, 2, 2), strict=True)
    ]
    to_bgr, small = _to_bgr(frame), shrunk(planes[0])
    colour = (cv2.resize(plane, small.shape[::-1]) for plane in planes[1:])
    height, width = planes[0].shape
    return Frame(at, width, height, cv2.transform(cv2.merge([small, *colour]), to_bgr), partial(_crop, planes, to_bgr))


def _crop(planes: list[Picture], to_bgr: Picture, rows: slice, columns: slice) -> Picture:
    (top, bottom, _), (left, right, _) = rows.indices(len(planes[0])), columns.indices(planes[0].shape[1])
    down, across = slice(top // 2, (bottom + 1) // 2), slice(left // 2, (right + 1) // 2)
    luma = planes[0][top:bottom, left:right]
    colour = (cv2.resize(plane[down, across], None, fx=2, fy=2)[top % 2 :, left % 2 :] for plane in planes[1:])
    return cv2.transform(cv2.merge([luma, *(each[: len(luma), : luma.shape[1]] for each in colour)]), to_bgr)


def _to_bgr(frame: VideoFrame) -> Picture:
    red, blue = (0.2126, 0.0722) if frame.colorspace == _BT709 else (0.299, 0.114)
    from_blue, from_red, green = 2 * (1 - blue), 2 * (1 - red), 1 - red - blue
    matrix = np.array([[1, from_blue, 0], [1, -blue * from_blue / green, -red * from_red / green], [1, 0, from_red]])
    is_full = frame.color_range == _FULL_RANGE or frame.format.name == "yuvj420p"
    matrix *= 1 if is_full else 255 / np.array([219, 224, 224])
    return np.column_stack([matrix, -matrix @ (0 if is_full else 16, 128, 128)])
