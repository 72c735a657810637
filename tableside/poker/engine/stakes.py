"""What a hand is played for, and who puts in what before the cards come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.house import HouseRules
from tableside.poker.money import LARGEST_AMOUNT, WHOLE, Scale
from tableside.poker.showdown.checks import check_players

Limit = Literal["fixed-limit", "spread-limit", "pot-limit", "no-limit"]

# An ante counts towards side pots. Dead money goes to the main pot, as does one player's ante for the whole table.
# The rest are live bets, and of those the action starts to the left of the last blind or straddle.
PostKind = Literal["ante", "dead", "table-ante", "blind", "straddle", "entry", "kill"]


@dataclass(frozen=True, kw_only=True)
class Stakes:
    """All in whole units of money."""

    limit: Limit = "no-limit"
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    bring_in: int = 0  # used by games that open on a door card, when no blind is posted
    small_bet: int = 0  # the least bet; left out, it is the big blind, or else the ante
    big_bet: int = 0  # in fixed-limit the bet on later streets, and in spread-limit the largest bet or raise
    last_card_price: int = 0  # for taking the last card face up
    point: int = 0  # what an Open-Face point is worth
    chip: int = 1  # the smallest
    scale: Scale = WHOLE  # how to write amounts in messages

    def __post_init__(self) -> None:
        if self.chip <= 0:
            raise Impossible("The smallest chip must be more than nothing.")
        for name in (
            "small_blind",
            "big_blind",
            "ante",
            "bring_in",
            "small_bet",
            "big_bet",
            "last_card_price",
            "point",
        ):
            self.check(f"The {name.replace('_', ' ')}", getattr(self, name))
        if self.small_blind > self.big_blind:
            raise Impossible("The small blind cannot be more than the big blind.")
        if self.is_limited and self.big_bet < self.least_bet:
            raise Impossible(f"In {self.limit} the big bet must be at least the small bet.")

    @property
    def least_bet(self) -> int:
        return self.small_bet or self.big_blind or self.ante or self.chip

    @property
    def is_limited(self) -> bool:
        return self.limit in ("fixed-limit", "spread-limit")

    def check(self, what: str, amount: int) -> None:
        if amount < 0:
            raise Impossible(f"{what} cannot be negative.")
        if amount > LARGEST_AMOUNT * 10**self.scale.places:
            raise Impossible(f"{what} is too large: the most is {LARGEST_AMOUNT}.")
        if amount % self.chip:
            raise Impossible(f"{what} cannot be made from the smallest chip, {self.scale.text(self.chip)}.")

    def killed(self, amount: int, rules: HouseRules) -> int:
        """`amount` doubled for a full kill, or half as much again for a half kill."""
        if rules.kill == "full":
            return 2 * amount
        chips, half = divmod(3 * (amount // self.chip), 2)
        return (chips + half if rules.half_kill_rounding == "up" else chips) * self.chip


@dataclass(frozen=True, slots=True)
class Post:
    player: str
    amount: int  # a live post brings the player's bet up to this, so a killer in a blind pays only the kill
    kind: PostKind = "blind"

    @property
    def is_live(self) -> bool:
        return self.kind != "ante" and not self.is_dead

    @property
    def is_dead(self) -> bool:
        return self.kind in ("dead", "table-ante")


def antes(stakes: Stakes, players: Sequence[str]) -> tuple[Post, ...]:
    return tuple(Post(player, stakes.ante, "ante") for player in players if stakes.ante)


def _blinds(players: Sequence[str]) -> Sequence[str]:
    """Heads-up, the button is the small blind."""
    return players[::-1] if len(players) == 2 else players[:2]


@dataclass(frozen=True)
class Setup:
    """All that is settled before the first card."""

    game: Game
    stakes: Stakes
    stacks: Mapping[str, int]  # clockwise from the button's left
    posts: tuple[Post, ...] | None = None  # left out, the usual antes and blinds
    killer: str | None = None
    has_money: bool = True
    bomb_pot: bool = False  # nobody bets until the second street

    @classmethod
    def without_money(
        cls, game: Game, players: Sequence[str], limit: Limit = "no-limit", posts: Sequence[Post] | None = None
    ) -> "Setup":
        """The cards and the order of action alone. Players check or fold, and a post only marks its seat."""
        if posts is None:
            posts = [Post(name, 0) for name in _blinds(players)] if game.family.has_blinds else []
        stakes = Stakes(limit=limit, small_bet=1, big_bet=1)
        return cls(
            game, stakes, dict.fromkeys(players, 0), tuple(replace(post, amount=0) for post in posts), has_money=False
        )

    def __post_init__(self) -> None:
        check_players(self.game, self.stacks, least=2)
        for player, stack in self.stacks.items():
            self.stakes.check(f"{player}'s stack", stack)
            if not stack and self.has_money and self.game.family.has_betting:
                raise Impossible(f"{player} has no chips, and cannot be dealt in.")
        for post in self.posts or ():
            self.stakes.check(f"{post.player}'s post", post.amount)
        for name in (*(post.player for post in self.posts or ()), self.killer):
            if name is not None and name not in self.stacks:
                raise Impossible(f"{name} is not in this hand.")
        if self.killer is not None and (self.game.rules.kill == "none" or not self.stakes.is_limited):
            raise Impossible("A kill needs a limit game, and the house rule 'kill' set to half or full.")

    @cached_property
    def limits(self) -> Stakes:
        """The stakes of this hand, which a kill raises."""
        if self.killer is None:
            return self.stakes
        small, big = (self.stakes.killed(bet, self.game.rules) for bet in (self.stakes.least_bet, self.stakes.big_bet))
        return replace(self.stakes, small_bet=small, big_bet=big)

    @property
    def forced_bets(self) -> tuple[Post, ...]:
        if not self.game.family.has_betting:
            return ()
        stakes, posts = self.stakes, self.posts
        if posts is None:
            players = list(self.stacks)
            small, big = _blinds(players)
            blinds = (Post(small, stakes.small_blind), Post(big, stakes.big_blind))
            posts = (*antes(stakes, players), *(blind for blind in blinds if blind.amount))
        if self.killer is None:
            return posts
        return (*posts, Post(self.killer, stakes.killed(stakes.big_blind or stakes.least_bet, self.game.rules), "kill"))
