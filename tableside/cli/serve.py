"""`tableside serve`: the dashboard for a real table."""

from functools import partial
from pathlib import Path

import click

from tableside.cli import appliance
from tableside.cli.appliance import Camera
from tableside.devices.cameras import find_usb_camera, has_pi_camera, pi_frames, usb_frames
from tableside.errors import TablesideError


@click.command()
@click.option(
    "--camera",
    default="auto",
    metavar="auto|pi|usb:DEVICE|none|PATH",
    help="PATH is a recording. auto, the default, takes a Pi camera, then a USB one, then none.",
)
@click.option(
    "--panel",
    default="auto",
    type=click.Choice(["auto", "gpio", "none"]),
    help="Buttons and lights are not driven yet, so auto means none.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder that holds settings.toml. The default is your tableside folder.",
)
@click.option("--game", "game_name", metavar="GAME", help="The game to start with. The page can change it.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones on your network in.")
@appliance.port_option
def serve(camera: str, panel: str, data: Path | None, game_name: str | None, host: str, port: int) -> None:
    """Serve the dashboard, and follow the table through a camera."""
    if panel == "gpio":
        raise TablesideError("This version does not drive buttons or lights. Use --panel none.")
    settings = data / "settings.toml" if data and (data / "settings.toml").exists() else None
    appliance.run(_camera(camera), host=host, port=port, game_name=game_name, settings=settings)


def _camera(choice: str) -> Camera:
    if choice == "pi" or (choice == "auto" and has_pi_camera()):
        return Camera("live", pi_frames)
    if choice in ("auto", "usb", "usb:") and (device := find_usb_camera()):
        choice = f"usb:{device}"
    if choice in ("usb", "usb:"):
        raise TablesideError("No USB camera was found. Name one, as in usb:0 or usb:/dev/video2.")
    if choice.startswith("usb:"):
        return Camera("live", partial(usb_frames, choice.removeprefix("usb:")))
    if choice in ("auto", "none"):
        return Camera("none")
    return appliance.recorded_camera(Path(choice), "recording")
