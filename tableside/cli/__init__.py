"""The commands: arguments in, text out."""

import os
from importlib import import_module
from typing import Any

import click

from tableside.errors import TablesideError

# Each has a module of its name in that folder. They load on use, so typed cards never wait for OpenCV.
_COMMANDS = {
    "demo": "appliance",
    "serve": "appliance",
    "read": "pictures",
    "showdown": "poker",
    "replay": "pictures",
    "odds": "poker",
    "rules": "poker",
    "doctor": "appliance",
    "address": "appliance",
    "pin": "appliance",
}


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # OpenCV reads this as it loads. Our own messages name the cause, and its would bury them.
        os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
        # numpy and OpenCV would each start a pool of threads, which spin, for large sums that we never do.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        command: click.Command = getattr(import_module(f"{__name__}.{_COMMANDS[cmd_name]}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TablesideError as error:
            raise _BadInput(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="tableside")
def main() -> None:
    """Read the cards on a home poker table and name the winner."""
