"""Counting the deck: burns, the muck, and what to do when the stub runs short."""

from dataclasses import replace
from itertools import chain

from tableside.poker.cards.deck import Cards, MaybeCards, known
from tableside.poker.cards.hands import check_deck
from tableside.poker.engine.state import Hand
from tableside.poker.errors import Impossible
from tableside.poker.rulings.ruling import Rule


def has_begun(hand: Hand) -> bool:
    """Whether any card of this street has been dealt."""
    return hand.before_street is not None and hand.before_street.street_index == hand.street_index


def burns_due(hand: Hand, street_index: int) -> int:
    usual = 1 if hand.game.streets[street_index].burn else 0
    return max(0, usual + hand.stub.burn_changes.get(street_index, 0))


def burns_pending(hand: Hand) -> int:
    return 0 if has_begun(hand) else burns_due(hand, hand.street_index)


def change_burn(hand: Hand, street_index: int, change: int) -> Hand:
    changes = hand.stub.burn_changes
    return hand.with_stub(burn_changes={**changes, street_index: changes.get(street_index, 0) + change})


def burn(hand: Hand, count: int) -> Hand:
    return hand.with_stub(left=hand.stub.left - count, burned=hand.stub.burned + count)


def to_muck(hand: Hand, cards: MaybeCards) -> Hand:
    return hand.with_stub(muck=hand.stub.muck + len(cards), gone=hand.stub.gone + known(cards))


def make_room(hand: Hand, needed: int) -> Hand:
    """See that `needed` cards can come off the stub, and leave its last card undealt."""
    # Stud's muck has been seen face up, so its burns go back first. In a draw game the discards do.
    for pile in hand.game.family.reshuffled:
        stub = hand.stub
        if stub.left > needed or not getattr(stub, pile):
            continue
        if pile == "muck":
            hand = hand.with_stub(left=stub.left + stub.muck, muck=0, gone=(), reshuffled=True)
        else:
            hand = hand.with_stub(left=stub.left + stub.burned, burned=0, reshuffled=True)
        steps = [f"Shuffle the {'discards' if pile == 'muck' else 'burn cards'} in with the stub, and cut.", "Deal on."]
        hand = hand.rule(Rule.RESHUFFLED_DISCARDS, "The deck would run short, and its last card is never dealt.", steps)
    if hand.stub.left <= needed:
        raise Impossible("The deck does not have enough cards left for that.")
    return hand


def take(hand: Hand, cards: MaybeCards) -> Hand:
    """Deal `cards` off the stub, after this street's burn if they are its first."""
    burns = burns_pending(hand)
    if not has_begun(hand):
        hand = replace(hand, before_street=hand)
        if hand.street_index in hand.stub.shuffle_before:
            hand = hand.with_stub(set_aside=())
    hand = burn(make_room(hand, burns + len(cards)), burns)
    check_unseen(hand, known(cards))
    return hand.with_stub(left=hand.stub.left - len(cards))


def check_unseen(hand: Hand, cards: Cards) -> None:
    """Refuse cards that are known to be somewhere else."""
    if not cards:
        return
    held = (card for seat in hand.live for card in known(seat.cards))
    in_play = [*known(hand.board), *chain(*hand.other_boards), *held, *cards]
    check_deck(hand.game, in_play)
    out = hand.stub.gone + hand.stub.set_aside
    for card in cards:
        if card in out and in_play.count(card) + out.count(card) > hand.game.deck.count(card):
            hand.object(Rule.CARD_OUT_OF_PLAY, f"{card} was folded, discarded or set aside earlier in this hand.")
