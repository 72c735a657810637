"""What the table writes down, and how it is read back. The log only grows: taking something back is an entry too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from tableside.referee.hand.events import Opened, PlayEvent
from tableside.referee.hand.play import Play
from tableside.referee.table.night_log import NightLog

Stream = Literal["hand", "result", "night", "table", "season", "correction", "notes", "request"]


@dataclass(frozen=True, slots=True)
class Entry:
    stream: Stream
    number: int  # Of the hand or the night.
    event: Any


@dataclass(frozen=True, slots=True)
class Rewound:
    """Only the hand's first events hold. Any that still stand are written again."""

    keep: int


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The hand was opened by mistake, and the one before is back on show."""


HandRecord = Opened | Rewound | Withdrawn | PlayEvent


def hand_entries(before: Play | None, after: Play) -> Iterator[Entry]:
    """The entries that turn `before` into `after`, which is the same hand or a new one."""
    number = after.opened.number
    same = before is not None and before.opened.number == number
    old = before.events if before and same else ()
    if not before or before.opened != after.opened:
        yield Entry("hand", number, after.opened)
    keep = next((n for n, event in enumerate(old) if after.events[n : n + 1] != (event,)), len(old))
    if keep < len(old):
        yield Entry("hand", number, Rewound(keep))
    yield from (Entry("hand", number, event) for event in after.events[keep:])


def night_entries(before: NightLog | None, after: NightLog | None) -> Iterator[Entry]:
    """Likewise for a night, with its results for the season if those have changed."""
    if not after or after is before:
        return
    before = before if before and before.number == after.number else None
    yield from (
        Entry("night", after.number, record) for record in after.records[len(before.records) if before else 0 :]
    )
    if after.results != before.results if before else after.results.nets:
        yield Entry("season", after.number, after.results)


def read_back(records: Iterable[HandRecord]) -> Play | None:
    opened: Opened | None = None
    events: list[PlayEvent] = []
    for record in records:
        match record:
            case Opened():
                opened = record
            case Rewound():
                del events[record.keep :]
            case Withdrawn():
                opened, events = None, []
            case _:
                events.append(record)
    return Play(opened, tuple(events)) if opened else None
