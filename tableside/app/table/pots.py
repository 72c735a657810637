"""Runs and awards as people type them, for the hand on show and for the history."""

from collections.abc import Mapping, Sequence

from tableside.night.amounts import typed_amount
from tableside.poker.engine.betting import close_round
from tableside.poker.engine.ending import pots_of
from tableside.poker.errors import Impossible, Malformed
from tableside.poker.money import CENTS, Scale
from tableside.poker.words import listed
from tableside.referee.hand.editor import HandEditor
from tableside.referee.hand.play import Play


def scale_of(play: Play) -> Scale:
    return play.opened.deal.stakes.scale if play.opened.deal and play.opened.night is not None else CENTS


def run(editor: HandEditor, times: int, street: str) -> None:
    names = [each.name if each.board else None for each in editor.play.opened.game.streets]
    if street and any(names) and street not in names:
        raise Malformed(f"A board is run from the {listed(list(filter(None, names)), 'or')}, not {street[:40]!r}.")
    editor.run(times, names.index(street) if street in names else None)


def pots_to_award(play: Play) -> list[dict[str, object]]:
    """The main pot and then each side pot, with who is in it."""
    if not play.action.betting:
        return []
    hand = close_round(play.action.betting)
    return [{"amount": hand.money(pot.amount), "players": list(pot.claimants)} for pot in pots_of(hand, {})]


def award(editor: HandEditor, winners: Sequence[str], amounts: Mapping[str, str]) -> None:
    """Evenly to the `winners`, or else in those `amounts`."""
    scale, betting = scale_of(editor.play), editor.play.action.betting
    parts = {name: typed_amount(text, scale) for name, text in amounts.items() if text.strip()}
    if winners and parts:
        raise Impossible("Give the winners or the amounts, not both.")
    if betting:
        hand = close_round(betting)
        for name, amount in parts.items():
            hand.stakes.check(f"{name[:40]}'s part", amount)
        if parts and sum(parts.values()) != hand.pot:
            raise Impossible(f"The pot is {hand.money(hand.pot)}, and those make {hand.money(sum(parts.values()))}.")
        most = max(seat.paid for seat in hand.seats)
        if short := [seat.name for seat in hand.seats if seat.name in winners and not seat.stack and seat.paid < most]:
            raise Impossible(f"{short[0]} is all in for less, so there is a side pot. Give each player's amount.")
    elif any(parts.values()):
        HandEditor(editor.play).award(parts)  # So that a refusal changes nothing.
        editor.set_money(pot=scale.text(sum(parts.values())))
    editor.award(parts or dict.fromkeys(winners, 1))
