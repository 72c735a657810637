"""The database's shape and version. docs/storage.md describes it."""

import sqlite3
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
)


class Damaged(TablesideError):
    pass


def connect(path: Path) -> sqlite3.Connection:
    """For writing. The file is made if it is missing, and brought up to this version."""
    database = sqlite3.connect(path, check_same_thread=False)
    try:
        found = version(database)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        for number, script in enumerate(MIGRATIONS[found:], found + 1):
            stamps = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            database.executescript(f"BEGIN; {script} {stamps} COMMIT;")
    except BaseException:
        database.close()
        raise
    return database


def connect_to_read(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def version(database: sqlite3.Connection) -> int:
    """0 for a new file. Raises for one that is not ours, or is from a later tableside."""
    owner, found = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
    if owner != APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("It is not a tableside database.")
    if found > len(MIGRATIONS):
        raise TablesideError("The database is from a newer tableside, and has been left alone. Upgrade tableside.")
    return int(found)


def check(database: sqlite3.Connection) -> None:
    if (finding := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise Damaged(" ".join(finding.split()))


def is_damage(error: BaseException) -> bool:
    """A full disk or a locked file is no reason to set a database aside."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
