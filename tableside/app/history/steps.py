"""A hand step by step, in words and cards."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from tableside.app.loop import Json
from tableside.follow.events import Alert, Ended, Runs, Slot
from tableside.night.amounts import written
from tableside.poker.words import board_name, counted, listed
from tableside.referee.hand.events import (
    Added,
    AllIn,
    Awarded,
    Chopped,
    Confirmed,
    Fixed,
    Grouped,
    Mishap,
    Money,
    Moved,
    MovedOn,
    Named,
    Photographed,
    PlayEvent,
    Recounted,
    StreetDealt,
    TakenOff,
)
from tableside.referee.hand.mishaps import mishaps
from tableside.referee.hand.play import Play

STRUCK_OUT = Moved | Mishap | TakenOff | Money | Runs | Awarded | Chopped  # The steps that a correction may remove.

_MOVES = {
    "fold": "folds",
    "check": "checks",
    "keep": "keeps the card",
    "refuse": "refuses the card",
    "buy-up": "buys the last card up",
    "take-down": "takes the last card down",
    "declare-all-in": "declares all in",
    "muck": "mucks",
    "pass": "acts",
}
_PAYING = {"call": "calls", "bring-in": "brings it in for", "straddle": "straddles for"}
_POSTS = {
    "blind": "a blind",
    "entry": "a blind to come in",
    "kill": "the kill",
    "dead": "a dead blind",
    "table-ante": "the ante for the table",
}
_SAID: dict[type, str] = {
    AllIn: "The players are all in.",
    MovedOn: "The host moved on to the next hand.",
    Chopped: "The blinds chop.",
    Confirmed: "Nobody else shows.",
    Photographed: "A photo is taken.",
    Grouped: "The host says which cards go together.",
}


class HandSteps:
    """`sign` is the currency's, for a hand that was played for money."""

    def __init__(self, play: Play, sign: str) -> None:
        self._play, self._sign = play, sign
        self._kept = {slot.id for slot in play.cards.layout.slots}
        self._taken_off = {event.hand: n for n, event in enumerate(play.events) if isinstance(event, TakenOff)}

    def amount(self, units: int) -> str:
        opened = self._play.opened
        is_tonights = opened.deal and opened.night is not None
        return written(
            units, opened.deal.stakes.scale if opened.deal and is_tonights else opened.prices.scale, self._sign
        )

    def steps(self, times: Sequence[str], late: Sequence[bool]) -> list[Json]:
        """Each event has its time, and whether it came from a correction."""
        events = self._play.events
        told = before = self._play.with_events(())
        steps = [self._step(told, told, list(self._opening(told)), next(iter(times), None))]
        for n, event in enumerate(events):
            after = before.after(event)
            if not (_taps_on(before, after, events[n + 1 : n + 2]) and late[n] == late[n + 1]):
                if lines := [*self.lines(event, told, after), *self.card_lines(told, after, event)]:
                    step = self._step(told if isinstance(event, Moved | Mishap) else after, after, lines, times[n])
                    steps.append(step | {"late": late[n], **self._handle(n, event), **_advice(event, told, after)})
                told = after
            before = after
        return steps

    def lines(self, event: PlayEvent, before: Play, after: Play) -> Iterator[str]:
        """All but the cards."""
        names = {shown.id: shown.name for shown in before.cards.layout.hands}
        match event:
            case Moved():
                note = " The host let it stand." if event.stands else ""
                yield f"{event.player} {self._move(event, before)}.{note}"
            case Mishap():
                label = next((each.label for each in mishaps(before.cards.game) if each.kind == event.kind), event.kind)
                yield f"{label}: {event.player}." if event.player else f"{label}."
            case Recounted():
                yield f"{event.player}'s chips are counted by hand: {self.amount(event.to)}."
            case Runs():
                yield _runs(event, before)
            case Awarded():
                yield f"The host awards the pot to {listed(list(event.parts))}."
            case Alert():
                yield event.message
            case StreetDealt():
                yield f"The {after.cards.game.streets[event.street].name} is dealt."
            case Ended():
                yield "The table is cleared, after a misdeal." if event.misdeal else "The table is cleared."
            case Added():
                yield f"{event.name} has a hand to show."
            case TakenOff():
                yield f"{names.get(event.hand, 'A player')}'s cards are taken off the table."
            case Named() if names.get(event.hand) != event.name:  # The second half of a swap says nothing new.
                yield f"The hand that was taken for {names.get(event.hand, 'another')}'s is {event.name}'s."
            case Money():
                paid = [f"{name} {text}" for name, text in event.scale.texts(event.paid or {}).items()]
                pot = "is left out" if event.pot is None else f"is {event.scale.text(event.pot)}"
                yield f"Paid in: {listed(paid)}." if paid else f"The pot {pot}."
            case _ if type(event) in _SAID:
                yield _SAID[type(event)]

    def card_lines(self, before: Play, after: Play, event: PlayEvent) -> Iterator[str]:
        was = {slot.id: slot.card for _, slots in self._places(before) for slot in slots}
        was |= {slot.id: slot.card for slot in before.cards.layout.board_slots}
        for n, own in enumerate(after.cards.layout.other_boards, 1):
            if new := [str(slot.card) for slot in own if slot.card and was.get(slot.id) != slot.card]:
                yield f"On the {board_name(n)}: {' '.join(new)}"
        for name, slots in self._places(after):
            if new := [str(slot.card) for slot in slots if slot.card and not was.get(slot.id)]:
                yield f"{self._lead(after, name)} {' '.join(new)}"
            for slot in slots:
                if slot.card and was.get(slot.id) not in (None, slot.card):
                    how = "corrected to" if isinstance(event, Fixed) else "now read as"
                    whose = f"{name}'s" if name else "On the board,"
                    yield f"{whose} {was[slot.id]} is {how} {slot.card}."

    def _lead(self, play: Play, name: str) -> str:
        hand = play.cards
        if not name:
            return "The community card:" if hand.game.family.may_share_last_card else "On the board:"
        if hand.game.family.has_rows:
            return f"{name} sets"
        return f"{name} shows" if any(shown.name == name for shown in hand.shown_down) else f"{name} is dealt"

    def _places(self, play: Play) -> list[tuple[str, list[Slot]]]:
        """The board, then each hand. Hole cards that were taken back, or mucked after all, are not told again."""
        layout, game = play.cards.layout, play.cards.game
        places = [("", list(layout.board))]
        for shown in layout.hands:
            dealt_up = game.family.has_up_cards and len(play.events) > self._taken_off.get(shown.id, -1)
            up = {n for n, down in enumerate(game.face_down) if dealt_up and not down}
            kept = self._kept if len(play.events) > self._taken_off.get(shown.id, -1) else ()
            slots = [each if each.id in kept or n in up else Slot(each.id) for n, each in enumerate(shown.slots)]
            places.append((shown.name, slots))
        return places

    def _opening(self, play: Play) -> Iterator[str]:
        deal = self._play.deal
        if not deal or not self._play.cards.situation.dealt_in:
            yield f"{play.cards.game.title} is dealt."
            return
        button = next((name for name, seat in deal.seats.items() if seat == deal.button), "An empty seat")
        yield f"{play.cards.game.title} is dealt to {listed(deal.players)}. {button} has the button."
        if deal.bomb_pot:
            yield f"It is a bomb pot{', with two boards' if deal.boards > 1 else ''}."
        posts = play.action.betting.posts if play.action.betting else ()
        if antes := [post.amount for post in posts if post.kind == "ante"]:
            yield f"The ante is {self.amount(max(antes))}."
        yield from (f"{p.player} posts {_POSTS[p.kind]}: {self.amount(p.amount)}." for p in posts if p.kind in _POSTS)

    def _move(self, moved: Moved, before: Play) -> str:
        if moved.move == "draw":
            return f"draws {counted(moved.amount)}" if moved.amount else "stands pat" if moved.sure else "has the draw"
        if moved.move in _MOVES:
            return _MOVES[moved.move]
        hand, whole = before.action.hand, self._play.action
        if not hand or moved.player not in hand.setup.stacks or not moved.sure or not whole.is_counted:
            raises = "raises" if hand and hand.round.bet else "bets"
            return {"bet": raises, "call": "calls", "bring-in": "brings it in"}.get(moved.move, moved.move)
        seat, now = hand.seat(moved.player), hand.round
        due = {"bet": moved.amount, "call": now.bet, "bring-in": now.bring_in}.get(
            moved.move, moved.amount or 2 * now.bet
        )
        to = min(due, seat.reach)
        verb = _PAYING.get(moved.move) or ("completes to" if now.completing else "raises to" if now.bet else "bets")
        amount = self.amount(to - seat.bet if moved.move == "call" else to)
        return f"{verb} {amount}, all in" if to == seat.reach else f"{verb} {amount}"

    def _handle(self, index: int, event: PlayEvent) -> Json:
        """What a correction needs, to change the step or strike it out."""
        if isinstance(event, Moved):
            deal = self._play.opened.deal
            to = deal.stakes.scale.text(event.amount) if deal and event.amount and event.move != "draw" else ""
            cards = event.amount if event.move == "draw" else 0
            return {"index": index, "move": {"player": event.player, "move": event.move, "to": to, "cards": cards}}
        return {"index": index} if isinstance(event, STRUCK_OUT) else {}

    def _step(self, on: Play, play: Play, lines: list[str], at: str | None) -> Json:
        (_, board), *held = self._places(play)
        hand, betting, cards = play.cards, play.action.betting, dict(held)
        seats = []
        for name in dict.fromkeys((*hand.situation.dealt_in, *cards)):
            seat: Json = {"name": name, "cards": _codes(cards.get(name, [])), "folded": name in hand.situation.folded}
            if betting and name in hand.situation.dealt_in:
                seat |= {key: self.amount(getattr(betting.seat(name), key)) for key in ("stack", "paid")}
            seats.append(seat)
        street = on.cards.street if on.cards.situation.all_in and on is play else on.action.street
        # A board that was tapped in only at the showdown is shown from the street that it was dealt on.
        dealt = self._play.cards.layout.board[: hand.game.board_by(street)]
        board = [slot if slot.card or n >= len(dealt) else dealt[n] for n, slot in enumerate(board)]
        return {
            "at": at,
            "street": "" if hand.game.family.has_rows else hand.game.streets[street].name,
            "lines": lines,
            "board": _codes(board),
            "other_boards": [_codes([*board[: hand.layout.shared], *own]) for own in hand.layout.other_boards],
            "seats": seats,
            "pot": self.amount(betting.pot) if betting else None,
        }


def _runs(runs: Runs, play: Play) -> str:
    game = play.opened.game
    street = next(each.name for n, each in enumerate(game.streets) if game.board_by(n) > runs.shared)
    return f"There are {runs.times} boards, from the {street} on." if runs.times > 1 else "There is one board."


def _codes(slots: Sequence[Slot]) -> list[str | None]:
    return [str(slot.card) if slot.card else None for slot in slots]


def _advice(event: PlayEvent, before: Play, after: Play) -> Json:
    rulings = [asdict(ruling) for ruling in after.action.rulings[len(before.action.rulings) :]]
    alert = {"alert": asdict(event)} if isinstance(event, Alert) else {}
    return alert | ({"rulings": rulings} if rulings else {})


def _taps_on(before: Play, after: Play, following: Sequence[PlayEvent]) -> bool:
    """Cards are tapped in one by one, and told a street or a hand at a time."""
    this, then = after.events[-1], next(iter(following), None)
    if not (isinstance(this, Fixed) and isinstance(then, Fixed)):
        return False
    filled = {slot.id for slot in before.cards.layout.slots if slot.card}
    same_place = this.slot.place == then.slot.place and this.slot != then.slot
    return same_place and not filled & {this.slot, then.slot} and before.cards.street == after.cards.street
