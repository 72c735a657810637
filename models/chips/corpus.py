"""Rendered scenes on disk, in shards that each follow from a seed."""

import pickle
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from models.chips.scenes import Shot, chip_free_shots, shots
from models.render.art.library import Art

SHARD = 480
_KINDS = {"scenes": shots, "chip-free": chip_free_shots}


def render_shard(art: Art, path: Path, kind: str, seed: int, number: int) -> None:
    saved = [
        replace(shot, picture=cv2.imencode(".jpg", shot.picture, [cv2.IMWRITE_JPEG_QUALITY, 93])[1])
        for shot in islice(_KINDS[kind](np.random.default_rng([seed, number]), art), SHARD)
    ]
    path.with_suffix(".part").write_bytes(pickle.dumps(saved))
    path.with_suffix(".part").replace(path)


def load_shots(shards: list[Path]) -> list[Shot]:
    return [
        replace(shot, picture=np.asarray(cv2.imdecode(shot.picture, cv2.IMREAD_COLOR)))
        for shard in shards
        for shot in pickle.loads(shard.read_bytes())
    ]
