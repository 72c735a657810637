"""What to move, in plain words, from the measures of a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tableside.poker.words import listed
from tableside.vision.calibration.quality import Quality
from tableside.vision.plane import Outline
from tableside.vision.scene import Scene
from tableside.vision.thresholds import GOOD_RANK, LEAST_RANK

_SOFT, _BLURRED = 0.075, 0.13  # An edge's spread, as a part of a rank's height.
_CRISP = 0.9  # Pixels of spread that even a focused camera may have.
_LAID = 5  # Cards that the page asks for.
_LEAST_VIEW = 500  # Millimetres across the picture's short side, for a board with hands shown round it.
_ROOM = 1.5  # Times its size, a card is still inside the picture.
_DARK, _DIM, _WELL_LIT, _BURNT_OUT = 35, 70, 140, 254


@dataclass(frozen=True, slots=True)
class Advice:
    topic: Literal["cards", "size", "view", "sharpness", "glare", "exposure"]
    grade: Literal["good", "fair", "poor"]
    text: str


def advise(quality: Quality, size: tuple[int, int]) -> list[Advice]:
    """One fault spoils the measure of others, and those are left unsaid until it is put right."""
    exposure = _exposure(quality)
    if not quality.read and not quality.doubtful:
        lay = "No face-up card is seen. Lay five or more, some in the middle and some at the seats."
        otherwise = "If they are there, press Focus, shade any lamp that they mirror, or lower the camera."
        return [Advice("cards", "poor", f"{lay} {otherwise}"), exposure]
    sharpness = _sharpness(quality)
    advice = [_cards(quality, size)]
    if sharpness.grade != "poor" and exposure.grade != "poor":
        advice += [_size(quality.rank), sharpness, _glare(quality, size)]
    elif sharpness.grade == "poor":
        advice.append(sharpness)
    return [*advice, exposure]


def advise_on_view(scene: Scene) -> list[Advice]:
    """Nothing, unless the camera should go higher."""
    plane = scene.plane
    corners = (plane.to_fraction(corner) for face in scene.faces for corner in face.outline.corners(_ROOM))
    if any(not 0 < part < 1 for corner in corners for part in corner):
        return [Advice("view", "fair", "Cards lie at the edge of the picture. Raise the camera, or turn it that way.")]
    if scene.faces and min(plane.width, plane.height) / plane.pixels_per_mm((0, 0)) < _LEAST_VIEW:
        return [Advice("view", "fair", "The picture takes in little of the table. Raise the camera.")]
    return []


def _cards(quality: Quality, size: tuple[int, int]) -> Advice:
    seen = quality.read + len(quality.doubtful)
    if not quality.doubtful:
        return Advice("cards", "good", f"All {seen} cards are read." if seen > 1 else "The one card is read.")
    text = f"Cards read: {quality.read} of {seen}. The trouble is {_where(quality.doubtful, size)}."
    return Advice("cards", "fair" if quality.read >= 0.8 * seen else "poor", text)


def _size(rank: float | None) -> Advice:
    if rank is None:
        return Advice("size", "poor", "No rank can be made out. Lower the camera, or use a jumbo-index deck.")
    pixels = round(rank)
    if pixels >= GOOD_RANK:
        return Advice("size", "good", "The cards are large enough.")
    lower = 5 * math.ceil(20 * (1 - rank / GOOD_RANK))
    return Advice(
        "size",
        "fair" if pixels >= LEAST_RANK else "poor",
        f"The cards are too small. Bring the camera nearer, by about {lower} cm for each metre that it is from the "
        "felt, or use a jumbo-index deck.",
    )


def _sharpness(quality: Quality) -> Advice:
    blur = quality.blur or 0
    # Ranks that were not read surely may have been outlined at any size.
    softness = blur / ((quality.read and quality.rank) or GOOD_RANK)
    if blur <= _CRISP or softness <= _SOFT:
        return Advice("sharpness", "good", "Edges are sharp.")
    fix = (
        "Press Focus with cards in the middle. If that does not help, wipe the lens, and make sure that nothing shakes."
    )
    if softness <= _BLURRED and quality.read:
        return Advice("sharpness", "fair", f"Edges are a little soft. {fix}")
    return Advice("sharpness", "poor", f"The picture is blurred. {fix}")


def _glare(quality: Quality, size: tuple[int, int]) -> Advice:
    if not quality.pale:
        return Advice("glare", "good", "No card has a reflection on it.")
    cards = "a card" if len(quality.pale) == 1 else f"{len(quality.pale)} cards"
    return Advice(
        "glare",
        "poor" if set(quality.pale) & set(quality.doubtful) else "fair",
        f"A reflection washes out {cards} {_where(quality.pale, size)}. Shade the lamp that they mirror, or move it "
        "away from the middle of the table by half a metre or so.",
    )


def _exposure(quality: Quality) -> Advice:
    if quality.white < _DIM:
        more = min(10, round(_WELL_LIT / max(quality.white, 1)))
        fix = f"Press Meter. If it stays so, give the table about {more} times the light."
        if quality.white < _DARK:
            return Advice("exposure", "poor", f"The picture is dark. {fix}")
        return Advice("exposure", "fair", f"The picture is dim. {fix}")
    # A card that is burnt out altogether is not even outlined, so too few is a sign as well.
    if quality.white >= _BURNT_OUT and (quality.doubtful or quality.read < _LAID):
        fix = "Press Meter with the cards on the felt. If they stay so, lower the exposure setting by 1."
        grade: Literal["fair", "poor"] = "poor" if len(quality.doubtful) > quality.read else "fair"
        return Advice("exposure", grade, f"The cards are burnt out. {fix}")
    return Advice("exposure", "good", "There is enough light.")


def _where(cards: Sequence[Outline], size: tuple[int, int]) -> str:
    places = sorted({(_third(card.y, size[1]), _third(card.x, size[0])) for card in cards})
    if len(places) > 3:
        return "all over the picture"
    names = [f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip() for row, column in places]
    return f"{listed([f'at the {name}' if name else 'in the middle' for name in names])} of the picture"


def _third(at: float, side: int) -> int:
    return min(2, max(0, int(3 * at / side)))
