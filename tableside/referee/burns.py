"""Watches the marked burn spot. Dealers stack burns and tuck them under chips, so any change there counts as one."""

import math

from tableside.referee.hand import Alert, Point
from tableside.vision.sightings import Scene


class BurnSpot:
    def __init__(self, at: Point | None) -> None:
        self._at = at
        self._burnt = True  # Until the deal is seen, a burn may have come unseen.

    def watch(self, scene: Scene) -> None:
        self._burnt |= any(self._holds(point, scene) for point in scene.changes)

    def note_deal(self, scene: Scene) -> None:
        self._burnt = any(self._holds((card.outline.x, card.outline.y), scene) for card in scene.backs)

    def check(self, street: str) -> list[Alert]:
        missed, self._burnt = self._at and not self._burnt, False
        ruling = "If nobody has acted since, put it right. Otherwise the board stands."
        return [Alert("missed-burn", f"No card was burnt before the {street}. {ruling}")] if missed else []

    def _holds(self, point: tuple[float, float], scene: Scene) -> bool:
        if not self._at:
            return False
        reach = max((card.outline.width for card in scene.cards), default=scene.width / 16)
        return math.dist(point, (self._at[0] * scene.width, self._at[1] * scene.height)) < reach
