"""Cards that are laid out to aim the camera, or to check it or a deck, are no hand. The table looks away from them."""

from functools import partial

from tableside.app.loop import TableLoop
from tableside.poker.cards.deck import Card
from tableside.referee.table.table import Table
from tableside.vision.scene import Scene

TO_LAY_CARDS, AFTER_CARDS = 300.0, 30.0  # Seconds that it waits for cards to be laid, and then for more.
_RENEWED_FOR = 5.0


class SettingUp:
    """Only faces are kept from the table, so a deal is followed as ever, and ends the setting up.

    All but `see` are for the table's thread.
    """

    def __init__(self, loop: TableLoop) -> None:
        self.is_aiming = False
        self.is_checking_deck = False
        self.is_looking_away = False
        self._loop = loop
        self._faces: list[Card | None] = []
        self._of_the_hand: set[Card | None] = set()
        self._until = 0.0
        loop.each_second(self._update)

    def see(self, scene: Scene) -> None:
        """Before the table is given the same scene."""
        self._loop.tell(partial(self._see, [face.card for face in scene.faces]))

    def begin(self, table: Table) -> None:
        """It leaves a hand that is being followed alone."""
        self._forget_laid_cards(table)
        if not _is_in_play(table):
            self.is_aiming, self._of_the_hand, self._until = True, set(), table.state.now + TO_LAY_CARDS
            self._update(table)

    def check_deck(self, table: Table, *, is_open: bool) -> None:
        if is_open and not self.is_checking_deck:
            self._forget_laid_cards(table)
            self._of_the_hand = set(self._faces) if _is_in_play(table) else set()
            if _is_in_play(table):
                table.camera.lose_sight()
        self.is_checking_deck = is_open
        self._update(table)

    def end(self, table: Table) -> None:
        """Whatever lies there."""
        self.is_aiming = False
        self._look_away(table, self.is_checking_deck)

    def _forget_laid_cards(self, table: Table) -> None:
        """They may have been laid before the check was asked for."""
        if self._faces:
            table.camera.forget_undealt()

    def _see(self, faces: list[Card | None], table: Table) -> bool:
        self._faces, before = faces, (self.is_aiming, self.is_looking_away)
        self._update(table)
        return before != (self.is_aiming, self.is_looking_away)

    def _update(self, table: Table) -> None:
        are_laid = sum(face not in self._of_the_hand for face in self._faces) > 1  # One stray card makes no hand.
        if self.is_aiming and _is_in_play(table):
            self.is_aiming = False
        elif self.is_aiming and are_laid:
            self._until = table.state.now + AFTER_CARDS
        self.is_aiming &= table.state.now < self._until
        self._look_away(table, self.is_checking_deck or (are_laid and (self.is_aiming or self.is_looking_away)))

    def _look_away(self, table: Table, away: bool) -> None:
        if away or self.is_looking_away:
            table.camera.look_away(_RENEWED_FOR if away else 0)
        self.is_looking_away = away


def _is_in_play(table: Table) -> bool:
    return not table.play.is_over if table.camera.is_following else table.camera.has_seen_deal
