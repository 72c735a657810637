"""Wrong winners, leaks, false alerts and errors caught, on whole scripted hands of every game.

Run it as `python -m benchmarks.referee`. Unless it is `--simulated`, it needs the art that `python -m models.train`
fetches.
"""

import math
import pickle
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from zlib import crc32

import click

from models.render.art.fetch import fetch
from models.render.art.library import Art, load_art
from models.render.tables.script.habits import HABITS
from models.render.tables.script.sitting import Plan
from models.render.tables.simulator.noise import NONE, Noise
from tableside.bundled import MODELS
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tests.support.outcomes import Outcome, outcomes
from tests.support.sittings import HANDS, Sitting, filmed, planned, simulated
from tests.support.timeline import timeline


class Tally:
    """Each line of the report counts the hands that pass, among those that it is asked of."""

    def __init__(self) -> None:
        self._lines: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])

    def count(self, line: str, passed: object, of: int = 1) -> None:
        self._lines[line][0] += passed if isinstance(passed, int) else bool(passed)
        self._lines[line][1] += of

    def add(self, plan: Plan, hand: Outcome) -> None:
        truth, misses, count = hand.truth, hand.misses, self.count
        count("All hands: a wrong result was final", hand.wrong)
        count("All hands: a final result changed by itself", hand.changed)
        count("All hands: a private card was published", hand.leaked)
        count("All hands: an extra hand", "extra" in misses)
        count("All hands: missed, or merged with the last", "missed" in misses)
        if truth.error:
            count("Errors: caught", hand.caught)
            count("Errors: another alert as well", hand.false_alerts)
            return count(f"Errors, by kind: {truth.error}", hand.caught)
        count("Clean hands: right in all, with no question", not misses)
        count("Clean hands: the right result", hand.has_result)
        count("Clean hands: a false alert", hand.false_alerts)
        count("Clean hands: a question", "asked" in misses)
        for key in ("cards", "button", "dealt_in", "folded"):
            count(f"Clean hands: {key} right", key not in misses and "missed" not in misses)
        for kind in hand.false_alerts:
            count(f"False alerts, by kind: {kind}", 1, 0)
        kinds = [truth.ending, "marked" if plan.marked else "unmarked", "night" if plan.night else "no night"]
        for group, names in (
            ("game", [plan.game]),
            ("kind", kinds + ["tracked"] * plan.tracked),
            ("habit", truth.habits),
        ):
            for name in names:
                count(f"Right, by {group}: {name}", not misses)
        if plan.tracked and not plan.tapped:
            count("Full tracking by camera: a wrong amount in the ledger", hand.ledger_is_wrong)
            count("Full tracking by camera: taps", sum(each.taps for each in hand.followed))
        return self._add_chips(hand)

    def _add_chips(self, hand: Outcome) -> None:
        truth, amounts, count = hand.truth, hand.amounts, self.count
        count("Chips: a false pot-misawarded", "pot-misawarded" in hand.alerts)
        if not truth.moves:
            return
        laid = "stacked" if truth.has_stacked_bets else "flat"
        count(f"Chips: every move right, bets {laid}", hand.has_moves)
        if hand.is_priced:
            count(f"Chips: amounts given, bets {laid}", amounts["right"] + amounts["wrong"], amounts["due"])
            count("Chips: amounts wrong", amounts["wrong"], amounts["due"])

    def report(self, *, in_full: bool) -> None:
        groups: defaultdict[str, list[tuple[str, int, int]]] = defaultdict(list)
        for line, (passed, of) in self._lines.items():
            group, name = line.split(": ")
            groups[group].append((name, passed, of))
        for group in sorted(group for group in groups if in_full or not group.startswith("Right, by")):
            click.echo(group)
            for name, passed, of in sorted(groups[group]) if ", by" in group else groups[group]:
                click.echo(f"  {name:42}{passed:6}" + (f" of {of:5} {passed / of:7.1%}" if of else ""))


@cache
def _kit() -> tuple[Art, Reader]:
    fetch(MODELS / "work/art")
    return load_art(MODELS / "work/art", held_out=True), Reader(Networks(threads=1))


def _filmed(plan: Plan, keep: Path | None) -> Sitting:
    if not keep:
        return filmed(plan, *_kit())
    path = keep / f"{plan.seed}-{crc32(repr(plan).encode()):08x}.pickle"
    if not path.exists():
        keep.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(filmed(plan, *_kit())))
    kept: Sitting = pickle.loads(path.read_bytes())
    return kept


@click.command()
@click.option("--hands", default=200, type=click.IntRange(HANDS), show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--simulated", "is_simulated", is_flag=True, help="Work the scenes out, with no pixels.")
@click.option("--no-noise", is_flag=True, help="Simulate networks that are never wrong.")
@click.option("--game", default="", help="Only this game.")
@click.option("--habit", "habits", multiple=True, type=click.Choice([*HABITS, "none"]), help="Only these habits.")
@click.option("--several-boards", is_flag=True, help="Double boards, and all-ins that are run again.")
@click.option("--clean", is_flag=True, help="Put in no errors.")
@click.option("--fps", default=0.0, help="Only this frame rate, in place of 2 to 15.")
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the tracker's scenes here, and use them again.")
@click.option("--show", type=click.IntRange(0), metavar="HAND", help="Only give this hand's timeline.")
@click.option("--timelines", type=click.Path(path_type=Path), help="Write the timeline of each miss in this folder.")
@click.option("-v", "--verbose", is_flag=True, help="List the misses. With --show, list what changed in each scene.")
def main(
    *,
    hands: int,
    seed: int,
    is_simulated: bool,
    no_noise: bool,
    game: str,
    habits: tuple[str, ...],
    several_boards: bool,
    clean: bool,
    fps: float,
    keep: Path | None,
    show: int | None,
    timelines: Path | None,
    verbose: bool,
) -> None:
    def watched(plan: Plan) -> Sitting:
        plan = replace(plan, fps=fps or plan.fps)
        sitting = simulated(plan, NONE if no_noise else Noise()) if is_simulated else _filmed(plan, keep)
        return replace(sitting, scenes=list(sitting.scenes))

    sittings = hands // HANDS if show is None else show // HANDS + 1
    plans = planned(seed, sittings, game=game, habits=habits or None, several_boards=several_boards, clean=clean)
    if show is not None:
        sitting = watched(plans[-1])
        end = min((hand.start + 15 for hand in sitting.script.hands[show % HANDS + 1 :]), default=math.inf)
        sitting.scenes = [scene for scene in sitting.scenes if scene.at < end]
        click.echo("\n".join(timeline(sitting, outcomes(sitting)[show % HANDS], with_scenes=verbose)))
        return
    tally, began = Tally(), time.process_time()
    for n, plan in enumerate(plans):
        for number, hand in enumerate(outcomes(sitting := watched(plan)), n * HANDS):
            tally.add(plan, hand)
            if timelines and hand.misses:
                timelines.mkdir(parents=True, exist_ok=True)
                (timelines / f"{number}.txt").write_text("\n".join(timeline(sitting, hand, with_scenes=True)))
            if verbose and hand.misses:
                table = (
                    "+".join(key for key in ("marked", "night", "tracked", "tapped") if getattr(plan, key)) or "bare"
                )
                about = f"{plan.game} {table} {hand.truth.error or hand.truth.ending}"
                click.echo(f"{number:5} {about:44} {' '.join(hand.misses + hand.false_alerts)}")
    tally.report(in_full=verbose)
    click.echo(f"{(time.process_time() - began) / len(plans) / HANDS:.2f} s of CPU a hand")


if __name__ == "__main__":
    main()
