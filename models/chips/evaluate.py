"""Measures the chips' reader: `python -m models.chips.evaluate`."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, islice
from pathlib import Path

import click
import cv2
import numpy as np

from models.chips.scenes import LEAST_SEEN, UNSEEN, Shot, is_near, shots
from models.render.art.library import load_art
from tableside.bundled import MODELS
from tableside.vision.chips.crops import COLOURS
from tableside.vision.chips.reader import ChipReader

_NEAR = 8  # Pixels from a filmed chip's label, which is under a third of its width.
_SHORT = 10
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

Tally = Counter[str]


def on_film(reader: ChipReader, folder: Path) -> Tally:
    """The loose chips in the first frame of each clip."""
    tally = Tally()
    for name, labels in json.loads(Path(__file__).with_name("filmed.json").read_text())["clips"].items():
        left = [complex(*at) for at in labels["chips"]]
        tally["chips"] += len(left)
        for chips in reader.in_photo(cv2.VideoCapture(str(folder / name)).read()[1]):
            if matches := [at for at in left if abs(at - chips.at) < _NEAR]:
                left.remove(matches[0])
                tally.update({"found": 1, "as a stack": chips.count > 1, "sure": chips.sure})
            else:
                tally["false"] += all(abs(complex(*at) - chips.at) > 2 * _NEAR for at in labels["cut"])
    return tally


def in_photos(reader: ChipReader, folder: Path) -> Tally:
    """Their authors give only the number of stacks in each. Every entry counts, so a stack in two is one extra."""
    tally = Tally()
    for name, labels in json.loads((folder / "labels.json").read_text()).items():
        seen, stacks = len(reader.in_photo(np.asarray(cv2.imread(str(folder / name))))), labels["stacks"]
        tally.update({"stacks": stacks, "found": min(seen, stacks), "extra": max(seen - stacks, 0)})
    return tally


def as_rendered(reader: ChipReader, scenes: Iterable[Shot]) -> dict[str, Tally]:
    """A pile is exact if each of its colours is, in order. Those that are mostly hidden, or cut, are left out."""
    tallies: dict[str, Tally] = {}
    for shot in scenes:
        piles = {top: list(chips) for top, chips in groupby(reader.in_photo(shot.picture), lambda chips: chips.top)}
        for label in sorted(shot.labels, key=lambda label: -label.seen):
            near = [top for top in piles if is_near(label.top, top.at, top.diameter)]
            if not label.is_chip or label.seen < UNSEEN:
                continue
            read = piles.pop(min(near, key=lambda top: abs(top.at - label.top.at))) if near else []
            if label.seen > 2.5 * LEAST_SEEN and label.top.diameter > 20 and len(label.colours) <= _SHORT:
                true = [(COLOURS[colour], len(list(run))) for colour, run in groupby(label.colours)]
                exact = [(chips.colour, chips.count) for chips in read] == true
                sure = bool(read) and all(chips.sure for chips in read)
                kind = f"{'loose chips' if len(label.colours) == 1 else 'short stacks'}, {shot.view}"
                said = {"found": bool(read), "exact": exact, "sure": sure, "surely wrong": sure and not exact}
                tallies.setdefault(kind, Tally()).update({"all": 1, **said})
        false = {"false": len(piles), "surely false": sum(chips[0].sure for chips in piles.values())}
        tallies.setdefault("scenes", Tally()).update({"all": 1, **false})
    return tallies


@click.command()
@click.option("--shared", type=_FOLDER, help="Holds the real pictures, in filmed/ and chips/.")
@click.option("--art", type=_FOLDER, help="Holds the fetched art, to render scenes from its held-out part.")
@click.option("--seed", default=100, show_default=True)
@click.option("--scenes", default=300, show_default=True)
@click.option("--models", default=MODELS, type=_FOLDER)
def measure(shared: Path | None, art: Path | None, seed: int, scenes: int, models: Path) -> None:
    cv2.setNumThreads(1)
    reader, tallies = ChipReader(models, threads=1), dict[str, Tally]()
    if shared:
        tallies |= {"filmed": on_film(reader, shared / "filmed"), "photos": in_photos(reader, shared / "chips")}
    if art:
        rendered = shots(np.random.default_rng(seed), load_art(art, held_out=True))
        tallies |= sorted(as_rendered(reader, islice(rendered, scenes)).items())
    for kind, tally in tallies.items():
        click.echo(f"{kind}: " + ", ".join(f"{what} {int(count)}" for what, count in tally.items()))


if __name__ == "__main__":
    measure()
