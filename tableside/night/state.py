"""A night as it stands: a frozen value, which `fold.apply` turns into the next."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from tableside.night.amounts import written
from tableside.night.events import ClockSet, Deal, DebtBrought, Entry, GamePicked, HandEnded, Rotation
from tableside.night.ledger.chips import Chips
from tableside.night.ledger.counts import Count
from tableside.night.ledger.entries import NAMES, EntryKind, LedgerEntry, Transfer
from tableside.night.names import clean_name, name_key
from tableside.night.terms import SEATS, Cash, Kind, Mode, Tournament
from tableside.night.tournament import bounties
from tableside.night.tournament.bounties import Knockout
from tableside.night.tournament.prizes import apportion, award, by_icm, payouts_for, prize_list
from tableside.poker.errors import Impossible
from tableside.poker.money import CENTS, WHOLE, Scale


class Objection(Impossible):
    """Against the night's terms. The same event goes through if the host lets it stand."""


@dataclass(frozen=True, kw_only=True)
class Player:
    id: str  # of their account; a new spelling does not change it
    name: str
    seat: int | None  # None at the second table
    second_seat: int | None = None
    minute: int = 0  # of arrival
    gone: bool = False  # cashed out, knocked out or gone home
    away: bool = False
    leaving: bool = False  # away, once the next hand has been dealt
    entry: Entry = "post"
    stack: int = 0
    unseen: int = 0  # spells of play with chips untracked, since the stack was last known

    paid: int = 0  # cents, for all buy-ins
    cashed: int = 0
    last_count: int = 0  # the part of `cashed` that a recount replaces
    owed: int = 0  # from corrections that the stack could not carry; a debt is negative
    unbought: int = 0  # chips that were lost in the record, from a buy-in that turned out smaller
    counts: tuple[Count, ...] = ()
    asks: int | None = None  # cents, for a rebuy
    side_bets: int = 0  # won or lost away from the chips
    tracked: int | None = None  # the stack at the last cash-out, if it was known
    venmo: str = ""
    paypal: str = ""

    rebuys: int = 0
    add_ons: int = 0
    fell: tuple[int, int] = (0, 0)  # the moment of a knock-out, and the stack when that hand began

    @property
    def chips(self) -> int | None:
        """The stack, if it is known."""
        if self.gone:
            return 0
        return None if self.unseen or self.seat is None else self.stack


@dataclass(frozen=True, slots=True)
class Round:
    """In dealer's choice, each runs once round the table from the first dealer's seat."""

    start: int
    picked_at: int  # the seat of whoever chose it
    ahead: tuple[int, ...]  # the seats that the button has yet to pass


@dataclass(frozen=True, kw_only=True)
class Played:
    number: int
    deal: Deal
    rotation: Rotation
    round: Round | None
    began: int
    held: tuple[int, ...]  # each player's stack then, which an undo can make other than the deal's
    ending: HandEnded | None = None
    moment: int = 0  # when it first ended
    carried: Mapping[str, int] = field(default_factory=dict)  # the part of each net that never reached a stack
    knockouts: tuple[Knockout, ...] = ()  # a correction that can no longer move chips leaves these too
    renamed: Mapping[str, str] = field(default_factory=dict)  # by the name that the hand's own events have


@dataclass(frozen=True, kw_only=True)
class Night:
    date: str
    time: str
    kind: Kind
    mode: Mode
    currency: str
    cash: Cash
    tournament: Tournament
    pick: GamePicked
    dealers_choice: bool
    clock: ClockSet
    freeroll_of: int | None = None
    in_box: bool = False

    moment: int = 0  # the index of the last record that was applied
    people: Mapping[str, Player] = field(default_factory=dict)  # in order of arrival
    replies: Mapping[str, bool] = field(default_factory=dict)  # in order, and whether each came early
    hands: tuple[Played, ...] = ()
    # These two name the last hand when they were made, so they hold again if the next is void or withdrawn.
    button_moved: tuple[int | None, int] | None = None
    picked_after: tuple[int | None] | None = None
    bomb_pot_called: tuple[int | None, int] | None = None  # likewise, with its boards
    gap_shares: Mapping[str, int] = field(default_factory=dict)
    clock_has_run: bool = False
    said_knockouts: tuple[Knockout, ...] = ()  # by the host; tracked hands hold their own
    agreed: Mapping[str, int] = field(default_factory=dict)
    agreed_on: Mapping[str, int] = field(default_factory=dict)  # stacks
    called_off: bool = False
    closed: bool = False

    # Each account's name by its id. Somebody who owes from another night has one without being a player.
    accounts: Mapping[str, str] = field(default_factory=lambda: NAMES)
    entries: tuple[LedgerEntry, ...] = ()
    other_debts: tuple[DebtBrought, ...] = ()  # in another currency, so they wait
    listed: tuple[Transfer, ...] = ()  # what the last payment left on the list
    corrected_at: int | None = None  # when the results first changed after closing
    unticked: tuple[Transfer, ...] = ()  # what was on the list then, and may have been paid with no tick

    @property
    def scale(self) -> Scale:
        """For the chips on the table. Buy-ins and results are always in cents."""
        return WHOLE if self.kind == "tournament" else CENTS

    @property
    def chips(self) -> Chips:
        return self.tournament.chips if self.kind == "tournament" else self.cash.chips

    def money(self, cents: int) -> str:
        return written(cents, CENTS, self.currency)

    def amount(self, units: int) -> str:
        """An amount of chips on the table, written out."""
        return written(units, WHOLE) if self.kind == "tournament" else self.money(units)

    # People

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.people)

    @cached_property
    def present(self) -> tuple[Player, ...]:
        return tuple(player for player in self.people.values() if not player.gone)

    @cached_property
    def seats(self) -> dict[str, int]:
        """At the big table, clockwise."""
        taken = {player.seat: player.name for player in self.present if player.seat is not None}
        return {taken[seat]: seat for seat in sorted(taken)}

    @property
    def second_table(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.present if player.seat is None)

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in range(SEATS) if seat not in self.seats.values()]

    @cached_property
    def ready(self) -> dict[int, str]:
        """Those at the big table who want cards, and in full tracking have chips."""
        wanting = (self.people[name] for name in self.seats if not self.people[name].away)
        return {self.seats[player.name]: player.name for player in wanting if self.mode != "full" or player.chips != 0}

    def spelt(self, typed: str) -> str:
        """A name as tonight already has it, or else as typed."""
        name = clean_name(typed)
        return next((known for known in (*self.people, *self.replies) if name_key(known) == name_key(name)), name)

    def player(self, typed: str) -> Player:
        name = typed if typed in self.people else self.spelt(typed)
        if name not in self.people:
            raise Impossible(f"{name} is not playing tonight.")
        return self.people[name]

    def here(self, typed: str) -> Player:
        player = self.player(typed)
        if player.gone:
            raise Impossible(f"{player.name} {'is out' if self.kind == 'tournament' else 'has left'}.")
        return player

    def with_player(self, name: str, **changes: Any) -> "Night":
        return replace(self, people={**self.people, name: replace(self.people[name], **changes)})

    def with_account(self, name: str) -> tuple["Night", str]:
        """With its id. It is the one that has this name, or else a new one."""
        account = self.account_of(name) or f"{name_key(name)}-{self.moment}"
        return replace(self, accounts={**self.accounts, account: name}), account

    def account_of(self, name: str) -> str | None:
        own = (account for account in self.accounts if account not in NAMES)
        return next((account for account in own if name_key(self.accounts[account]) == name_key(name)), None)

    def with_entry(self, kind: EntryKind, giver: str, taker: str, cents: int) -> "Night":
        return replace(self, entries=(*self.entries, LedgerEntry(self.moment, kind, giver, taker, cents)))

    def stack_of(self, player: Player) -> int | None:
        """A tournament may be played with no hand entered, and a starting stack is then no longer the real one."""
        if self.kind != "tournament" or self.hands or player.counts or player.gone:
            return player.chips
        busted = any(each.gone or each.rebuys for each in self.people.values())
        return None if busted or (self.under_way and self.mode != "full") else player.chips

    def seated_again(self, name: str) -> "Night":
        """Back from a knock-out: to the same place if there is room, and otherwise to the other table."""
        seat = self.people[name].seat
        if len(self.second_table) >= SEATS if seat is None else seat not in self.free_seats:
            seat = next(iter(self.free_seats), None)
        return self.with_player(name, gone=False, seat=seat, second_seat=None, fell=(0, 0)).with_second_seats()

    def with_second_seats(self) -> "Night":
        """Whoever is new at the second table takes its first free seat."""
        night = self
        for name in self.second_table:
            taken = {night.people[other].second_seat for other in self.second_table}
            if night.people[name].second_seat is None:
                night = night.with_player(name, second_seat=min(set(range(SEATS + 1)) - taken, default=0))
        return night

    # Hands

    @property
    def under_way(self) -> bool:
        return bool(self.hands) or self.clock_has_run or self.clock.level > 0

    @property
    def in_hand(self) -> bool:
        return bool(self.hands) and self.hands[-1].ending is None

    @cached_property
    def last_hand(self) -> Played | None:
        """The latest that was not a misdeal. It may still be in play."""
        return next((hand for hand in reversed(self.hands) if not (hand.ending and hand.ending.void)), None)

    @property
    def last_number(self) -> int | None:
        return self.last_hand.number if self.last_hand else None

    def nth(self, number: int) -> int:
        """A hand's number as people count it."""
        return next((hand.deal.nth for hand in self.hands if hand.number == number), 0) or number

    def check_between_hands(self, name: str, doing: str, let_stand: bool | None = None) -> None:
        """With chips untracked the host may be writing down what was done a minute ago, and can let it stand."""
        if self.in_hand and name in self.hands[-1].deal.players:
            reason = f"{name} is in a hand, and can {doing} when it is over."
            if self.mode == "full" or let_stand is None:
                raise Impossible(reason)
            if not let_stand:
                raise Objection(reason)

    @property
    def moved_button(self) -> int | None:
        """The seat that the host has given the next hand's button."""
        return self.button_moved[1] if self.button_moved and self.button_moved[0] == self.last_number else None

    @property
    def first_button(self) -> int:
        """Where the button starts, or starts afresh."""
        seat = self.moved_button or 0
        return seat if seat in self.ready else next(iter(clockwise(seat, self.ready)), seat)

    @property
    def chooser(self) -> str | None:
        """Who picks the next round. They may change their mind until its first hand begins."""
        if not self.dealers_choice or self.in_hand or self.closed or len(self.ready) < 2:
            return None
        now = self.last_hand.round if self.last_hand else None
        if now is None:
            after = self.last_hand.deal.button if self.last_hand and self.moved_button is None else None
            return self.ready[self.first_button if after is None else clockwise(after, self.ready)[0]]
        if any(seat in self.ready for seat in now.ahead):
            return None
        return self.ready[clockwise(now.picked_at, self.ready)[0]]

    @property
    def picked(self) -> bool:
        """Whether a game has been picked since the last hand."""
        return self.picked_after == (self.last_number,)

    # Money

    @property
    def gap(self) -> int | None:
        """In a cash game, the money paid in that no chips account for. It is None while a stack is unknown."""
        if self._unclaimed is None:
            return None
        return self._unclaimed - sum(self.gap_shares.values()) - sum(self._written_off.values())

    @cached_property
    def adjustments(self) -> dict[str, int]:
        """What each takes beyond their chips."""
        return {
            name: player.owed - player.unbought + self._written_off[name] + self.gap_shares.get(name, 0)
            for name, player in self.people.items()
        }

    @cached_property
    def _unclaimed(self) -> int | None:
        if self.kind != "cash" or any(player.chips is None for player in self.present):
            return None
        return sum(each.paid - each.cashed - each.owed + each.unbought - each.stack for each in self.people.values())

    @cached_property
    def _written_off(self) -> dict[str, int]:
        """Chips that were never bought are owed only as far as the counts show that anybody won them."""
        unbought = [player.unbought for player in self.people.values()]
        missing = max(0, min(self._unclaimed or 0, sum(unbought)))
        return dict(zip(self.people, apportion(missing, unbought) if missing else [0] * len(unbought), strict=True))

    @property
    def pool(self) -> int:
        """Without the bounties."""
        paid = (player.paid - self.tournament.bounty * (1 + player.rebuys) for player in self.people.values())
        return self.tournament.added + sum(paid)

    @property
    def chips_in_play(self) -> int:
        stacks = [self.stack_of(player) for player in self.present]
        return sum(filter(None, stacks)) if self.mode == "full" and None not in stacks else self.chips_issued

    @property
    def chips_issued(self) -> int:
        terms = self.tournament
        return sum((1 + each.rebuys) * terms.stack + each.add_ons * terms.add_on_chips for each in self.people.values())

    @property
    def payouts(self) -> tuple[int, ...]:
        return payouts_for(len(self.people)) if self.tournament.payouts_by_field else self.tournament.payouts

    @property
    def prizes(self) -> list[int]:
        """For each paid place, before any deal."""
        return prize_list(self.pool, self.payouts, len(self.people), self.tournament.round_to)

    @property
    def decided(self) -> bool:
        """Whether a tournament has its winner, or its deal."""
        last_one = len(self.present) == 1 < len(self.people)
        return self.kind == "tournament" and (self.closed or last_one or bool(self.agreed))

    @cached_property
    def order(self) -> tuple[tuple[str, ...], ...]:
        """A tournament's players, best first, with those who tie together. Any still in go by their chips."""
        all_known = all(self.stack_of(player) is not None for player in self.present)

        def standing(player: Player) -> tuple[int, ...]:
            if player.gone:
                return False, *player.fell
            # A deal's own figures come first, since the second table's stacks are not tracked.
            by_the_deal = self.agreed_on.get(player.name, 0), self.agreed.get(player.name, 0)
            return True, *by_the_deal, player.stack if all_known and not self.agreed_on else 0

        ranked = sorted(self.people.values(), key=standing, reverse=True)
        return tuple(tuple(player.name for player in tied) for _, tied in groupby(ranked, standing))

    @cached_property
    def places(self) -> dict[str, int]:
        """Of those who are out of a tournament, and of all once it is over. Those who tie have the same place."""
        places: dict[str, int] = {}
        for tied in self.order if self.kind == "tournament" and not self.called_off else ():
            places |= dict.fromkeys(tied, len(places) + 1)
        return {name: place for name, place in places.items() if self.decided or self.people[name].gone}

    @cached_property
    def prizes_won(self) -> dict[str, int]:
        return award(self.prizes, self.order, self.agreed or self._unfinished)

    @cached_property
    def knockouts(self) -> list[Knockout]:
        tracked = (each for hand in self.hands for each in hand.knockouts)
        times_out = {name: player.rebuys + int(player.gone) for name, player in self.people.items()}
        return bounties.standing([*tracked, *self.said_knockouts], times_out)

    @cached_property
    def bounties_won(self) -> Counter[str]:
        return bounties.won(self.tournament.bounty, self.knockouts)

    @cached_property
    def takings(self) -> dict[str, int]:
        """The cents that each player would take from the bank, if the night ended as it stands."""
        if self.kind == "tournament":
            claimed = Counter(each.name for each in self.knockouts)
            kept = {
                name: self.tournament.bounty * (1 + each.rebuys - claimed[name]) for name, each in self.people.items()
            }
            return {name: prize + self.bounties_won[name] + kept[name] for name, prize in self.prizes_won.items()}
        return {name: each.cashed + (each.chips or 0) + self.adjustments[name] for name, each in self.people.items()}

    @property
    def _unfinished(self) -> dict[str, int]:
        """A correction to the last hand can leave several with chips, who can no longer play for the prizes."""
        if not self.closed or self.called_off or len(self.present) < 2:
            return {}
        return by_icm({player.name: player.stack for player in self.present}, self.prizes)

    @cached_property
    def nets(self) -> dict[str, int]:
        if self.kind == "friendly" or self.called_off:
            return {}
        return {name: self.takings[name] - player.paid + player.side_bets for name, player in self.people.items()}

    @property
    def results(self) -> dict[str, int]:
        """Each player's net in cents, once the night is closed. Later corrections show here."""
        return self.nets if self.closed else {}


def clockwise(seat: int, seats: Iterable[int]) -> list[int]:
    """`seats`, starting on the left of `seat`."""
    return sorted(seats, key=lambda other: (other - seat - 1) % SEATS)
