"""Counts burns as they land, since dealers stack them and tuck them under chips."""

import math
from collections.abc import Sequence

from tableside.follow.events import Fault
from tableside.follow.grouping.heaps import ON_TOP, ONE_PILE, OVERLAPPING, SAME_PLACE, away, near
from tableside.follow.table.changes import CARD
from tableside.follow.table.seats import Seats
from tableside.poker.engine.events import BurnError
from tableside.poker.games.game import Game
from tableside.vision.plane import CARD_WIDTH, Point
from tableside.vision.scene import MEMORY, Disturbance, Landing, Patch, Scene, Sighting

_AT_THE_SPOT, _BESIDE_IT = 80, 135  # Millimetres.
# Seconds: between a hand leaving its seat and its landing; from a burn to its street; and from a discard to the draw.
_WITH_A_FOLD, _BEFORE_THE_STREET, _DRAWING = 1.6, 4.0, 12.0
_DEALING = 1.4  # Seconds that it takes to lay a street's cards.
# Seconds after a street: by which its burn is at rest, and by which any other board is in sight.
_SETTLING, _SECOND_BOARD = 1.5, 3.0


class Burns:
    """Where a card may have been moved, or have landed unseen, no burn is called missing."""

    def __init__(self, game: Game, seats: Seats) -> None:
        self._game, self._seats = game, seats
        self._from = math.inf  # When the last street that was checked came, or the deal ended.
        self._street = self._view = 0
        self._again = self._laid_out = False
        self._most_at_once = 1  # Two are believed only at a table where one card does not look like two.
        self._slack = 0  # More burns, or fewer, that a ruling allows on the next street.

    @property
    def _spot(self) -> Point | None:
        return self._seats.zones.burn

    def start(self, dealt_at: float, view: int, *, counts_well: bool) -> None:
        self._from, self._view, self._most_at_once = dealt_at, view, 2 if counts_well else 1

    def allow(self, slack: int) -> None:
        self._slack = slack

    def can_be_counted(self, scene: Scene, dealt_at: float) -> bool:
        """A burn may settle after its street, or lie under something that moves. Two may be for two boards."""
        spot, (landed, _) = self._spot, self._since_the_last(scene, dealt_at)
        has_two = sum(card.cards for card in landed if self._is_at_the_spot(card)) > 1
        hidden = any(each.is_near(spot, OVERLAPPING) if spot else each.since <= dealt_at for each in scene.moving)
        return not hidden and scene.at - dealt_at >= (_SECOND_BOARD if has_two else _SETTLING)

    def first_draw(self, scene: Scene) -> float | None:
        """When a player who had just discarded from a hand on the table was dealt a card in its place."""
        seats = self._seats
        if self._street or not seats.zones.marks.burn:
            return None
        backs = [card for card in scene.landings if card.since > self._from]
        discards = [card for card in backs if not seats.at(card) and not self._is_at_the_spot(card)]
        for card in backs:
            if not (card.cards and card.exact and (seat := seats.at(card)) and seat in seats.backs.down):
                continue
            times = (discard.since for discard in discards if 0 <= card.since - discard.since < _DRAWING)
            kept = all(each.until < card.since - _DRAWING for each in seats.backs.absences[seat])
            if kept and any(_was_disturbed(scene, card.outline.at, at) for at in times):
                return card.since
        return None

    def take_back(self, street: int, at: float) -> None:
        """The street after that one is to be dealt again, with whatever burn the ruling gives it."""
        self._street, self._from, self._again = street, at, True

    def check(self, scene: Scene, street: int, dealt_at: float, cards: Sequence[Sighting]) -> list[Fault]:
        """`cards` are the street's. Those that were laid face down in advance need no burn."""
        game, early = self._game, [card for card in scene.landings if card.since < dealt_at - 1]
        self._laid_out |= game.board_size > 0 and sum(bool(near(card, cards, SAME_PLACE)) for card in early) > 2
        burns, in_turn = self._count(scene, game, dealt_at), street == self._street + 1
        in_turn, self._again = in_turn and not (self._again or self._laid_out), False
        since = self._from
        slack, self._slack, self._from, self._street = self._slack, 0, dealt_at, street
        if burns is None or not in_turn or not game.streets[street].burn or burns in (1, 1 + slack):
            return []
        if game.streets[street].discard and not self._spot:  # A burn cannot be told from the discards round it.
            return []
        name = game.streets[street].name
        name = name if name.endswith("street") else f"the {name}"
        if not burns and self._may_be_mistaken(scene, since, dealt_at):
            return []
        if not burns:
            self._slack = 1
            return [Fault("missed-burn", f"No card was burnt before {name}.", BurnError(0), street)]
        if burns == 2:
            self._slack = -1
            return [Fault("double-burn", f"Two cards were burnt before {name}.", BurnError(2), street)]
        return []

    def _may_be_mistaken(self, scene: Scene, since: float, dealt_at: float) -> bool:
        """A burn may be mapped as part of the pot that it is tucked under, or as a face, or be seen only on the map."""
        start, spot, zones = max(since, dealt_at - _BEFORE_THE_STREET), self._spot, self._seats.zones
        backs, read = self._seats.backs, [card.outline for card in scene.faces if card.guesses]
        # One that is laid squarely on the last changes nothing, and only the dealer's hand shows it.
        has_burns = spot and (self._street > 1 or backs.lie_at(spot))
        if has_burns and any(start < at < dealt_at - _DEALING for at in backs.burns_covered):
            return True
        for patch in scene.patches:
            is_a_pot = patch.kind == "chips" and len(patch.points) > CARD
            if is_a_pot and spot and any(math.dist(point, spot) < ON_TOP / 2 for point in patch.points):
                return True
            is_new = start < patch.since <= dealt_at + _SETTLING and len(patch.points) > CARD / 2
            if is_new and not any(card.holds(patch.at, CARD_WIDTH) for card in read):
                near_the_spot = spot and any(math.dist(point, spot) < ON_TOP for point in patch.points)
                if near_the_spot or not (
                    spot or patch.kind == "chips" or self._is_folded_on(patch) or zones.seat_at(patch.at)
                ):
                    return True
        return False

    def _is_folded_on(self, patch: Patch) -> bool:
        return any(abs(patch.since - at) < _WITH_A_FOLD for at in self._seats.backs.emptied().values())

    def _count(self, scene: Scene, game: Game, dealt_at: float) -> int | None:
        if not self._seats.zones.marks.burn or self._from > dealt_at or scene.view != self._view:
            return None
        if (spot := self._spot) is None:
            burns = None if self._may_be_anywhere(scene, dealt_at) else 0
        else:
            burns = self._count_at(spot, scene, game, dealt_at)
        is_forgotten = scene.at - self._from > MEMORY
        return None if is_forgotten and not burns else burns

    def _since_the_last(self, scene: Scene, dealt_at: float) -> tuple[list[Landing], list[Disturbance]]:
        return (
            [card for card in scene.landings if self._from < card.since <= dealt_at],
            [each for each in scene.disturbances if self._from < each.since <= dealt_at],
        )

    def _may_be_anywhere(self, scene: Scene, dealt_at: float) -> bool:
        """Whether a back has landed that no fold explains, or may have landed unseen."""
        seats, (landed, disturbed) = self._seats, self._since_the_last(scene, dealt_at)
        # At a seat, a back may only have been moved, as in a peek, or be the street itself.
        backs = [card for card in landed if not seats.at(card) or (card.cards and card.since < dealt_at)]
        if any(_is_like_a_burn(card, dealt_at) or not self._is_thrown(scene, card) for card in backs):
            return True
        points = {point for each in disturbed if dealt_at - each.since < _BEFORE_THE_STREET for point in each.points}
        heaps = [each for each in scene.patches if each.kind == "back" and not seats.zones.seat_at(each.at)]
        return any(math.dist(cell, at) < ON_TOP / 2 for each in heaps for cell in each.points[::5] for at in points)

    def _count_at(self, spot: Point, scene: Scene, game: Game, dealt_at: float) -> int | None:
        seats, (landed, disturbed) = self._seats, self._since_the_last(scene, dealt_at)
        burns = list(filter(self._is_at_the_spot, landed))
        # Two that were each seen to come are too many, whatever came unseen before them.
        since = burns[0].since - _WITH_A_FOLD if len(burns) > 1 and all(card.exact for card in burns) else self._from
        if any(each.since > since and each.is_near(spot, OVERLAPPING) for each in disturbed):
            return None
        if not burns:
            # The dealer may have put it beside the spot, or on the muck.
            astray = any(
                away(card, spot) < _BESIDE_IT or (card.exact and dealt_at - card.since < _BEFORE_THE_STREET)
                for card in landed
                if not (seats.at(card) or self._is_thrown(scene, card))
            )
            return None if astray else 0
        # A hand that was not seen to reach the muck may lie on the burns.
        unsure = any(map(self._is_a_fold, burns))
        unsure |= not all(0 < card.cards <= self._most_at_once and (card.exact or len(burns) < 2) for card in burns)
        # One that came after the street's first card is for a second board.
        began = min((card.since for card in scene.faces if 0 <= dealt_at - card.since < 2), default=dealt_at)
        unsure |= any(card.since > began for card in burns[1:])
        # One that came long before may be a fold, or the burn of a street that passed unseen.
        unsure |= burns[-1].since - burns[0].since > _BEFORE_THE_STREET * (1 if game.has_draw else 2)
        return None if unsure else sum(card.cards for card in burns)

    def _is_at_the_spot(self, card: Landing) -> bool:
        return (spot := self._spot) is not None and away(card, spot) < _AT_THE_SPOT

    def _is_a_fold(self, card: Landing) -> bool:
        """A seat emptied as it came, and nothing else came to the middle then."""
        backs = self._seats.backs
        elsewhere = [toss.at for toss in backs.tosses if away(card, toss.place) > ONE_PILE]
        times = (at for at in backs.emptied().values() if abs(card.since - at) < _WITH_A_FOLD)
        return any(all(abs(at - then) > _WITH_A_FOLD for then in elsewhere) for at in times)

    def _is_thrown(self, scene: Scene, card: Landing) -> bool:
        """By a player, in a fold or a discard. Each throw explains one place, so a burn just after it is still seen."""
        seats = self._seats
        times = list(seats.backs.emptied().values())
        if self._game.has_discards:
            times += [
                each.since
                for each in scene.disturbances
                if any(each.is_near(at, OVERLAPPING) for at in seats.zones.spots.values())
            ]
        backs = [other for other in scene.landings if not seats.at(other)]
        thrown = (
            min(backs, key=lambda other: abs(other.since - at))
            for at in times
            if abs(card.since - at) < _WITH_A_FOLD and backs
        )
        return any(other.since == card.since and other.outline.distance(card.outline) < ONE_PILE for other in thrown)


def _is_like_a_burn(card: Landing, dealt_at: float) -> bool:
    """A lone back just before the street is its burn, whoever was folding at that moment."""
    return card.cards == 1 and dealt_at - card.since < (_BEFORE_THE_STREET if card.exact else _WITH_A_FOLD)


def _was_disturbed(scene: Scene, point: Point, at: float) -> bool:
    return any(abs(each.since - at) < _WITH_A_FOLD and each.is_near(point, OVERLAPPING) for each in scene.disturbances)
