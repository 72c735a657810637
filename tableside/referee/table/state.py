"""All that the table remembers, and the one place where a change to it is written down."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tableside.follow.events import Alert
from tableside.marks import Marks
from tableside.night.events import HandEnded
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.events import Mishap, MovedOn, Opened
from tableside.referee.hand.play import Play
from tableside.referee.table import opening
from tableside.referee.table.journal import Entry, Withdrawn, hand_entries, night_entries
from tableside.referee.table.night_log import NightLog
from tableside.referee.verdict.result import PastHand, past_hand, to_store

RECENT = 8
_ALERT_SECONDS = 20

Journal = Callable[[Entry], None]


@dataclass(frozen=True)
class Saved:
    """Where the log left off."""

    hands: tuple[PastHand, ...] = ()  # The last few, oldest first.
    night_log: NightLog | None = None
    marks: Marks | None = None
    step: int = 0  # At least the `step` of any page that is still open.


class TableState:
    """`play` stays on show after it ends, until the next one starts. `recent` has those before it, oldest first.

    Every change goes to the journal. A change that is refused writes nothing.
    """

    def __init__(
        self, game: Game, games: Sequence[Game], marks: Marks, prices: Prices, saved: Saved, journal: Journal
    ) -> None:
        self.prices = prices  # For hands that are of no night.
        self.excused = 0  # The last hand that the host has left without a winner.
        self.games, self.marks, self.night_log = tuple(games), marks, saved.night_log
        self.step = saved.step  # Rises with all that people do to a hand, so that a double tap can be told.
        self.drawing = 0, 0  # The step at which the panel's bet button began to count a draw, and the count.
        self.now = 0.0  # Monotonic seconds, as the loop last gave them.
        self.recent = deque(saved.hands, maxlen=RECENT + 1)
        self.on_show: Callable[[Play], None] = lambda _: None
        self._journal, self._alert_until = journal, 0.0
        self._upcoming: Play | None = None
        self._written: Play | None = None
        last = self.recent[-1] if self.recent else None
        if last and last.replays:
            self.play = self._written = self.recent.pop().play
        else:
            if last and self.night_log and self.night_log.night.in_hand:
                # It cannot be played on, so every chip goes back.
                self.keep_night(self.night_log.after(HandEnded(last.play.number, void=True)))
            self.play = Play(self._opened(last.play.number + 1 if last else 1, game, None))
        self.recent = deque(self.recent, maxlen=RECENT)

    @property
    def is_alerting(self) -> bool:
        return self.now < self._alert_until

    @property
    def can_go_back(self) -> bool:
        tonight = self.night_log.number if self.night_log and not self.night_log.night.closed else None
        earlier = self.recent[-1] if self.recent else None
        return not self.play.events and earlier is not None and earlier.replays and earlier.play.opened.night == tonight

    def next_play(self) -> Play:
        opened = self.play.opened
        self._upcoming = self._upcoming or Play(
            self._opened(opened.number + 1, opened.game, opening.next_button(self.play))
        )
        return self._upcoming

    def reopened(self) -> Play:
        """The hand on show, as it would be opened now."""
        opened = self.play.opened
        return Play(self._opened(opened.number, opened.game, opened.button))

    def change(self, play: Play) -> None:
        """For what a person did."""
        self.show(play)
        self.step += 1
        self.redeal()

    def show(self, play: Play) -> None:
        self._keep(play, self._night_with(play.worked_out()))

    def redeal(self) -> None:
        """A hand that has not begun takes in any change of players, marks or rules."""
        self._upcoming = None
        if not self.play.events and (play := self.reopened()) != self.play:
            self.change(play)

    def go_back(self) -> None:
        earlier = self.recent[-1].play
        if earlier.events[-1:] == (MovedOn(),):
            earlier = Play(earlier.opened, earlier.events[:-1])
        night_log = self._night_with(earlier.worked_out())
        self._journal(Entry("hand", self.play.number, Withdrawn()))
        self.play = self._written = self.recent.pop().play
        self.step += 1
        self._keep(earlier, night_log)
        self.redeal()

    def correct(self, before: Play, after: Play, night_log: NightLog | None) -> None:
        """Replace any hand. `night_log` is that of its night, which may be long closed."""
        if before.number == self.play.number:
            return self.change(after)
        if after.opened.night is not None and not after.is_over:
            raise Impossible(f"That would leave the hand with no result. {after.verdict.why}".strip())
        tonight = self.night_log if self.night_log and self.night_log.number == after.opened.night else None
        night_log = tonight or night_log
        updated = night_log and night_log.with_hand(after, self.games)
        corrected = past_hand(after)
        self._write(*hand_entries(before, after), Entry("result", after.number, to_store(after)))
        self._write(*night_entries(night_log, updated))
        self.night_log = updated if tonight else self.night_log
        self.recent = deque((corrected if each.play.number == after.number else each for each in self.recent), RECENT)
        return self.redeal()

    def keep_night(self, night_log: NightLog | None) -> None:
        self._write(*night_entries(self.night_log, night_log))
        self.night_log, self._upcoming = night_log, None

    def mark(self, marks: Marks) -> None:
        self.marks = marks
        self._write(Entry("table", 0, marks))
        self.redeal()

    def set_games(self, games: Sequence[Game]) -> None:
        """New house rules, from the next hand that has not begun."""
        self.games = tuple(games)
        self.redeal()

    def _opened(self, number: int, game: Game, button: int | None) -> Opened:
        opened = opening.for_night(number, self.night_log, self.games)
        game = next((each for each in self.games if each.name == game.name), game)
        return (
            opened if isinstance(opened, Opened) else opening.for_marks(number, game, self.marks, button, self.prices)
        )

    def _night_with(self, play: Play) -> NightLog | None:
        if not self.night_log or self.night_log.number != play.opened.night:
            return self.night_log
        return self.night_log.with_hand(play, self.games)

    def _keep(self, play: Play, night_log: NightLog | None) -> None:
        is_new = play.number != self.play.number
        if _errors(play) > (0 if is_new else _errors(self.play)):
            self._alert_until = self.now + _ALERT_SECONDS
        if is_new:
            self.recent.append(left := past_hand(self.play))
            if not left.result.over:
                self._write(Entry("result", left.play.number, left.result))
        self._write(*(entries := list(hand_entries(self._written, play))))
        if entries and play.is_over:
            self._write(Entry("result", play.number, to_store(play)))
        self.play = self._written = play
        self.keep_night(night_log)
        self.on_show(play)

    def _write(self, *entries: Entry) -> None:
        for entry in entries:
            self._journal(entry)


def _errors(play: Play) -> int:
    return sum(isinstance(event, Alert | Mishap) for event in play.events)
