"""Watches a hand for dealing errors, and puts the house rules to each."""

import math
from collections.abc import Callable, Iterable, Sequence

from tableside.follow.dealing.burns import Burns
from tableside.follow.dealing.misdeals import Misdeals
from tableside.follow.dealing.players import Players
from tableside.follow.disclosure import Gate
from tableside.follow.events import Alert, Fault, HandSoFar
from tableside.follow.games.base import PAUSE, Finding, GameCards, Swap
from tableside.follow.table.seats import Seats
from tableside.poker.games.game import Game
from tableside.vision.scene import Scene

REDEALS = ("missed-burn", "double-burn", "too-many-flop-cards")

# Puts the house rules to a fault, among these players. Gives the alert, and whether the hand is dealt again.
Rule = Callable[[Fault, Game, Sequence[str]], tuple[Alert, bool]]


class Errors:
    def __init__(self, rule: Rule, players: Players, seats: Seats, game: Game) -> None:
        self.void = False  # A ruling has the hand dealt again.
        self.street = 0  # The last that was checked.
        self._rule, self._players = rule, players
        self._misdeals, self._burns = Misdeals(players.deal, seats), Burns(game, seats)
        self._is_dealing, self._ruled_at = players.were_dealt, math.inf
        self._burn_due: tuple[int, float] | None = None  # A street, and when it came.

    def in_the_deal(self, scene: Scene, cards: GameCards) -> list[Fault]:
        deal, misdeals = self._players.deal, self._misdeals
        if not self._is_dealing:
            if self._players.earlier and not deal.over:
                self._burns.start(scene.at, scene.view, counts_well=False)
            return []
        faults, cards.exposed = misdeals.watch(scene, cards.game), misdeals.exposed
        if deal.over:
            self._is_dealing = False
            # Where most of the deal could not be seen to land, a burn could not be either.
            since = deal.ended_at if misdeals.were_seen_to_land(cards.game) else math.inf
            self._burns.start(since, scene.view, counts_well=misdeals.was_counted_well)
        return faults

    def in_the_burns(self, scene: Scene, cards: GameCards) -> list[Fault]:
        """The check waits a little, since a burn may settle after its street."""
        game = cards.game
        if cards.street < self.street:
            self._burns.take_back(cards.street, scene.at)
        elif cards.street > self.street:
            in_turn = cards.street == self.street + 1 and cards.dealt_at > max(
                cards.opened_at, self._players.deal.began
            )
            self._burn_due, cards.redeal = (cards.street, cards.dealt_at) if in_turn else None, False
        elif not game.board_size and game.has_draw and (drawn := self._burns.first_draw(scene)):
            self._burn_due = 1, drawn
        self.street = cards.street
        self.void = self.void and not self._is_played_on(cards)
        if not (self._burn_due and self._burns.can_be_counted(scene, self._burn_due[1])):
            return []
        faults, self._burn_due = self._burns.check(scene, *self._burn_due, cards.board), None
        return [] if cards.layouts[-1].other_boards else faults

    def _is_played_on(self, cards: GameCards) -> bool:
        """In spite of a ruling. Chips that come to a seat with no cards may be the next hand's blinds."""
        backs = cards.seats.backs
        bets = (bet for bet in self._players.chips.bets if bet.at > self._ruled_at and bet.seat in backs.down)
        bettors = {bet.seat for bet in bets if not any(a.since <= bet.at < a.until for a in backs.absences[bet.seat])}
        return bool(cards.street) or len(bettors) > 1 or sum(hand.is_whole for hand in cards.tabled.values()) > 1

    def alerts(self, findings: Iterable[Finding], cards: GameCards, record: HandSoFar, gate: Gate) -> list[Alert]:
        alerts = []
        for finding in () if self.void else findings:
            match finding:
                case Alert():
                    alerts.append(finding)
                case Swap() if (old := gate.name(finding.old)) and (new := gate.name(finding.new)):
                    steps = (f"Put the {old} back.", "If it was dealt again after a dealing error, play on.")
                    alerts.append(Alert("board-changed", f"The {old} on the board is now the {new}.", steps))
                case Fault():
                    alert, void = self._rule(finding, record.game, record.situation.dealt_in or self._misdeals.players)
                    alerts.append(alert)
                    self.void, self._ruled_at = self.void or void, self._players.deal.ended_at + PAUSE
                    cards.redeal |= finding.kind in REDEALS
                    if finding.kind == "exposed-card":  # It may stand in for the next burn.
                        self._burns.allow(-1)
        return [alert for alert in alerts if alert not in record.alerts]
