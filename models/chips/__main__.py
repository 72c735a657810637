"""One round of training for the chips' networks: `python -m models.chips`."""

import pickle
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from models.chips.batches import Batches, Mistake, is_a_top
from models.chips.corpus import load_shots, render_shard
from models.chips.networks import NETWORKS
from models.render.art.fetch import fetch
from models.render.art.library import load_art
from models.train import weights
from models.train.fit import fit
from tableside.bundled import MODELS
from tableside.errors import TablesideError
from tableside.vision.chips.crops import USUAL
from tableside.vision.chips.networks import peaks

_SHARDS = {"scenes": 16, "chip-free": 4}
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("name", type=click.Choice(list(NETWORKS)))
@click.option("--seed", default=0, show_default=True, help="Give each round its own. The same one resumes.")
@click.option("--steps", default=4000, show_default=True)
@click.option("--fresh", is_flag=True, help="Start from random weights, and not from the network in the folder.")
@click.option("--folder", default=MODELS / "chips", type=_FOLDER, help="Has the ONNX files, and gets the new one.")
@click.option("--art", default=MODELS / "work/art", type=_FOLDER, help="Holds the fetched art.")
@click.option("--work", default=MODELS / "work/chips", type=_FOLDER, help="Holds the scenes and checkpoints.")
def train(name: str, seed: int, steps: int, fresh: bool, folder: Path, art: Path, work: Path) -> None:
    """Train one network, on the scenes of this round and of every earlier one in the work folder."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    try:
        _render(art, work / f"seed-{seed}", seed)
    except TablesideError as error:
        raise click.ClickException(str(error)) from error
    batches = Batches(load_shots(sorted(work.glob("seed-*/*.pickle"))))
    if name == "inspector" or (name == "finder" and not fresh):
        if not (mined := work / f"seed-{seed}/mistakes-for-{name}").exists():
            mined.write_bytes(pickle.dumps(list(_mistakes(batches, folder / "finder.onnx"))))
        batches.mistakes = pickle.loads(mined.read_bytes())

    network, loss = NETWORKS[name](), getattr(batches, f"{name}_loss")
    if not fresh:
        weights.load(network, folder / f"{name}.onnx")
        weights.fit_norms(network, lambda: loss(network, np.random.default_rng(seed)))

    def report(step: int, cost: float) -> None:
        if step % 200 == 0:
            click.echo(f"{name}: step {step} of {steps}, loss {cost:.3f}")

    checkpoint = work / f"seed-{seed}/{name}.pt"
    fit(network, loss, steps=steps, seed=seed, rate=1 if fresh else 0.5, checkpoint=checkpoint, report=report)
    weights.export(network, folder / f"{name}.onnx")


def _render(art: Path, folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shards = [(folder / f"{kind}-{n}.pickle", kind, n) for kind, count in _SHARDS.items() for n in range(count)]
    if missing := [shard for shard in shards if not shard[0].exists()]:
        fetch(art)
        loaded = load_art(art)
        for path, kind, number in missing:
            click.echo(f"Rendering {path.name}")
            render_shard(loaded, path, kind, seed, number)


def _mistakes(batches: Batches, path: Path) -> Iterator[Mistake]:
    """Where the finder sees a top that is not there, in every scene with no chip and in a part of the others."""
    finder, rng = NETWORKS["finder"](), np.random.default_rng(0)
    weights.load(finder, path)
    finder.requires_grad_(False)
    for n, (shot, pyramid) in enumerate(zip(batches.shots, batches.pyramids, strict=True)):
        if shot.labels and n % 6:
            continue
        step = max(shot.diameter / USUAL * rng.choice([0.4, 0.6, 1, 1]), 1)
        picture = pyramid.scaled(step)
        side = len(picture) // 8 * 8
        maps = finder(torch.from_numpy(picture[None, :side, :side]).permute(0, 3, 1, 2).float())[0]
        for at, diameter, heat in zip(*peaks(maps.contiguous().numpy(), 0.2), strict=True):
            if not is_a_top(shot, at * step, diameter * step):
                yield from [(n, complex(at * step), float(diameter * step))] * round(heat**2 * 16)


if __name__ == "__main__":
    train()
