"""The mapper's scenes on disk, its batches and its loss."""

from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.art.library import Art
from models.render.paint import Array, Rng
from models.render.pictures.maps import EITHER, SIZE, map_scenes
from tableside.vision.detect.kinds import CLOTH, COVER, FACE, PIXELS_PER_CELL, mapper_input

_SCENES_PER_SHARD, _BATCH = 1000, 12
_WEIGHTS = torch.tensor([0.6, 1.3, 1.2, 1.6, 1.5, 1]).view(-1, 1, 1)  # Most cells are cloth, and few are the button.
_ONE_HOT = np.eye(EITHER + 1, dtype=np.float32)


def render_maps(art: Art, path: Path, seed: int, shard: int) -> None:
    scenes = map_scenes(np.random.default_rng([seed, 8, shard]), art)
    np.savez(path.with_suffix(".part.npz"), np.stack(list(islice(scenes, _SCENES_PER_SHARD))))
    path.with_suffix(".part.npz").replace(path)


def load_maps(paths: list[Path]) -> list[Array]:
    return [scene for path in paths for scene in np.load(path)["arr_0"]]


def mapper_loss(scenes: list[Array], network: nn.Module, rng: Rng) -> Tensor:
    """Each cell's target is the share of its pixels that each kind has."""
    batch = np.concatenate([_varied(rng, scenes[n]) for n in rng.integers(len(scenes), size=_BATCH)])
    inputs = mapper_input(batch[..., :3].copy(), batch[..., 3:6].copy())
    pairs, kinds = (
        torch.from_numpy(each.reshape(_BATCH, SIZE, SIZE, -1)).permute(0, 3, 1, 2)
        for each in (inputs, _ONE_HOT.take(batch[..., 6], 0))
    )
    shares, chances = functional.avg_pool2d(kinds, PIXELS_PER_CELL), network(pairs).float().log_softmax(1)
    either = shares[:, EITHER] * torch.logaddexp(chances[:, CLOTH], chances[:, COVER])
    return -((shares[:, :EITHER] * chances * _WEIGHTS).sum(1) + either).mean()


def _varied(rng: Rng, scene: Array) -> Array:
    """Any way round. Now and then the colours change places, faces are in glare, or the empty table is unknown."""
    scene = np.rot90(scene, int(rng.integers(4)))[:: rng.choice((1, -1))].copy()
    if rng.random() < 0.2:
        order = rng.permutation(3)
        scene = scene[..., [*order, *order + 3, 6]]
    if rng.random() < 0.04 and (faces := scene[..., 6] == FACE).any():
        colours = scene[faces, :3]
        scene[faces, :3] = colours + (np.percentile(colours, 90, 0) - colours) * rng.uniform(0.6, 1)
    if rng.random() < 0.05:
        scene[..., 3:6], scene[..., 6][scene[..., 6] == COVER] = 0, EITHER
    return scene
