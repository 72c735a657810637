"""Progress and complaints go to standard error, so that standard output holds only results."""

import sys
from typing import TYPE_CHECKING

import click

from tableside.cli.typed import printable
from tableside.errors import TablesideError

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bar(*, wanted: bool = True) -> "Progress":
    from rich.console import Console  # A replay that nobody watches need not wait for rich.
    from rich.progress import Progress

    console = Console(stderr=True)
    hidden = not (wanted and console.is_terminal)
    return Progress(console=console, transient=True, disable=hidden, redirect_stdout=sys.stdout.isatty())


def say(line: str) -> None:
    # Naming the stream lets a progress bar, which stands in for it, keep itself below the line.
    click.echo(line, sys.stdout)


class Complaints:
    """Reports each bad file as it comes, and lets the others go on."""

    def __init__(self) -> None:
        self._any = False

    def __call__(self, error: TablesideError) -> None:
        self._any = True
        click.echo(f"Error: {printable(str(error))}", sys.stderr)

    def exit_if_any(self) -> None:
        if self._any:
            raise click.exceptions.Exit(2)
