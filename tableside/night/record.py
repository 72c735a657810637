"""The night's record, a line for each event."""

from collections.abc import Callable, Mapping

from tableside.night import events
from tableside.night.amounts import written
from tableside.night.events import NightEvent
from tableside.night.ledger import hands
from tableside.night.ledger.entries import BOX
from tableside.night.seating.renaming import renamed_ending
from tableside.night.state import Night
from tableside.night.tournament.clock import level_number
from tableside.poker.games.standard import standard_games
from tableside.poker.words import listed

KINDS = {"friendly": "friendly game", "cash": "cash game", "tournament": "tournament"}
MODES = {"cards": "cards only", "turns": "turns", "full": "full tracking"}


def describe(event: NightEvent, night: Night) -> str:
    """`night` is as it stood just before the event, or for `Started` just after."""
    line = (
        _about_people(event, night)
        or _about_money(event, night)
        or _about_paying(event, night)
        or _about_play(event, night)
    )
    if isinstance(event, events.Joined | events.BoughtIn | events.Rebought) and event.in_box:
        line = f"{line.removesuffix('.')}, in the box."
    return f"{line} The host let it stand." if getattr(event, "let_stand", False) else line


def _about_people(event: NightEvent, night: Night) -> str:
    match event:
        case events.Replied(name, early):
            return f"{name} replied{'' if early else ', less than 12 hours ahead'}."
        case events.Joined(name, seat, buy_in):
            paid = night.tournament.entry if night.kind == "tournament" else buy_in
            return f"{name} sat down {_place(seat)}{f', for {night.money(paid)}' if paid else ''}."
        case events.Seated(seats, _, drawn):
            places = listed([f"{name} {_place(seat)}" for name, seat in seats.items()])
            return f"{'Seats were drawn' if drawn else 'Now sitting'}: {places}."
        case events.SatOut(name, after_hand):
            return f"{name} sits out after the next hand." if after_hand else f"{name} sat out."
        case events.Renamed(old, new):
            return f"{old}'s name was corrected to {new}."
        case events.HandlesGiven(name):
            return f"{name}'s Venmo and PayPal names were set."
        case events.CameBack(name, entry):
            return f"{name} is back{', and waits for the big blind' if entry == 'wait' else ''}."
        case events.Left(name):
            return f"{name} left."
        case events.KnockedOut(names, tied, by, by_each):
            each = [f"{name} went out{_to(by_each.get(name, by))}" for name in names]
            went = ", and ".join(each) if by_each else f"{listed(names)} went out{_to(by)}"
            return f"{went}{', in a tie' if tied and len(names) > 1 else ''}."
    return ""


def _about_money(event: NightEvent, night: Night) -> str:
    match event:
        case events.BoughtIn(name, amount):
            return f"{name} bought in for {night.money(amount)}."
        case events.CashedOut(name, amount, counts):
            chips = ", ".join(f"{count} {colour}" for colour, count in counts.items() if count)
            did = "was recounted at" if name in night.people and night.people[name].gone else "cashed out"
            return f"{name} {did} {night.money(amount)}{f' ({chips})' if chips else ''}."
        case events.BuyInCorrected(name, _, was, amount, _, in_box):
            how = "" if in_box is None else "in the box" if in_box else "on the tab"
            now = f"corrected to {night.money(amount)}{how and ', '}{how}" if amount != was else how
            return f"{name}'s buy-in of {night.money(was)} was {now}."
        case events.RebuyAsked(name, cents):
            return (
                f"{name} asked to rebuy for {night.money(cents)}."
                if cents is not None
                else f"{name} no longer asks to rebuy."
            )
        case events.SideBetPaid(payer, payee, amount, in_chips):
            how = "in chips" if in_chips else "in the settlement"
            return f"A side bet: {payer} pays {payee} {night.money(amount)}, {how}."
        case events.Counted(stacks):
            return f"Counted: {_each(stacks, night.amount)}."
        case events.GapSettled(shares):
            return f"The gap was settled: {_changes(shares, night.money)}."
        case events.Rebought(name, True):
            return f"{name} took the add-on, for {night.money(night.tournament.add_on)}."
        case events.Rebought(name, by=by):
            return (
                f"{name}{f' went out{_to(by)}, and' if by else ''} rebought for {night.money(night.tournament.entry)}."
            )
        case events.PrizesAgreed(prizes):
            return f"A deal was made: {_each(prizes, night.money)}."
    return ""


def _about_paying(event: NightEvent, night: Night) -> str:
    def who(account: str) -> str:
        return night.accounts.get(account, "Somebody")  # An entry that is undone may outlast its player's.

    match event:
        case events.TransferTicked(payer, payee, cents, paid):
            return f"{payer} has {'paid' if paid else 'not paid'} {payee} {night.money(cents)}."
        case events.Paid(payer, payee, cents, True):
            return f"{who(payer)} will pay {who(payee)} {night.money(cents)} on the next night."
        case events.Paid(payer, payee, cents):
            return f"{who(payer)} has paid {'the box' if payee == BOX else who(payee)} {night.money(cents)}."
        case events.CostShared(what, payer, cents, among):
            return f"{who(payer)} paid {night.money(cents)} for {what}, shared by {listed(list(map(who, among)))}."
        case events.DebtBrought(payer, payee, cents, currency, date):
            waits = "" if currency == night.currency else " It waits for a night in that currency."
            return f"{payer} owes {payee} {written(cents, sign=currency)} from {date}.{waits}"
    return ""


def _about_play(event: NightEvent, night: Night) -> str:
    match event:
        case events.Started(kind=kind, mode=mode):
            return f"A {KINDS[kind]} began, in {MODES[mode]}."
        case events.TermsChanged(None, None, choice):
            return f"Dealer's choice is {'on' if choice else 'off'}."
        case events.TermsChanged(cash):
            return f"The {'stakes' if cash else 'schedule or payouts'} changed."
        case events.ModeChanged(mode):
            return f"The mode is now {MODES[mode]}."
        case events.GamePicked(game, limit, doubled):
            title = next((known.title for known in standard_games() if known.name == game), game)
            return f"The game is now {title}, {limit}{', at the higher limit' if doubled else ''}."
        case events.ClockSet(row, left_ms, running):
            levels = night.tournament.levels
            where = "a break" if levels[row].is_break else f"level {level_number(levels, row)}"
            left = f"{left_ms // 60_000}:{left_ms // 1000 % 60:02}"
            return f"The clock {'ran' if running else 'was paused'} in {where}, with {left} left."
        case events.ButtonMoved(seat):
            return f"The button went to {night.ready.get(seat, f'seat {seat + 1}')}."
        case events.BombPotCalled(boards):
            what = "a bomb pot with two boards" if boards > 1 else "a bomb pot" if boards else "no bomb pot"
            return f"The next hand is {what}."
        case events.HandBegan(number, deal):
            return f"Hand {deal.nth or number} began."
        case events.HandEnded():
            return _ended(event, night)
        case events.HandReopened(number):
            return f"The end of hand {night.nth(number)} was taken back."
        case events.HandWithdrawn(number):
            return f"Hand {night.nth(number)} was taken back."
        case events.Closed(called_off=True):
            return "The night was called off."
    return "The night was closed."


def is_correction(event: NightEvent, night: Night) -> bool:
    """`night` is as it stood just before the event."""
    return isinstance(event, events.HandEnded) and not (night.in_hand and night.hands[-1].number == event.number)


def _ended(event: events.HandEnded, night: Night) -> str:
    if not is_correction(event, night):
        changes = "a misdeal" if event.void else _changes(event.nets, night.amount)
        return f"Hand {night.nth(event.number)} ended{f': {changes}' if changes else ''}."
    hand = next(hand for hand in night.hands if hand.number == event.number)
    old, new = hand.ending.nets if hand.ending else {}, renamed_ending(event, hand.renamed).nets
    moved = {name: new.get(name, 0) - old.get(name, 0) for name in {**old, **new}}
    if night.kind == "tournament":  # It has no bank to carry what a stack cannot.
        moved = hands.stacks_moved(night, hands.end(night, event))
    line = f"Hand {night.nth(event.number)} was corrected: {_changes(moved, night.amount) or 'no chips moved'}."
    shown = [_shown_by_counts(each) for each in (night, hands.end(night, event))]
    return line if shown[0] == shown[1] else f"{line} What the counts already showed is not added again."


def _shown_by_counts(night: Night) -> list[int]:
    return [count.shown for player in night.people.values() for count in player.counts]


def _to(by: tuple[str, ...]) -> str:
    return f" to {listed(by)}" if by else ""


def _place(seat: int | None) -> str:
    return "at the second table" if seat is None else f"in seat {seat + 1}"


def _each(amounts: Mapping[str, int], write: Callable[[int], str]) -> str:
    return listed([f"{name} {write(amount)}" for name, amount in amounts.items()])


def _changes(amounts: Mapping[str, int], write: Callable[[int], str]) -> str:
    changed = {name: amount for name, amount in amounts.items() if amount}
    return _each(changed, lambda amount: f"+{write(amount)}" if amount > 0 else write(amount))
