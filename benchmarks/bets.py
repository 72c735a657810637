"""How well the referee turns what a camera sees of the betting into moves and amounts. It uses no pictures."""

from collections import Counter

import click

from tableside.referee.bets.prices import Prices
from tests.referee.bets.test_random_betting import answer_truly, listed, played, true_stacks
from tests.referee.nights import stacks


@click.command()
@click.option("--hands", default=200, help="Of each kind.")
@click.option("--seed", default=1000, help="That of the first hand.")
def main(hands: int, seed: int) -> None:
    tally: Counter[str] = Counter()
    for number in range(seed, seed + hands):
        watched, moves, _ = played(number, None)
        tally["Bets laid flat: hands with every move and amount right"] += listed(watched) == moves
        watched, moves, _ = played(number, None, prices=Prices())
        is_right = [move[:3] for move in listed(watched)] == [move[:3] for move in moves]
        tally["No chip values: hands with every move right"] += is_right
        watched, moves, hand = played(number, "full", stacked=0.5)
        tally["Full tracking, half of the counts unsure: taps"] += answer_truly(watched, moves)
        tally["Full tracking, half of the counts unsure: wrong ledgers"] += stacks(watched.table) != true_stacks(hand)
    for what, count in tally.items():
        click.echo(f"{what}: {count} in {hands} hands")


if __name__ == "__main__":
    main()
