"""Dealing a street: hole cards, boards and draws."""

from dataclasses import replace
from itertools import takewhile
from typing import Literal

from tableside.poker.cards.deck import Card, Cards, MaybeCards, known, spell, without
from tableside.poker.engine import stub
from tableside.poker.engine.events import (
    BuyUp,
    DealBoard,
    DealCards,
    Discard,
    KeepCard,
    OtherBoard,
    Roll,
    ThrowAway,
)
from tableside.poker.engine.state import Hand, Seat, Task, TaskKind
from tableside.poker.errors import Impossible
from tableside.poker.games.game import MOST_BOARDS
from tableside.poker.rulings.ruling import Rule
from tableside.poker.words import counted


def plan_street(hand: Hand, index: int) -> Hand:
    hand = replace(hand, street_index=index, phase="dealing")
    street = hand.street
    if street.place:
        # Open-Face has no betting, so the engine only rules on its dealing errors, and never gets past this.
        return replace(hand, tasks=(Task("place", hand.seats[0].name, up=street.place),))
    needed = len(hand.live) * (street.down + street.up) + stub.burns_pending(hand)
    if (
        hand.game.family.may_share_last_card
        and _is_last_street(hand)
        and street.down + street.up == 1
        and hand.stub.left <= needed
    ):
        verdict = "The deck is too short for everyone to have a last card, so all share one."
        hand = stub.make_room(hand.rule(Rule.COMMUNITY_CARD, verdict), 1 + stub.burns_pending(hand))
        return replace(hand, tasks=(Task("board", up=1),))
    return replace(stub.make_room(hand, needed + street.board), tasks=_dealing(hand))


def _is_last_street(hand: Hand) -> bool:
    return hand.street_index == len(hand.game.streets) - 1


def _dealing(hand: Hand) -> tuple[Task, ...]:
    street, players = hand.street, [seat.name for seat in hand.live]
    rolled = street.up if hand.game.family.may_roll else 0
    buying = hand.game.family.may_buy_up and _is_last_street(hand) and (street.down, street.up) == (1, 0)
    return (
        *(Task("throw-away", player, street.discard) for player in players if street.discard),
        *(Task("buy-up", player) for player in players if buying),
        *(
            Task("deal", player, street.down + rolled, street.up - rolled)
            for player in players
            if street.down or street.up
        ),
        *(Task("roll", player) for player in players for _ in range(rolled)),
        *([Task("board", up=street.board)] if street.board else []),
        *(Task("discard", player) for player in players if street.draw),
    )


def give_up(hand: Hand, seat: Seat, status: Literal["folded", "mucked"]) -> Hand:
    hand = stub.to_muck(hand, seat.cards).with_seat(seat.name, status=status)
    tasks = tuple(task for task in hand.tasks if task.player != seat.name)
    return replace(hand, tasks=tasks, gave_up=(*hand.gave_up, seat.name))


def _next_task(hand: Hand, kind: TaskKind, player: str, doing: str) -> tuple[Hand, Task]:
    """Take the task off the list. Players may be dealt to in any order, but make their choices in turn."""
    if player:
        hand.live_seat(player)
    for index, task in enumerate(takewhile(lambda task: task.kind == kind, hand.tasks)):
        if task.player == player:
            if index and kind not in ("deal", "throw-away"):
                hand.object(Rule.OUT_OF_TURN, f"It is {hand.tasks[0].player}'s turn, not {player}'s.")
            return replace(hand, tasks=hand.tasks[:index] + hand.tasks[index + 1 :]), task
    raise Impossible(f"{player or 'The board'} cannot {doing} now: {hand.waiting_for()}.")


def _take_some(before: Hand, hand: Hand, task: Task, cards: MaybeCards) -> Hand:
    """Deal all or part of `task`, which `hand` no longer lists."""
    due = task.down + task.up
    if not 0 < len(cards) <= due:
        raise Impossible(f"{task.player or 'The board'} is due {counted(due)}, not {len(cards)}.")
    tasks = list(hand.tasks)
    if len(cards) < due:
        down = max(0, task.down - len(cards))
        tasks.insert(before.tasks.index(task), replace(task, down=down, up=due - len(cards) - down))
    return replace(stub.take(before, cards), tasks=tuple(tasks))


def deal(before: Hand, event: DealCards) -> Hand:
    first = before.tasks[0].kind if before.tasks else None
    if first == "board" and before.game.family.may_share_last_card:
        before.object(Rule.COMMUNITY_CARD, "The deck is too short for a card each: deal one community card.")
        before = replace(before, tasks=tuple(task for task in _dealing(before) if task.kind == "deal"))
    hand, task = _next_task(before, "replace" if first == "replace" else "deal", event.player, "be dealt to")
    hand = _take_some(before, hand, task, event.cards)
    seat = hand.seat(event.player)
    hand = hand.with_seat(seat.name, down=seat.down + event.cards[: task.down], up=seat.up + event.cards[task.down :])
    if task.offered:
        hand = replace(hand, tasks=(Task("offer", seat.name), *hand.tasks))
    return hand.record(event)


def deal_board(before: Hand, event: DealBoard) -> Hand:
    hand, task = _next_task(before, "board", "", "be dealt")
    hand = _take_some(before, hand, task, event.cards)
    return replace(hand, board=hand.board + event.cards).record(event)


def other_board(hand: Hand, event: OtherBoard) -> Hand:
    """A pot that was settled on fewer boards is settled again."""
    game, size = hand.game, hand.game.board_size
    if not size or len(hand.board) < size or hand.phase not in ("showdown", "over") or len(hand.live) < 2:
        raise Impossible(f"Another board comes only at a showdown, and {hand.waiting_for()}.")
    if size - len(event.cards) not in map(game.board_by, range(len(game.streets))) or not event.cards:
        raise Impossible(f"Another board has whole streets of its own, not {counted(len(event.cards))}.")
    if len(hand.other_boards) + 1 >= MOST_BOARDS:
        raise Impossible(f"A hand has at most {MOST_BOARDS} boards.")
    stub.check_unseen(hand, event.cards)
    return replace(hand, other_boards=(*hand.other_boards, event.cards), phase="showdown", result=None).record(event)


def identify(hand: Hand, seat: Seat, held: MaybeCards, cards: Cards) -> MaybeCards:
    """`held`, with those of `cards` that were not yet known in place of its unknown cards."""
    new = without(cards, known(held))
    if len(new) > held.count(None):
        raise Impossible(f"{seat.name} was not dealt {spell(new)}.")
    stub.check_unseen(hand, new)
    fill = iter(new)
    return tuple(card or next(fill, None) for card in held)


def remove(held: MaybeCards, cards: MaybeCards) -> MaybeCards:
    """Once an unknown card has left a hand, nothing is known of the rest."""
    if None in cards:
        return (None,) * (len(held) - len(cards))
    kept: list[Card | None] = list(held)
    for card in cards:
        kept.remove(card)
    return tuple(kept)


def throw_away(hand: Hand, event: ThrowAway) -> Hand:
    hand, task = _next_task(hand, "throw-away", event.player, "discard")
    if len(event.cards) != task.down:
        raise Impossible(f"{event.player} has to discard {counted(task.down)}, not {len(event.cards)}.")
    seat = hand.seat(event.player)
    held = identify(hand, seat, seat.down, known(event.cards))
    return stub.to_muck(hand, event.cards).with_seat(seat.name, down=remove(held, event.cards)).record(event)


def discard(hand: Hand, event: Discard) -> Hand:
    hand, _ = _next_task(hand, "discard", event.player, "draw")
    seat, count = hand.seat(event.player), len(event.cards)
    if count > len(seat.down):
        raise Impossible(f"{seat.name} cannot discard {count} cards from a hand of {len(seat.down)}.")
    held = identify(hand, seat, seat.down, known(event.cards))
    if count > (limit := hand.game.draw_limit(len(hand.seats))):
        hand.object(Rule.DRAW_LIMIT, f"{seat.name} may draw at most {counted(limit)}, not {count}.")
    hand = stub.to_muck(hand, event.cards).with_seat(seat.name, down=remove(held, event.cards))
    if count:
        offered = count == 1 and hand.game.offer_one_card
        up = 1 if offered else 0
        hand = replace(hand, tasks=(*hand.tasks, Task("deal", seat.name, count - up, up, offered)))
    if not any(task.kind == "discard" for task in hand.tasks):
        hand = stub.make_room(hand, _still_needed(hand))
    return hand.record(event)


def _still_needed(hand: Hand) -> int:
    """The draws, with a second card for any that may be refused, and the rest of the board if the muck can spare it."""
    draws = sum(task.down + task.up for task in hand.tasks) + stub.burns_pending(hand)
    later = hand.game.streets[hand.street_index + 1 :]
    spare = sum(task.offered for task in hand.tasks) + sum(
        street.board + (1 if street.burn else 0) for street in later if street.board
    )
    return max(draws, min(draws + spare, hand.stub.left + hand.stub.muck - 1))


def keep_card(hand: Hand, event: KeepCard) -> Hand:
    hand, _ = _next_task(hand, "offer", event.player, "keep or refuse a card")
    seat = hand.seat(event.player)
    if event.keep:
        return hand.with_seat(seat.name, down=seat.cards, up=()).record(event)
    hand = stub.to_muck(hand, seat.up).with_seat(seat.name, up=())
    return replace(hand, tasks=(Task("deal", seat.name, down=1), *hand.tasks)).record(event)


def roll(hand: Hand, event: Roll) -> Hand:
    hand, _ = _next_task(hand, "roll", event.player, "roll a card")
    seat = hand.seat(event.player)
    down = remove(identify(hand, seat, seat.down, known([event.card])), (event.card,))
    return hand.with_seat(seat.name, down=down, up=(*seat.up, event.card)).record(event)


def buy_up(hand: Hand, event: BuyUp) -> Hand:
    hand, _ = _next_task(hand, "buy-up", event.player, "buy the last card up")
    if not event.buy:
        return hand.record(event)
    seat, price = hand.seat(event.player), hand.stakes.last_card_price
    if price > seat.stack:
        raise Impossible(f"The last card up costs {hand.money(price)}, and {seat.name} has {hand.money(seat.stack)}.")
    hand = hand.with_seat(seat.name, stack=seat.stack - price, dead_money=seat.dead_money + price)
    tasks = tuple(replace(task, down=0, up=1) if task.player == seat.name else task for task in hand.tasks)
    return replace(hand, tasks=tasks).record(event)
