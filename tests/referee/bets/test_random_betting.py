"""Hands that the engine has played, told to the table as a camera would see them."""

import random

import pytest

from tableside.cli.pictures.recorded import hand_json
from tableside.follow.events import Layout
from tableside.poker.engine import engine, events
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.betting import deal_on
from tableside.referee.table.journal import read_back
from tests.referee.nights import stacks
from tests.referee.watched import PRICES, Watched

BOARD = "Kd 4c 4h 9s 2d"
HANDS = {"Ann": "As Ah", "Bo": "Qc Qd", "Cy": "Jc Jh", "Di": "Tc Ts"}


def true_hand(rng, deal, game, *, all_ins):
    """Its moves as (street, name, action, to), and the engine's hand after the last."""
    hand, moves = deal_on(engine.start(deal.setup(game)), Layout()), []
    while (turn := engine.turn(hand)) and turn.kind == "bet":
        name, roll, seat = turn.player, rng.random(), hand.seat(turn.player)
        if turn.bets and roll < 0.25:
            to = turn.bets.nearest(turn.bets.least + 5 * rng.randrange(8))
            to = turn.bets.most if all_ins and roll < 0.02 else to
            event, verb = events.Bet(name, to), "raise" if hand.round.bet else "bet"
        elif not turn.to_call:
            event, verb, to = events.Check(name), "check", None
        elif roll > 0.7:
            event, verb, to = events.Fold(name), "fold", None
        else:
            event, verb, to = events.Call(name), "call", seat.bet + turn.to_call
        moves.append((hand.street_index, name, verb, to))
        hand = deal_on(engine.apply(hand, event), Layout())
    return moves, hand


def film(rng, watched, moves, hand, stacked):
    """A `stacked` share of the counts are unsure, and half of those are wrong. Checks are not seen."""
    watched.deal()
    for street in range(hand.street_index + 1):
        if street:
            watched.board(BOARD[: 3 * (street + 2)])
        for _, name, verb, to in (move for move in moves if move[0] == street and move[2] != "check"):
            if verb == "fold":
                watched.moves(f"{name} fold")
            elif rng.random() < stacked:
                watched.moves(f"{name} {max(5, to + rng.choice([0, 0, 0, -5, 5, 25]))}?")
            else:
                watched.moves(f"{name} {to}")
    for seat in hand.live if hand.live[1:] else ():
        watched.show(**{seat.name: HANDS[seat.name]})
    return watched.audit()


def played(seed, mode, *, stacked=0.0, prices=PRICES):
    rng, sizes = random.Random(seed), (2000, 2000, 1500, 2500)
    dealer = Watched("full", sizes).play
    moves, hand = true_hand(rng, dealer.deal, dealer.opened.game, all_ins=mode == "full")
    return film(rng, Watched(mode, sizes, prices=prices, agrees=not stacked), moves, hand, stacked), moves, hand


def listed(watched):
    return [
        (each["street"], each["name"], each["action"], each.get("to") and round(100 * float(each["to"])))
        for each in hand_json(watched.play)["actions"]
    ]


def answer_truly(watched, moves):
    """Gives the number of taps."""
    taps = 0
    while prompts := watched.table.prompts:
        assert taps < len(moves)
        if prompts[0].kind == "pot":
            watched.table.answer(prompts[0].id, 0)
            return taps + 1
        (guess, *_), taps = watched.play.action.guesses, taps + 1
        turns = [
            move for move in watched.play.action.moves if (move.player, move.street) == (guess.player, guess.street)
        ]
        nth = next(n for n, move in enumerate(move for move in turns if move.move != "check") if move is guess)
        true = [to for street, name, _, to in moves if (name, street) == (guess.player, guess.street) and to]
        watched.table.answer(prompts[0].id, to=true[nth])
    return taps


def true_stacks(hand):
    paid, live = {seat.name: seat.paid for seat in hand.seats}, [seat.name for seat in hand.live]
    ending, taken = {seat.name: seat.stack for seat in hand.seats}, 0
    for name in (name for name in HANDS if name in live):  # The best hand first.
        reach = sum(min(each, paid[name]) for each in paid.values())
        ending[name], taken = ending[name] + max(0, reach - taken), max(taken, reach)
    return ending


@pytest.mark.parametrize("mode", [None, "full"])
def test_bets_laid_flat_give_every_move_and_amount(mode):
    for seed in range(8):
        watched, moves, hand = played(seed, mode)
        assert (listed(watched), watched.play.verdict.status, watched.asks) == (moves, "final", []), seed
        assert hand_json(watched.play)["pot"] == hand.money(hand.pot)
        assert read_back(entry.event for entry in watched.entries if entry.stream == "hand") == watched.play
        assert mode is None or stacks(watched.table) == true_stacks(hand)


def test_with_half_of_the_bets_stacked_no_unsure_amount_reaches_the_ledger():
    taps = []
    for seed in range(12):
        watched, moves, hand = played(seed, "full", stacked=0.5)
        if watched.table.prompts:
            assert stacks(watched.table) == hand.setup.stacks, seed
        taps.append(answer_truly(watched, moves))
        assert stacks(watched.table) == true_stacks(hand), seed
    assert 0 < sum(taps) <= 2 * len(taps)


def test_with_no_chip_values_there_are_no_amounts_and_most_raises_are_still_told_from_calls():
    agree = []
    for seed in range(8):
        watched, moves, _ = played(seed, None, prices=Prices())
        assert not any(to for *_, to in listed(watched))
        assert [move[:2] for move in listed(watched)] == [move[:2] for move in moves]
        agree += [ours[2] == true[2] for ours, true in zip(listed(watched), moves, strict=True)]
    assert sum(agree) >= 0.95 * len(agree)
