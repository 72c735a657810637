"""The database's shape and version. docs/storage.md describes it."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from tableside.errors import TablesideError

APPLICATION_ID = int.from_bytes(b"TBLS")

# Each takes the database up one version. Add to the end, and never edit one that has been released.
MIGRATIONS = (
    """
    CREATE TABLE games (id INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE);
    CREATE TABLE events (
        seq INTEGER PRIMARY KEY,
        batch INTEGER NOT NULL,
        at TEXT NOT NULL,
        stream TEXT NOT NULL,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL,
        game INTEGER REFERENCES games
    );
    CREATE INDEX events_by_stream ON events (stream, number);
    """,
    """
    ALTER TABLE events ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE events ADD COLUMN checksum INTEGER;
    UPDATE events SET checksum = checksum(
        seq, batch, at, stream, number, kind, version, body, (SELECT body FROM games WHERE id = game)
    );
    CREATE TABLE run (id TEXT NOT NULL);
    """,
    "",  # Format 3 has new kinds of event, which an earlier release would take for damage.
)


# The machine's fault, not the file's. None is a reason to set a database aside.
_NOT_DAMAGE = ("FULL", "IOERR", "BUSY", "LOCKED", "READONLY", "CANTOPEN", "NOMEM", "PERM")


class Damaged(TablesideError):
    pass


FAILURES = (sqlite3.Error, Damaged, UnicodeError)


def checksum(*fields: object) -> int:
    """SQLite notices a broken page, but not a changed digit."""
    return zlib.crc32("\n".join(map(str, fields)).encode())


def connect(path: Path) -> sqlite3.Connection:
    """For writing. The file is made if it is missing, and brought up to this version."""
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        found = version(database)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        _migrate(database, found, len(MIGRATIONS))
    except BaseException:
        database.close()
        raise
    return database


def connect_to_read(path: Path, *, without_wal: bool = False) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode=ro&immutable={without_wal:d}"
    database = sqlite3.connect(address, uri=True)
    try:
        database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        database.close()
        if not is_full(error):
            raise
        # With no room for the WAL's index file, SQLite keeps that index in memory.
        return sqlite3.connect(f"{address}&readonly_shm=1", uri=True)
    return database


def copy_to_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    """Brought up to this version."""
    source.backup(database := sqlite3.connect(":memory:"))
    _migrate(database, version(database), len(MIGRATIONS))
    return database


def version(database: sqlite3.Connection) -> int:
    """0 for a new file. Raises for one that is not ours, or is from a later tableside."""
    owner, found = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
    if owner != APPLICATION_ID and _tables(database):
        raise Damaged("It is not a tableside database.")
    if found > len(MIGRATIONS):
        raise TablesideError("The database is from a newer tableside, and has been left alone. Upgrade tableside.")
    return int(found)


def check_tables(database: sqlite3.Connection) -> None:
    if (found := version(database)) < 1:
        raise Damaged("It is empty.")
    with closing(sqlite3.connect(":memory:")) as fresh:
        _migrate(fresh, 0, found)
        if not _tables(fresh) <= _tables(database):
            raise Damaged("Its tables are not as they should be.")


def check_pages(database: sqlite3.Connection) -> None:
    if (finding := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise Damaged(" ".join(finding.split()))


def is_damage(error: BaseException) -> bool:
    cause = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return isinstance(error, FAILURES) and not cause.startswith(_NOT_DAMAGE)


def is_full(error: sqlite3.Error) -> bool:
    """A file that cannot grow is as often reported as an I/O error."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def _migrate(database: sqlite3.Connection, found: int, wanted: int) -> None:
    database.create_function("checksum", -1, checksum, deterministic=True)
    for number, script in enumerate(MIGRATIONS[found:wanted], found + 1):
        stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        database.executescript(f"BEGIN; {script} {stamps} COMMIT;")


def _tables(database: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(database.execute("SELECT name, sql FROM sqlite_master"))
