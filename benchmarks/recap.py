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
STARTS = 5


def play(folder: Path) -> None:
    """In full tracking, in every game, with showdowns and all-ins."""
    store, entries, rng = Store(folder), [], random.Random(1)
    table = seat(Table(find_game("holdem"), journal=entries.append), (2000,) * 6)
    while table.play.number < HANDS or not table.play.is_over:
        legal_step(rng, table)
    table.night.record(*(CashedOut(name, chips) for name, chips in stacks(table).items()), Closed())
    store.save(entries)
    store.close()


def main() -> None:
    times = {"api/history/nights/1/recap": [], "api/history/nights/1": []}
    with TemporaryDirectory() as scratch:
        play(Path(scratch))
        for _ in range(STARTS):
            with closing(Rig(folder=Path(scratch))) as rig:
                client = Guest(rig).client
                for path, taken in times.items():
                    began = time.thread_time()
                    answer = client.get(f"/{path}").json
                    taken.append(1000 * (time.thread_time() - began))
                    assert answer["hands"] == HANDS
                    assert "text" not in answer or all(
                        answer[key] for key in ("best_hand", "biggest_pot", "worst_beat")
                    )
    recap, page = map(statistics.median, times.values())
    slowest = max(times["api/history/nights/1/recap"])
    print(
        f"The recap: {recap:.0f} ms of CPU, and at most {slowest:.0f}: {recap / page:.1f} times the night's own page."
    )
    if recap >= MOST_MS:
        raise SystemExit(f"That is over {MOST_MS} ms.")


if __name__ == "__main__":
    main()
