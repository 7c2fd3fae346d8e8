"""`skatelake solve`."""

import sys
from typing import Any

import click
from rich.text import Text

from skatelake import api
from skatelake.cli import report
from skatelake.cli.options import Choices, json_option, lake_options
from skatelake.files import records
from skatelake.lake.tiles import TILE_NAMES
from skatelake.learning import arrows
from skatelake.learning.settings import show
from skatelake.words import count, figure


@click.command()
@json_option
@lake_options
def solve(**options: Any) -> None:
    """Show how a map was read, and its exact optimum."""
    given = Choices(options)
    lake = given.lake()
    optima = api.solve(lake, **given.settings)
    settings = optima[0].settings
    if given["json"]:
        records.write_json(records.solution_record(lake, optima), sys.stdout.buffer)
        return
    out = report.Report(given["ascii"])
    out.heading(lake, f"gamma {show(settings.gamma)}, slip {show(settings.slip)}")
    for number, optimum in enumerate(optima, 1):
        layout = optimum.layout
        if len(optima) > 1:
            out.say("", Text(f"Layout {number}", "bold"))
        reachable = (layout.distances >= 0)[:, None]
        out.lake(
            layout,
            optimum.values,
            arrows.glyphs(optimum.policy & reachable),
            arrows.follow(optimum.policy, layout).cells,
        )
        tiles = {name: layout.tiles.count(tile) for tile, name in TILE_NAMES.items()}
        out.figures(
            {
                "Tiles": ", ".join(f"{number:,} {name}" for name, number in tiles.items() if number),
                "Shortest way": count(layout.shortest, "step") if layout.shortest else "no way through",
                "Start value": "at least " * (not optimum.settled) + figure(optimum.values[layout.start], 6),
                "Best win chance": f"{report.chance(optimum.win_chance)} within {count(settings.max_steps, 'step')}",
            }
        )
