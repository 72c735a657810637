"""What people may do to a hand, be it the one on show or one from the history."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from tableside.follow.events import Runs, Seen, SlotId
from tableside.night.names import clean_name, name_key
from tableside.poker.cards.deck import Card
from tableside.poker.errors import Impossible
from tableside.poker.money import Scale, parse_amount
from tableside.poker.rulings.ruling import Irregular, Rule
from tableside.poker.words import counted
from tableside.referee.bets import overruling
from tableside.referee.hand import mishaps
from tableside.referee.hand.cards import COMMUNITY
from tableside.referee.hand.events import (
    Added,
    AllIn,
    Awarded,
    ByPeople,
    Chopped,
    Confirmed,
    Dismissed,
    Fixed,
    Grouped,
    Mishap,
    Money,
    Moved,
    MoveName,
    Named,
    Photographed,
    PotAgreed,
    Source,
    StreetDealt,
    TakenOff,
)
from tableside.referee.hand.mishap_kinds import OTHER_ASKS, WINNER_ASKS
from tableside.referee.hand.play import Play

MOST_CORRECTIONS = 500


class HandEditor:
    """Each method changes `play` and passes it to `on_change`, or raises and changes nothing."""

    def __init__(self, play: Play, on_change: Callable[[Play], None] = lambda _: None) -> None:
        self.play, self._on_change = play, on_change

    @property
    def can_undo(self) -> bool:
        return self.last_done is not None

    def fix(self, slot: SlotId, card: Card) -> None:
        cards = self.play.cards
        slots = (*cards.layout.slots, *(each for name in cards.situation.live for each in cards.slots_of(name)))
        if all(slot != each.id for each in slots) and not (slot == COMMUNITY and cards.game.family.may_share_last_card):
            raise Impossible("That card is no longer on the table.")
        if card not in cards.game.deck:
            raise Impossible(f"{card} is not in this game's deck.")
        if card in cards.dead and cards.game.deck.count(card) == 1 and not self._is_reshuffled:
            raise Impossible(f"The {card} was dealt to {cards.dead[card]}, who has folded.")
        if cards.fixes.get(slot) != card:  # A repeat would be one more correction to undo.
            self._add(Fixed(slot, card))

    def add_hand(self, name: str) -> None:
        if len(self.play.cards.layout.hands) >= self.play.cards.game.most_players:
            raise Impossible(f"{self.play.cards.game.title} takes at most {self.play.cards.game.most_players} players.")
        self._add(Added(self._free_name(name)))

    def fold(self, hand: str) -> None:
        """Take shown cards off the table. In full tracking their player stays in the pot until folded or mucked."""
        play, hand = self.play, self._shown(hand)
        shown = next(each for each in play.cards.layout.hands if each.id == hand)
        is_theirs = not shown.or_name and shown.name in play.cards.seen.dealt_in
        if shown.maybe_folded and is_theirs and not play.action.betting:
            return self._add(Moved(shown.name, "fold", street=play.action.street, stands=True))
        return self._add(TakenOff(hand))

    def rename(self, hand: str, name: str) -> None:
        offered = any(shown.id == hand and name and shown.or_name == name for shown in self.play.cards.layout.hands)
        self._add(Named(self._shown(hand), name if offered else self._free_name(name, but=hand)))

    def choose_grouping(self, choice: int) -> None:
        """`choice` counts from 0 among the choices of the grouping question."""
        if not 0 <= choice < len(self.play.cards.seen.layouts):
            raise Impossible("That grouping is no longer on offer.")
        self._add(Grouped(self.play.cards.seen.layouts[choice].grouping))

    def confirm(self) -> None:
        if self.play.verdict.status != "leading":
            raise Impossible("No hand is leading, so there is nothing to confirm.")
        self._add(Confirmed())

    def set_money(self, *, pot: str = "", paid: Mapping[str, str] | None = None, chip: str = "") -> None:
        """Amounts as typed. A blank one is not given, and all blank goes back to shares."""
        if self.play.mode == "full":
            raise Impossible("In full tracking the pot comes from the betting. Undo a bet to change it.")
        typed = {clean_name(name): parse_amount(amount) for name, amount in (paid or {}).items() if amount.strip()}
        whole, smallest = (parse_amount(text) if text.strip() else None for text in (pot, chip))
        if whole is not None and typed:
            raise Impossible("Give the pot or what each player paid, not both.")
        amounts = [amount for amount in (whole, *typed.values()) if amount is not None]
        smallest = self._tonights_chip(amounts) if smallest is None else smallest
        scale = Scale.fitting(amounts if smallest is None else [*amounts, smallest])
        money = Money(
            pot=None if whole is None else scale.units(whole),
            paid={name: scale.units(amount) for name, amount in typed.items()} or None,
            chip=1 if smallest is None else scale.units(smallest),
            scale=scale,
        )
        verdict = self.play.after(money).verdict
        if verdict.result and verdict.why:
            raise Impossible(verdict.why)
        self._add(money)

    def move(self, player: str, move: MoveName, amount: int = 0, *, stands: bool = False) -> None:
        """Raises `Irregular` for a move that breaks a rule, unless the host says that it `stands`."""
        play = self.play
        seen = None if stands else overruling.seen_move(play, player)
        if not seen or not (overruling.is_same(seen, move) or seen is play.action.moves[-1]):
            self.enter(player, move, amount, stands=stands)
        # A tap that agrees takes the move over where the betting is tracked, so that the player's next is a new one.
        elif play.action.betting or not overruling.is_same(seen, move):
            self.amend(seen, seen.move if seen.gives_up and move in ("fold", "muck") else move, amount)

    def enter(self, player: str, move: MoveName, amount: int = 0, *, stands: bool = False) -> None:
        """A move that is known to be a new one."""
        play, cards = self.play, self.play.cards
        moved = Moved(player, move, amount, play.action.street, stands)
        if play.is_over:
            raise Impossible("The hand is over.")
        if player not in cards.situation.live:
            raise Impossible(f"{player[:40]} is not in this hand.")
        tabled = any(shown.name == player for shown in cards.shown_down)
        if move in ("fold", "muck") and tabled and self.play.verdict.status != "playing" and not stands:
            raise Irregular(Rule.CARDS_SPEAK, f"{player}'s cards are on the table, and they speak for themselves.")
        if play.action.betting:
            if move == "pass":
                raise Impossible("In full tracking, say what the player did: check, call or bet.")
            play.action.check(moved)
        elif not cards.game.family.has_betting or move not in ("pass", "fold", "muck", "buy-up"):
            raise Impossible("No betting is tracked in this hand.")
        elif play.mode == "turns" and move in ("pass", "fold") and player not in play.action.to_act:
            if not stands:
                whose = f"{play.action.to_act[0]}'s" if play.action.to_act else "nobody's"
                raise Irregular(Rule.OUT_OF_TURN, f"It is {whose} turn, not {player}'s.")
            moved = replace(moved, stands=move == "fold")  # A tap out of turn moves the action there.
        elif move == "pass" and player not in play.action.to_act:
            raise Impossible(f"It is not {player}'s turn, as far as the camera can tell.")
        self._add(moved)

    def amend(self, seen: Moved, move: MoveName, amount: int = 0) -> None:
        self._change(overruling.amended(self.play, seen, move, amount))

    def recount(self, seen: Moved, to: int) -> None:
        self._change(overruling.recounted(self.play, seen, to))

    def mishap(self, kind: str, player: str = "", amounts: Sequence[int] = (), *, stands: bool = False) -> None:
        if self.play.action.is_void:
            raise Impossible("The hand is void already. Deal the next, or undo.")
        if kind == "dead-hand" and self.play.cards.situation.live == (player,):
            raise Impossible(f"{player} has already won: everyone else had folded.")
        mishap = Mishap(kind, player, self.play.action.street, stands, tuple(amounts))
        if kind in (WINNER_ASKS, OTHER_ASKS):
            return self._ask_to_see(mishap)
        if mishaps.is_beside_the_play(mishap):
            return self._add(mishap)
        if self.play.action.betting:
            self.play.action.check(mishap)
        elif self.play.mode == "cards" and not mishap.street:
            with suppress(Impossible):
                return self._add(mishap)
            mishap = replace(mishap, street=1)  # Nobody counts the streets here, and a draw cannot be seen.
        return self._add(mishap)

    def deal_street(self) -> None:
        if self.play.mode != "turns" or self.play.verdict.status != "playing":
            raise Impossible("Streets are counted by hand only in turns mode, while a hand is in play.")
        if self.play.action.street + 1 == len(self.play.cards.game.streets):
            raise Impossible("That was the last street.")
        self._add(StreetDealt(self.play.action.street + 1))

    def call_all_in(self) -> None:
        if self.play.mode == "full":
            raise Impossible("In full tracking the betting says when the players are all in.")
        if not self.play.cards.situation.all_in:
            self._add(AllIn())

    def run(self, times: int, street: int | None = None) -> None:
        """Deal that many boards from `street` on. Left out, it is the first that had not come at the all-in."""
        cards, game = self.play.cards, self.play.cards.game
        if not game.board_size:
            raise Impossible(f"{game.title} has no board to run again.")
        shared = self.play.dealt_at_all_in if street is None else game.board_by(street - 1)
        if times > 1 and shared >= game.board_size:
            raise Impossible("The whole board was out before the players went all in. Say which street to run from.")
        most = game.most_boards(len(cards.situation.dealt_in or cards.layout.hands), shared)
        if not 1 <= times <= max(most, 1):
            raise Impossible(f"The deck has enough for {counted(most, 'board')}, not {times}.")
        if (runs := Runs(times, shared if times > 1 else 0)) != cards.situation.runs:
            self._add(runs)

    def award(self, parts: Mapping[str, int]) -> None:
        """The pot goes to these players in proportion, whatever the cards and the betting say."""
        cards = self.play.cards
        if not cards.game.family.has_betting:
            raise Impossible(f"{cards.game.title} has no pot to award.")
        if self.play.action.guesses and self.play.action.betting:
            raise Impossible(f"First say what {self.play.action.guesses[0].player} put in.")
        if self.play.action.is_void:
            raise Impossible("The hand is void, and every chip has gone back. Undo that first.")
        players = cards.situation.dealt_in or (*cards.situation.order, *(shown.name for shown in cards.layout.hands))
        if strangers := [name for name in parts if name not in players]:
            raise Impossible(f"{strangers[0][:40]} is not in this hand.")
        if not any(parts.values()):
            raise Impossible("Say who takes the pot.")
        self._add(Awarded({name: parts[name] for name in players if parts.get(name)}))

    def chop(self) -> None:
        action = self.play.action
        if self.play.is_over:
            raise Impossible("The hand is over.")
        if action.betting:
            action.check(Chopped())
        elif not self.play.may_chop:
            raise Impossible("The blinds can chop only before the flop, when everyone else has folded.")
        self._add(Chopped())

    def agree_the_pot(self) -> None:
        self._add(PotAgreed())

    def dismiss(self) -> None:
        self._add(Dismissed())

    def undo(self) -> None:
        """Take back the last thing that a person did in this hand, or the camera's last move."""
        play, last = self.play, self.last_done
        if last is None:
            raise Impossible("There is nothing to undo.")
        undone = overruling.without(play, last)
        if isinstance(play.events[last], Photographed):
            events = undone.events[:last] + undone.events[last + 1 :]
            source: Source = "camera" if any(isinstance(each, Seen) for each in events) else "typed"
            undone = Play(replace(play.opened, source="photo" if Photographed() in events else source), events)
        self._change(undone)

    @property
    def last_done(self) -> int | None:
        """The place among the events of what `undo` takes back. Moves that only followed from it go with it."""
        events = self.play.events
        done = [n for n, event in enumerate(events) if isinstance(event, ByPeople)]
        looked = max((n for n, event in enumerate(events) if isinstance(event, Seen)), default=0)
        return max([n for n in done if n > looked and not overruling.is_seen(events[n])] or done, default=None)

    @property
    def _is_reshuffled(self) -> bool:
        """Whether folded cards may have been dealt again. With no betting tracked, nobody counts the deck."""
        cards, hand = self.play.cards, self.play.action.betting
        return hand.stub.reshuffled if hand else len(cards.situation.dealt_in) > 7

    def _ask_to_see(self, request: Mishap) -> None:
        play = self.play
        muck = next((move for move in play.action.moves if (move.player, move.move) == (request.player, "muck")), None)
        if play.cards.situation.dealt_in and not muck and request.player not in play.cards.situation.live:
            raise Impossible(f"{request.player[:40]}'s hand did not reach a showdown, so nobody may see it.")
        if play.verdict.status not in ("leading", "final"):
            raise Impossible("A hand can be asked for only after the pot has been decided.")
        is_live = request.kind == WINNER_ASKS
        events = tuple(event for event in play.events if not (is_live and (event is muck or event == Confirmed())))
        self._change(Play(play.opened, (*events, request)))

    def _tonights_chip(self, amounts: Sequence[Decimal]) -> Decimal | None:
        """The night's smallest, if those amounts can be made from it."""
        opened = self.play.opened
        if opened.night is None or not opened.deal or not amounts:
            return None
        chip = Decimal(opened.deal.stakes.scale.text(opened.deal.stakes.chip))
        return None if any(amount % chip for amount in amounts) else chip

    def _add(self, event: ByPeople) -> None:
        # An award ends the hand, so there is always a way out.
        ends_it = isinstance(event, Awarded) and not self.play.is_over
        if sum(isinstance(event, ByPeople) for event in self.play.events) >= MOST_CORRECTIONS and not ends_it:
            way_out = (
                "Award the pot, under More"
                if self.play.mode == "full" and not self.play.is_over
                else "Start the next hand"
            )
            raise Impossible(f"A hand takes at most {MOST_CORRECTIONS} moves and corrections. {way_out}.")
        self._change(self.play.after(event))

    def _change(self, play: Play) -> None:
        self._on_change(play.worked_out())
        self.play = play

    def _shown(self, hand: str) -> str:
        if hand not in {shown.id for shown in self.play.cards.layout.hands}:
            raise Impossible("That hand is no longer on the table.")
        return hand

    def _free_name(self, typed: str, *, but: str = "") -> str:
        name = clean_name(typed)
        if any(name_key(shown.name) == name_key(name) and shown.id != but for shown in self.play.cards.layout.hands):
            raise Impossible(f"{name} already has a hand.")
        return name
