"""What the table is asked where the camera and the record differ. A prompt blocks nothing, and is no alert."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tableside.night.events import ButtonMoved, CameBack, NightEvent, SatOut
from tableside.poker.engine.betting import legal_bets
from tableside.poker.engine.events import Condition
from tableside.poker.errors import Impossible
from tableside.poker.order import from_the_left_of
from tableside.poker.words import listed
from tableside.referee.hand.events import Confirmed, Moved, MovedOn, MoveName
from tableside.referee.hand.play import Play
from tableside.referee.hand.seating import seats_dealt

if TYPE_CHECKING:
    from tableside.referee.table.table import Table

Deed = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Prompt:
    id: str  # It changes with the choices, so that a late tap picks nothing else.
    kind: str
    text: str
    player: str  # Who may answer it, besides the host.
    choices: tuple[str, ...]


class Asked(NamedTuple):
    prompt: Prompt
    deeds: tuple[Deed, ...]  # One for each choice.
    bet: Moved | None = None  # The move whose amount may be typed instead.


def asked(table: "Table") -> Iterator[Asked]:
    play = table.play
    yield from _changed(table)
    if not play.action.is_void and not play.action.is_skipped:
        yield from _the_seats(table)
        yield from _the_deal(table)
        yield from _amounts(table)
        yield from _the_pot(table)
        yield from _behind(table)
        yield from _unsettled(table)
    yield from _left_unsettled(table)


def _ask(kind: str, text: str, choices: dict[str, Deed], bet: Moved | None = None, subject: object = "") -> Asked:
    key = "|".join([kind, str(subject), text, *choices])
    return Asked(Prompt(key, kind, text, bet.player if bet else "", tuple(choices)), tuple(choices.values()), bet)


def _winners(play: Play) -> str:
    verdict = play.verdict
    ahead = [name for name, points in verdict.score.points.items() if points > 0] if verdict.score else []
    return listed(list(verdict.result.shares) if verdict.result else ahead or ["nobody"])


def _changed(table: "Table") -> Iterator[Asked]:
    revised, play = table.camera.second_thoughts, table.play
    if revised is None:
        return
    if not revised.verdict.result:
        now = "The camera has seen more since, and would name no winner yet."
    elif _winners(revised) != _winners(play):
        now = f"The camera has seen more since, and would give this hand to {_winners(revised)}."
    elif revised.nets != play.nets and play.action.is_tracked:
        now = "The camera has seen more since, and would give other amounts."
    else:
        return
    choices: dict[str, Deed] = {
        "Change it": partial(table.state.change, revised),
        "Keep the result": table.camera.drop_second_thoughts,
    }
    yield _ask("changed", f"{now} Change the result?", choices)


def _the_seats(table: "Table") -> Iterator[Asked]:
    """With no marks, where the deal has not named the seats. A button that is a seat out would misname them all."""
    play, log, seen = table.play, table.night.log, table.play.action.seen
    deal, is_dealt = play.opened.deal, seen.dealt_in and table.camera.knows_button
    if not (deal and log and play.opened.night == log.number and is_dealt) or seats_dealt(play.opened, seen):
        return
    players, choices = [name for name in deal.players if name in log.night.ready.values()], dict[str, Deed]()
    if len(players) == len(seen.dealt_in):
        for name in players:
            names = dict(zip(seen.dealt_in, from_the_left_of(name, players), strict=True))
            choices[name] = partial(table.camera.name_seats, names)
        yield _ask("button", "Who has the button?", choices)
    elif len(players) > len(seen.dealt_in) > 1 and log.night.kind != "tournament":
        choices = {name: partial(table.mend_the_record, SatOut(name)) for name in players}
        yield _ask("player-dealt-out", f"Cards went to {len(seen.dealt_in)} seats. Who is sitting out?", choices)


def _the_deal(table: "Table") -> Iterator[Asked]:
    play, log = table.play, table.night.log
    deal, players = play.opened.deal, seats_dealt(play.opened, play.action.seen)
    if not (deal and log and play.opened.night == log.number and play.action.doubts_the_deal) or play.is_over:
        return
    night, edit = log.night, table.edit

    def choices(yes: NightEvent | None, condition: Condition) -> dict[str, Deed]:
        agreed = {"Yes": partial(table.mend_the_record, yes)} if yes else {}
        return {**agreed, "No, it is a misdeal": partial(edit.mishap, condition.value), "Play on": edit.dismiss}

    for name in (name for name in deal.players if name not in players and name in night.ready.values()):
        if night.kind == "tournament":  # Where everybody is dealt in, even when away.
            yield _ask("player-dealt-out", f"Does {name} have cards?", choices(None, Condition.PLAYER_DEALT_OUT))
        else:
            yield _ask("player-dealt-out", f"Is {name} sitting out?", choices(SatOut(name), Condition.PLAYER_DEALT_OUT))
    for name in (name for name in players if name not in deal.players):
        if name not in night.seats:
            text = "Cards went to a seat that nobody has. Has somebody joined?"
            yield _ask("empty-seat-dealt", text, choices(None, Condition.EMPTY_SEAT_DEALT), subject=name)
        elif night.people[name].away or play.mode == "full":
            yield _ask("empty-seat-dealt", f"Is {name} back in?", choices(CameBack(name), Condition.EMPTY_SEAT_DEALT))
    if play.mode == "full" and set(players) == set(deal.players):
        moved = choices(ButtonMoved(deal.seats[players[-1]]), Condition.BUTTON_OUT_OF_POSITION)
        yield _ask("button", f"Does {players[-1]} have the button?", moved)


def _amounts(table: "Table") -> Iterator[Asked]:
    action = table.play.action
    if not action.betting or not action.engine or action.is_over:
        return
    for n, move in enumerate(action.played):
        if not isinstance(move, Moved) or move.sure:
            continue
        # Until the round is over, a doubtful call may yet be cleared up, and any bet may yet matter.
        is_open = move.street >= table.play.cards.street and not (action.verdict.result or action.cards.ended)
        if not (move.move == "bet" if is_open else any(move is each for each in action.guesses)):
            continue
        hand = action.engine.after(action.played[:n])
        seat, bet = hand.seat(move.player), hand.round.bet
        totals: list[int] = []
        if (legal := legal_bets(hand, seat)) and move.by != "implied":
            pot, chip = hand.pot + bet - seat.bet, hand.stakes.chip
            likely = [*_near_the_count(table.play, move), bet + pot // 2 // chip * chip, bet + pot, seat.reach]
            totals = [to for to in [seat.reach] * action.seen.all_in + likely if legal.nearest(to) == to]
        labels = {to: f"All in: {hand.money(to)}" if to == seat.reach else hand.money(to) for to in totals}
        if (called := min(bet, seat.reach)) > seat.bet:
            call = {called: f"Called {hand.money(called)}"}
            labels = labels | call if move.move == "bet" else call | labels
        deeds: dict[str, Deed] = {label: partial(table.edit.recount, move, to) for to, label in labels.items()}
        if move.move == "bring-in":
            deeds["Brought it in"] = partial(table.edit.amend, move, "bring-in")
        if move.by == "implied":
            deeds["Folded"] = partial(table.edit.amend, move, "fold")
        what = "put in" if move.move != "bet" else "raise to" if bet else "bet"
        street = hand.street.name if hand.street_index != action.street else ""
        text = f"How much did {move.player} {what}{street and f' ({street})'}?"
        yield _ask("amount", text, deeds, move, n)


def _the_pot(table: "Table") -> Iterator[Asked]:
    action, hand = table.play.action, table.play.action.betting
    if hand and action.verdict.status == "final" and not action.guesses and action.needs_pot_agreed:
        paid = listed([f"{seat.name} {hand.money(seat.paid)}" for seat in hand.seats if seat.paid])
        text = f"Is the pot {hand.money(hand.pot)}? Paid in: {paid}. If not, undo back to the wrong move."
        yield _ask("pot", text, {"Yes": table.edit.agree_the_pot, "Skip this hand": table.skip_hand})


def _near_the_count(play: Play, move: Moved) -> list[int]:
    """The guess, and then a chip more or fewer of each colour that was seen."""
    prices = play.action.prices
    seen = (m for m in play.action.seen.moves if (m.player, m.street, m.kind) == (move.player, move.street, "chips"))
    chips = min((m.chips for m in seen), key=lambda chips: abs(prices.worth(chips) - move.amount), default=())
    values = [prices.worth([(colour, 1)]) for colour, _ in sorted(chips, key=lambda each: -each[1])]
    near = (move.amount + more * value for more in (1, -1, 2) for value in values[:2])
    return list(dict.fromkeys([move.amount, *near]))[:5]


def _behind(table: "Table") -> Iterator[Asked]:
    play, hand = table.play, table.play.action.betting
    if not hand or hand.phase != "betting" or play.is_over or play.action.doubts_the_deal:
        return
    ahead, seen = play.action.seen.street - hand.street_index, play.action.seen
    if ahead <= 0 and not (seen.layouts[0].hands and play.cards.shown_down[1:]):
        return
    # After the ruling, the street that came too soon lies there until it is taken back.
    if any(ruling.rule == "premature-card" and ruling.until >= hand.street_index for ruling in hand.rulings):
        return
    choices: dict[str, Deed] = {"Yes": partial(_all_call, table)}
    if ahead == 1:
        name = hand.game.streets[hand.street_index + 1].name
        choices[f"No, the {name} came too soon"] = partial(table.edit.mishap, "premature-card")
    yield _ask(
        "premature-card", f"Did everyone {'call' if hand.round.bet else 'check'}?", choices, subject=hand.street_index
    )


def _all_call(table: "Table") -> None:
    """On this street, but for those whom the camera saw fold on it."""
    street = table.play.action.street
    while (hand := table.play.action.betting) and hand.phase == "betting" and hand.street_index == street:
        name = hand.round.queue[0]
        folds = any((m.player, m.street, m.kind) == (name, street, "fold") for m in table.play.action.seen.moves)
        matching: MoveName = (
            "bring-in" if hand.round.bring_in else "call" if hand.round.bet > hand.seat(name).bet else "check"
        )
        table.edit.enter(name, "fold" if folds and name in table.play.action.seen_folds else matching)


def _unsettled(table: "Table") -> Iterator[Asked]:
    play, verdict, edit = table.play, table.play.verdict, table.edit
    if verdict.status == "leading" and (verdict.waits or play.cards.ended):
        yield _ask("unsettled", f"{verdict.waits} Did {_winners(play)} win?".strip(), {"Yes": edit.confirm})
    elif play.cards.ended and play.mode == "full" and verdict.status == "playing":
        text = "The table was cleared before this hand was settled. Enter the rest of it, or skip it."
        yield _ask("unsettled", text, {"Skip this hand": table.skip_hand})
    elif _needs_a_winner(play) and verdict.status == "void":
        yield _ask(
            "unsettled", "Who won?", {name: partial(edit.award, {name: 1}) for name in play.cards.situation.live}
        )


def _needs_a_winner(play: Play) -> bool:
    """The camera followed it to its end, it has none, and the host did not choose to leave it."""
    cards, is_open = play.cards, play.verdict.status != "final" and not play.action.is_void
    was_played = (cards.seen.dealt_in and cards.game.family.has_betting) or play.verdict.status in ("asking", "leading")
    return bool(is_open and cards.ended and cards.source == "camera" and was_played and MovedOn() not in play.events)


def _left_unsettled(table: "Table") -> Iterator[Asked]:
    """A question that the next deal has taken off the screens."""
    state = table.state
    last = state.recent[-1] if state.recent else None
    if not last or not last.replays or last.play.opened.night != table.play.opened.night:
        return
    before = last.play
    if before.number == state.excused or not _needs_a_winner(before):
        return
    choices: dict[str, Deed] = {}
    if before.verdict.status == "leading":
        choices[f"{_winners(before)} won it"] = partial(state.correct, before, before.after(Confirmed()), None)
    choices["Leave it"] = partial(setattr, state, "excused", before.number)
    text = f"Hand {before.opened.number_in_night} has no winner. It can be settled in History."
    yield _ask("unsettled", text, choices)


def answer(table: "Table", prompt: str, choice: int | None, to: int | None) -> None:
    found = next((each for each in asked(table) if each.prompt.id == prompt), None)
    if not found:
        raise Impossible("That has been answered, or the table has moved on.")
    if to is not None and found.bet and choice is None:
        table.edit.recount(found.bet, to)
    elif choice is not None and to is None and 0 <= choice < len(found.deeds):
        found.deeds[choice]()
    else:
        raise Impossible(f"Pick one of the choices{', or give an amount' if found.bet else ''}.")
