"""A shared recording as a phone's MJPEG stream, through the real `tableside serve`."""

import json
import time
from contextlib import closing

from tableside.store.keys import new_pin
from tests.devices.camera.puppet import until
from tests.support.appliance import Appliance
from tests.support.staging import unordered
from tests.support.streaming import PASSWORD, PhoneCamera


def test_after_a_stream_is_cut_and_restored_the_right_winner_waits_for_the_host(shared, tmp_path):
    folder = shared / "tables/recordings/clean"
    (expected,) = json.loads((folder / "expected.json").read_text())
    first, *frames = (path.read_bytes() for path in sorted(folder.glob("*.jpg")))
    pin = new_pin(tmp_path)
    with closing(PhoneCamera(first)) as phone, Appliance(tmp_path, camera=phone.url) as server:
        server.ready(pin)
        until(server.has_picture)
        was_cut = False
        for phone.jpeg in frames:
            time.sleep(0.5)
            if server.state["board"] and not was_cut:
                phone.cut = was_cut = True
                assert PASSWORD not in json.dumps(until(lambda: server.state["camera"]["problem"] and server.state))
                phone.cut = False
                until(lambda: not server.state["camera"]["problem"])
        state = until(lambda: len(server.state["hands"]) == len(expected["hands"]) and server.state)
    assert (was_cut, state["status"], state["board"], state["alerts"]) == (True, "leading", expected["board"], [])
    assert unordered(state["hands"][name] for name in state["shares"]) == unordered(
        expected["hands"][name] for name in expected["shares"]
    )
