"""`tableside serve`: the dashboard for a real table."""

import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tableside.app.appliance import Choices
from tableside.cli import typed
from tableside.cli.appliance import running
from tableside.devices.camera.cameras import choose_camera
from tableside.devices.panel.panel import PanelChoice
from tableside.server.secure import SecurePort
from tableside.settings import SETTINGS_FILE, settings_in

_ABOVE = 443


@click.command()
@click.option(
    "--camera",
    default="auto",
    metavar="auto|pi|usb:DEVICE|none|PATH|URL",
    help="PATH is a recording, and URL a phone's or an IP camera's MJPEG or RTSP stream. "
    "auto, the default, takes the phone or webcam picked on the Camera page, or else on Linux any camera that is "
    "plugged in.",
)
@click.option(
    "--panel",
    default="auto",
    type=click.Choice(["auto", "gpio", "none"]),
    help="auto, the default, drives the buttons and lights once settings.toml names a kit.",
)
@typed.data_option
@click.option("--game", "game_name", metavar="GAME", help="The game to start with. The page can change it.")
@click.option(
    "--host",
    help="0.0.0.0 lets phones and a TV on your network in. By default only this machine gets in, and a phone that you "
    "pair as the camera.",
)
@running.port_option
@click.option("--https-port", type=int, help="For a phone as the camera. By default 443 above --port, so 8443.")
def serve(
    camera: str,
    panel: PanelChoice,
    data: Path,
    game_name: str | None,
    host: str | None,
    port: int,
    https_port: int | None,
) -> None:
    """Serve the dashboard, and follow the table through a camera and buttons."""
    chosen = choose_camera(camera, settings_in(data).camera, running.warn)
    with ExitStack() as scratch:
        if is_temporary := chosen.kind == "recording" and data == typed.data_folder():
            # Hands played back must not get into the real history, or a real night's ledger.
            real, data = data, Path(scratch.enter_context(TemporaryDirectory(prefix="tableside-")))
            if (real / SETTINGS_FILE).exists():
                shutil.copy(real / SETTINGS_FILE, data)
        if https_port is None:
            https_port = port + _ABOVE if 0 < port < 2**16 - _ABOVE else 0
        network = "0.0.0.0" if host is None else host
        address = partial(running.home_address, network)
        secure = SecurePort(network, https_port, data, address, only_the_phone=host is None)
        choices = Choices(chosen, data, panel, game_name, is_temporary)
        running.run(choices, "127.0.0.1" if host is None else host, port, secure, is_open=host is not None)
