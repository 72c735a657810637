"""A few hands at one table. Only Python's own generator is drawn on, so a seed is the same on every machine."""

import math
from dataclasses import dataclass
from random import Random

from models.render.tables.script.chips import Chips
from models.render.tables.script.dealing import Dealing
from models.render.tables.script.habits import Habits
from models.render.tables.script.hand import ScriptedHand
from models.render.tables.script.open_face import play_open_face
from models.render.tables.script.players import Players, idle_spot
from models.render.tables.script.room import Room
from models.render.tables.script.shots import Shape, Shot, Spot
from models.render.tables.script.truth import Truth
from tableside.poker.engine.stakes import Setup, Stakes
from tableside.poker.games.game import Game
from tableside.poker.games.standard import find_game

_REBUY, _SHORT = 2000, 200


@dataclass(frozen=True)
class Plan:
    seed: str
    game: str = "holdem"
    errors: tuple[str, ...] = ("",)  # For each hand, the one put in, if any.
    habits: tuple[str, ...] | None = None  # Left out, they are drawn.
    players: int = 0  # Likewise.
    marked: bool = True
    night: bool = False  # The table is told who plays, and who has the first button.
    tracked: bool = False  # That night tracks the money, so everyone stays in and buys in deep.
    tapped: bool = False  # They also tap every move.
    priced: bool = False  # With no night, the table is told the blinds and what each chip is worth.
    deal_passes: bool = False  # Each dealer burns in front of their own seat.
    several_boards: bool = False
    fps: float = 2
    sharp: bool = False  # 4608x2592 with standard indexes, and otherwise 2304x1296 with jumbo ones.


@dataclass(frozen=True)
class Script:
    plan: Plan
    shape: Shape
    tilt: float  # The camera's, in radians from straight down.
    seats: dict[str, Spot]  # Clockwise. These and the next two are where a host would mark them, which is a little off.
    board: Spot
    burn: Spot
    players: list[str]  # The first seats. Any other is empty.
    stakes: Stakes
    habits: list[str]
    hands: list[Truth]
    shots: list[Shot]


def possible_errors(game: Game, plan: Plan) -> list[str]:
    """Those that docs/referee.md says are watched for at such a table."""
    if game.family.has_rows:
        return ["duplicate-card"]
    kinds = ["duplicate-card", "wrong-card-count", "exposed-card", "odd-back", "pot-misawarded"]
    if game.board_size:
        kinds += ["too-many-flop-cards", "board-changed", "unsure-card", *["premature-card"] * plan.tapped]
    if plan.marked and plan.night:
        kinds += ["empty-seat-dealt", "player-dealt-out"]
    if plan.marked and game.streets[1].burn and not (plan.deal_passes and game.has_draw):
        kinds += ["missed-burn", *["double-burn"] * (not plan.deal_passes)]
    return kinds


def write(plan: Plan) -> Script:
    rng, game = Random(plan.seed), find_game(plan.game)
    count = rng.randint(2 if game.family.has_rows or rng.random() < 0.3 else 3, min(game.most_players, 9))
    count = plan.players or max(count, 3 * ("player-dealt-out" in plan.errors))
    while plan.several_boards and game.most_boards(count) < 2:
        count -= 1
    spare_seat = "empty-seat-dealt" in plan.errors or rng.random() < 0.25
    wide = game.family.has_up_cards or game.family.has_rows
    room = Room(rng, count + spare_seat, spacious=plan.several_boards or (wide and count > 4))
    names = list(room.seats)[:count]
    habits = Habits(rng, names, plan.habits)
    if plan.several_boards:
        room.muck, room.pot = room.board.step(330, 130), room.board.step(-330, 30)
    elif habits.burns == "tucked" and not plan.deal_passes:
        room.pot = room.burn.step(25, 30)
    stacks = {name: 4000 if plan.tracked else 5 * rng.randint(150, 700) for name in names}
    chips, stakes = Chips(room, habits, stacks, wide=wide), _stakes(rng, game, plan)
    button, hands = rng.choice(names), []
    if habits.has("two-decks"):
        room.deck = "second"
        room.fan("idle deck", [""] * 2, idle_spot(room, room.clockwise(button)[-2]), 2)
        room.deck = "first"
    room.wait(2, 4)
    for error in plan.errors:
        order = [name for name in room.clockwise(button) if name in names]
        away = habits.has("sits-out") and len(order) > 3 and not (error or plan.tracked) and rng.random() < 0.35
        if away:
            order.remove(absent := rng.choice(order[:-1]))
        truth = Truth(room.now, order, {name: chips.behind[name] for name in order}, error)
        players = Players(room, habits, chips, truth)
        players.dealer = names[0] if players.does("one-dealer") else button
        if away and players.does("sits-out"):
            players.say(f"{absent} sits out")
        dealing = Dealing(players, game, deal_passes=plan.deal_passes)
        _play(players, dealing, Setup(game, stakes, truth.stacks), plan)
        if not any("ERROR" in words for _, words in truth.story):  # The play gave no chance to make it.
            truth.error = ""
        button = button if truth.is_void else order[0]
        _clear(players, dealing, names[0] if habits.has("one-dealer") else button)
        hands.append(truth)
    room.wait(8)
    tilt = rng.choice((0, 1)) * rng.uniform(0, math.pi / 3 if plan.sharp else math.pi / 6)
    seats = {name: room.near(seat, 15) for name, seat in room.seats.items()}
    board, burn = room.near(room.board, 10), room.near(room.burn, 10)
    return Script(plan, room.shape, tilt, seats, board, burn, names, stakes, habits.names, hands, room.shots)


def _stakes(rng: Random, game: Game, plan: Plan) -> Stakes:
    """Those that a night has by default."""
    if not game.family.has_blinds and (rng.random() < 0.7 or game.big_bet_opener):
        return Stakes(limit="fixed-limit", ante=5, bring_in=10, small_bet=25, big_bet=50, chip=5)
    if not game.family.has_blinds:
        return Stakes(ante=5, bring_in=5, small_bet=10, chip=5)
    if not game.board_size and rng.random() < 0.5:
        return Stakes(limit="fixed-limit", small_blind=10, big_blind=25, small_bet=25, big_bet=50, chip=5)
    pot_limit = game.hand_size > 3 and not (plan.tracked or plan.several_boards) and rng.random() < 0.5
    return Stakes(limit="pot-limit" if pot_limit else "no-limit", small_blind=5, big_blind=10, chip=5)


def _play(players: Players, dealing: Dealing, setup: Setup, plan: Plan) -> None:
    room, game, button = players.room, setup.game, players.truth.button
    if not players.does("no-button"):
        side = 200 if game.family.order_matters else players.habits.button_side
        side *= -1 if not game.family.order_matters and players.does("left-handed", button) else 1
        at = room.near(room.seats[button].step(-side, -55), 6, 3)
        had = room.piles.pop("button", [])
        room.piles["button"] = [room.moved(had[0], at)] if had else []
        if not had:
            room.put("button", "button", "dealer", at)
        players.say(f"the button goes to {button}")
        room.reach(button, at, had[0].at if had else None)
    if game.family.has_up_cards and not players.habits.ups_in_front:
        players.hole_spots = {name: seat.step(-80) for name, seat in room.seats.items()}
    if game.family.has_rows:
        return play_open_face(players, dealing, game)
    boards = players.rng.choice(("again", "again", "double")) if plan.several_boards else ""
    empty = [name for name in room.seats if name not in players.chips.behind]
    straddle = game.board_size and len(setup.stacks) > 3 and not plan.night and players.does("straddles", chance=0.4)
    return ScriptedHand(players, dealing, setup, boards, straddle=bool(straddle)).play(empty)


def _clear(players: Players, dealing: Dealing, next_dealer: str) -> None:
    """The winner stacks the pot before the cards are swept, or after."""
    truth, chips = players.truth, players.chips
    stacks = {name: stack + truth.nets.get(name, 0) for name, stack in truth.stacks.items()}
    if truth.is_void or players.rng.random() < 0.5:
        chips.stack_up(stacks)
    dealing.sweep(next_dealer)
    chips.stack_up(stacks)
    for name in stacks:
        players.room.piles[f"{name} guard"] = []
        if stacks[name] < _SHORT:
            players.say(f"{name} buys in again")
            chips.rebuy(name, players.rng.choice([other for other in stacks if other != name]), _REBUY)
