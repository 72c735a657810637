"""Where a JPEG starts and ends, among other bytes."""

import re
from collections.abc import Iterable, Iterator

START, END = b"\xff\xd8\xff", b"\xff\xd9"
# Bytes that decode as some pixels or other, also after each restart marker.
FILLER = b"".join(bytes([*range(255), 0xFF, 0xD0 + n % 8]) for n in range(9))

_START_OF_SCAN = 0xDA
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7]")  # Only escapes and restart markers belong among the pixels.


class Endless(ValueError):
    pass


def split(pieces: Iterable[bytes], most_bytes: int) -> Iterator[bytes]:
    """The JPEGs in a stream. Whatever lies between them is passed over, since every camera writes that differently."""
    buffer, searched = bytearray(), 0
    for piece in pieces:
        buffer += piece
        while (start := buffer.find(START)) >= 0:
            if (end := buffer.find(END, max(_pixels_start(buffer, start), searched))) < 0:
                break
            yield bytes(buffer[start : end + len(END)])
            del buffer[: end + len(END)]
            searched = 0
        if len(buffer) > most_bytes:
            raise Endless
        searched = len(buffer) - 1


def first_scan(data: bytes) -> bytes:
    """Up to the first marker after the pixels, which in a sound baseline JPEG is the end marker."""
    marker = _MARKER.search(data, _pixels_start(data, 0))
    return data[: marker.start()] if marker else data


def _pixels_start(data: bytes | bytearray, start: int) -> int:
    """Past the headers, which may hold a thumbnail with an end marker of its own."""
    at, kind = start + 2, 0
    while kind != _START_OF_SCAN and at + 4 <= len(data) and data[at] == 0xFF:
        kind = data[at + 1]
        at += 1 if kind == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    return at
