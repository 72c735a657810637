"""A showdown from one picture. Sending it is the host's word that the hands in it are shown."""

from dataclasses import replace
from functools import partial

from tableside.errors import NoWinner
from tableside.follow.events import TROUBLES, Layout, Runs, Seen
from tableside.follow.grouping.hands import MOST_CARDS, Grouper, cards_each
from tableside.follow.grouping.runs import find_runs, with_runs
from tableside.follow.table.zones import Zones
from tableside.marks import Marks
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.words import counted
from tableside.vision.prior import given_deck
from tableside.vision.scene import Scene, Sighting


def see_photo(game: Game, scene: Scene, said: Runs | None = None) -> Seen:
    """Face-down cards are taken as folded."""
    if game.family.order_matters:
        raise Impossible(f"A photo does not show the order of the cards in {game.title}. Type the hands instead.")
    scene = replace(scene, cards=given_deck(scene.cards, game.deck))
    faces, needed = scene.faces, game.board_size + game.hand_size
    read, trouble = sum(bool(card.guesses) for card in faces), scene.trouble
    if len(faces) > MOST_CARDS:
        raise NoWinner(f"No winner: the photo has more than {MOST_CARDS} face-up cards.")
    layouts = _grouped(game, (faces + scene.faint)[:MOST_CARDS], Zones(Marks(), scene.plane), said)
    if not read or len(faces + scene.faint) < needed:
        why = f"{counted(read)} could be read, and a showdown of {game.title} has at least {needed}."
    elif not layouts:
        why = f"no {game.board_size} cards lie in a row like a board. Line them up and try again."
    elif not layouts[0].hands:
        why = "the photo shows a board, but no hand."
    else:
        held = {slot.id.number for hand in layouts[0].hands for slot in hand.slots}
        each = cards_each([card for card in scene.cards if card.number in held], game)
        return Seen(layouts, cards_each=each, trouble=trouble)
    raise NoWinner(f"No winner: {why} {TROUBLES[trouble]}" if trouble else f"No winner: {why}")


def _grouped(game: Game, cards: list[Sighting], zones: Zones, said: Runs | None) -> tuple[Layout, ...]:
    """A picture does not say when its cards came, so a short row beside the board is asked about."""
    plain = Grouper(zones).group(game, cards)
    if not plain or not game.board_size or (said and said.times == 1):
        return plain
    by_number = {card.number: card for card in cards}
    row = [by_number.pop(slot.id.number) for slot in plain[0].board]
    loose = list(by_number.values())
    faces = [card for card in loose if card.guesses]
    # Nor does it say at which end of the board the flop lies.
    for board in (row, row[::-1]):
        runs = find_runs(game, board, faces, said.shared if said else None)
        if runs.boards and runs.is_whole(game) and (said or runs.aligned or not runs.shared):
            several = with_runs(runs, loose, partial(Grouper(zones).group, game, board=board))
            if several and (said or (not runs.shared and game.hand_size != game.board_size)):
                return several
            if several and several[0].hands[1:]:
                # Otherwise those cards are hands, or one alone is a rabbit.
                return (
                    (*plain, *several) if runs.cards[1:] else (*several, replace(several[0], other_boards=(), shared=0))
                )
    return plain
