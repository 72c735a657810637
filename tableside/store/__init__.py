"""The SQLite event log, its migrations and its backups."""
