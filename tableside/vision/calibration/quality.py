"""How fit a picture is for reading cards, measured on the cards that lie in it."""

import math
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from tableside.poker.cards.deck import JOKER
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Outline, Plane
from tableside.vision.scene import RANK_PER_INDEX, Scene

_PALE_INK = 0.25  # Ink that is less than this much darker than its paper has a reflection on it.
_ACROSS, _ALONG = 42, 60


@dataclass(frozen=True, slots=True)
class Quality:
    """Its outlines are in pixels."""

    read: int  # Cards that were read surely.
    doubtful: tuple[Outline, ...]  # The other faces.
    rank: float | None  # A rank's height in pixels.
    blur: float | None  # The spread of an edge, as a Gaussian's sigma in pixels.
    white: float  # The level of the cards' paper, or with no cards of the brightest thing, up to 255.
    pale: tuple[Outline, ...]  # Faces whose index is washed out.


def measure(picture: Array, scene: Scene) -> Quality:
    flat = Plane(scene.plane.width, scene.plane.height)

    def in_pixels(outline: Outline) -> Outline:
        centred = flat.carried(outline, scene.plane)
        return Outline(*flat.to_picture(centred.at), centred.turn, centred.length)

    faces, sure = [in_pixels(card.outline) for card in scene.faces], [card for card in scene.faces if card.sure]
    doubtful = tuple(in_pixels(card.outline) for card in scene.faces if not card.sure)
    levels = [_levels(picture, in_pixels(card.index or card.outline)) for card in scene.faces]
    white = median(paper for _, paper in levels) if faces else float(np.percentile(picture[::8, ::8], 99.8))
    blurs = [blur for card in scene.faces or scene.backs if (blur := _blur(picture, in_pixels(card.outline)))]
    indexes = [in_pixels(card.index).length for card in sure or scene.faces if card.index and card.card != JOKER]
    return Quality(
        read=len(sure),
        doubtful=doubtful,
        rank=median(indexes) * RANK_PER_INDEX if indexes else None,
        blur=median(blurs) if blurs else None,
        white=white,
        pale=tuple(face for face, (ink, paper) in zip(faces, levels, strict=True) if ink > paper * (1 - _PALE_INK)),
    )


def _around(picture: Array, card: Outline) -> tuple[Array, tuple[float, float]]:
    """In green, where red ink is as dark as black. The card's middle in it comes too."""
    reach = 0.65 * card.length
    left, top = (
        int(np.clip(at - reach, 0, side - 1)) for at, side in ((card.x, picture.shape[1]), (card.y, len(picture)))
    )
    patch = picture[top : top + int(2 * reach) + 1, left : left + int(2 * reach) + 1, 1]
    return patch.astype(np.float32), (card.x - left, card.y - top)


def _levels(picture: Array, card: Outline) -> tuple[float, float]:
    """Of the ink and of the paper, in a card or an index."""
    patch, middle = _around(picture, card)
    matrix = cv2.getRotationMatrix2D(middle, math.degrees(card.turn), _ALONG / (0.84 * card.length))
    matrix[:, 2] = matrix[:, 2] + (_ACROSS / 2 - middle[0], _ALONG / 2 - middle[1])
    inside = cv2.warpAffine(patch, matrix, (_ACROSS, _ALONG), borderMode=cv2.BORDER_REPLICATE)
    ink, paper = np.percentile(inside, (1, 85)).tolist()
    return ink, paper


def _blur(picture: Array, card: Outline) -> float | None:
    """An edge's slope goes as one over its spread, so what a known blur takes off the slope tells the spread."""
    patch, _ = _around(picture, card)
    calm, more = max(0.7, card.length / 250), max(1.5, card.length / 60)
    slopes = [_slope(cv2.GaussianBlur(patch, (0, 0), sigma)) for sigma in (calm, math.hypot(calm, more))]
    # Ridges of the softer picture are the edges that stand alone. Fine print has cancelled itself out there.
    edges = slopes[1] >= max(float(np.percentile(slopes[1], 98)), 0.5)
    if not edges.any():
        return None
    peaks = [cv2.dilate(slope, np.ones((3, 3), np.uint8))[edges] for slope in slopes]
    spread = more**2 / max(float(np.median(peaks[0] / peaks[1])) ** 2 - 1, 0.02)
    return math.sqrt(max(spread - calm**2 - 1 / 3, 0.01))  # The last is what taking a slope adds.


def _slope(patch: Array) -> Array:
    return cv2.magnitude(*(cv2.Sobel(patch, cv2.CV_32F, dx, 1 - dx, ksize=1, scale=0.5) for dx in (1, 0)))
