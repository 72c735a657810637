"""The table, from one hand to the next. It takes scenes, presses and corrections, all from one thread."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.follow.events import CameraEvent
from tableside.marks import Marks
from tableside.night.events import ButtonMoved, Deal, NightEvent
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.standard import standard_games
from tableside.referee.bets.entering import with_moves_seen
from tableside.referee.bets.prices import Prices
from tableside.referee.hand.editor import HandEditor
from tableside.referee.hand.events import Confirmed, Correction, Moved, MovedOn, Named, Photographed
from tableside.referee.hand.play import Play
from tableside.referee.table import opening
from tableside.referee.table.camera import TableCamera
from tableside.referee.table.night import TableNight
from tableside.referee.table.prompts import Prompt, answer, asked
from tableside.referee.table.state import Journal, Saved, TableState


class Table:
    def __init__(
        self,
        game: Game,
        marks: Marks | None = None,
        *,
        games: Sequence[Game] = (),
        prices: Prices | None = None,
        saved: Saved | None = None,
        journal: Journal = lambda _: None,
    ) -> None:
        saved = saved or Saved()
        marks = marks or saved.marks or Marks()
        self.state = TableState(game, games or standard_games(), marks, prices or Prices(), saved, journal)
        self.camera, self.night = TableCamera(self.state), TableNight(self.state, self.next_hand)
        if not self.camera.is_following and self.play.opened.night is None:
            self.state.redeal()

    @property
    def play(self) -> Play:
        return self.state.play

    @property
    def edit(self) -> HandEditor:
        """For the hand on show."""
        return HandEditor(self.play, self._edited)

    @property
    def can_undo(self) -> bool:
        return self.edit.can_undo or self.state.can_go_back

    @property
    def undo_label(self) -> str:
        """Such as "Bo's fold", if that is a move of the camera's."""
        at = self.edit.last_done
        last = None if at is None else self.play.events[at]
        return f"{last.player}'s {last.move}" if isinstance(last, Moved) and last.by != "tap" else ""

    @property
    def upcoming(self) -> Deal | None:
        """The next hand's, once this one is over."""
        return self.state.next_play().deal if self.play.is_over and not self.night.waiting else None

    @property
    def prompts(self) -> list[Prompt]:
        return [each.prompt for each in asked(self)]

    def answer(self, prompt: str, choice: int | None = None, *, to: int | None = None) -> None:
        """With one of its choices, or for an amount with the player's total on that street."""
        answer(self, prompt, choice, to)

    def undo(self) -> None:
        """On a hand that has not begun, this brings back the one before."""
        if self.state.can_go_back:
            return self.state.go_back()
        photos = self.play.events.count(Photographed())
        self.edit.undo()
        if self.play.events.count(Photographed()) < photos:
            if self.state.can_go_back and self.state.recent[-1].play.opened.source == "photo":
                self.state.go_back()
            self.camera.photo_undone()
        return None

    def next_hand(self) -> None:
        play, state = self.play, self.state
        if play.opened.night is not None and not play.is_over:
            if play.mode == "full":
                raise Impossible("There is money on this hand. Finish it, skip it, or call a misdeal.")
            state.change(play.after(Confirmed() if play.verdict.status == "leading" else MovedOn()))
        state.change(state.next_play() if self.play.is_over or self.play.cards.has_cards else state.reopened())
        self.camera.move_on()

    def skip_hand(self) -> None:
        """Go on, however the hand stands. Where money is tracked, no chips move."""
        if self.play.mode == "full" and not self.play.is_over:
            self.state.change(self.play.after(MovedOn()))
        self.next_hand()

    def mend_the_record(self, event: NightEvent) -> None:
        """The night was wrong about this deal. With money on it, the hand is opened again with what was seen of it."""
        play, state = self.play, self.state
        if play.mode != "full":
            return self.night.record(event)
        if any(move.by == "tap" for move in play.action.moves):
            raise Impossible("Bets have been tapped in with the old blinds. Undo them first.")
        state.change(Play(replace(play.opened, source="typed")))
        try:
            self.night.record(event)
        finally:
            kept = tuple(each for each in play.events if isinstance(each, CameraEvent | Correction))
            state.change(with_moves_seen(Play(replace(self.play.opened, source=play.opened.source), kept)))

    def move_button(self, seat: int | None = None) -> None:
        """To `seat`, or on by one player."""
        opened = self.play.opened
        if not opened.deal:
            raise Impossible("There is no button until the seats are marked, or a night is started.")
        seat = opened.deal.seats[opened.deal.players[0]] if seat is None else seat
        if opened.night is not None:
            return self.night.record(ButtonMoved(seat))
        if seat not in opened.deal.seats.values():
            raise Impossible("That seat is not marked.")
        moved = opening.for_marks(opened.number, opened.game, self.state.marks, seat, opened.prices)
        return self.state.change(Play(replace(opened, deal=moved.deal), self.play.events))

    def set_game(self, game: Game) -> None:
        """The hand on show is judged again as the new game, unless it has been cleared from the table."""
        play = self.play
        if play.opened.night is not None and (play.mode == "full" or play.cards.ended):
            raise Impossible("Pick the night's game between hands.")
        self.state.change(self.camera.as_game(self.state.next_play() if play.cards.ended else play, game))

    def _edited(self, play: Play) -> None:
        added = play.events[len(self.play.events) :]
        self.state.change(with_moves_seen(play))
        self.camera.catch_up()
        # To say whose hand it is also says that it is in the pot, so the camera may now give its cards.
        if any(isinstance(event, Named) for event in added):
            self.camera.look_again()
