import av
import cv2
import numpy as np
import pytest

from tableside.devices.video import decoded, video_frame

COLOURS = np.array([[(30, 30, 200), (40, 160, 40)], [(200, 60, 30), (230, 230, 230)]], np.uint8)
PICTURE = cv2.resize(COLOURS, (128, 96), interpolation=cv2.INTER_NEAREST)


def filmed(path, pixels):
    with av.open(path, "w") as video:
        stream = video.add_stream("ffv1" if pixels != "yuvj420p" else "mjpeg", rate=10)
        stream.width, stream.height, stream.pix_fmt = 128, 96, pixels
        video.mux([*stream.encode(av.VideoFrame.from_ndarray(PICTURE, "bgr24")), *stream.encode()])
    with av.open(path) as video:
        return video_frame(next(decoded(video)), 0)


@pytest.mark.parametrize("pixels", ["yuv420p", "yuvj420p", "yuv444p", "yuv420p10le"])
def test_a_frame_keeps_its_colours_in_any_format(tmp_path, pixels):
    frame = filmed(tmp_path / "clip.mkv", pixels)
    for picture in (frame.picture(), frame.small):
        middles = cv2.resize(picture, (2, 2), interpolation=cv2.INTER_LINEAR)
        assert np.abs(middles.astype(int) - COLOURS).max() <= 4


def test_a_crop_at_odd_pixels_is_that_part_of_the_picture(tmp_path):
    frame, part = filmed(tmp_path / "clip.mkv", "yuv420p"), np.s_[31:70, 45:92]
    assert np.array_equal(frame.crop(*part), frame.picture()[part])
