"""TOML from users: hand histories and settings."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from tableside.poker.errors import Malformed

# tomllib takes time and memory by the square of a dotted key's length.
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{0,200}+"|'[^'\n]{0,200}+')[ \t]*+){64}"""
_TOO_DEEP = "It is nested too deeply."


def parse_toml(text: str, first_line: int = 1) -> dict[str, Any]:
    """Floats come back as `Decimal`, so 0.10 is exact."""
    if re.search(_DEEP_KEY, text):
        raise Malformed(_TOO_DEEP)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        cause = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise Malformed(f"It is not valid TOML: {cause}.") from None
    except (ValueError, ArithmeticError):
        raise Malformed("It holds a number that is far too large.") from None
