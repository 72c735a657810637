"""A photo of a player's chips, counted for the host to confirm. It changes nothing, and is then forgotten."""

from collections.abc import Callable
from dataclasses import dataclass

from tableside.app.chips.photo_reader import count_photo
from tableside.app.chips.table_set import NO_NIGHT, TableSet
from tableside.app.loop import TableLoop
from tableside.app.table.photos import Photos
from tableside.errors import TablesideError
from tableside.night.amounts import written
from tableside.night.ledger.chips import worth


@dataclass(frozen=True)
class Count:
    counts: dict[str, int]  # Of each of the night's colours.
    unsure: list[str]  # The colours whose counts are to be checked.
    total: str
    jpeg: bytes  # The photo, with the counts drawn on it.


class ChipPhotos:
    def __init__(self, loop: TableLoop, table_set: TableSet, photos: Photos) -> None:
        self._loop, self._table_set, self._photos = loop, table_set, photos

    def count(self, receive: Callable[[], bytes], name: str) -> Count:
        log, chip_set = self._loop.ask(lambda table: (table.night.log, self._table_set.in_play(table)))
        if not log or not chip_set:
            raise TablesideError(NO_NIGHT)
        with self._photos.one_at_a_time():
            found, jpeg = count_photo(receive(), name, chip_set)
        if not found:
            raise TablesideError(f"{name}: no chips are seen. Take it nearer, with the top of every stack showing.")
        counts = {colour: sum(chips.count for chips in found if chips.colour == colour) for colour in chip_set.names}
        unsure = [colour for colour in counts if any(chips.colour == colour and not chips.sure for chips in found)]
        total = written(worth(counts, log.night.chips), log.night.scale).replace(",", "")
        return Count(counts, unsure, total, jpeg)
