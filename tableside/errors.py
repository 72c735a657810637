"""The root of every error that a user can cause and mend."""


class TablesideError(Exception):
    """Its message names the cause in a player's words, and is shown as it is."""
