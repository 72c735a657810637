"""The data folder, and the one live database in it."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tableside.errors import TablesideError
from tableside.referee.table.journal import Entry
from tableside.store import backups, files, mirror, recovery, schema
from tableside.store.files import DATABASE
from tableside.store.lock import lock
from tableside.store.log import Batch, Log, as_batch, reading

LOW_DISK = 100 * 2**20
_NEARLY_FULL = "The disk is nearly full. Delete some recordings, or play will stop being saved."
_UNCERTAIN = "tableside was cut off, and cannot tell whether the last changes were kept: check the ledger."
_COPIED_AT_MOST = 100 * 2**20
_NEXT, _RESTORED = "next.db", "restored.db"


class Store:
    """One thread writes. Any thread may use `reading`, `copy_to`, `back_up` and `prepare`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / DATABASE
        self.fault = ""  # What is wrong with the database, until `repair` has put it right.
        self._last_seq = 0
        self._unsaved: list[Batch] = []
        self._failure = self._repaired = ""
        self._was_backed_up = self._is_read_only = False
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = lock(folder)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise TablesideError(f"The data folder {folder} cannot be used: {cause}.") from error
        try:
            self._open()
        except BaseException as error:
            self._lock.close()
            if isinstance(error, sqlite3.Error | OSError):
                raise TablesideError(f"{self.path} cannot be opened: {error}.") from error
            raise

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def problem(self) -> str:
        if self._unsaved:
            return f"Not saved: {self._failure}. The latest changes are in memory only, so do not switch off."
        with suppress(OSError):
            if shutil.disk_usage(self.folder).free < LOW_DISK:
                return f"{_NEARLY_FULL} {self._repaired}".strip()
        return self._repaired

    def save(self, entries: Sequence[Entry]) -> None:
        """What cannot be written now is kept, and goes in ahead of the next."""
        if entries:
            self._unsaved.append(as_batch(entries, self._unsaved[-1][-1].seq if self._unsaved else self._last_seq))
        if self._is_read_only and self._unsaved:
            with suppress(sqlite3.Error):
                self._connect()
        if self._is_read_only:
            self._failure = "the disk is full"
        elif self._identity() != self._opened_as:
            # SQLite would go on writing to a file that the next start will not find.
            self.fault, self._failure = "was moved or deleted", "the database was moved or deleted"
        elif self._unsaved:
            self._write()

    @contextmanager
    def reading(self) -> Iterator[Log]:
        """With any changes that are not saved yet, so that the history and the exports match the screen."""
        unsaved = list(self._unsaved)
        with reading(self.path) as log:
            if not unsaved or self.fault:
                yield log
                return
            if self.path.stat().st_size > _COPIED_AT_MOST:
                raise TablesideError(f"{self.problem} This has to wait until they are saved.")
            with closing(schema.copy_to_memory(log.database)) as database:
                whole = Log(database)
                whole.append([batch for batch in unsaved if batch[0].seq > log.last_seq])
                yield whole

    def copy_to(self, path: Path) -> None:
        with self.reading() as log:
            files.copy(log, path)

    def back_up(self) -> None:
        """It reads the whole log, so it may be the first to find a `fault`."""
        try:
            with self.reading() as log:
                log.check()
                backups.back_up(log, self.folder)
            self._was_backed_up = True
        except schema.FAILURES as error:
            if not schema.is_damage(error):
                raise
            self.fault = "was damaged"

    def prepare(self, source: Path) -> None:
        """Read a backup whole into a new database, for `restore`. It is slow, and changes nothing."""
        try:
            with files.building(self.folder / _RESTORED) as part, closing(schema.connect(part)) as fresh:
                with reading(source) as log:
                    schema.check_tables(log.database)
                    Log(fresh).append(log.batches())
                Log(fresh).saved()
        except schema.FAILURES as error:
            raise TablesideError(f"That backup cannot be restored, and nothing was changed: {error}") from error

    def restore(self) -> None:
        """Set the live database aside, and put the prepared one in its place."""
        self._release()
        self._replace_with(_RESTORED, "replaced")
        self._unsaved, self._repaired = [], ""
        self._load()

    def repair(self) -> None:
        """For a `fault` that shows while running."""
        fault, had = self.fault, self._last_seq
        recovery.rebuild(
            self.folder, self.folder / _NEXT, mirror.read(self.folder), None if self._is_read_only else self._log
        )
        self._release()
        self._load_repaired(fault, had)
        if self._last_seq != had:
            self._unsaved = []  # They followed on from events that are lost.
        self.save([])
        with self.reading() as log:
            self.saved = log.saved()

    def close(self) -> None:
        self.save([])
        self._release()
        self._lock.close()

    def _open(self) -> None:
        mirrored = mirror.read(self.folder)
        if fault := recovery.find_fault(self.folder, mirrored):
            recovery.rebuild(self.folder, self.folder / _NEXT, mirrored)
            return self._load_repaired(fault, mirrored.last_seq)
        if not self.path.exists():
            with files.building(self.path) as part:  # So that an empty one is always a loss.
                schema.connect(part).close()
        with self.reading() as log:
            self._repaired = _UNCERTAIN if recovery.may_be_short(log, mirrored) else ""
        return self._load()

    def _load_repaired(self, fault: str, had: int) -> None:
        aside = self._replace_with(_NEXT, "damaged")
        self._load()
        with reading(self.path) as log:
            hand = next(log.numbers("hand"), 0)
        kept = f"Play is recovered up to hand {hand}" if hand else "No hand could be recovered"
        lost = ", and some later changes are lost" if self._last_seq < had else ""
        moved = f", and has been set aside as {aside.name}" if aside else ""
        self._repaired = f"The database {fault}{moved}. {kept}{lost}: check the ledger."

    def _load(self) -> None:
        with reading(self.path) as log:
            self.saved, self._last_seq, self.fault = log.saved(), log.last_seq, ""
        self._connect()

    def _connect(self) -> None:
        """A full disk has its own warning, and must not stop the start."""
        try:
            self._log = log = Log(schema.connect(self.path))
        except sqlite3.Error as error:
            if not schema.is_full(error):
                raise
            self._is_read_only = True
            return
        with suppress(sqlite3.OperationalError, OSError, TablesideError):
            backups.note_any_restore(log, self.folder)
            mirror.start(self.folder, run := secrets.token_hex(8), log)
            log.set_run(run)
        self._is_read_only, self._opened_as = False, self._identity()

    def _write(self) -> None:
        try:
            self._log.append(self._unsaved)
        except sqlite3.Error as error:
            self._failure, self.fault = str(error), "was damaged" if schema.is_damage(error) else self.fault
            return
        mirror.append(self.folder, self._unsaved)
        self._last_seq, self._unsaved = self._unsaved[-1][-1].seq, []
        if self._was_backed_up:
            self._was_backed_up = False
            with suppress(*schema.FAILURES, TablesideError):
                mirror.start(self.folder, self._log.run, self._log)

    def _release(self) -> None:
        if self._is_read_only:
            return
        with suppress(sqlite3.Error):
            if not self.fault:
                self._log.set_run("")
        self._log.database.close()

    def _replace_with(self, name: str, why: str) -> Path | None:
        aside = files.set_aside(self.path, why)
        (self.folder / name).replace(self.path)
        return aside

    def _identity(self) -> list[int] | None:
        with suppress(OSError):
            return [path.stat().st_ino for path in (self.path, files.wal_of(self.path))]
        return None


def check_folder(folder: Path) -> int | None:
    """The number of the last hand, or None with no database. It is safe beside a running server."""
    if not (folder / DATABASE).exists():
        return None
    try:
        with reading(folder / DATABASE) as log:
            log.check()
            return next(log.numbers("hand"), 0)
    except schema.FAILURES as error:
        fix = " The next start sets it aside, and recovers what it can from it and the backups."
        raise TablesideError(f"{folder / DATABASE}: {error}{fix if schema.is_damage(error) else ''}") from error
