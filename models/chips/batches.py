"""Cuts each network's batches from the scenes, and scores what it says of them."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.chips.scenes import LEAST_SEEN, UNSEEN, Label, Shot, is_near
from models.render.paint import Array, Rng, log_uniform, pick
from tableside.vision.chips.crops import (
    ABOVE,
    BELOW,
    FACE,
    FACE_CHIP,
    HEIGHTS,
    HIDDEN,
    LARGEST,
    ROWS_ABOVE,
    ROWS_PER_DIAMETER,
    SIDE,
    SMALLEST,
    STRIDE,
    USUAL,
    USUAL_PACE,
    Pyramid,
    Top,
)

_TILE, _ROWS, _IGNORED = 96, 96, -100
_CELLS = (np.arange(_TILE // STRIDE) + 1j * np.arange(_TILE // STRIDE)[:, None] + 0.5 + 0.5j) * STRIDE

Mistake = tuple[int, complex, float]  # A scene, and the place and size of something that is no top.


class Batches:
    def __init__(self, shots: list[Shot]) -> None:
        self.shots, self.pyramids = shots, [Pyramid(shot.picture) for shot in shots]
        self.mistakes: list[Mistake] = []
        labels = [(n, label) for n, shot in enumerate(shots) for label in shot.labels if label.top.diameter > 20]
        labels = [(n, label) for n, label in labels if label.seen > 1.4 * LEAST_SEEN and _is_plain(label.top, shots[n])]
        self._chips = [(n, label) for n, label in labels if label.is_chip]
        self._decoys = [(n, label) for n, label in labels if not label.is_chip and label.seen > 0.5]
        self._stacks = [(n, label) for n, label in self._chips if len(label.colours) > 1]
        sides = [(n, label) for n, label in self._chips if label.seen > 0.5 and _pitch(label) > 1.5]
        plain = [(n, label) for n, label in sides if shots[n].view != "above" and len(label.colours) > 1]
        self._sides = [side for k, side in enumerate(sides) if len(side[1].colours) > 1 or k % 4 == 0] + 2 * plain

    def finder_loss(self, network: nn.Module, rng: Rng) -> Tensor:
        tiles, targets = _tensors([self._tile(rng) for _ in range(16)])
        maps = network(tiles.permute(0, 3, 1, 2).float())
        heat, weight = targets[:, 0], targets[:, 1]
        wrong = functional.binary_cross_entropy_with_logits(maps[:, 0], heat, reduction="none")
        focus = (maps[:, 0].sigmoid() - heat).abs() + 0.05
        off = functional.smooth_l1_loss(maps[:, 1:], targets[:, 2:], reduction="none", beta=0.1).sum(1)
        return ((wrong * focus * weight).sum() * 3 + (off * heat * heat).sum()) / 200

    def _tile(self, rng: Rng) -> tuple[Array, Array]:
        n, form = int(rng.integers(len(self.shots))), rng.random()
        at, diameter = complex(*rng.random(2)) * len(self.shots[n].picture), self.shots[n].diameter
        size = log_uniform(rng, SMALLEST, LARGEST) if form < 0.9 else log_uniform(rng, LARGEST, 3 * LARGEST)
        if form < 0.4:
            n, label = pick(rng, pick(rng, (self._chips, self._stacks)))
            diameter = label.top.diameter
            at = label.top.at + complex(*rng.uniform(-28, 28, 2)) * diameter / size
        elif form < 0.62 and self.mistakes:
            n, at, diameter = pick(rng, self.mistakes)
            size = log_uniform(rng, SMALLEST, LARGEST)
        side = len(self.shots[n].picture)
        margin = min(36 * diameter / size, side / 2)
        at = complex(*np.clip([at.real, at.imag], margin, side - margin))
        step, mirrored = self._turn(rng, n) * diameter / size, rng.random() < 0.5
        step *= -1 if mirrored else 1
        target = np.zeros((5, *_CELLS.shape), np.float32)
        target[1] = 1
        for label in self.shots[n].labels:
            top = _in_crop(label.top, at, step, mirrored)
            if not label.is_chip or label.seen < UNSEEN or max(abs(top.at.real), abs(top.at.imag)) > _TILE / 2 + 6:
                continue
            away = top.at + _TILE / 2 * (1 + 1j) - _CELLS
            heat = np.exp(-((np.abs(away) / (1.6 + 0.09 * top.diameter)) ** 2))
            if label.seen > LEAST_SEEN and 0.9 * SMALLEST < top.diameter < 1.1 * LARGEST:
                heat = np.minimum(heat * 1.35, 1)
                own = heat > target[0]
                target[0][own], target[2][own], target[3][own] = heat[own], away.real[own] / 6, away.imag[own] / 6
                target[4][own] = 3 * math.log(top.diameter / USUAL)
            elif 0.6 * SMALLEST < top.diameter < 1.45 * LARGEST:
                target[1][heat > 0.05] = 0
        tile = _relit(rng, self.pyramids[n].square(at, step, _TILE, mirrored))
        return tile[..., rng.permutation(3)] if rng.random() < 0.15 else tile, target

    def inspector_loss(self, network: nn.Module, rng: Rng) -> Tensor:
        rows = [self._face(rng) for _ in range(28)] + [self._no_face(rng) for _ in range(20)]
        crops, colours, heights, numbers = _tensors(rows)
        chip, colour, height, pose, body = network(crops)
        real = colours != _IGNORED
        off = functional.smooth_l1_loss(torch.cat([pose, body], 1)[real], numbers[real], reduction="none", beta=0.05)
        return (
            4 * functional.binary_cross_entropy_with_logits(chip[:, 0], real.float())
            + functional.cross_entropy(colour, colours)
            + functional.cross_entropy(height, heights)
            + (off * torch.tensor([1, 1, 1, 1.5, 1.5, 0.8, 0.8, 0.5, 0.5, 0.5])).sum(1).mean() * 0.7
        )

    def _face(self, rng: Rng) -> tuple[Array, int, int, Array]:
        n, label = pick(rng, self._stacks if rng.random() < 0.15 else self._chips)
        error, mirrored = pick(rng, (0.35, 1)), rng.random() < 0.5
        at = label.top.at + complex(*np.clip(rng.normal(0, 0.06 * error, 2), -0.13, 0.13)) * label.top.diameter
        step = self._turn(rng, n) * label.top.diameter / FACE_CHIP * math.exp(rng.normal(0, 0.12 * error))
        step *= -1 if mirrored else 1
        top = _in_crop(label.top, at, step, mirrored)
        down = top.down * min(1, _pitch(label) * len(label.colours) / 6)
        shift, growth = top.at / FACE_CHIP * 5, math.log(top.diameter / FACE_CHIP) * 4
        numbers = [shift.real, shift.imag, growth, top.squash.real, top.squash.imag, down.real, down.imag]
        crop = _relit(rng, self.pyramids[n].square(at, step, FACE, mirrored))
        body = np.array(label.body) / 128 - 1
        return crop, label.colours[0], min(len(label.colours), HEIGHTS) - 1, np.array([*numbers, *body], np.float32)

    def _no_face(self, rng: Rng) -> tuple[Array, int, int, Array]:
        """A decoy, a mistake of the finder's, or a part of a chip or of a stack."""
        while True:
            form = rng.random()
            if form < 0.62 and self.mistakes:
                n, at, diameter = pick(rng, self.mistakes)
            else:
                n, label = pick(rng, self._decoys if form < 0.8 else pick(rng, (self._chips, self._stacks)))
                at, diameter = label.top.at, label.top.diameter
                if form > 0.95:
                    diameter *= pick(rng, (rng.uniform(0.4, 0.62), rng.uniform(1.6, 2.2)))
                elif form > 0.8:
                    at += (
                        pick(rng, (label.top.down, cmath.rect(1, rng.uniform(0, 7))))
                        * rng.uniform(0.25, 0.8)
                        * diameter
                    )
            at += complex(*rng.normal(0, 0.03, 2)) * diameter
            diameter *= math.exp(rng.normal(0, 0.06))
            if not is_a_top(self.shots[n], at, diameter):
                crop = self.pyramids[n].square(at, self._turn(rng, n) * diameter / FACE_CHIP, FACE)
                return (
                    _relit(rng, pick(rng, (crop, crop[:, ::-1].copy()))),
                    _IGNORED,
                    _IGNORED,
                    np.zeros(10, np.float32),
                )

    def counter_loss(self, network: nn.Module, rng: Rng) -> Tensor:
        strips, parts, colours, numbers = _tensors([self._side(rng) for _ in range(32)])
        part, phase, pace, colour = network(strips)
        weight = numbers[..., 3]
        off = (phase - numbers[..., :2]).square().sum(2) + (pace[..., 0] - numbers[..., 2]).abs()
        return (
            3 * functional.cross_entropy(part.flatten(0, 1), parts.flatten())
            + 0.4 * functional.cross_entropy(colour.flatten(0, 1), colours.flatten())
            + (off * weight).sum() / weight.sum()
        )

    def _side(self, rng: Rng) -> tuple[Array, Array, Array, Array]:
        n, label = pick(rng, self._sides)
        true, count = label.top, len(label.colours)
        squash = true.squash + complex(*rng.normal(0, 0.035, 2))
        top = Top(
            true.at + complex(*rng.normal(0, 0.022, 2)) * true.diameter,
            true.diameter * math.exp(rng.normal(0, 0.07)),
            squash / max(1, abs(squash) / 0.9),
            true.down * cmath.rect(1, rng.normal(0, 0.07)),
        )
        # The rows at which the top ends, and then each chip.
        points = np.array([true.rim(np.array(true.front)), *label.feet]) - top.rim(np.array(top.front))
        ends = np.maximum.accumulate((points / top.down).real * ROWS_PER_DIAMETER / top.diameter)
        ends += np.arange(count + 1) * 1e-3
        first = -ROWS_ABOVE + rng.uniform(-3, 3)
        first += max(0, ends[label.showing] - first - _ROWS + rng.uniform(8, 30)) * (rng.random() < 0.6)
        rows, pitch = np.arange(_ROWS) + first + 0.5, max((ends[-1] - ends[0]) / count, 0.8)
        chips = np.interp(rows, [ends[0] - 9 * pitch, *ends, ends[-1] + 9 * pitch], [-9, *range(count + 1), count + 9])

        last = ends[label.showing]
        parts = np.select(
            [rows < ends[0], rows < last, rows < last + 14],
            [ABOVE, SIDE, BELOW if label.showing == count else HIDDEN],
            _IGNORED,
        )
        colours = np.where(parts == SIDE, np.array(label.colours)[np.clip(chips, 0, count - 1).astype(int)], _IGNORED)
        phase = np.exp(2j * np.pi * chips) * (pitch > 2.3)
        pace = np.full(_ROWS, -math.log(pitch * USUAL_PACE))
        numbers = np.column_stack([phase.real, phase.imag, pace, (rows > ends[0] - 2.5) & (rows < last + 2.5)])
        strip = _relit(rng, self.pyramids[n].strip(top, _ROWS, first))
        return strip[:, :: pick(rng, (1, -1))], parts, colours, numbers.astype(np.float32)

    def _turn(self, rng: Rng, n: int) -> complex:
        """A photo from the side is nearly always upright."""
        upright = self.shots[n].view != "above" and rng.random() < 0.96
        return cmath.rect(1, rng.normal(0, 0.1) if upright else rng.uniform(0, 7))


def is_a_top(shot: Shot, at: complex, diameter: float) -> bool:
    return any(label.is_chip and label.seen > UNSEEN and is_near(label.top, at, diameter) for label in shot.labels)


def _is_plain(top: Top, shot: Shot) -> bool:
    """In the picture, and neither burnt out nor lost in the dark. The rest would teach that anything may be a chip."""
    x, y, reach = int(top.at.real), int(top.at.imag), int(top.diameter / 2)
    if min(x, y) < 0.4 * reach or max(x, y) > len(shot.picture) - 0.4 * reach:
        return False
    mean, spread = cv2.meanStdDev(shot.picture[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach])
    return bool(spread.max() > 9 and mean.max() > 28 and mean.min() < 238)


def _pitch(label: Label) -> float:
    """A strip's rows for each chip."""
    top = label.top
    return (
        abs(label.feet[-1] - complex(top.rim(np.array(top.front)))) / top.diameter * ROWS_PER_DIAMETER / len(label.feet)
    )


def _in_crop(top: Top, at: complex, step: complex, mirrored: bool) -> Top:
    """From the middle of the crop that `Pyramid.square` cuts."""
    turn = step / abs(step)
    place, squash, down = (top.at - at) / step, top.squash / turn**2, top.down / turn
    if mirrored:
        place, squash, down = place.conjugate(), squash.conjugate(), down.conjugate()
    return Top(place, top.diameter / abs(step), squash, down)


def _relit(rng: Rng, crop: Array) -> Array:
    """A scene is seen many times, so each time under another lamp."""
    strength, warmth = rng.uniform(0.75, 1.3), rng.normal(0, 0.06)
    mixing = np.eye(3) * strength + (1 - strength) / 3 + rng.normal(0, 0.012, (3, 3))
    gains = np.array([[1 - warmth], [1], [1 + warmth]]) * rng.uniform(0.75, 1.1)
    return cv2.transform(crop, np.column_stack([mixing * gains, np.full(3, rng.uniform(-8, 10))]))


def _tensors(rows: Sequence[tuple[object, ...]]) -> list[Tensor]:
    return [torch.from_numpy(np.array(column)) for column in zip(*rows, strict=True)]
