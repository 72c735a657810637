"""Whose turn it is where the engine cannot say, since not every move is known."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.night.events import Deal
from tableside.poker.engine import engine
from tableside.poker.engine.opener import openers
from tableside.poker.engine.stakes import Setup
from tableside.poker.order import starting_with
from tableside.referee.hand.cards import TableCards
from tableside.referee.hand.events import Moved


def opener(cards: TableCards, deal: Deal | None, street: int) -> str | None:
    """Who starts that street's betting, or None while a stud player's up cards are unknown."""
    game, situation, held = cards.game, cards.situation, {shown.name: shown.slots for shown in cards.layout.hands}
    players = situation.dealt_in or tuple(held)
    if not 2 <= len(players) <= game.most_players:
        return None
    has_posts = deal and deal.posts and situation.dealt_in
    hand = engine.start(deal.setup(game) if deal and has_posts else Setup.without_money(game, players))
    places = game.family.face_up(street)
    for name in players:
        slots = held.get(name, cards.seat_hand(name).slots)
        up = tuple(slot.card if slot.sure else None for n, slot in enumerate(slots) if n in places)
        hand = hand.with_seat(name, up=up, status="folded" if name in situation.folded else "live")
    board = tuple(slot.card for slot in cards.layout.board)
    first, *others = openers(replace(hand, street_index=street, board=board))
    return None if others else _first_live(cards, players, first)


def next_to_bet(cards: TableCards, deal: Deal | None, street: int, moves: Sequence[Moved]) -> str | None:
    """The action goes round from the last move. One that was made out of turn leaves it where it was."""
    players = cards.situation.dealt_in
    made = (move for move in moves if move.street == street and move.move not in ("muck", "buy-up", "draw"))
    if acted := [move.player for move in made if not move.stands and move.player in players]:
        return _first_live(cards, players, acted[-1], skip=1)
    return opener(cards, deal, street)


def next_to_place(cards: TableCards) -> str | None:
    """The first player who is behind. A hand in Fantasyland is turned up last."""
    game, situation = cards.game, cards.situation
    placed = {shown.name: sum(slot.is_face_up for slot in shown.slots) for shown in cards.layout.hands}
    waiting = [name for name in situation.dealt_in or placed if placed.get(name, 0) < game.hand_size]

    def progress(name: str) -> tuple[bool, int]:
        return name in situation.fantasyland, max(placed.get(name, 0), game.streets[0].place - 1)

    return min(waiting, key=progress, default=None)


def _first_live(cards: TableCards, players: Sequence[str], start: str, skip: int = 0) -> str | None:
    return next((name for name in starting_with(start, players, skip) if name not in cards.situation.folded), None)
