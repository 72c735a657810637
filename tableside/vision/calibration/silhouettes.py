"""Measures a card by the pixels that it changes as it lands alone, or leaves.

In one picture, a patterned back with no border can pass for two smaller cards side by side. Its silhouette cannot.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from tableside.vision.calibration.geometry import OF_AN_OUTLINE
from tableside.vision.detect.poses import Array
from tableside.vision.track.shapes import change_between

WEIGHT = 2.0  # As a measurement, where a card that the networks are sure of has 1. It marks a silhouette's row.
_LIKELY, _PART = 0.6, 0.8  # For each of two cards: the least chance, and the largest share of their silhouette.
_FILLED = 0.92  # Of the four sides drawn round it. A chip fills 0.79, and a fan has notches.
_SHORTEST = 10  # Pixels.
# Its length over its width. Anything squarer may be two cards, and a camera at 60 degrees makes none slimmer.
_SQUAREST, _SLIMMEST = 1.25, 3.2
_SKEW = 0.08  # The share by which perspective may make opposite sides differ.


def silhouettes(before: Array, after: Array) -> Iterator[Array]:
    """The four corners, in order, of each change that has one card's shape."""
    change, apart = change_between(before, after), cv2.absdiff(before, after).max(2)
    for contour in cv2.findContours(change, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        is_cut_off = not (x and y and x + width < change.shape[1] and y + height < change.shape[0])
        if is_cut_off or min(width, height) < _SHORTEST:
            continue
        inside = cv2.drawContours(np.zeros_like(change), [contour], 0, 1, cv2.FILLED) > 0
        # Its shadow, and the blur of its edges, differ from the cloth by less than it does.
        corners = _four_corners(cv2.findNonZero((inside & (apart >= np.median(apart[inside]) / 2)).view(np.uint8)))
        if cv2.contourArea(contour) > _FILLED * cv2.contourArea(_four_corners(contour)) and _is_oblong(corners):
            yield corners + 0.5


def with_silhouette(rows: Array, corners: Array) -> Array:
    """The measurements, with the silhouette in place of those on it.

    A phone makes an oblong too, and so do two cards. So the networks must see something there, and not two cards.
    """
    sides = _sides(corners)
    one, other = (sides[:2] - sides[2:]) / 2
    polygon = corners.astype(np.float32)
    is_on = np.array([cv2.pointPolygonTest(polygon, at, False) > 0 for at in rows[:, :2].tolist()], bool)
    parts = [row for row in rows[is_on] if row[6] > _LIKELY and _area(row[2:4], row[4:6]) < _PART * _area(one, other)]
    if len(parts) > 1 or not is_on.any():
        return rows
    # A slant can make either side the longer, so it is given both ways round. Only the right ways agree.
    both_ways = [[*corners.mean(0), *a, *b, WEIGHT, OF_AN_OUTLINE] for a, b in ((one, other), (other, one))]
    return np.vstack([rows[~is_on], both_ways])


def _area(along: Array, across: Array) -> float:
    return float(abs(along[0] * across[1] - along[1] * across[0]))


def _four_corners(points: Array) -> Array:
    hull = cv2.convexHull(points).astype(np.float32)
    return cv2.approxPolyN(hull, 4).reshape(-1, 2) if len(hull) > 3 else cv2.boxPoints(cv2.minAreaRect(hull))


def _is_oblong(corners: Array) -> bool:
    sides = _sides(corners)
    short, long = sorted(math.hypot(*side) / 2 for side in sides[:2] - sides[2:])
    is_parallel = np.linalg.norm(sides[:2] + sides[2:], axis=1).max() < _SKEW * long
    return bool(is_parallel and _SQUAREST * short < long < _SLIMMEST * short)


def _sides(corners: Array) -> Array:
    return np.asarray(np.roll(corners, -1, 0) - corners)
