"""What the shape of a change says of the cards that made it. Pictures are flat, and at the comparer's scale."""

import cv2
import numpy as np

from tableside.vision.detect.poses import COMPARER_CARD, Array

_SIZE = 1.04 * COMPARER_CARD, 0.76 * COMPARER_CARD  # A poker card's length and width, with its shadow.
_DIFFERENT = 10  # Levels, beyond a tenth of the pixel's own.
_CHIP, _TIP = 0.2, 0.018  # Card lengths: nearly a chip's radius, and how far a corner stands out from such a curve.
_NUDGE = 0.15  # Card lengths.
_PAIR = np.ones((2, 2), np.uint8)
_TURNS = np.linspace(0, np.pi, 90, endpoint=False)


def differing(before: Array, after: Array) -> Array:
    apart = cv2.addWeighted(cv2.absdiff(before, after), 1, after, -0.1, 0)
    return cv2.bitwise_not(cv2.inRange(apart, (0, 0, 0), (_DIFFERENT,) * 3)) // 255


def change_between(before: Array, after: Array) -> Array:
    """A mask, without specks, or the hairlines that a tremble leaves along old edges."""
    differs = differing(before, after)
    count, parts = cv2.connectedComponents(differs)
    thick = np.bincount(parts[cv2.erode(differs, _PAIR) > 0], minlength=count) > 0
    closed = cv2.morphologyEx(thick.take(parts.astype(int)).view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    return cv2.dilate(cv2.erode(closed, _PAIR), _PAIR, anchor=(0, 0))


def hull_of(mask: Array) -> Array:
    return cv2.convexHull(cv2.findNonZero(mask)).reshape(-1, 2) if mask.any() else np.empty((0, 2), np.int32)


def corners_of(change: Array) -> Array:
    """The points of its hull at which that turns more sharply than a chip does."""
    if not len(hull := hull_of(change)):
        return hull
    radius = _CHIP * COMPARER_CARD
    rim = cv2.distanceTransform(cv2.fillConvexPoly(np.zeros_like(change), hull, 1), cv2.DIST_L2, 0) <= radius
    beyond = cv2.distanceTransform(rim.view(np.uint8), cv2.DIST_L2, 0)[hull[:, 1], hull[:, 0]] - radius
    return np.asarray(hull[beyond > _TIP * COMPARER_CARD])


def card_like(change: Array) -> Array:
    """The network can miss a back that is like the cloth, or like the pile. Its corners are still a card apart."""
    corners = corners_of(change)
    wide = len(corners) and np.hypot(*np.ptp(corners, axis=0)) > COMPARER_CARD
    return np.vstack([corners, corners.mean(0)]) if wide else corners[:0]


def overhang(points: Array) -> float:
    """By how many card lengths the points are too far apart for one card to cover, however it is turned."""
    if not len(points):
        return 0
    spans = np.ptp(points @ np.array([np.cos(_TURNS), np.sin(_TURNS)]), axis=0)
    return float(np.maximum(spans - _SIZE[0], np.roll(spans, len(_TURNS) // 2) - _SIZE[1]).min() / _SIZE[0])


def has_only_shifted(before: Array, after: Array, mask: Array) -> bool:
    if not mask.any():
        return False
    reach = round(_NUDGE * COMPARER_CARD)
    # Blurred, since things shift by parts of a pixel.
    before, after = (cv2.GaussianBlur(picture, (0, 0), 1) for picture in (before, after))
    wider = cv2.copyMakeBorder(before, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    x, y, width, height = cv2.boundingRect(mask)
    part, around = np.s_[y : y + height, x : x + width], np.s_[y : y + height + 2 * reach, x : x + width + 2 * reach]
    errors = cv2.matchTemplate(wider[around], after[part], cv2.TM_SQDIFF, mask=mask[part])
    return bool(errors.min() < 0.1 * errors[reach, reach])
