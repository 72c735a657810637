"""The chips' three networks, on ONNX Runtime."""

from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from tableside.vision.chips.crops import STRIDE, USUAL, USUAL_PACE
from tableside.vision.detect.networks import session
from tableside.vision.detect.poses import Array

_CROPS_AT_ONCE = 16
_BAND, _MARGIN = 320, 40


class Faces(NamedTuple):
    """A row for each crop of a top."""

    chip: Array  # The log odds that a chip's top is in its middle.
    colour: Array  # Log chances.
    height: Array  # Log chances of one chip, two, and so on.
    pose: Array  # The top's shift (2), log growth, squash (2), and the way down its stack (2).


class Sides(NamedTuple):
    """For each row of each strip."""

    part: Array  # Chances of `ABOVE`, `SIDE`, `BELOW` and `HIDDEN`.
    phase: Array  # Complex. It turns once for each chip, and is short where they cannot be told apart.
    pace: Array  # Chips a row.
    colour: Array  # Log chances.


class ChipNetworks:
    def __init__(self, folder: Path, threads: int) -> None:
        self._finder, self._inspector, self._counter = (
            session(folder / f"chips/{name}.onnx", threads) for name in ("finder", "inspector", "counter")
        )

    def inspect(self, crops: Array) -> Faces:
        chip, colour, height, pose, _ = _run(self._inspector, crops)  # The last is only an aid to training.
        return Faces(chip[:, 0], _log_softmax(colour), _log_softmax(height), pose / [5, 5, 4, 1, 1, 1, 1])

    def count(self, strips: Array) -> Sides:
        part, phase, pace, colour = _run(self._counter, strips)
        return Sides(
            np.exp(_log_softmax(part)), phase @ (1, 1j), USUAL_PACE * np.exp(pace[..., 0]), _log_softmax(colour)
        )

    def find(self, picture: Array, least: float) -> tuple[Array, Array, Array]:
        """The places, diameters and heats of likely tops. In bands, so that a large picture takes little memory."""
        picture = cv2.copyMakeBorder(picture, 0, -len(picture) % 8, 0, -picture.shape[1] % 8, cv2.BORDER_CONSTANT)
        bands = []
        for top in range(0, len(picture), _BAND):
            start = max(top - _MARGIN, 0)
            band = picture[start : top + _BAND + _MARGIN].transpose(2, 0, 1)[None].astype(np.float32, order="C")
            bands.append(
                self._finder.run(None, {"input": band})[0][0, :, (top - start) // STRIDE :][:, : _BAND // STRIDE]
            )
        return peaks(np.concatenate(bands, 1), least)


def peaks(maps: Array, least: float) -> tuple[Array, Array, Array]:
    """The maps are the heat, the way to the top's middle (2), and its log size."""
    highest = cv2.dilate(maps[0], np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8))
    rows, columns = np.nonzero((maps[0] == highest) & (maps[0] > np.log(least / (1 - least))))
    heat, right, down, size = maps[:, rows, columns].astype(np.float64)
    places = (columns + 0.5 + 1j * (rows + 0.5)) * STRIDE + 6 * (right + 1j * down)
    return places, USUAL * np.exp(size / 3), 1 / (1 + np.exp(-heat))


def _run(network: Any, crops: Array) -> list[Array]:
    starts = range(0, len(crops), _CROPS_AT_ONCE)
    parts = [network.run(None, {"input": crops[start : start + _CROPS_AT_ONCE]}) for start in starts]
    return [np.concatenate(outputs).astype(np.float64) for outputs in zip(*parts, strict=True)]


def _log_softmax(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits, -1, keepdims=True))
