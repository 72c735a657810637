"""How often the real networks are wrong, and by how much.

`python -m benchmarks.noise` measures most of these. They are those of an ordinary table: a real tracker's misses come
together on a few cloths and decks, where it does far worse.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Noise:
    area: float = 0.03  # The spread of a thing's size on the map, as a share of its length.
    dropped_card: float = 0.005  # It is missing from the map for as long as it stays where it is.
    dropped_chip: float = 0.015
    spurious: float = 0.09  # A reach leaves a small patch behind.
    missed_landing: float = 0.12  # Besides those that an arm hides.
    false_landing: float = 0.03  # A back that was only moved is taken to have landed.
    place: float = 1.5  # Millimetres.
    doubtful: float = 0.002  # A face has two likely names.
    unread: float = 0.0005  # A face has none.
    missed_chip: float = 0.02
    surely_wrong: float = 0.005  # Of the counts that are sure.
    sure_stack: float = 0.5  # Of short stacks whose sides show.


NONE = Noise(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1)
