"""A night's recap, as JSON and as text for the group chat."""

from collections.abc import Iterator
from decimal import Decimal

from tableside.app.history.recap import Notable, Notables, Settled
from tableside.app.loop import Json
from tableside.night.amounts import written
from tableside.night.ledger import settle
from tableside.night.state import Night
from tableside.poker.money import CENTS
from tableside.poker.words import counted, listed

_SUITS = str.maketrans({"s": "♠", "h": "♥", "d": "♦", "c": "♣", "T": "10"})


def highlights_json(found: Notables | None) -> Json | None:
    """Names are as they are spelt now. A pot is in chips in a tournament."""
    if not found:
        return None
    described: Json = {"best_hand": None, "biggest_pot": None}
    if (one := found.best_hand) and (best := one.highlights.best):
        described["best_hand"] = _where(one) | {"name": one.name(best.name), "hand": best.hand, "cards": best.cards}
    if (one := found.biggest_pot) and (pot := one.highlights.pot):
        described["biggest_pot"] = _where(one) | {"names": list(map(one.name, pot.names)), "amount": pot.amount}
    return described


def recap_json(ledger: Json, night: Night, found: Notables, hands: Settled) -> Json:
    described: Json = {**(highlights_json(found) or {}), "worst_beat": None}
    if (one := found.worst_beat) and (beat := one.highlights.beat):
        game, _ = hands[one.played.number]
        street = next(each.name for n, each in enumerate(game.streets) if game.board_by(n) >= beat.dealt)
        when = f"on the {street}" if beat.dealt else "before the flop"
        described["worst_beat"] = _where(one) | {
            "name": one.name(beat.name),
            "chance": beat.chance,
            "exact": beat.exact,
            "when": f"all in {when}" if beat.all_in else when,
            "winners": list(map(one.name, one.highlights.winners)),
        }
    for key, each in vars(found).items():
        if each:
            game, result = hands[each.played.number]
            shown = {each.name(name): result.hands.get(name, ()) for name in each.highlights.showdown}
            described[key] |= {"game": game.title, "board": result.board, "hands": shown}
    recap = ledger | described | {"pot_sign": night.currency if night.kind == "cash" else ""}
    return recap | {"text": "\n".join(_lines(recap, night))}


def _where(hand: Notable) -> Json:
    return {"number": hand.played.number, "nth": hand.played.deal.nth or hand.played.number}


def _lines(recap: Json, night: Night) -> Iterator[str]:
    def cards(codes: list[str]) -> str:
        return " ".join(code.translate(_SUITS) for code in codes)

    yield f"Poker, {recap['date']}: {recap['kind']}" + (
        f", {counted(recap['hands'], 'hand')}" if recap["hands"] else ""
    )
    if recap["called_off"] or not recap["closed"]:
        yield "It was called off." if recap["closed"] else "It is still open."
    yield ""
    for player in recap["players"]:
        net = None if player["net"] is None else CENTS.units(Decimal(player["net"]))
        amount = "" if net is None else f" {'+' * (net > 0)}{night.money(net)}"
        yield f"{player['place']}. {player['name']}{amount}" if player["place"] else f"{player['name']}{amount}"
    if recap["closed"] and recap["settlement"]:
        yield from ("", *settle.as_text(night).splitlines()[1:])
    best, pot, beat = (recap[key] for key in ("best_hand", "biggest_pot", "worst_beat"))
    if best or pot or beat:
        yield ""
    if best:
        yield f"Best hand: {best['name']}, {best['hand']}: {cards(best['cards'])} (hand {best['nth']})"
    if pot:
        size = Decimal(pot["amount"])
        in_words = written(CENTS.units(size), CENTS, recap["pot_sign"]) if recap["pot_sign"] else f"{size:,f}"
        yield f"Biggest pot: {in_words}, to {listed(pot['names'])} (hand {pot['nth']})"
    if beat:
        chance = f"{'' if beat['exact'] else 'about '}{min(round(100 * beat['chance']), 99)}%"
        held, winners = cards(beat["hands"][beat["name"]]), listed(beat["winners"])
        yield f"Worst beat: {beat['name']}'s {held}, {chance} {beat['when']}, lost to {winners} (hand {beat['nth']})"
