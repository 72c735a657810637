"""The best five cards of a player's hand and the board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from typing import TypeVar

from tableside.poker.cards import ACE, JOKER, LOW_ACE, Card, Cards, ace_low
from tableside.poker.errors import Impossible
from tableside.poker.games import Game, Half, Pick
from tableside.poker.ranking import (
    BUG_KEY,
    FLUSH_BIAS,
    KEY_MASK,
    NO_HAND,
    WILD_KEY,
    Category,
    card_key,
    named_wild_key,
    ranker,
    unpack,
)
from tableside.poker.words import hand_name

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class MadeHand:
    strength: int  # stronger wins, for low as for high
    category: Category
    cards: Cards  # those that play, the most telling first
    ranks: tuple[int, ...]  # what each plays as: a low ace is 1, and a wild card has the rank it takes
    low: bool

    @property
    def name(self) -> str:
        return hand_name(self.category, self.ranks, low=self.low)


MadeHands = dict[str, MadeHand]  # by the name of the half; a low that does not qualify is left out


def check_deck(game: Game, cards: Sequence[Card]) -> None:
    """Refuse cards that could not all come from this game's deck."""
    jokers = len(game.deck) - 52
    if not jokers and JOKER in cards:
        raise Impossible("Jk is not in the deck: this game has no joker, wild or bug.")
    if len(set(cards)) == len(cards):
        return
    for card, count in Counter(cards).items():
        if card.is_joker and count > jokers:
            raise Impossible(f"Jk appears {count} times, and the house rule 'jokers' puts {jokers} in the deck.")
        if not card.is_joker and count > 1:
            raise Impossible(f"{card} appears {'twice' if count == 2 else f'{count} times'}, and a deck has only one.")


def wild_ranks(game: Game, down: Iterable[Card]) -> tuple[int, ...]:
    """The ranks that are wild for the player who has these cards face down."""
    natural = [card for card in down if not card.is_joker] if game.low_hole_wild else []
    if not natural:
        return game.wild_ranks
    lowest = min(natural, key=ace_low) if game.rules.low_hole_ace == "low" else min(natural)
    return (*game.wild_ranks, lowest.rank)


def keys(game: Game, cards: Iterable[Card], wild: tuple[int, ...]) -> list[int]:
    joker = BUG_KEY if game.rules.joker == "bug" else WILD_KEY
    return [joker if card.rank > ACE else WILD_KEY if card.rank in wild else card_key(card) for card in cards]


def selections(pick: Pick, hole: Sequence[T], board: Sequence[T]) -> list[tuple[T, ...]]:
    """Every five cards that may play, or all the cards when there are fewer."""
    if pick == "two-plus-three":
        return [two + three for two, three in product(combinations(hole, 2), combinations(board, 3))]
    cards = hole if pick == "hole-only" else [*hole, *board]
    return list(combinations(cards, min(5, len(cards))))


def _strengths(game: Game, half: Half, hole: Sequence[int], board: Sequence[int]) -> list[int]:
    table = ranker(half, game.rules)
    return [table[sum(five, FLUSH_BIAS) & KEY_MASK] for five in selections(half.pick, hole, board)]


def _best(game: Game, half: Half, hole: Cards, board: Cards, card_keys: list[int]) -> MadeHand | None:
    strengths = _strengths(game, half, card_keys[: len(hole)], card_keys[len(hole) :])
    strength = max(strengths)
    if strength == NO_HAND:
        return None
    five = selections(half.pick, hole, board)[strengths.index(strength)]
    return made_hand(game, half, five, strength)


def made_hand(game: Game, half: Half, five: Cards, strength: int) -> MadeHand:
    """Line the cards up with the ranks that they play as. Whatever is left over is wild, and fills the gaps."""
    category, ranks = unpack(ranker(half, game.rules).value(strength))
    spare = list(five)
    places: list[Card | None] = []
    for rank in ranks:
        wanted = ACE if rank == LOW_ACE else rank
        for index, card in enumerate(spare):
            if card.rank == wanted:
                places.append(spare.pop(index))
                break
        else:
            places.append(None)
    return MadeHand(strength, category, tuple([card or spare.pop() for card in places]), ranks, half.ranking != "high")


def _best_halves(game: Game, hole: Cards, board: Cards, card_keys: list[int]) -> MadeHands:
    return {half.name: made for half in game.halves if (made := _best(game, half, hole, board, card_keys))}


def best_hands(game: Game, hole: Cards, board: Cards = (), down: Cards = ()) -> MadeHands:
    """The player's best hand for each half of the pot. `down` matters only when the low hole card is wild."""
    return _best_halves(game, hole, board, keys(game, hole + board, wild_ranks(game, down)))


def one_value_applies(game: Game) -> bool:
    return game.rules.wild_in_hi_lo == "one-value" and len({half.ranking for half in game.halves}) == 2


def one_value_choices(game: Game, hole: Cards, board: Cards, down: Cards) -> list[MadeHands]:
    """When a wild card has one value for both halves: the hands worth choosing between, best first half first."""
    card_keys = keys(game, hole + board, wild_ranks(game, down))
    by_strengths = {
        tuple(max(_strengths(game, half, in_hand, on_board)) for half in game.halves): in_hand + on_board
        for in_hand, on_board in product(_namings(card_keys[: len(hole)]), _namings(card_keys[len(hole) :]))
    }
    choices, second_to_beat = [], -1
    for strengths in sorted(by_strengths, reverse=True):
        if strengths[1] > second_to_beat:
            second_to_beat = strengths[1]
            choices.append(_best_halves(game, hole, board, by_strengths[strengths]))
    return choices


def _namings(card_keys: list[int]) -> Iterator[list[int]]:
    for ranks in combinations_with_replacement(range(2, ACE + 1), card_keys.count(WILD_KEY)):
        named = map(named_wild_key, ranks)
        yield [next(named) if key == WILD_KEY else key for key in card_keys]
