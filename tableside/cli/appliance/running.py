"""Runs the appliance and its dashboard until they are stopped."""

import signal
import socket
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_address

import click
from wakepy import keep

from tableside.app.appliance import Appliance, Choices
from tableside.cli import typed
from tableside.cli.appliance.address import addresses
from tableside.errors import TablesideError
from tableside.server.listen import listen
from tableside.server.secure import SecurePort
from tableside.server.site import create_site
from tableside.store.keys import new_pin, read_keys

port_option = click.option("--port", default=8000, show_default=True, help="0 takes any free port.")


def run(choices: Choices, host: str, port: int, secure: SecurePort | None = None, *, is_open: bool = False) -> None:
    """Unless it `is_open` from the start, the secure port opens only for a camera phone."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as running:
        appliance = Appliance(choices, running)
        store = appliance.app.loop.store
        # The port is taken first, since a PIN made by a start that then failed would never be seen.
        listener = listen(host, port)
        running.callback(listener.close)
        pin = None if read_keys(choices.folder) else new_pin(choices.folder)
        address = partial(home_address, listener.address)
        site = create_site(appliance.app, host=host, home_address=address, port=listener.port, secure=secure)
        listener.serve(site)
        shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
        lines = [f"tableside is at http://{shown}:{listener.port}/ (Ctrl-C stops it)"]
        if pin:
            lines.append(f"The host's PIN is {pin}. It is shown only this once, and `tableside pin` makes another.")
        if secure:
            running.callback(secure.close)
            running.enter_context(keep.presenting(on_fail="pass"))  # A laptop would go to sleep in mid-game.
            try:
                if is_open:
                    lines.append(f"The same pages are at https://{shown}:{secure.open(site)}/")
                elif appliance.app.sources.is_paired:
                    secure.open(site)
            except TablesideError as error:
                click.echo(error, err=True)
            if choices.camera.kind == "none" and not appliance.app.sources.is_paired:
                lines.append(f"To use a phone as the camera, open http://{shown}:{listener.port}/camera")
        appliance.start()
        click.echo("\n".join(lines))
        if store.problem:
            click.echo(store.problem, err=True)
        listener.run()
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second one must not cut the closing short.
    if not store.is_saved:
        raise TablesideError(f"The latest changes could not be saved in {choices.folder}, and are lost.")


def warn(error: TablesideError) -> None:
    click.echo(f"Skipped {typed.printable(str(error))}", err=True)


def home_address(host: str) -> str | None:
    """The number at which phones find a server that listens on `host`, if they can."""
    bound = ip_address(min(socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM))[4][0])
    if bound.is_loopback:
        return None
    return next(iter(addresses()), None) if bound.is_unspecified else str(bound)
