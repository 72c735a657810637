"""Paints discs as solids, through a pinhole camera. Places are complex numbers, as in the reader."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from models.chips.makes import Disc
from models.render.canvas import Canvas
from models.render.paint import Array, Rng, log_uniform, pick
from tableside.vision.chips.crops import Top


class Laid(NamedTuple):
    disc: Disc
    at: complex  # Millimetres on the table.
    height: float  # Of its underside.
    spin: float
    slope: complex = 0  # How it rises with each millimetre, when it rests on another.


class Camera:
    """`matrix` takes millimetres across, down and up from the table to pixels."""

    def __init__(self, matrix: Array) -> None:
        self.table = matrix[:, [0, 1, 3]]
        self._pixels: list[complex] = (matrix[0] + 1j * matrix[1]).tolist()
        self._depths: list[float] = matrix[2].tolist()
        self._back = np.linalg.inv(self.table)

    def pixel(self, at: complex, height: float = 0) -> complex:
        across, down, up, middle = self._pixels
        return complex(across * at.real + down * at.imag + up * height + middle) / self.depth(at, height)

    def depth(self, at: complex, height: float = 0) -> float:
        across, down, up, middle = self._depths
        return float(across * at.real + down * at.imag + up * height + middle)

    def on_table(self, pixel: complex) -> complex:
        x, y, nearness = self._back @ (pixel.real, pixel.imag, 1)
        return complex(x, y) / max(float(nearness), 1e-9)

    def top(self, chip: Laid) -> Top:
        """Its `down` is as long as the side that shows."""
        height = chip.height + chip.disc.thickness
        at = self.pixel(chip.at, height)
        right = self.pixel(chip.at + 1, height + chip.slope.real) - at
        near = self.pixel(chip.at + 1j, height + chip.slope.imag) - at
        turning, flipping = (right - 1j * near) / 2, (right + 1j * near) / 2
        longest = abs(turning) + abs(flipping)
        squash = 2 * flipping * turning / abs(turning) / longest
        down = self.pixel(chip.at + chip.slope * chip.disc.thickness, chip.height) - at
        return Top(at, float(2 * chip.disc.radius * longest), squash, down + 1e-3j)


@dataclass(frozen=True)
class Light:
    throw: complex  # Of a shadow on the table, for each millimetre of height.
    shadow: float
    softness: float
    side: float  # How bright a side is, beside a face.
    seam: float
    bevel: float
    contact: float
    gloss: float


def any_light(rng: Rng) -> Light:
    return Light(
        throw=log_uniform(rng, 0.1, 1.6) * np.exp(2j * np.pi * rng.random()),
        shadow=rng.uniform(0.05, 0.65),
        softness=log_uniform(rng, 0.6, 6),
        side=rng.uniform(0.5, 1.05),
        seam=rng.uniform(0.1, 0.8),
        bevel=rng.uniform(0, 0.35),
        contact=rng.uniform(0.05, 0.55),
        gloss=pick(rng, (0, 0, 8, 20, 45)),
    )


def lay(rng: Rng, canvas: Canvas, camera: Camera, light: Light, chips: list[Laid]) -> list[Top]:
    """Each is numbered in the canvas's `topmost`, counting from one."""
    _cast_shadows(canvas, camera, light, chips)
    tops = [camera.top(chip) for chip in chips]
    # Every ray runs downward, so a higher chip always hides a lower one.
    for n in sorted(range(len(chips)), key=lambda n: (round(chips[n].height, 2), -camera.depth(chips[n].at))):
        _paint(rng, canvas, light, chips[n], tops[n], n + 1)
    return tops


def _cast_shadows(canvas: Canvas, camera: Camera, light: Light, chips: list[Laid]) -> None:
    shade = np.zeros(canvas.topmost.shape, np.uint8)
    for chip in chips:
        thrown = chip.at + light.throw * (chip.height + chip.disc.thickness)
        if camera.depth(thrown) > 60:
            top = camera.top(chip._replace(at=thrown, height=-chip.disc.thickness))
            size = top.diameter, top.diameter * max(1 - abs(top.squash), 0.05)
            cv2.ellipse(shade, ((top.at.real, top.at.imag), size, np.degrees(np.angle(top.squash)) / 2), 255, -1)
    left = 255 - cv2.convertScaleAbs(cv2.GaussianBlur(shade, (0, 0), light.softness), alpha=light.shadow)
    canvas.picture = cv2.multiply(canvas.picture, cv2.merge([left] * 3), scale=1 / 255)


def _paint(rng: Rng, canvas: Canvas, light: Light, chip: Laid, top: Top, number: int) -> None:
    radius, short = top.diameter / 2, 1 - abs(top.squash)
    reach = [radius * abs(top.on_face(top.at + way * radius)) * short + 0.15 * radius + 1 for way in (1j, 1)]
    ends = np.array([[end.real, end.imag] for end in (top.at, top.at + top.down)])
    left, upper = np.maximum(ends.min(0) - reach, 0).astype(int).tolist()
    right, lower = np.minimum(ends.max(0) + reach + 1, canvas.topmost.shape[::-1]).astype(int).tolist()
    if right <= left or lower <= upper:
        return

    # On the face's own plane, with the side that shows towards the positive `along`.
    front, tall = top.front, abs(top.on_face(top.at + top.down))
    per_x, per_y = (top.on_face(top.at + way) / front for way in (1, 1j))
    x = np.arange(left, right, dtype=np.float32) + np.float32(0.5 - top.at.real)
    y = np.arange(upper, lower, dtype=np.float32)[:, None] + np.float32(0.5 - top.at.imag)
    along, across = x * per_x.real + y * per_y.real, x * per_x.imag + y * per_y.imag
    edge = np.sqrt(np.maximum(1 - across * across, 0))
    beyond = along - np.clip(along, 0, tall)
    out = cv2.magnitude(beyond, across)
    steep = cv2.magnitude(beyond * per_x.real + across * per_x.imag, beyond * per_y.real + across * per_y.imag)
    outside = (out - 1) * (out + 1e-3) / (steep + 1e-6)  # In pixels.
    cover = np.clip(0.5 - outside, 0, 1)

    face, _ = chip.disc.face.at_least(min(1, 1.2 * top.diameter * short**0.5 / len(chip.disc.face.mask)))
    spin, middle, on_rim = (
        complex(np.exp(1j * chip.spin)) * len(face) * 0.48,
        len(face) / 2 - 0.5,
        np.minimum(along, edge),
    )
    columns, rows = on_rim * spin.real - across * spin.imag + middle, on_rim * spin.imag + across * spin.real + middle
    colours = cv2.remap(face, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    sunk = np.clip((along - edge) / tall, 0, 1)
    on_side = np.clip((along - edge) * (radius * short) + 0.5, 0, 1)
    lamp = complex(-light.throw / front / max(abs(light.throw), 1))
    low = sunk * sunk
    seam = light.seam * rng.uniform(0.6, 1.2)
    side = (light.side + light.bevel * (1 - sunk) ** 2 + 0.25 * (edge * lamp.real + across * lamp.imag)) * (
        1 - seam * low * low
    )
    gain = (1 + on_side * (side - 1)) * rng.normal(1, 0.035)
    shine = (1 - on_side) * light.gloss * np.maximum(rng.uniform(0, 1.2) + across * rng.normal(0, 0.5), 0)
    colours = cv2.multiply(colours, cv2.merge([gain] * 3), dtype=cv2.CV_8U)
    colours = cv2.add(colours, cv2.merge([shine] * 3), dtype=cv2.CV_8U)

    away = 0.7 - 0.5 * (beyond * lamp.real + across * lamp.imag)
    halo = np.clip(1 - outside / (0.1 * radius * short + 0.3), 0, 1) * away * light.contact
    area = canvas.picture[upper:lower, left:right]
    area[:] = cv2.blendLinear(colours, cv2.multiply(area, cv2.merge([1 - halo] * 3), dtype=cv2.CV_8U), cover, 1 - cover)
    canvas.topmost[upper:lower, left:right][cover > 0.5] = number
