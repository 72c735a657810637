"""What a camera or a photo does to the table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tableside.errors import TablesideError
from tableside.follow.camera import CameraFollower
from tableside.follow.events import Alert, CameraEvent, Ended, Seen
from tableside.follow.photo import see_photo
from tableside.marks import Marks
from tableside.night.events import ButtonMoved
from tableside.poker.cards.deck import known
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.referee.bets.entering import with_moves_seen
from tableside.referee.hand.events import ByPeople, Correction, Fixed, Money, Move, Moved, Photographed, Source
from tableside.referee.hand.play import Play
from tableside.referee.table import opening
from tableside.referee.table.alerts import ruled
from tableside.referee.table.retakes import is_taken_again, matched
from tableside.referee.table.state import RECENT, TableState
from tableside.vision.scene import Scene

# Where the table and the record differ in these ways, the record is suspected first. See `prompts`.
_PROMPTED = ("player-dealt-out", "empty-seat-dealt", "premature-card")
_FINDING_CARDS = 1.5  # Seconds that a camera which has just come back takes to see what lies there.


class TableCamera:
    def __init__(self, state: TableState) -> None:
        self.is_bumped = False  # It then does without the marks, and asks whose hand is whose.
        self._state, self._follower = state, CameraFollower(ruled)
        self._scene: Scene | None = None
        self._photo: Scene | None = None
        self._away_until = 0.0
        self._held: tuple[int, Seen] | None = None  # What it saw of a hand since, that would change a final result.
        self._ahead: list[Play] = []  # Hands dealt while the one on show waits for an answer.
        self._is_blind = False  # It may have missed the start of whatever lies on the table.
        self._back_at: float | None = None
        earlier = [hand.play for hand in state.recent if hand.replays]
        last = state.play if state.play.events or not earlier else earlier[-1]
        state.on_show = self._note_typed_cards
        if state.play.opened.source == "camera" and not state.play.cards.ended:
            self._follower.resume()
        else:
            self._leave_alone(last)

    @property
    def is_following(self) -> bool:
        return self._follower.following

    @property
    def has_seen_deal(self) -> bool:
        return self._follower.has_seen_deal

    @property
    def knows_button(self) -> bool:
        """At which seat it is, beyond doubt."""
        return self._follower.knows_button

    @property
    def marks(self) -> Marks:
        """As it goes by them, under the names of tonight's players."""
        return self._marks_for(self._state.play)

    @property
    def second_thoughts(self) -> Play | None:
        """The hand on show as the camera now has it, if that differs from its final result."""
        play = self._state.play
        if not self._held or self._held[0] != play.number or play.opened.source != "camera":
            return None
        return _with(play, [self._held[1]])

    def observe(self, scene: Scene) -> bool:
        """Says whether anything public changed."""
        state, play, self._scene = self._state, self._state.play, scene
        self._look_again_for_cards(scene)
        if play.opened.source == "photo" or state.now < self._away_until:
            return False
        if play.cards.ended and not play.is_over:
            return self._follow_ahead(scene)
        if not self.is_following:
            play = self._play_for_new_cards()
        events = self._follow(scene, play)
        if events:
            self._take(play, events)
        return bool(events)

    def look_again(self) -> None:
        if self.is_following and self._scene:
            self.observe(self._scene)

    def name_seats(self, names: Mapping[str, str]) -> None:
        self._follower.name_seats(names)
        self.look_again()

    def catch_up(self) -> None:
        """After a person has changed the hand on show: enter whatever was waiting for that."""
        state = self._state
        if self._held and (revised := self.second_thoughts) and not _overturns(state.play, revised):
            self._held = None
            state.show(revised)
        while self._ahead and (state.play.is_over or not state.play.events):
            seen = [event for event in self._ahead.pop(0).events if isinstance(event, CameraEvent)]
            self._take(self._play_for_new_cards(), seen)

    def drop_second_thoughts(self) -> None:
        self._held = None

    def lose_sight(self) -> None:
        """The camera has stopped or moved. The hand in play is then for a person to settle."""
        self._is_blind, self._back_at, play = True, None, self._state.play
        if self._ahead:
            self._ahead[-1] = _interrupted(self._ahead[-1])
        elif play.opened.source == "camera" and play.verdict.status != "final" and _interrupted(play) is not play:
            self._state.show(_interrupted(play))

    def look_away(self, seconds: float) -> None:
        """For cards that are no part of a hand, such as a deck spread to be checked. 0 looks again."""
        self._away_until = self._state.now + seconds

    def forget_undealt(self) -> bool:
        """Cards that were laid out face up, with no deal, are no hand. Says whether there were any."""
        play = self._state.play
        streets = {event.street for event in play.events if isinstance(event, Seen)}
        was_dealt = self.has_seen_deal or len(streets) > 2 or not self.is_following
        if play.opened.source != "camera" or was_dealt or any(isinstance(event, ByPeople) for event in play.events):
            return False
        self._state.change(Play(replace(play.opened, source="typed")))
        self._follower.look_away()
        return True

    def move_on(self) -> None:
        if self._ahead:
            self.catch_up()
        else:
            self._follower.move_on()

    def finish(self) -> None:
        """The recording is over, so no more will be shown."""
        play = self._state.play
        if self.is_following and not self._ahead:
            self._take(play, self._follower.finish(play.action.for_the_camera))
        self._follower.look_away()

    def show_photo(self, scene: Scene) -> None:
        """A photo on show holds the camera off."""
        play = self._state.play
        on_night, faces = play.opened.night is not None, (card.card for card in scene.faces)
        if not (on_night and (play.mode == "full" or self.is_following)) and not is_taken_again(play.cards, faces):
            play = self._play_for_new_cards()
        if play.action.turn and play.action.turn.kind != "show":
            raise Impossible("A photo is for the showdown, and the betting is not over.")
        seen = matched(see_photo(play.opened.game, scene, play.cards.situation.runs), play.cards)
        self._state.change(_from(play, "photo").after(Photographed(), seen))
        self._follower.look_away()
        self._leave_alone(self._state.play)
        self._photo, self._ahead = scene, []

    def photo_undone(self) -> None:
        self._photo, play = None, self._state.play
        if play.opened.source == "camera" and not play.cards.ended:
            self._follower.resume()

    def as_game(self, play: Play, game: Game) -> Play:
        """The same cards, seen again as a hand of another game."""
        events = play.events
        if play.opened.source == "photo" and self._photo:
            # Hands of another size are other hands, so what the host said of the old ones no longer holds.
            same_hands = game.hand_size == play.opened.game.hand_size
            holds = Correction if same_hands else Fixed | Money
            seen = matched(see_photo(game, self._photo, play.cards.situation.runs), play.cards, same_hands=same_hands)
            events = (Photographed(), seen, *(event for event in events if isinstance(event, holds | Move)))
        play = Play(replace(play.opened, game=game), events)
        return _with(play, self._follow(self._scene, play)) if self.is_following and self._scene else play

    def _follow(self, scene: Scene, play: Play) -> list[CameraEvent]:
        is_new = not self.is_following
        events = self._follower.observe(scene, play.action.for_the_camera, self._marks_for(play))
        if events and is_new and self._is_blind:
            events = _as_interrupted(events)
        self._is_blind &= not events
        return [event for event in events if not (isinstance(event, Alert) and event.kind in _PROMPTED)]

    def _look_again_for_cards(self, scene: Scene) -> None:
        if self._is_blind:
            self._back_at = scene.at if self._back_at is None else self._back_at
            has_cards = (
                bool(scene.faces) or sum(patch.kind == "back" for patch in scene.patches) > 1
            )  # Not just the deck.
            self._is_blind = has_cards or scene.at - self._back_at < _FINDING_CARDS

    def _follow_ahead(self, scene: Scene) -> bool:
        """A hand whose betting is still open may yet be played with these cards, so they start no other."""
        waiting, ahead = self._state.play, self._ahead
        if not waiting.verdict.result or (len(ahead) == RECENT and not self.is_following):
            return False
        play = ahead[-1] if ahead and self.is_following else Play(opening.guessed_next((ahead or [waiting])[-1]))
        if events := self._follow(scene, play):
            ahead[-1 if play.events else len(ahead) :] = [play.after(*events)]
        return False

    def _take(self, play: Play, events: Sequence[CameraEvent]) -> None:
        state, after = self._state, _with(_from(play, "camera"), events)
        if _is_paid_by_clearing(play, after):
            after = _with(_from(play, "camera"), _as_interrupted(events))
        seen = next((event for event in reversed(events) if isinstance(event, Seen)), None)
        if seen and _overturns(play, after):
            self._held, after = (play.number, seen), play.after(*(e for e in events if not isinstance(e, Seen)))
        elif seen:
            self._held = None
        if play.mode == "full" and _is_gathered(after):
            return state.change(Play(replace(play.opened, source="typed")))
        state.show(after)
        state.step += after.action.moves != play.action.moves  # So that a tap for the same move is seen to be late.
        if after.cards.ended and after.is_over and after.button != after.opened.button:
            self._move_the_nights_button(after)
        return None

    def _move_the_nights_button(self, play: Play) -> None:
        log, seat = self._state.night_log, opening.next_button(play)
        if log and log.number == play.opened.night and seat is not None:
            with suppress(TablesideError):  # That player may have left, and then the next deal mends it.
                self._state.keep_night(log.after(ButtonMoved(seat)))

    def _marks_for(self, play: Play) -> Marks:
        return Marks() if self.is_bumped else opening.seated(self._state.marks, play.opened)

    def _play_for_new_cards(self) -> Play:
        play = self._state.play
        is_done = play.is_over or (play.opened.night is None and play.cards.has_cards)
        return self._state.next_play() if is_done else play

    def _note_typed_cards(self, play: Play) -> None:
        typed = any(slot.fixed for slot in play.cards.layout.slots)
        if typed and not self.is_following:
            self._leave_alone(play)

    def _leave_alone(self, play: Play) -> None:
        """On a night, the cards of a hand that was settled some other way must not start the next."""
        if play.opened.night is not None:
            self._follower.leave_alone(known(slot.card for slot in play.cards.layout.slots))


def _from(play: Play, source: Source) -> Play:
    return play if play.opened.source == source else Play(replace(play.opened, source=source), play.events)


def _with(play: Play, events: Sequence[CameraEvent]) -> Play:
    """The table is cleared last, after any moves that came with that."""
    ending = [event for event in (*play.events[-1:], *events) if isinstance(event, Ended)][:1]
    before = [event for event in (*play.events, *events) if not (ending and event is ending[0])]
    was, play = play.action.seen, play.with_events(before)
    if _of_the_betting(play.action.seen) != _of_the_betting(was):
        play = with_moves_seen(play)
    # With no deal seen and somebody still to show, nobody can say who else was in the hand.
    seen = play.cards.seen
    return (_interrupted(play) if ending and seen.more_to_show and not seen.dealt_in else play).after(*ending)


def _of_the_betting(seen: Seen) -> object:
    return seen.moves, seen.mucked, seen.street, seen.all_in, seen.dealt_in, seen.button, seen.layouts[0].hands


def _interrupted(play: Play) -> Play:
    is_safe = play.cards.ended or play.cards.seen.interrupted
    return play if is_safe else play.after(replace(play.action.seen, interrupted=True))


def _as_interrupted(events: Sequence[CameraEvent]) -> list[CameraEvent]:
    return [replace(event, interrupted=True) if isinstance(event, Seen) else event for event in events]


def _is_paid_by_clearing(play: Play, after: Play) -> bool:
    """With money tracked, a sweep pays nobody. The camera must have seen each hand end, or the pot go."""
    is_settled_now = after.verdict.status == "final" and play.verdict.status != "final"
    return play.mode == "full" and after.cards.ended and is_settled_now and not after.cards.seen.pot_to


def _overturns(play: Play, after: Play) -> bool:
    """A final result changes only when a person changes it."""

    def takings(each: Play) -> object:
        verdict = each.verdict
        return verdict.status, verdict.result and verdict.result.shares, verdict.score and verdict.score.points

    if play.verdict.status != "final":
        return False
    return takings(play) != takings(after) or (play.is_over and (play.nets != after.nets or not after.is_over))


def _is_gathered(play: Play) -> bool:
    """Cards were dealt and taken back with nothing played, so the same hand is still to come."""
    is_played = any(isinstance(event, ByPeople | Moved) for event in play.events) or play.action.seen.folded
    return play.cards.ended and not play.cards.street and not is_played
