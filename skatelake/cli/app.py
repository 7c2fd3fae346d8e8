"""`skatelake watch`, `play` and `edit`: the app, opened on one screen or another."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from skatelake import api
from skatelake.cli.options import Choices, lake_options, table_option
from skatelake.errors import InputError
from skatelake.files import disk
from skatelake.game.sketch import blank_lake
from skatelake.learning.run import Run

_light_option = click.option("--light", is_flag=True, help="Use the light theme.")


@click.command()
@table_option
@_light_option
@lake_options
def watch(**options: Any) -> None:
    """Open the app. This is the command when none is named. MAP may be a saved run."""
    given = Choices(options)
    _open(given, given.run(), "watch")


@click.command()
@click.option("--blind", is_flag=True, help="As the skater sees it: only the cells you have touched.")
@_light_option
@lake_options
def play(**options: Any) -> None:
    """Skate the lake yourself, for two winters."""
    given = Choices(options)
    _open(given, given.run(), "play")


@click.command()
@_light_option
@lake_options
def edit(**options: Any) -> None:
    """Draw a lake. MAP may name a .toml file that does not exist yet."""
    given = Choices(options)
    if given["map"].lower().endswith(".toml") and not given.source():
        path = disk.expand(given["map"])
        disk.check_writable(path)
        _open(given, api.start(blank_lake(path.stem), **given.settings), "edit", path)
    else:
        _open(given, given.run(), "edit")


def _open(given: Choices, run: Run, screen: str, new_file: Path | None = None) -> None:
    if given["map"] == disk.STDIN and sys.stderr.isatty() and os.name == "posix":
        # The map came down a pipe; the keys come from the terminal that the app draws on.
        os.dup2(sys.stderr.fileno(), sys.stdin.fileno())
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("The app needs a terminal. To learn a lake without one, use: skatelake train")

    # Textual reads this on import. At its usual 60, a key would wait up to a frame behind the last paint.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    from skatelake.ui.app import SkateLakeApp
    from skatelake.ui.launch import launch

    app = SkateLakeApp(
        run,
        given=given.settings,
        path=new_file or given.source(),
        opening=screen,
        blind=bool(given["blind"]),
        ascii_only=given["ascii"] or not sys.stderr.encoding.lower().startswith("utf"),
        light=given["light"],
    )
    launch(app)
