"""How often the real networks are wrong, and by how much. These are estimates."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Noise:
    area: float = 0.05  # The spread of a thing's size on the map, as a share of its length.
    dropped: float = 0.004  # A card or chip is missing from the map for as long as it stays where it is.
    spurious: float = 0.01  # A reach leaves a small patch behind.
    place: float = 1.5  # Millimetres.
    doubtful: float = 0.01  # A face has two likely names.
    unread: float = 0.002  # A face has none.
    missed_landing: float = 0.02
    false_landing: float = 0.05  # A back that was only moved is taken to have landed.
    missed_chip: float = 0.02
    sure_stack: float = 0.5  # Of short stacks whose sides show.
    surely_wrong: float = 0.005  # Of the counts that are sure.


NONE = Noise(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0)
