"""Turns a script into pictures. Its art draws on a generator of its own, so it never changes a hand."""

import math
from collections.abc import Iterable, Iterator
from zlib import crc32

import numpy as np

from models.render.art.library import Art
from models.render.camera import looking_down
from models.render.paint import Array, move, project
from models.render.tables.film import Arm, Film, Thing
from models.render.tables.kit import Kit
from models.render.tables.script import shots
from models.render.tables.script.shots import Piece, Shot, Spot
from models.render.tables.script.sitting import Script
from models.render.things.surfaces import table_in_view

_OUT, _BACK = 0.3, 0.7  # The parts of a reach at which the hand has arrived, and starts back.
_STILL = 3.0  # Seconds after which a table at rest is filmed only twice a second, as a live camera's is read.


class Filming:
    """The table just fills the frame."""

    def __init__(self, script: Script, art: Art) -> None:
        self._script, rng, shape = script, np.random.default_rng(crc32(script.plan.seed.encode())), script.shape
        self.size = (4608, 2592) if script.plan.sharp else (2304, 1296)
        rim = np.array([shape.round_the_edge(n / 24, -30)[:2] for n in range(24)])
        view = looking_down(script.tilt, 1.7 * (shape.straight + shape.radius), rim, self.size)
        view = view @ move(0, 0, rng.normal(0, 0.01))
        self._film = Film(rng, table_in_view(rng, art, view, self.size, shape.straight, shape.radius), view)
        self._kit = Kit(rng, art, script.tilt, jumbo=not script.plan.sharp)
        self._things: dict[Piece, Thing] = {}
        self._light = 1.0

    def fraction(self, at: Spot) -> tuple[float, float]:
        x, y = project(self._film.view, (at.x, at.y))[0] / self.size
        return float(x), float(y)

    def place(self, pixel: tuple[float, float]) -> Spot:
        return Spot(*project(np.linalg.inv(self._film.view), pixel)[0].tolist())

    def picture_at(self, at: float) -> Array:
        """The table as the shot at that second leaves it, with any arm at full stretch."""
        shot = next(shot for shot in reversed(self._script.shots) if shot.at <= at)
        self._ready(shot, shot)
        arms = [self._arm(arm, arm.palm) for arm in (*shot.resting, shot.reach) if arm]
        return self._film.frame([self._things[piece] for piece in shot.pieces], arms)

    def picture_of(self, pieces: Iterable[Piece]) -> Array:
        """Those alone, on the empty table."""
        return self._film.frame([self._thing(piece, piece.at) for piece in pieces], [])

    def _ready(self, last: Shot, shot: Shot) -> None:
        if shot.light != self._light:
            self._light = shot.light
            self._film.relight(shot.light)
        self._things = {p: self._things.get(p) or self._thing(p, p.at) for p in (*last.pieces, *shot.pieces)}

    def pictures(self) -> Iterator[tuple[Array, list[float]]]:
        """Each with the seconds of the frames that it stands for. It is the same array each time."""
        fps, last = self._script.plan.fps, self._script.shots[0]
        for shot in self._script.shots:
            frames = range(math.ceil(shot.at * fps), math.ceil((shot.at + shot.seconds) * fps))
            self._ready(last, shot)
            resting = [self._arm(arm, arm.palm) for arm in shot.resting]
            if shot.reach:
                for at in (frame / fps for frame in frames):
                    part = (at - shot.at) / shot.seconds
                    arm = self._arm(shot.reach, _palm(shot, shot.reach, part))
                    yield self._film.frame(self._on_their_way(last, shot, part), [*resting, arm]), [at]
            elif frames:
                times = [n / fps for n in frames if n / fps - shot.at < _STILL or not n % math.ceil(fps / 2)]
                yield self._film.frame([self._things[piece] for piece in shot.pieces], resting), times
            last = shot

    def _on_their_way(self, last: Shot, shot: Shot, part: float) -> list[Thing]:
        """Pieces that are moved or thrown slide. Others come or go while the hand is over them."""
        assert shot.reach
        before, kept = {piece.number: piece for piece in last.pieces}, {piece.number for piece in shot.pieces}
        way = 1 - (1 - min(1, part / _BACK)) ** 2 if shot.thrown else min(1, max(0, (part - _OUT) / (_BACK - _OUT)))
        things = [self._things[piece] for piece in last.pieces if piece.number not in kept and part < 0.5]
        for piece in shot.pieces:
            old = before.get(piece.number)
            if old is piece or way == 1 or (not old and not shot.thrown and part >= 0.5):
                things.append(self._things[piece])
            elif old and not way:
                things.append(self._things[old])
            elif old or shot.thrown:
                things.append(self._thing(piece, (old.at if old else shot.reach.palm).towards(piece.at, way)))
        return things

    def _thing(self, piece: Piece, at: Spot) -> Thing:
        sprite = self._kit.sprite(piece)
        if piece.count == 1:
            return Thing(sprite, *at, piece.level)
        # A stack leans away from the camera, and its place is that of its foot.
        return Thing(sprite, at.x, at.y - self._kit.rise(piece) / 2, 0, piece.level)

    def _arm(self, arm: shots.Arm, palm: Spot) -> Arm:
        return Arm(
            self._kit.arm(arm.name), palm.x, palm.y, math.atan2(palm.x - arm.shoulder.x, arm.shoulder.y - palm.y)
        )


def _palm(shot: Shot, arm: shots.Arm, part: float) -> Spot:
    if shot.thrown:
        return arm.palm.step(0, 20 * math.sin(part * math.pi))
    home, start = arm.shoulder.towards(arm.palm, 280 / arm.shoulder.distance(arm.palm)), shot.start or arm.palm
    if part < _OUT:
        return home.towards(start, part / _OUT)
    if part < _BACK:
        return start.towards(arm.palm, (part - _OUT) / (_BACK - _OUT))
    return arm.palm.towards(home, (part - _BACK) / (1 - _BACK))
