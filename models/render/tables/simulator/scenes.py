"""Steps through a script at its frame rate, and gives a scene for those frames at which anything can differ."""

import math
from collections.abc import Iterator
from operator import attrgetter
from random import Random

from models.render.tables.script.shots import Arm, Piece, Shot
from models.render.tables.script.sitting import Script
from models.render.tables.simulator.cells import Cover, Map, cover_of, square_of
from models.render.tables.simulator.noise import Noise
from models.render.tables.simulator.reads import ChipCounts, Faces, Landings
from tableside.vision.plane import Plane
from tableside.vision.scene import Scene

_REST = 0.14  # Seconds for which a place must be still before it is read.
_TICK = 1.0  # Seconds between scenes while nothing moves. In a long pause they thin out.


def plane_of(script: Script) -> Plane:
    """It keeps the script's own millimetres."""
    scale = max(2 * (script.shape.straight + script.shape.radius + 30) / 2304, 2 * (script.shape.radius + 30) / 1296)
    return Plane(2304, 1296, (scale, 0, scale))


def simulate(script: Script, noise: Noise = Noise()) -> Iterator[Scene]:  # noqa: B008 (frozen)
    camera = _Camera(script, noise)
    for shot in script.shots:
        yield from camera.watch(shot)


class _Camera:
    def __init__(self, script: Script, noise: Noise) -> None:
        self._rng = rng = Random(f"{script.plan.seed} noise")
        self._noise, self._fps, self._plane = noise, script.plan.fps, plane_of(script)
        self._map, self._faces = Map(rng, noise, math.tan(script.tilt)), Faces(rng, noise)
        self._chips, self._landings = ChipCounts(rng, noise, sides_show=script.tilt > 0.3), Landings(rng, noise)
        self._pieces: tuple[Piece, ...] = ()
        self._resting: tuple[Arm, ...] = ()
        self._still: Cover = frozenset()
        self._has_scale = False
        self._come: dict[Piece, float] = {}  # Changes that have yet to be seen at rest, and when each began.
        self._gone: dict[Piece, float] = {}
        self._stirred: list[tuple[float, Cover]] = []  # What has moved, and from which frame it counts as at rest.

    def _frame(self, at: float) -> float:
        """The first at or after that moment."""
        return math.ceil(at * self._fps - 1e-6) / self._fps

    def watch(self, shot: Shot) -> Iterator[Scene]:
        end, at = shot.at + shot.seconds, self._frame(shot.at)
        changed = self._change(shot)
        arms = [shot.reach, shot.reach._replace(palm=shot.start or shot.reach.palm)] if shot.reach else []
        if changed or arms:
            self._stirred.append((self._frame(self._frame(end if arms else shot.at) + _REST), cover_of(arms, changed)))
        if shot.resting != self._resting or any(piece.kind == "prop" for piece in changed):
            self._resting = shot.resting
            self._still = cover_of(shot.resting, (piece for piece in shot.pieces if piece.kind == "prop"))
        while at < end:
            self._stirred = [(until, cover) for until, cover in self._stirred if until > at + 1e-6]
            yield self._look(self._still.union(*(moving for _, moving in self._stirred)), at)
            due = [until for until, _ in self._stirred] + [self._faces.due, at + max(_TICK, (at - shot.at) / 5)]
            at = self._frame(min(each for each in due if each > at + 1e-6))

    def _change(self, shot: Shot) -> list[Piece]:
        if shot.pieces == self._pieces:
            return []
        before, now, self._pieces = set(self._pieces), set(shot.pieces), shot.pieces
        gone, come = (sorted(changed, key=attrgetter("level")) for changed in (before - now, now - before))
        since = self._frame(shot.at)
        self._gone |= {piece: since for piece in gone if self._come.pop(piece, None) is None}
        self._come |= dict.fromkeys(come, since)
        if shot.reach and self._rng.random() < self._noise.spurious:
            self._map.speck(shot.reach.palm)
        self._map.change(come, gone)
        self._faces.change(come, gone)
        return gone + come

    def _look(self, cover: Cover, at: float) -> Scene:
        self._map.look(cover, at)
        self._faces.look(self._pieces, cover, self._still, at, at - self._frame(_REST))
        if self._come or self._gone:
            self._compare(cover, at)
        # Nothing can be mapped until a card has given the scale.
        self._has_scale = self._has_scale or any(patch.kind in ("back", "face") for patch in self._map.patches)
        if not self._has_scale:
            return Scene((), self._plane, at)
        return Scene(
            self._faces.cards,
            self._plane,
            at,
            hidden=self._faces.hidden,
            landings=self._landings.landings,
            disturbances=self._landings.disturbances,
            arriving=self._faces.arriving,
            patches=self._map.patches,
            chips=self._chips.chips,
            covered=cover,
        )

    def _compare(self, cover: Cover, at: float) -> None:
        come, gone = (
            {piece: waiting.pop(piece) for piece in list(waiting) if square_of(piece.at) not in cover}
            for waiting in (self._come, self._gone)
        )
        chips = [[piece for piece in changed if piece.kind == "chips"] for changed in (come, gone)]
        if any(chips):
            self._chips.change(chips[0], chips[1], self._pieces)
        cards = [{p: since for p, since in changed.items() if p.kind == "back"} for changed in (come, gone)]
        if any(cards):
            self._landings.change(cards[0], cards[1], at)
