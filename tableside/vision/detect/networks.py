"""The networks, on ONNX Runtime."""

import math
import os
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tableside.bundled import MODELS
from tableside.errors import TablesideError
from tableside.vision.detect.kinds import mapper_input
from tableside.vision.detect.poses import STRIDE, Array, comparer_input, decode, network_input

_CROPS_AT_ONCE = 16
_TILE, _MARGIN = 960, 48


class Networks:
    """Two threads leave a Pi's other cores to the camera and the server."""

    def __init__(self, folder: Path = MODELS, *, threads: int = 2) -> None:
        # OpenCV's jobs here are small, and its pool would spend more time waiting than working.
        cv2.setNumThreads(1)
        self._finder, self._classifier, self._outliner, self._inspector, self._comparer, self._mapper = (
            session(folder / f"{name}.onnx", threads)
            for name in ("finder", "classifier", "outliner", "inspector", "comparer", "mapper")
        )
        self.folder, self._threads = folder, threads

    @cached_property
    def _verifier(self) -> Any:
        """Only a photo needs it."""
        return session(self.folder / "verifier.onnx", self._threads)

    def find(self, grey: Array, least: float) -> tuple[Array, Array]:
        """Likely indexes, 11 to 60 pixels long, and a column of their heats."""
        return _spot(self._finder, grey, least)

    def outline(self, picture: Array, least: float) -> tuple[Array, Array]:
        """Likely cards, 34 to 96 pixels long, and their heats as face down and as face up."""
        return _spot(self._outliner, picture, least)

    def classify(self, crops: Array) -> list[Array]:
        """For crops of indexes: chances of kind and of suit, nudges, and lies. See `models/train/networks.py`."""
        return _name(self._classifier, crops)

    def inspect(self, crops: Array) -> list[Array]:
        """For crops of whole cards: chances of kind and of suit, nudges, and distortions."""
        return _name(self._inspector, crops)

    def verify(self, crops: Array) -> Array:
        """For crops of cards with the cloth round them: the log odds that each is a back."""
        return _in_batches(self._verifier, crops)[0][:, 0]

    def compare(self, before: Array, after: Array) -> tuple[Array, Array, Array]:
        """Maps of the cards that are new, of the chances of each count, and of the chance of a doubt."""
        (maps,), (counts,), (doubts,) = self._comparer.run(
            None, {"input": comparer_input(_padded(before), _padded(after))[None]}
        )
        return maps, _softmax(counts, 0), 1 / (1 + np.exp(-doubts[0].astype(np.float64)))

    def map(self, picture: Array, empty: Array) -> Array:
        """Each kind's chance in each cell. The pictures' sides divide by 12, and `empty` is black where unknown."""
        (kinds,) = self._mapper.run(None, {"input": mapper_input(picture, empty).transpose(2, 0, 1)[None]})
        return _softmax(kinds[0], 0)


def _padded(picture: Array) -> Array:
    return cv2.copyMakeBorder(picture, 0, -picture.shape[0] % 16, 0, -picture.shape[1] % 16, cv2.BORDER_REPLICATE)


def _in_batches(network: Any, crops: Array) -> list[Array]:
    starts = range(0, len(crops), _CROPS_AT_ONCE)
    parts = [network.run(None, {"input": crops[start : start + _CROPS_AT_ONCE]}) for start in starts]
    return [np.concatenate(outputs).astype(np.float64) for outputs in zip(*parts, strict=True)]


def _name(network: Any, crops: Array) -> list[Array]:
    kinds, suits, *others = _in_batches(network, crops)
    return [_softmax(kinds), _softmax(suits), *others]


def _softmax(logits: Array, axis: int = 1) -> Array:
    weights = np.exp(logits - logits.max(axis, keepdims=True))
    return np.asarray(weights / weights.sum(axis, keepdims=True))


def _spot(network: Any, picture: Array, least: float) -> tuple[Array, Array]:
    """In tiles, so that a large picture takes no more memory than a small one."""
    found = []
    for (top, bottom), (left, right) in product(*map(_spans, picture.shape[:2])):
        x, y = max(left - _MARGIN, 0), max(top - _MARGIN, 0)
        tile = _padded(picture[y : bottom + _MARGIN, x : right + _MARGIN])
        (maps,) = network.run(None, {"input": network_input(tile)[None]})
        rows, columns = (
            slice((start - at) // STRIDE, -(-(end - at) // STRIDE))
            for start, end, at in ((top, bottom, y), (left, right, x))
        )
        poses, heats = decode(maps[0, :, rows, columns], least)
        found.append((poses + np.array([left, top, 0, 0]), heats))
    return np.concatenate([poses for poses, _ in found]), np.concatenate([heats for _, heats in found])


def _spans(pixels: int) -> list[tuple[int, int]]:
    step = 16 * math.ceil(pixels / math.ceil(pixels / _TILE) / 16)
    return [(start, min(start + step, pixels)) for start in range(0, pixels, step)]


def session(path: Path, threads: int) -> Any:
    # The runtime starts its telemetry on import, so the Python switch would come too late.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    if not path.is_file():
        raise TablesideError(f"The network {path} is missing. Install tableside again.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Regions come in every size, and a memory plan kept for each would only grow.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
