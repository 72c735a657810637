"""A hand of Open-Face Chinese, which has rows in place of betting."""

from random import Random

from models.render.tables.script.dealing import Dealing
from models.render.tables.script.players import Players
from models.render.tables.script.shots import Spot
from tableside.poker.cards.deck import parse_cards
from tableside.poker.games.game import Game
from tableside.poker.showdown.open_face import ROW_SIZES, Rows, Score, score


def play_open_face(players: Players, dealing: Dealing, game: Game) -> None:
    room, rng, truth, order = players.room, players.rng, players.truth, players.truth.dealt_in
    pitch = rng.choice((rng.uniform(30, 45), rng.uniform(65, 70)))
    rows: dict[str, list[list[str]]] = {name: [[], [], []] for name in order}
    fantasy = order[: rng.random() < 0.3]
    bad_card = rng.randrange(5, 13) if truth.error else None

    to_come = _arranged(rng, game, {name: [dealing.card() for _ in range(game.hand_size)] for name in order})

    def spot(name: str, row: int, place: int) -> Spot:
        return room.seats[name].step((place - 2) * pitch, 130 - 97 * row)

    def place(name: str, twin: str = "") -> Spot:
        row, card = to_come[name].pop()
        card = twin or card
        players.say(f"{name} sets {card} in row {row + 1}{', face down' * (name in fantasy)}")
        rows[name][row].append(card)
        return room.lay(name, "" if name in fantasy else card, spot(name, row, len(rows[name][row]) - 1)).at

    players.say(f"{players.dealer} deals to {' '.join(order)}")
    for name in order * 5:
        dealing.pitch(name)
    room.wait(0.5, 2)
    for name in order:
        room.piles[name] = []
        room.reach(name, room.seats[name])
        room.wait(0.5, 4)
        room.reach(name, [place(name) for _ in range(13 if name in fantasy else 5)][-1], seconds=2)
    for n in range(5, 13):
        for name in (name for name in order if name not in fantasy):
            room.wait(*((8, 60) if players.does("tanks", chance=0.03) else (0.5, 2)))
            card = ""
            if n == bad_card and name == truth.button:
                players.say("ERROR duplicate-card")
                card = next(held for row in rows[name] for held in row)
            room.reach(name, place(name, card))
    for name in fantasy:
        room.wait(2)
        players.say(f"{name} turns up a Fantasyland hand")
        room.piles[name] = []
        for row, cards in enumerate(rows[name]):
            for n, card in enumerate(cards):
                room.lay(name, card, spot(name, row, n))
            room.reach(name, room.seats[name])
    room.wait(5, 12)
    truth.ending = "fouled" if truth.error else "showdown"
    if not truth.error:
        truth.shown = {name: [card for row in rows[name] for card in row] for name in order}
        truth.takings = _scored(game, truth.shown).points


def _arranged(rng: Random, game: Game, hands: dict[str, list[str]]) -> dict[str, list[tuple[int, str]]]:
    """Each player's cards with their rows, in the order that they will come. Each has a few tries at not fouling."""
    for _ in range(8):
        for name, hand in _scored(game, hands).hands.items():
            if hand.fouled:
                rng.shuffle(hands[name])
    rows = [row for row, size in enumerate(ROW_SIZES) for _ in range(size)]
    return {name: rng.sample(list(zip(rows, cards, strict=True)), len(cards)) for name, cards in hands.items()}


def _scored(game: Game, hands: dict[str, list[str]]) -> Score:
    held = {name: parse_cards(" ".join(cards)) for name, cards in hands.items()}
    return score(game, {name: Rows(cards[:3], cards[3:8], cards[8:]) for name, cards in held.items()})
