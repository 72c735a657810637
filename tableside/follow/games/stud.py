"""Stud: up cards are taken as each round of them comes. Any other face beside them is a hole card."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from tableside.follow.events import EXTRA, HandSoFar, Layout, Shown, Situation, Slot, SlotId
from tableside.follow.games.base import PAUSE, TOGETHER, Finding, GameCards, Tabled, is_on_backs, time_apart
from tableside.follow.games.stud_player import StudPlayer
from tableside.follow.grouping.hands import slot, slots, unread
from tableside.follow.grouping.heaps import away, heaps, middle, near
from tableside.follow.table.seats import Seats
from tableside.follow.table.zones import TWO_PLAYERS, Seat
from tableside.poker.games.game import Game
from tableside.vision.scene import Scene, Sighting
from tableside.vision.thresholds import BELIEVED

_REACH = 185  # Millimetres from a player's seat or cards.
_ROUND = 7.0  # Seconds that a street takes to reach its second player, at the most.
_ONE_CARD = 1.2  # Seconds from one player's card to the next one's, at the most.

Now = Mapping[int, Sighting]  # The faces on the table, by number.


class StudBoards(GameCards):
    def __init__(self, game: Game, seats: Seats, opened_at: float) -> None:
        super().__init__(game, seats, opened_at)
        self._players: dict[Seat, StudPlayer] = {}
        self._community: list[Sighting] = []
        self._ups_by = list(accumulate(street.up for street in game.streets))
        self._last = len(game.streets) - 1
        self._again = False  # The last street was taken back, so its cards may come again at any pace.
        self._strays: set[int] = set()  # Shown cards that may be a neighbour's.
        self._now: Now = {}

    @property
    def cards(self) -> list[Sighting]:
        players = self._players.values()
        return [*self._community, *(card for player in players for card in (*player.ups, *player.holes.values()))]

    @property
    def is_in_play(self) -> bool:
        down = self.seats.backs.down
        return sum(bool(player.ups) and (seat in down or self.street > 0) for seat, player in self._players.items()) > 1

    @property
    def boards(self) -> dict[Seat, bool]:
        return {seat: player.has_a_board(self._now) for seat, player in self._players.items() if player.ups}

    def dealt_to(self, street: int) -> frozenset[Seat]:
        players = self._players.items() if self.game.streets[street].up else ()
        return frozenset(seat for seat, player in players if sum(c.sure for c in player.ups) >= self._ups_by[street])

    def is_cleared(self, faces: Sequence[Sighting]) -> bool:
        """On the first street, one card is a whole board."""
        numbers = {card.number for card in self.cards}
        return sum(card.number in numbers for card in faces) <= (self.street > 0)

    def restore(self, record: HandSoFar, cards: Mapping[SlotId, Sighting]) -> None:
        layout, self.street, self.last_up = record.seen.layouts[0], record.seen.street, record.seen.last_up
        self._community = [cards[each.id] for each in layout.board]
        self._now = {card.number: card for card in cards.values()}
        for shown in layout.hands:
            self.owners[shown.id] = seat = self.seats.named(shown.name, shown.at)
            places = zip(shown.slots, self._downs(seat), strict=False)
            held = [(cards[each.id], down) for each, down in places if each.id in cards]
            holes = {card.number: card for card, down in held if down}
            self._players[seat] = StudPlayer([card for card, down in held if not down], holes)

    def follow(self, scene: Scene, record: HandSoFar) -> Sequence[Finding]:
        situation, backs = record.situation, self.seats.backs
        self._now = now = {card.number: card for card in scene.faces}
        self._players = {seat: each for seat, each in self._players.items() if seat in self.seats.zones.spots}
        self._take_back()
        loose = self._hand_out(scene)
        for seat, player in self._players.items():
            player.watch(now, self.public, backs.turned[seat], has_backs=seat in backs.down)
        self._deal_door_cards()
        self._deal_ups()
        self._deal_last(loose, situation)
        self._show(loose, scene.at)
        self._community = [now.get(card.number, card) for card in self._community]
        seats = [seat for seat in self.seats.zones.clockwise(self._players) if self._is_in(seat, scene.at)]
        self.layouts = (Layout(slots(self._community), tuple(hand for seat in seats for hand in self._hands(seat))),)
        return []

    def _take_back(self) -> None:
        """A street is being dealt again once two boards, which are still there, have lost its cards."""
        kept, now = self._ups_by[self.street - 1], self._now

        def has_lost(seat: Seat, ups: list[Sighting]) -> bool:
            moved = (c.number not in now or self.seats.at(now[c.number]) not in (None, seat) for c in ups[kept:])
            return all(card.number in now for card in ups[:kept]) and any(moved)

        shown = any(player.holes for player in self._players.values())
        if self.street and not shown and sum(has_lost(seat, each.ups) for seat, each in self._players.items()) > 1:
            self.street, self._again = self.street - 1, True
            for player in self._players.values():
                del player.ups[kept:]

    def _hand_out(self, scene: Scene) -> list[Sighting]:
        """Give each player the new faces that lie by them, and return those that are nobody's."""
        taken, loose = {card.number for card in self.cards}, []
        taken |= self.exposed if self.street < self._last else set()
        new = sorted((card for card in scene.faces if card.number not in taken), key=lambda card: card.since)
        if not self.street and len(self.seats.backs.down) < 2:
            for heap in heaps([card for card in new if card.guesses and not near(card, self.cards, _REACH)], _REACH):
                self.seats.find(middle(heap))
        for seat in self.seats.zones.clockwise(self.seats.backs.down):
            self._players.setdefault(seat, StudPlayer())
        for player in self._players.values():
            player.others = []
        for card in new:
            if (not card.guesses and is_on_backs(card, scene)) or any(
                each.is_made_of_others(card) for each in self._players.values()
            ):
                continue
            if owner := self._nearest(card):
                self._players.setdefault(owner, StudPlayer()).others.append(card)
            elif card.guesses:
                loose.append(card)
        return loose

    def _nearest(self, card: Sighting) -> Seat | None:
        """An unmarked seat that never got a board may be only the deck, so it takes no card from one that did."""
        boards = [seat for seat, player in self._players.items() if player.ups and seat not in self.out]
        dealt = [] if self.street else [seat for seat, player in self._players.items() if player.has_backs]
        likeliest = [] if self.seats.seating.marked else boards if self.street else dealt
        for seats, reach in ((likeliest, _REACH), (self.seats.zones.spots, _REACH), (dealt, TWO_PLAYERS)):
            for distance, seat in self._distances(card, seats)[:1]:
                if distance < reach:
                    return seat
        return None

    def _distances(self, card: Sighting, seats: Iterable[Seat]) -> list[tuple[float, Seat]]:
        def distance(seat: Seat) -> float:
            ups = self._players[seat].ups if seat in self._players and seat not in self.out else []
            return min([away(card, self.seats.zones.spots[seat]), *map(card.distance, ups)])

        return sorted(((distance(seat), seat) for seat in seats), key=lambda each: each[0])

    def _deal_door_cards(self) -> None:
        """Until every player has a face, or the deal is over, the first may be a hole card that was exposed."""
        due, players = self.game.streets[0].up, self._players.values()
        if self.dealing and not all(each.ups or (each.has_backs and len(each.real) == due) for each in players):
            return
        doors = [player.real[0].since for player in players if len(player.real) == due]
        for seat, player in self._players.items():
            faces = (
                player.real or [card for card in player.others if card.guesses] or (player.others if self.cards else [])
            )
            # With more faces than that, the player may be showing a neighbour the hole cards.
            # Once the next street has come, two faces that come together are those too.
            is_late_door = self.street == 1 and player.has_backs and not (faces[due:] and time_apart(faces) < TOGETHER)
            if not player.ups and seat not in self.out and len(faces) <= due + 1 and (not self.street or is_late_door):
                # A face that came well before anybody else's door card is a hole card, and must stay private.
                turned = player.turned and len(faces) > due and faces[0].since > min(doors, default=0) - _ONE_CARD
                # One that came in the midst of the door cards is one of them.
                turned = turned and faces[-1].since >= max(doors, default=0)
                player.deal_up(faces[:due] if turned else faces[-due:])

    def _deal_ups(self) -> None:
        """A street has come once two players have its cards, since one alone may be showing a neighbour."""
        players = [player for player in self._players.values() if player.has_a_board(self._now)]
        while self.street < self._last and (due := self.game.streets[self.street + 1].up):
            fresh = [each.fresh_ups(self.game, due) for each in players if len(each.ups) == self._ups_by[self.street]]
            times = sorted(cards[-1].since for cards in fresh if sum(bool(card.guesses) for card in cards) >= due)
            paired = [second for first, second in pairwise(times) if second - first < _ROUND or self._again]
            if not paired:
                break
            self.street, self.dealt_at = self.street + 1, paired[0]
            self._catch_up(players)
            self._again = False
        self._catch_up(players)

    def _catch_up(self, players: list[StudPlayer]) -> None:
        most = max((street.up for street in self.game.streets[1 : self.street + 1]), default=0)
        for player in players:
            if 0 < (owed := self._ups_by[self.street] - len(player.ups)) <= 2 * most:
                fresh = player.fresh_ups(self.game, most)
                player.deal_up([card for card in fresh if card.since > self.dealt_at - _ROUND or self._again][:owed])

    def _deal_last(self, loose: list[Sighting], situation: Situation) -> None:
        """The last street may come face down, or as one card for all, or face up for a player who pays."""
        players = {seat: player for seat, player in self._players.items() if player.has_a_board(self._now)}
        if self.street < self._last - 1:
            return
        held = sum(len(player.ups) + self.game.streets[0].down for player in self._players.values() if player.ups)
        burns = sum(street.burn for street in self.game.streets)
        short = situation.community or held + len(players) + burns >= len(self.game.deck) - 1
        whole = any(len(player.ups) + len(player.holes) >= self.game.hand_size for player in players.values())
        alone = [card for card in loose if card.sure] or loose
        if short and not self._community and len(alone) == 1 and not whole:
            self._community = alone[:]
            loose.remove(self._community[0])
            self.street, self.dealt_at = self._last, self._community[0].since
        if not self.game.streets[-1].down:
            return
        came = (max(self.seats.backs.came[seat], default=-math.inf) for seat in players)
        times = sorted(at for at in came if at > self.dealt_at + PAUSE)
        if self.street < self._last and times[1:] and times[-1] - times[-2] < _ROUND:
            self.street, self.dealt_at = self._last, times[-1]
        for seat, player in players.items():
            may = seat.name in situation.last_up or self.game.family.may_buy_up
            if may and len(player.ups) == self._ups_by[-1] and not player.holes and player.has_backs:
                player.deal_up(bought := player.fresh_ups(self.game, 1)[:1])
                self.last_up += (seat.name,) * len(bought)

    def _show(self, loose: list[Sighting], at: float) -> None:
        size = self.game.hand_size - len(self._community)
        # A board that was never followed, or was lost track of, still has its claim once it is turned up.
        players = {seat: player for seat, player in self._players.items() if player.ups or len(player.others) > 2}
        if self.street >= self._last - 1:
            self._claim(
                loose, [seat for seat, player in players.items() if player.count < size and seat not in self.out]
            )
        latest = max((card.since for card in self._now.values()), default=at)
        for seat, player in players.items():
            faces, hand = player.turned_up(size), self.own(seat)
            if player.holes and len(player.ups) < self._ups_by[-1] and self.street < self._last - 1:
                # The player is all in, and what comes well after the hole cards is the next street.
                shown_at = min(card.since for card in player.holes.values())
                faces = [card for card in faces if card.number in player.holes or card.since < shown_at + PAUSE]
            # The last cards of an all-in take a moment to go round.
            has_all = len(player.ups) + sum(card.sure for card in faces) >= size
            going_round = player.holes and has_all and at - latest < PAUSE
            if self.street < self._last and has_all and not going_round:
                self.street, self.dealt_at = self._last, -math.inf
            due = min(self.game.held_by(self.street), size) - len(player.ups)
            is_whole = len(faces) >= due > 0 and len(faces) >= self.game.streets[0].down
            # One card turned up, with the rest still down, is a tease.
            is_short = self.street == self._last and (
                not player.has_backs or sum(bool(card.guesses) for card in faces) > 1
            )
            # Before the last street, one face may be the next up card.
            if faces and (player.holes or is_short or (is_whole and not player.are_ups(self.game, faces, self.street))):
                player.holes, old = {card.number: card for card in faces}, self.tabled.get(hand)
                since = old.since if old and old.until == math.inf and old.is_whole else max(c.since for c in faces)
                is_whole |= self.street < self._last
                until = old.until if old else math.inf
                self.tabled[hand] = Tabled(hand, faces, since, middle(faces), until, is_whole, seat=seat)
            if tabled := self.tabled.get(hand):
                tabled.until = min(tabled.until, at) if self._now.keys().isdisjoint(player.holes) else math.inf
                tabled.is_public, tabled.turned_down = not self.public.isdisjoint(player.holes), not player.holes

    def _claim(self, loose: list[Sighting], seats: list[Seat]) -> None:
        """Hole cards that were tossed out go to the nearest player who is short of cards."""
        for card in loose:
            if (nearest := self._distances(card, seats)) and nearest[0][0] < 3 * _REACH:
                self._players[nearest[0][1]].others.append(card)
                if nearest[1:] and nearest[1][0] < 1.5 * nearest[0][0]:
                    self._strays.add(card.number)

    def _is_in(self, seat: Seat, at: float) -> bool:
        """A board leaves when it is turned down or mucked, or when it lies there and a street passes it by."""
        player = self._players[seat]
        passed_by = len(player.ups) < self._ups_by[self.street] and at - self.dealt_at > _ROUND
        return bool(player.holes) or (not passed_by and player.has_a_board(self._now))

    def _downs(self, seat: Seat) -> list[bool]:
        return [*self.game.face_down[:-1], self.game.face_down[-1] and seat.name not in self.last_up]

    def _hands(self, seat: Seat) -> Iterator[Shown]:
        """A card too many is a hand of its own, so that the host is asked about it."""
        player, hand = self._players[seat], self.own(seat)
        downs = self._downs(seat)[: self.game.hand_size - len(self._community)]
        holes = sorted(player.holes.values(), key=lambda card: card.since)
        holes = [replace(card, presence=BELIEVED) if card.number in self._strays else card for card in holes]
        # An up card that was taken for a hole card came before them.
        late = max(0, min(downs.count(False) - len(player.ups), len(holes) - downs.count(True)))
        ups, holes, easy = player.ups + holes[:late], holes[late:], all(card.plain for card in self.cards)
        places = []
        for n, down in enumerate(downs):
            # An up card that a shown hand lacks was missed, since everyone else saw it dealt.
            missed = not (down and easy) and bool(player.holes) and self.street == self._last
            left = holes if down else ups
            places.append(slot(left.pop(0)) if left else unread(hand, n) if missed else Slot(SlotId(n, hand)))
        yield Shown(hand, seat.name, tuple(places), seat.at)
        if holes:
            yield Shown(hand + EXTRA, f"Beside {seat.name}", slots(holes), seat.at)
