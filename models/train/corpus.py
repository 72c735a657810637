"""Rendered scenes and their labels on disk, in shards that each follow from the seed alone."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from models.chips.scenes import shots
from models.render.art.library import Art
from models.render.canvas import Canvas, IndexLabel, OutlineLabel
from models.render.paint import Array, Rng, any_part
from models.render.pictures.backs import back_scenes, boxed_scenes, spot_scenes
from models.render.pictures.scenes import SIZE, card_free_scenes, scenes
from tableside.vision.detect.poses import INDEX_CROP, WIDTH_PER_LENGTH, Framing, rightward, upward
from tableside.vision.plane import Plane
from tableside.vision.view import View

SHARD = 480
_WIDTHS = {"indexes": len(IndexLabel._fields), "outlines": len(OutlineLabel._fields), "pips": 2}


@dataclass(frozen=True)
class TrainingScene:
    picture: Array
    indexes: Array
    outlines: Array
    pips: Array


def render_shard(art: Art, path: Path, seed: int, number: int, kind: str) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, number, *kind.encode()])
    drawn = _SCENES[kind](rng, art)
    pictures = []
    labels: dict[str, list[tuple[float, ...]]] = {name: [] for name in _WIDTHS}
    for n, canvas in enumerate(itertools.islice(drawn, SHARD)):
        pictures.append(canvas.picture)
        wanted: dict[str, Any] = {"outlines": canvas.outlines()}
        if kind == "close":
            wanted |= {"indexes": canvas.indexes(), "pips": canvas.pips()}
        for name, rows in wanted.items():
            labels[name] += [(n, *row) for row in rows]
    np.save(path.with_suffix(".npy"), np.stack(pictures))
    # The labels go last, since a shard counts as done once they are there.
    tables = {name: np.reshape(rows, (-1, 1 + _WIDTHS[name])) for name, rows in labels.items()}
    np.savez(path, allow_pickle=False, **tables)


def _chip_scenes(rng: Rng, art: Art) -> Iterator[Canvas]:
    for shot in shots(rng, art, with_cards=False):
        yield Canvas(any_part(rng, shot.picture, 100, 320, SIZE, SIZE), np.eye(3))


_SCENES: dict[str, Callable[[Rng, Art], Iterator[Canvas]]] = {
    "close": partial(scenes, close=True),
    "wide": partial(scenes, close=False),
    "card-free": card_free_scenes,
    "backs": back_scenes,
    "boxed": boxed_scenes,
    "chips": _chip_scenes,
    "spots": spot_scenes,
}


def load_scenes(shards: list[Path]) -> list[TrainingScene]:
    found = []
    for path in shards:
        with np.load(path) as saved:
            tables = [saved[name] for name in _WIDTHS]
        for n, picture in enumerate(np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))):
            found.append(TrainingScene(picture, *(table[table[:, 0] == n, 1:] for table in tables)))
    return found


def all_outlines(corpus: list[TrainingScene]) -> Array:
    """In one table, each after the number of its scene."""
    return np.concatenate([np.insert(scene.outlines, 0, n, axis=1) for n, scene in enumerate(corpus)])


def cut_crop(picture: Array, pose: Array, framing: Framing = INDEX_CROP) -> Array:
    """Just as the reader would cut it."""
    height, width = picture.shape[:2]
    centred = pose + np.array([(1 - width) / 2, (1 - height) / 2, 0, 0])
    return View(picture, Plane(width, height)).crop(centred, framing)


def as_poses(labels: Array) -> Array:
    """Both kinds of label begin with a centre and a vector from end to end."""
    x, y, up_x, up_y = labels[:, :4].T
    return np.column_stack([x, y, np.arctan2(up_x, -up_y), np.hypot(up_x, up_y)])


def distortions(outlines: Array) -> Array:
    """How a slant has changed each card: the log of how much wider it is than its length says, and its shear."""
    _, _, turn, length = as_poses(outlines).T
    across = outlines[:, 4:6] / (WIDTH_PER_LENGTH * length[:, None])
    return np.column_stack([np.log((across * rightward(turn)).sum(1)), (across * upward(turn)).sum(1)])
