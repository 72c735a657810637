"""The real watcher, tracker and capture process, on a sensor that misbehaves to order."""

import os
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from models.render.tables.stage import fan
from tableside.app.camera import light
from tableside.app.camera import watcher as watching
from tableside.app.camera.watcher import Watcher
from tableside.devices.camera import capture
from tableside.devices.camera.cameras import choose_camera
from tableside.devices.camera.sensors import CameraFault
from tableside.devices.camera.settings import CameraSettings
from tableside.vision.track.tracker import Tracker
from tests.devices.camera.puppet import Puppet, is_running, until
from tests.support.staging import save, stage


class Watched:
    def __init__(self, camera, reader):
        self.scenes, self.statuses, self.ends = [], [], []
        self.watcher = Watcher(
            camera,
            Tracker(reader),
            on_scene=self.scenes.append,
            on_status=lambda *status: self.statuses.append(status),
            on_end=lambda: self.ends.append(len(self.scenes)),
            retry=0.1,
        )
        self.watcher.start()

    def more_scenes(self, more=2):
        wanted = len(self.scenes) + more
        until(lambda: len(self.scenes) >= wanted)


@pytest.fixture
def watch(reader):
    started = []
    yield lambda camera: started.append(Watched(camera, reader)) or started[-1]
    for watched in started:
        watched.watcher.stop()


@pytest.fixture
def puppet(tmp_path):
    return Puppet(tmp_path)


@pytest.fixture(scope="module")
def flop():
    return stage(size=(640, 360)).frame(fan(["Qs", "7d", "2c"], 0, 0, pitch=72), [])


@pytest.mark.parametrize(
    ("trouble", "words"),
    [("unplugged", "unplugged"), ("hung", "stopped answering"), ("frozen", "frozen"), ("crashed", "crashed")],
)
def test_a_failing_camera_is_reported_and_reopened_and_its_cards_are_kept(watch, puppet, flop, trouble, words):
    puppet.show(flop)
    watched = watch(puppet.camera())
    before = until(lambda: watched.scenes and len(watched.scenes[-1].cards) == 3 and watched.scenes[-1])
    seen = len(watched.scenes)
    puppet.act(trouble)
    until(lambda: any(words in problem for _, problem in watched.statuses))
    until(lambda: watched.watcher.frame() is None)
    assert watched.watcher.is_alive()
    puppet.act("well")
    until(lambda: watched.statuses[-1] == ("live", ""))
    watched.more_scenes()

    assert all(scene.cards == before.cards and not scene.disturbances for scene in watched.scenes[seen:])
    assert all(later.at > scene.at for scene, later in pairwise(watched.scenes))
    assert not any(map(is_running, puppet.processes()[:-1]))
    assert puppet.diary()[-2:] == [f"open {puppet.processes()[-1]}", "meter"]  # It does not hunt for focus.


def test_the_table_is_told_within_five_seconds():
    assert max(capture.FRAME_PATIENCE + watching._STILL_GAP, watching._SLOW) + 0.2 < 5


def test_an_outage_takes_no_more_than_a_blink_of_the_scenes_time(watch, puppet, monkeypatch):
    monkeypatch.setattr(watching, "_LONGEST_BLINK", 0.001)
    watched = watch(puppet.camera())
    watched.more_scenes()
    puppet.act("unplugged")
    until(lambda: len(puppet.processes()) > 1)
    seen = len(watched.scenes)
    puppet.act("well")
    watched.more_scenes()
    assert watched.scenes[seen].at - watched.scenes[seen - 1].at == pytest.approx(0.001, abs=1e-4)


def test_a_camera_that_hangs_as_it_opens_is_reported_and_does_not_hold_up_stopping(watch, puppet, monkeypatch):
    monkeypatch.setattr(watching, "_SLOW", 0.3)
    puppet.act("hung")
    watched = watch(puppet.camera())
    until(lambda: watched.statuses[-1] == ("live", "The camera is slow to answer."))
    until(lambda: (puppet.folder / "diary").exists() and "hung" in puppet.diary())
    watched.watcher.stop()
    until(lambda: not is_running(puppet.processes()[0]), 10)


def test_focus_meter_pictures_and_subscribers(watch, puppet, flop):
    puppet.show(flop)
    watched, frames = watch(puppet.camera(lens_position=0.5)), []
    watcher = watched.watcher
    watcher.subscribe(lambda frame: 1 / 0)
    unsubscribe = watcher.subscribe(frames.append)
    until(lambda: len(frames) > 1)
    unsubscribe()
    assert (watcher.frame().picture()[1:] == flop[1:]).all()
    watcher.meter()
    watcher.set_focus(0.6)
    assert watcher.focus() == 0.75
    watcher.stop()
    assert puppet.diary()[1:] == ["focus 0.5", "meter", "meter", "focus 0.6", "focus None", "close"]
    assert watched.statuses == [("live", "")]
    assert frames[0].picture()[0, 0, 0] != frames[1].picture()[0, 0, 0]  # A frame that is kept is not written over.
    with pytest.raises(CameraFault, match="no pictures"):
        watcher.focus()


def test_a_hung_capture_process_dies_with_a_parent_that_is_killed(puppet):
    puppet.act("hung")
    script = (
        "import sys, pathlib; from functools import partial; from tableside.devices.camera.capture import Capture;"
        "from tests.devices.camera.puppet import PuppetSensor;"
        "Capture(lambda _: None).open(partial(PuppetSensor, pathlib.Path(sys.argv[1])))"
    )
    with subprocess.Popen([sys.executable, "-c", script, puppet.folder], cwd=Path(__file__).parents[3]) as parent:
        try:
            until(lambda: (puppet.folder / "diary").exists() and "hung" in puppet.diary())
            (child,) = puppet.processes()
        finally:
            parent.kill()
    until(lambda: not is_running(child), 10)


def shared_blocks():
    return {line for line in Path("/proc/self/maps").read_text().splitlines() if "/dev/shm/psm_" in line}


def test_reopening_leaks_no_descriptor_and_no_shared_memory(puppet):
    camera, counts, before = puppet.camera(), [], shared_blocks()
    for _ in range(2):
        with closing(camera.open(lambda _: None)) as feed:
            feed.frame()
        counts.append(len(os.listdir("/proc/self/fd")))  # noqa: PTH208
        assert shared_blocks() <= before
    assert counts[1] <= counts[0]


def test_a_frame_that_is_kept_is_never_written_over_and_the_others_share_one_block(puppet):
    before = shared_blocks()
    with closing(puppet.camera().open(lambda _: None)) as feed:
        kept = [feed.frame() for _ in range(2)]
        crops = [feed.frame().crop(slice(0, 1), slice(0, 1)) for _ in range(4)]
        blocks = shared_blocks() - before
    assert [int(picture[0, 0, 0]) for picture in (*(frame.picture() for frame in kept), *crops)] == [2, 3, 4, 5, 6, 7]
    assert len(blocks) == 3
    assert all(line.endswith("(deleted)") for line in blocks)


def test_it_meters_again_when_the_lamp_comes_on_and_not_for_a_small_change(watch, puppet, monkeypatch):
    monkeypatch.setattr(light, "_LASTS", 0.5)
    watched = watch(puppet.camera())
    watched.more_scenes()
    puppet.show(np.full((96, 128, 3), 80, np.uint8))
    watched.more_scenes(4)
    assert puppet.diary().count("meter") == 1
    puppet.show(np.full((96, 128, 3), 240, np.uint8))
    until(lambda: puppet.diary().count("meter") == 2)
    watched.more_scenes(4)
    assert puppet.diary().count("meter") == 2


def test_it_scans_for_focus_only_with_cards_in_view_and_only_once(watch, puppet, flop):
    watched = watch(puppet.camera())
    watched.more_scenes()
    watched.watcher.after_hand()
    until(lambda: puppet.diary().count("meter") == 2)
    assert "focus None" not in puppet.diary()
    puppet.show(flop)
    until(lambda: watched.scenes[-1].faces)
    for _ in range(2):
        watched.watcher.after_hand()
    watched.more_scenes(5)
    assert puppet.diary().count("focus None") == 1


def test_a_recording_plays_every_frame_and_ends(watch, flop, tmp_path):
    for n in range(4):
        save(flop, tmp_path / f"{n}.jpg")
    (tmp_path / "recording.toml").write_text("fps = 4")
    watched = watch(choose_camera(str(tmp_path), CameraSettings()))
    assert until(lambda: watched.ends) == [4]
    assert [(scene.at, len(scene.cards)) for scene in watched.scenes] == [(0, 0), (0.25, 0), (0.5, 0), (0.75, 3)]
    assert watched.statuses == [("recording", "")]
    assert watched.watcher.is_alive()


def test_with_no_camera_there_is_nothing_to_do(watch):
    watched = watch(choose_camera("none", CameraSettings()))
    assert (watched.statuses, watched.watcher.frame(), watched.watcher.is_alive()) == ([("none", "")], None, True)


def test_a_reader_that_never_returns_is_not_alive(watch, puppet, monkeypatch):
    watched = watch(puppet.camera())
    watched.more_scenes()
    held = watching.threading.Event()
    monkeypatch.setattr(watching, "_STALL", 0.5)
    watched.watcher.subscribe(lambda _: held.wait(60))
    until(lambda: not watched.watcher.is_alive())
    held.set()
    until(watched.watcher.is_alive)
