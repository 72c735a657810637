"""A table whose camera says what the test tells it to."""

from dataclasses import replace

from tableside.cli.pictures.recorded import hand_json
from tableside.follow.events import Ended, Layout, Seen, SeenMove, Shown, Slot, SlotId
from tableside.night.ledger.chips import to_push
from tableside.poker.cards.deck import parse_cards
from tableside.poker.games.standard import find_game
from tableside.referee.bets.prices import Prices
from tableside.referee.table.table import Table
from tests.referee.nights import NAMES, seat
from tests.support.scenes import scene

PRICES = Prices({"white": 5, "red": 25, "green": 100, "black": 500}, (5, 10))


class ScriptedFollower:
    def __init__(self):
        self.following, self.events, self.told = False, [], None
        self.has_seen_deal = self.knows_button = False

    def observe(self, scene, hand, marks):
        events, self.events, self.told = self.events, [], hand
        self.has_seen_deal |= any(isinstance(each, Seen) and bool(each.dealt_in) for each in events)
        self.following = (self.following or bool(events)) and not any(isinstance(each, Ended) for each in events)
        return events

    def move_on(self):
        self.following = False

    look_away = move_on

    def resume(self):
        self.following = True

    def leave_alone(self, cards):
        pass


def slots(cards):
    return tuple(Slot(SlotId(4 * card.rank + "cdhs".index(str(card)[1])), (card,), True) for card in parse_cards(cards))


class Watched:
    """With a `mode` there is a night. Ann has the button, blinds are 5 and 10, and the host `agrees` each pot."""

    def __init__(
        self, mode=None, stacks=(2000,) * 4, *, prices=PRICES, marks=None, game="holdem", agrees=True, **terms
    ):
        self.entries, self.agrees = [], agrees
        self.table = Table(find_game(game), marks, prices=prices, journal=self.entries.append)
        if mode:
            seat(self.table, stacks, mode=mode, game=game, **terms)
        self.chips = self.table.night.log.night.chips if mode else PRICES.chips
        self.follower = self.table.camera._follower = ScriptedFollower()
        self.names, self.seen, self.at, self._scene = NAMES[: len(stacks)], None, 0, scene()

    @property
    def play(self):
        return self.table.play

    def tell(self, *events):
        self.follower.events, self.at = list(events), self.at + 1
        self.table.camera.observe(replace(self._scene, at=self.at))
        return self._agreed()

    def _agreed(self):
        for prompt in self.table.prompts if self.agrees else ():
            if prompt.kind == "pot":
                self.table.answer(prompt.id, 0)
        return self

    def see(self, **changes):
        self.seen = replace(self.seen, **changes)
        return self.tell(self.seen)

    def deal(self, players=None, *, blinds=True):
        """`players` go clockwise from the button's left."""
        players = tuple(players.split()) if players else (*self.names[1:], self.names[0])
        self.seen = Seen((Layout(),))
        self.see(dealt_in=players, button=players[-1], face_down=players, more_to_show=True)
        small, big = players[::-1] if len(players) == 2 else players[:2]
        return self.moves(f"{small} 5, {big} 10") if blinds else self

    def moves(self, text):
        """As in "Di 30, Ann fold, Bo 30?", where the last count is not sure."""
        for name, word in map(str.split, text.split(",")):
            if word == "fold":
                move = SeenMove(name, self.seen.street, "fold")
            else:
                chips = tuple(to_push(int(word.strip("?") or 0), self.chips).items())
                move = SeenMove(name, self.seen.street, "chips", chips, "?" not in word)
            self.see(moves=(*self.seen.moves, move))
        return self

    def board(self, cards):
        """The whole of it so far."""
        layout = replace(self.seen.layouts[0], board=slots(cards))
        return self.see(layouts=(layout,), street=max(0, len(layout.board) - 2))

    def show(self, **hands):
        layout = self.seen.layouts[0]
        shown = (Shown(f"hand-{name}", name, slots(cards), (0.5, 0.5)) for name, cards in hands.items())
        return self.see(layouts=(replace(layout, hands=(*layout.hands, *shown)),))

    def audit(self):
        """Every seat is accounted for."""
        return self.see(more_to_show=False)

    def clear(self):
        return self.tell(Ended())

    @property
    def actions(self):
        words = (
            filter(None, (each["name"], each["action"], each.get("to"))) for each in hand_json(self.play)["actions"]
        )
        return ", ".join(map(" ".join, words))

    @property
    def standing(self):
        verdict = self.play.verdict
        return verdict.status, *(verdict.result.shares if verdict.result else ())

    @property
    def asks(self):
        return [prompt.text for prompt in self.table.prompts]

    def answer(self, label):
        prompt = next(prompt for prompt in self.table.prompts if label in prompt.choices)
        self.table.answer(prompt.id, prompt.choices.index(label))
        return self._agreed()
