"""All that can happen in a night. `store/codec.py` says how each is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tableside.night.terms import Cash, Kind, Mode, Tournament
from tableside.poker.engine.button import Positions
from tableside.poker.engine.stakes import Limit, Post, Setup, Stakes
from tableside.poker.games.game import Game

Entry = Literal["post", "wait"]  # post a big blind to be dealt in at once, or wait for it to come round


@dataclass(frozen=True)
class Started:
    """A friendly night has names and seats, but no money. Its hands take their order of action from `cash`."""

    date: str  # such as 2026-12-25
    kind: Kind = "friendly"
    mode: Mode = "cards"
    game: str = "holdem"
    limit: Limit = "no-limit"
    dealers_choice: bool = False
    time: str = "19:00"  # when the game is called for
    currency: str = "$"
    cash: Cash = field(default_factory=Cash)
    tournament: Tournament = field(default_factory=Tournament)
    freeroll_of: int | None = None  # the season whose snack points won the seats
    in_box: bool = False  # how a buy-in is paid unless it says otherwise: in cash, or else on the tab


@dataclass(frozen=True)
class TermsChanged:
    """What is left out stays as it is."""

    cash: Cash | None = None
    tournament: Tournament | None = None
    dealers_choice: bool | None = None


@dataclass(frozen=True)
class ModeChanged:
    mode: Mode
    recount: bool = False  # there has been play, though no hand was entered


@dataclass(frozen=True)
class GamePicked:
    game: str
    limit: Limit = "no-limit"
    doubled: bool = False  # the higher of a cash night's two fixed limits


@dataclass(frozen=True)
class Closed:
    called_off: bool = False  # a trial or a mistake: nobody wins or loses


# People. A seat of None is at the second table, and a minute counts from the time that the game was called for.


@dataclass(frozen=True)
class Replied:
    """An RSVP. Their order is the order of these events."""

    name: str
    early: bool = True  # at least 12 hours ahead


@dataclass(frozen=True)
class Joined:
    """In a tournament this pays the entry, and `buy_in` is left out."""

    name: str
    seat: int | None
    buy_in: int = 0
    entry: Entry = "post"
    minute: int = 0
    let_stand: bool = False
    in_box: bool = False


@dataclass(frozen=True)
class Seated:
    """Players change places, all at once."""

    seats: Mapping[str, int | None]
    second_seats: Mapping[str, int] = field(default_factory=dict)  # anybody else who goes there takes a free one
    drawn: bool = False


@dataclass(frozen=True)
class SatOut:
    name: str
    after_hand: bool = False  # the next is played first, since its cards may have been seen


@dataclass(frozen=True)
class Renamed:
    old: str
    new: str


@dataclass(frozen=True)
class CameBack:
    name: str
    entry: Entry = "post"


@dataclass(frozen=True)
class Left:
    """Somebody with nothing to cash out. A tournament entry that was never played is paid back."""

    name: str


@dataclass(frozen=True)
class Counted:
    """Stacks, as they lie on the table."""

    stacks: Mapping[str, int]
    let_stand: bool = False


# Cash


@dataclass(frozen=True)
class BoughtIn:
    name: str
    amount: int
    let_stand: bool = False
    folded: bool = False  # so the chips may come during the hand, and play from the next
    in_box: bool = False


@dataclass(frozen=True)
class BuyInCorrected:
    name: str
    index: int  # of the buy-in's record
    was: int
    amount: int
    counted_since: bool | None = None  # only as format 2 stored it
    in_box: bool | None = None  # if that was wrong too
    let_stand: bool = False


@dataclass(frozen=True)
class RebuyAsked:
    name: str
    cents: int | None  # None takes it back, or turns it down


@dataclass(frozen=True)
class SideBetPaid:
    payer: str
    payee: str
    amount: int  # cents
    in_chips: bool = False  # otherwise it is added to the settlement


@dataclass(frozen=True)
class BombPotCalled:
    boards: int  # for the next hand; 0 calls it off


@dataclass(frozen=True)
class CashedOut:
    """For a player who has already cashed out this is a recount, and replaces the last one."""

    name: str
    amount: int
    counts: Mapping[str, int] = field(default_factory=dict)  # by colour, if they were counted that way
    let_stand: bool = False


@dataclass(frozen=True)
class GapSettled:
    shares: Mapping[str, int]  # added to each player's cash-out


# Settling up


@dataclass(frozen=True)
class HandlesGiven:
    name: str
    venmo: str = ""
    paypal: str = ""


@dataclass(frozen=True)
class Paid:
    """Between two accounts, by their ids."""

    payer: str
    payee: str
    cents: int
    carried: bool = False  # to the next night, in place of paying
    let_stand: bool = False


@dataclass(frozen=True)
class CostShared:
    """Evenly. The payer and those who share it are the ids of accounts."""

    what: str
    payer: str
    cents: int
    among: tuple[str, ...]
    let_stand: bool = False


@dataclass(frozen=True)
class DebtBrought:
    """By name, since ids last for one night."""

    payer: str
    payee: str
    cents: int
    currency: str
    date: str  # of the night that it comes from


@dataclass(frozen=True)
class TransferTicked:
    """A payment as format 2 stored it, by name."""

    payer: str
    payee: str
    cents: int
    paid: bool = True


# Tournaments


@dataclass(frozen=True)
class ClockSet:
    level: int = 0  # a row of the schedule, from 0
    left_ms: int = 0
    running: bool = False


@dataclass(frozen=True)
class Rebought:
    name: str
    add_on: bool = False
    let_stand: bool = False
    by: tuple[str, ...] = ()  # who took the last chips of a player who was never knocked out
    in_box: bool = False
    was_out: bool = False


@dataclass(frozen=True)
class KnockedOut:
    """Several who go out on one hand are given by their stacks when it began, the largest first."""

    names: tuple[str, ...]
    tied: bool = False
    by: tuple[str, ...] = ()
    by_each: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for any whom others knocked out


@dataclass(frozen=True)
class PrizesAgreed:
    """A deal among all who are left, which ends the tournament."""

    prizes: Mapping[str, int]
    stacks: Mapping[str, int] = field(default_factory=dict)  # that it was made on
    let_stand: bool = False


# Hands, at the big table


@dataclass(frozen=True, kw_only=True)
class Deal:
    """All that the night settles about a hand before its first card."""

    game: str
    mode: Mode
    players: tuple[str, ...]  # clockwise from the button's left
    seats: Mapping[str, int]
    button: int  # a seat, which may be empty
    stakes: Stakes
    stacks: Mapping[str, int] = field(default_factory=dict)  # only in full tracking
    posts: tuple[Post, ...] = ()
    killer: str | None = None
    leg_up: str | None = None
    fantasyland: tuple[str, ...] = ()
    nth: int = 0  # of the night
    bomb_pot: bool = False
    boards: int = 1
    seven_deuce: int = 0  # the bounty, from each player

    def setup(self, game: Game) -> Setup:
        if self.mode != "full":
            return Setup.without_money(game, self.players, self.stakes.limit, self.posts)
        stacks = {name: self.stacks[name] for name in self.players}
        return Setup(game, self.stakes, stacks, self.posts, self.killer, bomb_pot=self.bomb_pot)


@dataclass(frozen=True)
class Rotation:
    """Where a hand leaves the button and the blinds. It is stored, so that a replay needs no house rules."""

    positions: Positions
    paid_up: tuple[str, ...] = ()  # anybody else owes a big blind
    owe_small: tuple[str, ...] = ()
    unpassed: tuple[int, ...] = ()  # seats that the big blind has yet to reach in the first round


@dataclass(frozen=True)
class HandBegan:
    number: int
    deal: Deal
    rotation: Rotation


@dataclass(frozen=True, kw_only=True)
class Involvement:
    """Who did what in a fully tracked hand."""

    dealt: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # put chips in by choice on the first street
    raised: tuple[str, ...] = ()  # on that street
    showdowns: tuple[str, ...] = ()
    won: tuple[str, ...] = ()  # some pot, at the showdown
    knockouts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # who took each busted player's last chips


@dataclass(frozen=True)
class Settling:
    """What moves a hand's chips. Up to format 2 that took no notice of counts, and those nights keep their results."""

    past_counts: bool = field(default=False, compare=False, kw_only=True)


@dataclass(frozen=True)
class HandEnded(Settling):
    """When it comes again for the same hand, it is a correction, and replaces what was said before."""

    number: int
    nets: Mapping[str, int] = field(default_factory=dict)  # only in full tracking
    void: bool = False  # a misdeal
    killer: str | None = None  # these three are for the next hand
    fantasyland: tuple[str, ...] = ()
    leg_up: str | None = None
    involved: Involvement | None = None


@dataclass(frozen=True)
class HandReopened(Settling):
    """An undo took back the last hand's ending."""

    number: int


@dataclass(frozen=True)
class HandWithdrawn(Settling):
    """An undo took back the last hand's first action."""

    number: int


@dataclass(frozen=True)
class ButtonMoved:
    seat: int  # for the next hand


HandEvent = HandBegan | HandEnded | HandReopened | HandWithdrawn

NightEvent = (
    Started
    | TermsChanged
    | ModeChanged
    | GamePicked
    | Closed
    | Replied
    | Joined
    | Seated
    | SatOut
    | CameBack
    | Left
    | Counted
    | BoughtIn
    | CashedOut
    | BuyInCorrected
    | SideBetPaid
    | BombPotCalled
    | Renamed
    | HandlesGiven
    | TransferTicked
    | Paid
    | CostShared
    | DebtBrought
    | RebuyAsked
    | GapSettled
    | ClockSet
    | Rebought
    | KnockedOut
    | PrizesAgreed
    | HandEvent
    | ButtonMoved
)
