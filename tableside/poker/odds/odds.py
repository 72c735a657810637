"""Each hand's chances when some cards are still to come."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tableside.poker.cards.deck import Card, Cards, MaybeCards, known, without
from tableside.poker.cards.hands import can_make_hand, check_deck, one_value_applies, selections
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.house import check_range
from tableside.poker.odds import batch
from tableside.poker.odds.batch import Ints
from tableside.poker.showdown.checks import check_players, check_table, common_start
from tableside.poker.showdown.open_face import ROW_SIZES, Rows, check_rows, score
from tableside.poker.showdown.pots import Pot
from tableside.poker.showdown.winners import settle

# Work is counted in the time of one look-up of five cards in a batch.
_EXACT_WORK = 12_000_000
_STEP_WORK = 60_000
_UNBATCHED_WORK = 2_000
SAMPLES = 20_000
MOST_SAMPLES = 1_000_000

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Chances:
    win: float  # takes the whole pot
    tie: float  # takes a part
    equity: float  # the mean share
    outs: Cards | None  # each would, as the next card, raise this hand's share; None while hands are short or hidden


@dataclass(frozen=True, slots=True)
class Odds:
    chances: Mapping[str, Chances]
    deals: int
    exact: bool

    @property
    def margin(self) -> float:
        """How far a sampled figure may be out, 19 times in 20."""
        return 0.0 if self.exact else 0.98 / sqrt(self.deals)


@dataclass(frozen=True, slots=True)
class Matchup:
    """The boards and the hands at full length, with None for each card to come."""

    game: Game
    board: MaybeCards  # the cards of all the boards, each once
    boards: tuple[tuple[int, ...], ...]  # each board's places in that
    hands: Mapping[str, MaybeCards]
    down: Mapping[str, tuple[bool, ...]]
    unseen: Cards
    hidden: bool = False  # a card has been dealt, and is unknown

    @property
    def places(self) -> MaybeCards:
        return (*self.board, *(card for cards in self.hands.values() for card in cards))

    def columns(self) -> Iterator[tuple[str, slice]]:
        """Where each hand lies in `places`."""
        start = len(self.board)
        for name, cards in self.hands.items():
            yield name, slice(start, start := start + len(cards))


def table(
    game: Game,
    board: Cards,
    hands: Mapping[str, MaybeCards],
    dead: Cards = (),
    last_card_up: Collection[str] = (),
    other_boards: Sequence[Cards] = (),
) -> Matchup:
    """Hands list their cards so far: in stud in the order dealt, and in a game with discards those that are kept."""
    check_players(game, hands, least=2)
    check_table(game, boards := (board, *other_boards), hands, finished=False)
    burns = sum(street.burn for street in game.streets)
    short = len(hands) * game.hand_size + len(dead) + burns >= len(game.deck)
    last = game.streets[-1]
    shared = short and last.down + last.up == 1 and all(len(cards) < game.hand_size for cards in hands.values())
    community = game.family.may_share_last_card and (bool(board) or shared)
    size, board_size = (game.hand_size - 1, 1) if community else (game.hand_size, game.board_size)
    down = {name: (*game.face_down[:-1], game.face_down[-1] and name not in last_card_up)[:size] for name in hands}
    full = {name: _padded(cards, size) for name, cards in hands.items()}
    dealt = 0 if game.has_draw else min(game.held_by(0), game.hand_size)
    hidden = any(None in cards or len(cards) < dealt for cards in hands.values())
    cards, places = _laid_out(boards, board_size)
    return replace(_table(game, cards, full, down, dead), boards=places, hidden=hidden)


def _laid_out(boards: Sequence[Cards], size: int) -> tuple[MaybeCards, tuple[tuple[int, ...], ...]]:
    cards: MaybeCards = ()
    places = []
    for n, board in enumerate(boards):
        start, shared = len(cards), common_start(board, boards[:n])
        cards += _padded(board, size)[shared:]
        places.append((*map(cards.index, board[:shared]), *range(start, len(cards))))
    return cards, tuple(places)


def open_face_table(game: Game, hands: Mapping[str, Rows], dead: Cards = ()) -> Matchup:
    """To win here is to score the most points."""
    check_players(game, hands, least=2)
    full = {}
    for name, rows in hands.items():
        check_rows(name, rows, finished=False)
        if sum(len(row) < size for row, size in zip(rows, ROW_SIZES, strict=True)) > 1:
            raise Impossible(f"{name} has more than one row open, so the odds depend on choices still to be made.")
        full[name] = tuple(card for row, size in zip(rows, ROW_SIZES, strict=True) for card in _padded(row, size))
    return _table(game, (), full, dict.fromkeys(hands, (False,) * game.hand_size), dead)


def _padded(cards: MaybeCards, size: int) -> MaybeCards:
    return (*cards, *[None] * (size - len(cards)))


def _table(
    game: Game, board: MaybeCards, hands: Mapping[str, MaybeCards], down: Mapping[str, tuple[bool, ...]], dead: Cards
) -> Matchup:
    places = [*board, *(card for cards in hands.values() for card in cards)]
    check_deck(game, known(places) + dead)
    if len(places) + len(dead) > len(game.deck):
        raise Impossible("Too few cards are left to finish the deal.")
    return Matchup(game, board, ((),), hands, down, without(game.deck, known(places) + dead))


def odds(table: Matchup, *, samples: int = SAMPLES, seed: int = 0) -> Odds:
    """Exact where that is quick, and otherwise from `samples` random deals."""
    return deque(odds_in_steps(table, samples=samples, seed=seed), maxlen=1)[0]


def odds_in_steps(table: Matchup, *, samples: int = SAMPLES, seed: int = 0) -> Iterator[Odds]:
    """The best answer so far after each small batch, so that a caller can show it, do other work or stop."""
    check_range("The number of samples", samples, 1, MOST_SAMPLES)
    groups = _groups(table)
    gaps, sizes = [place for group in groups for place in group], [len(group) for group in groups]
    deals, work = batch.count_deals(len(table.unseen), sizes), _work(table)
    exact, step = deals * work <= _EXACT_WORK, max(1, _STEP_WORK // work)
    if not exact and work >= _UNBATCHED_WORK:
        samples = min(samples, max(1, samples * _EXACT_WORK // (SAMPLES * work)))
    outs = _outs(table)
    deck = table.game.deck
    unseen = np.array([deck.index(card) for card in table.unseen], dtype=np.int64)
    template = np.array([deck.index(card) if card else 0 for card in table.places], dtype=np.int64)

    def tally(picks: Ints) -> Floats:
        rows = np.tile(template, (len(picks), 1))
        rows[:, gaps] = unseen[picks]
        shares = _shares(table, rows)
        return np.array([(shares == 1).sum(axis=1), ((shares > 0) & (shares < 1)).sum(axis=1), shares.sum(axis=1)])

    def summary(totals: Floats, count: int, *, exact: bool) -> Odds:
        means = zip(table.hands, (totals / count).T.tolist(), strict=True)
        return Odds({name: Chances(win, tie, equity, outs[name]) for name, (win, tie, equity) in means}, count, exact)

    # Part of a count is no fair sample, so a long one starts with a quick estimate to show meanwhile.
    wanted = samples if not exact else min(samples, step // 4 + 1) if deals > step else 0
    rng, totals, estimate = np.random.default_rng(seed), np.zeros((3, len(table.hands))), None
    for done in range(0, wanted, step):
        count = min(step, wanted - done)
        totals += tally(rng.random((count, len(unseen))).argsort(axis=1)[:, : len(gaps)])
        yield (estimate := summary(totals, done + count, exact=False))
    if exact:
        totals = np.zeros_like(totals)
        for done in range(0, deals, step):
            totals += tally(batch.nth_deals(len(unseen), sizes, done, min(done + step, deals)))
            if estimate:
                yield estimate
        yield summary(totals, deals, exact=True)


def _groups(table: Matchup) -> list[list[int]]:
    """The empty places, in groups within which order does not matter."""
    places = table.places
    groups = list(map(list, table.boards))
    for name, columns in table.columns():
        matters = [down and table.game.low_hole_wild for down in table.down[name]]
        groups += [[columns.start + i for i, down in enumerate(matters) if down == side] for side in (True, False)]
    return [gaps for group in groups if (gaps := [place for place in group if places[place] is None])]


def _is_batched(game: Game) -> bool:
    return not game.family.has_rows and not one_value_applies(game) and all(half.size == 5 for half in game.halves)


def _work(table: Matchup) -> int:
    game = table.game
    if not _is_batched(game):
        return _UNBATCHED_WORK * len(table.hands) * (10 if one_value_applies(game) else 1)
    hole = next(iter(table.hands.values()))
    fives = (
        1 if batch.is_natural_high(game, half) else len(selections(half.pick, len(hole), len(table.boards[0])))
        for half in game.halves
    )
    return len(table.boards) * len(table.hands) * sum(fives)


def _shares(table: Matchup, rows: Ints) -> Floats:
    """Each hand's part of the pot, by hand and then by deal."""
    game = table.game
    if not _is_batched(game):
        deals = ([game.deck[card] for card in row] for row in rows.tolist())
        return np.array([_standing(table, places) for places in deals], dtype=np.float64).T
    return np.asarray(np.mean([_shares_on(table, rows, rows[:, list(board)]) for board in table.boards], axis=0))


def _shares_on(table: Matchup, rows: Ints, board: Ints) -> Floats:
    game = table.game
    shares, halves = np.zeros((len(table.hands), len(rows))), np.zeros(len(rows))
    for half in game.halves:
        strengths = np.array(
            [batch.strengths(game, half, rows[:, c], board, table.down[n]) for n, c in table.columns()]
        )
        best = strengths.max(axis=0)
        winners = (strengths == best) & (best > 0)
        shares += winners / np.maximum(winners.sum(axis=0), 1)
        halves += best > 0
    return shares / halves


def _standing(table: Matchup, places: Sequence[Card | None]) -> list[Fraction] | None:
    """Each hand's share if no more cards came, or None if some hand does not yet have five cards that play."""
    game, boards = table.game, [known(places[n] for n in board) for board in table.boards]
    hands = {name: known(places[columns]) for name, columns in table.columns()}
    if game.family.has_rows:
        if None in places:
            return None
        points = score(game, {name: Rows(cards[:3], cards[3:8], cards[8:]) for name, cards in hands.items()}).points
        leaders = [name for name in points if points[name] == max(points.values())]
        return [Fraction(name in leaders, len(leaders)) for name in points]
    if not all(can_make_hand(game, len(cards), len(board)) for cards in hands.values() for board in boards):
        return None
    down = {
        name: known(card for card, is_down in zip(places[columns], table.down[name], strict=True) if is_down)
        for name, columns in table.columns()
    }
    shares = settle(game, boards, hands, down, [Pot(0, tuple(hands))], {}, 1).shares
    return [shares.get(name, Fraction()) for name in hands]


def _outs(table: Matchup) -> dict[str, Cards | None]:
    """The next card is the player's own while their hand is short, and otherwise the board's."""
    if table.hidden:  # nobody knows who is ahead
        return dict.fromkeys(table.hands)
    places = table.places
    gaps = [place for place, card in enumerate(places) if card is None]
    now = _standing(table, places)
    after: dict[int, dict[Card, list[Fraction] | None]] = {}
    outs: dict[str, Cards | None] = {}
    for seat, (name, columns) in enumerate(table.columns()):
        own = [gap for gap in gaps if columns.start <= gap < columns.stop]
        gap = next(iter(own or [gap for gap in gaps if gap < len(table.board)]), None)
        if gap is None:
            outs[name] = () if now else None
            continue
        if gap not in after:
            after[gap] = {card: _standing(table, (*places[:gap], card, *places[gap + 1 :])) for card in table.unseen}
        better = (card for card, shares in after[gap].items() if shares and shares[seat] > (now[seat] if now else 0))
        outs[name] = tuple(sorted(better, reverse=True)) if all(after[gap].values()) else None
    return outs
