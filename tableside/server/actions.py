"""What the host may ask of the table: the bodies of `POST /api/actions`."""

from typing import Annotated, Literal, assert_never

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from tableside.errors import TablesideError
from tableside.poker.cards import parse_card
from tableside.poker.errors import Malformed
from tableside.poker.words import listed
from tableside.referee.table import Table
from tableside.server.loop import Snapshot, TableLoop


class Stale(TablesideError):
    """The request was made for a table that has since moved on."""


class _OnHand(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)
    hand: int


class _OnVersion(_OnHand):
    """For an action whose meaning depends on exactly what the host was looking at."""

    version: int


class Fix(_OnHand):
    action: Literal["fix"]
    slot: str
    card: str


class Add(_OnHand):
    action: Literal["add"]
    name: str


class Fold(_OnHand):
    action: Literal["fold"]
    seat: str


class Rename(_OnHand):
    action: Literal["rename"]
    seat: str
    name: str


class SetMoney(_OnHand):
    action: Literal["money"]
    pot: str = ""
    paid: dict[str, str] = Field(default_factory=dict, max_length=23)
    chip: str = ""


class SetGame(_OnHand):
    action: Literal["game"]
    game: str


class Next(_OnHand):
    action: Literal["next"]


class Group(_OnVersion):
    action: Literal["group"]
    choice: int


class Confirm(_OnVersion):
    action: Literal["confirm"]


class Undo(_OnVersion):
    action: Literal["undo"]


Action = Fix | Add | Fold | Rename | SetMoney | SetGame | Next | Group | Confirm | Undo
_ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="action")])


def parse_action(body: bytes) -> Action:
    try:
        return _ACTIONS.validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) or "The request"
        raise Malformed(f"{field}: {first['msg']}.") from error


def check_hand(asked: int, now: int) -> None:
    if asked != now:
        raise Stale(f"That was for hand {asked}, and the table is on hand {now}. Nothing was changed.")


def perform(loop: TableLoop, action: Action) -> Snapshot:
    def work(table: Table) -> None:
        check_hand(action.hand, table.hand.number)
        if isinstance(action, _OnVersion) and action.version != loop.snapshot.version:
            raise Stale("The table changed just then, so nothing was done. Look again.")
        _apply(loop, table, action)

    return loop.change(work)


def _apply(loop: TableLoop, table: Table, action: Action) -> None:
    match action:
        case Fix():
            card = parse_card(action.card)
            # A repeat would be one more correction to undo.
            if table.hand.fixes.get(action.slot) != card:
                table.fix(action.slot, card)
        case Add():
            table.add_hand(action.name)
        case Fold():
            table.fold(action.seat)
        case Rename():
            table.rename(action.seat, action.name)
        case SetMoney():
            table.set_money(pot=action.pot, paid=action.paid, chip=action.chip)
        case SetGame():
            games = {game.name: game for game in (table.hand.game, *loop.games)}
            if action.game not in games:
                raise Malformed(f"{action.game[:40]!r} is not a game here. Pick {listed(sorted(games), 'or')}.")
            # A change of game makes the camera start the hand again, which a repeat must not.
            if action.game != table.hand.game.name:
                table.set_game(games[action.game])
        case Next():
            table.next_hand()
        case Group():
            table.choose_grouping(action.choice)
        case Confirm():
            table.confirm()
        case Undo():
            table.undo()
        case _:
            assert_never(action)
