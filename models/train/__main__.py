"""One round of training: `python -m models.train`. It renders scenes, mines the networks' mistakes, and learns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from rich.progress import Progress, TextColumn
from torch import Tensor, nn

from models.render.art.fetch import fetch
from models.render.art.library import Art, load_art
from models.render.paint import Array, Rng
from models.train import weights
from models.train.comparing import comparer_loss, load_pairs, render_pairs
from models.train.corpus import TrainingScene, load_scenes, render_shard
from models.train.fit import fit
from models.train.inspecting import CardBatches
from models.train.mapping import load_maps, mapper_loss, render_maps
from models.train.mining import Negatives, false_backs, false_cards, false_indexes, hottest
from models.train.networks import NETWORKS, Network
from models.train.reading import IndexBatches
from models.train.spotting import as_grey, finder_loss, outliner_loss
from models.train.verifying import BackBatches
from tableside.bundled import MODELS
from tableside.errors import TablesideError

_SHARDS = {
    "close": 24,
    "wide": 24,
    "card-free": 16,
    "backs": 48,
    "chips": 6,
    "spots": 10,
    "boxed": 10,
    "harsh-pairs": 32,
    "plain-pairs": 20,
    "maps": 16,
}
_STEPS = {
    "outliner": 9000,
    "inspector": 7000,
    "verifier": 7000,
    "finder": 3000,
    "classifier": 5000,
    "comparer": 4000,
    "mapper": 10000,
}

Loss = Callable[[nn.Module, Rng], Tensor]


@dataclass(frozen=True)
class _Round:
    seed: int
    effort: float
    start: Path | None
    work: Path
    progress: Progress

    def network(self, name: str) -> Network:
        """As the round found it."""
        torch.manual_seed(self.seed)
        network = NETWORKS[name]()
        if self.start:
            # Kept, so that a resumed round does not start from its own results.
            if not (kept := self.work / f"start-{name}.onnx").exists():
                kept.write_bytes((self.start / f"{name}.onnx").read_bytes())
            weights.load(network, kept)
        network.eval()
        return network

    def shards(self, kind: str, render: Callable[[Art, Path, int, int], None]) -> list[Path]:
        shards = [self.work / f"{kind}-{n}.npz" for n in range(max(1, round(_SHARDS[kind] * self.effort)))]
        if missing := [(n, path) for n, path in enumerate(shards) if not path.exists()]:
            fetch(self.work.parent / "art")
            art = load_art(self.work.parent / "art")
            for n, path in self.progress.track(missing, description=f"{kind} scenes"):
                if not path.exists():
                    render(art, path, self.seed, n)
        return shards

    def scenes(self, *kinds: str) -> list[TrainingScene]:
        return load_scenes([path for kind in kinds for path in self.shards(kind, partial(render_shard, kind=kind))])

    def mined(self, name: str, scenes: list[TrainingScene], mine: Callable[[TrainingScene], Array]) -> Negatives:
        if not (file := self.work / f"{name}-negatives.npy").exists():
            numbers = self.progress.track(range(len(scenes)), description=f"the {name}'s mistakes")
            np.save(file, np.concatenate([np.insert(mine(scenes[n]), 0, n, axis=1) for n in numbers]))
        return Negatives(np.load(file))

    def loss(self, name: str) -> Loss:
        network = self.network(name)
        if name == "mapper":
            return partial(mapper_loss, load_maps(self.shards("maps", render_maps)))
        if name == "comparer":
            harsh, plain = (
                load_pairs(self.shards(kind, partial(render_pairs, plain=kind == "plain-pairs")))
                for kind in ("harsh-pairs", "plain-pairs")
            )
            return partial(comparer_loss, harsh + 2 * plain)
        if name == "classifier":
            scenes = self.scenes("close", "card-free")
            mine = partial(false_indexes, self.network("finder"), network)
            return IndexBatches(scenes, self.mined(name, scenes, mine)).loss
        if name == "inspector":
            scenes = self.scenes("wide", "card-free", "close")
            mine = partial(false_cards, self.network("outliner"), network)
            return CardBatches(scenes, self.mined(name, scenes, mine)).loss
        if name == "verifier":
            scenes = self.scenes("backs", "wide", "card-free", "chips", "spots", "boxed")
            mine = partial(false_backs, self.network("outliner"), self.network("inspector"), network)
            return BackBatches(scenes, self.mined(name, scenes, mine)).loss
        kind, prepare, loss = (
            ("close", as_grey, finder_loss) if name == "finder" else ("wide", np.asarray, outliner_loss)
        )
        scenes, card_free = self.scenes(kind), self.scenes("card-free")
        return partial(loss, scenes, card_free, self.mined(name, card_free, partial(hottest, network, prepare)))

    def train(self, name: str, steps: int) -> Network:
        network, loss = self.network(name), self.loss(name)
        weights.fit_norms(network, lambda: loss(network, np.random.default_rng(self.seed)))
        task = self.progress.add_task(name, total=steps)

        def report(step: int, cost: float) -> None:
            self.progress.update(task, completed=step, description=f"{name}, loss {cost:.3f}")

        rate = 0.3 if self.start else 1
        fit(network, loss, steps=steps, seed=self.seed, rate=rate, checkpoint=self.work / f"{name}.pt", report=report)
        return network


_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("networks", nargs=-1, type=click.Choice(list(NETWORKS)))
@click.option("--seed", default=0, show_default=True, help="Give each round its own. The same one resumes.")
@click.option("--effort", default=1.0, type=click.FloatRange(0, min_open=True), help="Scales the scenes and steps.")
@click.option("--start", default=MODELS, type=_FOLDER, help="Holds the ONNX files to carry on from.")
@click.option("--fresh", is_flag=True, help="Start from random weights instead.")
@click.option("--out", default=MODELS, type=_FOLDER, help="Gets the ONNX files.")
@click.option("--work", default=MODELS / "work", type=_FOLDER, help="Holds the art, scenes and checkpoints.")
@click.option("--threads", default=1, show_default=True)
def train(
    networks: tuple[str, ...], seed: int, effort: float, start: Path, fresh: bool, out: Path, work: Path, threads: int
) -> None:
    """Train the named networks, or all of them."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    work = work / f"seed-{seed}-effort-{effort:g}"
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    with Progress(*Progress.get_default_columns(), TextColumn("{task.completed}/{task.total}")) as progress:
        this_round = _Round(seed, effort, None if fresh else start, work, progress)
        try:
            for name in networks or NETWORKS:
                weights.export(this_round.train(name, max(2, round(_STEPS[name] * effort))), out / f"{name}.onnx")
        except TablesideError as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    train()
