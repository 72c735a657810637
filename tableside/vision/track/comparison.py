"""Which backs landed at one place, from its flattened pictures before and after."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from tableside.vision.detect.networks import Networks
from tableside.vision.detect.poses import COMPARER_CARD, STRIDE, Array, decode, on_the_table, strongest
from tableside.vision.plane import CARD_LENGTH, Outline
from tableside.vision.scene import Landing, Tint
from tableside.vision.track import shapes
from tableside.vision.view import View

_SCALE = COMPARER_CARD / CARD_LENGTH  # Pixels a millimetre.
_FAINT, _PLAIN, _SURE = 0.15, 0.6, 0.74  # Heats.
_DOUBT = 0.6
_FINE = 2.0  # Millimetres a pixel.
_ONE_CARD = 0.06  # Card lengths by which one card's change may overhang.
# Millimetres from the nearest doubt: for a card to be there at all, to show its own colour, and to be untouched.
_THERE, _UNCOVERED, _UNTOUCHED = 13, 30, 80


class Comparison:
    """`faces` are the new ones that the reader found, and `is_face` asks the map."""

    def __init__(self, before: View, after: View, faces: Sequence[Outline], is_face: Callable[[Outline], bool]) -> None:
        self._box, self._faces, self._is_face, self._view = after.bounds, faces, is_face, after
        self._before, self._after = before.flat(self._box, _SCALE), after.flat(self._box, _SCALE)
        self._change = shapes.change_between(self._before, self._after)

    def landings(self, networks: Networks) -> tuple[list[Landing], Array]:
        """With the points at which cards were moved or hidden, or may have landed unseen."""
        poses, heats, alone, doubts = self._look(networks)
        apart = np.linalg.norm(poses[:, None, :2] - poses[:, :2], axis=2) / CARD_LENGTH
        plain = heats.max(1) >= _PLAIN
        doubts = np.vstack([doubts, poses[~(apart[:, plain] < 0.8).any(1), :2]])
        if not plain.any():
            return [], doubts if len(doubts) else shapes.card_like(self._change) / _SCALE + self._box[:2]
        clear = np.linalg.norm(poses[:, None, :2] - doubts, axis=2).min(1, initial=np.inf)
        plain &= clear > _THERE
        outlines = [Outline(*pose[:3]) for pose in poses.tolist()]
        landed, backs = [], plain & ~np.array(list(map(self._is_face, outlines)))
        for n in np.flatnonzero(backs).tolist():
            if backs[n]:
                together = backs & (apart[n] < 1)
                backs &= ~together
                others = [outlines[other] for other in np.flatnonzero(plain & ~together)]
                cards, exact = self._count(outlines[n], float(alone[together].mean()), others)
                cards *= bool(clear[n] > _UNTOUCHED and heats[n].sum() > _SURE)
                tint = self._tint(outlines[n]) if clear[n] > _UNCOVERED else ()
                landed.append(Landing(outlines[n], cards=cards, exact=exact, tint=tint))
        return landed, doubts

    def _look(self, networks: Networks) -> tuple[Array, ...]:
        """The poses of new cards, strongest first, their heats, and the chance that each came alone; then doubts."""
        maps, counts, doubt = networks.compare(self._before, self._after)
        poses, heats = decode(maps, _FAINT)
        kept = strongest(poses, heats.max(1), 0.2)
        rows, columns = np.clip(poses[kept, 1::-1] // STRIDE, 0, np.array(doubt.shape) - 1).astype(int).T
        doubts = (np.argwhere(doubt > _DOUBT)[:, ::-1] + 0.5) * STRIDE / _SCALE + self._box[:2]
        return on_the_table(poses[kept], self._box, _SCALE), heats[kept], counts[0, rows, columns], doubts

    def _tint(self, card: Outline) -> Tint:
        return tuple(cv2.mean(self._after, self._mask([card], 0.7))[:3])

    def _count(self, back: Outline, alone: float, others: list[Outline]) -> tuple[int, bool]:
        """The fewest backs that came, and whether no more did. `alone` is the network's chance that one did.

        A second card makes the change too large for one to cover. So do chips, but they have no corners.
        So does a card that the new one has knocked, but that has only shifted.
        """
        change = self._change * (1 - self._mask([*others, *self._faces], 1.25))
        parts = cv2.connectedComponents(change)[1]
        change *= np.isin(parts, parts[self._mask([back], 1) > 0])
        if not change.any():
            return 0, False
        # A coarse picture, as at the far end of a slanted view, spreads the change.
        blur = max(self._view.coarseness(back.at) - _FINE, 0) * 2 / CARD_LENGTH
        if (overhang := shapes.overhang(shapes.hull_of(change))) < _ONE_CARD + blur:
            return 1, overhang < _ONE_CARD + blur / 2
        corners = shapes.overhang(shapes.corners_of(change)) - blur
        if alone >= (0.88 if corners > 0.1 else 0.75 if corners > 0.04 else 0):
            return 1, False
        either = change * (1 - self._mask([back], 1.15)), change * self._mask([back], 0.8)
        return (0 if any(shapes.has_only_shifted(self._before, self._after, part) for part in either) else 2), False

    def _mask(self, cards: Sequence[Outline], scale: float) -> Array:
        mask = np.zeros_like(self._change)
        for card in cards:
            cv2.fillConvexPoly(mask, ((np.array(card.corners(scale)) - self._box[:2]) * _SCALE).astype(np.int32), 1)
        return mask
