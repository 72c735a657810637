"""A hand at one moment. Every value is frozen, and each rule makes a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tableside.poker.cards.deck import Cards, MaybeCards
from tableside.poker.engine.events import Event, PlayerEvent
from tableside.poker.engine.stakes import Post, Setup, Stakes
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game, Street
from tableside.poker.games.house import HouseRules
from tableside.poker.rulings.ruling import Irregular, Rule, Ruling
from tableside.poker.showdown.winners import Showdown

Phase = Literal["dealing", "betting", "showdown", "over"]
TaskKind = Literal["deal", "replace", "board", "throw-away", "discard", "offer", "roll", "buy-up", "place"]


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    stack: int  # behind, without this hand's winnings
    has_money: bool = True  # with none, nobody runs out
    bet: int = 0  # in this round
    paid: int = 0  # in this hand, with `bet` and the ante
    dead_money: int = 0
    faced: int | None = None  # the bet to match when the player last acted in this round
    down: MaybeCards = ()
    up: MaybeCards = ()
    status: Literal["live", "folded", "mucked"] = "live"  # a mucked hand reached the showdown
    tabled: bool = False
    claim: Cards | None = None  # what plays of a hand that is not shown whole: nothing, to play the board
    may_declare_all_in: bool = False
    declared_all_in: bool = False

    @property
    def cards(self) -> MaybeCards:
        return self.down + self.up

    @property
    def is_live(self) -> bool:
        return self.status == "live"

    @property
    def can_bet(self) -> bool:
        return self.status == "live" and (self.stack > 0 or not self.has_money) and not self.declared_all_in

    @property
    def reach(self) -> int:
        """The most that the player could have in front of them this round."""
        return self.bet + self.stack if self.can_bet else self.bet

    @property
    def is_face_up(self) -> bool:
        return self.tabled and None not in self.cards

    @property
    def has_shown(self) -> bool:
        return self.is_face_up or self.claim is not None


@dataclass(frozen=True, slots=True)
class Round:
    queue: tuple[str, ...] = ()  # still to act, in order
    openers: tuple[str, ...] = ()  # any of these may start, since some up cards are unknown
    bet: int = 0  # to match
    full: int = 0  # the last bet or raise that counted as a full one
    step: int = 0  # the least raise
    raises: int = 0
    capped: bool = False
    bring_in: int = 0  # due from the first to act, until somebody acts
    completing: bool = False  # the bet is still a bring-in
    raised: bool = False  # by any amount
    started: bool = False
    bound_to_raise: str | None = None


@dataclass(frozen=True, slots=True)
class Task:
    """One step of dealing a street."""

    kind: TaskKind
    player: str = ""
    down: int = 0
    up: int = 0
    offered: bool = False  # the player may refuse this card


@dataclass(frozen=True, slots=True)
class Stub:
    """The cards that nobody holds, counted."""

    left: int
    muck: int = 0
    burned: int = 0
    gone: Cards = ()  # known to be in neither a hand nor the stub
    set_aside: Cards = ()  # out of play until the next shuffle
    burn_changes: Mapping[int, int] = field(default_factory=dict)  # by street, after a dealing error
    shuffle_before: frozenset[int] = frozenset()  # streets
    reshuffled: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    payouts: Mapping[str, int]  # added to each stack
    showdown: Showdown | None = None  # the pots and their winners, with no hands if none was shown
    void: bool = False  # every chip went back, and the button stays


@dataclass(frozen=True, slots=True)
class LastAction:
    action: PlayerEvent
    before: "Hand" = field(compare=False, repr=False)
    spoken: bool = False
    motions: tuple[tuple[int, ...], ...] = ()  # so far, of an announced raise that may take more


@dataclass(frozen=True, slots=True)
class Hand:
    setup: Setup
    seats: tuple[Seat, ...]  # clockwise from the button's left
    stub: Stub
    posts: tuple[Post, ...] = ()
    phase: Phase = "dealing"
    street_index: int = 0
    tasks: tuple[Task, ...] = ()
    round: Round = Round()
    board: MaybeCards = ()
    other_boards: tuple[Cards, ...] = ()  # the cards that are each one's own
    returned: Mapping[str, int] = field(default_factory=dict)  # bets that nobody called, already back in the stacks
    aggressor: str | None = None  # in the last round that had any action
    acted: frozenset[str] = frozenset()
    gave_up: tuple[str, ...] = ()  # in order
    slips: tuple[Rule, ...] = ()  # exposed, boxed and extra cards of the first deal
    result: Result | None = None

    events: tuple[Event, ...] = ()  # as given
    actions: tuple[Event, ...] = ()  # as they count, for a hand history
    rulings: tuple[Ruling, ...] = ()

    last: LastAction | None = None  # until anything else happens
    before_street: "Hand | None" = field(default=None, compare=False, repr=False)  # for the street dealt last
    letting_stand: bool = False  # only while such an event is being applied

    @property
    def game(self) -> Game:
        return self.setup.game

    @property
    def rules(self) -> HouseRules:
        return self.setup.game.rules

    @property
    def stakes(self) -> Stakes:
        return self.setup.limits

    @property
    def street(self) -> Street:
        return self.game.streets[self.street_index]

    @property
    def live(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.status == "live")

    @property
    def pot(self) -> int:
        """All that has gone in, with the bets of this round."""
        return sum(seat.paid + seat.dead_money for seat in self.seats)

    @property
    def stacks(self) -> dict[str, int]:
        """With the winnings, once the hand is over."""
        payouts = self.result.payouts if self.result else {}
        return {seat.name: seat.stack + payouts.get(seat.name, 0) for seat in self.seats}

    def money(self, units: int) -> str:
        return self.stakes.scale.text(units)

    def seat(self, name: str) -> Seat:
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise Impossible(f"{name} is not in this hand.")

    def live_seat(self, name: str) -> Seat:
        seat = self.seat(name)
        if not seat.is_live:
            raise Impossible(f"{name} has already {seat.status}.")
        return seat

    def clockwise(self, first: str, skip: int = 0) -> tuple[Seat, ...]:
        """Every seat, starting `skip` places to the left of `first`."""
        start = (list(self.setup.stacks).index(first) + skip) % len(self.seats)
        return self.seats[start:] + self.seats[:start]

    def with_seat(self, name: str, **changes: Any) -> "Hand":
        return replace(
            self, seats=tuple(replace(seat, **changes) if seat.name == name else seat for seat in self.seats)
        )

    def with_round(self, **changes: Any) -> "Hand":
        return replace(self, round=replace(self.round, **changes))

    def with_stub(self, **changes: Any) -> "Hand":
        return replace(self, stub=replace(self.stub, **changes))

    def record(self, action: Event) -> "Hand":
        return replace(self, actions=(*self.actions, action))

    def rule(self, rule: Rule, verdict: str, steps: Iterable[str] = (), until: int = 0) -> "Hand":
        """The steps hold for this street, or `until` a later one."""
        ruling = Ruling(rule, verdict, tuple(steps), max(until, self.street_index))
        return replace(self, rulings=(*self.rulings, ruling))

    def rewind(self, earlier: "Hand") -> "Hand":
        """The table as it was, with all that has been said since."""
        return replace(earlier, events=self.events, rulings=self.rulings, letting_stand=self.letting_stand)

    def object(self, rule: Rule, reason: str) -> None:
        """Refuse an irregular action, unless the host is letting it stand."""
        if not self.letting_stand:
            raise Irregular(rule, reason)

    def waiting_for(self) -> str:
        """What has to happen next, as the end of a sentence."""
        if self.phase != "dealing":
            acting = f"it is {self.round.queue[0]}'s turn to act" if self.round.queue else "the betting is over"
            return "the hand is over" if self.phase == "over" else acting
        task = self.tasks[0]
        return {
            "deal": f"{task.player} is still to be dealt to",
            "replace": f"{task.player}'s exposed card is still to be replaced",
            "board": f"the {self.game.family.board_name(self.street_index)} is still to be dealt",
            "throw-away": f"{task.player} has still to discard",
            "discard": f"it is {task.player}'s turn to discard or stand pat",
            "offer": f"{task.player} has to keep or refuse the card offered",
            "roll": f"it is {task.player}'s turn to roll a card",
            "buy-up": f"{task.player} has to say whether to buy the last card up",
            "place": f"it is {task.player}'s turn to place",
        }[task.kind]
