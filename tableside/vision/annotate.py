"""Draws what was read onto the picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from tableside.vision.chips.reader import Counted
from tableside.vision.detect.poses import Array
from tableside.vision.plane import Outline, Plane
from tableside.vision.scene import Scene

_SURE, _UNSURE, _FACE_DOWN = (90, 220, 60), (0, 190, 255), (240, 190, 110)


def annotated(picture: Array, scene: Scene) -> Array:
    """Green for a card that is sure, amber for one that is not, blue for a back."""
    marked, plane, labels = picture.copy(), scene.plane, []
    for card in (*scene.faces, *scene.backs):
        colour = _FACE_DOWN if not card.face_up else _SURE if card.sure else _UNSURE
        length = card.outline.length * plane.pixels_per_mm(card.outline.at)
        _frame(marked, plane, card.outline, colour, length / 110)
        if card.index:
            _frame(marked, plane, card.index, colour, length / 110, 1.25)
        if card.face_up:
            text = str(card.card) if card.sure else f"{card.card}? {card.confidence:.0%}" if card.card else "?"
            # Toward its index, so that each name in a fan sits on its own card.
            x, y = np.mean([plane.to_picture(each.at) for each in (card.outline, card.index or card.outline)], 0)
            labels.append((text, x, y, length, colour))
    for text, x, y, length, colour in labels:
        _label(marked, text, x, y, max(length / 260, 0.4), colour)
    return marked


def with_chips(picture: Array, found: Sequence[Counted]) -> Array:
    """Each top is ringed, and each count written on its chips: in green if it is sure, and otherwise in amber."""
    marked = picture.copy()
    for chips in found:
        rim = chips.top.rim(np.exp(2j * np.pi * np.arange(48) / 48))
        ring, weight = np.column_stack([rim.real, rim.imag]).astype(np.int32), max(1, round(chips.top.diameter / 50))
        cv2.polylines(marked, [ring], True, _SURE if chips.sure else _UNSURE, weight, cv2.LINE_AA)
    for chips in found:
        # The font has only ASCII, and a host may name a colour in any script.
        text = f"{chips.count} {chips.colour[:10] if chips.colour.isascii() else ''}".strip() + "?" * (not chips.sure)
        scale = max(chips.top.diameter / 165, 0.3)
        _label(marked, text, chips.at.real, chips.at.imag, scale, _SURE if chips.sure else _UNSURE)
    return marked


def _label(picture: Array, text: str, x: float, y: float, scale: float, colour: tuple[int, int, int]) -> None:
    weight = round(2 * scale)
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, bottom, pad = round(x - width / 2), round(y + height / 2), height // 4
    cv2.rectangle(picture, (left - pad, bottom - height - pad), (left + width + pad, bottom + pad), colour, -1)
    cv2.putText(picture, text, (left, bottom), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight, cv2.LINE_AA)


def _frame(
    picture: Array, plane: Plane, outline: Outline, colour: tuple[int, int, int], weight: float, scale: float = 1
) -> None:
    corners = np.array([plane.to_picture(corner) for corner in outline.corners(scale)], np.int32)
    cv2.polylines(picture, [corners], True, colour, max(1, round(weight)), cv2.LINE_AA)
