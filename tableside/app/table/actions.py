"""What people may ask of the hand on show."""

from itertools import repeat
from typing import Annotated, Literal, assert_never

from pydantic import Field, TypeAdapter

from tableside.app.errors import NotAllowed, Stale
from tableside.app.inputs import HOST, Caller, Input
from tableside.app.loop import Snapshot, TableLoop
from tableside.app.table import pots, requests
from tableside.night.amounts import typed_amount
from tableside.poker.errors import Malformed
from tableside.poker.games.standard import find_game
from tableside.referee.hand.editor import HandEditor
from tableside.referee.table.presses import press
from tableside.referee.table.table import Table
from tableside.signals import MOST_SEATS, Control, Press

_Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]


class _OnHand(Input):
    hand: int
    step: int | None = None


class _OnStep(Input):
    """For an action that must not be done twice."""

    hand: int
    step: int


class _OnSight(_OnHand):
    """For one whose meaning depends on what the host was looking at. It takes `step`, `version` or both."""

    version: int | None = None


class Fix(requests.Fix, _OnHand): ...


class Add(requests.Add, _OnHand): ...


class Fold(requests.Fold, _OnHand): ...


class Group(requests.Group, _OnSight): ...


class Run(requests.Run, _OnHand): ...


class Award(requests.Award, _OnStep): ...


class Move(requests.Moving, _OnStep):
    action: Literal["move"]
    let_stand: bool = False


class Rename(_OnHand):
    action: Literal["rename"]
    seat: str
    name: str


class SetMoney(_OnHand):
    action: Literal["money"]
    pot: str = ""
    paid: dict[str, str] = Field(default_factory=dict, max_length=23)
    chip: str = ""


class Confirm(_OnSight):
    action: Literal["confirm"]


class Undo(_OnSight):
    action: Literal["undo"]


class Mishap(_OnStep):
    action: Literal["mishap"]
    kind: str
    player: str = ""
    amounts: list[str] = Field(default_factory=list, max_length=2)
    let_stand: bool = False


class Answer(_OnHand):
    action: Literal["answer"]
    prompt: str
    choice: int | None = None
    to: str = ""


class Skip(_OnStep):
    action: Literal["skip"]


class Chop(_OnStep):
    action: Literal["chop"]


class Dismiss(_OnStep):
    action: Literal["dismiss"]


class Street(_OnStep):
    action: Literal["street"]


class AllIn(_OnHand):
    action: Literal["all-in"]


class SetGame(_OnHand):
    action: Literal["game"]
    game: str


class Next(_OnHand):
    action: Literal["next"]


class Button(_OnStep):
    action: Literal["button"]
    seat: _Seat


class Push(_OnStep):
    """The panel on the screen."""

    action: Literal["press"]
    control: Control
    seat: _Seat | None = None
    held: bool = False


_OnPot = Run | Award | Chop
Correction = Fix | Add | Fold | Rename | SetMoney | Group | Confirm | Move | Mishap | Street | AllIn | _OnPot | Dismiss
Action = Correction | Undo | SetGame | Next | Skip | Answer | Button | Push
ACTIONS: TypeAdapter[Action] = TypeAdapter(
    Annotated[Action, Field(discriminator="action")], config={"defer_build": True}
)


def check_hand(asked: int, now: int) -> None:
    if asked != now:
        raise Stale(f"That was for hand {asked}, and the table is on hand {now}. Nothing was changed.")


def perform(loop: TableLoop, action: Action, who: Caller = HOST) -> Snapshot:
    version = action.version if isinstance(action, _OnSight) else None
    if isinstance(action, _OnSight) and (version, action.step) == (None, None):
        raise Malformed("version: give it, or step, from the state that you were looking at.")

    def work(table: Table) -> None:
        if not who.host and not _is_their_own(table, action, who.player or ""):
            raise NotAllowed("A player's phone acts only for its own seat. Ask the host.")
        check_hand(action.hand, table.play.number)
        if version not in (None, loop.snapshot.version) or action.step not in (None, table.state.step):
            raise Stale("The table changed just then, so nothing was done. Look again.")
        _apply(table, action)

    return loop.change(work)


def _is_their_own(table: Table, action: Action, player: str) -> bool:
    play = table.play
    seat = play.deal.seats.get(player) if play.deal and play.opened.night is not None else None
    if seat is None:
        return False
    match action:
        case Move():
            return action.player == player and not action.let_stand
        case Fix():
            # Only the host overrules the camera, or changes a result.
            slots = zip(table.play.cards.slots_of(player), play.opened.game.face_down or repeat(False), strict=False)
            mine = (
                slot
                for slot, down in slots
                if (slot.fixed or not slot.is_face_up) and (play.action.may_show or not down)
            )
            return not play.is_over and any(str(slot.id) == action.slot for slot in mine)
        case Answer():
            return any((prompt.id, prompt.player) == (action.prompt, player) for prompt in table.prompts)
        case Push():
            return action.control == "seat" and action.seat == seat
        case Next():
            return play.is_over or (seat == play.button and play.mode != "full")
        case Chop():
            return player in play.cards.situation.live
        case Street():
            return seat == play.button
    return False


def _apply(table: Table, action: Action) -> None:
    match action:
        case SetGame():
            game = find_game(action.game, variants=table.state.games)
            # A change of game makes the camera start the hand again, which a repeat must not.
            if game.name != table.play.cards.game.name:
                table.set_game(game)
        case Next():
            table.next_hand()
        case Skip():
            table.skip_hand()
        case Answer():
            to = typed_amount(action.to, pots.scale_of(table.play)) if action.to.strip() else None
            table.answer(action.prompt, action.choice, to=to)
        case Button():
            table.move_button(action.seat)
        case Push():
            press(table, Press(action.control, action.seat, action.held))
        case Undo():
            table.undo()
        case _:
            _correct(table.edit, action)


def _correct(hand: HandEditor, action: Correction) -> None:
    match action:
        case Fix() | Add() | Fold() | Group() | Run() | Award():
            requests.correct(hand, action)
        case Rename():
            hand.rename(action.seat, action.name)
        case SetMoney():
            hand.set_money(pot=action.pot, paid=action.paid, chip=action.chip)
        case Confirm():
            hand.confirm()
        case Move():
            hand.move(action.player, action.move, action.amount(hand.play), stands=action.let_stand)
        case Mishap():
            amounts = [typed_amount(text, pots.scale_of(hand.play)) for text in action.amounts]
            hand.mishap(action.kind, action.player, amounts, stands=action.let_stand)
        case Chop():
            hand.chop()
        case Dismiss():
            hand.dismiss()
        case Street():
            hand.deal_street()
        case AllIn():
            hand.call_all_in()
        case _:
            assert_never(action)
