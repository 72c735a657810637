"""Where no money is tracked, the stakes and stacks that the engine follows the camera's moves with."""

from dataclasses import replace
from math import gcd

from tableside.follow.events import Seen
from tableside.night.events import Deal
from tableside.poker.engine.stakes import Setup, Stakes
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.events import Opened

_DEEP = 10**11


def prices_seen(opened: Opened, deal: Deal, seen: Seen) -> Prices:
    """The blinds on the table stand in for any that were not given, and show up chips that have other values."""
    prices, blinds = opened.prices, deal.players[::-1] if len(deal.players) == 2 else deal.players[:2]
    if not (prices.chips and opened.game.family.has_blinds) or deal.bomb_pot:
        return prices
    first = [move for move in seen.moves[:2] if move.player in blinds and move.sure and not move.street]
    posted = sorted(prices.worth(move.chips) for move in first)
    if prices.blinds:
        return prices if len(posted) < 2 or set(posted) & set(prices.blinds) else replace(prices, chips={})
    return replace(prices, blinds=(posted[0], posted[1])) if len(posted) == 2 and all(posted) else prices


def untracked_setup(opened: Opened, deal: Deal, seen: Seen, prices: Prices) -> Setup:
    game = opened.game
    if opened.night is not None:
        stakes, posts = deal.stakes, deal.posts
    else:
        chip = gcd(*prices.chips.values(), *(prices.blinds or ())) or 1
        small, big = (prices.blinds or (chip, 2 * chip)) if game.family.has_blinds else (0, 0)
        stakes, posts = Stakes(small_blind=small, big_blind=big, chip=chip, scale=prices.scale), None
        if game.family.has_up_cards:  # The first chips to go in are taken for the bring-in.
            first = next((prices.worth(move.chips) for move in seen.moves if move.kind == "chips"), 0) or chip
            stakes, game = replace(stakes, bring_in=first, small_bet=first + chip), replace(game, big_bet_opener=None)
    stacks = dict.fromkeys(deal.players, _DEEP // stakes.chip * stakes.chip)
    return Setup(game, stakes, stacks, posts, bomb_pot=deal.bomb_pot)


def is_deep(stack: int) -> bool:
    """Whether it stands for one that nobody knows."""
    return 2 * stack > _DEEP
