"""What the finder and the outliner are asked to learn."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.paint import Array, Rng, pick
from models.render.pictures.scenes import SIZE
from models.train.augment import degraded
from models.train.corpus import TrainingScene, as_poses, distortions
from models.train.mining import Negatives
from tableside.vision.detect.poses import STRIDE, network_input

_WITH_CARDS, _CARD_FREE = 9, 3


def as_grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def finder_loss(
    scenes: list[TrainingScene], card_free: list[TrainingScene], mined: Negatives, network: nn.Module, rng: Rng
) -> Tensor:
    batch = []
    for scene in _drawn(rng, scenes, card_free, mined):
        poses, (rank_seen, suit_seen) = as_poses(scene.indexes), scene.indexes[:, -2:].T
        clear = (rank_seen > 0.75) & (suit_seen > 0.5) & (poses[:, 3] > 11) & (poses[:, 3] < 64)
        keep = (rank_seen > 0.4) & (suit_seen > 0.1)
        smear = 0.55 * poses[:, 3].min(initial=30)
        picture, poses = _moved(rng, degraded(rng, as_grey(scene.picture), smear), poses[keep])
        directed = np.column_stack([poses, np.cos(poses[:, 2]), np.sin(poses[:, 2])])
        batch.append((picture, *targets(directed, np.where(clear, 0, -1)[keep], 1, SIZE)))
    return _loss(network, batch, 0.7)


def outliner_loss(
    scenes: list[TrainingScene], card_free: list[TrainingScene], mined: Negatives, network: nn.Module, rng: Rng
) -> Tensor:
    batch = []
    for scene in _drawn(rng, scenes, card_free, mined):
        outlines = scene.outlines[scene.outlines[:, -1] > 0.12]
        face_up, seen = outlines[:, -2:].T
        picture, poses = _moved(rng, degraded(rng, scene.picture, 7), as_poses(outlines))
        kinds = np.where(seen > 0.28, face_up, -1).astype(int)
        batch.append((picture, *targets(np.column_stack([poses, distortions(outlines)]), kinds, 2, SIZE)))
    return _loss(network, batch, 1.5)


def _drawn(
    rng: Rng, scenes: list[TrainingScene], card_free: list[TrainingScene], mined: Negatives
) -> list[TrainingScene]:
    hard = [card_free[int(number)] for number in mined.draw(rng, _CARD_FREE)[:, 0]]
    return [pick(rng, scenes) for _ in range(_WITH_CARDS)] + hard


def _moved(rng: Rng, picture: Array, poses: Array) -> tuple[Array, Array]:
    for _ in range(rng.integers(4)):
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        poses = np.column_stack([SIZE - 1 - poses[:, 1], poses[:, 0], poses[:, 2] + np.pi / 2, poses[:, 3]])
    # A shift changes how every pose falls on the grid of cells.
    right, down = rng.integers(0, STRIDE, 2).tolist()
    picture = cv2.copyMakeBorder(picture, down, 0, right, 0, cv2.BORDER_REPLICATE)[:SIZE, :SIZE]
    picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.75, 1.15))
    return network_input(picture), poses + np.array([right, down, 0, 0])


def cell_centres(size: int) -> Array:
    cells = np.arange(size // STRIDE)
    return (np.stack(np.meshgrid(cells, cells), -1).reshape(-1, 1, 2) + 0.5) * STRIDE - 0.5


def targets(poses: Array, kinds: Array, kind_count: int, size: int) -> list[Array]:
    """Heats, their weights, shapes and theirs. A pose of kind -1 counts neither way.

    Each pose has two more columns, which are the network's own: a direction, a distortion, or nothing.
    """
    # A pose far outside keeps the arrays from being empty.
    poses, kinds = np.vstack([poses, [-99, -99, 0, 1, 0, 0]]), np.append(kinds, -1)
    offsets = poses[:, :2] - cell_centres(size)
    apart = np.hypot(offsets[..., 0], offsets[..., 1])
    nearest = (apart + 4 * (kinds < 0)).argmin(1)
    cells = np.arange(len(nearest))
    apart, kind, (_, _, turn, length, *own) = apart[cells, nearest], kinds[nearest], poses[nearest].T
    hot, warm = (apart < 5.8) & (kind >= 0), apart < np.clip(length * 0.3, 8.5, 11)
    heat = hot & (kind == np.arange(kind_count)[:, None])
    shape = [*offsets[cells, nearest].T / STRIDE, *own, np.cos(2 * turn), np.sin(2 * turn)]
    maps = heat, hot | ~warm, np.array([*shape, np.log(length / 32)]), (hot + 0.3 * warm) * (kind >= 0)
    return [layer.reshape(-1, size // STRIDE, size // STRIDE).astype(np.float32) for layer in maps]


def stacked(batch: list[tuple[Array, ...]]) -> list[Tensor]:
    """Each part of the samples, of which the first is their pictures."""
    pictures, *parts = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
    return [pictures.contiguous(memory_format=torch.channels_last), *parts]


def _loss(network: nn.Module, batch: list[tuple[Array, ...]], own_weight: float) -> Tensor:
    pictures, *wanted = stacked(batch)
    return maps_loss(network(pictures), wanted, own_weight) / (len(batch) * 12)


def maps_loss(maps: Tensor, wanted: list[Tensor], own_weight: float) -> Tensor:
    heat, counts, shape, shape_counts = wanted
    logits = maps[:, :-7]
    # Focal weights keep the many easy empty cells from drowning out the few that matter.
    focus = (heat - logits.sigmoid()).abs().detach() * (1 + heat) + 0.1 * heat
    found = functional.binary_cross_entropy_with_logits(logits, heat, counts * focus, reduction="sum")
    weights = torch.tensor([1, 1, own_weight, own_weight, 0.7, 0.7, 2]).view(1, 7, 1, 1)
    placed = (
        functional.smooth_l1_loss(maps[:, -7:], shape, reduction="none", beta=0.15) * weights * shape_counts
    ).sum()
    return 2 * found + 0.5 * placed
