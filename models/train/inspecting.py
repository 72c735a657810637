"""What the inspector is asked to learn."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.paint import Array, Rng, log_uniform
from models.render.pictures.scenes import SIZE
from models.train.augment import weathered
from models.train.corpus import TrainingScene, all_outlines, as_poses, cut_crop, distortions
from models.train.mining import Negatives, clear_of_cards
from models.train.reading import floats, nudge_to
from tableside.vision.detect.poses import CARD_CROP, FACE_DOWN, JOKER, NOTHING, nudged

_FACES, _BACKS, _MINED, _SCRAPS = 42, 22, 28, 4
_JITTER = np.array([0.045, 0.04, 0.07, 0.07])
_LONGEST_SMEAR = 8  # Pixels of the crop.


class CardBatches:
    """Batches of crops: faces, backs, the outliner's mistakes, and scraps of table."""

    def __init__(self, scenes: list[TrainingScene], mined: Negatives) -> None:
        self._scenes, self._mined = scenes, mined
        rows = all_outlines(scenes)
        (face_up, seen), length = rows[:, -2:].T, as_poses(rows[:, 1:])[:, 3]
        framed = (np.abs(rows[:, 1:3] - SIZE / 2) < SIZE / 2 - 0.2 * length[:, None]).all(1) & (seen > 0.3)
        self._faces = rows[framed & (face_up == 1) & (length > 48)]
        self._backs = rows[framed & (face_up == 0) & (length > 36)]

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        rows = np.vstack([rng.choice(self._faces, _FACES), rng.choice(self._backs, _BACKS)])
        truth = as_poses(rows[:, 1:])
        poses = nudged(truth, rng.normal(0, 1, truth.shape) * _JITTER * rng.uniform(0.15, 1.5, (len(rows), 1)))
        placed = np.vstack([np.column_stack([rows[:, 0], poses]), self._nothings(rng)])
        placed[:, 3] += np.pi * rng.integers(2, size=len(placed))
        cut = (cut_crop(self._scenes[int(row[0])].picture, row[1:], CARD_CROP) for row in placed)
        crops = [weathered(rng, crop, _LONGEST_SMEAR) for crop in cut]
        rank, suit = rows[:_FACES, 7:9].T
        kinds = np.concatenate([rank, [FACE_DOWN] * _BACKS, [NOTHING] * (len(placed) - len(rows))])
        suits = np.where(rank == JOKER, -100, suit)
        corners = floats([*nudge_to(truth, placed[: len(rows), 1:]), distortions(rows[:, 1:])])

        read_kind, read_suit, *read_corners = network(torch.from_numpy(np.stack(crops)))
        return (
            functional.cross_entropy(read_kind, torch.from_numpy(kinds).long(), label_smoothing=0.002)
            + functional.cross_entropy(read_suit[:_FACES], torch.from_numpy(suits).long(), label_smoothing=0.002)
            + 8 * functional.smooth_l1_loss(torch.hstack(read_corners)[: len(rows)], corners, beta=0.02)
        )

    def _nothings(self, rng: Rng) -> Array:
        mined = self._mined.draw(rng, _MINED)
        mined[:, 1:] = nudged(mined[:, 1:], rng.normal(0, 0.5, (len(mined), 4)) * _JITTER)
        scraps: list[tuple[float, ...]] = []
        while len(scraps) < _SCRAPS:
            number = int(rng.integers(len(self._scenes)))
            pose = *rng.uniform(20, SIZE - 20, 2), rng.uniform(0, np.pi), log_uniform(rng, 45, 160)
            if clear_of_cards(self._scenes[number], np.array([pose]))[0]:
                scraps.append((number, *pose))
        return np.vstack([mined, scraps])
