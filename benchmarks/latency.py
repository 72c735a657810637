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
from pathlib import Path
from unittest import mock

import click
import numpy as np

from benchmarks.footage import HANDS, STREETS, film, frame_from
from tableside.cli.recorded import marked_table
from tableside.cli.timing import seconds_to_dashboard
from tableside.devices.pi_sensor import FRAME_TIME
from tableside.devices.recordings import read_marks
from tableside.server.view import describe
from tableside.vision.networks import Networks
from tableside.vision.reader import Reader
from tableside.vision.tracker import Tracker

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

    click.echo(f"{'':8}{'held s':>8}{'GFLOP':>8}{'other ms':>10}{'Pi 4 read s':>13}{'to dashboard s':>16}")
    with tempfile.TemporaryDirectory() as name:
        film(folder := Path(name))
        table, at = marked_table(read_marks(folder), None, None), 0.0
        for path in sorted(folder.glob("*-rest.main")):
            move, frame = path.name.split("-")[1], frame_from(path)
            wanted = (STREETS | HANDS).get(move, "").split()
            table.observe(tracker.see(replace(frame_from(path.with_name(path.name.replace("rest", "arm"))), at=at)))
            runs.clear()
            spent, held = [], math.inf
            for n in range(40):
                at += _FRAME
                with mock.patch.object(onnxruntime.InferenceSession, "run", recorded):
                    began = time.process_time()
                    changed = table.observe(tracker.see(replace(frame, at=at)))
                    state = json.dumps(describe(table)) if changed else ""
                    spent.append(time.process_time() - began)
                if wanted and all(f'"{card}"' in state for card in wanted):
                    held = min(held, n * _FRAME)
            at += _FRAME
            # What every frame costs is done between frames. The rest is the read and its consequences.
            other = sum(spent) - len(spent) * float(np.median(spent)) - sum(seconds for seconds, *_ in runs)
            work = sum(flops(*what) for _, *what in runs)
            read = work / _PI_FLOPS + other * slower
            total = f"{seconds_to_dashboard(read, held):16.2f}" if wanted else f"{'':16}"
            click.echo(
                f"{move:8}{held if wanted else math.nan:8.2f}{work / 1e9:8.2f}{other * 1000:10.0f}{read:13.2f}{total}"
            )


if __name__ == "__main__":
    main()
