"""`tableside replay`: a recording through the model and the referee, or a hand history through the rules."""

import gc
from pathlib import Path

import click

from tableside.cli import typed
from tableside.errors import TablesideError


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--game", "game_name", metavar="GAME", help="A recording's game. Default: recording.toml's, or holdem.")
@click.option("--export", type=click.Path(path_type=Path), metavar="FILE", help="Write hand histories back out as PHH.")
@typed.settings_option
@typed.json_option
def replay(path: Path, game_name: str | None, export: Path | None, settings: Path | None, as_json: bool) -> None:
    """Give the result of each hand in a video, a folder or .tar of frames, or a .phh or .phhs hand history."""
    # Each loads only when it is wanted: a hand history has no need of the model.
    if path.suffix.lower() in (".phh", ".phhs"):
        from tableside.cli.poker.histories import replay_histories

        if game_name:
            typed.house_game(game_name, settings)
        replay_histories(path, as_json=as_json, export=export)
    elif export:
        raise TablesideError("--export is for hand histories. Export a camera's hands from the History page.")
    else:
        # What loads now stays to the end, and looking through it for garbage would cost a tenth of the start.
        gc.disable()
        from tableside.cli.pictures.recorded import replay_recording

        gc.freeze()
        gc.enable()
        replay_recording(path, game_name, settings, as_json=as_json)
