"""The colours in play, and which of them a chip is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tableside.vision.chips.crops import COLOURS
from tableside.vision.chips.faces import unlikeness
from tableside.vision.detect.poses import Array

_STRANGER = 0.005  # The weight of a colour that is not in play, beside one that is.
_BY_THE_FACE, _ANOTHER_FACE = 8.0, 2.5  # Log odds for each unit of unlikeness, and the most that means anything.
_TOLD_APART = 0.98


class Look(NamedTuple):
    chances: tuple[float, ...]  # Of each of `COLOURS`.
    face: bytes


@dataclass(frozen=True)
class ChipSet:
    """The names are the host's own. Until each has a look, it is known by the plain colour in its name."""

    names: tuple[str, ...] = COLOURS
    looks: tuple[Look, ...] = ()

    @classmethod
    def named(cls, names: Iterable[str]) -> "ChipSet":
        return cls(tuple(names) or COLOURS)

    def chances(self, plain: Array, face: bytes = b"") -> Array:
        """Of each name, from the chances of the plain colours. What they lack of one is the chance that it is none."""
        if self.looks:
            weights = (np.sqrt(plain) @ np.sqrt([look.chances for look in self.looks]).T) ** 2
            if face:
                unlike = np.minimum(unlikeness(face, [look.face for look in self.looks]), _ANOTHER_FACE)
                weights = weights * np.exp(_BY_THE_FACE * (unlike.min() - unlike))
        else:
            # A name such as "teal" may be any chip at all, so none is sure beside it.
            weights = plain @ np.array([plain_colours(name) for name in self.names]).T
        total = weights.sum(-1, keepdims=True)
        return np.asarray(weights / (total + _STRANGER * np.maximum(1 - total, 0)))

    def alike(self) -> list[tuple[str, str]]:
        """The pairs of learnt colours that would be taken for each other."""
        chances = [self.chances(np.array(look.chances), look.face) for look in self.looks]
        return [
            (self.names[one], self.names[other])
            for one, other in combinations(range(len(chances)), 2)
            if max(chances[one][other], chances[other][one]) > 1 - _TOLD_APART
        ]


@lru_cache
def plain_colours(name: str) -> list[float]:
    """How well each plain colour fits a name."""
    words = re.findall("[a-z]+", name.casefold().replace("gray", "grey"))
    fits = [float(any(word.endswith(colour) for word in words)) for colour in COLOURS]
    return fits if any(fits) else [0.3] * len(COLOURS)
