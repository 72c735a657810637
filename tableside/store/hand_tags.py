"""The tags that a hand's events are stored under. A field that is added needs a default, which older rows take."""

from collections.abc import Mapping

from tableside.follow.events import Alert, Ended, Runs, Seen
from tableside.referee.hand.events import (
    Added,
    AllIn,
    Awarded,
    Chopped,
    Confirmed,
    Dismissed,
    Fixed,
    Grouped,
    Mishap,
    Money,
    Moved,
    MovedOn,
    Named,
    Opened,
    Photographed,
    PotAgreed,
    Recounted,
    StreetDealt,
    TakenOff,
    Unseen,
)
from tableside.referee.hand.revising import Corrected
from tableside.referee.table.journal import Rewound, Withdrawn
from tableside.referee.verdict.result import HandResult

# Never change or reuse a tag.
HAND_CLASSES: Mapping[str, type] = {
    "Opened": Opened,
    "Rewound": Rewound,
    "Withdrawn": Withdrawn,
    "Seen": Seen,
    "Alert": Alert,
    "Ended": Ended,
    "Fixed": Fixed,
    "Added": Added,
    "Folded": TakenOff,
    "Named": Named,
    "Grouped": Grouped,
    "Confirmed": Confirmed,
    "Money": Money,
    "Moved": Moved,
    "Mishap": Mishap,
    "StreetDealt": StreetDealt,
    "AllIn": AllIn,
    "Runs": Runs,
    "Awarded": Awarded,
    "Chopped": Chopped,
    "Dismissed": Dismissed,
    "MovedOn": MovedOn,
    "PotAgreed": PotAgreed,
    "Recounted": Recounted,
    "Unseen": Unseen,
    "Photographed": Photographed,
    "Corrected": Corrected,
    "HandResult": HandResult,
}
