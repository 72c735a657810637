"""Whatever the camera says and people tap, in any game, the table stands and the money adds up."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from tableside.app.history.steps import HandSteps
from tableside.cli.pictures.recorded import hand_json
from tableside.errors import TablesideError
from tableside.follow.events import Shown
from tableside.poker.cards.deck import spell
from tableside.poker.games.standard import find_game
from tableside.referee.table.presses import press
from tableside.server.table.view import describe
from tableside.signals import Press
from tableside.store.codec import decode, encode
from tests.referee.nights import NAMES, stacks
from tests.referee.watched import Watched, slots

GAMES = ("holdem", "stud", "draw5", "dramaha", "pineapple", "razz", "badugi", "ofc")


def see_something(rng, watched, game, deck):
    seen, name, roll = watched.seen, rng.choice(NAMES), rng.random()
    layout = seen.layouts[0]
    if roll < 0.55:
        watched.moves(f"{name} {rng.choice(['fold', '10', '10', '30', '25', '30?', '70', '?', '150', '9000'])}")
    elif roll < 0.7 and seen.street + 1 < len(game.streets):
        board = slots(spell(deck[: game.board_by(seen.street + 1)]))
        watched.see(layouts=(replace(layout, board=board),), street=seen.street + 1)
    elif roll < 0.8 and all(hand.name != name for hand in layout.hands) and game.hand_size < 8:
        cards = slots(spell(deck[5 + 8 * NAMES.index(name) :][: game.hand_size]))
        watched.see(layouts=(replace(layout, hands=(*layout.hands, Shown(name, name, cards, (0.5, 0.5)))),))
    elif roll < 0.86 and seen.moves:
        dropped = rng.choice(seen.moves)
        watched.see(moves=tuple(move for move in seen.moves if move is not dropped))
    else:
        players = tuple(rng.sample(NAMES, rng.randint(2, 4)))
        changes = {"more_to_show": False, "mucked": (name,), "all_in": True, "pot_to": (name,), "dealt_in": players}
        watched.see(**dict([rng.choice([*changes.items(), ("pot", (("red", 5),))])]))


def do_something(rng, table):
    prompts = table.prompts
    with suppress(TablesideError):
        if prompts and (prompt := rng.choice(prompts)).choices and rng.random() < 0.5:
            table.answer(prompt.id, rng.randrange(len(prompt.choices)))
        elif rng.random() < 0.3:
            table.undo()
        elif rng.random() < 0.6:
            press(table, Press("seat", rng.randrange(4), rng.random() < 0.3))
        else:
            table.edit.move(rng.choice(NAMES), rng.choice(["fold", "call", "bet"]), 40, stands=rng.random() < 0.2)


def result(play):
    verdict = play.verdict
    return play.number, verdict.status, verdict.result and verdict.result.shares


def check_a_careless_evening(seed, mode):
    rng, game = random.Random(seed), find_game(GAMES[seed % len(GAMES)])
    limit = rng.choice(["no-limit", "fixed-limit", "pot-limit"])
    watched = Watched(mode, (2000, 500, 2000, 1000), game=game.name, **({"limit": limit} if mode else {}))
    for _ in range(2):
        deck = rng.sample(game.deck, len(game.deck))
        watched.deal(blinds=rng.random() < 0.8)
        for _ in range(rng.randrange(30)):
            if rng.random() < 0.25:
                do_something(rng, watched.table)
                continue
            before = watched.play
            see_something(rng, watched, game, deck)
            if before.verdict.status == "final" and not before.cards.ended and watched.play.number == before.number:
                assert result(watched.play) == result(before)
            assert watched.play.is_over or not watched.play.nets
        play = watched.clear().play
        assert describe(watched.table)["hand"] == play.number
        assert set(hand_json(play)["folded"]) <= set(NAMES)
        assert HandSteps(play, "$").steps(*[[None] * len(play.events)] * 2)
        assert mode != "full" or sum(stacks(watched.table).values()) == 5500
        watched.table.skip_hand()
    assert all(decode(*encode(entry.event)) == entry.event for entry in watched.entries if entry.stream == "hand")


@pytest.mark.parametrize("mode", [None, "cards", "turns", "full"])
def test_nothing_fails_no_final_result_changes_by_itself_and_no_chips_are_made(mode):
    for seed in range(len(GAMES) if mode == "full" else 3):
        check_a_careless_evening(seed, mode)
