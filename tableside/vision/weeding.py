"""Drops lone reads that the rest of the picture rules out."""

import math
import statistics

from tableside.vision.sightings import Outline, Sighting


def weeded(faces: list[Sighting], usual_length: float | None) -> list[Sighting]:
    """Cards read at two or more corners are trusted, and the others are held against them."""
    trusted = [face for face in faces if face.corners > 1 and face.sure]
    trusted = trusted or [face for face in faces if face.confidence > 0.99]
    return [face for face in faces if face in trusted or _fits(face, trusted, usual_length)]


def _fits(face: Sighting, trusted: list[Sighting], usual_length: float | None) -> bool:
    # The nearest cards give the size, since a photo taken at a slant shrinks the far ones.
    nearest = sorted(
        trusted, key=lambda other: math.dist((face.index.x, face.index.y), (other.outline.x, other.outline.y))
    )
    length = statistics.median(other.outline.length for other in nearest[:3]) if nearest else usual_length
    if length and abs(math.log(face.outline.length / length)) > math.log(2.5 if face.sure else 1.6):
        return False
    return (
        face.sure
        or face.corners > 1
        or not any(other.whole and _within(face.index, other.outline) for other in nearest)
    )


def _within(index: Outline, card: Outline) -> bool:
    x, y, cos, sin = index.x - card.x, index.y - card.y, math.cos(card.turn), math.sin(card.turn)
    return abs(x * cos + y * sin) < 0.47 * card.width and abs(y * cos - x * sin) < 0.47 * card.length
