"""What the comparer is asked to learn, and its pairs of pictures on disk."""

import itertools
from pathlib import Path

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from models.render.art.library import Art
from models.render.paint import Array, Rng, pick
from models.render.pictures.pairs import SIZE, Pair, pairs
from models.train.corpus import SHARD
from models.train.spotting import cell_centres, maps_loss, stacked, targets
from tableside.vision.detect.poses import MOST_TOGETHER, STRIDE, comparer_input

_BATCH = 24
_NO_COUNT = -100


def render_pairs(art: Art, path: Path, seed: int, number: int, plain: bool) -> None:
    drawn = list(itertools.islice(pairs(np.random.default_rng([seed, number, 2 + plain]), art, plain=plain), SHARD))
    np.save(path.with_suffix(".npy"), np.stack([pair.pictures for pair in drawn]))
    cards = np.concatenate([np.insert(pair.cards, 0, n, axis=1) for n, pair in enumerate(drawn)])
    np.savez(path, cards=cards, doubts=np.stack([pair.doubts for pair in drawn]))


def load_pairs(shards: list[Path]) -> list[Pair]:
    found = []
    for path in shards:
        with np.load(path) as saved:
            cards, doubts = saved["cards"], saved["doubts"]
        for n, pictures in enumerate(np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))):
            found.append(Pair(pictures, cards[cards[:, 0] == n, 1:], doubts[n]))
    return found


def comparer_loss(drawn: list[Pair], network: nn.Module, rng: Rng) -> Tensor:
    pictures, together, hidden, *wanted = stacked([_sample(rng, pick(rng, drawn)) for _ in range(_BATCH)])
    maps, counts, doubts = network(pictures)
    counted = functional.cross_entropy(counts, together, ignore_index=_NO_COUNT, reduction="sum")
    # A cell with only a few such pixels counts neither way.
    doubt, plain = (hidden > 5).float(), (hidden == 0) | (hidden > 5)
    doubted = functional.binary_cross_entropy_with_logits(doubts[:, 0], doubt, plain.float(), reduction="sum")
    return (maps_loss(maps, wanted, 0) + 0.6 * counted + 0.25 * doubted) / (_BATCH * 4)


def _sample(rng: Rng, pair: Pair) -> tuple[Array, ...]:
    pictures, poses, doubts = pair.pictures, pair.cards[:, :4].copy(), pair.doubts
    face_up, placed = pair.cards[:, 4:].T.astype(bool)
    if rng.random() < 0.5:
        pictures, doubts, poses = cv2.transpose(pictures), doubts.T, poses[:, [1, 0, 2, 3]]
        poses[:, 2] = np.pi / 2 - poses[:, 2]
    for axis in np.flatnonzero(rng.random(2) < 0.5).tolist():
        pictures, doubts = cv2.flip(pictures, 1 - axis), np.flip(doubts, 1 - axis)
        poses[:, axis], poses[:, 2] = SIZE - 1 - poses[:, axis], -poses[:, 2]
    colours = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
    planes = cv2.split(cv2.convertScaleAbs(pictures, alpha=rng.uniform(0.7, 1.1)))
    before, after = (cv2.merge([planes[first + n] for n in colours]) for first in (0, 3))
    kinds = np.where(placed, face_up, -1)
    together = _together(poses[~face_up], placed[~face_up])
    return comparer_input(before, after), together, doubts, *targets(np.pad(poses, ((0, 0), (0, 2))), kinds, 2, SIZE)


def _together(backs: Array, placed: Array) -> Array:
    """Around each new back's middle, how many others lie within a card's length."""
    counts = np.full((SIZE // STRIDE) ** 2, _NO_COUNT)
    for back in backs[placed]:
        apart = np.hypot(*(backs[:, :2] - back[:2]).T) / back[3]
        if not (np.abs(apart - 1) < 0.15).any():
            around = np.hypot(*(cell_centres(SIZE)[:, 0] - back[:2]).T) < 1.2 * STRIDE
            counts[around] = min((apart < 1).sum(), MOST_TOGETHER) - 1
    return counts.reshape(SIZE // STRIDE, -1)
