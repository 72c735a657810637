"""What the panel's buttons do, and what its lights show."""

from tableside.poker.engine import events
from tableside.poker.errors import Impossible
from tableside.referee.bets.overruling import seen_move
from tableside.referee.hand.events import MoveName
from tableside.referee.table.opening import next_button
from tableside.referee.table.table import Table
from tableside.signals import Lights, Press


def press(table: Table, pressed: Press) -> None:
    """Raises, with nothing changed, for a press that means nothing just now."""
    match pressed.control:
        case "seat":
            _seat(table, pressed)
        case "bet":
            _bet(table)
        case "undo":
            table.undo()
        case "dealer":
            _dealer(table, held=pressed.held)
        case "misdeal":
            if not pressed.held:
                raise Impossible("Hold the misdeal button to call one.")
            table.edit.mishap("misdeal")


def lights(table: Table) -> Lights:
    play, verdict = table.play, table.play.verdict
    deal, is_cleared = play.deal, play.cards.ended and play.is_over
    alert = table.state.is_alerting or verdict.status == "asking" or not all(map(play.action.is_done, verdict.alerts))
    if not deal:
        return Lights(alert=alert)
    winners = list(verdict.result.shares) if verdict.result else []
    winners += [name for name, points in verdict.score.points.items() if points > 0] if verdict.score else []
    lit = frozenset(deal.seats[name] for name in winners if name in deal.seats and verdict.status == "final")
    if is_cleared:
        upcoming = table.upcoming
        return Lights(upcoming.button if upcoming else next_button(play), alert=alert)
    to_act = deal.seats.get(play.action.to_act[0]) if len(play.action.to_act) == 1 else None
    return Lights(deal.button, to_act, lit, alert)


def _seat(table: Table, pressed: Press) -> None:
    play = table.play
    if not play.deal or (play.mode == "cards" and not play.cards.seen.dealt_in):
        raise Impossible("Seat buttons work in turns mode, in full tracking, and once the camera has seen a deal.")
    player = next((name for name, seat in play.deal.seats.items() if seat == pressed.seat), None)
    if player is None:
        raise Impossible("Nobody is dealt in at that seat.")
    seen = None if pressed.held else seen_move(play, player)
    if seen and not seen.gives_up:
        if seen.sure:  # The camera had it first, and a tap cannot say how much a guess was.
            table.edit.move(player, seen.move, seen.amount)
    elif seen and seen is play.action.moves[-1]:
        table.edit.amend(seen, "call" if play.action.betting else "pass")
    elif not (play.action.turn and play.action.turn.kind == "discard"):
        table.edit.move(player, _move(table, held=pressed.held))
    elif pressed.held or cards_to_draw(table):
        table.edit.move(player, "draw", 0 if pressed.held else cards_to_draw(table))
    else:
        raise Impossible("Press Bet once for each card to draw, and then tap the seat. Or hold the seat to stand pat.")


def cards_to_draw(table: Table) -> int:
    step, cards = table.state.drawing
    return cards if step == table.state.step else 0


def _move(table: Table, *, held: bool) -> MoveName:
    turn = table.play.action.turn
    if not turn:
        return "fold" if held else "pass"
    if turn.kind == "bet":
        matching: MoveName = "bring-in" if events.BringIn in turn.actions else "call" if turn.to_call else "check"
        return "fold" if held else matching
    choices: dict[str, tuple[MoveName, MoveName]] = {"offer": ("keep", "refuse"), "buy-up": ("take-down", "buy-up")}
    if turn.kind in choices:
        tapped, held_down = choices[turn.kind]
        return held_down if held else tapped
    if turn.kind == "show" and held:
        return "muck"
    raise Impossible("Turn the cards up, or hold to muck.")


def _bet(table: Table) -> None:
    turn, players = table.play.action.turn, table.play.action.to_act
    if table.play.mode == "turns" and len(players) == 1:
        return table.edit.move(players[0], "pass")
    if turn and turn.kind == "discard":
        table.state.drawing = table.state.step, cards_to_draw(table) % turn.down + 1
        return None
    if not turn or not turn.bets:
        raise Impossible("Nobody can bet just now." if table.play.mode == "full" else "No betting is tracked.")
    if len(players) > 1:
        raise Impossible("Until the up cards are known, the first bet has to come from a phone.")
    assert table.play.action.betting
    if not table.play.action.betting.stakes.is_limited and turn.bets.least < turn.bets.most:
        raise Impossible(f"{players[0]} is betting. Enter the amount on a phone.")
    return table.edit.move(players[0], "bet", turn.bets.least)


def _dealer(table: Table, *, held: bool) -> None:
    """One button for whatever the dealer does next."""
    play = table.play
    if play.is_over:
        table.next_hand()
    elif play.verdict.status == "leading":
        table.edit.confirm()
    elif not play.events:
        table.move_button()
    elif play.mode == "turns" and play.action.street + 1 < len(play.opened.game.streets):
        table.edit.deal_street()
    elif play.mode == "full" or table.camera.is_following:
        raise Impossible("The hand is still in play.")
    elif play.mode == "turns" and not held:
        raise Impossible("It is the showdown. Tap in the cards, or hold Dealer to go on with no winner named.")
    else:
        table.next_hand()
