"""Makes one wager of each turn in a round, from the chips and folds that the camera saw."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile

from tableside.follow.events import SeenMove
from tableside.poker.engine.betting import still_to_act
from tableside.poker.engine.state import Hand
from tableside.poker.order import starting_with
from tableside.referee.bets.raises import WORTH, Round, Wager, told_apart
from tableside.referee.hand.action import Action
from tableside.referee.hand.betting import Played
from tableside.referee.hand.events import Mishap, Moved, Recounted

_LARGE = 40  # Big blinds. Even those who lay their bets flat stack so much, and from above only the tops show.


class Wagers:
    def __init__(self, action: Action, seen: Sequence[SeenMove], shown: Collection[str]) -> None:
        self._action, self._seen, self._shown = action, seen, shown

    def waiting(self, hand: Hand, played: Sequence[Played], *, is_past: bool) -> list[Wager]:
        """This street's, less the blinds and those that are entered already."""
        street, live = hand.street_index, [seat.name for seat in hand.live]
        moves = [m for m in self._seen if m.street == street or (m.street < street and m.kind == "fold")]
        seen = [self._wager(move, hand) for move in moves]
        done = [] if street else _without_posts(hand, seen, self._action.prices.blinds is not None)
        seen = _whole_turns(seen)
        for said in (e for e in self._action.events if isinstance(e, Recounted) and e.street == street):
            for wager in [each for each in seen if each.player == said.player and not each.folds][
                said.nth : said.nth + 1
            ]:
                wager.colours = wager.colours if wager.amount == said.to else Counter()
                wager.chips, wager.sure, wager.is_said = Counter({WORTH: said.to}), True, True
                wager.is_all_in = said.to == hand.seat(said.player).reach
        entered = list(_entered(hand, played, has_values=bool(self._action.prices.chips)))
        bets = [wager for wager in seen if not wager.folds]
        matcher = SequenceMatcher(None, [wager.player for wager in bets], [wager.player for wager in entered], False)
        matched = max((start + size for start, _, size in matcher.get_matching_blocks() if size), default=0)
        waiting = [wager for wager in seen if wager not in bets[:matched] and wager.player in live]
        one_left = len(set(live) - {wager.player for wager in waiting if wager.folds}) < 2
        closed = one_left or is_past
        return told_apart(_so_far(hand, [*done, *entered], waiting), waiting, closed=closed)

    def _wager(self, move: SeenMove, hand: Hand) -> Wager:
        if move.kind == "fold":
            return Wager(move.player, folds=True)
        prices, colours, reach = self._action.prices, +Counter(dict(move.chips)), hand.seat(move.player).reach
        if move.is_all_in and self._action.is_tracked and prices.worth(move.chips) <= reach:
            return Wager(move.player, Counter({WORTH: reach}), sure=True, is_all_in=True)
        chips = +Counter({WORTH: prices.worth(move.chips)}) if prices.chips else colours
        theirs = [each for each in self._seen if (each.player, each.street) == (move.player, move.street)]
        before = [Counter(dict(each.chips)) for each in takewhile(lambda each: each is not move, theirs)]
        added = colours - before[-1] if before else colours
        is_large = prices.blinds and chips[WORTH] >= _LARGE * prices.blinds[1]
        sure = move.sure and bool(chips) and not (is_large and added.total() == len(added))
        is_all_in = chips[WORTH] == reach if self._action.is_tracked else self._is_all_in(move)
        return Wager(move.player, chips, sure, colours=colours, is_added=bool(before), is_all_in=is_all_in)

    def _is_all_in(self, move: SeenMove) -> bool:
        """With the stack out of view, that is a player who shows without having matched the bets."""
        later = self._seen[next(n for n, each in enumerate(self._seen) if each is move) + 1 :]
        if any(each.player == move.player for each in later):
            return False
        if move.is_all_in is not None or move.player not in self._shown:
            return bool(move.is_all_in)
        worth, bets = self._action.prices.worth, [each for each in later if each.kind == "chips"]
        is_short = move.sure and any(m.street == move.street and worth(m.chips) > worth(move.chips) for m in self._seen)
        return self._action.seen.all_in or (is_short and any(each.street > move.street for each in bets))


def _entered(hand: Hand, played: Sequence[Played], *, has_values: bool) -> Iterator[Wager]:
    for move in played:
        if isinstance(move, Moved | Mishap) and move.street == hand.street_index:
            if isinstance(move, Moved) and move.move == "bet":
                yield Wager(move.player, Counter({WORTH: move.amount}), has_values and move.sure, raises=True)
            elif move.amounts if isinstance(move, Mishap) else move.move in ("call", "bring-in"):
                yield Wager(move.player)


def _so_far(hand: Hand, made: Sequence[Wager], waiting: Sequence[Wager]) -> Round:
    """`made` are the wagers that the hand has had on this street."""
    now, seated, queue = hand.round, tuple(seat.name for seat in hand.seats if seat.can_bet), still_to_act(hand)
    if waiting and not now.started and waiting[0].player in set(now.openers) & set(queue):
        queue = tuple(starting_with(waiting[0].player, queue))
    bets = [(), (), *((wager,) for wager in made if wager.raises)]
    return Round(seated, queue, frozenset(name for name in queue if hand.seat(name).bet >= now.bet), bets[-1], bets[-2])


def _without_posts(hand: Hand, seen: list[Wager], knows_blinds: bool) -> list[Wager]:
    """Takes the blinds and antes out of `seen`, and gives the bet that they make."""
    blinds = {post.player: post.amount for post in hand.posts if post.is_live}
    # In stud the camera leaves the antes out.
    antes = {post.player: post.amount for post in hand.posts if not post.is_live and hand.game.family.has_blinds}
    straddled = {post.player for post in hand.posts if post.kind == "straddle"}
    posted: dict[str, Wager] = {}
    acted: set[str] = set()
    for wager in list(seen):
        name = wager.player
        due = blinds.get(name, 0) + antes.get(name, 0)
        fits = knows_blinds and wager.sure and wager.amount > 0
        is_early = not acted and name in blinds and name not in posted and not (fits and name == hand.round.queue[0])
        is_early |= name in straddled and name not in posted
        if not wager.folds and name not in acted and (is_early or (wager.sure and 0 < wager.amount <= due)):
            seen.remove(wager)
            posted[name] = wager
        else:
            acted.add(name)
            wager.sure &= not (name in antes and name in posted)  # The ante may still lie with the bet.
    if not blinds:
        return []
    name = max(reversed(blinds), key=lambda name: blinds[name])
    bet = replace(posted.get(name, Wager(name)), raises=True)
    if knows_blinds and all(WORTH in wager.chips for wager in (*posted.values(), *seen) if wager.chips):
        return [Wager(name, Counter({WORTH: blinds[name]}), sure=True, raises=True, colours=bet.colours, is_blind=True)]
    return [bet]


def _whole_turns(seen: Sequence[Wager]) -> list[Wager]:
    """Chips that come in two motions, or that change is taken from, are one bet."""
    turns: list[Wager] = []
    for wager in seen:
        bets = [turn for turn in turns if not turn.folds]
        own = next((turn for turn in reversed(bets) if turn.player == wager.player), None)
        if own and not wager.folds and (own is bets[-1] or (own.sure and wager.sure and wager.chips <= own.chips)):
            turns[turns.index(own)] = wager
        else:
            turns.append(wager)
    return turns
