"""The mapper as a second witness to the backs in a photo. It goes by their surface, and the outliner by their edges."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tableside.vision.detect.belief import Belief
from tableside.vision.detect.kinds import BACK, PIXEL
from tableside.vision.detect.networks import Networks
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH, Outline
from tableside.vision.scene import SQUARE
from tableside.vision.thresholds import BELIEVED, USUALLY_A_BACK, WORTH_A_LOOK
from tableside.vision.view import View

_AROUND, _MIDDLE = 3 * SQUARE, np.s_[9:15, 9:15]  # Millimetres that the mapper sees, and the cells on the card.
# Of the picture. With no face to vouch for the size, what is smaller is more often a pip, or a spot on a chip's rim.
_SMALL = 1 / 12
_STANDS_OUT = math.log1p(10)  # Its colour differs by a tenth.
_MOST_EVIDENCE = 3.0  # Log odds.


def with_the_map(networks: Networks, view: View, beliefs: Sequence[Belief]) -> list[Belief]:
    """It cannot count a pile, so it speaks only of a back that is the likeliest card in its place."""
    weighed: list[Belief] = []
    least = 0 if any(each.sighting.sure for each in beliefs) else _SMALL * max(view.picture.shape)
    for belief in sorted(beliefs, key=lambda each: -each.sighting.presence):
        card, believed = belief.sighting, (each.sighting for each in weighed if each.sighting.presence >= BELIEVED)
        is_alone = all(card.distance(other) > CARD_WIDTH for other in believed)
        if not card.face_up and CARD_LENGTH * view.plane.pixels_per_mm(card.outline.at) < least:
            card = card.given(-_MOST_EVIDENCE)
        elif is_alone and not card.face_up and WORTH_A_LOOK < card.presence < 1 - WORTH_A_LOOK:
            card = card.given(min(_evidence(networks, view, card.outline), 0 if _may_be_print(belief) else math.inf))
        weighed.append(replace(belief, sighting=card))
    return weighed


def _may_be_print(belief: Belief) -> bool:
    """Print fools the mapper. So the inspector must agree, and the back have a card's size and its own colour."""
    evidence = belief.evidence
    is_odd = evidence["wrong size or shape"] > 1 and evidence["other cards agree on the size"] > 2
    return is_odd or belief.candidate.inspection.back < BELIEVED or evidence["stands out from the cloth"] < _STANDS_OUT


def _evidence(networks: Networks, view: View, card: Outline) -> float:
    flat = view.flat((card.x - _AROUND, card.y - _AROUND, card.x + _AROUND, card.y + _AROUND), 1 / PIXEL)
    chance = float(networks.map(flat, np.zeros_like(flat))[BACK][_MIDDLE].mean().clip(1e-3, 1 - 1e-3))
    odds = chance / (1 - chance) * (1 - USUALLY_A_BACK) / USUALLY_A_BACK
    return min(max(math.log(odds), -_MOST_EVIDENCE), _MOST_EVIDENCE)
