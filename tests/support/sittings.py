"""Plans sittings of five hands, and has them watched by the real tracker or by the simulator."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from models.render.art.library import Art
from models.render.tables.filming import Filming
from models.render.tables.script.chips import VALUES
from models.render.tables.script.shots import Piece, Spot
from models.render.tables.script.sitting import Plan, Script, possible_errors, write
from models.render.tables.simulator.noise import Noise
from models.render.tables.simulator.scenes import plane_of, simulate
from tableside.devices.frames import frame_of
from tableside.errors import TablesideError
from tableside.marks import Marks, Point, SeatMark
from tableside.poker.games.standard import find_game, standard_games
from tableside.vision.chips.colours import ChipSet
from tableside.vision.chips.learning import one_of_each
from tableside.vision.chips.reader import ChipReader
from tableside.vision.detect.reader import Reader
from tableside.vision.scene import Scene
from tableside.vision.track.tracker import Tracker

HANDS = 5
# Every game twice, and then those that are played most.
_GAMES = [game.name for game in standard_games()] * 2 + ["holdem"] * 8 + ["omaha", "omaha8"]
_WITH_BOARDS = ["holdem", "omaha", "holdem", "omaha8", "holdem", "bigo", "short-deck"]


@dataclass
class Sitting:
    script: Script
    marks: Marks
    scenes: Iterable[Scene]


def planned(
    seed: int,
    sittings: int,
    *,
    game: str = "",
    habits: tuple[str, ...] | None = None,
    several_boards: bool = False,
    clean: bool = False,
) -> list[Plan]:
    """One hand in five has an error, of whichever kind the table allows that has been put in least.

    With `several_boards` there are none. Every hand has a double board or is run again, and the table is told neither.
    """
    used, plans, games = Counter[str](), [], _WITH_BOARDS if several_boards else _GAMES
    for n in range(sittings):
        rng, played = Random(f"plan {seed} {n}"), find_game(game or games[n % len(games)])
        marked, night = rng.random() < 0.7, rng.random() < 0.35
        tracked = rng.random() < 0.5 and marked and night and played.board_size > 0 and not played.has_draw
        plan = Plan(
            f"{seed}-{n}",
            played.name,
            habits=habits,
            marked=marked,
            night=night,
            tracked=tracked and not several_boards,
            tapped=rng.random() < 0.5 and tracked and not several_boards,
            priced=rng.random() < 0.5 and not night,
            deal_passes=rng.random() < 0.25 and not several_boards,
            several_boards=several_boards,
            fps=rng.choice((2, 2, 2, 3, 4, 5, 8, 15)),
            sharp=rng.random() < 0.2,
        )
        errors, kinds = [""] * HANDS, possible_errors(played, plan)
        if not (clean or several_boards):
            errors[rng.randrange(HANDS)] = kind = min(rng.sample(kinds, len(kinds)), key=used.__getitem__)
            used[kind] += 1
        plans.append(replace(plan, errors=tuple(errors)))
    return plans


def simulated(plan: Plan, noise: Noise = Noise()) -> Sitting:  # noqa: B008 (frozen)
    plane = plane_of(script := write(plan))
    return Sitting(script, _marks(script, lambda at: plane.to_fraction((at.x, at.y))), simulate(script, noise))


def filmed(plan: Plan, art: Art, reader: Reader) -> Sitting:
    filming, scenes = Filming(script := write(plan), art), []
    tracker = Tracker(reader, _learnt(script, art) if plan.night else ChipSet.named(VALUES if plan.priced else ()))
    for picture, times in filming.pictures():
        frame = frame_of(picture, 0)
        scenes += [tracker.see(replace(frame, at=at)) for at in times]
    return Sitting(script, _marks(script, filming.fraction), scenes)


def _learnt(script: Script, art: Art) -> ChipSet:
    """The host lays out one chip of each colour, and goes by their names if the Camera page refuses them."""
    row = (Piece(n, "chips", colour, script.board.step(55 * n - 110), n) for n, colour in enumerate(VALUES))
    seen, names = ChipReader(threads=1).in_photo(Filming(script, art).picture_of(row)), tuple(VALUES)
    with suppress(TablesideError):
        return ChipSet(names, tuple(chip.look for chip in one_of_each(seen, names)))
    return ChipSet(names)


def _marks(script: Script, fraction: Callable[[Spot], Point]) -> Marks:
    if not script.plan.marked:
        return Marks()
    seats = tuple(SeatMark(name, fraction(at)) for name, at in script.seats.items())
    return Marks(seats, fraction(script.board), "anywhere" if script.plan.deal_passes else fraction(script.burn))
