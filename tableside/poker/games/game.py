"""Games as data: what is dealt on each street, how a hand is picked, and how the pot splits."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tableside.poker.cards.deck import ACE, Cards, deck
from tableside.poker.errors import Impossible
from tableside.poker.games.families import Family, family_of
from tableside.poker.games.house import DEFAULT_RULES, HouseRules, check_range

Ranking = Literal["high", "ace-to-five", "deuce-to-seven", "short-deck", "badugi"]
Pick = Literal["any-five", "two-plus-three", "hole-only"]
Opener = Literal["button", "low-card", "high-card", "best-hand"]

MOST_BOARDS = 3


@dataclass(frozen=True, kw_only=True)
class Street:
    """One deal, and the round of betting after it."""

    name: str
    discard: int = 0  # hole cards that each player throws away, before this street's cards come
    down: int = 0  # cards to each player
    up: int = 0
    board: int = 0  # cards shared by all
    draw: bool = False  # after this street's cards, and before its betting
    place: int = 0  # Open-Face cards to set in rows, with no betting
    burn: bool = False
    big_bet: bool = False
    open_pair: bool = False  # a pair showing allows the big bet

    def __post_init__(self) -> None:
        for name in ("discard", "down", "up", "board", "place"):
            check_range(name, getattr(self, name), 0, 7)
        if not (self.down or self.up or self.board or self.draw or self.place):
            raise Impossible(f"The street {self.name!r} deals no cards.")

    @property
    def shows_cards(self) -> bool:
        return bool(self.up or self.board)


@dataclass(frozen=True, kw_only=True)
class Half:
    """One way to win. A game with two splits each pot, and the first takes the odd chip."""

    name: str
    ranking: Ranking = "high"
    pick: Pick = "any-five"
    qualifier: int | None = None  # a low must be unpaired, with no card above this rank

    def __post_init__(self) -> None:
        if self.qualifier is not None:
            check_range("qualifier", self.qualifier, 5, 13)
            if self.ranking != "ace-to-five":
                raise Impossible("Only an ace-to-five low can have a qualifier.")

    @property
    def is_low(self) -> bool:
        return self.ranking not in ("high", "short-deck")

    @property
    def size(self) -> int:
        """How many cards make a whole hand."""
        return 4 if self.ranking == "badugi" else 5


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    title: str
    most_players: int
    streets: tuple[Street, ...]
    halves: tuple[Half, ...] = (Half(name="high"),)
    opener: Opener = "button"  # who starts the first round; in stud the best hand showing starts the later ones
    big_bet_opener: Opener | None = None  # in pot-limit and no-limit this player bets or folds, with no bring-in
    must_open: bool = False  # nobody may check an unopened first round
    low_hole_wild: bool = False
    wild_ranks: tuple[int, ...] = ()
    lowest_rank: int = 2  # in the deck
    most_drawn: int = 5
    most_drawn_when_full: int | None = None  # when every seat is dealt in
    offer_one_card: bool = False  # a one-card draw comes face up, and may be refused
    rules: HouseRules = DEFAULT_RULES

    def __post_init__(self) -> None:
        check_range("most_players", self.most_players, 2, 23)
        check_range("The number of streets", len(self.streets), 1, 12)
        check_range("most_drawn", self.most_drawn, 1, 7)
        check_range("most_drawn_when_full", self.most_drawn_when_full or 1, 1, 7)
        check_range("lowest_rank", self.lowest_rank, 2, 7)
        for rank in self.wild_ranks:
            check_range("Each wild rank", rank, 2, ACE)
        if not self.family.has_rows:
            self._check_halves()
            self._check_deal()

    def _check_halves(self) -> None:
        if len(self.halves) not in (1, 2) or len({half.name for half in self.halves}) != len(self.halves):
            raise Impossible("A game has one half, or two with different names.")
        if self.halves[0].qualifier:
            raise Impossible("The first half cannot have a qualifier, or a pot might have no winner.")
        check_range("The number of cards in a hand", self.hand_size, 1, 8)
        check_range("The number of board cards", self.board_size, 0, 5)
        for half in self.halves:
            enough = {
                "any-five": self.hand_size + self.board_size >= half.size,
                "two-plus-three": self.hand_size >= 2 and self.board_size >= 3,
                "hole-only": self.hand_size >= half.size,
            }
            if half.ranking == "badugi" and half.pick != "hole-only":
                raise Impossible("A badugi is made from the hole cards alone.")
            if not enough[half.pick]:
                raise Impossible(f"Too few cards are dealt to make a {half.pick} hand.")

    def _check_deal(self) -> None:
        first, last = self.streets[0], self.streets[-1]
        if not first.down or first.draw or any(street.place for street in self.streets):
            raise Impossible("The first street must deal cards down, with no draw, and only Open-Face places cards.")
        self.family.check()
        if any(street.discard for street in self.streets) and (first.discard or not self.family.may_discard):
            raise Impossible("Cards are discarded only in a game with a board, and not on its first street.")
        needed = self.cards_dealt(self.most_players)
        if self.family.may_share_last_card and last.down + last.up == 1 and len(self.streets) > 1:
            needed -= self.most_players - 1  # the last card can be a community card
        if needed + 2 > len(self.deck):  # one to burn, and the last card
            raise Impossible(f"One deck cannot deal this game to {self.most_players} players.")

    @cached_property
    def hand_size(self) -> int:
        """Cards in a shown hand. In stud it is one fewer when there is a community card."""
        return self.held_by(len(self.streets))

    @cached_property
    def board_size(self) -> int:
        return sum(street.board for street in self.streets)

    @cached_property
    def family(self) -> Family:
        return family_of(self)

    @cached_property
    def has_wild_cards(self) -> bool:
        return self.rules.joker != "none" or bool(self.wild_ranks) or self.low_hole_wild

    @cached_property
    def is_plain_high(self) -> bool:
        """The highest of any five cards takes the pot, and nothing is wild."""
        return not self.has_wild_cards and [(half.ranking, half.pick) for half in self.halves] == [("high", "any-five")]

    @property
    def has_draw(self) -> bool:
        return any(street.draw for street in self.streets)

    @property
    def has_discards(self) -> bool:
        """Cards go to the muck from hands that are still live."""
        return any(street.draw or street.discard for street in self.streets)

    @cached_property
    def deck(self) -> Cards:
        jokers = 0 if self.rules.joker == "none" else self.rules.jokers
        return tuple(card for card in deck(jokers) if card.rank >= self.lowest_rank)

    @cached_property
    def face_down(self) -> tuple[bool, ...]:
        """For each card of a hand in the order dealt, whether it comes face down."""
        dealt = [down for street in self.streets for down in [True] * street.down + [False] * street.up]
        return tuple(dealt[sum(street.discard for street in self.streets) :])

    def held_by(self, street: int) -> int:
        """The cards that each player has once that street is dealt."""
        return sum(each.down + each.up + each.place - each.discard for each in self.streets[: street + 1])

    def board_by(self, street: int) -> int:
        return sum(each.board for each in self.streets[: street + 1])

    def cards_dealt(self, players: int) -> int:
        """Without burns and draws."""
        return players * sum(street.down + street.up for street in self.streets) + self.board_size

    def most_boards(self, players: int, shared: int = 0) -> int:
        """How many the deck can give, each with its own burns, if they have the first `shared` cards in common."""
        streets = [street for n, street in enumerate(self.streets) if street.board and self.board_by(n) > shared]
        each = sum(street.board + (1 if street.burn else 0) for street in streets)
        spare = len(self.deck) - 1 - self.cards_dealt(players) - sum(street.burn for street in self.streets)
        return min(MOST_BOARDS, 1 + max(spare, 0) // each) if each else 1

    def draw_limit(self, players: int) -> int:
        if isinstance(self.rules.draw_limit, int):
            return min(self.rules.draw_limit, self.hand_size)
        return (players >= self.most_players and self.most_drawn_when_full) or self.most_drawn
