"""Learns a table's set from one chip of each colour."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from tableside.errors import TablesideError
from tableside.vision.chips.colours import plain_colours
from tableside.vision.chips.reader import Counted

_IN_ORDER, _CLEAR = 4.0, 2.0  # Log odds: for a row that is in order of value, and of the best naming over the next.


def one_of_each(seen: Sequence[Counted], names: Sequence[str]) -> list[Counted]:
    """The loose chip for each name. Their colours decide, and where those cannot, their order in the row."""
    loose = [chips for chips in seen if chips.is_loose]
    if len(loose) != len(names):
        found = f"{len(loose)} loose {'chip is' if len(loose) == 1 else 'chips are'} seen"
        raise TablesideError(f"{found}, and there are {len(names)} colours. Lay out one of each, and no others.")
    places = np.array([chips.top.at for chips in loose])
    places -= places.mean()
    along = (places / np.exp(0.5j * np.angle((places**2).sum()))).real
    row = [loose[n] for n in np.argsort(along)]

    fits = np.log(np.array([plain_colours(name) for name in names]) @ np.array([c.look.chances for c in row]).T + 1e-3)
    ways, each = np.array(list(permutations(range(len(row))))), np.arange(len(row))
    scores = fits[each, ways].sum(1) + _IN_ORDER * ((ways == each).all(1) | (ways == each[::-1]).all(1))
    best, *others = np.argsort(-scores)
    if others and scores[best] - scores[others[0]] < _CLEAR:
        raise TablesideError(
            "It is not clear which chip is which. Lay them in a row in order of value, "
            "or give tonight's colours plain names, such as red and blue."
        )
    return [row[n] for n in ways[best]]
