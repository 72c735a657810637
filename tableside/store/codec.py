"""Events as they are stored: a tag, a version, and the fields as JSON. No name in the code need match a tag."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from tableside.marks import Marks
from tableside.night import events as night
from tableside.night.notes import HouseNotes
from tableside.night.results import Results
from tableside.night.season.league import PointsChosen
from tableside.night.season.seasons import Imported, Merged, Struck
from tableside.night.season.snacks import SnacksBrought
from tableside.poker.games.game import Game
from tableside.referee.hand.events import Opened
from tableside.referee.table.night_log import Done, Undone
from tableside.store.hand_tags import HAND_CLASSES
from tableside.store.schema import Damaged
from tableside.store.upgrades import UPGRADES

# Never change or reuse a tag.
CLASSES: Mapping[str, type] = {
    **HAND_CLASSES,
    # Of a night.
    "Started": night.Started,
    "TermsChanged": night.TermsChanged,
    "ModeChanged": night.ModeChanged,
    "GamePicked": night.GamePicked,
    "Closed": night.Closed,
    "Replied": night.Replied,
    "Joined": night.Joined,
    "Seated": night.Seated,
    "SatOut": night.SatOut,
    "CameBack": night.CameBack,
    "Left": night.Left,
    "Counted": night.Counted,
    "BoughtIn": night.BoughtIn,
    "CashedOut": night.CashedOut,
    "GapSettled": night.GapSettled,
    "ClockSet": night.ClockSet,
    "Rebought": night.Rebought,
    "KnockedOut": night.KnockedOut,
    "PrizesAgreed": night.PrizesAgreed,
    "HandBegan": night.HandBegan,
    "HandEnded": night.HandEnded,
    "HandReopened": night.HandReopened,
    "HandWithdrawn": night.HandWithdrawn,
    "ButtonMoved": night.ButtonMoved,
    "BombPotCalled": night.BombPotCalled,
    "SideBetPaid": night.SideBetPaid,
    "BuyInCorrected": night.BuyInCorrected,
    "Renamed": night.Renamed,
    "HandlesGiven": night.HandlesGiven,
    "TransferTicked": night.TransferTicked,
    "Paid": night.Paid,
    "CostShared": night.CostShared,
    "DebtBrought": night.DebtBrought,
    "RebuyAsked": night.RebuyAsked,
    "Undone": Undone,
    "Done": Done,
    # Of the season, the house and the camera.
    "Results": Results,
    "SnacksBrought": SnacksBrought,
    "Imported": Imported,
    "Merged": Merged,
    "PointsChosen": PointsChosen,
    "Struck": Struck,
    "HouseNotes": HouseNotes,
    "Plan": Marks,
}
TAGS = {each: tag for tag, each in CLASSES.items()}


def encode(event: object) -> tuple[str, int, str, str | None]:
    """Its tag, version and fields. The rules of a hand's game go apart, since thousands of hands will share them."""
    tag = TAGS[type(event)]
    version = 1 + len(UPGRADES.get(tag, ()))
    if isinstance(event, Opened):
        return tag, version, _dump(event, without="game"), _dump_game(event.game)
    return tag, version, _dump(event), None


def decode(tag: str, version: int, body: str, game: str | None) -> Any:
    try:
        whole = f'{{"game":{game},{body[1:]}' if game else body
        for upgrade in UPGRADES.get(tag, ())[version - 1 :]:
            upgrade(fields := json.loads(whole))
            whole = json.dumps(fields)
        return _adapter(CLASSES[tag]).validate_json(f"[{whole}]")[0]
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(f"An event of kind {str(tag)[:40]!r} cannot be read.") from error


@lru_cache(64)
def _dump_game(game: Game) -> str:
    return _dump(game)


def _dump(value: object, *, without: str = "") -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json((value,), exclude={0: {without}})[1:-1].decode()


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    # A dataclass takes no configuration of its own, but inherits that of a tuple around it.
    config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)  # type: ignore[valid-type]
