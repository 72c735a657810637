"""Starting, running and closing the night."""

from collections.abc import Mapping, Sequence
from hashlib import blake2s

from tableside.app.errors import NeedsPin, NotAllowed, NotFound, Repeated, Stale
from tableside.app.inputs import HOST, Caller
from tableside.app.loop import Snapshot, TableLoop
from tableside.app.night import actions, changes, paying
from tableside.app.night.clock import TournamentClock
from tableside.app.night.terms import amount
from tableside.night import fold
from tableside.night.amounts import typed_count
from tableside.night.events import ClockSet, Closed, HandEnded
from tableside.night.state import Night
from tableside.night.terms import Cash, Level, Tournament
from tableside.night.tournament import prizes, schedule
from tableside.poker.errors import Impossible
from tableside.poker.money import WHOLE
from tableside.referee.table.journal import Entry, night_entries
from tableside.referee.table.night_log import REFUSED, Done, NightLog
from tableside.referee.table.table import Table

_NO_NIGHT = "No night has been started."


class Tonight:
    def __init__(self, loop: TableLoop) -> None:
        self._loop, self._clock = loop, TournamentClock()
        self._done: set[Done] = set()
        loop.on_load(self._load)
        loop.each_second(self._clock.tick)

    def perform(self, action: actions.Action, who: Caller = HOST) -> Snapshot:
        def work(table: Table) -> None:
            before = table.night.log
            _check_caller(action, who, before)
            if isinstance(action, actions.Tick) and before and action.night not in (None, before.number):
                return self._tick_earlier(action)
            if (done := _as_done(action)) in self._done:
                raise Repeated
            _check_seen(action, before)
            with self._clock.kept_right(table, action.index if isinstance(action, actions.Undo) else None):
                _perform(action, table, who)
            if done and (after := table.night.log) and _place(after) != _place(before):
                self._done.add(done)
                self._loop.write(Entry("request", after.number, done))
            return None

        return self._loop.change(work)

    def log(self) -> NightLog:
        if not (log := self._loop.ask(lambda table: table.night.log)):
            raise NotFound(_NO_NIGHT)
        return log

    def clock(self) -> tuple[Night, ClockSet]:
        log, now = self._loop.ask(lambda table: (table.night.log, self._clock.read(table)))
        if not log or not now:
            raise NotFound("No tournament is being played.")
        return log.night, now

    def usual_terms(self) -> tuple[Cash, Tournament]:
        log = self._loop.ask(lambda table: table.night.log)
        return changes.usual_terms(log.night if log else None)

    def prize_deals(self, typed: Mapping[str, str]) -> dict[str, Mapping[str, int]]:
        """The prizes split by chips and by ICM, given the stack of each player who is left."""
        night = self.log().night
        if night.kind != "tournament":
            raise Impossible("A deal is made only in a tournament.")
        stacks = {each.name: amount(f"{each.name}'s stack", typed.get(each.name, ""), WHOLE) for each in night.present}
        return {"chips": prizes.by_chips(stacks, night.prizes), "icm": prizes.by_icm(stacks, night.prizes)}

    def _load(self, table: Table) -> None:
        self._clock.pause_on_load(table)
        with self._loop.store.reading() as log:
            self._done = {row.event for row in log.rows("request", table.night.log.number if table.night.log else 0)}

    def _tick_earlier(self, action: actions.Tick) -> None:
        self._loop.check_saved()
        with self._loop.store.reading() as log:
            if not (before := log.night_log(action.night or 0)):
                raise NotFound(f"There is no night {action.night}.")
        if before.refused:
            raise Impossible(REFUSED)
        if action.carried:
            raise Impossible("A later night has begun, so what this one carries over can no longer change.")
        for entry in night_entries(before, paying.ticked(action, before)):
            self._loop.write(entry)


def blind_schedule(chips: Sequence[str], *, stack: str, players: str, hours: str, antes: bool) -> Sequence[Level]:
    """All as typed."""
    values = [amount("A chip", text, WHOLE) for text in chips if text.strip()]
    if not values or not min(values):
        raise Impossible("Give the chips their values first.")
    return schedule.generate(
        min(values),
        stack=amount("The starting stack", stack, WHOLE),
        players=typed_count(players, "The number of players"),
        minutes=amount("The hours", hours) * 60 // 100,
        antes=antes,
    )


def _place(night_log: NightLog | None) -> tuple[int | None, int]:
    return (night_log.number, night_log.step) if night_log else (None, 0)


def _as_done(action: actions.Action) -> Done | None:
    """The same for a second tap on the same button, since both name the step that they were made at."""
    if getattr(action, "step", None) is None:
        return None
    asked = action.model_dump_json(exclude={"let_stand", "stacks_seen"})
    return Done(blake2s(asked.encode(), digest_size=12).hexdigest())


def _check_caller(action: actions.Action, who: Caller, night_log: NightLog | None) -> None:
    if who.host:
        return
    if isinstance(action, actions.OnStep) or not night_log:
        raise NeedsPin
    if isinstance(action, actions.Pick):
        if who.player != night_log.night.chooser:
            raise NotAllowed("It is not your turn to pick the game.")
    elif isinstance(action, actions.Tick):
        if action.carried or action.night not in (None, night_log.number):
            raise NotAllowed("Only the host may carry a debt over, or tick an earlier night's.")
        if who.player not in (action.payer, action.payee):
            raise NotAllowed("Only the two players, or the host, may tick a transfer.")
    elif who.player != night_log.night.spelt(action.name):
        raise NotAllowed("A player may act only for their own seat.")


def _check_seen(action: actions.Action, night_log: NightLog | None) -> None:
    if isinstance(action, actions.OnStep):
        if (action.night, action.step) != _place(night_log):
            raise Stale("The night changed just then, so nothing was done. Look again.")
        if night_log:
            _check_stacks(action.stacks_seen, night_log.night)


def _check_stacks(seen: Mapping[str, str], night: Night) -> None:
    for name, typed in seen.items():
        chips = night.stack_of(night.player(name))
        if chips != amount(f"{name}'s stack", typed, night.scale):
            now = "is no longer known" if chips is None else f"is now {night.amount(chips)}"
            raise Stale(f"{name}'s stack {now}, so nothing was saved. Look again.")


def _perform(action: actions.Action, table: Table, who: Caller) -> None:
    night = table.night.log.night if table.night.log else None
    if isinstance(action, actions.Start):
        started, joins = changes.opening(action, night, table.state.games)
        fold.replay(started, joins)  # so that one bad name starts nothing
        if night and night.kind == "friendly" and not night.closed:
            _close(table, night, Closed())
        table.night.start(started)
        table.night.record(*joins)
    elif not night or not table.night.log:
        raise Impossible(_NO_NIGHT)
    elif isinstance(action, actions.Undo):
        table.night.strike(action.index)
    elif isinstance(action, actions.Close):
        _close(table, night, Closed(action.call_off))
    elif isinstance(action, actions.Tick):
        table.state.keep_night(paying.ticked(action, table.night.log))
    else:
        table.night.record(*changes.events_for(action, night, table.play, table.state.games, by_host=who.host))


def _close(table: Table, night: Night, closed: Closed) -> None:
    """Cards left on the felt are no reason to stay open, unless there are chips on them."""
    if night.in_hand and night.mode != "full":
        fold.apply(fold.apply(night, HandEnded(night.hands[-1].number)), closed)
        table.next_hand()
    table.night.record(closed)
