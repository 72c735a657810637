"""Reading a text file that a user wrote."""

from pathlib import Path

from tableside.errors import TablesideError


def read_text(path: Path, *, most_megabytes: int) -> str:
    most_bytes = most_megabytes * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise TablesideError(f"It cannot be read: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise TablesideError(f"It is larger than the limit of {most_megabytes} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise TablesideError("It is not UTF-8 text. Save it again with UTF-8 as its encoding.") from error
