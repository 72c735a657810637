"""Players' names, in any script."""

import unicodedata

from tableside.poker.errors import Malformed

LONGEST_NAME = 24
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji are spelt with them


def clean_name(typed: str) -> str:
    """The name as it is kept: composed, with single spaces, and without characters that hide or reorder text."""
    spaced = " ".join(typed[: 20 * LONGEST_NAME].split())
    shown = "".join(char for char in spaced if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    name = unicodedata.normalize("NFC", " ".join(shown.split()))
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise Malformed(f"A name has 1 to {LONGEST_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """Two names with the same key are one player."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(char for char in folded if char not in _JOINERS).split())
