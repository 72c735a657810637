"""A hand after the fact: when each thing happened, and the record of what was corrected."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tableside.follow.events import SlotId
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Irregular
from tableside.referee.hand.events import Confirmed, Fixed, Moved, Named, Opened, PlayEvent, PotAgreed, TakenOff
from tableside.referee.hand.play import Play
from tableside.referee.table.journal import HandRecord, Rewound, Withdrawn


@dataclass(frozen=True, slots=True)
class Corrected:
    revision: int  # How many of the hand's records came before it. They still say what it was.
    changes: tuple[str, ...]
    moved: Mapping[str, int] | None = None  # In a tournament, the chips that really changed hands.


def origins(records: Iterable[HandRecord]) -> list[int]:
    """For each event that stands, the record that first had it. A correction writes all after it again."""
    standing: list[tuple[PlayEvent, int]] = []
    dropped: list[tuple[PlayEvent, int]] = []
    for index, record in enumerate(records):
        if isinstance(record, Rewound):
            standing, dropped = standing[: record.keep], standing[record.keep :]
        elif isinstance(record, Withdrawn):
            standing, dropped = [], []
        elif not isinstance(record, Opened):
            again = next((n for n, (event, _) in enumerate(dropped) if event == record), None)
            standing.append((record, index) if again is None else dropped.pop(again))
    return [index for _, index in standing]


def given(play: Play, hand: str, name: str) -> Play:
    """A shown hand was `name`'s. If they have one on show too, the two are swapped."""
    hands, situation = play.cards.layout.hands, play.cards.situation
    was = next((shown.name for shown in hands if shown.id == hand), None)
    if was is None:
        raise Impossible("That hand is no longer on the table.")
    if situation.dealt_in and name not in situation.live:
        raise Impossible(f"{name} {'folded' if name in situation.dealt_in else 'was not in this hand'}.")
    other = {was: name, name: was}
    seats = {play.cards.seat_hand(player).id: play.cards.seat_hand(to).id for player, to in other.items()}

    def moved(event: PlayEvent) -> PlayEvent:
        """Cards that were tapped in belong to a seat, and have no name of their own to change."""
        if isinstance(event, Fixed):
            return replace(event, slot=SlotId(event.slot.number, seats.get(event.slot.place, event.slot.place)))
        return TakenOff(seats.get(event.hand, event.hand)) if isinstance(event, TakenOff) else event

    named = [Named(shown.id, other[shown.name]) for shown in hands if shown.name in other and shown.id not in seats]
    return Play(play.opened, (*map(moved, play.events), *named))


def concluded(play: Play) -> Play:
    """Nobody shows a hand after the fact, so the best that is on show has won."""
    play = play.after(PotAgreed()) if play.action.needs_pot_agreed else play
    return play.after(Confirmed()) if play.verdict.status == "leading" else play


def why_unsettled(play: Play) -> str:
    """Nothing, for a hand that may be saved as it is."""
    verdict = play.verdict
    if (
        (verdict.status == "final" and play.is_over)
        or play.action.is_void
        or (play.is_over and verdict.status == "void" and not verdict.alerts)
    ):
        return ""
    if verdict.status == "final" and play.action.guesses:
        return f"The camera was not sure of what {play.action.guesses[0].player} put in. Change that step too."
    if play.action.betting and play.action.betting.phase in ("dealing", "betting") and verdict.status == "playing":
        return f"The hand would have no result: {play.action.betting.waiting_for()}."
    return f"The hand would have no result. {verdict.why or 'It needs a whole board and a shown hand.'}"


def objections(before: Play, play: Play) -> list[str]:
    """The rules that a hand's moves break, from the first that a correction has changed."""
    found = []
    same = next((n for n, event in enumerate(before.events) if play.events[n : n + 1] != (event,)), len(before.events))
    so_far = Play(play.opened, play.events[:same])
    for event in play.events[same:] if play.action.moves != before.action.moves else ():
        try:
            if isinstance(event, Moved) and so_far.action.betting:
                so_far.action.check(event)
        except Irregular as error:
            found.append(str(error))
        so_far = so_far.after(event)
    return found
