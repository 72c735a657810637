"""How often the real tracker is wrong on filmed scripts, which is where the simulator's noise comes from.

Run it as `python -m benchmarks.noise`. It needs the art that `python -m models.train` fetches.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median, pstdev

import click

from models.render.art.library import load_art
from models.render.tables.filming import Filming
from models.render.tables.script.chips import VALUES
from models.render.tables.script.shots import Piece, Shot, Spot
from models.render.tables.script.sitting import Plan, write
from models.render.tables.simulator.cells import RADII
from tableside.bundled import MODELS
from tableside.devices.frames import frame_of
from tableside.vision.chips.colours import ChipSet
from tableside.vision.detect.networks import Networks
from tableside.vision.detect.reader import Reader
from tableside.vision.plane import CARD_LENGTH, CARD_WIDTH
from tableside.vision.scene import Chips, Scene
from tableside.vision.track.tracker import Tracker

_AT_REST = 1.4  # Seconds. The table is judged at the end of each shot that is this long, and has no arm in it.


class Measure:
    def __init__(self) -> None:
        self.tally, self.lengths = Counter[tuple[str, bool]](), list[float]()

    def start(self, filming: Filming) -> None:
        self._filming, self._judged, self._strays = filming, set[Piece](), list[Spot]()

    def judge(self, shot: Shot, scene: Scene) -> None:
        def placed(point: tuple[float, float]) -> Spot:
            return self._filming.place(scene.plane.to_picture(point))

        patches = [(patch, [placed(point) for point in patch.points[::3]]) for patch in scene.patches]
        for piece in (piece for piece in shot.pieces if piece not in self._judged and piece.kind != "prop"):
            self._judged.add(piece)
            near = [other for other in shot.pieces if other is not piece and other.at.distance(piece.at) < 110]
            over = [other for other in near if other.level > piece.level and other.at.distance(piece.at) < 18]
            if any(other.kind != piece.kind and other.level > piece.level for other in near):
                continue
            own = [patch for patch, cells in patches if patch.kind == piece.kind and _nearest(piece, cells) < 25]
            self.tally[f"dropped: {piece.kind}", not own] += 1
            if own and not near and piece.kind == "back":
                self.lengths.append((own[0].area / CARD_LENGTH / CARD_WIDTH) ** 0.5)
            if piece.kind == "face" and not over:
                seen = [card for card in scene.faces if placed(card.outline.at).distance(piece.at) < 45]
                self.tally["face: unread", not any(piece.name in map(str, card.candidates) for card in seen)] += 1
                self.tally["face: not sure", not any(card.sure and str(card.card) == piece.name for card in seen)] += 1
            if piece.kind == "chips" and not over:
                self._judge_chips(piece, [each for each in scene.chips if placed(each.at).distance(piece.at) < 16])
        for patch, cells in patches:
            true = (piece for piece in shot.pieces if piece.kind == patch.kind)
            at = placed(patch.at)
            is_stray = all(_nearest(piece, cells) > 2 * RADII.get(piece.kind, 25) for piece in true)
            if is_stray and all(at.distance(other) > 30 for other in self._strays):
                self._strays.append(at)
                self.tally[f"spurious, for each reach: {patch.kind}", True] += 1

    def _judge_chips(self, piece: Piece, found: list[Chips]) -> None:
        what = "stack" if piece.count > 1 else "chip"
        self.tally[f"{what}: missed", not found] += 1
        if found:
            self.tally[f"{what}: sure", found[0].sure] += 1
        if found and found[0].sure:
            self.tally[f"{what}: surely wrong", (found[0].colour, found[0].count) != (piece.name, piece.count)] += 1

    def judge_landings(self, shots: list[Shot], scenes: list[Scene]) -> None:
        for last, shot in pairwise(shots):
            was = {piece.number: piece for piece in last.pieces}
            come = [piece for piece in shot.pieces if piece.kind == "back" and was.get(piece.number) is not piece]
            later = next((scene for scene in scenes if scene.at > shot.at + shot.seconds + 4), None)
            if not come or not later:
                continue
            during = [
                card for card in later.landings if card.cards and -0.6 < card.since - shot.at < shot.seconds + 0.6
            ]
            places = [self._filming.place(later.plane.to_picture(card.outline.at)) for card in during]
            landed = _nearest(come[0], places) < 50
            if come[0].number not in was and len(come) == 1:
                self.tally["landing: missed", not landed] += 1
            elif come[0].number in was and was[come[0].number].at.distance(come[0].at) < 70:
                self.tally["landing: false", landed] += 1


def _nearest(piece: Piece, places: list[Spot]) -> float:
    return min((piece.at.distance(place) for place in places), default=1000)


@click.command()
@click.option("--tables", default=8, show_default=True, help="Each has one hand.")
@click.option("--seed", default=1, show_default=True)
@click.option("--art", "folder", default=MODELS / "work/art", type=click.Path(exists=True, path_type=Path))
def main(tables: int, seed: int, folder: Path) -> None:
    art, reader, measure, reaches = load_art(folder, held_out=True), Reader(Networks(threads=1)), Measure(), 0
    for n in range(tables):
        script = write(Plan(f"noise {seed} {n}", players=5))
        filming, tracker, scenes = Filming(script, art), Tracker(reader, ChipSet.named(VALUES)), []
        for picture, times in filming.pictures():
            frame = frame_of(picture, 0)
            scenes += [tracker.see(replace(frame, at=at)) for at in times]
        measure.start(filming)
        dealt = next(shot.at for shot in script.shots if shot.thrown)
        for shot in script.shots:
            if shot.at > dealt and shot.seconds > _AT_REST and not (shot.reach or shot.resting):
                measure.judge(shot, [scene for scene in scenes if scene.at < shot.at + shot.seconds][-1])
        measure.judge_landings(script.shots, scenes)
        reaches += sum(bool(shot.reach) for shot in script.shots)
    for line in sorted({line for line, _ in measure.tally}):
        times = measure.tally[line, True]
        of = reaches if line.startswith("spurious") else times + measure.tally[line, False]
        click.echo(f"{line:36}{times:5} of {of:4} {times / of:7.1%}")
    if lengths := measure.lengths:
        click.echo(f"A lone back's length is {median(lengths):.2f} of the truth, give or take {pstdev(lengths):.2f}.")


if __name__ == "__main__":
    main()
