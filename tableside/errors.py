"""The root of every error that a user can cause and mend."""


class TablesideError(Exception):
    """Its message names the cause in a player's words, and is shown as it is."""


class NoWinner(TablesideError):
    """The picture is sound, but what it shows does not settle who wins."""
