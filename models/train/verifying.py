"""What the verifier is asked to learn."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.paint import Rng
from models.render.pictures.scenes import SIZE
from models.train.augment import weathered
from models.train.corpus import TrainingScene, all_outlines, as_poses, cut_crop
from models.train.mining import Negatives
from tableside.vision.detect.poses import BACK_CROP, nudged

_BACKS, _MINED = 40, 56
_JITTER = np.array([0.05, 0.05, 0.08, 0.09])
_LONGEST_SMEAR = 7  # Pixels of the crop.


class BackBatches:
    """Batches of crops: backs, and whatever else the outliner proposed."""

    def __init__(self, scenes: list[TrainingScene], mined: Negatives) -> None:
        self._scenes, self._mined = scenes, mined
        rows = all_outlines(scenes)
        (face_up, seen), poses = rows[:, -2:].T, as_poses(rows[:, 1:])
        framed = (np.abs(poses[:, :2] - SIZE / 2) < SIZE / 2).all(1) & (seen > 0.45)
        self._backs = np.column_stack([rows[:, 0], poses])[framed & (face_up == 0) & (poses[:, 3] > 32)]

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        rows = np.vstack([rng.choice(self._backs, _BACKS), self._mined.draw(rng, _MINED)])
        spread = _JITTER * rng.uniform(0.15, 1.3, (len(rows), 1))
        spread[_BACKS:] /= 2  # They are already as far out as the outliner is.
        poses = nudged(rows[:, 1:], rng.normal(0, spread))
        poses[:, 2] += np.pi * rng.integers(2, size=len(rows))
        cut = (
            cut_crop(self._scenes[int(n)].picture, pose, BACK_CROP) for n, pose in zip(rows[:, 0], poses, strict=True)
        )
        crops = [weathered(rng, np.fliplr(crop).copy() if rng.random() < 0.5 else crop, _LONGEST_SMEAR) for crop in cut]
        are_backs = (torch.arange(len(rows)) < _BACKS).float()
        return functional.binary_cross_entropy_with_logits(network(torch.from_numpy(np.stack(crops)))[:, 0], are_backs)
