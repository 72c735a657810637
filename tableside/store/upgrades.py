"""Brings an event's stored fields up to date as it is read. The log itself is never rewritten."""

from collections.abc import Callable, Mapping
from typing import Any

from tableside.follow.events import SlotId

Fields = dict[str, Any]


def _seen_2(seen: Fields) -> None:
    seen["layouts"] = seen.pop("spreads")
    for layout in seen["layouts"]:
        for slots in (layout["board"], *(hand["slots"] for hand in layout["hands"])):
            for slot in slots:
                slot["id"] = SlotId.parse(slot["id"])


def _fixed_2(fixed: Fields) -> None:
    fixed["slot"] = SlotId.parse(fixed["slot"])


def _grouped_2(grouped: Fields) -> None:
    grouped["grouping"] = [list(map(SlotId.parse, group)) for group in grouped["grouping"]]


def _settling_2(settling: Fields) -> None:
    settling["past_counts"] = True


# By tag. The first takes version 1 to 2, and so on. Add to the end, and never edit one that has been released.
UPGRADES: Mapping[str, tuple[Callable[[Fields], None], ...]] = {
    "Seen": (_seen_2,),
    "Fixed": (_fixed_2,),
    "Grouped": (_grouped_2,),
    "HandEnded": (_settling_2,),
    "HandReopened": (_settling_2,),
    "HandWithdrawn": (_settling_2,),
}
