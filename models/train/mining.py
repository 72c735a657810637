"""Hard negatives: what the networks, as they stand, take for cards and indexes where there are none."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from models.render.paint import Array, Rng, sized
from models.render.pictures.scenes import SIZE
from models.train.corpus import TrainingScene, as_poses, cut_crop
from tableside.vision.detect.poses import (
    BACK_CROP,
    CARD_CROP,
    FACE_DOWN,
    INDEX_CROP,
    NOTHING,
    Framing,
    decode,
    network_input,
    strongest,
)

_EASIEST = 0.02  # The weight of a pose that fools nobody yet, against 1 for one that is wholly believed.


@dataclass(frozen=True)
class Negatives:
    rows: Array  # Scene number, pose, and how far it was believed.

    def draw(self, rng: Rng, count: int) -> Array:
        """Rows of scene number and pose. The more a mistake was believed, the oftener it comes."""
        weights = np.cumsum(_EASIEST + np.sqrt(self.rows[:, 5]))
        return self.rows[np.searchsorted(weights, rng.random(count) * weights[-1]), :5]


def false_indexes(finder: nn.Module, classifier: nn.Module, scene: TrainingScene) -> Array:
    poses = _spotted(finder, cv2.cvtColor(scene.picture, cv2.COLOR_BGR2GRAY), (0.5, 1, 2, 4), 0.35)
    return _believed(classifier, scene, poses[clear_of_indexes(scene, poses)], INDEX_CROP)


def false_cards(outliner: nn.Module, inspector: nn.Module, scene: TrainingScene) -> Array:
    poses = _spotted(outliner, scene.picture, (1, 2), 0.25)
    return _believed(inspector, scene, poses[clear_of_cards(scene, poses)], CARD_CROP)


def false_backs(outliner: nn.Module, inspector: nn.Module, verifier: nn.Module, scene: TrainingScene) -> Array:
    """The verifier's mistakes matter most where the inspector makes them too."""
    poses = _spotted(outliner, scene.picture, (0.7, 1, 2), 0.25)
    poses = poses[_clear_of(as_poses(scene.outlines[scene.outlines[:, -2] == 0]), poses, 0.45)]
    if not len(poses):
        return np.empty((0, 5))
    with torch.no_grad():
        inspected = inspector(_crops(scene, poses, CARD_CROP))[0].softmax(1)[:, FACE_DOWN]
        verified = verifier(_crops(scene, poses, BACK_CROP))[:, 0].sigmoid()
    return np.column_stack([poses, (verified * (0.05 + inspected)).numpy()])


def hottest(spotter: nn.Module, prepare: Callable[[Array], Array], scene: TrainingScene) -> Array:
    """One row, with the spotter's greatest heat anywhere in a card-free scene."""
    with torch.no_grad():
        maps = spotter(torch.from_numpy(network_input(prepare(scene.picture)))[None])
    return np.array([[0, 0, 0, 0, maps[0, :-7].max().sigmoid().item() ** 4]])


def clear_of_indexes(scene: TrainingScene, poses: Array) -> Array:
    rank_seen, suit_seen = scene.indexes[:, -2:].T
    return _clear_of(as_poses(scene.indexes[(rank_seen > 0.5) & (suit_seen > 0.15)]), poses, 0.55)


def clear_of_cards(scene: TrainingScene, poses: Array) -> Array:
    return _clear_of(as_poses(scene.outlines), poses, 0.45)


def _clear_of(truth: Array, poses: Array, log_sizes: float) -> Array:
    apart = np.linalg.norm(poses[:, None, :2] - truth[:, :2], axis=2) / truth[:, 3]
    return np.asarray(~((apart < 0.4) & (np.abs(np.log(poses[:, 3:] / truth[:, 3])) < log_sizes)).any(1))


def _spotted(spotter: nn.Module, picture: Array, shrinks: tuple[float, ...], apart: float) -> Array:
    found = []
    for shrink in shrinks:
        level = sized(picture, SIZE / shrink, SIZE / shrink)[:SIZE, :SIZE]
        with torch.no_grad():
            poses, heats = decode(spotter(torch.from_numpy(network_input(level))[None])[0].numpy(), 0.08)
        found.append(poses[strongest(poses, heats.max(1), apart, most=8), :4] * (shrink, shrink, 1, shrink))
    return np.concatenate(found)


def _believed(network: nn.Module, scene: TrainingScene, poses: Array, framing: Framing) -> Array:
    if not len(poses):
        return np.empty((0, 5))
    with torch.no_grad():
        kinds, *_ = network(_crops(scene, poses, framing))
    return np.column_stack([poses, 1 - kinds.softmax(1)[:, NOTHING].numpy()])


def _crops(scene: TrainingScene, poses: Array, framing: Framing) -> Tensor:
    return torch.from_numpy(np.stack([cut_crop(scene.picture, pose, framing) for pose in poses]))
