"""A stream's address, as people type it."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

# A number, a dotted name or any name with a port. No user is called that.
_HOST = r"(\[[\w:.%]+\](:\d+)?|([\w-]+(\.[\w-]+)+|localhost)(:\d+)?|[\w-]+:\d+)"
_NO_LOGIN = re.compile(r"(\[[\w:.%]+\]|[\w-]+(\.[\w-]+)+|localhost)(:\d+)?[/?]")
_END_OF_LOGIN = re.compile(rf"@(?={_HOST}([/?#]|$))")


@dataclass(frozen=True, repr=False)
class Address:
    """No message names it, since even its path may hold a password."""

    scheme: str
    place: str  # The host, port and path.
    user: str = ""
    password: str = ""

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.place}"

    @property
    def url_with_login(self) -> str:
        login = f"{quote(self.user, '')}:{quote(self.password, '')}@" if self.user or self.password else ""
        return f"{self.scheme}://{login}{self.place}"


def parse_address(typed: str) -> Address:
    """A password may hold a `#`, `/`, `?` or `@`, as it is or escaped."""
    scheme, _, rest = typed.partition("://")
    at = -1 if _NO_LOGIN.match(rest) else found.start() if (found := _END_OF_LOGIN.search(rest)) else rest.rfind("@")
    user, _, password = rest[: max(0, at)].partition(":")
    place = quote(rest[at + 1 :].partition("#")[0], "!$%&'()*+,/:;=?@[]")
    return Address(scheme.lower(), place, unquote(user), unquote(password))
