"""Playing a hand history's actions through the engine."""

from tableside.errors import TablesideError
from tableside.poker import engine
from tableside.poker.cards import known, parse_cards, parse_maybe_cards
from tableside.poker.ending import betting_is_over, show_order
from tableside.poker.errors import Impossible, Malformed
from tableside.poker.events import Bet, BringIn, Call, Deal, DealBoard, Discard, Event, Fold, LetStand, Muck, Show
from tableside.poker.phh import History, parse_number
from tableside.poker.rulings import Irregular, Rule
from tableside.poker.state import Hand
from tableside.poker.words import listed


def play(history: History) -> Hand:
    """The finished hand. An error names the action at fault."""
    hand = engine.start(history.setup)
    for number, words in enumerate(history.actions, 1):
        try:
            if event := _event(hand, words):
                hand = _apply(hand, event)
        except TablesideError as error:
            raise Impossible(f"Action {number}, {' '.join(words)[:60]!r}: {error}") from error
    return _finish(hand)


def _event(hand: Hand, words: tuple[str, ...]) -> Event | None:
    match words:
        case ():
            return None
        case ("d", "dh", player, *cards) if cards:
            return Deal(player, parse_maybe_cards(" ".join(cards)))
        case ("d", "db", *cards) if cards:
            return DealBoard(parse_cards(" ".join(cards)))
        case (player, "sd", *cards):
            return Discard(player, parse_maybe_cards(" ".join(cards)))
        case (player, "pb"):
            return BringIn(player)
        case (player, "f"):
            return Fold(player)
        case (player, "cc"):
            return None if _is_idle_check(hand, player) else Call(player)
        case (player, "cbr", amount):
            to = hand.stakes.scale.units(parse_number(amount, "A bet"))
            return BringIn(player) if 0 < to == hand.seat(player).stack <= hand.round.bring_in else Bet(player, to)
        case (player, "sm"):
            return Muck(player) if hand.seat(player).is_live and not hand.result else None  # a winner need not show
        case (player, "sm", "-"):
            return Show(player)
        case (player, "sm", *cards):
            shown, seat = parse_maybe_cards(" ".join(cards)), hand.seat(player)
            flashed = not seat.is_live or (hand.result and len(shown) < len(seat.down))  # it makes no claim
            return None if None in shown or flashed else Show(player, known(shown))
    raise Malformed("That is not a PHH action.")


def _is_idle_check(hand: Hand, player: str) -> bool:
    """Some tools have the one player with chips left check, though there is nobody to bet against."""
    just_acted = hand.last is not None and hand.last.action.player == player
    return betting_is_over(hand) and len(hand.live) > 1 and hand.seat(player).can_bet and not just_acted


def _apply(hand: Hand, event: Event) -> Hand:
    try:
        return engine.apply(hand, event)
    except Irregular as objection:
        # Card rooms differ on how to stretch a short deck, and the history says what this one did.
        if objection.rule is Rule.COMMUNITY_CARD or (objection.rule is Rule.CARD_OUT_OF_PLAY and hand.stub.reshuffled):
            return engine.apply(hand, LetStand(event))
        raise


def _finish(hand: Hand) -> Hand:
    """Where the showing is left out, known hands are shown and unknown ones lose to them."""
    if hand.phase in ("dealing", "betting"):
        raise Impossible(f"The actions stop before the hand is over: {hand.waiting_for()}.")
    if hand.result:
        return hand
    unknown = [player for player in show_order(hand) if None in hand.seat(player).cards]
    deepest_known = max((seat.paid for seat in hand.live if seat.name not in unknown), default=-1)
    if len(rivals := [player for player in unknown if hand.seat(player).paid > deepest_known]) > 1:
        raise Impossible(f"No winner can be named: {listed(rivals)} reach the showdown with unknown cards.")
    for player in sorted(show_order(hand), key=lambda player: (player in unknown, hand.seat(player).paid)):
        if not hand.result:
            hand = engine.apply(hand, Muck(player) if player in unknown else Show(player))
    return hand
