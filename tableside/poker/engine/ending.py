"""Showing, mucking, dead hands, and pushing the pots."""

from collections.abc import Mapping
from dataclasses import replace

from tableside.poker.cards.deck import Cards, known
from tableside.poker.cards.hands import can_make_hand
from tableside.poker.engine.betting import close_round
from tableside.poker.engine.dealing import give_up, identify
from tableside.poker.engine.events import AwardPot, Chop, DeadHand, Fold, Muck, Show, ShowPart
from tableside.poker.engine.state import Hand, Result, Round, Seat
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Rule
from tableside.poker.showdown.pots import Pot, build_pots, uncalled
from tableside.poker.showdown.winners import awarded, settle
from tableside.poker.words import counted

BY_THE_HOST, CHOPPED = "the host awarded it", "the blinds chopped"


def show_order(hand: Hand) -> tuple[str, ...]:
    """Who is still to show: first the last to bet or raise, or with no bet the player on the button's left."""
    seats = hand.clockwise(hand.aggressor) if hand.aggressor is not None else hand.seats
    return tuple(seat.name for seat in seats if seat.is_live and not seat.has_shown)


def betting_is_over(hand: Hand) -> bool:
    return hand.phase in ("showdown", "over") or (hand.phase == "dealing" and sum(s.can_bet for s in hand.seats) < 2)


def _table(hand: Hand, seat: Seat, cards: Cards) -> Hand:
    held = identify(hand, seat, seat.cards, cards)
    if None in held or (cards and len(cards) < len(seat.down)):
        raise Impossible(f"{seat.name} has to show the whole hand, which is {counted(len(held))}.")
    return hand.with_seat(seat.name, down=held[: len(seat.down)], up=held[len(seat.down) :], tabled=True)


def showing(hand: Hand, player: str) -> Show:
    """The whole of a tabled hand, in the order dealt."""
    seat, first = hand.seat(player), hand.game.streets[0].down
    return Show(player, known(seat.down[:first] + seat.up + seat.down[first:]))


def show(hand: Hand, event: Show) -> Hand:
    seat = hand.live_seat(event.player)
    if not seat.cards:
        raise Impossible(f"{seat.name} has no cards to show.")
    shown = _table(hand, seat, event.cards)
    if not betting_is_over(hand):
        hand.object(Rule.EARLY_SHOW, f"Hands stay face down until the betting is over, and {hand.waiting_for()}.")
    return _reopen(shown, seat).record(showing(shown, seat.name))


def _reopen(hand: Hand, seat: Seat) -> Hand:
    """Cards speak, so a pot that was settled on less than `seat`'s whole hand is settled again."""
    return replace(hand, phase="showdown", result=None) if seat.claim is not None and not seat.is_face_up else hand


def makes_a_hand(hand: Hand, seat: Seat) -> bool:
    """Whether five cards that play can be found among those known."""
    return can_make_hand(hand.game, len(known(seat.cards)), len(known(hand.board)))


def show_part(hand: Hand, event: ShowPart) -> Hand:
    seat = hand.live_seat(event.player)
    held = identify(hand, seat, seat.cards, event.cards)
    hand = hand.with_seat(seat.name, down=held[: len(seat.down)], up=held[len(seat.down) :])
    if not event.claims:
        return hand.record(event)
    if hand.phase != "showdown":
        raise Impossible(f"{seat.name} has no claim to make now.")
    if not makes_a_hand(hand, hand.seat(seat.name)):
        raise Impossible(f"No winner can be named: too few of {seat.name}'s cards are known to make a hand.")
    return hand.with_seat(seat.name, claim=known(held)).record(event)


def muck(hand: Hand, event: Muck) -> Hand:
    seat = hand.live_seat(event.player)
    if hand.phase == "over" or not betting_is_over(hand) or not hand.game.family.has_betting:
        raise Impossible(f"{seat.name} cannot muck now: {hand.waiting_for()}.")
    if seat.has_shown:
        return hand.rule(Rule.CARDS_SPEAK, f"{seat.name}'s claim was already on the table, and it stands.")
    return give_up(hand, seat, "mucked").record(event)


def _reached_showdown(hand: Hand) -> bool:
    finished = hand.street_index == len(hand.game.streets) - 1 and not hand.tasks
    return finished and sum(seat.status != "folded" for seat in hand.seats) > 1


def asked_to_see(player: str, *, by_winner: bool) -> str:
    """The ruling on a hand that was mucked at the showdown."""
    if by_winner:
        return f"The winner asked, so {player}'s hand is live again, and the best hand wins."
    return f"{player}'s hand is shown, but it is dead, and the result stands."


def kill_hand(hand: Hand, player: str, rule: Rule, why: str) -> Hand:
    seat = hand.live_seat(player)
    if hand.phase == "over" or not hand.game.family.has_betting:
        raise Impossible(f"{player}'s hand cannot be declared dead now: {hand.waiting_for()}.")
    if seat.has_shown and betting_is_over(hand):
        return hand.rule(Rule.CARDS_SPEAK, f"{player}'s claim was already on the table, and it stands.")
    hand = hand.rule(
        rule, f"{player}'s hand is dead: {why}.", ["Muck the hand. Chips that were called stay in the pot."]
    )
    if betting_is_over(hand):
        return give_up(hand, seat, "mucked").record(Muck(player))
    return give_up(hand, seat, "folded").record(Fold(player))


def dead_hand(hand: Hand, event: DeadHand) -> Hand:
    return kill_hand(hand, event.player, Rule.DEAD_HAND, "it touched the muck or was fouled")


def void(hand: Hand) -> Hand:
    """Every chip goes back to whoever put it in."""
    payouts = {seat.name: back for seat in hand.seats if (back := seat.paid + seat.dead_money)}
    return replace(hand, phase="over", tasks=(), round=Round(), result=Result(payouts, void=True))


def award_pot(hand: Hand, event: AwardPot) -> Hand:
    """At any moment, and to anyone who was dealt in."""
    if not hand.game.family.has_betting:
        raise Impossible(f"{hand.game.title} has no pot to award.")
    parts = {hand.seat(name).name: part for name, part in event.parts.items()}
    return _pushed(hand, parts, BY_THE_HOST).record(event)


def chop(hand: Hand, event: Chop) -> Hand:
    """Any antes are split."""
    blinds = {forced.player for forced in hand.posts if forced.kind == "blind"}
    if hand.street_index or hand.phase != "betting" or len(blinds) != 2 or {s.name for s in hand.live} != blinds:
        raise Impossible("The blinds can chop only before the flop, when everyone else has folded.")
    if not hand.rules.chop_blinds:
        raise Impossible("This house does not let the blinds chop.")
    if len(hand.seats) == 2:
        raise Impossible("Heads-up, the blinds do not chop.")
    if hand.acted & blinds or any(seat.bet for seat in hand.seats if not seat.is_live):
        raise Impossible("There is more in the pot than the blinds, so it is too late to chop.")
    return _pushed(hand, {seat.name: 1 for seat in hand.live}, CHOPPED).record(event)


def _pushed(hand: Hand, parts: Mapping[str, int], reason: str) -> Hand:
    hand = close_round(hand)
    settled = awarded(hand.game, parts, hand.pot, hand.stakes.chip, reason)
    return replace(hand, phase="over", tasks=(), result=Result(settled.payouts, settled))


def finish(hand: Hand) -> Hand:
    hand = close_round(hand)
    if None in hand.board and len(hand.live) > 1:
        raise Impossible("No winner can be named: the showdown needs the board, and some of it is unknown.")
    shown = [seat for seat in hand.live if seat.has_shown and _reached_showdown(hand) and None not in hand.board]
    hands = {seat.name: known(seat.cards) if seat.is_face_up else seat.claim or () for seat in shown}
    down = {seat.name: tuple(card for card in known(seat.down) if card in hands[seat.name]) for seat in shown}
    back = uncalled({seat.name: seat.paid for seat in hand.seats})  # an ante that a short stack could not match
    boards = [known(hand.board), *(known(hand.board)[: -len(own)] + own for own in hand.other_boards)]
    settled = settle(hand.game, boards, hands, down, pots_of(hand, back), back, hand.stakes.chip)
    return replace(hand, phase="over", result=Result(settled.payouts, settled))


def pots_of(hand: Hand, back: dict[str, int]) -> list[Pot]:
    paid = {seat.name: seat.paid - back.get(seat.name, 0) for seat in hand.seats}
    top = max(paid[seat.name] for seat in hand.seats if seat.status != "folded")
    holders = [seat.name for seat in hand.seats if seat.status != "folded" or paid[seat.name] > top]
    pots = []
    for pot in build_pots(paid, holders, sum(seat.dead_money for seat in hand.seats)):
        # When everyone in a side pot has given up, it was won by the last of them, as the other gave up.
        live = tuple(name for name in pot.claimants if name not in hand.gave_up)
        pots.append(Pot(pot.amount, live or (max(pot.claimants, key=hand.gave_up.index),)))
    return pots
