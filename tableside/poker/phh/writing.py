"""Writing a hand as PHH."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from tableside.errors import TablesideError
from tableside.poker.cards.deck import known, spell
from tableside.poker.engine.events import (
    Bet,
    BringIn,
    Call,
    Check,
    DealBoard,
    DealCards,
    Discard,
    Event,
    Fold,
    Muck,
    OtherBoard,
    Show,
    ShowPart,
)
from tableside.poker.engine.state import Hand, Seat
from tableside.poker.errors import Impossible
from tableside.poker.games.game import Game
from tableside.poker.games.standard import find_game
from tableside.poker.phh.playing import play
from tableside.poker.phh.reading import VARIANTS, read_history
from tableside.poker.toml import parse_toml


def export(hand: Hand, names: Sequence[str] | None = None, unknown_stacks: Collection[str] = ()) -> str:
    """The text of a .phh file. A card that the engine was never told is written as `??`."""
    if not hand.result or hand.result.void:
        raise Impossible("Only a hand that was played to its end can be written as PHH.")
    if None in hand.board and any(isinstance(action, Show | ShowPart | Muck) for action in hand.actions):
        raise Impossible("Other programs cannot read a showdown without its board. Correct the hand, and tap it in.")
    fields = {"variant": _text(_variant(hand)), **_forced_bets(hand)}
    money, stakes = hand.money, hand.stakes
    if stakes.limit == "fixed-limit":
        fields |= {"small_bet": money(stakes.least_bet), "big_bet": money(stakes.big_bet)}
    else:
        fields["min_bet"] = money(stakes.least_bet)

    def stacks(amounts: Mapping[str, int]) -> str:
        return _array("inf" if player in unknown_stacks else money(amount) for player, amount in amounts.items())

    labels = {seat.name: f"p{number}" for number, seat in enumerate(hand.seats, 1)}
    fields["starting_stacks"] = stacks(hand.setup.stacks)
    fields["actions"] = "[\n" + "".join(f"  {_text(_action(hand, a, labels))},\n" for a in _written(hand)) + "]"
    fields["players"] = _array(map(_text, names or labels))
    fields["finishing_stacks"] = stacks(hand.stacks)
    if on_the_board := [labels[seat.name] for seat in hand.live if _plays_board(seat)]:
        fields["_plays_board"] = _array(map(_text, on_the_board))
    if stakes.chip != 1:
        fields["_chip"] = money(stakes.chip)
    text = "".join(f"{key} = {value}\n" for key, value in fields.items())
    _check_faithful(hand, text)
    return text


def _variant(hand: Hand) -> str:
    game = hand.game
    played = (game.name, hand.stakes.limit, sum(street.draw for street in game.streets))
    for code, variant in VARIANTS.items():
        if variant == played and game.rules.joker == "none" and _is_standard(game):
            return code
    raise Impossible(
        f"PHH has no {hand.stakes.limit} {game.title}{'' if game.rules.joker == 'none' else ' with a joker'}."
    )


def _is_standard(game: Game) -> bool:
    """A house's variant may have the name of a standard game."""
    return game == replace(find_game(game.name, game.rules), must_open=game.must_open, most_players=game.most_players)


def _forced_bets(hand: Hand) -> dict[str, str]:
    players = list(hand.setup.stacks)
    antes, blinds = dict.fromkeys(players, 0), dict.fromkeys(players, 0)
    order = players[::-1] if len(players) == 2 else players
    for post in hand.posts:
        # PHH has no post that leaves the action where it was. One is written as the call that it became, or as dead.
        if post.is_live and (post.kind in ("blind", "straddle") or post.player == order[0] or blinds[post.player]):
            blinds[post.player] = post.amount
        elif not post.is_live or _never_called(hand, post.player):
            antes[post.player] += post.amount
    is_forfeit = sum(antes.values()) > sum(post.amount for post in hand.posts if not post.is_live)
    fields = {
        "ante_trimming_status": json.dumps(not any(post.is_dead for post in hand.posts) and not is_forfeit),
        "antes": _array(hand.money(antes[player]) for player in order),
    }
    if hand.game.family.has_up_cards:
        return fields | {"bring_in": hand.money(hand.stakes.bring_in)}
    return fields | {"blinds_or_straddles": _array(hand.money(blinds[player]) for player in order)}


def _never_called(hand: Hand, player: str) -> bool:
    return not any(isinstance(each, Check | Call | Bet) and each.player == player for each in hand.actions)


def _plays_board(seat: Seat) -> bool:
    return seat.claim == () and not seat.is_face_up


def _written(hand: Hand) -> Iterator[Event]:
    unbet = hand.setup.bomb_pot
    for action in hand.actions:
        if unbet and isinstance(action, DealBoard):  # PHH has a round of betting before every flop.
            yield from (Check(seat.name) for seat in hand.seats if hand.setup.stacks[seat.name] > hand.stakes.ante)
            unbet = False
        match action:
            case OtherBoard(cards):
                whole = (*hand.board[: -len(cards)], *cards)
                ends = [hand.game.board_by(street) for street in range(len(hand.game.streets))]
                yield from (DealBoard(whole[a:b]) for a, b in pairwise(ends) if a >= len(whole) - len(cards))
            case ShowPart(player, claims=True):
                yield ShowPart(player, known(hand.seat(player).cards))
            case _:
                yield action


def _action(hand: Hand, action: Event, labels: Mapping[str, str]) -> str:
    match action:
        case DealCards(player, cards):
            return f"d dh {labels[player]} {spell(cards, '')}"
        case DealBoard(cards):
            return f"d db {spell(cards, '')}"
        case Discard(player, cards):
            return f"{labels[player]} sd {spell(cards, '')}".rstrip()
        case BringIn(player):
            return f"{labels[player]} pb"
        case Fold(player):
            return f"{labels[player]} f"
        case Check(player) | Call(player):
            return f"{labels[player]} cc"
        case Bet(player, to):
            return f"{labels[player]} cbr {hand.money(to)}"
        case Show(player, cards):
            return f"{labels[player]} sm {spell(cards, '')}"
        case ShowPart(player, cards):
            hidden = (None,) * (len(hand.seat(player).cards) - len(cards))
            return f"{labels[player]} sm {spell(cards + hidden, '')}"
        case Muck(player):
            return f"{labels[player]} sm"
    raise Impossible("PHH has no way to write one of this hand's actions.")


def _check_faithful(hand: Hand, text: str) -> None:
    """PHH cannot say that an action was let stand or a hand killed, so see that what it does say ends the same way."""
    problem = "PHH cannot describe a ruling or house rule that this hand turned on."
    try:
        again = play(read_history(parse_toml(text)))
    except TablesideError as error:
        raise Impossible(f"{problem} {error}") from error
    if again.other_boards != hand.other_boards or _gains(again) != _gains(hand):
        raise Impossible(problem)


def _gains(hand: Hand) -> list[str]:
    return [hand.money(hand.stacks[player] - stack) for player, stack in hand.setup.stacks.items()]


def _array(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _text(text: str) -> str:
    """A JSON string is a TOML string, but for DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
