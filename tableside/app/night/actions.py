"""What may be asked of the night."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from tableside.app.inputs import Input
from tableside.app.night.terms import Typed, TypedCash, TypedTournament
from tableside.night.events import Entry
from tableside.night.terms import MOST_COLOURS, MOST_LEVELS, MOST_PLAYERS, SEATS, Kind, Mode
from tableside.poker.engine.stakes import Limit

Minute = Annotated[int, Field(ge=-(10**6), le=10**6)]  # after the time that the game was called for
Amounts = Annotated[dict[Typed, Typed], Field(max_length=MOST_PLAYERS)]  # by name
Names = Annotated[list[Typed], Field(max_length=2 * SEATS)]


class OnStep(Input):
    """The `night_number` and `night_step` of the state that the host was looking at, so that nothing acts twice."""

    night: int | None
    step: int
    let_stand: bool = False
    stacks_seen: Amounts = Field(default_factory=dict)  # A hand changes these, and is no step.


class Start(OnStep):
    action: Literal["start"]
    date: Typed
    time: Typed = "19:00"
    kind: Kind = "friendly"
    mode: Mode = "cards"
    game: Typed = "holdem"
    limit: Limit = "no-limit"
    dealers_choice: bool = False
    currency: Typed = "$"
    names: Names = Field(default_factory=list)  # clockwise, from the first dealer
    draw: bool = False  # for seats, in place of that order
    in_box: bool = False  # buy-ins are paid in cash, and not put on the tab
    cash: TypedCash = Field(default_factory=TypedCash)
    tournament: TypedTournament = Field(default_factory=TypedTournament)


class Terms(OnStep):
    action: Literal["terms"]
    cash: TypedCash | None = None
    tournament: TypedTournament | None = None
    dealers_choice: bool | None = None


class SetMode(OnStep):
    action: Literal["mode"]
    mode: Mode


class Reply(OnStep):
    action: Literal["reply"]
    name: Typed
    early: bool = True


class Buying(OnStep):
    in_box: bool | None = None  # left out, it is as the night began


class Join(Buying):
    action: Literal["join"]
    name: Typed
    seat: int | Literal["by-rule", "second"] = "by-rule"
    buy_in: Typed = ""
    entry: Entry = "post"
    minute: Minute = 0


class MoveSeats(OnStep):
    action: Literal["seat"]
    seats: dict[Typed, int | None] = Field(min_length=1, max_length=2 * SEATS)
    stacks: Amounts = Field(default_factory=dict)


class SeatByRule(OnStep):
    action: Literal["seat-by-rule"]
    minute: Minute = 0
    size: int | None = Field(None, ge=2, le=SEATS)


class DrawSeats(OnStep):
    action: Literal["draw-seats"]


class Count(OnStep):
    action: Literal["count"]
    stacks: Amounts


class ForPlayer(Buying):
    action: Literal["leave", "button", "rebuy", "add-on"]
    name: Typed
    by: Names = Field(default_factory=list)  # for a rebuy


class BuyIn(Buying):
    action: Literal["buy-in"]
    name: Typed
    amount: Typed


class CashOut(OnStep):
    action: Literal["cash-out"]
    name: Typed
    amount: Typed = ""
    counts: dict[Typed, Typed] = Field(default_factory=dict, max_length=MOST_COLOURS)
    from_box: bool = False  # they are paid what they are owed at once, as far as the box has it


class CorrectBuyIn(Buying):
    action: Literal["correct-buy-in"]
    index: int
    amount: Typed


class SideBet(OnStep):
    action: Literal["side-bet"]
    payer: Typed
    payee: Typed
    amount: Typed
    in_chips: bool = False


class Pay(OnStep):
    """A side that is null is the box."""

    action: Literal["pay"]
    payer: Typed | None
    payee: Typed | None
    amount: Typed


class ShareCost(OnStep):
    action: Literal["cost"]
    what: Typed
    payer: Typed | None
    amount: Typed
    among: list[Typed] = Field(max_length=MOST_PLAYERS)


class SettledUp(OnStep):
    action: Literal["settled-up"]


class BombPot(OnStep):
    action: Literal["bomb-pot"]
    boards: int = Field(default=1, ge=0, le=2)


class Rename(OnStep):
    action: Literal["rename"]
    name: Typed
    to: Typed


class SettleGap(OnStep):
    action: Literal["settle-gap"]
    among: Literal["everyone", "winners", "one"]
    name: Typed = ""


class KnockOut(OnStep):
    action: Literal["knock-out"]
    names: Names
    tied: bool = False
    by: Names | Annotated[dict[Typed, Names], Field(max_length=2 * SEATS)] = Field(default_factory=list)


class Agree(OnStep):
    action: Literal["agree"]
    prizes: Amounts
    stacks: Amounts = Field(default_factory=dict)


class SetClock(OnStep):
    action: Literal["clock"]
    running: bool | None = None
    row: int | None = Field(None, ge=0, lt=MOST_LEVELS)
    left_ms: int | None = Field(None, ge=0, le=10**8)


class Close(OnStep):
    action: Literal["close"]
    call_off: bool = False


class Undo(OnStep):
    action: Literal["undo"]
    index: int


# A player may send these for their own seat. Sent twice, they do nothing more.


class Pick(Input):
    action: Literal["pick"]
    game: Typed
    limit: Limit = "no-limit"
    doubled: bool = False


class Away(Input):
    action: Literal["sit-out", "come-back"]
    name: Typed
    entry: Entry = "post"


class Handles(Input):
    action: Literal["handles"]
    name: Typed
    venmo: Typed = ""
    paypal: Typed = ""


class Tick(Input):
    action: Literal["paid"]
    payer: Typed
    payee: Typed
    amount: Typed
    paid: bool = True
    carried: bool = False
    night: int | None = Field(None, ge=1, le=10**9)  # for an earlier one
    step: int | None = None  # tells a repeat from a second transfer of the same amount


class AskForRebuy(Input):
    action: Literal["ask-rebuy"]
    name: Typed
    amount: Typed = ""
    asking: bool = True


_Seating = Reply | Join | MoveSeats | SeatByRule | DrawSeats | Away | ForPlayer | Rename
_Money = Count | BuyIn | CorrectBuyIn | CashOut | SideBet | SettleGap | KnockOut | Agree | Handles | AskForRebuy
Paying = Pay | ShareCost | SettledUp
Change = Terms | SetMode | Pick | BombPot | SetClock | _Seating | _Money | Paying
Action = Start | Undo | Close | Tick | Change
ACTIONS: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="action")])
