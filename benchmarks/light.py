"""How long the action light takes to leave a player, once their fold or bet has come to rest.

Run it as `python -m benchmarks.light`. Filmed hands of hold'em go through the real tracker and the referee. The times
are the film's own, so they leave out the computing. It needs the art that `python -m models.train` fetches.
"""

import math
from collections import Counter
from collections.abc import Iterator

import click
import numpy as np

from models.render.art.library import load_art
from models.render.tables.script.sitting import Plan, Script
from tableside.bundled import MODELS
from tableside.referee.hand.play import Play
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tests.support.sittings import filmed
from tests.support.watching import watch


def delays(script: Script, history: list[tuple[float, Play]]) -> Iterator[tuple[str, float]]:
    made = Counter[tuple[str, int]]()
    for move in (move for move in script.hands[0].moves if move.action not in ("check", "muck")):
        made[turn := (move.name, move.street)] += 1
        # What is set down, and not thrown, stops half way through the reach.
        shot = next(shot for shot in reversed(script.shots) if shot.at < move.at)
        at_rest = move.at - shot.seconds / 2 * (bool(shot.reach) and not shot.thrown)
        entered = (at for at, play in history if _moves(play)[turn] >= made[turn])
        yield "folds" if move.action == "fold" else "chips", next(entered, math.inf) - at_rest


def _moves(play: Play) -> Counter[tuple[str, int]]:
    return Counter((move.player, move.street) for move in play.action.moves if move.move not in ("check", "straddle"))


@click.command(help=__doc__)
@click.option("--hands", default=12, show_default=True, help="Each is at a table of its own.")
@click.option("--seed", default=1, show_default=True)
@click.option("--fps", default=8.0, show_default=True)
def main(hands: int, seed: int, fps: float) -> None:
    art, reader = load_art(MODELS / "work/art", held_out=True), Reader(Networks(threads=1))
    found: list[tuple[str, float]] = []
    for n in range(hands):
        sitting = filmed(Plan(f"light {seed} {n}", players=5, night=True, fps=fps), art, reader)
        (followed,) = watch(sitting)
        found += delays(sitting.script, [entry for hand in followed for entry in hand.history])
    for kind in ("folds", "chips"):
        seconds = np.array([delay for each, delay in found if each == kind])
        shares = ", ".join(f"{(seconds <= limit).sum()} within {limit} s" for limit in (1, 2, 5))
        click.echo(f"{len(seconds)} {kind}: {shares}. The median is {np.median(seconds):.2f} s.")


if __name__ == "__main__":
    main()
