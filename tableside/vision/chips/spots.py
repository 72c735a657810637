"""In a close-up, the spots on a chip's rim can pass for tiny cards."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from tableside.vision.chips.reader import Counted
from tableside.vision.scene import Scene


def without_spots(scene: Scene, chips: Sequence[Counted]) -> Scene:
    """A card is over twice as long as a chip is wide, so nothing shorter than one is a card."""
    if not chips or any(card.sure for card in scene.faces):
        return scene
    width, plane = median(each.top.diameter for each in chips), scene.plane
    cards = [card for card in scene.cards if card.outline.length * plane.pixels_per_mm(card.outline.at) > width]
    return replace(scene, cards=tuple(cards))
