"""What the table's chips are worth, and its blinds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from tableside.poker.money import CENTS, Scale


@dataclass(frozen=True)
class Prices:
    """In whole units of `scale`. Either may be unknown."""

    chips: Mapping[str, int] = field(default_factory=dict)  # By colour, as the host named it.
    blinds: tuple[int, int] | None = None
    scale: Scale = CENTS

    @classmethod
    def typed(cls, blinds: tuple[Decimal, Decimal] | None, chips: Mapping[str, Decimal] | None) -> "Prices":
        scale = Scale.fitting([*(blinds or ()), *(chips or {}).values()])
        values = {colour: scale.units(value) for colour, value in (chips or {}).items()}
        return cls(values, blinds and (scale.units(blinds[0]), scale.units(blinds[1])), scale)

    def as_typed(self) -> dict[str, Any]:
        chips = {colour: Decimal(text) for colour, text in self.scale.texts(self.chips).items()}
        blinds = self.blinds and tuple(Decimal(self.scale.text(blind)) for blind in self.blinds)
        return {"blinds": blinds, "chips": chips or None}

    def worth(self, counts: Iterable[tuple[str, int]]) -> int:
        """0 if one of them has no value."""
        parts = [self._values.get(colour.casefold(), 0) * count for colour, count in counts if count]
        return sum(parts) if all(parts) else 0

    @cached_property
    def _values(self) -> dict[str, int]:
        return {colour.casefold(): value for colour, value in self.chips.items()}
