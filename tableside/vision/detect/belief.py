"""One belief for each card: face, back or nothing, and which card.

Each piece of evidence adds its weight to a sum of log odds. `python -m models.train.calibrate` fits the weights.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tableside.errors import TablesideError
from tableside.poker.cards.deck import JOKER, Card, deck
from tableside.vision.detect.candidates import Candidate
from tableside.vision.detect.poses import Array
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH
from tableside.vision.scene import Sighting
from tableside.vision.thresholds import (
    BELIEVED,
    BLURRED_PICTURE,
    POSSIBLE,
    SECOND_COPY,
    SIZE_TOLERANCE,
    SURE,
    WRONG_SIZE,
)

DECK = deck(jokers=1)
# A court whose indexes are lost in glare looks much like a joker, so a picture alone is never sure.
_UNMARKED_JOKER = 0.8 * SURE


@dataclass(frozen=True)
class Context:
    """What the rest of the table says."""

    support: float  # How many cards agree on the plane.
    index_length: float  # The deck's.
    pixels_per_mm: float
    doubt: float = 0  # The share of its indexes' names that is in doubt.


@dataclass(frozen=True, eq=False)
class Belief:
    candidate: Candidate
    context: Context
    sighting: Sighting
    evidence: Mapping[str, float]  # That it is a card.
    names: Mapping[str, Array]  # For each card of the deck.


class Weights:
    """For the evidence of a face that has an `index`, of a `face` and a `back` that have none, and of a `name`."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise TablesideError(f"The file {path} is missing. Install tableside again.")
        self.tables: dict[str, dict[str, float]] = json.loads(path.read_bytes())

    def weigh(self, candidates: Sequence[Candidate], context: Context) -> Iterator[Belief]:
        """Strongest first, since a weak candidate is held against the cards that are believed already."""
        believed: list[Belief] = []
        for candidate in sorted(candidates, key=_strength, reverse=True):
            yield (belief := (self._read if candidate.corners else self._outlined)(candidate, context, believed))
            if belief.sighting.presence >= BELIEVED:
                believed.append(belief)

    def _read(self, candidate: Candidate, context: Context, believed: list[Belief]) -> Belief:
        names = _name_evidence(candidate, context)
        odds = sum((self.tables["name"].get(key, 0) * names[key] for key in names), np.zeros(len(DECK)))
        chances = _softmax(odds / (1 + BLURRED_PICTURE * context.doubt))
        order = np.argsort(-chances)[: (chances > POSSIBLE * SECOND_COPY).sum()]
        guesses = tuple(zip((DECK[n] for n in order), chances[order].tolist(), strict=True))
        evidence = _of_its_outline(candidate, context, believed) | _of_its_indexes(
            candidate, context, believed, guesses[0][0]
        )
        _, presence = self._chances(evidence, "index")
        seen = Sighting(candidate.outline, True, guesses, presence, candidate.indexes[0].outline, candidate.whole)
        if (face := self._chances(evidence, "face", "back")[1]) > max(presence, BELIEVED):
            # The index may be a smudge, and the card still be there.
            seen = replace(seen, presence=face, guesses=tuple((card, p * presence / face) for card, p in guesses))
        return Belief(candidate, context, seen, evidence, names)

    def _outlined(self, candidate: Candidate, context: Context, believed: list[Belief]) -> Belief:
        evidence, joker = _of_its_outline(candidate, context, believed), float(candidate.inspection.pips[-1])
        nothing, face, back = self._chances(evidence, "face", "back")
        guesses = ((JOKER, joker * _UNMARKED_JOKER),) if face > back and joker > 0.5 else ()
        seen = Sighting(candidate.outline, face > back, guesses, 1 - nothing)
        too_far_out = max(abs(math.log(candidate.inspection.pose[3] / CARD_LENGTH)) - SIZE_TOLERANCE, 0)
        seen = seen.given(WRONG_SIZE * 100 * too_far_out * evidence["other cards agree on the size"] / 3)
        return Belief(candidate, context, seen, evidence, {})

    def _chances(self, evidence: Mapping[str, float], *kinds: str) -> list[float]:
        """Of nothing, and of each kind."""
        odds = [sum(self.tables[kind].get(key, 0) * evidence[key] for key in evidence) for kind in kinds]
        return list(_softmax(np.array([0, *odds])).tolist())


def _strength(candidate: Candidate) -> tuple[float, float]:
    seen = candidate.inspection
    return sum(index.clarity * (1 - index.joker / 2) for index in candidate.indexes), sum(
        seen.heats
    ) + seen.face + seen.back


def _of_its_outline(candidate: Candidate, context: Context, believed: list[Belief]) -> dict[str, float]:
    seen, outline, near = candidate.inspection, candidate.outline, _near(candidate, believed)
    backs = [other.candidate.inspection for other in believed if not other.sighting.face_up]
    unlike = min((_contrast(seen.colours[0], back.colours[0]) for back in backs), default=1)
    misshapen = math.hypot(math.log(seen.pose[3] / CARD_LENGTH), *seen.distortion)
    beside_a_face, beside_a_back = (
        _nearness(candidate, [other for other in near if other.sighting.face_up == side], CARD_WIDTH * 0.6)
        for side in (True, False)
    )
    return {
        "prior": 1,
        "outlined as a back": _odds(seen.heats[0], -2, 3) + 2,
        "outlined as a face": _odds(seen.heats[1], -2, 3) + 2,
        "looks like a back": _odds(seen.back, -5, 6),
        # In a pile, the inspector may be looking at another card.
        "looks like a back, and is alone": _odds(seen.back, -5, 6) * (1 - max(beside_a_face, beside_a_back)),
        "looks like a face": _odds(seen.face, -5, 6),
        # A box that is printed on a mat does not.
        "stands out from the cloth": math.log1p(100 * min(_contrast(*seen.colours), 0.2)),
        "has the colour of another back, and is alone": math.exp(-unlike / 0.05) * (1 - beside_a_back),
        "wrong size or shape": min(max(misshapen - 0.08, 0), 0.3) * 10,
        "other cards agree on the size": min(max(context.support - 1, 0), 3),
        "where another card is": _nearness(candidate, near, CARD_WIDTH / 6),
        "beside a face": beside_a_face,
        "beside a back": beside_a_back,
        "across another card": max(
            (
                abs(math.sin(outline.turn - other.sighting.outline.turn))
                for other in near
                if other.sighting.outline.holds(outline.at)
            ),
            default=0,
        ),
    }


def _of_its_indexes(candidate: Candidate, context: Context, believed: list[Belief], name: Card) -> dict[str, float]:
    (first, *others), near = candidate.indexes, _near(candidate, believed)
    pips, resized = candidate.inspection.pips, abs(math.log(first.outline.length / context.index_length))
    holders = (o for o in near if o.sighting.whole and o.sighting.outline.holds(first.outline.at, -7))
    return {
        "first index": _odds(first.presence, -2, 7),
        "its name is clear": _odds(float(first.chances.max()), -2, 5),
        "other indexes": sum(_odds(index.presence, -1, 4) + 1 for index in others[:2]),
        "a joker's mark": first.joker,
        "the pips agree": candidate.inspection.face * float(pips @ first.chances),
        "the pips are a joker's too": candidate.inspection.face * float(pips[-1]) * first.joker,
        "index of the wrong size": min(max(resized - 0.1, 0), 0.5) * 10 * (1 - first.joker),
        # A card may show both its ends and still lie under this one. It then looks less like a face.
        "index within a whole card": max((other.candidate.inspection.face for other in holders), default=0),
        "beside its twin": any(other.sighting.card == name for other in near) and not candidate.whole,
    }


def _name_evidence(candidate: Candidate, context: Context) -> dict[str, Array]:
    first, *others = (np.log(i.presence * i.chances + (1.003 - i.presence) / len(DECK)) for i in candidate.indexes)
    seen = candidate.inspection
    pips = np.log(seen.face * seen.pips + (1.05 - seen.face) / len(DECK))
    return {
        "first index": first,
        "first index, if small": first * max(1 - candidate.indexes[0].outline.length * context.pixels_per_mm / 24, 0),
        # Corners share a typeface and a light, so their errors are alike: several count for less than their number.
        "other indexes": sum(others, np.zeros(len(DECK))) / math.sqrt(len(others) or 1),
        "the mean of the indexes": np.log(np.exp([first, *others]).mean(0)),
        "pips": pips,
        # In a fan, the pips in view may be the next card's.
        "pips, if outlined": pips * seen.heats[1],
        "pips, if whole": pips if candidate.whole else np.zeros(len(DECK)),
    }


def _near(candidate: Candidate, others: list[Belief]) -> list[Belief]:
    return [other for other in others if other.sighting.outline.distance(candidate.outline) < CARD_LENGTH]


def _contrast(one: Array, other: Array) -> float:
    """How far apart two colours are, as a share of their brightness."""
    return float(np.abs(one - other).sum() / (one + other + 16).sum())


def _nearness(candidate: Candidate, others: list[Belief], spread: float) -> float:
    apart = min((candidate.outline.distance(other.sighting.outline) for other in others), default=math.inf)
    return math.exp(-((apart / spread) ** 2) / 2)


def _odds(chance: float, least: float, most: float) -> float:
    """Log odds, within bounds. A network is never as right as it is sure."""
    return min(max(math.log((chance + 1e-9) / (1 + 1e-6 - chance)), least), most)


def _softmax(odds: Array) -> Array:
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum())
