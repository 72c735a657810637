"""`tableside demo`: the whole product, with no hardware."""

import click

from tableside.bundled import DEMO
from tableside.cli import appliance


@click.command()
@appliance.port_option
def demo(port: int) -> None:
    """Serve the dashboard, and play rendered frames through the real model and referee."""
    appliance.run(appliance.recorded_camera(DEMO / "rendered.mp4", "demo"), host="127.0.0.1", port=port)
