"""The recap of a 300-hand night, just after a start: `python -m benchmarks.recap`."""

import random
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tableside.night.events import CashedOut, Closed
from tableside.poker.games.standard import find_game
from tableside.referee.table.table import Table
from tableside.store.folder import Store
from tests.referee.nights import legal_step, seat, stacks
from tests.support.rig import Guest, Rig

HANDS = 300
MOST_MS = 300
STARTS = 3


def play(folder: Path) -> None:
    """In full tracking, in every game, with showdowns and all-ins."""
    store, entries, rng = Store(folder), [], random.Random(1)
    table = seat(Table(find_game("holdem"), journal=entries.append), (2000,) * 6)
    while table.play.number < HANDS or not table.play.is_over:
        legal_step(rng, table)
    table.night.record(*(CashedOut(name, chips) for name, chips in stacks(table).items()), Closed())
    store.save(entries)
    store.close()


def timed(folder: Path) -> float:
    """The median CPU milliseconds of the first request after a start."""
    times = []
    for _ in range(STARTS):
        with closing(Rig(folder=folder)) as rig:
            client, began = Guest(rig).client, time.process_time()
            recap = client.get("/api/history/nights/1/recap").json
            times.append(1000 * (time.process_time() - began))
            assert recap["hands"] == HANDS and all(recap[key] for key in ("best_hand", "biggest_pot", "worst_beat"))
    return statistics.median(times)


def main() -> None:
    with TemporaryDirectory() as scratch:
        play(folder := Path(scratch))
        latest = timed(folder)
        with closing(Rig(folder=folder)) as rig:
            rig.night("Ann", "Bo")
        earlier = timed(folder)
    print(f"The latest night: {latest:.0f} ms of CPU. An earlier one: {earlier:.0f} ms ({earlier / latest:.1f}×).")
    if max(latest, earlier) >= MOST_MS:
        raise SystemExit(f"That is over {MOST_MS} ms.")


if __name__ == "__main__":
    main()
