"""The corrections that the host may make to a hand that is over."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tableside.app.history.steps import STRUCK_OUT, HandSteps
from tableside.app.inputs import Input
from tableside.app.table.requests import Add, Award, Fix, Fold, Group, Moving, OnCards, Run, correct
from tableside.follow.events import SlotId
from tableside.night.names import clean_name
from tableside.poker.cards.deck import parse_card
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Irregular
from tableside.poker.words import counted, listed
from tableside.referee.hand.editor import MOST_CORRECTIONS, HandEditor
from tableside.referee.hand.events import ByPeople, Moved, PlayEvent
from tableside.referee.hand.play import Play
from tableside.referee.hand.revising import concluded, given

MOST_EDITS = 80


class Give(Input):
    action: Literal["give"]
    seat: str
    name: str


class Strike(Input):
    action: Literal["strike"]
    index: int


class Move(Moving):
    """In place of the move at `index`, or for `insert` just after it. -1 is before the first."""

    action: Literal["change", "insert"]
    index: int


Edit = OnCards | Give | Strike | Move


class Revision(Input):
    revision: int
    edits: list[Annotated[Edit, Field(discriminator="action")]] = Field(default_factory=list, max_length=MOST_EDITS)
    take_back: bool = False  # the last correction, in place of any edits
    save: bool = False


class Unplayable(Impossible):
    """The moves cannot all have been made. Another edit may put that right."""


def revised(play: Play, edits: Sequence[Edit], sign: str) -> tuple[Play, list[str]]:
    """With each change in words. Moves go first and together, since one alone may leave the rest impossible."""
    moves = [edit for edit in edits if isinstance(edit, Strike | Move)]
    placed = _with_moves(play, moves)
    draft = Play(play.opened, tuple(event for event, _ in placed))
    if sum(isinstance(event, ByPeople) for event in draft.events) > MOST_CORRECTIONS:
        raise Impossible(f"A hand takes at most {MOST_CORRECTIONS} moves and corrections.")
    try:
        editor = HandEditor(draft.worked_out())
    except (Impossible, Irregular) as error:
        raise Unplayable(f"A step no longer fits. {error} Change or strike out the steps that follow.") from error
    changes = []
    for edit in edits:
        if isinstance(edit, Strike | Move):
            now = next((n for n, (_, source) in enumerate(placed) if source is edit), None)
            was = _told(play, edit.index, sign) if edit.action != "insert" else None
            new = None if now is None else _told(draft, now, sign)
            changes.append(f"{new} It was: {was}" if new and was else f"Added: {new}" if new else f"Struck out: {was}")
        else:
            changes.append(_on_cards(editor, edit))
    return concluded(editor.play), changes


def _told(play: Play, index: int, sign: str) -> str:
    before = Play(play.opened, play.events[:index])
    return " ".join(HandSteps(play, sign).lines(play.events[index], before, before))


def _with_moves(play: Play, edits: Sequence[Strike | Move]) -> list[tuple[PlayEvent, Move | None]]:
    """Each event, with the edit that made it."""
    replaced = [edit.index for edit in edits if edit.action != "insert"]
    for edit in edits:
        kinds = Moved if edit.action == "change" else STRUCK_OUT
        there = 0 <= edit.index < len(play.events) and isinstance(play.events[edit.index], kinds)
        if not (there or (edit.action == "insert" and -1 <= edit.index < len(play.events))):
            raise Impossible("That step cannot be changed.")
    if len(set(replaced)) < len(replaced):
        raise Impossible("One step is changed twice. Take one of the changes off the list.")

    def placed() -> Iterator[tuple[PlayEvent, Move | None]]:
        for index in range(-1, len(play.events)):
            if index >= 0 and index not in replaced:
                yield play.events[index], None
            here = [edit for edit in edits if isinstance(edit, Move) and edit.index == index]
            yield from ((_moved(play, edit), edit) for edit in sorted(here, key=lambda edit: edit.action == "insert"))

    return list(placed())


def _moved(play: Play, edit: Move) -> Moved:
    family = play.opened.game.family
    if edit.player not in play.cards.situation.dealt_in:
        raise Impossible(f"{edit.player[:40]} was not in this hand.")
    if not play.action.betting and (not family.has_betting or edit.move not in ("pass", "fold", "muck", "buy-up")):
        raise Impossible("No betting was tracked in this hand.")
    before = play.events[: edit.index + 1 if edit.action == "insert" else edit.index]
    street = Play(play.opened, before).action.street
    return Moved(edit.player, edit.move, edit.amount(play), street)


def _on_cards(editor: HandEditor, edit: OnCards | Give) -> str:
    layout = editor.play.cards.layout
    names = {shown.id: shown.name for shown in layout.hands}
    if isinstance(edit, Give):
        name = clean_name(edit.name)
        editor.play = given(editor.play, edit.seat, name).worked_out()
        if name in names.values():
            return f"{names[edit.seat]}'s and {name}'s hands were the other way round."
        return f"The hand was {name}'s, not {names[edit.seat]}'s."
    if isinstance(edit, Add) and editor.play.cards.situation.dealt_in:
        raise Impossible("Tap in the cards at that player's seat.")
    correct(editor, edit)
    match edit:
        case Fix():
            card, fixed = parse_card(edit.card), SlotId.parse(edit.slot)
            was = next((slot.card for slot in layout.slots if slot.id == fixed), None)
            owners = (hand.name for hand in editor.play.cards.layout.hands if any(s.id == fixed for s in hand.slots))
            return f"{next(owners, 'The board')} had {card}{f', not {was}' if was and was != card else ''}."
        case Add():
            return f"{clean_name(edit.name)} showed a hand."
        case Fold():
            return f"{names[edit.seat]}'s hand did not play."
        case Group():
            return "The cards were grouped into hands."
        case Run():
            return f"There {'was' if edit.times == 1 else 'were'} {counted(edit.times, 'board')}."
        case Award():
            result = editor.play.verdict.result
            return f"The host awarded the pot to {listed(list(result.shares if result else ()))}."
