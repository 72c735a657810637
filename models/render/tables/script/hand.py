"""One hand of any game with betting. The rules engine says what is due, and which moves are legal."""

from models.render.tables.script import betting
from models.render.tables.script.chips import VALUES
from models.render.tables.script.dealing import Dealing
from models.render.tables.script.ending import Ending
from models.render.tables.script.players import Players
from models.render.tables.script.truth import Move
from tableside.poker.cards.deck import parse_cards
from tableside.poker.engine import engine, events
from tableside.poker.engine.betting import to_call
from tableside.poker.engine.stakes import Setup
from tableside.poker.engine.state import Task

_NEED_A_SHOWDOWN = ("duplicate-card", "wrong-card-count", "pot-misawarded", "unsure-card")


class ScriptedHand:
    def __init__(self, players: Players, dealing: Dealing, setup: Setup, boards: str, *, straddle: bool) -> None:
        """`boards` is "double" for two from the start, and "again" for an all-in that is run twice or three times."""
        self._players, self._dealing, self._boards, self._game = players, dealing, boards, setup.game
        self._room, self._rng, self._chips, self._truth = players.room, players.rng, players.chips, players.truth
        self._hand = engine.start(setup)
        if straddle:
            self._apply(events.Straddle(self._truth.dealt_in[2]))
        self._street, self._burn_due, self._last_bet = 0, False, 0
        self._in_front = dict.fromkeys(setup.stacks, 0)  # What each has bet on this street.
        if self._truth.error == "too-many-flop-cards":
            dealing.bad_street = 1
        self._plan()

    def _plan(self) -> None:
        """How the hand is to end, on which street, and how many are to be left then."""
        rng, error, last = self._rng, self._truth.error, len(self._game.streets) - 1
        self._ending = rng.choices(("folds", "showdown", "all-in"), (60, 28, 12))[0]
        if self._boards:
            self._ending = "all-in" if self._boards == "again" or rng.random() < 0.25 else "showdown"
        elif error in _NEED_A_SHOWDOWN or (self._ending == "all-in" and (error or self._hand.stakes.is_limited)):
            self._ending = "showdown"
        first = self._dealing.bad_street if error else 0
        self._stop = {"folds": rng.choice([*range(first, last + 1), last]), "all-in": rng.randrange(last)}.get(
            self._ending, last
        )
        # Now and then everyone stays, which in a full game of stud brings a community card.
        players = len(self._truth.dealt_in)
        staying = players if rng.random() < 0.08 else min(players, rng.choice((2, 2, 2, 3, 3, 4)))
        self._staying = rng.sample(self._truth.dealt_in, 1 if self._ending == "folds" else staying)

    def play(self, empty_seats: list[str]) -> None:
        players, ending = self._players, Ending(self._players, self._dealing, self._game)
        self._post()
        if not self._dealing.first_deal(empty_seats):
            return self._room.wait(4, 7)
        for task in self._hand.tasks:
            ups = parse_cards(" ".join(self._dealing.dealt[task.player][task.down :]))
            self._apply(events.DealCards(task.player, (None,) * task.down + ups))
        while self._hand.phase in ("dealing", "betting"):
            if self._hand.street_index != self._street:
                self._next_street()
            elif self._hand.tasks:
                self._deal(self._hand.tasks[0])
            else:
                self._bet_a_round()
        paid = {seat.name: seat.paid for seat in self._hand.seats}
        if len(players.live) == 1:
            return ending.last_player_wins(paid, self._street)
        self._gather()
        if self._boards == "again" and players.tabled:
            ending.run_again(self._last_bet)
        all_in = any(not seat.stack for seat in self._hand.live)
        order = [seat.name for seat in self._hand.clockwise(self._hand.aggressor or self._truth.dealt_in[0])]
        return ending.show_down([name for name in order if name in players.live], paid, all_in=all_in)

    def _apply(self, event: events.Event) -> None:
        self._hand = engine.apply(self._hand, event)

    def _post(self) -> None:
        for post in self._hand.posts:
            self._players.say(f"{post.player} posts {post.amount}")
            self._chips.put_in(post.player, post.amount)
            self._in_front[post.player] += post.amount * post.is_live
        if not self._game.family.has_blinds:
            self._room.wait(0.5, 1.5)
            self._chips.gather(self._players.dealer)
        self._room.wait(0.3, 2)

    def _gather(self) -> None:
        players, (*_, called, most) = self._players, sorted(self._in_front.values())
        self._room.wait(0.5, 2)
        if most > called:
            self._chips.take_back(max(self._in_front, key=self._in_front.__getitem__), most - called, called)
        if most:
            players.say("the bets are gathered")
            self._chips.gather(players.dealer)
            if players.does("tidies-pot", chance=0.4):
                self._chips.tidy_pot(players.dealer)
            self._room.wait(0.3, 1.5)
        self._in_front = dict.fromkeys(self._in_front, 0)

    def _next_street(self) -> None:
        hand, players = self._hand, self._players
        if not (hand.street.board and any(self._in_front.values()) and players.does("leaves-bets", chance=0.7)):
            self._gather()
        self._street = hand.street_index
        to_discard = any(street.draw or street.discard for street in self._game.streets[self._street :])
        if sum(seat.can_bet for seat in hand.seats) < 2 and not to_discard and not players.tabled:
            self._last_bet = self._street - 1
            for name in players.live:
                players.show(name, players.holes[name], anywhere=not self._boards)
                self._room.wait(0.3, 2.5)
            self._room.wait(0.5, 4)
        self._burn_due = hand.street.burn

    def _deal(self, task: Task) -> None:
        players, dealing, name = self._players, self._dealing, task.player
        if task.kind in ("throw-away", "discard"):
            return self._discard(task)
        if task.kind == "offer":
            self._apply(events.KeepCard(name, keep=True))
            return players.peek(name)
        dealing.pick_deck_up()
        if self._burn_due and self._truth.error == "premature-card" and dealing.bad_street == self._street:
            self._burn_due = False  # That burn stands.
        if self._burn_due:
            self._burn_due = False
            dealing.burn(self._street)
        if task.kind == "board":
            cards = dealing.board(self._street, task.up)
            self._apply(events.DealBoard(parse_cards(" ".join(cards))))
            if self._boards == "double":
                self._truth.other_boards = self._truth.other_boards or [[]]
                self._room.wait(0.05, 1)
                if self._rng.random() < 0.5:
                    dealing.burn()
                dealing.other_board(1, task.up)
        else:
            self._deal_to(task)
        if (
            not any(each.kind in ("deal", "board") for each in self._hand.tasks)
            or self._hand.street_index > self._street
        ):
            dealing.put_deck_down()
            self._room.wait(1.5, 3)
        return None

    def _deal_to(self, task: Task) -> None:
        players, dealing, name = self._players, self._dealing, task.player
        if task.offered:
            dealing.offer(name)
            return self._apply(events.DealCards(name, (None,)))
        for _ in range(task.down):
            dealing.down(name)
        ups = [dealing.up(name) for _ in range(task.up)]
        players.say(f"{name} is dealt {' '.join(['??'] * task.down + ups)}")
        self._apply(events.DealCards(name, (None,) * task.down + parse_cards(" ".join(ups))))
        if task.down and name in players.tabled:
            players.show(name, players.holes[name])
        elif task.down:
            players.peek(name)
        return None

    def _discard(self, task: Task) -> None:
        players, dealing, name, count = self._players, self._dealing, task.player, task.down
        if task.kind == "discard":
            promised = sum(each.down + each.up for each in self._hand.tasks if each.kind == "deal")
            spare = len(dealing.deck) - promised - 8
            # A burn is due only if somebody draws.
            wanted = self._rng.randint(
                "burn" in self._truth.error, min(3, self._game.draw_limit(len(self._hand.seats)))
            )
            count = max(0, min(wanted, spare))
        players.say(f"{name} discards {count}")
        self._room.wait(0.5, 2)
        if count:
            del players.holes[name][:count], dealing.dealt[name][:count]
            self._room.piles[f"{name} guard"] = []
            players.discard(name, count)
        self._apply((events.Discard if task.kind == "discard" else events.ThrowAway)(name, (None,) * count))

    def _bet_a_round(self) -> None:
        rng, street, players = self._rng, self._street, self._players
        if street and any(self._in_front.values()):
            self._gather()
        spare = [name for name in players.live if name not in self._staying]
        leaving = spare if street >= self._stop else [name for name in spare[1:] if rng.random() < 0.45]
        early = self._truth.error == "premature-card" and self._dealing.bad_street == street + 1
        while self._hand.phase == "betting" and self._hand.street_index == street:
            if early and len(self._hand.round.queue) <= 2:
                early = False
                self._deal_too_soon()
            players.pass_time()
            name = self._hand.round.queue[0]
            if players.does("shows-neighbour", name, 0.06):
                players.show_a_neighbour(name)
            self._move(
                betting.choose(rng, self._hand, leaving, shove=self._ending == "all-in" and street >= self._stop)
            )

    def _deal_too_soon(self) -> None:
        dealing, count = self._dealing, self._game.streets[self._street + 1].board
        self._players.say("ERROR premature-card")
        dealing.burn()
        dealing.lay_board([dealing.card() for _ in range(count)], len(self._truth.board))
        self._room.wait(4.5, 7)
        dealing.take_back(count)

    def _move(self, event: events.PlayerEvent) -> None:
        players, before, name, street = self._players, self._hand, event.player, self._street
        seat = before.seat(name)
        self._apply(event)
        to = event.to if isinstance(event, events.Bet) else seat.bet + to_call(before, seat)
        move = Move(0, street, name, "call", to)
        if isinstance(event, events.Fold):
            move = move._replace(action="fold", to=0)
        elif isinstance(event, events.Check):
            move = move._replace(action="check", to=0)
        elif isinstance(event, events.Bet):
            move = move._replace(action="raise" if before.round.bet else "bet")
        is_forced = isinstance(event, events.BringIn)
        players.say(f"{name} {'brings it in' if is_forced else move.action} {move.to or ''}")
        if move.action == "fold":
            players.fold(name, last_bet=street == len(self._game.streets) - 1)
        elif move.action == "check" and name not in self._room.resting and self._rng.random() < 0.5:
            self._room.reach(name, self._room.seats[name].step(70, 20), seconds=0.6)  # A knock.
        elif move.to:
            self._in_front[name] = to
            self._put_in(name, to - seat.bet, calling=move.action == "call")
        if not is_forced:
            self._truth.moves.append(move._replace(at=self._room.now))

    def _put_in(self, name: str, amount: int, *, calling: bool) -> None:
        players, chips = self._players, self._chips
        closes = self._hand.phase == "showdown" and self._street == len(self._game.streets) - 1
        if calling and closes and players.does("spoken-calls", name):
            players.owed[name] = amount
        elif calling and self._room.piles["pot"] and players.does("splashes", name, 0.5):
            chips.throw_in(name, amount)
        elif amount < 100 and amount not in VALUES.values() and players.does("makes-change", name, 0.4):
            chips.put_in_with_change(name, amount)
        else:
            stacked = amount not in VALUES.values() and players.does("stacks-bets", chance=0.9)
            chips.put_in(name, amount, stacked=stacked or amount > 500, rest=players.rests(name))
            self._truth.has_stacked_bets |= any(piece.count > 1 for piece in self._room.piles[f"{name} bet"])
