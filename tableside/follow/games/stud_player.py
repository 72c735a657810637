"""One stud player's cards: which of the faces beside them are up cards, and which are hole cards turned over."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tableside.follow.games.base import PAUSE, TOGETHER
from tableside.follow.grouping.heaps import ON_TOP, SAME_PLACE, SIDE_BY_SIDE, away, near
from tableside.poker.games.game import Game
from tableside.vision.plane import Point
from tableside.vision.scene import Sighting
from tableside.vision.thresholds import BELIEVED, SURE

_BETWEEN = 30  # Millimetres. Up cards are laid at least so far apart, to show each index.


@dataclass
class StudPlayer:
    ups: list[Sighting] = field(default_factory=list)
    holes: dict[int, Sighting] = field(default_factory=dict)  # Once turned up.
    others: list[Sighting] = field(default_factory=list)  # Face up, and neither of those.
    turned: Sequence[tuple[float, Point]] = ()  # When and where backs went.
    has_backs: bool = False

    @property
    def count(self) -> int:
        return len(self.ups) + len(self.holes) + sum(bool(card.guesses) for card in self.others)

    @property
    def real(self) -> list[Sighting]:
        """The other faces that are cards beyond doubt. A scrap of a covered card is not seen to land."""
        return [card for card in self.others if card.sure or (card.guesses and card.landed)]

    def has_a_board(self, now: Mapping[int, Sighting]) -> bool:
        return any(card.number in now for card in self.ups)

    def is_made_of_others(self, card: Sighting) -> bool:
        """Whether a face that was not seen to land is only another corner of a card, or the edges of two up cards."""
        if card.landed:
            return False
        if card.sure:
            return any(other.card == card.card for other in near(card, [*self.ups, *self.holes.values()], ON_TOP))
        return len(near(card, self.ups, _BETWEEN)) > 1

    def deal_up(self, cards: list[Sighting]) -> None:
        self.ups += cards
        self.others = [card for card in self.others if card not in cards]

    def watch(
        self,
        now: Mapping[int, Sighting],
        public: Collection[int],
        turned: Sequence[tuple[float, Point]],
        *,
        has_backs: bool,
    ) -> None:
        self.turned, self.has_backs = turned, has_backs
        # A doubtful card that has been read again, as another, gives way to that.
        for n, card in enumerate(self.ups):
            again = near(card, self.others, SAME_PLACE) if card.number not in now and not card.sure else []
            self.ups[n] = again[0] if again else now.get(card.number, card)
            self.others = [other for other in self.others if other not in again[:1]]
        for number, card in list(self.holes.items()):
            self.holes[number] = now.get(number, card)
            read_again = not card.sure and near(card, self.others, SAME_PLACE)
            if number not in now and (read_again or (has_backs and number not in public)):
                del self.holes[number]

    def fresh_ups(self, game: Game, due: int) -> list[Sighting]:
        """Faces that are not hole cards turned over: those come together, and where backs have just gone."""
        fresh, real = [], self.real
        for card in self.others:
            together = sum(abs(other.since - card.since) < TOGETHER for other in real)
            gone = [place for then, place in self.turned if abs(then - card.since) < PAUSE]
            emptied = bool(gone) and not self.has_backs and together == game.streets[0].down
            turned = emptied or (any(away(card, place) < ON_TOP for place in gone) and not game.rules.roll_your_own)
            in_line = near(card, self.ups[-1:], SIDE_BY_SIDE) and not near(card, self.ups, SAME_PLACE)
            if together <= due and not turned and (card.guesses or in_line):
                fresh.append(card)
        return [card for card in fresh if card in real] or [card for card in fresh if card.guesses] or fresh

    def are_ups(self, game: Game, faces: Sequence[Sighting], street: int) -> bool:
        """Whether any of them may be a card of this street or the next, which is still going round."""
        due = max(each.up for each in game.streets[street : street + 2])
        is_owed = len(self.ups) < sum(each.up for each in game.streets[: street + 2])
        return is_owed and any(card in faces for card in self.fresh_ups(game, due))

    def turned_up(self, size: int) -> list[Sighting]:
        """A pale back can pass for a doubtful face, so those only make up the number, once the backs have gone."""
        faces = [*self.holes.values(), *self.others]
        sure = [card for card in faces if card.sure]
        if not sure and self.has_backs:
            return []
        first = min((card.since for card in sure), default=math.inf)
        fresh = max((card.since for card in self.ups), default=0) + PAUSE
        doubtful = [card for card in faces if not card.sure and card.since > (first - PAUSE if sure else fresh)]
        # One that lies on the others, and can hardly be read, may be parts of two of them.
        own = [card for card in doubtful if card.confidence >= BELIEVED or not near(card, self.ups + sure, ON_TOP)]
        sure += [card for card in own if card.guesses and card.presence >= SURE]
        doubtful = sorted((card for card in doubtful if card not in sure), key=lambda card: -card.confidence)
        return sure + doubtful[: max(0, size - len(self.ups) - len(sure))]
