"""Plays moves and cards through the engine. Each street is dealt as soon as it is due."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from tableside.follow.events import Layout, Slot
from tableside.poker.cards.deck import Card, Cards, MaybeCards
from tableside.poker.engine import engine, events
from tableside.poker.engine.ending import show_order
from tableside.poker.engine.events import Event
from tableside.poker.engine.stakes import Setup
from tableside.poker.engine.state import Hand, Seat, Task
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Irregular
from tableside.referee.hand import mishap_kinds
from tableside.referee.hand.events import Chopped, Mishap, Moved

Played = Moved | Mishap | Chopped

_PLAIN = {
    "fold": events.Fold,
    "check": events.Check,
    "call": events.Call,
    "bring-in": events.BringIn,
    "declare-all-in": events.DeclareAllIn,
    "muck": events.Muck,
    "pass": events.Call,
}


def _as_event(moved: Moved) -> Event:
    event: Event
    match moved.move:
        case "bet":
            event = events.Bet(moved.player, moved.amount)
        case "straddle":
            event = events.Straddle(moved.player, moved.amount)
        case "draw":
            event = events.Discard(moved.player, (None,) * moved.amount)
        case "keep" | "refuse":
            event = events.KeepCard(moved.player, moved.move == "keep")
        case "buy-up" | "take-down":
            event = events.BuyUp(moved.player, moved.move == "buy-up")
        case _:
            event = _PLAIN[moved.move](moved.player)
    return events.LetStand(event) if moved.stands else event


class Engine:
    """One deal, and the hand after each run of moves that has been asked for.

    Moves were each accepted in their time, and stay so though `cards` have been seen or corrected since. A `forgiving`
    one passes over those that cannot stand at all.
    """

    def __init__(self, setup: Setup, cards: Layout, *, forgiving: bool = False) -> None:
        self._setup, self._cards, self._forgiving = setup, cards, forgiving
        self._hands: dict[tuple[Played, ...], Hand] = {(): deal_on(engine.start(setup), cards)}

    @classmethod
    def shared(cls, last: list["Engine"], setup: Setup, cards: Layout, *, forgiving: bool = False) -> "Engine":
        """`last` holds the one that was last used for this hand, if any."""
        for each in last:
            if (each._setup, tuple(each._setup.stacks), each._cards) == (setup, tuple(setup.stacks), cards):
                return each
        last[:] = [made := cls(setup, cards, forgiving=forgiving)]
        return made

    def after(self, played: tuple[Played, ...], strictly: Moved | None = None) -> Hand:
        """With a move that comes `strictly` next, it raises where it would have forgiven."""
        known = next(n for n in range(len(played), -1, -1) if played[:n] in self._hands)
        hand = self._hands[played[:known]]
        for n in range(known + 1, len(played) + 1):
            try:
                before = self._undealt(played[: n - 1]) if _is_straddle(played[n - 1]) else hand
                hand = self._next(before, played[n - 1])
            except Impossible:
                if not self._forgiving:
                    raise
            self._hands[played[:n]] = hand
        if strictly and self._hands.get(whole := (*played, strictly), hand) is hand:
            self._hands[whole] = self._next(hand, strictly)
        return self._hands[(*played, strictly)] if strictly else hand

    def check(self, played: tuple[Played, ...], move: Played) -> None:
        """Raise what the rules have against that coming next."""
        engine.apply(self._undealt(played) if _is_straddle(move) else self.after(played), self._event(move))

    def _next(self, hand: Hand, played: Played) -> Hand:
        return deal_on(_again(with_last_chips(hand, played), self._event(played)), self._cards)

    def _undealt(self, played: tuple[Played, ...]) -> Hand:
        """Straddles go in ahead of the cards, until there has been some other move."""
        straddles = tuple(takewhile(_is_straddle, played))
        if straddles != played:
            return self.after(played)
        return reduce(_again, map(self._event, straddles), engine.start(self._setup))

    def _event(self, played: Played) -> Event:
        if isinstance(played, Mishap):
            return mishap_kinds.as_event(self._setup.game, played, self._setup.stakes.chip)
        return _as_event(played) if isinstance(played, Moved) else events.Chop()


def with_last_chips(hand: Hand, played: Played) -> Hand:
    """A move that is all in shows what the player had, where that was not known."""
    if not (isinstance(played, Moved) and played.is_all_in):
        return hand
    seat, stacks = hand.seat(played.player), hand.setup.stacks
    stack = max(played.amount - seat.bet, hand.stakes.chip)
    setup = replace(hand.setup, stacks={**stacks, seat.name: stacks[seat.name] - seat.stack + stack})
    return replace(hand.with_seat(seat.name, stack=stack), setup=setup)


def _is_straddle(played: Played) -> bool:
    return isinstance(played, Moved) and played.move == "straddle"


def _again(hand: Hand, event: Event) -> Hand:
    if hand.game.family.has_up_cards and hand.phase == "betting" and isinstance(event, events.PlayerEvent):
        hand = hand.with_round(openers=(*hand.round.openers, event.player))
    try:
        return engine.apply(hand, event)
    except Irregular:
        return replace(engine.apply(hand, events.LetStand(event)), rulings=hand.rulings)


def deal_on(hand: Hand, cards: Layout) -> Hand:
    """Deal all that is due. Hole cards go unseen, and so does any other card that `cards` does not know."""
    while hand.tasks and (event := _dealt(hand, hand.tasks[0], cards)):
        hand = engine.apply(hand, event)
    return hand


def _dealt(hand: Hand, task: Task, cards: Layout) -> Event | None:
    if task.kind == "board":
        return events.DealBoard(_named(hand, cards, cards.board[len(hand.board) :], task.up))
    if task.kind == "throw-away":
        return events.ThrowAway(task.player, (None,) * task.down)
    if task.kind not in ("deal", "replace", "roll"):
        return None
    seat = hand.seat(task.player)
    slots = next(
        (shown.slots for shown in cards.hands if shown.name == seat.name and hand.game.family.has_up_cards), ()
    )
    # A doubtful up card must not choose who brings it in.
    sure = [slot if slot.sure else Slot(slot.id) for slot in slots]
    if task.kind == "roll":
        return events.Roll(seat.name, *_named(hand, cards, sure[len(seat.cards) - 1 :], 1))
    up = _named(hand, cards, sure[len(seat.cards) + task.down :], task.up)
    return events.DealCards(seat.name, (None,) * task.down + up)


def _named(hand: Hand, cards: Layout, slots: Sequence[Slot], count: int) -> MaybeCards:
    """The first `count` of `slots`, without any card that the deck cannot have given."""
    too_many = Counter(slot.card for slot in cards.slots) - Counter[Card | None](hand.game.deck)
    named = [None if slot.card in too_many else slot.card for slot in slots[:count]]
    return (*named, *[None] * (count - len(named)))


def shown_down(hand: Hand, hands: Iterable[tuple[str, Cards]], other_boards: Iterable[Cards]) -> Hand:
    """Table `hands`, and muck every other. Refuses when that would give a side pot to a hand that nobody has seen."""
    for own in other_boards:
        hand = engine.apply(hand, events.OtherBoard(own))
    for name, cards in hands:
        hand = engine.apply(hand, events.Show(name, _down_first(hand, hand.seat(name), cards)))
    unshown = show_order(hand) if hand.phase == "showdown" else ()
    best = max((seat.paid for seat in hand.live if seat.has_shown), default=0)
    if len(rivals := [name for name in unshown if hand.seat(name).paid > best]) > 1:
        raise Impossible(f"{' and '.join(rivals)} have a side pot to settle. Tap in a hand, or muck one.")
    for name in sorted(unshown, key=lambda name: hand.seat(name).paid):
        if hand.phase == "showdown":
            hand = engine.apply(hand, events.Muck(name))
    return hand


def _down_first(hand: Hand, seat: Seat, cards: Cards) -> Cards:
    """The engine fills a hand's unseen places in that order."""
    if not hand.game.family.has_up_cards:
        return cards
    down = [n for n in range(len(cards)) if hand.game.face_down[n]][: len(seat.down)]
    return tuple(cards[n] for n in sorted(range(len(cards)), key=lambda n: n not in down))
