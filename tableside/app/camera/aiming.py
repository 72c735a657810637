"""What a phone is told while it is being placed: one word that can be read from a step away, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside.app.camera.advice import Advice

# By topic, the fault that spoils most first. A phone has no Focus and no Meter.
_WORDS = {
    "exposure": ("Light", "The cards are too dark or too bright. Light the table evenly, and keep lamps out of view."),
    "sharpness": ("Blurred", "Keep the phone still, and wipe its lens."),
    "size": ("Nearer", "The cards are too small to read. Bring the phone nearer, or cover only the table's middle."),
    "view": ("Higher", "Raise the phone until every seat's cards are in the picture, with room to spare."),
    "glare": ("Glare", "A lamp is mirrored in the cards. Shade it, or move it or the phone to one side."),
    "cards": ("Nearly", "Some cards are not read. Part them, flatten them, or bring the phone a little nearer."),
}


@dataclass(frozen=True, slots=True)
class Aim:
    word: str
    text: str
    cards: tuple[str, ...] = ()
    is_good: bool = False


def aim(advice: Sequence[Advice], cards: Sequence[str], *, sees_faces: bool) -> Aim:
    if not sees_faces:
        return Aim(
            "Lay out cards", "Put five or more face up, in the middle and at the seats. If they are there, come nearer."
        )
    faults = {each.topic for each in advice if each.grade != "good"}
    for topic, (word, text) in _WORDS.items():
        if topic in faults:
            return Aim(word, text, tuple(cards))
    return Aim("Good", "Leave the phone there. Take these cards away, and deal.", tuple(cards), is_good=True)
