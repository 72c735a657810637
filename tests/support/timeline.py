"""One hand's script beside what the camera made of it, for finding why it was missed."""

from collections.abc import Iterator
from dataclasses import fields

from tableside.follow.events import Seen, Slot
from tableside.referee.hand.play import Play
from tableside.vision.scene import Scene
from tests.support.outcomes import Outcome
from tests.support.sittings import Sitting

_COLUMN = 44


def timeline(sitting: Sitting, outcome: Outcome, *, with_scenes: bool = False) -> Iterator[str]:
    script, truth = sitting.script, outcome.truth
    yield f"{script.plan}\nhabits: {' '.join(script.habits)}"
    yield "  ".join(f"{name} {at.x:.0f},{at.y:.0f}" for name, at in (script.seats | {"board": script.board}).items())
    rows = [(at, words, "") for at, words in truth.story]
    for hand in outcome.followed:
        said: dict[str, object] = {}
        for at, play in hand.history:
            now = _facts(play)
            rows += [(at, "", f"{key} = {value}") for key, value in now.items() if (said.get(key) or 0) != (value or 0)]
            rows += [(at, "", f"{key} is withdrawn") for key in said if key not in now]
            said = now
    if with_scenes:
        end = min((hand.start for hand in script.hands if hand.start > truth.start), default=float("inf"))
        rows += _changes([scene for scene in sitting.scenes if truth.start - 1 <= scene.at <= end + 5])
    for at, happened, seen in sorted(rows, key=lambda row: row[0]):
        yield f"{at:7.1f}  {happened:{_COLUMN}}{seen}".rstrip()
    takings = {name: str(part) for name, part in truth.takings.items()}
    yield f"true:  {truth.ending}, {takings}, dealt in {truth.dealt_in}, folded {truth.folded}, shown {truth.shown}"
    yield f"given: {outcome.line}"
    yield f"names: {outcome.names}  misses: {outcome.misses}  alerts: {outcome.alerts}  leaked: {outcome.leaked}"


def _facts(play: Play) -> dict[str, object]:
    seen, verdict = play.cards.seen, play.verdict
    facts: dict[str, object] = {"hand": play.number}
    facts |= {
        each.name: getattr(seen, each.name) for each in fields(Seen) if each.name not in ("layouts", "moves", "places")
    }
    for n, move in enumerate(seen.moves, 1):
        chips = " ".join(f"{count} {colour}" for colour, count in move.chips)
        facts[f"move {n}"] = f"{move.player} {move.kind} on {move.street} {chips}{'?' * bool(chips and not move.sure)}"
    layout = play.cards.layout
    facts["board"] = " | ".join(map(_spelt, layout.boards))
    facts["hands"] = ", ".join(
        f"{hand.name}{f' or {hand.or_name}' * bool(hand.or_name)}{' folded?' * hand.maybe_folded}: {_spelt(hand.slots)}"
        for hand in layout.hands
    )
    facts["alerts"] = [alert.message for alert in (*play.cards.alerts, *verdict.alerts)]
    winners = " ".join(verdict.result.shares) if verdict.result else verdict.why
    return facts | {"VERDICT": f"{verdict.status} {winners}", "ended": play.cards.ended}


def _spelt(slots: tuple[Slot, ...]) -> str:
    return " ".join(f"{slot.card}{'?' * (not slot.sure)}" if slot.card else "??" for slot in slots)


def _changes(scenes: list[Scene]) -> Iterator[tuple[float, str, str]]:
    before: set[str] = set()
    for scene in scenes:
        now = {f"{patch.kind} {patch.at[0]:.0f},{patch.at[1]:.0f} x{len(patch.points)}" for patch in scene.patches}
        now |= {f"{card.card} #{card.number} {card.outline.x:.0f},{card.outline.y:.0f}" for card in scene.faces}
        if now != before:
            words = [f"-[{each}]" for each in sorted(before - now)] + [f"+[{each}]" for each in sorted(now - before)]
            yield scene.at, "", "    scene " + " ".join(words)
        before = now
