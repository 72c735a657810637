"""What the dealer does with the deck, rightly or with one error put in."""

import math

from models.render.tables.script.players import Players, idle_spot
from models.render.tables.script.shots import ODD_DECK, Spot
from tableside.poker.games.game import Game


class Dealing:
    """The error that the hand's truth names comes at the deal, or on `bad_street`."""

    def __init__(self, players: Players, game: Game, *, deal_passes: bool) -> None:
        self._players, self._game, self._truth = players, game, players.truth
        self._room, self._rng, self._habits, self._dealer = players.room, players.rng, players.habits, players.dealer
        self.deck = [str(card) for card in game.deck]
        self._rng.shuffle(self.deck)
        self.dealt: dict[str, list[str]] = {name: [] for name in self._room.seats}  # In the order dealt.
        self.bad_street = self._rng.randrange(1, len(game.streets))
        self._burn = self._room.seats[self._dealer].step(120, 205) if deal_passes else self._room.burn
        self._burnt: list[str] = []

    def card(self) -> str:
        """A full game of stud ends with the burns shuffled back."""
        return (self.deck or self._burnt).pop()

    def goes_wrong(self, error: str, street: int) -> bool:
        if wrong := (self._truth.error, self.bad_street) == (error, street):
            self._players.say(f"ERROR {error}")
        return wrong

    def pitch(self, name: str, face: str = "", deck: str = "") -> None:
        room = self._room
        card = room.lay(name, face, self._players.hole_spots[name], self._habits.scatter, 0.45)
        card.name = deck or card.name
        room.throw(self._dealer, self._habits.pitch_seconds * self._rng.uniform(0.8, 1.3))

    def down(self, name: str, face: str = "", deck: str = "") -> None:
        self._players.holes[name].append(card := self.card())
        self.dealt[name].append(card)
        self.pitch(name, face, deck)

    def up(self, name: str) -> str:
        room = self._room
        self.dealt[name].append(card := self.card())
        place, seat = len(room.piles[f"{name} up"]), room.seats[name]
        at = seat.step(33 * place - 45, 105) if self._habits.ups_in_front else seat.step(33 * place + 20, 15)
        room.lay(f"{name} up", card, at, 3, 0.06)
        room.reach(self._dealer, at)
        return card

    def offer(self, name: str) -> None:
        """Dramaha's one card, face up until the player takes it."""
        room, card = self._room, self.card()
        self._players.holes[name].append(card)
        self.dealt[name].append(card)
        room.reach(self._dealer, room.lay("offered", card, room.seats[name].step(0, 100), 10, 0.2).at)
        room.wait(1.5, 3)
        del room.piles["offered"]

    def first_deal(self, empty_seats: list[str]) -> bool:
        """Whether the hand goes on."""
        room, rng, street, error = self._room, self._rng, self._game.streets[0], self._truth.error
        order = self._truth.dealt_in
        victim, nth = rng.choice(order[:-1]), rng.randrange(street.down)
        seats = [name for name in order if name != victim or error != "player-dealt-out"]
        miscount = rng.choice((-1, 1, 0)) if error == "wrong-card-count" else 0
        miscount = 1 if miscount and street.down == 1 else miscount
        empty = empty_seats[: error == "empty-seat-dealt"]
        eager = [name for name in seats if rng.random() < 0.06]  # They pull each card in as it comes.
        exposed = self.card() if error == "exposed-card" else ""
        misdeal = bool(miscount or empty or error in ("odd-back", "player-dealt-out"))
        blamed = f", ERROR {error} at {(empty or [victim])[0]} {miscount or ''}" * bool(misdeal or exposed)
        self._players.say(f"{self._dealer} deals to {' '.join(seats)}{blamed}")
        everyone = [name for name in room.clockwise(order[-1]) if name in seats + empty]
        cards = [(name, n) for n in range(street.down) for name in everyone]
        if not exposed and self._players.does("deals-in-packets"):
            cards.sort(key=lambda card: everyone.index(card[0]))
        for name, n in cards:
            if (name, n) != (victim, nth):
                self.down(name)
            else:
                for _ in range(1 + miscount):
                    self.down(name, exposed, ODD_DECK if error == "odd-back" else "")
            if name in eager and n:
                room.slide(name, rng.gauss(0, 14), rng.gauss(0, 14))
        for name in everyone * street.up:
            self.up(name)
        self.put_deck_down()
        room.wait(0.5, 2)
        if exposed:
            self._truth.private[exposed] = math.inf
            room.wait(2, 4)
            if not self._game.board_size or nth * len(seats) + seats.index(victim) < 2:
                return False
            room.reach(self._dealer, room.piles[victim].pop(nth).at)
            self.pitch(victim)
        for name in rng.sample(seats, len(seats)):
            if self._players.holes[name] and (rng.random() < 0.7 or self._habits.has("holds", name)):
                self._players.peek(name)
        return not misdeal

    def pick_deck_up(self) -> None:
        if deck := self._room.piles.pop("deck", None):
            self._room.reach(self._dealer, deck[0].at)

    def put_deck_down(self) -> None:
        room = self._room
        if self._players.does("deck-down", chance=0.9):
            room.fan("deck", [""] * 3, at := room.near(room.seats[self._dealer].step(-165, 105, 0.5), 8, 0.2), 0.8)
            room.reach(self._dealer, at)

    def burn(self, street: int = -1) -> None:
        room, style = self._room, self._habits.burns
        if self.goes_wrong("missed-burn", street):
            return
        twice = self.goes_wrong("double-burn", street)
        together = twice and self._rng.random() < 0.3
        for n in range(1 + twice):
            if len(self.deck) > 1:
                self._burnt.append(self.deck.pop())
            place = len(room.piles["burns"])
            at = self._burn.step(18 * place - 18) if style == "fanned" else self._burn.step(14 * n * together)
            room.lay("burns", "", at, *((3, 0.08) if style == "fanned" else (6, 0.18)))
            if style == "tucked":
                room.slide("pot", 0, 0)
            if not together or n:
                self._players.say("burn")
                room.reach(self._dealer, at, seconds=self._rng.uniform(0.5, 0.9))
                room.wait(*((1.5, 3) if twice and not n else (0.05, 1)))

    def board_spot(self, place: int) -> Spot:
        return self._room.board.step((place - 2) * self._habits.board_pitch)

    def lay_board(self, cards: list[str], place: int, *, glare: bool = False) -> None:
        """Spread in one go, or turned one by one."""
        room, singly = self._room, self._rng.random() < 0.3
        self._players.say(f"board {' '.join(cards)}")
        for n, card in enumerate(cards):
            room.lay("board", card, at := self.board_spot(place + n), 3, 0.05).in_glare = glare and not n
            if singly or n == len(cards) - 1:
                room.reach(self._dealer, at, None if singly else self.board_spot(place))

    def take_back(self, cards: int) -> None:
        self._players.say("taken back")
        del self._room.piles["board"][-cards:]
        self._room.reach(self._dealer, self._room.board)
        self._room.wait(4, 8)

    def board(self, street: int, count: int) -> list[str]:
        room, rng, board = self._room, self._rng, self._truth.board
        if self.goes_wrong("too-many-flop-cards", street):
            self.lay_board([self.card() for _ in range(4)], 0)
            room.wait(4, 6)
            self.take_back(4)
        cards = [self.card() for _ in range(count)]
        self.lay_board(cards, len(board) if self._game.board_size else 2, glare=self.goes_wrong("unsure-card", street))
        board += cards
        if self.goes_wrong("board-changed", street):
            room.wait(3, 5)
            place = rng.randrange(len(board))
            board[place] = self.card()
            room.lay("board", board[place], self.board_spot(place), 5, 0.08)
            room.piles["board"][place] = room.piles["board"].pop()
            room.reach(rng.choice(self._players.live), self.board_spot(place))
        return cards

    def other_board(self, run: int, count: int, further: int = 0) -> None:
        """In a row of its own, or that many places `further` along the first."""
        board = self._truth.other_boards[run - 1]
        for _ in range(count):
            at = self.board_spot(len(board) + further).step(0, 0 if further else -run * self._habits.board_gap)
            board.append(self.card())
            self._room.lay("other boards", board[-1], at, 4, 0.06)
        self._players.say(f"board {run + 1}: {' '.join(board[-count:])}")
        self._room.reach(self._dealer, at)

    def sweep(self, next_dealer: str) -> None:
        """Gather the cards in a few goes, and shuffle them."""
        room, rng, dealer = self._room, self._rng, self._dealer
        self._players.say("the cards are swept")
        room.resting.clear()
        piles = [pile for pile, held in room.piles.items() if held and held[0].kind in ("back", "face")]
        piles = [pile for pile in rng.sample(piles, len(piles)) if pile != "idle deck"]
        goes = rng.choice((1, 2, 2, 3, 4))
        for swept in filter(None, (piles[n::goes] for n in range(goes))):
            start = room.piles[swept[0]][0].at
            for pile in swept:
                room.piles[pile], room.piles[f"{pile} guard"] = [], []
            room.reach(dealer, room.seats[dealer].step(0, 60), start, seconds=rng.uniform(0.8, 1.6))
            room.wait(0.05, 1)
        if self._habits.has("two-decks"):
            # The idle deck is taken up to be dealt, and this one is put down in its stead.
            del room.piles["idle deck"][:]
            room.fan("idle deck", [""] * 2, at := idle_spot(room, dealer), 2)
            room.reach(dealer, at)
            room.deck = "second" if room.deck == "first" else "first"
            return room.wait(0.3, 2)
        if self._players.does("washes", chance=0.7):
            middle = room.seats[next_dealer].towards(room.board, 0.45)
            for _ in range(10):
                room.lay("wash", "", middle, 45, 3)
            for _ in range(3):
                room.move("wash", "wash", middle, 45, 3)
                room.reach(next_dealer, middle, room.near(middle, 60), seconds=rng.uniform(1, 2))
                room.wait(0.05, 1)
            del room.piles["wash"]
            room.reach(next_dealer, middle)
        return room.wait(4, rng.choice((8, 12, 30)))
