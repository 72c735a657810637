"""CPU time per frame and peak memory of `tableside replay`, beside YOLO11n on a frame of the same size.

Run it as `python -m benchmarks.replay`. Each replay is a whole process, so start-up and decoding are counted.
"""

import os
import subprocess
import sys
from pathlib import Path

import click

from tableside.devices.recordings import open_recording

_SHARED = Path(__file__).parents[2] / "shared"


def measure(*command: str | Path) -> tuple[float, float, str]:
    """CPU seconds on all threads, peak megabytes, and the output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command[0]} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output


@click.command()
@click.argument("recordings", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--baseline", default=_SHARED / "yolo-baseline", type=click.Path(exists=True), show_default=True)
def main(recordings: tuple[Path, ...], baseline: str) -> None:
    """Replay RECORDINGS, or else those in ../shared/tables/recordings."""
    # The first run may install and export the baseline, which must not count as its memory.
    measure(baseline)
    _, megabytes, printed = measure(baseline)
    yolo = float(printed)
    click.echo(f"{'':18}{'frames':>7}{'CPU ms/frame':>14}{'times faster':>14}{'peak MB':>9}")
    click.echo(f"{'YOLO11n':18}{1:7}{yolo * 1000:14.1f}{1:14.1f}{megabytes:9.0f}")

    def report(name: str, frames: int, seconds: float, peak: float) -> None:
        click.echo(f"{name:18}{frames:7}{seconds / frames * 1000:14.1f}{yolo * frames / seconds:14.1f}{peak:9.0f}")

    rows = []
    for path in recordings or sorted((_SHARED / "tables/recordings").iterdir()):
        frames = sum(1 for _ in open_recording(path).frames(click.echo))
        seconds, megabytes, _ = measure(Path(sys.executable).with_name("tableside"), "replay", "--json", path)
        rows.append((frames, seconds, megabytes))
        report(path.name, *rows[-1])
    counts, times, peaks = zip(*rows, strict=True)
    report("all recordings", sum(counts), sum(times), max(peaks))


if __name__ == "__main__":
    main()
