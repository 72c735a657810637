"""What the players have done in a hand, in any mode, and so whose turn it is and how it stands."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from tableside.errors import TablesideError
from tableside.follow.events import Alert, Layout, Runs, Seen, Situation
from tableside.night.events import Deal
from tableside.poker.engine.betting import close_round
from tableside.poker.engine.ending import betting_is_over, show_order
from tableside.poker.engine.engine import Turn
from tableside.poker.engine.engine import turn as next_turn
from tableside.poker.engine.state import Hand
from tableside.poker.rulings.ruling import Rule, Ruling
from tableside.referee.bets import turns
from tableside.referee.bets.amounts import guesses, leaves_chips_out, pot_counted, rests_on_the_camera
from tableside.referee.bets.prices import Prices
from tableside.referee.bets.stakes import prices_seen, untracked_setup
from tableside.referee.hand import mishaps
from tableside.referee.hand.betting import Engine, Played
from tableside.referee.hand.cards import TableCards
from tableside.referee.hand.events import (
    AllIn,
    Awarded,
    CardEvent,
    Chopped,
    Dismissed,
    Mishap,
    Money,
    Moved,
    MovedOn,
    Opened,
    PlayEvent,
    PotAgreed,
    StreetDealt,
    Unseen,
)
from tableside.referee.hand.seating import mended, players_seen, seats_dealt
from tableside.referee.verdict.judge import Verdict
from tableside.referee.verdict.pots import judge_hand

T = TypeVar("T")


class Action:
    """Each answer is worked out when it is first asked for, and raises if the events cannot all stand.

    `engines` is shared with the same hand at other moments, so that no move is played twice.
    """

    def __init__(self, opened: Opened, events: tuple[PlayEvent, ...], engines: list[Engine]) -> None:
        self.opened, self.events, self._engines = opened, events, engines
        self.is_tracked = opened.mode == "full" and opened.game.family.has_betting
        self.seen = self.last(Seen) or Seen((Layout(),))
        self.moves = [event for event in events if isinstance(event, Moved)]

    def last(self, kind: type[T]) -> T | None:
        return next((event for event in reversed(self.events) if isinstance(event, kind)), None)

    # The table.

    @cached_property
    def deal(self) -> Deal | None:
        return mended(self.opened, self.seen)

    @property
    def doubts_the_deal(self) -> bool:
        """The camera and the record differ on the players or the button, and the host has not said to play on."""
        players, deal, then = seats_dealt(self.opened, self.seen), self.opened.deal, self.when_dismissed
        return bool(players and deal and players != deal.players and not (then and then.seen.dealt_in))

    @cached_property
    def prices(self) -> Prices:
        return prices_seen(self.opened, self.deal, self.seen) if self.deal else self.opened.prices

    @property
    def knows_stakes(self) -> bool:
        return self.opened.night is not None or self.prices.blinds is not None

    # Who is out.

    @cached_property
    def seen_folds(self) -> tuple[str, ...]:
        return self._believed(self.seen.folded)

    @cached_property
    def seen_mucks(self) -> tuple[str, ...]:
        return self._believed(self.seen.mucked)

    def _believed(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Nobody is out on the camera's word who has had that undone, or has been given a hand by a person."""
        dealt = self.dealt
        undone = (event.player for event in self.events if isinstance(event, Unseen) and event.kind == "fold")
        still_in = {*undone, *dealt.names.values(), *(hand.name for hand in dealt.shown_down if not hand.at)}
        return tuple(name for name in names if name in dealt.situation.dealt_in and name not in still_in)

    @cached_property
    def gave_up(self) -> frozenset[str]:
        """By a fold, a muck or a dead hand, be it tapped or seen."""
        if self.betting:
            return frozenset(self.betting.gave_up)
        dead = (mishap.player for mishap, ruling in self._ruled if ruling.rule is Rule.DEAD_HAND)
        return frozenset((*dead, *(move.player for move in self.moves if move.gives_up)))

    # The cards.

    @cached_property
    def dealt(self) -> TableCards:
        """The cards, before the moves have had their say."""
        opened, deal = self.opened, self.deal
        situation = Situation(last_up=frozenset(move.player for move in self.moves if move.move == "buy-up"))
        if deal:
            dealt_in = deal.players if opened.night is not None or players_seen(opened, self.seen) else ()
            situation = replace(situation, order=deal.players, dealt_in=dealt_in, fantasyland=deal.fantasyland)
        if opened.game.board_size:
            situation = replace(
                situation, runs=self.last(Runs) or (Runs(deal.boards) if deal and deal.boards > 1 else None)
            )
        if opened.mode == "full":
            situation = replace(situation, street=len(opened.game.streets) - 1)
        empty = TableCards(opened.number, opened.game, opened.source, situation, ended=MovedOn() in self.events)
        return empty.after(event for event in self.events if isinstance(event, CardEvent))

    @cached_property
    def cards(self) -> TableCards:
        """With all that the moves say of them."""
        situation = replace(self.dealt.situation, folded=self.gave_up, all_in=self._is_all_in or self.seen.all_in)
        if hand := self.betting:
            community = hand.game.family.may_share_last_card and bool(hand.board)
            is_open = hand.phase == "betting"
            situation = replace(situation, street=hand.street_index, community=community, betting_open=is_open)
        over = len(situation.live) == 1 or self.is_awarded or self.voided is not None
        return replace(self.dealt, situation=replace(situation, over=over), money=self._money)

    @cached_property
    def for_the_camera(self) -> TableCards:
        """With only what people and the record say, so that the camera never takes its own word for theirs."""
        opened, seen = self.opened, [move for move in self.moves if move.by != "tap"]
        order, folded = (
            opened.deal.players if opened.deal else (),
            self.gave_up - {m.player for m in seen if m.gives_up},
        )
        situation = replace(
            self.cards.situation,
            order=order,
            dealt_in=() if opened.night is None else order,
            seats=tuple(opened.seated) if opened.night is not None else (),
            chips=tuple(self.prices.chips.items()),
            folded=folded,
            all_in=self._is_all_in and not (self.is_tracked and any(move.move == "bet" for move in seen)),
            over=self.cards.situation.over and (folded == self.gave_up or self.is_awarded or self.voided is not None),
        )
        return replace(self.cards, situation=situation)

    @property
    def _is_all_in(self) -> bool:
        if hand := self.betting:
            return betting_is_over(hand) and sum(seat.can_bet for seat in hand.seats) < 2
        return AllIn() in self.events

    @property
    def street(self) -> int:
        if self.betting:
            return self.betting.street_index
        first = 1 if self.opened.deal and self.opened.deal.bomb_pot and self.opened.mode == "turns" else 0
        return max(first, self.cards.street, *(event.street for event in self.events if isinstance(event, StreetDealt)))

    @property
    def street_dealt(self) -> int:
        """In a run-out the betting is ahead of the cards."""
        return self.cards.street if self.cards.situation.all_in and not self.opened.game.has_draw else self.street

    @property
    def may_show(self) -> bool:
        """Whether hole cards may be turned up. With no betting tracked, only face-up cards tell how far the hand is."""
        if self.betting:
            return betting_is_over(self.betting)
        later = self.opened.game.streets[self.street + 1 :]
        return self.cards.situation.all_in or not any(street.shows_cards for street in later)

    # The betting.

    @cached_property
    def played(self) -> tuple[Played, ...]:
        """All that the engine is told of. With no money tracked, it is asked about each mishap apart."""
        if not self.is_tracked:
            return tuple(self.moves)
        played = (event for event in self.events if isinstance(event, Played))
        return tuple(each for each in played if not (isinstance(each, Mishap) and mishaps.is_beside_the_play(each)))

    @cached_property
    def engine(self) -> Engine | None:
        """With no money tracked, there is one only while the camera sees chips."""
        opened, deal = self.opened, self.deal
        if deal and self.is_tracked:
            return Engine.shared(self._engines, deal.setup(opened.game), self._with_folded_boards)
        if deal and opened.game.family.has_betting and any(move.kind == "chips" for move in self.seen.moves):
            with suppress(TablesideError):
                setup = untracked_setup(opened, deal, self.seen, self.prices)
                layout = self._with_folded_boards if opened.game.family.has_up_cards else Layout()
                return Engine.shared(self._engines, setup, layout, forgiving=True)
        return None

    @property
    def _with_folded_boards(self) -> Layout:
        """A stud board leaves the table when it is folded, and an open pair in it had set the size of the bets."""
        if not self.opened.game.family.has_up_cards:
            return self.dealt.layout
        seen = (event.layouts[0].hands for event in self.events if isinstance(event, Seen))
        latest, now = {hand.id: hand for hands in seen for hand in hands}, self.seen.layouts[0]
        off_the_table = set(self.seen.dealt_in).difference(hand.name for hand in now.hands)
        gone = {hand.name: hand for hand in latest.values() if hand.name in off_the_table}.values()
        return replace(self.dealt, seen=replace(self.seen, layouts=(replace(now, hands=(*now.hands, *gone)),))).layout

    @cached_property
    def hand(self) -> Hand | None:
        """The engine's, short of the showdown."""
        return self.engine.after(self.played) if self.engine else None

    @property
    def betting(self) -> Hand | None:
        """The same, where the money is tracked."""
        return self.hand if self.is_tracked else None

    def check(self, move: Played) -> None:
        """Raise what the engine has against that coming next."""
        assert self.engine
        self.engine.check(self.played, move)

    @cached_property
    def guesses(self) -> list[Moved]:
        """The camera's unsure moves that the money depends on."""
        return list(guesses(self.moves))

    @cached_property
    def needs_pot_agreed(self) -> bool:
        """The camera can miss a move, invent one, or take a stack for one chip, so its word alone moves no stack."""
        if not self.betting or self.is_awarded or PotAgreed() in self.events:
            return False
        if leaves_chips_out(self.moves, self.seen, posts=len(self.betting.posts)):
            return True
        return rests_on_the_camera(self.moves, is_limit=self.betting.stakes.limit == "fixed-limit")

    @property
    def is_counted(self) -> bool:
        """Whether all that has gone in is known."""
        if self.is_tracked or self.guesses:
            return not self.guesses
        is_priced = self.prices.chips and (self.prices.blinds or not self.opened.game.family.has_blinds)
        is_behind = self.hand and self.hand.phase == "betting" and self.hand.street_index < self.dealt.street
        has_gaps = any(move.move == "pass" for move in self.moves) or bool(self._ruled) or self.dealt.seen.interrupted
        return bool(self.hand and is_priced and not has_gaps and (self.seen.all_in or not is_behind))

    @property
    def _money(self) -> Money:
        """From the betting, or as the host typed it, or as the camera counted it."""
        typed = self.dealt.money
        if not self.is_tracked and (typed.pot is not None or typed.paid or not self.prices.chips):
            return typed
        if not self.hand or not self.is_counted:
            scale, chip = self.prices.scale, min(self.prices.chips.values(), default=1)
            if not self.hand or not self.is_tracked:
                return Money(pot, None, chip, scale) if (pot := pot_counted(self.events, self.prices)) else typed
        hand = self.hand if self.is_tracked else close_round(self.hand)
        live = [seat.paid for seat in hand.seats if seat.name not in self.gave_up]
        if not self.is_tracked and (len(set(live)) == 1 or not any(seat.stack == 0 for seat in hand.seats)):
            return Money(hand.pot, None, hand.stakes.chip, hand.stakes.scale)
        paid = {seat.name: max(min(seat.paid, max(live)), 1) for seat in hand.seats}
        return Money(None, paid, 1 if self.is_tracked else hand.stakes.chip, hand.stakes.scale)

    @cached_property
    def turn(self) -> Turn | None:
        """What may be done next, where the money is tracked."""
        turn = next_turn(self.betting) if self.betting and not self.is_over else None
        if not self.betting or not turn or turn.kind != "show":
            return turn
        shown = {hand.name for hand in self.cards.shown_down}
        waiting = [name for name in show_order(self.betting) if name not in shown]
        return replace(turn, player=waiting[0]) if waiting else None

    @cached_property
    def to_act(self) -> tuple[str, ...]:
        """One player, or each who may start a stud round whose up cards are unknown."""
        cards, family = self.cards, self.opened.game.family
        if self.betting:
            turn, now = self.turn, self.betting.round
            if turn and turn.kind == "bet" and len(now.openers) > 1 and not now.started:
                return tuple(name for name in now.openers if name in now.queue) or (now.queue[0],)
            return (turn.player,) if turn and turn.player else ()
        if self.verdict.status != "playing" or cards.situation.all_in:
            return ()
        if family.has_rows:
            player = turns.next_to_place(cards)
        elif self.opened.mode == "turns":
            player = turns.next_to_bet(cards, self.deal, self.street, self.moves)
            return (player,) if player else cards.situation.live
        elif self.hand and (self.hand.phase != "betting" or self.hand.street_index > self.street):
            player = None
        elif self.seen.dealt_in and not self.dealt.seen.interrupted and (self.hand or not self.street):
            player = turns.next_to_bet(cards, self.deal, self.street, self.moves)
        else:
            player = turns.opener(cards, self.deal, self.street) if family.has_up_cards else None
        return (player,) if player else ()

    @property
    def may_have_checked(self) -> bool:
        """The camera moves the action on, and cannot see a knock."""
        hand = self.hand
        if not (hand and hand.phase == "betting" and self.to_act and self.seen.moves):
            return False
        return max(hand.round.bet, hand.round.bring_in) <= hand.seat(self.to_act[0]).bet

    # Rulings.

    @cached_property
    def _ruled(self) -> list[tuple[Mishap, Ruling]]:
        """The mishaps that the hand's own engine is not told of."""
        ruled = []
        for n, event in enumerate(self.events):
            if isinstance(event, Mishap) and event not in self.played:
                acted = sum(isinstance(move, Moved) and move.street == event.street for move in self.events[:n])
                order, is_known = self.dealt.situation.order, self.opened.mode != "cards"
                ruled.append((event, mishaps.ruling_apart(self.opened.game, order, event, acted, is_known=is_known)))
        return ruled

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return (*(self.betting.rulings if self.betting else ()), *(ruling for _, ruling in self._ruled))

    @property
    def voided(self) -> Ruling | None:
        if self.betting and not (self.betting.result and self.betting.result.void):
            return None
        return next((ruling for ruling in reversed(self.rulings) if ruling.rule in mishaps.VOIDING), None)

    @cached_property
    def when_dismissed(self) -> "Action | None":
        """The hand as it was when the host last said that all was seen to."""
        at = max((n for n, event in enumerate(self.events) if isinstance(event, Dismissed)), default=None)
        return None if at is None else Action(self.opened, self.events[:at], list(self._engines))

    def is_done(self, advice: Alert | Ruling) -> bool:
        """Whether its steps are behind the table: they were followed, play has gone on, or the host has said so."""
        if then := self.when_dismissed:
            standing = (*then.rulings, *(alert for alert in then.verdict.alerts if then.verdict.result))
            if any(advice is alert for alert in then.cards.alerts) or advice in standing:
                return True
        if self.is_void:
            return False
        raised = next((seen for alert, seen in self.cards.raised if alert is advice), None)
        if isinstance(advice, Alert) and raised and advice.kind in mishaps.OF_THE_BOARD:
            # The error may itself look like a later street, so what counts is that the board is whole again.
            was, now = ([slot.card for slot in each.layouts[0].board] for each in (raised, self.seen))
            if self.verdict.status == "final" or (
                now != was and len(now) >= self.opened.game.board_by(advice.until or 1)
            ):
                return True
            if was:
                return False
        return advice.until is not None and self.street_dealt > advice.until

    # The result.

    @cached_property
    def _judged(self) -> tuple[Verdict, Hand | None]:
        return judge_hand(self)

    @property
    def verdict(self) -> Verdict:
        return self._judged[0]

    @property
    def finished(self) -> Hand | None:
        """The engine's hand with its pots pushed, once that is final."""
        return self._judged[1] if self.is_over else None

    @property
    def is_awarded(self) -> bool:
        return any(isinstance(event, Awarded | Chopped) for event in self.events)

    @property
    def is_skipped(self) -> bool:
        """The host went on from a hand with money on it, and no chips moved."""
        return self.opened.mode == "full" and MovedOn() in self.events

    @property
    def is_void(self) -> bool:
        """It will be dealt again, with the button where it is."""
        return self.voided is not None or (self.dealt.misdealt and self.opened.mode != "full")

    @property
    def is_over(self) -> bool:
        """With money on it, clearing the table does not end a hand, and nor does a winner while an amount is unsure."""
        if self.is_void or self.is_skipped:
            return True
        if self.opened.mode == "full":
            return self.verdict.status == "final" and not self.guesses and not self.needs_pot_agreed
        return self.verdict.status == "final" or self.cards.ended
