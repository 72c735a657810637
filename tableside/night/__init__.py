"""Players, seats, the ledger, tournaments and the season. Pure."""
