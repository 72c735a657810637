"""CPU time of `tableside replay` a frame, and of reading one whole frame, beside YOLO11n on a frame of that size.

Run it as `python -m benchmarks.replay`. Each replay is a whole process, so start-up and decoding are counted.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import cv2
import tomlkit

from tableside.devices.pictures import load_picture
from tableside.devices.recording.recordings import read_info
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader, usual_length
from tableside.vision.view import View

_SHARED = Path(__file__).parents[2] / "shared"


def measure(*command: str | Path, environment: dict[str, str] | None = None) -> tuple[float, float, str]:
    """CPU seconds on all threads, peak megabytes, and the output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output


def whole_frames(stills: list[Path]) -> tuple[float, float]:
    """Mean CPU seconds to decode a showdown, and to read all of it, knowing only the table's plane."""
    reader, times = Reader(Networks()), []
    for path in stills:
        began = time.process_time()
        picture = load_picture(path)
        decoding = time.process_time() - began
        geometry, beliefs = reader.examine(picture)
        length = usual_length(index for belief in beliefs for index in belief.candidate.indexes)
        began = time.process_time()
        reader.read_flat(View(picture, geometry.plane), geometry, length)
        times.append((decoding, time.process_time() - began))
    decoding, reading = map(statistics.mean, zip(*times, strict=True))
    return decoding, reading


def bare(video: Path, folder: Path) -> Path:
    """With only the keys of `recording.toml` that every release reads."""
    (folder := folder / video.parent.name).mkdir()
    info = read_info(video.parent).model_dump(
        mode="json", include={"game", "board", "burn", "seats"}, exclude_none=True
    )
    (folder / "recording.toml").write_text(tomlkit.dumps(info))
    return Path(shutil.copy(video, folder))


@click.command()
@click.argument("videos", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--stills", default=_SHARED / "tables/showdowns", type=click.Path(exists=True, path_type=Path))
@click.option("--baseline", default=_SHARED / "yolo-baseline", type=click.Path(exists=True), show_default=True)
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="A checkout of another commit.")
def main(videos: tuple[Path, ...], stills: Path, baseline: str, against: Path | None) -> None:
    """Replay VIDEOS, or else the busiest of ../shared/evenings."""
    scratch = Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))
    paths = [bare(video, scratch) for video in videos or [_SHARED / "evenings/sloppy/evening.mp4"]]
    frames = sum(int(cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FRAME_COUNT)) for path in paths)
    # The first run may install and export the baseline, which must not count as its memory.
    before, costs = float(measure(baseline)[2]), {}
    for name, tree in {"this tree": Path(__file__).parents[1], **({against.name: against} if against else {})}.items():
        compileall.compile_dir(tree / "tableside", quiet=1)  # As pip does when it installs.
        replay = sys.executable, "-P", "-c", "from tableside.cli import main; main()", "replay", "--json"
        runs = [measure(*replay, path, environment=os.environ | {"PYTHONPATH": str(tree)}) for path in paths]
        costs[name] = sum(run[0] for run in runs) / frames, max(run[1] for run in runs)
    _, megabytes, after = measure(baseline)
    yolo = (before + float(after)) / 2
    decoding, reading = whole_frames(sorted(stills.glob("*.jpg"))[::3])
    costs |= {"YOLO11n": (yolo, megabytes), "a whole frame, read": (reading, 0), "and decoded": (reading + decoding, 0)}
    click.echo(f"{f'{frames} frames':24}{'CPU ms/frame':>14}{'times faster':>14}{'peak MB':>9}")
    for name, (seconds, peak) in costs.items():
        click.echo(f"{name:24}{seconds * 1000:14.1f}{yolo / seconds:14.1f}" + (f"{peak:9.0f}" if peak else ""))


if __name__ == "__main__":
    main()
