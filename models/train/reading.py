"""What the classifier is asked to learn."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.render.paint import Array, Rng, log_uniform, pick
from models.render.pictures.scenes import SIZE
from models.train.augment import skewed, weathered
from models.train.corpus import TrainingScene, as_poses, cut_crop
from models.train.mining import Negatives, clear_of_indexes
from tableside.vision.detect.poses import JOKER, NOTHING, UPSIDE_DOWN, nudged, rightward, upward, wrapped

_UPRIGHT, _FLIPPED, _MINED, _DECOYS = 82, 4, 32, 10
_JITTER = np.array([0.07, 0.07, 0.13, 0.11])
_LONGEST_SMEAR = 18  # Pixels of the crop: over half the index.


class IndexBatches:
    """Batches of crops: indexes, indexes upside down, the finder's mistakes, and pips or scraps of table."""

    def __init__(self, scenes: list[TrainingScene], mined: Negatives) -> None:
        self._scenes, self._mined = scenes, mined
        rows = np.concatenate([np.insert(scene.indexes, 0, n, axis=1) for n, scene in enumerate(scenes)])
        length = as_poses(rows[:, 1:])[:, 3]
        # A joker's five letters need more pixels than a rank and a suit, or any smudge would pass for them.
        readable = (rows[:, -2] > 0.68) & (rows[:, -1] > 0.35) & (length > np.where(rows[:, 8] == JOKER, 19, 10))
        self._indexes = rows[readable]
        # Small indexes crowd into a scene by the dozen, so draw the large ones more often.
        weights = np.cumsum(np.minimum(length[readable], 30) ** 1.3)
        self._chances = weights / weights[-1]
        self._scraps = rows[(rows[:, -2] < 0.4) | (rows[:, -1] < 0.05)]
        self._jokers = rows[readable & (rows[:, 8] == JOKER)]

    def loss(self, network: nn.Module, rng: Rng) -> Tensor:
        rows = self._indexes[np.searchsorted(self._chances, rng.random(_UPRIGHT + _FLIPPED))]
        truth = as_poses(rows[:, 1:])
        card, (left, rank, suit) = rows[:, 5:7], rows[:, 7:10].T
        poses = nudged(truth, rng.normal(0, 1, truth.shape) * _JITTER * rng.uniform(0.15, 1.5, (len(rows), 1)))
        poses[_UPRIGHT:, 2] += np.pi
        to_card = (card - truth[:, :2]) / truth[:, 3:]
        lie = [(to_card * rightward(truth[:, 2])).sum(1) * (2 * left - 1), -(to_card * upward(truth[:, 2])).sum(1)]

        placed = np.vstack([np.column_stack([rows[:, 0], poses]), self._nothings(rng)])
        cut = (cut_crop(self._scenes[int(row[0])].picture, row[1:]) for row in placed)
        crops = np.stack([weathered(rng, skewed(rng, crop), _LONGEST_SMEAR) for crop in cut])
        kinds = np.concatenate([rank[:_UPRIGHT], [UPSIDE_DOWN] * _FLIPPED, [NOTHING] * (len(placed) - len(rows))])
        suits = np.where(rank == JOKER, -100, suit)[:_UPRIGHT]

        read_kind, read_suit, read_nudge, read_lie = network(torch.from_numpy(crops))
        return (
            functional.cross_entropy(read_kind, torch.from_numpy(kinds).long(), label_smoothing=0.002)
            + 0.7
            * functional.cross_entropy(read_suit[:_UPRIGHT], torch.from_numpy(suits).long(), label_smoothing=0.002)
            + 3 * functional.smooth_l1_loss(read_nudge[: len(rows)], floats(nudge_to(truth, poses)), beta=0.03)
            + 0.15 * functional.binary_cross_entropy_with_logits(read_lie[:_UPRIGHT, :1], floats([left])[:_UPRIGHT])
            + 0.2 * functional.smooth_l1_loss(read_lie[:_UPRIGHT, 1:], floats(lie)[:_UPRIGHT], beta=0.2)
        )

    def _nothings(self, rng: Rng) -> Array:
        mined = self._mined.draw(rng, _MINED)
        mined[:, 1:] = nudged(mined[:, 1:], rng.normal(0, 0.4, (len(mined), 4)) * _JITTER)
        decoys: list[tuple[float, ...]] = []
        while len(decoys) < _DECOYS:
            scrap = self._scraps[rng.integers(len(self._scraps))]
            scene, pose = self._scenes[int(scrap[0])], as_poses(scrap[None, 1:])
            choice = rng.random()
            if choice < 0.4 and len(scene.pips):
                pose[0, :2] = pick(rng, list(scene.pips))
                pose = nudged(pose, np.array([0, rng.uniform(0, 0.5), np.pi * rng.integers(2), rng.uniform(-0.3, 0.9)]))
            elif choice < 0.7:
                pose[0] = *rng.uniform(0, SIZE, 2), rng.uniform(0, 2 * np.pi), log_uniform(rng, 12, 130)
            elif choice < 0.8 and len(self._jokers):
                # The first two letters of a joker's word look like a jack and its suit.
                scrap = self._jokers[rng.integers(len(self._jokers))]
                by = np.array([0, pick(rng, (0.3, 0.3, rng.uniform(-0.3, 0.3))), 0, rng.normal(-0.9, 0.15)])
                scene, pose = self._scenes[int(scrap[0])], nudged(as_poses(scrap[None, 1:]), by)
            if clear_of_indexes(scene, pose)[0]:
                decoys.append((scrap[0], *pose[0]))
        return np.vstack([mined, decoys])


def floats(columns: list[Array]) -> Tensor:
    return torch.from_numpy(np.column_stack(columns)).float()


def nudge_to(truth: Array, poses: Array) -> list[Array]:
    """The columns of the nudge that takes each pose to the truth, or to the truth upside down."""
    turn, length = poses[:, 2], poses[:, 3]
    shift = (truth[:, :2] - poses[:, :2]) / length[:, None]
    spin = wrapped(truth[:, 2] - turn, np.pi)
    return [(shift * rightward(turn)).sum(1), (shift * upward(turn)).sum(1), spin, np.log(truth[:, 3] / length)]
