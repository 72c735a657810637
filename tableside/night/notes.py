"""The house's own lines on its sheet of rules."""

from dataclasses import dataclass

from tableside.poker.errors import Malformed

# As many as fit on the one sheet.
MOST_NOTES = 8
LONGEST_NOTE = 120


@dataclass(frozen=True)
class HouseNotes:
    lines: tuple[str, ...] = ()

    @classmethod
    def typed(cls, text: str) -> "HouseNotes":
        lines = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
        if len(lines) > MOST_NOTES:
            raise Malformed(f"The sheet has room for {MOST_NOTES} notes, and there are {len(lines)}.")
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_NOTE:
                raise Malformed(f"A note has at most {LONGEST_NOTE} characters, and note {number} has {len(line)}.")
        return cls(lines)
