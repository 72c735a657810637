"""The verifier's word on the backs in a photo, where no empty table or landing tells them from print."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tableside.vision.detect.belief import Belief
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.outlines import Inspection
from tableside.vision.detect.poses import BACK_CROP, Array
from tableside.vision.plane import CARD_WIDTH
from tableside.vision.thresholds import BELIEVED
from tableside.vision.view import View

_MOST_EVIDENCE = 6.0  # Log odds.
_SHORTEST = 38  # Pixels. The networks learnt no smaller card, and the dice on a chip's rim pass for one.


def verified(networks: Networks, view: View, beliefs: Sequence[Belief]) -> list[Belief]:
    """It cannot count a pile or measure a card, so it vouches only for a lone back that may be a card's size."""
    weighed = [belief for belief in beliefs if belief.sighting.face_up]
    backs = sorted((each for each in beliefs if not each.sighting.face_up), key=lambda each: -each.sighting.presence)
    for belief, odds in zip(backs, _odds(networks, view, [each.candidate.inspection for each in backs]), strict=True):
        card, believed = belief.sighting, (each.sighting for each in weighed if each.sighting.presence >= BELIEVED)
        is_alone = all(card.distance(other) > CARD_WIDTH for other in believed)
        is_odd = belief.evidence["wrong size or shape"] > 1 and belief.evidence["other cards agree on the size"] > 2
        weighed.append(replace(belief, sighting=card.given(odds if is_alone and not is_odd else min(odds, 0))))
    return weighed


def with_backs_verified(networks: Networks, view: View, cards: Sequence[Inspection]) -> list[Inspection]:
    """So that a pattern on the cloth, or on a large back, does not set the scale."""
    chances = 1 / (1 + np.exp(-_odds(networks, view, cards)))
    return [replace(card, back=(1 - card.face) * chance) for card, chance in zip(cards, chances, strict=True)]


def _odds(networks: Networks, view: View, cards: Sequence[Inspection]) -> Array:
    odds = np.full(len(cards), -_MOST_EVIDENCE)
    pixels = (card.pose[3] * view.plane.pixels_per_mm(card.outline.at) for card in cards)
    if large := [n for n, length in enumerate(pixels) if length >= _SHORTEST]:
        odds[large] = networks.verify(np.stack([view.crop(cards[n].pose, BACK_CROP) for n in large]))
    return odds.clip(-_MOST_EVIDENCE, _MOST_EVIDENCE)
