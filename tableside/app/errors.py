"""Why the app says no, where the cause is not a rule of poker."""

from tableside.errors import TablesideError


class Stale(TablesideError):
    """It was asked of a table that has since moved on."""


class Repeated(Stale):
    def __init__(self) -> None:
        super().__init__("That went through the first time, and was not done again.")


class NotFound(TablesideError):
    pass


class NotAllowed(TablesideError):
    """A player asked for what is not theirs to do."""


class NeedsPin(TablesideError):
    def __init__(self) -> None:
        super().__init__("Only the host may do that. Sign in with the PIN.")


class Unpaired(TablesideError):
    def __init__(self) -> None:
        super().__init__("This phone is not the camera. Scan the code under Use a phone, on the host's Camera page.")


class Busy(TablesideError):
    """It can be asked again in a moment."""


class Unavailable(TablesideError):
    pass
