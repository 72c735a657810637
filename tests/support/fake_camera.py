"""Chromium's fake camera, showing whatever a test puts under it."""

import cv2


class FakeCamera:
    """Chromium reads its file again for every frame, and the file's header whenever a page opens the camera."""

    def __init__(self, path, picture):
        self._path = path
        self.flags = (
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={path}",
        )
        path.touch()
        self.show(picture)

    def show(self, *pictures):
        """They loop, at five a second. Change their size or number only while no page has the camera."""
        with self._path.open("r+b") as file:
            file.write(b"YUV4MPEG2 W%d H%d F5:1 Ip A1:1 C420mpeg2\n" % pictures[0].shape[1::-1])
            file.writelines(b"FRAME\n" + cv2.cvtColor(each, cv2.COLOR_BGR2YUV_I420).tobytes() for each in pictures)
            file.truncate()
