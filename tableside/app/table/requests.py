"""What may be asked of any hand, be it the one on show or one in the history."""

from typing import Literal

from pydantic import Field

from tableside.app.inputs import Input
from tableside.app.table import pots
from tableside.follow.events import SlotId
from tableside.night.amounts import typed_amount
from tableside.poker.cards.deck import parse_card
from tableside.referee.hand.editor import HandEditor
from tableside.referee.hand.events import MoveName
from tableside.referee.hand.play import Play


class Fix(Input):
    action: Literal["fix"]
    slot: str
    card: str


class Add(Input):
    action: Literal["add"]
    name: str


class Fold(Input):
    action: Literal["fold"]
    seat: str


class Group(Input):
    action: Literal["group"]
    choice: int


class Run(Input):
    action: Literal["run"]
    times: int = 2
    street: str = ""


class Award(Input):
    action: Literal["award"]
    winners: list[str] = Field(default_factory=list, max_length=23)
    amounts: dict[str, str] = Field(default_factory=dict, max_length=23)


class Moving(Input):
    player: str
    move: MoveName
    to: str = ""
    cards: int = Field(default=0, ge=0, le=7)

    def amount(self, play: Play) -> int:
        if self.move == "bet" or (self.move == "straddle" and self.to.strip()):
            return typed_amount(self.to, pots.scale_of(play))
        return self.cards if self.move == "draw" else 0


OnCards = Fix | Add | Fold | Group | Run | Award


def correct(hand: HandEditor, asked: OnCards) -> None:
    match asked:
        case Fix():
            card = parse_card(asked.card)
            hand.fix(SlotId.parse(asked.slot), card)
        case Add():
            hand.add_hand(asked.name)
        case Fold():
            hand.fold(asked.seat)
        case Group():
            hand.choose_grouping(asked.choice)
        case Run():
            pots.run(hand, asked.times, asked.street)
        case Award():
            pots.award(hand, asked.winners, asked.amounts)
