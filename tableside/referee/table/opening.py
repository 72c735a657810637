"""What the next hand is, and who sits where the camera looks."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.marks import Marks
from tableside.night.events import Deal
from tableside.night.seating.deal import next_deal
from tableside.poker.engine.stakes import Stakes
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.standard import find_game
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.events import Opened
from tableside.referee.hand.play import Play
from tableside.referee.table.night_log import NightLog


def for_night(number: int, night_log: NightLog | None, games: Sequence[Game]) -> Opened | str:
    """The night's next hand, or else why it has none. With no night open there is no reason to give."""
    if not night_log or night_log.night.closed:
        return ""
    night = night_log.night
    try:
        deal = next_deal(night, games)
    except Impossible as error:
        return str(error)
    stakes, game = deal.stakes, find_game(deal.game, variants=games)
    prices = Prices(night.chips, (stakes.small_blind, stakes.big_blind) if stakes.small_blind else None, stakes.scale)
    return Opened(number, game, deal=deal, night=night_log.number, prices=prices, seated=night.seats)


def for_marks(number: int, game: Game, marks: Marks, button: int | None, prices: Prices) -> Opened:
    """With no night, the marked seats are the players. The button starts at the last of them."""
    seats = _numbered(marks)
    if not seats:
        return Opened(number, game, prices=prices)
    button = button if button in seats.values() else max(seats.values())
    assert button is not None
    players = tuple(sorted(seats, key=lambda name: (seats[name] <= button, seats[name])))
    deal = Deal(game=game.name, mode="cards", players=players, seats=seats, button=button, stakes=Stakes())
    return Opened(number, game, deal=deal, prices=prices)


def guessed_next(play: Play) -> Opened:
    """For the camera to go by, while the night cannot deal it: the same players, and no money."""
    deal = play.deal
    assert deal
    players = (*deal.players[1:], deal.players[0])
    after = replace(deal, mode="cards", players=players, button=deal.seats[players[-1]], posts=(), stacks={})
    return replace(play.opened, number=play.number + 1, deal=after)


def next_button(play: Play) -> int | None:
    """It passes over seats at which the camera saw no cards."""
    deal = play.deal
    if not deal or play.action.is_void:
        return play.button
    return deal.seats[deal.players[0]]


def seated(marks: Marks, opened: Opened) -> Marks:
    """On a night, the marks take the names of those who sit there."""
    if opened.night is None or not opened.deal:
        return marks
    numbers = _numbered(marks)
    names = {seat: name for name, seat in {**opened.seated, **opened.deal.seats}.items()}
    if not set(opened.deal.seats.values()) <= set(numbers.values()):
        # A player with no mark would be taken for a neighbour. With no seats at all, the table asks whose hand it is.
        return replace(marks, seats=())
    seats = ((seat, numbers[seat.name]) for seat in marks.seats)
    return replace(marks, seats=tuple(replace(seat, name=names.get(n, f"Empty seat {n + 1}")) for seat, n in seats))


def _numbered(marks: Marks) -> dict[str, int]:
    return {seat.name: n if seat.number is None else seat.number for n, seat in enumerate(marks.seats)}
