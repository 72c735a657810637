"""An estimate of the time from a card coming to rest to the dashboard, on a Pi 4 at 4608x2592.

Run it as `python -m benchmarks.latency`. A rendered hand goes through the tracker, the referee and the page's state.
The networks' work is counted, and the rest is timed here and scaled.
"""

import json
import math
import tempfile
import time
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from unittest import mock

import click
import numpy as np

from benchmarks.footage import STREETS, film, frame_from
from tableside.cli.appliance.timing import seconds_to_dashboard
from tableside.cli.pictures.recorded import marked_table
from tableside.devices.camera.pi_sensor import FRAME_TIME
from tableside.devices.recording.recordings import read_info
from tableside.server.table.view import describe
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tableside.vision.track.tracker import Tracker

_PI_FLOPS = 15e9 / 2  # A Pi 4 runs YOLOv8 at this on four cores, and the networks get two.
_FRAME = FRAME_TIME[50] / 1e6


@cache
def flops(network: str, shape: tuple[int, ...], kind: np.dtype) -> int:
    """Multiplies and adds in the convolutions and dense layers, from the runtime's own record of their shapes."""
    import onnxruntime

    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.disable_prepacking", "1")  # Or weights lose their shapes.
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/profile"
        session = onnxruntime.InferenceSession(network, options)
        session.run(None, {"input": np.zeros(shape, kind)})
        nodes = [event["args"] for event in json.loads(Path(session.end_profiling()).read_text())]
    total = 0
    for node in nodes:
        if node.get("op_name") in ("Conv", "Gemm", "MatMul"):
            (given,), (weights,), (made,) = (
                part.values() for part in (*node["input_type_shape"][:2], node["output_type_shape"][0])
            )
            total += 2 * math.prod(made) * (math.prod(weights[1:]) if node["op_name"] == "Conv" else given[-1])
    return total


@click.command(help=__doc__)
@click.option("--slower", default=6.0, show_default=True, help="How many times slower a Pi 4's core is than this one.")
def main(slower: float) -> None:
    tracker = Tracker(Reader(Networks(threads=1)))
    import onnxruntime  # Only now that Networks has switched its telemetry off.

    run, runs = onnxruntime.InferenceSession.run, []

    def recorded(session, outputs, inputs):
        began = time.process_time()
        result = run(session, outputs, inputs)
        runs.append((time.process_time() - began, session._model_path, inputs["input"].shape, inputs["input"].dtype))
        return result

    click.echo(f"{'':16}{'held s':>8}{'GFLOP':>8}{'other ms':>10}{'after ms':>10}{'Pi 4: read s':>14}{'in all s':>10}")
    with tempfile.TemporaryDirectory() as name:
        film(folder := Path(name))
        at = 0.0
        # In the first hand, the size of the cards is still to be learnt.
        for hand, path in product(("first", "later"), sorted(folder.glob("*-rest.main"))):
            move, frame = path.name.split("-")[1], frame_from(path)
            if move in ("bare", "deal"):  # The second time, the last hand's cards have gone.
                table = marked_table(read_info(folder), None, None)
            arm = frame_from(path.with_name(path.name.replace("rest", "arm")))
            table.camera.observe(tracker.see(replace(arm, at=(at := at + _FRAME))))
            awaited, work, other = STREETS.get(move, "").split(), 0, 0.0
            for n in range(40):
                runs.clear()
                with mock.patch.object(onnxruntime.InferenceSession, "run", recorded):
                    began = time.process_time()
                    scene = tracker.see(replace(frame, at=(at := at + _FRAME)))
                    seeing = time.process_time() - began
                    if table.camera.observe(scene):
                        json.dumps(describe(table))
                    spent = time.process_time() - began
                if runs:  # Other frames are dealt with before the next one comes.
                    work += sum(flops(*what) for _, *what in runs)
                    other += seeing - sum(seconds for seconds, *_ in runs)
                    spent -= seeing
                if awaited and set(awaited) <= {str(slot.card) for slot in table.play.cards.layout.slots}:
                    awaited, read = [], work / _PI_FLOPS + other * slower
                    total = seconds_to_dashboard(read, n * _FRAME) + spent * slower
                    here = f"{n * _FRAME:8.2f}{work / 1e9:8.2f}{other * 1000:10.0f}{spent * 1000:10.1f}"
                    click.echo(f"{hand + ' ' + move:16}{here}{read:14.2f}{total:10.2f}")
            if awaited:
                raise click.ClickException(f"The {hand} hand's {move} never reached the dashboard.")


if __name__ == "__main__":
    main()
