"""The table's state. It takes scenes from a camera and corrections from the host, from one thread."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from tableside.poker.cards import Card
from tableside.poker.errors import Impossible, Malformed
from tableside.poker.games import Game
from tableside.poker.money import Scale, parse_amount
from tableside.referee.follower import Follower
from tableside.referee.hand import (
    Added,
    Confirmed,
    Ended,
    Event,
    Fixed,
    Folded,
    Grouped,
    Hand,
    HostEvent,
    Money,
    Named,
    Source,
)
from tableside.referee.photo import see_photo
from tableside.referee.plan import Plan
from tableside.referee.verdict import Verdict, judge
from tableside.vision.sightings import Scene

LONGEST_NAME = 24
MOST_CORRECTIONS = 500


def can_follow(game: Game) -> bool:
    """Whether the game is dealt as a flop, a turn and a river, with every hole card down."""
    return [street.board for street in game.streets if street.board] == [3, 1, 1]


class Table:
    """`hand` stays on show after it ends, until the next one starts. `recent` has those before it, oldest first."""

    def __init__(self, game: Game, plan: Plan | None = None) -> None:
        self.plan = plan or Plan()
        self.recent: deque[tuple[Hand, Verdict]] = deque(maxlen=8)
        self._follower: Follower | None = None
        self._scene: Scene | None = None
        self._photo: Scene | None = None
        self._leftovers: set[int] = set()
        self._following = False
        self._open(Hand(1, _followable(game), "typed"))

    @property
    def can_undo(self) -> bool:
        return any(isinstance(event, HostEvent) for event in self._events)

    def observe(self, scene: Scene) -> bool:
        """Take a camera's scene, and say whether anything public changed. A photo on show holds the camera off."""
        self._scene = scene
        if self.hand.source == "photo":
            return False
        self._follower = self._follower or Follower(self.hand.game, self.plan, scene, self._leftovers)
        events = self._follower.follow(scene, board_typed=self._following and self.hand.spread.board[-1].fixed)
        if not events:
            return False
        if not self._following:
            self._start("camera")
            self._following = True
        self._record(*events)
        if self.hand.ended:
            self._drop_follower(ignoring=[card.number for card in scene.cards if not self._follower.came_after(card)])
        return True

    def finish(self) -> None:
        """The recording is over, so no more will be shown."""
        if self._following:
            self._record(Ended())
        self._drop_follower(ignoring=[])

    def show_photo(self, scene: Scene) -> None:
        seen = see_photo(self.hand.game, scene)
        self._drop_follower(ignoring=[])
        self._start("photo")
        self._photo = scene
        self._record(seen)

    def next_hand(self) -> None:
        """Start afresh. The camera leaves alone what still lies there from a hand that it was following."""
        cards = self._scene.cards if self._scene and self._following else ()
        self._drop_follower(ignoring=[*self._leftovers, *(card.number for card in cards)])
        self._start("typed")

    def set_game(self, game: Game) -> None:
        """The hand on show is judged again as the new game, unless it has been cleared from the table."""
        _followable(game)
        if self.hand.ended:
            self._start("typed")
        events = self._events
        if self.hand.source == "photo" and self._photo:
            # Hands of another size are other hands, so what the host said of the old ones no longer holds.
            holds = HostEvent if game.hand_size == self.hand.game.hand_size else Fixed | Money
            events = [see_photo(game, self._photo), *(event for event in events if isinstance(event, holds))]
        elif self._follower and self._scene:
            self._follower.set_game(game)
            if self._following:
                events = events + self._follower.follow(self._scene)
        self._open(replace(self._opening, game=game))
        self._record(*events)

    def fix(self, slot: str, card: Card) -> None:
        if slot not in {each.id for each in self.hand.spread.slots}:
            raise Impossible("That card is no longer on the table.")
        if card not in self.hand.game.deck:
            raise Impossible(f"{card} is not in this game's deck.")
        self._correct(Fixed(slot, card))

    def add_hand(self, name: str) -> None:
        if len(self.hand.spread.hands) >= self.hand.game.most_players:
            raise Impossible(f"{self.hand.game.title} takes at most {self.hand.game.most_players} players.")
        self._correct(Added(self._free_name(name)))

    def fold(self, hand: str) -> None:
        self._correct(Folded(self._shown(hand)))

    def rename(self, hand: str, name: str) -> None:
        offered = any(shown.id == hand and name and shown.or_name == name for shown in self.hand.spread.hands)
        self._correct(Named(self._shown(hand), name if offered else self._free_name(name, but=hand)))

    def choose_grouping(self, choice: int) -> None:
        """`choice` counts from 0 among the choices of the grouping question."""
        if not 0 <= choice < len(self.hand.seen.spreads):
            raise Impossible("That grouping is no longer on offer.")
        self._correct(Grouped(self.hand.seen.spreads[choice].grouping))

    def confirm(self) -> None:
        if self.verdict.status != "leading":
            raise Impossible("No hand is leading, so there is nothing to confirm.")
        self._correct(Confirmed())

    def set_money(self, *, pot: str = "", paid: Mapping[str, str] | None = None, chip: str = "") -> None:
        """Amounts as typed. A blank one is not given, and all blank goes back to shares."""
        typed = {_clean_name(name): parse_amount(amount) for name, amount in (paid or {}).items() if amount.strip()}
        whole, smallest = (parse_amount(text) if text.strip() else None for text in (pot, chip))
        if whole is not None and typed:
            raise Impossible("Give the pot or what each player paid, not both.")
        scale = Scale.fitting(amount for amount in (whole, smallest, *typed.values()) if amount is not None)
        money = Money(
            pot=None if whole is None else scale.units(whole),
            paid={name: scale.units(amount) for name, amount in typed.items()} or None,
            chip=1 if smallest is None else scale.units(smallest),
            scale=scale,
        )
        verdict = judge(self.hand.after([money]))
        if verdict.result and verdict.why:
            raise Impossible(verdict.why)
        self._correct(money)

    def undo(self) -> None:
        """Take back the host's last correction to this hand."""
        if not self.can_undo:
            raise Impossible("There is nothing to undo.")
        last = max(n for n, event in enumerate(self._events) if isinstance(event, HostEvent))
        events = self._events[:last] + self._events[last + 1 :]
        self._open(self._opening)
        self._record(*events)

    def _drop_follower(self, *, ignoring: list[int]) -> None:
        self._follower, self._following, self._leftovers = None, False, set(ignoring)

    def _start(self, source: Source) -> None:
        played = bool(self.hand.spread.hands) or any(slot.card for slot in self.hand.spread.board) or self.hand.ended
        if played:
            self.recent.append((self.hand, self.verdict))
        early = [] if played or source == "typed" else [event for event in self._events if isinstance(event, Money)]
        self._open(replace(self._opening, number=self.hand.number + played, source=source))
        self._record(*early)

    def _open(self, hand: Hand) -> None:
        self._opening = self.hand = hand
        self._events: list[Event] = []
        self.verdict = judge(hand)

    def _record(self, *events: Event) -> None:
        hand = self.hand.after(events)
        self.verdict, self.hand = judge(hand), hand
        self._events += events

    def _correct(self, event: HostEvent) -> None:
        if sum(isinstance(event, HostEvent) for event in self._events) >= MOST_CORRECTIONS:
            raise Impossible(f"A hand takes at most {MOST_CORRECTIONS} corrections. Start the next hand.")
        self._record(event)

    def _shown(self, hand: str) -> str:
        if hand not in {shown.id for shown in self.hand.spread.hands}:
            raise Impossible("That hand is no longer on the table.")
        return hand

    def _free_name(self, typed: str, *, but: str = "") -> str:
        name = _clean_name(typed)
        if any(shown.name.casefold() == name.casefold() and shown.id != but for shown in self.hand.spread.hands):
            raise Impossible(f"{name} already has a hand.")
        return name


def _followable(game: Game) -> Game:
    if not can_follow(game):
        raise Impossible(f"The table follows games with a flop, turn and river, and {game.title} is not one.")
    return game


def _clean_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Malformed(f"A name has 1 to {LONGEST_NAME} characters.")
    return name
