"""The end of a hand: who shows, who is pushed the pot, and what is turned up for interest's sake."""

from collections.abc import Mapping

from models.render.tables.script.chips import VALUES
from models.render.tables.script.dealing import Dealing
from models.render.tables.script.players import Players
from models.render.tables.script.truth import Move
from tableside.poker.cards.deck import parse_cards
from tableside.poker.games.game import Game
from tableside.poker.showdown.winners import Showdown, showdown


class Ending:
    def __init__(self, players: Players, dealing: Dealing, game: Game) -> None:
        self._players, self._dealing, self._game = players, dealing, game
        self._room, self._rng, self._chips, self._truth = players.room, players.rng, players.chips, players.truth

    def last_player_wins(self, paid: Mapping[str, int], street: int) -> None:
        players, room, rng, (winner,) = self._players, self._room, self._rng, self._players.live
        self._truth.ending, self._truth.takings = "folds", {winner: 1}
        room.wait(1, 4)
        steps = ["push", *["show"] * players.does("winner-shows", chance=0.7)]
        for step in rng.sample(steps, len(steps)):
            if step == "show":
                players.show(winner, players.holes[winner][: rng.choice((1, 1, 9))])
                room.wait(2, 5)
                continue
            # The last bet may be left where it is, and go back with the pot.
            left_out = room.piles.pop(f"{winner} bet", []) if rng.random() < 0.5 else []
            room.piles["left out"] = left_out
            self._chips.gather(players.dealer)
            room.piles[f"{winner} bet"] = room.piles.pop("left out")
            room.wait(0.3, 2)
            self._push({winner: sum(paid.values())}, paid)
        if winner not in players.tabled and rng.random() < 0.5:
            players.say(f"{winner} throws in the winning hand")
            room.piles[f"{winner} guard"] = []
            players.discard(winner, len(players.holes[winner]))
        if len(self._truth.board) < self._game.board_size and players.does("rabbits", chance=0.7):
            self._hunt_rabbits(street)
        self._afterwards()

    def _hunt_rabbits(self, street: int) -> None:
        dealing, place = self._dealing, len(self._truth.board)
        self._room.wait(1, 3)
        dealing.pick_deck_up()
        burns = self._rng.random() < 0.5
        for coming in self._game.streets[street + 1 :]:
            if burns:
                dealing.burn()
            dealing.lay_board([dealing.card() for _ in range(coming.board)], place)
            place += coming.board
            self._room.wait(1, 3)

    def run_again(self, last_bet: int) -> None:
        """Beside the first board or, for a turn and a river, at the end of its row."""
        game, rng, truth = self._game, self._rng, self._truth
        shared = game.board_by(last_bet)
        in_line = shared > 0 and rng.random() < 0.2
        for run in range(
            1, min(game.most_boards(len(truth.dealt_in), shared), 2 if in_line else rng.choice((2, 2, 3)))
        ):
            truth.other_boards.append(truth.board[:shared])
            self._room.wait(0.05, 4)
            for street in game.streets[last_bet + 1 :]:
                if rng.random() < 0.7:
                    self._dealing.burn()
                self._dealing.other_board(run, street.board, game.board_size - shared if in_line else 0)
                self._room.wait(1, 2.5)

    def _judged(self, names: list[str], paid: Mapping[str, int]) -> Showdown:
        truth = self._truth
        hands = {name: parse_cards(" ".join(self._dealing.dealt[name])) for name in truth.dealt_in if name in names}
        first, *others = (parse_cards(" ".join(board)) for board in (truth.board, *truth.other_boards))
        return showdown(self._game, first, hands, other_boards=others, paid=paid, chip=VALUES["white"])

    def show_down(self, order: list[str], paid: Mapping[str, int], *, all_in: bool) -> None:
        players, room, truth = self._players, self._room, self._truth
        result = self._judged(order, paid)
        truth.ending = "all-in" if players.tabled else "showdown"
        fouled = truth.error in ("duplicate-card", "wrong-card-count") and not players.tabled
        if fouled:
            self._foul(*order[:2])
        for n, name in enumerate(name for name in order if name not in list(players.tabled)):
            if n and players.does("slow-shows", chance=0.7):
                room.wait(6, self._rng.choice((15, 15, 60)))
            # Nobody throws a hand away before seeing one that beats it.
            may_muck = n > 0 and not (all_in or truth.error or name in result.payouts)
            if may_muck and name not in self._judged([*players.tabled, name], paid).shares and players.does("mucks"):
                players.say(f"{name} mucks")
                players.fold(name)
                truth.moves.append(Move(room.now, len(self._game.streets) - 1, name, "muck"))
            else:
                players.show(name, players.holes[name], anywhere=not truth.other_boards)
            room.wait(0.4, 2.5)
        room.wait(2, 7)
        if fouled:
            truth.ending = "fouled"
            return room.wait(3, 6)
        truth.shown = {name: self._dealing.dealt[name] for name in players.tabled}
        truth.takings, payouts = result.shares, result.payouts
        self._read_out([name for name in players.tabled if name not in payouts])
        for name, amount in players.owed.items():
            if name not in payouts:
                self._chips.throw_in(name, amount)
        losers = [name for name in order if name not in payouts]
        if truth.error == "pot-misawarded" and losers:
            players.say("ERROR pot-misawarded")
            payouts = {self._rng.choice(losers): sum(payouts.values())}
        self._push(payouts, paid)
        return self._afterwards()

    def _read_out(self, losers: list[str]) -> None:
        players, room, board = self._players, self._room, self._room.piles["board"]
        if len(board) == 5 and not self._truth.other_boards and players.does("nudges-board", chance=0.7):
            for place in self._rng.sample(range(5), 3):
                board[place] = room.moved(board[place], board[place].at.step(0, self._rng.uniform(12, 30)))
            room.reach(players.dealer, room.board)
            room.wait(1, 3)
        for name in losers:
            if players.does("turns-down", name, 0.7):
                players.fold(name)
                room.wait(0.5, 2)

    def _foul(self, first: str, second: str) -> None:
        """The second hand to be shown has a card that is already on the table, or one too few or too many."""
        holes, rng = self._players.holes, self._rng
        self._players.say(f"ERROR {self._truth.error} in {second}'s hand")
        if self._truth.error == "duplicate-card":
            holes[second][0] = rng.choice(self._truth.board or self._dealing.dealt[first])
            self._truth.private.pop(holes[second][0], None)
        elif len(holes[second]) > 1 and rng.random() < 0.5:
            del holes[second][0]
        else:
            holes[second].append(self._dealing.card())

    def _push(self, payouts: Mapping[str, int], paid: Mapping[str, int]) -> None:
        self._truth.pot = sum(paid.values())
        self._truth.nets = {name: payouts.get(name, 0) - amount for name, amount in paid.items()}
        self._players.say(f"the pot goes to {' and '.join(payouts)}")
        self._chips.push(self._players.dealer, payouts)

    def _afterwards(self) -> None:
        players, room = self._players, self._room
        unseen = [name for name in self._truth.folded if not room.piles[name]]
        if unseen and players.does("turns-up-fold", chance=0.7):
            name = self._rng.choice(unseen)
            players.say(f"{name} turns up a folded hand")
            if not room.piles.pop(f"{name} folded", None):
                del room.piles["muck"][-len(players.holes[name]) :]
                room.reach(name, room.muck)
            taken = room.places("face", "chips")
            at = room.clear_spot(lambda: room.near(room.seats[name].step(0, 50), 35, 0.2), taken, 100)
            players.turn_up(name, players.holes[name], at)
            room.wait(2, 6)
        room.wait(0.5, 4)
