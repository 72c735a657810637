import random
import sqlite3
from contextlib import closing

import pytest

from tableside.errors import TablesideError
from tableside.server.table.view import describe
from tableside.store import schema
from tableside.store.backups import KEPT_BACKUPS, backups
from tableside.store.files import DATABASE
from tableside.store.folder import Store, check_folder
from tests.follow.scenes import MARKED, Felt
from tests.referee.nights import legal_step, seat, stacks, stray_step
from tests.support.kept import Kept


def seen(table):
    return describe(table) | {"step": None, "lights": None}, table.night.log


@pytest.mark.parametrize("seed", range(3))
def test_a_table_read_back_is_the_table_that_was_saved(tmp_path, seed):
    rng = random.Random(seed)
    with Kept(tmp_path) as kept:
        seat(kept.table, (2000, 600, 900))
        kept.save()
        before = seen(kept.table)
    for _ in range(8):
        with Kept(tmp_path) as kept:
            assert seen(kept.table) == before
            for _ in range(rng.randint(1, 30)):
                (stray_step if rng.random() < 0.25 else legal_step)(rng, kept.table)
                kept.save()
            before = seen(kept.table)


def test_what_the_camera_saw_and_the_marks_are_read_back(tmp_path):
    felt = Felt()
    with Kept(tmp_path) as kept:
        felt.table = kept.table
        felt.table.state.mark(MARKED)
        felt.deal()
        felt.street("5d 7c 8s", "Qh", "2c")
        felt.show(Ann="6h/9h 4s", Bo="Qs Qd")
        kept.save()
    with Kept(tmp_path) as again:
        assert again.table.play.verdict.questions
        assert (again.table.play, again.table.state.marks) == (kept.table.play, MARKED)


def test_it_is_versioned_and_synced_in_full(tmp_path):
    with closing(schema.connect(tmp_path / DATABASE)) as database:
        pragmas = ("journal_mode", "synchronous", "user_version")
        assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 2, 3]


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    with closing(schema.connect(tmp_path / DATABASE)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / DATABASE).read_bytes()
    with pytest.raises(TablesideError, match="newer tableside"):
        Store(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == before


def test_a_migration_runs_once_and_one_that_fails_changes_nothing(tmp_path, monkeypatch):
    with Kept(tmp_path) as kept:
        kept.play_hands(2)
    first = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", (*first, "DELETE FROM events; SELECT nothing_of_the_kind;"))
    with pytest.raises(TablesideError, match="cannot be opened"):
        Store(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", (*first, "CREATE TABLE later (x);"))
    for _ in range(2):
        with Kept(tmp_path) as kept:
            assert kept.table.play.number == 3


def test_two_servers_cannot_share_a_folder(tmp_path):
    with Kept(tmp_path), pytest.raises(TablesideError, match="Another tableside"):
        Store(tmp_path)


def scribble(path, start, length):
    data = bytearray(path.read_bytes())
    data[start : start + length] = random.Random(0).randbytes(length)
    path.write_bytes(data)


DAMAGE = {
    "header": lambda path: scribble(path, 0, 100),
    "middle": lambda path: scribble(path, 4096 * 5, 4096 * 2),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "emptied": lambda path: path.write_bytes(b""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_untouched_and_play_comes_back_from_the_backup(tmp_path, damage):
    with Kept(tmp_path) as kept:
        kept.play_hands(20).store.back_up()
    DAMAGE[damage](tmp_path / DATABASE)
    damaged = (tmp_path / DATABASE).read_bytes()
    with Kept(tmp_path) as kept:
        (aside,) = tmp_path.glob("damaged-*.db")
        assert aside.read_bytes() == damaged
        assert aside.name in kept.store.problem
        assert (kept.table.play.number, sum(stacks(kept.table).values())) == (21, 4000)
        kept.play_hands(1)
    assert check_folder(tmp_path) == 22


def test_what_can_be_read_after_the_backup_is_recovered_too_in_whole_actions(tmp_path):
    with Kept(tmp_path) as kept:
        kept.play_hands(2).store.back_up()
        kept.play_hands(3)
    (tmp_path / "mirror.log").unlink()
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        database.execute("""UPDATE events SET body = 'x' WHERE kind = 'HandEnded' AND body LIKE '%"number":5,%'""")
    with Kept(tmp_path) as kept:
        assert (kept.table.play.number, kept.table.play.events, kept.table.night.log.night.in_hand) == (5, (), False)


def test_a_second_damaged_database_does_not_overwrite_the_first(tmp_path):
    for text in ("one", "two"):
        (tmp_path / DATABASE).write_text(text * 100)
        with pytest.raises(TablesideError, match="sets it aside"):
            check_folder(tmp_path)
        Store(tmp_path).close()
    assert [path.read_text()[:3] for path in sorted(tmp_path.glob("damaged-*.db"))] == ["one", "two"]


def test_a_full_disk_is_told_and_nothing_is_lost_once_there_is_room(tmp_path):
    with Kept(tmp_path) as kept:
        kept.play_hands(1)
        kept.store._log.database.execute("PRAGMA max_page_count = 1")
        kept.play_hands(10)
        assert not kept.store.is_saved
        assert "disk is full" in kept.store.problem
        kept.store._log.database.execute("PRAGMA max_page_count = 100000")
        kept.save()
        assert kept.store.is_saved
    with Kept(tmp_path) as again:
        assert seen(again.table) == seen(kept.table)


def test_backups_are_one_a_day_only_with_news_and_the_oldest_go(tmp_path):
    with Kept(tmp_path) as kept:
        kept.store.back_up()
        assert not backups(tmp_path)
        for _ in range(2):
            kept.play_hands(1).store.back_up()
        assert len(backups(tmp_path)) == 1
        for day in range(1, KEPT_BACKUPS + 3):
            last = backups(tmp_path)[-1]
            last.rename(last.with_name(f"{last.name[:6]}-2020-01-{day:02}.db"))
            kept.play_hands(1).store.back_up()
        assert [int(path.name[:6]) for path in backups(tmp_path)] == list(range(4, KEPT_BACKUPS + 4))


def test_a_restore_sets_the_live_database_aside_and_a_bad_one_changes_nothing(tmp_path):
    with Kept(tmp_path / "data") as kept:
        kept.play_hands(2).store.copy_to(tmp_path / "copy.db")
        kept.play_hands(2).store.back_up()
        (tmp_path / "junk.db").write_bytes((tmp_path / "copy.db").read_bytes()[:9000])
        with pytest.raises(TablesideError, match="nothing was changed"):
            kept.store.prepare(tmp_path / "junk.db")
        assert check_folder(tmp_path / "data") == 5
        kept.store.prepare(tmp_path / "copy.db")
        kept.store.restore()
    assert len(list(tmp_path.glob("data/replaced-*.db"))) == 1
    (tmp_path / "data" / DATABASE).unlink()
    with Kept(tmp_path / "data") as kept:
        assert kept.table.play.number == 3


def test_no_read_walks_the_whole_log(tmp_path):
    def work(hands):
        with Kept(tmp_path / str(hands)) as kept:
            for _ in range(hands):
                kept.table.edit.add_hand("Ann")
                kept.table.next_hand()
            kept.save()
            with kept.store.reading() as log:
                steps = []
                log.database.set_progress_handler(lambda: steps.append(1), 1)
                log.saved()
                return len(steps)

    assert work(200) == work(20)


def test_a_repair_saves_what_the_damaged_database_would_not_take(tmp_path):
    with Kept(tmp_path) as kept:
        kept.play_hands(1).store._log.database.execute("PRAGMA query_only = ON")
        kept.play_hands(1).store.repair()
        assert (kept.store.is_saved, kept.store.saved.hands[-1].play.number) == (True, 3)
